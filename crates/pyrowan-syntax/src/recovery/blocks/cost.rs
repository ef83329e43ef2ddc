//! How unlikely a block assignment is in ordinary code. This breaks ties between hypotheses that
//! have the same number of errors.
//!
//! Only the ratios of the penalties matter. `cargo xtask recovery --damage indent` evaluates them.

use super::{
    stack::{Block, BlockAssignment, IndentCorrection},
    statement::{LineFeatures, OpensBlock, Statement, StatementKind},
};

pub(super) fn compute_cost(
    innermost: &Block,
    statement: &Statement,
    features: LineFeatures,
    assignment: BlockAssignment,
    indent_size: u32,
) -> u32 {
    if statement.kind == StatementKind::TemplateVariable
        && assignment.correction != IndentCorrection::None
    {
        // The column of `{{ a }}` is arbitrary, and the line should not extend a definition.
        return assignment.depth.into();
    }
    compute_column_cost(innermost, statement, assignment, indent_size)
        + compute_context_cost(innermost, statement.kind, features, assignment)
}

fn compute_column_cost(
    innermost: &Block,
    statement: &Statement,
    assignment: BlockAssignment,
    indent_size: u32,
) -> u32 {
    let (column, block) = (statement.width.columns, innermost.get_ancestor(assignment.depth));
    let opens_block = assignment.depth > innermost.depth;
    match assignment.correction {
        IndentCorrection::Reindented => {
            let expected_column = block.width.columns + if opens_block { indent_size } else { 0 };
            // One extra space is the most common error.
            let is_off_by_one = |block: &Block| block.width.columns + 1 == column;
            let is_near_other_block =
                column != expected_column + 1 && innermost.ancestors().any(is_off_by_one);
            // A block that is simply missing has a better message from the parser.
            let is_block_missing = opens_block && column <= block.width.columns;
            6 + column.abs_diff(expected_column).min(12)
                + penalty_if(column == expected_column, 30)
                + penalty_if(is_near_other_block, 32)
                + penalty_if(statement.kind.is_definition(), 2)
                + penalty_if(is_block_missing, 10)
        }
        IndentCorrection::SameShift => {
            5 + penalty_if(innermost.ancestors().any(|block| block.width.columns == column), 20)
        }
        IndentCorrection::None => {
            let pending_header = block.parent.as_deref().filter(|_| block.is_width_unknown);
            let indent_size_cost = match opens_block.then_some(innermost).or(pending_header) {
                Some(header) if header.width.columns + indent_size == column => 0,
                // The header has been shifted together with its block.
                Some(header)
                    if column > header.width.columns
                        && header
                            .shifted_column
                            .is_some_and(|shifted| shifted + indent_size == column) =>
                {
                    5
                }
                Some(_) => 25,
                None => 0,
            };
            let is_unexpected_indent =
                opens_block && statement.previous_opens_block == OpensBlock::No;
            let lacks_block = !opens_block && statement.previous_opens_block == OpensBlock::Yes;
            indent_size_cost
                + penalty_if(is_unexpected_indent, 20)
                + penalty_if(is_unexpected_indent && statement.kind.is_definition(), 40)
                + penalty_if(lacks_block, 5)
                + penalty_if(
                    lacks_block && innermost.last_kind.is_some_and(StatementKind::is_definition),
                    10,
                )
        }
    }
}

fn compute_context_cost(
    innermost: &Block,
    kind: StatementKind,
    features: LineFeatures,
    BlockAssignment { depth, correction }: BlockAssignment,
) -> u32 {
    use StatementKind::*;
    let LineFeatures { blank_line_count, has_self, is_main_guard } = features;
    let (scope_kind, last_kind) = if depth > innermost.depth {
        (innermost.get_inner_scope_kind(), None)
    } else {
        (innermost.get_ancestor(depth).scope_kind, innermost.get_ancestor(depth).last_kind)
    };
    let is_indented = depth > 0 || correction == IndentCorrection::SameShift;
    let ends_definition = depth < innermost.depth && matches!(last_kind, Some(Def | Class));
    let is_in_scope = |expected_kind| {
        scope_kind == Some(expected_kind) || scope_kind == Some(Unknown) || kind == Unknown
    };
    let is_in_class = scope_kind == Some(Class) && kind != Unknown;
    // Unreachable code: a statement after `return`.
    let unreachable_cost = penalty_if(matches!(last_kind, Some(Return | Jump)), 25);
    // `return` outside a function.
    let return_cost = penalty_if(kind == Return && !is_in_scope(Def), 40);
    // `def f(self):` outside a class, and `self.a = 1` outside a function.
    let self_cost = penalty_if(has_self && kind == Def && !is_in_scope(Class), 45)
        + penalty_if(has_self && kind != Def && !is_in_scope(Def), 30);
    // `def f(a):`, or `for a in b:`, directly in a class.
    let class_body_cost = penalty_if(kind == Def && !has_self && is_in_class, 10)
        + penalty_if(!kind.is_definition() && kind != Simple && is_in_class, 10);
    // A definition usually ends at a blank line, and two blank lines precede top-level code.
    let blank_line_cost = penalty_if(ends_definition && blank_line_count == 0, 12)
        + penalty_if(is_indented && (blank_line_count > 1 || is_main_guard), 30)
        + penalty_if(depth == innermost.depth && blank_line_count > 0, 1);
    unreachable_cost + return_cost + self_cost + class_body_cost + blank_line_cost
}

fn penalty_if(condition: bool, penalty: u32) -> u32 {
    if condition { penalty } else { 0 }
}
