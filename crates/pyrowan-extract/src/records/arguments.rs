//! The arguments of a call or a class definition.

use std::borrow::Cow;

use pyrowan::{Node, View, ast::ConstantValue, node, token, view, view_ext::ungroup};

use crate::{analysis::text::SourceText, record::columns};

/// A longer integer literal has no `value`, since conversion to decimal is not linear.
const MAX_INTEGER_LENGTH: usize = 20_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ArgumentKind {
    Positional,
    Starred,
    Keyword,
    DoubleStarred,
}

#[derive(Clone, Copy)]
pub(super) struct Argument<'a> {
    text: &'a SourceText<'a>,
    pub(super) kind: ArgumentKind,
    pub(super) node: Node<'a>,
    /// The expression after any keyword or stars.
    pub(super) value: Node<'a>,
}

impl<'a> Argument<'a> {
    pub(super) fn new(
        text: &'a SourceText<'a>,
        argument: view::Argument<Node<'a>>,
    ) -> Argument<'a> {
        let node = *argument.element();
        let kind = match node.kind() {
            node::KEYWORD_ARGUMENT | node::OLD_KEYWORD_ARGUMENT => ArgumentKind::Keyword,
            node::STARRED => ArgumentKind::Starred,
            node::DOUBLE_STARRED => ArgumentKind::DoubleStarred,
            _ => ArgumentKind::Positional,
        };
        let value = node.children().last().filter(|_| kind != ArgumentKind::Positional);
        Argument { text, kind, node, value: value.unwrap_or(node) }
    }

    /// Returns the name before `=`. Up to Python 3.7 it may be in parentheses.
    pub(super) fn get_keyword(&self) -> Option<&'a str> {
        let name =
            ungroup(self.node.children().next().filter(|_| self.kind == ArgumentKind::Keyword)?);
        matches!(name.kind(), node::NAME | token::NAME).then(|| self.text.get_identifier(name))
    }
}

/// An item of `calls.arguments`.
pub(super) struct ArgumentRecord<'a> {
    argument: Argument<'a>,
    /// The value of a literal, and whether a minus sign precedes it.
    literal: Option<(ConstantValue<'a>, bool)>,
}

columns! { |record: ArgumentRecord<'a>, _| {
    /// The keyword before `=`
    name: Option<&str> = record.argument.get_keyword(),
    /// `positional`, `keyword`, `starred` or `double_starred`
    kind: &str = match record.argument.kind {
        ArgumentKind::Positional => "positional",
        ArgumentKind::Keyword => "keyword",
        ArgumentKind::Starred => "starred",
        ArgumentKind::DoubleStarred => "double_starred",
    },
    /// The expression as written, without keyword or stars
    text: &str = record.argument.text.get_source(record.argument.value),
    /// For a literal: `str`, `bytes`, `int`, `float`, `complex`, `bool`, `None` or `Ellipsis`
    value_type: Option<&str> = record.literal.map(|(value, _)| get_type_name(value)),
    /// For a literal, its value as text: escapes are decoded, and integers are in decimal. Bytes that
    /// are not UTF-8 give null
    value: Option<Cow<str>> = record.format_value(),
}}

impl<'a> ArgumentRecord<'a> {
    pub(super) fn new(argument: Argument<'a>) -> ArgumentRecord<'a> {
        let value = ungroup(argument.value);
        let negated_number = view::UnaryOp::cast(value)
            .filter(|_| value.first_token_kind() == token::MINUS)
            .and_then(|negation| Some(ungroup(negation.operand()?)))
            .filter(|operand| operand.kind() == node::NUMBER);
        let literal = argument.text.evaluate_literal(negated_number.unwrap_or(value));
        ArgumentRecord {
            argument,
            literal: literal.map(|literal| (literal, negated_number.is_some())),
        }
    }

    fn format_value(&self) -> Option<Cow<'a, str>> {
        let (value, is_negative) = self.literal?;
        let text = match value {
            ConstantValue::None | ConstantValue::Ellipsis => get_type_name(value).into(),
            ConstantValue::Bool(is_true) => if is_true { "True" } else { "False" }.into(),
            ConstantValue::BigInt(digits) if digits.len() > MAX_INTEGER_LENGTH => return None,
            ConstantValue::Int(_) | ConstantValue::BigInt(_) => value.to_decimal()?,
            ConstantValue::Float(number) => format!("{number:?}").into(),
            ConstantValue::Imaginary(number) => format!("{number:?}j").into(),
            ConstantValue::Str(_) | ConstantValue::SurrogateStr(_) => value.to_str_lossy()?,
            ConstantValue::Bytes(bytes) => str::from_utf8(bytes).ok()?.into(),
        };
        Some(if is_negative { format!("-{text}").into() } else { text })
    }
}

fn get_type_name(value: ConstantValue) -> &'static str {
    match value {
        ConstantValue::None => "None",
        ConstantValue::Ellipsis => "Ellipsis",
        ConstantValue::Bool(_) => "bool",
        ConstantValue::Int(_) | ConstantValue::BigInt(_) => "int",
        ConstantValue::Float(_) => "float",
        ConstantValue::Imaginary(_) => "complex",
        ConstantValue::Str(_) | ConstantValue::SurrogateStr(_) => "str",
        ConstantValue::Bytes(_) => "bytes",
    }
}
