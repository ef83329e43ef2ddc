//! Joins the fragments of a replacement into code.

use std::borrow::Cow;

use pyrowan_parser::{Kind, TextRange};
use pyrowan_syntax::node;

use super::{
    code::{Code, CodeForm, PrecedenceKey, RenderedFragment},
    parenthesizer::Parenthesizer,
    slot::Slot,
    template::{Template, TemplateParser, join_fragments},
    template_writer::{TemplateWriter, get_copied_ranges},
};
use crate::{
    comments::find_displaced_comments,
    error::EditError,
    indentation::{
        Destination, convert_line_ends, indent_code, is_multiline, trim_leading_blank_lines,
    },
    layout::Layout,
    source::EditableSource,
};

pub(crate) enum ComposedCode {
    Node(Code<'static>),
    /// The target is the whole of an expression statement, and the replacement is statements.
    Statements,
}

pub(crate) struct Composer<'a> {
    source: &'a dyn EditableSource,
    layout: Layout<'a>,
    template_writer: TemplateWriter<'a>,
    templates: TemplateParser<'a>,
    validates_all: bool,
}

impl<'a> Composer<'a> {
    /// With `validates_all`, each replacement is parsed, so that an invalid one fails by itself.
    pub(crate) fn new(
        source: &'a dyn EditableSource,
        layout: Layout<'a>,
        validates_all: bool,
    ) -> Composer<'a> {
        let template_writer = TemplateWriter {
            source,
            layout,
            parenthesizer: Parenthesizer::new(source, validates_all),
        };
        Composer {
            source,
            layout,
            template_writer,
            templates: TemplateParser::new(source),
            validates_all,
        }
    }

    /// Returns `code` with the parentheses and spaces that it needs in `slot` of the source.
    pub(crate) fn adapt_to_slot(
        &self,
        slot: Slot,
        code: Cow<str>,
        form: &CodeForm,
    ) -> Result<String, EditError> {
        match form {
            // It was parsed in this slot.
            CodeForm::Verbatim => Ok(code.into_owned()),
            _ => self
                .template_writer
                .parenthesizer
                .adapt_to_slot(slot, code, form, || false)
                .map(Cow::into_owned),
        }
    }

    /// Builds the replacement of the node in `slot`.
    pub(crate) fn compose_node(
        &self,
        slot: Slot,
        fragments: &[RenderedFragment],
    ) -> Result<ComposedCode, EditError> {
        let layout = &self.layout;
        let is_expression = layout.has_python_kinds
            && slot.node.code_range() == slot.range
            && PrecedenceKey::from_node(slot.node).is_some();
        let is_whole_statement =
            || slot.node.parent().is_some_and(|parent| parent.kind() == node::EXPR_STMT);
        let has_statements = fragments.iter().any(
            |fragment| matches!(fragment, RenderedFragment::Source { code, .. } if matches!(code.form, CodeForm::Statements { .. })),
        );
        let mut error = None;
        for inlines_verbatim in get_inlining_attempts(fragments) {
            let (joined, fragment_indices) =
                join_fragments(self.source, fragments, inlines_verbatim);
            let indented = is_multiline(joined.trim()).then(|| {
                let indentation = layout.get_physical_indentation(slot.range.start());
                self.indent_text(
                    trim_leading_blank_lines(&joined),
                    indentation,
                    slot.range,
                    is_expression,
                )
            });
            let text = indented.as_ref().unwrap_or(&joined);
            let is_literal_text =
                matches!(slot.node.kind(), Kind::FSTRING_MIDDLE | Kind::TSTRING_MIDDLE);
            let text = if is_literal_text { text } else { text.trim() };
            let write_template = |template: &Template| {
                self.template_writer.write_template(
                    template,
                    fragments,
                    &fragment_indices,
                    slot.range,
                )
            };
            if is_expression
                && !has_statements
                && let Some(template) = self.templates.parse_expression(text)
            {
                return write_template(&template).map(ComposedCode::Node);
            }
            let is_statement = || {
                self.templates
                    .parse_statements(&self.indent_text(&joined, "", slot.range, false))
                    .is_some()
            };
            if is_expression && is_whole_statement() && is_statement() {
                return Ok(ComposedCode::Statements);
            }
            let substitutes = self.find_placeholder_substitutes(fragments, &fragment_indices);
            if let Some(template) = self.templates.parse_in_slot(slot, text, &substitutes) {
                return write_template(&template).map(ComposedCode::Node);
            }
            error = (is_expression && is_statement()).then_some(EditError::StatementInExpression);
        }
        Err(error.unwrap_or_else(|| EditError::InvalidReplacement(concatenate(fragments))))
    }

    /// Builds statements with `indentation`, as the replacement of `target_range`.
    pub(crate) fn compose_statements(
        &self,
        fragments: &[RenderedFragment],
        indentation: &str,
        target_range: TextRange,
    ) -> Result<Code<'static>, EditError> {
        let has_source =
            fragments.iter().any(|fragment| matches!(fragment, RenderedFragment::Source { .. }));
        let create_error = || EditError::InvalidReplacement(concatenate(fragments));
        let code = if has_source && self.layout.has_python_kinds {
            let try_compose = |inlines_verbatim| {
                let (joined, fragment_indices) =
                    join_fragments(self.source, fragments, inlines_verbatim);
                let lines = self.indent_text(&joined, indentation, target_range, false);
                let template = self.templates.parse_statements(&lines)?;
                Some(self.template_writer.write_template(
                    &template,
                    fragments,
                    &fragment_indices,
                    target_range,
                ))
            };
            get_inlining_attempts(fragments).find_map(try_compose).ok_or_else(create_error)??
        } else {
            let text = self.indent_text(&concatenate(fragments), indentation, target_range, false);
            let mut copied: Vec<_> = get_copied_ranges(fragments).collect();
            let comments = find_displaced_comments(&self.layout, target_range, &mut copied, &text);
            Code { displaced_comments: comments, ..Code::new(text, CodeForm::Verbatim) }
        };
        let is_invalid = || {
            self.layout.has_python_kinds && self.templates.parse_statements(&code.text).is_none()
        };
        if self.validates_all && is_invalid() { Err(create_error()) } else { Ok(code) }
    }

    /// Indents `text`, converts its line ends, and removes the last one.
    fn indent_text(
        &self,
        text: &str,
        indentation: &str,
        target_range: TextRange,
        is_expression: bool,
    ) -> String {
        let text = text.trim_end_matches([' ', '\t']).trim_suffix('\n').trim_suffix('\r');
        if !is_multiline(text) {
            let code = text.trim_start_matches([' ', '\t']);
            return [if code.is_empty() { "" } else { indentation }, code].concat();
        }
        let text = convert_line_ends(text, self.layout.detect_line_ending());
        let indent_unit = self.layout.infer_indent_unit(indentation);
        let destination = Destination {
            indentation,
            indent_unit,
            old_text: &self.layout.text[target_range],
            is_expression,
        };
        indent_code(&text, &self.source.tokenize(&text), destination)
    }

    /// In a user's grammar, a node's first name or literal stands for it in a template.
    fn find_placeholder_substitutes(
        &self,
        fragments: &[RenderedFragment],
        fragment_indices: &[usize],
    ) -> Vec<&'a str> {
        let layout = self.layout;
        let find_substitute = |&fragment_index: &usize| {
            let RenderedFragment::Source { range, .. } = fragments[fragment_index] else {
                return "";
            };
            let atom =
                layout.find_tokens(range).find(|&index| !layout.tokens.kind(index).is_literal());
            atom.map_or(&layout.text[range], |index| layout.get_token_text(index))
        };
        fragment_indices.iter().filter(|_| !layout.has_python_kinds).map(find_substitute).collect()
    }
}

/// Returns the values of `inlines_verbatim` to try for [`join_fragments`].
fn get_inlining_attempts(fragments: &[RenderedFragment]) -> impl Iterator<Item = bool> + use<> {
    let is_verbatim = |fragment: &RenderedFragment| matches!(fragment, RenderedFragment::Source { code, .. } if code.form.can_be_inlined());
    let has_verbatim = fragments.iter().any(is_verbatim);
    let has_context = fragments.len() > 1 || !has_verbatim;
    has_context.then_some(false).into_iter().chain(has_verbatim.then_some(true))
}

fn concatenate(fragments: &[RenderedFragment]) -> String {
    let get_text = |fragment| match fragment {
        &RenderedFragment::Text(text) => text,
        RenderedFragment::Source { code, .. } => &*code.text,
    };
    fragments.iter().map(get_text).collect()
}
