//! A tree as one array of integers, for a host in which a call into Rust is slow.

use std::cmp::Reverse;

use pyrowan::{Node, NodeId, Tree};

use crate::{range::get_visible_range, utf16::Utf16Index};

/// Numbers the nodes and tokens of one tree in pre-order, from 0 for the root.
#[derive(Debug)]
pub struct ElementTable {
    ids: Vec<NodeId>,
}

impl ElementTable {
    /// The number of integers for each element in [`ElementTable::build_rows`].
    pub const ROW_LENGTH: usize = 5;

    /// Numbers the elements of `tree`.
    pub fn new(tree: &Tree) -> ElementTable {
        let mut ids = Vec::with_capacity(2 * tree.tokens().len());
        ids.extend(tree.root().descendants().map(Node::id));
        ElementTable { ids }
    }

    /// Returns a row for each element of `tree`: its kind, the UTF-16 start and end of its
    /// [visible range](get_visible_range), its parent's index, and the index after its last
    /// descendant. The root is its own parent.
    pub fn build_rows(&self, tree: &Tree, offsets: &Utf16Index) -> Vec<[u32; Self::ROW_LENGTH]> {
        let count = self.ids.len() as u32;
        let mut rows: Vec<[u32; Self::ROW_LENGTH]> = Vec::with_capacity(self.ids.len());
        // The index and the token end of each ancestor of the current element.
        let mut ancestors: Vec<(u32, usize)> = Vec::new();
        for (index, element) in (0..).zip(tree.root().descendants()) {
            let tokens = element.token_indices();
            while let Some((finished, _)) = ancestors.pop_if(|(_, end)| *end <= tokens.start) {
                rows[finished as usize][4] = index;
            }
            let parent = ancestors.last().map_or(0, |(parent, _)| *parent);
            let (range, subtree_end) = if element.is_token() {
                (element.first_token_range(), index + 1)
            } else {
                ancestors.push((index, tokens.end));
                (get_visible_range(element), count)
            };
            let [start, end] = offsets.to_utf16_range(range);
            rows.push([element.kind().0.into(), start, end, parent, subtree_end]);
        }
        rows
    }

    /// Returns the element of `tree` at `index`.
    pub fn get_element<'t>(&self, tree: &'t Tree, index: u32) -> Option<Node<'t>> {
        tree.get_node(*self.ids.get(index as usize)?)
    }

    /// Returns the index of `element`, in logarithmic time.
    ///
    /// # Panics
    /// If `element` belongs to another tree.
    pub fn find_index(&self, element: Node) -> u32 {
        let compute_key = |element: Node| {
            let tokens = element.token_indices();
            (tokens.start, Reverse(tokens.end))
        };
        let key = Some(compute_key(element));
        let first =
            self.ids.partition_point(|&id| element.tree().get_node(id).map(compute_key) < key);
        let distance = self.ids[first..].iter().position(|&id| id == element.id());
        (first + distance.expect("the element is in the table's tree")) as u32
    }

    /// Returns the number of bytes that the table holds on the heap.
    pub fn heap_size(&self) -> usize {
        self.ids.capacity() * size_of::<NodeId>()
    }
}
