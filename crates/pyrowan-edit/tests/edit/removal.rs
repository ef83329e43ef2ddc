use std::assert_matches;

use pyrowan::RewriteError;

use crate::{check_replace, get_error};

#[track_caller]
fn check_remove(text: &str, nodes: &[&str], expected: &str) {
    check_replace(text, &nodes.iter().map(|&code| (code, "")).collect::<Vec<_>>(), expected);
}

#[test]
fn item_is_removed_with_its_separator() {
    check_remove("f(a, b, c=2)", &["b"], "f(a, c=2)");
    check_remove("f(a, b, c=2)", &["c=2", "b"], "f(a)");
    check_remove("f(a, b, c=2)", &["a", "c=2"], "f(b)");
    check_remove("f(a, b,)", &["a", "b"], "f()");
    check_remove("{a: 1, b: 2, **c}", &["b"], "{a: 1, **c}");
    check_remove("def f(a, b: int = 1): pass", &["b: int = 1"], "def f(a): pass");
    check_remove("from m import a, b as c", &["a"], "from m import b as c");
    check_remove("with a, b as c: pass", &["a"], "with b as c: pass");
    check_remove("a or b or c", &["c"], "a or b");
    check_remove("x = y = 1", &["y"], "x = 1");
    check_remove("def f[T](): pass", &["T"], "def f(): pass");
}

#[test]
fn tuple_stays_a_tuple() {
    check_remove("x = (a, b)", &["b"], "x = (a,)");
    check_remove("x = (a, b)", &["a"], "x = (b,)");
    check_remove("x = (a,)", &["a"], "x = ()");
    check_remove("return a, b", &["b"], "return a,");
}

#[test]
fn lines_are_removed_and_comments_stay() {
    let text = "f(\n    a,\n    b,  # why\n    c\n)";
    check_remove(text, &["a"], "f(\n    b,  # why\n    c\n)");
    check_remove(text, &["b"], "f(\n    a,\n    # why\n    c\n)");
    check_remove(text, &["c"], "f(\n    a,\n    b  # why\n)");
    check_remove("@a\n@b\ndef f(): pass", &["@a"], "@b\ndef f(): pass");
    check_remove(
        "if a:\n  b\nelse:  # why\n  c\nd",
        &["else:  # why\n  c"],
        "if a:\n  b\n# why\nd",
    );
    check_remove("if x:\n    f()  # why\n    b", &["f()"], "if x:\n    # why\n    b");
}

#[test]
fn optional_child_is_removed_with_its_token() {
    check_remove("def f(a: int = 1) -> str: pass", &["str", "1"], "def f(a: int): pass");
    check_remove("import a as b", &["b"], "import a");
    check_remove("assert a, b", &["b"], "assert a");
    check_remove("raise a from b", &["b"], "raise a");
    check_remove("return a", &["a"], "return");
    check_remove("x[a:b]", &["a"], "x[:b]");
    check_remove("async def f(): pass", &["async"], "def f(): pass");
}

#[test]
fn statement_without_items_is_removed() {
    check_remove("import a, b\nc", &["a", "b"], "c");
    check_remove("if x:\n    from m import (a,)", &["a"], "if x:\n    pass");
}

#[test]
fn required_child_is_rejected() {
    for text in ["N - b", "f(k=N)", "N.x", "{N}", "assert N, b", "a = b = N", "a < N"] {
        assert_matches!(get_error(text, &[("N", "")]), RewriteError::RequiredNode(_), "{text}");
    }
}
