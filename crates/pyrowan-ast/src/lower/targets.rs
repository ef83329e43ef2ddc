//! Expressions that are assigned to or deleted.

use pyrowan_parser::{Node, RepeatedField};
use pyrowan_syntax::{Feature, ValidationErrorKind, fields::*, node, token, view_ext::ungroup};

use super::{
    checked::is_extension,
    state::{Lowering, Mode},
};
use crate::nodes::{
    Expr,
    ExprContext::{self, Del, Store},
    List, Name, Starred, Tuple,
};

impl<'a, M: Mode> Lowering<'a, M> {
    /// Lowers an expression that is assigned to or deleted, as `ctx` says.
    #[inline(always)]
    pub(super) fn lower_target(&mut self, node: Node<'a>, ctx: ExprContext) -> Expr<'a> {
        match node.kind() {
            node::NAME => {
                let id = if ctx == Store {
                    self.lower_bound_name(node)
                } else {
                    self.lower_identifier(node)
                };
                self.build(
                    #[inline(always)]
                    || Name { range: node.first_token_range(), id, ctx },
                )
            }
            node::ATTRIBUTE if !self.needs_checks(node) => self.lower_attribute(node, ctx),
            _ => self.lower_target_slow_path(node, ctx),
        }
    }

    #[inline(always)]
    pub(super) fn lower_targets(
        &mut self,
        targets: RepeatedField<'a>,
        ctx: ExprContext,
    ) -> &'a [Expr<'a>] {
        self.lower_list(
            targets,
            #[inline(always)]
            |this, target| this.lower_target(target, ctx),
        )
    }

    fn lower_target_slow_path(&mut self, node: Node<'a>, ctx: ExprContext) -> Expr<'a> {
        let lowered = self.run_nested(node, |this| {
            if let Some(checked) = M::as_checked(this) {
                if is_extension(node) {
                    let hook_result =
                        checked.call_hook(|hooks, this| hooks.target(this, node, ctx));
                    return hook_result.unwrap_or_else(|| checked.lower_unsupported(node));
                }
                if checked.find_unexpected_children(node).is_some() {
                    return checked.lower_unsupported(node);
                }
            }
            this.visit_target(node, ctx)
        });
        lowered.unwrap_or_else(|| self.build_invalid(node))
    }

    fn visit_target(&mut self, node: Node<'a>, ctx: ExprContext) -> Expr<'a> {
        let items = match node.kind() {
            node::ATTRIBUTE => return self.lower_attribute(node, ctx),
            node::SUBSCRIPT => return self.lower_subscript(node, ctx),
            node::GROUP => {
                let GroupFields { value } = self.read_fields(node);
                let is_starred = value.kind() == node::STARRED;
                return if is_starred {
                    self.lower_expr(node)
                } else {
                    self.lower_target(value, ctx)
                };
            }
            node::STARRED if ctx == Store => {
                let StarredFields { value } = self.read_fields(node);
                self.require_feature(Feature::Unpacking, node.range());
                let value = self.lower_target(value, ctx);
                return self.build(|| Starred { range: node.range(), value, ctx });
            }
            node::FPLIST if ungroup_fplist(node) != node => {
                return self.lower_target(ungroup_fplist(node), ctx);
            }
            node::FPLIST => self.read_fields::<FplistFields>(node).items,
            node::LIST => self.read_fields::<ListFields>(node).items,
            node::TESTLIST => self.read_fields::<TestlistFields>(node).items,
            node::TUPLE => self.read_fields::<TupleFields>(node).items,
            _ => return self.reject_target(node, diagnose_target(node, ctx)),
        };
        if node.kind() == node::TUPLE && items.clone().next().is_none() {
            self.require_feature(Feature::EmptyTupleTarget, node.range());
        }
        let elts = self.lower_targets(items, ctx);
        if node.kind() == node::LIST {
            self.build(|| List { range: node.range(), elts, ctx })
        } else {
            self.build(|| Tuple { range: node.range(), elts, ctx })
        }
    }

    /// Lowers a name, attribute or subscript in any number of parentheses. Anything else is
    /// reported with `create_error`.
    pub(super) fn lower_single_target(
        &mut self,
        node: Node<'a>,
        create_error: fn(&'static str) -> ValidationErrorKind,
    ) -> Expr<'a> {
        let target = ungroup(node);
        if is_single_target(target) || is_extension(target) {
            self.lower_target(target, Store)
        } else {
            self.reject_target(target, create_error(describe_expression(target)))
        }
    }

    /// Reports `error` for the target `node`, and lowers it as a value to validate its contents.
    #[cold]
    pub(super) fn reject_target(&mut self, node: Node<'a>, error: ValidationErrorKind) -> Expr<'a> {
        self.report_error(error, node.range());
        self.lower_expr(node)
    }
}

/// Returns the error for `node`, which cannot be assigned to or deleted.
fn diagnose_target(node: Node<'_>, ctx: ExprContext) -> ValidationErrorKind {
    let description = describe_expression(node);
    let next_token = node.tree().tokens().kind(node.token_indices().end);
    if ctx == Del {
        ValidationErrorKind::Deletion(description)
    } else if next_token == token::EQUAL && node.kind() != node::CONSTANT {
        ValidationErrorKind::AssignmentOrComparison(description)
    } else {
        ValidationErrorKind::Assignment(description)
    }
}

pub(super) fn is_single_target(node: Node<'_>) -> bool {
    matches!(node.kind(), node::NAME | node::ATTRIBUTE | node::SUBSCRIPT)
}

/// Removes the parentheses from a Python 2 tuple parameter that has one item and no comma: `((a))`.
pub(super) fn ungroup_fplist(mut node: Node<'_>) -> Node<'_> {
    while node.kind() == node::FPLIST
        && node.children().nth(3).is_none()
        && let Some(item) = node.child_nodes().next()
    {
        node = item;
    }
    node
}

/// Returns the phrase that an error message uses for the expression `node`.
pub(super) fn describe_expression(node: Node<'_>) -> &'static str {
    match node.kind() {
        node::CONSTANT => ["None", "True", "False"]
            .into_iter()
            .find(|&keyword| keyword == node.text())
            .unwrap_or("a constant"),
        node::NUMBER | node::STRING | node::CONCATENATION => "a literal",
        node::ELLIPSIS => "an ellipsis",
        node::FSTRING => "an f-string",
        node::TSTRING => "a t-string",
        node::ATTRIBUTE => "an attribute",
        node::SUBSCRIPT => "a subscript",
        node::CALL => "a function call",
        node::COMPARISON => "a comparison",
        node::CONDITIONAL => "a conditional expression",
        node::NAMED_EXPR => "an assignment expression",
        node::LAMBDEF => "a lambda",
        node::AWAIT_EXPR => "an await expression",
        node::YIELD_EXPR | node::YIELD_FROM => "a yield expression",
        node::STARRED => "a starred expression",
        node::GROUP => "an expression in parentheses",
        node::TESTLIST | node::TUPLE => "a tuple",
        node::LIST => "a list",
        node::SET => "a set",
        node::DICT => "a dict",
        node::GENERATOR => "a generator expression",
        node::LIST_COMP | node::SET_COMP | node::DICT_COMP => "a comprehension",
        _ => "an expression",
    }
}
