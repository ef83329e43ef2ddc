//! The interface between the extraction of rows and their formats.

use pyrowan_extract::Value;

use crate::error::Error;

/// The size at which buffered rows are passed on, so that memory does not grow with one file's
/// output.
pub(super) const FULL_BUFFER_BYTES: usize = 4 << 20;

/// One table's rows for one batch of documents, which a worker serialises as they come.
pub(crate) trait RowBuffer {
    /// One or more rows in their final form.
    type Rows: Send;

    /// Adds `row`, with the kept values at `kept_row` of the batch, and returns whether the buffer
    /// is now full.
    fn push_row(&mut self, row: &[Value], kept_row: u32) -> bool;

    /// Empties the buffer, and returns its rows if it has any.
    fn take_rows(&mut self) -> Result<Option<Self::Rows>, Error>;
}
