//! The look-up of a node's labels by name.

use std::collections::{BTreeSet, HashSet};

use pyrowan::{Grammar, Node, Parser, toolkit::ChildSelector};

use crate::suggestions::format_suggestions;

/// A label that nodes of some kind do not have.
#[derive(Debug, thiserror::Error)]
#[error("a '{kind_name}' node has no field '{label}'{hint}")]
pub struct UnknownLabel {
    kind_name: String,
    label: String,
    hint: String,
}

/// Returns the labels that the grammar defines for the kind of `node`.
pub fn get_label_names(node: Node<'_>) -> impl Iterator<Item = &str> {
    node.tree().tables().get_labels(node.kind()).map(|(label, _)| label)
}

/// Returns the selector of the children of `node` that have `label`.
///
/// # Errors
/// If the kind of `node` has no such label. The message lists the labels that it has.
pub fn find_label<'t>(node: Node<'t>, label: &str) -> Result<&'t ChildSelector, UnknownLabel> {
    let mut labels = node.tree().tables().get_labels(node.kind());
    labels.find(|(name, _)| *name == label).map(|(_, selector)| selector).ok_or_else(|| {
        let names: Vec<_> = get_label_names(node).collect();
        let suggestions = format_suggestions("", label, names.iter().copied());
        let hint = match names.as_slice() {
            [] => ": it has no labels".to_owned(),
            names => format!(": its labels are {}{suggestions}", names.join(", ")),
        };
        UnknownLabel { kind_name: node.name().to_owned(), label: label.to_owned(), hint }
    })
}

/// Returns the node name and label of each label in `grammar` for which `is_reserved` is true.
pub fn find_hidden_labels(
    grammar: &Grammar,
    is_reserved: impl Fn(&str) -> bool,
) -> BTreeSet<(String, String)> {
    let (mut hidden_labels, mut visited_languages) = (BTreeSet::new(), HashSet::new());
    let rules = grammar.rules().into_iter();
    for parser in rules.filter_map(|rule| Parser::new().grammar(grammar).rule(rule).ok()) {
        let tables = parser.tables();
        // The rules of one language share their tables.
        if !visited_languages.insert(tables.rules[0].name.clone()) {
            continue;
        }
        for (kind, label, _) in tables.labels.iter().filter(|(_, label, _)| is_reserved(label)) {
            let node_name = tables.name(*kind).unwrap_or_default();
            hidden_labels.insert((node_name.to_owned(), label.to_string()));
        }
    }
    hidden_labels
}
