//! The errors and warnings about a grammar.

use std::fmt;

use pyrowan_tokenizer::{TextRange, TokenErrorKind};

/// A location in a grammar's text. Symbols from a base grammar have line 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) range: TextRange,
    pub(crate) line: u32,
}

impl Span {
    pub(crate) fn to_diagnostic(self, kind: GrammarDiagnosticKind) -> GrammarDiagnostic {
        GrammarDiagnostic { kind, range: self.range, line: self.line.max(1) }
    }

    /// Returns whether the span is in a base grammar, whose text the user does not see.
    pub(crate) fn is_in_base(self) -> bool {
        self.range.is_empty()
    }

    /// Returns the later of `self` and `other`, which is the dialect's span if either is.
    pub(crate) fn select_later(self, other: Span) -> Span {
        if other.line >= self.line { other } else { self }
    }
}

pub(crate) type GrammarResult<T> = Result<T, Vec<GrammarDiagnostic>>;

/// Returns `value` if `diagnostics` is empty, and `diagnostics` otherwise.
pub(crate) fn ok_if_no_errors<T>(
    diagnostics: Vec<GrammarDiagnostic>,
    value: T,
) -> GrammarResult<T> {
    if diagnostics.is_empty() { Ok(value) } else { Err(diagnostics) }
}

/// An error or a warning about a grammar.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {kind}")]
pub struct GrammarDiagnostic {
    /// The kind of error or warning, with its details.
    pub kind: GrammarDiagnosticKind,
    /// The byte range in the grammar's text.
    pub range: TextRange,
    /// The line number, from 1.
    pub line: u32,
}

/// The kinds of diagnostic. `Display` gives the message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages document the variants")]
pub enum GrammarDiagnosticKind {
    #[error("{0}")]
    Token(TokenErrorKind),
    #[error("expected {expected}, found {found}")]
    Syntax { expected: String, found: String },
    #[error("{found} is not part of this notation; {advice}")]
    LarkSyntax { found: &'static str, advice: &'static str },
    #[error("invalid pattern: {0}")]
    InvalidPattern(String),
    #[error("token '{0}' is already declared, or is the name of a rule or a keyword")]
    DuplicateToken(String),
    #[error("{0} needs Python's tokenizer, which @token and @ignore replace")]
    NeedsPythonTokenizer(String),
    #[error(
        "this grammar is a copy of Python's without some of its nodes or tokens, so source is not \
         validated as Python and has no AST; start with '@base python' and extend rules with '|='"
    )]
    UnvalidatedPythonCopy,
    #[error("the grammar has no rules")]
    Empty,
    #[error(
        "unknown directive '@{0}'; there are @base, @start, @recover, @reserve, @token and @ignore"
    )]
    UnknownDirective(String),
    #[error("expected {0}")]
    MalformedDirective(&'static str),
    #[error("rule '{0}' is already defined; use '|=' to add alternatives to it")]
    Redefined(String),
    #[error("'{0}' is a class of tokens, and cannot be the name of a rule")]
    TokenAsRule(String),
    #[error("undefined rule '{name}'{}", Suggestion(.suggestions))]
    Undefined { name: String, suggestions: Vec<String> },
    #[error("there is no rule '{0}' to add to; a dialect of Python starts with '@base python'")]
    NothingToExtend(String),
    #[error("unknown guard '{name}'{}", Suggestion(.suggestions))]
    UnknownGuard { name: String, suggestions: Vec<String> },
    #[error("{0} is neither a keyword nor an operator")]
    InvalidLiteral(String),
    #[error("{0} is not a keyword of any rule")]
    UnusedKeyword(String),
    #[error("'{0}' is a soft keyword in one place and a reserved one in another")]
    SoftAndReservedKeyword(String),
    #[error(
        "a guard stands before a token or a rule that is not inline, and '&peek' before a token"
    )]
    MisplacedGuard,
    #[error("an alias names a whole alternative of a rule that is not inline")]
    MisplacedAlias,
    #[error("inline rule '{0}' contains itself")]
    RecursiveInline(String),
    #[error("rule '{0}' can match nothing; make it optional where it is used, or make it inline")]
    Nullable(String),
    #[error("rule '{0}' can never end: each of its alternatives leads back to it")]
    Unproductive(String),
    #[error("rule '{0}' has an alternative that can be just the rule itself")]
    Cyclic(String),
    #[error("indirect left recursion: {}", .0.join(" -> "))]
    IndirectLeftRecursion(Vec<String>),
    #[error("conflict in rule '{rule}': {token} can start both {first} and {second}")]
    Conflict { rule: String, token: String, first: String, second: String },
    #[error("conflict in rule '{rule}': the same text can be both {first} and {second}")]
    AmbiguousEnd { rule: String, first: String, second: String },
    #[error(
        "label '{label}' cannot be told from the other children of '{node}' by its position; \
         give it a rule of its own"
    )]
    AmbiguousLabel { label: String, node: String },
    #[error("the grammar has too many {resource}: the limit is {limit}")]
    TooLarge { resource: &'static str, limit: usize },
    #[error("'{name}' would be '{rust}' in Rust, which is {reason}; rename it")]
    RustName { name: String, rust: String, reason: &'static str },
    #[error("rule '{0}' cannot be reached from a start rule")]
    Unreachable(String),
    #[error("{token} can both continue rule '{rule}' and follow it; it will always continue it")]
    Greedy { rule: String, token: String },
}

struct Suggestion<'a>(&'a [String]);

impl fmt::Display for Suggestion<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            Ok(())
        } else {
            write!(formatter, "; did you mean '{}'?", self.0.join("' or '"))
        }
    }
}

/// Returns the `candidates` that are similar to `name`, for a diagnostic.
pub(crate) fn suggest_names<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Vec<String> {
    pyrowan_parser::find_similar_names(name, candidates).into_iter().map(String::from).collect()
}

/// Why a grammar was rejected: one or more errors, in order of position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GrammarErrors(Vec<GrammarDiagnostic>);

impl GrammarErrors {
    pub(crate) fn new(mut diagnostics: Vec<GrammarDiagnostic>) -> GrammarErrors {
        // An inline rule's error is found once for each use of the rule.
        diagnostics.sort_by_key(|diagnostic| diagnostic.range.start());
        diagnostics.dedup_by_key(|diagnostic| {
            (diagnostic.range, std::mem::discriminant(&diagnostic.kind))
        });
        GrammarErrors(diagnostics)
    }

    /// Returns the errors, in order of position.
    pub fn diagnostics(&self) -> &[GrammarDiagnostic] {
        &self.0
    }
}

impl fmt::Display for GrammarErrors {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(
            &self.0.iter().map(GrammarDiagnostic::to_string).collect::<Vec<_>>().join("\n"),
        )
    }
}

impl std::error::Error for GrammarErrors {}
