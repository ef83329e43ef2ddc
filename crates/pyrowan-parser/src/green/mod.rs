//! Converts the compact tree to rowan's, and back.

mod build;
mod element;
mod flatten;
mod leaf_cache;

pub use self::build::MAX_GREEN_DEPTH;
