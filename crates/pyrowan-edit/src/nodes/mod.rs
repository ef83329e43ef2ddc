//! Edits of nodes, which keep the tree around them.
//!
//! No table of precedence is written here. Whether code needs parentheses in some position is
//! decided by parsing it there, so the answer is the grammar's, for a dialect too.

mod code;
mod compose;
mod fstrings;
mod gaps;
mod parenthesizer;
mod removal;
mod slot;
mod template;
mod template_writer;

pub(crate) use self::{
    code::{Code, CodeForm, LeadingTrivia, PrecedenceKey, RenderedFragment},
    compose::{ComposedCode, Composer},
    fstrings::preserve_debug_labels,
    removal::plan_node_removals,
    slot::Slot,
};
