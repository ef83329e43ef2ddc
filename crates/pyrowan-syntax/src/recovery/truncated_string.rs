//! Finds a string that the end of the source cuts off.

use pyrowan_parser::{Kind, TextRange, TextSize};
use pyrowan_tokenizer::Tokens;

/// A string whose body continues to the end of the source.
#[derive(Clone, Copy)]
pub(crate) struct TruncatedString {
    /// The index of the `ERRORTOKEN` that the lexer made of the string's first line.
    pub(crate) token_index: usize,
    /// The range of the prefix and the opening quotes.
    pub(super) opening_range: TextRange,
    pub(super) is_triple_quoted: bool,
}

impl TruncatedString {
    /// Whether the string starts where another ends. In `"""a ... """b"""`, the quotes before `b` more
    /// likely open a string, and an earlier one is unclosed.
    pub(crate) fn is_adjacent_to_previous_string(self, tokens: &Tokens) -> bool {
        tokens.kind_before(self.token_index) == Kind::STRING
            && tokens.range(self.token_index - 1).end() == self.opening_range.start()
    }

    /// The first string in `tokens` that more text after `text` could close.
    pub(crate) fn find(text: &str, tokens: &Tokens) -> Option<TruncatedString> {
        let last_line_start = find_last_joined_line_start(text);
        tokens.indices_of(Kind::ERRORTOKEN).find_map(|token_index| {
            let range = tokens.range(token_index);
            let quoted =
                text[range].trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
            let quotes = ["\"\"\"", "'''", "\"", "'"]
                .into_iter()
                .find(|quotes| quoted.starts_with(quotes))?;
            let (body, is_triple_quoted) = (&quoted[quotes.len()..], quotes.len() == 3);
            // In `f"{a["`, the second quote opens a string in the field.
            let is_open = if is_triple_quoted {
                !body.ends_with(quotes)
            } else {
                usize::from(range.start()) >= last_line_start
            };
            let opening_range = TextRange::at(range.start(), range.len() - TextSize::of(body));
            is_open.then_some(TruncatedString { token_index, opening_range, is_triple_quoted })
        })
    }
}

/// The start of the last line of `text`, where a backslash joins a line to the next.
fn find_last_joined_line_start(mut text: &str) -> usize {
    while let Some(line_break) = text.rfind(['\n', '\r']) {
        let line = &text[..line_break];
        let line = if text[line_break..].starts_with('\n') { line.trim_suffix('\r') } else { line };
        if !line.ends_with('\\') {
            return line_break + 1;
        }
        text = line;
    }
    0
}
