//! From the versions of a commit's files to the rows of `changes`.

use std::sync::LazyLock;

use bumpalo::Bump;

use crate::{
    changes::snapshot::{Commit, DefinitionSnapshot, FileChange, FileSnapshot},
    extractor::Extractor,
    kind::RecordKind,
    records::{changes, rows::Rows},
    schema::Value,
    source::SourceFile,
};

static SNAPSHOT_EXTRACTOR: LazyLock<Extractor> = LazyLock::new(|| {
    let columns = ["qualname", "kind", "start_line", "code", "ast_hash", "shape_hash"];
    Extractor::new([RecordKind::Definitions])
        .columns(columns)
        .expect("`definitions` has these columns")
});

impl FileSnapshot {
    /// Adds the definitions of `source`, which is the file or one cell of it.
    pub fn add_source(&mut self, source: SourceFile) {
        let parse_hash = |value: Value| match value {
            Value::Text(digits) => u128::from_str_radix(digits, 16).ok(),
            _ => None,
        };
        SNAPSHOT_EXTRACTOR.extract(source, |_, row| {
            let &[
                Value::Text(qualname),
                Value::Text(kind),
                Value::Int(line),
                Value::Text(code),
                ast_hash,
                shape_hash,
            ] = row
            else {
                unreachable!("a row has the selected columns")
            };
            self.definitions.push(DefinitionSnapshot {
                qualname: qualname.into(),
                kind: kind.into(),
                start_line: line as u32,
                code: code.into(),
                hashes: parse_hash(ast_hash).zip(parse_hash(shape_hash)),
            });
        });
    }
}

impl Extractor {
    /// Calls `emit` with a row for each definition in `files` that `commit` changed, and with the
    /// index of the table, if [`RecordKind::Changes`] is selected.
    pub fn extract_changes(
        &self,
        commit: &Commit,
        files: &[FileChange],
        mut emit: impl FnMut(usize, &[Value]),
    ) {
        if let Some(index) =
            self.tables().iter().position(|table| table.kind() == RecordKind::Changes)
        {
            let (emit, mut arena) = (&mut |row: &[Value]| emit(index, row), Bump::new());
            changes::extract(
                commit,
                files,
                &mut Rows::new("", &self.tables()[index].row_layout, &mut arena, emit),
            );
        }
    }
}
