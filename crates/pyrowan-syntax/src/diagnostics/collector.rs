//! Collects the errors and features of one source.

use pyrowan_parser::{TextRange, TextSize};
use pyrowan_tokenizer::{MAX_ERRORS, TokenErrorKind, Tokenized};

use super::error::{ErrorKind, SyntaxError};
use crate::{Feature, PythonVersion, Versions};

/// The errors kept of each [`ErrorClass`]. The surplus over [`MAX_ERRORS`] replaces those that are
/// later removed as duplicates or consequences of others.
const KEPT_ERRORS_PER_CLASS: usize = 2 * MAX_ERRORS;

/// Errors, and the versions that have every feature seen, so that one pass serves all versions.
#[derive(Clone, Debug)]
pub struct Diagnostics {
    /// The version whose missing features are listed as errors.
    pub version: PythonVersion,
    /// The versions that have every feature so far.
    pub supported: Versions,
    /// The features so far, with a bit for each index in [`Feature::ALL`].
    used_features: u128,
    /// The errors so far, in no order. If there are many, it has those with the lowest offsets.
    pub errors: Vec<SyntaxError>,
    /// The other errors, which are only counted.
    pub omitted_errors: Vec<OmittedError>,
    /// Whether the engine rejected a token, even if the error reports a missing feature.
    pub has_parse_error: bool,
}

/// The groups of errors that a later step may remove as a whole. Each has its own limit, so that
/// many removable errors cannot displace one that stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorClass {
    /// A feature that another version has.
    Version,
    /// U+FFFD outside a string, which may stand for an undecodable byte.
    ReplacementCharacter,
    /// Any other error.
    Other,
}

/// What is needed to count an error whose message is not kept.
#[derive(Clone, Copy, Debug)]
pub struct OmittedError {
    /// The start of its range.
    pub offset: TextSize,
    /// Its class.
    pub class: ErrorClass,
}

impl ErrorClass {
    /// Classifies `error`.
    pub fn from_error(error: &SyntaxError) -> ErrorClass {
        match error.kind {
            ErrorKind::Unsupported(_) => ErrorClass::Version,
            ErrorKind::Token(TokenErrorKind::InvalidCharacter(char::REPLACEMENT_CHARACTER)) => {
                ErrorClass::ReplacementCharacter
            }
            _ => ErrorClass::Other,
        }
    }
}

impl Diagnostics {
    /// Returns empty diagnostics for a parse as `version`.
    #[inline]
    pub fn new(version: PythonVersion) -> Diagnostics {
        Diagnostics {
            version,
            supported: Versions::ALL,
            used_features: 0,
            errors: Vec::new(),
            omitted_errors: Vec::new(),
            has_parse_error: false,
        }
    }

    /// Returns the lexical errors and features of `tokenized`, for a parse as `version`.
    pub fn from_tokens(version: PythonVersion, tokenized: &Tokenized) -> Diagnostics {
        let mut diagnostics = Diagnostics::new(version);
        for lexical_feature in &tokenized.features {
            if let Some(feature) = Feature::from_lexical_feature(lexical_feature.kind) {
                diagnostics.require_feature(feature, lexical_feature.range);
            }
        }
        for error in &tokenized.errors {
            diagnostics.add_error(error.kind.clone(), error.range);
        }
        diagnostics
    }

    /// Records a use of `feature` at `range`, which is an error if `self.version` lacks it.
    #[inline(always)]
    pub fn require_feature(&mut self, feature: Feature, range: TextRange) {
        const { assert!(Feature::ALL.len() <= u128::BITS as usize) };
        self.used_features |= 1 << feature as u32;
        self.supported = self.supported & feature.versions();
        if !feature.versions().contains(self.version) {
            self.add_error(ErrorKind::Unsupported(feature), range);
        }
    }

    /// Whether a use of `feature` was recorded.
    pub fn uses_feature(&self, feature: Feature) -> bool {
        self.used_features >> feature as u32 & 1 != 0
    }

    /// Records an error of `kind` at `range`.
    #[cold]
    pub fn add_error(&mut self, kind: impl Into<ErrorKind>, range: TextRange) {
        self.errors.push(SyntaxError { kind: kind.into(), range });
        // At most three classes stay, so each compaction removes at least half.
        if self.errors.len() >= 6 * KEPT_ERRORS_PER_CLASS {
            self.omit_later_errors();
        }
    }

    /// Removes every error of `class`.
    pub fn remove_errors(&mut self, class: ErrorClass) {
        self.errors.retain(|error| ErrorClass::from_error(error) != class);
        self.omitted_errors.retain(|error| error.class != class);
    }

    /// Moves all but the first [`KEPT_ERRORS_PER_CLASS`] of each class to `omitted_errors`.
    fn omit_later_errors(&mut self) {
        self.errors.sort_by_key(|error| error.range.start());
        let mut counts = [0; 3];
        self.errors.retain(|error| {
            let class = ErrorClass::from_error(error);
            counts[class as usize] += 1;
            let is_kept = counts[class as usize] <= KEPT_ERRORS_PER_CLASS;
            if !is_kept {
                self.omitted_errors.push(OmittedError { offset: error.range.start(), class });
            }
            is_kept
        });
    }
}
