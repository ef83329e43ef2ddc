//! The restrictions that Python 2 puts on functions with closures.

use pyrowan_syntax::node;

use super::builder::Builder;
use crate::{
    error::CompileErrorKind::*,
    table::{OccurrenceKind, ScopeId, ScopeKind},
};

impl Builder<'_> {
    /// Reports `del` of a variable that a nested scope uses, and `exec` or `import *` in a function
    /// whose names they would make ambiguous.
    pub(super) fn check_python2_closures(&mut self) {
        let table = &self.table;
        let is_function = |scope: ScopeId| {
            !matches!(table.scopes[scope].kind, ScopeKind::Module | ScopeKind::Class)
        };
        let mut is_nested = vec![false; table.scopes.len()];
        for (index, scope) in table.scopes.iter().enumerate() {
            is_nested[index] =
                scope.parent.is_some_and(|parent| is_function(parent) || is_nested[parent.index()]);
        }
        let mut is_declared_global = vec![false; table.symbols.len()];
        for occurrence in
            table.occurrences.iter().filter(|occurrence| occurrence.kind == OccurrenceKind::Global)
        {
            is_declared_global[occurrence.symbol.index()] = true;
        }

        // In a nested scope, an undeclared global counts as free: `exec` could bind it in between.
        let mut has_free_variable = vec![false; table.scopes.len()];
        let mut is_cell = vec![false; table.symbols.len()];
        for occurrence in &table.occurrences {
            let (scope, symbol) = (occurrence.scope, occurrence.symbol);
            if table.symbols[symbol].scope != scope && !is_declared_global[symbol.index()] {
                has_free_variable[scope.index()] |= is_nested[scope.index()];
                is_cell[symbol.index()] = is_function(table.symbols[symbol].scope);
            }
        }
        for (index, scope) in table.scopes.iter().enumerate().rev() {
            if let Some(parent) = scope.parent {
                has_free_variable[parent.index()] |= has_free_variable[index];
            }
        }

        let mut errors = Vec::new();
        for &(scope, statement) in &self.dynamic_scope_statements {
            if is_function(scope) && has_free_variable[scope.index()] {
                let is_exec = statement.kind() == node::EXEC_STMT;
                let construct = if is_exec { "'exec' without 'in'" } else { "'import *'" };
                errors.push((DynamicScopeWithClosure(construct), statement.range()));
            }
        }
        for occurrence in &table.occurrences {
            if occurrence.kind == OccurrenceKind::Delete && is_cell[occurrence.symbol.index()] {
                let name = table.names.get(table.symbols[occurrence.symbol].name_id);
                let range = self.tree.tokens().range(occurrence.token_index as usize);
                errors.push((DeletedCell(name.into()), range));
            }
        }
        errors.into_iter().for_each(|(error, range)| self.report(error, range));
    }
}
