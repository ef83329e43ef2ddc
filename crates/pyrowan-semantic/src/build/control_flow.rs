//! Compound statements, and the statements that leave them.

use pyrowan_parser::Node;
use pyrowan_syntax::{PythonVersion::*, node, token};

use super::builder::{BindingSite, BlockContext, Builder, Context, JumpTarget};
use crate::{
    error::CompileErrorKind::*,
    identifier::{find_child, get_end_index},
    table::{BindingKind, ScopeKind},
};

impl<'t> Builder<'t> {
    /// Visits `node`, which is not certain to run, within `block`.
    pub(super) fn visit_block(&mut self, node: Node<'t>, block: BlockContext) {
        self.visit_branch(true, node, block);
    }

    /// `is_compiled` is false if the compiler omits `node` as dead code.
    fn visit_branch(&mut self, is_compiled: bool, node: Node<'t>, block: BlockContext) {
        self.record_block_depth(block.depth, node);
        if !self.can_skip(node) {
            let block = BlockContext { end_token_index: get_end_index(node), ..block };
            let is_compiled = is_compiled && self.context.is_compiled;
            let context = Context { block, is_compiled, ..self.context };
            self.with_context(context, node, |builder| builder.visit(node));
        }
    }

    pub(super) fn visit_if(&mut self, statement: Node<'t>) {
        let condition = self.fold_condition(statement);
        for child in statement.child_nodes() {
            match child.kind() {
                node::SUITE => {
                    self.visit_branch(condition != Some(false), child, self.context.block)
                }
                node::ELIF_CLAUSE | node::ELSE_CLAUSE => {
                    self.visit_branch(condition != Some(true), child, self.context.block);
                }
                _ => self.visit(child),
            }
        }
    }

    /// Returns the value of the statement's condition if the compiler omits the branch that it
    /// excludes, as versions before 3.8 do for a constant.
    fn fold_condition(&self, statement: Node) -> Option<bool> {
        if self.version >= Py38 {
            return None;
        }
        let condition = statement.child_nodes().next()?;
        match (condition.kind(), condition.text()) {
            (node::CONSTANT, keyword) => Some(keyword == "True"),
            (node::NUMBER, digits) => digits.parse().ok().map(|number: f64| number != 0.0),
            _ => None,
        }
    }

    pub(super) fn visit_loop(&mut self, statement: Node<'t>) {
        let outer_block = self.context.block;
        let is_async = statement.first_token_kind() == token::ASYNC_KW;
        if is_async && self.version > Py36 {
            self.check_async_context("'async for'", statement);
        }
        let depth = outer_block.depth + 1;
        self.record_block_depth(depth + u32::from(is_async && self.version < Py38), statement);
        let body_block = BlockContext {
            depth,
            is_in_loop: true,
            jump_target: Some(JumpTarget::Loop),
            ..outer_block
        };
        let is_while = statement.kind() == node::WHILE_STMT;
        let is_compiled = !is_while || self.fold_condition(statement) != Some(false);
        let mut follows_for = false;
        for child in statement.children() {
            match child.kind() {
                kind if kind.is_token() => follows_for = kind == token::FOR_KW,
                // Recovery can put an error node in place of the keyword.
                node::ERROR if child.first_token_kind() == token::IN_KW => follows_for = false,
                node::SUITE => self.visit_branch(is_compiled, child, body_block),
                node::ELSE_CLAUSE => self.visit_block(child, outer_block),
                _ if follows_for => {
                    self.visit_target(child, BindingSite::new(BindingKind::Iteration, statement))
                }
                // The condition runs again after the body.
                _ if is_while => {
                    self.visit_block(child, BlockContext { is_in_loop: true, ..outer_block })
                }
                _ => self.visit_value(child),
            }
        }
    }

    pub(super) fn visit_with(&mut self, statement: Node<'t>) {
        // 3.6 accepts the statement wherever `async` is a keyword.
        if statement.first_token_kind() == token::ASYNC_KW && self.version > Py36 {
            self.check_async_context("'async with'", statement);
        }
        let mut body_block = self.context.block;
        for child in statement.child_nodes() {
            if child.kind() == node::WITH_ITEM {
                body_block.depth += 1;
                self.visit(child);
            } else {
                self.visit_block(child, body_block);
            }
        }
    }

    pub(super) fn visit_try(&mut self, statement: Node<'t>) {
        let is_handler =
            |child: &Node| matches!(child.kind(), node::EXCEPT_CLAUSE | node::OLD_EXCEPT_CLAUSE);
        let last_handler = statement.children().filter(is_handler).last();
        let outer_block = BlockContext { is_in_try: true, ..self.context.block };
        let has_finally = find_child(statement, node::FINALLY_CLAUSE).is_some();
        let protected_block =
            BlockContext { depth: outer_block.depth + u32::from(has_finally), ..outer_block };
        for child in statement.child_nodes() {
            match child.kind() {
                _ if is_handler(&child) => {
                    if Some(child) != last_handler
                        && child.child_nodes().all(|element| element.kind() == node::SUITE)
                    {
                        self.report(BareExceptNotLast, child.first_token_range());
                    }
                    self.visit_handler(child, protected_block);
                }
                node::FINALLY_CLAUSE => {
                    let is_in_loop = outer_block.jump_target == Some(JumpTarget::Loop);
                    let jump_target = if is_in_loop {
                        Some(JumpTarget::Finally)
                    } else {
                        outer_block.jump_target
                    };
                    self.visit_block(child, BlockContext { jump_target, ..protected_block });
                }
                node::ELSE_CLAUSE => self.visit_block(child, protected_block),
                _ => {
                    let depth = protected_block.depth + u32::from(last_handler.is_some());
                    self.visit_block(child, BlockContext { depth, ..protected_block });
                }
            }
        }
    }

    fn visit_handler(&mut self, handler: Node<'t>, mut block: BlockContext) {
        let is_python2_clause = handler.kind() == node::OLD_EXCEPT_CLAUSE;
        let mut is_target = false;
        block.depth += if self.version >= Py39 { 2 } else { 1 };
        for child in handler.children() {
            match child.kind() {
                token::STAR => {
                    block.is_in_except_star = true;
                    block.jump_target = Some(JumpTarget::ExceptStar);
                }
                kind if kind.is_token() => {
                    is_target = kind == token::AS_KW || is_python2_clause && kind == token::COMMA;
                }
                node::SUITE => self.visit_block(child, block),
                _ if is_target => {
                    // Python 3 deletes the name in an implicit `finally` block.
                    block.depth += u32::from((Py36..Py39).contains(&self.version));
                    self.visit_target(child, BindingSite::new(BindingKind::Exception, handler));
                }
                _ => self.visit(child),
            }
        }
    }

    pub(super) fn visit_return(&mut self, statement: Node<'t>) {
        if matches!(self.current_scope().kind, ScopeKind::Module | ScopeKind::Class) {
            self.report(OutsideFunction("return"), statement.first_token_range());
        } else if self.context.block.is_in_except_star {
            self.report(JumpFromExceptStar("return"), statement.first_token_range());
        }
        let may_be_error =
            self.version == Py27 || self.current_scope().is_async && self.context.is_compiled;
        if may_be_error && statement.token_indices().len() > 1 {
            self.deferred_checks.returns_with_value.push(statement);
        }
        self.visit_values(statement);
    }

    /// Checks a `break` or `continue` statement.
    pub(super) fn check_jump(&mut self, statement: Node) {
        let is_continue = statement.kind() == node::CONTINUE_STMT;
        let keyword = if is_continue { "continue" } else { "break" };
        let error = match self.context.block.jump_target {
            None => OutsideLoop(keyword),
            Some(JumpTarget::ExceptStar) => JumpFromExceptStar(keyword),
            Some(JumpTarget::Finally) if is_continue && self.version < Py38 => ContinueInFinally,
            Some(_) => return,
        };
        self.report(error, statement.range());
    }

    pub(super) fn record_block_depth(&mut self, depth: u32, node: Node<'t>) {
        let deepest_block = &mut self.deferred_checks.deepest_block;
        if self.context.is_compiled && deepest_block.is_none_or(|(max_depth, _)| depth > max_depth)
        {
            *deepest_block = Some((depth, node));
        }
    }

    /// Applies the checks that depend on whether the current scope is a generator.
    pub(super) fn finish_scope(&mut self) {
        let checks = std::mem::take(&mut self.deferred_checks);
        let scope = self.current_scope();
        let (is_generator, is_async) = (scope.is_generator, scope.is_async);
        for statement in checks.returns_with_value.iter().filter(|_| is_generator) {
            let generator = if is_async { "an async generator" } else { "a Python 2 generator" };
            self.report(ReturnValueInGenerator(generator), statement.range());
        }
        // 3.13 added a block around each generator and coroutine, and raised the limit for it.
        let max_depth = 20 + u32::from(self.version >= Py313 && !is_generator && !is_async);
        if let Some((_, node)) = checks.deepest_block.filter(|&(depth, _)| depth > max_depth) {
            self.report(TooManyBlocks(max_depth), node.first_token_range());
        }
    }
}
