//! Applies [`Edits`] to a parsed source.

use pyrowan_edit::{
    EditOutput, EditableSource, Edits, RewriteError, Snippet, VersionFamily, apply_edits,
};
use pyrowan_parser::Tree;
use pyrowan_syntax::{PythonVersion, SyntaxError, Target};
use pyrowan_tokenizer::Tokens;

use crate::{parsed::Parsed, parser::Parser};

impl Parsed<'_> {
    /// Returns the text with `edits` applied. Unless one of them is a raw edit, the result is parsed
    /// again.
    ///
    /// # Errors
    /// If edits overlap, or one is not valid at its target.
    pub fn rewrite(&self, edits: &Edits) -> Result<String, RewriteError> {
        Ok(self.apply_all(edits)?.text)
    }

    /// Returns the original bytes with `edits` applied, in the file's own encoding.
    ///
    /// # Errors
    /// As [`Parsed::rewrite`], or if the encoding lacks a character of the new text, or if a
    /// change to the coding line would have the bytes misread.
    pub fn rewrite_bytes(&self, edits: &Edits) -> Result<Vec<u8>, RewriteError> {
        self.apply_all(edits)?.encode(self.text(), &self.encoding_info)
    }

    fn apply_all(&self, edits: &Edits) -> Result<EditOutput, RewriteError> {
        let output = apply_edits(self, edits);
        match output.failures.first() {
            Some((_, error)) => Err(error.clone()),
            None => Ok(output),
        }
    }

    /// Returns a parser with the options that this source was parsed with.
    pub(crate) fn build_parser(&self) -> Parser {
        Parser { options: self.options.clone() }
    }
}

impl EditableSource for Parsed<'_> {
    fn get_tree(&self) -> &Tree<'_> {
        self.tree()
    }

    fn has_python_kinds(&self) -> bool {
        self.grammar_kind().has_python_kinds()
    }

    fn tokenize(&self, text: &str) -> Tokens {
        self.options.at_version(PythonVersion::LATEST).tokenize(text).tokens
    }

    fn parse_snippet(
        &self,
        text: &str,
        rule: Option<&str>,
        family: VersionFamily,
    ) -> Option<Snippet> {
        let has_both_families = self.has_python_kinds() && self.options.target == Target::Auto;
        let target = match family {
            VersionFamily::Same if !self.has_python_kinds() => self.options.target,
            VersionFamily::Same => self.output.diagnostics.version.into(),
            VersionFamily::Other if !has_both_families => return None,
            VersionFamily::Other if self.is_python2() => PythonVersion::LATEST.into(),
            VersionFamily::Other => PythonVersion::Py27.into(),
        };
        let parser = self.build_parser().python(target);
        let parser = if let Some(rule) = rule { parser.rule(rule).ok()? } else { parser };
        let parsed = parser.parse(text);
        Some(Snippet { error_count: parsed.errors().len(), tree: parsed.output.tree.into_owned() })
    }

    fn find_new_errors(&self, new_text: &str) -> Option<Vec<SyntaxError>> {
        let parser = self.build_parser();
        let mut errors = parser.parse(new_text).errors().to_vec();
        if errors.is_empty() {
            return None;
        }
        // The source's own errors include those of decoding, which the new text cannot have.
        let old_parsed = parser.parse(self.text());
        if errors.len() <= old_parsed.errors().len() {
            return Some(Vec::new());
        }
        for old_error in old_parsed.errors().iter().take(MAX_COMPARED_ERRORS) {
            if let Some(index) = errors.iter().position(|error| error.kind == old_error.kind) {
                errors.remove(index);
            }
        }
        Some(errors)
    }
}

/// Bounds the quadratic search for the errors that the source already had.
const MAX_COMPARED_ERRORS: usize = 100;
