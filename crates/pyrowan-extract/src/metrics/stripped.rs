//! The edits that remove every comment and docstring from code.

use std::ops::Range;

use pyrowan::{Kind, TextRange, TextSize};

use crate::analysis::{
    docstring::Docstring,
    indentation::is_line_boundary,
    standalone_code::{Edit, find_strings},
    text::SourceText,
};

/// Returns the edits, sorted by start, that remove `docstrings` and the comments before each of
/// `token_indices`.
pub(crate) fn find_strip_edits<'a>(
    text: &SourceText<'a>,
    token_indices: Range<usize>,
    docstrings: impl Iterator<Item = Docstring<'a>>,
) -> Vec<Edit> {
    let (tree, source) = (text.tree(), text.parsed.text());
    let mut edits: Vec<Edit> =
        docstrings.flat_map(|docstring| docstring.get_removal_edits(text, false)).collect();
    let mut strings = find_strings(tree, token_indices.clone()).peekable();
    for token_index in token_indices {
        // The start of the whitespace and backslashes since the last other trivia.
        let mut whitespace_start: Option<TextSize> = None;
        for (kind, range) in tree.trivia_before(token_index) {
            if matches!(kind, Kind::WHITESPACE | Kind::CONTINUATION) {
                whitespace_start.get_or_insert(range.start());
                continue;
            }
            let start = whitespace_start.take().unwrap_or(range.start());
            if !text.is_comment((kind, range)) {
                continue;
            }
            while strings.next_if(|string| string.end() <= range.start()).is_some() {}
            edits.push(if strings.peek().is_some_and(|string| string.contains_range(range)) {
                // The whitespace in the field of an f-string can be part of its value.
                Edit::delete(range.start(), range.end())
            } else if is_line_boundary(&source[..start.into()]) {
                Edit::delete(start, text.skip_line_break(range.end()))
            } else {
                Edit { range: TextRange::new(start, range.end()), replacement: "" }
            });
        }
    }
    // The sort is stable, so a docstring's edit comes before those of the comments that it covers.
    edits.sort_by_key(|edit| edit.range.start());
    edits
}
