//! Plans one edit.

use std::borrow::Cow;

use pyrowan_parser::{TextRange, TextSize};

use super::planner::{EditPlanner, ScopeEdits};
use crate::{
    comments::{ends_with_comment, find_comments},
    edits::InsertionSide,
    error::EditError,
    indentation::{convert_line_ends, is_multiline},
    nested_text::link_inner_targets,
    nodes::{ComposedCode, RenderedFragment, Slot, preserve_debug_labels},
    replacement::{Fragment, TargetRef, get_plain_text},
    resolve::{Operation, ResolvedEdit},
    splice::{InsertionTarget, Splice},
    statements::{StatementEdit, StatementOperation, StatementSpan, accepts_decorators},
};

impl<'a> EditPlanner<'a> {
    /// Adds one edit to `scope`, and returns whether it has consumed the edits inside its target.
    pub(super) fn plan_edit(
        &self,
        index: usize,
        bounds: TextRange,
        scope: &mut ScopeEdits<'a>,
    ) -> bool {
        let (edit, layout) = (&self.edits[index], self.layout);
        let add_to_scope = || {
            match edit.operation {
                Operation::Invalid(ref error) => return Err(error.clone()),
                Operation::ReplaceRange | Operation::Rename => {
                    scope.splices.push(Splice::replace(
                        index,
                        edit.range,
                        self.build_raw_text(index),
                    ));
                }
                Operation::InsertText(side) => {
                    let ResolvedEdit { range, nesting_depth, .. } = *edit;
                    let target = InsertionTarget { range, nesting_depth, is_statement: false };
                    let offset =
                        if side == InsertionSide::Before { range.start() } else { range.end() };
                    scope.splices.push(Splice::insert(
                        index,
                        target,
                        side,
                        offset,
                        self.build_raw_text(index),
                    ));
                }
                Operation::RemoveNode(node) => scope.node_removals.push((index, node)),
                Operation::ReplaceNode(node) => {
                    let slot = Slot { layout, node, range: edit.range, rule: None };
                    let fragments = self.link_fragments(index);
                    let rendered_fragments = self.render_fragments(index, &fragments);
                    let ComposedCode::Node(code) =
                        self.composer.compose_node(slot, &rendered_fragments)?
                    else {
                        let span = layout
                            .find_statements(edit.range)
                            .ok_or(EditError::StatementInExpression)?;
                        scope.statement_edits.push(self.replace_statements(
                            index,
                            span,
                            true,
                            &rendered_fragments,
                        )?);
                        return Ok(());
                    };
                    let text = self.composer.adapt_to_slot(slot, code.text, &code.form)?;
                    if layout.has_python_kinds && text != layout.text[edit.range] {
                        scope.splices.extend(preserve_debug_labels(&layout, index, node, bounds)?);
                    }
                    let splice = Splice::replace(
                        index,
                        self.include_copied_comments(edit.range, &rendered_fragments),
                        text,
                    );
                    scope.splices.push(splice.with_displaced_comments(code.displaced_comments));
                }
                Operation::ReplaceStatements { span, keeps_comments } => {
                    let fragments = self.link_fragments(index);
                    let rendered_fragments = self.render_fragments(index, &fragments);
                    scope.statement_edits.push(self.replace_statements(
                        index,
                        span,
                        keeps_comments,
                        &rendered_fragments,
                    )?);
                }
                Operation::InsertStatements { span, side } => {
                    let rendered_fragments = self.render_fragments(index, &edit.fragments);
                    let indentation = layout.get_statement_indentation(span);
                    let code = self.composer.compose_statements(
                        &rendered_fragments,
                        &indentation,
                        TextRange::empty(edit.range.start()),
                    )?;
                    scope.statement_edits.push(StatementEdit {
                        edit_index: index,
                        span,
                        operation: StatementOperation::Insert(side),
                        code: code.text.into_owned(),
                        displaced_comments: code.displaced_comments,
                    });
                }
            }
            Ok(())
        };
        let is_replacement = matches!(
            edit.operation,
            Operation::ReplaceNode(_) | Operation::ReplaceStatements { .. }
        );
        if is_replacement && self.is_unchanged(index) {
            self.run_edit(index, || Ok(()));
            return false;
        }
        self.run_edit(index, add_to_scope).is_some()
    }

    /// Extends `range` over the comments after it that were copied with its last statement into
    /// `rendered_fragments`.
    pub(super) fn include_copied_comments(
        &self,
        range: TextRange,
        rendered_fragments: &[RenderedFragment],
    ) -> TextRange {
        let copied_ends = rendered_fragments.iter().filter_map(|fragment| match fragment {
            RenderedFragment::Source { range: source_range, copied_range, .. }
                if source_range.end() == range.end() =>
            {
                Some(copied_range.end())
            }
            _ => None,
        });
        let trim_end =
            |end: TextSize| TextSize::of(self.layout.text[..end.into()].trim_ascii_end());
        range.cover_offset(copied_ends.max().map_or(range.end(), trim_end))
    }

    /// Whether the replacement is the target's own text. `Node::text` of a compound statement
    /// includes the line end and comments around its code.
    fn is_unchanged(&self, index: usize) -> bool {
        let (edit, layout) = (&self.edits[index], &self.layout);
        let Some(text) = get_plain_text(&edit.fragments).map(str::trim_ascii) else { return false };
        let rest = layout.text[edit.range.start().into()..].strip_prefix(text);
        text.len() >= edit.range.len().into()
            && rest.is_some_and(|_| {
                let trailing_range =
                    TextRange::new(edit.range.end(), edit.range.start() + TextSize::of(text));
                trailing_range.is_empty()
                    || layout
                        .find_tokens(trailing_range)
                        .all(|index| layout.tokens.kind(index).is_layout())
            })
    }

    fn replace_statements(
        &self,
        index: usize,
        mut span: StatementSpan,
        keeps_comments: bool,
        rendered_fragments: &[RenderedFragment],
    ) -> Result<StatementEdit, EditError> {
        let layout = &self.layout;
        let (range, end_with_comments) =
            (layout.get_range(span), layout.find_end_with_comments(span));
        let final_comments =
            layout.text[TextRange::new(range.end(), end_with_comments)].trim_ascii();
        let mut has_final_comments = final_comments.contains('#')
            && rendered_fragments.iter().any(|fragment| match *fragment {
                RenderedFragment::Source { range: source_range, copied_range, .. } => {
                    source_range.end() == range.end() && copied_range.end() > range.end()
                }
                RenderedFragment::Text(text) => text.trim_ascii_end().ends_with(final_comments),
            });
        let range = if has_final_comments { range.cover_offset(end_with_comments) } else { range };
        let indentation = layout.get_statement_indentation(span);
        let mut code = self.composer.compose_statements(rendered_fragments, &indentation, range)?;

        // Two comments on one line would become one.
        if !has_final_comments
            && final_comments.contains('#')
            && ends_with_comment(self.source, &code.text)
        {
            code.displaced_comments
                .extend(find_comments(layout, TextRange::new(range.end(), end_with_comments)));
            has_final_comments = true;
        }

        let decorated = layout.include_decorators(span);
        if decorated != span && !accepts_decorators(self.source, &code.text) {
            let decorators = TextRange::new(layout.get_range(decorated).start(), range.start());
            code.displaced_comments.splice(..0, find_comments(layout, decorators));
            span = decorated;
        }
        let mut edit = StatementEdit {
            edit_index: index,
            span,
            operation: StatementOperation::Replace { keeps_comments, has_final_comments },
            code: code.text.into_owned(),
            displaced_comments: code.displaced_comments,
        };
        edit.displaced_comments.retain(|comment| keeps_comments || comment.start() >= range.end());
        Ok(edit)
    }

    fn build_raw_text(&self, index: usize) -> String {
        let mut text = String::new();
        for fragment in self.render_fragments(index, &self.edits[index].fragments) {
            match fragment {
                RenderedFragment::Text(fragment) if is_multiline(fragment) => {
                    text.push_str(&convert_line_ends(fragment, self.layout.detect_line_ending()));
                }
                RenderedFragment::Text(fragment) => text.push_str(fragment),
                RenderedFragment::Source { code, .. } => text.push_str(&code.text),
            }
        }
        text
    }

    /// Returns the edit's fragments. Plain text gets the targets of the inner edits whose code it
    /// contains.
    pub(super) fn link_fragments(&self, index: usize) -> Cow<'a, [Fragment]> {
        let edit = &self.edits[index];
        let text = get_plain_text(&edit.fragments).filter(|_| edit.subtree_end > index + 1);
        let Some(text) = text else { return Cow::Borrowed(&edit.fragments) };
        let children = std::iter::successors(Some(index + 1), |&inner| {
            Some(self.edits.get(inner)?.subtree_end)
        });
        let inner_edits =
            children.take_while(|&inner| inner < edit.subtree_end).map(|inner| &self.edits[inner]);
        let targets = inner_edits
            .filter(|inner| {
                matches!(inner.operation, Operation::ReplaceNode(_) | Operation::Rename)
                    && inner.range != edit.range
            })
            .map(|inner| TargetRef {
                range: inner.range,
                nesting_depth: inner.nesting_depth,
                is_node: true,
            });
        link_inner_targets(&self.layout, edit.range, targets, text, &self.source.tokenize(text))
            .into()
    }
}
