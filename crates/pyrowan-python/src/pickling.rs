//! Pickles. Each is a call of `pyrowan._pickling.restore`, with the format version first.

use pyo3::prelude::*;

/// Increment this when the arguments of any pickle change, and keep `restore` reading older ones.
pub(crate) const FORMAT_VERSION: u32 = 2;

/// The return value of `__reduce__`.
pub(crate) type ReduceResult<'py, Arguments> =
    PyResult<(Bound<'py, PyAny>, (u32, &'static str, Arguments))>;

/// Returns the call that passes `arguments` to the constructor that `restore` has for `type_name`.
pub(crate) fn build_restore_call<'py, Arguments>(
    py: Python<'py>,
    type_name: &'static str,
    arguments: Arguments,
) -> ReduceResult<'py, Arguments> {
    let restore = py.import("pyrowan._pickling")?.getattr("restore")?;
    Ok((restore, (FORMAT_VERSION, type_name, arguments)))
}
