use pyrowan::{
    Parser,
    PythonVersion::{self, *},
};

/// Returns the name of each compile error in `source`, which must have no syntax error.
#[track_caller]
fn find_error_names(version: PythonVersion, source: &str) -> Vec<&'static str> {
    let parsed = Parser::new().python(version).parse(source);
    assert_eq!(parsed.errors(), [], "{source:?}");
    parsed.compile_errors().iter().map(|error| error.kind.name()).collect()
}

#[test]
fn each_rule_has_its_name() {
    let cases = [
        ("class C:\n def f(__a, _C__a): pass", "duplicate_parameter"),
        ("type A[T, T] = 1", "duplicate_type_parameter"),
        ("x = [f(a=1, a=2)]", "duplicate_keyword_argument"),
        ("class C[T=int, U]: pass", "missing_type_parameter_default"),
        ("f(__debug__=1)", "debug_binding"),
        ("def f(a): global a", "declared_parameter"),
        ("def f():\n a\n global a", "late_declaration"),
        ("def f():\n super()\n global __class__", "late_declaration"),
        ("a = 1\nglobal a", "late_declaration"),
        ("def f():\n global a\n a: int", "annotated_declaration"),
        ("def f():\n global a\n nonlocal a", "global_and_nonlocal"),
        ("nonlocal a", "nonlocal_at_module_level"),
        ("class C:\n a = 1\n def f(): nonlocal a", "unbound_nonlocal"),
        ("def f[T](): nonlocal T", "nonlocal_type_parameter"),
        ("def f():\n class C: return", "outside_function"),
        ("async def f(): lambda: await a", "outside_async_function"),
        ("[[a async for a in b] for b in c]", "async_at_module_level"),
        ("for a in b: pass\nelse: break", "outside_loop"),
        ("while a:\n try: pass\n except* E: continue", "jump_from_except_star"),
        ("async def f():\n return 1\n yield", "return_value_in_generator"),
        ("async def f(): yield from a", "yield_from_in_async_function"),
        ("class C: [a := 1 for b in c]", "misplaced_expression"),
        ("[a := 1 for a in b]", "rebound_iteration_variable"),
        ("try: pass\nexcept: pass\nexcept E: pass", "bare_except_not_last"),
        ("a = *b", "misplaced_starred"),
        ("*a, *b = c", "multiple_starred"),
        ("import a\nfrom __future__ import division", "late_future_import"),
        ("def f(): from a import *", "nested_star_import"),
        ("def f(): lazy import a", "misplaced_lazy_import"),
        ("lazy from a import *", "lazy_star_import"),
        ("match a:\n case b: pass\n case 1: pass", "irrefutable_pattern"),
        ("match a:\n case [b, b]: pass", "duplicate_capture"),
        ("match a:\n case [b] | [c]: pass", "mismatched_alternatives"),
        ("match a:\n case {1.0: b, True: c}: pass", "duplicate_pattern_key"),
        ("match a:\n case C(b=1, b=2): pass", "duplicate_pattern_attribute"),
        ("match a:\n case f'': pass", "interpolated_pattern"),
        (&format!("{}*b = c", "a, ".repeat(256)), "too_many_before_starred"),
        (&format!("with {}a: pass", "a, ".repeat(21)), "too_many_blocks"),
    ];
    for (source, expected) in cases {
        assert_eq!(find_error_names(Py315, source), [expected], "{source:?}");
    }
}

#[test]
fn rules_depend_on_the_version() {
    let cases = [
        ("while a:\n try: pass\n finally: continue", Py37, Py38),
        ("def f(): [(yield) for a in b]", Py38, Py37),
        ("def f():\n a = 1\n global a", Py36, Py27),
        ("def f():\n yield\n return 1", Py27, Py36),
        ("def f(a):\n lambda: a\n del a", Py27, Py36),
        ("def f(a):\n exec(a)\n lambda: a", Py27, Py36),
        ("async def f(): [[a async for a in b] for b in c]", Py310, Py311),
        ("def f():\n a: (yield)", Py314, Py313),
        ("from __future__ import annotations", Py36, Py37),
        ("def f(): '\\ud800'", Py313, Py312),
        ("if 0: break", Py38, Py37),
        ("a[(*b,)]: int", Py39, Py38),
        ("del [a.__debug__]", Py315, Py313),
    ];
    for (source, rejecting_version, accepting_version) in cases {
        assert_eq!(find_error_names(rejecting_version, source).len(), 1, "{source:?}");
        assert_eq!(find_error_names(accepting_version, source), [""; 0], "{source:?}");
    }
}

#[test]
fn global_may_follow_a_named_expression_in_a_comprehension() {
    assert_eq!(find_error_names(Py315, "[a := 1 for b in c]\nglobal a"), [""; 0]);
}

#[test]
fn type_parameter_that_its_class_rebinds_may_be_nonlocal() {
    assert_eq!(find_error_names(Py313, "class C[T]:\n class T: nonlocal T"), [""; 0]);
    let cases: [(&str, &[&str]); 6] = [
        ("class C[__class__]:\n def f(): nonlocal __class__", &["nonlocal_type_parameter"]),
        ("class C[__class__]:\n __class__ = 1\n def f(): nonlocal __class__", &[]),
        ("class C[T]:\n T = 1\n def f(): nonlocal T", &[]),
        ("class C[T]:\n T = 1\n def f():\n  nonlocal T\n  def g(): nonlocal T", &[]),
        ("class C[T]:\n def f(): nonlocal T", &["nonlocal_type_parameter"]),
        ("class C[T]:\n global T\n def f(): nonlocal T", &["nonlocal_type_parameter"]),
    ];
    for (source, expected) in cases {
        assert_eq!(find_error_names(Py313, source), expected, "{source:?}");
    }
}

#[test]
fn annotated_subscript_without_a_value_has_no_starred_index() {
    for target in ["a[*b]", "(a[*(b)])", "a[1:2, *b]", "a[1, (2, ((*b,)))]"] {
        let source = format!("{target}: int");
        assert_eq!(find_error_names(Py315, &source), ["misplaced_starred"], "{source:?}");
        assert_eq!(find_error_names(Py315, &format!("{source} = 1")), [""; 0], "{source:?}");
    }
    for source in ["a[[*b]]: int", "a[(*b,):1]: int", "a[*b][c]: int", "(*b,)[a]: int"] {
        assert_eq!(find_error_names(Py315, source), [""; 0], "{source:?}");
    }
}

#[test]
fn error_points_at_the_construct() {
    let source = "def f(first, second, first): pass\nreturn\n";
    let errors = pyrowan::parse(source).compile_errors();
    let actual: Vec<_> =
        errors.iter().map(|error| (u32::from(error.range.start()), error.to_string())).collect();
    assert_eq!(
        actual,
        [(21, "duplicate parameter 'first'".into()), (34, "'return' outside a function".into())]
    );
}

#[test]
fn source_with_syntax_errors_is_not_compiled() {
    let parsed = pyrowan::parse("return (");
    assert_eq!(parsed.compile_errors(), []);
    assert!(!parsed.compiles());
}
