//! Finds the string that lacks its closing quotes.
//!
//! For triple quotes, that is rarely the string that the lexer reports. Its opening quotes pair
//! with those of the next string, code and text are swapped from there on, and the last quotes in
//! the file are unmatched.

use pyrowan_parser::{Kind, TextRange};
use pyrowan_tokenizer::{
    IndentWidth, TokenError, TokenErrorKind, Tokenized,
    scan::{find_line_end, find_line_start, get_line_break_len, skip_whitespace, to_range},
};

use super::{classifier::LineClassifier, truncated_string::TruncatedString};

const TRIPLE_QUOTE_LEN: usize = 3;

/// The range that the unterminated triple-quoted string in `tokenized` most likely has. If it is
/// the last string, it includes no line that starts at or after `last_limit`.
pub(super) fn find_unterminated_string(
    classifier: &LineClassifier,
    tokenized: &Tokenized,
    last_limit: usize,
) -> Option<TextRange> {
    let text = classifier.text;
    let mut errors = tokenized.errors.iter();
    let unmatched =
        errors.find(|error| error.kind == TokenErrorKind::UnterminatedTripleQuotedString)?.range;
    let quotes = &text[unmatched][usize::from(unmatched.len()) - TRIPLE_QUOTE_LEN..];
    let mut fstring_start = 0;
    let mut strings = tokenized.tokens.iter().filter_map(|(kind, range)| {
        let has_same_quotes = text[range].ends_with(quotes);
        let start = match kind {
            Kind::FSTRING_START | Kind::TSTRING_START if has_same_quotes => {
                fstring_start = range.start().into();
                return None;
            }
            Kind::STRING | Kind::ERRORTOKEN => range.start().into(),
            Kind::FSTRING_END | Kind::TSTRING_END => fstring_start,
            _ => return None,
        };
        (has_same_quotes && range.end() <= unmatched.start())
            .then(|| (start, usize::from(range.end()) - TRIPLE_QUOTE_LEN))
    });
    let last_string = (unmatched.start().into(), last_limit);
    let (start, limit) = strings
        .find(|&(start, closing_start)| ends_with_opening_quotes(classifier, start, closing_start))
        .map_or(last_string, |(start, closing_start)| {
            (start, find_line_start(text.as_bytes(), closing_start))
        });
    Some(to_range(start, estimate_string_end(classifier, start, limit)))
}

/// The range of `string`, given that the source before it is valid, and so may just be cut off.
///
/// Its body is not code, whatever it looks like. The exception is a definition at column 0, or
/// after a docstring one that is indented less than the docstring.
pub(super) fn find_truncated_string_range(
    classifier: &LineClassifier,
    string: TruncatedString,
) -> TextRange {
    let (text, start) = (classifier.text, usize::from(string.opening_range.start()));
    let (string_column, code_start) = measure_line(text, find_line_start(text.as_bytes(), start));
    let max_column = if code_start == start { string_column.saturating_sub(1) } else { 0 };
    // The end of the last line of the string, and the same before any decorators.
    let (mut end, mut end_before_decorators) = (find_line_end(text.as_bytes(), start), None);
    for (column, code_start, code) in split_lines(text, end, text.len()) {
        let may_be_code =
            string.is_triple_quoted && classifier.has_python_kinds && column <= max_column;
        if may_be_code && is_definition_header(code) {
            return to_range(start, end_before_decorators.unwrap_or(end));
        }
        let is_decorator = may_be_code && code.starts_with('@');
        end_before_decorators = is_decorator.then(|| end_before_decorators.unwrap_or(end));
        end = code_start + code.len();
    }
    to_range(start, end)
}

/// Whether `code` starts as `def f(` or `class A:` does, and not as the prose `class of values`.
fn is_definition_header(code: &str) -> bool {
    let rest = code.trim_prefix("async ").strip_prefix("def ").or(code.strip_prefix("class "));
    rest.is_some_and(|rest| {
        let is_name_character = |character: char| character.is_alphanumeric() || character == '_';
        rest.trim_start()
            .trim_start_matches(is_name_character)
            .trim_start()
            .starts_with(['(', ':', '['])
    })
}

/// Whether the quotes at `closing_start`, which end the string at `start`, look like opening ones.
/// They do after `def f():`, `a =` or `f(`, and directly before a word.
fn ends_with_opening_quotes(
    classifier: &LineClassifier,
    start: usize,
    closing_start: usize,
) -> bool {
    let text = classifier.text;
    let Some(body) = text.get(start..closing_start).filter(|body| body.contains(['\n', '\r']))
    else {
        return false;
    };
    let code = body.trim_end_matches(['r', 'f', 'b', 'u']).trim_end();
    let last_line = code.rsplit(['\n', '\r']).next().unwrap_or_default().trim_start();
    let follows_header = code.ends_with("):")
        || code.ends_with(':')
            && (classifier.text_starts_statement(last_line) || last_line.contains("->"));
    follows_header
        || code.ends_with(" =")
        || code.ends_with('(')
        || text[closing_start + TRIPLE_QUOTE_LEN..].starts_with(char::is_alphabetic)
}

/// The end of the string at `start`: the last line before `limit` that precedes any definition or
/// header that is indented no further than the string's own line.
fn estimate_string_end(classifier: &LineClassifier, start: usize, limit: usize) -> usize {
    let text = classifier.text;
    let (string_column, _) = measure_line(text, find_line_start(text.as_bytes(), start));
    let mut end = find_line_end(text.as_bytes(), start);
    for (column, code_start, code) in split_lines(text, end, limit) {
        let is_definition = classifier.has_python_kinds
            && ["def ", "async def ", "class ", "@"].iter().any(|word| code.starts_with(word));
        let is_header = || code.ends_with(':') && classifier.text_starts_statement(code);
        if column <= string_column && (is_definition || is_header()) {
            break;
        }
        end = code_start + code.len();
    }
    end
}

/// The column, offset and text of each non-blank line that starts after the line break at
/// `line_end` and before `limit`.
fn split_lines(
    text: &str,
    mut line_end: usize,
    limit: usize,
) -> impl Iterator<Item = (u32, usize, &str)> {
    let lines = std::iter::from_fn(move || {
        let line_start = line_end + get_line_break_len(text.as_bytes(), line_end);
        let (column, code_start) = (line_start < limit).then(|| measure_line(text, line_start))?;
        line_end = find_line_end(text.as_bytes(), code_start);
        Some((column, code_start, &text[code_start..line_end]))
    });
    lines.filter(|(_, _, code)| !code.is_empty())
}

/// The column and the offset of the first character after the indentation at `line_start`.
fn measure_line(text: &str, line_start: usize) -> (u32, usize) {
    let code_start = skip_whitespace(text.as_bytes(), line_start);
    (IndentWidth::default().advance(&text.as_bytes()[line_start..code_start]).columns, code_start)
}

/// Changes `error` to `EscapedClosingQuote` if that is why its string is unterminated: `'C:\dir\'`.
pub(super) fn detect_escaped_closing_quote(text: &str, error: &mut TokenError) {
    if error.kind == TokenErrorKind::UnterminatedString
        && let Some(quote @ ('"' | '\'')) = text[error.range].chars().next_back()
        && let body_start = usize::from(error.range.end())
        && let Some((body, suffix)) =
            text[body_start..find_line_end(text.as_bytes(), body_start)].rsplit_once(quote)
        && body.ends_with('\\')
        && !suffix.starts_with(char::is_alphanumeric)
    {
        error.kind = TokenErrorKind::EscapedClosingQuote;
    }
}
