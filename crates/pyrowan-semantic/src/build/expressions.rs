//! Annotations, and the expressions that are valid only in some positions.

use pyrowan_parser::{Kind, Node};
use pyrowan_syntax::{PythonVersion::*, node, token};

use super::builder::{Builder, Context, PassMode};
use crate::{
    error::CompileErrorKind::{self, *},
    identifier::{find_name, get_identifier, get_start_index},
    table::{ScopeId, ScopeKind},
};

impl<'t> Builder<'t> {
    /// Applies the rules of an expression of `kind` whose children need no special handling.
    pub(super) fn check_expression(&mut self, node: Node<'t>, kind: Kind) {
        match kind {
            node::YIELD_EXPR | node::YIELD_FROM => self.check_yield(node),
            node::AWAIT_EXPR => self.check_await(node),
            _ if self.mode != PassMode::Errors => {}
            node::CALL => self.check_keywords(node),
            node::GROUP | node::FIELD => {
                node.child_nodes().for_each(|child| self.check_unstarred(child))
            }
            node::EXEC_STMT => self.record_exec(node),
            _ => {}
        }
    }

    /// Visits an expression in a position where it cannot be starred.
    pub(super) fn visit_value(&mut self, value: Node<'t>) {
        self.check_unstarred(value);
        self.visit(value);
    }

    pub(super) fn visit_values(&mut self, node: Node<'t>) {
        node.child_nodes().for_each(|value| self.visit_value(value));
    }

    pub(super) fn check_unstarred(&mut self, value: Node) {
        if value.kind() == node::STARRED {
            self.report(MisplacedStarred, value.range());
        }
    }

    /// Visits an `annotation` whose names are looked up from `scope`.
    ///
    /// From 3.14 on an annotation has a scope of its own. That scope binds no name and sees the
    /// same variables, so it is not recorded, and results do not depend on the version.
    pub(super) fn visit_annotation(
        &mut self,
        annotation: Node<'t>,
        scope: ScopeId,
        is_evaluated: bool,
    ) {
        if self.can_skip(annotation) {
            return;
        }
        let is_compiled = self.context.is_compiled && is_evaluated && !self.has_future_annotations;
        let context = Context { scope, annotation_scope: Some(scope), is_compiled, ..self.context };
        self.with_context(context, annotation, |builder| builder.visit(annotation));
    }

    /// Whether annotations are kept apart from the symbol table of the scope that they are in.
    pub(super) fn are_annotations_deferred(&self) -> bool {
        self.version >= Py314 || self.version >= Py310 && self.has_future_annotations
    }

    /// Describes the construct of `scope` for a message, if it allows no `yield`, `await` or `:=`.
    pub(super) fn describe_annotation_scope(&self, scope: ScopeId) -> Option<&'static str> {
        match self.table.scopes[scope].kind {
            ScopeKind::TypeParameters => Some("the header of a generic definition"),
            ScopeKind::TypeVariable => Some("the bound or default of a type parameter"),
            ScopeKind::TypeAlias => Some("a type alias"),
            _ if self.context.annotation_scope == Some(scope)
                && self.are_annotations_deferred() =>
            {
                Some("an annotation")
            }
            _ => None,
        }
    }

    fn check_yield(&mut self, expression: Node<'t>) {
        let range = expression.first_token_range();
        if let Some(enclosing_construct) = self.describe_annotation_scope(self.context.scope) {
            return self.report(MisplacedExpression("'yield'", enclosing_construct), range);
        }
        expression.child_nodes().for_each(|value| self.check_unstarred(value));
        let (version, scope) = (self.version, self.current_scope_mut());
        scope.is_generator = true;
        let error = match scope.kind {
            ScopeKind::Module | ScopeKind::Class => OutsideFunction("yield"),
            ScopeKind::Comprehension if version >= Py38 => {
                MisplacedExpression("'yield'", "a comprehension")
            }
            ScopeKind::Function if scope.is_async && expression.kind() == node::YIELD_FROM => {
                YieldFromInAsyncFunction
            }
            _ => return,
        };
        self.report(error, range);
    }

    fn check_await(&mut self, expression: Node<'t>) {
        let range = expression.first_token_range();
        if let Some(enclosing_construct) = self.describe_annotation_scope(self.context.scope) {
            self.report(MisplacedExpression("'await'", enclosing_construct), range);
        } else if self.current_scope().kind == ScopeKind::Comprehension {
            self.current_scope_mut().is_async = true;
        } else {
            self.check_async_context("'await'", expression);
        }
    }

    /// Reports the `construct` at `node` unless the current scope is an async function.
    pub(super) fn check_async_context(&mut self, construct: &'static str, node: Node) {
        if !self.current_scope().is_async {
            let is_top_level = self.context.scope == ScopeId::MODULE;
            let create_error = if is_top_level { AsyncAtModuleLevel } else { OutsideAsyncFunction };
            self.report(create_error(construct), node.first_token_range());
        }
    }

    /// Checks the keyword arguments of a `call` or `classdef` node.
    pub(super) fn check_keywords(&mut self, node: Node<'t>) {
        if self.mode != PassMode::Errors {
            return;
        }
        let arguments = node.children().filter(|child| child.kind() == node::KEYWORD_ARGUMENT);
        let keywords = arguments.filter_map(|argument| find_name(argument.children()));
        let mut keyword_count = 0;
        for keyword in keywords.clone() {
            self.check_debug_binding(keyword);
            keyword_count += 1;
        }
        if keyword_count > 1 {
            let names =
                keywords.map(|name| (get_identifier(self.tree, get_start_index(name)), name));
            self.check_duplicates(names.collect(), CompileErrorKind::DuplicateKeyword);
        }
    }

    /// Records a Python 2 `exec` statement that runs in the namespace of the current scope.
    fn record_exec(&mut self, statement: Node<'t>) {
        // `exec(code, namespace)` is read as `exec code in namespace`.
        let is_call_form = statement.child_nodes().next().is_some_and(|code| {
            code.kind() == node::TUPLE && matches!(code.child_nodes().count(), 2 | 3)
        });
        if !is_call_form && statement.children().all(|child| child.kind() != token::IN_KW) {
            self.dynamic_scope_statements.push((self.context.scope, statement));
        }
    }
}
