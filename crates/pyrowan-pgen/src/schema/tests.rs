use super::{Cardinality::*, *};
use crate::Grammar;

fn build_schema(grammar: &str) -> NodeSchema {
    Grammar::compile(grammar).unwrap().languages()[0].build_schema()
}

fn describe_node(schema: &NodeSchema, name: &str) -> Vec<(Cardinality, FieldType)> {
    let node = schema.nodes.iter().find(|node| node.name == name).unwrap();
    node.fields.iter().map(|field| (field.cardinality, field.field_type.clone())).collect()
}

#[test]
fn fields_have_a_cardinality_and_a_type() {
    let schema = build_schema(
        "entry: key=NAME ['=' value=value] ':' flags=flag* '.' last=(flag | NUMBER)
~value: flag | STRING -> text
flag: '-' NAME
",
    );
    let expected = [
        (Required, FieldType::Token),
        (Optional, FieldType::Choice("Value".into())),
        (Repeated, FieldType::Node("Flag".into())),
        (Required, FieldType::Element),
    ];
    assert_eq!(describe_node(&schema, "entry"), expected);
}

#[test]
fn a_child_that_prevents_collapsing_is_required() {
    let schema = build_schema("~renamed: name=NAME ['as' alias=NAME]\n");
    assert_eq!(describe_node(&schema, "renamed")[1], (Required, FieldType::Token));
}

#[test]
fn precedence_levels_share_one_type() {
    let schema = build_schema(
        "~sum: product | sum '+=' product -> add\n~product: NAME -> name | product '*' NAME -> multiply\n",
    );
    let aliases: Vec<_> = schema.choices.iter().map(|choice| choice.alias_of.as_deref()).collect();
    assert_eq!(aliases, [None, Some("Sum")]);
    assert!(schema.tokens.iter().any(|token| token.constant_name == "PLUS_EQUAL"));
}
