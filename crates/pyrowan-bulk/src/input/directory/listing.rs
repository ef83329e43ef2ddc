//! What a walk makes of one directory on disk: whether it is entered, and which entries count.

use std::{
    collections::HashSet,
    ffi::{OsStr, OsString},
    fs, io, iter,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use super::{
    entries::{EntryType, read_sorted_entries},
    ignore_rules::IgnoreRules,
    item::{FoundFile, VisitResult, WalkItem},
};
use crate::{
    input::{
        contents::DiskFile,
        filter::{
            ENVIRONMENT_DIRECTORIES, ENVIRONMENT_MARKERS, Selection, Selector,
            VERSION_CONTROL_DIRECTORIES,
        },
    },
    lock::lock,
    read_error::{ReadError, SkipReason},
};

/// What the directories of one walk share.
struct WalkContext {
    selector: Arc<Selector>,
    canonical_root: PathBuf,
    /// The canonical paths of the directories that were entered through a link. Entering each of
    /// them once keeps the walk linear, however many links lead there.
    linked_directories: Mutex<HashSet<PathBuf>>,
}

/// A directory that a walk enters.
pub(super) struct Directory {
    context: Arc<WalkContext>,
    parent: Option<Arc<Directory>>,
    /// It starts with the root as the user wrote it.
    pub(super) path: PathBuf,
    /// It is relative to the root, for matching globs.
    relative_path: PathBuf,
    canonical_path: PathBuf,
    /// There are none under `no_ignore`.
    rules: Option<IgnoreRules>,
    /// Whether it or one of its ancestors was entered through a link.
    pub(super) is_linked: bool,
}

/// A directory, and its entries that may be or contain inputs, sorted by name.
pub(super) type Listing = (Arc<Directory>, Vec<(OsString, EntryKind)>);

pub(super) enum EntryKind {
    Directory { is_link: bool },
    File { is_link: bool, selection: Selection },
}

impl Directory {
    pub(super) fn list_root(root: &Path, selector: &Arc<Selector>) -> Result<Listing, ReadError> {
        let canonical_path = fs::canonicalize(root)?;
        let context = WalkContext {
            selector: Arc::clone(selector),
            canonical_root: canonical_path.clone(),
            linked_directories: Mutex::default(),
        };
        let directory = Directory {
            context: Arc::new(context),
            parent: None,
            path: root.into(),
            relative_path: PathBuf::new(),
            rules: (!selector.options.no_ignore).then(|| IgnoreRules::inherit(&canonical_path)),
            canonical_path,
            is_linked: false,
        };
        directory.list()
    }

    /// Lists the subdirectory `name`, or the link to one. It returns `None` if that is no input.
    ///
    /// Through a link, the result depends on the order of the calls.
    pub(super) fn list_subdirectory(
        self: &Arc<Self>,
        name: &OsStr,
        is_link: bool,
    ) -> Result<Option<Listing>, ReadError> {
        let selector = &self.context.selector;
        let (path, relative_path) = (join(&self.path, name), join(&self.relative_path, name));
        if is_among(name, &VERSION_CONTROL_DIRECTORIES)
            || selector.excludes_directory(&relative_path)
        {
            return Ok(None);
        }
        if let Some(rules) = &self.rules {
            if is_among(name, &ENVIRONMENT_DIRECTORIES) {
                return Err(SkipReason::Environment.into());
            }
            // Every package has a `__pycache__`, so it is entered, to report only source in it.
            if name != "__pycache__" && rules.excludes(name, !is_link) {
                return Err(SkipReason::Ignored.into());
            }
        }
        let canonical_path = match is_link {
            true if !selector.options.follow_links => {
                return Err(SkipReason::LinkToDirectory.into());
            }
            true => fs::canonicalize(&path)?,
            false => join(&self.canonical_path, name),
        };
        let is_linked = is_link || self.is_linked;
        let mut ancestors = iter::successors(Some(self), |directory| directory.parent.as_ref());
        if is_linked && ancestors.any(|ancestor| ancestor.canonical_path == canonical_path) {
            return Err(ReadError::LinkLoop);
        }
        if is_linked && !lock(&self.context.linked_directories).insert(canonical_path.clone()) {
            return Err(SkipReason::AlreadyRead.into());
        }
        let directory = Directory {
            context: Arc::clone(&self.context),
            parent: Some(Arc::clone(self)),
            path,
            relative_path,
            canonical_path,
            rules: self.rules.as_ref().map(|rules| rules.enter(name)),
            is_linked,
        };
        directory.list().map(Some)
    }

    fn list(mut self) -> Result<Listing, ReadError> {
        let entries = read_sorted_entries(&self.path)?;
        if let Some(rules) = &mut self.rules {
            let get_type = |name: &str| {
                let index = entries.binary_search_by(|entry| (*entry.0).cmp(name.as_ref())).ok()?;
                Some(entries[index].1)
            };
            if self.parent.is_some()
                && ENVIRONMENT_MARKERS.iter().any(|name| get_type(name).is_some())
            {
                return Err(SkipReason::Environment.into());
            }
            rules.read_ignore_files(&self.path, get_type);
        }
        let classify = |(name, entry_type): (OsString, EntryType)| {
            let is_link = entry_type == EntryType::Link;
            if entry_type == EntryType::Directory || is_link && self.path.join(&name).is_dir() {
                return Some((name, EntryKind::Directory { is_link }));
            }
            match self.context.selector.select_file(&join(&self.relative_path, &name), true) {
                Selection::Exclude => None,
                selection => Some((name, EntryKind::File { is_link, selection })),
            }
        };
        let entries = entries.into_iter().filter_map(classify).collect();
        Ok((Arc::new(self), entries))
    }

    /// Visits the entry `name`, which is not a directory.
    pub(super) fn visit_file(
        &self,
        name: &OsStr,
        is_link: bool,
        selection: &Selection,
    ) -> VisitResult {
        let is_ignored = self.rules.as_ref().is_some_and(|rules| rules.excludes(name, false));
        // Such a file is no input until its contents say so, and then a failure is not reported.
        let is_speculative = matches!(selection, Selection::ReadIfScript | Selection::Data(_));
        match self.inspect_file(name, is_link, selection) {
            Ok(None) => Ok(None),
            Ok(Some(WalkItem::Data(_))) if is_ignored => Ok(None),
            Err(ReadError::Io(_) | ReadError::NotRegular) if is_speculative => Ok(None),
            _ if is_ignored => Err(SkipReason::Ignored.into()),
            item => item,
        }
    }

    fn inspect_file(&self, name: &OsStr, is_link: bool, selection: &Selection) -> VisitResult {
        let (path, relative_path) = (&join(&self.path, name), &join(&self.relative_path, name));
        if is_link && !self.may_follow_link(path)? {
            return Err(SkipReason::LinkOutside.into());
        }
        let metadata = fs::metadata(path)?;
        // A FIFO that nobody named may have no writer, and would block for ever.
        if !metadata.is_file() {
            return Err(ReadError::NotRegular);
        }
        let contents = Arc::new(DiskFile(path.into()));
        FoundFile { path, relative_path, size: metadata.len(), contents }
            .classify(selection, &self.context.selector)
    }

    /// Whether the link at `path` may be read: a cloned repository can link to any file of the
    /// user's, or to the credentials in its own `.git`.
    fn may_follow_link(&self, path: &Path) -> io::Result<bool> {
        if self.context.selector.options.follow_links {
            return Ok(true);
        }
        let is_version_control = |name| is_among(name, &VERSION_CONTROL_DIRECTORIES);
        let target = fs::canonicalize(path)?;
        let below_root = target.strip_prefix(&self.context.canonical_root);
        Ok(below_root.is_ok_and(|relative| !relative.iter().any(is_version_control)))
    }
}

fn is_among(name: &OsStr, candidates: &[&str]) -> bool {
    candidates.iter().any(|candidate| name == *candidate)
}

/// `Path::join`, with one allocation in place of two.
fn join(directory: &Path, name: &OsStr) -> PathBuf {
    let mut path = PathBuf::with_capacity(directory.as_os_str().len() + 1 + name.len());
    path.extend([directory.as_os_str(), name]);
    path
}
