//! The versions of Python, the syntax that distinguishes them, and the evidence for each.
//!
//! | Module | Holds |
//! |---|---|
//! | `python_version` | The list of versions, and sets of them |
//! | `features` | The first and last version of each construct |
//! | `modes` | The versions that need a parse of their own |
//! | `markers`, `constant_targets`, `python3_markers` | The evidence that detection ranks modes by |
//! | `prefilter`, `legacy_tokens` | Which modes detection can skip without changing its result |

mod constant_targets;
mod features;
mod legacy_tokens;
mod markers;
mod modes;
mod prefilter;
mod python3_markers;
mod python_version;
mod target;

pub use self::{
    features::Feature,
    markers::{Python2Evidence, VersionMarkers, find_ambiguous_python2_syntax},
    modes::{PARSE_MODES, ParseMode},
    prefilter::{find_candidate_modes, find_candidate_modes_in_tokens},
    python_version::{PythonVersion, Versions},
    python3_markers::may_contain_python3_syntax,
    target::{Target, UnknownVersion},
};
