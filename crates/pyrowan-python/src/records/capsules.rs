//! Imports a table through the Arrow PyCapsule interface.
#![expect(unsafe_code, reason = "a capsule holds a raw pointer")]

use std::ffi::CStr;

use arrow_array::{
    RecordBatchReader,
    ffi::{FFI_ArrowArray, FFI_ArrowSchema},
    ffi_stream::FFI_ArrowArrayStream,
};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyCapsule};
use pyrowan_bulk::{ImportError, Options, import_arrow_batch, import_arrow_stream};

use crate::exceptions::to_value_error;

pub(super) const SCHEMA_CAPSULE: &CStr = c"arrow_schema";
pub(super) const STREAM_CAPSULE: &CStr = c"arrow_array_stream";
const ARRAY_CAPSULE: &CStr = c"arrow_array";

/// Opens the columns of `table` that `options` needs, or returns `None` if it is not Arrow data.
pub(super) fn open_table(
    table: &Bound<'_, PyAny>,
    options: &Options,
) -> PyResult<Option<Box<dyn RecordBatchReader + Send>>> {
    let reader = if let Some(export_stream) = table.getattr_opt("__arrow_c_stream__")? {
        let capsule = export_stream.call0()?.cast_into::<PyCapsule>()?;
        let pointer = capsule.pointer_checked(Some(STREAM_CAPSULE))?;
        // SAFETY: By the interface, a capsule of this name holds an `ArrowArrayStream`, which its
        // consumer may move out. `from_raw` leaves a released one for the capsule's destructor.
        let stream = unsafe { FFI_ArrowArrayStream::from_raw(pointer.as_ptr().cast()) };
        table.py().detach(|| import_arrow_stream(stream, options))
    } else if let Some(export_array) = table.getattr_opt("__arrow_c_array__")? {
        let capsules: (Bound<PyCapsule>, Bound<PyCapsule>) = export_array.call0()?.extract()?;
        let schema_pointer = capsules.0.pointer_checked(Some(SCHEMA_CAPSULE))?;
        let array_pointer = capsules.1.pointer_checked(Some(ARRAY_CAPSULE))?;
        // SAFETY: As above, for an `ArrowSchema` and an `ArrowArray` of that schema.
        unsafe {
            let schema = FFI_ArrowSchema::from_raw(schema_pointer.as_ptr().cast());
            let batch = FFI_ArrowArray::from_raw(array_pointer.as_ptr().cast());
            if schema.release().is_none() || batch.is_released() {
                return Err(to_value_error("the Arrow array has been consumed"));
            }
            import_arrow_batch(schema, batch, options)
        }
    } else {
        return Ok(None);
    };
    match reader {
        Ok(reader) => Ok(Some(reader)),
        Err(ImportError::NotATable(text_column)) => Err(PyTypeError::new_err(format!(
            "this {} is one column; put it in a table, as the column {text_column:?}",
            table.get_type().name()?
        ))),
        Err(error) => Err(to_value_error(error)),
    }
}
