//! Names across the files of a project: module names, the targets of imports and calls, and the
//! public API. This crate does no I/O, runs none of the code, and keeps no tree.
//!
//! ```
//! use pyrowan_project::{ModuleSummary, ProjectIndex};
//!
//! let sources = [
//!     ("src/shop/__init__.py", "from ._prices import total"),
//!     ("src/shop/_prices.py", "def total(): pass"),
//!     ("main.py", "from shop import total as t\nt()"),
//! ];
//! let summarize = |(path, text): (&str, &str)| {
//!     (path.to_owned(), Some(ModuleSummary::new(&pyrowan::parse(text))))
//! };
//! let index = ProjectIndex::new("", sources.map(summarize));
//!
//! let parsed = pyrowan::parse(sources[2].1);
//! let resolver = index.get_file("main.py").unwrap().resolver(&parsed);
//! let callee = parsed.root().find_all(pyrowan::node::NAME).last().unwrap();
//! assert_eq!(resolver.find_call_target(callee).unwrap(), "shop._prices.total");
//! ```

mod api;
mod index;
mod layout;
mod resolver;
mod stdlib;
mod summary;

pub use crate::{
    api::{ApiChange, ApiEntry, ChangeKind, EntryKind},
    index::ProjectIndex,
    layout::{Origin, PROJECT_FILES, find_module_name},
    resolver::{ImportTarget, ProjectFile, Resolver},
    summary::ModuleSummary,
};
