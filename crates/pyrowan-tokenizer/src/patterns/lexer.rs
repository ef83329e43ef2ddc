//! Splits a text into the tokens and trivia that a list of patterns describes.

use text_size::TextRange;

use super::scanner::{PatternSet, Scanner};
use crate::{
    Kind, MAX_ERRORS, TokenError, TokenErrorKind, Tokens,
    scan::{BOM, to_range},
};

#[derive(Debug)]
pub(crate) struct PatternLexer {
    patterns: PatternSet,
    /// The kind of each pattern. A trivia kind means that its matches are ignored.
    kinds: Vec<Kind>,
}

impl PatternLexer {
    pub(crate) fn new(patterns: &[(Kind, &str)]) -> Result<PatternLexer, String> {
        let (kinds, patterns): (Vec<Kind>, Vec<&str>) = patterns.iter().copied().unzip();
        Ok(PatternLexer { patterns: PatternSet::new(&patterns)?, kinds })
    }

    /// Each run of characters at which no pattern matches is one `ERRORTOKEN`.
    pub(crate) fn tokenize(&self, text: &str) -> (Tokens, Vec<TokenError>) {
        let mut scanner = self.patterns.create_scanner(text);
        let (mut tokens, mut errors) = (Tokens::default(), Vec::new());
        let mut offset = if text.as_bytes().starts_with(BOM) { BOM.len() } else { 0 };
        while offset < text.len() {
            let start = offset;
            if let Some((pattern_index, end)) = scanner.find_longest_match(start) {
                offset = end;
                if !self.kinds[pattern_index].is_trivia() {
                    tokens.push(self.kinds[pattern_index], to_range(start, end));
                }
                continue;
            }
            let mut later_offsets =
                text[start..].char_indices().skip(1).map(|(len, _)| start + len);
            offset = later_offsets
                .find(|&later| scanner.find_longest_match(later).is_some())
                .unwrap_or(text.len());
            tokens.push(Kind::ERRORTOKEN, to_range(start, offset));
            // The parser still rejects and counts the error tokens past this limit.
            if errors.len() < 2 * MAX_ERRORS {
                let character = text[start..].chars().next().unwrap_or_default();
                let kind = TokenErrorKind::InvalidCharacter(character);
                errors.push(TokenError { kind, range: to_range(start, offset) });
            }
        }
        // As in Python, the last line needs no line break.
        if self.kinds.contains(&Kind::NEWLINE) && tokens.kind_before(tokens.len()) != Kind::NEWLINE
        {
            tokens.push(Kind::NEWLINE, to_range(offset, offset));
        }
        tokens.push(Kind::ENDMARKER, to_range(offset, offset));
        (tokens, errors)
    }

    pub(crate) fn split_trivia<'a>(&'a self, text: &'a str, gap: TextRange) -> PatternTrivia<'a> {
        PatternTrivia { scanner: self.patterns.create_scanner(text), text, gap }
    }
}

/// The matches of ignored patterns in a gap: `WHITESPACE` if one is only that, or else `COMMENT`.
pub(crate) struct PatternTrivia<'a> {
    scanner: Scanner<'a>,
    text: &'a str,
    /// The part of the gap that remains.
    gap: TextRange,
}

impl Iterator for PatternTrivia<'_> {
    type Item = (Kind, TextRange);

    fn next(&mut self) -> Option<(Kind, TextRange)> {
        let (start, gap_end) = (usize::from(self.gap.start()), usize::from(self.gap.end()));
        let rest = Some(&self.text[self.gap]).filter(|rest| !rest.is_empty())?;
        let (kind, end) = if start == 0 && rest.as_bytes().starts_with(BOM) {
            (Kind::BOM, BOM.len())
        } else {
            // The gap of an edited tree may match no pattern.
            let longest = self.scanner.find_longest_match(start);
            let end = longest.map_or(gap_end, |(_, end)| end.min(gap_end));
            let is_whitespace = self.text[start..end].trim().is_empty();
            (if is_whitespace { Kind::WHITESPACE } else { Kind::COMMENT }, end)
        };
        self.gap = to_range(end, gap_end);
        Some((kind, to_range(start, end)))
    }
}
