//! Writes the compact tree as its elements are finished: one store for a token, two for a node.

use std::{borrow::Cow, sync::OnceLock};

use pyrowan_tokenizer::{InsertedToken, Kind, TextSize, Tokens};

use super::{
    Tree,
    packed::{MAX_ELEMENTS, PackedElement},
};
use crate::{
    KindSet,
    sink::{Batch, Sink},
    tables::{SharedTables, Tables},
};

/// The element of each kind of token, for the one-token nodes to share.
static SHARED_ELEMENTS: [u64; 256] = {
    let (mut elements, mut kind) = ([0; _], 0);
    while kind < elements.len() {
        elements[kind] = PackedElement::new(Kind(kind as u16), 1, kind).0;
        kind += 1;
    }
    elements
};

/// From this number of tokens on, growing or shrinking `elements` would set the peak memory with its
/// copy. It then has ample capacity instead, whose untouched pages cost nothing.
const LARGE_TOKEN_COUNT: usize = 1 << 20;

/// Most repairs insert at most this many tokens, and then move no element.
const INITIAL_RESERVED_SLOTS: usize = 2;
/// Freeing this few slots is not worth a call to the allocator.
const MAX_UNUSED_SLOTS: usize = 32;

pub(crate) struct TreeBuilder {
    elements: Vec<u64>,
    /// The index in `elements` at which the first children start.
    first_child_offset: usize,
    node_kinds: KindSet,
    /// The first token of each error node, including those that were rolled back.
    error_starts: Vec<u32>,
    /// The tokens that recovery has inserted. Every token index in the builder counts them.
    inserted_tokens: Vec<InsertedToken>,
    /// The number of slots before `first_child_offset` that are reserved for inserted tokens.
    reserved_slot_count: usize,
}

impl TreeBuilder {
    pub(crate) fn new(tables: &Tables, token_count: usize) -> TreeBuilder {
        // One more for the end of the input, which a step may read without consuming it.
        let first_child_offset = token_count + 1 + INITIAL_RESERVED_SLOTS;
        let node_capacity = if token_count < LARGE_TOKEN_COUNT {
            token_count * 7 / 16 + 4
        } else {
            token_count * 3
        };
        let mut elements =
            Vec::with_capacity(first_child_offset + tables.tokens.len() + node_capacity);
        elements.resize(first_child_offset, 0);
        elements.extend_from_slice(&SHARED_ELEMENTS[..tables.tokens.len()]);
        TreeBuilder {
            elements,
            first_child_offset,
            node_kinds: KindSet::default(),
            error_starts: Vec::new(),
            inserted_tokens: Vec::new(),
            reserved_slot_count: INITIAL_RESERVED_SLOTS,
        }
    }

    /// The number of first children so far, which identifies a point to roll back to.
    pub(crate) fn first_child_count(&self) -> usize {
        self.elements.len() - self.first_child_offset
    }

    /// Removes the nodes that were added after `first_child_count` had this value. `starts` has to
    /// include the first token of each such node, unless that token will be added again.
    pub(crate) fn roll_back(
        &mut self,
        first_child_count: usize,
        starts: impl Iterator<Item = usize>,
    ) {
        for start in starts {
            while let first_child = PackedElement(self.elements[start]).first_child() as usize
                && first_child >= first_child_count
            {
                self.elements[start] = self.elements[self.first_child_offset + first_child];
            }
        }
        self.elements.truncate(self.first_child_offset + first_child_count);
    }

    /// Adds an empty token of `kind` at `offset`, before the source's token at `source_index`.
    pub(crate) fn insert_token(&mut self, source_index: usize, kind: Kind, offset: TextSize) {
        if self.inserted_tokens.len() == self.reserved_slot_count {
            let slot_count = self.reserved_slot_count;
            let end = self.first_child_offset;
            self.elements.splice(end..end, std::iter::repeat_n(0, slot_count));
            self.first_child_offset += slot_count;
            self.reserved_slot_count += slot_count;
        }
        let token_index = source_index + self.inserted_tokens.len();
        self.add_token(token_index, kind);
        self.inserted_tokens.push(InsertedToken { token_index, kind, offset });
    }

    pub(crate) fn inserted_tokens(&self) -> &[InsertedToken] {
        &self.inserted_tokens
    }

    /// Adds a node of `kind` that consists of just the token at `token_index`, of `token_kind`.
    pub(crate) fn add_leaf_node(&mut self, token_index: usize, kind: Kind, token_kind: Kind) {
        self.elements[token_index] = PackedElement::new(kind, 1, token_kind.0.into()).0;
    }

    /// The kind of the outermost element so far that starts at `token_index`.
    pub(crate) fn get_outermost_kind(&self, token_index: usize) -> Kind {
        PackedElement(self.elements[token_index]).kind()
    }

    /// Wraps the token at `token_index` in an error node, inside the nodes that start there.
    pub(crate) fn mark_token_as_error(&mut self, token_index: usize) {
        let mut slot = token_index;
        let mut packed = PackedElement(self.elements[slot]);
        while packed.token_count() > 1 {
            slot = self.first_child_offset + packed.first_child() as usize;
            packed = PackedElement(self.elements[slot]);
        }
        if packed.kind().is_token() {
            self.elements[slot] = PackedElement::new(Kind::ERROR, 1, packed.kind().0.into()).0;
            self.node_kinds.insert(Kind::ERROR);
            self.error_starts.push(token_index as u32);
        }
    }

    /// Finishes the tree, and moves `tokens` into it. They have to include the inserted tokens.
    ///
    /// It is boxed because it is moved several times on its way to the caller.
    pub(crate) fn finish<'s>(
        &mut self,
        text: Cow<'s, str>,
        tokens: &mut Tokens,
        tables: SharedTables,
    ) -> Box<Tree<'s>> {
        if self.first_child_offset.max(self.elements.len() - self.first_child_offset + 1)
            >= MAX_ELEMENTS
        {
            return TreeBuilder::build_oversized_tree(text, tables);
        }
        let root = PackedElement(self.elements[0]);
        if root.kind().is_token() || (root.token_count() as usize) < tokens.len() {
            self.add_node(Kind::FRAGMENT, 0, tokens.len());
        }
        if tokens.len() < LARGE_TOKEN_COUNT
            && self.elements.spare_capacity_mut().len() > MAX_UNUSED_SLOTS
        {
            self.elements.shrink_to_fit();
        }
        let mut tree = Box::write(
            Box::new_uninit(),
            Tree {
                text,
                tokens: std::mem::take(tokens),
                tables,
                elements: std::mem::take(&mut self.elements),
                first_child_offset: self.first_child_offset as u32,
                node_kinds: self.node_kinds,
                error_starts: Box::default(),
                exceeds_limit: false,
                is_from_green: false,
                parents: OnceLock::new(),
            },
        );
        if !self.error_starts.is_empty() {
            tree.error_starts = self.take_error_starts(&tree);
        }
        tree
    }

    /// Returns the distinct tokens at which `tree` has an error node, in ascending order.
    #[cold]
    fn take_error_starts(&mut self, tree: &Tree) -> Box<[u32]> {
        let mut starts = std::mem::take(&mut self.error_starts);
        starts.sort_unstable();
        starts.dedup();
        starts.retain(|&start| tree.find_error_nodes_at(start).next().is_some());
        starts.into()
    }

    #[cold]
    fn build_oversized_tree(text: Cow<'_, str>, tables: SharedTables) -> Box<Tree<'_>> {
        let mut tokens = Tokens::from_oversized_source(&text);
        let mut builder = TreeBuilder::new(&tables, tokens.len());
        for (index, (kind, _)) in tokens.iter().enumerate() {
            builder.add_token(index, kind);
        }
        builder.add_node(Kind::ERROR, 0, tokens.len());
        Box::new(Tree { exceeds_limit: true, ..*builder.finish(text, &mut tokens, tables) })
    }

    /// Adds the token of `kind` at `token_index`.
    pub(crate) fn add_token(&mut self, token_index: usize, kind: Kind) {
        self.add_leaf_node(token_index, kind, kind);
    }

    /// Finishes a node over the tokens from `start` up to `end`.
    pub(crate) fn add_node(&mut self, kind: Kind, start: usize, end: usize) {
        let node = PackedElement::new(kind, end - start, self.first_child_count());
        let first_child = std::mem::replace(&mut self.elements[start], node.0);
        self.elements.push(first_child);
        self.node_kinds.insert(kind);
        self.error_starts.extend((kind == Kind::ERROR).then_some(start as u32));
    }
}

impl Sink for TreeBuilder {
    fn consume_batch(&mut self, batch: &Batch, tokens: &Tokens) {
        let slots = &mut self.elements[batch.first_token..];
        let kinds = &tokens.kind_bytes()[batch.first_token - self.inserted_tokens.len()..];
        for ((slot, &token), &element) in slots.iter_mut().zip(kinds).zip(batch.elements()) {
            *slot = PackedElement::new(element, 1, token.into()).0;
        }
        let first_node_index = self.first_child_count();
        self.elements.resize(self.elements.len() + batch.nodes().len(), 0);
        let (outermost, first_children) = self.elements.split_at_mut(self.first_child_offset);
        for (((kind, start, end), first_child), index) in
            batch.nodes().zip(&mut first_children[first_node_index..]).zip(first_node_index..)
        {
            *first_child = std::mem::replace(
                &mut outermost[start],
                PackedElement::new(kind, end - start, index).0,
            );
            self.node_kinds.insert(kind);
        }
        if self.node_kinds.contains(Kind::ERROR) {
            let errors = batch.nodes().filter(|&(kind, ..)| kind == Kind::ERROR);
            self.error_starts.extend(errors.map(|(_, start, _)| start as u32));
        }
    }
}
