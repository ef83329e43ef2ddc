//! The source files that one commit changed.

use std::{
    path::Path,
    sync::{Arc, OnceLock},
};

use gix::{
    ObjectId, Repository,
    bstr::{BString, ByteSlice},
    date::{Time, time::format::ISO8601_STRICT},
    diff::tree::{Recorder, State, recorder::Change},
    objs::{TreeRefIter, tree::EntryMode},
};
use pyrowan_extract::{Commit, SourceLocation};

use super::blob_cache::{Blob, BlobCache};
use crate::{
    format::{InputFormat, strip_compression_suffix},
    input::filter::{ENVIRONMENT_DIRECTORIES, Selection, Selector},
    input::git::{GitRepository, to_object_error},
    read_error::ReadError,
};

pub(super) struct ChangedFile {
    pub(super) path: String,
    pub(super) before: Option<Arc<Blob>>,
    pub(super) after: Option<Arc<Blob>>,
}

/// A path with its entry before and after a commit.
type ChangedEntry = (BString, [Option<(ObjectId, EntryMode)>; 2]);

/// Returns the commit `id` and the selected files below `prefix` that it changed, of which a merge
/// has none. Each of their blobs that is not in `cache` is added to `new_blobs`.
pub(super) fn diff_commit(
    repository: &GitRepository,
    id: ObjectId,
    prefix: &Path,
    selector: &Selector,
    cache: &mut BlobCache,
    new_blobs: &mut Vec<Arc<Blob>>,
) -> Result<(Commit, Vec<ChangedFile>), ReadError> {
    let (commit, entries) = repository.with_handle(|handle| read_commit(handle, id))?;
    let mut files = Vec::new();
    for (path, versions) in entries {
        let path = path.to_str_lossy();
        let Some((format, needs_shebang)) = select_path(Path::new(&*path), prefix, selector) else {
            continue;
        };
        let mut get_blob = |version: Option<(ObjectId, EntryMode)>, is_after: bool| {
            let (id, _) = version.filter(|(_, mode)| mode.is_blob())?;
            Some(cache.get_or_insert((id, format, needs_shebang), is_after, || {
                let revision = commit.parent.as_ref().filter(|_| !is_after).unwrap_or(&commit.id);
                let location = SourceLocation::new(&format!("{revision}:{path}"));
                // A missing blob is reported when it is read.
                let size = repository.read_blob_size(id).unwrap_or(0) as usize;
                let blob =
                    Blob { id, location, format, needs_shebang, size, snapshot: OnceLock::new() };
                Arc::clone(new_blobs.push_mut(Arc::new(blob)))
            }))
        };
        let (after, before) = (get_blob(versions[1], true), get_blob(versions[0], false));
        files.push(ChangedFile { path: path.into(), before, after });
    }
    Ok((commit, files))
}

/// Returns the format of the file at `path` and whether it needs a Python shebang, or `None` if
/// `selector` excludes it.
fn select_path(path: &Path, prefix: &Path, selector: &Selector) -> Option<(InputFormat, bool)> {
    // A prefix that is the file itself leaves no name to select by.
    let relative_path = path.strip_prefix(prefix).ok()?;
    let relative_path = if path == prefix { Path::new(path.file_name()?) } else { relative_path };
    // Looking for each version's `pyvenv.cfg` would cost more than the comparison.
    let is_environment = |name: &std::ffi::OsStr| {
        name == "site-packages" || ENVIRONMENT_DIRECTORIES.iter().any(|other| name == *other)
    };
    let name = path.as_os_str().as_encoded_bytes();
    match selector.select_file(relative_path, true) {
        _ if strip_compression_suffix(name) != name => None,
        _ if !selector.options.no_ignore && relative_path.iter().any(is_environment) => None,
        Selection::Read(format) if format.is_source() => Some((format, false)),
        Selection::Detect => Some((InputFormat::Python, false)),
        Selection::ReadIfScript | Selection::DetectUnlessOtherScript => {
            Some((InputFormat::Python, true))
        }
        _ => None,
    }
}

fn read_commit(
    handle: &Repository,
    id: ObjectId,
) -> Result<(Commit, Vec<ChangedEntry>), ReadError> {
    let commit = handle.find_commit(id).map_err(to_object_error)?;
    let parent_ids: Vec<ObjectId> = commit.parent_ids().map(gix::Id::detach).collect();
    let time = Time::new(commit.time().map_or(0, |time| time.seconds), 0);
    let description = Commit {
        id: id.to_string(),
        parent: parent_ids.first().map(ObjectId::to_string),
        time: time.format_or_unix(ISO8601_STRICT).replace("+00:00", "Z"),
        message: commit.message_raw_sloppy().trim_end().to_str_lossy().into(),
    };
    let parent_tree = match parent_ids[..] {
        [] => handle.empty_tree(),
        [parent_id] => handle
            .find_commit(parent_id)
            .and_then(|parent| parent.tree())
            .map_err(to_object_error)?,
        _ => return Ok((description, Vec::new())),
    };
    let (tree, mut recorder) = (commit.tree().map_err(to_object_error)?, Recorder::default());
    let [old_entries, new_entries] =
        [&parent_tree, &tree].map(|tree| TreeRefIter::from_bytes(&tree.data, id.kind()));
    gix::diff::tree(old_entries, new_entries, State::default(), &handle.objects, &mut recorder)
        .map_err(to_object_error)?;
    let to_entry = |change| match change {
        Change::Addition { path, oid, entry_mode, .. } => (path, [None, Some((oid, entry_mode))]),
        Change::Deletion { path, oid, entry_mode, .. } => (path, [Some((oid, entry_mode)), None]),
        Change::Modification { path, previous_oid, previous_entry_mode, oid, entry_mode } => {
            (path, [Some((previous_oid, previous_entry_mode)), Some((oid, entry_mode))])
        }
    };
    Ok((description, recorder.records.into_iter().map(to_entry).collect()))
}
