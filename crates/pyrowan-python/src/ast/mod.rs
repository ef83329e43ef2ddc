//! The abstract syntax tree as objects of Python's `ast` module.

mod classes;
mod constants;
mod converter;
mod lowering;
mod objects;

pub(crate) use self::{
    classes::list_ast_classes,
    lowering::{check_feature_version, lower_element, lower_tree},
};
