//! Lowers the concrete tree to the abstract one, with a `visit_` method for each kind of node.
//!
//! The dispatch to those methods and the `…Fields` structs that they destructure are generated
//! from the grammar. A method always returns a node: an [`Invalid`](crate::Invalid) one replaces
//! source that has a syntax error or no class in Python's AST.
//!
//! | Modules | Contents |
//! |---|---|
//! | `state`, `allocator`, `context` | [`Lowering`] and its parts |
//! | `root`, `public` | The entry points for a whole tree and for single nodes |
//! | `checked` | Hooks, dialects and error nodes |
//! | The others | The `visit_` methods, by topic |

mod allocator;
mod arguments;
mod assignments;
mod checked;
mod collections;
mod compound;
mod comprehensions;
mod context;
mod definitions;
mod expressions;
mod fstring_fields;
mod fstrings;
mod imports;
mod names;
mod operators;
mod parameters;
mod patterns;
mod public;
mod root;
mod state;
mod statements;
mod strings;
mod targets;

pub use self::{
    allocator::Arenas,
    root::{LoweredTree, lower_tree, validate},
    state::{Hooks, Lowering, MAX_DEPTH},
};
