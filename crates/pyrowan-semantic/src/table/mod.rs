//! The flat tables that the builder fills and the queries read.

mod groups;
mod names;
mod rows;

use std::sync::OnceLock;

use foldhash::HashMap;
use pyrowan_parser::NodeId;
use pyrowan_syntax::PythonVersion;

pub use self::rows::{BindingKind, NameContext, ScopeId, ScopeKind, SymbolId};
pub(crate) use self::{
    groups::GroupedIndices,
    names::NameTable,
    rows::{BindingRow, NameId, OccurrenceKind, OccurrenceRow, ScopeRow, SymbolRow},
};

/// The scopes, symbols and names of one tree. It does not borrow the tree: [`ScopeTable::view`]
/// joins the two for queries.
#[derive(Clone, Debug)]
pub struct ScopeTable {
    pub(crate) version: PythonVersion,
    pub(crate) names: NameTable,
    /// A scope comes after its parent.
    pub(crate) scopes: Vec<ScopeRow>,
    /// Starts with a global for each of `names`, so a name's id is the id of that global.
    pub(crate) symbols: Vec<SymbolRow>,
    /// In source order.
    pub(crate) occurrences: Vec<OccurrenceRow>,
    /// In source order.
    pub(crate) bindings: Vec<BindingRow>,
    pub(crate) bindings_by_symbol: GroupedIndices,
    /// Each token index at which another scope starts to evaluate the code, in source order.
    pub(crate) scope_changes: Vec<(u32, ScopeId)>,
    /// Each `from module import *` statement.
    pub(crate) star_imports: Vec<NodeId>,
    /// Each assignment to `name.attribute`. The occurrence is that of `name`.
    pub(crate) attribute_stores: Vec<(NodeId, BindingRow)>,
    occurrences_by_symbol: OnceLock<GroupedIndices>,
    symbols_by_name: OnceLock<HashMap<(ScopeId, NameId), SymbolId>>,
}

impl ScopeTable {
    pub(crate) fn new(version: PythonVersion, occurrence_capacity: usize) -> ScopeTable {
        ScopeTable {
            version,
            names: NameTable::with_capacity(occurrence_capacity / 4),
            scopes: Vec::new(),
            symbols: Vec::new(),
            occurrences: Vec::with_capacity(occurrence_capacity),
            bindings: Vec::with_capacity(occurrence_capacity / 3),
            bindings_by_symbol: GroupedIndices::default(),
            scope_changes: Vec::new(),
            star_imports: Vec::new(),
            attribute_stores: Vec::new(),
            occurrences_by_symbol: OnceLock::new(),
            symbols_by_name: OnceLock::new(),
        }
    }

    /// Returns the indices of the occurrences of `symbol`, in source order.
    pub(crate) fn get_occurrence_indices(&self, symbol: SymbolId) -> &[u32] {
        let keys = self.occurrences.iter().map(|occurrence| occurrence.symbol.index());
        let groups = self
            .occurrences_by_symbol
            .get_or_init(|| GroupedIndices::new(self.symbols.len(), keys));
        groups.get(symbol.index())
    }

    /// Returns the symbol that `scope` itself has for `name_id`.
    pub(crate) fn find_symbol(&self, scope: ScopeId, name_id: NameId) -> Option<SymbolId> {
        if scope == ScopeId::MODULE {
            return Some(name_id);
        }
        let symbols_by_name = self.symbols_by_name.get_or_init(|| {
            let rows = self.symbols.iter().enumerate().skip(self.names.len());
            rows.map(|(index, row)| ((row.scope, row.name_id), SymbolId::new(index))).collect()
        });
        symbols_by_name.get(&(scope, name_id)).copied()
    }

    /// Returns `scope`, its parent, and so on up to the module.
    pub(crate) fn iterate_ancestors(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let get_parent = |&scope: &ScopeId| self.scopes[scope].parent;
        std::iter::successors(Some(scope), get_parent)
    }
}
