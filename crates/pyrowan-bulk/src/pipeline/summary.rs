//! The result of each document of a run, and their counts.

use std::{collections::BTreeMap, fmt, ops::AddAssign};

use pyrowan::{CheckResult, Parsed, Position, PythonVersion, SyntaxError};

use pyrowan_extract::SourceLocation;

use crate::read_error::ReadError;

/// Counts of documents. It displays as `3 parsed (3.15: 2, 2.7: 1), 0 broken, 0 skipped, 0 failed`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The valid documents, by the version that they were read as.
    pub parsed: BTreeMap<PythonVersion, u64>,
    /// The documents with syntax errors, by the version that they were read as.
    pub broken: BTreeMap<PythonVersion, u64>,
    /// The documents that were parsed without validation.
    pub unchecked: u64,
    /// The documents that were skipped by design.
    pub skipped: u64,
    /// The documents that could not be read.
    pub failed: u64,
    /// The bytes of source.
    pub bytes: u64,
    /// Of the skipped documents, those that are inputs with nothing in them.
    pub(super) empty_count: u64,
    /// Of the skipped documents, those that are paths which the options do not select.
    pub(super) unselected_count: u64,
}

impl Summary {
    /// Counts a document of `size` bytes, with the result of its validation if it has one.
    pub fn add_source(&mut self, size: usize, check_result: Option<&CheckResult>) {
        self.bytes += size as u64;
        *match check_result {
            Some(check_result) if check_result.is_ok() => {
                self.parsed.entry(check_result.python).or_default()
            }
            Some(check_result) => self.broken.entry(check_result.python).or_default(),
            None => &mut self.unchecked,
        } += 1;
    }

    /// Counts a document that has `error` in place of its source.
    pub fn add_unread(&mut self, error: &ReadError) {
        self.empty_count += u64::from(matches!(error, ReadError::Empty));
        self.unselected_count += u64::from(matches!(error, ReadError::Unselected(_)));
        *if error.is_skip() { &mut self.skipped } else { &mut self.failed } += 1;
    }

    /// Returns the number of documents that had source.
    pub fn sources(&self) -> u64 {
        self.parsed.values().chain(self.broken.values()).sum::<u64>() + self.unchecked
    }
}

impl AddAssign<&Summary> for Summary {
    fn add_assign(&mut self, other: &Summary) {
        for (totals, counts) in
            [(&mut self.parsed, &other.parsed), (&mut self.broken, &other.broken)]
        {
            counts
                .iter()
                .for_each(|(&version, count)| *totals.entry(version).or_default() += count);
        }
        self.unchecked += other.unchecked;
        self.skipped += other.skipped;
        self.failed += other.failed;
        self.bytes += other.bytes;
        self.empty_count += other.empty_count;
        self.unselected_count += other.unselected_count;
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.unchecked > 0 {
            write!(f, "{} unchecked, ", self.unchecked)?;
        }
        for (label, versions) in [("parsed", &self.parsed), ("broken", &self.broken)] {
            write!(f, "{} {label}", versions.values().sum::<u64>())?;
            let counts: Vec<_> = versions
                .iter()
                .rev()
                .map(|(version, count)| format!("{version}: {count}"))
                .collect();
            if !counts.is_empty() {
                write!(f, " ({})", counts.join(", "))?;
            }
            f.write_str(", ")?;
        }
        write!(f, "{} skipped, {} failed", self.skipped, self.failed)
    }
}

/// A document that is broken, or has no source.
#[derive(Debug)]
pub struct DocumentDiagnostic {
    /// Where the document came from.
    pub location: SourceLocation,
    /// Its syntax errors, or why it was not read.
    pub error: DocumentError,
}

/// What a [`DocumentDiagnostic`] reports.
#[derive(Debug)]
pub enum DocumentError {
    /// The document has syntax errors, and yielded the records that were recovered.
    Broken {
        /// The first error.
        error: SyntaxError,
        /// The position of that error, with the column in characters.
        position: Position,
        /// The number of errors.
        count: usize,
    },
    /// The document was skipped, or could not be read.
    Unread(ReadError),
}

impl DocumentError {
    pub(crate) fn from_parsed(parsed: &Parsed, location: &SourceLocation) -> Option<DocumentError> {
        let error = parsed.errors().first()?.clone();
        let position = location.map_position(parsed.lines().char_position(error.range.start()));
        Some(DocumentError::Broken { error, position, count: parsed.check().error_count })
    }
}

/// The progress of a run. It is reported after each batch, in order, on the caller's thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'r> {
    /// The documents so far.
    pub summary: &'r Summary,
    /// How many of the files that [`Corpus::file_counter`](crate::Corpus::file_counter) counts
    /// have been reached.
    pub files: u64,
    /// The diagnostics of the latest batch.
    pub diagnostics: &'r [DocumentDiagnostic],
}
