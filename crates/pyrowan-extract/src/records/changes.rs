//! The `changes` table: the definitions that each commit changed.

use super::rows::Rows;
use crate::{
    changes::{
        matching::{Change, ChangeKind, find_changes},
        snapshot::{Commit, FileChange},
    },
    record::columns,
};

pub(crate) fn extract(commit: &Commit, files: &[FileChange], rows: &mut Rows) {
    for change in find_changes(files) {
        rows.push_without_span(&ChangeRecord { commit, change });
    }
}

pub(crate) struct ChangeRecord<'a> {
    commit: &'a Commit,
    change: Change<'a>,
}

columns! { |record: ChangeRecord<'a>, _| {
    /// The commit's hash
    commit: &str = &record.commit.id,
    /// The hash of its parent. Null for a root commit
    parent: Option<&str> = record.commit.parent.as_deref(),
    /// The committer's time, as ISO 8601 in UTC
    time: &str = &record.commit.time,
    /// The commit's message
    message: &str = &record.commit.message,
    /// The file within the repository, after the commit unless the definition was removed
    path: &str = record.change.latest.path,
    /// The definition's `qualname`, likewise
    qualname: &str = &record.change.latest.definition.qualname,
    /// `class`, `method` or `function`, likewise
    kind: &str = &record.change.latest.definition.kind,
    /// The definition's first line, likewise
    start_line: u32 = record.change.latest.definition.start_line,
    /// `added`, `removed`, `modified`, `renamed` or `moved`
    change: &str = match record.change.kind {
        ChangeKind::Added => "added",
        ChangeKind::Removed => "removed",
        ChangeKind::Modified => "modified",
        ChangeKind::Renamed => "renamed",
        ChangeKind::Moved => "moved",
    },
    /// `path` before the commit. Null if it was added
    path_before: Option<&str> = record.change.before.map(|before| before.path),
    /// `qualname` before the commit. Null if it was added
    qualname_before: Option<&str> = record.change.before.map(|before| &*before.definition.qualname),
    /// Its `code` before the commit. Null if it was added
    code_before: Option<&str> = record.change.before.map(|before| &*before.definition.code),
    /// Its `code` after the commit. Null if it was removed
    code_after: Option<&str> =
        (record.change.kind != ChangeKind::Removed).then_some(&*record.change.latest.definition.code),
    /// Whether either version has a syntax error, and so was compared as text
    has_errors: bool =
        record.change.before.iter().chain([&record.change.latest]).any(|located| located.definition.hashes.is_none()),
}}
