//! Turns the bytes of a file into text, as CPython does.
//!
//! A byte order mark or a [coding line] names the encoding, which is otherwise UTF-8. Decoding
//! never fails: errors are listed beside the text.
//!
//! [coding line]: https://docs.python.org/3/reference/lexical_analysis.html#encoding-declarations

mod codecs;
mod coding_line;
mod encoding;
mod error;
mod multi_byte;
mod segment;
mod single_byte;
mod source;
#[cfg(test)]
mod tests;
mod wide;

pub use self::encoding::Encoding;
pub use self::error::{DecodeError, DecodeErrorKind, MAX_ERRORS};
pub use self::source::{EncodingInfo, Source};
