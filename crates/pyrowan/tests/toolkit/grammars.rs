use expect_test::expect;
use pyrowan::{Grammar, NoAnalysis, Parser};

use crate::{fold::assert_folds_match, format_tree};

fn load_parser(grammar: &str) -> Parser {
    Parser::new().grammar(&Grammar::load(grammar).unwrap())
}

#[track_caller]
fn assert_tree(parser: &Parser, text: &str, expected: &str) {
    assert_folds_match(parser, text);
    assert_eq!(format_tree(parser.parse(text).root()), expected);
}

/// A grammar in CPython's old notation, without labels or aliases.
const PLAIN_GRAMMAR: &str = "\
program: (NEWLINE | line)* ENDMARKER
line: (ASYNC 'def' NAME |
       value) NEWLINE
value: [AWAIT] (NAME | STRING) ['[' '.' '.' '.' ']']
unused: NAME
";

#[test]
fn a_plain_pgen_grammar_needs_no_edits() {
    let parser = load_parser(PLAIN_GRAMMAR);
    assert_tree(&parser, "async def f\n", "program(line(async def f))");
    assert_tree(&parser, "await x\n", "program(line(value(await x)))");
    assert_tree(&parser, "async\nawait\n", "program(line(value(async)) line(value(await)))");
    assert_tree(&parser, "a[...]\n", "program(line(value(a [ . . . ])))");
    assert_tree(&parser, "f'{a!r}'\n", "program(line(value(f'{a!r}')))");
    assert_tree(&parser, "lambda\n", "program(line(value(lambda)))");
}

#[test]
fn a_grammar_takes_the_tokens_of_every_version_unless_it_is_given_one() {
    let parser = load_parser("all: (NUMBER | STRING)+");
    assert_tree(&parser, "0777 1L ur'a' 1_000", "fragment(all(0777 1L ur'a' 1_000))");
    assert_eq!(parser.python(pyrowan::Target::Python3).parse("0777 1_000").errors().len(), 1);
}

#[test]
fn a_grammar_may_be_saved_with_any_line_ends() {
    for grammar_text in [
        format!("\u{feff}{PLAIN_GRAMMAR}\n\n"),
        PLAIN_GRAMMAR.replace('\n', "\r\n"),
        PLAIN_GRAMMAR.trim().into(),
    ] {
        assert_tree(&load_parser(&grammar_text), "a\n", "program(line(value(a)))");
    }
}

#[test]
fn a_grammar_may_be_indented_as_a_whole() {
    let indented = format!("\n{PLAIN_GRAMMAR}").replace('\n', "\n    ");
    assert_tree(&load_parser(&indented), "a\n", "program(line(value(a)))");
}

#[test]
fn a_grammar_defines_its_own_keywords_and_operators() {
    let parser = load_parser(
        "all: (word | sign | NAME)+\nword: 'a_very_long_keyword_indeed' | 'größe'\nsign: '<=>' | '<' | '$' | '?.' | '=====>'",
    );
    assert_tree(
        &parser,
        "a_very_long_keyword_indeed a_very_long_keyword_indeed2 größe<=><$?.=====>",
        "fragment(all(word(a_very_long_keyword_indeed) a_very_long_keyword_indeed2 word(größe) \
         sign(<=>) sign(<) sign($) sign(?.) sign(=====>)))",
    );
}

#[test]
fn a_peek_guard_distinguishes_a_soft_keyword_from_a_name() {
    let parser = load_parser("~item: &peek \"let\" NAME -> binding | NAME ['=' NUMBER] -> usage\n");
    assert_tree(&parser, "let let", "fragment(binding(let let))");
    assert_tree(&parser, "let = 1", "fragment(usage(let = 1))");
}

#[test]
fn a_recovery_point_keeps_valid_lines() {
    let parser = load_parser(
        "@recover file\nfile: entries=entry* ENDMARKER\nentry: NAME '=' NUMBER NEWLINE\n",
    );
    let parsed = parser.parse("a = 1\nb = c\n= =\nd = 2\n");
    let entries: Vec<_> = parsed.root().fields("entries").map(format_tree).collect();
    assert_eq!(entries, ["entry(a = 1)", "entry(b = error(c ))", "error(= =)", "entry(d = 2)"]);
    assert_eq!(parsed.errors()[0].to_string(), "expected a number, found 'c'");
}

#[test]
fn a_grammar_reports_first_sets_and_automata() {
    let grammar =
        Grammar::load("~sum: term | sum '+' term -> add\n~term: NUMBER | '-' term\n").unwrap();
    assert_eq!(grammar.first_set("sum").unwrap(), ["NUMBER", "'-'"]);
    expect![[r#"
        state 0
          term -> 1
          sum -> 2
        state 1 (can end as its only child)
        state 2
          '+' -> 3
        state 3
          term -> 4
        state 4 (can end as add)
    "#]]
    .assert_eq(&grammar.automaton("sum").unwrap());
    assert!(matches!(grammar.automaton("product"), Err(NoAnalysis::UnknownRule(_))));
    assert_eq!(Grammar::python().first_set("if_stmt").unwrap(), ["'if'"]);
    assert!(Grammar::python().automaton("pass_stmt").unwrap().contains("'pass' -> 1"));
}

#[test]
fn loaded_python_grammar_gives_the_built_in_trees() {
    let text = include_str!("every_node.py");
    let loaded = load_parser(Grammar::PYTHON_TEXT).parse(text);
    assert_eq!(format!("{:#?}", loaded.tree()), format!("{:#?}", pyrowan::parse(text).tree()));
    assert_eq!(loaded.ast().unwrap().root(), pyrowan::parse(text).ast().unwrap().root());
}

#[test]
fn any_rule_can_be_the_start() {
    let create_parser = |rule| Parser::new().rule(rule).unwrap();
    assert_tree(
        &create_parser("expr"),
        "a, 1  # note\n\n",
        "fragment(testlist(name(a) , number(1)))",
    );
    assert_tree(&create_parser("stmt"), "pass\n", "fragment(pass_stmt(pass))");
    assert_tree(
        &create_parser("pattern"),
        "[*a]",
        "fragment(sequence_pattern([ star_pattern(* a) ]))",
    );
    assert_tree(
        &create_parser("parameters"),
        "(a, /)",
        "fragment(parameters(( param(a) , slash(/) )))",
    );
    assert_tree(&create_parser("_arguments"), "a, b", "fragment(name(a) , name(b))");
    for (rule, text) in [("expr", "a b"), ("expr", ""), ("expr", "lambda"), ("stmt", "a\nb\n")] {
        let parsed = create_parser(rule).parse(text);
        assert!(!parsed.check().is_ok(), "{text:?}");
        assert_eq!(parsed.syntax().to_string(), text);
    }
    for rule in Grammar::python().rules() {
        let parsed = Parser::new().rule(rule).unwrap().parse("a: (b\n  if");
        assert!(parsed.ast().is_err(), "{rule}");
    }
}

#[test]
fn an_unknown_rule_gets_suggestions() {
    let get_error = |rule| Parser::new().rule(rule).unwrap_err().to_string();
    expect![[r#"the grammar has no rule "funcdfe"; did you mean 'funcdef'?"#]]
        .assert_eq(&get_error("funcdfe"));
    assert_eq!(
        get_error("call"),
        r#""call" is a kind of node, not a rule; did you mean 'primary'?"#
    );
    assert_eq!(get_error("zzz\n"), r#"the grammar has no rule "zzz\n""#);
}
