//! The part of a source that is analyzed after an error.

use std::ops::{Range, RangeInclusive};

use pyrowan_parser::{Kind, TextRange, TextSize};
use pyrowan_tokenizer::{
    Tokens,
    scan::{find_line_end, get_line_break_len},
    trivia,
};

use super::{brackets::compute_imbalance, physical_lines::measure_indent};

/// The number of tokens after an error that are always analyzed with it.
const MIN_CONTEXT_TOKENS: usize = 64;
/// The parser can detect a missing bracket this many lines late.
const MAX_DETECTION_DELAY: usize = 2;

/// Consecutive logical lines, outside which the source is assumed to be valid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RecoveryRegion {
    pub(super) first_token_index: usize,
    /// The first token of a top-level statement. It is before `first_token_index` if the region
    /// starts in a block, as at a method.
    pub(super) top_level_token_index: usize,
    /// The end of the `NEWLINE` before the first token.
    pub(super) start: usize,
    /// An error before this offset has too few lines before it in the region.
    pub(super) errors_start: usize,
    /// `None` if the region extends to the end of the source.
    pub(super) end: Option<usize>,
}

impl RecoveryRegion {
    pub(crate) const WHOLE_SOURCE: RecoveryRegion = RecoveryRegion {
        first_token_index: 0,
        top_level_token_index: 0,
        start: 0,
        errors_start: 0,
        end: None,
    };

    /// The top-level statements around the parser's errors at `error_indices` in `tokens`, or only
    /// the methods around them if those have an unmatched bracket.
    pub(crate) fn from_parse_errors(
        text: &str,
        tokens: &Tokens,
        error_indices: RangeInclusive<usize>,
    ) -> RecoveryRegion {
        let (first_index, last_index) = error_indices.into_inner();
        let first_index = first_index.min(tokens.len());
        // After an error at the start of a line, the header at column 0 may be the misindented line.
        let extra_count = usize::from(tokens.kind_before(first_index).is_layout());
        let top_level_token_index =
            find_statement_starts(text, tokens, first_index).nth(extra_count).unwrap_or(0);
        let create_region = |first_token_index, column| {
            let start = get_start_offset(tokens, first_token_index);
            let end = find_region_end(text, tokens, last_index, column);
            RecoveryRegion {
                first_token_index,
                top_level_token_index,
                start,
                errors_start: start,
                end,
            }
        };
        find_method_start(text, tokens, top_level_token_index..first_index)
            .map(|(first_token_index, column)| create_region(first_token_index, column))
            .filter(|region| compute_imbalance(tokens, region.get_token_indices(tokens)) != [0; 3])
            .unwrap_or_else(|| create_region(top_level_token_index, 0))
    }

    /// The top-level statements around the lexer's errors, which start within `offsets`. The parser
    /// may find earlier errors in them, so the statement before them is added as context.
    pub(crate) fn from_lexical_errors(
        text: &str,
        tokens: &Tokens,
        offsets: TextRange,
    ) -> RecoveryRegion {
        let mut starts = find_statement_starts(text, tokens, tokens.find_index(offsets.start()));
        let (statement_index, context_index) = match (starts.next(), starts.next()) {
            (Some(statement_index), Some(context_index)) => (statement_index, context_index),
            _ => (0, 0),
        };
        RecoveryRegion {
            first_token_index: context_index,
            top_level_token_index: context_index,
            start: get_start_offset(tokens, context_index),
            errors_start: get_start_offset(tokens, statement_index),
            end: find_region_end(text, tokens, tokens.find_index(offsets.end()), 0),
        }
    }

    /// Whether the region is large enough for an error at `offset`.
    pub(crate) fn contains(&self, offset: TextSize) -> bool {
        self.errors_start <= offset.into() && self.end.is_none_or(|end| end > offset.into())
    }

    pub(super) fn starts_in_block(&self) -> bool {
        self.top_level_token_index < self.first_token_index
    }

    /// The indices of the `tokens` that start in the region, and of the dedents that open it.
    pub(super) fn get_token_indices(&self, tokens: &Tokens) -> Range<usize> {
        let is_before_end =
            |range: &TextRange| self.end.is_none_or(|end| end > range.start().into());
        self.first_token_index..tokens.ranges().partition_point(is_before_end)
    }
}

/// The end of the `NEWLINE` before `token_index`.
fn get_start_offset(tokens: &Tokens, token_index: usize) -> usize {
    token_index.checked_sub(1).map_or(0, |index| tokens.range(index).end().into())
}

/// Yields, in reverse, the index after each `NEWLINE` that closes every block and is at least
/// [`MAX_DETECTION_DELAY`] lines before `error_index`.
fn find_statement_starts(
    text: &str,
    tokens: &Tokens,
    error_index: usize,
) -> impl Iterator<Item = usize> {
    let precedes_column_zero = |&newline_index: &usize| {
        let mut following = newline_index + 1..tokens.len();
        let next_index = following.find(|&index| tokens.kind(index) != Kind::DEDENT);
        next_index
            .is_some_and(|index| measure_indent(text, tokens.range(index).start()).columns == 0)
    };
    find_earlier_newlines(tokens, 0..error_index)
        .filter(precedes_column_zero)
        .map(|index| index + 1)
}

/// Yields the `NEWLINE` tokens at `indices` in reverse, without those after the line whose damage
/// the parser may detect at the end of `indices`.
fn find_earlier_newlines(tokens: &Tokens, indices: Range<usize>) -> impl Iterator<Item = usize> {
    indices.rev().filter(|&index| tokens.kind(index) == Kind::NEWLINE).skip(MAX_DETECTION_DELAY)
}

/// Finds the last definition among `indices`, which reach from a top-level statement to an error.
/// If it is in exactly one block, returns the index after the `NEWLINE` before it, and its column.
fn find_method_start(text: &str, tokens: &Tokens, indices: Range<usize>) -> Option<(usize, usize)> {
    find_earlier_newlines(tokens, indices.clone()).find_map(|newline_index| {
        let index =
            (newline_index + 1..indices.end).find(|&index| tokens.kind(index) != Kind::DEDENT)?;
        let column = find_definition_column(text, tokens, index)?;
        find_end_before_blank_line(text, tokens, index)?;
        let depth =
            tokens.count_kind(Kind::INDENT, 0..index) - tokens.count_kind(Kind::DEDENT, 0..index);
        Some((depth == 1).then_some((newline_index + 1, column)))
    })?
}

/// The end of the last line of code before a definition that follows `error_index`, and is at
/// the top level or at `method_column`.
fn find_region_end(
    text: &str,
    tokens: &Tokens,
    error_index: usize,
    method_column: usize,
) -> Option<usize> {
    (error_index.saturating_add(MIN_CONTEXT_TOKENS)..tokens.len()).find_map(|index| {
        find_definition_column(text, tokens, index)
            .filter(|column| [0, method_column].contains(column))?;
        find_end_before_blank_line(text, tokens, index)
    })
}

/// The column of the token at `index`, if that is a `def` or `class` after only spaces.
fn find_definition_column(text: &str, tokens: &Tokens, index: usize) -> Option<usize> {
    let (prefix, code) = text.as_bytes().split_at(tokens.range(index).start().into());
    if !(code.starts_with(b"def ") || code.starts_with(b"class ")) || tokens.kind(index).is_layout()
    {
        return None;
    }
    let column = prefix.iter().rev().take_while(|&&byte| byte == b' ').count();
    prefix[..prefix.len() - column].ends_with(b"\n").then_some(column)
}

/// The end of the last line of code before the token at `index`, if a blank line follows it. That
/// rules out that the line is a decorator.
fn find_end_before_blank_line(text: &str, tokens: &Tokens, index: usize) -> Option<usize> {
    let previous_index = (0..index).rfind(|&index| !tokens.kind(index).is_layout())?;
    let previous_end = tokens.range(previous_index).end();
    let line_break = find_line_end(text.as_bytes(), previous_end.into());
    let gap = TextRange::new(previous_end, tokens.range(index).start());
    let mut gap = trivia(text, gap).filter(|&(kind, _)| kind != Kind::WHITESPACE);
    (gap.next()?.0 == Kind::NL && gap.next()?.0 == Kind::NL)
        .then(|| line_break + get_line_break_len(text.as_bytes(), line_break))
}
