//! The Python files under some directories.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use walkdir::WalkDir;

/// Returns the `.py` files under `directories`, in a fixed order. Packages that are installed in a
/// library are not part of it.
pub(crate) fn find_python_files(directories: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for directory in directories {
        let previous_count = files.len();
        let walk = WalkDir::new(directory).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || entry.file_name() != "site-packages")
        {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
                && path.is_file()
            {
                files.push(path);
            }
        }
        ensure!(files.len() > previous_count, "there is no Python file in {directory:?}");
    }
    Ok(files)
}
