//! Which parts of an invalid source are damaged, and whether the source is only cut off.

use pyrowan_parser::{Kind, Node, TextRange, TextSize};
use pyrowan_syntax::{ErrorKind, SyntaxError, ValidationErrorKind};
use pyrowan_tokenizer::{TokenErrorKind, Tokens};

use crate::parsed::Parsed;

impl Parsed<'_> {
    /// Whether the source is invalid only because it ends too early, so that more text could make
    /// it valid. This parses an invalid source again.
    ///
    /// ```
    /// assert!(pyrowan::parse("def f(a,").is_incomplete());
    /// assert!(!pyrowan::parse("def f(a,,").is_incomplete());
    /// assert!(!pyrowan::parse("def f(a): pass").is_incomplete());
    /// ```
    pub fn is_incomplete(&self) -> bool {
        // More text cannot fix a source that is past a limit, and a second parse would double its memory.
        let is_too_deep = |error: &SyntaxError| {
            matches!(error.kind, ErrorKind::Validation(ValidationErrorKind::TooDeep(_)))
        };
        if self.check().error_count > self.errors().len() || self.errors().iter().any(is_too_deep) {
            return false;
        }
        // These errors need no second parse either, unless they are in a character that is cut off.
        let is_permanent = |error: &&SyntaxError| {
            use TokenErrorKind::{MismatchedBracket, UnmatchedBracket};
            match error.kind {
                ErrorKind::Decode(_) => error.range.end() < TextSize::of(self.text()),
                ErrorKind::Token(MismatchedBracket { .. } | UnmatchedBracket(_)) => true,
                _ => false,
            }
        };
        self.errors().first().filter(|error| !is_permanent(error)).is_some_and(|first_error| {
            let parser = self.options.at_version(self.output.diagnostics.version);
            parser
                .find_truncation_start(self.text())
                .is_some_and(|start| start <= first_error.range.start())
        })
    }

    /// Whether what the tree says about the code in `range` may be wrong, because of an error.
    ///
    /// That is so if `range` overlaps a logical line that has an error or whose indentation was
    /// corrected, or is in a block whose header could not be parsed.
    ///
    /// ```
    /// let parsed = pyrowan::parse("def f(a b): pass\ndef g(): pass\n");
    /// let functions = parsed.root().find_all(pyrowan::node::FUNCDEF);
    /// let flags = functions.map(|function| parsed.has_errors_in(function.code_range()));
    /// assert!(flags.eq([true, false]));
    /// ```
    pub fn has_errors_in(&self, range: TextRange) -> bool {
        if self.errors().is_empty() {
            return false;
        }
        let damaged_ranges = self.damaged_ranges.get_or_init(|| self.find_damaged_ranges());
        let index = damaged_ranges.partition_point(|damaged| damaged.end() < range.start());
        damaged_ranges.get(index).is_some_and(|damaged| damaged.start() <= range.end())
    }

    fn find_damaged_ranges(&self) -> Box<[TextRange]> {
        let (errors, text) = (self.errors(), self.text());
        let mut ranges: Vec<_> =
            errors.iter().filter_map(|error| find_damaged_range(error, text)).collect();
        // If errors were omitted, everything after the last kept one counts as damaged.
        let last_error = errors.last().filter(|_| self.check().error_count > errors.len());
        let end = last_error.map_or(TextSize::of(text), |error| error.range.start());
        ranges.extend(last_error.map(|_| TextRange::new(end, TextSize::of(text))));
        let error_nodes = self.tree().error_nodes().map(find_error_node_range);
        ranges.extend(error_nodes.take_while(|range| range.start() <= end));
        ranges.extend(self.output.reindented_lines.iter().copied().map(TextRange::empty));
        ranges.sort_unstable_by_key(|range| range.start());
        let mut merged: Vec<TextRange> = Vec::new();
        for range in ranges {
            match merged.last_mut() {
                Some(previous) if range.end() <= previous.end() => {}
                Some(previous) if range.start() <= previous.end() => {
                    *previous = previous.cover(range)
                }
                _ => merged.push(extend_to_logical_line(self.tree().tokens(), range)),
            }
        }
        merged.into()
    }
}

/// The range in `text` that `error` damages, unless an error node marks it.
fn find_damaged_range(error: &SyntaxError, text: &str) -> Option<TextRange> {
    Some(match error.kind {
        // These may be reported at the next statement.
        ErrorKind::MissingBlock(_) | ErrorKind::Unexpected { .. } => return None,
        ErrorKind::Token(TokenErrorKind::AfterMisplacedLine { line_range, .. }) => line_range,
        // Unless later quotes show otherwise, the rest of the source may be the string's text.
        ErrorKind::Token(TokenErrorKind::UnterminatedTripleQuotedString)
            if let Some(quotes) =
                text[error.range].get(usize::from(error.range.len()).saturating_sub(3)..)
                && !text[error.range.end().into()..].contains(quotes) =>
        {
            TextRange::new(error.range.start(), TextSize::of(text))
        }
        _ => TextRange::empty(error.range.start()),
    })
}

/// The range of `node` without its final line break, which touches the next statement.
fn find_error_node_range(node: Node) -> TextRange {
    let range = node.code_range();
    if node.first_token_kind() == Kind::NEWLINE && range == node.first_token_range() {
        return TextRange::empty(range.start());
    }
    range
}

/// Extends `range` over the logical line that it starts in. Trivia between lines has no line.
fn extend_to_logical_line(tokens: &Tokens, range: TextRange) -> TextRange {
    let index = tokens.find_index(range.start());
    let line = tokens.logical_line_range(index.min(tokens.len() - 1));
    let line_range = tokens.range(line.start).cover_offset(tokens.range(line.end).start());
    if line.is_empty() || line_range.start() > range.start() {
        range
    } else {
        range.cover(line_range)
    }
}
