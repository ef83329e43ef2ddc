//! Generates the Python module of a grammar's typed views.

use std::{collections::HashSet, fmt::Write};

use pyrowan_parser::Kind;

use crate::schema::{
    Cardinality, ChoiceSchema, FieldSchema, FieldType, NodeKindSchema, NodeSchema,
};

const PYTHON_KEYWORDS: [&str; 35] = [
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue",
    "def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import",
    "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while",
    "with", "yield",
];

const HEADER: &str = r#"# mypy: disable-error-code="assignment, override"
"""Typed views: a class for each kind of node, and a base class for each category."""

from __future__ import annotations

from pyrowan import _view_mixins
from pyrowan._values import Leaf as _Leaf
from pyrowan._views import View as _View
from pyrowan._views import register_views as _register_views
"#;

/// The options of [`generate_python_views`].
#[derive(Clone, Copy, Debug, Default)]
pub struct PythonViewOptions<'a> {
    /// The schema of `pyrowan.view`, if the grammar is a dialect. Its classes are reused.
    pub base: Option<&'a NodeSchema>,
    /// Pairs of a node's name and a class of `pyrowan._view_mixins` that its view inherits from.
    pub mixins: &'a [(&'a str, &'a str)],
}

/// Returns a Python module with the views of every language in `schemas`.
pub fn generate_python_views(schemas: &[NodeSchema], options: PythonViewOptions) -> String {
    let mut code = HEADER.to_owned();
    if options.base.is_some() {
        code.push_str("from pyrowan import view as _python\n");
    }
    if options.mixins.is_empty() {
        code = code.replace("from pyrowan import _view_mixins\n", "");
    }
    let mut defined_names = HashSet::new();
    for schema in schemas {
        let mut categories: Vec<_> =
            schema.choices.iter().filter(|choice| choice.alias_of.is_none()).collect();
        // Every class lists its bases in this order, so the method resolution order exists.
        categories.sort_by_key(|category| category.kinds.len());
        let mut generator = Generator { code: &mut code, options, categories: &categories };
        for category in categories.iter().rev().filter(|choice| defined_names.insert(&choice.name))
        {
            generator.write_category(category);
        }
        for node in schema.nodes.iter().filter(|node| defined_names.insert(&node.name)) {
            generator.write_node(node);
        }
    }
    code + "\n\n_register_views(globals())\n"
}

struct Generator<'a> {
    code: &'a mut String,
    options: PythonViewOptions<'a>,
    /// The choices that have their own type, narrowest first.
    categories: &'a [&'a ChoiceSchema],
}

impl Generator<'_> {
    fn write_category(&mut self, category: &ChoiceSchema) {
        let type_name = escape_keyword(&category.type_name);
        if self.options.base.is_some_and(|base| has_category(base, &category.name)) {
            return self.write_alias(&type_name);
        }
        let bases = self.list_categories(|wider| {
            category.kinds.len() < wider.kinds.len() && category.kinds.is_subset(&wider.kinds)
        });
        let description = format!("Any node that the rule `{}` yields.", category.name);
        self.write_class(&type_name, bases, &category.name, &description);
    }

    fn write_node(&mut self, node: &NodeKindSchema) {
        let type_name = escape_keyword(&node.type_name);
        let mut base_nodes = self.options.base.into_iter().flat_map(|base| &base.nodes);
        let bases = match base_nodes.find(|base_node| base_node.name == node.name) {
            Some(base_node) if list_labels(base_node).eq(list_labels(node)) => {
                return self.write_alias(&type_name);
            }
            Some(_) => vec![format!("_python.{type_name}")],
            None => {
                let mixins = self.options.mixins.iter().filter(|(name, _)| *name == node.name);
                let mixins = mixins.map(|(_, mixin)| format!("_view_mixins.{mixin}"));
                mixins
                    .chain(self.list_categories(|choice| choice.kinds.contains(node.kind)))
                    .collect()
            }
        };
        self.write_class(&type_name, bases, &node.name, &format!("The node `{}`.", node.name));
        let attributes: String =
            list_labels(node).map(|label| format!("\"{}\", ", escape_keyword(label))).collect();
        let attributes = attributes.trim_suffix(if node.fields.len() == 1 { " " } else { ", " });
        let _ = writeln!(self.code, "    __match_args__ = ({attributes})");
        for field in &node.fields {
            let _ =
                writeln!(self.code, "    {}: {}", escape_keyword(&field.name), format_type(field));
        }
    }

    fn list_categories(&self, is_base: impl Fn(&ChoiceSchema) -> bool) -> Vec<String> {
        let bases = self.categories.iter().filter(|category| is_base(category));
        bases.map(|category| escape_keyword(&category.type_name)).collect()
    }

    fn write_alias(&mut self, type_name: &str) {
        let _ = writeln!(self.code, "\n{type_name} = _python.{type_name}");
    }

    fn write_class(
        &mut self,
        type_name: &str,
        bases: Vec<String>,
        kind_name: &str,
        description: &str,
    ) {
        let bases = if bases.is_empty() { "_View".to_owned() } else { bases.join(", ") };
        let _ = write!(
            self.code,
            "\n\nclass {type_name}({bases}):\n    \"\"\"{description}\"\"\"\n\n    __slots__ = ()\n    _kind_name = \"{kind_name}\"\n"
        );
    }
}

fn has_category(schema: &NodeSchema, name: &str) -> bool {
    schema.choices.iter().any(|choice| choice.name == name && choice.alias_of.is_none())
}

fn list_labels(node: &NodeKindSchema) -> impl Iterator<Item = &str> {
    node.fields.iter().map(|field| field.name.as_str())
}

fn format_type(field: &FieldSchema) -> String {
    let token_type = if field.kinds.iter().any(Kind::is_token) { " | _Leaf" } else { "" };
    let item_type = match &field.field_type {
        // A `name` is always text, so that it compares equal to a string.
        _ if field.name == "name" && field.cardinality != Cardinality::Repeated => "_Leaf".into(),
        FieldType::Token => "_Leaf".into(),
        FieldType::Node(type_name) | FieldType::Choice(type_name) => {
            escape_keyword(type_name) + token_type
        }
        FieldType::Element => format!("_View{token_type}"),
    };
    match field.cardinality {
        Cardinality::Required => item_type,
        Cardinality::Optional => format!("{item_type} | None"),
        Cardinality::Repeated => format!("list[{item_type}]"),
    }
}

fn escape_keyword(name: &str) -> String {
    if PYTHON_KEYWORDS.contains(&name) { format!("{name}_") } else { name.to_owned() }
}
