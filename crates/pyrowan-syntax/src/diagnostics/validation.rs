//! The syntax that the grammar accepts and no version of Python does.

/// The errors that lowering finds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum ValidationErrorKind {
    #[error("cannot assign to {0}")]
    Assignment(&'static str),
    #[error("cannot assign to {0} here; maybe you meant '==' instead of '='?")]
    AssignmentOrComparison(&'static str),
    #[error("cannot delete {0}")]
    Deletion(&'static str),
    #[error("{0} cannot be the target of an augmented assignment")]
    AugmentedTarget(&'static str),
    #[error("only a name, an attribute or a subscript can be annotated, not {0}")]
    AnnotatedTarget(&'static str),
    #[error("only a plain name can be the target of ':=', not {0}")]
    WalrusTarget(&'static str),
    #[error("an assignment expression needs parentheses here")]
    BareWalrus,
    #[error("cannot use a starred expression here")]
    Starred,
    #[error("the expression after the star needs parentheses")]
    LooseStarOperand,

    #[error("positional argument follows keyword argument")]
    PositionalAfterKeyword,
    #[error("positional argument follows keyword argument unpacking")]
    PositionalAfterDoubleStar,
    #[error("iterable argument unpacking follows keyword argument unpacking")]
    StarAfterDoubleStar,
    #[error("a generator expression needs its own parentheses unless it is a call's only argument")]
    BareGenerator,
    #[error("a keyword argument needs a name, not {0}; maybe you meant '==' instead of '='?")]
    KeywordName(&'static str),

    #[error("parameter without a default follows parameter with a default")]
    MissingDefault,
    #[error("no parameter can follow the '**' parameter")]
    ParameterAfterDoubleStar,
    #[error("'{0}' may appear only once among the parameters")]
    RepeatedMarker(char),
    #[error("'/' must come before '*'")]
    SlashAfterStar,
    #[error("at least one parameter must come before '/'")]
    SlashFirst,
    #[error("named parameters must follow a bare '*'")]
    BareStar,
    #[error("a name in parentheses cannot have a default")]
    ParenthesizedDefault,

    #[error("cannot have both 'except' and 'except*' on the same 'try'")]
    MixedExcept,
    #[error("several exception types need parentheses before 'as'")]
    BareExceptTuple,
    #[error("an import from __future__ cannot be lazy")]
    LazyFuture,

    #[error("cannot use '_' here: it is the wildcard pattern")]
    Wildcard,
    #[error("a starred pattern can only be part of a sequence pattern")]
    StarPattern,
    #[error("the '**' pattern must come last in its mapping")]
    RestNotLast,
    #[error("a key in a mapping pattern must be a literal or a dotted name")]
    PatternKey,
    #[error("positional patterns follow keyword patterns")]
    PositionalPatternAfterKeyword,
    #[error("a complex literal in a pattern is a real number plus or minus an imaginary one")]
    ComplexPattern,

    #[error("truncated {0} escape; for a backslash, double it or use a raw string")]
    TruncatedEscape(&'static str),
    #[error("the \\U escape is past the last Unicode character")]
    EscapeOutOfRange,
    #[error("malformed \\N{{...}} escape; for a backslash, double it or use a raw string")]
    MalformedNamedEscape,
    #[error("unknown Unicode character name")]
    UnknownCharacterName,
    #[error("this name of a character needs Python 3")]
    NewCharacterName,
    #[error("a byte string next to a unicode string must be ASCII")]
    BytesInUnicode,
    #[error("cannot mix bytes literals with f-strings")]
    BytesBesideFString,
    #[error("cannot mix t-strings with other strings")]
    MixedTString,
    #[error("invalid conversion; expected 's', 'r' or 'a'")]
    Conversion,
    #[error("the conversion must come right after the '!'")]
    SpaceBeforeConversion,
    #[error("a lambda in a replacement field needs parentheses")]
    BareLambda,
    #[error("not a string or number literal")]
    NotALiteral,

    #[error("the code is nested too deeply: the limit is {0} levels")]
    TooDeep(u32),
    #[error(
        "cannot lower node '{0}': the Python AST has no such class; implement `Hooks::stmt` or `Hooks::expr`"
    )]
    NoLowering(Box<str>),
}
