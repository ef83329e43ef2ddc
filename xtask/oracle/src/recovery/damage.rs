//! The kinds of damage that recovery is measured on.

use std::{fmt, ops::Range};

use fastrand::Rng;
use pyrowan::{Kind, Parsed, TextRange, TextSize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Damage {
    /// Delete one token
    #[value(alias = "token")]
    Delete,
    /// Insert a copy of a random token of the file
    Insert,
    /// Swap two adjacent tokens
    Swap,
    /// Replace one token by a random token of the file
    Replace,
    /// Shift the first line of one statement, clause or decorator by one to four columns
    Indent,
    /// Cut a function off anywhere after its opening bracket
    Truncate,
}

/// The replacement of one range of a source.
#[derive(Default)]
pub(super) struct Edit {
    pub(super) removed: TextRange,
    inserted: String,
    /// The index of the first token that the edit affects.
    pub(super) token_index: usize,
}

impl Damage {
    /// The indices of the tokens in `original` at which the damage can occur.
    pub(super) fn find_candidates(self, original: &Parsed) -> Vec<usize> {
        let tokens = original.tree().tokens();
        let is_candidate = |&index: &usize| match self {
            _ if tokens.kind(index).is_layout() => false,
            Damage::Swap => !tokens.kind(index + 1).is_layout(),
            Damage::Indent => tokens.kind_before(index).is_layout(),
            _ => true,
        };
        (0..tokens.len()).filter(is_candidate).collect()
    }

    /// Damages `original` at one of `candidates`.
    pub(super) fn draw_edit(self, original: &Parsed, candidates: &[usize], rng: &mut Rng) -> Edit {
        let (text, tokens) = (original.text(), original.tree().tokens());
        let token_index = candidates[rng.usize(..candidates.len())];
        let range = tokens.range(token_index);
        let start = range.start();
        // A part of an f-string is not a token on its own.
        let is_token = |&index: &usize| {
            !(Kind::FSTRING_START..=Kind::TSTRING_END).contains(&tokens.kind(index))
        };
        let mut draw_token = || {
            let mut indices = std::iter::repeat_with(|| candidates[rng.usize(..candidates.len())]);
            &text[tokens.range(indices.find(is_token).expect("the iterator is infinite"))]
        };
        // Spaces keep new neighbours from becoming one token, but must not change the indentation.
        let space = if tokens.kind_before(token_index).is_layout() { "" } else { " " };
        let (removed, inserted) = match self {
            Damage::Delete => (range, String::new()),
            Damage::Insert => (TextRange::empty(start), format!("{space}{} ", draw_token())),
            Damage::Replace => (range, format!("{space}{} ", draw_token())),
            Damage::Swap => {
                let next = tokens.range(token_index + 1);
                let gap = &text[TextRange::new(range.end(), next.start())];
                let gap = if gap.is_empty() { " " } else { gap };
                (range.cover(next), format!("{space}{}{gap}{} ", &text[next], &text[range]))
            }
            Damage::Truncate => (TextRange::new(start, TextSize::of(text)), String::new()),
            Damage::Indent => {
                let indent = text[..start.into()].bytes().rev().take_while(|&byte| byte == b' ');
                match rng.u32(1..=4) {
                    columns if rng.bool() && columns as usize <= indent.count() => {
                        (TextRange::new(start - TextSize::new(columns), start), String::new())
                    }
                    columns => (TextRange::empty(start), " ".repeat(columns as usize)),
                }
            }
        };
        Edit { removed, inserted, token_index }
    }
}

impl Edit {
    pub(super) fn apply(&self, text: &str) -> String {
        let mut text = text.to_owned();
        text.replace_range(Range::<usize>::from(self.removed), &self.inserted);
        text
    }

    /// Converts `offset` in the damaged text to the original text. Inserted text has none.
    pub(super) fn to_original(&self, offset: TextSize) -> Option<TextSize> {
        let inserted = TextRange::at(self.removed.start(), TextSize::of(&self.inserted));
        if offset < inserted.start() {
            return Some(offset);
        }
        Some(offset.checked_sub(inserted.end())? + self.removed.end())
    }

    /// Whether the edit changes the text in `range`.
    pub(super) fn is_in(&self, range: TextRange) -> bool {
        self.removed.start() < range.end() && range.start() < self.removed.end()
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} replaced by {:.20?}", self.removed, self.inserted)
    }
}
