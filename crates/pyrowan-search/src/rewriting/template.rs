//! The replacement of a pattern, analyzed once for all its matches.

use pyrowan_parser::{Kind, Node, TextRange, TextSize};
use pyrowan_semantic::{is_builtin, split_dotted_name};
use pyrowan_syntax::{PythonVersion, node, token};

use crate::{
    error::PatternError,
    metavariables::{IMPLICIT_BODY, Metavariable, ParsedCode},
    names::is_standard_module,
    normal_form::{Field, Item},
    pattern::Pattern,
};

/// The replacement for the matches of one [`Pattern`]: Python code with its metavariables. An empty
/// template deletes the match.
#[derive(Clone, Debug, Default)]
pub(super) struct Template {
    pub(super) text: String,
    /// The code in `text`, which may have a context around it.
    pub(super) range: TextRange,
    pub(super) metavariable_uses: Vec<MetavariableUse>,
    /// The lists that have a `$$$` among their items, outermost first.
    pub(super) lists: Vec<TemplateList>,
    pub(super) definitions: Vec<Definition>,
    pub(super) free_names: Vec<FreeName>,
    /// The kind of its only statement, in normal form.
    pub(super) root_kind: Option<Kind>,
    /// Whether it starts with `elif` or `else`.
    pub(super) starts_with_clause: bool,
}

/// One use of a metavariable.
#[derive(Clone, Debug)]
pub(super) struct MetavariableUse {
    pub(super) range: TextRange,
    pub(super) variable: usize,
    pub(super) context: UseContext,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum UseContext {
    Statement,
    /// The only statement of an `if` statement's `else`, whose clause has this range.
    ElseBody(TextRange),
    Parameter,
    /// All that follows the `import` of a `from` statement.
    ImportedNames,
    /// Between brackets, commas or the ends of a statement.
    Delimited,
    /// Next to an operator. It has the operator if that is `and` or `or`.
    Operand(Option<Kind>),
    /// Part of a longer name or of a comment.
    Text,
    /// Inside a string literal, which these characters would change.
    String(Vec<char>),
}

#[derive(Clone, Debug)]
pub(super) struct TemplateList {
    pub(super) kind: ListKind,
    /// From its first item to its last, with a trailing comma.
    pub(super) range: TextRange,
    pub(super) items: Vec<ListItem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ListKind {
    Arguments,
    Tuple,
    Block,
    /// Any other list, or the template's own statements.
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct ListItem {
    pub(super) range: TextRange,
    /// The variable, if the item is a `$$$`.
    pub(super) sequence: Option<usize>,
    pub(super) is_keyword_argument: bool,
    pub(super) keyword: Option<String>,
}

/// A `def` or `class`, with the offsets at which the parts of a matched one go.
#[derive(Clone, Debug)]
pub(super) struct Definition {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) decorators_start: TextSize,
    pub(super) start: TextSize,
    pub(super) name_end: TextSize,
    pub(super) parameters_end: TextSize,
    pub(super) labels: Vec<&'static str>,
    /// The name of each parameter, and its end if the parameter has no annotation.
    pub(super) parameters: Vec<(String, Option<TextSize>)>,
}

/// A dotted name that the template reads.
#[derive(Clone, Debug)]
pub(super) struct FreeName {
    pub(super) range: TextRange,
    pub(super) text: String,
    pub(super) is_builtin: bool,
    pub(super) is_standard_module: bool,
}

impl Template {
    /// Compiles `text` as the replacement of `pattern`. With `fills_strings`, its metavariables are
    /// also replaced inside strings and comments.
    pub(super) fn compile(
        pattern: &Pattern,
        text: &str,
        fills_strings: bool,
    ) -> Result<Template, PatternError> {
        if text.trim().is_empty() {
            return Ok(Template::default());
        }
        let code = ParsedCode::parse(text)?;
        if fills_strings && pattern.has_implicit_body && !code.has_implicit_body {
            return Err(PatternError::BodyNotCaptured);
        }
        if code.has_implicit_body && pattern.find_variable(IMPLICIT_BODY).is_err() {
            return Err(PatternError::Syntax {
                text: text.into(),
                message: "expected a body".into(),
            });
        }
        let roots = code.get_roots();
        let root_kind =
            if let [root] = roots[..] { Some(Item::from(root).get_kind()) } else { None };
        let starts_with_clause = roots
            .first()
            .is_some_and(|root| matches!(root.kind(), node::ELIF_CLAUSE | node::ELSE_CLAUSE));
        let mut template = Template {
            text: code.text.clone(),
            range: code.range,
            root_kind,
            starts_with_clause,
            ..Template::default()
        };
        for metavariable in &code.metavariables {
            match pattern.find_variable(&metavariable.name) {
                Err(error) if metavariable.token_kind == Kind::NAME => return Err(error),
                Ok(variable) if fills_strings || metavariable.token_kind == Kind::NAME => {
                    template.metavariable_uses.push(MetavariableUse {
                        range: metavariable.range,
                        variable,
                        context: find_use_context(&code, metavariable),
                    });
                }
                _ => {}
            }
        }
        let root_items: Vec<_> = roots.iter().map(|&root| Item::from(root)).collect();
        template.add_list(&code, pattern, ListKind::Other, &root_items);
        for node in roots.iter().flat_map(|root| root.descendants()).filter(|node| !node.is_token())
        {
            template.add_lists(&code, pattern, node);
            template.definitions.extend(Definition::from_node(&code, node));
            template.free_names.extend(FreeName::from_node(&code, node));
        }
        template
            .lists
            .sort_by_key(|list| (list.range.start(), std::cmp::Reverse(list.range.end())));
        Ok(template)
    }

    fn add_lists(&mut self, code: &ParsedCode, pattern: &Pattern, node: Node) {
        let item = Item::from(node);
        if matches!(
            node.kind(),
            node::SUITE
                | node::PARAMETERS
                | node::TYPE_PARAMS
                | node::DECORATED
                | node::BOOL_OP
                | node::COMPARISON
        ) || code.find_metavariable(item).is_some()
        {
            return;
        }
        for &field in item.get_fields(node.kind()) {
            let kind = match (node.kind(), field.get_label()) {
                (node::TUPLE | node::TESTLIST | node::GROUP, _) => ListKind::Tuple,
                (_, "arguments") => ListKind::Arguments,
                (_, "body") => ListKind::Block,
                _ if matches!(field, Field::ElseBranch) => continue,
                _ => ListKind::Other,
            };
            let mut items = Vec::new();
            item.collect_field(field, &mut items);
            self.add_list(code, pattern, kind, &items);
        }
    }

    fn add_list(&mut self, code: &ParsedCode, pattern: &Pattern, kind: ListKind, items: &[Item]) {
        let to_list_item = |&item: &Item| {
            let variable = code
                .find_metavariable(item)
                .and_then(|metavariable| pattern.find_variable(&metavariable.name).ok());
            ListItem {
                range: item.get_range(),
                sequence: variable.filter(|&variable| pattern.variables[variable].is_sequence),
                is_keyword_argument: item.is_keyword_argument(),
                keyword: item.get_keyword().map(String::from),
            }
        };
        let (Some(first), Some(last)) = (items.first(), items.last()) else { return };
        let (tokens, end) = (code.tree.tokens(), last.last.token_indices().end);
        let has_comma = tokens.kind(end) == token::COMMA
            && last.last.parent().is_some_and(|parent| {
                parent.kind() != node::PRINT_STMT && parent.token_indices().end > end
            });
        let range =
            first.get_range().cover(if has_comma { tokens.range(end) } else { last.get_range() });
        let list = TemplateList { kind, range, items: items.iter().map(to_list_item).collect() };
        if list.items.iter().any(|item| item.sequence.is_some()) {
            self.lists.push(list);
        }
    }
}

fn find_use_context(code: &ParsedCode, metavariable: &Metavariable) -> UseContext {
    let Some(token) = code.tree.token_at(metavariable.range.end() - TextSize::new(1)) else {
        return UseContext::Text;
    };
    if matches!(metavariable.token_kind, Kind::STRING | Kind::FSTRING_MIDDLE | Kind::TSTRING_MIDDLE)
    {
        let string = token.parent().map_or("", Node::text);
        let braces = if metavariable.token_kind == Kind::STRING { "" } else { "{}" };
        return UseContext::String(
            string
                .chars()
                .last()
                .into_iter()
                .chain("\\\n\r".chars())
                .chain(braces.chars())
                .collect(),
        );
    }
    if !metavariable.is_whole_name() {
        return UseContext::Text;
    }
    let same_range =
        token.ancestors().take_while(|node| metavariable.range.contains_range(node.code_range()));
    let outermost = same_range
        .filter(|node| !matches!(node.kind(), node::SUITE | node::FILE_INPUT))
        .last()
        .unwrap_or(token);
    let parent = outermost.parent().unwrap_or(outermost);
    match (outermost.kind(), parent.kind()) {
        (node::PARAM, _) => UseContext::Parameter,
        (node::IMPORT_AS_NAME, _)
            if outermost.next_sibling().is_none()
                && outermost.previous_sibling().map(Node::kind) == Some(token::IMPORT_KW) =>
        {
            UseContext::ImportedNames
        }
        (node::EXPR_STMT, _) => {
            let is_only_statement =
                parent.children().filter(|child| !child.is_token()).count() == 1;
            let is_else_of_if = |clause: &Node| {
                clause.kind() == node::ELSE_CLAUSE
                    && clause.parent().is_some_and(|statement| statement.kind() == node::IF_STMT)
            };
            let clause =
                parent.parent().filter(|clause| is_only_statement && is_else_of_if(clause));
            clause.map_or(UseContext::Statement, |clause| UseContext::ElseBody(clause.code_range()))
        }
        (_, node::BOOL_OP) => UseContext::Operand(parent.children().nth(1).map(Node::kind)),
        (_, node::CALL | node::SUBSCRIPT) if outermost.range().start() > parent.range().start() => {
            UseContext::Delimited
        }
        _ if is_operation(parent) => UseContext::Operand(None),
        _ => UseContext::Delimited,
    }
}

/// Whether `node` is an expression in which precedence decides how its children group.
pub(super) fn is_operation(node: Node) -> bool {
    use node::*;
    matches!(
        node.kind(),
        BOOL_OP
            | BINARY_OP
            | UNARY_OP
            | COMPARISON
            | CONDITIONAL
            | AWAIT_EXPR
            | ATTRIBUTE
            | CALL
            | SUBSCRIPT
            | STARRED
    )
}

impl Definition {
    fn from_node(code: &ParsedCode, node: Node) -> Option<Definition> {
        let name =
            node.field("name").filter(|_| matches!(node.kind(), node::FUNCDEF | node::CLASSDEF))?;
        let decorated = node.parent().filter(|parent| parent.kind() == node::DECORATED);
        let parameters = node.field("parameters");
        let to_parameter_entry = |parameter: Node| {
            let name = parameter.field("name").map(Node::range);
            let end = name.filter(|_| parameter.field("annotation").is_none()).map(TextRange::end);
            (code.text[name.unwrap_or_default()].into(), end)
        };
        Some(Definition {
            name: code.text[name.range()].into(),
            kind: node.kind(),
            decorators_start: decorated.unwrap_or(node).range().start(),
            start: node.range().start(),
            name_end: name.range().end(),
            parameters_end: parameters.unwrap_or(name).range().end(),
            labels: ["async_keyword", "returns", "type_params"]
                .into_iter()
                .filter(|label| node.field(label).is_some())
                .collect(),
            parameters: parameters
                .into_iter()
                .flat_map(|list| list.fields("params"))
                .map(to_parameter_entry)
                .collect(),
        })
    }
}

impl FreeName {
    /// Returns the longest dotted name that starts with the `name` node `root`.
    fn from_node(code: &ParsedCode, root: Node) -> Option<FreeName> {
        let is_literal = |node: &Node| {
            matches!(node.kind(), node::NAME | node::ATTRIBUTE)
                && !code.text[node.range()].contains('$')
        };
        let chain =
            root.ancestors().take_while(is_literal).last().filter(|_| root.kind() == node::NAME)?;
        let (_, attributes) = split_dotted_name(chain)?;
        let has_attribute = root.parent().is_some_and(|parent| parent.kind() == node::ATTRIBUTE);
        Some(FreeName {
            range: chain.range(),
            text: attributes
                .iter()
                .fold(root.text().to_owned(), |text, attribute| text + "." + attribute),
            is_builtin: is_builtin(root.text(), PythonVersion::LATEST),
            is_standard_module: has_attribute && is_standard_module(root.text()),
        })
    }
}
