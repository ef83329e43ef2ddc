//! Tables and tokens to a lossless tree, for any grammar. This crate knows no rule of Python.
//!
//! - [`tables`] is what pgen makes of a grammar.
//! - [`Parse`] runs the tables over tokens, recovers from errors, and writes a compact [`Tree`].
//! - [`Node`] is a handle into that tree. [`Tree::green`] builds the rowan tree from it, and
//!   [`Tree::from_green`] goes back.
//! - A [`Folder`] computes values bottom-up, from a tree or during the parse.
//! - [`View`] and [`ChildSelector`] support a grammar's generated typed views, and
//!   [`Destructure`] reads all the labelled children of a view in one pass.

mod arguments;
mod element;
mod engine;
mod fields;
mod fold;
mod generated_code;
mod green;
mod kind_set;
mod selector;
mod sink;
mod stack;
mod suggestions;
pub mod tables;
mod tree;
mod view;

pub use pyrowan_tokenizer::{Kind, TextRange, TextSize};

pub use crate::{
    arguments::{ArgumentSelector, Arguments, ChildRole, find_collapsed_argument},
    element::{Element, ErrorRole},
    engine::{Guards, Parse, RecoveredTree, RecoveryMode, UnexpectedToken},
    fields::{
        ChildAutomaton, ChildPosition, ChildTest, Destructure, FieldCursor, Fields, RepeatedField,
    },
    fold::{FoldError, Folded, Folder, Part, Values, folder},
    green::MAX_GREEN_DEPTH,
    kind_set::KindSet,
    selector::{ChildSelector, SelectedChildren},
    stack::ensure_sufficient_stack,
    suggestions::{find_similar_names, is_one_edit_away},
    tree::{Children, MAX_ELEMENTS, Node, NodeId, Preorder, Tree, WalkEvent},
    view::{AnyView, EditTarget, View, Viewable},
};
