//! Encodings with one byte per character.
//!
//! The tables come from `encoding_rs`, which follows the WHATWG standard, and `oem_cp`, which
//! follows Windows. Both fill in bytes that Python leaves undefined, so each variant corrects its
//! library.

use encoding_rs::{Encoding as WhatwgEncoding, KOI8_R, KOI8_U, WINDOWS_874, WINDOWS_1254};

use super::segment::decode_whatwg_char;

#[derive(Clone, Copy)]
pub(super) enum SingleByte {
    Ascii,
    Latin1,
    /// An encoding on which Python and WHATWG agree.
    Whatwg(&'static WhatwgEncoding),
    /// A Windows code page, whose gaps WHATWG fills with C1 controls.
    Windows(&'static WhatwgEncoding),
    /// A DOS code page that defines every byte.
    Dos(&'static [char; 128]),
    /// The ASCII subset of a codec for which no table is available, without the codec's escape
    /// bytes.
    AsciiExcept(&'static [u8]),
    /// The single-byte lower half of Shift JIS 2004, whose other tables are not available.
    JisRoman,
    Cp857,
    Cp864,
    Cp869,
    Cp1255,
    Iso8859_9,
    Iso8859_11,
    Koi8U,
    Tis620,
}

impl SingleByte {
    /// Whether `byte` stands for the ASCII character of that number.
    pub(super) fn is_ascii_character(self, byte: u8) -> bool {
        match (self, byte) {
            (SingleByte::Cp864, b'%') | (SingleByte::JisRoman, b'\\' | b'~') => false,
            (SingleByte::AsciiExcept(escapes), _) if escapes.contains(&byte) => false,
            _ => byte.is_ascii(),
        }
    }

    /// Whether this is only a subset of its codec, and `bytes` are not all in that subset.
    pub(super) fn lacks_table_for(self, bytes: &[u8]) -> bool {
        matches!(self, SingleByte::AsciiExcept(_) | SingleByte::JisRoman)
            && bytes.iter().any(|&byte| self.decode(byte).is_none())
    }

    pub(super) fn decode(self, byte: u8) -> Option<char> {
        use SingleByte::*;
        use oem_cp::code_table::*;

        if self.is_ascii_character(byte) {
            return Some(char::from(byte));
        }
        let table_index = usize::from(byte & 0x7F);
        let reject_control = |character: char| (!character.is_control()).then_some(character);
        match (self, byte) {
            (JisRoman, b'\\') => Some('\u{00A5}'),
            (JisRoman, b'~') => Some('\u{203E}'),
            (Ascii | AsciiExcept(_) | JisRoman, _) => None,
            (Latin1, _) => Some(char::from(byte)),
            (Whatwg(encoding), _) => decode_whatwg_char(encoding, &[byte]),
            (Windows(encoding), _) => {
                decode_whatwg_char(encoding, &[byte]).and_then(reject_control)
            }
            (Dos(table), _) => Some(table[table_index]),

            (Cp857, _) => DECODING_TABLE_CP857[table_index],
            (Cp864, b'%') => Some('\u{066A}'),
            (Cp864, _) => DECODING_TABLE_CP864[table_index].and_then(reject_control),
            (Cp869, _) => reject_control(DECODING_TABLE_CP869[table_index]),
            (Cp1255, 0xCA) => None,
            (Cp1255, _) => Windows(encoding_rs::WINDOWS_1255).decode(byte),

            // WHATWG has only the Windows forms of these, with text in place of the C1 controls.
            (Iso8859_9 | Iso8859_11 | Tis620, ..=0x9F) => Some(char::from(byte)),
            (Iso8859_9, _) => decode_whatwg_char(WINDOWS_1254, &[byte]),
            (Tis620, 0xA0) => None,
            (Iso8859_11 | Tis620, _) => decode_whatwg_char(WINDOWS_874, &[byte]),

            // WHATWG puts two Belarusian letters where Python keeps KOI8-R's box drawing.
            (Koi8U, 0xAE | 0xBE) => decode_whatwg_char(KOI8_R, &[byte]),
            (Koi8U, _) => decode_whatwg_char(KOI8_U, &[byte]),
        }
    }
}
