//! The C interface. cbindgen writes `include/pyrowan.h` from this crate, so the doc comments of
//! public items address C programmers. The tests are C programs, under `tests/`.
#![expect(unsafe_code, reason = "a C interface exports symbols and reads raw pointers")]
#![expect(clippy::missing_safety_doc, reason = "the header states one contract for all pointers")]

mod arguments;
pub mod buffer;
pub mod cursor;
pub mod fold;
pub mod grammar;
pub mod labels;
pub mod navigation;
pub mod node;
pub mod parser;
pub mod pattern;
pub mod records;
pub mod rewrite;
pub mod search;
pub mod status;
pub mod tree;
