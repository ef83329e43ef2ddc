//! The definitions that a commit changed.

pub(crate) mod matching;
pub(crate) mod snapshot;
