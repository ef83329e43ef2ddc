//! f-strings and t-strings: their literal text, and the list of text and fields.

use bumpalo::collections::Vec as ArenaVec;
use pyrowan_parser::{Kind, Node, RepeatedField, TextRange};
use pyrowan_syntax::{
    Feature, ValidationErrorKind,
    fields::{FormatSpecFields, FstringFields, TstringFields},
    node,
};
use pyrowan_tokenizer::StringPrefix;

use super::{
    state::{Lowering, Mode},
    strings::get_string_kind,
};
use crate::{
    literal::{EscapeMode, split_string_literal, to_string_constant},
    nodes::{Constant, ConstantValue, Expr, JoinedStr, StringKind, TemplateStr},
};

/// The f-string or t-string that some text or field is in.
#[derive(Clone, Copy)]
pub(super) struct EnclosingString<'a> {
    pub(super) quotes: &'a str,
    pub(super) prefix: StringPrefix,
    /// The number of format specifiers between the string and the current position.
    pub(super) spec_depth: u32,
}

/// The `values` of a `JoinedStr` or `TemplateStr` so far.
pub(super) struct JoinedValues<'a> {
    finished: ArenaVec<'a, Expr<'a>>,
    pending_text: Option<PendingText<'a>>,
}

/// Text that is not yet a constant, because adjacent text may be merged into it.
#[derive(Clone, Copy)]
struct PendingText<'a> {
    range: TextRange,
    kind: StringKind,
    /// The value, if it is one slice of the source. Otherwise the value is in the string buffer.
    borrowed_value: Option<&'a str>,
}

impl<'a, M: Mode> Lowering<'a, M> {
    pub(super) fn visit_fstring(&mut self, node: Node<'a>) -> Expr<'a> {
        self.lower_fstrings(node, std::iter::once(node))
    }

    pub(super) fn visit_tstring(&mut self, node: Node<'a>) -> Expr<'a> {
        self.visit_fstring(node)
    }

    /// Lowers `node`, which consists of adjacent `literals` of which at least one can have fields.
    pub(super) fn lower_fstrings(
        &mut self,
        node: Node<'a>,
        literals: impl Iterator<Item = Node<'a>> + Clone,
    ) -> Expr<'a> {
        let (range, is_template) = (node.range(), node.first_token_kind() == Kind::TSTRING_START);
        self.require_feature(
            if is_template { Feature::TStrings } else { Feature::FStrings },
            range,
        );
        let count_parts = |literal: Node| literal.children().count().saturating_sub(2).max(1);
        let finished = self.create_list(|| literals.clone().map(count_parts).sum());
        let mut values = JoinedValues { finished, pending_text: None };
        for literal in literals {
            if (literal.kind() == node::TSTRING) != is_template {
                self.report_error(ValidationErrorKind::MixedTString, literal.range());
            }
            if self.append_literal(literal, &mut values).is_none() {
                return self.reject_node(node, literal);
            }
        }
        let values = self.finish_values(values);
        if is_template {
            self.build(|| TemplateStr { range, values })
        } else {
            self.build(|| JoinedStr { range, values })
        }
    }

    /// Returns `None` if the first token of `literal` is malformed, as it can be in an edited tree.
    fn append_literal(&mut self, literal: Node<'a>, values: &mut JoinedValues<'a>) -> Option<()> {
        let first_token = self.context.get_text(literal.first_token_range());
        let parts = match literal.kind() {
            node::STRING => {
                let (prefix, body) = split_string_literal(first_token)?;
                if prefix.bytes {
                    self.report_error(ValidationErrorKind::BytesBesideFString, literal.range());
                }
                self.extend_pending_text(values, literal.range(), get_string_kind(first_token));
                self.append_unescaped(body, EscapeMode::from_prefix(prefix), literal.range());
                return Some(());
            }
            node::TSTRING => self.read_fields::<TstringFields>(literal).parts,
            _ => self.read_fields::<FstringFields>(literal).parts,
        };
        let (letters, quotes) = first_token.split_at(first_token.find(['"', '\''])?);
        let prefix = StringPrefix::parse(letters.as_bytes())?;
        self.append_parts(parts, EnclosingString { quotes, prefix, spec_depth: 0 }, values);
        Some(())
    }

    fn append_parts(
        &mut self,
        parts: RepeatedField<'a>,
        string: EnclosingString<'a>,
        values: &mut JoinedValues<'a>,
    ) {
        for part in parts {
            if part.kind() == node::FIELD {
                let field = self.visit_field(part, string, values);
                self.push_item(&mut values.finished, field);
            } else {
                self.append_literal_text(part.range(), string.prefix, values);
            }
        }
    }

    fn append_literal_text(
        &mut self,
        range: TextRange,
        prefix: StringPrefix,
        values: &mut JoinedValues<'a>,
    ) {
        let (mut text, kind) = (&self.context.text[range], StringKind::Plain);
        let is_escape_free = self.context.is_escape_free(range);
        if is_escape_free && !self.is_building() {
            return;
        }
        if is_escape_free
            && values.pending_text.is_none()
            && !text.bytes().any(|byte| matches!(byte, b'{' | b'}'))
        {
            values.pending_text = Some(PendingText { range, kind, borrowed_value: Some(text) });
            return;
        }
        // Text that is only line continuations has no value, and so no position either.
        if !prefix.raw
            && let Some(rest) = text.strip_prefix('\\')
            && rest.split('\\').all(|line_end| matches!(line_end, "\n" | "\r" | "\r\n"))
        {
            return;
        }
        self.extend_pending_text(values, range, kind);
        while !text.is_empty() {
            let (segment, rest) = split_after_doubled_brace(text, prefix.raw);
            self.append_unescaped(segment, EscapeMode::from_prefix(prefix), range);
            text = rest;
        }
    }

    /// Extends the pending text over `range`, and moves its value to the string buffer so that the
    /// caller can append to it. New pending text gets `kind`.
    pub(super) fn extend_pending_text(
        &mut self,
        values: &mut JoinedValues<'a>,
        range: TextRange,
        kind: StringKind,
    ) {
        let text = values.pending_text.get_or_insert(PendingText {
            range,
            kind,
            borrowed_value: Some(""),
        });
        text.range = text.range.cover(range);
        if let Some(borrowed_value) = text.borrowed_value.take() {
            self.allocator.string_buffer.clear();
            self.allocator.string_buffer.extend(borrowed_value.as_bytes());
        }
    }

    /// Turns the pending text into a constant, unless it is empty.
    pub(super) fn flush_pending_text(&mut self, values: &mut JoinedValues<'a>) {
        let Some(PendingText { range, kind, borrowed_value }) = values.pending_text.take() else {
            return;
        };
        let buffer = &self.allocator.string_buffer;
        if self.is_building() && !borrowed_value.map_or(buffer.is_empty(), str::is_empty) {
            let value = borrowed_value.map_or_else(
                || to_string_constant(self.get_arena().alloc_slice_copy(buffer)),
                ConstantValue::Str,
            );
            values.finished.push(self.build(|| Constant { range, value, kind }));
        }
    }

    fn finish_values(&mut self, mut values: JoinedValues<'a>) -> &'a [Expr<'a>] {
        self.flush_pending_text(&mut values);
        values.finished.into_bump_slice()
    }

    pub(super) fn visit_format_spec(
        &mut self,
        spec: Node<'a>,
        string: EnclosingString<'a>,
    ) -> Expr<'a> {
        let FormatSpecFields { parts } = self.read_fields(spec);
        let finished = self.create_list(|| parts.clone().count());
        let mut values = JoinedValues { finished, pending_text: None };
        let spec_depth = string.spec_depth + 1;
        self.append_parts(parts, EnclosingString { spec_depth, ..string }, &mut values);
        let has_inner_brace = |range: TextRange| {
            let text = &spec.tree().text()[range];
            text.strip_suffix(|_| true).is_some_and(|without_last| without_last.contains('}'))
        };
        match self.finish_values(values) {
            // CPython ends a segment at each `\N{...}`, and merges several into a bare constant.
            [Expr::Constant(text)] if !string.prefix.raw && has_inner_brace(text.range) => {
                self.build_constant(text.value, spec.range())
            }
            values => self.build(|| JoinedStr { range: spec.range(), values }),
        }
    }
}

/// Splits `text` at its first doubled brace. The first half keeps one of the two braces.
fn split_after_doubled_brace(text: &str, is_raw: bool) -> (&str, &str) {
    let mut offset = 0;
    while offset < text.len() {
        offset += match &text.as_bytes()[offset..] {
            [b'\\', b'N', b'{', ..] if !is_raw => {
                text[offset..].find('}').map_or(text.len(), |close_offset| close_offset + 1)
            }
            [b'\\', b'\\', ..] => 2,
            [b'{', b'{', ..] | [b'}', b'}', ..] => return (&text[..=offset], &text[offset + 2..]),
            _ => 1,
        };
    }
    (text, "")
}
