//! Comprehensions, and the assignment expressions that bind through them.

use foldhash::HashSet;
use pyrowan_parser::{Node, ensure_sufficient_stack};
use pyrowan_syntax::{PythonVersion::*, node, token};

use super::builder::{BindingSite, Builder, Context};
use crate::{
    error::CompileErrorKind::*,
    table::{BindingKind, ScopeId, ScopeKind},
};

impl<'t> Builder<'t> {
    pub(super) fn visit_comprehension(&mut self, comprehension: Node<'t>) {
        let outer_context = self.context;
        let is_generator = comprehension.kind() == node::GENERATOR;
        let mut inner_context = outer_context;
        if self.version > Py27 || comprehension.kind() != node::LIST_COMP {
            let scope =
                self.add_scope(ScopeKind::Comprehension, comprehension, Some(outer_context.scope));
            self.table.scopes[scope].is_generator = is_generator;
            inner_context = self.get_inner_context(scope);
        }
        inner_context.block.is_in_loop =
            outer_context.block.is_in_loop || inner_context.scope == outer_context.scope;

        let mut async_clause_count = 0;
        self.with_context(inner_context, comprehension, |builder| {
            // The first iterable is evaluated before the comprehension's scope exists.
            let mut iterable_context = outer_context;
            for child in comprehension.child_nodes() {
                if matches!(child.kind(), node::COMP_FOR | node::OLD_COMP_FOR) {
                    async_clause_count += u32::from(child.first_token_kind() == token::ASYNC_KW);
                    builder.visit_for_clause(child, iterable_context);
                    iterable_context = inner_context;
                } else if builder.version >= Py315 {
                    builder.visit(child);
                } else {
                    builder.visit_value(child);
                }
            }
        });
        if inner_context.scope == outer_context.scope {
            return;
        }

        let scope = &mut self.table.scopes[inner_context.scope];
        scope.is_async |= async_clause_count > 0;
        if scope.is_async && (!is_generator || self.version == Py36) {
            if self.version >= Py311 && self.current_scope().kind == ScopeKind::Comprehension {
                self.current_scope_mut().is_async = true;
            } else if self.version >= Py314
                && let Some(enclosing_construct) =
                    self.describe_annotation_scope(outer_context.scope)
            {
                let error = MisplacedExpression("an async comprehension", enclosing_construct);
                self.report(error, comprehension.range());
            } else {
                self.check_async_context("an async comprehension", comprehension);
            }
        }
        // An inlined comprehension uses the block stack of the enclosing scope.
        if self.version >= Py312 && !is_generator {
            let block_count = async_clause_count + u32::from(self.version >= Py315);
            self.record_block_depth(outer_context.block.depth + block_count, comprehension);
        }
    }

    fn visit_for_clause(&mut self, clause: Node<'t>, iterable_context: Context) {
        let mut children = clause.children();
        let targets =
            children.by_ref().take_while(|child| child.first_token_kind() != token::IN_KW);
        for target in targets.filter(|child| !child.is_token()) {
            self.visit_target(target, BindingSite::new(BindingKind::Iteration, clause));
        }
        for iterable in children.filter(|child| !child.is_token()) {
            let context = Context { is_in_iterable: true, ..iterable_context };
            self.with_context(context, iterable, |builder| builder.visit(iterable));
        }
    }

    /// `name := value`, which binds `name` in the nearest scope that is not a comprehension.
    pub(super) fn visit_named_expression(&mut self, expression: Node<'t>) {
        let mut children = expression.child_nodes();
        let Some(name) = children.clone().next().filter(|name| name.kind() == node::NAME) else {
            return ensure_sufficient_stack(|| self.visit_children(expression));
        };
        let (current_scope_id, scopes) = (self.context.scope, &self.table.scopes);
        let mut ancestors = self.table.iterate_ancestors(current_scope_id);
        let scope = ancestors
            .find(|&scope| scopes[scope].kind != ScopeKind::Comprehension)
            .unwrap_or(current_scope_id);
        drop(ancestors);
        let enclosing_construct = match scopes[scope].kind {
            _ if self.context.is_in_iterable => Some("the iterable of a comprehension"),
            kind if scope == current_scope_id || kind.is_annotation_scope() => {
                self.describe_annotation_scope(scope)
            }
            ScopeKind::Class => Some("a comprehension in a class body"),
            _ => None,
        };
        if let Some(enclosing_construct) = enclosing_construct {
            self.report(
                MisplacedExpression("an assignment expression", enclosing_construct),
                expression.range(),
            );
        }

        let value = children.nth(1);
        let site = BindingSite { kind: BindingKind::NamedExpression, statement: expression, value };
        let occurrence_index = self.table.occurrences.len() as u32;
        if self.bind_name_in(scope, name, site).is_some() && scope != current_scope_id {
            self.comprehension_assignments.push((occurrence_index, current_scope_id));
        }
        value
            .into_iter()
            .chain(children)
            .for_each(|value| ensure_sufficient_stack(|| self.visit(value)));
    }

    /// Reports each `:=` whose target is an iteration variable of an enclosing comprehension.
    pub(super) fn check_comprehension_assignments(&mut self) {
        if self.comprehension_assignments.is_empty() {
            return;
        }
        let table = &self.table;
        let is_comprehension =
            |&scope: &ScopeId| table.scopes[scope].kind == ScopeKind::Comprehension;
        let variables = table.symbols.iter().filter(|symbol| is_comprehension(&symbol.scope));
        let variables: HashSet<_> =
            variables.map(|symbol| (symbol.scope, symbol.name_id)).collect();
        let mut errors = Vec::new();
        for &(occurrence_index, comprehension) in &self.comprehension_assignments {
            let occurrence = table.occurrences[occurrence_index as usize];
            let name_id = table.symbols[occurrence.symbol].name_id;
            let mut comprehensions =
                table.iterate_ancestors(comprehension).take_while(is_comprehension);
            if comprehensions.any(|scope| variables.contains(&(scope, name_id))) {
                errors
                    .push((ReboundIterationVariable(table.names.get(name_id).into()), occurrence));
            }
        }
        for (error, occurrence) in errors {
            self.report(error, self.tree.tokens().range(occurrence.token_index as usize));
        }
    }
}
