//! Character properties in the Unicode version of the newest supported CPython.
//!
//! The Unicode crates follow the latest standard, and an exact version requirement would bind a
//! user's whole dependency graph. So the characters that CPython lacks are subtracted here.

#[path = "generated/unassigned.rs"]
mod unassigned;

use self::unassigned::UNASSIGNED_RANGES;

/// Whether `character` is assigned in the Unicode version of CPython 3.15, which is 17.
pub fn is_assigned_character(character: char) -> bool {
    let code = u32::from(character);
    let index = UNASSIGNED_RANGES.partition_point(|&(_, last)| last < code);
    UNASSIGNED_RANGES.get(index).is_none_or(|&(first, _)| code < first)
}

/// Whether `character` can be the first of an identifier.
pub(crate) fn is_identifier_start(character: char) -> bool {
    (character == '_' || unicode_ident::is_xid_start(character)) && is_assigned_character(character)
}

/// Whether `character` can follow the first of an identifier.
pub(crate) fn is_identifier_continue(character: char) -> bool {
    unicode_ident::is_xid_continue(character) && is_assigned_character(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The number of the characters that satisfy `predicate`, and the sum of their code points.
    fn summarize_characters(predicate: fn(char) -> bool) -> (usize, u64) {
        let characters = || (char::MIN..=char::MAX).filter(|&character| predicate(character));
        (characters().count(), characters().map(u64::from).sum())
    }

    /// The expected values are from `chr(c).isidentifier()` and `("a" + chr(c)).isidentifier()`
    /// in CPython 3.15.
    #[test]
    fn identifier_characters_equal_those_of_cpython() {
        assert_eq!(summarize_characters(is_identifier_start), (145_894, 16_181_327_416));
        assert_eq!(summarize_characters(is_identifier_continue), (149_221, 16_540_742_468));
        assert!(!is_identifier_start('\u{558}'), "U+0558 is new in Unicode 18");
    }
}
