//! Lines and columns.
//!
//! Trees hold byte offsets. `ast` counts columns in UTF-8 bytes, while messages and Python callers
//! count characters, so each conversion here names its unit.

use std::sync::OnceLock;

use text_size::{TextLen, TextRange, TextSize};
use wide::u8x16;

/// The bytes between checkpoints, which bounds the work of one conversion.
const CHECKPOINT_SPACING: usize = 128;

/// A line and a column. The method that gives or takes one says what the column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line, from 1.
    pub line: u32,
    /// The column, from 0. A byte order mark takes no column.
    pub column: u32,
}

/// Converts between offsets in a text and its lines and columns.
///
/// Only LF, CRLF and CR end a line. Each of them starts another, so a text that ends in one has an
/// empty last line. An offset past the end counts as the end.
#[derive(Clone, Debug)]
pub struct LineIndex<'t> {
    text: &'t str,
    line_starts: Vec<TextSize>,
    /// The characters before each multiple of [`CHECKPOINT_SPACING`], or `None` for ASCII text.
    checkpoints: OnceLock<Option<Vec<u32>>>,
}

impl<'t> LineIndex<'t> {
    /// Finds the lines of `text`.
    ///
    /// # Panics
    ///
    /// If the text is 4 GiB or longer.
    pub fn new(text: &'t str) -> LineIndex<'t> {
        assert!(text.len() < u32::MAX as usize, "text must be shorter than 4 GiB");
        LineIndex {
            text,
            line_starts: find_line_starts(text.as_bytes()),
            checkpoints: OnceLock::new(),
        }
    }

    /// The line that contains `offset`, from 1. A line end belongs to the line that it ends.
    #[inline]
    pub fn line(&self, offset: TextSize) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The number of lines, which is one more than the number of line ends.
    #[inline]
    pub fn line_count(&self) -> u32 {
        self.line_starts.len() as u32
    }

    /// Where `line` starts. The first starts at 0, before any byte order mark.
    ///
    /// # Panics
    ///
    /// If `line` is not in `1..=self.line_count()`.
    #[inline]
    pub fn line_start(&self, line: u32) -> TextSize {
        assert!(self.has_line(line), "no line {line} among {}", self.line_count());
        self.line_starts[line as usize - 1]
    }

    /// The range of `line`, without its line end.
    ///
    /// # Panics
    ///
    /// If `line` is not in `1..=self.line_count()`.
    pub fn line_range(&self, line: u32) -> TextRange {
        let start = self.line_start(line);
        let end = self.line_starts.get(line as usize).copied().unwrap_or(self.text.text_len());
        let content = self.text[TextRange::new(start, end)].trim_end_matches(['\n', '\r']);
        TextRange::at(start, content.text_len())
    }

    /// The position of `offset`, with the column in UTF-8 bytes, as `ast` counts it.
    pub fn byte_position(&self, offset: TextSize) -> Position {
        let line = self.line(offset);
        let offset = u32::from(offset.min(self.text.text_len()));
        Position { line, column: offset.saturating_sub(self.get_first_column_offset(line).into()) }
    }

    /// The position of `offset`, with the column in characters.
    pub fn char_position(&self, offset: TextSize) -> Position {
        let line = self.line(offset);
        let line_char_offset = self.char_offset(self.get_first_column_offset(line));
        Position { line, column: self.char_offset(offset).saturating_sub(line_char_offset) as u32 }
    }

    /// The number of characters before `offset` in the whole text, a byte order mark included.
    pub fn char_offset(&self, offset: TextSize) -> usize {
        let offset = usize::from(offset).min(self.text.len());
        let Some(checkpoints) = self.get_checkpoints() else {
            return offset;
        };
        let chunk = offset / CHECKPOINT_SPACING;
        let rest = &self.text.as_bytes()[chunk * CHECKPOINT_SPACING..offset];
        (checkpoints[chunk] + count_chars(rest)) as usize
    }

    /// The inverse of [`LineIndex::byte_position`], or `None` if the position is outside its line
    /// or inside a character.
    pub fn offset_of_byte_position(&self, position: Position) -> Option<TextSize> {
        let columns = self.find_column_range(position.line)?;
        let offset = columns.start().checked_add(position.column.into())?;
        (offset <= columns.end() && self.text.is_char_boundary(offset.into())).then_some(offset)
    }

    /// The inverse of [`LineIndex::char_position`], or `None` if the position is outside its line.
    pub fn offset_of_char_position(&self, position: Position) -> Option<TextSize> {
        let columns = self.find_column_range(position.line)?;
        let char_offset =
            self.char_offset(columns.start()).checked_add(position.column as usize)?;
        self.offset_of_char(char_offset).filter(|&offset| offset <= columns.end())
    }

    /// The inverse of [`LineIndex::char_offset`], or `None` past the end of the text.
    pub fn offset_of_char(&self, char_offset: usize) -> Option<TextSize> {
        let offset = match self.get_checkpoints() {
            None => (char_offset <= self.text.len()).then_some(char_offset)?,
            Some(checkpoints) => {
                let chunk = checkpoints
                    .partition_point(|&char_count| char_count as usize <= char_offset)
                    - 1;
                (chunk * CHECKPOINT_SPACING..=self.text.len())
                    .filter(|&offset| self.text.is_char_boundary(offset))
                    .take(CHECKPOINT_SPACING + 1)
                    .nth(char_offset - checkpoints[chunk] as usize)?
            }
        };
        Some(TextSize::new(offset as u32))
    }

    fn has_line(&self, line: u32) -> bool {
        (1..=self.line_count()).contains(&line)
    }

    /// The part of `line` that has columns.
    fn find_column_range(&self, line: u32) -> Option<TextRange> {
        self.has_line(line).then(|| {
            TextRange::new(self.get_first_column_offset(line), self.line_range(line).end())
        })
    }

    fn get_first_column_offset(&self, line: u32) -> TextSize {
        const BOM: char = '\u{FEFF}';
        if line == 1 && self.text.starts_with(BOM) { BOM.text_len() } else { self.line_start(line) }
    }

    fn get_checkpoints(&self) -> Option<&[u32]> {
        let build_checkpoints = || {
            let mut char_count = 0;
            let mut checkpoints = vec![char_count];
            for chunk in self.text.as_bytes().as_chunks::<CHECKPOINT_SPACING>().0 {
                char_count += count_chars(chunk);
                checkpoints.push(char_count);
            }
            checkpoints
        };
        self.checkpoints.get_or_init(|| (!self.text.is_ascii()).then(build_checkpoints)).as_deref()
    }
}

/// A line is shorter than a call to `memchr` takes to start, so this reads masks of 64 bytes.
fn find_line_starts(text: &[u8]) -> Vec<TextSize> {
    let (chunks, tail) = text.as_chunks::<64>();
    let mut padded_tail = [0; 64];
    padded_tail[..tail.len()].copy_from_slice(tail);
    let mut starts = Vec::with_capacity(text.len() / 32 + 5);
    starts.push(TextSize::new(0));
    for (index, chunk) in chunks.iter().chain([&padded_tail]).enumerate() {
        let [line_feeds, carriage_returns] = b"\n\r".map(|byte| {
            chunk.as_chunks().0.iter().rfold(0, |mask, &bytes| {
                let matches = u8x16::from_array(bytes).simd_eq(u8x16::splat(byte));
                mask << 16 | u64::from(matches.to_bitmask())
            })
        });
        let next_is_line_feed = text.get(64 * index + 64) == Some(&b'\n');
        let before_line_feed = line_feeds >> 1 | u64::from(next_is_line_feed) << 63;
        let mut break_mask = line_feeds | carriage_returns & !before_line_feed;
        let line_count = starts.len() + break_mask.count_ones() as usize;
        // Most chunks need one group, so the end of this loop is predictable.
        loop {
            starts.extend([(); 4].map(|()| {
                let start = (64 * index as u32).wrapping_add(break_mask.trailing_zeros() + 1);
                break_mask &= break_mask.wrapping_sub(1);
                TextSize::new(start)
            }));
            if break_mask == 0 {
                break;
            }
        }
        starts.truncate(line_count);
    }
    starts
}

/// Counts the characters that start in a slice of UTF-8, which may split one at either end.
fn count_chars(bytes: &[u8]) -> u32 {
    bytes.iter().map(|&byte| u32::from(byte & 0xC0 != 0x80)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split_lines(text: &str) -> Vec<&str> {
        let index = LineIndex::new(text);
        (1..=index.line_count()).map(|line| &text[index.line_range(line)]).collect()
    }

    #[test]
    fn only_lf_crlf_and_cr_end_lines() {
        assert_eq!(split_lines(""), [""]);
        assert_eq!(split_lines("a\n"), ["a", ""]);
        assert_eq!(split_lines("a\r\nb\rc\n\r\r\nd"), ["a", "b", "c", "", "", "d"]);
        assert_eq!(split_lines("a\x0C\x0B\u{85}\u{2028}b"), ["a\x0C\x0B\u{85}\u{2028}b"]);
    }

    #[test]
    fn line_break_belongs_to_preceding_line() {
        let index = LineIndex::new("a\r\nb");
        assert_eq!([0, 1, 2, 3, 4, 99].map(|offset| index.line(offset.into())), [1, 1, 1, 2, 2, 2]);
        assert_eq!(index.byte_position(99.into()), Position { line: 2, column: 1 });
        assert_eq!(index.char_position(99.into()), Position { line: 2, column: 1 });
    }

    #[test]
    fn bom_has_no_column() {
        let index = LineIndex::new("\u{FEFF}é = 1");
        assert_eq!([0, 3, 5].map(|offset| index.byte_position(offset.into()).column), [0, 0, 2]);
        assert_eq!([0, 3, 5].map(|offset| index.char_position(offset.into()).column), [0, 0, 1]);
        assert_eq!([0, 3, 5].map(|offset| index.char_offset(offset.into())), [0, 1, 2]);
        assert_eq!(index.offset_of_char_position(Position { line: 1, column: 0 }), Some(3.into()));
    }

    #[test]
    fn positions_outside_the_text_have_no_offset() {
        for index in [LineIndex::new("é\nb"), LineIndex::new("ab\nc")] {
            for (line, column) in [(0, 0), (3, 0), (1, 3), (2, 2), (2, u32::MAX)] {
                assert_eq!(index.offset_of_byte_position(Position { line, column }), None);
                assert_eq!(index.offset_of_char_position(Position { line, column }), None);
            }
            assert_eq!(index.offset_of_char(5), None);
        }
        let inside_a_character = Position { line: 1, column: 1 };
        assert_eq!(LineIndex::new("é").offset_of_byte_position(inside_a_character), None);
    }

    #[test]
    fn conversions_match_naive_counting() {
        for unit in ["ab", "abc\n", "é", "aé語🐍", "🐍\n語語a"] {
            for padding in 0..4 {
                let text = "x".repeat(padding) + &unit.repeat(CHECKPOINT_SPACING);
                let index = LineIndex::new(&text);
                for end in (0..=text.len()).filter(|&end| text.is_char_boundary(end)) {
                    let prefix = &text[..end];
                    let offset = prefix.text_len();
                    let line = prefix.split('\n').count() as u32;
                    let line_prefix = prefix.rsplit('\n').next().unwrap();
                    let byte_position = Position { line, column: line_prefix.len() as u32 };
                    let char_position =
                        Position { line, column: line_prefix.chars().count() as u32 };
                    assert_eq!(index.byte_position(offset), byte_position);
                    assert_eq!(index.char_position(offset), char_position);
                    assert_eq!(index.char_offset(offset), prefix.chars().count());
                    assert_eq!(index.offset_of_byte_position(byte_position), Some(offset));
                    assert_eq!(index.offset_of_char_position(char_position), Some(offset));
                    assert_eq!(index.offset_of_char(prefix.chars().count()), Some(offset));
                }
            }
        }
    }
}
