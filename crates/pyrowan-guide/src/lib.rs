//! A minimal user crate: its build script generates code from `grammars/`, and its doc
//! tests are the examples in `docs/`.

/// The guide's calculator.
pub mod calculator {
    include!(concat!(env!("OUT_DIR"), "/calculator.rs"));
}

/// The guide's JSON.
pub mod json {
    include!(concat!(env!("OUT_DIR"), "/json.rs"));
}

/// The guide's dialect of Python.
pub mod unless {
    include!(concat!(env!("OUT_DIR"), "/unless.rs"));
}

/// A grammar whose brackets collapse in transformers.
pub mod brackets {
    include!(concat!(env!("OUT_DIR"), "/brackets.rs"));
}

/// A grammar with names that conflict with Rust's.
pub mod awkward {
    include!(concat!(env!("OUT_DIR"), "/awkward.rs"));
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/guide.md")]
mod guide {}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/errors.md")]
#[doc = include_str!("../../../docs/search.md")]
#[doc = include_str!("../../../docs/names.md")]
#[doc = include_str!("../../../docs/versions.md")]
mod other_pages {}

/// Generated code compiles against a runtime with its own format of tables:
///
/// ```standalone_crate
/// extern crate pyrowan as real;
/// extern crate self as pyrowan;
/// pub mod toolkit {
///     pub use real::toolkit::*;
///     pub mod tables {
///         pub use real::toolkit::tables::*;
///         pub const FORMAT: u32 = real::toolkit::tables::FORMAT;
///     }
/// }
/// include!(concat!(env!("OUT_DIR"), "/json.rs"));
/// # fn main() {}
/// ```
///
/// It does not against one that differs in nothing else:
///
/// ```compile_fail,E0080
/// extern crate pyrowan as real;
/// extern crate self as pyrowan;
/// pub mod toolkit {
///     pub use real::toolkit::*;
///     pub mod tables {
///         pub use real::toolkit::tables::*;
///         pub const FORMAT: u32 = real::toolkit::tables::FORMAT + 1;
///     }
/// }
/// include!(concat!(env!("OUT_DIR"), "/json.rs"));
/// # fn main() {}
/// ```
#[cfg(doctest)]
mod format {}
