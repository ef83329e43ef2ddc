//! The position attributes of a node.

use pyrowan_tokenizer::LineIndex;

use crate::nodes::reflect::Node;

/// Returns `lineno` and the other attributes of `node`, unless it has no range or `lines` is `None`.
pub(super) fn get_position_attributes(
    node: Node<'_>,
    lines: Option<&LineIndex<'_>>,
) -> Option<[(&'static str, u32); 4]> {
    let (lines, range) = (lines?, node.range()?);
    let (start, end) = (lines.byte_position(range.start()), lines.byte_position(range.end()));
    Some([
        ("lineno", start.line),
        ("col_offset", start.column),
        ("end_lineno", end.line),
        ("end_col_offset", end.column),
    ])
}
