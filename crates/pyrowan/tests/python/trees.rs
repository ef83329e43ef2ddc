//! The trees of each case. `cargo xtask expectations` stores CPython 3.15's results.

use std::{cell::Cell, collections::HashMap, fs};

use pyrowan::{Grammar, Parser, PythonVersion};

use crate::{assert_all_cases, assert_lossless, cases, dump_ast, get_test_data_path};

fn create_latest_parser() -> Parser {
    Parser::new().python(PythonVersion::LATEST)
}

/// Compares the checksum of each case's dump as `rule`, positions included, with CPython's, and
/// asserts that exactly `skipped_count` cases were not compared.
fn assert_agrees_with_cpython(rule: &str, skipped_count: usize) {
    let table = fs::read_to_string(get_test_data_path("cases/trees.tsv")).unwrap();
    let rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let rows: HashMap<&str, Vec<&str>> = rows.map(|row| (row[0], row)).collect();
    let column = rows["name"].iter().position(|&heading| heading == rule).unwrap();
    let parser = create_latest_parser().rule(rule).unwrap();
    let compared_count = Cell::new(0);
    assert_all_cases(|case| {
        let expected = rows[case.name.as_str()][column];
        // The interactive prompt parses a last line of spaces as an indent.
        let is_known_deviation = case.known_deviations.contains(&PythonVersion::LATEST)
            || rule == "single_input" && case.source.ends_with(b"\n  ");
        if is_known_deviation || expected == "limit" {
            return None;
        }
        compared_count.update(|count| count + 1);
        let parsed = parser.parse_bytes(&case.source);
        let dump = dump_ast(&parsed, true);
        let actual = dump
            .as_ref()
            .map_or("rejected".into(), |dump| format!("{:08x}", crc32fast::hash(dump.as_bytes())));
        (actual != expected).then(|| {
            format!("expected {expected}: {:.500} {:?}", dump.unwrap_or_default(), parsed.errors())
        })
    });
    assert_eq!(compared_count.get(), cases::CASE_COUNT - skipped_count);
}

#[test]
fn a_file_has_cpythons_abstract_tree() {
    assert_agrees_with_cpython("file_input", 0);
}

#[test]
fn eval_input_is_cpythons_eval_mode() {
    assert_agrees_with_cpython("eval_input", 0);
}

#[test]
fn single_input_is_cpythons_single_mode() {
    assert_agrees_with_cpython("single_input", 1);
}

#[test]
fn every_case_round_trips_in_every_mode() {
    for case in cases::load_cases() {
        for parser in
            [Parser::new(), create_latest_parser(), Parser::new().python(PythonVersion::Py27)]
        {
            assert_lossless(&parser.parse_bytes(&case.source), &case.source);
        }
    }
}

#[test]
fn a_rowan_tree_lowers_as_the_compact_one_does() {
    assert_all_cases(|case| {
        let parsed = create_latest_parser().parse_bytes(&case.source);
        let (direct, adopted) = (
            dump_ast(&parsed, true)?,
            dump_ast(&create_latest_parser().adopt(&parsed.syntax()), true),
        );
        (adopted.as_ref() != Some(&direct)).then(|| format!("{adopted:?}"))
    });
}

#[test]
fn the_grammar_loaded_at_run_time_gives_the_same_trees_and_errors() {
    let text = fs::read_to_string(get_test_data_path("../grammar/Grammar.txt")).unwrap();
    let parser = Parser::new().grammar(&Grammar::load(&text).unwrap());
    assert_all_cases(|case| {
        let (loaded, built_in) =
            (parser.parse_bytes(&case.source), pyrowan::parse_bytes(&case.source));
        let tree = format!("{:#?}", loaded.tree());
        (tree != format!("{:#?}", built_in.tree()) || loaded.check() != built_in.check())
            .then_some(tree)
    });
}
