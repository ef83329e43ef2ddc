//! The versions that need a parse of their own.
//!
//! Versions with the same keywords and tokenizer options build the same tree, and differ only in
//! the features that validation allows. A parse mode is such a group.

use pyrowan_tokenizer::Options;

use super::python_version::PythonVersion::{self, Py27, Py36, Py39};

/// One distinct set of keywords and tokenizer options.
#[derive(Debug)]
pub struct ParseMode {
    /// The newest version that parses this way.
    pub version: PythonVersion,
    /// The words that are reserved in this mode or in the latest one, but not in both.
    pub changed_keywords: &'static [&'static str],
    /// Whether a backslash before a line's first token ends the indentation.
    pub backslash_ends_indent: bool,
}

/// Every mode, newest first. A version that reserves another word needs a row, which a test checks
/// against the grammar's `@reserve` directives.
pub const PARSE_MODES: [ParseMode; 4] = [
    ParseMode {
        version: PythonVersion::LATEST,
        changed_keywords: &[],
        backslash_ends_indent: false,
    },
    ParseMode { version: Py39, changed_keywords: &[], backslash_ends_indent: true },
    ParseMode { version: Py36, changed_keywords: &["async", "await"], backslash_ends_indent: true },
    ParseMode {
        version: Py27,
        changed_keywords: &["False", "None", "True", "async", "await", "exec", "nonlocal", "print"],
        backslash_ends_indent: true,
    },
];

impl ParseMode {
    /// Returns the mode in which `version` parses.
    #[inline]
    pub fn from_version(version: PythonVersion) -> &'static ParseMode {
        PARSE_MODES.iter().rfind(|mode| mode.version >= version).unwrap_or(&PARSE_MODES[0])
    }

    /// Whether this is the mode of Python 2.
    pub fn is_python2(&self) -> bool {
        self.version == Py27
    }

    pub(crate) fn get_tokenizer_options(&self) -> Options {
        Options { backslash_ends_indent: self.backslash_ends_indent }
    }
}
