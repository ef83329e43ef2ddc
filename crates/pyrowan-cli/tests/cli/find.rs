use expect_test::expect;

use crate::{TestDirectory, as_text};

fn create_project() -> TestDirectory {
    TestDirectory::from_file(
        "a.py",
        "import os.path as p\n\ndef f(é):\n\treturn é and p.exists(\n\t\té)\n",
    )
    .with_file("b.py", "import os\nos.path.exists('\u{1b}[0m')\n")
    .with_file("c.py", "exists(1)\n")
}

#[test]
fn matches_are_printed_as_grep_does() {
    let directory = create_project();
    directory.check(
        "find os.path.exists($X) a.py b.py c.py",
        0,
        expect![[r#"
            a.py:4:15:	return é and p.exists(
            b.py:2:1:os.path.exists('\u{1b}[0m')
        "#]],
    );
    directory.check("find -c os.path.exists($X) a.py c.py", 0, expect!["a.py:1\n"]);
    directory.check("find -l os.path.exists($X) a.py c.py", 0, expect!["a.py\n"]);
    directory.check("find -q os.path.exists($X) a.py", 0, expect![""]);
    let mut command = directory.create_command("find exists($X) c.py");
    let output = command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(as_text(&output.stdout).contains("\u{1b}[31mexists(1)\u{1b}[0m"), "{output:?}");
}

#[test]
fn exit_status_is_that_of_grep() {
    let directory = create_project();
    for (arguments, status) in [
        ("find exists($X) .", 0),
        ("find missing() .", 1),
        ("find missing() . --format jsonl", 1),
        ("find exists($X) . --format jsonl", 0),
        ("find exists($X) . missing.py", 2),
        ("find exists($X .", 2),
        ("find exists($X) . --regex X=(", 2),
        ("find exists($X) . --kind Y=name", 2),
    ] {
        assert_eq!(directory.run(arguments).status.code(), Some(status), "{arguments}");
    }
}

#[test]
fn constraints_filter_matches() {
    let directory = create_project();
    directory.check("find -l os.path.exists($X) a.py b.py --kind X=string", 0, expect!["b.py\n"]);
    directory.check("find -l os.path.exists($X) a.py b.py --regex X=^é$", 0, expect!["a.py\n"]);
    directory.check("find -l os.path.exists($X) a.py b.py --inside funcdef", 0, expect!["a.py\n"]);
    directory.check(
        "find -l os.path.exists($X) a.py b.py --not-inside funcdef",
        0,
        expect!["b.py\n"],
    );
}

#[test]
fn table_has_the_captures_and_kept_columns() {
    let directory = TestDirectory::from_file(
        "rows.jsonl",
        r#"{"repo": "r", "content": "def g(): f(a, 1, k=2)"}"#,
    );
    directory.check(
        "find f($X,$$$REST) rows.jsonl --format jsonl --keep repo --columns path,start_line,text,captures,enclosing",
        0,
        expect![[r#"
            {"path":"rows.jsonl#row=0","start_line":1,"text":"f(a, 1, k=2)","captures":{"X":"a","REST":"1, k=2"},"enclosing":"g","repo":"r"}
        "#]],
    );
    directory.check("find f($X,$$$) rows.jsonl -o matches.parquet", 0, expect![""]);
    let output = directory.run("extract matches.parquet --text-column text --records calls --keep captures --columns callee -q");
    assert_eq!(as_text(&output.stdout), "{\"callee\":\"f\",\"captures\":{\"X\":\"a\"}}\n");
}

#[test]
fn cell_matches_through_the_imports_of_earlier_cells() {
    let notebook = r#"{"cells": [{"cell_type": "code", "source": "import numpy as np"},
        {"cell_type": "code", "source": "%matplotlib inline\nnp.sum(a)"}]}"#;
    let directory = TestDirectory::from_file("a.ipynb", notebook);
    directory.check("find numpy.sum($X) a.ipynb", 0, expect!["a.ipynb#cell=1:2:1:np.sum(a)\n"]);
    directory.check(
        "find numpy.sum($X) a.ipynb --columns start_line,text",
        0,
        expect![[r#"
        {"start_line":2,"text":"np.sum(a)"}
    "#]],
    );
}
