//! UTF-16 and UTF-32.
//!
//! Python rejects source in these. It is decoded all the same, so that the file gets one clear
//! error and not a syntax error on every line.

use super::segment::Segment;

#[derive(Clone, Copy)]
pub(super) enum Wide {
    Utf16Le,
    Utf16Be,
    Utf32Le,
    Utf32Be,
}

impl Wide {
    pub(super) fn has_bom(self, bytes: &[u8]) -> bool {
        matches!(self.decode_first_segment(bytes), Segment::Char { value: '\u{FEFF}', .. })
    }

    pub(super) fn decode_first_segment(self, bytes: &[u8]) -> Segment<'static> {
        let segment = match self {
            Wide::Utf16Le => decode_first_utf_16(bytes, u16::from_le_bytes),
            Wide::Utf16Be => decode_first_utf_16(bytes, u16::from_be_bytes),
            Wide::Utf32Le => decode_first_utf_32(bytes, u32::from_le_bytes),
            Wide::Utf32Be => decode_first_utf_32(bytes, u32::from_be_bytes),
        };
        // The file ends within a code unit.
        segment.unwrap_or(Segment::Invalid { len: bytes.len() })
    }

    pub(super) fn encode(self, character: char, bytes: &mut Vec<u8>) {
        let mut buffer = [0; 2];
        let units = character.encode_utf16(&mut buffer).iter();
        match self {
            Wide::Utf16Le => bytes.extend(units.flat_map(|unit| unit.to_le_bytes())),
            Wide::Utf16Be => bytes.extend(units.flat_map(|unit| unit.to_be_bytes())),
            Wide::Utf32Le => bytes.extend(u32::from(character).to_le_bytes()),
            Wide::Utf32Be => bytes.extend(u32::from(character).to_be_bytes()),
        }
    }
}

fn decode_first_utf_16(bytes: &[u8], read_unit: fn([u8; 2]) -> u16) -> Option<Segment<'static>> {
    let units = bytes.as_chunks().0.iter().map(|&unit| read_unit(unit));
    let decoded = char::decode_utf16(units).next()?.ok();
    Some(Segment::new(decoded, 2 * decoded.map_or(1, char::len_utf16)))
}

fn decode_first_utf_32(bytes: &[u8], read_unit: fn([u8; 4]) -> u32) -> Option<Segment<'static>> {
    Some(Segment::new(char::from_u32(read_unit(*bytes.first_chunk()?)), 4))
}
