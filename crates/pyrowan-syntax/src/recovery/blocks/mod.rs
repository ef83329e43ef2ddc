//! Assigns misindented lines to their blocks.
//!
//! If a block is merely missing or unexpected, its lines keep their indentation, and the parser
//! reports the error.

mod beam_search;
mod candidates;
mod cost;
mod stack;
mod statement;
mod tabs;

use std::cell::LazyCell;

use pyrowan_parser::TextRange;
use pyrowan_tokenizer::{IndentWidth, LineIndex, TokenError, TokenErrorKind};

use self::{
    beam_search::search_assignments,
    candidates::find_candidates,
    stack::{Block, BlockAssignment, IndentCorrection, MAX_COLUMN},
    statement::{OpensBlock, Statement, StatementKind},
};
pub(super) use self::{statement::collect_statements, tabs::convert_mixed_indentation};

/// The start of each of `statements` that needs another indentation, with that indentation. Adds
/// the errors of indentation to `errors`.
pub(super) fn assign_blocks(
    text: &str,
    statements: &[Statement],
    errors: &mut Vec<TokenError>,
) -> Vec<(usize, IndentWidth)> {
    let is_within_limit = |statement: &&Statement| statement.width.columns <= MAX_COLUMN;
    let statements = &statements[..statements.iter().take_while(is_within_limit).count()];
    let indent_size = infer_indent_size(statements);
    let is_candidate = find_candidates(statements, indent_size);
    let Some(first_candidate) = is_candidate.iter().position(|&is_candidate| is_candidate) else {
        return Vec::new();
    };
    let is_top_level = |statement: &Statement| statement.width.columns == 0;
    let start = statements[..first_candidate].iter().rposition(is_top_level).unwrap_or(0);
    let assignments = search_assignments(&statements[start..], &is_candidate[start..], indent_size);
    let statements = &statements[start..start + assignments.len()];
    report_reindented_lines(text, statements, &assignments, indent_size, errors);
    compute_indent_widths(statements, &assignments)
}

/// The most common number of columns by which a block is indented from its header.
fn infer_indent_size(statements: &[Statement]) -> u32 {
    let mut counts = [0_u32; 9];
    for [header, body] in statements.array_windows() {
        if body.previous_opens_block != OpensBlock::No
            && let Some(size @ 1..=8) = body.width.columns.checked_sub(header.width.columns)
        {
            counts[size as usize] += 1;
        }
    }
    (1..=8).max_by_key(|&size| (counts[size as usize], size == 4)).unwrap_or(4)
}

/// Adds an error for each reindented line. As in CPython, its position is the first line that
/// cannot be valid.
fn report_reindented_lines(
    text: &str,
    statements: &[Statement],
    assignments: &[BlockAssignment],
    indent_size: u32,
    errors: &mut Vec<TokenError>,
) {
    let source_lines = LazyCell::new(|| LineIndex::new(text));
    let is_reindented =
        |index: &usize| assignments[*index].correction == IndentCorrection::Reindented;
    let mut innermost = Block::MODULE;
    for (index, (statement, &assignment)) in statements.iter().zip(assignments).enumerate() {
        if is_reindented(&index) {
            let next_reindented = (index + 1..statements.len()).find(is_reindented);
            let end = next_reindented.map_or(statements.len(), |index| index + 1);
            let mut uncorrected = innermost.clone();
            let first_error = statements[index..end].iter().find_map(|statement| {
                Some((uncorrected.push_statement(statement, indent_size).err()?, statement.start))
            });
            let start = statement.start;
            let error = match first_error {
                _ if statement.kind == StatementKind::TemplateVariable => {
                    Some((TokenErrorKind::TemplateTag, start))
                }
                Some((kind, offset)) if offset == start => Some((kind.clone(), start)),
                Some((reported_kind, offset)) => {
                    let (line_range, line) = (TextRange::empty(start), source_lines.line(start));
                    let kind =
                        TokenErrorKind::AfterMisplacedLine { reported_kind, line_range, line };
                    Some((kind, offset))
                }
                // The line is only invalid together with the next reindented one.
                None if next_reindented.is_some() => None,
                None => Some((TokenErrorKind::MisplacedLine, start)),
            };
            errors.extend(
                error.map(|(kind, offset)| TokenError { kind, range: TextRange::empty(offset) }),
            );
        }
        innermost = innermost.apply_assignment(statement, assignment, indent_size);
    }
}

/// The overrides that make the lexer open and close blocks as `assignments` specify.
fn compute_indent_widths(
    statements: &[Statement],
    assignments: &[BlockAssignment],
) -> Vec<(usize, IndentWidth)> {
    let mut overrides = Vec::new();
    let mut stack = vec![IndentWidth::default()];
    for (index, (statement, assignment)) in statements.iter().zip(assignments).enumerate() {
        let depth = usize::from(assignment.depth);
        if depth == stack.len() {
            // A new block has the width of its first correctly indented statement.
            let parent_width = stack[depth - 1];
            let block = statements[index..].iter().zip(&assignments[index..]);
            let block_width = block
                .take_while(|(_, other)| other.depth >= assignment.depth)
                .find(|(_, other)| {
                    other.depth == assignment.depth && other.correction == IndentCorrection::None
                })
                .map(|(statement, _)| statement.width)
                .filter(|width| width.columns > parent_width.columns);
            stack.push(block_width.unwrap_or(parent_width.advance(b" ")));
        }
        stack.truncate(depth + 1);
        if assignment.correction != IndentCorrection::None
            || statement.width.columns != stack[depth].columns
        {
            overrides.push((statement.start.into(), stack[depth]));
        }
    }
    overrides
}
