//! The methods that nodes and tokens share.

use std::hash::BuildHasher;

use pyo3::{exceptions::PyTypeError, prelude::*};
use pyrowan::Kind;
use pyrowan_bindings::{NodeReference, format_labelled_tree, unwrap_fragment};

use crate::{
    parser::Parser,
    pickling::{ReduceResult, build_restore_call},
    scopes::{Reference, resolve_element},
    span::{Span, find_underlying_span},
    tree_classes::{
        Element, Elements, OptionalElement, Token, Tree, wrap_element, wrap_elements,
        wrap_optional_element,
    },
};

/// Return the element of `target`, which is an element, a view, or a tree for its root.
#[pyfunction]
pub(crate) fn get_start_element<'py>(target: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Element>> {
    if let Ok(element) = target.cast::<Element>() {
        Ok(element.clone())
    } else if let Ok(tree) = target.cast::<Tree>() {
        wrap_element(tree, tree.get().parsed().root())
    } else if let Some(span) = find_underlying_span(target)? {
        get_start_element(&span)
    } else {
        let type_name = target.get_type().name()?;
        Err(PyTypeError::new_err(format!(
            "expected a pyrowan Tree, Node or Token, not {type_name}"
        )))
    }
}

#[pymethods]
impl Element {
    /// The parent node, or `None` for the root.
    #[getter]
    fn parent<'py>(&self, py: Python<'py>) -> OptionalElement<'py> {
        wrap_optional_element(self.tree.bind(py), self.node().parent())
    }

    /// The child nodes and tokens, in source order. A token has none.
    #[getter]
    fn children<'py>(&self, py: Python<'py>) -> Elements<'py> {
        wrap_elements(self.tree.bind(py), self.node().children())
    }

    /// The parent's next child.
    #[getter]
    fn next_sibling<'py>(&self, py: Python<'py>) -> OptionalElement<'py> {
        wrap_optional_element(self.tree.bind(py), self.node().next_sibling())
    }

    /// The parent's previous child.
    #[getter]
    fn previous_sibling<'py>(&self, py: Python<'py>) -> OptionalElement<'py> {
        wrap_optional_element(self.tree.bind(py), self.node().previous_sibling())
    }

    /// The full-line comments directly above the element, and so below any decorators.
    #[getter]
    fn leading_comments(&self, py: Python<'_>) -> Vec<Span> {
        let ranges = self.node().leading_comments().into_iter();
        ranges.map(|range| self.tree.get().create_span(py, Kind::COMMENT, range)).collect()
    }

    /// The comment at the end of the element's last line.
    #[getter]
    fn trailing_comment(&self, py: Python<'_>) -> Option<Span> {
        Some(self.tree.get().create_span(py, Kind::COMMENT, self.node().trailing_comment()?))
    }

    /// The enclosing nodes, from the parent to the root.
    fn ancestors<'py>(&self, py: Python<'py>) -> Elements<'py> {
        wrap_elements(self.tree.bind(py), self.node().ancestors().skip(1))
    }

    /// A dump of the subtree, with an element's label, kind and byte range on each line.
    fn pretty(&self) -> String {
        format_labelled_tree(self.node())
    }

    /// The variable that a name or dotted name refers to or a definition binds, or `None`.
    fn resolve(&self, py: Python<'_>) -> Option<Reference> {
        resolve_element(py, self)
    }

    #[getter]
    fn _parser(&self) -> &Py<Parser> {
        &self.tree.get().parser
    }

    /// Raise the first error that the parser reported in the element, if there is one.
    fn _raise_first_error(&self, py: Python<'_>) -> PyResult<()> {
        let tree = self.tree.get();
        let error = tree.document.find_first_error(self.node());
        error.map_or(Ok(()), |error| Err(tree.convert_error(py, error)))
    }

    /// The element that a node of a collapsing rule, such as `'(' sum ')'`, stands for.
    fn _skip_collapsed<'py>(slf: Bound<'py, Self>) -> PyResult<Bound<'py, Element>> {
        match slf.get().node().skip_collapsed() {
            node if node.id() == slf.get().id => Ok(slf.clone()),
            node => wrap_element(slf.get().tree.bind(slf.py()), node),
        }
    }

    /// The only child, if the element is the `fragment` that wraps a start rule.
    fn _unwrap_fragment<'py>(&self, py: Python<'py>) -> OptionalElement<'py> {
        wrap_optional_element(self.tree.bind(py), unwrap_fragment(self.node()))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.id == other.id && self.tree.is(&other.tree)
    }

    fn __hash__(&self) -> u64 {
        foldhash::fast::FixedState::default().hash_one((self.tree.as_ptr(), self.id))
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> ReduceResult<'py, (&Py<Tree>, usize, usize, &str)> {
        let NodeReference { token_index, depth, name } =
            self.tree.get().document.create_reference(self.node());
        build_restore_call(py, "element", (&self.tree, token_index, depth, name))
    }
}

#[pymethods]
impl Token {
    /// The text of the token.
    #[getter]
    fn value<'a>(slf: &'a Bound<'_, Self>) -> &'a str {
        slf.as_super().get().node().text()
    }
}
