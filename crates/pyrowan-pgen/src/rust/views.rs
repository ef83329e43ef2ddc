//! Generates the typed views and the visitor traits.

use pyrowan_parser::Kind;

use super::names::escape_keyword;
use crate::schema::{Cardinality, ChoiceSchema, FieldType, NodeKindSchema, NodeSchema};

pub(super) fn generate_views(schema: &NodeSchema) -> String {
    let mut code = String::new();
    // The schema lists labels in the order of `Tables::labels`.
    let mut label_indices = 0..;
    for NodeKindSchema { name, type_name, constant_name, fields, .. } in schema.iter_defined_nodes()
    {
        push_line!(code, "runtime::node_view! {{\n    /// The `{name}` node.");
        push_line!(code, "    {type_name} = {constant_name} {{");
        for (field, label_index) in fields.iter().zip(&mut label_indices) {
            let cast = match &field.field_type {
                FieldType::Node(view) | FieldType::Choice(view) => format!(" as {view}"),
                FieldType::Token | FieldType::Element => String::new(),
            };
            let selection =
                if field.cardinality == Cardinality::Repeated { "all" } else { "first" };
            let accessor = escape_keyword(&field.name);
            push_line!(code, "        {accessor}: {selection} {label_index}{cast},");
        }
        push_line!(code, "    }}\n}}\n");
    }
    code.extend(schema.choices.iter().map(|choice| generate_choice(schema, choice)));
    code
}

fn generate_choice(schema: &NodeSchema, choice: &ChoiceSchema) -> String {
    let ChoiceSchema { name, type_name, kinds, alias_of } = choice;
    let doc_comment = format!("/// What the rule `{name}` yields.");
    if let Some(wider_type) = alias_of {
        return format!("{doc_comment}\npub type {type_name}<E> = {wider_type}<E>;\n\n");
    }
    let mut code = format!("runtime::choice_view! {{\n    {doc_comment}\n");
    let first_extension = usize::from(Kind::ERROR.0) + schema.nodes.len();
    push_line!(code, "    {type_name}, extensions from {first_extension} {{");
    for node in kinds.iter().filter_map(|kind| schema.get_node(kind)) {
        push_line!(code, "        {} = {},", node.type_name, node.constant_name);
    }
    let tokens = schema.tokens.iter().filter(|token| kinds.contains(token.kind));
    let token_constants: Vec<&str> = tokens.map(|token| &*token.constant_name).collect();
    if !token_constants.is_empty() {
        push_line!(code, "        ; Token = {}", token_constants.join(" | "));
    }
    code + "    }\n}\n\n"
}

pub(super) fn generate_visitors(schema: &NodeSchema) -> String {
    let mut code = String::from("runtime::visitors! {\n");
    for NodeKindSchema { name, type_name, constant_name, .. } in schema.iter_defined_nodes() {
        push_line!(code, "    visit_{}({type_name}) = {constant_name},", name.to_lowercase());
    }
    code + "}\n"
}
