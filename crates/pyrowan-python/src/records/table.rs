//! One extracted table, as Arrow data through the PyCapsule interface or as rows.

use std::{iter, sync::Mutex};

use arrow_array::{RecordBatchIterator, ffi_stream::FFI_ArrowArrayStream};
use arrow_schema::{ArrowError, ffi::FFI_ArrowSchema};
use pyo3::{prelude::*, types::PyCapsule};
use pyrowan_bindings::records::{Notice, Records, RecordsReader, Report};

use super::{
    capsules::{SCHEMA_CAPSULE, STREAM_CAPSULE},
    errors::{check_signals, convert_records_error},
    rows::convert_rows,
};
use crate::exceptions::to_value_error;

/// The fields of `pyrowan.Notice`.
type NoticeFields<'a> = (&'a str, &'a str, &'a str, Option<u32>, Option<u32>);

/// The native state of a `Records`.
#[pyclass(frozen, module = "pyrowan._pyrowan")]
pub(crate) struct RecordTable(pub(super) Records);

#[pymethods]
impl RecordTable {
    /// The kind of record.
    #[getter]
    fn kind(&self) -> &str {
        self.0.kind().name()
    }

    /// The names of the columns.
    #[getter]
    fn columns(&self) -> Vec<&str> {
        self.0.schema().fields().iter().map(|field| field.name().as_str()).collect()
    }

    /// Whether a pass has run to its end, so that the counts and notices are known.
    #[getter]
    fn has_report(&self) -> bool {
        self.0.get_report().is_some()
    }

    /// Return the number of rows.
    fn count_rows(&self, py: Python<'_>) -> PyResult<usize> {
        py.detach(|| self.0.count_rows(&check_signals)).map_err(convert_records_error)
    }

    /// Return whether any input had source or failed.
    fn has_found_input(&self, py: Python<'_>) -> PyResult<bool> {
        let summary = &self.compute_report(py)?.summary;
        Ok(summary.sources() + summary.failed > 0)
    }

    /// Return the counts of inputs as text.
    fn compute_summary(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.compute_report(py)?.summary.to_string())
    }

    /// Return the fields of each `Notice`.
    fn compute_notices(&self, py: Python<'_>) -> PyResult<Vec<NoticeFields<'_>>> {
        let notices = self.compute_report(py)?.notices.iter();
        let fields = notices.map(|Notice { path, status, message, position }| {
            let (line, column) = position.map(|position| (position.line, position.column)).unzip();
            (&**path, *status, &**message, line, column)
        });
        Ok(fields.collect())
    }

    /// Return a capsule with an `ArrowSchema`.
    fn export_schema<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let schema = FFI_ArrowSchema::try_from(&**self.0.schema()).map_err(to_value_error)?;
        PyCapsule::new_with_value(py, schema, SCHEMA_CAPSULE)
    }

    /// Return a capsule with a new `ArrowArrayStream`, which calls `on_end` at its end.
    fn export_stream<'py>(
        &self,
        py: Python<'py>,
        mut on_end: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        let mut reader = self.0.read();
        let mut read_batch = move || {
            // The consumer may hold the GIL, which the workers need for `chunk_measure`.
            let batch = Python::try_attach(|py| py.detach(|| reader.next_batch(&check_signals)));
            let batch = batch.ok_or_else(|| to_value_error("the interpreter is shutting down"))?;
            let batch = batch.map_err(convert_records_error)?;
            if let Some(on_end) = on_end.take_if(|_| batch.is_none()) {
                Python::try_attach(|py| on_end.call0(py)).transpose()?;
            }
            Ok::<_, PyErr>(batch)
        };
        let batches = iter::from_fn(move || {
            read_batch().map_err(|error| ArrowError::ExternalError(error.into())).transpose()
        });
        let reader = RecordBatchIterator::new(batches, self.0.schema().clone());
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(reader)), STREAM_CAPSULE)
    }

    /// Return a new iterator over lists of rows.
    fn read_rows(&self) -> RowBatches {
        RowBatches(Mutex::new(self.0.read()))
    }
}

impl RecordTable {
    fn compute_report(&self, py: Python<'_>) -> PyResult<&Report> {
        py.detach(|| self.0.compute_report(&check_signals)).map_err(convert_records_error)
    }
}

/// An iterator that converts one batch at a time to a list of `dict`s.
#[pyclass(module = "pyrowan._pyrowan")]
pub(crate) struct RowBatches(Mutex<RecordsReader>);

#[pymethods]
impl RowBatches {
    fn __iter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        slf
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
        let reader = self.0.get_mut().expect("the mutex is never locked");
        let batch = py.detach(|| reader.next_batch(&check_signals));
        batch.map_err(convert_records_error)?.map(|batch| convert_rows(py, &batch)).transpose()
    }
}
