//! Reads a package for its public API, on a thread that the caller can interrupt.

use std::path::PathBuf;

use pyrowan::Parser;
use pyrowan_bulk::{Corpus, DocumentError, Input, Options, Release};

use super::{
    error::{InterruptCheck, RecordsError},
    task::Task,
};

/// Reads the package at `path`: a directory, a wheel, an sdist or a file.
///
/// # Errors
/// If it has no module, or a file cannot be read, since that file's names would count as removed.
pub fn read_release(
    path: PathBuf,
    options: Options,
    parser: Parser,
    check_interrupt: InterruptCheck,
) -> Result<Release, RecordsError> {
    let root = path.clone();
    let mut task = Task::spawn(move |sender, cancel| {
        let corpus = Corpus::open([Input::Path(root)], Options { cancel, ..options });
        let _ = sender.send(corpus.and_then(|corpus| Release::read(&corpus, &parser)));
    })?;
    let release = task.receive(check_interrupt)??;
    let read_error = release.diagnostics.iter().find_map(|diagnostic| match &diagnostic.error {
        DocumentError::Unread(error) if !error.is_skip() => {
            Some(format!("cannot read {:?}: {error}", diagnostic.location.to_string()))
        }
        _ => None,
    });
    match read_error {
        Some(message) => Err(RecordsError::InvalidOption(message)),
        None if release.is_empty() => {
            Err(RecordsError::InvalidOption(format!("{path:?} has no Python module")))
        }
        None => Ok(release),
    }
}
