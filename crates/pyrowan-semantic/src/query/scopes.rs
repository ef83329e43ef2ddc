//! The queries over a whole file.

use pyrowan_parser::{Node, Tree};
use pyrowan_syntax::{PythonVersion, node};

use super::handles::{Binding, Occurrence, Scope, Scopes, Symbol};
use crate::{
    identifier::get_start_index,
    table::{ScopeId, SymbolId},
};

impl<'t> Scopes<'t> {
    /// The tree that was analyzed.
    pub fn tree(self) -> &'t Tree<'t> {
        self.tree
    }

    /// The version whose rules were applied.
    pub fn version(self) -> PythonVersion {
        self.table.version
    }

    /// The module scope.
    pub fn module(self) -> Scope<'t> {
        self.wrap_scope(ScopeId::MODULE)
    }

    /// Every scope, each after its parent. Functions and classes are in source order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Scope<'t>> + Clone {
        (0..self.table.scopes.len()).map(move |index| self.wrap_scope(ScopeId::new(index)))
    }

    /// Every symbol, at the index of its id. Unlike [`Scope::symbols`], it has a global for each name,
    /// even one that occurs only as a local.
    pub fn symbols(self) -> impl ExactSizeIterator<Item = Symbol<'t>> + Clone {
        (0..self.table.symbols.len()).map(move |index| self.wrap_symbol(SymbolId::new(index)))
    }

    /// Every occurrence of a name, in source order.
    pub fn occurrences(self) -> impl ExactSizeIterator<Item = Occurrence<'t>> + Clone {
        (0..self.table.occurrences.len() as u32).map(move |index| self.wrap_occurrence(index))
    }

    /// Every binding of a name, in source order.
    pub fn bindings(self) -> impl ExactSizeIterator<Item = Binding<'t>> + Clone {
        (0..self.table.bindings.len() as u32).map(move |index| self.wrap_binding(index))
    }

    /// Returns the scope that has `id`.
    pub fn get_scope(self, id: ScopeId) -> Option<Scope<'t>> {
        (id.index() < self.table.scopes.len()).then(|| self.wrap_scope(id))
    }

    /// Returns the symbol that has `id`.
    pub fn get_symbol(self, id: SymbolId) -> Option<Symbol<'t>> {
        (id.index() < self.table.symbols.len()).then(|| self.wrap_symbol(id))
    }

    /// Returns the occurrence at `index` in [`Scopes::occurrences`].
    pub fn get_occurrence(self, index: usize) -> Option<Occurrence<'t>> {
        (index < self.table.occurrences.len()).then(|| self.wrap_occurrence(index as u32))
    }

    /// Returns the scope that evaluates `node`. A definition is evaluated outside its own scope,
    /// and so are its decorators, defaults, annotations and bases.
    pub fn find_scope(self, node: Node) -> Scope<'t> {
        let changes = &self.table.scope_changes;
        let change_count =
            changes.partition_point(|&(token_index, _)| token_index <= get_start_index(node));
        let id = change_count.checked_sub(1).map_or(ScopeId::MODULE, |index| changes[index].1);
        // A comprehension's scope starts at its first token, but does not contain the expression
        // itself, or a larger one that starts with it.
        let is_inside = |scope: &Scope| {
            let (outer, inner) = (scope.node().token_indices(), node.token_indices());
            scope.id == ScopeId::MODULE || outer.start < inner.start || inner.end < outer.end
        };
        self.wrap_scope(id).ancestors().find(is_inside).unwrap_or(self.module())
    }

    /// Returns the occurrence that `name` is, given as a `name` node or a `NAME` token.
    pub fn resolve(self, name: Node) -> Option<Occurrence<'t>> {
        if name.kind() != node::NAME && !name.is_token() {
            return None;
        }
        let index = self
            .table
            .occurrences
            .binary_search_by_key(&get_start_index(name), |row| row.token_index);
        Some(self.wrap_occurrence(index.ok()? as u32))
    }
}
