//! Edits of a parsed source that keep the meaning and the bytes of the surrounding code.
//!
//! Use it through the `pyrowan` crate, whose `Parsed::rewrite` applies [`Edits`].
//!
//! | Module | Step |
//! |---|---|
//! | `resolve`, `imports` | Finds each edit's node or statements, and sorts the edits in preorder |
//! | `plan` | Turns edits into splices, recursing into the nodes that a replacement contains |
//! | `nodes` | Builds a node's replacement, adds parentheses, and removes separators |
//! | `statements` | Handles lines, blocks and semicolons |
//! | `apply` | Applies the splices, and parses the result again |

mod apply;
mod comments;
mod edits;
mod error;
mod imports;
mod indentation;
mod layout;
mod nested_text;
mod nodes;
mod plan;
mod replacement;
mod resolve;
mod source;
mod splice;
mod statements;

pub use crate::{
    apply::{EditOutput, apply_edits},
    edits::Edits,
    error::{Location, RewriteError},
    imports::ImportedName,
    replacement::{Fragment, Replacement, Siblings},
    source::{EditableSource, Snippet, VersionFamily},
};
