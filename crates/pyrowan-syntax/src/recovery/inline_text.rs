//! Corrects the tokens of text within a line that is not Python: template tags, strings in curly
//! quotes, and non-breaking spaces.

use pyrowan_parser::{Kind, TextRange, TextSize};
use pyrowan_tokenizer::{TokenError, TokenErrorKind, Tokenized, Tokens, scan::NON_BREAKING_SPACES};

use crate::token;

/// The maximum length of a tag or a quoted string, which keeps the search for its end linear.
const MAX_INLINE_TEXT_LEN: usize = 500;
const CURLY_DOUBLE_QUOTES: [char; 3] = ['“', '”', '„'];

/// Whether `code` has a template tag that [`merge_inline_text`] may merge.
pub(super) fn has_template_tag(code: &str) -> bool {
    code.contains("{{") || code.contains("{%")
}

/// Makes one `ERRORTOKEN` of each template tag or curly-quoted string from `start_index` to the
/// offset `end`, together with the names that touch it, so that `test_{{ a }}_runs` is not a name
/// `test_`. Also makes each non-breaking space trivia.
pub(super) fn merge_inline_text(
    text: &str,
    tokenized: &mut Tokenized,
    start_index: usize,
    end: usize,
) {
    let tokens = &tokenized.tokens;
    let mut merged = Tokens::default();
    let (mut copied_count, mut index) = (0, start_index);
    let (mut line_start, mut reported_line_start) = (start_index, None);
    let search_end = tokens.ranges().partition_point(|range| usize::from(range.start()) < end);
    let is_opening =
        |&index: &usize| matches!(tokens.kind(index), Kind::LEFT_BRACE | Kind::ERRORTOKEN);
    while let Some(opening_index) = (index..search_end).find(is_opening) {
        let layout_index = (index..opening_index).rfind(|&index| tokens.kind(index).is_layout());
        (index, line_start) = (opening_index, layout_index.map_or(line_start, |index| index + 1));
        let (kind, range) = (tokens.kind(index), tokens.range(index));
        if kind == Kind::ERRORTOKEN
            && index > line_start
            && text[range].starts_with(NON_BREAKING_SPACES)
        {
            merged.extend_from(tokens, copied_count..index);
            copied_count = index + 1;
        } else if let Some(mut end_index) = find_inline_text_end(text, tokens, index) {
            let is_adjacent_to_previous =
                |index: usize| tokens.range(index - 1).end() == tokens.range(index).start();
            let is_word = |index| matches!(tokens.kind(index), Kind::NAME | Kind::NUMBER);
            let has_prefix =
                index > copied_count && is_word(index - 1) && is_adjacent_to_previous(index);
            let tag_end_index = end_index;
            while !tokens.kind(end_index).is_layout() && is_adjacent_to_previous(end_index) {
                let word_end = is_word(end_index).then_some(end_index + 1);
                let Some(next) = word_end.or_else(|| find_inline_text_end(text, tokens, end_index))
                else {
                    break;
                };
                end_index = next;
            }
            // On its own, `{{ a }}` is a valid set display wherever an expression can be.
            let is_expression = text[range.start().into()..].starts_with("{{")
                && !has_prefix
                && end_index == tag_end_index
                && !expects_name(tokens, line_start, index);
            if !is_expression {
                let first_index = index - usize::from(has_prefix);
                let range = tokens.range(first_index).cover(tokens.range(end_index - 1));
                merged.extend_from(tokens, copied_count..first_index);
                merged.push(Kind::ERRORTOKEN, range);
                // The lexer has reported a `$` or a curly quote.
                if kind == Kind::LEFT_BRACE
                    && reported_line_start.replace(line_start) != Some(line_start)
                {
                    tokenized.errors.push(TokenError { kind: TokenErrorKind::TemplateTag, range });
                }
                (copied_count, index) = (end_index, end_index);
                continue;
            }
        }
        index += 1;
    }
    if copied_count > 0 {
        merged.extend_from(tokens, copied_count..tokens.len());
        tokenized.tokens = merged;
    }
}

/// Whether only a name can be at `index`, in the line that starts at `line_start`: `import {{ a }}`,
/// `class {{ a }}`, `b.{{ a }}` or `def f({{ a }})`.
fn expects_name(tokens: &Tokens, line_start: usize, index: usize) -> bool {
    let previous_kind = tokens.kind_before(index);
    matches!(previous_kind, token::DEF_KW | token::CLASS_KW | token::AS_KW | token::DOT)
        || match tokens.kind(line_start) {
            token::IMPORT_KW | token::FROM_KW => true,
            token::DEF_KW => matches!(previous_kind, Kind::LEFT_PAREN | token::COMMA),
            _ => false,
        }
}

/// The index after the last token of the tag or curly-quoted string that starts at `index`.
fn find_inline_text_end(text: &str, tokens: &Tokens, index: usize) -> Option<usize> {
    if !matches!(tokens.kind(index), Kind::LEFT_BRACE | Kind::ERRORTOKEN) {
        return None;
    }
    let start = tokens.range(index).start();
    let rest = &text[start.into()..];
    let get_line = || {
        rest[..rest.floor_char_boundary(MAX_INLINE_TEXT_LEN)]
            .split(['\n', '\r'])
            .next()
            .unwrap_or_default()
    };
    let delimiters = [("{{", "}}"), ("{%", "%}"), ("${", "}"), ("‘", "’")];
    let len = if rest.starts_with(CURLY_DOUBLE_QUOTES) {
        // `“””a”””` has three quotes at each end.
        let line = get_line();
        let body = line.trim_start_matches(CURLY_DOUBLE_QUOTES);
        let closing_quotes = &body[body.find(CURLY_DOUBLE_QUOTES)?..];
        line.len() - closing_quotes.trim_start_matches(CURLY_DOUBLE_QUOTES).len()
    } else {
        let (opening, closing) =
            delimiters.iter().find(|(opening, _)| rest.starts_with(opening))?;
        opening.len() + get_line()[opening.len()..].find(closing)? + closing.len()
    };
    let range = TextRange::at(start, TextSize::new(len as u32));
    let mut end_index = index;
    while tokens.range(end_index).start() < range.end() && !tokens.kind(end_index).is_layout() {
        // Merging a part of an f-string would leave its other tokens unmatched.
        if (Kind::FSTRING_START..=Kind::TSTRING_END).contains(&tokens.kind(end_index)) {
            return None;
        }
        end_index += 1;
    }
    Some(end_index)
}
