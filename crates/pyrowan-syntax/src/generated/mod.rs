// Generated from grammar/Grammar.txt by `cargo xtask codegen`. Do not edit.

#![allow(unused_imports, unused_variables, unreachable_pub)]

#[rustfmt::skip]
pub mod tables;

#[rustfmt::skip]
pub mod token;

#[rustfmt::skip]
pub mod node;

#[rustfmt::skip]
pub mod view;

#[rustfmt::skip]
pub mod fields;

#[rustfmt::skip]
pub mod visit;
