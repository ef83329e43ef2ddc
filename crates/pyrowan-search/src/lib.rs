//! Structural search and rewriting of Python source by pattern.
//!
//! Use it through the `pyrowan` crate: `Parsed::search` and `Parsed::rewrite_matches`.
//!
//! | Module | Job |
//! |---|---|
//! | `normal_form` | A node as a kind and lists of children, without its spelling |
//! | `metavariables` | Parses Python that has `$X` and `$$$X` in it |
//! | `pattern` | Compiles a pattern, and holds its constraints |
//! | `matching` | Finds the candidates in a file, and matches each by backtracking |
//! | `rewriting` | Fills a template for each match, and turns the result into edits |

mod error;
mod literals;
mod matching;
mod metavariables;
mod names;
mod normal_form;
mod pattern;
mod rewriting;
mod source;

pub use crate::{
    error::{PatternError, SkipReason},
    matching::{Capture, Match, search},
    pattern::Pattern,
    rewriting::{NewCode, Rewritten, Rule, SkippedMatch, rewrite},
    source::SearchableSource,
};
