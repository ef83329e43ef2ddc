//! Hand-written helpers for Python's nodes, beside the generated views.

use pyrowan_parser::{Kind, Node, TextRange, TextSize, View};

use crate::generated::node;

/// Returns `expression` without the parentheses around it: the `a + b` of `((a + b))`.
pub fn ungroup<'t>(expression: impl View<Element = Node<'t>>) -> Node<'t> {
    let mut node = *expression.element();
    while node.kind() == node::GROUP
        && let Some(value) = node.child_nodes().find(|child| child.kind() != Kind::ERROR)
    {
        node = value;
    }
    node
}

/// Returns the first starred expression that `value` is, or has as an item without parentheses
/// around the tuple: the `*b` of `a, *b`.
#[inline]
pub fn find_bare_star(value: Node<'_>) -> Option<Node<'_>> {
    match value.kind() {
        node::STARRED => Some(value),
        node::TESTLIST => value.children().find(|item| item.kind() == node::STARRED),
        _ => None,
    }
}

/// Returns the whitespace between the start of a line of `text` and `offset`, or `None` if the line
/// has anything else before `offset`.
pub fn find_indentation(text: &str, offset: TextSize) -> Option<TextRange> {
    let preceding_text = text[..offset.into()].trim_end_matches([' ', '\t', '\x0c']);
    let is_line_start =
        matches!(preceding_text, "" | "\u{feff}") || preceding_text.ends_with(['\n', '\r']);
    is_line_start.then(|| TextRange::new(TextSize::of(preceding_text), offset))
}
