//! Edits, through the crate that users depend on.

mod imports;
mod nodes;
mod properties;
mod removal;
mod statements;
mod text;

use pyrowan::{Edits, Fragment, Node, Parsed, RewriteError, TextRange, node, parse};

fn create_range(start: u32, end: u32) -> TextRange {
    TextRange::new(start.into(), end.into())
}

/// Returns the first innermost node, or else token, whose code is `code`.
#[track_caller]
fn find_node<'t>(parsed: &'t Parsed, code: &str) -> Node<'t> {
    let mut matching =
        parsed.root().postorder().filter(|node| &parsed.text()[node.code_range()] == code);
    let first = matching.next().unwrap_or_else(|| panic!("no node is {code:?}"));
    let is_leaf = |parent: &Node| matches!(parent.kind(), node::NAME | node::NUMBER | node::STRING);
    first.parent().filter(is_leaf).unwrap_or(first)
}

/// Applies one `replace` for each pair of a node's code and its replacement. In a replacement,
/// `«code»` is the node with that code. An empty replacement is a `remove`.
#[track_caller]
fn try_replace(parsed: &Parsed, replacements: &[(&str, &str)]) -> Result<String, RewriteError> {
    let mut edits = Edits::new();
    for &(old, new) in replacements {
        let to_fragment = |(index, part): (usize, &str)| match index % 2 {
            0 => Fragment::from(part),
            _ => find_node(parsed, part).into(),
        };
        let parts = new.split(['«', '»']).enumerate().filter(|(_, part)| !part.is_empty());
        edits.replace(&find_node(parsed, old), parts.map(to_fragment).collect::<Vec<_>>());
    }
    parsed.rewrite(&edits)
}

/// Checks [`try_replace`] with each kind of line end.
#[track_caller]
fn check_replace(text: &str, replacements: &[(&str, &str)], expected: &str) {
    for line_end in ["\n", "\r\n", "\r"] {
        let convert_line_ends = |text: &str| text.replace('\n', line_end);
        let converted: Vec<_> = replacements
            .iter()
            .map(|(old, new)| [convert_line_ends(old), convert_line_ends(new)])
            .collect();
        let converted: Vec<_> = converted.iter().map(|[old, new]| (&**old, &**new)).collect();
        let text = convert_line_ends(&format!("{text}\n"));
        assert_eq!(
            try_replace(&parse(&text), &converted),
            Ok(convert_line_ends(&format!("{expected}\n")))
        );
    }
}

#[track_caller]
fn get_error(text: &str, replacements: &[(&str, &str)]) -> RewriteError {
    try_replace(&parse(text), replacements).unwrap_err()
}
