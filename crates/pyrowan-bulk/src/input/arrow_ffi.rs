//! Imports another library's table through the Arrow C data and stream interfaces.
//!
//! The reader of arrow-rs imports every column, so an unused column of an unsupported type would
//! fail the table, and a deeply nested one would overflow the stack.
#![expect(unsafe_code, reason = "another library's table is described by raw pointers")]

use std::{
    ffi::{CStr, c_int},
    iter,
    sync::Arc,
};

use arrow_array::{
    RecordBatch, RecordBatchIterator, RecordBatchReader, StructArray,
    ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type},
    ffi_stream::FFI_ArrowArrayStream,
};
use arrow_schema::{ArrowError, DataType, Field, Schema, SchemaRef};

use super::arrow_projection::project_batch;
use crate::{options::Options, read_error::ReadError};

/// The maximum nesting of a column's type. Arrow's functions recurse once for each level.
const MAX_TYPE_DEPTH: usize = 50;

/// Why a table cannot be imported.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// The data is a single array, and not a struct of columns.
    #[error("the data is one column; put it in a table, as the column {0:?}")]
    NotATable(String),
    /// The table lacks the text column, or a needed column has an unsupported type.
    #[error(transparent)]
    Column(#[from] ReadError),
    /// The producer reported an error.
    #[error(transparent)]
    Producer(#[from] ArrowError),
}

/// Returns a reader of the columns of `stream` that `options` needs.
///
/// # Errors
/// If the stream fails, is not a table, or lacks the text column, or a needed column has an
/// unsupported type.
pub fn import_arrow_stream(
    mut stream: FFI_ArrowArrayStream,
    options: &Options,
) -> Result<Box<dyn RecordBatchReader + Send>, ImportError> {
    let mut ffi_schema = FFI_ArrowSchema::empty();
    invoke_callback(&mut stream, FFI_ArrowArrayStream::get_schema, &mut ffi_schema)?;
    let projection = Projection::new(ffi_schema, options)?;
    let schema = Arc::clone(&projection.schema);
    let batches = iter::from_fn(move || {
        let mut batch = FFI_ArrowArray::empty();
        match invoke_callback(&mut stream, FFI_ArrowArrayStream::get_next, &mut batch) {
            // SAFETY: By the interface, each batch is valid and has the stream's schema.
            Ok(()) => (!batch.is_released()).then(|| unsafe { projection.import_batch(batch) }),
            Err(error) => Some(Err(error)),
        }
    });
    Ok(Box::new(RecordBatchIterator::new(batches, schema)))
}

/// As [`import_arrow_stream`], for a single `batch`.
///
/// # Errors
/// As [`import_arrow_stream`].
///
/// # Safety
/// `batch` must be a valid array of `ffi_schema`, and neither may be released.
pub unsafe fn import_arrow_batch(
    ffi_schema: FFI_ArrowSchema,
    batch: FFI_ArrowArray,
    options: &Options,
) -> Result<Box<dyn RecordBatchReader + Send>, ImportError> {
    let projection = Projection::new(ffi_schema, options)?;
    // SAFETY: The caller guarantees that `batch` has this schema.
    let batch = unsafe { projection.import_batch(batch) };
    Ok(Box::new(RecordBatchIterator::new([batch], projection.schema)))
}

/// The text column and the kept columns of a table.
struct Projection {
    ffi_schema: FFI_ArrowSchema,
    /// The index in `ffi_schema` of each field of `schema`.
    column_indices: Vec<usize>,
    schema: SchemaRef,
}

impl Projection {
    fn new(ffi_schema: FFI_ArrowSchema, options: &Options) -> Result<Projection, ImportError> {
        let text_column = options.get_text_column();
        if ffi_schema.format() != "+s" {
            return Err(ImportError::NotATable(text_column.to_owned()));
        }
        let names: Vec<_> =
            ffi_schema.children().map(|column| column.name().unwrap_or_default()).collect();
        if !names.iter().any(|name| options.is_text_root(name)) {
            let found = names.into_iter().map(String::from).collect();
            let column = text_column.to_owned();
            return Err(ReadError::NoTextColumn { column, found }.into());
        }
        let is_needed = |&index: &usize| {
            options.is_text_root(names[index]) || options.keeps_column(names[index])
        };
        let column_indices: Vec<_> = (0..names.len()).filter(is_needed).collect();
        let fields = column_indices.iter().map(|&index| {
            import_field(ffi_schema.child(index))
                .map_err(|cause| ReadError::from_unreadable_column(names[index], cause))
        });
        let schema = Arc::new(Schema::new(fields.collect::<Result<Vec<_>, _>>()?));
        Ok(Projection { ffi_schema, column_indices, schema })
    }

    /// # Safety
    /// `batch` must be a valid array of `self.ffi_schema` that is not released.
    unsafe fn import_batch(&self, batch: FFI_ArrowArray) -> Result<RecordBatch, ArrowError> {
        let data_type = DataType::Struct(self.schema.fields().clone());
        // SAFETY: `data_type` has the fields of the batch's schema that are projected.
        let data = unsafe {
            let projected = project_batch(batch, &self.ffi_schema, &self.column_indices);
            from_ffi_and_data_type(projected, data_type)
        }?;
        // The columns of a null row may hold any values, so the row's null is copied into them.
        let (_, columns) = StructArray::from(data).flatten();
        RecordBatch::try_new(Arc::clone(&self.schema), columns)
    }
}

fn import_field(column: &FFI_ArrowSchema) -> Result<Field, String> {
    if exceeds_depth(column, MAX_TYPE_DEPTH) {
        return Err(format!("its type is nested more than {MAX_TYPE_DEPTH} levels deep"));
    }
    Field::try_from(column)
        .map(|field| field.with_nullable(true))
        .map_err(|error| error.to_string())
}

fn exceeds_depth(schema: &FFI_ArrowSchema, max_depth: usize) -> bool {
    let mut children = schema.children().chain(schema.dictionary());
    children.any(|child| max_depth == 0 || exceeds_depth(child, max_depth - 1))
}

type StreamCallback<T> = unsafe extern "C" fn(*mut FFI_ArrowArrayStream, *mut T) -> c_int;

/// Calls the callback of `stream` that `get_callback` returns, which writes to `output`.
fn invoke_callback<T>(
    stream: &mut FFI_ArrowArrayStream,
    get_callback: fn(&FFI_ArrowArrayStream) -> Option<StreamCallback<T>>,
    output: &mut T,
) -> Result<(), ArrowError> {
    let (Some(callback), Some(get_last_error), Some(_)) =
        (get_callback(stream), stream.get_last_error(), stream.release())
    else {
        return Err(ArrowError::CDataInterface("the stream has been consumed".to_owned()));
    };
    // SAFETY: The callbacks are this stream's, and it is not released. The message is requested
    // only after a failure, and is copied before the next call.
    let message = unsafe {
        match callback(stream, output) {
            0 => return Ok(()),
            error_code => match get_last_error(stream) {
                message if message.is_null() => format!("error {error_code}"),
                message => CStr::from_ptr(message).to_string_lossy().into_owned(),
            },
        }
    };
    Err(ArrowError::CDataInterface(message))
}

#[cfg(test)]
mod tests {
    use arrow_array::{ArrayRef, Int8Array, StringArray};

    use super::*;

    #[test]
    fn stream_yields_only_the_needed_columns() {
        let texts: ArrayRef = Arc::new(StringArray::from(vec!["a", "b", "c"]));
        let unused: ArrayRef = Arc::new(Int8Array::from(vec![1, 2, 3]));
        let batch = RecordBatch::try_from_iter([("unused", unused), ("content", texts.clone())]);
        let batch = batch.unwrap().slice(1, 2);
        let reader = RecordBatchIterator::new([Ok(batch.clone())], batch.schema());
        let stream = FFI_ArrowArrayStream::new(Box::new(reader));

        let imported = import_arrow_stream(stream, &Options::default()).unwrap();
        let columns: Vec<_> = imported.map(|batch| batch.unwrap().columns().to_vec()).collect();
        assert_eq!(columns, [[texts.slice(1, 2)]]);
    }

    #[test]
    fn released_stream_is_rejected() {
        let error = import_arrow_stream(FFI_ArrowArrayStream::empty(), &Options::default()).err();
        assert!(error.unwrap().to_string().contains("the stream has been consumed"));
    }
}
