//! From what a user names to the tasks that load its documents.
//!
//! An [`InputSource`] lists entries. The reader for each entry's format turns it into
//! [`LoadTask`]s.

mod archive;
pub(crate) mod arrow_ffi;
mod arrow_projection;
mod compression;
mod contents;
pub(crate) mod dataset;
pub(crate) mod detection;
mod directory;
pub(crate) mod filter;
pub(crate) mod git;
mod markdown;
pub(crate) mod module_names;
mod panic_guard;
mod single;
mod source;
pub(crate) mod task;

use std::{fs, io, io::Read, iter, path::PathBuf, sync::Arc};

use arrow_array::RecordBatchReader;
use gix::object::tree::EntryKind;
use pyrowan_extract::SourceLocation;
use same_file::Handle;

pub use self::contents::read_source;
use self::{
    contents::{DiskFile, StreamContents, read_limited},
    dataset::KeptColumns,
    directory::{DirectorySource, GitObject},
    single::{FileSource, TableSource},
    source::{InputFile, locate_path},
    task::{LoadTask, LoadTasks, check_size, get_size_limit},
};
pub(crate) use self::{
    filter::Selector,
    source::{Entry, InputSource, ReadAhead},
};
use crate::{document::Document, error::Error, format::InputFormat, read_error::ReadError};

/// Something to read documents from.
#[non_exhaustive]
pub enum Input {
    /// A directory, or a file or pipe, to which no ignore file then applies. The suffix gives the
    /// format, or else [`Options::input_format`](crate::Options) or the first bytes do.
    Path(PathBuf),
    /// The process's standard input, whose documents have the path `-`.
    StandardInput,
    /// One file from a stream.
    Stream {
        /// The path of its documents, whose suffix gives the format as for [`Input::Path`].
        name: String,
        /// The file's bytes.
        reader: Box<dyn Read + Send>,
    },
    /// Text that is already decoded, so a coding line has no effect. It is Python, unless the suffix
    /// of `name` or [`Options::input_format`](crate::Options) gives another format.
    Text {
        /// The path of its documents.
        name: String,
        /// The text.
        text: String,
    },
    /// A dataset of Arrow record batches.
    Arrow {
        /// The path of its documents.
        name: String,
        /// The batches. Any thread of the run may request the next one.
        reader: Box<dyn RecordBatchReader + Send>,
    },
}

impl Input {
    /// Returns the input for a command's argument, where `-` is standard input.
    pub fn from_argument(path: impl Into<PathBuf>) -> Input {
        match path.into() {
            path if path.as_os_str() == "-" => Input::StandardInput,
            path => Input::Path(path),
        }
    }

    pub(crate) fn into_source(
        self,
        selector: &Arc<Selector>,
    ) -> Result<Arc<dyn InputSource>, Error> {
        let selector = Arc::clone(selector);
        let cancel = Arc::clone(&selector.options.cancel);
        Ok(match self {
            Input::Path(path) if let Some(revision) = &selector.options.revision => {
                match GitObject::resolve(&path, revision)? {
                    tree if tree.kind == EntryKind::Tree => {
                        Arc::new(DirectorySource::new(path, Some(tree), selector))
                    }
                    blob => Arc::new(FileSource::from_blob(&path, blob, selector)),
                }
            }
            Input::Path(path) => match fs::metadata(&path) {
                Ok(metadata) if metadata.is_dir() => {
                    Arc::new(DirectorySource::new(path, None, selector))
                }
                Ok(metadata) if !metadata.is_file() => {
                    let location = locate_path(&path);
                    let stream = StreamContents::new(move || DiskFile::open_path(&path), cancel);
                    Arc::new(FileSource::from_stream(location, stream, None, selector))
                }
                _ => Arc::new(FileSource::from_path(path, selector)),
            },
            Input::StandardInput => {
                let stream = StreamContents::new(|| Ok(Box::new(io::stdin())), cancel);
                let (location, handle) = (SourceLocation::new("-"), Handle::stdin().ok());
                Arc::new(FileSource::from_stream(location, stream, handle, selector))
            }
            Input::Stream { name, reader } => {
                let stream = StreamContents::new(|| Ok(reader), cancel);
                let location = SourceLocation::new(&name);
                Arc::new(FileSource::from_stream(location, stream, None, selector))
            }
            Input::Text { name, text } => {
                Arc::new(FileSource::from_text(SourceLocation::new(&name), text.into(), selector))
            }
            Input::Arrow { name, reader } => {
                Arc::new(TableSource::new(SourceLocation::new(&name), reader))
            }
        })
    }
}

/// Returns the tasks that load `entry`. There is at least one, so every entry has a document.
pub(crate) fn list_tasks<'c>(
    entry: Entry,
    selector: &'c Selector,
    columns: &'c KeptColumns,
) -> LoadTasks<'c> {
    let (location, tasks) = match entry {
        Entry::Unread(document) => return Box::new(iter::once(LoadTask::from_document(document))),
        Entry::File(file) => (file.location.clone(), list_file_tasks(file, selector, columns)),
        Entry::Table(table) => {
            (table.location.clone(), dataset::list_table_tasks(&table, columns, &selector.options))
        }
    };
    let tasks = tasks.and_then(|mut tasks| Ok((tasks.next().ok_or(ReadError::Empty)?, tasks)));
    match tasks {
        Ok((first, rest)) => Box::new(iter::once(first).chain(rest)),
        Err(error) => {
            Box::new(iter::once(LoadTask::from_document(Document::from_error(location, error))))
        }
    }
}

fn list_file_tasks<'c>(
    file: InputFile,
    selector: &'c Selector,
    columns: &'c KeptColumns,
) -> Result<LoadTasks<'c>, ReadError> {
    let (options, format) = (&selector.options, file.format);
    match format {
        InputFormat::Zip => archive::list_zip_tasks(&file, selector),
        InputFormat::Tar => archive::list_tar_tasks(&file, selector),
        _ if format.is_dataset() => dataset::list_file_tasks(&file, columns, options),
        _ => {
            let limit = get_size_limit(format, options);
            let task = if let Some(size) = file.size {
                let size = check_size(size, format, options)?;
                let read = move || file.contents.read_all(size, limit);
                LoadTask::from_source_file(file.location, format, size, options, read)
            } else {
                // A stream is read now, not on a worker: its size is unknown until then, and its
                // writer may open the next input only afterwards.
                let bytes = read_limited(file.open_decompressed(options)?, 0, limit)?;
                let size = bytes.len();
                LoadTask::from_source_file(file.location, format, size, options, || Ok(bytes))
            };
            Ok(Box::new(iter::once(task)))
        }
    }
}
