//! The types of the concrete tree's views. `lib/parser.ts` defines their properties at run time.

use std::fmt::Write;

use anyhow::Context;
use pyrowan_pgen::{Cardinality, FieldSchema, FieldType, NodeSchema};

use crate::names::{format_union, to_camel_case};

const PRELUDE: &str = r#"import type { Node, Token } from "../element.js";

/** Any node or token. It narrows on `kind`. */
export type PythonElement = PythonNode | PythonToken;

/** A token of any of the kinds `Kind`. */
export type PythonToken<Kind extends TokenKind = TokenKind> = Kind extends string
  ? Token<PythonKinds, Kind>
  : never;
"#;

pub(crate) fn generate_views(schema: &NodeSchema) -> anyhow::Result<String> {
    let tokens = || schema.tokens.iter().filter(|token| !token.kind.is_trivia());
    let mut code = PRELUDE.to_owned();
    write!(
        code,
        "\n/** The view for each argument of `findAll`. */\nexport interface PythonKinds {{\n"
    )?;
    for node in &schema.nodes {
        writeln!(code, "  {}: {};", node.name, get_view_name(&node.type_name))?;
    }
    for choice in &schema.choices {
        writeln!(code, "  {}: {};", choice.name, choice.type_name)?;
    }
    for token in tokens() {
        writeln!(code, "  {0:?}: Token<PythonKinds, {0:?}>;", token.spelling)?;
    }
    writeln!(code, "}}")?;
    write!(
        code,
        "\n{}",
        format_union("TokenKind", tokens().map(|token| format!("{:?}", token.spelling)))
    )?;
    let view_names = schema.nodes.iter().map(|node| get_view_name(&node.type_name));
    write!(code, "\n{}", format_union("PythonNode", view_names))?;

    for choice in &schema.choices {
        let members = choice.kinds.iter().map(|kind| match schema.get_node(kind) {
            Some(node) => get_view_name(&node.type_name).to_owned(),
            None => format!("PythonToken<{:?}>", schema.tokens[usize::from(kind.0)].spelling),
        });
        let members =
            choice.alias_of.clone().map_or_else(|| members.collect(), |wider| vec![wider]);
        write!(code, "\n{}", format_union(&choice.type_name, members))?;
    }
    for node in &schema.nodes {
        let name = get_view_name(&node.type_name);
        writeln!(code, "\nexport interface {name} extends Node<PythonKinds> {{")?;
        writeln!(code, "  readonly kind: {:?};", node.name)?;
        for field in &node.fields {
            code += &format_field(schema, field)?;
        }
        writeln!(code, "}}")?;
    }
    Ok(code)
}

/// `Error` and `String` would shadow JavaScript's types.
fn get_view_name(type_name: &str) -> &str {
    match type_name {
        "Error" => "ErrorNode",
        "String" => "StringLiteral",
        "Number" => "NumberLiteral",
        _ => type_name,
    }
}

fn format_field(schema: &NodeSchema, field: &FieldSchema) -> anyhow::Result<String> {
    // In broken source, an error node can replace any child.
    let child_type = match &field.field_type {
        FieldType::Node(name) | FieldType::Choice(name) => {
            format!("{} | ErrorNode", get_view_name(name))
        }
        FieldType::Element => "PythonElement".to_owned(),
        FieldType::Token => {
            let tokens = field.kinds.iter().map(|kind| schema.tokens.get(usize::from(kind.0)));
            let spellings = tokens.map(|token| Some(format!("{:?}", token?.spelling)));
            let spellings: Vec<_> = spellings.collect::<Option<_>>().context("unknown token")?;
            // The selector of a name never gives the error node that replaces one.
            let error_type = if spellings == [r#""NAME""#] { "" } else { " | ErrorNode" };
            format!("PythonToken<{}>{error_type}", spellings.join(" | "))
        }
    };
    let name = to_camel_case(&field.name);
    Ok(match field.cardinality {
        Cardinality::Repeated => format!("  readonly {name}: ({child_type})[];\n"),
        Cardinality::Optional => format!("  readonly {name}: {child_type} | null;\n"),
        Cardinality::Required => format!(
            "  /** It is `null` only in broken source. */\n  readonly {name}: {child_type} | null;\n"
        ),
    })
}
