//! What edits need from a parsed source. The `pyrowan` crate implements it for `Parsed`.

use pyrowan_parser::Tree;
use pyrowan_syntax::SyntaxError;
use pyrowan_tokenizer::Tokens;

/// A tree, with the parser that produced it.
pub trait EditableSource {
    /// Returns the tree that the edits refer to.
    fn get_tree(&self) -> &Tree<'_>;

    /// Whether the grammar is Python's or a dialect of it.
    fn has_python_kinds(&self) -> bool;

    /// Tokenizes `text` with the grammar's keywords and operators.
    fn tokenize(&self, text: &str) -> Tokens;

    /// Parses and validates `text` as `rule`, or as the source's start rule if `rule` is `None`.
    /// Returns `None` if the grammar has no such rule, or the parser's options exclude `family`.
    fn parse_snippet(
        &self,
        text: &str,
        rule: Option<&str>,
        family: VersionFamily,
    ) -> Option<Snippet>;

    /// Parses and validates `new_text` with the source's options. Returns `None` if it is valid.
    /// Otherwise returns the errors that the source lacks, which are none unless it has fewer.
    fn find_new_errors(&self, new_text: &str) -> Option<Vec<SyntaxError>>;
}

/// Python 2 or Python 3, relative to the source. A migration writes code of the other family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VersionFamily {
    /// The version that the source was parsed as.
    Same,
    /// Python 3 for a Python 2 source, and the reverse.
    Other,
}

impl VersionFamily {
    /// Both families, in order of preference.
    pub const ALL: [VersionFamily; 2] = [VersionFamily::Same, VersionFamily::Other];
}

/// The result of [`EditableSource::parse_snippet`].
#[derive(Debug)]
pub struct Snippet {
    /// The snippet's tree.
    pub tree: Tree<'static>,
    /// The number of syntax and validation errors.
    pub error_count: usize,
}
