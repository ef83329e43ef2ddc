//! A handle to one node or token, and the iteration over its children.

use std::{
    hash::{Hash, Hasher},
    ops::Range,
};

use pyrowan_tokenizer::{Kind, TextRange, TextSize};

use super::{packed::PackedElement, storage::Tree};
use crate::element::ErrorRole;

/// A node or a significant token of a [`Tree`]. A token is a node without children.
///
/// It is two words, and cheap to copy. Two handles are equal if they are for the same element.
#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree<'t>,
    id: NodeId,
}

/// Identifies a node or token within one [`Tree`], without borrowing the tree.
///
/// [`Tree::get_node`] resolves an id in constant time. Ids are ordered by their first token; the
/// order of elements that start at the same token is unspecified.
// The low half is the index in `Tree::elements`, and the high half the index of the first token.
// Packing them lets a `Node` be passed in two registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u64);

impl NodeId {
    /// Returns the id as an integer, for foreign interfaces. The encoding may change in any release.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// Converts the result of [`NodeId::to_bits`] back to an id.
    pub const fn from_bits(bits: u64) -> NodeId {
        NodeId(bits)
    }
}

impl Tree<'_> {
    /// Returns the node that covers the whole text.
    #[inline]
    pub fn root(&self) -> Node<'_> {
        self.get_outermost(0)
    }

    /// Returns the outermost element that starts at the token at `token_index`.
    #[inline(always)]
    pub(super) fn get_outermost(&self, token_index: u32) -> Node<'_> {
        Node::new(self, token_index, token_index)
    }

    /// As [`Tree::get_outermost`], but never returns the root.
    #[inline(always)]
    pub(crate) fn get_outermost_below_root(&self, token_index: usize) -> Node<'_> {
        match token_index {
            0 => self.root().children().peek().expect("the root is a node"),
            _ => self.get_outermost(token_index as u32),
        }
    }

    /// Returns the element whose [`Node::id`] is `id`.
    ///
    /// An `id` that is not from this tree gives `None` or an unrelated element, and never a panic.
    pub fn get_node(&self, id: NodeId) -> Option<Node<'_>> {
        let node = Node { tree: self, id };
        let token_count = PackedElement(*self.elements.get(node.slot() as usize)?).token_count();
        let is_first_child = node.slot() >= self.first_child_offset;
        let is_valid = token_count > 0
            && node.token_indices().end <= self.tokens.len()
            && (is_first_child || node.slot() == node.first_token_index());
        is_valid.then_some(node)
    }
}

impl<'t> Node<'t> {
    #[inline(always)]
    pub(super) fn new(tree: &'t Tree<'t>, slot: u32, first_token_index: u32) -> Node<'t> {
        Node { tree, id: NodeId(u64::from(slot) | u64::from(first_token_index) << 32) }
    }

    #[inline(always)]
    pub(super) fn slot(self) -> u32 {
        self.id.0 as u32
    }

    #[inline(always)]
    pub(super) fn first_token_index(self) -> u32 {
        (self.id.0 >> 32) as u32
    }

    #[inline(always)]
    pub(super) fn packed(self) -> PackedElement {
        PackedElement(self.tree.elements[self.slot() as usize])
    }

    /// Returns the id of this element, which [`Tree::get_node`] converts back to a handle.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// Returns the tree that contains this element.
    #[inline(always)]
    pub fn tree(self) -> &'t Tree<'t> {
        self.tree
    }

    /// Returns the element's kind.
    #[inline(always)]
    pub fn kind(self) -> Kind {
        self.packed().kind()
    }

    /// Returns a node's name in the grammar, such as `funcdef`, or a token's, such as `NAME` or `+`.
    pub fn name(self) -> &'t str {
        self.tree.tables.name(self.kind()).unwrap_or_default()
    }

    /// Returns whether this element is a token.
    #[inline(always)]
    pub fn is_token(self) -> bool {
        self.kind().is_token()
    }

    /// Returns the indices of this element's tokens in [`Tree::tokens`].
    #[inline(always)]
    pub fn token_indices(self) -> Range<usize> {
        let start = self.first_token_index() as usize;
        start..start + self.packed().token_count() as usize
    }

    /// Returns the kind of this element's first token.
    #[inline(always)]
    pub fn first_token_kind(self) -> Kind {
        self.tree.tokens.kind(self.first_token_index() as usize)
    }

    /// Returns the byte range of this element's first token.
    #[inline(always)]
    pub fn first_token_range(self) -> TextRange {
        self.tree.tokens.range(self.first_token_index() as usize)
    }

    /// Returns the byte range from the first token to the last. The root covers the whole text.
    #[inline(always)]
    pub fn range(self) -> TextRange {
        if self.slot() == 0 {
            return TextRange::up_to(TextSize::of(self.tree.text()));
        }
        let Range { start, end } = self.token_indices();
        TextRange::new(self.tree.tokens.range(start).start(), self.tree.tokens.range(end - 1).end())
    }

    /// Returns the range without the trailing newlines and dedents. For a statement, that is the
    /// range that CPython gives it.
    #[inline]
    pub fn code_range(self) -> TextRange {
        let tokens = &self.tree.tokens;
        let Range { start, end } = self.token_indices();
        let last_index =
            (start..end).rfind(|&index| !tokens.kind(index).is_layout()).unwrap_or(start);
        TextRange::new(tokens.range(start).start(), tokens.range(last_index).end())
    }

    /// Returns the exact text, with the trivia between the tokens.
    #[inline(always)]
    pub fn text(self) -> &'t str {
        &self.tree.text[self.range()]
    }

    /// Returns the children, tokens included, in order.
    #[inline(always)]
    pub fn children(self) -> Children<'t> {
        let (packed, token_index) = (self.packed(), self.first_token_index());
        let token_count = if packed.kind().is_token() { 0 } else { packed.token_count() };
        Children {
            tree: self.tree,
            slot: self.tree.first_child_offset + packed.first_child(),
            token_index,
            end_token_index: token_index + token_count,
        }
    }

    /// Returns the children that are nodes.
    #[inline(always)]
    pub fn child_nodes(self) -> impl Iterator<Item = Node<'t>> + Clone {
        ChildNodes(self.children())
    }

    /// Returns what an `error` node represents in its parent, or `None` for any other element.
    pub fn error_role(self) -> Option<ErrorRole> {
        let (tokens, last_index) = (&self.tree.tokens, self.token_indices().end - 1);
        (self.kind() == Kind::ERROR)
            .then(|| ErrorRole::from_last_token(tokens.kind(last_index), tokens.range(last_index)))
    }

    /// Returns the first child, or `None` for a token or a node whose only child is a token.
    #[inline(always)]
    pub(crate) fn get_first_child_unless_leaf(self) -> Option<Node<'t>> {
        // A token's first child is the shared slot of its own kind.
        let packed = self.packed();
        let child = Node::new(
            self.tree,
            self.tree.first_child_offset + packed.first_child(),
            self.first_token_index(),
        );
        ((packed.token_count() > 1) | !child.is_token()).then_some(child)
    }

    /// Returns the first child that has the grammar's `label`.
    pub fn field(self, label: &str) -> Option<Node<'t>> {
        self.fields(label).next()
    }

    /// Returns every child that has the grammar's `label`.
    pub fn fields(self, label: &str) -> impl Iterator<Item = Node<'t>> + use<'t> {
        let entry = self.tree.tables.get_labels(self.kind()).find(|(name, _)| *name == label);
        entry.into_iter().flat_map(move |(_, selector)| selector.select_all(&self))
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.tree, other.tree)
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

/// The children of a [`Node`].
#[derive(Clone)]
pub struct Children<'t> {
    tree: &'t Tree<'t>,
    /// The slot and the first token of the next child.
    slot: u32,
    token_index: u32,
    end_token_index: u32,
}

impl<'t> Children<'t> {
    /// Returns the next child without advancing past it.
    #[inline(always)]
    pub fn peek(&self) -> Option<Node<'t>> {
        (self.token_index < self.end_token_index)
            .then(|| Node::new(self.tree, self.slot, self.token_index))
    }

    /// Returns the next child, which the caller knows to exist.
    #[inline(always)]
    pub(crate) fn take_next(&mut self) -> Node<'t> {
        let child = Node::new(self.tree, self.slot, self.token_index);
        self.token_index += child.packed().token_count();
        self.slot = self.token_index;
        child
    }

    /// Advances past the next child, which the caller knows to be one token.
    #[inline(always)]
    pub(crate) fn skip_token(&mut self) {
        self.token_index += 1;
        self.slot = self.token_index;
    }

    /// Ends this iterator where `rest`, a later position among the same children, starts.
    #[inline(always)]
    pub(crate) fn truncate_at(&mut self, rest: &Children<'t>) {
        self.end_token_index = rest.token_index;
    }

    /// Returns the parent's last token. If the parent is itself a token, returns the one before it.
    #[cold]
    pub(crate) fn get_last_token(&self) -> Node<'t> {
        let token_index = self.end_token_index.saturating_sub(1) as usize;
        self.tree.get_token(token_index).expect("a tree has at least one token")
    }
}

impl<'t> Iterator for Children<'t> {
    type Item = Node<'t>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'t>> {
        (self.token_index < self.end_token_index).then(|| self.take_next())
    }
}

/// The iterator that [`Node::child_nodes`] returns.
#[derive(Clone)]
struct ChildNodes<'t>(Children<'t>);

impl<'t> Iterator for ChildNodes<'t> {
    type Item = Node<'t>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'t>> {
        let children = &mut self.0;
        let node = children.find(|child| !child.is_token())?;
        // Whether a separator follows is unpredictable in a block, so it is skipped without a branch.
        children.token_index += u32::from(children.peek().is_some_and(Node::is_token));
        children.slot = children.token_index;
        Some(node)
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.0.map(|child| usize::from(!child.is_token())).sum()
    }
}
