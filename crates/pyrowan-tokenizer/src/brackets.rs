//! Matches brackets, which the lexer only counts.

use text_size::TextRange;

use crate::{Kind, LineIndex, TokenError, TokenErrorKind, Tokens};

/// The three pairs of brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BracketType {
    /// `(` and `)`
    Round,
    /// `[` and `]`
    Square,
    /// `{` and `}`
    Curly,
}

impl BracketType {
    /// The type of the opening or closing bracket `kind`, or `None` for any other token.
    pub fn from_kind(kind: Kind) -> Option<BracketType> {
        match kind {
            Kind::LEFT_PAREN | Kind::RIGHT_PAREN => Some(BracketType::Round),
            Kind::LEFT_BRACKET | Kind::RIGHT_BRACKET => Some(BracketType::Square),
            Kind::LEFT_BRACE | Kind::RIGHT_BRACE => Some(BracketType::Curly),
            _ => None,
        }
    }

    /// The error for an opening bracket of this type at `range` that is never closed.
    pub fn build_unclosed_error(self, range: TextRange) -> TokenError {
        TokenError { kind: TokenErrorKind::UnclosedBracket(self.opening_character()), range }
    }

    /// The error for a closing bracket of this type at `range`, unless it matches `opening`, the
    /// type and range of the innermost open bracket. `get_line` gives the line of a range.
    pub fn check_closing(
        self,
        range: TextRange,
        opening: Option<(BracketType, TextRange)>,
        get_line: impl FnOnce(TextRange) -> u32,
    ) -> Option<TokenError> {
        let closing = [')', ']', '}'][self as usize];
        let kind = match opening {
            None => TokenErrorKind::UnmatchedBracket(closing),
            Some((opening_type, _)) if opening_type == self => return None,
            Some((opening_type, opening_range)) => TokenErrorKind::MismatchedBracket {
                closing,
                opening: opening_type.opening_character(),
                opening_range,
                opening_line: get_line(opening_range),
            },
        };
        Some(TokenError { kind, range })
    }

    fn opening_character(self) -> char {
        ['(', '[', '{'][self as usize]
    }
}

/// The first closing bracket in `tokens` that matches no opening one, or else the last opening
/// bracket that is never closed. `text` is their source.
pub fn find_bracket_error(text: &str, tokens: &Tokens) -> Option<TokenError> {
    let mut stack = Vec::new();
    for (kind, range) in tokens.iter() {
        let Some(bracket_type) = BracketType::from_kind(kind) else { continue };
        let get_line = |opening: TextRange| LineIndex::new(text).line(opening.start());
        if kind.bracket_depth_delta() > 0 {
            stack.push((bracket_type, range));
        } else if let Some(error) = bracket_type.check_closing(range, stack.pop(), get_line) {
            return Some(error);
        }
    }
    stack.pop().map(|(bracket_type, range)| bracket_type.build_unclosed_error(range))
}
