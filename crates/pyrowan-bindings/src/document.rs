//! A source that owns its tree, as an object of a garbage-collected language must.

use std::sync::{Arc, OnceLock};

use pyrowan::{Kind, Node, Parsed, SyntaxError};

use crate::{
    context::ParserContext,
    node_reference::{NodeReference, ReferenceIndex},
    text::{IndexedText, TextOwner},
};

/// Source text or a file's bytes. The buffer may belong to the host language, and is not copied.
pub struct OwnedSource(SourceBuffer);

enum SourceBuffer {
    Text(TextOwner),
    Bytes(Box<dyn AsRef<[u8]> + Send + Sync>),
}

/// A text whose offsets do not fit in 32 bits.
#[derive(Debug, thiserror::Error)]
#[error("the source has 4 GiB or more")]
pub struct SourceTooLarge;

impl OwnedSource {
    /// Takes `text` that is already decoded, so its coding line is ignored.
    ///
    /// # Errors
    /// If `text` has 4 GiB or more.
    pub fn from_text(
        text: impl AsRef<str> + Send + Sync + 'static,
    ) -> Result<OwnedSource, SourceTooLarge> {
        if text.as_ref().len() >= u32::MAX as usize {
            return Err(SourceTooLarge);
        }
        Ok(OwnedSource(SourceBuffer::Text(Box::new(text))))
    }

    /// Takes the `bytes` of a file, which are decoded as CPython decodes them.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> OwnedSource {
        OwnedSource(SourceBuffer::Bytes(Box::new(bytes)))
    }
}

self_cell::self_cell! {
    struct ParsedCell {
        owner: SourceBuffer,
        #[covariant]
        dependent: Parsed,
    }
}

/// Lends the decoded text of a parse to an [`IndexedText`].
struct DecodedText(Arc<ParsedCell>);

impl AsRef<str> for DecodedText {
    fn as_ref(&self) -> &str {
        self.0.borrow_dependent().text()
    }
}

/// A source with its tree and its line index.
pub struct Document {
    parsed: Arc<ParsedCell>,
    text: Arc<IndexedText>,
    parse_errors: OnceLock<Vec<SyntaxError>>,
    references: ReferenceIndex,
}

impl Document {
    /// Parses `source` with the options of `context`.
    pub fn parse(source: OwnedSource, context: &ParserContext) -> Document {
        let parsed = Arc::new(ParsedCell::new(source.0, |buffer| match buffer {
            SourceBuffer::Text(text) => context.parser().parse((**text).as_ref()),
            SourceBuffer::Bytes(bytes) => context.parser().parse_bytes((**bytes).as_ref()),
        }));
        let text = Arc::new(IndexedText::new(DecodedText(Arc::clone(&parsed))));
        Document { parsed, text, parse_errors: OnceLock::new(), references: Default::default() }
    }

    /// The result of the parse.
    pub fn parsed(&self) -> &Parsed<'_> {
        self.parsed.borrow_dependent()
    }

    /// The decoded text, which spans can share.
    pub fn text(&self) -> &Arc<IndexedText> {
        &self.text
    }

    /// Returns the stored form of `node`, which must belong to this document.
    pub fn create_reference<'t>(&self, node: Node<'t>) -> NodeReference<'t> {
        self.references.create_reference(node)
    }

    /// Returns the element that `reference` was created from, if this tree has it.
    pub fn resolve_reference(&self, reference: NodeReference) -> Option<Node<'_>> {
        self.references.resolve(self.parsed().tree(), reference)
    }

    /// Returns the first error that the parser reported in `node`. Validation errors, such as that
    /// of `f() = 1`, do not count.
    pub fn find_first_error(&self, node: Node) -> Option<&SyntaxError> {
        let errors = self.parse_errors.get_or_init(|| self.parsed().parse_errors());
        let (last_error, range) = (errors.last()?, node.range());
        let next_index = errors.partition_point(|error| error.range.start() < range.start());
        let error = errors.get(next_index).unwrap_or(last_error);
        // The error of an `error` node may be located at an adjacent token or an earlier line.
        let has_error = range.contains(error.range.start())
            || node == self.parsed().root()
            || node.has_error_start() && node.find_all(Kind::ERROR).next().is_some();
        has_error.then_some(error)
    }
}
