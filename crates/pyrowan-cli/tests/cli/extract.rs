use std::fs;

use expect_test::expect;

use crate::{TestDirectory, as_text, assert_output};

const ALL: &str = "definitions,imports,calls,comments,chunks,files";

#[test]
fn definitions_go_to_standard_output() {
    assert_output(
        &TestDirectory::new().run_with_input("extract -", "def f(a):\n  'Doc.'\n"),
        0,
        expect![[r#"
        {"path":"-","start_line":1,"end_line":2,"start_byte":0,"end_byte":18,"start_char":0,"end_char":18,"kind":"function","name":"f","qualname":"f","header_line":1,"is_async":false,"decorators":[],"type_parameters":[],"parameters":[{"name":"a","kind":"positional_or_keyword","annotation":null,"default":null}],"returns":null,"bases":[],"class_keywords":[],"signature":"def f(a)","docstring":"Doc.","code":"def f(a):\n  'Doc.'","code_without_docstring":"def f(a):\n  pass","has_errors":false,"id":0,"parent_id":null,"is_public":true,"is_overload":false,"module":null,"relative_path":"-"}
        ! 1 parsed (3.15: 1), 0 broken, 0 skipped, 0 failed
    "#]],
    );
}

#[test]
fn broken_and_skipped_inputs_are_reported_and_the_run_continues() {
    let rows = "{\"content\": \"f() = 1\", \"id\": 7}\n{\"content\": null}\n{\"content\": \"print g()\"}\n";
    let directory = TestDirectory::from_file("a.jsonl", format!("{rows}{{\"content\": 3}}\n"));
    let call = "extract a.jsonl --records calls,files --columns callee,row,status --keep id";
    directory.check(call, 0, expect![[r#"
        {"record":"calls","callee":"f","id":7}
        {"record":"calls","callee":"g","id":null}
        {"record":"files","row":0,"status":"broken","id":7}
        {"record":"files","row":1,"status":"skipped","id":null}
        {"record":"files","row":2,"status":"ok","id":null}
        {"record":"files","row":3,"status":"failed","id":null}
        ! a.jsonl#row=0:1:1: warning: cannot assign to a function call here; maybe you meant '==' instead of '='?
        ! a.jsonl#row=1: skipped: the text is null
        ! a.jsonl#row=3: error: the column "content" does not hold text
        ! 1 parsed (2.7: 1), 1 broken (3.15: 1), 1 skipped, 1 failed
    "#]]);
    directory.check(
        "extract a.jsonl --records calls --columns callee -q",
        0,
        expect![[r#"
        {"callee":"f"}
        {"callee":"g"}
        ! a.jsonl#row=3: error: the column "content" does not hold text
    "#]],
    );
}

#[test]
fn named_input_without_rows_is_status_2() {
    let directory =
        TestDirectory::from_file("a.jsonl", "{\"code\": \"\"}\n").with_file("b.zip", "not a zip");
    for input in ["a.jsonl", "b.zip"] {
        assert_eq!(directory.run(&format!("extract {input}")).status.code(), Some(2), "{input}");
    }
}

#[test]
fn output_goes_to_a_file_or_a_directory() {
    let directory = TestDirectory::from_file("a.py", "import os\nf()\n");
    for call in
        ["-o A.JSONL", "-o a.parquet", "--records calls,imports --columns start_line -o out"]
    {
        let output = directory.run(&format!("extract a.py {call}"));
        assert!(output.status.success() && output.stdout.is_empty(), "{call}");
    }
    assert_eq!(directory.read("A.JSONL"), "");
    assert!(fs::read(directory.path("a.parquet")).unwrap().ends_with(b"PAR1"));
    assert_eq!(directory.read("out/imports.jsonl"), "{\"start_line\":1}\n");
    assert_eq!(directory.read("out/calls.jsonl"), "{\"start_line\":2}\n");
}

#[test]
fn ambiguous_output_is_rejected() {
    let row = "{\"content\": \"\"}\n";
    let directory = TestDirectory::from_file("a.jsonl", row);
    directory.check(
        "extract a.jsonl -o a.csv",
        2,
        expect![[r#"
        ! error: "a.csv" names no format; end it in .jsonl, .jsonl.gz or .parquet, or in / for a directory
    "#]],
    );
    directory.check(
        "extract a.jsonl -o b.jsonl --format parquet",
        2,
        expect![[r#"
        ! error: the extension of "b.jsonl" names another format than the requested parquet
    "#]],
    );
    directory.check(
        "extract a.jsonl -o b.parquet --records calls,files",
        2,
        expect![[r#"
        ! error: a Parquet file holds one kind of record; write several kinds to a directory
    "#]],
    );
    directory.check(
        "extract a.jsonl -o ./a.jsonl",
        2,
        expect![[r#"
        ! error: "./a.jsonl" is both an input and the output
    "#]],
    );
    assert_eq!(fs::read_dir(directory.path("")).unwrap().count(), 1);
    assert_eq!(directory.read("a.jsonl"), row);
}

#[test]
fn table_replaces_no_source_and_gets_no_misleading_name() {
    let names = ["src/a.py", "src/tool", "src/a.jsonl"];
    let directory =
        names.iter().fold(TestDirectory::new(), |directory, name| directory.with_file(name, "f()"));
    let mut calls = vec![
        ("-o src/a.py --format jsonl", "names another format"),
        ("-o a.jsonl.zst --format jsonl", "names another format"),
        ("-o a.parquet.gz", "names no format"),
        ("-o src/tool --include tool", "both an input and the output"),
        ("-o src/a.jsonl --include *.jsonl", "both an input and the output"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("src/a.py", directory.path("link.jsonl")).unwrap();
        calls.push(("-o link.jsonl", "both an input and the output"));
    }
    for (call, message) in calls {
        let output = directory.run(&format!("extract src {call}"));
        assert!(
            output.status.code() == Some(2) && as_text(&output.stderr).contains(message),
            "{call}"
        );
    }
    assert_eq!(names.map(|name| directory.read(name)), ["f()"; 3]);
    assert!(directory.run("extract src -o src/a.jsonl").status.success());
}

#[test]
fn killed_run_keeps_the_earlier_table() {
    use std::io::{BufRead, BufReader};

    // The message for the first file shows that the run is under way, and then it waits for input.
    let broken = format!("def f(: #{}\n", "x".repeat(300_000));
    let directory = TestDirectory::from_file("a.py", broken).with_file("out.jsonl", "earlier");
    let mut child = directory.spawn("extract a.py a.py - -j 1 -o out.jsonl");
    let mut message = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut message).unwrap();
    assert!(message.starts_with("a.py:1:"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(directory.read("out.jsonl"), "earlier");
}

#[test]
fn schema_marks_the_default_columns() {
    let schema = TestDirectory::new().run(&format!("extract --schema --records {ALL}")).stdout;
    assert!(as_text(&schema).contains("| `code` | string | yes |"));
    assert!(as_text(&schema).contains("| `text` | string | no |"));
}

#[test]
fn run_without_input_is_status_2_and_keeps_the_output() {
    let directory =
        TestDirectory::from_file("docs/README.md", "").with_file("old.jsonl", "earlier");
    let expected = expect![[r#"
        ! docs: skipped: holds no Python source, or only what is excluded
        ! error: no input found: the paths hold no Python source that is selected
    "#]];
    directory.check("extract docs -o old.jsonl", 2, expected);
    assert_eq!(directory.read("old.jsonl"), "earlier");
}

#[test]
fn dataset_on_standard_input_is_read() {
    let call = "extract - --text-column code --records calls --columns path,callee -q";
    let expected = expect![[r#"
        {"path":"-#row=0","callee":"f"}
    "#]];
    assert_output(&TestDirectory::new().run_with_input(call, "{\"code\": \"f()\"}\n"), 0, expected);
    let output = TestDirectory::new().run_with_input(call, "f()\n");
    assert!(output.status.code() == Some(2) && as_text(&output.stderr).contains("--input-format"));
}

#[cfg(unix)]
#[test]
fn redirected_input_and_linked_source_are_not_replaced() {
    let row = "{\"content\": \"def f(): pass\"}\n";
    let directory = TestDirectory::from_file("a.jsonl", row)
        .with_file("other.py", "x")
        .with_file("tool", "#!/bin/sh");
    std::os::unix::fs::symlink("other.py", directory.path("link.jsonl")).unwrap();
    let mut from_file = directory.create_command("extract - -o a.jsonl");
    from_file.stdin(fs::File::open(directory.path("a.jsonl")).unwrap());
    let mut appending = directory.create_command("extract a.jsonl");
    appending.stdout(fs::File::options().append(true).open(directory.path("a.jsonl")).unwrap());
    let others = ["link.jsonl", "tool"]
        .map(|name| directory.create_command(&format!("extract a.jsonl -o {name}")));
    for mut command in [from_file, appending].into_iter().chain(others) {
        assert_eq!(command.output().unwrap().status.code(), Some(2), "{command:?}");
    }
    assert_eq!(
        ["a.jsonl", "other.py", "tool"].map(|name| directory.read(name)),
        [row, "x", "#!/bin/sh"]
    );
}

#[cfg(unix)]
#[test]
fn interrupted_run_dies_of_the_signal_even_if_it_is_blocked() {
    use std::{
        io::{BufRead, BufReader},
        os::unix::process::ExitStatusExt,
        process::Command,
    };

    let directory = TestDirectory::from_file("a.py", format!("def f(: #{}\n", "x".repeat(300_000)));
    for (name, number) in [("-TERM", 15), ("-INT", 2)] {
        // The message for the first file shows that the run has started, and then it waits for input.
        let mut child = directory.spawn("extract a.py a.py - -j 1 -o out.jsonl");
        let _open_input = child.stdin.take();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        Command::new("sh").arg("-c").arg(format!("kill {name} {}", child.id())).status().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(fs::read_dir(directory.path("")).unwrap().count(), 1);
    }
}
