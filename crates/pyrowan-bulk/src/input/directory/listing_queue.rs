//! The subdirectories that a walk has found and not yet entered, which any thread may list.
//!
//! A tree with many directories and little source spends most of its time in the system calls that
//! list them. The walk stays sequential, which fixes the order of the output, and idle threads list
//! the directories that it will reach next.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    iter, mem,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

use super::listing::{Directory, EntryKind, Listing};
use crate::{
    input::{filter::Selection, source::ReadAhead},
    lock::lock,
    read_error::ReadError,
};

/// No directory is listed ahead of the walk while this many entries await it.
const MAX_BUFFERED_ENTRIES: usize = 1 << 14;

/// The indices of the entries that lead from the root to a directory. It sorts in the walk's order.
type TreePosition = Arc<[usize]>;

#[derive(Default)]
pub(super) struct ListingQueue {
    pending: Mutex<BTreeMap<TreePosition, Arc<Subdirectory>>>,
    /// The size of the listings that the walk has not taken, by [`count_entries`].
    buffered_entry_count: AtomicUsize,
}

/// A listing whose subdirectories are enqueued.
pub(super) struct QueuedListing {
    pub(super) directory: Arc<Directory>,
    pub(super) entries: Vec<QueuedEntry>,
}

pub(super) enum QueuedEntry {
    File { name: OsString, is_link: bool, selection: Selection },
    Directory(Arc<Subdirectory>),
}

pub(super) struct Subdirectory {
    parent: Arc<Directory>,
    pub(super) name: OsString,
    is_link: bool,
    position: TreePosition,
    /// A thread holds the lock while it lists the directory.
    state: Mutex<ListingState>,
}

enum ListingState {
    Pending,
    Listed(ListingResult),
    Taken,
}

/// `Ok(None)` is a directory that is no input.
type ListingResult = Result<Option<QueuedListing>, ReadError>;

impl Subdirectory {
    /// Of several links to a directory the first is followed, so those are listed only in order.
    fn can_be_listed_early(&self) -> bool {
        !self.is_link && !self.parent.is_linked
    }
}

impl ReadAhead for ListingQueue {
    fn has_pending_work(&self) -> bool {
        !lock(&self.pending).is_empty()
    }

    /// Lists the first pending directory unless too many entries are buffered.
    fn run_step(&self) -> bool {
        if self.buffered_entry_count.load(Ordering::Relaxed) >= MAX_BUFFERED_ENTRIES {
            return false;
        }
        let Some((_, subdirectory)) = lock(&self.pending).pop_first() else { return false };
        let mut state = lock(&subdirectory.state);
        if matches!(*state, ListingState::Pending) {
            let result = self.list(&subdirectory);
            self.buffered_entry_count.fetch_add(count_entries(&result), Ordering::Relaxed);
            *state = ListingState::Listed(result);
        }
        true
    }
}

impl ListingQueue {
    /// Returns the listing of `subdirectory`, which is the next directory of the walk.
    pub(super) fn take_listing(&self, subdirectory: &Subdirectory) -> ListingResult {
        if lock(&self.pending).remove(&subdirectory.position).is_none() {
            // While another thread lists it, this one lists the directories after it.
            while subdirectory.state.try_lock().is_err() && self.run_step() {}
        }
        let state = mem::replace(&mut *lock(&subdirectory.state), ListingState::Taken);
        let ListingState::Listed(result) = state else { return self.list(subdirectory) };
        self.buffered_entry_count.fetch_sub(count_entries(&result), Ordering::Relaxed);
        result
    }

    /// Enqueues the subdirectories in the listing of the directory at `position`.
    pub(super) fn enqueue(
        &self,
        (directory, entries): Listing,
        position: &[usize],
    ) -> QueuedListing {
        let convert = |(index, (name, kind))| match kind {
            EntryKind::File { is_link, selection } => {
                QueuedEntry::File { name, is_link, selection }
            }
            EntryKind::Directory { is_link } => {
                let subdirectory = Arc::new(Subdirectory {
                    parent: Arc::clone(&directory),
                    name,
                    is_link,
                    position: position.iter().copied().chain(iter::once(index)).collect(),
                    state: Mutex::new(ListingState::Pending),
                });
                if subdirectory.can_be_listed_early() {
                    let position = Arc::clone(&subdirectory.position);
                    lock(&self.pending).insert(position, Arc::clone(&subdirectory));
                }
                QueuedEntry::Directory(subdirectory)
            }
        };
        let entries = entries.into_iter().enumerate().map(convert).collect();
        QueuedListing { directory, entries }
    }

    fn list(&self, subdirectory: &Subdirectory) -> ListingResult {
        let Subdirectory { parent, name, is_link, position, .. } = subdirectory;
        Ok(parent.list_subdirectory(name, *is_link)?.map(|listing| self.enqueue(listing, position)))
    }
}

/// Returns the number of entries in `result`, with one more for the directory itself.
fn count_entries(result: &ListingResult) -> usize {
    1 + result.iter().flatten().map(|listing| listing.entries.len()).sum::<usize>()
}
