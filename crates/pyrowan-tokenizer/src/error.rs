//! Lexical errors, and lexical features that depend on the version.

use std::fmt;

use text_size::TextRange;

use crate::limits::{MAX_BRACKETS, MAX_FSTRINGS, MAX_INDENTS, MAX_SOURCE_LEN};
use crate::scan::NON_BREAKING_SPACES;

/// Text that no Python version can tokenize.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TokenError {
    /// The kind of error.
    pub kind: TokenErrorKind,
    /// The byte range in the source.
    pub range: TextRange,
}

/// The ways in which tokenizing fails. `Display` gives the message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum TokenErrorKind {
    #[error("{}", InvalidCharacter(*.0))]
    InvalidCharacter(char),
    #[error("a backslash outside a string must be the last character of its line")]
    StrayBackslash,
    #[error("invalid {0} literal")]
    InvalidNumber(&'static str),
    #[error("invalid digit '{digit}' in {base} literal")]
    InvalidDigit { digit: char, base: &'static str },
    #[error("a decimal integer cannot have leading zeros; octal integers start with 0o")]
    LeadingZeros,
    #[error("unterminated string literal")]
    UnterminatedString,
    #[error("unterminated string literal; the backslash escapes its last quote")]
    EscapedClosingQuote,
    #[error("unterminated triple-quoted string literal")]
    UnterminatedTripleQuotedString,
    #[error("expected '}}' to close this replacement field")]
    UnclosedField,
    #[error("a single '}}' is not allowed here; write '}}}}' for a literal brace")]
    SingleBrace,
    #[error("a format specifier cannot hold a line break unless its string is triple-quoted")]
    LineBreakInFormatSpec,
    #[error("replacement fields are nested too deeply in this format specifier")]
    FieldsTooDeep,
    #[error("'{0}' was never closed")]
    UnclosedBracket(char),
    #[error("unmatched '{0}'")]
    UnmatchedBracket(char),
    #[error("closing '{closing}' does not match the '{opening}' on line {opening_line}")]
    MismatchedBracket { closing: char, opening: char, opening_range: TextRange, opening_line: u32 },
    #[error("unindent does not match any outer indentation level")]
    InconsistentDedent,
    #[error("unexpected indent")]
    UnexpectedIndent,
    #[error("expected an indented block")]
    ExpectedIndent,
    #[error("this line's indentation does not fit the statements around it")]
    MisplacedLine,
    /// The indentation of `line` is wrong, and causes `reported_kind` on a later line.
    #[error("{reported_kind}; line {line} may be the one with the wrong indentation")]
    AfterMisplacedLine { reported_kind: &'static TokenErrorKind, line_range: TextRange, line: u32 },
    /// Indentation that is inconsistent in every version, unlike [`LexicalFeatureKind::InconsistentTabs`].
    #[error("inconsistent use of tabs and spaces; indent with one or the other")]
    MixedTabs,
    #[error("a Markdown code fence is not Python; remove this line")]
    CodeFence,
    #[error("unresolved merge conflict marker")]
    MergeMarker,
    #[error("a template tag is not Python; render the template first")]
    TemplateTag,
    #[error("too many nested brackets: the limit is {MAX_BRACKETS}")]
    TooManyBrackets,
    #[error("too many levels of indentation: the limit is {MAX_INDENTS}")]
    TooManyIndents,
    #[error("too many nested f-strings: the limit is {MAX_FSTRINGS}")]
    TooManyFStrings,
    #[error("the source is too large: the limit is {} MiB", MAX_SOURCE_LEN >> 20)]
    TooLarge,
}

/// Formats a character with its code point, so that an invisible one can be identified.
struct InvalidCharacter(char);

impl fmt::Display for InvalidCharacter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (character, code_point) = (self.0, u32::from(self.0));
        let prefix = "invalid character";
        match character {
            _ if NON_BREAKING_SPACES.contains(&character) => {
                write!(
                    formatter,
                    "{prefix} U+{code_point:04X}, a non-breaking space; use a plain space"
                )
            }
            '‘' | '’' | '“' | '”' | '„' => {
                write!(
                    formatter,
                    "{prefix} '{character}' (U+{code_point:04X}), a curly quote; use ' or \""
                )
            }
            '–' | '—' | '−' => {
                write!(formatter, "{prefix} '{character}' (U+{code_point:04X}); use '-'")
            }
            '!'..='~' => write!(formatter, "{prefix} '{character}'"),
            _ if character.escape_debug().len() > 1 => {
                write!(formatter, "invalid non-printable character U+{code_point:04X}")
            }
            _ => write!(formatter, "{prefix} '{character}' (U+{code_point:04X})"),
        }
    }
}

/// Text that some Python versions can tokenize and others cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LexicalFeature {
    /// The kind of feature.
    pub kind: LexicalFeatureKind,
    /// The byte range in the source.
    pub range: TextRange,
}

/// The lexical forms that depend on the version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LexicalFeatureKind {
    /// Indentation that is consistent only if a tab is eight columns.
    InconsistentTabs,
    /// A backslash before a line's first token. See [`crate::Options`].
    BackslashInIndent,
    /// A backslash with no line after it.
    BackslashAtEnd,
    /// `0777`
    OldOctal,
    /// `10L`
    LongInteger,
    /// `1_000`
    DigitSeparator,
    /// A decimal integer of over 4,300 digits.
    HugeDecimal,
    /// `1as`, `1from`
    NumberTouchesKeyword,
    /// `ur""`
    UnicodeRawPrefix,
    /// `rb""`, rather than `br""`
    RawBytesPrefix,
    /// `b"é"`
    NonAsciiBytes,
    /// `b"a" "b"`
    BytesBesideText,
    /// `"C:\Users"`: in a string with no prefix, an escape that Python 3 may reject.
    Python2OnlyEscape,
    /// `é = 1`
    NonAsciiName,
}
