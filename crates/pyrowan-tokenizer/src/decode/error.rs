//! The errors of decoding.

use text_size::{TextRange, TextSize};

use super::encoding::Encoding;

/// The most errors that are kept for one source. Those after them are only counted.
pub const MAX_ERRORS: usize = 1000;

/// An error in a file's bytes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct DecodeError {
    /// The cause.
    pub kind: DecodeErrorKind,
    /// The byte range in the decoded text.
    pub range: TextRange,
}

/// The cause of a [`DecodeError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeErrorKind {
    /// The file declares no encoding and is not UTF-8.
    #[error(
        "byte 0x{byte:02X} is not valid UTF-8; save the file as UTF-8, or declare its encoding \
         on line 1 or 2, as in `# coding: latin-1`"
    )]
    UndeclaredEncoding {
        /// The first byte of the undecodable sequence.
        byte: u8,
    },
    /// A byte sequence is invalid in the encoding that the file declares.
    #[error("byte 0x{byte:02X} starts no character in `{encoding}`, the file's declared encoding")]
    InvalidByte {
        /// The first byte of the undecodable sequence.
        byte: u8,
        /// The encoding given by the coding line or the byte order mark.
        encoding: Encoding,
    },
    /// The coding line names no codec that source can be in.
    #[error("unknown encoding `{name}`; correct the coding line, or use UTF-8")]
    UnknownEncoding {
        /// The name as written, truncated if it is long.
        name: Box<str>,
    },
    /// The coding line names a codec that is supported only for ASCII, and the file has other bytes
    /// or one of the codec's escape characters.
    #[error("encoding `{encoding}` is supported only for plain ASCII; convert the file to UTF-8")]
    UnsupportedEncoding {
        /// The encoding given by the coding line.
        encoding: Encoding,
    },
    /// The file has a UTF-8 byte order mark, and its coding line does not say `utf-8`.
    #[error(
        "the file starts with a UTF-8 byte order mark but declares `{name}`; \
         declare `utf-8`, or remove the mark"
    )]
    BomConflict {
        /// The name as written, truncated if it is long.
        name: Box<str>,
    },
    /// The file has the byte order mark of UTF-16 or UTF-32.
    #[error(
        "the file is in {}, which Python does not read; save it as UTF-8",
        encoding.name().to_ascii_uppercase()
    )]
    WideEncoding {
        /// The encoding given by the byte order mark.
        encoding: Encoding,
    },
    /// The source holds a NUL, as UTF-16 without a byte order mark does.
    #[error("source contains a NUL byte; remove it or, if the file is UTF-16, save it as UTF-8")]
    NulByte,
    /// The file exceeds the size limit, and was not decoded.
    #[error("{}", crate::TokenErrorKind::TooLarge)]
    TooLarge,
}

/// The errors of one file: the first [`MAX_ERRORS`] of each scan, and the offsets of the others.
#[derive(Clone, Debug, Default)]
pub(super) struct DecodeErrors {
    pub(super) kept: Vec<DecodeError>,
    pub(super) omitted_offsets: Vec<TextSize>,
}

impl DecodeErrors {
    /// Adds `error`, which has the 0-based `position` among the errors of its scan.
    pub(super) fn add(&mut self, position: usize, error: DecodeError) {
        if position < MAX_ERRORS {
            self.kept.push(error);
        } else {
            self.omitted_offsets.push(error.range.start());
        }
    }
}

/// Truncates an encoding's `name` to fit a message. It needs no escaping: a coding line yields only
/// ASCII letters, digits, `-`, `_` and `.`.
pub(super) fn truncate_name(name: &str) -> Box<str> {
    const MAX_LEN: usize = 40;
    match name.split_at_checked(MAX_LEN) {
        Some((head, rest)) if !rest.is_empty() => format!("{head}...").into(),
        _ => name.into(),
    }
}
