//! `ast_hash`, `shape_hash` and `minhash`.

use std::collections::HashSet;

use expect_test::expect;
use pyrowan_extract::RecordKind::{Definitions, Files};

use crate::{check, create_extractor, format_rows};

/// Returns `column` of the first definition in `source`.
fn get_first(column: &str, source: &str) -> String {
    let rows = format_rows(&create_extractor(Definitions, column), source);
    let value = rows.lines().next().unwrap();
    assert_ne!(value, "-", "{source}");
    value.to_owned()
}

fn count_distinct(column: &str, sources: &[&str]) -> usize {
    sources.iter().map(|source| get_first(column, source)).collect::<HashSet<_>>().len()
}

/// Users store these values. A change to them breaks their tables.
#[test]
fn hashes_are_stable() {
    let source = "\
'Module.'
@a.b(c, *d, e=1.5)
async def f[T](g, /, h: int = 2j, *i, j=None, **k) -> T:
    'Doc.'
    import l.m, n as o
    try: del g[1:, ...]
    except* E as p: raise
    match h:
        case [q, *r] | {'s': q, **r} if q: return {t: u async for t, u in g if not t}
    return f'{g!r:>{h}}', b'v', 0x1_0000_0000_0000_0000, lambda w: w < True
";
    check(
        Definitions,
        "ast_hash shape_hash",
        source,
        expect![[r#"
        "9f2cb9832945ccd3c879311cfda6951c" "a30f15b5fa826f90724da0f6ca19eb29"
    "#]],
    );
    check(
        Files,
        "ast_hash shape_hash",
        source,
        expect![[r#"
        "437e795559c5b59d03bba86667d3635d" "cdb6e7b2c3d72bdb3342441ad3cef5bd"
    "#]],
    );
    expect!["[118552094, 8639990, 11838600, 20700201,"]
        .assert_eq(&get_first("minhash", source)[..40]);
}

#[test]
fn ast_hash_ignores_layout() {
    let sources = [
        "def f(a):\n    '''Doc.\n\n    More.'''\n    return a + 18446744073709551616, 'b'",
        "def f( a, ):  # c\n\t'Doc.\\n\\nMore.'; return ((a) + 0x10000000000000000, u\"\" 'b',)",
        "if x:\n  def ｆ(a):\n    \"\"\"\n    Doc.\n\n    More.\n    \"\"\"\n    return a+18446744073709551616,'\\x62'",
        "print x\ndef f(a):\n  'Doc.\\n\\nMore.'\n  return a + 18446744073709551616L, 'b'",
    ];
    assert_eq!(count_distinct("ast_hash", &sources), 1);
}

#[test]
fn ast_hash_differs_with_the_tree() {
    let bodies = [
        "pass",
        "'a'",
        "'b'",
        "'a'; pass",
        "pass; 'a'",
        "b'a'",
        "''",
        "1",
        "1.0",
        "True",
        "1j",
        "0",
        "None",
        "...",
        "a",
        "b",
        "a.b",
        "a, b",
        "[a, b]",
        "a + b",
        "a - b",
        "b + a",
        "a = b",
        "a: b",
        "(a): b",
        "a[b:]",
        "a[:b]",
        "f(a, b)",
        "f(a)(b)",
        "f(a=b)",
        "f(b=a)",
        "import a",
        "import a as a",
        "from a import b",
        "from .a import b",
        "{**a}",
        "{None: a}",
        "'\\ud800'",
        "'\\ud801'",
        "f'{a}'",
        "f'{a!r}'",
        "global a",
        "global b",
        "def g(): 'a'",
        "def g(): 'b'",
        "def h(): 'a'",
        "async def g(): 'a'",
        "lambda a: 0",
        "lambda *a: 0",
        "lambda *, a: 0",
    ];
    let sources = bodies.map(|body| format!("def f():\n    {body}\n"));
    assert_eq!(count_distinct("ast_hash", &sources.each_ref().map(String::as_str)), bodies.len());
}

#[test]
fn shape_hash_ignores_docstrings_and_local_names() {
    let sources = [
        "def f(a, b):\n 'Doc.'\n import m as c\n def d(): return a\n try: f([e for e in b])\n except E as g: c(d, g)",
        "def g(b, ﬁ):\n import m as x\n def y(): 'Doc.'; return b\n try: g([z for z in fi])\n except E as w: x(y, w)",
    ];
    assert_eq!(count_distinct("shape_hash", &sources), 1);
    assert_eq!(count_distinct("shape_hash", &["def f(): 'Doc.'", "def g(): pass"]), 1);
}

#[test]
fn shape_hash_keeps_which_variable_is_used() {
    let sources = [
        "def f(a, b): return a",
        "def f(a, b): return b",
        "def f(a, b): return c",
        "def f(a, b): return d",
        "def f(a, b): return f",
        "def f(a, b): return a.x",
        "def f(a, b): return a.y",
        "def f(): import a, b; return a",
        "def f(): import a, b; return b",
        "def f(): global a; a = 1",
        "def f(): global b; b = 1",
        "class A:\n def b(self): pass",
        "class A:\n def c(self): pass",
    ];
    assert_eq!(count_distinct("shape_hash", &sources), sources.len());
}

#[test]
fn minhash_estimates_similarity() {
    let create_source = |names: std::ops::Range<u32>| {
        format!(
            "def f():\n{}",
            names.map(|index| format!("    a{index} = b{index}\n")).collect::<String>()
        )
    };
    let signature = get_first("minhash", &create_source(0..100));
    let count_equal = |source: &str| {
        let other = get_first("minhash", source);
        signature.split(", ").zip(other.split(", ")).filter(|(left, right)| left == right).count()
    };
    assert_eq!(count_equal(&create_source(0..100).replace('\n', "  # c\n\n")), 128);
    // The Jaccard similarity is about 1/3.
    assert!((28..58).contains(&count_equal(&create_source(50..150))));
    assert!(count_equal(&create_source(100..200)) < 8);
}

#[test]
fn a_valid_definition_keeps_its_hashes_in_a_broken_file() {
    let extractor = create_extractor(Definitions, "ast_hash shape_hash");
    let sound_row = format_rows(&extractor, "def f(a): return a\n");
    assert_eq!(
        format_rows(&extractor, "def f(a): return a\ndef g(): b = = 1\n"),
        sound_row + "- -\n"
    );
}
