//! A git repository's objects, shared by the threads of a run.

use std::{
    fmt::Display,
    fs,
    path::{self, Path, PathBuf},
    sync::Mutex,
};

use gix::{ObjectId, Repository, ThreadSafeRepository};

use crate::{error::Error, lock::lock, read_error::ReadError};

/// Consecutive commits share most of their trees.
const OBJECT_CACHE_BYTES: usize = 4 << 20;

pub(crate) struct GitRepository {
    shared: ThreadSafeRepository,
    /// The handles that no thread is using. Each has a cache of delta bases that is worth keeping.
    idle_handles: Mutex<Vec<Repository>>,
}

impl GitRepository {
    /// Opens the repository that contains `path`, and returns it with `path` relative to its root.
    /// `path` need not exist in the work tree.
    pub(crate) fn discover(path: &Path) -> Result<(GitRepository, PathBuf), Error> {
        let to_error = |cause: &dyn Display| Error::from_git(path, cause);
        let absolute_path = path::absolute(path).map_err(|error| to_error(&error))?;
        let directory =
            absolute_path.ancestors().find(|ancestor| ancestor.is_dir()).unwrap_or(path);
        let repository = gix::discover(directory).map_err(|error| to_error(&error))?;
        let canonicalize = |path: &Path| fs::canonicalize(path).map_err(|error| to_error(&error));
        let full_path =
            canonicalize(directory)?.join(absolute_path.strip_prefix(directory).unwrap_or(path));
        let roots = [Some(repository.git_dir()), repository.workdir()].into_iter().flatten();
        let roots = roots.map(canonicalize).collect::<Result<Vec<_>, _>>()?;
        let prefix = roots.iter().find_map(|root| full_path.strip_prefix(root).ok());
        let prefix =
            prefix.ok_or_else(|| to_error(&"the path is outside the work tree"))?.to_owned();
        Ok((
            GitRepository { shared: repository.into_sync(), idle_handles: Mutex::default() },
            prefix,
        ))
    }

    /// Calls `work` with a handle that no other thread has meanwhile.
    pub(crate) fn with_handle<T>(&self, work: impl FnOnce(&Repository) -> T) -> T {
        let idle_handle = lock(&self.idle_handles).pop();
        let mut handle = idle_handle.unwrap_or_else(|| self.shared.to_thread_local());
        handle.object_cache_size_if_unset(OBJECT_CACHE_BYTES);
        let result = work(&handle);
        lock(&self.idle_handles).push(handle);
        result
    }

    pub(crate) fn read_blob(&self, id: ObjectId) -> Result<Vec<u8>, ReadError> {
        self.with_handle(|handle| Ok(handle.find_blob(id).map_err(to_object_error)?.take_data()))
    }

    pub(crate) fn read_blob_size(&self, id: ObjectId) -> Result<u64, ReadError> {
        self.with_handle(|handle| Ok(handle.find_header(id).map_err(to_object_error)?.size()))
    }
}

/// A partial clone lacks objects, and they are never fetched.
pub(crate) fn to_object_error(cause: impl Display) -> ReadError {
    ReadError::from_malformed("git object", cause)
}
