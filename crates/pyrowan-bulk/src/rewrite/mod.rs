//! Rewrites the files of a corpus by pattern.

mod cells;
mod notebook_json;
mod report;
mod rewriter;

pub use self::{
    report::{FileRewrite, RewriteFileError, SkippedRewrite, TextChange},
    rewriter::FileRewriter,
};
