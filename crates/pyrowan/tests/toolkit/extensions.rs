//! Dialects of any rule, edited copies of Python's grammar, and advice for other notations.

use pyrowan::{Grammar, GrammarDiagnosticKind, GrammarKind, Parser, node};

use crate::format_tree;

fn create_parser(grammar: &str) -> Parser {
    Parser::new()
        .grammar(&Grammar::load(grammar).unwrap_or_else(|errors| panic!("{grammar}\n{errors}")))
}

fn get_load_error(grammar: &str) -> String {
    Grammar::load(grammar).unwrap_err().diagnostics()[0].kind.to_string()
}

#[test]
fn a_dialect_can_extend_every_operator_level() {
    let levels = [
        "test",
        "or_test",
        "and_test",
        "not_test",
        "comparison",
        "bitwise_or",
        "bitwise_xor",
        "bitwise_and",
        "shift",
        "sum",
        "term",
        "factor",
        "power",
        "awaited",
        "primary",
        "atom",
    ];
    for pair in levels.windows(2) {
        let [level, operand] = [pair[0], pair[1]];
        let rule = format!("{level} |= left={level} '|>' right={operand} -> pipe");
        let parsed =
            create_parser(&format!("@base python\n{rule}\n")).parse("a |> b |> c\nd | e + f\n");
        assert_eq!(parsed.errors(), [], "{rule}");
        let pipe = parsed.root().descendants().find(|node| node.name() == "pipe").unwrap();
        let operands = ["left", "right"].map(|label| pipe.field(label).unwrap().text());
        assert!(matches!(operands, ["a |> b", "c"]), "{rule}: {operands:?}");
        let binary_op = parsed.root().find_all(node::BINARY_OP).next().unwrap();
        assert_eq!(
            ["left", "right"].map(|label| binary_op.field(label).unwrap().text()),
            ["d", "e + f"]
        );
    }
}

#[test]
fn a_dialect_can_extend_every_rule_that_is_not_inline() {
    let python = Grammar::python();
    let rules = python.rules();
    let rules: Vec<_> = rules.iter().filter(|rule| !rule.starts_with('_')).collect();
    // One grammar for several rules, since each takes as long to load as Python's.
    for group in rules.chunks(12) {
        let format_extension = |rule| format!("{rule} |= 'new_{rule}' NUMBER -> new_{rule}\n");
        let extensions: String = group.iter().map(format_extension).collect();
        let parser = create_parser(&format!("@base python\n{extensions}"));
        for rule in group {
            let source = format!("new_{rule} 1");
            let parsed = parser.clone().rule(rule).unwrap().parse(&source);
            assert!(
                format_tree(parsed.root()).contains(&format!("new_{rule}(new_{rule} 1)")),
                "{rule}"
            );
        }
    }
}

#[test]
fn an_error_in_a_dialects_own_block_keeps_the_later_statements() {
    let parser = create_parser(
        "@base python
compound_stmt |= switch_stmt
switch_stmt: 'switch' test ':' NEWLINE INDENT when_clause+ DEDENT
when_clause: 'when' test ':' suite
",
    );
    let source = "switch a:\n    when 1: f()\n    2 = = 3\n    when 4:\n        g(= =)\n        h()\ndef k(): pass\n";
    let parsed = parser.parse(source);
    assert_eq!(parsed.errors().len(), 2, "{:?}", parsed.errors());
    let count_nodes = |name| parsed.root().descendants().filter(|node| node.name() == name).count();
    assert_eq!(["switch_stmt", "when_clause", "funcdef"].map(count_nodes), [1, 2, 1]);
}

#[test]
fn an_edited_copy_of_pythons_grammar_is_validated_as_python() {
    let text = Grammar::PYTHON_TEXT
        .replacen("| print_stmt", "| defer_stmt | print_stmt", 1)
        .replacen("\ndel_stmt:", "\ndefer_stmt: 'defer' test\ndel_stmt:", 1);
    let parser = create_parser(&text);
    assert_eq!(parser.grammar_kind(), GrammarKind::Dialect);
    assert_eq!(parser.parse("defer f()\nprint 'a'\n").errors(), []);
    assert_eq!(parser.parse("del 1\n").errors(), pyrowan::parse("del 1\n").errors());
    assert_eq!(
        parser.parse("a = 1\n").ast().unwrap().to_string(),
        pyrowan::parse("a = 1\n").ast().unwrap().to_string()
    );
}

#[test]
fn a_copy_without_some_of_pythons_nodes_warns_that_it_is_not_validated() {
    let text = Grammar::PYTHON_TEXT.replacen("    | '...' -> ellipsis\n", "", 1);
    let grammar = Grammar::load(&text).unwrap();
    assert_eq!(grammar.warnings()[0].kind, GrammarDiagnosticKind::UnvalidatedPythonCopy);
    assert!(grammar.warnings()[0].to_string().contains("@base python"));
}

#[test]
fn an_operator_that_the_grammar_lacks_is_an_unexpected_token() {
    let parsed = create_parser("s: NAME NAME").parse("a-b");
    let messages: Vec<_> = parsed.errors().iter().map(ToString::to_string).collect();
    assert_eq!(messages, ["expected a name, found '-'"]);
}

#[test]
fn larks_notation_gets_advice_in_this_notation() {
    for (grammar, advice) in [
        ("?a: NAME\n", "~rule"),
        ("a: NAME NUMBER?\n", "[x]"),
        ("a: /[a-z]+/\n", "@token NAME r'regex'"),
        ("a: NAME\n%import common.WS\n", "are built in"),
        ("a: NAME\n%ignore WS\n", "@ignore r'regex'"),
    ] {
        assert!(get_load_error(grammar).contains(advice), "{}", get_load_error(grammar));
    }
}

#[test]
fn the_stated_limit_of_keywords_is_exact() {
    let create_grammar =
        |count| (0..count).fold("a: NAME".to_owned(), |text, index| format!("{text} | 'k{index}'"));
    assert!(Grammar::load(&create_grammar(225)).is_ok());
    assert!(get_load_error(&create_grammar(226)).ends_with("the limit is 225"));
}
