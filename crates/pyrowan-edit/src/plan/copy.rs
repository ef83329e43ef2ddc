//! Copies the nodes of a replacement from the source, with the edits inside them applied.

use std::ops::Range;

use pyrowan_parser::{Kind, TextRange, TextSize};

use super::planner::{EditPlanner, ScopeEdits};
use crate::{
    comments::find_comments,
    error::EditError,
    indentation::trim_leading_blank_lines,
    nodes::{Code, CodeForm, ComposedCode, LeadingTrivia, PrecedenceKey, RenderedFragment, Slot},
    replacement::{Fragment, FragmentKind, TargetRef},
    resolve::{Operation, ResolvedEdit, build_sort_key, is_statement_or_block},
    splice::apply_splices,
    statements::StatementSpan,
};

impl<'a> EditPlanner<'a> {
    pub(super) fn render_fragments<'f>(
        &self,
        index: usize,
        fragments: &'f [Fragment],
    ) -> Vec<RenderedFragment<'f>>
    where
        'a: 'f,
    {
        let render_fragment = |fragment: &'f Fragment| match &fragment.0 {
            FragmentKind::Text(text) => RenderedFragment::Text(text),
            FragmentKind::Source(target) => self.render_source(index, *target),
        };
        fragments.iter().map(render_fragment).collect()
    }

    /// Copies `target` for the replacement of the edit `outer_index`, with the edits inside it
    /// applied.
    fn render_source(&self, outer_index: usize, target: TargetRef) -> RenderedFragment<'a> {
        let (layout, outer_range) = (self.layout, self.edits[outer_index].range);
        let node = layout.find_node(target);
        let is_statement = layout.has_python_kinds && node.is_some_and(is_statement_or_block);
        let span = is_statement.then(|| layout.find_statements(target.range)).flatten();
        let range = span.map_or(target.range, |span| layout.get_range(span));
        let indices = self.find_inner_edits(
            outer_index,
            range,
            if span.is_some() { u32::MAX } else { target.nesting_depth },
        );
        if let Some(span) = span {
            return self.render_statements(span, indices, outer_range);
        }

        let mut form = match node {
            None => CodeForm::Verbatim,
            Some(node) if node.kind().is_literal() && node.range() == range => CodeForm::Token,
            Some(node)
                if layout.has_python_kinds
                    && node.range().end() > node.code_range().end()
                    && layout.tokens.kind_before(node.token_indices().start).is_layout() =>
            {
                CodeForm::Clause {
                    indentation: layout.get_indentation(node.token_indices().start).into(),
                }
            }
            Some(node) if node.code_range() != range => CodeForm::Verbatim,
            Some(_) if !layout.has_python_kinds => CodeForm::Node,
            Some(node) => {
                PrecedenceKey::from_node(node).map_or(CodeForm::Verbatim, CodeForm::Expression)
            }
        };
        let mut copied_range = range;
        let own_edit = self.edits[indices.clone()].first().filter(|edit| edit.range == range);
        let own_code = match own_edit.map(|edit| &edit.operation) {
            // The replacement is adapted to the node's new position, not to its old one.
            Some(&Operation::ReplaceNode(node)) => self.run_edit(indices.start, || {
                let fragments = self.link_fragments(indices.start);
                let rendered_fragments = self.render_fragments(indices.start, &fragments);
                copied_range = self.include_copied_comments(range, &rendered_fragments);
                match self
                    .composer
                    .compose_node(Slot { layout, node, range, rule: None }, &rendered_fragments)?
                {
                    ComposedCode::Node(code) if matches!(form, CodeForm::Clause { .. }) => {
                        Ok(Code { form: form.clone(), ..code })
                    }
                    ComposedCode::Node(code) => Ok(code),
                    ComposedCode::Statements => Err(EditError::StatementInExpression),
                }
            }),
            Some(operation) if !form.can_be_inlined() => {
                form = if matches!(operation, Operation::Rename) && layout.has_python_kinds {
                    CodeForm::Expression(PrecedenceKey::NAME)
                } else {
                    CodeForm::Node
                };
                None
            }
            _ => None,
        };
        if own_code.is_some() {
            self.plan_omitted_edits(indices.start, range, &mut ScopeEdits::default());
        }
        let code = own_code.unwrap_or_else(|| self.render_range(indices, range, form));
        RenderedFragment::Source { code, range, copied_range }
    }

    /// Returns the indices of the edits that apply to a copy of `range` in the edit `outer_index`.
    /// Those of a node itself apply only if it is inside the target, so that two nodes can be
    /// swapped.
    fn find_inner_edits(
        &self,
        outer_index: usize,
        range: TextRange,
        nesting_depth: u32,
    ) -> Range<usize> {
        let ResolvedEdit { range: outer_range, subtree_end, .. } = self.edits[outer_index];
        let is_inside =
            outer_range.contains_range(range) && !self.edits[outer_index].is_insertion();
        let candidates = if is_inside { outer_index + 1..subtree_end } else { 0..self.edits.len() };
        let (edits, key) =
            (&self.edits[candidates.clone()], build_sort_key(range, nesting_depth, true));
        let start = edits
            .partition_point(|edit| edit.get_sort_key() < key || !is_inside && edit.range == range);
        let end = edits.partition_point(|edit| edit.range.start() < range.end());
        candidates.start + start..candidates.start + end.max(start)
    }

    fn render_range(&self, indices: Range<usize>, range: TextRange, form: CodeForm) -> Code<'a> {
        if indices.is_empty() {
            return Code::new(&self.layout.text[range], form);
        }
        let (splices, displaced_comments) = self.plan_scope(indices, range);
        Code {
            text: apply_splices(self.layout.text, range, &splices).into(),
            form,
            displaced_comments,
        }
    }

    /// Copies whole lines where it can, with the comments that are inside `outer_range`.
    fn render_statements(
        &self,
        span: StatementSpan,
        indices: Range<usize>,
        outer_range: TextRange,
    ) -> RenderedFragment<'a> {
        let (layout, range) = (self.layout, self.layout.get_range(span));
        let is_nested = outer_range.start() < range.start() && range.end() <= outer_range.end();
        let previous_kind = layout.tokens.kind_before(span.first);
        let starts_block = is_nested && previous_kind == Kind::INDENT;
        let start = match previous_kind {
            Kind::INDENT if starts_block => layout.tokens.range(span.first - 2).end(),
            Kind::COLON if layout.find_newline(span).is_some() => {
                layout.get_gap_before(span.first).start()
            }
            _ if layout.find_own_newline(span).is_none() => range.start(),
            _ if is_nested => layout.find_start_with_comments(span),
            _ => layout.get_line_start(span),
        };
        let newline =
            layout.find_newline(span).filter(|_| start < range.start() || layout.starts_line(span));
        let outer_indentation = || layout.get_indentation(layout.find_tokens(outer_range).start);
        let end = newline.map_or(range.end(), |newline| {
            if is_nested
                && layout.starts_line(span)
                && layout.get_indentation(span.first) != outer_indentation()
            {
                layout.find_block_closing_comments(span, newline).end()
            } else {
                layout.find_closing_comments(span, newline).end()
            }
        });
        let copied_range = TextRange::new(start, end);
        let mut code = self.render_range(indices, copied_range, CodeForm::Verbatim);

        let has_own_lines = trim_leading_blank_lines(&code.text).len() < code.text.len()
            || layout.starts_line(span);
        let indentation = if has_own_lines {
            layout.get_statement_indentation(span)
        } else {
            layout.get_indentation(span.first).to_owned()
        };
        let header_gap = starts_block.then(|| layout.get_gap_before(span.first - 2));
        let header_comment = header_gap.and_then(|gap| find_comments(&layout, gap).pop());
        let code_start = TextSize::of(layout.text)
            - TextSize::of(layout.text[start.into()..].trim_ascii_start());
        let whitespace = &layout.text
            [layout.text[..code_start.into()].trim_ascii_end().len()..code_start.into()];
        let line_end_count =
            whitespace.matches(layout.detect_line_ending()).filter(|_| is_nested).count();
        let blank_line_count = line_end_count.saturating_sub(1);
        code.form = CodeForm::Statements {
            indentation,
            leading_trivia: LeadingTrivia { header_comment, blank_line_count },
        };
        code.text = code.text.trim_ascii().to_owned().into();
        RenderedFragment::Source { code, range, copied_range }
    }
}
