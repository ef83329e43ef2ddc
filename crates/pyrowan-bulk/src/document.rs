//! One piece of source, and where it came from.

use pyrowan::{Parsed, Parser};
use pyrowan_extract::SourceLocation;

use crate::read_error::ReadError;

/// A file, archive member, notebook cell or dataset row.
#[derive(Debug)]
pub struct Document {
    /// Where the document came from.
    pub location: SourceLocation,
    /// Its source, or why it has none.
    pub content: Result<Content, ReadError>,
}

/// The source of a document.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Content {
    /// A file, member or binary value, still to be decoded as PEP 263 specifies.
    Bytes(Vec<u8>),
    /// A cell or row, in which a coding comment has no effect.
    Text(String),
    /// A cell with IPython's syntax. Each offset in bytes or characters, and each line number, is
    /// the same in both texts.
    Masked {
        /// The text that records quote.
        original: String,
        /// The text to parse.
        masked: String,
    },
}

impl Document {
    /// Returns the document of `content`, which is an error if it has more than `max_size` bytes.
    pub(crate) fn new(
        location: SourceLocation,
        content: Result<Content, ReadError>,
        max_size: usize,
    ) -> Document {
        match content {
            Ok(content) if content.size() > max_size => {
                Document::from_error(location, ReadError::TooLarge(max_size))
            }
            content => Document { location, content },
        }
    }

    /// Returns the document that records why the source at `location` was not read.
    pub(crate) fn from_error(location: SourceLocation, error: ReadError) -> Document {
        Document { location, content: Err(error) }
    }
}

impl Content {
    /// Parses the source with `parser`, after decoding it if it is bytes.
    pub fn parse(&self, parser: &Parser) -> Parsed<'_> {
        match self {
            Content::Bytes(bytes) => parser.parse_bytes(bytes),
            Content::Text(text) | Content::Masked { masked: text, .. } => parser.parse(text),
        }
    }

    /// Returns the text as its author wrote it. `parsed` is the result of [`Content::parse`].
    pub fn text<'t>(&'t self, parsed: &'t Parsed) -> &'t str {
        match self {
            Content::Masked { original, .. } => original,
            _ => parsed.text(),
        }
    }

    /// Returns the source before decoding or masking.
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Content::Bytes(bytes) => bytes,
            Content::Text(text) | Content::Masked { original: text, .. } => text.as_bytes(),
        }
    }

    /// Returns the length of the source in bytes.
    pub fn size(&self) -> usize {
        self.as_bytes().len()
    }
}
