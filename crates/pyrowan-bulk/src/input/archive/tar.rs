//! Tar archives, which can only be read from start to end.
//!
//! A virtual environment's `pyvenv.cfg` usually comes after its `bin` and `lib`. So from the first
//! member that could be in an environment, members wait in a temporary file until the archive has
//! left that directory.

use std::{
    cell::Cell,
    collections::VecDeque,
    io::{self, BufRead, Cursor, Read, Seek, Write},
};

use tar::{Archive, Entry};
use tempfile::SpooledTempFile;

use super::members::{MemberName, MemberSelector, to_archive_error};
use crate::{
    format::InputFormat,
    input::{
        contents::read_prefix,
        detection::SHEBANG_LENGTH,
        filter::Selector,
        source::{InputFile, escape_name},
        task::{LoadTask, LoadTasks, check_size},
    },
    read_error::{ReadError, SkipReason},
};

const BLOCK_SIZE: usize = 512;
const TYPE_FLAG_OFFSET: usize = 156;
const VOLUME_LABEL_TYPE: u8 = b'V';
/// The limit on one member's headers, which the `tar` crate reads into memory.
const MAX_HEADER_BYTES: u64 = 1 << 20;
/// The size above which the deferred members move from memory to disk.
const MAX_DEFERRED_MEMORY: usize = 16 << 20;
/// The subdirectories in which an environment has Python source.
const ENVIRONMENT_SUBDIRECTORIES: [&str; 6] = ["bin", "lib", "lib64", "share", "Lib", "Scripts"];

pub(crate) fn list_tar_tasks<'c>(
    file: &InputFile,
    selector: &'c Selector,
) -> Result<LoadTasks<'c>, ReadError> {
    Ok(Box::new(TarReader {
        stream: Some(file.open_decompressed(&selector.options)?),
        members: MemberSelector::new(file, selector),
        deferred: VecDeque::new(),
        deferred_bytes: SpooledTempFile::new(MAX_DEFERRED_MEMORY),
        undecided_directory: None,
        error: None,
    }))
}

struct TarReader<'c> {
    /// It is `None` after the end of the archive or an error.
    stream: Option<Box<dyn BufRead + Send>>,
    members: MemberSelector<'c>,
    deferred: VecDeque<(MemberName, DeferredContents)>,
    deferred_bytes: SpooledTempFile,
    /// The directory that may turn out to be an environment, while members are deferred.
    undecided_directory: Option<String>,
    /// The first error of the archive as a whole, which is reported last.
    error: Option<io::Error>,
}

/// A member's format, and the offset and length of its bytes in `deferred_bytes`.
type DeferredContents = Result<(InputFormat, u64, usize), ReadError>;
type MemberContents = Result<(InputFormat, Vec<u8>), ReadError>;

impl<'c> Iterator for TarReader<'c> {
    type Item = LoadTask<'c>;

    fn next(&mut self) -> Option<LoadTask<'c>> {
        loop {
            let is_decided = self.undecided_directory.is_none() || self.stream.is_none();
            let member = if is_decided && !self.deferred.is_empty() {
                self.take_deferred_member()
            } else if let Some(mut stream) = self.stream.take() {
                let member = self.read_next_member(&mut stream);
                self.stream = matches!(member, Ok(Some(_))).then_some(stream);
                member.and_then(|member| match member {
                    Some((name, contents)) => self.defer_if_undecided(name, contents),
                    None => Ok(None),
                })
            } else {
                let error = to_archive_error(self.error.take()?);
                return Some(LoadTask::from_error(self.members.archive.clone(), error));
            };
            match member {
                Ok(Some((name, contents))) => {
                    if let Some(task) = self.create_task(&name, contents) {
                        return Some(task);
                    }
                }
                Ok(None) => {}
                Err(error) => drop(self.error.get_or_insert(error)),
            }
        }
    }
}

impl<'c> TarReader<'c> {
    fn create_task(&mut self, name: &MemberName, contents: MemberContents) -> Option<LoadTask<'c>> {
        let options = &self.members.selector.options;
        self.members.skip_environment_or(name, |location| match contents {
            Ok((format, bytes)) => {
                LoadTask::from_source_file(location, format, bytes.len(), options, || Ok(bytes))
            }
            Err(error) => LoadTask::from_error(location, error),
        })
    }

    /// Returns the member, unless it has to wait.
    fn defer_if_undecided(
        &mut self,
        name: MemberName,
        contents: MemberContents,
    ) -> io::Result<Option<(MemberName, MemberContents)>> {
        self.undecided_directory.take_if(|directory| !name.path.starts_with(&**directory));
        if let Some(directory) = find_possible_environment(&name)
            && self
                .undecided_directory
                .as_ref()
                .is_none_or(|current| directory.len() < current.len())
            && !self.members.selector.options.no_ignore
        {
            self.undecided_directory = Some(directory.to_owned());
        }
        if self.undecided_directory.is_none() && self.deferred.is_empty() {
            return Ok(Some((name, contents)));
        }
        if self.deferred.is_empty() {
            self.deferred_bytes.set_len(0)?;
        }
        let offset = self.deferred_bytes.seek(io::SeekFrom::End(0))?;
        if let Ok((_, bytes)) = &contents {
            self.deferred_bytes.write_all(bytes)?;
        }
        self.deferred
            .push_back((name, contents.map(|(format, bytes)| (format, offset, bytes.len()))));
        Ok(None)
    }

    fn take_deferred_member(&mut self) -> io::Result<Option<(MemberName, MemberContents)>> {
        let Some((name, extent)) = self.deferred.pop_front() else { return Ok(None) };
        let contents = extent.and_then(|(format, offset, length)| {
            self.deferred_bytes.seek(io::SeekFrom::Start(offset))?;
            Ok((format, read_prefix(&mut self.deferred_bytes, length)?))
        });
        Ok(Some((name, contents)))
    }

    /// Reads up to the end of the next member that is an input.
    fn read_next_member(
        &mut self,
        stream: &mut impl Read,
    ) -> io::Result<Option<(MemberName, MemberContents)>> {
        while let Some(header) = self.read_header_block(stream)? {
            // `tar::Entries` cannot move between threads, so each member is read as a new archive.
            let limit = Cell::new(MAX_HEADER_BYTES);
            let reader = MeteredReader {
                reader: Cursor::new(header).chain(&mut *stream),
                position: 0,
                limit: &limit,
            };
            let mut archive = Archive::new(reader);
            let mut entry = archive.entries()?.next().ok_or(io::ErrorKind::UnexpectedEof)??;
            limit.set(u64::MAX);
            let is_sparse = entry.header().entry_type().is_gnu_sparse();
            let stored_size = if is_sparse { entry.header().entry_size()? } else { entry.size() };
            let member = self.read_entry(&mut entry)?;
            let end = entry.raw_file_position().saturating_add(stored_size);
            drop(entry);

            let rest = archive.into_inner();
            let padded_end = end.div_ceil(BLOCK_SIZE as u64).saturating_mul(BLOCK_SIZE as u64);
            let unread_length = padded_end.saturating_sub(rest.position);
            if io::copy(&mut rest.take(unread_length), &mut io::sink())? < unread_length {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            if member.is_some() {
                return Ok(member);
            }
        }
        Ok(None)
    }

    /// Returns the first block of the next member's headers, or `None` at the end of `stream`.
    /// Reading to the end also verifies the checksum of a compressed stream.
    fn read_header_block(&mut self, stream: &mut impl Read) -> io::Result<Option<Vec<u8>>> {
        let mut has_end_marker = false;
        loop {
            let block = read_prefix(&mut *stream, BLOCK_SIZE)?;
            if block.is_empty() && has_end_marker {
                return Ok(None);
            } else if block.is_empty() {
                return Err(io::Error::other("it has no end marker, so it may be truncated"));
            } else if block.iter().all(|&byte| byte == 0) {
                has_end_marker = true;
            } else if block.get(TYPE_FLAG_OFFSET) != Some(&VOLUME_LABEL_TYPE) {
                if has_end_marker {
                    let cause = "data follows a block of zeros, so a member may be missing";
                    self.error.get_or_insert(io::Error::other(cause));
                }
                return Ok(Some(block));
            }
        }
    }

    fn read_entry(
        &mut self,
        entry: &mut Entry<'_, impl Read>,
    ) -> io::Result<Option<(MemberName, MemberContents)>> {
        let (entry_type, name) =
            (entry.header().entry_type(), MemberName::new(&entry.path_bytes()));
        self.members.record_marker(&name);
        if entry_type.is_dir() || entry_type.is_pax_global_extensions() {
            return Ok(None);
        }
        let mut head = Ok(Vec::new());
        let read_head = || {
            head = read_prefix(&mut *entry, SHEBANG_LENGTH);
            head.as_ref().cloned().unwrap_or_default()
        };
        let Some(format) = self.members.select_member(&name, read_head) else {
            return head.map(|_| None);
        };
        let format_and_size = format.and_then(|format| match entry.link_name_bytes() {
            Some(target) if entry_type.is_hard_link() || entry_type.is_symlink() => {
                Err(SkipReason::StoredLink(escape_name(&target)).into())
            }
            _ if entry_type.is_file()
                || entry_type.is_contiguous()
                || entry_type.is_gnu_sparse() =>
            {
                Ok((format, check_size(entry.size(), format, &self.members.selector.options)?))
            }
            _ => Err(ReadError::NotRegular),
        });
        let contents = match format_and_size {
            Ok((format, size)) => {
                let mut bytes = vec![0; size];
                Cursor::new(head?).chain(entry).read_exact(&mut bytes)?;
                Ok((format, bytes))
            }
            Err(error) => Err(error),
        };
        Ok(Some((name, contents)))
    }
}

/// Returns the directory that would be the environment of the member `name`, if it were in one:
/// `app/env/` for `app/env/lib/six.py`.
fn find_possible_environment(name: &MemberName) -> Option<&str> {
    // These are installed packages for certain, so they wait for a marker anywhere in the archive.
    if name.iterate_directories().any(|(_, name)| name == "site-packages") {
        return Some("");
    }
    let mut directories = name.iterate_directories().skip(1);
    let (path, name) = directories.find(|(_, name)| ENVIRONMENT_SUBDIRECTORIES.contains(name))?;
    Some(&path[..path.len() - name.len() - 1])
}

/// A reader that counts its bytes, and fails once they pass `limit`.
struct MeteredReader<'l, R> {
    reader: R,
    position: u64,
    limit: &'l Cell<u64>,
}

impl<R: Read> Read for MeteredReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position > self.limit.get() {
            return Err(io::Error::other(format!(
                "a member's header is over {} bytes",
                self.limit.get()
            )));
        }
        let length = self.reader.read(buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}
