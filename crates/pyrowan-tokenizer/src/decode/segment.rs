//! The unit that every decoder yields.

/// A run of bytes, and the text that it decodes to.
#[derive(Clone, Copy)]
pub(super) enum Segment<'b> {
    /// Bytes that are already UTF-8.
    Verbatim(&'b str),
    /// `len` bytes that encode one character.
    Char { value: char, len: usize },
    /// `len` bytes that encode no character, and become one U+FFFD.
    Invalid { len: usize },
}

impl Segment<'_> {
    /// `len` bytes that encode `decoded`, or are invalid if that is `None`.
    pub(super) fn new(decoded: Option<char>, len: usize) -> Self {
        decoded.map_or(Segment::Invalid { len }, |value| Segment::Char { value, len })
    }

    /// The length of its text in UTF-8.
    pub(super) fn text_len(self) -> usize {
        match self {
            Segment::Verbatim(text) => text.len(),
            Segment::Char { value, .. } => value.len_utf8(),
            Segment::Invalid { .. } => char::REPLACEMENT_CHARACTER.len_utf8(),
        }
    }

    pub(super) fn byte_len(self) -> usize {
        match self {
            Segment::Verbatim(text) => text.len(),
            Segment::Char { len, .. } | Segment::Invalid { len } => len,
        }
    }
}

/// Decodes `sequence` as exactly one character of the WHATWG `encoding`.
pub(super) fn decode_whatwg_char(
    encoding: &'static encoding_rs::Encoding,
    sequence: &[u8],
) -> Option<char> {
    let mut units = [0; 4];
    let (result, _, written) = encoding
        .new_decoder_without_bom_handling()
        .decode_to_utf16_without_replacement(sequence, &mut units, true);
    let mut chars = char::decode_utf16(units[..written].iter().copied());
    match (result, chars.next(), chars.next()) {
        (encoding_rs::DecoderResult::InputEmpty, Some(Ok(character)), None) => Some(character),
        _ => None,
    }
}
