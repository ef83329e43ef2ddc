//! A file's text, with the bytes that it was decoded from.

use std::borrow::Cow;

use memchr::memchr;
use text_size::{TextRange, TextSize};

use super::{
    coding_line,
    encoding::Encoding,
    error::{self, DecodeError, DecodeErrorKind, DecodeErrors},
    segment::Segment,
};
use crate::scan::find_line_end;

const UTF_8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// The text of a file, with the bytes it came from and any errors in decoding them.
///
/// A byte order mark stays in the text as U+FEFF, and line ends are left as they are.
#[derive(Clone, Debug)]
pub struct Source<'s> {
    text: Cow<'s, str>,
    encoding_info: EncodingInfo<'s>,
}

/// The encoding, original bytes and decoding errors of a [`Source`].
#[derive(Clone, Debug, Default)]
pub struct EncodingInfo<'s> {
    /// The original bytes, unless they are those of the text.
    original: Option<Cow<'s, [u8]>>,
    encoding: Encoding,
    errors: DecodeErrors,
}

impl<'s> Source<'s> {
    /// Decodes a file of less than 512 MiB. Valid UTF-8 is borrowed.
    ///
    /// Each undecodable sequence becomes U+FFFD, and the first on each line is an error. A wrong
    /// encoding is one error: UTF-16 or UTF-32 is then decoded as its byte order mark says,
    /// and a file that names an unknown encoding is decoded as UTF-8.
    pub fn decode(bytes: &'s [u8]) -> Source<'s> {
        if let Some(encoding) = Encoding::from_wide_bom(bytes) {
            let mut source = Source::decode_as(bytes, encoding, |_| None);
            let kind = DecodeErrorKind::WideEncoding { encoding };
            source
                .encoding_info
                .errors
                .kept
                .push(DecodeError { kind, range: create_range(0, '\u{FEFF}'.len_utf8()) });
            return source;
        }

        let (declared, coding_error) = find_declared_encoding(bytes);
        let encoding = declared.unwrap_or_default();
        // If the encoding itself is wrong, an error on every line would hide that cause.
        let has_wrong_encoding = coding_error.is_some() || starts_like_utf_16(bytes);
        let mut source = Source::decode_as(bytes, encoding, |byte| match declared {
            _ if has_wrong_encoding => None,
            Some(encoding) => Some(DecodeErrorKind::InvalidByte { byte, encoding }),
            None => Some(DecodeErrorKind::UndeclaredEncoding { byte }),
        });
        source.encoding_info.errors.kept.extend(coding_error);
        report_nuls(&source.text, &mut source.encoding_info.errors);
        source.encoding_info.errors.kept.sort_by_key(|error| error.range.start());
        source
    }

    /// Wraps `text` that is already decoded. Its coding line is ignored, so only NUL is an error.
    pub fn from_text(text: &'s str) -> Source<'s> {
        let mut errors = DecodeErrors::default();
        report_nuls(text, &mut errors);
        Source {
            text: Cow::Borrowed(text),
            encoding_info: EncodingInfo { errors, ..EncodingInfo::default() },
        }
    }

    /// Wraps `bytes` that exceed [`MAX_SOURCE_LEN`](crate::MAX_SOURCE_LEN), with no text.
    pub fn from_oversized_bytes(bytes: &'s [u8]) -> Source<'s> {
        let mut errors = DecodeErrors::default();
        errors.add(0, DecodeError { kind: DecodeErrorKind::TooLarge, range: create_range(0, 0) });
        let encoding_info =
            EncodingInfo { original: Some(bytes.into()), encoding: Encoding::UTF_8, errors };
        Source { text: Cow::Borrowed(""), encoding_info }
    }

    /// The decoded text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The original bytes, exactly. Encoding the text again does not always give them back.
    pub fn bytes(&self) -> &[u8] {
        self.encoding_info.bytes(&self.text)
    }

    /// Its encoding and errors.
    pub fn encoding_info(&self) -> &EncodingInfo<'s> {
        &self.encoding_info
    }

    /// Splits it into its text and its encoding information.
    pub fn into_parts(self) -> (Cow<'s, str>, EncodingInfo<'s>) {
        (self.text, self.encoding_info)
    }

    /// Decodes `bytes`, calling `get_error_kind` for the first undecodable byte of each line.
    pub(super) fn decode_as(
        bytes: &'s [u8],
        encoding: Encoding,
        get_error_kind: impl Fn(u8) -> Option<DecodeErrorKind>,
    ) -> Source<'s> {
        let mut errors = DecodeErrors::default();
        if let Some(text) = encoding.borrow_as_text(bytes) {
            return Source {
                text: Cow::Borrowed(text),
                encoding_info: EncodingInfo { original: None, encoding, errors },
            };
        }

        let mut text = String::with_capacity(bytes.len());
        let mut reported_until = 0;
        for (start, segment) in encoding.decode_segments(bytes) {
            match segment {
                Segment::Verbatim(run) => text.push_str(run),
                Segment::Char { value, .. } => text.push(value),
                Segment::Invalid { .. } => {
                    if start >= reported_until
                        && let Some(kind) = get_error_kind(bytes[start])
                    {
                        let range = create_range(text.len(), segment.text_len());
                        errors.add(errors.kept.len(), DecodeError { kind, range });
                        reported_until = find_line_end(bytes, start);
                    }
                    text.push(char::REPLACEMENT_CHARACTER);
                }
            }
        }
        Source {
            text: Cow::Owned(text),
            encoding_info: EncodingInfo { original: Some(Cow::Borrowed(bytes)), encoding, errors },
        }
    }
}

impl EncodingInfo<'_> {
    /// The bytes that `text` was decoded from.
    pub fn bytes<'a>(&'a self, text: &'a str) -> &'a [u8] {
        self.original.as_deref().unwrap_or(text.as_bytes())
    }

    /// The encoding that the bytes were decoded from.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The errors, in order of position. Of many, it has at least the first
    /// [`MAX_ERRORS`](crate::MAX_ERRORS).
    pub fn errors(&self) -> &[DecodeError] {
        &self.errors.kept
    }

    /// Returns the start offsets of the errors that [`EncodingInfo::errors`] omits.
    pub fn get_omitted_error_offsets(&self) -> &[TextSize] {
        &self.errors.omitted_offsets
    }

    /// Returns the same value with its own copy of the bytes.
    pub fn into_owned(self) -> EncodingInfo<'static> {
        EncodingInfo {
            original: self.original.map(|bytes| Cow::Owned(bytes.into_owned())),
            encoding: self.encoding,
            errors: self.errors,
        }
    }

    /// Maps `sorted_offsets` in the text to offsets in [`Source::bytes`], in one pass.
    ///
    /// Each offset should be at a character boundary.
    pub fn byte_offsets(&self, sorted_offsets: &[TextSize]) -> Vec<usize> {
        debug_assert!(sorted_offsets.is_sorted(), "offsets must be in ascending order");
        let mut offsets = sorted_offsets.iter().map(|&offset| usize::from(offset)).peekable();
        let Some(bytes) = self.original.as_deref() else {
            return offsets.collect();
        };

        let mut mapped = Vec::with_capacity(sorted_offsets.len());
        let mut text_start = 0;
        for (byte_start, segment) in self.encoding.decode_segments(bytes) {
            let text_end = text_start + segment.text_len();
            while let Some(offset) = offsets.next_if(|&offset| offset < text_end) {
                mapped.push(match segment {
                    Segment::Verbatim(_) => byte_start + offset.saturating_sub(text_start),
                    Segment::Char { .. } | Segment::Invalid { .. } => byte_start,
                });
            }
            if offsets.peek().is_none() {
                break;
            }
            text_start = text_end;
        }
        mapped.resize(sorted_offsets.len(), bytes.len());
        mapped
    }
}

/// Returns the encoding that a UTF-8 byte order mark or a coding line in `bytes` declares, and any
/// error in the coding line. After such an error, the file is decoded as UTF-8.
fn find_declared_encoding(bytes: &[u8]) -> (Option<Encoding>, Option<DecodeError>) {
    let has_bom = bytes.starts_with(UTF_8_BOM);
    let bom_encoding = has_bom.then_some(Encoding::UTF_8);
    let Some((start, name)) =
        coding_line::find_declared_name(bytes, if has_bom { UTF_8_BOM.len() } else { 0 })
    else {
        return (bom_encoding, None);
    };

    let kind = if has_bom && !coding_line::is_builtin_utf_8_name(name) {
        DecodeErrorKind::BomConflict { name: error::truncate_name(name) }
    } else if let Some(encoding) = coding_line::resolve_name(name) {
        if !encoding.lacks_table_for(bytes) {
            return (Some(encoding), None);
        }
        DecodeErrorKind::UnsupportedEncoding { encoding }
    } else {
        DecodeErrorKind::UnknownEncoding { name: error::truncate_name(name) }
    };
    let text_start = String::from_utf8_lossy(&bytes[..start]).len();
    (bom_encoding, Some(DecodeError { kind, range: create_range(text_start, name.len()) }))
}

/// Reports the first NUL of each line, or only the very first if the text looks like UTF-16.
fn report_nuls(text: &str, errors: &mut DecodeErrors) {
    let bytes = text.as_bytes();
    let (mut search_start, mut count) = (0, 0);
    while let Some(distance) = memchr(0, &bytes[search_start..]) {
        let start = search_start + distance;
        errors.add(
            count,
            DecodeError { kind: DecodeErrorKind::NulByte, range: create_range(start, 1) },
        );
        if starts_like_utf_16(bytes) {
            return;
        }
        count += 1;
        search_start = find_line_end(bytes, start);
    }
}

/// In UTF-16 and UTF-32, an ASCII first character puts a NUL in one of the first two bytes.
fn starts_like_utf_16(bytes: &[u8]) -> bool {
    matches!(bytes, [0, ..] | [_, 0, ..])
}

pub(super) fn create_range(start: usize, len: usize) -> TextRange {
    let to_text_size =
        |value| TextSize::try_from(value).expect("decoded text is shorter than 4 GiB");
    TextRange::at(to_text_size(start), to_text_size(len))
}
