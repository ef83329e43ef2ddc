//! The data of a compact tree.

use std::{borrow::Cow, sync::OnceLock};

use pyrowan_tokenizer::{Kind, TextRange, TextSize, Tokens};

use crate::{kind_set::KindSet, tables::SharedTables};

/// A lossless concrete syntax tree in two flat arrays.
///
/// It holds its text and significant tokens. Trivia is the gaps between the tokens.
#[derive(Clone)]
pub struct Tree<'s> {
    pub(super) text: Cow<'s, str>,
    pub(super) tokens: Tokens,
    pub(super) tables: SharedTables,
    pub(super) elements: Vec<u64>,
    /// The index in `elements` at which the first children start.
    pub(super) first_child_offset: u32,
    pub(super) node_kinds: KindSet,
    /// The tokens at which an error node starts, in ascending order.
    pub(super) error_starts: Box<[u32]>,
    pub(super) exceeds_limit: bool,
    pub(crate) is_from_green: bool,
    /// Built on first use.
    pub(super) parents: OnceLock<Box<ParentIndex>>,
}

/// The side tables for moving up a tree, and for reaching the bottom of a long chain.
#[derive(Clone)]
pub(super) struct ParentIndex {
    /// Indexed by slot.
    pub(super) entries: Box<[ParentEntry]>,
    /// For each token, the slot of the innermost element there that does not have a shared slot.
    pub(super) innermost_slots: Box<[u32]>,
}

/// The parent and the previous sibling of the element in one slot.
#[derive(Clone, Copy, Default)]
pub(super) struct ParentEntry {
    pub(super) parent_slot: u32,
    pub(super) parent_token_index: u32,
    pub(super) previous_sibling_token_index: u32,
}

impl Tree<'_> {
    /// Returns the text that was parsed.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the significant tokens.
    #[inline]
    pub fn tokens(&self) -> &Tokens {
        &self.tokens
    }

    /// Returns every token, trivia included. Together they cover the text.
    pub fn tokens_with_trivia(&self) -> impl Iterator<Item = (Kind, TextRange)> {
        let prepend_trivia = |(index, token)| self.trivia_before(index).chain([token]);
        self.tokens.iter().enumerate().flat_map(prepend_trivia).chain(self.iter_final_trivia())
    }

    /// Returns the trivia after the last token, which exists if an edit removed the end marker.
    pub(super) fn iter_final_trivia(&self) -> impl Iterator<Item = (Kind, TextRange)> {
        let start = self.tokens.range(self.tokens.len() - 1).end();
        self.split_trivia(TextRange::new(start, TextSize::of(self.text())))
    }

    /// Returns the trivia between the significant token at `token_index` and the one before it.
    pub fn trivia_before(&self, token_index: usize) -> impl Iterator<Item = (Kind, TextRange)> {
        self.split_trivia(self.get_gap_before(token_index))
    }

    pub(super) fn split_trivia(&self, gap: TextRange) -> impl Iterator<Item = (Kind, TextRange)> {
        self.tables.lexicon().split_trivia(&self.text, gap)
    }

    pub(super) fn get_gap_before(&self, token_index: usize) -> TextRange {
        let previous = token_index.checked_sub(1).map(|index| self.tokens.range(index));
        TextRange::new(previous.unwrap_or_default().end(), self.tokens.range(token_index).start())
    }

    /// Returns the grammar's tables, which have the names of the kinds.
    #[inline]
    pub fn tables(&self) -> &SharedTables {
        &self.tables
    }

    /// Returns whether the tree has a node of one of these `kinds`, in constant time. Nodes that
    /// always have one token, such as names, are not counted.
    #[inline]
    pub fn has_any_kind(&self, kinds: &KindSet) -> bool {
        self.node_kinds.intersects(kinds)
    }

    /// Returns whether the text needs [`MAX_ELEMENTS`](crate::MAX_ELEMENTS) tokens or nodes, in which
    /// case the tree is one error node.
    pub fn exceeds_limit(&self) -> bool {
        self.exceeds_limit
    }

    /// Returns whether [`Tree::from_green`] built the tree, whose nodes can then have any children.
    pub fn is_from_green(&self) -> bool {
        self.is_from_green
    }

    /// Returns the number of bytes that the tree holds on the heap, excluding its text.
    pub fn heap_size(&self) -> usize {
        let index_size = self
            .parents
            .get()
            .map_or(0, |index| size_of_val(&*index.entries) + size_of_val(&*index.innermost_slots));
        self.tokens.len()
            + size_of_val(self.tokens.ranges())
            + self.elements.capacity() * size_of::<u64>()
            + size_of_val(&*self.error_starts)
            + index_size
    }

    /// Returns the same tree with its own copy of the text.
    pub fn into_owned(self) -> Tree<'static> {
        Tree {
            text: Cow::Owned(self.text.into_owned()),
            tokens: self.tokens,
            tables: self.tables,
            elements: self.elements,
            first_child_offset: self.first_child_offset,
            node_kinds: self.node_kinds,
            error_starts: self.error_starts,
            exceeds_limit: self.exceeds_limit,
            is_from_green: self.is_from_green,
            parents: self.parents,
        }
    }
}
