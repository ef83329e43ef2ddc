//! The system calls that read the entries of a directory.

use std::{
    ffi::OsString,
    fs::{self, FileType},
    io,
    path::Path,
};

/// The type of a directory entry, without following a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EntryType {
    Directory,
    File,
    Link,
    Other,
}

impl EntryType {
    pub(super) fn from_path(path: &Path) -> io::Result<EntryType> {
        Ok(fs::symlink_metadata(path)?.file_type().into())
    }
}

impl From<FileType> for EntryType {
    fn from(file_type: FileType) -> EntryType {
        match file_type {
            _ if file_type.is_dir() => EntryType::Directory,
            _ if file_type.is_file() => EntryType::File,
            _ if file_type.is_symlink() => EntryType::Link,
            _ => EntryType::Other,
        }
    }
}

/// Returns the name and type of each entry of the directory at `path`, sorted by name.
pub(super) fn read_sorted_entries(path: &Path) -> io::Result<Vec<(OsString, EntryType)>> {
    let mut entries = read_entries(path)?;
    entries.sort_unstable_by(|left, right| left.0.cmp(&right.0));
    Ok(entries)
}

/// `fs::read_dir` makes five system calls for a small directory. This makes four, or three on ext4.
#[cfg(target_os = "linux")]
fn read_entries(path: &Path) -> io::Result<Vec<(OsString, EntryType)>> {
    use std::{ffi::OsStr, mem::MaybeUninit, os::unix::ffi::OsStrExt};

    use rustix::fs::{FileType, Mode, OFlags, RawDir};

    /// The position that ext4 gives after the last entry.
    const END_POSITION: u64 = i64::MAX as u64;

    let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
    let mut buffer = [MaybeUninit::uninit(); 16 << 10];
    let mut directory = RawDir::new(rustix::fs::open(path, flags, Mode::empty())?, &mut buffer);
    let mut entries = Vec::new();
    while let Some(entry) = directory.next().transpose()? {
        let name = OsStr::from_bytes(entry.file_name().to_bytes());
        if name != "." && name != ".." {
            let entry_type = match entry.file_type() {
                FileType::Directory => EntryType::Directory,
                FileType::RegularFile => EntryType::File,
                FileType::Symlink => EntryType::Link,
                FileType::Unknown => EntryType::from_path(&path.join(name))?,
                _ => EntryType::Other,
            };
            entries.push((name.to_owned(), entry_type));
        }
        if entry.next_entry_cookie() == END_POSITION && directory.is_buffer_empty() {
            break;
        }
    }
    Ok(entries)
}

#[cfg(not(target_os = "linux"))]
fn read_entries(path: &Path) -> io::Result<Vec<(OsString, EntryType)>> {
    let describe = |entry: fs::DirEntry| Ok((entry.file_name(), entry.file_type()?.into()));
    fs::read_dir(path)?.map(|entry| describe(entry?)).collect()
}
