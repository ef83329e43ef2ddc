//! An encoding: how it splits bytes into characters, and how it writes text back.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::{fmt, iter};

use super::codecs::{CODECS, Charset, Codec};
use super::segment::Segment;

/// One of the Python codecs that source can be encoded in.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Encoding {
    /// The index in [`CODECS`].
    index: u8,
}

/// The bytes of each character that is not one ASCII byte.
type EncodingTable = BTreeMap<char, Box<[u8]>>;

impl Encoding {
    /// UTF-8, the default.
    pub const UTF_8: Encoding = Encoding { index: 0 };

    /// The codec's canonical name in Python, which is `codecs.lookup(alias).name`.
    pub fn name(self) -> &'static str {
        self.get_codec().name
    }

    /// Encodes `text` so that it decodes to the same characters.
    ///
    /// # Errors
    ///
    /// Returns the first character that the encoding does not have.
    pub fn encode(self, text: &str) -> Result<Cow<'_, [u8]>, char> {
        let charset = self.get_codec().charset;
        if matches!(charset, Charset::Utf8) || self.borrow_as_text(text.as_bytes()).is_some() {
            return Ok(Cow::Borrowed(text.as_bytes()));
        }
        let mut bytes = Vec::with_capacity(text.len());
        for character in text.chars() {
            if let Charset::Wide(wide) = charset {
                wide.encode(character, &mut bytes);
            } else if let Ok(byte) = u8::try_from(character)
                && self.is_ascii_character(byte)
            {
                bytes.push(byte);
            } else if let Some(sequence) = self.get_encoding_table().get(&character) {
                bytes.extend_from_slice(sequence);
            } else if let Charset::Multi(multi_byte) = charset {
                bytes.extend(multi_byte.encode_computed(character).ok_or(character)?);
            } else {
                return Err(character);
            }
        }
        Ok(Cow::Owned(bytes))
    }

    /// Whether `bytes` need a part of this encoding that is not supported.
    pub(super) fn lacks_table_for(self, bytes: &[u8]) -> bool {
        matches!(self.get_codec().charset, Charset::Single(charset) if charset.lacks_table_for(bytes))
    }

    /// Looks up a lower-case name whose words are joined by underscores.
    pub(super) fn from_normalized_name(name: &str) -> Option<Encoding> {
        // Python lets a dot stand for an underscore in an alias, but not in a codec's own name.
        let undotted = name.replace('.', "_");
        Encoding::find(|codec| {
            let own_name = codec.name.bytes().map(|byte| if byte == b'-' { b'_' } else { byte });
            // A coding line that can be read as ASCII is wrong to name UTF-16 or UTF-32.
            !matches!(codec.charset, Charset::Wide(_))
                && (own_name.eq(name.bytes())
                    || codec
                        .aliases
                        .split_whitespace()
                        .any(|alias| alias == name || alias == undotted))
        })
    }

    /// The form of UTF-16 or UTF-32 whose byte order mark starts `bytes`.
    pub(super) fn from_wide_bom(bytes: &[u8]) -> Option<Encoding> {
        if !matches!(bytes.first(), Some(0x00 | 0xFE | 0xFF)) {
            return None;
        }
        Encoding::find(|codec| matches!(codec.charset, Charset::Wide(wide) if wide.has_bom(bytes)))
    }

    /// The text of `bytes`, if decoding would leave them as they are.
    pub(super) fn borrow_as_text(self, bytes: &[u8]) -> Option<&str> {
        if self != Encoding::UTF_8 && !bytes.iter().all(|&byte| self.is_ascii_character(byte)) {
            return None;
        }
        simdutf8::basic::from_utf8(bytes).ok()
    }

    /// Splits `bytes` into segments, each with its offset.
    pub(super) fn decode_segments(
        self,
        bytes: &[u8],
    ) -> impl Iterator<Item = (usize, Segment<'_>)> {
        let mut offset = 0;
        iter::from_fn(move || {
            let start = offset;
            let segment = self.decode_first_segment(&bytes[start..])?;
            offset += segment.byte_len();
            Some((start, segment))
        })
    }

    fn decode_first_segment(self, bytes: &[u8]) -> Option<Segment<'_>> {
        let &first = bytes.first()?;
        Some(match self.get_codec().charset {
            Charset::Utf8 => {
                let chunk = bytes.utf8_chunks().next()?;
                match chunk.valid() {
                    "" => Segment::Invalid { len: chunk.invalid().len() },
                    valid => Segment::Verbatim(valid),
                }
            }
            _ if self.is_ascii_character(first) => {
                let len = bytes.iter().take_while(|&&byte| self.is_ascii_character(byte)).count();
                Segment::Verbatim(str::from_utf8(&bytes[..len]).expect("only ASCII is kept"))
            }
            Charset::Single(single_byte) => Segment::new(single_byte.decode(first), 1),
            Charset::Multi(multi_byte) => multi_byte.decode_first_segment(bytes),
            Charset::Wide(wide) => wide.decode_first_segment(bytes),
        })
    }

    /// Whether `byte`, at the start of a character, is that ASCII character.
    fn is_ascii_character(self, byte: u8) -> bool {
        match self.get_codec().charset {
            Charset::Utf8 | Charset::Multi(_) => byte.is_ascii(),
            Charset::Single(single_byte) => single_byte.is_ascii_character(byte),
            Charset::Wide(_) => false,
        }
    }

    /// Inverts the decoder on first use. The libraries' own encoders would miss the corrections
    /// that make their decoders Python's.
    fn get_encoding_table(self) -> &'static EncodingTable {
        static ENCODING_TABLES: [OnceLock<EncodingTable>; CODECS.len()] =
            [const { OnceLock::new() }; CODECS.len()];

        ENCODING_TABLES[usize::from(self.index)].get_or_init(|| {
            let mut table = EncodingTable::new();
            let mut add_sequence = |sequence: &[u8]| {
                if let Some(Segment::Char { value, len }) = self.decode_first_segment(sequence) {
                    table.entry(value).or_insert_with(|| sequence[..len].into());
                }
            };
            (0..=u8::MAX).for_each(|byte| add_sequence(&[byte]));
            if let Charset::Multi(multi_byte) = self.get_codec().charset {
                multi_byte.for_each_sequence(add_sequence);
            }
            table
        })
    }

    fn find(predicate: impl Fn(&Codec) -> bool) -> Option<Encoding> {
        iter::zip(0.., CODECS).find(|(_, codec)| predicate(codec)).map(|(index, _)| Self { index })
    }

    fn get_codec(self) -> &'static Codec {
        &CODECS[usize::from(self.index)]
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Encoding({self})")
    }
}
