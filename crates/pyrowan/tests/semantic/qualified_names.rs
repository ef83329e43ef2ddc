use pyrowan::node;

/// Asserts the qualified names of the callee of the last call in `source`.
#[track_caller]
fn assert_callee(source: &str, expected: &[&str]) {
    let parsed = pyrowan::parse(source);
    let callee = parsed.root().find_all(node::CALL).last().unwrap().children().next().unwrap();
    let actual: Vec<_> =
        parsed.scopes().qualify_all(callee).into_iter().map(|name| name.name).collect();
    assert_eq!(actual, expected);
    assert_eq!(parsed.scopes().qualify(callee).is_some(), expected.len() == 1);
}

#[test]
fn imports_give_dotted_names() {
    assert_callee("import os.path\nos.path.exists()", &["os.path.exists"]);
    assert_callee("import os . path as p\n(p).exists()", &["os.path.exists"]);
    assert_callee("from a import b as _\ndef f(): _()", &["a.b"]);
    assert_callee("from .. import a\na.b()", &["..a.b"]);
    assert_callee("from .a import *\nb()", &[".a.b"]);
}

#[test]
fn aliases_are_followed() {
    assert_callee("import os\np = os.path\ndef f():\n j = p.join\n j()", &["os.path.join"]);
    assert_callee("import a\nclass C:\n a = a\n a.b()", &["a.b"]);
    assert_callee("open = open\nopen()", &["builtins.open"]);
}

#[test]
fn shadowed_names_are_local() {
    assert_callee("import os\ndef f(os): os.remove()", &["f.<locals>.os.remove"]);
    assert_callee("def len(): pass\nlen()", &["len"]);
    assert_callee("undefined()", &[]);
}

#[test]
fn later_binding_hides_earlier_ones() {
    assert_callee("from a import f\nfrom b import f\ndef g(): f()", &["b.f"]);
    assert_callee("from a import f\nf()\nfrom b import f", &["a.f"]);
    assert_callee("if x:\n from a import f\nelse:\n from b import f\n f()", &["b.f"]);
}

#[test]
fn conditional_bindings_are_all_listed() {
    assert_callee("try: import a as m\nexcept E: import b as m\nm.f()", &["a.f", "b.f"]);
    assert_callee("from a import f\nwhile x:\n f()\n from b import f", &["a.f", "b.f"]);
    assert_callee("from a import f\ndef g():\n global f\n from b import f\nf()", &["a.f", "b.f"]);
    assert_callee("try: import a\nexcept E: a = None\na.f()", &["a.f"]);
}

#[test]
fn import_with_a_syntax_error_names_no_module() {
    assert_callee("import .a as b\nb()", &["b"]);
    assert_callee("from a..b import c\nc()", &["c"]);
}

#[test]
fn cycle_of_aliases_terminates() {
    let parsed = pyrowan::parse("while x:\n a = b\n b = a\n");
    let last_name = parsed.root().find_all(node::NAME).last().unwrap();
    let names = parsed.scopes().qualify_all(last_name);
    assert!(matches!(&names[..], [only] if only.name == "a" || only.name == "b"));
}
