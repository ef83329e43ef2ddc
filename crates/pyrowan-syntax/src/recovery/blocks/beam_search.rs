//! A beam search for the assignment of statements to blocks that has the fewest errors.
//!
//! A misindented header can look right until its block ends. So several hypotheses are kept from
//! line to line, until later lines distinguish them.

use pyrowan_tokenizer::MAX_INDENTS;

use super::{
    cost::compute_cost,
    stack::{Block, BlockAssignment, IndentCorrection},
    statement::{LineFeatures, OpensBlock, Statement, StatementKind},
};

const MAX_BEAM_WIDTH: usize = 16;
/// When `error_count` reaches this value, the beam width drops from [`MAX_BEAM_WIDTH`] to 2.
const MAX_ERRORS_AT_FULL_WIDTH: u32 = 200;
/// At this number of backpointers the best state is committed, which bounds their memory.
const MAX_BACKPOINTERS: usize = 1 << 16;
/// The number of statements after the last candidate that still count as evidence.
const MAX_LOOKAHEAD: usize = 16;
/// The number of innermost blocks that a line can be assigned to, besides those near its column.
const MAX_BLOCK_DISTANCE: u16 = 8;

struct BeamState {
    innermost: Block,
    error_count: u32,
    cost: u32,
    assignment: BlockAssignment,
    /// The index in `backpointers` of the previous assignment.
    backpointer: Option<usize>,
}

/// An assignment for each of `statements`, up to the one after which all are indented correctly.
/// A statement whose own column is valid is reindented only if `is_candidate` marks it.
pub(super) fn search_assignments(
    statements: &[Statement],
    is_candidate: &[bool],
    indent_size: u32,
) -> Vec<BlockAssignment> {
    let mut committed = Vec::with_capacity(statements.len());
    let mut backpointers: Vec<(BlockAssignment, Option<usize>)> = Vec::new();
    let assignment = BlockAssignment { depth: 0, correction: IndentCorrection::None };
    let initial_state = BeamState {
        innermost: Block::MODULE,
        error_count: 0,
        cost: 0,
        assignment,
        backpointer: None,
    };
    let (mut beam, mut successors) = (vec![initial_state], Vec::new());
    let last_candidate_index = is_candidate.iter().rposition(|&is_candidate| is_candidate);
    for (index, (statement, &may_be_misindented)) in statements.iter().zip(is_candidate).enumerate()
    {
        // Costs only rank hypotheses, so a single one with a single successor needs none.
        if let [state] = &mut beam[..]
            && !may_be_misindented
            && state.push_valid_statement(statement, indent_size)
        {
            successors.append(&mut beam);
        } else {
            let features = statement.compute_features();
            for state in beam.drain(..) {
                state.expand(statement, features, may_be_misindented, indent_size, &mut successors);
            }
        }
        let is_last = index + 1 == statements.len();
        if is_last {
            for state in &mut successors {
                let mut open_blocks = state.innermost.ancestors();
                state.error_count += u32::from(open_blocks.any(|block| {
                    block.last_kind.is_some_and(StatementKind::requires_continuation)
                }));
            }
        }
        successors.sort_by_key(|state| (state.error_count, state.cost));
        let min_error_count = successors[0].error_count;
        let is_at_top_level = !may_be_misindented
            && statement.width.columns == 0
            && successors[0].assignment.depth == 0;
        let is_past_lookahead =
            last_candidate_index.is_some_and(|last| index > last + MAX_LOOKAHEAD);
        let should_commit = is_last
            || is_at_top_level
            || is_past_lookahead
            || backpointers.len() > MAX_BACKPOINTERS;
        let beam_width = match min_error_count {
            _ if should_commit => 1,
            ..MAX_ERRORS_AT_FULL_WIDTH => MAX_BEAM_WIDTH,
            _ => 2,
        };
        for mut state in
            successors.drain(..).take_while(|state| state.error_count <= min_error_count + 1)
        {
            if beam.len() < beam_width
                && beam.iter().all(|other| other.innermost != state.innermost)
            {
                backpointers.push((state.assignment, state.backpointer));
                state.backpointer = Some(backpointers.len() - 1);
                beam.push(state);
            }
        }
        if should_commit {
            let committed_len = committed.len();
            let path =
                std::iter::successors(beam[0].backpointer.take(), |&index| backpointers[index].1);
            committed.extend(path.map(|index| backpointers[index].0));
            committed[committed_len..].reverse();
            backpointers.clear();
            if is_at_top_level && Some(index) > last_candidate_index {
                break;
            }
        }
    }
    committed
}

impl BeamState {
    /// Adds `statement` at its own column, unless that is an error or a shifted line.
    fn push_valid_statement(&mut self, statement: &Statement, indent_size: u32) -> bool {
        let mut innermost = self.innermost.clone();
        let is_valid = innermost.ancestors().all(|block| block.shifted_column.is_none())
            && innermost.push_statement(statement, indent_size).is_ok();
        if is_valid {
            self.assignment =
                BlockAssignment { depth: innermost.depth, correction: IndentCorrection::None };
            self.innermost = innermost;
        }
        is_valid
    }

    /// Adds to `successors` each assignment of `statement`. There is at least one.
    fn expand(
        &self,
        statement: &Statement,
        features: LineFeatures,
        may_be_misindented: bool,
        indent_size: u32,
        successors: &mut Vec<BeamState>,
    ) {
        let innermost = &self.innermost;
        let mut add_successor = |assignment: BlockAssignment| {
            let error_count = innermost.find_errors(statement, assignment.depth).count() as u32;
            successors.push(BeamState {
                innermost: innermost.apply_assignment(statement, assignment, indent_size),
                error_count: self.error_count
                    + error_count
                    + u32::from(assignment.correction == IndentCorrection::Reindented),
                cost: self.cost.saturating_add(compute_cost(
                    innermost,
                    statement,
                    features,
                    assignment,
                    indent_size,
                )),
                assignment,
                backpointer: self.backpointer,
            });
        };
        let by_column = innermost.assign_by_column(statement).ok();
        let first_error = by_column
            .and_then(|by_column| innermost.find_errors(statement, by_column.depth).next());
        // The parser would report this as another error than mixed tabs.
        let by_column = by_column.filter(|by_column| {
            first_error.is_none() || !innermost.has_mixed_tabs(statement, by_column.depth)
        });
        if let Some(by_column) = by_column {
            add_successor(by_column);
            // The parser makes an error node of simple statements that are indented too far.
            let is_error_block = by_column.depth > innermost.depth
                && statement.previous_opens_block == OpensBlock::No
                && matches!(
                    statement.kind,
                    StatementKind::Simple | StatementKind::Return | StatementKind::Jump
                )
                && features.blank_line_count == 0;
            if !may_be_misindented && first_error.is_none() || is_error_block {
                return;
            }
        }
        let column = statement.width.columns;
        let is_within_limit = |block: &&Block| usize::from(block.depth) < MAX_INDENTS;
        if statement.previous_opens_block != OpensBlock::No && is_within_limit(&innermost) {
            add_successor(BlockAssignment {
                depth: innermost.depth + 1,
                correction: IndentCorrection::Reindented,
            });
        }
        for (distance, block) in (0..).zip(innermost.ancestors().filter(is_within_limit)) {
            let is_selected_by_column = by_column
                .is_some_and(|by_column| by_column.depth == block.depth && !block.is_width_unknown);
            if !is_selected_by_column
                && (distance < MAX_BLOCK_DISTANCE
                    || block.width.columns.abs_diff(column) <= indent_size)
            {
                let correction = if block.shifted_column == Some(column) {
                    IndentCorrection::SameShift
                } else {
                    IndentCorrection::Reindented
                };
                add_successor(BlockAssignment { depth: block.depth, correction });
            }
        }
    }
}
