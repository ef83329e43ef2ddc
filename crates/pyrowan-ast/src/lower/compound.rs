//! `if`, the loops, `try` and `with`.

use pyrowan_parser::{Kind, Node, RepeatedField, TextRange};
use pyrowan_syntax::{Feature, ValidationErrorKind, fields::*, node, token, view_ext::ungroup};

use super::state::{Lowering, Mode};
use crate::nodes::{ExprContext::Store, *};

impl<'a, M: Mode> Lowering<'a, M> {
    pub(super) fn visit_if_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let IfStmtFields { test, body, elifs, orelse } = self.read_fields(node);
        let test = self.lower_expr(test);
        let body = self.lower_block(body);
        let orelse = match elifs.clone().next() {
            Some(_) => self.lower_elif_chain(node, elifs, orelse),
            None => self.lower_else_clause(orelse),
        };
        self.build(|| If { range: node.code_range(), test, body, orelse })
    }

    /// Each `elif` is an `if` in the `else` before it. A chain can be long, so this is a loop.
    fn lower_elif_chain(
        &mut self,
        if_stmt: Node<'a>,
        elifs: RepeatedField<'a>,
        else_clause: Option<Node<'a>>,
    ) -> &'a [Stmt<'a>] {
        let mut branches = Vec::new();
        for clause in elifs {
            let ElifClauseFields { test, body } = self.read_fields(clause);
            let branch = (clause, self.lower_expr(test), self.lower_block(body));
            branches.extend(self.is_building().then_some(branch));
        }
        let (orelse, end) = (self.lower_else_clause(else_clause), if_stmt.code_range().end());
        branches.into_iter().rfold(orelse, |orelse, (clause, test, body)| {
            let range = TextRange::new(clause.first_token_range().start(), end);
            self.get_arena().alloc([self.build(|| If { range, test, body, orelse })])
        })
    }

    fn lower_else_clause(&mut self, clause: Option<Node<'a>>) -> &'a [Stmt<'a>] {
        let Some(clause) = clause else { return &[] };
        let ElseClauseFields { body } = self.read_fields(clause);
        self.lower_block(body)
    }

    pub(super) fn visit_while_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let WhileStmtFields { test, body, orelse } = self.read_fields(node);
        let test = self.lower_expr(test);
        let body = self.lower_block(body);
        let orelse = self.lower_else_clause(orelse);
        self.build(|| While { range: node.code_range(), test, body, orelse })
    }

    pub(super) fn visit_for_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let ForStmtFields { async_keyword, target, iter, body, orelse } = self.read_fields(node);
        let target = self.lower_target(target, Store);
        let iter = self.lower_value_requiring_star_feature(iter);
        let body = self.lower_block(body);
        let orelse = self.lower_else_clause(orelse);
        if async_keyword.is_some() {
            self.record_async_keyword(node);
            self.build(|| AsyncFor { range: node.code_range(), target, iter, body, orelse })
        } else {
            self.build(|| For { range: node.code_range(), target, iter, body, orelse })
        }
    }

    pub(super) fn visit_try_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let TryStmtFields { body, handlers, orelse, finally } = self.read_fields(node);
        let body = self.lower_block(body);
        let tokens = self.context.tree.tokens();
        let has_star = |clause: Node| tokens.kind(clause.token_indices().start + 1) == token::STAR;
        let is_star = handlers.clone().next().is_some_and(has_star);
        let handlers = self.lower_list(handlers, |this, clause| {
            if has_star(clause) != is_star {
                this.report_error(ValidationErrorKind::MixedExcept, clause.first_token_range());
            }
            match clause.kind() {
                node::OLD_EXCEPT_CLAUSE => this.visit_old_except_clause(clause),
                _ => this.visit_except_clause(clause),
            }
        });
        let orelse = self.lower_else_clause(orelse);
        let finalbody = finally.map_or(&[][..], |clause| {
            let FinallyClauseFields { body } = self.read_fields(clause);
            self.lower_block(body)
        });
        if is_star {
            self.build(|| TryStar { range: node.code_range(), body, handlers, orelse, finalbody })
        } else {
            self.build(|| Try { range: node.code_range(), body, handlers, orelse, finalbody })
        }
    }

    fn visit_except_clause(&mut self, clause: Node<'a>) -> ExceptHandler<'a> {
        let ExceptClauseFields { star, types, target, body, .. } = self.read_fields(clause);
        if let Some(star) = star {
            self.require_feature(Feature::ExceptStar, star.range());
        }
        let last_comma = clause.children().filter(|child| child.kind() == token::COMMA).last();
        let exception_type = match last_comma {
            Some(comma) => Some(self.lower_bare_exception_tuple(types, comma, target.is_some())),
            None => self.lower_optional_expr(types.clone().next()),
        };
        self.lower_handler(clause, exception_type, target, body)
    }

    /// Lowers Python 2's `except Type, target:`.
    fn visit_old_except_clause(&mut self, clause: Node<'a>) -> ExceptHandler<'a> {
        let OldExceptClauseFields { r#type, target, body } = self.read_fields(clause);
        let exception_type = self.lower_expr(r#type);
        self.lower_handler(clause, Some(exception_type), Some(target), body)
    }

    fn lower_handler(
        &mut self,
        clause: Node<'a>,
        r#type: Option<Expr<'a>>,
        target_node: Option<Node<'a>>,
        body: Node<'a>,
    ) -> ExceptHandler<'a> {
        let (mut name, mut target) = (None, None);
        if let Some(target_node) = target_node {
            if target_node.kind() != node::NAME {
                self.require_feature(Feature::ExceptTarget, target_node.range());
            }
            let ungrouped = ungroup(target_node);
            match ungrouped.kind() {
                node::NAME | Kind::ERROR => name = Some(self.lower_bound_name(ungrouped)),
                _ => target = Some(self.lower_target(target_node, Store)),
            }
        }
        let body = self.lower_block(body);
        ExceptHandler { range: clause.code_range(), r#type, name, body, target }
    }

    /// Lowers the `types` of `except A, B:`, which end at `last_comma` or after it.
    #[cold]
    fn lower_bare_exception_tuple(
        &mut self,
        types: RepeatedField<'a>,
        last_comma: Node<'a>,
        has_target: bool,
    ) -> Expr<'a> {
        let range = types.clone().fold(last_comma.range(), |range, item| range.cover(item.range()));
        if has_target {
            self.report_error(ValidationErrorKind::BareExceptTuple, range);
        } else {
            self.require_feature(Feature::BareExceptTuple, range);
        }
        let elts = self.lower_list(types, Self::lower_expr);
        self.build(|| Tuple { range, elts, ctx: ExprContext::Load })
    }

    pub(super) fn visit_with_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let WithStmtFields { async_keyword, items, body } = self.read_fields(node);
        // Without an `as`, versions before 3.9 parse the parentheses as a tuple.
        if let Some(paren) = node.children().take(3).find(|child| child.kind() == Kind::LEFT_PAREN)
            && items.clone().any(|item| self.read_fields::<WithItemFields>(item).target.is_some())
        {
            self.require_feature(Feature::ParenthesizedWithItems, paren.range());
        }
        let items = self.lower_list(items, Self::visit_with_item);
        let body = self.lower_block(body);
        if async_keyword.is_some() {
            self.record_async_keyword(node);
            self.build(|| AsyncWith { range: node.code_range(), items, body })
        } else {
            self.build(|| With { range: node.code_range(), items, body })
        }
    }

    fn visit_with_item(&mut self, item: Node<'a>) -> WithItem<'a> {
        let WithItemFields { value, target } = self.read_fields(item);
        let context_expr = self.lower_expr(value);
        if let Some(star) = target.filter(|target| target.kind() == node::STARRED) {
            self.require_feature(Feature::StarWithoutParentheses, star.range());
        }
        WithItem {
            context_expr,
            optional_vars: target.map(|target| self.lower_target(target, Store)),
        }
    }
}
