//! Matches the brackets of invalid source.

use std::{cell::LazyCell, ops::Range};

use pyrowan_parser::{Kind, TextRange};
use pyrowan_tokenizer::{BracketType, LineIndex, TokenError, Tokens};

use super::physical_lines::PhysicalLine;

/// The number of open brackets, from the innermost, that a closing bracket is compared with.
const MAX_SEARCH_DEPTH: usize = 4;

/// The maximum number of open brackets, and of errors at closing ones, which bounds their memory.
const MAX_BRACKET_COUNT: usize = 1 << 16;

/// For each [`BracketType`], the number of closing brackets minus the number of opening ones.
type Imbalance = [i32; 3];

pub(super) struct BracketMatcher {
    /// One entry for each physical line.
    pub(super) lines: Vec<LineBrackets>,
    pub(super) errors: Vec<TokenError>,
    stack: Vec<OpenBracket>,
    imbalance: Imbalance,
}

#[derive(Clone, Copy, Default)]
pub(super) struct LineBrackets {
    /// The index of the last line that closes a bracket that this line opens.
    pub(super) closing_line_index: usize,
    pub(super) has_unclosed: bool,
    pub(super) has_unopened: bool,
}

#[derive(Clone, Copy)]
struct OpenBracket {
    bracket_type: BracketType,
    range: TextRange,
    line_index: u32,
    /// The line of a closing bracket of another type. If no better one follows, it matches this
    /// one: `[1, 2)`.
    mismatch_line_index: Option<u32>,
}

/// The imbalance of the `indices` in `tokens`.
pub(super) fn compute_imbalance(tokens: &Tokens, indices: Range<usize>) -> Imbalance {
    let count_tokens = |kind: u16| tokens.count_kind(Kind(kind), indices.clone()) as i32;
    [Kind::LEFT_PAREN, Kind::LEFT_BRACKET, Kind::LEFT_BRACE]
        .map(|opening| count_tokens(opening.0 + 1) - count_tokens(opening.0))
}

impl BracketMatcher {
    /// Matches the brackets on `lines`, which are consecutive lines of `tokens` and `text`.
    pub(super) fn new(text: &str, tokens: &Tokens, lines: &[PhysicalLine]) -> BracketMatcher {
        let indices = lines
            .first()
            .zip(lines.last())
            .map_or(0..0, |(first, last)| first.token_indices.start..last.token_indices.end);
        let imbalance = compute_imbalance(tokens, indices);
        let match_brackets = |stops_at_statements| {
            BracketMatcher::match_brackets(text, tokens, lines, imbalance, stops_at_statements)
        };
        (imbalance == [0; 3])
            .then(|| match_brackets(false))
            .filter(|matcher| matcher.errors.is_empty())
            .unwrap_or_else(|| match_brackets(true))
    }

    /// With `stops_at_statements`, no pair spans a line that can only start a statement.
    fn match_brackets(
        text: &str,
        tokens: &Tokens,
        lines: &[PhysicalLine],
        imbalance: Imbalance,
        stops_at_statements: bool,
    ) -> BracketMatcher {
        let mut matcher = BracketMatcher {
            lines: vec![LineBrackets::default(); lines.len()],
            errors: Vec::new(),
            stack: Vec::new(),
            imbalance,
        };
        let source_lines = LazyCell::new(|| LineIndex::new(text));
        for (line_index, line) in (0..).zip(lines) {
            // In other brackets, a line can end in the colon of a dict or a slice: `if a else b:`.
            let is_in_parentheses = matcher
                .stack
                .last()
                .is_some_and(|open_bracket| open_bracket.bracket_type == BracketType::Round);
            // A generator in a condition also ends in a colon: `for b in c):`.
            let is_header = || {
                let get_imbalance = || compute_imbalance(tokens, line.token_indices.clone());
                line.class.is_header && get_imbalance()[BracketType::Round as usize] <= 0
            };
            if stops_at_statements && line.class.starts_statement
                || (stops_at_statements || is_in_parentheses) && is_header()
            {
                matcher.report_unclosed();
            }
            for token_index in line.token_indices.clone() {
                let kind = tokens.kind(token_index);
                let Some(bracket_type) = BracketType::from_kind(kind) else { continue };
                let range = tokens.range(token_index);
                if kind.bracket_depth_delta() > 0 {
                    if matcher.stack.len() == MAX_BRACKET_COUNT {
                        matcher.report_unclosed();
                    }
                    let mismatch_line_index = None;
                    let open_bracket =
                        OpenBracket { bracket_type, range, line_index, mismatch_line_index };
                    matcher.stack.push(open_bracket);
                } else {
                    let opening = matcher
                        .stack
                        .last()
                        .map(|open_bracket| (open_bracket.bracket_type, open_bracket.range));
                    let get_line = |opening: TextRange| source_lines.line(opening.start());
                    if matcher.errors.len() < MAX_BRACKET_COUNT {
                        matcher.errors.extend(bracket_type.check_closing(range, opening, get_line));
                    }
                    matcher.close_bracket(bracket_type, line_index);
                }
            }
        }
        matcher.report_unclosed();
        matcher
    }

    fn close_bracket(&mut self, bracket_type: BracketType, line_index: u32) {
        // In `(a, [b), c])`, the extra `)` must not close the `(`.
        let is_surplus = self.imbalance[bracket_type as usize] > 0;
        let search_depth = if is_surplus { 1 } else { MAX_SEARCH_DEPTH };
        let mut candidates = self.stack.iter().rev().take(search_depth);
        match candidates.position(|open_bracket| open_bracket.bracket_type == bracket_type) {
            Some(skipped_count) => {
                let matching_index = self.stack.len() - 1 - skipped_count;
                let opening_line = &mut self.lines[self.stack[matching_index].line_index as usize];
                opening_line.closing_line_index = line_index as usize;
                self.stack.truncate(matching_index);
            }
            None => {
                self.imbalance[bracket_type as usize] -= 1;
                match self.stack.last_mut() {
                    Some(open_bracket) => open_bracket.mismatch_line_index = Some(line_index),
                    None => self.lines[line_index as usize].has_unopened = true,
                }
            }
        }
    }

    /// Empties the stack, with an error for each line that has an unclosed bracket.
    fn report_unclosed(&mut self) {
        self.stack.retain(|open_bracket| {
            let line = &mut self.lines[open_bracket.line_index as usize];
            let mismatch_line_index = open_bracket.mismatch_line_index.unwrap_or(0) as usize;
            line.closing_line_index = line.closing_line_index.max(mismatch_line_index);
            open_bracket.mismatch_line_index.is_none()
        });
        // In `f(g(a`, the innermost bracket is the one to close first.
        let lines = self.stack.chunk_by(|left, right| left.line_index == right.line_index);
        for open_bracket in lines.filter_map(<[_]>::last) {
            self.lines[open_bracket.line_index as usize].has_unclosed = true;
            self.errors.push(open_bracket.bracket_type.build_unclosed_error(open_bracket.range));
        }
        self.stack.clear();
    }
}
