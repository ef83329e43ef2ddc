//! The methods of `Scopes` and `Scope`.

use std::borrow::Cow;

use pyo3::{
    exceptions::PyIndexError,
    prelude::*,
    types::{PyDict, PyIterator, PyList},
};
use pyrowan::semantic::ScopeId;

use super::classes::{Reference, Scope, Scopes, Symbol};
use crate::{exceptions::to_value_error, tree_classes::Element};

#[pymethods]
impl Scopes {
    /// The module scope.
    #[getter]
    fn module(&self, py: Python<'_>) -> Scope {
        self.0.wrap_scope(py, self.0.get_scopes().module())
    }

    /// Every occurrence of a variable's name, in source order.
    #[getter]
    fn references(&self, py: Python<'_>) -> Vec<Reference> {
        let occurrences = self.0.get_scopes().occurrences();
        occurrences.map(|occurrence| self.0.wrap_occurrence(py, occurrence)).collect()
    }

    /// The scope that evaluates `node`. A definition is evaluated outside its own scope.
    fn find_scope(&self, py: Python<'_>, node: &Element) -> PyResult<Scope> {
        if !node.tree.is(&self.0.0) {
            return Err(to_value_error("node belongs to another tree"));
        }
        Ok(self.0.wrap_scope(py, self.0.get_scopes().find_scope(node.node())))
    }

    fn __len__(&self) -> usize {
        self.0.get_scopes().iter().len()
    }

    fn __getitem__(&self, py: Python<'_>, index: isize) -> PyResult<Scope> {
        let start = if index < 0 { self.__len__() } else { 0 };
        let index = start.checked_add_signed(index).filter(|&index| index < self.__len__());
        let scope = index.and_then(|index| self.0.get_scopes().get_scope(ScopeId::new(index)));
        Ok(self.0.wrap_scope(py, scope.ok_or_else(|| PyIndexError::new_err("index out of range"))?))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let scopes = self.0.get_scopes().iter().map(|scope| self.0.wrap_scope(py, scope));
        PyList::new(py, scopes)?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("<Scopes: {}>", self.__len__())
    }
}

#[pymethods]
impl Scope {
    /// `module`, `class`, `function`, `lambda`, `comprehension`, or an annotation scope's.
    #[getter]
    fn kind(&self) -> &'static str {
        self.get_scope().kind().as_str()
    }

    /// The name of the definition, or a placeholder such as `<lambda>`.
    #[getter]
    fn name(&self) -> Cow<'_, str> {
        self.get_scope().name()
    }

    /// The `__qualname__`, such as `outer.<locals>.Class.method`.
    #[getter]
    fn qualname(&self) -> String {
        self.get_scope().qualname()
    }

    /// The node that creates the scope, such as a `funcdef`.
    #[getter]
    fn node<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Element>> {
        self.0.wrap_node(py, self.get_scope().node())
    }

    /// The enclosing scope, or `None` for the module.
    #[getter]
    fn parent(&self, py: Python<'_>) -> Option<Scope> {
        Some(self.0.wrap_scope(py, self.get_scope().parent()?))
    }

    /// The variables that belong to the scope, by name. Each access builds a new `dict`.
    #[getter]
    fn symbols<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let symbols = PyDict::new(py);
        for symbol in self.get_scope().symbols() {
            symbols.set_item(symbol.name(), self.0.wrap_symbol(py, symbol))?;
        }
        Ok(symbols)
    }

    /// The variable `name` of this scope, or `None`. A private name is mangled first.
    fn find_symbol(&self, py: Python<'_>, name: &str) -> Option<Symbol> {
        Some(self.0.wrap_symbol(py, self.get_scope().find_symbol(name)?))
    }

    fn __repr__(&self) -> String {
        format!("<Scope {} {}>", self.kind(), self.name())
    }
}
