//! The significant tokens of a text.

use std::ops::Range;

use text_size::{TextRange, TextSize};

use crate::{Kind, kind_filter::KindFilter, scan::to_range};

/// The tokens that a parser reads, as parallel arrays of kinds and byte ranges.
///
/// Whitespace, comments and continuations are the gaps between them: see [`crate::trivia`].
#[derive(Clone, Debug, Default)]
pub struct Tokens {
    pub(crate) kinds: Vec<u8>,
    pub(crate) ranges: Vec<TextRange>,
    /// Has at least the kinds in `kinds`.
    kind_filter: KindFilter,
}

impl PartialEq for Tokens {
    fn eq(&self, other: &Tokens) -> bool {
        self.kinds == other.kinds && self.ranges == other.ranges
    }
}

impl Eq for Tokens {}

/// An empty token that stands for one that the source lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InsertedToken {
    /// The index of the token after all insertions.
    pub token_index: usize,
    /// The kind of the token.
    pub kind: Kind,
    /// The position of the token in the source.
    pub offset: TextSize,
}

impl Tokens {
    #[inline]
    pub(crate) fn new(kinds: Vec<u8>, ranges: Vec<TextRange>) -> Tokens {
        Tokens { kind_filter: KindFilter::from_kinds(&kinds), kinds, ranges }
    }

    /// The tokens of a `text` that exceeds a limit: one `ERRORTOKEN`, and `ENDMARKER`.
    pub fn from_oversized_source(text: &str) -> Tokens {
        let mut tokens = Tokens::default();
        tokens.push(Kind::ERRORTOKEN, to_range(0, text.len()));
        tokens.push(Kind::ENDMARKER, to_range(text.len(), text.len()));
        tokens
    }

    /// The number of tokens.
    #[inline]
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    /// Whether there are no tokens.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// The kind of the token at `index`, or [`Kind::EOF`] past the last one.
    #[inline]
    pub fn kind(&self, index: usize) -> Kind {
        self.kinds.get(index).map_or(Kind::EOF, |&kind| Kind(kind.into()))
    }

    /// The kind of the token before `index`. The first token follows a [`Kind::NEWLINE`].
    #[inline]
    pub fn kind_before(&self, index: usize) -> Kind {
        index.checked_sub(1).map_or(Kind::NEWLINE, |previous_index| self.kind(previous_index))
    }

    /// The byte range of the token at `index`.
    ///
    /// # Panics
    /// If there is no such token.
    #[inline]
    pub fn range(&self, index: usize) -> TextRange {
        self.ranges[index]
    }

    /// Every token's kind as a byte, in order.
    #[inline]
    pub fn kind_bytes(&self) -> &[u8] {
        &self.kinds
    }

    /// Every token's range, in order.
    #[inline]
    pub fn ranges(&self) -> &[TextRange] {
        &self.ranges
    }

    /// Every token's kind and range, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Kind, TextRange)> + ExactSizeIterator {
        self.kinds.iter().zip(&self.ranges).map(|(&kind, &range)| (Kind(kind.into()), range))
    }

    /// The indices of the tokens of `kind`, found with SIMD.
    #[inline]
    pub fn indices_of(&self, kind: Kind) -> impl DoubleEndedIterator<Item = usize> {
        self.may_contain_any([kind])
            .then(|| memchr::memchr_iter(kind.0 as u8, &self.kinds))
            .into_iter()
            .flatten()
    }

    /// As [`Tokens::indices_of`], for the tokens of `first_kind` or `second_kind`.
    #[inline]
    pub fn indices_of_either(
        &self,
        first_kind: Kind,
        second_kind: Kind,
    ) -> impl Iterator<Item = usize> {
        self.may_contain_any([first_kind, second_kind])
            .then(|| memchr::memchr2_iter(first_kind.0 as u8, second_kind.0 as u8, &self.kinds))
            .into_iter()
            .flatten()
    }

    /// The index of the first token that ends after `offset`, or the number of tokens.
    pub fn find_index(&self, offset: TextSize) -> usize {
        self.ranges.partition_point(|range| range.end() <= offset)
    }

    /// The number of tokens of `kind` at `indices`.
    pub fn count_kind(&self, kind: Kind, indices: Range<usize>) -> usize {
        memchr::memchr_iter(kind.0 as u8, &self.kinds[indices]).count()
    }

    /// The index after the `DEDENT` that closes the `INDENT` at `indent_index`.
    pub fn find_block_end(&self, indent_index: usize) -> usize {
        let mut depth = 0;
        let dedent_index = (indent_index..self.len()).find(|&index| {
            depth += i32::from(self.kind(index) == Kind::INDENT)
                - i32::from(self.kind(index) == Kind::DEDENT);
            depth == 0
        });
        dedent_index.map_or(self.len(), |index| index + 1)
    }

    /// Whether a token may have one of `kinds`, without a search. A false positive is possible, and
    /// is the rule in a long source.
    #[inline]
    pub fn may_contain_any(&self, kinds: impl IntoIterator<Item = Kind>) -> bool {
        let token_kinds = kinds.into_iter().filter(|kind| kind.is_token());
        self.kind_filter.intersects(token_kinds.map(|kind| kind.0 as u8).collect())
    }

    /// A copy that also has `inserted_tokens`, which are sorted by index.
    pub fn with_insertions(&self, inserted_tokens: &[InsertedToken]) -> Tokens {
        let len = self.len() + inserted_tokens.len();
        let mut merged = Tokens::new(Vec::with_capacity(len), Vec::with_capacity(len));
        let mut start = 0;
        for inserted in inserted_tokens {
            let end = start + inserted.token_index - merged.len();
            merged.extend_from(self, std::mem::replace(&mut start, end)..end);
            merged.push(inserted.kind, TextRange::empty(inserted.offset));
        }
        merged.extend_from(self, start..self.len());
        merged
    }

    /// Appends the tokens of `other` at `indices`.
    pub fn extend_from(&mut self, other: &Tokens, indices: Range<usize>) {
        self.kind_filter.insert_all(other.kind_filter);
        self.kinds.extend_from_slice(&other.kinds[indices.clone()]);
        self.ranges.extend_from_slice(&other.ranges[indices]);
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.kinds.truncate(len);
        self.ranges.truncate(len);
    }

    /// Removes the last token, and returns its range.
    pub(crate) fn pop(&mut self) -> Option<TextRange> {
        self.kinds.pop();
        self.ranges.pop()
    }

    /// Adds a token at the end.
    pub fn push(&mut self, kind: Kind, range: TextRange) {
        self.kind_filter.insert(kind.0 as u8);
        self.kinds.push(kind.0 as u8);
        self.ranges.push(range);
    }

    /// Changes the kind of the token at `index`.
    #[inline]
    pub fn set_kind(&mut self, index: usize, kind: Kind) {
        self.kind_filter.insert(kind.0 as u8);
        self.kinds[index] = kind.0 as u8;
    }

    /// Changes each token of kind `keyword` to a `NAME`, unless `is_keyword` is true for its index.
    pub fn remap_keyword_to_name(
        &mut self,
        keyword: Kind,
        mut is_keyword: impl FnMut(&Tokens, usize) -> bool,
    ) {
        let mut search_start = 0;
        while let Some(distance) = memchr::memchr(keyword.0 as u8, &self.kinds[search_start..]) {
            if !is_keyword(self, search_start + distance) {
                self.set_kind(search_start + distance, Kind::NAME);
            }
            search_start += distance + 1;
        }
    }

    /// The indices of the logical line that the token at `index` is in or ends, without the
    /// layout tokens around it.
    pub fn logical_line_range(&self, index: usize) -> Range<usize> {
        let is_layout = |&index: &usize| self.kind(index).is_layout();
        let start = (0..index).rfind(is_layout).map_or(0, |previous_index| previous_index + 1);
        start..(index..self.len()).find(is_layout).unwrap_or(index)
    }
}
