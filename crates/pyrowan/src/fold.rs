//! Folds during the parse.

use pyrowan_parser::{FoldError, Folder};
use pyrowan_syntax::{Diagnostics, SyntaxError};
use pyrowan_tokenizer::{EncodingInfo, Source};

use crate::{
    CheckResult, Parsed, Parser,
    version_detection::{detect_version, detect_version_from_tokens, remove_version_errors},
};

/// Why [`Parser::parse_fold`] stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseFoldError<E> {
    /// The text's first syntax error.
    #[error(transparent)]
    Syntax(SyntaxError),
    /// The folder's error.
    #[error(transparent)]
    Fold(FoldError<E>),
}

impl Parsed<'_> {
    /// The errors that stop [`Parser::parse_fold`]: those of [`Parsed::errors`] that are found
    /// without validating the tree.
    pub fn parse_errors(&self) -> Vec<SyntaxError> {
        CheckResult::new(self.options.target, &self.output.diagnostics, None, &self.encoding_info)
            .errors
    }
}

impl Parser {
    /// Folds `text` while it is parsed, without building a tree. On valid text, `folder` gets
    /// the same calls that [`Node::fold`](crate::Node::fold) on the root would make.
    ///
    /// What [`Parsed::check`](crate::Parsed::check) adds to the grammar needs a tree, so
    /// `f() = 1` is folded without an error. A text with markers of an older Python is parsed
    /// once beforehand to detect its version, unless [`Parser::python`] names one.
    ///
    /// ```
    /// use pyrowan::{Parser, folder, node};
    ///
    /// let count_calls = folder(|part, children| {
    ///     Ok::<_, String>(Some(children.sum::<usize>() + usize::from(part.kind() == node::CALL)))
    /// });
    /// assert_eq!(Parser::new().parse_fold("f(g(), 1)\n", count_calls), Ok(Some(2)));
    /// ```
    ///
    /// # Errors
    /// At the first syntax error or error of the folder, after which the folder is not called.
    pub fn parse_fold<'t, F: Folder<'t>>(
        &'t self,
        text: &'t str,
        folder: F,
    ) -> Result<Option<F::Value>, ParseFoldError<F::Error>> {
        self.fold_text(text, Source::from_text(text).encoding_info(), folder)
    }

    /// As [`Parser::parse_fold`], for a file's bytes as [`Source::decode`] decodes them.
    ///
    /// # Errors
    /// As [`Parser::parse_fold`].
    pub fn parse_fold_source<'t, F: Folder<'t>>(
        &'t self,
        source: &'t Source,
        folder: F,
    ) -> Result<Option<F::Value>, ParseFoldError<F::Error>> {
        self.fold_text(source.text(), source.encoding_info(), folder)
    }

    /// `text` is the text of the source that `encoding_info` describes.
    fn fold_text<'t, F: Folder<'t>>(
        &'t self,
        text: &'t str,
        encoding_info: &EncodingInfo,
        folder: F,
    ) -> Result<Option<F::Value>, ParseFoldError<F::Error>> {
        let options = &self.options;
        let find_first_error = |diagnostics: &Diagnostics| {
            CheckResult::new(options.target, diagnostics, None, encoding_info)
                .errors
                .into_iter()
                .next()
        };
        let parse = || detect_version(options, text, encoding_info.encoding()).output;
        let valid_tokens =
            detect_version_from_tokens(options, text).filter(|(version, tokenized)| {
                let mut diagnostics = Diagnostics::from_tokens(*version, tokenized);
                remove_version_errors(options, &mut diagnostics);
                find_first_error(&diagnostics).is_none()
            });
        let (version, tokens) = match valid_tokens {
            Some((version, tokenized)) => (version, tokenized.tokens),
            None => {
                let output = parse();
                if let Some(error) = find_first_error(&output.diagnostics) {
                    return Err(ParseFoldError::Syntax(error));
                }
                (output.diagnostics.version, output.tree.tokens().clone())
            }
        };
        let parser = options.at_version(version);
        if let Some(folded) = parser.parse_and_fold(text, tokens, folder) {
            return folded.map_err(ParseFoldError::Fold);
        }
        // The message needs repaired tokens and a tree, so only broken source is parsed again.
        let error = find_first_error(&parse().diagnostics)
            .or_else(|| find_first_error(&parser.parse(text).diagnostics));
        Err(ParseFoldError::Syntax(error.expect("the engine rejected a token in this version")))
    }
}
