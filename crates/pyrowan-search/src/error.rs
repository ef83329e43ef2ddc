//! Why a pattern is invalid, and why a match is not rewritten.

use pyrowan_edit::RewriteError;

/// Why a pattern, a constraint or a replacement is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// The text is not Python.
    #[error("{text:?} is not valid Python: {message}")]
    Syntax {
        /// The pattern or replacement.
        text: String,
        /// The syntax error.
        message: String,
    },
    /// The pattern has no code, or only `$$$`.
    #[error("the pattern has no code to match")]
    Empty,
    /// A `$` is not followed by an upper-case name, or is part of a longer name.
    #[error("{0:?} is not a metavariable: write a whole upper-case name, such as $X or $$$ARGS")]
    InvalidMetavariable(String),
    /// One name is used as both `$X` and `$$$X`.
    #[error("${0} and $$${0} cannot both be used")]
    MixedMetavariable(String),
    /// A constraint or replacement names a metavariable that the pattern does not capture.
    #[error("the pattern does not capture ${0}")]
    UnknownMetavariable(String),
    /// A constraint names a kind that the grammar does not have.
    #[error("{0:?} is not a kind of node; `pyrowan parse` shows the kinds, such as call and name")]
    UnknownKind(String),
    /// A constraint's regular expression is invalid.
    #[error("{0}")]
    InvalidRegex(String),
    /// An import to add is not an import statement.
    #[error("{0:?} is not an import statement")]
    NotAnImport(String),
    /// The pattern is a header without a body, and the replacement is not.
    #[error("the pattern has no body, so the replacement would delete it; capture it with $$$BODY")]
    BodyNotCaptured,
    /// The pattern exceeds a limit.
    #[error("the pattern has more than {limit} {subject}")]
    TooComplex {
        /// The limit.
        limit: usize,
        /// What it counts.
        subject: &'static str,
    },
}

/// Why a match was left unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SkipReason {
    /// The edit is not valid in the match's position.
    #[error(transparent)]
    Edit(#[from] RewriteError),
    /// A name of the replacement means something else at the match.
    #[error("the replacement uses {0}, which is bound to something else here")]
    ShadowedName(String),
    /// The match was found through an alias, and the replacement needs the module's own name.
    #[error("the replacement uses {0}, which is not imported here; add the import to the rewrite")]
    MissingImport(String),
    /// The replacement has no definition to keep a part that the pattern does not mention.
    #[error("the replacement would delete the definition's {0}")]
    LostPart(&'static str),
    /// The replacement and a capture have the same keyword argument.
    #[error("the call would have the keyword argument {0} twice")]
    RepeatedKeyword(String),
    /// A capture is used inside a string literal that it would end or change.
    #[error("${0} has a quote, brace, backslash or line end, so it cannot go inside the string")]
    UnquotableCapture(String),
    /// An `elif` clause would be deleted, or moved out of its statement.
    #[error("an elif clause cannot be moved there")]
    ElifClause,
    /// A function returned a replacement that names an unknown metavariable.
    #[error(transparent)]
    InvalidTemplate(#[from] PatternError),
}
