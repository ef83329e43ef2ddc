//! Repairs the tokens of invalid source, and removes the errors that only follow from others.
//!
//! One missing bracket or quote changes how everything after it is tokenized, and a merge marker
//! at column 0 closes every block. Only later lines show where such damage ends. So valid source
//! costs nothing here: after an error, the tokens are analyzed, and the source is tokenized again
//! with overrides.
//!
//! Brackets and indentation are repaired for any grammar, from the sets of tokens in its
//! [`RecoveryTables`](pyrowan_parser::tables::RecoveryTables). The heuristics that know Python's
//! statements, and those for text that is not Python, apply only to Python and its dialects.

mod blocks;
mod brackets;
mod cascading_errors;
mod classifier;
mod inline_text;
mod logical_lines;
mod non_python;
mod physical_lines;
mod region;
mod repair;
mod strings;
mod truncated_string;

pub(crate) use self::{
    cascading_errors::{
        find_independent_errors, remove_errors_in_conflicts, remove_redundant_indent_errors,
    },
    region::RecoveryRegion,
    repair::TokenRepairer,
    truncated_string::TruncatedString,
};
