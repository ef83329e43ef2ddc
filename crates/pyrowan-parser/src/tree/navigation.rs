//! Navigation to parents and siblings, and from offsets to elements.

use std::iter::successors;

use pyrowan_tokenizer::{TextRange, TextSize};

use super::{
    node::Node,
    storage::{ParentEntry, ParentIndex, Tree},
};

/// How many first children are followed before the index is used. Few sources need the index.
const MAX_UNINDEXED_DEPTH: usize = 32;

impl Tree<'_> {
    fn get_parent_index(&self) -> &ParentIndex {
        self.parents.get_or_init(|| {
            let mut entries = vec![ParentEntry::default(); self.elements.len()].into_boxed_slice();
            let mut innermost_slots = vec![0; self.tokens.len()].into_boxed_slice();
            for node in self.root().descendants().filter(|node| !node.has_shared_slot()) {
                let (parent_slot, parent_token_index) = (node.slot(), node.first_token_index());
                innermost_slots[parent_token_index as usize] = parent_slot;
                let mut previous_sibling_token_index = parent_token_index;
                for child in node.children() {
                    entries[child.slot() as usize] = ParentEntry {
                        parent_slot,
                        parent_token_index,
                        previous_sibling_token_index,
                    };
                    previous_sibling_token_index = child.first_token_index();
                }
            }
            Box::new(ParentIndex { entries, innermost_slots })
        })
    }

    /// Returns the elements that start at the token at `token_index`, outermost first.
    pub fn elements_at(&self, token_index: usize) -> impl Iterator<Item = Node<'_>> {
        let outermost =
            (token_index < self.tokens.len()).then(|| self.get_outermost(token_index as u32));
        successors(outermost, |node| node.children().peek())
    }

    /// Returns the innermost element at `token_index` that has a slot of its own: the token, or the
    /// one-token node around it. The time is constant, although `a + b + ...` starts many nodes at `a`.
    fn find_innermost_unshared(&self, token_index: u32) -> Node<'_> {
        let mut element = self.get_outermost(token_index);
        for _ in 0..MAX_UNINDEXED_DEPTH {
            match element.children().peek().filter(|child| !child.has_shared_slot()) {
                Some(first_child) => element = first_child,
                None => return element,
            }
        }
        Node::new(self, self.get_parent_index().innermost_slots[token_index as usize], token_index)
    }

    /// Returns the token at `token_index` in [`Tree::tokens`], or `None` past the last.
    pub fn get_token(&self, token_index: usize) -> Option<Node<'_>> {
        let element = (token_index < self.tokens.len())
            .then(|| self.find_innermost_unshared(token_index as u32))?;
        Some(element.children().peek().unwrap_or(element))
    }

    /// Returns the significant token that covers the byte at `offset`, or `None` in trivia.
    pub fn token_at(&self, offset: TextSize) -> Option<Node<'_>> {
        let token_index = self.tokens.find_index(offset);
        self.tokens.ranges().get(token_index).filter(|range| range.contains(offset))?;
        self.get_token(token_index)
    }

    /// Returns the innermost node, never a token, that covers the byte at `offset`.
    pub fn node_at(&self, offset: TextSize) -> Option<Node<'_>> {
        let end = offset.checked_add(TextSize::new(1))?;
        self.covering(TextRange::new(offset, end))?.ancestors().find(|node| !node.is_token())
    }

    /// Returns the innermost node or token that covers `range`.
    pub fn covering(&self, range: TextRange) -> Option<Node<'_>> {
        let ranges = self.tokens.ranges();
        let after_start = ranges.partition_point(|token| token.start() <= range.start());
        let first_token = self.get_token(after_start.saturating_sub(1))?;
        let end_index = ranges.partition_point(|token| token.end() < range.end());
        let last_token = self.get_token(end_index).filter(|_| !range.is_empty());
        // The result is an ancestor of both tokens. In a chain of operators one of the two paths is
        // long, so they are searched in step.
        let paths = first_token.ancestors().zip(last_token.unwrap_or(first_token).ancestors());
        paths.flat_map(<[Node; 2]>::from).find(|node| node.range().contains_range(range))
    }
}

impl<'t> Node<'t> {
    /// Returns whether this is the token of a one-token node, whose slot serves its whole kind.
    fn has_shared_slot(self) -> bool {
        let Tree { first_child_offset, tables, .. } = self.tree();
        (*first_child_offset..first_child_offset + tables.tokens.len() as u32)
            .contains(&self.slot())
    }

    /// Returns the node that this element is a child of.
    pub fn parent(self) -> Option<Node<'t>> {
        let tree = self.tree();
        if self.has_shared_slot() {
            return Some(tree.find_innermost_unshared(self.first_token_index()));
        }
        let entry =
            (self.slot() != 0).then(|| tree.get_parent_index().entries[self.slot() as usize])?;
        Some(Node::new(tree, entry.parent_slot, entry.parent_token_index))
    }

    /// Returns this element, its parent, and so on up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'t>> + Clone {
        successors(Some(self), |node| node.parent())
    }

    /// Returns the parent's next child, which can be a node or a token.
    pub fn next_sibling(self) -> Option<Node<'t>> {
        let next_token_index = self.token_indices().end;
        let has_next = next_token_index < self.parent()?.token_indices().end;
        has_next.then(|| self.tree().get_outermost(next_token_index as u32))
    }

    /// Returns the parent's previous child, which can be a node or a token.
    pub fn previous_sibling(self) -> Option<Node<'t>> {
        let parent =
            self.parent().filter(|parent| parent.first_token_index() < self.first_token_index())?;
        let entry = self.tree().get_parent_index().entries[self.slot() as usize];
        if entry.previous_sibling_token_index == parent.first_token_index() {
            parent.children().next()
        } else {
            Some(self.tree().get_outermost(entry.previous_sibling_token_index))
        }
    }
}
