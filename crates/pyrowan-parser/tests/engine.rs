//! The engine on a small grammar that is not Python's.

use pyrowan_parser::{Kind, Node, Parse, RecoveredTree, RecoveryMode, tables::SharedTables};
use pyrowan_tokenizer::{Options, Tokens, tokenize};

const GRAMMAR: &str = "
@recover file
file: _statement* ENDMARKER
_statement: binding | section
binding: &peek \"let\" NAME '=' sum NEWLINE
section: 'section' NAME ':' NEWLINE INDENT _statement+ DEDENT
~sum: atom | sum '+' atom -> add
~atom: NAME | NUMBER | '[' [sum (',' sum)*] ']' -> list
";

fn load_tables() -> SharedTables {
    SharedTables::Loaded(
        pyrowan_pgen::Grammar::compile(GRAMMAR).unwrap().languages()[0].tables().clone(),
    )
}

fn parse<'s>(tables: &SharedTables, text: &'s str, mode: RecoveryMode) -> RecoveredTree<'s> {
    let mut tokens = tokenize(text, tables.lexicon(), Options::default()).tokens;
    let mut parse = Parse { tables, rule: &tables.rules[0], guards: &mut |_, _: &Tokens, _| false };
    parse.parse_with_recovery(text, &mut tokens, mode, |_, _| true).unwrap()
}

/// Shows a node as `kind(...)`, and an inserted token as `^` and its kind. Layout is left out.
fn format_tree(node: Node) -> String {
    if node.is_token() {
        return if node.range().is_empty() {
            format!("^{}", node.name())
        } else {
            node.text().into()
        };
    }
    let children = node.children().filter(|child| !child.kind().is_layout());
    format!("{}({})", node.name(), Vec::from_iter(children.map(format_tree)).join(" "))
}

#[track_caller]
fn assert_tree(text: &str, expected: &str, error_count: usize) {
    let recovered = parse(&load_tables(), text, RecoveryMode::default());
    assert_eq!(format_tree(recovered.tree.root()), format!("file({expected})"));
    assert_eq!(recovered.errors.len(), error_count);
}

#[test]
fn left_recursion_nests_and_soft_keywords_are_names() {
    assert_tree("let let = a + 1 + b\n", "binding(let let = add(add(a + 1) + b))", 0);
}

#[test]
fn strict_parse_reports_the_token_and_what_was_expected() {
    let (tables, text) = (load_tables(), "let a = [1 2]\n");
    let mut tokens = tokenize(text, tables.lexicon(), Options::default()).tokens;
    let mut parse =
        Parse { tables: &tables, rule: &tables.rules[0], guards: &mut |_, _: &Tokens, _| false };
    let error = parse.parse_strict(text, &mut tokens).unwrap_err();
    assert_eq!(&text[tokens.range(error.token_index)], "2");
    assert_eq!(error.rule(&tables), Some("atom"));
    assert_eq!(tables.describe_any(&error.expected(&tables)), "']' or ','");
}

#[test]
fn missing_tokens_are_inserted() {
    assert_tree("let a = [1 2]\n", "binding(let a = list([ 1 error(^,) 2 ]))", 1);
    assert_tree("let a 1\n", "binding(let a error(^=) 1)", 1);
    assert_tree(
        "let a = [1 +",
        "binding(let a = list([ add(1 + error(^ERRORTOKEN)) error(^])))",
        1,
    );
}

#[test]
fn extra_tokens_are_skipped_or_replaced() {
    assert_tree("let a = 1 ] + 2\n", "binding(let a = add(1 error(]) + 2))", 1);
    assert_tree("let a = 1 + 2 ]\n", "binding(let a = add(1 + 2) error(]))", 1);
    assert_tree("let a = [$]\n", "binding(let a = list([ error($ ^ERRORTOKEN) ]))", 1);
}

#[test]
fn block_of_a_rule_that_is_no_recovery_point_is_resumed() {
    assert_tree(
        "section a:\n  + + +\n  let b = 1\nlet c = 2\n",
        "section(section a : error(+ + +) binding(let b = 1)) binding(let c = 2)",
        1,
    );
}

#[test]
fn errors_refer_to_the_tokens_of_the_source() {
    let recovered = parse(&load_tables(), "let a 1\nlet b = [2 3]\n", RecoveryMode::default());
    let (tokens, error) = (recovered.source_tokens(), recovered.errors[1]);
    assert_eq!(recovered.tree.tokens().len(), tokens.len() + 2);
    let get_text = |index| &recovered.tree.text()[tokens.range(index)];
    assert_eq!(
        [error.node_start, error.child_start, error.token_index].map(get_text),
        ["[", "2", "3"]
    );
}

#[test]
fn repair_is_the_same_on_each_side_of_a_checkpoint() {
    let (tables, broken_source) = (load_tables(), "section c:\n  let d = [3 4] + [5, 6]\n");
    let format_last_statement = |text: &str| {
        let recovered = parse(&tables, text, RecoveryMode::default());
        format_tree(recovered.tree.root().child_nodes().last().unwrap())
    };
    let expected = format_last_statement(broken_source);
    assert!(expected.contains("3 error(^,) 4"), "{expected}");
    // With lines of five and of seven tokens, the first checkpoint is at each token of the statement.
    for (short_count, long_count) in
        (90..160).flat_map(|count| (0..5).map(move |other| (count, other)))
    {
        let padding = "let a = 1\n".repeat(short_count) + &"let a = 1 + 2\n".repeat(long_count);
        assert_eq!(format_last_statement(&(padding + broken_source)), expected);
    }
}

#[test]
fn whole_statement_mode_makes_one_error_node() {
    let recovered =
        parse(&load_tables(), "let a = [1 2]\nlet b = 3\n", RecoveryMode::WholeStatement);
    assert_eq!(
        format_tree(recovered.tree.root()),
        "file(error(let a = [ 1 2 ]) binding(let b = 3))"
    );
}

#[test]
fn many_errors_are_counted_and_exhaust_the_search() {
    let text = "let a = [1 2]\n".repeat(70_000);
    let recovered = parse(&load_tables(), &text, RecoveryMode::default());
    assert_eq!((recovered.errors.len(), recovered.omitted_error_offsets.len()), (65_536, 4_464));
    let statements = Vec::from_iter(recovered.tree.root().children());
    assert_eq!(statements.len(), 70_001);
    assert_eq!(statements[0].name(), "binding");
    assert_eq!(statements[69_999].kind(), Kind::ERROR);
}
