//! Sizes the arenas that hold the abstract tree.
//!
//! A full arena triples its total size. So the first arena is sized for sparse code, and if it
//! fills up, a second one is sized for the remaining tokens.

use std::cell::OnceCell;

use bumpalo::Bump as Arena;
use pyrowan_parser::{Node, Tree};

/// Estimates of the bytes of abstract tree per token. Most files need between 26 and 32.
const LOW_BYTES_PER_TOKEN: usize = 28;
const HIGH_BYTES_PER_TOKEN: usize = 34;

/// The memory for the abstract tree of a whole source.
#[derive(Debug)]
pub struct Arenas {
    first: Arena,
    second: OnceCell<Arena>,
}

impl Arenas {
    /// Allocates the capacity that lowering `tree` is likely to need.
    #[inline]
    pub fn for_tree(tree: &Tree) -> Arenas {
        let capacity = LOW_BYTES_PER_TOKEN * tree.tokens().len();
        Arenas { first: Arena::with_capacity(capacity), second: OnceCell::new() }
    }

    /// Returns the number of bytes that the arenas hold on the heap.
    pub fn heap_size(&self) -> usize {
        self.first.allocated_bytes() + self.second.get().map_or(0, Arena::allocated_bytes)
    }
}

pub(super) struct Allocator<'a> {
    /// The arena that new nodes go to.
    pub(super) arena: &'a Arena,
    /// The arena to switch to when `arena` is nearly full.
    next_arena: Option<&'a OnceCell<Arena>>,
    /// The value of the string that is being decoded.
    pub(super) string_buffer: Vec<u8>,
}

impl<'a> Allocator<'a> {
    pub(super) fn new(arena: &'a Arena) -> Allocator<'a> {
        Allocator { arena, next_arena: None, string_buffer: Vec::new() }
    }

    pub(super) fn from_arenas(arenas: &'a Arenas) -> Allocator<'a> {
        Allocator { next_arena: Some(&arenas.second), ..Allocator::new(&arenas.first) }
    }

    /// Switches to the second arena if `statement` is unlikely to fit in the first.
    #[inline(always)]
    pub(super) fn reserve_for(&mut self, statement: Node<'a>) {
        if self.arena.chunk_capacity() < estimate_capacity(statement.token_indices().len()) {
            self.reserve_slow_path(statement);
        }
    }

    #[cold]
    fn reserve_slow_path(&mut self, statement: Node<'a>) {
        let (tokens, token_indices) = (statement.tree().tokens(), statement.token_indices());
        // The statements of a block reserve for themselves, and one long literal is no reason to
        // leave most of an arena unused.
        let has_block = tokens.kind(token_indices.end - 1).is_layout();
        let token_count = token_indices.len().min(if has_block { 32 } else { 1000 });
        if self.arena.chunk_capacity() < estimate_capacity(token_count)
            && let Some(next_arena) = self.next_arena.take()
        {
            let capacity = estimate_capacity(tokens.len() - token_indices.start);
            self.arena = next_arena.get_or_init(|| Arena::with_capacity(capacity));
        }
    }
}

#[inline(always)]
fn estimate_capacity(token_count: usize) -> usize {
    HIGH_BYTES_PER_TOKEN * token_count
}
