//! The queries on a binding, and what an import statement imports.

use std::borrow::Cow;

use pyrowan_parser::Node;
use pyrowan_syntax::{node, token};

use super::handles::{Binding, Occurrence, Scope, Scopes};
use crate::{
    identifier::{find_child, find_name, normalize_identifier},
    table::BindingKind,
};

/// What an import statement binds a name to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import<'t> {
    /// The number of leading dots.
    pub level: u32,
    /// The dotted name after the dots, which is empty in `from . import a`. It is `a` in
    /// `import a.b`, and `a.b` in `import a.b as c`.
    pub module: Cow<'t, str>,
    /// The name or `*` that `from` takes from the module.
    pub name: Option<Cow<'t, str>>,
}

impl<'t> Import<'t> {
    /// Whether the module is named. It is not if a syntax error is in its name.
    pub fn has_module(&self) -> bool {
        self.level > 0 || !self.module.is_empty()
    }

    fn from_statement(statement: Node<'t>, name: Cow<'t, str>) -> Import<'t> {
        let source =
            statement.children().take_while(|child| child.first_token_kind() != token::IMPORT_KW);
        let (mut level, mut module) = (0, Cow::Borrowed(""));
        for child in source {
            match child.kind() {
                token::DOT => level += 1,
                token::DOT_DOT_DOT => level += 3,
                node::DOTTED_NAME | node::ERROR if contains_error(child) => {
                    return Import { level: 0, module: Cow::Borrowed(""), name: Some(name) };
                }
                node::DOTTED_NAME => module = join_names(child),
                _ => {}
            }
        }
        Import { level, module, name: Some(name) }
    }
}

fn contains_error(node: Node) -> bool {
    node.find_all(node::ERROR).next().is_some()
}

/// Returns the text of a `dotted_name` node, normalized and without whitespace.
fn join_names(dotted_name: Node<'_>) -> Cow<'_, str> {
    match dotted_name.text() {
        text if text.bytes().all(|byte| byte.is_ascii_graphic()) => Cow::Borrowed(text),
        _ => dotted_name
            .children()
            .map(|child| normalize_identifier(child.text()))
            .collect::<String>()
            .into(),
    }
}

impl<'t> Binding<'t> {
    /// The construct that binds the name.
    pub fn kind(self) -> BindingKind {
        self.row.kind
    }

    /// The occurrence of the name.
    pub fn occurrence(self) -> Occurrence<'t> {
        self.scopes.wrap_occurrence(self.row.occurrence_index)
    }

    /// The statement that binds the name, or the smaller construct that does: a parameter, a
    /// `with` item, an `except` or `for` clause, a pattern or an assignment expression.
    pub fn statement(self) -> Node<'t> {
        self.scopes.get_node(self.row.statement)
    }

    /// The expression that is assigned to this name alone. An item of an unpacked target has none.
    pub fn value(self) -> Option<Node<'t>> {
        let id = self.row.value.filter(|_| self.kind() != BindingKind::Import)?;
        Some(self.scopes.get_node(id))
    }

    /// The annotation of an annotated assignment or a parameter.
    pub fn annotation(self) -> Option<Node<'t>> {
        let statement = self.statement();
        let has_annotation =
            statement.kind() == node::ANN_ASSIGN || self.kind() == BindingKind::Parameter;
        let mut children = statement.children().skip_while(|child| child.kind() != token::COLON);
        has_annotation.then(|| children.nth(1))?.filter(|annotation| !annotation.is_token())
    }

    /// Whether it may not run although its scope runs to the end.
    pub fn is_conditional(self) -> bool {
        self.row.certain_until_index != u32::MAX
    }

    /// Whether it gives the name no value, or only `None` until there is one.
    pub fn is_placeholder(self) -> bool {
        self.kind() == BindingKind::Annotation
            || self
                .value()
                .is_some_and(|value| value.token_indices().len() == 1 && value.text() == "None")
    }

    /// The scope of the function or class that it defines.
    pub fn definition(self) -> Option<Scope<'t>> {
        self.row.definition.map(|id| self.scopes.wrap_scope(id))
    }

    /// What it imports, unless a syntax error is in the name of the module.
    pub fn import(self) -> Option<Import<'t>> {
        let item =
            self.scopes.get_node(self.row.value.filter(|_| self.kind() == BindingKind::Import)?);
        if item.kind() == node::IMPORT_AS_NAME {
            let name = normalize_identifier(find_name(item.children())?.text());
            return Some(Import::from_statement(self.statement(), name)).filter(Import::has_module);
        }
        let module = match find_child(item, token::AS_KW) {
            Some(_) => join_names(
                find_child(item, node::DOTTED_NAME).filter(|&name| !contains_error(name))?,
            ),
            None => self.occurrence().name(),
        };
        Some(Import { level: 0, module, name: None })
    }
}

impl<'t> Scopes<'t> {
    /// Each `from module import *` statement with what it imports, in source order.
    pub fn star_imports(self) -> impl ExactSizeIterator<Item = (Node<'t>, Import<'t>)> {
        let statements = self.table.star_imports.iter().map(move |&id| self.get_node(id));
        statements.map(|statement| (statement, Import::from_statement(statement, "*".into())))
    }
}
