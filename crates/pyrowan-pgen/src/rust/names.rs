//! Checks that a grammar's names are valid and distinct in Rust.

use std::collections::HashSet;

use pyrowan_parser::Kind;
use pyrowan_tokenizer::Lexicon;

use crate::{
    automata::Automata,
    error::{GrammarDiagnosticKind, GrammarResult, Span, ok_if_no_errors},
    schema::NodeSchema,
};

const RUST_KEYWORDS: &str = "\
    abstract as async await become box break const continue do dyn else enum extern false final \
    fn for gen if impl in let loop macro match mod move mut override priv pub ref return static \
    struct trait true try type typeof unsafe unsized use virtual where while yield";
/// The keywords that cannot be raw identifiers, and the methods that every view has.
const RESERVED_ACCESSORS: &str =
    "_ self Self super crate cast clone element edit_range span to_element view views";
/// The variants that every enum has, and the names that the runtime's macros use.
const RESERVED_TYPES: &str = "Error Token Extension Self E";

pub(super) fn check_names(automata: &Automata, schema: &NodeSchema) -> GrammarResult<()> {
    let mut diagnostics = Vec::new();
    let mut declare = |namespace: &mut HashSet<String>, name: &str, span: Span, rust_name: &str| {
        let is_identifier = Lexicon::is_keyword(rust_name);
        if !(is_identifier && namespace.insert(rust_name.into())) {
            let reason = if is_identifier { "already in use" } else { "not an identifier" };
            let kind = GrammarDiagnosticKind::RustName {
                name: name.into(),
                rust: rust_name.into(),
                reason,
            };
            diagnostics.push(span.to_diagnostic(kind));
        }
    };
    let new_namespace = |reserved: &str| reserved.split_whitespace().map(String::from).collect();
    let get_span = |kind| automata.symbols.get_name(kind).span;

    let mut constants = new_namespace("");
    for token in &schema.tokens {
        declare(&mut constants, &token.spelling, get_span(token.kind), &token.constant_name);
    }
    let (mut constants, mut types) = (new_namespace(""), new_namespace(RESERVED_TYPES));
    for node in &schema.nodes {
        declare(&mut constants, &node.name, get_span(node.kind), &node.constant_name);
        if node.kind >= Kind::FIRST_RULE {
            declare(&mut types, &node.name, get_span(node.kind), &node.type_name);
        }
    }
    for rule in &automata.rules {
        if let Some(choice) = schema.choices.iter().find(|choice| choice.name == rule.name) {
            declare(&mut types, &rule.name, rule.span, &choice.type_name);
        }
    }
    let positions = automata.rules.iter().flat_map(|rule| &rule.positions.all);
    let node_positions = positions.filter(|position| position.reduction.kind.is_some());
    for label in node_positions.filter_map(|position| position.label.as_ref()) {
        declare(&mut new_namespace(RESERVED_ACCESSORS), &label.text, label.span, &label.text);
    }
    ok_if_no_errors(diagnostics, ())
}

/// Returns `label` as a Rust identifier, which is raw if `label` is a keyword.
pub(super) fn escape_keyword(label: &str) -> String {
    let is_keyword = RUST_KEYWORDS.split(' ').any(|keyword| keyword == label);
    if is_keyword { format!("r#{label}") } else { label.into() }
}

/// Returns the path of the constant for `kind`, relative to the generated modules' parent.
pub(super) fn format_kind_path(schema: &NodeSchema, kind: Kind) -> String {
    match schema.get_node(kind) {
        Some(node) => format!("node::{}", node.constant_name),
        None => format!("token::{}", schema.tokens[usize::from(kind.0)].constant_name),
    }
}
