//! Gives each statement of a line its own line, when new code cannot share it.
//!
//! ```python
//! if a: b; c    # becomes:    if a:
//!               #                 b
//!               #                 c
//! ```

use std::collections::HashMap;

use pyrowan_parser::TextRange;

use super::{
    edit::{StatementEdit, StatementOperation},
    span::StatementSpan,
};
use crate::{edits::InsertionSide, layout::Layout, splice::Splice};

/// Appends the splices that split the line which ends at the token `newline`, and apply `edits`.
pub(super) fn split_line(
    layout: &Layout,
    newline: usize,
    edits: &[&StatementEdit],
    splices: &mut Vec<Splice>,
) {
    let Some(&first_edit) = edits.first() else { return };
    let inline_block = layout.find_inline_block(first_edit.span);
    let first = inline_block.unwrap_or_else(|| layout.find_logical_line(newline).0);
    let indentation = layout.get_statement_indentation(first_edit.span);
    let line_end = layout.detect_line_ending();

    // By the index of the token that they start at, or for an insertion after, end at.
    let mut edits_by_token = HashMap::<(usize, Option<InsertionSide>), Vec<&StatementEdit>>::new();
    for &edit in edits {
        let key = match edit.operation {
            StatementOperation::Replace { .. } => (edit.span.first, None),
            StatementOperation::Insert(InsertionSide::Before) => {
                (edit.span.first, Some(InsertionSide::Before))
            }
            StatementOperation::Insert(InsertionSide::After) => {
                (edit.span.last, Some(InsertionSide::After))
            }
        };
        edits_by_token.entry(key).or_default().push(edit);
    }
    let get_edits =
        |token_index, side| edits_by_token.get(&(token_index, side)).into_iter().flatten();
    let get_lines = |token_index, side| {
        get_edits(token_index, side).map(|edit| &*edit.code).filter(|code| !code.trim().is_empty())
    };

    let mut displaced_comments = Vec::new();
    edits.iter().for_each(|edit| displaced_comments.extend(&edit.displaced_comments));
    let mut gap_start = match inline_block {
        Some(_) => layout.tokens.range(first - 1).end(),
        None => layout.get_line_start(StatementSpan { first, last: first }),
    };
    let is_line_start = |offset| inline_block.is_none() && layout.is_line_start(offset);
    let mut replace_gap = |gap: TextRange, lines: &[&str]| {
        let separator = if is_line_start(gap.start()) || lines.is_empty() { "" } else { line_end };
        let splice = Splice::replace(
            first_edit.edit_index,
            gap,
            separator.to_owned() + &lines.join(line_end),
        );
        splices.push(splice.with_displaced_comments(std::mem::take(&mut displaced_comments)));
    };

    let (mut pending_lines, mut lines_below) = (Vec::new(), Vec::new());
    let (mut start, mut keeps_statement) = (first, false);
    while start < newline {
        pending_lines.append(&mut lines_below);
        pending_lines.extend(get_lines(start, Some(InsertionSide::Before)));
        pending_lines.extend(get_lines(start, None));
        let last = get_edits(start, None).next().map(|edit| edit.span.last).unwrap_or_else(|| {
            let last =
                (start..newline).find(|&index| layout.is_semicolon(index)).unwrap_or(newline) - 1;
            pending_lines.push(&indentation);
            replace_gap(
                TextRange::new(gap_start, layout.tokens.range(start).start()),
                &pending_lines,
            );
            pending_lines.clear();
            (gap_start, keeps_statement) = (layout.tokens.range(last).end(), true);
            last
        });
        lines_below.extend(get_lines(last, Some(InsertionSide::After)));
        start = last + 2;
    }

    let placeholder = format!("{indentation}pass");
    if !keeps_statement && !edits.iter().any(|edit| edit.has_statements()) {
        pending_lines.push(&placeholder);
    }
    // The line's comment stays on the header if the whole block is replaced.
    if inline_block.is_some() && !keeps_statement {
        lines_below.splice(..0, pending_lines.drain(..));
    }
    let has_final_comments = |edit: &&StatementEdit| {
        matches!(edit.operation, StatementOperation::Replace { has_final_comments: true, .. })
    };
    let gap_end = if edits.iter().any(has_final_comments) {
        layout.tokens.range(newline).start()
    } else {
        layout.tokens.range(newline - 1).end()
    };
    replace_gap(TextRange::new(gap_start, gap_end), &pending_lines);
    if !lines_below.is_empty() {
        let offset = layout.tokens.range(newline).end();
        splices.push(first_edit.insert_lines_below(layout, offset, &lines_below.join(line_end)));
    }
}
