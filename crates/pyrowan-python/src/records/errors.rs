//! Converts between Python's exceptions and the errors of an extraction.

use pyo3::{
    exceptions::{PyOSError, PyRuntimeError},
    prelude::*,
};
use pyrowan_bindings::records::{HostError, RecordsError};
use pyrowan_bulk::Error;

use crate::exceptions::to_value_error;

/// Runs Python's signal handlers, if this is the main thread, so that Ctrl-C stops an extraction.
pub(super) fn check_signals() -> Result<(), HostError> {
    Ok(Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))?)
}

pub(super) fn convert_records_error(error: RecordsError) -> PyErr {
    match error {
        RecordsError::Interrupted(exception) => {
            exception.downcast().map_or_else(to_value_error, |exception| *exception)
        }
        RecordsError::TemporaryFile(_)
        | RecordsError::Thread(_)
        | RecordsError::Pipeline(Error::Threads(_)) => PyOSError::new_err(error.to_string()),
        RecordsError::InputsChanged(_) | RecordsError::Panicked => {
            PyRuntimeError::new_err(error.to_string())
        }
        error => to_value_error(error),
    }
}
