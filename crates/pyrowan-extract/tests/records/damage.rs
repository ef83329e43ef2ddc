//! The records of damaged and truncated source.

use expect_test::expect;
use pyrowan_extract::RecordKind::{Calls, Definitions, Files, Imports};

use crate::{check, create_extractor, format_rows};

#[test]
fn templated_names_are_null() {
    let source = include_str!("../../../../test-data/inputs/cookiecutter-names.py");
    check(
        Definitions,
        "name qualname kind parameters has_errors",
        source,
        expect![[r#"
        - "<unnamed>" "class" [] true
        "path" "<unnamed>.path" "method" ["self" "positional_or_keyword" - -] true
        - "<unnamed>" "class" [] true
        - "<unnamed>.<unnamed>" "method" ["self" "positional_or_keyword" - -] true
        "main" "main" "function" [] true
    "#]],
    );
    check(
        Imports,
        "module name has_errors",
        source,
        expect![[r#"
        "os" - false
        - "Engine" true
        "click" - false
    "#]],
    );
}

#[test]
fn a_header_that_is_not_python_is_an_unnamed_scope() {
    let source = "\
cdef class A:
    def method(self): pass
cpdef int b(int c):
    def nested(): pass
try:
    def guarded(): pass
def sound(): pass
";
    check(
        Definitions,
        "qualname kind has_errors",
        source,
        expect![[r#"
        "A" "class" true
        "A.method" "method" false
        "<unnamed>.nested" "function" true
        "guarded" "function" true
        "sound" "function" false
    "#]],
    );
}

#[test]
fn calls_in_a_damaged_statement_are_marked() {
    check(
        Calls,
        "callee has_errors",
        "x = f(a, g(b) h(c))\ni()\n",
        expect![[r#"
        "f" true
        "g" true
        "h" true
        "i" false
    "#]],
    );
}

#[test]
fn each_prefix_keeps_its_definitions_and_invents_no_call() {
    let source = "\
class A(B):
    def f(self, size=1):
        \"\"\"Args:
            size (int): the size
        \"\"\"
        return g(size, 'h(i)')
";
    let (definitions, calls) =
        (create_extractor(Definitions, "qualname"), create_extractor(Calls, "callee"));
    for end in "class A(".len()..source.len() {
        let prefix = &source[..end];
        let expected = if prefix.contains("def f") { "\"A\"\n\"A.f\"\n" } else { "\"A\"\n" };
        assert!(format_rows(&definitions, prefix).starts_with(expected), "{prefix}");
        assert!(matches!(&*format_rows(&calls, prefix), "" | "\"g\"\n"), "{prefix}");
    }
}

#[test]
fn truncated_source_is_incomplete() {
    let extractor = create_extractor(Files, "status incomplete");
    let rows = ["f(a)", "f(a,", "f(a,,"].map(|source| format_rows(&extractor, source));
    assert_eq!(rows.concat(), "\"ok\" false\n\"broken\" true\n\"broken\" false\n");
}

#[test]
fn every_tag_of_a_large_template_is_skipped() {
    let source = "{% a %}\n".repeat(410_000) + "f()\n";
    let parsed = pyrowan::parse(&source);
    assert!(parsed.errors()[0].to_string().starts_with("a template tag is not Python"));
    assert_eq!(parsed.root().children().filter(|child| !child.is_token()).count(), 1);
}

#[test]
fn pasted_spaces_and_quotes_keep_their_records() {
    let source = include_str!("../../../../test-data/inputs/pasted-nbsp-quotes.py");
    let get_rows = |kind, columns| format_rows(&create_extractor(kind, columns), source);
    assert_eq!(get_rows(Imports, "module"), "\"json\"\n");
    assert_eq!(get_rows(Calls, "callee"), "\"json.load\"\n\"open\"\n\"store\"\n\"print\"\n");
    assert!(get_rows(Definitions, "qualname has_errors").starts_with("\"load\" true\n"));
}

#[test]
fn misindented_methods_keep_their_scope() {
    let extractor = create_extractor(Definitions, "qualname has_errors");
    let mixed_tabs =
        "class A:\n\tdef a():\n\t\tpass\n    def b():\n        pass\n\tdef c():\n\t\tpass\n";
    assert_eq!(
        format_rows(&extractor, mixed_tabs),
        "\"A\" true\n\"A.a\" false\n\"A.b\" true\n\"A.c\" false\n"
    );
    let without_class = "    def a():\n        pass\n    def b():\n        pass\n";
    assert_eq!(format_rows(&extractor, without_class), "\"a\" true\n\"b\" true\n");
}
