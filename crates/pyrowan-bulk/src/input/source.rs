//! The interface between a kind of input, such as a directory or a stream, and the format readers.

use std::{
    io::{self, BufRead},
    path::Path,
    sync::{Arc, Mutex},
};

use arrow_array::{RecordBatchIterator, RecordBatchReader};
use arrow_schema::SchemaRef;
use pyrowan_extract::SourceLocation;

use super::{
    compression::{self, MAGIC_LENGTH},
    contents::{FileContents, SpooledFile},
};
use crate::{document::Document, format::InputFormat, lock::lock, options::Options};

/// An input, as a list of files and tables.
pub(crate) trait InputSource: Send + Sync {
    /// Lists the entries in a stable order, without consuming them: a run may list them again.
    fn list_entries(&self) -> Entries<'_>;

    /// As [`InputSource::list_entries`], with the part of that work that other threads can do.
    fn list_entries_with_read_ahead(&self) -> (Entries<'_>, Option<Arc<dyn ReadAhead>>) {
        (self.list_entries(), None)
    }

    /// Counts the entries for a progress bar. It must not block on a stream.
    fn count_entries(&self) -> u64 {
        1
    }

    /// Whether a run reads the regular file at `canonical_path`.
    fn reads_file(&self, _canonical_path: &Path) -> bool {
        false
    }
}

/// Work that prepares the entries that a list has not reached yet.
pub(crate) trait ReadAhead: Send + Sync {
    fn has_pending_work(&self) -> bool;

    /// Does one short step, or returns `false` if there is none for now.
    fn run_step(&self) -> bool;
}

pub(crate) type Entries<'s> = Box<dyn Iterator<Item = Entry> + Send + 's>;

pub(crate) enum Entry {
    File(InputFile),
    Table(Arc<InputTable>),
    /// A document that needs no reading: a path that is skipped or cannot be opened, or a text.
    Unread(Document),
}

/// A file of a known format, which has not been opened.
pub(crate) struct InputFile {
    pub(crate) location: SourceLocation,
    pub(crate) format: InputFormat,
    /// The length in bytes, if the file is regular and its name implies no compression.
    pub(crate) size: Option<u64>,
    pub(crate) contents: Arc<dyn FileContents>,
    /// Whether an include glob selected this file. If it is an archive, the globs then do not
    /// apply to its members, since `*.whl` would exclude them all.
    pub(crate) is_selected_by_glob: bool,
}

/// A dataset in memory, which can be read once.
pub(crate) struct InputTable {
    pub(crate) location: SourceLocation,
    pub(crate) schema: SchemaRef,
    pub(crate) reader: Mutex<Option<Box<dyn RecordBatchReader + Send>>>,
}

impl InputTable {
    /// Reads the batches into memory, and returns a second table with them. An error is left for
    /// the reader of this one.
    pub(crate) fn duplicate(&self) -> InputTable {
        let mut reader = lock(&self.reader);
        let mut batches = Vec::new();
        let error = reader.take().and_then(|mut reader| {
            reader.try_for_each(|batch| batch.map(|batch| batches.push(batch))).err()
        });
        let create_reader = |batches: Vec<_>, error: Option<_>| {
            let results = batches.into_iter().map(Ok).chain(error.map(Err));
            Some(Box::new(RecordBatchIterator::new(results, Arc::clone(&self.schema)))
                as Box<dyn RecordBatchReader + Send>)
        };
        *reader = create_reader(batches.clone(), error);
        InputTable {
            location: self.location.clone(),
            schema: Arc::clone(&self.schema),
            reader: Mutex::new(create_reader(batches, None)),
        }
    }
}

impl InputFile {
    /// Opens the file for one sequential pass, which fails once the run is cancelled.
    pub(crate) fn open_decompressed(
        &self,
        options: &Options,
    ) -> io::Result<Box<dyn BufRead + Send>> {
        compression::decompress(self.contents.open()?, Arc::clone(&options.cancel))
    }

    /// Returns contents for random access: these, or a temporary file if they are compressed.
    pub(crate) fn get_uncompressed_contents(
        &self,
        options: &Options,
    ) -> io::Result<Arc<dyn FileContents>> {
        if !compression::is_compressed(&self.contents.read_head(MAGIC_LENGTH)?) {
            return Ok(Arc::clone(&self.contents));
        }
        let stream = self.contents.open_repeatable()?;
        let stream = compression::decompress(stream, Arc::clone(&options.cancel))?;
        Ok(Arc::new(SpooledFile::from_stream(stream)?))
    }
}

/// Returns the location of `path`, with each byte that is not UTF-8 written as `\xff`.
pub(crate) fn locate_path(path: &Path) -> SourceLocation {
    match path.to_str() {
        Some(path) => SourceLocation::new(path),
        None => SourceLocation::new(&escape_name(path.as_os_str().as_encoded_bytes())),
    }
}

/// Returns `name` with each byte that is not UTF-8 written as `\xff`.
pub(crate) fn escape_name(name: &[u8]) -> String {
    let escape =
        |chunk: std::str::Utf8Chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    name.utf8_chunks().map(escape).collect()
}
