//! The lowering of a dialect's nodes.

use pyrowan::{
    Grammar, Node, Parser, PythonVersion,
    ast::{self, Expr, ExprContext, Hooks, Lowering},
    node, parse,
};

fn create_dialect_parser(rules: &str) -> Parser {
    Parser::new().grammar(&Grammar::load(&format!("@base python\n{rules}\n")).unwrap())
}

fn collect_error_messages(parser: &Parser, text: &str) -> Vec<String> {
    parser.parse(text).errors().iter().map(ToString::to_string).collect()
}

#[test]
fn lowering_rejects_python_node_with_unexpected_children() {
    let cases = [
        ("break_stmt |= 'break' 'if' test", "break if x", "break_stmt"),
        ("return_stmt |= 'return' value=testlist 'when' test", "return a when b", "return_stmt"),
        (
            "test |= test=or_test '?' body=or_test '!' orelse=test -> conditional",
            "c ? x ! y",
            "conditional",
        ),
        (
            "funcdef |= 'static' 'def' _heading parameters=parameters ':' body=suite",
            "@d\nstatic def f(): pass",
            "funcdef",
        ),
        ("_entry |= '=' NAME", "{=a, b: c}", "dict"),
        ("_entry |= short\nshort: '=' NAME", "{=a, b: c}", "dict"),
        ("name |= '$' NAME", "$a = 1", "name"),
        ("param |= '$' name=NAME", "def f($a): pass", "param"),
        ("primary |= value=primary '?' '.' name=NAME -> attribute", "a?.b = 1", "attribute"),
        ("string |= '$' STRING", "'a' $'b'", "string"),
        ("_line |= 'static' body=compound_stmt", "static class A: pass", "file_input"),
    ];
    for (rules, text, offending_name) in cases {
        let parser = create_dialect_parser(rules);
        let parsed = parser.parse(text);
        assert_eq!(parsed.errors(), [], "{rules}");
        let message = format!(
            "cannot lower node '{offending_name}': the Python AST has no such class; implement `Hooks::stmt` or `Hooks::expr`"
        );
        assert_eq!(parsed.ast().unwrap_err()[0].to_string(), message);

        let python = include_str!("every_node.py");
        let dump = |parsed: pyrowan::Parsed| parsed.ast().unwrap().to_string();
        assert!(dump(parser.parse(python)) == dump(parse(python)), "{rules}");
    }
}

#[test]
fn code_inside_and_around_a_dialect_node_is_validated() {
    let parser = create_dialect_parser(
        "compound_stmt |= 'unless' namedexpr_test ':' suite -> unless
small_stmt |= 'defer' small_stmt -> defer
atom |= '$' '(' test ')' -> shell
parameter |= '$' NAME -> injected
closed_pattern |= '$' NAME -> pinned",
    );
    let expected = collect_error_messages(&Parser::new(), "f(a=1, b)");
    for text in [
        "unless f(a=1, b): pass",
        "defer f(a=1, b)",
        "x = $(f(a=1, b))",
        "$(x) + f(a=1, b)",
        "def g($x): f(a=1, b)",
        "match x:\n case $y: f(a=1, b)",
    ] {
        assert_eq!(collect_error_messages(&parser, text), expected, "{text}");
    }
    let requires = parser.parse("unless (y := 1): pass").check().requires;
    assert_eq!(requires, Some(PythonVersion::Py38));
}

#[test]
fn a_start_rule_is_validated_as_in_a_file() {
    for (rule, text, prefix, suffix) in [
        ("parameters", "(a=1, b)", "def f", ": pass"),
        ("parameters", "(*a, *b, /)", "def f", ": pass"),
        ("suite", "f() = 1", "if a: ", ""),
        ("else_clause", "else: f() = 1", "if a: b\n", ""),
        ("decorator", "@f(a=1, b)\n", "", "class A: pass"),
        ("pattern", "{**_}", "match a:\n case ", ": pass"),
    ] {
        let expected = collect_error_messages(&Parser::new(), &format!("{prefix}{text}{suffix}"));
        assert!(!expected.is_empty());
        assert_eq!(collect_error_messages(&Parser::new().rule(rule).unwrap(), text), expected);
    }
}

#[test]
fn a_misspelt_rule_of_the_base_gets_a_suggestion() {
    let errors = Grammar::load("@base python\nsmal_stmt |= 'x'\n").unwrap_err().to_string();
    assert!(errors.contains("undefined rule 'smal_stmt'; did you mean 'small_stmt'"), "{errors}");
}

/// Lowers `$a` to the name `a`.
struct SigilHooks;

impl Hooks for SigilHooks {
    fn expr<'a>(&self, lowering: &mut Lowering<'a>, node: Node<'a>) -> Option<Expr<'a>> {
        self.target(lowering, node, ExprContext::Load)
    }

    fn target<'a>(
        &self,
        lowering: &mut Lowering<'a>,
        node: Node<'a>,
        ctx: ExprContext,
    ) -> Option<Expr<'a>> {
        let name = Some(node).filter(|node| node.name() == "variable")?.field("name")?;
        Some(lowering.alloc(ast::Name { range: node.range(), id: name.text(), ctx }))
    }
}

#[test]
fn lowering_reports_unsupported_dialect_expression() {
    let parser = create_dialect_parser("atom |= '$' name=NAME -> variable");
    let python = parse(include_str!("every_node.py"));
    let (expected, mut rejecting_parents) = (python.ast().unwrap().to_string(), Vec::new());
    for name in python.root().find_all(node::NAME) {
        let mut text = python.text().to_owned();
        text.insert(name.range().start().into(), '$');
        let parsed = parser.parse(&text);
        assert!(parsed.ast().is_err(), "{text}");
        match parsed.ast_with(&SigilHooks) {
            // A field of a t-string records its text, and only a plain name is a simple target.
            Ok(ast) => {
                let dump = ast.to_string().replace('$', "").replace("simple=0", "simple=1");
                assert!(dump == expected, "{text}");
            }
            Err(_) => rejecting_parents.push(name.parent().unwrap().name()),
        }
    }
    assert_eq!(rejecting_parents, ["named_expr", "except_clause"]);

    let fragment = parser.rule("test").unwrap().parse("$a");
    let root = format!("{:?}", fragment.ast_with(&SigilHooks).unwrap());
    assert_eq!(root, "Expression(body=Name(id='a'))");
}
