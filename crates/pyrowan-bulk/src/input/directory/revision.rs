//! A directory or file as it is in a git revision, with no checkout.

use std::{
    fs::File,
    io::{self, Cursor},
    path::{Path, PathBuf},
    sync::Arc,
};

use gix::{ObjectId, bstr::ByteSlice, object::tree::EntryKind};

use super::item::{FoundFile, VisitResult, WalkItem};
use crate::{
    error::Error,
    input::git::{GitRepository, to_object_error},
    input::{
        contents::{ByteStream, FileContents, SpooledFile},
        filter::{ENVIRONMENT_DIRECTORIES, ENVIRONMENT_MARKERS, Selection, Selector},
    },
    read_error::SkipReason,
};

/// A tree or blob of a repository.
#[derive(Clone)]
pub(crate) struct GitObject {
    pub(crate) repository: Arc<GitRepository>,
    pub(crate) id: ObjectId,
    pub(crate) kind: EntryKind,
}

impl GitObject {
    /// Returns the object that `path` is in `revision` of the repository that contains `path`.
    pub(crate) fn resolve(path: &Path, revision: &str) -> Result<GitObject, Error> {
        let (repository, prefix) = GitRepository::discover(path)?;
        let found = repository.with_handle(|handle| -> gix::Result<_> {
            let tree = handle.rev_parse_single(revision)?.object()?.peel_to_tree()?;
            if prefix.as_os_str().is_empty() {
                return Ok(Some((tree.id, EntryKind::Tree)));
            }
            Ok(tree
                .lookup_entry_by_path(&prefix)?
                .map(|entry| (entry.object_id(), entry.mode().kind())))
        });
        let (id, kind) = found
            .map_err(|error| Error::from_git(path, format_args!("revision {revision:?}: {error}")))?
            .ok_or_else(|| {
                Error::from_git(path, format_args!("it does not exist in revision {revision:?}"))
            })?;
        Ok(GitObject { repository: Arc::new(repository), id, kind })
    }

    /// Whether this is a tree that has an entry at `relative_path`.
    pub(super) fn has_entry(&self, relative_path: &str) -> bool {
        self.repository.with_handle(|handle| {
            let tree = handle.find_tree(self.id).ok();
            tree.is_some_and(|tree| matches!(tree.lookup_entry_by_path(relative_path), Ok(Some(_))))
        })
    }
}

impl FileContents for GitObject {
    fn open(&self) -> io::Result<ByteStream> {
        Ok(Box::new(Cursor::new(self.repository.read_blob(self.id).map_err(io::Error::other)?)))
    }

    fn open_file(&self) -> io::Result<Arc<File>> {
        SpooledFile::from_stream(self.open()?)?.open_file()
    }
}

/// A depth-first walk of a tree, in the same order as that of its checkout.
pub(super) struct RevisionWalker<'s> {
    root: &'s Path,
    selector: &'s Selector,
    /// The entries still to visit with their relative paths, the next one last.
    pending: Vec<(PathBuf, GitObject)>,
}

impl<'s> RevisionWalker<'s> {
    pub(super) fn new(
        root: &'s Path,
        tree: &GitObject,
        selector: &'s Selector,
    ) -> RevisionWalker<'s> {
        RevisionWalker { root, selector, pending: vec![(PathBuf::new(), tree.clone())] }
    }

    fn visit_tree(&mut self, relative_path: &Path, tree: &GitObject) -> VisitResult {
        let mut entries = tree.repository.with_handle(|handle| {
            let decoded = handle.find_tree(tree.id).map_err(to_object_error)?;
            let convert = |entry: gix::object::tree::EntryRef| {
                let object =
                    GitObject { id: entry.object_id(), kind: entry.kind(), ..tree.clone() };
                (relative_path.join(entry.filename().to_os_str_lossy()), object)
            };
            decoded
                .iter()
                .map(|entry| entry.map(convert).map_err(to_object_error))
                .collect::<Result<Vec<_>, _>>()
        })?;
        let is_among = |path: &Path, names: &[&str]| names.iter().any(|name| path.ends_with(name));
        let is_environment = is_among(relative_path, &ENVIRONMENT_DIRECTORIES)
            || relative_path.parent().is_some()
                && entries.iter().any(|(path, _)| is_among(path, &ENVIRONMENT_MARKERS));
        if is_environment && !self.selector.options.no_ignore {
            return Err(SkipReason::Environment.into());
        }
        entries.sort_unstable_by(|left, right| right.0.as_os_str().cmp(left.0.as_os_str()));
        self.pending.extend(entries);
        Ok(None)
    }

    fn visit_blob(&self, relative_path: &Path, blob: GitObject) -> VisitResult {
        let selection = self.selector.select_file(relative_path, true);
        if matches!(selection, Selection::Exclude) {
            return Ok(None);
        }
        if blob.kind == EntryKind::Link {
            return Err(SkipReason::StoredLink(
                blob.repository.read_blob(blob.id)?.to_str_lossy().into(),
            )
            .into());
        }
        let (path, size) =
            (&self.root.join(relative_path), blob.repository.read_blob_size(blob.id)?);
        // A blob is decompressed whole even for its first line, and no script is this large.
        if matches!(selection, Selection::ReadIfScript)
            && size > self.selector.options.max_size as u64
        {
            return Ok(None);
        }
        FoundFile { path, relative_path, size, contents: Arc::new(blob) }
            .classify(&selection, self.selector)
    }
}

impl Iterator for RevisionWalker<'_> {
    type Item = WalkItem;

    fn next(&mut self) -> Option<WalkItem> {
        while !self.selector.options.is_cancelled() {
            let (path, object) = self.pending.pop()?;
            let result = match object.kind {
                EntryKind::Tree | EntryKind::Commit
                    if path.parent().is_some() && self.selector.excludes_directory(&path) =>
                {
                    continue;
                }
                EntryKind::Tree => self.visit_tree(&path, &object),
                EntryKind::Commit => Err(SkipReason::Submodule.into()),
                _ => self.visit_blob(&path, object),
            };
            if let Some(result) = result.transpose() {
                return Some(
                    result
                        .unwrap_or_else(|error| WalkItem::from_error(&self.root.join(path), error)),
                );
            }
        }
        None
    }
}
