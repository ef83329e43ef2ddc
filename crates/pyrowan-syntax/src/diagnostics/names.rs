//! The identifiers of errors. Users store them, so they never change.

use super::{error::ErrorKind, validation::ValidationErrorKind};

impl ErrorKind {
    /// A stable identifier for this kind of error, in snake case: `unclosed_bracket`. Unlike the
    /// message, it is the same in every release.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Decode(kind) => kind.name(),
            Self::Token(kind) => kind.name(),
            Self::Unexpected { .. } => "unexpected_token",
            Self::MissingBlock(_) => "missing_block",
            Self::Unsupported(_) => "unsupported_feature",
            Self::Validation(kind) => kind.name(),
            Self::TooManyElements => "too_many_elements",
        }
    }
}

impl ValidationErrorKind {
    /// A stable identifier for this kind of error, in snake case.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Assignment(..) => "invalid_assignment_target",
            Self::AssignmentOrComparison(..) => "invalid_assignment_target",
            Self::Deletion(..) => "invalid_delete_target",
            Self::AugmentedTarget(..) => "invalid_augmented_target",
            Self::AnnotatedTarget(..) => "invalid_annotated_target",
            Self::WalrusTarget(..) => "invalid_named_expression_target",
            Self::BareWalrus => "unparenthesized_named_expression",
            Self::Starred => "invalid_starred_expression",
            Self::LooseStarOperand => "unparenthesized_star_operand",
            Self::PositionalAfterKeyword => "positional_after_keyword",
            Self::PositionalAfterDoubleStar => "positional_after_double_star",
            Self::StarAfterDoubleStar => "star_after_double_star",
            Self::BareGenerator => "unparenthesized_generator",
            Self::KeywordName(..) => "invalid_keyword_name",
            Self::MissingDefault => "missing_default",
            Self::ParameterAfterDoubleStar => "parameter_after_double_star",
            Self::RepeatedMarker(..) => "repeated_parameter_marker",
            Self::SlashAfterStar => "slash_after_star",
            Self::SlashFirst => "slash_without_parameters",
            Self::BareStar => "star_without_parameters",
            Self::ParenthesizedDefault => "parenthesized_default",
            Self::MixedExcept => "mixed_except_star",
            Self::BareExceptTuple => "unparenthesized_exception_types",
            Self::LazyFuture => "lazy_future_import",
            Self::Wildcard => "invalid_wildcard",
            Self::StarPattern => "invalid_star_pattern",
            Self::RestNotLast => "rest_pattern_not_last",
            Self::PatternKey => "invalid_pattern_key",
            Self::PositionalPatternAfterKeyword => "positional_pattern_after_keyword",
            Self::ComplexPattern => "invalid_complex_pattern",
            Self::TruncatedEscape(..) => "truncated_escape",
            Self::EscapeOutOfRange => "escape_out_of_range",
            Self::MalformedNamedEscape => "malformed_named_escape",
            Self::UnknownCharacterName => "unknown_character_name",
            Self::NewCharacterName => "unsupported_character_name",
            Self::BytesInUnicode => "non_ascii_bytes_in_unicode",
            Self::BytesBesideFString => "bytes_with_fstring",
            Self::MixedTString => "mixed_tstring",
            Self::Conversion => "invalid_conversion",
            Self::SpaceBeforeConversion => "space_before_conversion",
            Self::BareLambda => "unparenthesized_lambda",
            Self::NotALiteral => "not_a_literal",
            Self::TooDeep(..) => "nested_too_deeply",
            Self::NoLowering(..) => "no_lowering",
        }
    }
}
