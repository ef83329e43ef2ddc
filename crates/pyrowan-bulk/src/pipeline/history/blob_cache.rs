//! The parsed blobs that older commits will need again.
//!
//! Commits come newest first, so a blob is first the old version of a file, and later the new
//! version in the commit that introduced it. After that only a revert or another branch needs it.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, OnceLock},
};

use gix::ObjectId;
use pyrowan_extract::{FileSnapshot, SourceLocation};

use crate::{
    format::InputFormat,
    input::git::GitRepository,
    input::{detection::has_python_shebang, task::check_size},
    options::Options,
    read_error::ReadError,
};

/// The bytes of source whose definitions are cached. A blob that was evicted is parsed again.
const MAX_CACHED_BYTES: usize = 64 << 20;
/// What an entry costs besides its source.
const ENTRY_OVERHEAD_BYTES: usize = 256;

/// One version of a file.
pub(super) struct Blob {
    pub(super) id: ObjectId,
    /// Where the blob was first met, as `COMMIT:PATH`.
    pub(super) location: SourceLocation,
    pub(super) format: InputFormat,
    /// Whether its name does not say that it is Python.
    pub(super) needs_shebang: bool,
    pub(super) size: usize,
    /// A worker sets it, to `None` if the blob cannot be read.
    pub(super) snapshot: OnceLock<Option<FileSnapshot>>,
}

impl Blob {
    /// Returns the blob's bytes, or `None` if it turns out not to be Python.
    pub(super) fn read(
        &self,
        repository: &GitRepository,
        options: &Options,
    ) -> Result<Option<Vec<u8>>, ReadError> {
        match check_size(self.size as u64, self.format, options) {
            Err(_) if self.needs_shebang => Ok(None),
            size => {
                let bytes = size.and_then(|_| repository.read_blob(self.id))?;
                Ok((!self.needs_shebang || has_python_shebang(&bytes)).then_some(bytes))
            }
        }
    }
}

/// The same bytes are parsed differently under another kind of name.
pub(super) type BlobKey = (ObjectId, InputFormat, bool);

#[derive(Default)]
pub(super) struct BlobCache {
    blobs: HashMap<BlobKey, Arc<Blob>>,
    /// The keys in the order of insertion. It may have some that were already evicted.
    inserted: VecDeque<BlobKey>,
    /// The keys of the blobs whose introducing commit has passed, which are evicted first.
    introduced: VecDeque<BlobKey>,
    cached_bytes: usize,
}

impl BlobCache {
    /// Returns the blob of `key`, from `create` unless it is cached. `is_introduced` tells that it
    /// is the new version of a file.
    pub(super) fn get_or_insert(
        &mut self,
        key: BlobKey,
        is_introduced: bool,
        create: impl FnOnce() -> Arc<Blob>,
    ) -> Arc<Blob> {
        let blob = Arc::clone(self.blobs.entry(key).or_insert_with(|| {
            let blob = create();
            self.cached_bytes += blob.size + ENTRY_OVERHEAD_BYTES;
            self.inserted.push_back(key);
            blob
        }));
        self.introduced.extend(is_introduced.then_some(key));
        while self.cached_bytes > MAX_CACHED_BYTES
            && let Some(key) = self.introduced.pop_front().or_else(|| self.inserted.pop_front())
        {
            self.cached_bytes -=
                self.blobs.remove(&key).map_or(0, |blob| blob.size + ENTRY_OVERHEAD_BYTES);
        }
        if self.inserted.len() > 2 * self.blobs.len() + 1 {
            self.inserted.retain(|key| self.blobs.contains_key(key));
        }
        blob
    }
}
