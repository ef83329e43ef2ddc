//! The outcome of one complete pass over the inputs.

use pyrowan::Position;
use pyrowan_bulk::{DocumentDiagnostic, DocumentError, Summary};

/// The counts and notices of a pass.
#[derive(Debug, PartialEq, Eq)]
pub struct Report {
    /// How many inputs were parsed, broken, skipped and failed.
    pub summary: Summary,
    /// Each input that is broken, was skipped or could not be read.
    pub notices: Vec<Notice>,
    pub(super) row_counts: Vec<usize>,
}

/// An input that is broken, was skipped or could not be read.
#[derive(Debug, PartialEq, Eq)]
pub struct Notice {
    /// The input's `path`, as in the tables.
    pub path: String,
    /// `broken`, `skipped` or `failed`.
    pub status: &'static str,
    /// The first syntax error, or the reason that the input has no source.
    pub message: String,
    /// The position of the first syntax error, with the column in characters.
    pub position: Option<Position>,
}

impl From<&DocumentDiagnostic> for Notice {
    fn from(diagnostic: &DocumentDiagnostic) -> Notice {
        let (status, message, position) = match &diagnostic.error {
            DocumentError::Broken { error, position, .. } => {
                ("broken", error.to_string(), Some(*position))
            }
            DocumentError::Unread(error) if error.is_skip() => ("skipped", error.to_string(), None),
            DocumentError::Unread(error) => ("failed", error.to_string(), None),
        };
        Notice { path: diagnostic.location.to_string(), status, message, position }
    }
}
