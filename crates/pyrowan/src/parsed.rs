//! The result of a parse.

use std::sync::OnceLock;

use pyrowan_ast::{Arena, Lowering};
use pyrowan_parser::{KindSet, Node, TextRange, Tree};
use pyrowan_semantic::ScopeTable;
use pyrowan_syntax::{
    Diagnostics, Feature, GrammarKind, ParseOutput, PythonVersion, SyntaxError, SyntaxNode,
};
use pyrowan_tokenizer::{Encoding, EncodingInfo, LineIndex};

use crate::{
    check::{CheckResult, validate},
    options::ParseOptions,
    version_detection::Candidate,
};

/// The results of `Parsed::scopes` and `Parsed::outline`.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScopeCache {
    pub(crate) full: OnceLock<Box<ScopeTable>>,
    pub(crate) outline: OnceLock<Box<ScopeTable>>,
}

/// A text with its concrete tree. The rowan tree, the abstract tree and the check result are
/// computed from it on demand.
#[derive(Clone, Debug)]
pub struct Parsed<'s> {
    pub(crate) options: ParseOptions,
    pub(crate) output: ParseOutput<'s>,
    pub(crate) encoding_info: EncodingInfo<'s>,
    check_result: OnceLock<CheckResult>,
    pub(crate) scope_cache: ScopeCache,
    /// The sorted, disjoint ranges that `Parsed::has_errors_in` searches.
    pub(crate) damaged_ranges: OnceLock<Box<[TextRange]>>,
}

impl<'s> Parsed<'s> {
    #[inline(always)]
    pub(crate) fn new(
        options: &ParseOptions,
        Candidate { output, validation }: Candidate<'s>,
        encoding_info: EncodingInfo<'s>,
    ) -> Parsed<'s> {
        let check_result = validation.map_or_else(OnceLock::new, |validation| {
            CheckResult::new(options.target, &output.diagnostics, Some(*validation), &encoding_info)
                .into()
        });
        Parsed {
            options: options.clone(),
            output,
            encoding_info,
            check_result,
            scope_cache: ScopeCache::default(),
            damaged_ranges: OnceLock::new(),
        }
    }

    /// The decoded text. All ranges are byte offsets into it. A byte order mark is its U+FEFF.
    pub fn text(&self) -> &str {
        self.output.tree.text()
    }

    /// The source exactly as it was given.
    pub fn bytes(&self) -> &[u8] {
        self.encoding_info.bytes(self.text())
    }

    /// The encoding that the source was decoded from.
    pub fn encoding(&self) -> Encoding {
        self.encoding_info.encoding()
    }

    /// Builds the index that turns offsets into lines, columns and characters.
    pub fn lines(&self) -> LineIndex<'_> {
        LineIndex::new(self.text())
    }

    /// The compact lossless tree.
    pub fn tree(&self) -> &Tree<'s> {
        &self.output.tree
    }

    /// The root of the compact tree.
    pub fn root(&self) -> Node<'_> {
        self.output.tree.root()
    }

    /// Builds the lossless rowan tree.
    ///
    /// Its kinds print with Python's names. For another grammar, ask [`Tree::tables`] for them.
    pub fn syntax(&self) -> SyntaxNode {
        SyntaxNode::new_root(self.output.tree.green())
    }

    /// Whether the tree's grammar is Python's, a dialect of it, or neither.
    pub fn grammar_kind(&self) -> GrammarKind {
        self.options.grammar_kind
    }

    /// Whether the text was parsed as Python 2. Unlike [`Parsed::check`], this costs nothing.
    pub fn is_python2(&self) -> bool {
        self.output.diagnostics.version == PythonVersion::Py27
    }

    /// Validates the text, once, and returns its version and errors.
    pub fn check(&self) -> &CheckResult {
        self.check_result
            .get_or_init(|| self.build_check_result(validate(&self.output, self.encoding())))
    }

    /// The errors of [`Parsed::check`]: the first [`MAX_ERRORS`](crate::MAX_ERRORS).
    pub fn errors(&self) -> &[SyntaxError] {
        &self.check().errors
    }

    /// Returns every version-specific feature that the source uses, in the order of
    /// [`Feature::ALL`]. Each call validates the tree again.
    pub fn find_features(&self) -> Vec<Feature> {
        let (parsing, validation) =
            (&self.output.diagnostics, validate(&self.output, self.encoding()));
        // Validation does not record a statement that exists only where its keyword is reserved.
        let is_used = |&feature: &Feature| {
            parsing.uses_feature(feature)
                || validation.uses_feature(feature)
                || feature
                    .get_node_kind()
                    .is_some_and(|kind| self.tree().has_any_kind(&KindSet::new(&[kind])))
        };
        Feature::ALL.iter().copied().filter(is_used).collect()
    }

    /// Returns every version that accepts the source, oldest first, whichever was requested. It
    /// parses and validates the source once for each version.
    pub fn find_accepting_versions(&self) -> Vec<PythonVersion> {
        let accepts_source = |&version: &PythonVersion| {
            let output = self.options.at_version(version).parse(self.text());
            let validation = Some(validate(&output, self.encoding()));
            CheckResult::new(version.into(), &output.diagnostics, validation, &self.encoding_info)
                .is_ok()
        };
        PythonVersion::ALL.into_iter().filter(accepts_source).collect()
    }

    /// A lowering into `arena` for single nodes of this tree, which need not be valid as a whole.
    pub fn lowering<'a>(&'a self, arena: &'a Arena) -> Lowering<'a> {
        Lowering::new(arena, &self.output, self.encoding())
    }

    /// The same result with its own copy of the source.
    pub fn into_owned(self) -> Parsed<'static> {
        let Parsed { options, output, encoding_info, check_result, scope_cache, damaged_ranges } =
            self;
        Parsed {
            options,
            output: output.into_owned(),
            encoding_info: encoding_info.into_owned(),
            check_result,
            scope_cache,
            damaged_ranges,
        }
    }

    pub(crate) fn build_check_result(&self, validation: Diagnostics) -> CheckResult {
        CheckResult::new(
            self.options.target,
            &self.output.diagnostics,
            Some(validation),
            &self.encoding_info,
        )
    }

    /// Stores `validation`, which lowering computed as a by-product, for [`Parsed::check`].
    pub(crate) fn cache_validation(&self, validation: Diagnostics) -> &CheckResult {
        self.check_result.get_or_init(|| self.build_check_result(validation))
    }
}
