//! Queries about the lines, brackets and indentation of a tree's text.

use std::{
    cell::{OnceCell, RefCell},
    collections::HashMap,
};

use pyrowan_parser::{Kind, Node, NodeId, TextRange, TextSize, Tree};
use pyrowan_tokenizer::Tokens;

use crate::indentation::{
    INLINE_WHITESPACE, LINE_END_CHARACTERS, get_leading_line_end, get_leading_whitespace,
};

/// Indices over one tree's tokens, each built on first use.
#[derive(Default)]
pub(crate) struct TokenIndices {
    fstring_ranges: OnceCell<Vec<TextRange>>,
    is_in_brackets: OnceCell<Vec<bool>>,
    newlines: OnceCell<Vec<usize>>,
    /// By token index, the elements that start there, if they are a long chain like `a.b().c()`.
    chains: RefCell<HashMap<usize, Vec<NodeId>>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Layout<'a> {
    pub(crate) tree: &'a Tree<'a>,
    pub(crate) text: &'a str,
    pub(crate) tokens: &'a Tokens,
    pub(crate) has_python_kinds: bool,
    indices: &'a TokenIndices,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(
        tree: &'a Tree<'a>,
        indices: &'a TokenIndices,
        has_python_kinds: bool,
    ) -> Layout<'a> {
        Layout { tree, text: tree.text(), tokens: tree.tokens(), has_python_kinds, indices }
    }

    /// Returns the indices of the tokens that overlap `range`.
    pub(crate) fn find_tokens(&self, range: TextRange) -> std::ops::Range<usize> {
        let (ranges, first) = (self.tokens.ranges(), self.tokens.find_index(range.start()));
        first..first + ranges[first..].partition_point(|token| token.start() < range.end())
    }

    /// Returns the outermost element that starts at `token_index` and has no code after `end`.
    pub(crate) fn find_outermost_element(
        &self,
        token_index: usize,
        end: TextSize,
    ) -> Option<Node<'a>> {
        const MAX_LINEAR_SEARCH: usize = 16;
        let is_within = |node: &Node| node.code_range().end() <= end;
        self.tree.elements_at(token_index).take(MAX_LINEAR_SEARCH).find(is_within).or_else(|| {
            let mut chains = self.indices.chains.borrow_mut();
            let chain = chains
                .entry(token_index)
                .or_insert_with(|| self.tree.elements_at(token_index).map(Node::id).collect());
            let index = chain.partition_point(|&id| {
                !self.tree.get_node(id).is_some_and(|node| is_within(&node))
            });
            self.tree.get_node(*chain.get(index)?)
        })
    }

    pub(crate) fn get_token_text(&self, token_index: usize) -> &'a str {
        self.tokens.ranges().get(token_index).map_or("", |&range| &self.text[range])
    }

    /// Returns the range between the token at `token_index` and the previous token.
    pub(crate) fn get_gap_before(&self, token_index: usize) -> TextRange {
        let previous = token_index.checked_sub(1).map(|index| self.tokens.range(index).end());
        TextRange::new(previous.unwrap_or_default(), self.tokens.range(token_index).start())
    }

    /// Returns the range of the outermost f-string or t-string that `range` is strictly inside.
    pub(crate) fn find_enclosing_fstring(&self, range: TextRange) -> Option<TextRange> {
        let fstrings = self.indices.fstring_ranges.get_or_init(|| find_fstring_ranges(self.tokens));
        let index = fstrings.partition_point(|fstring| fstring.start() < range.start());
        fstrings[..index].last().copied().filter(|fstring| range.end() < fstring.end())
    }

    /// Whether a bracket is open before the token at `token_index`.
    pub(crate) fn is_in_brackets(&self, token_index: usize) -> bool {
        let build_flags = || {
            let mut depth = 0;
            let update_depth = |(kind, _): (Kind, TextRange)| {
                let is_open = depth > 0;
                depth = if kind.is_layout() { 0 } else { depth + kind.bracket_depth_delta() };
                is_open
            };
            self.tokens.iter().map(update_depth).collect()
        };
        self.indices.is_in_brackets.get_or_init(build_flags)[token_index]
    }

    /// Returns the indices of the first token of the logical line that contains the token at
    /// `token_index`, and of that line's `NEWLINE`.
    pub(crate) fn find_logical_line(&self, token_index: usize) -> (usize, usize) {
        let newlines =
            self.indices.newlines.get_or_init(|| self.tokens.indices_of(Kind::NEWLINE).collect());
        let line_index = newlines.partition_point(|&newline| newline < token_index);
        let start = newlines[..line_index].last().map_or(0, |previous| previous + 1);
        let first = (start..token_index).find(|&index| !self.tokens.kind(index).is_layout());
        let newline = newlines.get(line_index).copied().unwrap_or(self.tokens.len() - 1);
        (first.unwrap_or(token_index), newline)
    }

    /// Returns the offset of the start of the whitespace that ends at `offset`.
    pub(crate) fn skip_whitespace_backward(&self, offset: TextSize) -> TextSize {
        TextSize::of(self.text[..offset.into()].trim_end_matches(INLINE_WHITESPACE))
    }

    /// Returns the offset of the end of the whitespace that starts at `offset`.
    pub(crate) fn skip_whitespace_forward(&self, offset: TextSize) -> TextSize {
        let rest = self.text[offset.into()..].trim_start_matches(INLINE_WHITESPACE);
        TextSize::of(self.text) - TextSize::of(rest)
    }

    /// Returns the offset after the line end at `offset`, or `offset` if there is none.
    pub(crate) fn skip_line_end(&self, offset: TextSize) -> TextSize {
        offset + TextSize::of(get_leading_line_end(&self.text[offset.into()..]))
    }

    pub(crate) fn is_line_start(&self, offset: TextSize) -> bool {
        let before = &self.text[..offset.into()];
        matches!(before, "" | "\u{feff}") || before.ends_with(LINE_END_CHARACTERS)
    }

    /// Returns the indentation of the logical line that contains the token at `token_index`.
    pub(crate) fn get_indentation(&self, token_index: usize) -> &'a str {
        let starts_line = self.tokens.kind_before(token_index).is_layout();
        let first = if starts_line { token_index } else { self.find_logical_line(token_index).0 };
        let start = self.tokens.range(first).start();
        let whitespace = &self.text[TextRange::new(self.skip_whitespace_backward(start), start)];
        whitespace.rsplit('\x0c').next().unwrap_or_default()
    }

    /// Returns the indentation of the physical line that contains `offset`.
    pub(crate) fn get_physical_indentation(&self, offset: TextSize) -> &'a str {
        let before = &self.text[..offset.into()];
        get_leading_whitespace(before.rsplit(LINE_END_CHARACTERS).next().unwrap_or_default())
    }

    /// Returns the indentation that a block adds inside a line with `indentation`: that of the
    /// file's first block, unless one of the two has tabs and the other has spaces.
    pub(crate) fn infer_indent_unit(&self, indentation: &str) -> &'a str {
        let first_block = self.tokens.indices_of(Kind::INDENT).next();
        match first_block.map_or("", |indent| self.get_indentation(indent + 1)) {
            _ if indentation.ends_with('\t') => "\t",
            "" => "    ",
            unit if unit.contains('\t') && !indentation.is_empty() => "    ",
            unit => unit,
        }
    }

    /// Returns the file's first line end, or `\n` if it has none.
    pub(crate) fn detect_line_ending(&self) -> &'static str {
        let offset = memchr::memchr2(b'\n', b'\r', self.text.as_bytes());
        offset.map_or("\n", |offset| get_leading_line_end(&self.text[offset..]))
    }
}

/// Returns the range of each outermost f-string and t-string.
fn find_fstring_ranges(tokens: &Tokens) -> Vec<TextRange> {
    let starts = tokens.indices_of_either(Kind::FSTRING_START, Kind::TSTRING_START);
    let mut ends = tokens.indices_of_either(Kind::FSTRING_END, Kind::TSTRING_END);
    let (mut starts, mut ranges) = (starts.peekable(), Vec::new());
    while let Some(start) = starts.next() {
        let mut end = ends.next();
        while starts.next_if(|&nested| end.is_some_and(|end| nested < end)).is_some() {
            end = ends.next();
        }
        ranges.extend(end.map(|end| tokens.range(start).cover(tokens.range(end))));
    }
    ranges
}
