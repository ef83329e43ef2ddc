//! The queries on a scope and on a symbol.

use std::borrow::Cow;

use pyrowan_parser::Node;
use pyrowan_syntax::node;

use super::handles::{Binding, Occurrence, Scope, Symbol};
use crate::{
    identifier::{find_name, mangle_name, normalize_identifier},
    table::{ScopeId, ScopeKind, SymbolId},
};

impl<'t> Scope<'t> {
    /// Its id within the file.
    pub fn id(self) -> ScopeId {
        self.id
    }

    /// The construct that creates it.
    pub fn kind(self) -> ScopeKind {
        self.row().kind
    }

    /// The node that creates it, such as a `funcdef`.
    pub fn node(self) -> Node<'t> {
        self.scopes.get_node(self.row().node)
    }

    /// The `decorated` node around a function or class that has decorators.
    pub fn decorated(self) -> Option<Node<'t>> {
        self.row().decorated.map(|id| self.scopes.get_node(id))
    }

    /// The expression after each `@` of a function or class.
    pub fn decorators(self) -> impl Iterator<Item = Node<'t>> {
        let children = self.decorated().into_iter().flat_map(Node::children);
        children
            .filter(|child| child.kind() == node::DECORATOR)
            .filter_map(|decorator| decorator.child_nodes().next())
    }

    /// The scope that it is directly in.
    pub fn parent(self) -> Option<Scope<'t>> {
        self.row().parent.map(|id| self.scopes.wrap_scope(id))
    }

    /// This scope, its parent, and so on up to the module.
    pub fn ancestors(self) -> impl Iterator<Item = Scope<'t>> + Clone {
        std::iter::successors(Some(self), |scope| scope.parent())
    }

    /// The nearest enclosing scope that is not one for type parameters. For a function or class,
    /// that is the scope whose code defines it.
    pub fn defining_scope(self) -> Option<Scope<'t>> {
        self.ancestors().skip(1).find(|scope| scope.kind() != ScopeKind::TypeParameters)
    }

    /// Whether it is a `def` or a `class`.
    pub fn is_definition(self) -> bool {
        matches!(self.kind(), ScopeKind::Function | ScopeKind::Class)
    }

    /// Whether it is an `async def`, or a comprehension that awaits.
    pub fn is_async(self) -> bool {
        self.row().is_async
    }

    /// Whether it yields, or is a generator expression.
    pub fn is_generator(self) -> bool {
        self.row().is_generator
    }

    /// Whether it is a lambda or comprehension within an annotation.
    pub fn is_in_annotation(self) -> bool {
        self.row().is_in_annotation
    }

    /// The name of its definition or type parameter, or CPython's placeholder such as `<lambda>`.
    /// It is `<unnamed>` if a syntax error removed the name.
    pub fn name(self) -> Cow<'t, str> {
        let node = self.node();
        Cow::Borrowed(match node.kind() {
            _ if self.id == ScopeId::MODULE => "<module>",
            node::LAMBDEF => "<lambda>",
            node::GENERATOR => "<genexpr>",
            node::LIST_COMP => "<listcomp>",
            node::SET_COMP => "<setcomp>",
            node::DICT_COMP => "<dictcomp>",
            _ => match find_name(node.children()) {
                Some(name) => return normalize_identifier(name.text()),
                None => "<unnamed>",
            },
        })
    }

    /// The scope whose qualified name is the prefix of this one's. There is none at module level,
    /// or for a definition whose name is declared `global`.
    pub fn qualname_parent(self) -> Option<Scope<'t>> {
        let is_global = self.row().name_binding_index.is_some_and(|index| {
            self.scopes.wrap_binding(index).occurrence().symbol().scope().id == ScopeId::MODULE
        });
        self.defining_scope().filter(|parent| parent.id != ScopeId::MODULE && !is_global)
    }

    /// Its `__qualname__`, such as `outer.<locals>.Class.method`.
    pub fn qualname(self) -> String {
        let parents: Vec<_> =
            std::iter::successors(self.qualname_parent(), |scope| scope.qualname_parent())
                .collect();
        let mut qualname = String::new();
        for parent in parents.into_iter().rev() {
            qualname.extend([&parent.name(), parent.qualname_separator()]);
        }
        qualname + &self.name()
    }

    /// The text between its qualified name and a name defined in it: `.<locals>.` or `.`.
    pub fn qualname_separator(self) -> &'static str {
        if matches!(self.kind(), ScopeKind::Function | ScopeKind::Lambda) {
            ".<locals>."
        } else {
            "."
        }
    }

    /// The variables that belong to it. Those of the module include the builtins that are used.
    pub fn symbols(self) -> impl Iterator<Item = Symbol<'t>> + Clone {
        let ids = self.row().symbol_indices.clone().map(|index| SymbolId::new(index as usize));
        ids.map(move |id| self.scopes.wrap_symbol(id)).filter(|symbol| symbol.has_occurrence())
    }

    /// Returns the variable `name` that belongs to this scope. A private name is mangled first.
    pub fn find_symbol(self, name: &str) -> Option<Symbol<'t>> {
        let table = self.scopes.table;
        let name_id = table.names.find(&self.mangle(normalize_identifier(name)))?;
        Some(self.scopes.wrap_symbol(table.find_symbol(self.id, name_id)?))
            .filter(|symbol| symbol.has_occurrence())
    }

    /// Returns `name` as the compiler mangles it in this scope: `__x` in class `C` is `_C__x`.
    pub fn mangle<'n>(self, name: Cow<'n, str>) -> Cow<'n, str> {
        match self.row().enclosing_class.filter(|_| name.starts_with("__")) {
            Some(class) => mangle_name(&self.scopes.wrap_scope(class).name(), name),
            None => name,
        }
    }
}

impl<'t> Symbol<'t> {
    /// Its id within the file.
    pub fn id(self) -> SymbolId {
        self.id
    }

    /// Its name, normalized and mangled as in CPython's symbol table.
    pub fn name(self) -> &'t str {
        let table = self.scopes.table;
        table.names.get(table.symbols[self.id].name_id)
    }

    /// The scope that it belongs to.
    pub fn scope(self) -> Scope<'t> {
        self.scopes.wrap_scope(self.scopes.table.symbols[self.id].scope)
    }

    /// Its name after the qualified name of its scope, such as `Class.name`.
    pub fn qualname(self) -> String {
        match self.scope() {
            scope if scope.id == ScopeId::MODULE => self.name().to_owned(),
            scope => scope.qualname() + scope.qualname_separator() + self.name(),
        }
    }

    /// Its bindings in source order, with those through `global` and `nonlocal`.
    pub fn bindings(
        self,
    ) -> impl ExactSizeIterator<Item = Binding<'t>> + DoubleEndedIterator + Clone {
        self.binding_indices().iter().map(move |&index| self.scopes.wrap_binding(index))
    }

    /// Its occurrences in source order, with those in nested scopes.
    pub fn occurrences(
        self,
    ) -> impl ExactSizeIterator<Item = Occurrence<'t>> + DoubleEndedIterator + Clone {
        let indices = self.scopes.table.get_occurrence_indices(self.id);
        indices.iter().map(move |&index| self.scopes.wrap_occurrence(index))
    }

    pub(super) fn has_occurrence(self) -> bool {
        self.scopes.table.symbols[self.id].has_occurrence
    }

    pub(super) fn binding_indices(self) -> &'t [u32] {
        self.scopes.table.bindings_by_symbol.get(self.id.index())
    }
}
