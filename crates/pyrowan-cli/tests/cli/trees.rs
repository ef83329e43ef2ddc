use expect_test::expect;

use crate::{TestDirectory, as_text, assert_output};

#[test]
fn token_positions_count_characters() {
    TestDirectory::from_file("a.py", "é or 1 # \x1b\n").check(
        "tokens a.py",
        0,
        expect![[r##"
        1:1-1:2	NAME	"é"
        1:2-1:3	WHITESPACE	" "
        1:3-1:5	KEYWORD	"or"
        1:5-1:6	WHITESPACE	" "
        1:6-1:7	NUMBER	"1"
        1:7-1:8	WHITESPACE	" "
        1:8-1:11	COMMENT	"# \u{1b}"
        1:11-2:1	NEWLINE	"\n"
        2:1-2:1	ENDMARKER	""
    "##]],
    );
}

#[test]
fn parse_prints_the_tree_of_broken_source() {
    TestDirectory::from_file("a.py", "a b\n").check(
        "parse a.py",
        1,
        expect![[r#"
            file_input@0..4
              expr_stmt@0..3
                testlist@0..3
                  name@0..1
                    NAME@0..1 "a"
                  error@1..1
                    ','@1..1
                  WHITESPACE@1..2 " "
                  name@2..3
                    NAME@2..3 "b"
              NEWLINE@3..4 "\n"
              ENDMARKER@4..4 ""
            ! a.py:1:3: error: expected the end of the line, found 'b'
            !   |
            ! 1 | a b
            !   |   ^
            !
        "#]],
    );
}

#[test]
fn parse_prints_json() {
    assert_output(
        &TestDirectory::new().run_with_input("parse - --format json", "pass #\"\n"),
        0,
        expect![[r##"
        {"kind":"file_input","start":0,"end":8,"children":[{"kind":"pass_stmt","start":0,"end":4,"children":[{"kind":"pass","start":0,"end":4,"text":"pass"}]},{"kind":"WHITESPACE","start":4,"end":5,"text":" "},{"kind":"COMMENT","start":5,"end":7,"text":"#\""},{"kind":"NEWLINE","start":7,"end":8,"text":"\n"},{"kind":"ENDMARKER","start":8,"end":8,"text":""}]}
    "##]],
    );
}

#[test]
fn the_source_format_is_the_original_bytes() {
    let sources: [&[u8]; 3] = [b"# coding: cp932\r\n'\x87\x90'", b"\xef\xbb\xbfa\r", b"(\xff\0"];
    for source in sources {
        assert_eq!(
            TestDirectory::from_file("a.py", source).run("parse a.py --format source").stdout,
            source
        );
    }
}

#[test]
fn ast_prints_a_dump_or_json() {
    let directory = TestDirectory::from_file("a.py", "-é\n");
    directory.check(
        "ast a.py",
        0,
        expect![[r#"
        Module(
           body=[
              Expr(
                 value=UnaryOp(
                    op=USub(),
                    operand=Name(id='é')))])
    "#]],
    );
    directory.check("ast a.py -a --format json --rule expr", 0, expect![[r#"
        {"_type":"Expression","body":{"_type":"UnaryOp","op":{"_type":"USub"},"operand":{"_type":"Name","id":"é","ctx":{"_type":"Load"},"lineno":1,"col_offset":1,"end_lineno":1,"end_col_offset":3},"lineno":1,"col_offset":0,"end_lineno":1,"end_col_offset":3}}
    "#]]);
}

#[test]
fn ast_recover_prints_the_tree_and_the_errors() {
    let directory = TestDirectory::from_file("a.py", "del 1\n");
    directory.check(
        "ast a.py --recover",
        1,
        expect![[r#"
        Module(
           body=[
              Delete(
                 targets=[
                    Constant(value=1)])])
        ! a.py:1:5: error: cannot delete a literal
        !   |
        ! 1 | del 1
        !   |     ^
        !
    "#]],
    );
    let directory = TestDirectory::from_file("a.py", "");
    directory.check(
        "ast a.py --recover",
        0,
        expect![[r#"
        Module()
    "#]],
    );
}

#[test]
fn ast_keeps_to_the_version() {
    TestDirectory::from_file("a.py", "print 1\n").check(
        "ast a.py --python 3",
        1,
        expect![[r#"
        ! a.py:1:1: error: print statements need Python 2.7; add the missing parentheses: print(...)
        !   |
        ! 1 | print 1
        !   | ^^^^^
        !
    "#]],
    );
}

#[test]
fn an_unknown_rule_gets_suggestions() {
    TestDirectory::from_file("a.py", "").check(
        "parse a.py --rule funcdeff",
        2,
        expect![[r#"
        ! error: the grammar has no rule "funcdeff"; did you mean 'funcdef'?
    "#]],
    );
}

#[test]
fn deep_trees_are_printed() {
    let directory = TestDirectory::from_file("a.py", format!("a{}\n", "+a".repeat(20_000)));
    for (call, node) in [
        ("parse", "binary_op"),
        ("parse --format json", "binary_op"),
        ("ast --format json", "BinOp"),
    ] {
        let output = directory.run(&format!("{call} a.py"));
        assert!(output.status.success(), "{call}");
        assert_eq!(as_text(&output.stdout).matches(node).count(), 20_000, "{call}");
    }
}
