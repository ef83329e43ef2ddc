//! What is kept of one version of a file, to compare it with another.

/// The definitions of one version of a file. It holds no tree, so a run can cache many.
#[derive(Debug, Default)]
pub struct FileSnapshot {
    pub(crate) definitions: Vec<DefinitionSnapshot>,
}

#[derive(Debug)]
pub(crate) struct DefinitionSnapshot {
    pub(crate) qualname: String,
    pub(crate) kind: String,
    pub(crate) start_line: u32,
    pub(crate) code: String,
    /// The `ast_hash` and `shape_hash`, which a definition with syntax errors lacks.
    pub(crate) hashes: Option<(u128, u128)>,
}

/// One file that a commit added, removed or modified.
#[derive(Clone, Copy, Debug)]
pub struct FileChange<'a> {
    /// The path within the repository.
    pub path: &'a str,
    /// The file in the parent commit. It is empty if the commit added the file.
    pub before: &'a FileSnapshot,
    /// The file in the commit. It is empty if the commit removed the file.
    pub after: &'a FileSnapshot,
}

/// The columns of `changes` that describe the commit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Commit {
    /// The commit's hash, in hexadecimal.
    pub id: String,
    /// The hash of its parent, unless it is a root commit.
    pub parent: Option<String>,
    /// The committer's time, as ISO 8601 in UTC.
    pub time: String,
    /// The whole message.
    pub message: String,
}

impl DefinitionSnapshot {
    pub(crate) fn get_name(&self) -> &str {
        self.qualname.rsplit('.').next().unwrap_or_default()
    }

    /// Returns a key that is equal for definitions with equal trees. One with syntax errors equals
    /// only the same text.
    pub(crate) fn get_tree_key(&self) -> Result<u128, &str> {
        self.hashes.map(|(ast_hash, _)| ast_hash).ok_or(&self.code)
    }
}
