//! The decoded text of a parse.

use std::sync::Arc;

use pyo3::{prelude::*, pybacked::PyBackedStr};
use pyrowan_bindings::IndexedText;

use crate::{
    parser::Parser,
    pickling::{ReduceResult, build_restore_call},
};

/// A decoded text, which its spans share.
#[pyclass(frozen, module = "pyrowan._pyrowan")]
pub(crate) struct Text {
    pub(crate) indexed: Arc<IndexedText>,
    /// The parser that named the spans. A pickle does not store it.
    pub(crate) parser: Option<Py<Parser>>,
}

#[pymethods]
impl Text {
    #[new]
    fn new(text: PyBackedStr) -> Text {
        Text { indexed: Arc::new(IndexedText::new(text)), parser: None }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> ReduceResult<'py, (&str,)> {
        build_restore_call(py, "text", (self.indexed.as_str(),))
    }
}
