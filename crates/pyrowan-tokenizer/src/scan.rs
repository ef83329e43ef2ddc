//! Finds line breaks and whitespace in bytes. A line break is LF, CRLF or CR.

use text_size::{TextRange, TextSize};

pub(crate) const BOM: &[u8] = "\u{feff}".as_bytes();
pub(crate) const FORM_FEED: u8 = 0x0c;
/// The characters that web pages and word processors substitute for a space.
pub const NON_BREAKING_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// The range between two offsets of a source that is within
/// [`MAX_SOURCE_LEN`](crate::MAX_SOURCE_LEN).
#[inline]
pub fn to_range(start: usize, end: usize) -> TextRange {
    TextRange::new(TextSize::new(start as u32), TextSize::new(end as u32))
}

/// The offset after the spaces, tabs and form feeds that start at `offset`.
#[inline]
pub fn skip_whitespace(bytes: &[u8], offset: usize) -> usize {
    let is_whitespace = |byte: &&u8| matches!(**byte, b' ' | b'\t' | FORM_FEED);
    offset + bytes[offset..].iter().take_while(is_whitespace).count()
}

/// The offset of the first line break at or after `offset`, or the length of `bytes`.
#[inline]
pub fn find_line_end(bytes: &[u8], offset: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[offset..]).map_or(bytes.len(), |length| offset + length)
}

/// The start of the line that contains `offset`. The first line starts after a byte order mark.
pub fn find_line_start(bytes: &[u8], offset: usize) -> usize {
    match memchr::memrchr2(b'\n', b'\r', &bytes[..offset]) {
        Some(line_break) => line_break + 1,
        None if offset >= BOM.len() && bytes.starts_with(BOM) => BOM.len(),
        None => 0,
    }
}

/// The length of the line break at `offset`, or 0 if there is none.
#[inline]
pub fn get_line_break_len(bytes: &[u8], offset: usize) -> usize {
    match bytes.get(offset) {
        Some(b'\n') => 1,
        Some(b'\r') => 1 + usize::from(bytes.get(offset + 1) == Some(&b'\n')),
        _ => 0,
    }
}
