//! Writes a template with code in place of its placeholders.

use std::borrow::Cow;

use pyrowan_parser::{Kind, TextRange};
use pyrowan_syntax::node;

use super::{
    code::{Code, CodeForm, LeadingTrivia, RenderedFragment},
    gaps::{CopiedNode, Gap, GapPlanner},
    parenthesizer::Parenthesizer,
    slot::Slot,
    template::Template,
};
use crate::{
    comments::find_displaced_comments,
    error::EditError,
    indentation::{is_multiline, shift_lines},
    layout::Layout,
    source::EditableSource,
};

pub(super) struct TemplateWriter<'a> {
    pub(super) source: &'a dyn EditableSource,
    pub(super) layout: Layout<'a>,
    pub(super) parenthesizer: Parenthesizer<'a>,
}

impl TemplateWriter<'_> {
    /// Writes `template` with the fragments at `fragment_indices` in place of its placeholders.
    pub(super) fn write_template(
        &self,
        template: &Template,
        fragments: &[RenderedFragment],
        fragment_indices: &[usize],
        target_range: TextRange,
    ) -> Result<Code<'static>, EditError> {
        let (layout, template_text) = (self.layout, template.get_layout().text);
        let is_target_multiline = is_multiline(&layout.text[target_range]);
        let is_target_in_brackets =
            || layout.is_in_brackets(layout.find_tokens(target_range).start);
        let mut output =
            String::with_capacity(usize::from(target_range.len() + template.range.len()));
        let mut copied: Vec<_> =
            get_copied_ranges(fragments).filter(|_| is_target_multiline).collect();
        let gaps = if is_target_multiline && layout.has_python_kinds {
            self.plan_gaps(
                template,
                fragments,
                fragment_indices,
                target_range,
                is_target_in_brackets(),
            )
        } else {
            Vec::new()
        };
        copied.extend(gaps.iter().filter_map(|gap| gap.source_range));
        let (mut gaps, mut written_end) = (gaps.iter().peekable(), template.range.start());
        // Writes the template up to `skipped`, which the caller replaces.
        let mut write_until = |output: &mut String, skipped: TextRange| {
            while let Some(gap) = gaps.next_if(|gap| gap.template_range.end() <= skipped.start()) {
                output.extend([
                    &template_text[TextRange::new(written_end, gap.template_range.start())],
                    &gap.text,
                ]);
                written_end = gap.template_range.end();
            }
            output.push_str(&template_text[TextRange::new(written_end, skipped.start())]);
            written_end = skipped.end();
        };
        let mut form = template.form.clone();
        for (&placeholder, &fragment_index) in template.placeholders.iter().zip(fragment_indices) {
            let RenderedFragment::Source { code, .. } = &fragments[fragment_index] else {
                continue;
            };
            let slot = template.find_slot(placeholder);
            let is_root = placeholder == template.range && matches!(form, CodeForm::Expression(_));
            let Some(slot) = slot.filter(|_| !is_root) else {
                write_until(&mut output, placeholder);
                output.push_str(&code.text);
                if is_root {
                    form = if let CodeForm::Expression(_) = code.form {
                        code.form.clone()
                    } else {
                        CodeForm::Node
                    };
                }
                continue;
            };
            let lines = match &code.form {
                CodeForm::Statements { indentation, leading_trivia } => {
                    Some((indentation, *leading_trivia))
                }
                CodeForm::Clause { indentation } => Some((indentation, LeadingTrivia::default())),
                _ => None,
            };
            if let Some((indentation, leading_trivia)) = lines
                && slot.node.parent().is_some_and(|parent| parent.kind() == node::EXPR_STMT)
            {
                write_until(&mut output, placeholder);
                copied.extend(self.write_statements(
                    &mut output,
                    slot,
                    &code.text,
                    indentation,
                    leading_trivia,
                ));
                continue;
            }

            write_until(&mut output, placeholder);
            output.push_str(&self.parenthesizer.adapt_to_slot(
                slot,
                Cow::Borrowed(&*code.text),
                &code.form,
                is_target_in_brackets,
            )?);
        }
        write_until(&mut output, TextRange::empty(template.range.end()));

        let mut displaced_comments = Vec::new();
        if is_target_multiline {
            let new_text = &template_text[template.range];
            displaced_comments =
                find_displaced_comments(&layout, target_range, &mut copied, new_text);
        }
        for fragment in fragments {
            if let RenderedFragment::Source { code, .. } = fragment {
                displaced_comments.extend(&code.displaced_comments);
            }
        }
        displaced_comments.sort_unstable_by_key(|comment: &TextRange| comment.start());
        displaced_comments.dedup();
        Ok(Code { text: output.into(), form, displaced_comments })
    }

    fn plan_gaps(
        &self,
        template: &Template,
        fragments: &[RenderedFragment],
        fragment_indices: &[usize],
        target_range: TextRange,
        is_target_in_brackets: bool,
    ) -> Vec<Gap> {
        let find_copy = |(&placeholder, &fragment_index): (&TextRange, &usize)| {
            let RenderedFragment::Source { range, ref code, .. } = fragments[fragment_index] else {
                return None;
            };
            let is_whole_lines =
                matches!(code.form, CodeForm::Statements { .. } | CodeForm::Clause { .. });
            let slot = template.find_slot(placeholder).filter(|_| !is_whole_lines)?;
            let (source_tokens, placeholder_index) =
                (self.layout.find_tokens(range), slot.node.token_indices().start);
            let is_in_brackets =
                is_target_in_brackets || slot.layout.is_in_brackets(placeholder_index);
            (!source_tokens.is_empty()).then_some(CopiedNode {
                source_tokens,
                placeholder_index,
                is_in_brackets,
            })
        };
        let copies: Vec<_> =
            template.placeholders.iter().zip(fragment_indices).filter_map(find_copy).collect();
        let planner = GapPlanner {
            source: self.layout,
            target_range,
            template: template.get_layout(),
            template_range: template.range,
        };
        planner.plan_gaps(&copies)
    }

    /// Appends the statements `text` for the placeholder in `slot`, and opens its block if that is
    /// on the header's line. Returns `header_comment` if it was written after the header.
    fn write_statements(
        &self,
        output: &mut String,
        slot: Slot,
        text: &str,
        old_indentation: &str,
        LeadingTrivia { header_comment, blank_line_count }: LeadingTrivia,
    ) -> Option<TextRange> {
        let (template, token_index) = (slot.layout, slot.node.token_indices().start);
        let mut indentation = template.get_indentation(token_index).to_owned();
        let previous_kind = template.tokens.kind_before(token_index);
        // Statements from a block of their own lines keep such a block.
        let opens_block = previous_kind == Kind::COLON
            && (old_indentation.len() > indentation.len()
                || is_multiline(text)
                || header_comment.is_some());
        let header_length = output.trim_ascii_end().len();
        let follows_header = previous_kind == Kind::INDENT
            && token_index >= 3
            && template.tokens.range(token_index - 3).end()
                == template.tokens.range(token_index - 2).start();
        let header_comment = header_comment.filter(|_| opens_block || follows_header);
        if opens_block {
            let unit = old_indentation
                .strip_prefix(&*indentation)
                .filter(|unit| !unit.is_empty() && unit.len() <= 4);
            indentation += unit.unwrap_or(self.layout.infer_indent_unit(&indentation));
            output.truncate(header_length);
            output.extend([self.layout.detect_line_ending(), &indentation]);
        }
        let line_end = self.layout.detect_line_ending();
        if header_length > 0 && output[header_length..].matches(line_end).count() == 1 {
            output.insert_str(header_length, &line_end.repeat(blank_line_count));
        }
        if let Some(comment) = header_comment {
            let start = self.layout.skip_whitespace_backward(comment.start());
            output.insert_str(header_length, &self.layout.text[comment.cover_offset(start)]);
        }
        if indentation == old_indentation || !is_multiline(text) {
            output.push_str(text);
        } else {
            output.push_str(&shift_lines(
                text,
                &self.source.tokenize(text),
                old_indentation,
                &indentation,
            ));
        }
        header_comment
    }
}

pub(super) fn get_copied_ranges<'p>(
    fragments: &'p [RenderedFragment],
) -> impl Iterator<Item = TextRange> + 'p {
    fragments.iter().filter_map(|fragment| match fragment {
        RenderedFragment::Source { copied_range, .. } => Some(*copied_range),
        RenderedFragment::Text(_) => None,
    })
}
