//! A compiled pattern with its constraints.

use std::{borrow::Cow, collections::BTreeMap, fmt::Display};

use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyDict, PyString},
};

use crate::{
    exceptions::PatternError,
    gil::detach_unless_short,
    pattern_match::{Match, wrap_match},
    tree_classes::Tree,
};

type Object<'py> = Bound<'py, PyAny>;

/// Python code in which `$X` matches one node, `$$$X` any number, and `$_` captures nothing.
///
/// `kind` and `regex` map a metavariable to the kinds of node that it may be, such as
/// `"name,attribute"`, or to a regular expression that its text must contain. `inside` and
/// `not_inside` are each a pattern or a kind of node. Raises `PatternError` if any is invalid.
#[pyclass(frozen, module = "pyrowan")]
pub(crate) struct Pattern {
    pattern: pyrowan::Pattern,
    /// The keyword arguments of the constructor, for pickling.
    constraints: Py<PyDict>,
}

#[pymethods]
impl Pattern {
    #[new]
    #[pyo3(signature = (text, *, kind = None, regex = None, inside = None, not_inside = None))]
    fn new(
        py: Python<'_>,
        text: &str,
        kind: Option<BTreeMap<String, String>>,
        regex: Option<BTreeMap<String, String>>,
        inside: Option<Object>,
        not_inside: Option<Object>,
    ) -> PyResult<Pattern> {
        let mut pattern = pyrowan::Pattern::new(text).map_err(to_pattern_error)?;
        for (variable, kinds) in kind.iter().flatten() {
            pattern = pattern.with_kind(variable, kinds).map_err(to_pattern_error)?;
        }
        for (variable, regex) in regex.iter().flatten() {
            pattern = pattern.with_regex(variable, regex).map_err(to_pattern_error)?;
        }
        let convert_container = |container| {
            convert_pattern_with(container, pyrowan::Pattern::from_kind_or_code)
                .map(Cow::into_owned)
        };
        if let Some(container) = &inside {
            pattern = pattern.inside(convert_container(container)?);
        }
        if let Some(container) = &not_inside {
            pattern = pattern.not_inside(convert_container(container)?);
        }
        let constraints = PyDict::new(py);
        constraints.set_item("kind", kind)?;
        constraints.set_item("regex", regex)?;
        constraints.set_item("inside", inside)?;
        constraints.set_item("not_inside", not_inside)?;
        Ok(Pattern { pattern, constraints: constraints.unbind() })
    }

    /// The text that the pattern was compiled from.
    #[getter]
    fn text(&self) -> &str {
        self.pattern.as_str()
    }

    /// The names of the metavariables that it captures, without `$`.
    #[getter]
    fn variables(&self) -> Vec<&str> {
        self.pattern.variable_names().collect()
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((&str,), Bound<'py, PyDict>)> {
        Ok(((self.text(),), self.constraints.bind(py).copy()?))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Pattern {}>", PyString::new(py, self.text()).repr()?))
    }
}

/// Returns the matches of `pattern`, a `Pattern` or its text, in `tree`.
pub(crate) fn search_tree<'py>(
    tree: &Bound<'py, Tree>,
    pattern: &Bound<'py, PyAny>,
) -> PyResult<Vec<Bound<'py, Match>>> {
    let (parsed, pattern) = (tree.get().parsed(), convert_pattern(pattern)?);
    let matches = detach_unless_short(tree.py(), parsed.text().len(), || parsed.search(&pattern));
    matches.iter().map(|pattern_match| wrap_match(tree, pattern_match)).collect()
}

/// Converts `pattern`, which is a `Pattern` or its text.
pub(super) fn convert_pattern<'a>(pattern: &'a Object) -> PyResult<Cow<'a, pyrowan::Pattern>> {
    convert_pattern_with(pattern, pyrowan::Pattern::new)
}

fn convert_pattern_with<'a>(
    pattern: &'a Object,
    compile: fn(&str) -> Result<pyrowan::Pattern, pyrowan::PatternError>,
) -> PyResult<Cow<'a, pyrowan::Pattern>> {
    if let Ok(pattern) = pattern.cast::<Pattern>() {
        Ok(Cow::Borrowed(&pattern.get().pattern))
    } else if let Ok(text) = pattern.cast::<PyString>() {
        compile(text.to_str()?).map(Cow::Owned).map_err(to_pattern_error)
    } else {
        let type_name = pattern.get_type().name()?;
        Err(PyTypeError::new_err(format!("a pattern must be a Pattern or str, not {type_name}")))
    }
}

pub(super) fn to_pattern_error(error: impl Display) -> PyErr {
    PatternError::new_err(error.to_string())
}
