//! Runs the tokenizer and the engine with the keywords and guards of one version.

use std::collections::HashSet;

use pyrowan_parser::{
    Folded, Folder, Parse, RecoveredTree, RecoveryMode, TextRange, UnexpectedToken,
    tables::{Rule, SharedTables},
};
use pyrowan_tokenizer::{LexicalFeatureKind, Options, TokenErrorKind, Tokenized, Tokens, tokenize};

use super::{guards::Guards, output::ParseOutput};
use crate::{
    Diagnostics, ErrorClass, ErrorKind, Feature, GrammarKind, OmittedError, ParseMode,
    PythonVersion,
    diagnostics::DiagnosticBuilder,
    recovery::{
        find_independent_errors, remove_errors_in_conflicts, remove_redundant_indent_errors,
    },
};

/// A grammar, a start rule, and the version for which guards are evaluated.
#[derive(Clone, Copy)]
pub struct VersionedParser<'a> {
    /// The grammar.
    pub tables: &'a SharedTables,
    /// How the grammar relates to Python's.
    pub grammar_kind: GrammarKind,
    /// The rule that the whole text is parsed as.
    pub rule: &'a Rule,
    /// The version.
    pub version: PythonVersion,
    /// How much of a damaged statement keeps its structure.
    pub recovery_mode: RecoveryMode,
}

impl<'a> VersionedParser<'a> {
    /// Tokenizes `text`. A word that any version reserves gets its keyword's kind.
    #[inline]
    pub fn tokenize(&self, text: &str) -> Tokenized {
        tokenize(text, self.tables.lexicon(), self.get_tokenizer_options())
    }

    /// Parses `tokenized`, the tokens of `text`. Returns `None` if the tokenizer or the engine
    /// finds an error.
    pub fn parse_strict<'s>(
        &self,
        text: &'s str,
        tokenized: &mut Tokenized,
    ) -> Option<ParseOutput<'s>> {
        if !tokenized.errors.is_empty() {
            return None;
        }
        let recovered = self.run_engine(text, &mut tokenized.tokens, |_, _| false).ok()?;
        Some(self.build_output(recovered, tokenized))
    }

    /// Parses `tokens`, the valid tokens of `text`, and calls `folder` instead of building a tree.
    /// Returns `None` if the engine rejects a token before `folder` fails.
    pub fn parse_and_fold<F: Folder<'a>>(
        &self,
        text: &'a str,
        mut tokens: Tokens,
        folder: F,
    ) -> Option<Folded<F::Value, F::Error>> {
        let mut guards = Guards::resolve_keywords(self.tables, self.version, text, &mut tokens);
        let mut parse = Parse { tables: self.tables, rule: self.rule, guards: &mut guards };
        parse.parse_and_fold(text, tokens, folder).ok()
    }

    /// Moves `tokens` into a tree, and recovers from each error that `should_recover` accepts.
    pub(crate) fn run_engine<'s>(
        &self,
        text: &'s str,
        tokens: &mut Tokens,
        should_recover: impl FnMut(&Tokens, &UnexpectedToken) -> bool,
    ) -> Result<RecoveredTree<'s>, UnexpectedToken> {
        let mut guards = Guards::resolve_keywords(self.tables, self.version, text, tokens);
        Parse { tables: self.tables, rule: self.rule, guards: &mut guards }.parse_with_recovery(
            text,
            tokens,
            self.recovery_mode,
            should_recover,
        )
    }

    pub(crate) fn get_tokenizer_options(&self) -> Options {
        ParseMode::from_version(self.version).get_tokenizer_options()
    }

    /// Combines the tree in `recovered` with the diagnostics for its errors and for `tokenized`.
    #[inline(always)]
    pub(crate) fn build_output<'s>(
        &self,
        recovered: RecoveredTree<'s>,
        tokenized: &mut Tokenized,
    ) -> ParseOutput<'s> {
        let has_no_diagnostics = tokenized.errors.is_empty()
            && tokenized.features.is_empty()
            && recovered.errors.is_empty()
            && !recovered.tree.exceeds_limit();
        let diagnostics = if has_no_diagnostics {
            Diagnostics::new(self.version)
        } else {
            self.collect_diagnostics(&recovered, tokenized)
        };
        let has_ascii_names = tokenized
            .features
            .iter()
            .all(|feature| feature.kind != LexicalFeatureKind::NonAsciiName);
        ParseOutput {
            has_ascii_names,
            ..ParseOutput::new(recovered.tree, diagnostics, self.grammar_kind)
        }
    }

    #[cold]
    fn collect_diagnostics(
        &self,
        recovered: &RecoveredTree,
        tokenized: &mut Tokenized,
    ) -> Diagnostics {
        let (tree, tokens, unexpected_tokens) =
            (&recovered.tree, recovered.source_tokens(), &recovered.errors);
        if tree.exceeds_limit() {
            let mut diagnostics = Diagnostics::new(self.version);
            diagnostics.add_error(ErrorKind::TooManyElements, TextRange::default());
            return diagnostics;
        }
        if self.grammar_kind == GrammarKind::Custom {
            remove_errors_of_rejected_operators(tokenized, tokens, unexpected_tokens);
        }
        let mut diagnostics = Diagnostics::from_tokens(self.version, tokenized);
        let find_feature = |kind| tokenized.features.iter().find(|feature| feature.kind == kind);
        if unexpected_tokens.is_empty() {
            if let Some(backslash) = find_feature(LexicalFeatureKind::BackslashInIndent)
                && self.needs_indent_after_backslash(tree.text())
            {
                diagnostics.require_feature(Feature::BackslashInIndent, backslash.range);
            }
        } else {
            diagnostics.has_parse_error = true;
            let builder = DiagnosticBuilder::new(tree, tokens, self.version, self.grammar_kind);
            for unexpected in find_independent_errors(tokens, &tokenized.errors, unexpected_tokens)
            {
                let error = builder.build_diagnostic(unexpected);
                diagnostics.add_error(error.kind, error.range);
            }
            let offsets = recovered.omitted_error_offsets.iter();
            diagnostics
                .omitted_errors
                .extend(offsets.map(|&offset| OmittedError { offset, class: ErrorClass::Other }));
        }
        if !diagnostics.errors.is_empty() {
            remove_redundant_indent_errors(tokens, &mut diagnostics.errors);
            remove_errors_in_conflicts(tree.text(), &mut diagnostics.errors);
        }
        diagnostics
    }

    /// Whether `text` parses only because this version counts the indent after a backslash.
    fn needs_indent_after_backslash(&self, text: &str) -> bool {
        let older_parser = VersionedParser { version: PythonVersion::Py39, ..*self };
        !self.get_tokenizer_options().backslash_ends_indent
            && older_parser.parse_strict(text, &mut older_parser.tokenize(text)).is_none()
    }
}

/// An operator that a custom grammar lacks is an invalid character to the tokenizer. Where one of
/// `unexpected_tokens` is at such a token of `tokens`, its message is better: "expected a name,
/// found '-'".
fn remove_errors_of_rejected_operators(
    tokenized: &mut Tokenized,
    tokens: &Tokens,
    unexpected_tokens: &[UnexpectedToken],
) {
    let get_range =
        |unexpected: &UnexpectedToken| tokens.range(unexpected.token_index.min(tokens.len() - 1));
    let rejected_ranges: HashSet<TextRange> = unexpected_tokens.iter().map(get_range).collect();
    tokenized.errors.retain(|error| {
        let is_operator = matches!(error.kind, TokenErrorKind::InvalidCharacter('!'..='~'))
            && error.range.len() == 1.into();
        !(is_operator && rejected_ranges.contains(&error.range))
    });
}
