use pyrowan::{Pattern, parse};

use crate::{check_matches, check_pattern, describe_matches};

#[test]
fn matching_ignores_formatting_and_literal_spelling() {
    check_pattern(
        "f(a, 255)",
        &["f (  # why\n (a),\n 0xff,\n)", "(f)(a, 2_55)", "f(ａ, 255)"],
        &["f(a, 255.0)", "f(a)", "g(a, 255)"],
    );
    check_pattern(
        "'ab'",
        &["\"ab\"", "'a' '''b'''", r"u'\x61b'", "r'ab'"],
        &["b'ab'", "f'ab'", "'ab' 'c'"],
    );
    check_pattern("'$X'", &["'$X'"], &["'a'", "'_X'"]);
    check_pattern(
        "f'a{{{$X!r}b'",
        &["'a{' f\"{x !r}\" 'b'", r"f'\x61{{{x!r}b'"],
        &["f'a{{{x}b'", "f'a{x!r}b'"],
    );
    check_pattern("return a, b", &["return (a, b,)"], &["return [a, b]", "return"]);
    check_pattern("a[1:]", &["a[1::]"], &["a[:1]", "a[1]"]);
    check_pattern("a != None", &["a <> None", "a != None"], &["a == None", "a != None != b"]);
    check_pattern("$A + $B * c", &["a + (b * c)"], &["(a + b) * c"]);
    check_pattern(
        "with a, b: pass",
        &["with (a, b,):\n  pass"],
        &["with a: pass", "async with a, b: pass"],
    );
    check_pattern("print $$$A", &["print a, b"], &["print a,", "print >>f, a"]);
}

#[test]
fn metavariable_among_arguments_is_one_plain_positional() {
    check_pattern(
        "f($X)",
        &["f(a)", "f(a for a in b)", "f((a, b))"],
        &["f()", "f(*a)", "f(**a)", "f(k=a)", "f(a, b)", "f(a, k=1)"],
    );
    check_matches("f($X, $$$REST)", "f(a, *b, k=1)", &["f(a, *b, k=1) X=a REST=*b, k=1"]);
    check_matches("f($$$)", "f(f())", &["f(f())", "f()"]);
}

#[test]
fn keyword_argument_matches_in_any_position() {
    check_pattern("f($A, j=1, k=$V)", &["f(a, k=2, j=1)"], &["f(a, j=1)", "f(a, k=2, j=1, m=3)"]);
    check_matches("f($$$A, k=$V)", "f(a, k=1, j=2)", &["f(a, k=1, j=2) A=a, j=2 V=1"]);
    check_matches(
        "f($$$A, k=$V, $$$B)",
        "f(a, i=0, k=1, j=2)",
        &["f(a, i=0, k=1, j=2) A=a, i=0 V=1 B=j=2"],
    );
    check_matches("f($$$A, $LAST)", "f(a, b, k=1)", &["f(a, b, k=1) A=a, k=1 LAST=b"]);
    check_matches("f($K=True, $$$)", "f(a, j=1, k=True)", &["f(a, j=1, k=True) K=k"]);
}

#[test]
fn repeated_name_matches_equal_code() {
    check_pattern(
        "$X == $X",
        &["a.b(1, j=1, k='c') == (a . b)(0x1, k=\"c\", j=1)"],
        &["a == b", "f(a) == f(a, b)"],
    );
    check_pattern("$_ == $_", &["a == b"], &[]);
    check_pattern(
        "def $F($A): return $F($A)",
        &["def f(a: int): return f(a)"],
        &["def f(a): return g(a)"],
    );
    check_matches("f([$$$, $X, $$$], $X)", "f([a, b, c], b)", &["f([a, b, c], b) X=b"]);
    check_matches("[$$$A, $$$A]", "[1, 2, 1, 2]; [1, 2]", &["[1, 2, 1, 2] A=1, 2"]);
}

#[test]
fn sequence_matches_in_every_list() {
    check_matches(
        "{$$$, 'k': $V, $$$B}",
        "{a: 1, 'k': 2, **c, 'd': 3}",
        &["{a: 1, 'k': 2, **c, 'd': 3} V=2 B=**c, 'd': 3"],
    );
    check_pattern("{$$$X}", &["{}", "{a}", "{a: b}"], &["[]"]);
    check_pattern("x = ($$$X)", &["x = ()", "x = a, b"], &["x = (a)"]);
    check_pattern(
        "from m import $$$X",
        &["from m import *", "from m import (a, b as c)"],
        &["from .m import a"],
    );
    check_pattern("lambda $$$P: 0", &["lambda: 0", "lambda a, *b: 0"], &[]);
}

#[test]
fn definition_matches_with_parts_that_are_not_mentioned() {
    let text = "@a\n@b(1)\nasync def f[T](x: int) -> T:\n    return x";
    check_pattern("def f(x): $$$", &[text], &["def f(x=1): pass", "def f(x, y): pass"]);
    check_pattern("@b($$$)\ndef $F($$$): $$$", &[text], &["def f(): pass", "@a\ndef f(): pass"]);
    check_pattern(
        "async def $F($$$) -> T:",
        &[text],
        &["def f() -> T: pass", "async def f(): pass"],
    );
    check_pattern("class $C(Base)", &["@d\nclass A(Base): pass"], &["class A: pass"]);
    check_matches("@b($X)", text, &["@b(1) X=1"]);
}

#[test]
fn elif_is_an_if_in_an_else() {
    let text = "if a: b\nelif c: d\nelse: e\n";
    check_matches(
        "if $T: $_\nelse: $$$E",
        text,
        &["if a: b\nelif c: d\nelse: e T=a E=elif c: d\nelse: e", "elif c: d\nelse: e T=c E=e"],
    );
    check_pattern("if a: b\nelse:\n  if c: d\n  else: e", &[text], &[]);
    check_pattern("if $T: $$$\nelse: $$$", &["if a: b\nelse: c"], &["if a: b"]);
    check_pattern("if $T: $$$", &["if a: b"], &["if a: b\nelse: c"]);
}

#[test]
fn clauses_and_consecutive_statements_match() {
    check_matches(
        "except $E: pass",
        "try: a\nexcept A: pass\nexcept: pass\n",
        &["except A: pass E=A"],
    );
    check_matches(
        "$V = $X\nreturn $V",
        "def f():\n  a = 1\n  b = 2; return b\n",
        &["b = 2; return b V=b X=2"],
    );
    check_matches(
        "open()\n$$$B\nclose()",
        "open()\na\nb\nclose()\nclose()\n",
        &["open()\na\nb\nclose() B=a\nb"],
    );
}

#[test]
fn constraints_filter_matches() {
    let text = "def test_a():\n    f(a); f('b' 'c')\n    for x in y: f(1)\nf(a.b)\n";
    let create_pattern = || Pattern::new("f($X)").unwrap();
    let create_container = |text| Pattern::from_kind_or_code(text).unwrap();
    let join_matches = |pattern: Pattern| describe_matches(&pattern, text).join("; ");
    assert_eq!(
        join_matches(create_pattern().with_kind("X", "string|number").unwrap()),
        "f('b' 'c') X='b' 'c'; f(1) X=1"
    );
    assert_eq!(
        join_matches(create_pattern().with_predicate("$X", |text| text.contains('.')).unwrap()),
        "f(a.b) X=a.b"
    );
    assert_eq!(
        join_matches(create_pattern().not_inside(create_container("funcdef"))),
        "f(a.b) X=a.b"
    );
    assert_eq!(
        join_matches(
            create_pattern()
                .inside(create_container("def test_a():"))
                .inside(create_container("for $_ in y"))
        ),
        "f(1) X=1"
    );
    assert_eq!(
        describe_matches(&create_pattern().inside(create_pattern()), "f(f(1))"),
        ["f(1) X=1"]
    );
}

#[test]
fn broken_source_has_matches_in_its_valid_statements() {
    check_matches("f($X)", "a = = 1\nf(b)\nclass (:\n", &["f(b) X=b"]);
}

#[test]
fn several_sequences_do_not_take_exponential_time() {
    let text = format!(
        "f({})\n[{}]\n{}",
        "1, ".repeat(300),
        "[1, 1, 1, 1, 1, 1], ".repeat(31),
        "a\n".repeat(300)
    );
    for pattern in [
        format!("f({}2)", "$$$, 1, ".repeat(30)),
        format!("f({}2, $$$)", "$$$, ".repeat(30)),
        format!("[{}2]", "[$$$, 1, $$$], ".repeat(30)),
        format!("[{}2]", "[$$$, $X, $$$], ".repeat(30)),
        format!("{}pass", "a\n$$$\n".repeat(30)),
    ] {
        check_matches(&pattern, &text, &[]);
    }
}

#[test]
fn long_chain_does_not_overflow_the_stack() {
    let chain = format!("a{}", ".b()".repeat(20_000));
    let (pattern, text) = (Pattern::new("$X == $X").unwrap(), format!("{chain} == {chain} \n"));
    assert_eq!(parse(&text).search(&pattern).len(), 1);
}

#[test]
fn invalid_pattern_has_a_message() {
    let get_message = |text: &str| Pattern::new(text).unwrap_err().to_string();
    assert!(get_message("f($X").starts_with("\"f($X\" is not valid Python: "));
    assert_eq!(
        get_message("f($x)"),
        "\"$x\" is not a metavariable: write a whole upper-case name, such as $X or $$$ARGS"
    );
    assert!(get_message("get_$X()").starts_with("\"get_$X\" is not a metavariable"));
    assert_eq!(get_message("f($X, $$$X)"), "$X and $$$X cannot both be used");
    assert_eq!(get_message("$$$"), "the pattern has no code to match");
    assert_eq!(
        get_message(&format!("$X{}", ".a()".repeat(5000))),
        "the pattern has more than 100 levels"
    );
    let pattern = Pattern::new("f($X)").unwrap();
    assert_eq!(
        pattern.clone().with_kind("Y", "name").unwrap_err().to_string(),
        "the pattern does not capture $Y"
    );
    assert!(
        pattern.with_kind("X", "str").unwrap_err().to_string().starts_with("\"str\" is not a kind")
    );
}
