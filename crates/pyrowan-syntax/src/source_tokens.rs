//! Queries on tokens that guards, version markers and diagnostics share.

use std::ops::Range;

use pyrowan_parser::Kind;
use pyrowan_tokenizer::Tokens;

/// The `tokens` of `text`. Spellings identify a word whether or not the version reserves it.
#[derive(Clone, Copy)]
pub(crate) struct SourceTokens<'a> {
    pub(crate) text: &'a str,
    pub(crate) tokens: &'a Tokens,
}

impl<'a> SourceTokens<'a> {
    /// Returns the text of the token at `index`, or `""` if `index` is out of bounds.
    pub(crate) fn get_text(self, index: usize) -> &'a str {
        self.tokens.ranges().get(index).map_or("", |&range| &self.text[range])
    }

    /// Returns the kind of the token at `index`, or [`Kind::EOF`] if `index` is out of bounds.
    pub(crate) fn get_kind(self, index: usize) -> Kind {
        self.tokens.kind(index)
    }

    /// Whether no trivia separates the token at `index` from the previous one.
    pub(crate) fn is_adjacent_to_previous(self, index: usize) -> bool {
        index > 0 && self.tokens.range(index - 1).end() == self.tokens.range(index).start()
    }
}

/// Whether the token at `index` may start a statement, as `b` does in `a; b` and `if a: b`.
pub(crate) fn may_start_statement(tokens: &Tokens, index: usize) -> bool {
    let previous = tokens.kind_before(index);
    previous.is_layout() || matches!(previous, crate::token::SEMICOLON | Kind::COLON)
}

/// Whether `predicate` holds for a logical line that contains one of the ascending token `indices`.
/// Each line is checked once.
pub(crate) fn any_line_matches(
    tokens: &Tokens,
    mut indices: impl Iterator<Item = usize>,
    predicate: fn(&Tokens, Range<usize>) -> bool,
) -> bool {
    let mut line = 0..0;
    indices.any(|index| {
        index >= line.end && {
            line = tokens.logical_line_range(index);
            predicate(tokens, line.clone())
        }
    })
}
