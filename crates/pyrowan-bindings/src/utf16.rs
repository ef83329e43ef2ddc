//! Offsets in UTF-16 code units, which index the strings of JavaScript.

use pyrowan::{LineIndex, Position, TextRange, TextSize};

/// Converts between the byte offsets of a text and its UTF-16 offsets.
#[derive(Debug)]
pub struct Utf16Index {
    /// Each character that is not ASCII, with the offsets of its end.
    characters: Vec<NonAsciiCharacter>,
    length: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct NonAsciiCharacter {
    byte_offset: u32,
    utf16_offset: u32,
    /// The number of bytes in the character.
    byte_length: u8,
}

impl NonAsciiCharacter {
    fn get_utf16_start(self) -> u32 {
        self.utf16_offset - if self.byte_length == 4 { 2 } else { 1 }
    }
}

impl Utf16Index {
    /// Indexes `text`, which is shorter than 4 GiB.
    pub fn new(text: &str) -> Utf16Index {
        const BLOCK_SIZE: usize = 64;
        let (mut characters, mut extra_byte_count) = (Vec::new(), 0);
        let blocks = (0..).step_by(BLOCK_SIZE).zip(text.as_bytes().chunks(BLOCK_SIZE));
        for (block_start, block) in blocks.filter(|(_, block)| !block.is_ascii()) {
            for (offset, byte) in (block_start..).zip(block).filter(|(_, byte)| **byte >= 0xC0) {
                let byte_length = byte.leading_ones();
                extra_byte_count += byte_length.min(3) - 1;
                let byte_offset = offset + byte_length;
                let utf16_offset = byte_offset - extra_byte_count;
                characters.push(NonAsciiCharacter {
                    byte_offset,
                    utf16_offset,
                    byte_length: byte_length as u8,
                });
            }
        }
        Utf16Index { characters, length: text.len() as u32 - extra_byte_count }
    }

    /// Converts `offset`, which is at a character boundary.
    #[inline]
    pub fn to_utf16_offset(&self, offset: TextSize) -> u32 {
        let offset = u32::from(offset);
        let count = self.characters.partition_point(|character| character.byte_offset <= offset);
        let previous = self.characters[..count].last().copied().unwrap_or_default();
        previous.utf16_offset + (offset - previous.byte_offset)
    }

    /// Converts the start and the end of `range`.
    #[inline]
    pub fn to_utf16_range(&self, range: TextRange) -> [u32; 2] {
        [self.to_utf16_offset(range.start()), self.to_utf16_offset(range.end())]
    }

    /// Returns the byte offset of the character that contains the code unit at `utf16_offset`, or
    /// the text's length for its end. It is `None` past the end.
    pub fn to_byte_offset(&self, utf16_offset: u32) -> Option<TextSize> {
        let count =
            self.characters.partition_point(|character| character.utf16_offset <= utf16_offset);
        if let Some(next) = self.characters.get(count)
            && next.get_utf16_start() < utf16_offset
        {
            return Some((next.byte_offset - u32::from(next.byte_length)).into());
        }
        let previous = self.characters[..count].last().copied().unwrap_or_default();
        (utf16_offset <= self.length)
            .then(|| (previous.byte_offset + (utf16_offset - previous.utf16_offset)).into())
    }

    /// Converts `start..end`, unless it is reversed, is outside the text or splits a surrogate pair.
    pub fn to_byte_range(&self, start: u32, end: u32) -> Option<TextRange> {
        let (byte_start, byte_end) = (self.to_byte_offset(start)?, self.to_byte_offset(end)?);
        let range = (start <= end).then(|| TextRange::new(byte_start, byte_end))?;
        (self.to_utf16_range(range) == [start, end]).then_some(range)
    }

    /// Returns the number of bytes that the index holds on the heap.
    pub fn heap_size(&self) -> usize {
        self.characters.capacity() * size_of::<NonAsciiCharacter>()
    }

    /// Returns the UTF-16 offset of column 0 of each of the text's `lines`.
    pub fn compute_line_starts(&self, lines: &LineIndex) -> Vec<u32> {
        let find_start = |line| lines.offset_of_byte_position(Position { line, column: 0 });
        let starts = (1..=lines.line_count()).filter_map(find_start);
        starts.map(|offset| self.to_utf16_offset(offset)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_equal_those_of_encode_utf16() {
        let text = "aé数😀😀b".repeat(20) + &" ".repeat(200) + "😀";
        let index = Utf16Index::new(&text);
        let mut utf16_offset = 0;
        for (byte_offset, character) in text.char_indices() {
            let byte_offset = TextSize::new(byte_offset as u32);
            assert_eq!(index.to_utf16_offset(byte_offset), utf16_offset);
            for _ in 0..character.len_utf16() {
                assert_eq!(index.to_byte_offset(utf16_offset), Some(byte_offset));
                utf16_offset += 1;
            }
        }
        assert_eq!(index.to_byte_offset(utf16_offset), Some(TextSize::of(&text)));
        assert_eq!(index.to_byte_offset(utf16_offset + 1), None);
    }

    #[test]
    fn range_cannot_split_surrogate_pair() {
        let index = Utf16Index::new("a😀");
        assert_eq!(index.to_byte_range(1, 3), Some(TextRange::new(1.into(), 5.into())));
        assert_eq!([index.to_byte_range(1, 2), index.to_byte_range(1, 0)], [None, None]);
    }
}
