//! Tables in each output format.

use std::{
    fs::{self, File},
    io,
    sync::{Arc, atomic::Ordering},
};

use arrow_array::{
    ArrayRef, RecordBatch, RecordBatchIterator, StringArray, TimestampSecondArray, cast::AsArray,
};
use arrow_select::concat::concat_batches;
use flate2::read::GzDecoder;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use pyrowan_bulk::{Corpus, Error, Extraction, Input, Options, Passthrough, TableFormat};
use pyrowan_extract::{Extractor, RecordKind};
use serde_json::{Value, json};

use crate::{TestDirectory, with_threads};

const MODULE: &str = "\
import os  # é
@cache
def f[T](a: int = 1, *b) -> T:
    \"\"\"Says \"\\x1b\".\"\"\"
    return g(a, key=b)
class C(B, k=1): pass
LIMIT = 1
";

fn create_extraction(inputs: Vec<Input>, options: Options, extractor: &Extractor) -> Extraction {
    Extraction::new(Corpus::open(inputs, options).unwrap(), extractor.clone())
}

fn parse_lines(lines: &[u8]) -> Vec<Value> {
    serde_json::Deserializer::from_slice(lines).into_iter().map(Result::unwrap).collect()
}

fn extract_json_rows(extraction: Extraction) -> Vec<Value> {
    let mut lines = Vec::new();
    extraction.write(&mut lines, TableFormat::Jsonl, |_| {}).unwrap();
    parse_lines(&lines)
}

/// Returns the table in a Parquet file, and its number of row groups.
fn read_parquet(directory: &TestDirectory, name: &str) -> (RecordBatch, usize) {
    let reader =
        ParquetRecordBatchReaderBuilder::try_new(File::open(directory.path(name)).unwrap());
    let reader = reader.unwrap();
    let (schema, groups) = (Arc::clone(reader.schema()), reader.metadata().num_row_groups());
    let batches: Vec<_> = reader.build().unwrap().map(Result::unwrap).collect();
    (concat_batches(&schema, &batches).unwrap(), groups)
}

#[test]
fn json_arrow_and_parquet_hold_the_same_rows() {
    let directory = TestDirectory::new();
    directory.write("in/a.py", MODULE).write("in/b.py", "def broken(:\n").write("in/c.ipynb", "[");
    let extractor = Extractor::new(RecordKind::ALL);
    let run = || create_extraction(directory.inputs(&["in"]), Options::default(), &extractor);
    let summary = run().save(&directory.path("out"), None, |_| {}).unwrap();
    assert_eq!(summary.to_string(), "1 parsed (3.15: 1), 1 broken (3.15: 1), 0 skipped, 1 failed");
    run().save(&directory.path("out"), Some(TableFormat::Parquet), |_| {}).unwrap();

    let mut batches = Vec::new();
    let keep = |table, batch| {
        batches.push((table, batch));
        Ok::<_, Error>(())
    };
    run().stream_arrow(keep, |_| {}).unwrap();
    assert_eq!(batches.len(), RecordKind::ALL.len());
    for (table, batch) in batches {
        let kind = RecordKind::ALL[table];
        assert_eq!(batch.schema(), run().schemas()[table]);
        assert_eq!(read_parquet(&directory, &format!("out/{kind}.parquet")).0, batch);
        let builder = arrow_json::WriterBuilder::new().with_explicit_nulls(true);
        let mut writer = builder.build::<_, arrow_json::writer::LineDelimited>(Vec::new());
        writer.write(&batch).unwrap();
        let lines = fs::read(directory.path(format!("out/{kind}.jsonl"))).unwrap();
        assert_eq!(parse_lines(&lines), parse_lines(&writer.into_inner()));
    }
}

#[test]
fn files_are_the_same_for_any_number_of_threads() {
    let directory = TestDirectory::new();
    // Each level repeats the string, so a little source fills several row groups.
    let nested: String = (0..20).map(|depth| format!("{}def f():\n", " ".repeat(depth))).collect();
    for index in 0..24 {
        let source = format!("{nested}{}x = '{}'\n", " ".repeat(20), "é".repeat(30_000 + index));
        directory.write(format!("in/{index:02}.py"), source);
    }
    let extractor = Extractor::new([RecordKind::Definitions]);
    for name in ["out.jsonl", "out.parquet"] {
        let [one, four] = [1, 4].map(|count| {
            let run = create_extraction(directory.inputs(&["in"]), with_threads(count), &extractor);
            run.save(&directory.path(name), None, |_| {}).unwrap();
            fs::read(directory.path(name)).unwrap()
        });
        assert!(one == four, "{name} depends on the threads");
    }
    let (table, groups) = read_parquet(&directory, "out.parquet");
    assert!(groups > 2);
    assert_eq!(table.num_rows(), 20 * 24);
    assert!(table["path"].as_string::<i32>().iter().is_sorted());
}

#[test]
fn json_of_code_with_and_without_its_docstring_has_the_exact_values() {
    let extractor = Extractor::new([RecordKind::Definitions]);
    let extractor = extractor.columns(["code", "code_without_docstring"]).unwrap();
    // The two values share their end, and the padding moves its start over every kind of character.
    for padding_length in 0..64 {
        let body = format!(
            "\t# {}\n\treturn '{}'",
            "é\"\\\u{2028}語\u{7f}\u{1}".repeat(8),
            "a".repeat(padding_length)
        );
        let text = format!("def f():\n\t'Doc.'\n{body}");
        let expected = json!({"code": text, "code_without_docstring": format!("def f():\n{body}")});
        let (input, mut lines) = (Input::Text { name: "a.py".into(), text }, Vec::new());
        let extraction = create_extraction(vec![input], Options::default(), &extractor);
        extraction.write(&mut lines, TableFormat::Jsonl, |_| {}).unwrap();
        assert!(!str::from_utf8(&lines).unwrap().contains(['\u{2028}', '\u{7f}']));
        assert_eq!(parse_lines(&lines), [expected]);
    }
}

#[test]
fn kept_columns_get_free_names() {
    let directory = TestDirectory::new();
    let rows = r#"{"content": "f(); g()", "path": "x.py", "tags": [1, {"a": null}]}
{"content": null, "path": "y.py"}
{"content": "h()", "source_path": 3}"#;
    directory.write("data.jsonl", rows);
    let options = Options { passthrough: Passthrough::All, ..Options::default() };
    let extractor = Extractor::new([RecordKind::Calls]).columns(["name"]).unwrap();
    let run = || create_extraction(directory.inputs(&["data.jsonl"]), options.clone(), &extractor);
    let tags = json!([1, {"a": null}]);
    let expected = [
        json!({"name": "f", "source_source_path": "x.py", "tags": tags, "source_path": null}),
        json!({"name": "g", "source_source_path": "x.py", "tags": tags, "source_path": null}),
        json!({"name": "h", "source_source_path": null, "tags": null, "source_path": 3}),
    ];
    assert_eq!(extract_json_rows(run()), expected);

    run().save(&directory.path("out.parquet"), None, |_| {}).unwrap();
    let (table, _) = read_parquet(&directory, "out.parquet");
    let paths: Vec<_> = table["source_source_path"].as_string::<i32>().iter().collect();
    assert_eq!(paths, [Some("x.py"), Some("x.py"), None]);
}

#[test]
fn time_in_a_named_zone_is_written_in_utc() {
    let content: ArrayRef = Arc::new(StringArray::from(vec!["f()"]));
    let seen = Arc::new(TimestampSecondArray::from(vec![60]).with_timezone("Europe/Oslo"));
    let batch = RecordBatch::try_from_iter([("content", content), ("seen", seen)]).unwrap();
    let reader = Box::new(RecordBatchIterator::new([Ok(batch.clone())], batch.schema()));
    let options = Options { passthrough: Passthrough::All, ..Options::default() };
    let extractor = Extractor::new([RecordKind::Calls]).columns(["path"]).unwrap();
    let run =
        create_extraction(vec![Input::Arrow { name: "table".into(), reader }], options, &extractor);
    assert_eq!(
        extract_json_rows(run),
        [json!({"path": "table#row=0", "seen": "1970-01-01T00:01:00Z"})]
    );
}

#[test]
fn cell_is_quoted_with_its_magics() {
    let directory = TestDirectory::new();
    let code = "def f():\n    !ls é \\\n  x é\n    g()";
    let cells =
        json!({"cells": [{"cell_type": "markdown"}, {"cell_type": "code", "source": code}]});
    directory.write("a.ipynb", cells.to_string());
    let kinds = [RecordKind::Definitions, RecordKind::Comments, RecordKind::Files];
    let extractor = Extractor::new(kinds).columns(["code", "cell", "status"]).unwrap();
    let expected = [
        json!({"record": "definitions", "code": code}),
        json!({"record": "files", "cell": 1, "status": "ok"}),
    ];
    assert_eq!(
        extract_json_rows(create_extraction(
            directory.inputs(&["a.ipynb"]),
            with_threads(1),
            &extractor
        )),
        expected
    );
}

#[test]
fn cancelled_or_failed_run_keeps_the_earlier_table() {
    let directory = TestDirectory::new();
    directory.write("out.parquet", "earlier");
    let comment = format!("#{}\n", "x".repeat(300_000));
    directory.write("in/a.py", &comment).write("in/b.py", &comment);
    let extractor = Extractor::new([RecordKind::Comments]);
    let options = with_threads(2);
    let cancel = Arc::clone(&options.cancel);
    let run = create_extraction(directory.inputs(&["in"]), options, &extractor);
    let result =
        run.save(&directory.path("out.parquet"), None, |_| cancel.store(true, Ordering::Relaxed));
    assert!(matches!(result, Err(Error::Cancelled)));

    let run = create_extraction(directory.inputs(&["mistyped"]), with_threads(1), &extractor);
    assert_eq!(run.save(&directory.path("out.parquet"), None, |_| {}).unwrap().failed, 1);
    assert_eq!(fs::read(directory.path("out.parquet")).unwrap(), b"earlier");
    assert_eq!(fs::read_dir(directory.path("")).unwrap().count(), 2);
}

#[test]
fn name_in_gz_gets_compressed_lines() {
    let directory = TestDirectory::new();
    directory.write("a.py", MODULE);
    let extractor = Extractor::new([RecordKind::Calls, RecordKind::Imports]);
    let run = || create_extraction(directory.inputs(&["a.py"]), with_threads(1), &extractor);
    run().save(&directory.path("out.jsonl.gz"), None, |_| {}).unwrap();
    let lines =
        io::read_to_string(GzDecoder::new(File::open(directory.path("out.jsonl.gz")).unwrap()));
    assert_eq!(parse_lines(lines.unwrap().as_bytes()), extract_json_rows(run()));
}

#[test]
fn full_stream_is_an_error_of_writing() {
    let directory = TestDirectory::new();
    directory.write("a.py", MODULE);
    for format in [TableFormat::Jsonl, TableFormat::Parquet] {
        let extractor = Extractor::new([RecordKind::Definitions]);
        let run = create_extraction(directory.inputs(&["a.py"]), with_threads(1), &extractor);
        let error = run.write(&mut [0; 100][..], format, |_| {}).unwrap_err();
        assert!(
            matches!(&error, Error::Write(cause) if cause.kind() == io::ErrorKind::WriteZero),
            "{error}"
        );
    }
}

#[test]
fn progress_reaches_the_counted_files() {
    let directory = TestDirectory::new();
    directory.write("in/a.py", "f() = 1").write("in/b.py", "print 1");
    directory.write("data.jsonl", "{\"content\": \"\"}\n{\"content\": null}\n");
    let corpus = Corpus::open(directory.inputs(&["in", "data.jsonl"]), with_threads(1)).unwrap();
    assert_eq!(corpus.file_counter()(), 3);
    let mut seen = Vec::new();
    let run = Extraction::new(corpus, Extractor::new([RecordKind::Calls]));
    let summary = run.write(io::sink(), TableFormat::Jsonl, |progress| {
        seen.push((progress.files, progress.diagnostics.len()))
    });
    let expected = "2 parsed (3.15: 1, 2.7: 1), 1 broken (3.15: 1), 1 skipped, 0 failed";
    assert_eq!((seen, &*summary.unwrap().to_string()), (vec![(3, 2)], expected));
}

#[test]
fn rows_of_one_document_arrive_in_bounded_pieces() {
    let directory = TestDirectory::new();
    let row = json!({"content": "f()\n".repeat(400), "large": "x".repeat(100_000)});
    directory.write("a.jsonl", format!("{row}\n").repeat(4));
    let extractor = Extractor::new([RecordKind::Calls]);
    for thread_count in [1, 3] {
        let options = Options { passthrough: Passthrough::All, ..with_threads(thread_count) };
        let extraction = create_extraction(directory.inputs(&["a.jsonl"]), options, &extractor);
        let (mut line_count, mut row_count) = (0, 0);
        let count_lines = |_, lines: &[u8]| {
            assert!(lines.len() < 5 << 20);
            line_count += memchr::memchr_iter(b'\n', lines).count();
            Ok::<_, Error>(())
        };
        extraction.stream_json_lines(false, count_lines, |_| {}).unwrap();
        let count_rows = |_, batch: RecordBatch| {
            assert!(batch.num_rows() < 50);
            row_count += batch.num_rows();
            Ok::<_, Error>(())
        };
        extraction.stream_arrow(count_rows, |_| {}).unwrap();
        assert_eq!((line_count, row_count), (1600, 1600));
    }
}

#[test]
fn run_without_input_leaves_the_output_unchanged() {
    let directory = TestDirectory::new();
    directory
        .write("old.jsonl", "earlier")
        .write("empty/README.md", "")
        .write("ignored/.venv/a.py", "");
    for (input, kind) in [("empty", RecordKind::Files), ("ignored", RecordKind::Definitions)] {
        let extraction =
            create_extraction(directory.inputs(&[input]), with_threads(1), &Extractor::new([kind]));
        for output in ["old.jsonl", "new"] {
            assert!(matches!(
                extraction.save(&directory.path(output), None, |_| {}),
                Err(Error::NoInput)
            ));
        }
    }
    assert_eq!(fs::read(directory.path("old.jsonl")).unwrap(), b"earlier");
    assert!(!directory.path("new").exists());
}
