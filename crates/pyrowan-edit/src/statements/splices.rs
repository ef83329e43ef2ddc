//! Turns edits of statements into splices.

use std::collections::{BTreeMap, HashSet};

use pyrowan_parser::{Kind, TextRange};

use super::{
    edit::{StatementEdit, StatementOperation},
    span::StatementSpan,
    split_line::split_line,
};
use crate::{
    comments::find_comments, edits::InsertionSide, error::EditError, layout::Layout,
    source::EditableSource, splice::Splice,
};

/// Appends the splices for `edits` to `splices`. Returns the edits that fail, by edit index.
pub(crate) fn plan_statement_edits(
    source: &dyn EditableSource,
    layout: Layout,
    edits: &[StatementEdit],
    splices: &mut Vec<Splice>,
) -> Vec<(usize, EditError)> {
    let mut errors = Vec::new();
    // By the index of the line's `NEWLINE`.
    let mut split_lines = BTreeMap::<usize, Vec<&StatementEdit>>::new();
    let get_newline = |token_index| layout.find_logical_line(token_index).1;
    for edit in edits.iter().filter(|edit| needs_own_line(source, &layout, edit)) {
        let newline = get_newline(edit.span.first);
        if layout.has_python_kinds && newline == get_newline(edit.span.last) {
            split_lines.entry(newline).or_default();
        } else {
            errors.push((edit.edit_index, EditError::SharedLine));
        }
    }
    if !errors.is_empty() {
        return errors;
    }

    let mut planner =
        StatementPlanner { source, layout, splices, removals: Vec::new(), anchors: HashSet::new() };
    for edit in edits {
        // An edit of `if a: b` as a whole is not an edit of the statements on its line.
        let line = (!split_lines.is_empty() && is_in_simple_line(&layout, edit.span))
            .then(|| split_lines.get_mut(&get_newline(edit.span.first)));
        match (line.flatten(), edit.operation) {
            (Some(line_edits), _) => line_edits.push(edit),
            (None, StatementOperation::Insert(side)) => planner.plan_insertion(edit, side),
            (None, StatementOperation::Replace { keeps_comments, has_final_comments }) => {
                if edit.has_statements() {
                    planner.plan_replacement(edit, keeps_comments, has_final_comments);
                } else {
                    planner.queue_removal(edit, keeps_comments);
                }
            }
        }
    }
    planner.plan_removals();
    for (newline, line_edits) in split_lines {
        split_line(&layout, newline, &line_edits, splices);
    }
    errors
}

/// Whether `edit` has code that cannot go on the line that its statement shares.
fn needs_own_line(source: &dyn EditableSource, layout: &Layout, edit: &StatementEdit) -> bool {
    let has_own_line = match edit.operation {
        StatementOperation::Insert(InsertionSide::Before) => layout.starts_line(edit.span),
        _ => layout.find_own_newline(edit.span).is_some(),
    };
    !has_own_line && !edit.code.trim().is_empty() && edit.get_simple_statement(source).is_none()
}

/// Whether `span` is only simple statements of one logical line.
fn is_in_simple_line(layout: &Layout, span: StatementSpan) -> bool {
    let (_, newline) = layout.find_logical_line(span.first);
    let inline_block = layout.find_inline_block(StatementSpan { first: span.last, ..span });
    span.last < newline && inline_block.is_none_or(|block_start| block_start <= span.first)
}

#[derive(Clone, Copy)]
struct Removal {
    edit_index: usize,
    span: StatementSpan,
    keeps_comments: bool,
}

struct StatementPlanner<'a> {
    source: &'a dyn EditableSource,
    layout: Layout<'a>,
    splices: &'a mut Vec<Splice>,
    removals: Vec<Removal>,
    /// The first tokens of the statements that get new statements on lines above or below them.
    anchors: HashSet<usize>,
}

impl StatementPlanner<'_> {
    fn plan_replacement(
        &mut self,
        edit: &StatementEdit,
        keeps_comments: bool,
        has_final_comments: bool,
    ) {
        let (layout, span) = (self.layout, edit.span);
        let mut range = layout.get_range(span);
        if has_final_comments {
            range = range.cover_offset(layout.find_end_with_comments(span));
        } else if let Some(newline) = layout.find_own_newline(span) {
            let has_semicolon = newline > span.last + 1;
            if has_semicolon && edit.get_simple_statement(self.source).is_none() {
                range = range.cover(layout.tokens.range(newline - 1));
            }
            if !keeps_comments {
                self.remove_closing_comments(edit.edit_index, span);
            }
        }
        let splice = Splice::replace(edit.edit_index, range, edit.code.trim_ascii_start());
        self.splices.push(splice.with_displaced_comments(edit.displaced_comments.clone()));
    }

    fn plan_insertion(&mut self, edit: &StatementEdit, side: InsertionSide) {
        let (layout, span, code) = (&self.layout, edit.span, &edit.code);
        let splice = match (side, layout.find_own_newline(span)) {
            (InsertionSide::Before, _) if layout.starts_line(span) => {
                self.anchors.extend(edit.has_statements().then_some(span.first));
                let lines = [code, layout.detect_line_ending()].concat();
                edit.insert(layout, side, layout.find_start_with_comments(span), lines)
            }
            (InsertionSide::After, Some(newline)) => {
                self.anchors.extend(edit.has_statements().then_some(span.first));
                edit.insert_lines_below(
                    layout,
                    layout.find_closing_comments(span, newline).end(),
                    code,
                )
            }
            _ if code.trim().is_empty() => return,
            (InsertionSide::Before, _) => edit.insert(
                layout,
                side,
                layout.get_range(span).start(),
                format!("{}; ", code.trim()),
            ),
            (InsertionSide::After, None) => edit.insert(
                layout,
                side,
                layout.get_range(span).end(),
                format!("; {}", code.trim()),
            ),
        };
        self.splices.push(splice.with_displaced_comments(edit.displaced_comments.clone()));
    }

    /// Code that is only comments is inserted above the removal.
    fn queue_removal(&mut self, edit: &StatementEdit, keeps_comments: bool) {
        let StatementEdit { edit_index, span, .. } = *edit;
        if !edit.code.trim().is_empty() {
            let line_start = TextRange::empty(self.layout.get_line_start(span));
            let lines = [&edit.code, self.layout.detect_line_ending()].concat();
            self.splices.push(Splice::replace(edit_index, line_start, lines));
        }
        self.removals.push(Removal { edit_index, span, keeps_comments });
    }

    /// What is removed with a statement depends on whether its neighbours are removed too.
    fn plan_removals(&mut self) {
        let layout = self.layout;
        self.removals.sort_by_key(|removal| removal.span);
        let is_joined = |left: &Removal, right: &Removal| {
            right.span.first == left.span.last + 2 && layout.is_semicolon(left.span.last + 1)
        };
        let merge_run = |run: &[Removal]| {
            let last = run[run.len() - 1];
            Removal { span: StatementSpan { first: run[0].span.first, ..last.span }, ..last }
        };
        let removals: Vec<_> = self.removals.chunk_by(is_joined).map(merge_run).collect();
        let is_adjacent = |left: &Removal, right: &Removal| {
            layout.find_next_line(left.span) == Some(right.span.first)
        };
        for run in removals.chunk_by(is_adjacent) {
            let next_line = layout.find_next_line(run[run.len() - 1].span);
            let empties_block = layout.tokens.kind_before(run[0].span.first) == Kind::INDENT
                && next_line.is_some_and(|index| layout.tokens.kind(index) == Kind::DEDENT)
                && run.iter().all(|removal| !self.anchors.contains(&removal.span.first));
            for (index, &removal) in run.iter().enumerate() {
                let range = self.find_removed_range(removal.span);
                self.plan_removal(removal, range.filter(|_| index > 0 || !empties_block));
            }
        }
    }

    /// Removes `range`, or replaces the statement with `pass` if `range` is `None`.
    fn plan_removal(&mut self, removal: Removal, range: Option<TextRange>) {
        let Removal { edit_index, span, keeps_comments } = removal;
        let has_pass = || self.layout.tree.tables().token_kind("pass").is_some();
        let text = if range.is_none() && has_pass() { "pass" } else { "" };
        if range.is_none() && !keeps_comments {
            self.remove_closing_comments(edit_index, span);
        }
        let range = range.unwrap_or(self.layout.get_range(span));
        let comments = if keeps_comments { find_comments(&self.layout, range) } else { Vec::new() };
        self.splices
            .push(Splice::replace(edit_index, range, text).with_displaced_comments(comments));
    }

    /// Returns `span` with its `;` or its lines, or `None` if it is a block on its header's line.
    fn find_removed_range(&self, span: StatementSpan) -> Option<TextRange> {
        let (layout, range) = (&self.layout, self.layout.get_range(span));
        match layout.find_newline(span) {
            None => Some(range.cover_offset(layout.tokens.range(span.last + 2).start())),
            Some(newline) if layout.starts_line(span) => {
                let closing_comments = layout.find_closing_comments(span, newline);
                Some(closing_comments.cover_offset(layout.get_line_start(span)))
            }
            Some(_) if span.first > 1 && layout.is_semicolon(span.first - 1) => {
                Some(range.cover_offset(layout.tokens.range(span.first - 2).end()))
            }
            Some(_) => None,
        }
    }

    fn remove_closing_comments(&mut self, edit_index: usize, span: StatementSpan) {
        let newline = self.layout.find_own_newline(span);
        let comments = newline.map(|newline| self.layout.find_closing_comments(span, newline));
        let comments = comments.filter(|range| !range.is_empty());
        self.splices.extend(comments.map(|range| Splice::replace(edit_index, range, "")));
    }
}
