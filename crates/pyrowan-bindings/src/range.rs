//! The range that a binding reports for a node.

use pyrowan::{Node, TextRange, TextSize, Tree};

/// Returns the range of `node` without the line ends and comments that close it. A node that
/// contains the end of the input, such as the root, keeps them.
pub fn get_visible_range(node: Node) -> TextRange {
    let contains_end_of_input = node.token_indices().end == node.tree().tokens().len();
    if contains_end_of_input { node.range() } else { node.code_range() }
}

/// Returns the innermost node of `tree` whose [visible range](get_visible_range) contains the byte
/// at `offset`. It is never a token.
pub fn find_node_at<'t>(tree: &'t Tree, offset: TextSize) -> Option<Node<'t>> {
    tree.node_at(offset)?.ancestors().find(|&node| get_visible_range(node).contains(offset))
}
