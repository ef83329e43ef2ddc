//! Finds, in one cheap pass, the statements that may be misindented.

use super::{
    stack::{Block, BlockAssignment, IndentCorrection},
    statement::{Statement, StatementKind},
};

/// The number of statements on each side of an indentation error that are also candidates.
const NEIGHBOUR_COUNT: usize = 3;

/// Marks each of `statements` that has an indentation error, its neighbours, and the header and
/// first statement of each block that is open there.
pub(super) fn find_candidates(statements: &[Statement], indent_size: u32) -> Vec<bool> {
    let mut is_candidate = vec![false; statements.len()];
    let mut innermost = Block::MODULE;
    let mut block_starts: Vec<usize> = Vec::new();
    for (index, statement) in statements.iter().enumerate() {
        if innermost.push_statement(statement, indent_size).is_err() {
            let neighbours = index.saturating_sub(NEIGHBOUR_COUNT)
                ..statements.len().min(index + NEIGHBOUR_COUNT);
            is_candidate[neighbours].fill(true);
            for &block_start in &block_starts {
                is_candidate[block_start.saturating_sub(NEIGHBOUR_COUNT)..=block_start].fill(true);
            }
            innermost = assume_indent_is_valid(&innermost, statement, indent_size);
        }
        block_starts.resize(innermost.depth.into(), index);
    }
    is_candidate
}

/// The innermost block after `statement`, assuming that a block starts at its column.
fn assume_indent_is_valid(innermost: &Block, statement: &Statement, indent_size: u32) -> Block {
    let column = statement.width.columns;
    let parent =
        innermost.ancestors().find(|block| block.width.columns <= column).unwrap_or(innermost);
    let depth = parent.depth + u16::from(parent.width.columns < column);
    let block = parent.apply_assignment(
        statement,
        BlockAssignment { depth, correction: IndentCorrection::None },
        indent_size,
    );
    Block { last_kind: Some(StatementKind::Unknown), ..block }
}
