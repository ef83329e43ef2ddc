use std::assert_matches;

use pyrowan::{Edits, Grammar, Parser, PythonVersion, RewriteError, node, parse};

use crate::{check_replace, create_range, find_node, get_error, try_replace};

#[test]
fn parentheses_are_added_only_where_needed() {
    for (text, code, expected) in [
        ("not N or y", "a if b else c", "not (a if b else c) or y"),
        ("not N or y", "a < b", "not a < b or y"),
        ("N - c", "a - b", "a - b - c"),
        ("c - N", "a - b", "c - (a - b)"),
        ("N ** c", "-a", "(-a) ** c"),
        ("c ** N", "-a", "c ** -a"),
        ("N == c", "a in b", "(a in b) == c"),
        ("N or c", "a or b", "(a or b) or c"),
        ("N.real", "1", "(1).real"),
        ("N.real", "1.0", "1.0.real"),
        ("N()", "await a", "(await a)()"),
        ("f(N)", "a, b", "f((a, b))"),
        ("f(N)", "a := 1", "f(a := 1)"),
        ("f(k=N)", "a := 1", "f(k=(a := 1))"),
        ("f(N)", "yield", "f((yield))"),
        ("f(N)", "a for a in b", "f(a for a in b)"),
        ("f(N, c)", "a for a in b", "f((a for a in b), c)"),
        ("f(N)", "k=1", "f(k=1)"),
        ("x = N", "yield a", "x = yield a"),
        ("x = (N)", "a, b", "x = (a, b)"),
        ("x[N]", "a, b", "x[a, b]"),
        ("N", "a := 1", "(a := 1)"),
        ("[*N]", "a or b", "[*(a or b)]"),
        ("f(*N)", "a or b", "f(*a or b)"),
        ("[x for x in N]", "a if b else c", "[x for x in (a if b else c)]"),
        ("assert N", "a, b", "assert (a, b)"),
        ("with N: pass", "a, b", "with ((a, b)): pass"),
        ("with N as c: pass", "a, b", "with (a, b) as c: pass"),
        ("x = N", "a +\n    b", "x = (a +\n    b)"),
        ("f(N)", "a +\n  b", "f(a +\n  b)"),
        ("f(N, b)", "a  # why", "f(a  # why\n, b)"),
        ("match x:\n    case N | 2: pass", "1 as a", "match x:\n    case (1 as a) | 2: pass"),
    ] {
        check_replace(text, &[("N", code)], expected);
    }
}

#[test]
fn tokens_do_not_merge() {
    check_replace("not(a)or[b]", &[("(a)", "c"), ("[b]", "d")], "not c or d");
    check_replace("x = f()if a else b", &[("f()", "1.")], "x = 1. if a else b");
}

#[test]
fn new_operator_keeps_the_operands() {
    check_replace("a - b + c", &[("+", "*")], "(a - b) * c");
    check_replace("a * b * c ** d", &[("**", "+")], "a * b * (c + d)");
    check_replace("x = not a", &[("not", "")], "x = a");
}

#[test]
fn fstring_fields_stay_fields() {
    for (text, code, expected) in [
        ("f'{N}'", "{1: 2}[1]", "f'{ {1: 2}[1]}'"),
        ("f'{N}'", "lambda: 1", "f'{(lambda: 1)}'"),
        ("f'{a if b else N}'", "lambda: 1", "f'{a if b else (lambda: 1)}'"),
        ("f'{N:>3}'", "a := 1", "f'{(a := 1):>3}'"),
        ("f'{N}'", "a != b", "f'{a != b}'"),
        ("f'{N}'", "d['k']", "f'{d[\"k\"]}'"),
        ("f'''{N}'''", "d['k']", "f'''{d['k']}'''"),
        ("f'{N = }'", "a", "f'N = {a !r}'"),
        ("f'{N=:>3}'", "a", "f'N={a:>3}'"),
    ] {
        check_replace(text, &[("N", code)], expected);
    }
    check_replace("f'{a+b=}'", &[("a", "c"), ("b", "d")], "f'a+b={c+d!r}'");
    let parsed = Parser::new().python(PythonVersion::Py311).parse("f'{N}'");
    assert_matches!(
        try_replace(&parsed, &[("N", "'\\n'")]),
        Err(RewriteError::InvalidReplacement { .. })
    );
}

#[test]
fn nodes_in_a_replacement_get_parentheses_too() {
    check_replace(
        "eq(1 in [1], True)",
        &[("eq(1 in [1], True)", "assert «1 in [1]» == «True»")],
        "assert (1 in [1]) == True",
    );
    check_replace(
        "f(x for x in y)",
        &[("f(x for x in y)", "g(«x for x in y», 1)")],
        "g((x for x in y), 1)",
    );
    check_replace("2 * f(a + b)", &[("f(a + b)", "«a + b»")], "2 * (a + b)");
    check_replace("f(a +\n  b)", &[("f(a +\n  b)", "return «a +\n  b»")], "return (a +\n  b)");
    check_replace("f(k=1)", &[("f(k=1)", "g(j=2, «k=1»)")], "g(j=2, k=1)");
    check_replace("a in b", &[("a in b", "«b»«in»«a»")], "b in a");
    check_replace("f(a, b + c)", &[("a", "«b + c»"), ("b + c", "«a»")], "f(b + c, a)");
}

#[test]
fn nested_edits_all_apply() {
    check_replace(
        "old(old(1))",
        &[("old(old(1))", "new(«old(1)»)"), ("old(1)", "new(«1»)")],
        "new(new(1))",
    );
    check_replace(
        "old(old(1))",
        &[("old(old(1))", "new(old(1))"), ("old(1)", "new(1)")],
        "new(new(1))",
    );
    check_replace(
        "sq(inc(1))",
        &[("sq(inc(1))", "«inc(1)» ** 2"), ("inc(1)", "«1» + 1")],
        "(1 + 1) ** 2",
    );
    check_replace("f(a).g()", &[("f(a).g()", "g(«f(a)»)"), ("f(a)", "«a» + 1")], "g(a + 1)");
    check_replace("x = a", &[("a", "f(«a»)")], "x = f(a)");
    assert_matches!(get_error("f(a)", &[("f(a)", "g()"), ("a", "b")]), RewriteError::Overlap(..));
}

#[test]
fn long_chain_of_nested_edits() {
    let text = format!("a{}\n", ".f()".repeat(3000));
    let (parsed, mut edits) = (parse(&text), Edits::new());
    for call in parsed.root().find_all(node::CALL) {
        let receiver = call.field("function").unwrap().field("value").unwrap();
        edits.replace(&call, [receiver.into(), ".g()".into()]);
    }
    assert!(parsed.rewrite(&edits).unwrap() == text.replace('f', "g"));
}

#[test]
fn replacement_preserves_comments() {
    let call = "old(  # why\n        a,  # first\n    )";
    let text = format!("if x:\n    y = {call}  # end");
    check_replace(&text, &[(call, "new(«a»)")], &text.replace("old", "new"));
    check_replace(&text, &[(call, &call.replace("old", "new"))], &text.replace("old", "new"));
    check_replace(&text, &[(call, "«a»")], "if x:\n    # why\n    # first\n    y = a  # end");
    check_replace(
        "[\n  1,\n  f(  # why\n  ),\n]",
        &[("f(  # why\n  )", "2")],
        "[\n  1,\n  # why\n  2,\n]",
    );
    check_replace("x = 1 + \\\n  f(  # why\n)", &[("f(  # why\n)", "2")], "# why\nx = 1 + \\\n  2");
    check_replace("(a  # one\n .f())", &[("a  # one\n .f()", "«a».g()")], "(a  # one\n .g())");
    check_replace("if a:  # why\n    b\nc", &[("if a:  # why\n    b", "d")], "# why\nd\nc");
}

#[test]
fn statements_in_a_replacement_are_indented() {
    let statement =
        "with lock:  # why\n        # first\n        a = '''\n  text'''\n        b  # last";
    let text = format!("def f():\n    {statement}\n        # closing\n    c");
    let body = "\n        # first\n        a = '''\n  text'''\n        b";
    let statement = statement.trim_suffix("  # last");
    check_replace(
        &text,
        &[
            (statement, &format!("if x:\n    try:\n        «{body}»\n    finally:\n        y")),
            ("b", "p\nq"),
        ],
        "def f():\n    if x:\n        try:  # why\n            # first\n            a = '''\n  text'''\n            p\n            \
         q  # last\n            # closing\n        finally:\n            y\n    c",
    );
    check_replace(
        "if a: f(b)",
        &[("f(b)", "for c in «b»:\n    g(c)")],
        "if a:\n    for c in b:\n        g(c)",
    );
    check_replace("a = 1", &[("a = 1", "with b: «a = 1»")], "with b: a = 1");
}

#[test]
fn non_expression_nodes_accept_code_of_their_own_kind() {
    check_replace("def f(a): pass", &[("a", "b, c=1")], "def f(b, c=1): pass");
    check_replace("import a.b", &[("a.b", "c")], "import c");
    check_replace("x.a", &[("a", "b.c")], "x.b.c");
    check_replace(
        "class A:\n  @d\n  def f(): pass",
        &[("@d", "@e\n@g")],
        "class A:\n  @e\n  @g\n  def f(): pass",
    );
}

#[test]
fn invalid_replacement_is_rejected() {
    assert_matches!(
        get_error("x = N", &[("N", "assert a")]),
        RewriteError::StatementInExpression(_)
    );
    assert_matches!(get_error("N + 1", &[("N", "*a")]), RewriteError::InvalidReplacement { .. });
    assert_matches!(get_error("N = 1", &[("N", "f()")]), RewriteError::InvalidReplacement { .. });
    assert_matches!(
        get_error("'a' 'b'", &[("'b'", "(c)")]),
        RewriteError::InvalidReplacement { .. }
    );
    assert_eq!(
        get_error("a\nb = 1\n", &[("a", "c"), ("b = 1", "b = = 1")]).to_string(),
        "the replacement \"b = = 1\" is not valid at line 2, column 0 to 5"
    );
    assert_matches!(
        get_error("def f(*, a): pass", &[("a", "")]),
        RewriteError::InvalidResult { .. }
    );
}

#[test]
fn range_is_a_raw_edit() {
    let parsed = parse("f(a, b) * 2\n");
    let call = find_node(&parsed, "f(a, b)").range();
    assert_eq!(parsed.rewrite(Edits::new().replace(&call, "a + b")).unwrap(), "a + b * 2\n");
    assert_eq!(parsed.rewrite(Edits::new().remove(&create_range(2, 3))).unwrap(), "f(, b) * 2\n");
}

#[test]
fn broken_source_and_python2_can_be_edited() {
    check_replace("a = = 1\nN * 2", &[("N", "b + c")], "a = = 1\n(b + c) * 2");
    check_replace("print N", &[("N", "a, b")], "print (a, b)");
    check_replace("print a", &[("print a", "print(«a», end='')")], "print(a, end='')");
}

#[test]
fn precedence_comes_from_the_grammar() {
    let calculator = "~sum: product | sum '+' product -> add\n~product: atom | product '*' atom -> mul\n\
                      ~atom: NUMBER -> number | '(' sum ')' -> group\n";
    let parsed = Parser::new().grammar(&Grammar::load(calculator).unwrap()).parse("1 * 2 + 3 * 4");
    assert_eq!(try_replace(&parsed, &[("1", "5 + 6")]).unwrap(), "(5 + 6) * 2 + 3 * 4");
    assert_eq!(try_replace(&parsed, &[("1", "5 * 6")]).unwrap(), "5 * 6 * 2 + 3 * 4");
    assert_eq!(try_replace(&parsed, &[("3 * 4", "7 * «1 * 2»")]).unwrap(), "1 * 2 + 7 * (1 * 2)");

    let dialect = "@base python\nshift |= left=shift '|>' right=sum -> pipe\n";
    let parsed = Parser::new().grammar(&Grammar::load(dialect).unwrap()).parse("a + b < c\n");
    assert_eq!(
        try_replace(&parsed, &[("a", "x |> f"), ("c", "x |> g")]).unwrap(),
        "(x |> f) + b < x |> g\n"
    );
}
