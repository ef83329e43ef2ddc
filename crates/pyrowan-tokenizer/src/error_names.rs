//! The identifiers of lexical and decoding errors. Users store them, so they never change.

use crate::{DecodeErrorKind, TokenErrorKind};

impl TokenErrorKind {
    /// A stable identifier for this kind of error, in snake case.
    pub fn name(&self) -> &'static str {
        match self {
            Self::InvalidCharacter(..) => "invalid_character",
            Self::StrayBackslash => "stray_backslash",
            Self::InvalidNumber(..) => "invalid_number",
            Self::InvalidDigit { .. } => "invalid_digit",
            Self::LeadingZeros => "leading_zeros",
            Self::UnterminatedString => "unterminated_string",
            Self::EscapedClosingQuote => "unterminated_string",
            Self::UnterminatedTripleQuotedString => "unterminated_triple_quoted_string",
            Self::UnclosedField => "unclosed_field",
            Self::SingleBrace => "single_brace",
            Self::LineBreakInFormatSpec => "line_break_in_format_spec",
            Self::FieldsTooDeep => "fields_too_deep",
            Self::UnclosedBracket(..) => "unclosed_bracket",
            Self::UnmatchedBracket(..) => "unmatched_bracket",
            Self::MismatchedBracket { .. } => "mismatched_bracket",
            Self::InconsistentDedent => "inconsistent_dedent",
            Self::UnexpectedIndent => "unexpected_indent",
            Self::ExpectedIndent => "missing_block",
            Self::MisplacedLine => "misindented_line",
            Self::AfterMisplacedLine { reported_kind, .. } => reported_kind.name(),
            Self::MixedTabs => "mixed_tabs",
            Self::CodeFence => "code_fence",
            Self::MergeMarker => "merge_marker",
            Self::TemplateTag => "template_tag",
            Self::TooManyBrackets => "too_many_brackets",
            Self::TooManyIndents => "too_many_indents",
            Self::TooManyFStrings => "too_many_fstrings",
            Self::TooLarge => "source_too_large",
        }
    }
}

impl DecodeErrorKind {
    /// A stable identifier for this kind of error, in snake case.
    pub fn name(&self) -> &'static str {
        match self {
            Self::UndeclaredEncoding { .. } => "undeclared_encoding",
            Self::InvalidByte { .. } => "invalid_byte",
            Self::UnknownEncoding { .. } => "unknown_encoding",
            Self::UnsupportedEncoding { .. } => "unsupported_encoding",
            Self::BomConflict { .. } => "bom_conflict",
            Self::WideEncoding { .. } => "wide_encoding",
            Self::NulByte => "nul_byte",
            Self::TooLarge => "source_too_large",
        }
    }
}
