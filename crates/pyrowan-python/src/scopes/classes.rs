//! The classes, each of which is a tree and an index into that tree's scope table.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyrowan::{
    NodeId,
    semantic::{self, ScopeId, SymbolId},
};
use pyrowan_bindings::resolve_first_name;

use crate::tree_classes::{Element, Tree, wrap_element};

/// An owned reference to a tree, which is compared by identity.
pub(super) struct TreeHandle(pub(super) Py<Tree>);

/// The scopes of a tree. It is a sequence in which each scope comes after its parent.
#[pyclass(frozen, sequence, module = "pyrowan")]
pub(crate) struct Scopes(pub(super) TreeHandle);

/// A module, class, function, lambda, comprehension or annotation scope.
#[pyclass(frozen, eq, hash, module = "pyrowan")]
#[derive(PartialEq, Hash)]
pub(crate) struct Scope(pub(super) TreeHandle, ScopeId);

/// A variable: one name in the scope that it belongs to.
///
/// Each builtin or undefined name that the file uses is a symbol of the module without bindings.
#[pyclass(frozen, eq, hash, module = "pyrowan")]
#[derive(PartialEq, Hash)]
pub(crate) struct Symbol(pub(super) TreeHandle, SymbolId);

/// An occurrence of a variable's name, or a dotted name that starts with one.
#[pyclass(frozen, eq, hash, module = "pyrowan")]
#[derive(PartialEq, Hash)]
pub(crate) struct Reference {
    pub(super) tree: TreeHandle,
    occurrence_index: usize,
    /// The dotted name that starts with the occurrence, if the reference is one.
    dotted_name: Option<NodeId>,
}

/// A construct that binds a name.
#[pyclass(frozen, eq, hash, module = "pyrowan")]
#[derive(PartialEq, Hash)]
pub(crate) struct Binding {
    pub(super) tree: TreeHandle,
    occurrence_index: usize,
}

/// Returns the reference that `element` is, or that it binds.
pub(crate) fn resolve_element(py: Python<'_>, element: &Element) -> Option<Reference> {
    let (tree, node) = (TreeHandle(element.tree.clone_ref(py)), element.node());
    let occurrence_index = resolve_first_name(element.tree.get().parsed().scopes(), node)?.index();
    let dotted_name = (node.kind() == pyrowan::node::ATTRIBUTE).then(|| node.id());
    Some(Reference { tree, occurrence_index, dotted_name })
}

impl PartialEq for TreeHandle {
    fn eq(&self, other: &TreeHandle) -> bool {
        self.0.is(&other.0)
    }
}

impl Hash for TreeHandle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

impl TreeHandle {
    pub(super) fn get_scopes(&self) -> semantic::Scopes<'_> {
        self.0.get().parsed().scopes()
    }

    pub(super) fn wrap_node<'py>(
        &self,
        py: Python<'py>,
        node: pyrowan::Node,
    ) -> PyResult<Bound<'py, Element>> {
        wrap_element(self.0.bind(py), node)
    }

    pub(super) fn wrap_scope(&self, py: Python<'_>, scope: semantic::Scope) -> Scope {
        Scope(self.clone_ref(py), scope.id())
    }

    pub(super) fn wrap_symbol(&self, py: Python<'_>, symbol: semantic::Symbol) -> Symbol {
        Symbol(self.clone_ref(py), symbol.id())
    }

    pub(super) fn wrap_occurrence(
        &self,
        py: Python<'_>,
        occurrence: semantic::Occurrence,
    ) -> Reference {
        Reference {
            tree: self.clone_ref(py),
            occurrence_index: occurrence.index(),
            dotted_name: None,
        }
    }

    pub(super) fn wrap_binding(&self, py: Python<'_>, binding: semantic::Binding) -> Binding {
        Binding { tree: self.clone_ref(py), occurrence_index: binding.occurrence().index() }
    }

    fn clone_ref(&self, py: Python<'_>) -> TreeHandle {
        TreeHandle(self.0.clone_ref(py))
    }

    fn get_occurrence(&self, index: usize) -> semantic::Occurrence<'_> {
        self.get_scopes().get_occurrence(index).expect("the index is from this tree")
    }
}

impl Scopes {
    pub(crate) fn new(tree: Py<Tree>) -> Scopes {
        Scopes(TreeHandle(tree))
    }
}

impl Scope {
    pub(super) fn get_scope(&self) -> semantic::Scope<'_> {
        self.0.get_scopes().get_scope(self.1).expect("the id is from this tree")
    }
}

impl Symbol {
    pub(super) fn get_symbol(&self) -> semantic::Symbol<'_> {
        self.0.get_scopes().get_symbol(self.1).expect("the id is from this tree")
    }
}

impl Reference {
    pub(super) fn get_occurrence(&self) -> semantic::Occurrence<'_> {
        self.tree.get_occurrence(self.occurrence_index)
    }

    pub(super) fn get_node(&self) -> pyrowan::Node<'_> {
        let dotted_name =
            self.dotted_name.and_then(|id| self.tree.get_scopes().tree().get_node(id));
        dotted_name.unwrap_or_else(|| self.get_occurrence().node())
    }
}

impl Binding {
    pub(super) fn get_binding(&self) -> semantic::Binding<'_> {
        self.tree.get_occurrence(self.occurrence_index).binding().expect("the occurrence binds")
    }
}
