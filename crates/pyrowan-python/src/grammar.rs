//! A user's grammar.

use std::collections::HashSet;

use pyo3::{prelude::*, sync::PyOnceLock};
use pyrowan_bindings::{find_hidden_labels, generate_python_views};

use crate::{
    exceptions::GrammarError,
    pickling::{ReduceResult, build_restore_call},
};

/// A grammar to pass to `parse`, compiled from `text`.
///
/// Raises `GrammarError` if `text` is not a grammar, or has conflicts.
#[pyclass(frozen, module = "pyrowan")]
pub(crate) struct Grammar {
    pub(crate) grammar: pyrowan::Grammar,
    /// The text that the grammar was compiled from.
    #[pyo3(get)]
    text: String,
    view_module: PyOnceLock<Py<PyAny>>,
}

#[pymethods]
impl Grammar {
    #[new]
    fn new(py: Python<'_>, text: String) -> PyResult<Grammar> {
        let grammar = py.detach(|| pyrowan::Grammar::load(&text));
        let grammar = grammar.map_err(|errors| GrammarError::new_err(errors.to_string()))?;
        Ok(Grammar { grammar, text, view_module: PyOnceLock::new() })
    }

    /// The names of the rules. The first is the default start rule.
    #[getter]
    fn rules(&self) -> Vec<&str> {
        self.grammar.rules()
    }

    /// A message for each construct that is legal but probably unintended.
    #[getter]
    fn warnings(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let attributes: Vec<String> = py.import("pyrowan")?.getattr("Node")?.dir()?.extract()?;
        let attributes: HashSet<_> = attributes.into_iter().collect();
        // The label `name` is too common to warn of.
        let is_reserved = |label: &str| label != "name" && attributes.contains(label);
        let label_warnings =
            find_hidden_labels(&self.grammar, is_reserved).into_iter().map(|(node, label)| {
                format!("Node.{label} hides a label of '{node}'; read it with field('{label}')")
            });
        Ok(self.grammar.warnings().iter().map(ToString::to_string).chain(label_warnings).collect())
    }

    /// The module of the grammar's typed views, as `pyrowan.view` is for Python's.
    #[getter]
    fn view(&self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        self.view_module.get_or_try_init(py, || {
            let views = py.import("pyrowan._views")?;
            Ok(views.call_method1("load_view_module", (self.generate_views(),))?.unbind())
        })
    }

    /// Return the source of `view`. Saved as a module, it gives editors and mypy the types.
    fn generate_views(&self) -> String {
        generate_python_views(&self.grammar)
    }

    fn __repr__(&self) -> String {
        format!("<Grammar {}>", self.grammar.rules().first().unwrap_or(&""))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> ReduceResult<'py, (&str,)> {
        build_restore_call(py, "grammar", (&self.text,))
    }
}
