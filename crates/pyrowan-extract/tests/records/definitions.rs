use expect_test::expect;
use pyrowan_extract::RecordKind::Definitions;

use crate::check;

#[test]
fn definitions_are_found_at_any_depth() {
    let source = "\
@a.b(1)
# why
@c
async def f():
    class K:
        if x:
            def m(self): pass
    global g, G
    def g():
        def h(): pass
    class G: pass  # done
    # tail

class _C:
    global _C__p
    def __p(): pass
    def ﬁ(): pass;
";
    let columns = "kind qualname is_async decorators start_line header_line end_line";
    check(
        Definitions,
        columns,
        source,
        expect![[r#"
        "function" "f" true ["a.b(1)", "c"] 1 4 11
        "class" "f.<locals>.K" false [] 5 5 7
        "method" "f.<locals>.K.m" false [] 7 7 7
        "function" "g" false [] 9 9 10
        "function" "g.<locals>.h" false [] 10 10 10
        "class" "G" false [] 11 11 11
        "class" "_C" false [] 14 14 17
        "method" "__p" false [] 16 16 16
        "method" "_C.fi" false [] 17 17 17
    "#]],
    );
}

#[test]
fn headers_are_split_into_columns() {
    let source = "\
def f[T: int = str, *Ts, **P](a, b=1, /, c: 'x' = (2), *d: *Ts, e, **g: int) -> list[T] : ...
def k(*, a): ...
class C[T](A, *bases, metaclass=M, **more): ...
class D: ...
";
    let columns = "signature type_parameters parameters returns bases class_keywords";
    check(
        Definitions,
        columns,
        source,
        expect![[r#"
        "def f[T: int = str, *Ts, **P](a, b=1, /, c: 'x' = (2), *d: *Ts, e, **g: int) -> list[T]" ["T" "type_var" "int" "str", "Ts" "type_var_tuple" - -, "P" "param_spec" - -] ["a" "positional_only" - -, "b" "positional_only" - "1", "c" "positional_or_keyword" "'x'" "(2)", "d" "var_positional" "*Ts" -, "e" "keyword_only" - -, "g" "var_keyword" "int" -] "list[T]" [] []
        "def k(*, a)" [] ["a" "keyword_only" - -] - [] []
        "class C[T](A, *bases, metaclass=M, **more)" ["T" "type_var" - -] [] - ["A", "*bases"] ["metaclass" "M", - "more"]
        "class D" [] [] - [] []
    "#]],
    );
}

#[test]
fn docstrings_are_cleaned_as_cpython_cleans_them() {
    let source = "\
def a():\r
    '''  First.\r
\r
      More.\r
\tLast.\r
    '''\r
def b(): ('one ' \"two\\N{BULLET}\\ud800\")
def c(): b'bytes'
def d(): f'formatted'
def e(): 'a' 'b'.upper()
def g(): ''
def h(): '\\n\\n  x\\n'
";
    check(
        Definitions,
        "name docstring",
        source,
        expect![[r#"
        "a" "First.\n\nMore.\n  Last."
        "b" "one two•�"
        "c" -
        "d" -
        "e" -
        "g" ""
        "h" "x"
    "#]],
    );
}

#[test]
fn code_stays_valid_without_its_docstring() {
    let source = "\
def a():
    '''Doc.'''
    return 1
def b():
    'Doc.'
def c(): 'Doc.'; return 1
def d():
    'Doc.'  # noqa
    return 1
class E:
    'Doc.';
    def f(self): 'Kept in E.'
";
    check(
        Definitions,
        "code_without_docstring",
        source,
        expect![[r#"
        "def a():\n    return 1"
        "def b():\n    pass"
        "def c(): return 1"
        "def d():\n    # noqa\n    return 1"
        "class E:\n    def f(self): 'Kept in E.'"
        "def f(self): pass"
    "#]],
    );
}

#[test]
fn offsets_count_the_decoded_text() {
    let columns = "start_byte end_byte start_char end_char code";
    check(
        Definitions,
        columns,
        b"# coding: latin-1\n'\xe9'\ndef \xe9(): 1\n",
        expect![[r#"
        23 34 22 32 "def é(): 1"
    "#]],
    );
    check(
        Definitions,
        columns,
        "\u{feff}def f(): '🐍'",
        expect![[r#"
        3 18 1 13 "def f(): '🐍'"
    "#]],
    );
}

#[test]
fn python_2_is_read() {
    let source = "def f(a, (b, c)=(1, 2)):\n    'caf\\xc3\\xa9'\n    print a\n";
    check(
        Definitions,
        "parameters docstring has_errors",
        source,
        expect![[r#"
        ["a" "positional_or_keyword" - -, "(b, c)" "positional_or_keyword" - "(1, 2)"] "café" false
    "#]],
    );
}

#[test]
fn broken_definitions_keep_their_rows() {
    let source = "\
def good(): pass
def header(a, b c) -> int:
    'Doc.'
def colon(a)  # here
    pass
class Body(A):
    def bad(self):
        x = = 1
    def fine(self): pass
def (nameless):
    def inner(): pass
def target():
    f() = 1
@ = 1
def decorated(): pass
def empty():
def last(): pass
def cut():";
    let columns = "qualname has_errors start_line end_line signature parameters returns docstring";
    check(
        Definitions,
        columns,
        source,
        expect![[r#"
            "good" false 1 1 "def good()" [] - -
            "header" true 2 3 "def header(a, b c) -> int" ["a" "positional_or_keyword" - -, "b" "positional_or_keyword" - -, "c" "positional_or_keyword" - -] "int" "Doc."
            "colon" true 4 5 "def colon(a)" ["a" "positional_or_keyword" - -] - -
            "Body" true 6 9 "class Body(A)" [] - -
            "Body.bad" true 7 8 "def bad(self)" ["self" "positional_or_keyword" - -] - -
            "Body.fine" false 9 9 "def fine(self)" ["self" "positional_or_keyword" - -] - -
            "<unnamed>" true 10 11 "def (nameless)" ["nameless" "positional_or_keyword" - -] - -
            "<unnamed>.<locals>.inner" true 11 11 "def inner()" [] - -
            "target" true 12 13 "def target()" [] - -
            "decorated" true 14 15 "def decorated()" [] - -
            "empty" true 16 16 "def empty()" [] - -
            "last" false 17 17 "def last()" [] - -
            "cut" true 18 18 "def cut()" [] - -
        "#]],
    );
}

#[test]
fn an_error_belongs_to_the_definition_that_has_its_cause() {
    let source = "\
def unindented():
'Doc.'
    pass
def unfinished():
    try:
        x
def after_try():
    pass
class A:
    def stray(self):
        x = 1
return x
    def after_stray(self):
        pass
";
    check(
        Definitions,
        "qualname has_errors",
        source,
        expect![[r#"
            "unindented" true
            "unfinished" true
            "after_try" false
            "A" true
            "A.stray" true
            "A.after_stray" false
        "#]],
    );
}

#[test]
fn a_header_without_its_colon_keeps_the_docstring() {
    let source = "\
def f(a)
    'F.'
class C  # here
    'C.'
    x = 1
def g() -> int x
    'G.'
def h():
    x = = 1
    'Not the first statement.'
";
    check(
        Definitions,
        "name docstring code_without_docstring",
        source,
        expect![[r#"
            "f" "F." "def f(a)\n    pass"
            "C" "C." "class C  # here\n    x = 1"
            "g" "G." "def g() -> int x\n    pass"
            "h" - "def h():\n    x = = 1\n    'Not the first statement.'"
        "#]],
    );
}

#[test]
fn ids_distinguish_definitions_with_one_qualname() {
    let source = "\
from typing import overload as signature
class A:
    @signature
    def f(self): ...
    @typing.overload
    def f(self): ...
    @other
    def f(self):
        def g(): ...
";
    check(
        Definitions,
        "id parent_id qualname is_overload",
        source,
        expect![[r#"
        0 - "A" false
        1 0 "A.f" true
        2 0 "A.f" true
        3 0 "A.f" false
        4 3 "A.f.<locals>.g" false
    "#]],
    );
}

#[test]
fn public_names_follow_underscores_and_exports() {
    let source = "\
class A:
    def __init__(self): ...
    def _b(self): ...
    def c(self):
        def d(): ...
class _E:
    def f(self): ...
def g(): ...
";
    let get_public_names = |exports: &str| {
        let extractor = crate::create_extractor(Definitions, "is_public qualname");
        let rows = crate::format_rows(&extractor, [exports, source].concat()).replace('"', "");
        rows.lines().filter_map(|row| row.strip_prefix("true ")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(get_public_names(""), "A A.__init__ A.c g");
    assert_eq!(get_public_names("__all__ = ['_E']\n__all__ += ['g']\n"), "_E _E.f g");
    assert_eq!(
        get_public_names("__all__ = ['_E'] + other.__all__\n"),
        "A A.__init__ A.c _E _E.f g"
    );
}

#[test]
fn definitions_past_the_nesting_limit_have_no_row() {
    let nested: String = (0..300).map(|depth| format!("{}def f():\n", " ".repeat(depth))).collect();
    let source = format!("{nested}{}pass\ndef g(): pass\n", " ".repeat(300));
    let rows = crate::format_rows(&crate::create_extractor(Definitions, "name has_errors"), source);
    assert_eq!(rows, "\"f\" true\n".repeat(99) + "\"g\" false\n");
}

#[test]
fn a_long_class_name_is_not_scanned_for_each_global() {
    let (underscores, names) = ("_".repeat(100_000), "_a, ".repeat(25_000));
    let source =
        format!("class {underscores}A:\n def f():\n  global {names}_A__g\n  def __g(): pass\n");
    let rows = crate::format_rows(&crate::create_extractor(Definitions, "qualname"), source);
    assert_eq!(rows.lines().last(), Some("\"__g\""));
}

#[test]
fn type_comments_fill_missing_annotations() {
    let source = "\
def f(a, *b):
    # type: (int, *str) -> bool
    print a
class C:
    def g(self, c):  # type: (List[int]) -> None
        pass
def h(d,  # type: int
      e):
    # type: (...) -> str
    pass
def mismatched(a):  # type: (int, int) -> int
    pass
";
    check(
        Definitions,
        "parameters returns",
        source,
        expect![[r#"
        ["a" "positional_or_keyword" "int" -, "b" "var_positional" "str" -] "bool"
        [] -
        ["self" "positional_or_keyword" - -, "c" "positional_or_keyword" "List[int]" -] "None"
        ["d" "positional_or_keyword" "int" -, "e" "positional_or_keyword" - -] "str"
        ["a" "positional_or_keyword" - -] "int"
    "#]],
    );
}

#[test]
fn a_list_of_structs_is_limited() {
    let source = format!("def f({}): pass", "a,".repeat(100_001));
    let rows = crate::format_rows(&crate::create_extractor(Definitions, "parameters"), source);
    assert_eq!(rows.matches("\"a\"").count(), 100_000);
}
