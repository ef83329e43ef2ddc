//! Prints a tree as Python's `ast.dump` does, or as JSON.

mod dump;
mod json;
mod output;
mod position;
mod repr;
#[cfg(test)]
mod tests;

pub use dump::{DumpOptions, dump, dump_fmt, dump_to_string};
pub use json::{JsonOptions, dump_json};
