//! The methods of `Symbol`, `Reference` and `Binding`.

use std::borrow::Cow;

use pyo3::prelude::*;

use super::classes::{Binding, Reference, Scope, Symbol};
use crate::tree_classes::{Element, OptionalElement};

#[pymethods]
impl Symbol {
    /// The name, normalized and mangled as in CPython's symbol table.
    #[getter]
    fn name(&self) -> &str {
        self.get_symbol().name()
    }

    /// The name after the qualified name of the scope, such as `Class.name`.
    #[getter]
    fn qualname(&self) -> String {
        self.get_symbol().qualname()
    }

    /// The scope that the variable belongs to.
    #[getter]
    fn scope(&self, py: Python<'_>) -> Scope {
        self.0.wrap_scope(py, self.get_symbol().scope())
    }

    /// The bindings in source order, including those through `global` and `nonlocal`.
    #[getter]
    fn bindings(&self, py: Python<'_>) -> Vec<Binding> {
        self.get_symbol().bindings().map(|binding| self.0.wrap_binding(py, binding)).collect()
    }

    /// Every occurrence in source order, including bindings and those in nested scopes.
    #[getter]
    fn references(&self, py: Python<'_>) -> Vec<Reference> {
        let occurrences = self.get_symbol().occurrences();
        occurrences.map(|occurrence| self.0.wrap_occurrence(py, occurrence)).collect()
    }

    fn __repr__(&self) -> String {
        format!("<Symbol {}>", self.qualname())
    }
}

#[pymethods]
impl Reference {
    /// The `name` or `attribute` node, or the token where there is none, as in `def name`.
    #[getter]
    fn node<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Element>> {
        self.tree.wrap_node(py, self.get_node())
    }

    /// The variable's name, normalized and not mangled.
    #[getter]
    fn name(&self) -> Cow<'_, str> {
        self.get_occurrence().name()
    }

    /// What is done with the variable: `load`, `store`, `del` or `declaration`.
    #[getter]
    fn context(&self) -> &'static str {
        self.get_occurrence().context().as_str()
    }

    /// One of `local`, `enclosing`, `class`, `module`, `builtin` or `undefined`.
    #[getter]
    fn resolution(&self) -> &'static str {
        self.get_occurrence().resolution().as_str()
    }

    /// The scope from which the name is looked up.
    #[getter]
    fn scope(&self, py: Python<'_>) -> Scope {
        self.tree.wrap_scope(py, self.get_occurrence().scope())
    }

    /// The variable.
    #[getter]
    fn symbol(&self, py: Python<'_>) -> Symbol {
        self.tree.wrap_symbol(py, self.get_occurrence().symbol())
    }

    /// The bindings whose value the name can have here, in source order.
    #[getter]
    fn bindings(&self, py: Python<'_>) -> Vec<Binding> {
        let bindings = self.get_occurrence().find_reaching_bindings();
        bindings.map(|binding| self.tree.wrap_binding(py, binding)).collect()
    }

    /// The dotted name through imports and aliases, such as `os.path.join`, or `None`.
    #[getter]
    fn qualified_name(&self) -> Option<String> {
        Some(self.tree.get_scopes().qualify(self.get_node())?.name)
    }

    fn __repr__(&self) -> String {
        let target = self.qualified_name().map(|name| format!(": {name}")).unwrap_or_default();
        format!("<Reference {} {}{target}>", self.resolution(), self.name())
    }
}

#[pymethods]
impl Binding {
    /// The construct, such as `assignment`, `import`, `parameter`, `function` or `class`.
    #[getter]
    fn kind(&self) -> &'static str {
        self.get_binding().kind().as_str()
    }

    /// The variable that is bound.
    #[getter]
    fn symbol(&self, py: Python<'_>) -> Symbol {
        self.tree.wrap_symbol(py, self.get_binding().occurrence().symbol())
    }

    /// The `name` node or the token that is bound.
    #[getter]
    fn node<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Element>> {
        self.tree.wrap_node(py, self.get_binding().occurrence().node())
    }

    /// The statement that binds the name, or the parameter, clause or pattern that does.
    #[getter]
    fn statement<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Element>> {
        self.tree.wrap_node(py, self.get_binding().statement())
    }

    /// The expression that is assigned to this name alone, or `None`.
    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> OptionalElement<'py> {
        self.get_binding().value().map(|value| self.tree.wrap_node(py, value)).transpose()
    }

    /// The annotation of an assignment or a parameter, or `None`.
    #[getter]
    fn annotation<'py>(&self, py: Python<'py>) -> OptionalElement<'py> {
        self.get_binding().annotation().map(|node| self.tree.wrap_node(py, node)).transpose()
    }

    fn __repr__(&self) -> String {
        format!("<Binding {} {}>", self.kind(), self.get_binding().occurrence().name())
    }
}
