//! Compares the statements of a recovered abstract tree with those of the valid source.

use std::collections::HashMap;

use pyrowan::{
    TextRange, TextSize,
    ast::{
        DumpOptions, Mod, Stmt, dump_to_string,
        visitor::{Visitor, walk_stmt},
    },
};

use super::damage::Edit;

/// Calls the function with each statement, and visits those inside it if it returns `true`.
struct StatementVisitor<F>(F);

impl<'a, F: FnMut(Stmt<'a>) -> bool> Visitor<'a> for StatementVisitor<F> {
    fn visit_stmt(&mut self, statement: Stmt<'a>) {
        if self.0(statement) {
            walk_stmt(self, statement);
        }
    }
}

/// For each outermost statement of `original` that is outside `damaged_line`, whether `recovered`,
/// the tree after `edit`, has an equal one at the same position.
pub(super) fn compare_statements<'a>(
    original: Mod<'a>,
    recovered: Mod<'a>,
    damaged_line: TextRange,
    edit: &Edit,
) -> Vec<bool> {
    // The range of a decorated definition starts after its decorators.
    let get_range = |statement: Stmt| {
        let decorators = match statement {
            Stmt::FunctionDef(function) => function.decorator_list,
            Stmt::AsyncFunctionDef(function) => function.decorator_list,
            Stmt::ClassDef(class) => class.decorator_list,
            _ => &[],
        };
        decorators
            .first()
            .map_or(statement.range(), |decorator| decorator.range().cover(statement.range()))
    };
    let mut actual: HashMap<TextSize, Stmt> = HashMap::new();
    StatementVisitor(|statement: Stmt<'a>| {
        actual.extend(edit.to_original(statement.range().start()).map(|start| (start, statement)));
        true
    })
    .visit_mod(recovered);
    let mut results = Vec::new();
    StatementVisitor(|statement: Stmt<'a>| {
        let is_damaged = get_range(statement).intersect(damaged_line).is_some();
        if !is_damaged {
            let dump = |statement: Stmt| {
                dump_to_string(statement, DumpOptions { indent: None, positions: None })
            };
            results.push(
                actual.get(&statement.range().start()).copied().map(dump) == Some(dump(statement)),
            );
        }
        is_damaged
    })
    .visit_mod(original);
    results
}
