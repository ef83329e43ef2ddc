//! Resolution: finds the symbol that each occurrence refers to.
//!
//! Scopes are entered depth first. Each name has a stack of the entries that the open scopes have
//! for it, so a look-up takes constant time at any depth, and hashes nothing.

use pyrowan_syntax::PythonVersion;

use super::builder::Builder;
use crate::{
    error::CompileErrorKind::{self, *},
    table::{
        BindingKind, GroupedIndices, NameId, OccurrenceKind, OccurrenceRow, ScopeId, ScopeKind,
        ScopeTable, SymbolId, SymbolRow,
    },
};

/// The symbol that one open scope has for one name.
#[derive(Clone, Copy)]
struct SymbolEntry {
    name_id: NameId,
    scope: ScopeId,
    symbol: SymbolId,
    /// The symbol that functions nested in `scope` see. It differs from `symbol` in a class.
    nested_symbol: SymbolId,
    /// The index of the entry that this one hides.
    shadowed_index: Option<u32>,
    /// The last `global` or `nonlocal` declaration of the name, and its token index.
    declaration: Option<(OccurrenceKind, u32)>,
    /// Whether it is the implicit `__class__` of a class.
    is_class_cell: bool,
}

struct Resolver<'a> {
    table: &'a mut ScopeTable,
    entries: Vec<SymbolEntry>,
    /// For each name, the index of its innermost entry.
    innermost_entry_indices: Vec<Option<u32>>,
    /// The name `__class__`, if the file has it.
    class_cell_name_id: Option<NameId>,
    are_annotations_deferred: bool,
    /// The occurrence index and the comprehension of each `:=` in a comprehension.
    comprehension_assignments: &'a [(u32, ScopeId)],
    /// Each error, with its token index.
    errors: Vec<(CompileErrorKind, u32)>,
}

impl Builder<'_> {
    pub(super) fn resolve_names(&mut self) {
        let are_annotations_deferred = self.are_annotations_deferred();
        let table = &mut self.table;
        let name_count = table.names.len();
        table.symbols.reserve(name_count + table.bindings.len());
        table.symbols.extend((0..name_count).map(|index| SymbolRow {
            name_id: NameId::new(index),
            scope: ScopeId::MODULE,
            has_occurrence: false,
            is_bound_in_other_scope: false,
        }));
        table.scopes[ScopeId::MODULE].symbol_indices = 0..name_count as u32;
        let innermost_entry_indices = vec![None; name_count];
        let mut resolver = Resolver {
            class_cell_name_id: table.names.find("__class__"),
            table,
            entries: Vec::new(),
            innermost_entry_indices,
            are_annotations_deferred,
            comprehension_assignments: &self.comprehension_assignments,
            errors: Vec::new(),
        };
        if name_count > 0 {
            resolver.resolve_scopes();
        }
        for (error, token_index) in resolver.errors {
            self.report(error, self.tree.tokens().range(token_index as usize));
        }
        let ScopeTable { bindings, occurrences, symbols, bindings_by_symbol, .. } = &mut self.table;
        occurrences.iter().for_each(|occurrence| symbols[occurrence.symbol].has_occurrence = true);
        let keys = bindings
            .iter()
            .map(|binding| occurrences[binding.occurrence_index as usize].symbol.index());
        *bindings_by_symbol = GroupedIndices::new(symbols.len(), keys);
    }
}

impl Resolver<'_> {
    fn resolve_scopes(&mut self) {
        let ScopeTable { scopes, occurrences, .. } = &*self.table;
        let parents = scopes.iter().map(|scope| scope.parent.map_or(scopes.len(), ScopeId::index));
        let children = GroupedIndices::new(scopes.len() + 1, parents);
        let occurrences =
            GroupedIndices::new(scopes.len(), occurrences.iter().map(|row| row.scope.index()));
        // Each pending scope has the number of entries that its ancestors have.
        let mut pending_scopes = vec![(0, 0)];
        while let Some((scope_index, entry_count)) = pending_scopes.pop() {
            for entry in self.entries.drain(entry_count..).rev() {
                self.innermost_entry_indices[entry.name_id.index()] = entry.shadowed_index;
            }
            self.resolve_scope(ScopeId::new(scope_index), occurrences.get(scope_index));
            let child_indices = children.get(scope_index).iter().rev();
            pending_scopes.extend(child_indices.map(|&index| (index as usize, self.entries.len())));
        }
    }

    fn resolve_scope(&mut self, scope: ScopeId, occurrence_indices: &[u32]) {
        let first_symbol_index = self.table.symbols.len() as u32;
        // A declaration applies to the whole scope, so it precedes the bindings.
        for &index in occurrence_indices {
            let occurrence = self.table.occurrences[index as usize];
            if matches!(occurrence.kind, OccurrenceKind::Global | OccurrenceKind::Nonlocal) {
                self.apply_declaration(occurrence);
            }
        }
        self.check_implicit_class_use(scope, occurrence_indices);
        if scope != ScopeId::MODULE {
            for &index in occurrence_indices {
                let OccurrenceRow { symbol: name_id, kind, .. } =
                    self.table.occurrences[index as usize];
                if kind != OccurrenceKind::Load && self.find_own_entry(scope, name_id).is_none() {
                    let symbol = self.add_symbol(scope, name_id);
                    self.push_entry(scope, name_id, symbol);
                }
            }
            self.table.scopes[scope].symbol_indices =
                first_symbol_index..self.table.symbols.len() as u32;
        }

        let visible_class = self.find_visible_class(scope);
        for &index in occurrence_indices {
            let occurrence = self.table.occurrences[index as usize];
            let Some(entry_index) = self.innermost_entry_indices[occurrence.symbol.index()] else {
                continue;
            };
            let entry = self.entries[entry_index as usize];
            self.table.occurrences[index as usize].symbol = if entry.scope == scope {
                if let Some(declaration) = entry.declaration {
                    // At module level, `:=` in a comprehension only declares its target global.
                    if scope != ScopeId::MODULE
                        || self
                            .comprehension_assignments
                            .binary_search_by_key(&index, |&(index, _)| index)
                            .is_err()
                    {
                        self.check_declared_name(occurrence, declaration);
                    }
                    let is_store_to_outer_scope =
                        matches!(occurrence.kind, OccurrenceKind::Store(_))
                            && scope != ScopeId::MODULE;
                    self.table.symbols[entry.symbol].is_bound_in_other_scope |=
                        is_store_to_outer_scope;
                }
                entry.symbol
            } else {
                let class_entry =
                    visible_class.and_then(|class| self.find_class_entry(entry, class));
                class_entry.map_or(entry.nested_symbol, |entry| entry.symbol)
            };
        }
        self.add_class_cell(scope);
    }

    /// Returns the class whose variables the annotation scope `scope` sees.
    fn find_visible_class(&self, scope: ScopeId) -> Option<ScopeId> {
        let get_kind = |scope: ScopeId| self.table.scopes[scope].kind;
        let owner = self
            .table
            .iterate_ancestors(scope)
            .find(|&scope| !get_kind(scope).is_annotation_scope());
        owner.filter(|&owner| get_kind(owner) == ScopeKind::Class)
    }

    /// Returns the entry of `class` among `entry` and the one that it hides. In an annotation
    /// scope, a class variable has priority over a type parameter of the scope in between.
    fn find_class_entry(&self, entry: SymbolEntry, class: ScopeId) -> Option<SymbolEntry> {
        let shadowed = entry.shadowed_index.map(|index| self.entries[index as usize]);
        [Some(entry), shadowed].into_iter().flatten().find(|entry| entry.scope == class)
    }

    /// Lets the scopes in the class `scope` see its implicit variable `__class__`.
    fn add_class_cell(&mut self, scope: ScopeId) {
        if self.table.scopes[scope].kind == ScopeKind::Class
            && self.table.version > PythonVersion::Py27
            && let Some(name_id) = self.class_cell_name_id
        {
            let visible_symbol = self.find_own_entry(scope, name_id).map(|entry| entry.symbol);
            let is_own = |&symbol: &SymbolId| self.table.symbols[symbol].scope == scope;
            let cell =
                visible_symbol.filter(is_own).unwrap_or_else(|| self.add_symbol(scope, name_id));
            let entry = self.push_entry(scope, name_id, visible_symbol.unwrap_or(cell));
            (entry.nested_symbol, entry.is_class_cell) = (cell, true);
        }
    }

    fn apply_declaration(&mut self, occurrence: OccurrenceRow) {
        let OccurrenceRow { symbol: name_id, scope, kind, token_index, .. } = occurrence;
        if let Some(entry) = self.find_own_entry(scope, name_id) {
            let previous = entry.declaration.replace((kind, token_index));
            if previous.is_some_and(|(previous_kind, _)| previous_kind != kind) {
                self.errors
                    .push((GlobalAndNonlocal(self.table.names.get(name_id).into()), token_index));
            }
            return;
        }
        let symbol = if kind == OccurrenceKind::Global {
            name_id
        } else {
            self.find_enclosing_symbol(name_id)
        };
        if kind == OccurrenceKind::Nonlocal && scope != ScopeId::MODULE {
            let name = self.table.names.get(name_id).into();
            if self.table.symbols[symbol].scope == ScopeId::MODULE {
                self.errors.push((UnboundNonlocal(name), token_index));
            } else if self.is_type_parameter(name_id) {
                self.errors.push((NonlocalTypeParameter(name), token_index));
            }
        }
        self.push_entry(scope, name_id, symbol).declaration = Some((kind, token_index));
    }

    /// Whether the innermost explicit binding of `name_id` is a type parameter. As in CPython, a class
    /// variable counts although functions do not see it, and the implicit `__class__` does not.
    fn is_type_parameter(&self, name_id: NameId) -> bool {
        let get_entry = |index: Option<u32>| index.map(|index| &self.entries[index as usize]);
        let innermost = get_entry(self.innermost_entry_indices[name_id.index()]);
        std::iter::successors(innermost, |entry| get_entry(entry.shadowed_index))
            .find(|entry| entry.declaration.is_none() && !entry.is_class_cell)
            .is_some_and(|entry| self.table.scopes[entry.scope].kind == ScopeKind::TypeParameters)
    }

    /// Checks an `occurrence` of a name that its scope declares `global` or `nonlocal`.
    fn check_declared_name(
        &mut self,
        occurrence: OccurrenceRow,
        (kind, declaration_index): (OccurrenceKind, u32),
    ) {
        let version = self.table.version;
        let precedes_declaration = occurrence.token_index < declaration_index;
        let (create_error, token_index): (fn(_, _) -> _, _) = match occurrence.kind {
            OccurrenceKind::Store(BindingKind::Parameter) => (DeclaredParameter, declaration_index),
            _ if version == PythonVersion::Py27 => return,
            OccurrenceKind::Global
            | OccurrenceKind::Nonlocal
            | OccurrenceKind::Store(BindingKind::Import) => return,
            OccurrenceKind::Load
                if occurrence.is_in_annotation && self.are_annotations_deferred =>
            {
                return;
            }
            _ if precedes_declaration => (LateDeclaration, declaration_index),
            _ if occurrence.scope == ScopeId::MODULE && version >= PythonVersion::Py38 => return,
            OccurrenceKind::Store(_) if occurrence.has_annotation => {
                (AnnotatedDeclaration, occurrence.token_index)
            }
            _ => return,
        };
        let keyword = if kind == OccurrenceKind::Global { "global" } else { "nonlocal" };
        let name = self.table.names.get(occurrence.symbol).into();
        self.errors.push((create_error(name, keyword), token_index));
    }

    /// In a function, a use of `super` is also a use of `__class__`, so it cannot precede a
    /// declaration of that name.
    fn check_implicit_class_use(&mut self, scope: ScopeId, occurrence_indices: &[u32]) {
        let Some(class_cell_name_id) = self.class_cell_name_id else { return };
        let super_name_id = self.table.names.find("super");
        if self.table.scopes[scope].kind == ScopeKind::Function
            && let Some(declaration) =
                self.find_own_entry(scope, class_cell_name_id).and_then(|entry| entry.declaration)
        {
            let mut occurrences =
                occurrence_indices.iter().map(|&index| self.table.occurrences[index as usize]);
            if let Some(load) = occurrences
                .find(|row| Some(row.symbol) == super_name_id && row.kind == OccurrenceKind::Load)
            {
                self.check_declared_name(
                    OccurrenceRow { symbol: class_cell_name_id, ..load },
                    declaration,
                );
            }
        }
    }

    fn find_own_entry(&mut self, scope: ScopeId, name_id: NameId) -> Option<&mut SymbolEntry> {
        let entry = &mut self.entries[self.innermost_entry_indices[name_id.index()]? as usize];
        (entry.scope == scope).then_some(entry)
    }

    /// Returns the symbol that `name_id` has in a function nested in the open scopes.
    fn find_enclosing_symbol(&self, name_id: NameId) -> SymbolId {
        self.innermost_entry_indices[name_id.index()]
            .map_or(name_id, |index| self.entries[index as usize].nested_symbol)
    }

    fn add_symbol(&mut self, scope: ScopeId, name_id: NameId) -> SymbolId {
        self.table.symbols.push(SymbolRow {
            name_id,
            scope,
            has_occurrence: true,
            is_bound_in_other_scope: false,
        });
        SymbolId::new(self.table.symbols.len() - 1)
    }

    fn push_entry(
        &mut self,
        scope: ScopeId,
        name_id: NameId,
        symbol: SymbolId,
    ) -> &mut SymbolEntry {
        let is_class = self.table.scopes[scope].kind == ScopeKind::Class;
        let nested_symbol = if is_class { self.find_enclosing_symbol(name_id) } else { symbol };
        let shadowed_index =
            self.innermost_entry_indices[name_id.index()].replace(self.entries.len() as u32);
        self.entries.push_mut(SymbolEntry {
            name_id,
            scope,
            symbol,
            nested_symbol,
            shadowed_index,
            declaration: None,
            is_class_cell: false,
        })
    }
}
