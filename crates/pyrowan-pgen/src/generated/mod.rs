// Generated from grammar/Grammar.txt by `cargo xtask codegen`. Do not edit.

#![allow(unused_imports, unused_variables, unreachable_pub)]

#[rustfmt::skip]
pub mod tables;
