//! Detects the version that a source is parsed as.
//!
//! The result is defined as the parse mode with the lowest [`Rank`]. Most sources need one parse,
//! because the prefilter shows that no other mode can rank lower.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use pyrowan_parser::{KindSet, TextRange, Tree};
use pyrowan_syntax::{
    Diagnostics, ErrorClass, Feature, PARSE_MODES, ParseMode, ParseOutput, Python2Evidence,
    PythonVersion::{self, Py27},
    Target, VersionMarkers, Versions, find_ambiguous_python2_syntax, find_candidate_modes,
    find_candidate_modes_in_tokens, may_contain_python3_syntax,
};
use pyrowan_tokenizer::{Encoding, EncodingInfo, Tokenized};

use crate::{
    check::{CheckResult, validate},
    options::ParseOptions,
};

/// A parse in one mode, with the diagnostics of its validation if detection needed them.
pub(crate) struct Candidate<'s> {
    pub(crate) output: ParseOutput<'s>,
    pub(crate) validation: Option<Box<Diagnostics>>,
}

/// The key that orders the parses of one source. The lowest wins, and earlier fields decide first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// An older mode that rejects the source is excluded unless something indicates that mode.
    /// Otherwise it could win only because one parse error hides several other errors.
    is_excluded: bool,
    /// False for 2.7 if the source has evidence for it and 2.7 accepts the source, or if the
    /// evidence is definite and nothing indicates Python 3.
    lacks_python2_priority: bool,
    error_count: usize,
    /// False for 2.7 with ambiguous evidence, which has not counted as an error of Python 3.
    loses_ties: bool,
    /// Newer modes come first.
    version_order: Reverse<PythonVersion>,
}

/// Parses `text`, which was decoded from `encoding`, as the version of `options.target` that it is
/// written in.
pub(crate) fn detect_version<'s>(
    options: &ParseOptions,
    text: &'s str,
    encoding: Encoding,
) -> Candidate<'s> {
    if let Target::Only(version) = options.target {
        return Candidate { output: options.at_version(version).parse(text), validation: None };
    }
    let tokenized = &mut options.at_version(PythonVersion::LATEST).tokenize(text);
    let detector = VersionDetector::new(options, text, encoding, tokenized);
    if detector.markers.python2_evidence > Python2Evidence::None {
        detector.detect_with_python2_evidence(tokenized)
    } else if options.grammar_kind.has_python_kinds() {
        detector.select_best_candidate(tokenized)
    } else {
        let mut best = detector.select_best_candidate(tokenized);
        remove_version_errors(options, &mut best.output.diagnostics);
        best
    }
}

/// Returns the version that [`detect_version`] gives for `text` and its tokens, if the tokens alone
/// decide it. The result holds only if that version then parses the tokens without an error.
pub(crate) fn detect_version_from_tokens(
    options: &ParseOptions,
    text: &str,
) -> Option<(PythonVersion, Tokenized)> {
    if let Target::Only(version) = options.target {
        return Some((version, options.at_version(version).tokenize(text)));
    }
    let tokenized = options.at_version(PythonVersion::LATEST).tokenize(text);
    let detector = VersionDetector::new(options, text, Encoding::UTF_8, &tokenized);
    let (tables, grammar_kind) = (&options.tables, options.grammar_kind);
    let modes = find_candidate_modes_in_tokens(&detector.markers, &tokenized, tables, grammar_kind);
    (modes == Versions::EMPTY).then_some((PythonVersion::LATEST, tokenized))
}

/// Returns the version for `tree`, which was built elsewhere and may have been edited.
pub(crate) fn detect_tree_version(options: &ParseOptions, tree: &Tree) -> PythonVersion {
    if let Target::Only(version) = options.target {
        return version;
    }
    let detected = detect_version(options, tree.text(), Encoding::UTF_8).output;
    // The text `print (a)` is Python 3, but a tree that has it as a print statement is not.
    let is_only_in_given_tree = |kind| {
        let kinds = KindSet::new(&[kind]);
        tree.has_any_kind(&kinds) && !detected.tree.has_any_kind(&kinds)
    };
    let is_python2 = allows_python2(options)
        && Feature::get_node_kinds_missing_from(PythonVersion::LATEST).iter().any(|kind| {
            is_only_in_given_tree(kind)
                && Feature::from_node_kind(kind).is_some_and(Feature::is_python2_only)
        });
    if is_python2 { Py27 } else { detected.diagnostics.version }
}

/// A custom grammar accepts the tokens of every version, unless `options` name a version.
pub(crate) fn remove_version_errors(options: &ParseOptions, diagnostics: &mut Diagnostics) {
    if !options.grammar_kind.has_python_kinds() && options.target == Target::Auto {
        diagnostics.remove_errors(ErrorClass::Version);
    }
}

fn allows_python2(options: &ParseOptions) -> bool {
    options.target == Target::Auto && options.grammar_kind.has_python_kinds()
}

struct VersionDetector<'o, 's> {
    options: &'o ParseOptions,
    text: &'s str,
    encoding: Encoding,
    markers: VersionMarkers,
}

impl<'o, 's> VersionDetector<'o, 's> {
    /// `tokenized` has the tokens of `text` in the latest mode.
    #[inline(always)]
    fn new(
        options: &'o ParseOptions,
        text: &'s str,
        encoding: Encoding,
        tokenized: &Tokenized,
    ) -> Self {
        let markers = VersionMarkers::find(text, tokenized, options.grammar_kind);
        VersionDetector { options, text, encoding, markers }
    }

    /// As [`VersionDetector::select_best_candidate`], for a source with evidence for Python 2.
    #[inline(never)]
    fn detect_with_python2_evidence(&self, tokenized: &mut Tokenized) -> Candidate<'s> {
        if allows_python2(self.options) {
            return self.parse_python2_with_priority(tokenized).unwrap_or_else(|| {
                let latest_parser = self.options.at_version(PythonVersion::LATEST);
                self.select_best_candidate(&mut latest_parser.tokenize(self.text))
            });
        }
        let errors = self.find_python2_syntax_errors(tokenized);
        let mut best = self.select_best_candidate(tokenized);
        for (feature, range) in errors {
            best.output.diagnostics.require_feature(feature, range);
        }
        best
    }

    /// Returns the candidate with the lowest rank, given that 2.7 has no priority. `tokenized` has
    /// the tokens of the latest mode.
    #[inline(always)]
    fn select_best_candidate(&self, tokenized: &mut Tokenized) -> Candidate<'s> {
        let latest_parser = self.options.at_version(PythonVersion::LATEST);
        let output = latest_parser.parse_with_recovery(self.text, tokenized);
        let candidate_modes = find_candidate_modes(&self.markers, &output);
        if candidate_modes == Versions::EMPTY {
            return Candidate { output, validation: None };
        }
        self.compare_with_older_modes(output, candidate_modes)
    }

    /// Returns the best of `output`, the parse in the latest mode, and those in `candidate_modes`.
    #[cold]
    fn compare_with_older_modes(
        &self,
        output: ParseOutput<'s>,
        candidate_modes: Versions,
    ) -> Candidate<'s> {
        let mut modes =
            self.get_older_modes().filter(|mode| candidate_modes.contains(mode.version)).peekable();
        if modes.peek().is_none() {
            return Candidate { output, validation: None };
        }
        let latest = self.validate_output(output);
        let (mut best_rank, mut best) = (self.compute_rank(&latest, &latest), None);
        for mode in modes {
            // Only priority beats a newer mode without errors, and 2.7 was found to lack it.
            if best_rank.error_count == 0 {
                break;
            }
            let older = self.parse_in_mode(mode);
            let rank = self.compute_rank(&older, &latest);
            if rank < best_rank {
                (best_rank, best) = (rank, Some(older));
            }
        }
        best.unwrap_or(latest)
    }

    /// Returns the parse as 2.7 if it has priority, so that no other mode needs a parse.
    fn parse_python2_with_priority(&self, latest_tokens: &mut Tokenized) -> Option<Candidate<'s>> {
        let parser = self.options.at_version(Py27);
        let tokenized = if self.markers.has_backslash_in_indent {
            &mut parser.tokenize(self.text)
        } else {
            latest_tokens
        };
        let output = parser.parse_strict(self.text, tokenized)?;
        if self.is_definitely_python2(&output) {
            return Some(Candidate { output, validation: None });
        }
        Some(self.validate_output(output)).filter(|python2| self.count_errors(python2) == 0)
    }

    /// Finds the syntax in `tokenized` that Python 3 would accept with
    /// another meaning than [`Target::Auto`] gives it.
    fn find_python2_syntax_errors(&self, tokenized: &Tokenized) -> Vec<(Feature, TextRange)> {
        let mut errors: Vec<_> =
            find_ambiguous_python2_syntax(self.text, &tokenized.tokens).collect();
        if !errors.is_empty() {
            let options = ParseOptions { target: Target::Auto, ..self.options.clone() };
            let detected = detect_version(&options, self.text, self.encoding);
            errors.retain(|_| detected.output.diagnostics.version == Py27);
        }
        errors
    }

    /// Ranks `candidate`. Both it and `latest`, the parse in the latest mode, are validated.
    fn compute_rank(&self, candidate: &Candidate, latest: &Candidate) -> Rank {
        let version = candidate.output.diagnostics.version;
        let (mode, evidence) = (ParseMode::from_version(version), self.markers.python2_evidence);
        let error_count = self.count_errors(candidate);
        let is_indicated = || {
            let mut validation_errors =
                latest.validation.iter().flat_map(|diagnostics| &diagnostics.errors);
            self.markers.indicate_mode(mode, &latest.output)
                || validation_errors.any(|error| mode.fixes_error(error))
        };
        let contradicts_shebang =
            mode.is_python2() && VersionMarkers::has_python3_shebang(self.text);
        Rank {
            is_excluded: version != PythonVersion::LATEST
                && error_count > 0
                && (contradicts_shebang || !is_indicated()),
            lacks_python2_priority: !(mode.is_python2()
                && (evidence > Python2Evidence::None && error_count == 0
                    || self.is_definitely_python2(&candidate.output))),
            error_count,
            loses_ties: !(mode.is_python2() && evidence == Python2Evidence::Ambiguous),
            version_order: Reverse(version),
        }
    }

    /// Whether `output`, a parse as 2.7, has priority whatever its validation finds.
    fn is_definitely_python2(&self, output: &ParseOutput) -> bool {
        self.markers.python2_evidence == Python2Evidence::Definite
            && !may_contain_python3_syntax(output)
    }

    /// Yields the modes other than the latest that the options allow, newest first.
    fn get_older_modes(&self) -> impl Iterator<Item = &'static ParseMode> {
        PARSE_MODES[1..].iter().filter(|mode| !mode.is_python2() || allows_python2(self.options))
    }

    fn parse_in_mode(&self, mode: &ParseMode) -> Candidate<'s> {
        self.validate_output(self.options.at_version(mode.version).parse(self.text))
    }

    fn validate_output(&self, output: ParseOutput<'s>) -> Candidate<'s> {
        Candidate { validation: Some(Box::new(validate(&output, self.encoding))), output }
    }

    /// Counts the errors of `candidate`, except those of decoding, which every mode has.
    fn count_errors(&self, candidate: &Candidate) -> usize {
        let (parsing, validation) =
            (&candidate.output.diagnostics, candidate.validation.as_deref().cloned());
        CheckResult::new(self.options.target, parsing, validation, &EncodingInfo::default())
            .error_count
    }
}
