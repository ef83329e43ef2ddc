//! Decides whether more text could make an invalid source valid.
//!
//! That is so if the engine accepts every token, and only rejects the end of the input. The last
//! token may itself be cut off, so each token that it could become is tried as well.

use pyrowan_parser::{Kind, TextRange, TextSize};
use pyrowan_tokenizer::{InsertedToken, StringPrefix, TokenErrorKind, Tokenized, Tokens};

use super::parser::VersionedParser;
use crate::{recovery::TruncatedString, token};

impl VersionedParser<'_> {
    /// If the grammar accepts `text` as the start of a longer source but not as a whole one,
    /// returns the offset from which errors are due to the missing text.
    pub fn find_truncation_start(&self, text: &str) -> Option<TextSize> {
        let mut tokenized = self.tokenize(text);
        let get_line_start =
            |tokens: &Tokens, index| tokens.range(tokens.logical_line_range(index).start).start();
        if let Some(error) = tokenized.errors.first() {
            let token_index = match self.find_truncated_string(text, &tokenized) {
                Some(string) => string.token_index,
                None => self.find_truncated_number(text, &tokenized, error.range)?,
            };
            return Some(get_line_start(&tokenized.tokens, token_index));
        }
        let tokens = std::mem::take(&mut tokenized.tokens);
        let newline_index = tokens.indices_of(Kind::NEWLINE).next_back().unwrap_or(0);
        let error_index = self.find_error_index(text, tokens.clone());
        if error_index.is_some_and(|index| index > newline_index) || newline_index == 0 {
            // A block or a clause is missing, as after `if a:`.
            return error_index.map(|_| tokens.range(newline_index).start());
        }
        let last_index = newline_index - 1;
        let suffix = &text[tokens.range(last_index).end().into()..];
        let line = tokens.logical_line_range(last_index);
        let bracket_depth: i32 =
            line.clone().map(|index| tokens.kind(index).bracket_depth_delta()).sum();
        let is_line_open =
            tokens.range(newline_index).is_empty() && (bracket_depth > 0 || !suffix.contains('#'));
        let is_truncated = is_line_open
            && match error_index {
                None => suffix.contains('\\'),
                Some(index) if index == newline_index => true,
                Some(index) => {
                    index >= line.start && self.can_continue_line(text, &tokens, last_index)
                }
            };
        is_truncated.then(|| get_line_start(&tokens, last_index))
    }

    /// The string that `text` ends in, if `tokenized` has no error before it.
    pub(super) fn find_truncated_string(
        &self,
        text: &str,
        tokenized: &Tokenized,
    ) -> Option<TruncatedString> {
        use TokenErrorKind::*;
        let error = tokenized.errors.first()?;
        let string = TruncatedString::find(text, &tokenized.tokens)?;
        let is_unterminated = match error.kind {
            UnterminatedString | UnterminatedTripleQuotedString | UnclosedField => true,
            // The first half of `}}`.
            SingleBrace => error.range.end() == TextSize::of(text),
            _ => false,
        };
        (is_unterminated
            && error.range.start() >= tokenized.tokens.range(string.token_index).start()
            && self.accepts_token(text, &tokenized.tokens, string.token_index, Kind::STRING))
        .then_some(string)
    }

    /// The index of the number at `range`, if that ends `text` and lacks only digits: `0x`, `1e-`.
    fn find_truncated_number(
        &self,
        text: &str,
        tokenized: &Tokenized,
        range: TextRange,
    ) -> Option<usize> {
        let tokens = &tokenized.tokens;
        let token_index = tokens
            .indices_of(Kind::ERRORTOKEN)
            .next()
            .filter(|&index| tokens.range(index) == range)?;
        let is_number = ["0", ".0"].into_iter().any(|suffix| {
            let number = [&text[range.start().into()..], suffix].concat();
            let tokens = self.tokenize(&number).tokens;
            tokens.kind(0) == Kind::NUMBER && tokens.range(0).end() == TextSize::of(&number)
        });
        (is_number && self.accepts_token(text, tokens, token_index, Kind::NUMBER))
            .then_some(token_index)
    }

    /// Whether the engine accepts the last line once the token at `last_index` is longer, or has
    /// another after it.
    fn can_continue_line(&self, text: &str, tokens: &Tokens, last_index: usize) -> bool {
        let (range, kind) = (tokens.range(last_index), tokens.kind(last_index));
        let spelling = &text[range];
        // `a i` becomes `a if`, `a.is` becomes `a.isdigit`, and `"a" f` becomes `"a" f"b"`.
        let literals = (Kind::FIRST_LITERAL.0..self.tables.tokens.len() as u16).map(Kind);
        let longer_kinds = literals
            .filter(|&other| self.tables.name(other).is_some_and(|name| name.starts_with(spelling)))
            .chain(self.tables.is_keyword(kind).then_some(Kind::NAME))
            .chain(StringPrefix::parse(spelling.as_bytes()).map(|_| Kind::STRING))
            .filter(|&other| other != kind && range.end() == TextSize::of(text));
        let last_kinds = Vec::from_iter(longer_kinds.chain([kind]));
        // A guard or a peek needs the colon after `match a`, and the `def` after `async`.
        let def_keyword = self.grammar_kind.has_python_kinds().then_some(token::DEF_KW);
        [Kind::COLON].into_iter().chain(def_keyword).any(|kind| {
            let next = InsertedToken { token_index: last_index + 1, kind, offset: range.end() };
            let tokens = tokens.with_insertions(&[next]);
            last_kinds.iter().any(|&kind| self.accepts_token(text, &tokens, last_index, kind))
        })
    }

    /// Whether the engine gets past `token_index` if the token there has `kind`.
    fn accepts_token(&self, text: &str, tokens: &Tokens, token_index: usize, kind: Kind) -> bool {
        let mut tokens = tokens.clone();
        tokens.set_kind(token_index, kind);
        self.find_error_index(text, tokens).is_none_or(|index| index > token_index)
    }

    fn find_error_index(&self, text: &str, mut tokens: Tokens) -> Option<usize> {
        self.run_engine(text, &mut tokens, |_, _| false).err().map(|error| error.token_index)
    }
}
