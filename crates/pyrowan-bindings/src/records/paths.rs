//! The check of a path that a user names as an input.

use std::path::Path;

use super::{error::RecordsError, request::Request};

impl Request {
    /// Rejects a `path` that does not exist. Unlike one bad file in a directory, that is the
    /// caller's error. `-` is standard input, and a path in a git revision need not be on disk.
    ///
    /// # Errors
    /// [`RecordsError::InvalidOption`], with the path.
    pub fn check_path_exists(&self, path: &Path) -> Result<(), RecordsError> {
        let is_on_disk = path != "-" && self.options.revision.is_none();
        if is_on_disk && matches!(path.try_exists(), Ok(false)) {
            return Err(RecordsError::InvalidOption(format!("the input {path:?} does not exist")));
        }
        Ok(())
    }
}
