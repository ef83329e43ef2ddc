//! The versions of Python whose syntax differs.

use std::{fmt, ops::BitAnd};

macro_rules! python_versions {
    ($($name:ident = ($major:literal, $minor:literal),)*) => {
        /// A version of Python. Source for 3.0 to 3.5 is parsed as 3.6.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum PythonVersion {
            $(#[doc = concat!("Python ", $major, ".", $minor)] $name,)*
        }

        impl PythonVersion {
            /// Every version, oldest first.
            pub const ALL: [PythonVersion; [$($major),*].len()] = [$(PythonVersion::$name),*];

            /// The major and minor number.
            pub fn numbers(self) -> (u8, u8) {
                [$(($major, $minor)),*][self as usize]
            }
        }
    };
}

// A new version is one more line here.
python_versions! {
    Py27 = (2, 7),
    Py36 = (3, 6),
    Py37 = (3, 7),
    Py38 = (3, 8),
    Py39 = (3, 9),
    Py310 = (3, 10),
    Py311 = (3, 11),
    Py312 = (3, 12),
    Py313 = (3, 13),
    Py314 = (3, 14),
    Py315 = (3, 15),
}

impl PythonVersion {
    /// The newest version.
    pub const LATEST: PythonVersion = PythonVersion::ALL[PythonVersion::ALL.len() - 1];
}

impl fmt::Display for PythonVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (major, minor) = self.numbers();
        write!(f, "{major}.{minor}")
    }
}

/// A set of versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Versions(u32);

impl Versions {
    /// No version.
    pub const EMPTY: Versions = Versions(0);
    /// Every version.
    pub const ALL: Versions = Versions::between(PythonVersion::Py27, PythonVersion::LATEST);
    /// Every Python 3.
    pub const PYTHON_3: Versions = Versions::between(PythonVersion::Py36, PythonVersion::LATEST);

    /// The versions from `first` to `last`, inclusive.
    pub const fn between(first: PythonVersion, last: PythonVersion) -> Versions {
        Versions((2 << last as u32) - (1 << first as u32))
    }

    /// The set that contains only `version`.
    pub const fn only(version: PythonVersion) -> Versions {
        Versions::between(version, version)
    }

    /// Whether `version` is in the set.
    #[inline]
    pub const fn contains(self, version: PythonVersion) -> bool {
        self.0 >> version as u32 & 1 != 0
    }

    /// Returns the oldest version in the set.
    pub fn get_oldest(self) -> Option<PythonVersion> {
        PythonVersion::ALL.get(self.0.trailing_zeros() as usize).copied()
    }

    /// Returns the newest version in the set.
    pub fn get_newest(self) -> Option<PythonVersion> {
        Some(PythonVersion::ALL[self.0.checked_ilog2()? as usize])
    }

    /// The versions, oldest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = PythonVersion> {
        PythonVersion::ALL.into_iter().filter(move |&version| self.contains(version))
    }
}

impl BitAnd for Versions {
    type Output = Versions;

    #[inline]
    fn bitand(self, other: Versions) -> Versions {
        Versions(self.0 & other.0)
    }
}

impl FromIterator<PythonVersion> for Versions {
    fn from_iter<I: IntoIterator<Item = PythonVersion>>(versions: I) -> Versions {
        Versions(versions.into_iter().fold(0, |bits, version| bits | Versions::only(version).0))
    }
}
