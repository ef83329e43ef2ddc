//! The hints that follow the message for an unexpected token.

/// The likely cause of an unexpected token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum ErrorHint {
    #[error("perhaps you forgot a comma?")]
    MissingComma,
    #[error("maybe you meant '==' or ':=' instead of '='?")]
    AssignmentForComparison,
    #[error("a keyword cannot be a name")]
    KeywordAsName,
    #[error("did you mean '{0}'?")]
    Misspelling(&'static str),
    #[error("an assignment expression needs parentheses here")]
    BareWalrus,
    #[error("a lambda in a replacement field needs parentheses")]
    BareLambda,
    #[error("'not' after an operator needs parentheses")]
    BareNot,
    #[error("a tuple before a comprehension's 'for' needs parentheses")]
    BareTuple,
    #[error("a trailing comma needs parentheses around the names")]
    CommaAfterImport,
    #[error("use 'and' or 'or'")]
    BooleanSymbol,
    #[error("use 'not'")]
    BangForNot,
    #[error("is this meant to be part of the string? Escape the quotes around it")]
    QuoteInString,
    #[error("no statement before it takes this clause")]
    UnmatchedClause,
    #[error("this clause must come before the '{0}' above it")]
    MisplacedClause(&'static str),
    #[error("a string cannot have both the prefixes '{0}' and '{1}'")]
    StringPrefixes(char, char),
    #[error("'lazy' goes first: lazy from ... import ...")]
    MisplacedLazy,
    #[error("name the exception to raise before 'from'")]
    RaiseWithoutException,
    #[error("to call print with keywords, add 'from __future__ import print_function'")]
    PrintWithKeywords,
    #[error("print_function is imported, so add the parentheses: print(...)")]
    PrintIsFunction,
    #[error("a 'case' must be inside a match statement")]
    CaseOutsideMatch,
    #[error("a '*' or '**' parameter cannot have a default")]
    DefaultForStar,
    #[error("a comment starts with '#'")]
    CStyleComment,
    #[error("remove the '>>>' of the interactive prompt")]
    Prompt,
    #[error("IPython's '%' and '!' commands are not Python")]
    IPython,
    #[error("a template tag is not Python; render the template first")]
    TemplateTag,
}
