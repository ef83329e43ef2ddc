//! Which version a source is parsed as when none is given.

use pyrowan::{
    MAX_ERRORS, Parser,
    PythonVersion::{self, *},
    Target,
};

use crate::{dump_ast, format_errors};

#[track_caller]
fn assert_detected(version: PythonVersion, sources: &[&str]) {
    for source in sources {
        let parsed = pyrowan::parse(source);
        assert_eq!(
            (parsed.check().python, format_errors(&parsed)),
            (version, vec![]),
            "{source:?}"
        );
    }
}

#[test]
fn ambiguous_source_with_a_marker_is_python_2() {
    assert_detected(
        Py27,
        &[
            "#!/usr/bin/env python2\nprint(a, b)\n",
            "#!/usr/bin/python2.7 -u\r\nprint(a, b)\r\n",
            "print >>sys.stderr, 'a'\n",
            "if a: print >>f\n",
            "try: pass\nexcept E, e: pass\n",
            "try: pass\nexcept (A, B), (code, text): pass\n",
        ],
    );
}

#[test]
fn ambiguous_source_without_a_marker_is_python_3() {
    assert_detected(
        Py315,
        &[
            "",
            "#!/usr/bin/env python\nprint(a, b)\n",
            "# python2\nprint(a, b)\n",
            "a = print >> f\n",
            "try: pass\nexcept KeyError, ValueError: pass\n",
            "try: pass\nexcept OSError, socket.error: pass\n",
        ],
    );
}

#[test]
fn python_3_syntax_overrides_an_ambiguous_marker() {
    assert_detected(
        Py315,
        &["#!/usr/bin/python2\na = f'{b}'\n", "try: a: int\nexcept E, error: pass\n"],
    );
}

#[test]
fn source_is_parsed_as_the_newest_version_that_accepts_it() {
    assert_detected(
        Py27,
        &[
            "print 'a'\n",
            "exec a\n",
            "a = 0777\n",
            "a = 'C:\\Users'\n",
            "(False, True) = 0, 1\n",
            "f(a for True in b)\n",
        ],
    );
    assert_detected(Py36, &["f(async=True)\n", "await[a] = f'{b}'\n"]);
    assert_detected(Py37, &["f((a)=1)\n"]);
    assert_detected(Py38, &["[a for a in b if lambda: c]\n"]);
    assert_detected(Py39, &["if a:\n\t*b\n\t\\\n\tc\n"]);
}

#[test]
fn python_3_target_rejects_a_print_statement() {
    let parsed = Parser::new().python(Target::Python3).parse("print 'a'\n");
    assert_eq!(
        format_errors(&parsed),
        ["1: print statements need Python 2.7; add the missing parentheses: print(...)"]
    );
}

#[test]
fn python_3_target_rejects_what_auto_parses_with_a_python_2_meaning() {
    let get_errors = |source| format_errors(&Parser::new().python(Target::Python3).parse(source));
    let print_error = "print statements need Python 2.7; add the missing parentheses: print(...)";
    let except_error =
        "except clauses that bind a name after a comma need Python 2.7; write 'except E as name'";
    let source_with_two_markers = "try: print >>f, a\nexcept ValueError, e: pass\n";
    assert_eq!(
        get_errors(source_with_two_markers),
        [format!("1: {print_error}"), format!("2: {except_error}")]
    );
    assert_eq!(get_errors("print 'a'\nprint >>f\n").len(), 2);
    assert!(Parser::new().python(Py314).parse(source_with_two_markers).check().is_ok());
    for source in [
        "#!/usr/bin/python2\nprint(a, b)\n",
        "#!/usr/bin/python2\ntry: pass\nexcept KeyError, ValueError: pass\n",
        "try: a: int\nexcept E, error: pass\n",
        "print >>f'{a}'\n",
        "a = print >> f\n",
    ] {
        assert_eq!(get_errors(source), [""; 0], "{source:?}");
    }
}

#[test]
fn only_the_first_errors_are_kept_and_all_are_counted() {
    let line_count = 15 * MAX_ERRORS;
    for line in [&b"a ! b\n"[..], b"f() = 1\n", b"$\n", b"\xff\n", b"a\0\n", b"0777; a: int\n"] {
        let source = [b"a = = 1\n", &line.repeat(line_count)[..]].concat();
        let parsed = Parser::new().python(Target::Python3).parse_bytes(&source);
        // A NUL is an error of the whole file's encoding, which hides the other errors.
        let first_line = 1 + usize::from(line.contains(&0));
        assert_eq!(parsed.check().error_count, line_count + 2 - first_line, "{line:?}");
        let line_index = parsed.lines();
        let lines =
            parsed.errors().iter().map(|error| line_index.line(error.range.start()) as usize);
        assert!(lines.eq(first_line..first_line + MAX_ERRORS), "{line:?}");
    }
}

#[test]
fn future_imports_take_effect_in_python_2() {
    let dump_python2 =
        |source: &str| dump_ast(&Parser::new().python(Py27).parse(source), false).unwrap();
    assert!(dump_python2("print(a)").contains("Print("));
    assert!(
        dump_python2("from __future__ import print_function\nprint(a, end='')").contains("Call(")
    );
    assert!(dump_python2(r"'\u00e9'").contains(r"'\\u00e9'"));
    assert!(dump_python2("from __future__ import unicode_literals\n'\\u00e9'").contains("'é'"));
}

#[test]
fn broken_text_has_the_errors_of_its_most_likely_version() {
    for (source, version, line) in [
        ("print 'a'\nprint 'b'\nif a\n    pass\n", Py27, 3),
        ("try: pass\nexcept E, e: a = (\n", Py27, 2),
        ("a = `b`\nc = 0777\nd = = 1\n", Py27, 3),
        ("a = (\nexec b\nexec c\n", Py27, 1),
        ("a = = 1\nf(async=f'{b}')\n", Py36, 1),
        ("def f():\n    a = 1\n\tb = 2\n", Py315, 3),
        ("def f(*, a):\n    print 'a'\n", Py315, 2),
        ("class A(metaclass=B):\n    print 'a'\n", Py315, 2),
        ("raise A from b\nprint 'a'\n", Py315, 2),
        ("def f(a: int):\n    print 'a'\n", Py315, 2),
        ("print(a, end='')\nprint 'a'\n", Py315, 2),
        ("async def f():\n    await a\nprint(a b)\n", Py315, 3),
    ] {
        let parsed = pyrowan::parse(source);
        let lines: Vec<u32> =
            parsed.errors().iter().map(|error| parsed.lines().line(error.range.start())).collect();
        assert_eq!((parsed.check().python, lines), (version, vec![line]), "{source:?}");
    }
}

#[test]
fn equal_error_counts_with_one_print_statement_select_python_3() {
    for line in [
        "a, *b = c",
        "(a, *b) = c",
        "[*a]",
        "{**a}",
        "f(*a, b)",
        "f(*a, *b)",
        "f(**a, b=1)",
        "f(*a,)",
        "def f(*a, b=1): pass",
        "def f(a, /): pass",
        "lambda *a, b: 1",
        "a[*b]",
        "a @ b",
        "a @= b",
        "a = ...",
        "a = [...]",
        "é = 1",
        "a = 1_000",
        "class A(*b): pass",
        "with (a as b): pass",
        "lazy import a",
    ] {
        let source = format!("{line}\nprint a\n");
        let parsed = pyrowan::parse(&source);
        assert_eq!((parsed.check().python, parsed.errors().len()), (Py315, 1), "{line}");
    }
}

#[test]
fn a_python3_shebang_decides_only_broken_source() {
    let source = "#!/usr/bin/env python3\nprint 'a'\nprint 'b'\n";
    assert_detected(Py27, &[source]);
    for invalid_line in ["a = = 1\n", "f() = 1\n"] {
        assert_eq!(pyrowan::parse(&format!("{source}{invalid_line}")).check().python, Py315);
    }
}
