//! The errors of an extraction.

use std::{error::Error, io};

use arrow_schema::ArrowError;

/// An exception of the host language, such as Python's `KeyboardInterrupt`.
pub type HostError = Box<dyn Error + Send + Sync>;

/// Called on the calling thread every few milliseconds while that thread waits. An error cancels
/// the extraction.
pub type InterruptCheck<'a> = &'a (dyn Fn() -> Result<(), HostError> + Sync);

/// Why records could not be extracted or read.
#[derive(Debug, thiserror::Error)]
pub enum RecordsError {
    /// An option or a path is invalid.
    #[error("{0}")]
    InvalidOption(String),
    /// The pipeline rejected the inputs or stopped.
    #[error(transparent)]
    Pipeline(#[from] pyrowan_bulk::Error),
    /// An Arrow table could not be read. Unlike one bad file among many, it is the caller's error.
    #[error("{0}")]
    UnreadableTable(String),
    /// The temporary file could not be written or read.
    #[error("cannot buffer the records in a temporary file: {0}")]
    TemporaryFile(ArrowError),
    /// The system did not start a thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    /// A later pass would not give the rows of the first.
    #[error("the records are too large to hold in memory and cannot be extracted again: {0}")]
    InputsChanged(String),
    /// The [`InterruptCheck`] or the chunk measure returned this error.
    #[error("{0}")]
    Interrupted(HostError),
    /// The background thread panicked.
    #[error("the extraction panicked")]
    Panicked,
}
