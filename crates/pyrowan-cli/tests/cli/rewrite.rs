use std::fs;

use expect_test::expect;

use crate::{TestDirectory, as_text, assert_output};

#[test]
fn diff_is_printed_and_nothing_is_written() {
    let text = "x = old(a + b)  # why\n\nold(c)";
    let directory = TestDirectory::from_file("a.py", text);
    directory.check(
        "rewrite old($X) $X*2 a.py",
        0,
        expect![[r#"
            --- a/a.py
            +++ b/a.py
            @@ -1,3 +1,3 @@
            -x = old(a + b)  # why
            +x = (a + b)*2  # why
             
            -old(c)
            \ No newline at end of file
            +c*2
            \ No newline at end of file
            ! would rewrite 2 matches in 1 file; add --write to apply
        "#]],
    );
    assert_eq!(directory.read("a.py"), text);
}

#[test]
fn diff_has_a_hunk_for_each_group_of_changes() {
    let directory =
        TestDirectory::from_file("a.py", "f(\n1)\na\nb\nc\nd\ne\ng\nh\nf(2)\ni\nf(3); f(4)\n");
    directory.check(
        "rewrite f($X)  a.py",
        0,
        expect![[r#"
            --- a/a.py
            +++ b/a.py
            @@ -1,5 +1,3 @@
            -f(
            -1)
             a
             b
             c
            @@ -7,6 +5,4 @@
             e
             g
             h
            -f(2)
             i
            -f(3); f(4)
            ! would rewrite 4 matches in 1 file; add --write to apply
        "#]],
    );
}

#[cfg(unix)]
#[test]
fn write_keeps_mode_encoding_line_ends_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let directory = TestDirectory::from_file("a.py", b"# coding: latin-1\r\nf('\xe9')\r\n");
    fs::set_permissions(directory.path("a.py"), fs::Permissions::from_mode(0o751)).unwrap();
    symlink("a.py", directory.path("link.py")).unwrap();
    directory.check(
        "rewrite f($X) f(f($X)) link.py a.py --write",
        0,
        expect!["! rewrote 1 match in 1 file\n"],
    );
    assert_eq!(fs::read(directory.path("a.py")).unwrap(), b"# coding: latin-1\r\nf(f('\xe9'))\r\n");
    assert_eq!(fs::metadata(directory.path("a.py")).unwrap().permissions().mode() & 0o777, 0o751);
    assert!(directory.path("link.py").is_symlink());
}

#[test]
fn what_cannot_be_rewritten_is_reported_and_unchanged() {
    let directory = TestDirectory::from_file("a.py", "f(a)\nx = f(b)\n")
        .with_file("broken.py", "f(a)\nx = = 1\n")
        .with_file("rows.jsonl", r#"{"content": "f(a)"}"#);
    directory.check(
        "rewrite f($X) del($X) a.py broken.py --write",
        1,
        expect![[r#"
            ! a.py:2:5: warning: not rewritten: the code at line 2, column 4 to 8 is an expression, but its replacement is a statement
            ! broken.py:1:1: warning: not rewritten: the source has syntax errors
            ! rewrote 1 match in 1 file, and left 2 unchanged
        "#]],
    );
    assert_eq!(directory.read("a.py"), "del(a)\nx = f(b)\n");
    assert_eq!(directory.read("broken.py"), "f(a)\nx = = 1\n");
    assert_eq!(directory.run("rewrite f($X) g($X) rows.jsonl --write").status.code(), Some(2));
    assert_eq!(directory.read("rows.jsonl"), r#"{"content": "f(a)"}"#);
}

#[test]
fn standard_input_is_written_to_standard_output() {
    let directory = TestDirectory::new();
    assert_eq!(
        as_text(&directory.run_with_input("rewrite f($X) $X - --write", "f(a)\n").stdout),
        "a\n"
    );
    assert_eq!(
        as_text(&directory.run_with_input("rewrite f($X) $X - --write", "g\n").stdout),
        "g\n"
    );
    assert_eq!(
        as_text(&directory.run_with_input("rewrite f($X)  - --write", "f(a)\nb\n").stdout),
        "b\n"
    );
}

#[test]
fn rules_file_applies_in_one_pass() {
    let rules = "[[rule]]\npattern = 'os.path.exists($X)'\nreplacement = 'Path($X).exists()'\n\
                 add-import = 'from pathlib import Path'\n\n\
                 [[rule]]\npattern = 'str($X)'\nreplacement = '$X'\nkind = { X = 'string' }\n";
    let directory = TestDirectory::from_file("rules.toml", rules)
        .with_file("a.py", "import os\nos.path.exists(str('a')), str(1)\n");
    directory.check(
        "rewrite --rules rules.toml a.py -w --remove-unused-imports",
        0,
        expect!["! rewrote 2 matches in 1 file\n"],
    );
    assert_eq!(directory.read("a.py"), "from pathlib import Path\nPath('a').exists(), str(1)\n");

    let directory =
        directory.with_file("bad.toml", "[[rule]]\npattern = 'f($X)'\nreplacement = '$Y'\n");
    directory.check(
        "rewrite --rules bad.toml a.py",
        2,
        expect!["! error: bad.toml: rule 1: the pattern does not capture $Y\n"],
    );
    assert_eq!(directory.run("rewrite f($X) a.py").status.code(), Some(2));
}

#[test]
fn notebook_keeps_every_other_byte() {
    let notebook = r##"{
 "cells": [
  {"cell_type": "code", "source": [
    "%%time\n",
    "x = 1\n",
    "import os"
  ], "outputs": [NaN]},
  {"cell_type": "markdown", "source": "os.getcwd() \u00e9"},
  {"cell_type": "code", "source": "!ls\nos.getcwd()  # \u00e9"}
 ]
}
"##;
    let directory = TestDirectory::from_file("a.ipynb", notebook);
    let mut command = directory
        .create_command("rewrite os.getcwd() Path.cwd() a.ipynb --write --remove-unused-imports");
    let output = command.args(["--add-import", "from pathlib import Path"]).output().unwrap();
    assert_output(&output, 0, expect!["! rewrote 1 match in 1 file\n"]);
    let expected = notebook
        .replace(
            "\"x = 1\\n\",\n    \"import os\"",
            "\"from pathlib import Path\\n\",\n    \"x = 1\"",
        )
        .replace("\\nos.getcwd()", "\\nPath.cwd()");
    assert_eq!(directory.read("a.ipynb"), expected);
}
