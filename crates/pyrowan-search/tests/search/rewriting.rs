use pyrowan::{Pattern, Rule, parse, parse_bytes};

use crate::{build_rule, check_rewrite, check_rules, get_skip_reason};

#[test]
fn captures_get_parentheses_only_where_needed() {
    check_rewrite(
        "self.assertEqual($A, $B)",
        "assert $A == $B",
        &[
            ("self.assertEqual(1 in [1], True)", "assert (1 in [1]) == True"),
            ("self.assertEqual(a + b, not c)  # why", "assert a + b == (not c)  # why"),
            ("if x: self.assertEqual(a, b); y", "if x: assert a == b; y"),
            ("self.assertEqual(a,  # why\n  'b'\n  'c')", "# why\nassert a == ('b'\n  'c')"),
        ],
    );
    check_rewrite(
        "$X.count()",
        "len($X)",
        &[("(a + b).count()", "len(a + b)"), ("f'{a.count()}'", "f'{len(a)}'")],
    );
    check_rewrite("$A or $B", "$B or $A", &[("(a and b) or c", "c or (a and b)")]);
    check_rewrite("a or $$$B", "not $$$B", &[("a or b or c", "not (b or c)")]);
}

#[test]
fn nested_matches_are_all_rewritten() {
    check_rewrite("old($X)", "new($X)", &[("old(old(1) + old(2))", "new(new(1) + new(2))")]);
    check_rewrite("sq($X)", "$X * $X", &[("sq(sq(a))", "a * a * (a * a)")]);
    check_rewrite("first($X, $_)", "$X", &[("first(a, first(b, c))", "a")]);
    check_rewrite(
        "with lock: $$$B",
        "$$$B",
        &[("with lock:\n    a\n    with lock: b  # why\nc", "a\nb  # why\nc")],
    );
    let (pattern, parsed) = (Pattern::new("old($X)").unwrap(), parse("old(old(1))"));
    let rewritten = parsed.rewrite_matches_with(&pattern, |pattern_match| {
        Some(format!("new({})", pattern_match.get("X")?.text()))
    });
    assert_eq!((rewritten.text(), rewritten.rewritten_count()), ("new(new(1))", 2));
}

#[test]
fn lists_get_the_commas_that_they_need() {
    check_rewrite(
        "f($$$A)",
        "g(x, $$$A)",
        &[("f()", "g(x)"), ("f(a for a in b)", "g(x, (a for a in b))")],
    );
    check_rewrite("f($$$A)", "g($$$A, x)", &[("f()", "g(x)"), ("f(a, k=1)", "g(a, x, k=1)")]);
    check_rewrite("f($$$A)", "g(k=1, $$$A)", &[("f(a, j=2)", "g(a, k=1, j=2)")]);
    check_rewrite("f($$$A, k=$_)", "f($$$A)", &[("f(a, k=1, j=2)", "f(a, j=2)")]);
    check_rewrite("[$$$A]", "($$$A)", &[("[]", "()"), ("[a]", "(a,)"), ("[a, b]", "(a, b)")]);
    check_rewrite(
        "f($$$A)",
        "return $$$A",
        &[("f()", "return"), ("f(a,\n  b)", "return (a,\n  b)")],
    );
    check_rewrite("{$$$A, 'k': $_, $$$B}", "{$$$A, $$$B}", &[("{'k': 1, 'a': 2}", "{'a': 2}")]);
}

#[test]
fn layout_and_comments_are_kept() {
    let text = "x = old(  # why\n    a,  # first\n    k=1,  # second\n)";
    check_rewrite("old($$$A)", "new($$$A)", &[(text, &text.replace("old", "new"))]);
    for (pattern, replacement, expected) in [
        ("old($A, k=$_)", "new($A)", "# second\nx = new(  # why\n    a,  # first\n)"),
        (
            "old($$$A)",
            "new($$$A, j=2)",
            "x = new(  # why\n    a,  # first\n    k=1,  # second\n    j=2,\n)",
        ),
        ("old($A, k=$K)", "new($K, j=$A)", "# why\n# first\n# second\nx = new(1, j=a)"),
        (
            "old($A, k=$K)",
            "new(0, $A, j=$K)",
            "# why\nx = new(\n    0,\n    a,  # first\n    j=1,  # second\n)",
        ),
    ] {
        check_rewrite(pattern, replacement, &[(text, expected)]);
    }
}

#[test]
fn parentheses_of_an_import_and_blank_lines_of_a_block_are_kept() {
    let text =
        "from old import (\n    a,  # why\n    b,\n)\nfrom old import (c)\nfrom old import *";
    check_rewrite(
        "from old import $$$A",
        "from new import $$$A",
        &[(text, &text.replace("old", "new"))],
    );
    let text = "class A(object):  # why\n\n    # first\n    x = 1";
    check_rewrite("class $C(object):", "class $C:", &[(text, &text.replace("(object)", ""))]);
}

#[test]
fn each_branch_of_an_elif_chain_is_rewritten() {
    let text = "def f():\n    if a():\n        b\n    elif a():  # why\n        c\n\n        d\n    elif a():\n        e  # one\n    else:\n        g  # two";
    check_rewrite(
        "if a(): $$$A\nelse: $$$B",
        "if x: $$$A\nelse: $$$B",
        &[(text, &text.replace("a()", "x"))],
    );
    check_rewrite("a = $X\n$S", "b = $X\n$S", &[("a = 1\n\n# why\nc", "b = 1\n\n# why\nc")]);
}

#[test]
fn two_comments_do_not_share_a_line() {
    let text = "try:\n    a  # one\nexcept E:\n    pass  # two";
    check_rewrite(
        "try: $$$A\nexcept $E: pass",
        "with suppress($E): $$$A",
        &[(text, "# two\nwith suppress(E):\n    a  # one")],
    );
}

#[test]
fn blocks_are_indented() {
    let text = "def f():\n\twith a as b:  # why\n\t\tx = '''\n\t\t'''\n\t\t# last\n\ty";
    check_rewrite(
        "with $C as $V: $$$B",
        "$V = $C\ntry:\n    $$$B\nfinally:\n    $V.close()",
        &[(
            text,
            "def f():\n\tb = a\n\ttry:  # why\n\t\tx = '''\n\t\t'''\n\t\t# last\n\tfinally:\n\t\tb.close()\n\ty",
        )],
    );
    check_rewrite(
        "while True: $$$B",
        "while 1: $$$B",
        &[("while True:\n  a", "while 1:\n  a"), ("while True: a", "while 1: a")],
    );
    check_rewrite("f($X)", "a = $X\ng(a)", &[("if x: f(1)", "if x:\n    a = 1\n    g(a)")]);
    check_rewrite(
        "if a:\n  log()\n  $$$B",
        "if a:\n  $$$B",
        &[("if a:\n    log()", "if a:\n    pass")],
    );
    check_rewrite(
        "$V = $X\nreturn $V",
        "return $X",
        &[("def f():\n  a = 1  # why\n  return a", "def f():\n  # why\n  return 1")],
    );
}

#[test]
fn empty_replacement_deletes() {
    check_rewrite(
        "log($$$)",
        "",
        &[("if a:\n    log(1)\nb", "if a:\n    pass\nb"), ("f(a, log())", "f(a)")],
    );
    check_rewrite("@old", "", &[("@old\n@d\ndef f(): pass", "@d\ndef f(): pass")]);
}

#[test]
fn clauses_are_rewritten() {
    check_rewrite(
        "except: $$$B",
        "except Exception: $$$B",
        &[("try: a\nexcept:\n    b  # why\nc", "try: a\nexcept Exception:\n    b  # why\nc")],
    );
    let text = "if not a:\n    b\nelif not c:\n    d\nelse:\n    e  # why";
    check_rewrite(
        "if not $T: $$$A\nelse: $$$B",
        "if $T is None: $$$A\nelse: $$$B",
        &[(text, &text.replace("not a", "a is None").replace("not c", "c is None"))],
    );
    check_rewrite(
        "if not $T: $$$A",
        "$T or f()",
        &[("if a: b\nelif not c: d", "if a: b\nelse:\n    c or f()")],
    );
}

#[test]
fn unmentioned_parts_of_a_definition_are_kept() {
    let text = "class A:\n    @a  # why\n    @b\n    async def old[T](self, x: int) -> T:\n        return x";
    check_rewrite(
        "def old($$$P): $$$B",
        "def new($$$P): $$$B",
        &[(text, &text.replace("old", "new"))],
    );
    check_rewrite(
        "def $F(self, x):",
        "def $F(self, x, y):",
        &[(text, &text.replace("int", "int, y"))],
    );
    check_rewrite(
        "@b\ndef $F($$$P): $$$B",
        "@c\ndef $F($$$P): $$$B",
        &[(text, &text.replace("@b", "@c"))],
    );
    check_rewrite(
        "class $C(object):",
        "class $C:",
        &[("@d\nclass A(object):  # why\n  x = 1", "@d\nclass A:  # why\n  x = 1")],
    );
    check_rewrite(
        "def $F($A): return $X",
        "$F = lambda $A: $X",
        &[("def f(a): return a, 1", "f = lambda a: (a, 1)")],
    );
    let reason = get_skip_reason(
        build_rule("def $F(): return $X", "$F = lambda: $X"),
        "@d\ndef f(): return 1",
    );
    assert_eq!(reason, "the replacement would delete the definition's decorators");
}

#[test]
fn metavariables_are_filled_in_names_and_strings() {
    check_rewrite(
        "$O.get($N)",
        "$O.get_$N('$N', '$HOME')",
        &[("a.get(b)", "a.get_b('b', '$HOME')")],
    );
    assert!(
        get_skip_reason(build_rule("f($X)", "g('$X')"), "f('a')").starts_with("$X has a quote")
    );
}

#[test]
fn match_that_cannot_be_rewritten_is_reported_and_the_others_apply() {
    let parsed = parse("check(a)\nf(lambda: check(b))\ncheck(c)\n");
    let rewritten = parsed.apply_rules(&[build_rule("check($X)", "assert $X")]);
    assert_eq!(rewritten.text(), "assert a\nf(lambda: check(b))\nassert c\n");
    let [skipped] = rewritten.skipped() else { panic!("{rewritten:?}") };
    assert_eq!(&parsed.text()[skipped.range], "check(b)");
    assert!(
        skipped
            .reason
            .to_string()
            .ends_with("is an expression, but its replacement is a statement")
    );

    let parsed = parse("a.x = a.x\n");
    let rewritten = parsed.apply_rules(&[build_rule("$O.x", "get($O)")]);
    assert_eq!((rewritten.text(), rewritten.skipped().len()), ("a.x = get(a)\n", 1));
    assert_eq!(
        get_skip_reason(build_rule("f($$$A)", "f($$$A, k=1)"), "f(k=2)"),
        "the call would have the keyword argument k twice"
    );
    let rule = build_rule("check($X)", "assert re.match($X)").add_import("import re").unwrap();
    get_skip_reason(rule, "x = check(a)");
}

#[test]
fn rules_apply_in_one_pass() {
    let rules =
        [build_rule("a($X)", "b($X)"), build_rule("b($X)", "$X + 1"), build_rule("a(1)", "never")];
    check_rules(&rules, "b(a(b(1))) * a(1)", "(b(1 + 1) + 1) * b(1)");
}

#[test]
fn encoding_is_kept() {
    let parsed = parse_bytes(b"# coding: latin-1\rf('\xe9')\r");
    let rewritten = parsed.apply_rules(&[build_rule("f($X)", "g($X, 'ü')")]);
    assert_eq!(rewritten.to_bytes().unwrap(), b"# coding: latin-1\rg('\xe9', '\xfc')\r");
}

#[test]
fn invalid_replacement_has_a_message() {
    let get_message = |pattern, replacement| {
        Rule::new(Pattern::new(pattern).unwrap(), replacement).unwrap_err().to_string()
    };
    assert_eq!(get_message("f($X)", "g($Y)"), "the pattern does not capture $Y");
    assert!(get_message("f($X)", "g($X").starts_with("\"g($X\" is not valid Python"));
    assert!(get_message("class $C:", "$C = 1").starts_with("the pattern has no body"));
    assert_eq!(
        build_rule("a", "b").add_import("re").unwrap_err().to_string(),
        "\"re\" is not an import statement"
    );
}
