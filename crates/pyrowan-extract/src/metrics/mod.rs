//! The columns for deduplication and filtering, which apply to a definition or a whole file.

pub(crate) mod counts;
pub(crate) mod minhash;
pub(crate) mod stripped;
mod tree_encoding;
pub(crate) mod tree_hash;
