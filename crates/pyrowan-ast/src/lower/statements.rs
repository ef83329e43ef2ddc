//! Blocks, the dispatch of statements, and the simple statements other than assignments.

use pyrowan_parser::{Kind, Node};
use pyrowan_syntax::{Feature, fields::*, token};

use super::state::{Lowering, Mode};
use crate::{generated::dispatch_stmt, nodes::*};

impl<'a, M: Mode> Lowering<'a, M> {
    /// Lowers the statements of a suite or a file. Each error node among them is one statement.
    pub(super) fn lower_block(&mut self, block: Node<'a>) -> &'a [Stmt<'a>] {
        if M::IS_CHECKED && block.kind() == Kind::ERROR {
            return self.lower_list(std::iter::once(block), Self::lower_stmt);
        }
        let was_damaged =
            M::IS_CHECKED && std::mem::take(&mut self.context.is_in_damaged_statement);
        let statements = self.run_nested(block, |this| {
            this.lower_list(
                block.child_nodes(),
                #[inline(always)]
                |this, statement| {
                    if this.is_building() {
                        this.allocator.reserve_for(statement);
                    }
                    this.lower_stmt(statement)
                },
            )
        });
        self.context.is_in_damaged_statement |= was_damaged;
        statements.unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn lower_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        match M::as_checked(self) {
            Some(checked) => checked.lower_checked_stmt(node),
            None => self.visit_stmt(node),
        }
    }

    #[inline(always)]
    pub(super) fn visit_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        macro_rules! call_method {
            ($method:ident) => {
                self.$method(node)
            };
        }
        dispatch_stmt!(node.kind(), call_method, self.lower_unsupported(node))
    }

    #[inline(always)]
    fn visit_expr_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let ExprStmtFields { value } = self.read_fields(node);
        let value = self.lower_expr(value);
        self.build(
            #[inline(always)]
            || ExprStmt { range: node.range(), value },
        )
    }

    fn visit_pass_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        self.build(|| Pass { range: node.range() })
    }

    fn visit_break_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        self.build(|| Break { range: node.range() })
    }

    fn visit_continue_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        self.build(|| Continue { range: node.range() })
    }

    fn visit_return_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let ReturnStmtFields { value } = self.read_fields(node);
        let value = self.lower_returned_value(value);
        self.build(|| Return { range: node.range(), value })
    }

    fn visit_del_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let DelStmtFields { targets } = self.read_fields(node);
        let targets = self.lower_targets(targets, ExprContext::Del);
        self.build(|| Delete { range: node.range(), targets })
    }

    fn visit_raise_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let RaiseStmtFields { exception, cause } = self.read_fields(node);
        let exc = self.lower_optional_expr(exception);
        if let Some(cause) = cause {
            self.require_feature(Feature::RaiseFrom, cause.range());
        }
        let cause = self.lower_optional_expr(cause);
        self.build(|| Raise { range: node.range(), exc, cause })
    }

    fn visit_old_raise_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let OldRaiseStmtFields { exception, value, traceback } = self.read_fields(node);
        self.require_feature(Feature::RaiseWithComma, node.range());
        let r#type = self.lower_expr(exception);
        let inst = self.lower_expr(value);
        let tback = self.lower_optional_expr(traceback);
        self.build(|| LegacyRaise { range: node.range(), r#type, inst, tback })
    }

    fn visit_assert_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let AssertStmtFields { test, message } = self.read_fields(node);
        let test = self.lower_expr(test);
        let msg = self.lower_optional_expr(message);
        self.build(|| Assert { range: node.range(), test, msg })
    }

    fn visit_global_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let GlobalStmtFields { names } = self.read_fields(node);
        let names = self.lower_list(names, Self::lower_identifier);
        self.build(|| Global { range: node.range(), names })
    }

    fn visit_nonlocal_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let NonlocalStmtFields { names } = self.read_fields(node);
        let names = self.lower_list(names, Self::lower_identifier);
        self.build(|| Nonlocal { range: node.range(), names })
    }

    fn visit_print_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let PrintStmtFields { target, values } = self.read_fields(node);
        let dest = target.map(|target| {
            let PrintTargetFields { value } = self.read_fields(target);
            self.lower_expr(value)
        });
        let values = self.lower_list(values, Self::lower_expr);
        self.build(|| {
            let last_token = self.context.tree.tokens().kind(node.token_indices().end - 1);
            Print { range: node.range(), dest, values, nl: last_token != token::COMMA }
        })
    }

    fn visit_exec_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let ExecStmtFields { code, globals, locals } = self.read_fields(node);
        let code = self.lower_expr(code);
        let globals = self.lower_optional_expr(globals);
        let locals = self.lower_optional_expr(locals);
        // 2.7 parses `exec(a, g)` as `exec a in g`.
        let (body, globals, locals) = match (code, globals) {
            (Expr::Tuple(&Tuple { elts: &[body, globals], .. }), None) => {
                (body, Some(globals), None)
            }
            (Expr::Tuple(&Tuple { elts: &[body, globals, locals], .. }), None) => {
                (body, Some(globals), Some(locals))
            }
            _ => (code, globals, locals),
        };
        self.build(|| Exec { range: node.range(), body, globals, locals })
    }
}
