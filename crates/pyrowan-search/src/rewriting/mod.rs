//! Rewrites matches.

mod expand;
mod free_names;
mod kept_parts;
mod rewriter;
mod rule;
mod template;
mod unused_imports;

pub use self::{
    rewriter::{NewCode, Rewritten, SkippedMatch, rewrite},
    rule::Rule,
};
