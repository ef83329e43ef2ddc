//! The handle types. Their methods are in the files beside this one.

use std::fmt;

use pyrowan_parser::{Node, NodeId, Tree};

use crate::table::{BindingRow, OccurrenceRow, ScopeId, ScopeRow, ScopeTable, SymbolId};

/// The scopes and names of one file.
#[derive(Clone, Copy)]
pub struct Scopes<'t> {
    pub(super) tree: &'t Tree<'t>,
    pub(super) table: &'t ScopeTable,
}

/// A module, class, function, lambda, comprehension or annotation scope.
#[derive(Clone, Copy)]
pub struct Scope<'t> {
    pub(super) scopes: Scopes<'t>,
    pub(super) id: ScopeId,
}

/// A variable: one name in the scope that it belongs to. Every builtin or undefined name that the
/// file uses is a symbol of the module without bindings.
#[derive(Clone, Copy)]
pub struct Symbol<'t> {
    pub(super) scopes: Scopes<'t>,
    pub(super) id: SymbolId,
}

/// One token that reads, binds, deletes or declares a variable. Attribute names, keyword argument
/// names and the names of imported modules are not occurrences.
#[derive(Clone, Copy)]
pub struct Occurrence<'t> {
    pub(super) scopes: Scopes<'t>,
    pub(super) index: u32,
}

/// An occurrence that binds its name, with the construct that does so.
#[derive(Clone, Copy)]
pub struct Binding<'t> {
    pub(super) scopes: Scopes<'t>,
    pub(super) row: &'t BindingRow,
}

impl ScopeTable {
    /// Returns the queries over this table. `tree` must be the tree that it was built from.
    pub fn view<'t>(&'t self, tree: &'t Tree<'t>) -> Scopes<'t> {
        Scopes { tree, table: self }
    }
}

impl<'t> Scopes<'t> {
    pub(super) fn get_node(self, id: NodeId) -> Node<'t> {
        self.tree.get_node(id).expect("the scope table was built from this tree")
    }

    pub(super) fn wrap_scope(self, id: ScopeId) -> Scope<'t> {
        Scope { scopes: self, id }
    }

    pub(super) fn wrap_symbol(self, id: SymbolId) -> Symbol<'t> {
        Symbol { scopes: self, id }
    }

    pub(super) fn wrap_occurrence(self, index: u32) -> Occurrence<'t> {
        Occurrence { scopes: self, index }
    }

    pub(super) fn wrap_binding(self, index: u32) -> Binding<'t> {
        Binding { scopes: self, row: &self.table.bindings[index as usize] }
    }
}

impl<'t> Scope<'t> {
    pub(super) fn row(self) -> &'t ScopeRow {
        &self.scopes.table.scopes[self.id]
    }
}

impl<'t> Occurrence<'t> {
    pub(super) fn row(self) -> &'t OccurrenceRow {
        &self.scopes.table.occurrences[self.index as usize]
    }
}

impl fmt::Debug for Scopes<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table.fmt(formatter)
    }
}

/// Implements `Debug` and equality by the field that identifies a handle within its table.
macro_rules! implement_identity {
    ($($handle:ident: $($field:ident).+;)*) => {$(
        impl PartialEq for $handle<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.$($field).+ == other.$($field).+
                    && std::ptr::eq(self.scopes.table, other.scopes.table)
            }
        }

        impl Eq for $handle<'_> {}

        impl fmt::Debug for $handle<'_> {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.debug_tuple(stringify!($handle)).field(&self.$($field).+).finish()
            }
        }
    )*};
}

implement_identity! {
    Scope: id;
    Symbol: id;
    Occurrence: index;
    Binding: row.occurrence_index;
}
