//! Generates a constant for each kind.

use pyrowan_parser::Kind;

use crate::schema::NodeSchema;

pub(super) fn generate_token_constants(schema: &NodeSchema) -> String {
    let tokens = schema.tokens.iter();
    tokens.map(|token| format_constant(&token.spelling, &token.constant_name, token.kind)).collect()
}

pub(super) fn generate_node_constants(schema: &NodeSchema) -> String {
    let nodes = schema.nodes.iter();
    nodes.map(|node| format_constant(&node.name, &node.constant_name, node.kind)).collect()
}

fn format_constant(spelling: &str, constant_name: &str, kind: Kind) -> String {
    format!("/// `` {spelling} ``\npub const {constant_name}: runtime::Kind = runtime::{kind:?};\n")
}
