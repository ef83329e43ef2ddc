//! Extraction, with its tables as Arrow C streams.

use std::{
    ffi::{CStr, CString, c_char},
    mem::MaybeUninit,
    num::NonZeroUsize,
    path::PathBuf,
    sync::{Arc, OnceLock},
    thread,
};

use arrow_array::{RecordBatch, RecordBatchIterator, ffi_stream::FFI_ArrowArrayStream};
use arrow_schema::ArrowError;
use pyrowan_bindings::records::{
    self, ExtractOptions, InputList, Records, RecordsError, RecordsReader, Request,
};

use crate::{
    arguments::{
        decode_utf8, get_item, read_optional_string, read_string_list, require_non_null,
        write_output,
    },
    status::{CallError, PyrowanStatus, catch_call_error, to_c_string},
};

/// The options of `pyrowan extract`. Each list ends with NULL. A field that is zero or NULL has
/// its default.
#[repr(C)]
pub struct PyrowanExtractOptions {
    /// The kinds of record, such as "calls", each of which gives one table. The default is
    /// "definitions".
    pub records: *const *const c_char,
    /// The columns of the tables.
    pub columns: *const *const c_char,
    /// Globs, of which a file in a directory or archive must match one.
    pub include: *const *const c_char,
    /// Globs for the paths to exclude from directories and archives.
    pub exclude: *const *const c_char,
    /// The columns of a dataset to copy to its records.
    pub keep: *const *const c_char,
    /// The column of a dataset that holds the source.
    pub text_column: *const c_char,
    /// What that column holds: "python" or "markdown".
    pub text_format: *const c_char,
    /// The column of a dataset whose equal values make rows one project.
    pub project_column: *const c_char,
    /// The column of a dataset that holds the path of each source within its project.
    pub path_column: *const c_char,
    /// The format of streams, and of files whose names have no known suffix.
    pub input_format: *const c_char,
    /// The git revision in which to read each path.
    pub rev: *const c_char,
    /// The versions to parse as.
    pub python: *const c_char,
    /// The maximum size of a chunk.
    pub chunk_size: usize,
    /// How much of the end of each chunk the next chunk repeats.
    pub chunk_overlap: usize,
    /// The size in bytes above which a source is rejected.
    pub max_size: usize,
    /// The number of threads. The default is one for each core.
    pub threads: usize,
    /// Whether to keep every column of a dataset.
    pub keep_all: bool,
    /// Whether to disregard ignore files, and to enter virtual environments and caches.
    pub no_ignore: bool,
    /// Whether to follow links to directories, and to files outside the input directory.
    pub follow_links: bool,
}

/// The tables of an extraction. At most 32 MiB of their records are held in memory.
pub struct PyrowanRecords {
    tables: Vec<Records>,
    /// The path, status and message of each notice.
    notices: OnceLock<Vec<[CString; 3]>>,
}

/// An input that is broken, was skipped or could not be read.
#[repr(C)]
pub struct PyrowanNotice {
    /// The input's path, as in the tables.
    pub path: *const c_char,
    /// "broken", "skipped" or "failed".
    pub status: *const c_char,
    /// The first syntax error, or the reason that the input has no source.
    pub message: *const c_char,
}

impl From<RecordsError> for CallError {
    fn from(error: RecordsError) -> CallError {
        let status = match error {
            RecordsError::InvalidOption(_) => PyrowanStatus::InvalidArgument,
            RecordsError::Panicked => PyrowanStatus::Panic,
            _ => PyrowanStatus::ExtractionError,
        };
        CallError::new(status, error)
    }
}

impl PyrowanExtractOptions {
    /// # Safety
    /// Each pointer is NULL or valid.
    unsafe fn build_request(&self) -> Result<Request, CallError> {
        let read_list = |list, name| -> Result<Vec<String>, CallError> {
            // SAFETY: The caller guarantees it.
            let items = unsafe { read_string_list(list) }.into_iter();
            items.map(|item| decode_utf8(item.to_bytes(), name).map(String::from)).collect()
        };
        let read_text = |text, name| -> Result<Option<String>, CallError> {
            // SAFETY: The caller guarantees it.
            Ok(unsafe { read_optional_string(text, name) }?.map(String::from))
        };
        let options = ExtractOptions {
            records: (!self.records.is_null())
                .then(|| read_list(self.records, "records"))
                .transpose()?,
            columns: read_list(self.columns, "columns")?,
            python: read_text(self.python, "python")?,
            chunk_size: NonZeroUsize::new(self.chunk_size),
            chunk_overlap: self.chunk_overlap,
            include: read_list(self.include, "include")?,
            exclude: read_list(self.exclude, "exclude")?,
            no_ignore: self.no_ignore,
            follow_links: self.follow_links,
            max_size: Some(self.max_size).filter(|&size| size > 0),
            text_column: read_text(self.text_column, "text_column")?,
            text_format: read_text(self.text_format, "text_format")?,
            input_format: read_text(self.input_format, "input_format")?,
            project_column: read_text(self.project_column, "project_column")?,
            path_column: read_text(self.path_column, "path_column")?,
            rev: read_text(self.rev, "rev")?,
            keep: read_list(self.keep, "keep")?,
            keep_all: self.keep_all,
            threads: NonZeroUsize::new(self.threads),
        };
        Ok(options.into_request()?)
    }
}

impl PyrowanRecords {
    fn compute_notices(&self) -> Result<&[[CString; 3]], CallError> {
        let report = run_on_new_thread(|| self.tables[0].compute_report(&|| Ok(())))?;
        Ok(self.notices.get_or_init(|| {
            let fields =
                report.notices.iter().map(|notice| [&notice.path, notice.status, &notice.message]);
            fields.map(|fields: [&str; 3]| fields.map(to_c_string)).collect()
        }))
    }
}

#[cfg(unix)]
fn convert_path(path: &CStr) -> Result<PathBuf, CallError> {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    Ok(OsStr::from_bytes(path.to_bytes()).into())
}

#[cfg(not(unix))]
fn convert_path(path: &CStr) -> Result<PathBuf, CallError> {
    decode_utf8(path.to_bytes(), "paths").map(PathBuf::from)
}

/// Runs `function`, which waits on a channel. That allocates a handle for the current thread, and Rust
/// never frees the handle of a C program's main thread, so leak checkers would report it.
fn run_on_new_thread<T: Send>(
    function: impl FnOnce() -> Result<T, RecordsError> + Send,
) -> Result<T, RecordsError> {
    // SAFETY: The thread is joined before the borrows of `function` end. `thread::scope` would
    // allocate the handle.
    let thread = unsafe { thread::Builder::new().spawn_unchecked(function) };
    thread.map_err(RecordsError::Thread)?.join().unwrap_or(Err(RecordsError::Panicked))
}

/// C calls this through the stream's `get_next`, so it must not unwind.
fn read_batch(reader: &mut RecordsReader) -> Option<Result<RecordBatch, ArrowError>> {
    let batch = run_on_new_thread(|| reader.next_batch(&|| Ok(())));
    let to_arrow_error = |error: RecordsError| {
        ArrowError::ExternalError(error.to_string().replace('\0', "\\0").into())
    };
    batch.map_err(to_arrow_error).transpose()
}

/// Extracts records from `paths`, a NULL-terminated list of files, directories, archives and
/// datasets. `options` may be NULL. A path must exist. An unreadable input is only a notice.
///
/// Ownership: free `*records` with `pyrowan_records_free`.
/// Threads: any. The work runs on threads of the library.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_extract(
    paths: *const *const c_char,
    options: Option<&PyrowanExtractOptions>,
    records: Option<&mut MaybeUninit<Box<PyrowanRecords>>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(records, || {
            require_non_null((!paths.is_null()).then_some(()), "paths")?;
            // SAFETY: Zero is a valid value of every option, and the header requires each pointer
            // to be NULL or valid.
            let (request, paths) = unsafe {
                (options.unwrap_or(&std::mem::zeroed()).build_request()?, read_string_list(paths))
            };
            let mut inputs = InputList::new(&request);
            for path in paths {
                let path = convert_path(path)?;
                request.check_path_exists(&path)?;
                inputs.push_path(path);
            }
            let tables = run_on_new_thread(|| records::extract(request, inputs, &|| Ok(())))?;
            Ok(Box::new(PyrowanRecords { tables, notices: OnceLock::new() }))
        })
    })
}

/// Opens the table at `index` in the option `records` as an Arrow C stream of record batches. A
/// table can be opened any number of times.
///
/// Ownership: call the `release` callback of `*stream`, which may outlive `records`.
/// Threads: any. No two calls may use one stream concurrently.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_records_open_stream(
    records: Option<&PyrowanRecords>,
    index: usize,
    stream: Option<&mut MaybeUninit<FFI_ArrowArrayStream>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(stream, || {
            let table = get_item(require_non_null(records, "records")?.tables.iter(), index)?;
            let mut reader = table.read();
            let batches = std::iter::from_fn(move || read_batch(&mut reader));
            let reader = RecordBatchIterator::new(batches, Arc::clone(table.schema()));
            Ok(FFI_ArrowArrayStream::new(Box::new(reader)))
        })
    })
}

/// Gets the number of notices. If no stream has been read to its end, this may run the extraction.
///
/// Ownership: nothing to free.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_records_get_notice_count(
    records: Option<&PyrowanRecords>,
    count: Option<&mut MaybeUninit<usize>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(count, || Ok(require_non_null(records, "records")?.compute_notices()?.len()))
    })
}

/// Gets the notice at `index`, in the order of the inputs.
///
/// Ownership: the strings of `*notice` are valid until `records` is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_records_get_notice(
    records: Option<&PyrowanRecords>,
    index: usize,
    notice: Option<&mut MaybeUninit<PyrowanNotice>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(notice, || {
            let fields =
                get_item(require_non_null(records, "records")?.compute_notices()?.iter(), index)?;
            let [path, status, message] = fields.each_ref().map(|field| field.as_ptr());
            Ok(PyrowanNotice { path, status, message })
        })
    })
}

/// Frees `records`, which may be NULL. Its open streams remain valid.
///
/// Ownership: takes `records`.
/// Threads: no other call may be using `records`.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_records_free(records: Option<Box<PyrowanRecords>>) {
    drop(records);
}
