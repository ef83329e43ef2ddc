//! Decides when work on a source releases the GIL.

use pyo3::{marker::Ungil, prelude::*};

/// A shorter source takes microseconds. Acquiring the GIL again can take the interpreter's whole
/// switch interval, 5 ms, if another thread is busy.
const MIN_DETACHED_SOURCE_LEN: usize = 2048;

/// Runs `work` on a source of `source_len` bytes, without the GIL unless the source is short.
pub(crate) fn detach_unless_short<T: Ungil>(
    py: Python<'_>,
    source_len: usize,
    work: impl Ungil + FnOnce() -> T,
) -> T {
    if source_len < MIN_DETACHED_SOURCE_LEN { work() } else { py.detach(work) }
}
