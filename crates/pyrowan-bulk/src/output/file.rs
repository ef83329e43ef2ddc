//! Files that appear whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// An unbuffered file that appears under its name at [`commit`](Self::commit).
///
/// Until then an earlier file of that name is untouched, and dropping this one discards it. On
/// Linux it has no name until then, so even a killed process leaves nothing behind. Elsewhere it
/// is a hidden file beside the target, so an interrupt should cancel the run, which drops it.
///
/// A replaced file keeps its permissions, and a symbolic link is written through. What cannot be
/// replaced, such as `/dev/stdout` or a FIFO, is written directly.
///
/// ```
/// use std::io::Write;
///
/// let directory = tempfile::tempdir()?;
/// let path = directory.path().join("calls.jsonl");
/// let mut file = pyrowan_bulk::OutputFile::create(&path)?;
/// file.write_all(b"{}\n")?;
/// assert!(!path.exists());
/// file.commit()?;
/// assert_eq!(std::fs::read(&path)?, b"{}\n");
/// # std::io::Result::Ok(())
/// ```
#[derive(Debug)]
pub struct OutputFile(FileTarget);

#[derive(Debug)]
enum FileTarget {
    Atomic(AtomicWriteFile),
    Direct(File),
}

impl OutputFile {
    /// Starts a file for `path`, whose directory must exist.
    ///
    /// # Errors
    /// If the file cannot be created, or `path` is a read-only file.
    pub fn create(path: impl AsRef<Path>) -> io::Result<OutputFile> {
        let path = path.as_ref();
        Ok(OutputFile(match resolve_replaceable_path(path)? {
            Some(path) => FileTarget::Atomic(AtomicWriteFile::open(path)?),
            None => FileTarget::Direct(File::options().append(true).open(path)?),
        }))
    }

    /// Flushes the file to disk, and gives it its name.
    pub fn commit(self) -> io::Result<()> {
        match self.0 {
            FileTarget::Atomic(file) => file.commit(),
            FileTarget::Direct(_) => Ok(()),
        }
    }

    /// Commits `files` together: none gets its name until all are on disk.
    pub fn commit_all(files: Vec<OutputFile>) -> io::Result<()> {
        for file in &files {
            if let FileTarget::Atomic(file) = &file.0 {
                file.sync_all()?;
            }
        }
        files.into_iter().try_for_each(OutputFile::commit)
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            FileTarget::Atomic(file) => file.write(bytes),
            FileTarget::Direct(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Returns the path of the regular file, existing or not, that `path` leads to.
fn resolve_replaceable_path(path: &Path) -> io::Result<Option<PathBuf>> {
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Ok(None),
        // A rename would succeed, since it needs only the directory's permission.
        Ok(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // A loop of links ends here.
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut path = path.to_owned();
    // A descriptor may lead to a regular file, but one that the shell has open.
    while !path.starts_with("/dev/fd") && !path.starts_with("/proc") {
        match fs::read_link(&path) {
            Ok(target) => path.set_file_name(target),
            Err(_) => return Ok(Some(path)),
        }
    }
    Ok(None)
}
