//! The settings of a parse, which a parser passes down and its results keep.

use pyrowan_parser::{RecoveryMode, tables::SharedTables};
use pyrowan_syntax::{GrammarKind, PythonVersion, Target, VersionedParser};

use crate::grammar::Grammar;

#[derive(Clone, Debug)]
pub(crate) struct ParseOptions {
    pub(crate) grammar: Grammar,
    /// The tables of `grammar` that contain the start rule.
    pub(crate) tables: SharedTables,
    pub(crate) grammar_kind: GrammarKind,
    /// The index of the start rule in `tables.rules`.
    pub(crate) rule_index: usize,
    pub(crate) target: Target,
    pub(crate) recovery_mode: RecoveryMode,
}

impl ParseOptions {
    pub(crate) fn new(
        grammar: Grammar,
        tables: SharedTables,
        rule_index: usize,
        target: Target,
    ) -> ParseOptions {
        let grammar_kind = GrammarKind::from_tables(&tables);
        ParseOptions {
            grammar,
            tables,
            grammar_kind,
            rule_index,
            target,
            recovery_mode: RecoveryMode::default(),
        }
    }

    /// Returns a parser for the same grammar and start rule that parses as `version` does.
    pub(crate) fn at_version(&self, version: PythonVersion) -> VersionedParser<'_> {
        let (tables, grammar_kind) = (&self.tables, self.grammar_kind);
        VersionedParser {
            tables,
            grammar_kind,
            rule: &tables.rules[self.rule_index],
            version,
            recovery_mode: self.recovery_mode,
        }
    }
}
