//! The inputs that have one entry: a named file, a stream, and a table in memory.

use std::{
    fs, iter,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use arrow_array::RecordBatchReader;
use pyrowan_extract::SourceLocation;
use same_file::Handle;

use super::{
    compression::{MAGIC_LENGTH, is_compressed},
    contents::{DiskFile, FileContents, StreamContents},
    detection::detect_format,
    directory::GitObject,
    filter::Selector,
    module_names::ModuleNamer,
    source::{Entries, Entry, InputFile, InputSource, InputTable, locate_path},
};
use crate::{
    document::{Content, Document},
    format::{InputFormat, NameClass, strip_compression_suffix},
    read_error::ReadError,
};

/// A file or stream that was named, and so is read whatever its name.
pub(crate) struct FileSource {
    location: SourceLocation,
    storage: Storage,
    selector: Arc<Selector>,
}

enum Storage {
    Disk(PathBuf),
    Git(GitObject),
    /// The handle identifies standard input, which the shell may have opened on a regular file.
    Stream(Arc<StreamContents>, Option<Handle>),
    /// The stream serves the formats other than Python.
    Text(Arc<str>, Arc<StreamContents>),
}

impl FileSource {
    pub(crate) fn from_path(path: PathBuf, selector: Arc<Selector>) -> FileSource {
        FileSource { location: locate_path(&path), storage: Storage::Disk(path), selector }
    }

    pub(crate) fn from_blob(path: &Path, blob: GitObject, selector: Arc<Selector>) -> FileSource {
        FileSource { location: locate_path(path), storage: Storage::Git(blob), selector }
    }

    pub(crate) fn from_stream(
        location: SourceLocation,
        stream: StreamContents,
        handle: Option<Handle>,
        selector: Arc<Selector>,
    ) -> FileSource {
        FileSource { location, storage: Storage::Stream(Arc::new(stream), handle), selector }
    }

    pub(crate) fn from_text(
        location: SourceLocation,
        text: Arc<str>,
        selector: Arc<Selector>,
    ) -> FileSource {
        let reader = std::io::Cursor::new(Arc::<[u8]>::from(Arc::clone(&text)));
        let stream =
            StreamContents::new(|| Ok(Box::new(reader)), Arc::clone(&selector.options.cancel));
        FileSource { location, storage: Storage::Text(text, Arc::new(stream)), selector }
    }

    fn inspect(&self) -> Result<InputFile, ReadError> {
        let (mut location, options) = (self.location.clone(), &self.selector.options);
        let parent = Path::new(&*self.location.path).parent();
        let directory =
            parent.filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let is_file = matches!(self.storage, Storage::Disk(_) | Storage::Git(_));
        let has_sibling = |name: &str| is_file && directory.join(name).is_file();
        ModuleNamer::for_named_file(directory, has_sibling).name_module(&mut location, |_| false);
        let (contents, size): (Arc<dyn FileContents>, _) = match &self.storage {
            Storage::Disk(path) => {
                let size = fs::metadata(path)?.len();
                path.to_str().ok_or(ReadError::PathNotUtf8)?;
                (Arc::new(DiskFile(path.clone())), Some(size))
            }
            Storage::Git(blob) => {
                (Arc::new(blob.clone()), Some(blob.repository.read_blob_size(blob.id)?))
            }
            Storage::Stream(stream, _) | Storage::Text(_, stream) => {
                (Arc::clone(stream) as _, None)
            }
        };
        let name = location.path.as_bytes();
        let (format, may_be_compressed) = match NameClass::from_name(name) {
            NameClass::Unsupported => return Err(ReadError::UnsupportedFormat),
            class if let Some(format) = class.get_format() => {
                (format, strip_compression_suffix(name) != name)
            }
            _ if matches!(self.storage, Storage::Text(..)) => {
                (options.input_format.unwrap_or(InputFormat::Python), false)
            }
            _ => {
                let detect = || detect_format(&*contents, size.is_none(), options);
                let format: InputFormat = options.input_format.map_or_else(detect, Ok)?;
                (format, size.is_none() || is_compressed(&contents.read_head(MAGIC_LENGTH)?))
            }
        };
        let is_selected_by_glob =
            format.is_archive() && self.selector.includes_by_suffix(Path::new(&*location.path));
        let size = size.filter(|_| !may_be_compressed);
        Ok(InputFile { location, format, size, contents, is_selected_by_glob })
    }
}

impl InputSource for FileSource {
    fn list_entries(&self) -> Entries<'_> {
        Box::new(iter::once_with(|| match self.inspect() {
            Ok(InputFile { location, format: InputFormat::Python, .. })
                if let Storage::Text(text, _) = &self.storage =>
            {
                let content = Ok(Content::Text(text.to_string()));
                Entry::Unread(Document::new(location, content, self.selector.options.max_size))
            }
            Ok(file) => Entry::File(file),
            Err(error) => Entry::Unread(Document::from_error(self.location.clone(), error)),
        }))
    }

    fn reads_file(&self, canonical_path: &Path) -> bool {
        match &self.storage {
            Storage::Disk(path) => fs::canonicalize(path).is_ok_and(|path| path == canonical_path),
            Storage::Git(_) | Storage::Text(..) => false,
            Storage::Stream(_, handle) => {
                handle.is_some() && Handle::from_path(canonical_path).ok() == *handle
            }
        }
    }
}

/// A dataset of record batches in memory.
pub(crate) struct TableSource(Arc<InputTable>);

impl TableSource {
    pub(crate) fn new(
        location: SourceLocation,
        reader: Box<dyn RecordBatchReader + Send>,
    ) -> TableSource {
        let (schema, reader) = (reader.schema(), Mutex::new(Some(reader)));
        TableSource(Arc::new(InputTable { location, schema, reader }))
    }
}

impl InputSource for TableSource {
    fn list_entries(&self) -> Entries<'_> {
        Box::new(iter::once(Entry::Table(Arc::clone(&self.0))))
    }
}
