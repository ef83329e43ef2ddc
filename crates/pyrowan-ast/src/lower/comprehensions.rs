//! Comprehensions and generator expressions.

use pyrowan_parser::{Node, RepeatedField, TextRange};
use pyrowan_syntax::{Feature, fields::*, node};

use super::state::{Lowering, Mode};
use crate::nodes::*;

impl<'a, M: Mode> Lowering<'a, M> {
    pub(super) fn visit_generator(&mut self, node: Node<'a>) -> Expr<'a> {
        self.lower_generator(node, node.range())
    }

    pub(super) fn lower_generator(&mut self, node: Node<'a>, range: TextRange) -> Expr<'a> {
        let GeneratorFields { item, clauses } = self.read_fields(node);
        let elt = self.lower_comprehension_item(item);
        let generators = self.lower_clauses(clauses);
        self.build(|| GeneratorExp { range, elt, generators })
    }

    pub(super) fn visit_list_comp(&mut self, node: Node<'a>) -> Expr<'a> {
        let ListCompFields { item, clauses } = self.read_fields(node);
        let elt = self.lower_comprehension_item(item);
        let generators = self.lower_clauses(clauses);
        self.build(|| ListComp { range: node.range(), elt, generators })
    }

    pub(super) fn visit_set_comp(&mut self, node: Node<'a>) -> Expr<'a> {
        let SetCompFields { item, clauses } = self.read_fields(node);
        self.record_bare_walrus(node);
        let elt = self.lower_comprehension_item(item);
        let generators = self.lower_clauses(clauses);
        self.build(|| SetComp { range: node.range(), elt, generators })
    }

    pub(super) fn visit_dict_comp(&mut self, node: Node<'a>) -> Expr<'a> {
        let DictCompFields { key, value, unpacked, clauses } = self.read_fields(node);
        let key = match (key, unpacked) {
            (Some(key), _) => {
                self.reject_bare_walrus(key);
                key
            }
            (None, Some(unpacked)) => {
                self.require_feature(Feature::UnpackingInComprehension, unpacked.range());
                self.read_fields::<DoubleStarredFields>(unpacked).value
            }
            (None, None) => return self.lower_unsupported(node),
        };
        let key = self.lower_expr(key);
        let value = self.lower_optional_expr(value);
        let generators = self.lower_clauses(clauses);
        self.build(|| DictComp { range: node.range(), key, value, generators })
    }

    fn lower_comprehension_item(&mut self, item: Node<'a>) -> Expr<'a> {
        if item.kind() == node::STARRED {
            self.require_feature(Feature::UnpackingInComprehension, item.range());
            self.lower_starred(item)
        } else {
            self.lower_expr(item)
        }
    }

    /// Lowers each `for` clause together with the `if` clauses after it.
    fn lower_clauses(&mut self, mut clauses: RepeatedField<'a>) -> &'a [Comprehension<'a>] {
        let is_condition =
            |clause: &Node| matches!(clause.kind(), node::COMP_IF | node::OLD_COMP_IF);
        let mut generators =
            self.create_list(|| clauses.clone().filter(|clause| !is_condition(clause)).count());
        while let Some(clause) = clauses.find(|clause| !is_condition(clause)) {
            let (async_keyword, target, iter) = match clause.kind() {
                node::OLD_COMP_FOR => self.visit_old_comp_for(clause),
                _ => self.visit_comp_for(clause),
            };
            async_keyword.inspect(|&keyword| self.record_async_keyword(keyword));
            let ifs =
                self.lower_list(clauses.clone().take_while(is_condition), Self::lower_condition);
            let is_async = async_keyword.is_some();
            self.push_item(&mut generators, Comprehension { target, iter, ifs, is_async });
        }
        generators.into_bump_slice()
    }

    /// Returns the `async` keyword, the target and the iterable of `clause`.
    fn visit_comp_for(&mut self, clause: Node<'a>) -> (Option<Node<'a>>, Expr<'a>, Expr<'a>) {
        let CompForFields { async_keyword, target, iter } = self.read_fields(clause);
        (async_keyword, self.lower_target(target, ExprContext::Store), self.lower_expr(iter))
    }

    /// As [`Lowering::visit_comp_for`], for Python 2's `[x for x in 1, 2]`.
    #[cold]
    fn visit_old_comp_for(&mut self, clause: Node<'a>) -> (Option<Node<'a>>, Expr<'a>, Expr<'a>) {
        let OldCompForFields { async_keyword, target, iters } = self.read_fields(clause);
        let start = iters.clone().next().unwrap_or(clause).range().start();
        let range = TextRange::new(start, clause.range().end());
        self.require_feature(Feature::BareTupleInComprehension, range);
        let target = self.lower_target(target, ExprContext::Store);
        let iter = match self.lower_list(iters, Self::lower_expr) {
            [iter] => *iter,
            elts => self.build(|| Tuple { range, elts, ctx: ExprContext::Load }),
        };
        (async_keyword, target, iter)
    }

    fn lower_condition(&mut self, clause: Node<'a>) -> Expr<'a> {
        let test = if clause.kind() == node::OLD_COMP_IF {
            let OldCompIfFields { test } = self.read_fields(clause);
            self.require_feature(Feature::LambdaInComprehension, test.range());
            test
        } else {
            self.read_fields::<CompIfFields>(clause).test
        };
        self.lower_expr(test)
    }
}
