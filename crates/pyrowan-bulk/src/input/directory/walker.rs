//! A depth-first walk of a directory, in the order of names.

use std::{path::Path, sync::Arc, vec};

use super::{
    item::WalkItem,
    listing::Directory,
    listing_queue::{ListingQueue, QueuedEntry, QueuedListing},
};
use crate::input::filter::Selector;

pub(super) struct DirectoryWalker<'s> {
    /// The input's path, until it is entered.
    pending_root: Option<&'s Path>,
    selector: &'s Arc<Selector>,
    queue: Arc<ListingQueue>,
    /// The directories from the root to the current one, each with its remaining entries.
    stack: Vec<(Arc<Directory>, vec::IntoIter<QueuedEntry>)>,
}

impl<'s> DirectoryWalker<'s> {
    /// `queue` must be empty, and serves only this walk.
    pub(super) fn new(
        root: &'s Path,
        selector: &'s Arc<Selector>,
        queue: Arc<ListingQueue>,
    ) -> DirectoryWalker<'s> {
        DirectoryWalker { pending_root: Some(root), selector, queue, stack: Vec::new() }
    }

    fn enter_directory(&mut self, QueuedListing { directory, entries }: QueuedListing) {
        self.stack.push((directory, entries.into_iter()));
    }
}

impl Iterator for DirectoryWalker<'_> {
    type Item = WalkItem;

    fn next(&mut self) -> Option<WalkItem> {
        if let Some(root) = self.pending_root.take() {
            match Directory::list_root(root, self.selector) {
                Ok(listing) => self.enter_directory(self.queue.enqueue(listing, &[])),
                Err(error) => return Some(WalkItem::from_error(root, error)),
            }
        }
        while !self.selector.options.is_cancelled() {
            let (directory, entries) = self.stack.last_mut()?;
            let report = |name, error| WalkItem::from_error(&directory.path.join(name), error);
            match entries.next() {
                None => drop(self.stack.pop()),
                Some(QueuedEntry::File { name, is_link, selection }) => {
                    if let Some(result) =
                        directory.visit_file(&name, is_link, &selection).transpose()
                    {
                        return Some(result.unwrap_or_else(|error| report(&name, error)));
                    }
                }
                Some(QueuedEntry::Directory(subdirectory)) => {
                    match self.queue.take_listing(&subdirectory) {
                        Ok(Some(listing)) => self.enter_directory(listing),
                        Ok(None) => {}
                        Err(error) => return Some(report(&subdirectory.name, error)),
                    }
                }
            }
        }
        None
    }
}
