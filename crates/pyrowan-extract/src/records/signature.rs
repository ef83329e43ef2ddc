//! The lists in a definition's header.

use pyrowan::{Kind, Node, View, node, view};

use super::arguments::{Argument, ArgumentKind};
use crate::{analysis::text::SourceText, file::File, record::columns};

pub(super) struct Parameter<'a> {
    name: &'a str,
    kind: &'static str,
    annotation: Option<&'a str>,
    default: Option<&'a str>,
}

columns! { |parameter: Parameter<'a>, _| {
    /// Without stars. For Python 2's tuple parameter, its text
    name: &str = parameter.name,
    /// `positional_only`, `positional_or_keyword`, `var_positional`, `keyword_only` or
    /// `var_keyword`, as in `inspect`
    kind: &str = parameter.kind,
    /// The expression after `:`, or else the type that a type comment gives it
    annotation: Option<&str> = parameter.annotation,
    /// The expression after `=`
    default: Option<&str> = parameter.default,
}}

impl<'a> Parameter<'a> {
    pub(super) fn find_all(
        file: &'a File<'a>,
        definition: Node<'a>,
    ) -> impl Iterator<Item = Parameter<'a>> {
        let function_type = file.type_comments().get_function_type(definition);
        let mut types =
            function_type.map(|function_type| function_type.argument_types).unwrap_or_default();
        // A method's comment may leave out `self`. `(...)` leaves out every parameter.
        let omitted_count = match types.as_slice() {
            [] | ["..."] => None,
            _ => Parameter::find_written(file, definition).count().checked_sub(types.len()),
        };
        match omitted_count {
            Some(0) => {}
            Some(1) => types.insert(0, ""),
            _ => types.clear(),
        }
        Parameter::find_written(file, definition).enumerate().map(move |(index, parameter)| {
            let comment_type = types.get(index).copied().filter(|text| !text.is_empty());
            Parameter { annotation: parameter.annotation.or(comment_type), ..parameter }
        })
    }

    /// Returns the parameters without the types in the function's own type comment.
    fn find_written(
        file: &'a File<'a>,
        definition: Node<'a>,
    ) -> impl Iterator<Item = Parameter<'a>> {
        let text = file.text;
        // A broken list is an error node, which keeps the parameters before the error.
        let list = definition.children().find(|child| {
            child.kind() == node::PARAMETERS
                || child.kind() == Kind::ERROR && child.first_token_kind() == Kind::LEFT_PAREN
        });
        let items = list.into_iter().flat_map(Node::children);
        let has_slash = items.clone().any(|item| item.kind() == node::SLASH);
        let mut unstarred_kind =
            if has_slash { "positional_only" } else { "positional_or_keyword" };
        items.filter_map(move |item| {
            let (name, kind, annotation, default) = match view::Parameter::cast(item)? {
                view::Parameter::Param(param) => (
                    get_name(text, param.name())?,
                    unstarred_kind,
                    param.annotation(),
                    param.default(),
                ),
                view::Parameter::TupleParam(param) => {
                    (text.get_source(param.target()?), unstarred_kind, None, param.default())
                }
                view::Parameter::Slash(_) => {
                    unstarred_kind = "positional_or_keyword";
                    return None;
                }
                view::Parameter::StarParam(param) => {
                    unstarred_kind = "keyword_only";
                    (get_name(text, param.name())?, "var_positional", param.annotation(), None)
                }
                view::Parameter::DoubleStarParam(param) => {
                    (get_name(text, param.name())?, "var_keyword", param.annotation(), None)
                }
                view::Parameter::Error(_) | view::Parameter::Extension(_) => return None,
            };
            let (annotation, default) =
                (get_expression(text, annotation), get_expression(text, default));
            let annotation = annotation.or_else(|| file.type_comments().get_parameter_type(item));
            Some(Parameter { name, kind, annotation, default })
        })
    }
}

pub(super) struct TypeParameter<'a> {
    name: &'a str,
    kind: &'a str,
    bound: Option<&'a str>,
    default: Option<&'a str>,
}

columns! { |parameter: TypeParameter<'a>, _| {
    /// Without stars
    name: &str = parameter.name,
    /// `type_var`, `type_var_tuple` or `param_spec`
    kind: &str = parameter.kind,
    /// The bound or constraints after `:`
    bound: Option<&str> = parameter.bound,
    /// The expression after `=`
    default: Option<&str> = parameter.default,
}}

impl<'a> TypeParameter<'a> {
    pub(super) fn find_all(
        text: &'a SourceText<'a>,
        definition: Node<'a>,
    ) -> impl Iterator<Item = TypeParameter<'a>> {
        let list = definition.children().find_map(view::TypeParams::cast);
        list.into_iter().flat_map(|list| list.params()).filter_map(|parameter| {
            let (name, bound, default) = match parameter {
                view::TypeParam::TypeVar(param) => (param.name(), param.bound(), param.default()),
                view::TypeParam::TypeVarTuple(param) => (param.name(), None, param.default()),
                view::TypeParam::ParamSpec(param) => (param.name(), None, param.default()),
                view::TypeParam::Error(_) | view::TypeParam::Extension(_) => return None,
            };
            Some(TypeParameter {
                name: get_name(text, name)?,
                kind: parameter.element().name(),
                bound: get_expression(text, bound),
                default: get_expression(text, default),
            })
        })
    }
}

pub(super) struct ClassKeyword<'a> {
    name: Option<&'a str>,
    value: &'a str,
}

columns! { |keyword: ClassKeyword<'a>, _| {
    /// The keyword, or null after `**`
    name: Option<&str> = keyword.name,
    /// The expression
    value: &str = keyword.value,
}}

impl<'a> ClassKeyword<'a> {
    pub(super) fn find_all(
        text: &'a SourceText<'a>,
        definition: Node<'a>,
    ) -> impl Iterator<Item = ClassKeyword<'a>> {
        let keywords = iter_class_arguments(text, definition).filter(|argument| !is_base(argument));
        keywords.map(|argument| ClassKeyword {
            name: argument.get_keyword(),
            value: text.get_source(argument.value),
        })
    }
}

pub(super) fn get_bases<'a>(
    text: &'a SourceText<'a>,
    definition: Node<'a>,
) -> impl Iterator<Item = &'a str> {
    iter_class_arguments(text, definition).filter(is_base).map(|base| text.get_source(base.node))
}

fn is_base(argument: &Argument) -> bool {
    matches!(argument.kind, ArgumentKind::Positional | ArgumentKind::Starred)
}

fn iter_class_arguments<'a>(
    text: &'a SourceText<'a>,
    definition: Node<'a>,
) -> impl Iterator<Item = Argument<'a>> {
    let arguments =
        view::Classdef::cast(definition).into_iter().flat_map(|class| class.arguments());
    arguments
        .map(|argument| Argument::new(text, argument))
        .filter(|argument| argument.value.kind() != Kind::ERROR)
}

/// Returns the identifier of `name`, unless an error node stands in its position.
fn get_name<'a>(text: &SourceText<'a>, name: Option<Node<'a>>) -> Option<&'a str> {
    Some(text.get_identifier(name.filter(|name| name.is_token())?))
}

/// Returns the text of `expression`, unless an error node stands in its position.
fn get_expression<'a>(
    text: &SourceText<'a>,
    expression: Option<view::Expr<Node<'a>>>,
) -> Option<&'a str> {
    Some(
        text.get_source(
            expression.filter(|expression| expression.element().kind() != Kind::ERROR)?,
        ),
    )
}
