//! Plain, augmented and annotated assignments.

use std::iter::successors;

use pyrowan_parser::Node;
use pyrowan_syntax::{
    Feature, ValidationErrorKind,
    fields::{AnnAssignFields, AssignFields, AugAssignFields},
    node,
    view_ext::{find_bare_star, ungroup},
};

use super::{
    state::{Lowering, Mode},
    targets::is_single_target,
};
use crate::nodes::{AnnAssign, Assign, AugAssign, Expr, ExprContext, Stmt};

impl<'a, M: Mode> Lowering<'a, M> {
    pub(super) fn visit_assign(&mut self, node: Node<'a>) -> Stmt<'a> {
        let AssignFields { targets, value } = self.read_fields(node);
        let targets = self.lower_targets(targets, ExprContext::Store);
        let value = self.lower_expr(value);
        self.build(|| Assign { range: node.range(), targets, value })
    }

    pub(super) fn visit_aug_assign(&mut self, node: Node<'a>) -> Stmt<'a> {
        let AugAssignFields { target, operator, value } = self.read_fields(node);
        let Some(op) = self.lower_operator(operator) else { return self.lower_unsupported(node) };
        let target = self.lower_single_target(target, ValidationErrorKind::AugmentedTarget);
        let value = self.lower_value_requiring_star_feature(value);
        self.build(|| AugAssign { range: node.range(), target, op, value })
    }

    /// Lowers `value` in a position that allows a star without parentheses only from 3.9 on.
    pub(super) fn lower_value_requiring_star_feature(&mut self, value: Node<'a>) -> Expr<'a> {
        if let Some(star) = find_bare_star(value) {
            self.require_feature(Feature::StarWithoutParentheses, star.range());
        }
        self.lower_expr(value)
    }

    pub(super) fn visit_ann_assign(&mut self, node: Node<'a>) -> Stmt<'a> {
        let AnnAssignFields { target, annotation, value } = self.read_fields(node);
        self.require_feature(Feature::Annotations, node.range());
        // From 3.9 on, CPython commits to `(a)` as the whole target of `(a).b: int`.
        if is_single_target(target)
            && let Some(group) = successors(Some(target), |parent| parent.children().peek())
                .find(|leftmost| leftmost.kind() == node::GROUP)
            && is_single_target(ungroup(group))
        {
            self.require_feature(Feature::ParenthesizedAnnotated, target.range());
        }
        let simple = target.kind() == node::NAME;
        let target = self.lower_single_target(target, ValidationErrorKind::AnnotatedTarget);
        let annotation = self.lower_expr(annotation);
        if let Some(value) = value
            && let node::TESTLIST | node::STARRED | node::YIELD_EXPR | node::YIELD_FROM =
                value.kind()
        {
            self.require_feature(Feature::BareAnnotatedValue, value.range());
        }
        let value = self.lower_optional_expr(value);
        self.build(|| AnnAssign { range: node.range(), target, annotation, value, simple })
    }
}
