//! Grammars, the options of a parse, and the kinds that they define.

use std::sync::Arc;

use napi::{Result, bindgen_prelude::External};
use napi_derive::napi;
use pyrowan::{Grammar, Kind};
use pyrowan_bindings::{ParserContext, find_hidden_labels};

use crate::errors::to_js_error;

/// An estimate of the memory of a compiled grammar, for each byte of its text.
const GRAMMAR_BYTES_PER_TEXT_BYTE: usize = 256;

#[napi(catch_unwind)]
pub fn create_grammar(text: String) -> Result<External<Grammar>> {
    let grammar = Grammar::load(&text).map_err(to_js_error)?;
    let extended_length = if text.contains("@base") { Grammar::PYTHON_TEXT.len() } else { 0 };
    let size = (text.len() + extended_length) * GRAMMAR_BYTES_PER_TEXT_BYTE;
    Ok(External::new_with_size_hint(grammar, size))
}

#[napi(catch_unwind)]
pub fn get_grammar_rules(grammar: &External<Grammar>) -> Vec<String> {
    grammar.rules().into_iter().map(String::from).collect()
}

#[napi(catch_unwind)]
pub fn get_grammar_warnings(grammar: &External<Grammar>) -> Vec<String> {
    grammar.warnings().iter().map(ToString::to_string).collect()
}

/// Returns each label of `grammar` as a node name and a label.
#[napi(catch_unwind)]
pub fn list_grammar_labels(grammar: &External<Grammar>) -> Vec<(String, String)> {
    find_hidden_labels(grammar, |_| true).into_iter().collect()
}

#[napi(catch_unwind)]
pub fn create_parser(
    python: String,
    rule: Option<String>,
    grammar: Option<&External<Grammar>>,
) -> Result<External<Arc<ParserContext>>> {
    let context = ParserContext::new(&python, rule.as_deref(), grammar.map(|grammar| &**grammar));
    Ok(External::new(Arc::new(context.map_err(to_js_error)?)))
}

#[napi(object, object_from_js = false)]
pub struct KindData {
    pub name: String,
    pub is_token: bool,
    /// Whether such a node can stand for its only argument.
    pub is_collapsible: bool,
    /// The name of each label, and whether it repeats.
    pub labels: Vec<(String, bool)>,
}

#[napi(catch_unwind)]
pub fn describe_kinds(context: &External<Arc<ParserContext>>) -> Vec<KindData> {
    let describe_kind = |(kind, name): (Kind, &str)| {
        let labels = context.parser().tables().get_labels(kind);
        let labels = labels.map(|(label, selector)| (label.to_owned(), selector.is_repeated));
        let is_collapsible = context.parser().tables().arguments.collapsible_kinds.contains(kind);
        KindData {
            name: name.to_owned(),
            is_collapsible,
            is_token: kind.is_token(),
            labels: labels.collect(),
        }
    };
    (0..).map(Kind).zip(context.kind_names()).map(describe_kind).collect()
}

#[napi(catch_unwind)]
pub fn find_kind(
    context: &External<Arc<ParserContext>>,
    name: String,
    prefix: String,
) -> Result<u16> {
    Ok(context.find_kind(&name, &prefix).map_err(to_js_error)?.0)
}

#[napi(catch_unwind)]
pub fn find_kinds(context: &External<Arc<ParserContext>>, names: Vec<String>) -> Result<Vec<u16>> {
    let kinds = context.find_kinds(names.iter().map(String::as_str)).map_err(to_js_error)?;
    Ok(kinds.iter().map(|kind| kind.0).collect())
}
