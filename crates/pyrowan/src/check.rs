//! Whether a source is valid, and in which version.

use std::{fmt, ops::Deref};

use pyrowan_parser::TextSize;
use pyrowan_syntax::{
    Diagnostics, ErrorClass, ParseOutput, PythonVersion, SyntaxError, Target, Versions,
};
use pyrowan_tokenizer::{DecodeErrorKind, Encoding, EncodingInfo, MAX_ERRORS};

/// Whether CPython accepts a source, and which versions do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckResult {
    /// The version that the source was parsed as: of those allowed, the newest that accepts it, or
    /// else the one that it is most likely written in.
    pub python: PythonVersion,
    /// The oldest Python 3 that accepts the source, whichever version was requested. It is `None`
    /// for a source that is broken, or was parsed as Python 2.
    pub requires: Option<PythonVersion>,
    /// The first [`MAX_ERRORS`] errors in that version, in order of position.
    pub errors: Vec<SyntaxError>,
    /// The number of errors, including those that `errors` omits.
    pub error_count: usize,
}

impl CheckResult {
    /// Whether the source is valid.
    pub fn is_ok(&self) -> bool {
        self.errors.is_empty()
    }

    /// Merges the diagnostics of `parsing`, `validation` and decoding, and selects the newest
    /// version of `target` that accepts the source.
    pub(crate) fn new(
        target: Target,
        parsing: &Diagnostics,
        validation: Option<Diagnostics>,
        encoding_info: &EncodingInfo,
    ) -> CheckResult {
        let mut merged = validation.unwrap_or_else(|| Diagnostics::new(parsing.version));
        if !(parsing.errors.is_empty()
            && parsing.omitted_errors.is_empty()
            && encoding_info.errors().is_empty())
        {
            merge_errors(&mut merged, parsing, encoding_info);
        }
        let (version, errors) = (merged.version, &merged.errors);

        // A tree is also that of the older versions with the same major number.
        let same_major_version = if version == PythonVersion::Py27 {
            Versions::only(version)
        } else {
            Versions::PYTHON_3
        };
        let is_broken = parsing.has_parse_error
            || errors.iter().any(|error| ErrorClass::from_error(error) != ErrorClass::Version);
        let accepting_versions = if is_broken {
            Versions::EMPTY
        } else {
            merged.supported & parsing.supported & same_major_version
        };
        let allowed_versions = Versions::between(PythonVersion::Py27, version) & target.versions();
        let requires = (accepting_versions & Versions::PYTHON_3).get_oldest();
        match (accepting_versions & allowed_versions).get_newest() {
            Some(python) => CheckResult { python, requires, errors: Vec::new(), error_count: 0 },
            None => CheckResult { requires, ..CheckResult::from_errors(merged, encoding_info) },
        }
    }

    /// Sorts and counts the errors of `diagnostics`. Errors at one offset count as one.
    #[cold]
    fn from_errors(diagnostics: Diagnostics, encoding_info: &EncodingInfo) -> CheckResult {
        let Diagnostics { version, mut errors, omitted_errors, .. } = diagnostics;
        errors.sort_by_key(|error| error.range.start());
        errors.dedup_by_key(|error| error.range.start());
        let mut offsets: Vec<TextSize> = errors.iter().map(|error| error.range.start()).collect();
        offsets.extend(omitted_errors.iter().map(|error| error.offset));
        offsets.extend(encoding_info.get_omitted_error_offsets());
        offsets.sort_unstable();
        offsets.dedup();
        errors.truncate(MAX_ERRORS);
        CheckResult { python: version, requires: None, errors, error_count: offsets.len() }
    }
}

/// Adds the errors of `parsing` and of `encoding_info` to `merged`.
#[cold]
fn merge_errors(merged: &mut Diagnostics, parsing: &Diagnostics, encoding_info: &EncodingInfo) {
    merged.errors.extend_from_slice(&parsing.errors);
    merged.omitted_errors.extend_from_slice(&parsing.omitted_errors);
    if !encoding_info.errors().is_empty() {
        add_decoding_errors(merged, encoding_info);
    }
}

/// Adds the errors of `encoding_info` to `diagnostics`, and removes those that they cause. An
/// undecodable byte causes the error at its own offset, and a wrong encoding causes all others.
fn add_decoding_errors(diagnostics: &mut Diagnostics, encoding_info: &EncodingInfo) {
    let has_only_invalid_bytes = encoding_info.errors().iter().all(|error| {
        matches!(
            error.kind,
            DecodeErrorKind::InvalidByte { .. } | DecodeErrorKind::UndeclaredEncoding { .. }
        )
    });
    if has_only_invalid_bytes {
        diagnostics.remove_errors(ErrorClass::ReplacementCharacter);
    } else {
        diagnostics.errors.clear();
        diagnostics.omitted_errors.clear();
    }
    let errors = encoding_info.errors().iter();
    diagnostics.errors.splice(
        ..0,
        errors.map(|error| SyntaxError { kind: error.kind.clone().into(), range: error.range }),
    );
}

/// Lowers the tree of `output`, whose source is in `encoding`, and returns the diagnostics. A
/// custom grammar has no validation.
pub(crate) fn validate(output: &ParseOutput, encoding: Encoding) -> Diagnostics {
    if !output.grammar_kind.has_python_kinds() {
        return Diagnostics::new(output.diagnostics.version);
    }
    pyrowan_ast::validate(output, encoding)
}

/// The errors that prevent lowering to an abstract tree: at least one, and at most [`MAX_ERRORS`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxErrors(pub(crate) Vec<SyntaxError>);

impl Deref for SyntaxErrors {
    type Target = [SyntaxError];

    fn deref(&self) -> &[SyntaxError] {
        &self.0
    }
}

impl fmt::Display for SyntaxErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at byte {:?}", self[0], self[0].range.start())?;
        match self.len() {
            1 => Ok(()),
            MAX_ERRORS => write!(f, ", and at least {} more", MAX_ERRORS - 1),
            count => write!(f, ", and {} more", count - 1),
        }
    }
}

impl std::error::Error for SyntaxErrors {}
