//! The result of a parse as one version.

use pyrowan_parser::{TextSize, Tree};

use crate::{Diagnostics, GrammarKind};

/// A tree, with the diagnostics of the tokenizer and the engine.
#[derive(Clone, Debug)]
pub struct ParseOutput<'s> {
    /// The tree.
    pub tree: Box<Tree<'s>>,
    /// The errors and features found before any validation.
    pub diagnostics: Diagnostics,
    /// True if every name is known to be ASCII, so that none needs normalising.
    pub has_ascii_names: bool,
    /// How the tree's grammar relates to Python's.
    pub grammar_kind: GrammarKind,
    /// The offset of the first token that the engine rejected, before any repair. It is `None` if
    /// the engine rejected none, or if the source has a lexical error.
    pub first_failure_offset: Option<TextSize>,
    /// The start of each line whose indentation recovery corrected.
    pub reindented_lines: Box<[TextSize]>,
}

impl<'s> ParseOutput<'s> {
    /// Wraps a `tree` about whose names nothing is known.
    #[inline]
    pub fn new(tree: Box<Tree<'s>>, diagnostics: Diagnostics, grammar_kind: GrammarKind) -> Self {
        ParseOutput {
            tree,
            diagnostics,
            has_ascii_names: false,
            grammar_kind,
            first_failure_offset: None,
            reindented_lines: Box::default(),
        }
    }

    /// Returns the same output with its own copy of the text.
    pub fn into_owned(self) -> ParseOutput<'static> {
        let ParseOutput {
            tree,
            diagnostics,
            has_ascii_names,
            grammar_kind,
            first_failure_offset,
            reindented_lines,
        } = self;
        let tree = Box::new(tree.into_owned());
        ParseOutput {
            tree,
            diagnostics,
            has_ascii_names,
            grammar_kind,
            first_failure_offset,
            reindented_lines,
        }
    }
}
