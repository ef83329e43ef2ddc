//! Removes the errors that are consequences of other errors.

use pyrowan_parser::{Kind, TextRange, UnexpectedToken};
use pyrowan_tokenizer::{TokenError, TokenErrorKind, Tokenized, Tokens};

use super::strings::detect_escaped_closing_quote;
use crate::{ErrorKind, SyntaxError};

/// Keeps the first lexical error of each logical line, and every error of indentation.
///
/// An unterminated string takes precedence, because it has consumed the line's closing brackets:
/// `f("a)`.
pub(super) fn keep_one_error_per_line(text: &str, tokenized: &mut Tokenized) {
    use TokenErrorKind::*;
    let tokens = &tokenized.tokens;
    let line_ends: Vec<_> =
        tokens.indices_of(Kind::NEWLINE).map(|index| tokens.range(index).start()).collect();
    let find_line =
        |error: &TokenError| line_ends.partition_point(|&end| end < error.range.start());
    let (mut kept_errors, mut line_errors): (Vec<_>, Vec<_>) =
        tokenized.errors.drain(..).partition(|error| {
            matches!(
                error.kind,
                TemplateTag
                    | MisplacedLine
                    | AfterMisplacedLine { .. }
                    | MixedTabs
                    | InconsistentDedent
                    | UnexpectedIndent
                    | ExpectedIndent
                    | TooManyIndents
                    | TooManyBrackets
            )
        });
    line_errors.sort_by_key(|error| {
        let consumes_brackets = matches!(
            error.kind,
            UnterminatedString | UnterminatedTripleQuotedString | UnclosedField
        );
        (find_line(error), !consumes_brackets, error.range.start())
    });
    line_errors.dedup_by_key(|error| find_line(error));
    line_errors.iter_mut().for_each(|error| detect_escaped_closing_quote(text, error));
    kept_errors.append(&mut line_errors);
    tokenized.errors = kept_errors;
}

/// The first of `parse_errors` on each logical line that has none of `lexical_errors`.
pub(crate) fn find_independent_errors<'a>(
    tokens: &'a Tokens,
    lexical_errors: &[TokenError],
    parse_errors: &'a [UnexpectedToken],
) -> impl Iterator<Item = &'a UnexpectedToken> {
    let mut lexical_offsets: Vec<_> =
        lexical_errors.iter().map(|error| error.range.start()).collect();
    lexical_offsets.sort_unstable();
    let mut suppress_until_index = 0;
    // A source that is cut off in its last line also leaves `try:` without a handler.
    let final_newline = tokens.indices_of(Kind::NEWLINE).next_back().unwrap_or(tokens.len());
    let last_line_start =
        tokens.range(tokens.logical_line_range(final_newline.min(tokens.len() - 1)).start).start();
    let mut has_error_in_last_line =
        lexical_offsets.last().is_some_and(|&offset| offset >= last_line_start);
    parse_errors.iter().filter(move |error| {
        let is_after_last_line = error.token_index > final_newline;
        if error.token_index < suppress_until_index || is_after_last_line && has_error_in_last_line
        {
            return false;
        }
        let line = tokens.logical_line_range(error.token_index.min(tokens.len() - 1));
        // After `f a` with an error, a line `(, b)` is the rest of the same statement.
        let is_continuation = suppress_until_index > 0
            && line.start == suppress_until_index
            && tokens.kind(line.start).bracket_depth_delta() > 0;
        suppress_until_index = line.end + 1;
        has_error_in_last_line |= line.end >= final_newline;
        // A marker or tag above a line can only explain an error at the line's first token.
        let start = match line.start.checked_sub(1) {
            _ if error.token_index > line.start => tokens.range(line.start).start(),
            Some(previous_index) => tokens.range(previous_index).end(),
            None => 0.into(),
        };
        let next_index = lexical_offsets.partition_point(|&offset| offset < start);
        !is_continuation
            && lexical_offsets
                .get(next_index)
                .is_none_or(|&offset| offset > tokens.range(line.end).start())
    })
}

/// Removes the `errors` between the markers of a merge conflict, whose two sides are alternatives
/// and not consecutive code.
pub(crate) fn remove_errors_in_conflicts(text: &str, errors: &mut Vec<SyntaxError>) {
    let is_marker = |error: &SyntaxError| error.kind == TokenErrorKind::MergeMarker.into();
    let markers: Vec<TextRange> =
        errors.iter().filter(|error| is_marker(error)).map(|error| error.range).collect();
    errors.retain(|error| {
        let next_index = markers.partition_point(|marker| marker.start() < error.range.start());
        let is_in_conflict = next_index > 0
            && markers.get(next_index).is_some_and(|&marker| !text[marker].starts_with('<'));
        !is_in_conflict || is_marker(error)
    });
}

/// Removes the indentation error of a misindented line that has another of `errors`, as a line of
/// prose between two methods does.
pub(crate) fn remove_redundant_indent_errors(tokens: &Tokens, errors: &mut Vec<SyntaxError>) {
    let get_misindented_line = |error: &SyntaxError| match error.kind {
        ErrorKind::Token(TokenErrorKind::AfterMisplacedLine { line_range, .. }) => {
            Some(line_range.start())
        }
        _ => None,
    };
    let other_errors = errors.iter().filter(|error| get_misindented_line(error).is_none());
    let mut other_offsets: Vec<_> = other_errors.map(|error| error.range.start()).collect();
    other_offsets.sort_unstable();
    errors.retain(|error| {
        get_misindented_line(error).is_none_or(|start| {
            let first_index = tokens.find_index(start);
            let line = tokens.logical_line_range(first_index.min(tokens.len() - 1));
            let next_index = other_offsets.partition_point(|&offset| offset < start);
            other_offsets
                .get(next_index)
                .is_none_or(|&offset| offset > tokens.range(line.end).start())
        })
    });
}
