//! String and bytes literals, single or concatenated.

use pyrowan_parser::{Node, TextRange};
use pyrowan_syntax::{ValidationErrorKind, fields::ConcatenationFields, node};
use pyrowan_tokenizer::{Encoding, StringPrefix};

use super::state::{Lowering, Mode};
use crate::{
    literal::{EscapeMode, split_string_literal, to_string_constant, unescape},
    nodes::{Constant, ConstantValue, Expr, StringKind},
};

/// One literal of a concatenation.
#[derive(Clone, Copy)]
struct StringLiteral<'a> {
    prefix: StringPrefix,
    /// The text between the quotes.
    body: &'a str,
    range: TextRange,
}

impl<'a, M: Mode> Lowering<'a, M> {
    pub(super) fn visit_string(&mut self, node: Node<'a>) -> Expr<'a> {
        let range = node.first_token_range();
        if self.context.is_escape_free(range) {
            if !self.is_building() {
                return self.build_constant(ConstantValue::None, range);
            }
            let literal = self.context.get_text(range);
            if let Some((StringPrefix { bytes: false, .. }, body)) = split_string_literal(literal) {
                let (value, kind) = (ConstantValue::Str(body), get_string_kind(literal));
                return self.build(|| Constant { range, value, kind });
            }
        }
        self.lower_strings(node, std::iter::once(node))
    }

    pub(super) fn visit_concatenation(&mut self, node: Node<'a>) -> Expr<'a> {
        let ConcatenationFields { parts } = self.read_fields(node);
        if parts.clone().all(|part| part.kind() == node::STRING) {
            self.lower_strings(node, parts)
        } else {
            self.lower_fstrings(node, parts)
        }
    }

    /// Lowers `node`, which consists of the `string` nodes in `parts`, to one constant.
    fn lower_strings(
        &mut self,
        node: Node<'a>,
        parts: impl Iterator<Item = Node<'a>> + Clone,
    ) -> Expr<'a> {
        let split_literal = |part: Node<'a>| {
            let (prefix, body) = split_string_literal(part.text())?;
            Some(StringLiteral { prefix, body, range: part.range() })
        };
        self.allocator.string_buffer.clear();
        let mut is_bytes = false;
        for part in parts.clone() {
            // Only an edited tree has a token that is not a literal.
            let Some(StringLiteral { prefix, body, range }) = split_literal(part) else {
                return self.reject_node(node, part);
            };
            is_bytes |= prefix.bytes;
            if !self.context.is_python2 {
                self.append_unescaped(body, EscapeMode::from_prefix(prefix), range);
            }
        }
        if self.context.is_python2 {
            is_bytes = self.append_python2_strings(parts.filter_map(split_literal));
        }
        self.build(|| {
            let bytes = self.get_arena().alloc_slice_copy(&self.allocator.string_buffer);
            let value =
                if is_bytes { ConstantValue::Bytes(bytes) } else { to_string_constant(bytes) };
            Constant { range: node.range(), value, kind: get_string_kind(node.text()) }
        })
    }

    /// Appends the value of `body` to the string buffer, and reports a bad escape at `range`.
    /// Returns whether an escape produced a non-ASCII byte.
    pub(super) fn append_unescaped(
        &mut self,
        body: &str,
        mode: EscapeMode,
        range: TextRange,
    ) -> bool {
        unescape(body, mode, &mut self.allocator.string_buffer).unwrap_or_else(|error| {
            self.report_error(error, range);
            false
        })
    }

    /// Appends the value of `literals` to the string buffer, and returns whether it is bytes.
    ///
    /// A Python 2 `str` is lowered to text if possible. It is bytes, in the file's encoding, if it
    /// has the `b` prefix or an escape for a non-ASCII byte.
    fn append_python2_strings(
        &mut self,
        literals: impl Iterator<Item = StringLiteral<'a>> + Clone,
    ) -> bool {
        let has_unicode_literals = self.context.has_unicode_literals;
        let is_unicode =
            |prefix: StringPrefix| prefix.unicode || has_unicode_literals && !prefix.bytes;
        let get_bytes_mode =
            |prefix: StringPrefix, encoding| EscapeMode::Bytes { encoding, is_raw: prefix.raw };
        let is_any_unicode = literals.clone().any(|literal| is_unicode(literal.prefix));
        let mut is_bytes = false;
        for StringLiteral { prefix, body, range } in literals.clone() {
            if is_unicode(prefix) {
                let mode = if prefix.raw { EscapeMode::RawUnicode } else { EscapeMode::Unicode };
                self.append_unescaped(body, mode, range);
                continue;
            }
            let has_high_byte =
                self.append_unescaped(body, get_bytes_mode(prefix, Encoding::UTF_8), range);
            if is_any_unicode && (has_high_byte || !body.is_ascii()) {
                self.report_error(ValidationErrorKind::BytesInUnicode, range);
            }
            is_bytes |= !is_any_unicode && (prefix.bytes || has_high_byte);
        }
        if is_bytes && self.context.encoding != Encoding::UTF_8 {
            let buffer = &mut self.allocator.string_buffer;
            buffer.clear();
            for StringLiteral { prefix, body, .. } in literals {
                // The loop above has reported any error.
                _ = unescape(body, get_bytes_mode(prefix, self.context.encoding), buffer);
            }
        }
        is_bytes
    }
}

#[inline(always)]
pub(super) fn get_string_kind(literal: &str) -> StringKind {
    if literal.starts_with('u') { StringKind::Unicode } else { StringKind::Plain }
}
