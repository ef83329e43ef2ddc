//! A directory as an input.

mod entries;
mod ignore_rules;
mod item;
mod listing;
mod listing_queue;
mod revision;
mod walker;

use std::{
    fs, iter,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

pub(crate) use self::revision::GitObject;
use self::{
    item::WalkItem, listing_queue::ListingQueue, revision::RevisionWalker, walker::DirectoryWalker,
};
use super::{
    detection::mentions_text_column,
    filter::{Selector, suggest_include},
    module_names::ModuleNamer,
    source::{Entries, Entry, InputFile, InputSource, ReadAhead, locate_path},
};
use crate::{document::Document, read_error::ReadError};

/// How much of a `.json` or `.csv` file is searched for the name of the text column.
const DATA_HEAD_LENGTH: usize = 64 << 10;

/// The Python source in a directory or, if there is none, its datasets and archives.
pub(crate) struct DirectorySource {
    root: PathBuf,
    /// The directory in a git revision, which is read in place of the one on disk.
    tree: Option<GitObject>,
    selector: Arc<Selector>,
    has_source: OnceLock<bool>,
}

impl DirectorySource {
    pub(crate) fn new(
        root: PathBuf,
        tree: Option<GitObject>,
        selector: Arc<Selector>,
    ) -> DirectorySource {
        DirectorySource { root, tree, selector, has_source: OnceLock::new() }
    }

    fn walk(&self, queue: Arc<ListingQueue>) -> Box<dyn Iterator<Item = WalkItem> + Send + '_> {
        match &self.tree {
            Some(tree) => Box::new(RevisionWalker::new(&self.root, tree, &self.selector)),
            None => Box::new(DirectoryWalker::new(&self.root, &self.selector, queue)),
        }
    }

    /// Unless the run has already met source, a second walk looks ahead to the first source file.
    fn has_source(&self) -> bool {
        *self.has_source.get_or_init(|| self.walk(Arc::default()).any(|item| is_source(&item)))
    }

    fn resolve_item(&self, item: WalkItem) -> Option<Entry> {
        if is_source(&item) {
            self.has_source.get_or_init(|| true);
        }
        let skip = |InputFile { location, .. }| {
            let reason = suggest_include(Path::new(&*location.path));
            Entry::Unread(Document::from_error(location, reason.into()))
        };
        let is_dataset = |file: &InputFile| {
            let head = file.contents.read_head(DATA_HEAD_LENGTH);
            head.is_ok_and(|head| mentions_text_column(&head, &self.selector.options))
        };
        Some(match item {
            WalkItem::Entry(entry) => entry,
            WalkItem::Container(file) if self.has_source() => skip(file),
            WalkItem::Container(file) => Entry::File(file),
            WalkItem::Data(_) if self.has_source() => return None,
            WalkItem::Data(file) if is_dataset(&file) => Entry::File(file),
            WalkItem::Data(file) => skip(file),
        })
    }
}

fn is_source(item: &WalkItem) -> bool {
    matches!(item, WalkItem::Entry(Entry::File(file)) if file.format.is_source())
}

impl InputSource for DirectorySource {
    fn list_entries(&self) -> Entries<'_> {
        self.list_entries_with_read_ahead().0
    }

    fn list_entries_with_read_ahead(&self) -> (Entries<'_>, Option<Arc<dyn ReadAhead>>) {
        let queue = Arc::<ListingQueue>::default();
        let has_file = |relative_path: &str| match &self.tree {
            Some(tree) => tree.has_entry(relative_path),
            None => self.root.join(relative_path).is_file(),
        };
        let module_namer = ModuleNamer::for_directory(&self.root, has_file);
        let mut entries = self.walk(Arc::clone(&queue)).filter_map(move |item| {
            let mut entry = self.resolve_item(item)?;
            if let Entry::File(file) = &mut entry {
                module_namer.name_module(&mut file.location, has_file);
            }
            Some(entry)
        });
        let first = entries.next().unwrap_or_else(|| {
            Entry::Unread(Document::from_error(locate_path(&self.root), ReadError::Empty))
        });
        (Box::new(iter::once(first).chain(entries)), Some(queue))
    }

    fn count_entries(&self) -> u64 {
        self.list_entries().count() as u64
    }

    fn reads_file(&self, canonical_path: &Path) -> bool {
        let is_reachable = self.selector.options.follow_links
            || fs::canonicalize(&self.root).is_ok_and(|root| canonical_path.starts_with(root));
        is_reachable && self.tree.is_none()
            && self.list_entries().any(|entry| {
                matches!(entry, Entry::File(file)
                    if fs::canonicalize(&*file.location.path).is_ok_and(|path| path == canonical_path))
            })
    }
}
