//! The match of a pattern, which is both a result of a search and a target of an edit.

use pyo3::{IntoPyObjectExt, exceptions::PyKeyError, prelude::*, types::PyDict};
use pyrowan_bindings::SpanTarget;

use crate::{
    span::Span,
    tree_classes::{Element, Tree, wrap_element, wrap_elements, wrap_optional_element},
};

/// The code that matches a pattern. `match["X"]` is the node of `$X`, or the list of `$$$X`.
///
/// `Edits` takes it as a target.
#[pyclass(frozen, extends = Span, module = "pyrowan")]
pub(crate) struct Match {
    /// The node that matches, or the first of several statements.
    #[pyo3(get)]
    node: Py<Element>,
    /// The capture of each metavariable, by its name without `$`.
    #[pyo3(get)]
    captures: Py<PyDict>,
    pub(crate) edit_target: SpanTarget,
}

#[pymethods]
impl Match {
    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let capture = self.captures.bind(py).get_item(name.trim_start_matches('$'))?;
        capture.ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }
}

pub(crate) fn wrap_match<'py>(
    tree: &Bound<'py, Tree>,
    pattern_match: &pyrowan::Match,
) -> PyResult<Bound<'py, Match>> {
    let (py, captures) = (tree.py(), PyDict::new(tree.py()));
    for (name, capture) in pattern_match.captures() {
        let value = if capture.is_sequence() {
            wrap_elements(tree, capture.nodes())?.into_bound_py_any(py)?
        } else {
            wrap_optional_element(tree, capture.node())?.into_bound_py_any(py)?
        };
        captures.set_item(name, value)?;
    }
    let span = tree.get().create_span(py, pattern_match.node().kind(), pattern_match.range());
    let node = wrap_element(tree, pattern_match.node())?.unbind();
    let pattern_match =
        Match { node, captures: captures.unbind(), edit_target: SpanTarget::new(pattern_match) };
    Bound::new(py, PyClassInitializer::from(span).add_subclass(pattern_match))
}
