//! Search and rewriting by pattern.

mod pattern;
mod rewrite;

pub(crate) use self::{
    pattern::{Pattern, search_tree},
    rewrite::rewrite_tree,
};
