//! The `str` or buffer that a caller passes as source.

use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    pybacked::{PyBackedBytes, PyBackedStr},
    types::{PyBytes, PyMemoryView, PyString},
};
use pyrowan_bindings::OwnedSource;

use crate::exceptions::to_value_error;

/// An exact `str` or `bytes`. Both are immutable, so they are read without a copy.
pub(crate) enum Source {
    Str(PyBackedStr),
    Bytes(PyBackedBytes),
}

impl Source {
    /// Copies `source` if it is any other buffer or an instance of a subclass. Such an instance
    /// could refer to its own tree, and the garbage collector does not traverse a tree.
    pub(crate) fn new(source: &Bound<'_, PyAny>) -> PyResult<Source> {
        if let Ok(text) = source.cast_exact::<PyString>() {
            Ok(Source::Str(text.clone().try_into()?))
        } else if let Ok(bytes) = source.cast_exact::<PyBytes>() {
            Ok(Source::Bytes(bytes.clone().into()))
        } else if let Ok(text) = source.cast::<PyString>() {
            Ok(Source::Str(PyString::new(source.py(), text.to_str()?).try_into()?))
        } else if let Ok(buffer) = PyMemoryView::from(source) {
            Ok(Source::Bytes(buffer.call_method0("tobytes")?.extract()?))
        } else {
            let hint = if source.hasattr("__fspath__")? { "; pass path.read_bytes()" } else { "" };
            let type_name = source.get_type().name()?;
            Err(PyTypeError::new_err(format!("source must be str or bytes, not {type_name}{hint}")))
        }
    }

    pub(crate) fn byte_count(&self) -> usize {
        match self {
            Source::Str(text) => text.len(),
            Source::Bytes(bytes) => bytes.len(),
        }
    }

    pub(crate) fn to_owned_source(&self, py: Python<'_>) -> PyResult<OwnedSource> {
        match self {
            Source::Str(text) => OwnedSource::from_text(text.clone_ref(py)).map_err(to_value_error),
            Source::Bytes(bytes) => Ok(OwnedSource::from_bytes(bytes.clone_ref(py))),
        }
    }

    pub(crate) fn to_object<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(match self {
            Source::Str(text) => text.into_pyobject(py)?.to_owned().into_any(),
            Source::Bytes(bytes) => bytes.into_pyobject(py)?.to_owned().into_any(),
        })
    }
}
