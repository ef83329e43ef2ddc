//! Guards, and the keywords of each version.

use pyrowan_parser::Kind;
use pyrowan_syntax::{
    GUARDS, PARSE_MODES, ParseMode,
    PythonVersion::{self, *},
    TABLES,
};

use crate::create_parser;

/// Returns the node name of each top-level statement of `source`.
fn parse_statement_names(version: PythonVersion, source: &str) -> Vec<String> {
    let output = create_parser(version).parse(source);
    let statements = output.tree.root().children().filter(|child| !child.is_token());
    statements.map(|statement| statement.name().to_owned()).collect()
}

fn is_reserved(version: PythonVersion, word: &str) -> bool {
    create_parser(version).parse(word).tree.tokens().kind(0) != Kind::NAME
}

#[test]
fn every_guard_of_the_grammar_is_implemented() {
    for guard in TABLES.guards.iter().filter(|&guard| guard != "peek") {
        assert!(GUARDS.contains(&&**guard), "add `{guard}` to parse/guards.rs");
    }
}

#[test]
fn each_version_has_the_keywords_of_its_parse_mode() {
    assert!(PARSE_MODES.is_sorted_by(|newer, older| newer.version > older.version));
    let keywords = TABLES.conditional_keywords.iter().map(|&(kind, _)| TABLES.name(kind).unwrap());
    for version in PythonVersion::ALL {
        let mut changed_keywords: Vec<&str> = keywords.clone().collect();
        changed_keywords
            .retain(|word| is_reserved(version, word) != is_reserved(PythonVersion::LATEST, word));
        changed_keywords.sort_unstable();
        let mode = ParseMode::from_version(version);
        assert_eq!(
            changed_keywords, mode.changed_keywords,
            "{version} needs its own row in PARSE_MODES"
        );
    }
}

#[test]
fn print_is_a_keyword_in_python_2_until_the_future_import() {
    let source = "print(a)\nfrom __future__ import division, print_function\nprint(a)\n";
    assert_eq!(parse_statement_names(Py27, source), ["print_stmt", "import_from", "expr_stmt"]);
    let alias = "from __future__ import division as print_function\nprint(a)\n";
    assert_eq!(parse_statement_names(Py27, alias), ["import_from", "print_stmt"]);
}

#[test]
fn await_is_a_keyword_in_3_6_only_inside_an_async_function() {
    let output = create_parser(Py36).parse("await(a)\nasync def f():\n    await(a)\nawait(a)\n");
    let names = output.tree.root().descendants().map(|node| node.name());
    let names: Vec<_> = names.filter(|name| matches!(*name, "call" | "await_expr")).collect();
    assert_eq!(names, ["call", "await_expr", "call"]);
}

#[test]
fn match_starts_a_statement_only_before_a_final_colon() {
    let source = "match (a)\nmatch (a):\n    case 1: pass\n";
    assert_eq!(parse_statement_names(Py310, source), ["expr_stmt", "match_stmt"]);
}

#[test]
fn parentheses_enclose_with_items_from_3_9() {
    for (version, source, expected_count) in [
        (Py39, "with (a, b): pass", 2),
        (Py38, "with (a, b): pass", 1),
        (Py39, "with (a, b) as c: pass", 1),
        (Py39, "with (*a, b): pass", 1),
        (Py39, "with (lambda a, *b: c, d): pass", 2),
    ] {
        let output = create_parser(version).parse(source);
        let items = output.tree.root().find_all(pyrowan_syntax::node::WITH_ITEM);
        assert_eq!(items.count(), expected_count, "{source} in {version}");
    }
}
