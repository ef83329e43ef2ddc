//! The `fragment` node, which wraps the result of a start rule.

use pyrowan::{Kind, Node};

/// Returns the only child of `node`, if `node` is the `fragment` that wraps a start rule.
pub fn unwrap_fragment(node: Node<'_>) -> Option<Node<'_>> {
    if node.kind() != Kind::FRAGMENT {
        return None;
    }
    let mut children = node.children().filter(|child| !child.kind().is_layout());
    children.next().filter(|_| children.next().is_none())
}
