use expect_test::expect;

use crate::{TestDirectory, as_text, assert_output};

fn create_project() -> TestDirectory {
    TestDirectory::from_file("new.py", "(a := 1)\n")
        .with_file("old.py", "print 'a'\n")
        .with_file("typo.py", "\u{feff}if é = 1:\r\n\tf(a]\r\n")
}

#[test]
fn errors_show_their_position_and_line() {
    create_project().check(
        "check new.py old.py typo.py",
        1,
        expect![[r#"
            typo.py:1:6: error: expected ':', found '='; maybe you meant '==' or ':=' instead of '='?
              |
            1 | if é = 1:
              |      ^

            typo.py:2:5: error: closing ']' does not match the '(' on line 2
              |
            2 |     f(a]
              |        ^

            ! 2 parsed (3.15: 1, 2.7: 1), 1 broken (3.15: 1), 0 skipped, 0 failed
        "#]],
    );
    create_project().check(
        "check new.py old.py -j 2",
        0,
        expect![[r#"
        ! 2 parsed (3.15: 1, 2.7: 1), 0 broken, 0 skipped, 0 failed
    "#]],
    );
}

#[test]
fn json_has_a_line_for_each_file() {
    create_project().check("check new.py old.py typo.py --format json", 1, expect![[r#"
        {"path":"new.py","ok":true,"python":"3.15","requires":"3.8","errors":[],"error_count":0,"incomplete":false}
        {"path":"old.py","ok":true,"python":"2.7","requires":null,"errors":[],"error_count":0,"incomplete":false}
        {"path":"typo.py","ok":false,"python":"3.15","requires":null,"errors":[{"line":1,"column":6,"message":"expected ':', found '='; maybe you meant '==' or ':=' instead of '='?","kind":"unexpected_token","end_line":1,"end_column":7},{"line":2,"column":5,"message":"closing ']' does not match the '(' on line 2","kind":"mismatched_bracket","end_line":2,"end_column":6}],"error_count":2,"incomplete":false}
        ! 2 parsed (3.15: 1, 2.7: 1), 1 broken (3.15: 1), 0 skipped, 0 failed
    "#]]);
    assert_output(
        &create_project().run_with_input("check - --python 3.7 --format json", "(a := 1)"),
        1,
        expect![[r#"
            {"path":"-","ok":false,"python":"3.7","requires":"3.8","errors":[{"line":1,"column":2,"message":"assignment expressions (':=') need Python 3.8","kind":"unsupported_feature","end_line":1,"end_column":8}],"error_count":1,"incomplete":false}
            ! 0 parsed, 1 broken (3.7: 1), 0 skipped, 0 failed
        "#]],
    );
}

#[test]
fn rows_of_datasets_are_checked() {
    let directory = TestDirectory::from_file("a.jsonl", "{\"code\": \"a b\"}\n{\"code\": null}\n");
    directory.check(
        "check a.jsonl --text-column code",
        1,
        expect![[r#"
            a.jsonl#row=0:1:3: error: expected the end of the line, found 'b'
              |
            1 | a b
              |   ^

            ! a.jsonl#row=1: skipped: the text is null
            ! 0 parsed, 1 broken (3.15: 1), 1 skipped, 0 failed
        "#]],
    );
}

#[test]
fn huge_line_is_shown_in_part() {
    let terms = "é + ".repeat(100_000);
    TestDirectory::from_file("a.py", format!("{terms}? + {terms}1")).check("check a.py", 1, expect![[r#"
        a.py:1:400001: error: invalid character '?'
          |
        1 | ...é + é + é + é + é + é + é + é + é + é + é + é + é + é + é + ? + é + é + é + é + é + é + é + é + é + é + é + é + é + é + ...
          |                                                                ^

        ! 0 parsed, 1 broken (3.15: 1), 0 skipped, 0 failed
    "#]]);
}

#[test]
fn errors_past_the_limit_are_counted() {
    let output = TestDirectory::from_file("a.py", "a b\n".repeat(5000)).run("check a.py");
    assert_eq!(as_text(&output.stdout).matches(": error: expected").count(), 1000);
    assert!(as_text(&output.stdout).ends_with("a.py: error: 4000 more errors are not listed\n"));
    assert_eq!(as_text(&output.stdout).matches("| a b").count(), 100);
}

#[cfg(unix)]
#[test]
fn control_characters_are_escaped() {
    let directory = TestDirectory::from_file("\x1b[2J\n.py", "'\x1b[2J\u{9b}\u{202e}' a \x07\n");
    directory.check(
        "check .",
        1,
        expect![[r#"
        ./\u{1b}[2J\n.py:1:12: error: invalid non-printable character U+0007
          |
        1 | '\u{1b}[2J\u{9b}\u{202e}' a \u{7}
          |                             ^^^^^

        ! 0 parsed, 1 broken (3.15: 1), 0 skipped, 0 failed
    "#]],
    );
    directory.check(
        "extract . --records calls",
        0,
        expect![[r#"
        ! ./\u{1b}[2J\n.py:1:12: warning: invalid non-printable character U+0007
        ! 0 parsed, 1 broken (3.15: 1), 0 skipped, 0 failed
    "#]],
    );
}

#[test]
fn closed_pipe_is_quiet_but_no_success() {
    let directory = TestDirectory::from_file("a.jsonl", "{\"content\": \"\"}\n".repeat(20_000));
    let mut child = directory.spawn("check a.jsonl --format json");
    drop(child.stdout.take());
    assert_output(&child.wait_with_output().unwrap(), 2, expect![""]);
}

#[cfg(unix)]
#[test]
fn pipe_can_be_named() {
    let expected = expect![[r#"
        ! 1 parsed (2.7: 1), 0 broken, 0 skipped, 0 failed
    "#]];
    assert_output(&TestDirectory::new().run_with_input("check /dev/stdin", "print 1"), 0, expected);
}

#[test]
fn positions_in_markdown_are_those_of_the_file() {
    let directory = TestDirectory::from_file("a.md", "Text.\n\n- ```python\n  f(1,\n  ```\n");
    directory.check(
        "check a.md",
        1,
        expect![[r#"
        a.md#cell=0:4:4: error: '(' was never closed
          |
        4 | f(1,
          |  ^

        ! 0 parsed, 1 broken (3.15: 1), 0 skipped, 0 failed
    "#]],
    );
    directory.check("check a.md --format json", 1, expect![[r#"
        {"path":"a.md#cell=0","ok":false,"python":"3.15","requires":null,"errors":[{"line":4,"column":4,"message":"'(' was never closed","kind":"unclosed_bracket","end_line":4,"end_column":5}],"error_count":1,"incomplete":true}
        ! 0 parsed, 1 broken (3.15: 1), 0 skipped, 0 failed
    "#]]);
}

#[test]
fn markdown_is_not_overwritten_by_a_rewrite() {
    let text = "Text.\n\n```python\nf(1)\n```\n";
    let directory = TestDirectory::from_file("a.md", text);
    assert_eq!(directory.run("rewrite f($A) g($A) a.md --write").status.code(), Some(2));
    assert_eq!(directory.read("a.md"), text);
}

#[test]
fn bulk_commands_take_a_dialect() {
    let dialect = "@base python\nshift |= left=shift '|>' right=sum -> pipe\n";
    let directory = TestDirectory::from_file("pipe.txt", dialect).with_file("a.py", "f(1) |> g\n");
    let directory = directory.with_file("custom.txt", "start: NAME\n");
    let get_status = |arguments| directory.run(arguments).status.code().unwrap();
    assert_eq!(["check a.py", "check a.py --grammar pipe.txt"].map(get_status), [1, 0]);
    assert_eq!(
        ["find f($A) a.py --grammar pipe.txt", "extract a.py --grammar custom.txt"].map(get_status),
        [0, 2]
    );
    directory.check(
        "extract a.py --grammar pipe.txt --records calls --columns callee",
        0,
        expect![[r#"
            {"callee":"f"}
            ! 1 parsed (3.15: 1), 0 broken, 0 skipped, 0 failed
        "#]],
    );
}
