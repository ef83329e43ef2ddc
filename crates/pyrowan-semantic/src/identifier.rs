//! Identifiers as the compiler sees them: normalized, mangled, and joined by dots.

use std::borrow::Cow;

use pyrowan_parser::{Kind, Node, Tree};
use pyrowan_syntax::{node, token, view_ext::ungroup};
use unicode_normalization::UnicodeNormalization;

/// Returns `text` in normal form NFKC, in which Python compares identifiers.
pub fn normalize_identifier(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { Cow::Owned(text.nfkc().collect()) }
}

/// Returns the normalized text of the token at `token_index`.
pub(crate) fn get_identifier<'t>(tree: &'t Tree<'t>, token_index: u32) -> Cow<'t, str> {
    normalize_identifier(&tree.text()[tree.tokens().range(token_index as usize)])
}

/// Whether `name` is private to the enclosing class, as `__name` is.
pub(crate) fn is_class_private(name: &str) -> bool {
    name.starts_with("__") && !name.ends_with("__")
}

/// Returns `_Class__name` for `__name`, and any other `name` unchanged.
pub(crate) fn mangle_name<'t>(class_name: &str, name: Cow<'t, str>) -> Cow<'t, str> {
    match class_name.trim_start_matches('_') {
        prefix if !prefix.is_empty() && is_class_private(&name) => {
            format!("_{prefix}{name}").into()
        }
        _ => name,
    }
}

/// Splits `a.b.c` into the operand `a`, which may be any expression, and the attribute names
/// `["b", "c"]`. Parentheses are skipped. Returns `None` if a syntax error removed a name.
pub fn split_dotted_name(expression: Node<'_>) -> Option<(Node<'_>, Vec<Cow<'_, str>>)> {
    let (mut operand, mut attributes) = (ungroup(expression), Vec::new());
    while operand.kind() == node::ATTRIBUTE {
        let mut children = operand.children();
        operand = ungroup(children.next()?);
        attributes.push(normalize_identifier(find_name(children)?.text()));
    }
    attributes.reverse();
    Some((operand, attributes))
}

/// Returns the first `NAME` token among `children`.
pub(crate) fn find_name<'t>(mut children: impl Iterator<Item = Node<'t>>) -> Option<Node<'t>> {
    children.find(|child| child.kind() == token::NAME)
}

/// Returns the first child of `parent` that has `kind`.
pub(crate) fn find_child(parent: Node<'_>, kind: Kind) -> Option<Node<'_>> {
    parent.children().find(|child| child.kind() == kind)
}

/// Returns the index of the first token of `element`.
pub(crate) fn get_start_index(element: Node) -> u32 {
    element.token_indices().start as u32
}

/// Returns the index of the token after `element`.
pub(crate) fn get_end_index(element: Node) -> u32 {
    element.token_indices().end as u32
}
