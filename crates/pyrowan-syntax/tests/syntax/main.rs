//! Python's tables, guards and versions, without validation.

mod diagnostics;
mod keywords;
mod versions;

use pyrowan_parser::tables::SharedTables;
use pyrowan_syntax::{GrammarKind, PythonVersion, TABLES, VersionedParser};

/// Returns a parser for whole files of `version`.
fn create_parser(version: PythonVersion) -> VersionedParser<'static> {
    static PYTHON_TABLES: SharedTables = SharedTables::Generated(&TABLES);
    let grammar_kind = GrammarKind::from_tables(&TABLES);
    VersionedParser {
        tables: &PYTHON_TABLES,
        grammar_kind,
        rule: &TABLES.rules[0],
        version,
        recovery_mode: Default::default(),
    }
}
