//! What lowering knows about the source, and about the node that it is in.

use std::{cell::OnceCell, ops::Range};

use pyrowan_parser::{TextRange, Tree};
use pyrowan_syntax::{GrammarKind, ParseOutput, PythonVersion, find_future_import};
use pyrowan_tokenizer::Encoding;

#[derive(Clone)]
pub(super) struct Context<'a> {
    pub(super) tree: &'a Tree<'a>,
    pub(super) text: &'a str,
    /// The file's encoding, which determines the bytes of a Python 2 `str`.
    pub(super) encoding: Encoding,
    pub(super) is_python2: bool,
    /// Whether Python 2 source has `from __future__ import unicode_literals`.
    pub(super) has_unicode_literals: bool,
    /// Whether every identifier equals its text: all are ASCII, and the source is Python 3.
    pub(super) has_verbatim_names: bool,
    /// Whether a dialect or an edit can have given a node other children than Python's grammar does.
    pub(super) has_unverified_nodes: bool,
    /// The first token after the docstring and the `__future__` imports that open the file.
    pub(super) preamble_end: OnceCell<usize>,
    /// Bytes of `text` that are known to hold no backslash or carriage return.
    escape_free_range: Range<usize>,

    pub(super) is_in_async_function: bool,
    /// Whether the current statement has a syntax error outside its blocks.
    pub(super) is_in_damaged_statement: bool,
    pub(super) depth: u32,
}

impl<'a> Context<'a> {
    pub(super) fn new(output: &'a ParseOutput<'a>, encoding: Encoding) -> Context<'a> {
        let (tree, is_python2) = (&output.tree, output.diagnostics.version == PythonVersion::Py27);
        let text = tree.text();
        Context {
            tree,
            text,
            encoding,
            is_python2,
            has_unicode_literals: is_python2
                && find_future_import(tree.tables(), text, tree.tokens(), "unicode_literals")
                    .is_some(),
            has_verbatim_names: !is_python2 && output.has_ascii_names,
            has_unverified_nodes: output.grammar_kind != GrammarKind::Python
                || tree.is_from_green(),
            preamble_end: OnceCell::new(),
            escape_free_range: 0..0,
            is_in_async_function: false,
            is_in_damaged_statement: false,
            depth: 0,
        }
    }

    /// Returns `&self.text[range]`. The first test is that of `str` slicing, without its branches.
    #[inline(always)]
    pub(super) fn get_text(&self, range: TextRange) -> &'a str {
        let Range { start, end } = range.into();
        let is_boundary = |offset: usize| self.text.as_bytes()[offset].cast_signed() >= -0x40;
        if start < end && end < self.text.len() && is_boundary(start) && is_boundary(end) {
            &self.text[start..end]
        } else {
            std::hint::cold_path();
            &self.text[range]
        }
    }

    /// Returns whether `range` has no backslash or carriage return. One search serves many strings.
    #[inline(always)]
    pub(super) fn is_escape_free(&mut self, range: TextRange) -> bool {
        const LOOKAHEAD: usize = 2048;
        let Range { start, end } = range.into();
        if start < self.escape_free_range.start || end > self.escape_free_range.end {
            let haystack = &self.text.as_bytes()[start..self.text.len().min(end + LOOKAHEAD)];
            let length = memchr::memchr2(b'\\', b'\r', haystack).unwrap_or(haystack.len());
            self.escape_free_range = start..start + length;
        }
        end <= self.escape_free_range.end
    }
}
