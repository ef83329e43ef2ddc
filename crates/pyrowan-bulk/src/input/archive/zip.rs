//! Wheels and zips, whose members any worker can decompress.

use std::{
    collections::HashSet,
    io::{self, BufReader, Read, Seek, SeekFrom},
    sync::Arc,
};

use zip::ZipArchive;

use super::members::{MemberName, MemberSelector, to_archive_error};
use crate::{
    input::{
        contents::{FileContents, FileCursor, read_limited, read_prefix},
        detection::SHEBANG_LENGTH,
        filter::Selector,
        panic_guard::catch_panic,
        source::InputFile,
        task::{LoadTask, LoadTasks, check_size},
    },
    read_error::{ReadError, SkipReason},
};

/// The sizes of the fixed parts of the two headers of a member, in bytes.
const LOCAL_HEADER_SIZE: u64 = 30;
const CENTRAL_HEADER_SIZE: usize = 46;
const CENTRAL_HEADER_SIGNATURE: &[u8] = b"PK\x01\x02";

type Archive = ZipArchive<LazyFile>;

pub(crate) fn list_zip_tasks<'c>(
    file: &InputFile,
    selector: &'c Selector,
) -> Result<LoadTasks<'c>, ReadError> {
    let contents = file.get_uncompressed_contents(&selector.options)?;
    let mut reader = LazyFile { contents, reader: None };
    reader.open()?;
    let directory_reader = reader.clone();
    let archive = catch_panic(|| ZipArchive::new(reader))?.map_err(to_archive_error)?;
    let hidden_members = if archive.has_duplicate_names() {
        Some("members share a name, and only the last of them is read")
    } else {
        has_uncounted_member(&archive, directory_reader)?.then_some(
            "the directory has more members than the end record counts, and those are not read",
        )
    };
    let report = hidden_members
        .map(|cause| LoadTask::from_error(file.location.clone(), to_archive_error(cause)));

    let mut members = MemberSelector::new(file, selector);
    archive.file_names_raw().for_each(|name| members.record_marker(&MemberName::new(name)));
    let overlapping = find_overlapping_members(&archive);
    let tasks = (0..archive.len()).filter_map(move |index| {
        create_member_task(&archive, index, overlapping.contains(&index), &mut members)
    });
    Ok(Box::new(report.into_iter().chain(tasks)))
}

fn create_member_task<'c>(
    archive: &Archive,
    index: usize,
    is_overlapping: bool,
    members: &mut MemberSelector<'c>,
) -> Option<LoadTask<'c>> {
    let entry = match archive.by_index_data(index) {
        Ok(entry) if entry.is_dir() => return None,
        Ok(entry) => entry,
        Err(error) => {
            return Some(LoadTask::from_error(members.archive.clone(), to_archive_error(error)));
        }
    };
    let name = entry.name().map_or_else(
        |_| MemberName::new(entry.name_raw()),
        |name| MemberName::new(name.as_bytes()),
    );
    let read_head = || {
        let read = || read_prefix(archive.clone().by_index(index)?, SHEBANG_LENGTH);
        catch_panic(read).flatten().unwrap_or_default()
    };
    let options = &members.selector.options;
    let format_and_size = members.select_member(&name, read_head)?.and_then(|format| {
        if is_overlapping {
            Err(to_archive_error("the member's data overlaps that of another member"))
        } else if entry.is_symlink() {
            Err(SkipReason::StoredLink(String::from_utf8_lossy(&read_head()).into()).into())
        } else {
            Ok((format, check_size(entry.size(), format, options)?))
        }
    });
    members.skip_environment_or(&name, |location| match format_and_size {
        Ok((format, size)) => {
            let archive = archive.clone();
            let read = move || catch_panic(|| read_member(archive, index, size))?;
            LoadTask::from_source_file(location, format, size, options, read)
        }
        Err(error) => LoadTask::from_error(location, error),
    })
}

/// A member may not exceed `stated_size`, on which the bound on memory depends.
fn read_member(
    mut archive: Archive,
    index: usize,
    stated_size: usize,
) -> Result<Vec<u8>, ReadError> {
    let member = archive.by_index(index).map_err(to_archive_error)?;
    read_limited(member, stated_size, stated_size).map_err(|error| match error {
        ReadError::TooLarge(_) => to_archive_error("the member is larger than its stated size"),
        error => to_archive_error(error),
    })
}

/// Returns the indices of the members that start within another's data. Many entries for one
/// stored member would multiply the work without bound.
fn find_overlapping_members(archive: &Archive) -> HashSet<usize> {
    let get_extent = |index| {
        let entry = archive.by_index_data(index).ok()?;
        Some((
            entry.header_start(),
            index,
            entry.compressed_size().saturating_add(LOCAL_HEADER_SIZE),
        ))
    };
    let mut extents: Vec<_> = (0..archive.len()).filter_map(get_extent).collect();
    extents.sort_unstable();
    let (mut overlapping, mut end) = (HashSet::new(), 0);
    for (start, index, length) in extents {
        if start < end {
            overlapping.insert(index);
        } else {
            end = start.saturating_add(length);
        }
    }
    overlapping
}

/// Whether another header follows the last one that the `zip` crate read from the directory.
fn has_uncounted_member(archive: &Archive, mut reader: LazyFile) -> io::Result<bool> {
    let get_offset = |index| Some(archive.by_index_data(index).ok()?.central_header_start());
    let last_offset = (0..archive.len()).filter_map(get_offset).max();
    reader.seek(SeekFrom::Start(last_offset.unwrap_or(archive.central_directory_start())))?;
    if last_offset.is_some() {
        let mut header = [0; CENTRAL_HEADER_SIZE];
        reader.read_exact(&mut header)?;
        // The lengths of the name, the extra field and the comment.
        let lengths = header[28..34].as_chunks().0.iter();
        reader.seek_relative(lengths.map(|&bytes| i64::from(u16::from_le_bytes(bytes))).sum())?;
    }
    Ok(read_prefix(reader, CENTRAL_HEADER_SIGNATURE.len())? == CENTRAL_HEADER_SIGNATURE)
}

/// A file whose clones each open it at first use, so that a pending member holds no descriptor.
struct LazyFile {
    contents: Arc<dyn FileContents>,
    reader: Option<BufReader<FileCursor>>,
}

impl LazyFile {
    fn open(&mut self) -> io::Result<&mut BufReader<FileCursor>> {
        Ok(match &mut self.reader {
            Some(reader) => reader,
            closed => closed.insert(BufReader::new(FileCursor::new(self.contents.open_file()?))),
        })
    }
}

impl Clone for LazyFile {
    fn clone(&self) -> LazyFile {
        LazyFile { contents: Arc::clone(&self.contents), reader: None }
    }
}

impl Read for LazyFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.open()?.read(buffer)
    }
}

impl Seek for LazyFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.open()?.seek(position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.open()?.stream_position()
    }
}
