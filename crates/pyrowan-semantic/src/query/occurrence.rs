//! The queries on an occurrence: where its name is found, and which bindings can reach it.

use std::borrow::Cow;

use pyrowan_parser::Node;
use pyrowan_syntax::node;

use super::handles::{Binding, Occurrence, Scope, Symbol};
use crate::{
    builtins::{is_builtin, is_class_attribute, is_module_attribute},
    identifier::get_identifier,
    table::{NameContext, OccurrenceKind, ScopeId, ScopeKind},
};

/// The search for the binding that overwrites all earlier ones stops after this many, so that a name
/// with `n` bindings and `n` uses does not take quadratic time.
const MAX_SEARCHED_BINDINGS: usize = 16;

/// Where a name is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resolution {
    /// In the function, lambda or comprehension that uses it.
    Local,
    /// In a function around the scope that uses it.
    Enclosing,
    /// In the class body that uses it.
    Class,
    /// Among the globals. In a file with `import *`, so is every name that is found nowhere else.
    Module,
    /// Among the builtins of the file's version.
    Builtin,
    /// Nowhere.
    Undefined,
}

impl Resolution {
    /// Returns the variant's name in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Resolution::Local => "local",
            Resolution::Enclosing => "enclosing",
            Resolution::Class => "class",
            Resolution::Module => "module",
            Resolution::Builtin => "builtin",
            Resolution::Undefined => "undefined",
        }
    }
}

impl<'t> Occurrence<'t> {
    /// Its index in [`Scopes::occurrences`](super::handles::Scopes::occurrences).
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// Its `name` node, or its token where the grammar has no such node, as in `def name`.
    pub fn node(self) -> Node<'t> {
        let mut elements = self.scopes.tree.elements_at(self.row().token_index as usize);
        let name = elements.find(|element| element.kind() == node::NAME || element.is_token());
        name.expect("the innermost element is a token")
    }

    /// The name as written, normalized and not mangled.
    pub fn name(self) -> Cow<'t, str> {
        get_identifier(self.scopes.tree, self.row().token_index)
    }

    /// What it does with the name.
    pub fn context(self) -> NameContext {
        match self.row().kind {
            OccurrenceKind::Load => NameContext::Load,
            OccurrenceKind::Store(_) => NameContext::Store,
            OccurrenceKind::Delete => NameContext::Delete,
            OccurrenceKind::Global | OccurrenceKind::Nonlocal => NameContext::Declaration,
        }
    }

    /// The scope from which the name is looked up. For a parameter that is its function, and for
    /// the target of `:=` it is the scope around any comprehensions.
    pub fn scope(self) -> Scope<'t> {
        self.scopes.wrap_scope(self.row().scope)
    }

    /// The variable that it refers to.
    pub fn symbol(self) -> Symbol<'t> {
        self.scopes.wrap_symbol(self.row().symbol)
    }

    /// Whether it is read in an annotation.
    pub fn is_in_annotation(self) -> bool {
        self.row().is_in_annotation
    }

    /// The binding that it makes, if its context is [`NameContext::Store`].
    pub fn binding(self) -> Option<Binding<'t>> {
        let bindings = &self.scopes.table.bindings;
        let index = bindings.binary_search_by_key(&self.index, |binding| binding.occurrence_index);
        Some(self.scopes.wrap_binding(index.ok()? as u32))
    }

    /// Where the name is found.
    pub fn resolution(self) -> Resolution {
        let (symbol, table) = (self.symbol(), self.scopes.table);
        let is_in_own_scope = symbol.scope() == self.scope();
        match symbol.scope().kind() {
            ScopeKind::Module if !symbol.binding_indices().is_empty() => Resolution::Module,
            ScopeKind::Module => match symbol.name() {
                name if is_builtin(name, table.version) => Resolution::Builtin,
                name if self.scope().kind() == ScopeKind::Class
                    && is_class_attribute(name, table.version) =>
                {
                    Resolution::Class
                }
                name if is_module_attribute(name) || !table.star_imports.is_empty() => {
                    Resolution::Module
                }
                _ => Resolution::Undefined,
            },
            ScopeKind::Class if is_in_own_scope || symbol.name() != "__class__" => {
                Resolution::Class
            }
            ScopeKind::Class
                if self.scope().kind().is_annotation_scope()
                    && !symbol.binding_indices().is_empty() =>
            {
                Resolution::Class
            }
            _ if is_in_own_scope => Resolution::Local,
            _ => Resolution::Enclosing,
        }
    }

    /// Whether it runs in sequence with the code of the scope that its symbol belongs to, and not
    /// later in a function.
    pub fn is_sequential(self) -> bool {
        self.scope().row().execution_scope == self.symbol().scope().row().execution_scope
    }

    /// Returns the bindings whose value it can read, in source order. A binding is excluded if a
    /// later one always runs before this occurrence does. A class variable that is read before it
    /// is bound gives the bindings of the global, as in `name = name`.
    pub fn find_reaching_bindings(self) -> impl ExactSizeIterator<Item = Binding<'t>> + Clone {
        let indices = self.find_reaching_indices(self.symbol()).unwrap_or_else(|| {
            let global = self.scopes.table.symbols[self.row().symbol].name_id;
            self.find_reaching_indices(self.scopes.wrap_symbol(global)).unwrap_or_default()
        });
        indices.iter().map(move |&index| self.scopes.wrap_binding(index))
    }

    /// Returns `None` if `symbol` is a class variable or a global that is not bound yet.
    fn find_reaching_indices(self, symbol: Symbol<'t>) -> Option<&'t [u32]> {
        let (table, occurrence) = (self.scopes.table, self.row());
        let (indices, owner) = (symbol.binding_indices(), symbol.scope());
        let is_module_or_class = owner.id == ScopeId::MODULE || owner.kind() == ScopeKind::Class;
        if self.scope().row().execution_scope != owner.row().execution_scope {
            return Some(if is_module_or_class { symbol.find_final_indices() } else { indices });
        }
        let get_row = |index: u32| &table.bindings[index as usize];
        let mut earlier_count =
            indices.partition_point(|&index| get_row(index).occurrence_index <= self.index);
        // In `name = f(name)`, the target comes first and is bound last.
        let is_not_yet_visible =
            |&&index: &&u32| get_row(index).visible_from_index > occurrence.token_index;
        earlier_count -= indices[..earlier_count]
            .iter()
            .rev()
            .take(MAX_SEARCHED_BINDINGS)
            .take_while(is_not_yet_visible)
            .count();
        let may_see_later_bindings =
            occurrence.is_in_loop || occurrence.is_in_annotation && earlier_count == 0;
        if table.symbols[symbol.id].is_bound_in_other_scope
            || may_see_later_bindings && earlier_count < indices.len()
        {
            return Some(indices);
        }
        let earlier_indices =
            symbol.exclude_overwritten_bindings(&indices[..earlier_count], occurrence.token_index);
        (!earlier_indices.is_empty() || !is_module_or_class).then_some(earlier_indices)
    }
}

impl<'t> Symbol<'t> {
    /// Returns the bindings whose value it can have when its scope has run to the end.
    pub fn find_final_bindings(self) -> impl ExactSizeIterator<Item = Binding<'t>> + Clone {
        self.find_final_indices().iter().map(move |&index| self.scopes.wrap_binding(index))
    }

    fn find_final_indices(self) -> &'t [u32] {
        match self.binding_indices() {
            indices if self.scopes.table.symbols[self.id].is_bound_in_other_scope => indices,
            indices => self.exclude_overwritten_bindings(indices, u32::MAX - 1),
        }
    }

    /// Returns `indices` from the last binding that always runs before the token at `token_index`.
    fn exclude_overwritten_bindings(self, indices: &'t [u32], token_index: u32) -> &'t [u32] {
        let always_runs = |&index: &u32| {
            self.scopes.table.bindings[index as usize].certain_until_index > token_index
        };
        let distance = indices.iter().rev().take(MAX_SEARCHED_BINDINGS).position(always_runs);
        distance.map_or(indices, |distance| &indices[indices.len() - 1 - distance..])
    }
}
