//! Finds text at the start of a line that belongs to another tool: a merge marker, a template tag,
//! a code fence, or an indent of non-breaking spaces.

use pyrowan_tokenizer::{
    SkippedText, TokenError, TokenErrorKind,
    scan::{NON_BREAKING_SPACES, find_line_end, skip_whitespace, to_range},
};

use super::physical_lines::{PhysicalLine, measure_indent};

const MERGE_MARKERS: [&str; 4] = ["<<<<<<<", "=======", ">>>>>>>", "|||||||"];
const TAG_DELIMITERS: [(&str, &str); 3] = [("{%", "%}"), ("{#", "#}"), ("<%", "%>")];
/// What follows the `%` of a control line in Mako, with or without `end` before it.
const MAKO_KEYWORDS: [&str; 9] =
    ["if", "elif", "else", "for", "while", "try", "except", "finally", "with"];

/// Text for the lexer to skip, and the error that reports it.
pub(super) struct NonPythonText {
    pub(super) skipped: SkippedText,
    pub(super) error: TokenError,
}

/// The non-Python text that starts at the first token of any of `lines`.
pub(super) fn find_non_python_text(text: &str, lines: &[PhysicalLine]) -> Vec<NonPythonText> {
    let mut matches: Vec<NonPythonText> = Vec::new();
    for start in lines.iter().map(PhysicalLine::start) {
        if matches!(
            text.as_bytes().get(start),
            Some(b'<'..=b'>' | b'|' | b'{' | b'%' | b'`' | 0x80..)
        ) && matches.last().is_none_or(|previous| previous.skipped.range.end <= start)
        {
            matches.extend(match_non_python_text(text, start));
        }
    }
    matches
}

fn match_non_python_text(text: &str, start: usize) -> Option<NonPythonText> {
    let bytes = text.as_bytes();
    let line = text[start..find_line_end(bytes, start)].trim_end();
    let mut indent_width = measure_indent(text, to_range(start, start).start());
    let mut end = start;
    let kind = if MERGE_MARKERS.iter().any(|marker| line.starts_with(marker)) {
        end = find_line_end(bytes, start);
        TokenErrorKind::MergeMarker
    } else if is_code_fence(line) {
        end = find_line_end(bytes, start);
        TokenErrorKind::CodeFence
    } else if is_mako_control_line(line) || is_between_tags(line) {
        end = find_line_end(bytes, start);
        TokenErrorKind::TemplateTag
    } else if text[start..].starts_with(NON_BREAKING_SPACES) {
        let is_whitespace = |character: &char| {
            matches!(character, ' ' | '\t') || NON_BREAKING_SPACES.contains(character)
        };
        for character in text[start..].chars().take_while(is_whitespace) {
            indent_width = indent_width.advance(if character == '\t' { b"\t" } else { b" " });
            end += character.len_utf8();
        }
        TokenErrorKind::InvalidCharacter(text[start..].chars().next()?)
    } else {
        while let Some(len) = find_tag_len(&text[end..]) {
            let tag_end = end + len;
            end = skip_whitespace(bytes, tag_end);
            indent_width = indent_width.advance(&bytes[tag_end..end]);
        }
        TokenErrorKind::TemplateTag
    };
    (end > start).then_some(NonPythonText {
        skipped: SkippedText { range: start..end, indent_width },
        error: TokenError { kind, range: to_range(start, end) },
    })
}

/// ```` ```python ````
fn is_code_fence(line: &str) -> bool {
    line.starts_with("```") && !line.trim_start_matches('`').contains('`')
}

/// `% if a:` or `%endfor`
fn is_mako_control_line(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('%').map(str::trim_start) else { return false };
    let word = rest.split([' ', '(', ':']).next().unwrap_or_default();
    MAKO_KEYWORDS.contains(&word.strip_prefix("end").unwrap_or(word))
}

/// Whether `line` starts and ends with a tag, as `{% if a %}b,{% endif %}` does. The text between
/// them is rarely a complete statement, unless it is a header.
pub(super) fn is_between_tags(line: &str) -> bool {
    TAG_DELIMITERS
        .iter()
        .any(|(opening, closing)| line.starts_with(opening) && line.ends_with(closing))
        && !line.contains(":{%")
}

/// The length of the tag that `rest` starts with, which can span lines.
fn find_tag_len(rest: &str) -> Option<usize> {
    let (opening, closing) =
        TAG_DELIMITERS.iter().find(|(opening, _)| rest.starts_with(opening))?;
    // Tags do not nest, and stopping at the next one keeps the searches linear.
    let content = rest[opening.len()..].split(opening).next()?;
    let len = opening.len() + content.find(closing)? + closing.len();
    // `{#` can also be a dict and a comment, and then a distant `#}` is unrelated.
    let precedes_whitespace = rest[len..].chars().next().is_none_or(char::is_whitespace);
    (precedes_whitespace || !rest[..len].contains(['\n', '\r'])).then_some(len)
}
