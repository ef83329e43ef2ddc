//! The target of an edit, as a binding receives it.

use pyrowan::{EditTarget, Node, TextRange};

use crate::{range::get_visible_range, text::IndexedText};

/// A node or a range that [`Edits`](pyrowan::Edits) accepts, without a reference to the tree.
#[derive(Clone, Copy, Debug)]
pub struct SpanTarget {
    range: TextRange,
    nesting_depth: u32,
    is_node: bool,
}

/// A pair of character offsets that is not a range of the text.
#[derive(Debug, thiserror::Error)]
#[error("({start}, {end}) is not a range of the text")]
pub struct InvalidRange {
    start: usize,
    end: usize,
}

impl SpanTarget {
    /// A copy of `target`, such as the match of a pattern.
    pub fn new(target: &impl EditTarget) -> SpanTarget {
        let (range, nesting_depth) = (target.edit_range(), target.nesting_depth());
        SpanTarget { range, nesting_depth, is_node: target.is_node() }
    }

    /// The [visible range](get_visible_range) of `node`. For the root, that is a raw edit of the
    /// whole text.
    pub fn from_node(node: Node) -> SpanTarget {
        let range = get_visible_range(node);
        SpanTarget {
            range,
            nesting_depth: node.nesting_depth(),
            is_node: node != node.tree().root(),
        }
    }

    /// The code of `node`. For the root, that is all its statements, without the outer comments.
    pub fn from_statement(node: Node) -> SpanTarget {
        SpanTarget { range: node.code_range(), nesting_depth: node.nesting_depth(), is_node: true }
    }

    /// A raw edit of the bytes in `range`.
    pub fn from_range(range: TextRange) -> SpanTarget {
        SpanTarget { range, nesting_depth: 0, is_node: false }
    }

    /// A raw edit of the characters `start..end` of `text`.
    ///
    /// # Errors
    /// If `start` is greater than `end`, or `end` is past the end of `text`.
    pub fn from_char_range(
        text: &IndexedText,
        start: usize,
        end: usize,
    ) -> Result<SpanTarget, InvalidRange> {
        let byte_offsets = [start, end]
            .map(|offset| text.with_line_index(|line_index| line_index.offset_of_char(offset)));
        match byte_offsets {
            [Some(start), Some(end)] if start <= end => {
                Ok(SpanTarget::from_range(TextRange::new(start, end)))
            }
            _ => Err(InvalidRange { start, end }),
        }
    }
}

impl EditTarget for SpanTarget {
    fn edit_range(&self) -> TextRange {
        self.range
    }

    fn nesting_depth(&self) -> u32 {
        self.nesting_depth
    }

    fn is_node(&self) -> bool {
        self.is_node
    }
}
