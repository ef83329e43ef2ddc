//! The messages for common syntax errors.

use std::{fmt::Write, fs};

use expect_test::expect_file;
use pyrowan::{Grammar, Parser, PythonVersion};

use crate::{assert_all_cases, format_errors, get_test_data_path};

/// The file has each source as a JSON string, and its errors indented under it.
#[test]
fn each_common_error_has_its_message() {
    let path = get_test_data_path("messages.txt");
    let mut report = String::new();
    for line in fs::read_to_string(&path).unwrap().lines().filter(|line| !line.starts_with(' ')) {
        let source: String = serde_json::from_str(line).unwrap();
        let errors = format_errors(&Parser::new().python(PythonVersion::LATEST).parse(&source));
        assert!(!errors.is_empty(), "{line} has no error");
        writeln!(report, "{line}\n    {}", errors.join("\n    ")).unwrap();
    }
    expect_file![path].assert_eq(&report);
}

#[test]
fn a_message_names_the_construct_and_its_version() {
    let get_first_error =
        |version, source| format_errors(&Parser::new().python(version).parse(source)).remove(0);
    assert_eq!(
        get_first_error(PythonVersion::Py39, "match a:\n case 1: pass"),
        "1: match statements need Python 3.10"
    );
    assert_eq!(
        get_first_error(PythonVersion::Py27, "def f():\n nonlocal a"),
        "2: nonlocal statements need Python 3.6"
    );
    assert_eq!(
        get_first_error(PythonVersion::Py37, "async = 1"),
        "1: 'async' and 'await' as names need Python 3.6 or earlier"
    );
}

#[test]
fn advice_matches_the_version() {
    use PythonVersion::*;
    for (version, source, expected_suffix) in [
        (Py27, "print('a', end='')", "add 'from __future__ import print_function'"),
        (Py27, "from __future__ import print_function\nprint 'a'", "the parentheses: print(...)"),
        (Py27, "async a", "expected the end of the line, found 'a'"),
        (Py36, "async df f(): pass", "expected the end of the line, found 'df'"),
        (Py312, "try: pass\nexcept E, e: pass", "or write 'except E as e' to bind a name"),
    ] {
        let errors = format_errors(&Parser::new().python(version).parse(source));
        assert!(
            errors.len() == 1 && errors[0].ends_with(expected_suffix),
            "{source:?}: {errors:?}"
        );
    }
}

#[test]
fn a_start_rule_expects_no_block_and_no_slice() {
    let expression_parser = Parser::new().rule("expr").unwrap();
    let sum_parser = Parser::new().grammar(&Grammar::load("e: NAME '+' NAME\n").unwrap());
    for (parser, source, error) in [
        (&expression_parser, "def f(): pass", "1: expected an expression, found 'def'"),
        (&sum_parser, "", "1: expected a name, found the end of the input"),
        (&sum_parser, "a + b c", "1: expected the end of the line, found 'c'"),
    ] {
        assert_eq!(format_errors(&parser.parse(source)), [error]);
    }
}

#[test]
fn no_message_has_an_internal_name() {
    let parser = Parser::new();
    let tables = parser.tables();
    let rules = tables.rules.iter().map(|rule| &rule.name).chain(tables.nodes.iter());
    let is_compound = |name: &str| {
        name.contains('_') || name.ends_with("def") || name.ends_with("tlist") || name == "suite"
    };
    let token_classes = tables.tokens.iter().filter(|name| {
        name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
    });
    let internal_names: Vec<&str> =
        rules.filter(|name| is_compound(name)).chain(token_classes).map(|name| &**name).collect();
    assert!(internal_names.contains(&"if_stmt") && internal_names.contains(&"NEWLINE"));
    assert_all_cases(|case| {
        let get_messages =
            |version| format_errors(&Parser::new().python(version).parse_bytes(&case.source));
        let mut messages =
            [PythonVersion::Py27, PythonVersion::LATEST].into_iter().flat_map(get_messages);
        messages.find(|message| {
            message
                .split(|character: char| !character.is_alphanumeric() && character != '_')
                .any(|word| internal_names.contains(&word))
        })
    });
}
