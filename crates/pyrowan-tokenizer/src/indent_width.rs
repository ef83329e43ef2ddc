//! The width of a line's indentation.

use crate::scan::FORM_FEED;

/// The width of a line's leading whitespace, by two measures. Python 3 requires that they agree on
/// which of two lines is indented further.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IndentWidth {
    /// The width with a tab stop every eight columns.
    pub columns: u32,
    /// The width with each tab as one column.
    pub characters: u32,
}

impl IndentWidth {
    /// The width of `count` spaces.
    pub const fn from_spaces(count: u32) -> IndentWidth {
        IndentWidth { columns: count, characters: count }
    }

    /// The number of spaces that has this width. For a width with tabs, it exceeds the length of
    /// any source.
    pub(crate) fn to_space_count(self) -> u32 {
        if self.columns == self.characters { self.columns } else { 1 << 29 }
    }

    /// This width, followed by `whitespace`.
    pub fn advance(self, whitespace: &[u8]) -> IndentWidth {
        whitespace.iter().fold(self, |IndentWidth { columns, characters }, &byte| match byte {
            b'\t' => IndentWidth { columns: (columns / 8 + 1) * 8, characters: characters + 1 },
            FORM_FEED => IndentWidth::default(),
            _ => IndentWidth { columns: columns + 1, characters: characters + 1 },
        })
    }
}
