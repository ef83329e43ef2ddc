use expect_test::expect;
use pyrowan_extract::{Extractor, ReadStatus, RecordKind::Files, SourceLocation};

use crate::{check, format_values};

#[test]
fn a_file_has_its_status_and_version() {
    let columns = "status errors python requires encoding size";
    check(
        Files,
        columns,
        "(x := 1)\n",
        expect![[r#"
        "ok" [] "3.15" "3.8" "utf-8" 9
    "#]],
    );
    check(
        Files,
        columns,
        b"# coding: latin-1\nprint '\xe9'\n",
        expect![[r#"
        "ok" [] "2.7" - "iso8859-1" 28
    "#]],
    );
    check(
        Files,
        columns,
        "é = 1; f() = 1\n",
        expect![[r#"
            "broken" [1 8 "cannot assign to a function call here; maybe you meant '==' instead of '='?" "invalid_assignment_target" 1 11] "3.15" - "utf-8" 16
        "#]],
    );
}

#[test]
fn the_hash_is_of_the_bytes() {
    // The test vector of FIPS 180.
    let digest = "\"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\"\n";
    assert_eq!(crate::format_rows(&crate::create_extractor(Files, "sha256"), "abc"), digest);
}

#[test]
fn each_line_is_counted_once() {
    let source = "\
'''Module.

'''
# comment

def f(): 'On a line of code.'
class C:
    'Doc.'  # trailing
    x = '''

# in a string
'''
";
    let columns = "docstring code_lines docstring_lines comment_lines blank_lines";
    check(
        Files,
        columns,
        source,
        expect![[r#"
        "Module." 6 4 1 1
    "#]],
    );
    check(
        Files,
        columns,
        "",
        expect![[r#"
        - 0 0 0 0
    "#]],
    );
}

#[test]
fn an_input_without_source_has_a_row() {
    let location = SourceLocation::new("a.jsonl").with_row(7);
    let mut rows = Vec::new();
    let status = ReadStatus::Skipped("the text is null");
    Extractor::new([Files])
        .extract_unread(&location, status, |_, row| rows.push(format_values(row)));
    expect![[
        r#""a.jsonl#row=7" - - 7 "skipped" "the text is null" [] - - - - - - - - - - - - - -"#
    ]]
    .assert_eq(&rows.concat());
}

#[test]
fn features_and_accepting_versions_describe_a_port() {
    check(
        Files,
        "features accepted_by",
        "print `0777`\n",
        expect![[r#"
        ["print_statement", "backticks", "old_octal"] ["2.7"]
    "#]],
    );
    check(
        Files,
        "features accepted_by",
        "type A = f'{b}'\n",
        expect![[r#"
        ["fstrings", "type_alias"] ["3.12", "3.13", "3.14", "3.15"]
    "#]],
    );
}

#[test]
fn errors_past_the_limit_are_counted() {
    let rows = crate::format_rows(
        &crate::create_extractor(Files, "error_count errors"),
        "f() = 1\n".repeat(1200),
    );
    assert!(rows.starts_with("1200 ["));
    assert_eq!(rows.matches("cannot assign").count(), 1000);
}
