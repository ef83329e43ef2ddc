//! Finds the matches of a pattern in one file.

mod candidates;
mod dotted_names;
mod equality;
mod lists;
mod matcher;
mod result;

pub use self::{
    candidates::search,
    result::{Capture, Match},
};
pub(crate) use self::{
    candidates::search_file,
    result::{join_texts, split_runs},
};
