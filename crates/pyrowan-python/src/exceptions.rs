//! The Python exceptions that this module raises.

use std::fmt::Display;

use pyo3::{exceptions::PyValueError, prelude::*};

pyo3::import_exception!(builtins, IndentationError);
pyo3::import_exception!(builtins, TabError);
pyo3::import_exception!(pyrowan._errors, ExtractWarning);
pyo3::import_exception!(pyrowan._errors, GrammarError);
pyo3::import_exception!(pyrowan._errors, PatternError);
pyo3::import_exception!(pyrowan._errors, RewriteError);
pyo3::import_exception!(pyrowan._errors, RewriteWarning);
pyo3::import_exception!(pyrowan._errors, VisitError);

pub(crate) fn to_value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}
