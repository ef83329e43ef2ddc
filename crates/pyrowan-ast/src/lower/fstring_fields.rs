//! The replacement fields of f-strings and t-strings.

use std::ops::Range;

use pyrowan_parser::{Kind, Node, TextRange};
use pyrowan_syntax::{Feature, ValidationErrorKind, fields::FieldFields, node, token};

use super::{
    fstrings::{EnclosingString, JoinedValues},
    state::{Lowering, Mode},
};
use crate::nodes::{Conversion, Expr, FormattedValue, Interpolation, StringKind};

impl<'a, M: Mode> Lowering<'a, M> {
    /// Lowers `field`, after it has finished the text before it in `values`.
    pub(super) fn visit_field(
        &mut self,
        field: Node<'a>,
        string: EnclosingString<'a>,
        values: &mut JoinedValues<'a>,
    ) -> Expr<'a> {
        let FieldFields { value, equals, conversion, spec } = self.read_fields(field);
        let value_tokens = value.token_indices();
        let echoed_tokens = value_tokens.start..equals.unwrap_or(value).token_indices().end;
        self.record_field_features(echoed_tokens.clone(), string);
        if let Some(equals) = equals {
            self.require_feature(Feature::FStringEquals, equals.range());
            if self.is_building() {
                let range = self.get_range_with_trivia(echoed_tokens.clone());
                self.extend_pending_text(values, range, StringKind::Plain);
                let echoed_text = self.get_text_without_comments(echoed_tokens);
                self.allocator.string_buffer.extend(echoed_text.as_bytes());
            }
        }
        self.flush_pending_text(values);

        if let node::LAMBDEF
        | node::CONDITIONAL
        | node::TESTLIST
        | node::YIELD_EXPR
        | node::YIELD_FROM = value.kind()
        {
            self.reject_bare_lambda(value);
        }
        let value = self.lower_expr(value);
        let conversion = match conversion {
            Some(letter) => self.lower_conversion(letter),
            None if equals.is_some() && spec.is_none() => Conversion::Repr,
            None => Conversion::None,
        };
        let format_spec = spec
            .and_then(|spec| self.run_nested(spec, |this| this.visit_format_spec(spec, string)));
        if string.prefix.template && string.spec_depth == 0 {
            self.build(|| {
                let str = self.get_text_without_comments(value_tokens);
                Interpolation { range: field.range(), value, str, conversion, format_spec }
            })
        } else {
            self.build(|| FormattedValue { range: field.range(), value, conversion, format_spec })
        }
    }

    /// A lambda's colon starts the format specifier, although `{lambda a:{b}}` fits the grammar.
    fn reject_bare_lambda(&mut self, expression: Node<'a>) {
        let (tokens, mut bracket_depth) = (self.context.tree.tokens(), 0);
        let lambda_index = expression.token_indices().find(|&index| {
            bracket_depth += tokens.kind(index).bracket_depth_delta();
            bracket_depth == 0 && tokens.kind(index) == token::LAMBDA_KW
        });
        if let Some(index) = lambda_index {
            self.report_error(ValidationErrorKind::BareLambda, tokens.range(index));
        }
    }

    fn lower_conversion(&mut self, letter: Node<'a>) -> Conversion {
        let (range, range_with_trivia) =
            (letter.range(), self.get_range_with_trivia(letter.token_indices()));
        if range_with_trivia.start() != range.start() {
            self.report_error(ValidationErrorKind::SpaceBeforeConversion, range);
        }
        if range_with_trivia.end() != range.end() {
            self.require_feature(Feature::SpaceAfterConversion, range);
        }
        if !letter.text().is_ascii() {
            self.require_feature(Feature::NormalizedConversion, range);
        }
        match self.normalize_name(letter) {
            "s" => Conversion::Str,
            "r" => Conversion::Repr,
            "a" => Conversion::Ascii,
            _ => {
                self.report_error(ValidationErrorKind::Conversion, range);
                Conversion::None
            }
        }
    }

    /// Returns the range of `token_indices`, which are inside a field, with the trivia at both ends.
    fn get_range_with_trivia(&self, token_indices: Range<usize>) -> TextRange {
        let tokens = self.context.tree.tokens();
        TextRange::new(
            tokens.range(token_indices.start - 1).end(),
            tokens.range(token_indices.end).start(),
        )
    }

    /// Returns the comments before, between and directly after `token_indices`.
    fn find_comments(
        &self,
        token_indices: Range<usize>,
    ) -> impl Iterator<Item = TextRange> + use<'a, M> {
        let tree = self.context.tree;
        let trivia =
            (token_indices.start..=token_indices.end).flat_map(|index| tree.trivia_before(index));
        trivia.filter_map(|(kind, range)| (kind == Kind::COMMENT).then_some(range))
    }

    /// Returns the text of [`Lowering::get_range_with_trivia`] as CPython stores it: without
    /// comments, and with LF line ends.
    fn get_text_without_comments(&self, token_indices: Range<usize>) -> &'a str {
        let (text, range) = (self.context.text, self.get_range_with_trivia(token_indices.clone()));
        if !text[range].contains(['#', '\r']) {
            return &text[range];
        }
        let (mut kept_text, mut start) = (String::new(), range.start());
        for comment in self.find_comments(token_indices).chain([TextRange::empty(range.end())]) {
            let segment = &text[TextRange::new(start, comment.start())];
            kept_text += &segment.replace("\r\n", "\n").replace('\r', "\n");
            start = comment.end();
        }
        self.get_arena().alloc_str(&kept_text)
    }

    /// Before 3.12 an f-string was one token, so its fields could not hold its quotes, backslashes,
    /// comments or, in a single-quoted string, line breaks.
    fn record_field_features(&mut self, token_indices: Range<usize>, string: EnclosingString<'a>) {
        let range = self.get_range_with_trivia(token_indices.clone());
        let text = &self.context.text[range];
        if string.spec_depth > 1 {
            self.require_feature(Feature::DeepFormatSpec, range);
        }
        if text.bytes().any(|byte| matches!(byte, b'\\' | b'#' | b'"' | b'\'' | b'\n' | b'\r'))
            && (text.contains('\\')
                || text.contains(string.quotes)
                || string.quotes.len() == 1 && text.contains(['\n', '\r'])
                || text.contains('#') && self.find_comments(token_indices).next().is_some())
        {
            self.require_feature(Feature::FStringGrammar, range);
        }
    }
}
