//! The Python module of a user's grammar's typed views.

use std::collections::HashSet;

use pyrowan::{Grammar, Parser};
use pyrowan_pgen::PythonViewOptions;

/// Returns the source of a Python module with the typed views of `grammar`.
pub fn generate_python_views(grammar: &Grammar) -> String {
    let is_dialect = Parser::new().grammar(grammar).grammar_kind().has_python_kinds();
    let base = is_dialect.then(|| Grammar::python().build_schema("file_input")).flatten();
    // The rules of one language share a schema.
    let parsers =
        grammar.rules().into_iter().flat_map(|rule| Parser::new().grammar(grammar).rule(rule));
    let mut first_rules = HashSet::new();
    let schemas: Vec<_> = parsers
        .map(|parser| parser.tables().rules[0].name.to_string())
        .filter(|first_rule| first_rules.insert(first_rule.clone()))
        .filter_map(|first_rule| grammar.build_schema(&first_rule))
        .collect();
    pyrowan_pgen::generate_python_views(
        &schemas,
        PythonViewOptions { base: base.as_ref(), mixins: &[] },
    )
}
