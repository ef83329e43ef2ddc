//! Keeps the comments that an edit would delete, by moving them above the edit's line.

use pyrowan_parser::{Kind, TextRange, TextSize};

use crate::{
    indentation::{LINE_END_CHARACTERS, get_leading_whitespace},
    layout::Layout,
    source::EditableSource,
    splice::Splice,
};

/// Whether `code` has a comment after its last token.
pub(crate) fn ends_with_comment(source: &dyn EditableSource, code: &str) -> bool {
    code.contains('#') && {
        let last = source.tokenize(code).iter().rfind(|(kind, _)| !kind.is_layout());
        last.is_some_and(|(_, range)| code[range.end().into()..].contains('#'))
    }
}

/// Returns the comments in `range`.
pub(crate) fn find_comments(layout: &Layout, range: TextRange) -> Vec<TextRange> {
    if !layout.text[range].contains('#') {
        return Vec::new();
    }
    let tokens = layout.find_tokens(range);
    let gaps = tokens.start..layout.tokens.len().min(tokens.end + 1);
    let trivia = gaps.flat_map(|token_index| layout.tree.trivia_before(token_index));
    trivia
        .filter(|&(kind, comment)| kind == Kind::COMMENT && range.contains_range(comment))
        .map(|(_, comment)| comment)
        .collect()
}

/// Returns the comments in `range` that are neither in one of the `copied_ranges` nor, as text, in
/// `new_text`.
pub(crate) fn find_displaced_comments(
    layout: &Layout,
    range: TextRange,
    copied_ranges: &mut [TextRange],
    new_text: &str,
) -> Vec<TextRange> {
    copied_ranges.sort_unstable_by_key(|copied| copied.start());
    let (mut comments, mut start) = (Vec::new(), range.start());
    let inner_ranges = copied_ranges.iter().filter_map(|copied| copied.intersect(range));
    for copied in inner_ranges.chain([TextRange::empty(range.end())]) {
        if start < copied.start() {
            comments.extend(find_comments(layout, TextRange::new(start, copied.start())));
        }
        start = start.max(copied.end());
    }
    if !comments.is_empty() && new_text.contains('#') {
        let mut counts = std::collections::HashMap::<&str, usize>::new();
        for line in new_text.split(LINE_END_CHARACTERS) {
            for (offset, _) in line.match_indices('#') {
                *counts.entry(line[offset..].trim_end()).or_default() += 1;
            }
        }
        comments.retain(|&comment| match counts.get_mut(layout.text[comment].trim_end()) {
            Some(count @ 1..) => {
                *count -= 1;
                false
            }
            _ => true,
        });
    }
    comments
}

/// Inserts the displaced comments of the sorted `splices` above their lines. Returns those whose
/// line starts before `min_offset`, for the enclosing edit to insert.
pub(crate) fn insert_displaced_comments(
    layout: &Layout,
    splices: &mut Vec<Splice>,
    min_offset: TextSize,
) -> Vec<TextRange> {
    let (mut remaining, mut insertions) = (Vec::new(), Vec::new());
    for index in 0..splices.len() {
        let comments = std::mem::take(&mut splices[index].displaced_comments);
        if comments.is_empty() {
            continue;
        }
        let mut offset = find_comment_insertion_offset(layout, splices[index].range.start());
        for earlier in splices[..index].iter().rev() {
            if earlier.range.end() < offset {
                break;
            }
            if earlier.range.start() < offset && !earlier.text.ends_with(LINE_END_CHARACTERS) {
                offset = find_comment_insertion_offset(layout, earlier.range.start());
            }
        }
        if offset < min_offset {
            remaining.extend(comments);
            continue;
        }
        let indentation = get_leading_whitespace(&layout.text[offset.into()..]);
        let line_end = layout.detect_line_ending();
        let lines =
            comments.iter().flat_map(|&comment| [indentation, &layout.text[comment], line_end]);
        let text: String = lines.collect();
        insertions.push(Splice::replace(splices[index].edit_index, TextRange::empty(offset), text));
    }
    if !insertions.is_empty() {
        splices.append(&mut insertions);
        splices.sort_by_key(|splice| (splice.range.start(), splice.range.end()));
    }
    remaining
}

/// Returns the start of the last line at or before `offset` above which a comment can be inserted:
/// one that is not inside a string and does not follow a backslash.
fn find_comment_insertion_offset(layout: &Layout, offset: TextSize) -> TextSize {
    let range = TextRange::empty(offset);
    let offset = layout.find_enclosing_fstring(range).map_or(offset, TextRange::start);
    let last = layout.find_tokens(TextRange::empty(offset)).start.min(layout.tokens.len() - 1);
    let line_start = (0..=last).rev().find_map(|token_index| {
        let token = (layout.tokens.kind(token_index), layout.tokens.range(token_index));
        let line_ends =
            layout.tree.trivia_before(token_index).chain([token]).filter(|(kind, range)| {
                matches!(*kind, Kind::NL | Kind::NEWLINE | Kind::BOM)
                    && range.end() <= offset
                    && layout.find_enclosing_fstring(*range).is_none()
            });
        line_ends.last().map(|(_, range)| range.end())
    });
    line_start.unwrap_or_default()
}
