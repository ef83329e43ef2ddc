//! The versions that a caller allows.

use std::{fmt, str::FromStr};

use super::python_version::{
    PythonVersion::{self, Py27, Py36},
    Versions,
};

/// The versions that a source may be parsed as. It parses from `auto`, `3`, `2.7` or `3.12`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Target {
    /// The newest version that accepts the source, or 2.7 if the source has a marker of Python 2.
    #[default]
    Auto,
    /// The newest Python 3 that accepts the source. `print >>f` and `except E, name:` are errors
    /// wherever [`Target::Auto`] detects Python 2.
    Python3,
    /// This version alone.
    Only(PythonVersion),
}

impl Target {
    /// Returns the versions that this target allows.
    pub fn versions(self) -> Versions {
        match self {
            Target::Auto => Versions::ALL,
            Target::Python3 => Versions::PYTHON_3,
            Target::Only(version) => Versions::only(version),
        }
    }
}

impl From<PythonVersion> for Target {
    fn from(version: PythonVersion) -> Target {
        Target::Only(version)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Target::Auto => f.write_str("auto"),
            Target::Python3 => f.write_str("3"),
            Target::Only(version) => version.fmt(f),
        }
    }
}

impl FromStr for Target {
    type Err = UnknownVersion;

    fn from_str(text: &str) -> Result<Target, UnknownVersion> {
        match text {
            "auto" => Ok(Target::Auto),
            "3" => Ok(Target::Python3),
            "2" => Ok(Py27.into()),
            "3.0" | "3.1" | "3.2" | "3.3" | "3.4" | "3.5" => Ok(Py36.into()),
            _ => {
                let version =
                    PythonVersion::ALL.into_iter().find(|version| version.to_string() == text);
                version.map(Target::Only).ok_or_else(|| UnknownVersion(text.into()))
            }
        }
    }
}

/// The error for a string that names no [`Target`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown Python version {0:?}; use auto, 2.7, 3, or 3.6 to {latest}",
    latest = PythonVersion::LATEST
)]
pub struct UnknownVersion(String);
