//! Functions and their parameters.

use std::fmt;

use pyrowan::{
    Node,
    ast::{Arena, literal},
    node,
    semantic::{Scope, ScopeKind, normalize_identifier},
    token,
    view_ext::ungroup,
};

#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub(crate) qualname: Box<str>,
    pub(crate) kind: FunctionKind,
    pub(crate) is_async: bool,
    /// The parameters that a caller supplies, without `self` or `cls`. `None` if they are unknown,
    /// as for an overload without an implementation.
    pub(crate) parameters: Option<Box<[Parameter]>>,
    pub(crate) return_form: ReturnForm,
    /// The names of the decorators that may change what a call returns, each followed by a space.
    pub(crate) unknown_decorators: String,
}

/// The form of the value that a function returns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ReturnForm {
    Unknown,
    /// A property has `return lambda: ...`.
    Lambda,
    /// The last statement is `return self.name(...)`.
    MethodCall(Box<str>),
    /// The last statement is `return name(...)`.
    FunctionCall(Box<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FunctionKind {
    /// A function outside a class, a static method or a class method.
    Plain,
    InstanceMethod,
    Property {
        is_writable: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parameter {
    pub(crate) name: Box<str>,
    pub(crate) kind: ParameterKind,
    pub(crate) default: Option<DefaultValue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ParameterKind {
    PositionalOnly,
    PositionalOrKeyword,
    VariadicPositional,
    KeywordOnly,
    VariadicKeyword,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DefaultValue {
    /// The tokens, with one spelling for each string and number, and without comments.
    pub(crate) text: Box<str>,
    /// Whether it has no names, so that a different text is a different value.
    pub(crate) is_literal: bool,
}

impl Function {
    pub(super) fn new(scope: Scope, includes_parameters: bool) -> Function {
        let is_in_class =
            scope.defining_scope().is_some_and(|parent| parent.kind() == ScopeKind::Class);
        let mut kind = if is_in_class { FunctionKind::InstanceMethod } else { FunctionKind::Plain };
        let (mut has_receiver, mut is_overload) = (is_in_class, false);
        let mut unknown_decorators = String::new();
        for decorator in scope.decorators() {
            match get_final_name(decorator) {
                "overload" => is_overload = true,
                "abstractmethod"
                | "asynccontextmanager"
                | "contextmanager"
                | "deprecated"
                | "final"
                | "override" => {}
                name if !is_in_class => unknown_decorators.extend([name, " "]),
                "staticmethod" => (kind, has_receiver) = (FunctionKind::Plain, false),
                "classmethod" if kind == FunctionKind::InstanceMethod => kind = FunctionKind::Plain,
                "property" | "abstractproperty" => {
                    kind = FunctionKind::Property { is_writable: false }
                }
                // Other descriptors, such as `cached_property`, are not known to be read-only.
                name if matches!(
                    name,
                    "setter" | "getter" | "deleter" | "reify" | "DynamicClassAttribute"
                ) || name.ends_with("property")
                    || name.ends_with("_attribute")
                    || name.starts_with("cache_readonly") =>
                {
                    kind = FunctionKind::Property { is_writable: true };
                }
                name => unknown_decorators.extend([name, " "]),
            }
        }
        let parameter_list = scope.node().children().find(|child| child.kind() == node::PARAMETERS);
        Function {
            qualname: scope.qualname().into(),
            kind,
            is_async: scope.is_async(),
            parameters: parameter_list
                .filter(|_| includes_parameters && !is_overload)
                .and_then(|parameter_list| parse_parameters(parameter_list, has_receiver)),
            return_form: ReturnForm::find(scope, kind).unwrap_or(ReturnForm::Unknown),

            unknown_decorators,
        }
    }

    /// Returns the property that `qualname = property(getter, setter)` defines.
    pub(super) fn from_property_call(qualname: Box<str>, call: Node) -> Function {
        let positional_setter =
            call.child_nodes().nth(2).filter(|argument| argument.kind() != node::KEYWORD_ARGUMENT);
        let setter = positional_setter.or(find_keyword(call, "fset"));
        Function {
            qualname,
            kind: FunctionKind::Property {
                is_writable: setter.is_some_and(|setter| setter.text() != "None"),
            },
            is_async: false,
            parameters: None,
            return_form: ReturnForm::Unknown,

            unknown_decorators: String::new(),
        }
    }
}

impl ReturnForm {
    fn find<'t>(function: Scope<'t>, kind: FunctionKind) -> Option<ReturnForm> {
        let get_value = |statement: Node<'t>| {
            statement
                .child_nodes()
                .next()
                .filter(|_| statement.kind() == node::RETURN_STMT)
                .map(ungroup)
        };
        let body = function.node().children().last()?;
        if let FunctionKind::Property { .. } = kind {
            let mut values = body.find_all(node::RETURN_STMT).filter_map(get_value);
            return values.any(|value| value.kind() == node::LAMBDEF).then_some(ReturnForm::Lambda);
        }
        let call =
            get_value(body.child_nodes().last()?).filter(|call| call.kind() == node::CALL)?;
        let callee = call.children().next()?;
        match callee.kind() {
            node::NAME => Some(ReturnForm::FunctionCall(callee.text().into())),
            node::ATTRIBUTE if callee.children().next()?.text() == "self" => {
                Some(ReturnForm::MethodCall(get_final_name(callee).into()))
            }
            _ => None,
        }
    }
}

/// Returns the value of the keyword argument `name` of `call`.
pub(super) fn find_keyword<'t>(call: Node<'t>, name: &str) -> Option<Node<'t>> {
    let mut arguments = call.children().filter(|child| child.kind() == node::KEYWORD_ARGUMENT);
    arguments
        .find(|argument| argument.children().next().is_some_and(|keyword| keyword.text() == name))?
        .children()
        .nth(2)
}

/// Returns the `b` of the `expression` `a.b` or `a.b(...)`.
pub(super) fn get_final_name(expression: Node<'_>) -> &str {
    let callee = if expression.kind() == node::CALL {
        expression.children().next()
    } else {
        Some(expression)
    };
    callee.and_then(|callee| callee.children().last()).map_or("", Node::text)
}

/// Returns `None` if the `parameters` node has a syntax error.
fn parse_parameters(parameter_list: Node, has_receiver: bool) -> Option<Box<[Parameter]>> {
    let mut parameters: Vec<Parameter> = Vec::new();
    let mut named_kind = ParameterKind::PositionalOrKeyword;
    for parameter in parameter_list.children().filter(|child| !child.is_token()) {
        let kind = match parameter.kind() {
            node::PARAM => named_kind,
            node::TUPLE_PARAM => ParameterKind::PositionalOnly,
            node::DOUBLE_STAR_PARAM => ParameterKind::VariadicKeyword,
            node::STAR_PARAM => {
                named_kind = ParameterKind::KeywordOnly;
                ParameterKind::VariadicPositional
            }
            node::SLASH => {
                parameters
                    .iter_mut()
                    .for_each(|earlier| earlier.kind = ParameterKind::PositionalOnly);
                continue;
            }
            _ => return None,
        };
        let is_name = |child: &Node| matches!(child.kind(), token::NAME | node::FPLIST);
        if let Some(name) = parameter.children().find(is_name) {
            let default =
                parameter.children().skip_while(|child| child.kind() != token::EQUAL).nth(1);
            let name = normalize_identifier(name.text()).into();
            parameters.push(Parameter { name, kind, default: default.map(DefaultValue::new) });
        }
    }
    if has_receiver && parameters.first().is_some_and(|first| first.kind.is_positional()) {
        parameters.remove(0);
    }
    Some(parameters.into())
}

impl ParameterKind {
    pub(crate) fn is_positional(self) -> bool {
        self <= ParameterKind::PositionalOrKeyword
    }

    pub(crate) fn accepts_keyword(self) -> bool {
        matches!(self, ParameterKind::PositionalOrKeyword | ParameterKind::KeywordOnly)
    }

    pub(crate) fn is_variadic(self) -> bool {
        !self.is_positional() && !self.accepts_keyword()
    }

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            ParameterKind::PositionalOnly => "positional-only",
            ParameterKind::PositionalOrKeyword => "positional or keyword",
            ParameterKind::VariadicPositional => "variadic positional",
            ParameterKind::KeywordOnly => "keyword-only",
            ParameterKind::VariadicKeyword => "variadic keyword",
        }
    }
}

impl DefaultValue {
    pub(super) fn new(expression: Node) -> DefaultValue {
        let expression = ungroup(expression);
        let (mut text, mut is_literal) = (String::new(), true);
        let mut tokens = expression.descendants().filter(|element| element.is_token()).peekable();
        while let Some(element) = tokens.next() {
            let token_text = element.text();
            let is_identifier_character =
                |character: char| character.is_alphanumeric() || character == '_';
            if text.ends_with(is_identifier_character)
                && token_text.starts_with(is_identifier_character)
                || text.ends_with([',', ':'])
            {
                text.push(' ');
            }
            match element.kind() {
                token::STRING | token::NUMBER => text.push_str(&normalize_literal(element)),
                token::COMMA
                    if tokens.peek().is_some_and(|next| matches!(next.text(), "]" | "}")) => {}
                kind => {
                    is_literal &=
                        kind != token::NAME || matches!(token_text, "None" | "True" | "False");
                    text.push_str(token_text);
                }
            }
        }
        DefaultValue { text: text.into(), is_literal }
    }
}

/// Returns one spelling for the value of a string or number token.
fn normalize_literal(literal_token: Node) -> String {
    use pyrowan::ast::ConstantValue::*;
    let (arena, token_text) = (Arena::new(), literal_token.text());
    let evaluate =
        if literal_token.kind() == token::STRING { literal::string } else { literal::number };
    match evaluate(&arena, token_text) {
        Ok(Str(text)) => format!("{text:?}"),
        Ok(Bytes(bytes)) => format!("b\"{}\"", bytes.escape_ascii()),
        Ok(Int(number)) => number.to_string(),
        Ok(Float(number)) => format!("{number:?}"),
        _ => token_text.to_owned(),
    }
}

impl Parameter {
    /// Returns its name, after the stars of a variadic parameter.
    pub(crate) fn display_name(&self) -> impl fmt::Display {
        let prefix = match self.kind {
            ParameterKind::VariadicPositional => "*",
            ParameterKind::VariadicKeyword => "**",
            _ => "",
        };
        fmt::from_fn(move |formatter| write!(formatter, "{prefix}{}", self.name))
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display_name().fmt(formatter)?;
        self.default.iter().try_for_each(|default| write!(formatter, "={}", default.text))
    }
}
