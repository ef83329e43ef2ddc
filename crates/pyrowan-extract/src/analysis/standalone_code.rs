//! The code of a definition as source that parses by itself to the same tree.
//!
//! The definition's indentation is removed from every line that does not start inside a string.

use std::{borrow::Cow, iter, ops::Range};

use pyrowan::{Kind, Node, TextRange, TextSize, Tree};

use super::{
    indentation::{
        TAB_SIZE, WHITESPACE, find_logical_line_start, is_line_boundary, measure_width,
        split_indentation,
    },
    text::SourceText,
};

/// A line of up to this many bytes is copied with a fixed size, which needs no call to `memcpy`.
const LINE_BLOCK_LENGTH: usize = 96;

/// The replacement of a range of the source.
#[derive(Clone, Copy)]
pub(crate) struct Edit {
    pub(crate) range: TextRange,
    pub(crate) replacement: &'static str,
}

impl Edit {
    pub(crate) fn delete(start: TextSize, end: TextSize) -> Edit {
        Edit { range: TextRange::new(start, end), replacement: "" }
    }
}

/// How a line's indentation is reduced.
#[derive(Clone, Copy, PartialEq)]
enum DedentMode {
    /// The code is indented with spaces alone, so a line loses a number of them. This is the fast path.
    RemoveSpaces,
    /// A line loses the definition's indentation, and keeps the tabs after it.
    RemovePrefix,
    /// Tabs would reach other columns without the prefix, as in `"    \t"`, so they become spaces.
    ExpandTabs,
}

/// A definition or a file, with what is needed to dedent it.
pub(crate) struct StandaloneCode<'a> {
    text: &'a SourceText<'a>,
    token_indices: Range<usize>,
    /// Includes the indentation of the first line.
    range: TextRange,
    indentation: &'a str,
    mode: DedentMode,
}

impl<'a> StandaloneCode<'a> {
    /// Prepares the text in `range`, which is the code of `node`.
    pub(crate) fn new(text: &'a SourceText<'a>, node: Node<'a>, range: TextRange) -> Self {
        let (source, is_python2) = (text.parsed.text(), text.parsed.is_python2());
        let start = find_logical_line_start(source, range.start()).unwrap_or(range.start());
        let prefix = &source[TextRange::new(start, range.start())];
        let has_only_spaces = prefix.bytes().all(|byte| byte == b' ');
        let indentation =
            if has_only_spaces { prefix } else { split_indentation(prefix, is_python2).0 };
        let range = TextRange::new(start, range.end());
        let bytes = source[range].as_bytes();
        // A backslash in the indentation matters only on a line that ends up at column 0.
        let decorated_body = Some(node)
            .filter(|node| node.kind() == pyrowan::node::DECORATED)
            .and_then(|node| node.children().last()?.children().last());
        let header_end = decorated_body.unwrap_or(node).range().start();
        let header = &bytes[..bytes.len().min((header_end.max(start) - start).into())];
        let is_plain =
            || memchr::memchr2(b'\t', b'\x0c', bytes).is_none() && !header.contains(&b'\\');
        let mut code = StandaloneCode {
            text,
            token_indices: node.token_indices(),
            range,
            indentation,
            mode: DedentMode::RemoveSpaces,
        };
        if text.is_masked() || !(prefix.is_empty() || is_plain()) {
            let keeps_tabs = code.can_remove_prefix();
            code.mode = if keeps_tabs { DedentMode::RemovePrefix } else { DedentMode::ExpandTabs };
        }
        code
    }

    fn can_remove_prefix(&self) -> bool {
        let (source, tokens) = (self.text.parsed.text(), self.text.tree().tokens());
        let starts_line = |&index: &usize| {
            tokens.kind_before(index).is_layout() && !tokens.kind(index).is_layout()
        };
        let mut line_starts = (self.token_indices.clone().filter(starts_line))
            .filter_map(|index| find_logical_line_start(source, tokens.range(index).start()));
        measure_width(self.indentation).is_multiple_of(TAB_SIZE)
            && line_starts.all(|start| {
                let line = &source[start.into()..];
                split_indentation(line, self.text.parsed.is_python2())
                    .0
                    .starts_with(self.indentation)
            })
    }

    /// Returns the dedented code with `edits` applied. They are sorted by start, and one that starts
    /// inside an earlier edit is ignored.
    pub(crate) fn render(&self, edits: impl IntoIterator<Item = Edit>) -> Cow<'a, str> {
        let mut edits = edits.into_iter().peekable();
        let is_dedented = self.indentation.is_empty() && self.mode == DedentMode::RemoveSpaces;
        if is_dedented && edits.peek().is_none() {
            return self.text.original[self.range].into();
        }
        let mut output = String::with_capacity(usize::from(self.range.len()) + LINE_BLOCK_LENGTH);
        let mut strings = find_strings(self.text.tree(), self.token_indices.clone()).peekable();
        let mut copy = |range: TextRange, output: &mut String| match is_dedented {
            true => output.push_str(&self.text.original[range]),
            false => self.copy_dedented(range, &mut strings, output),
        };
        let mut offset = self.range.start();
        for Edit { range, replacement } in edits {
            if (offset..self.range.end()).contains(&range.start()) {
                copy(TextRange::new(offset, range.start()), &mut output);
                output.push_str(replacement);
                offset = range.end().min(self.range.end());
            }
        }
        copy(TextRange::new(offset, self.range.end()), &mut output);
        output.into()
    }

    /// Appends the text in `range` to `output`. `strings` gives the string literals from there on.
    fn copy_dedented(
        &self,
        range: TextRange,
        strings: &mut iter::Peekable<impl Iterator<Item = TextRange>>,
        output: &mut String,
    ) {
        let (original, lines) = (self.text.original, self.text.lines());
        let (mut offset, end) = (usize::from(range.start()), usize::from(range.end()));
        if is_line_boundary(&original[..offset]) {
            offset = self.copy_indentation(offset..end, output);
        }
        let mut string = strings.peek().copied();
        for line in lines.line(range.start()) + 1..lines.line_count() + 1 {
            let line_start = lines.line_start(line);
            if line_start > range.end() {
                break;
            }
            while string.is_some_and(|string| string.end() <= line_start) {
                strings.next();
                string = strings.peek().copied();
            }
            let is_in_string = string.is_some_and(|string| string.start() < line_start);
            let line_start = usize::from(line_start);
            // A backslash can continue an indentation over several lines.
            if line_start <= offset || is_in_string && !self.text.is_masked() {
                continue;
            }
            push_line(original, offset..line_start, output);
            offset = if is_in_string {
                // The mask has whitespace in place of the prompts of a pasted session.
                let line = &self.text.parsed.text()[line_start..end];
                let length = line.len() - line.trim_start_matches(WHITESPACE).len();
                output.push_str(&line[..length]);
                line_start + length
            } else {
                self.copy_indentation(line_start..end, output)
            };
        }
        output.push_str(&original[offset..end]);
    }

    /// Appends the reduced indentation of the line at the start of `range`, and returns the offset
    /// from which the source is to be copied.
    #[inline(always)]
    fn copy_indentation(&self, range: Range<usize>, output: &mut String) -> usize {
        if self.mode != DedentMode::RemoveSpaces {
            return self.copy_irregular_indentation(range, output);
        }
        let line = &self.text.original.as_bytes()[range.clone()];
        range.start + count_spaces(line, self.indentation.len())
    }

    #[cold]
    fn copy_irregular_indentation(&self, range: Range<usize>, output: &mut String) -> usize {
        let line = &self.text.parsed.text()[range.clone()];
        let (indentation, content) = split_indentation(line, self.text.parsed.is_python2());
        match indentation.strip_prefix(self.indentation) {
            Some(rest) if self.mode == DedentMode::RemovePrefix => output.push_str(rest),
            _ => {
                let width =
                    measure_width(indentation).saturating_sub(measure_width(self.indentation));
                output.extend(iter::repeat_n(' ', width));
            }
        }
        range.end - content.len()
    }
}

/// Appends the `range` of `text` to `output`.
#[inline(always)]
fn push_line(text: &str, range: Range<usize>, output: &mut String) {
    match text.get(range.start..range.start + LINE_BLOCK_LENGTH) {
        Some(block) if range.len() <= LINE_BLOCK_LENGTH => {
            let end = output.len() + range.len();
            output.push_str(block);
            output.truncate(end);
        }
        _ => output.push_str(&text[range]),
    }
}

/// Returns the number of spaces that `line` starts with, up to `max_count`.
#[inline(always)]
fn count_spaces(line: &[u8], max_count: usize) -> usize {
    match line.first_chunk() {
        Some(&head) if max_count <= size_of::<u64>() => {
            let difference = u64::from_le_bytes(head) ^ u64::from_le_bytes([b' '; 8]);
            max_count.min(difference.trailing_zeros() as usize / 8)
        }
        _ => line.iter().take(max_count).take_while(|&&byte| byte == b' ').count(),
    }
}

/// Returns the range of each string literal among `token_indices`. An f-string or t-string is one
/// range, since the whitespace of a field can be part of its value, as in `f"{a = }"`.
pub(crate) fn find_strings<'a>(
    tree: &'a Tree<'a>,
    token_indices: Range<usize>,
) -> impl Iterator<Item = TextRange> {
    let [string, fstring, tstring] =
        [Kind::STRING, Kind::FSTRING_START, Kind::TSTRING_START].map(|kind| kind.0 as u8);
    let kinds = &tree.tokens().kind_bytes()[token_indices.clone()];
    memchr::memchr3_iter(string, fstring, tstring, kinds).filter_map(move |position| {
        let token_index = token_indices.start + position;
        if kinds[position] == string {
            return Some(tree.tokens().range(token_index));
        }
        tree.elements_at(token_index).filter(|element| !element.is_token()).last().map(Node::range)
    })
}
