//! The rows of JSON, Parquet and Arrow datasets, and their kept columns.

use std::sync::Arc;

use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, RecordBatchIterator, StructArray,
};
use arrow_schema::{ArrowError, DataType, Field, Schema};
use pyrowan_bulk::{Corpus, Input, Options, holds_json};
use serde_json::json;

use crate::{
    TestDirectory, assert_prefixes,
    builders::{
        build_parquet, build_strings, build_table, collect_kept_values, compress, to_arrow_input,
    },
    keep_all, keep_columns, list_documents, to_strings, with_text_column,
};

#[test]
fn every_line_of_jsonl_is_accounted_for() {
    let first =
        "\u{feff}{\"content\": \"a\\ud800é\"}\r\n\n{\"content\": null}\n{\"content\": 1}\n{\"te";
    let second =
        "xt\": \"\"}\n{\"content\": \"cut\n[]\n{\"content\": \"too large\"}\n{\"content\": \"z\"}";
    let directory = TestDirectory::new();
    directory.write("d.jsonl", [first, second].concat());
    directory.write(
        "d.jsonl.gz",
        [compress("gz", first.as_bytes()), compress("gz", second.as_bytes())].concat(),
    );
    for name in ["d.jsonl", "d.jsonl.gz"] {
        let lines = directory.list(&[name], Options { max_size: 6, ..keep_all() });
        assert_prefixes(
            &lines.iter().map(|line| line.replace(name, "")).collect::<Vec<_>>(),
            &[
                "#row=0 text a\u{fffd}é",
                "#row=1 skipped: the text is null",
                "#row=2 failed: the column \"content\" does not hold text",
                "#row=3 failed: no column \"content\": the columns are [\"text\"]",
                "#row=4 failed: cannot read the row: line 6: ",
                "#row=5 failed: cannot read the row: line 7: ",
                "#row=6 failed: larger than the limit of 6 bytes",
                "#row=7 text z",
            ],
        );
    }
}

#[test]
fn truncated_dataset_keeps_its_earlier_rows() {
    let row = compress("gz", b"{\"content\": \"a\"}\n");
    let directory = TestDirectory::new();
    directory.write("d.jsonl.gz", [&row[..], &row[..12]].concat()).write("d.parquet", "PAR1");
    assert_prefixes(
        &directory.list(&["d.jsonl.gz", "d.parquet"], keep_all()),
        &[
            "d.jsonl.gz#row=0 text a",
            "d.jsonl.gz#row=1 failed: cannot read the rest of the dataset",
            "d.parquet failed: cannot read the dataset",
        ],
    );

    let table = build_table(build_strings(&[Some("a")]));
    let results =
        [Ok(table.clone()), Err(ArrowError::CDataInterface("gone".into())), Ok(table.clone())];
    let reader = Box::new(RecordBatchIterator::new(results, table.schema()));
    assert_prefixes(
        &list_documents(vec![Input::Arrow { name: "t".into(), reader }], keep_all()),
        &["t#row=0 text a", "t#row=1 failed: cannot read the rest of the dataset"],
    );
}

#[test]
fn jsonl_columns_take_the_type_that_loses_nothing() {
    let directory = TestDirectory::new();
    directory.write(
        "a.jsonl",
        r#"{"content": "", "b": true, "i": 1, "f": 1, "s": "x", "mixed": "1", "long": 0.5}"#,
    );
    directory.write(
        "b.jsonl",
        r#"{"content": "", "i": 9007199254740993, "f": 0.1, "s": null, "mixed": [1], "long": 9007199254740993}"#,
    );
    let table = collect_kept_values(directory.inputs(&["a.jsonl", "b.jsonl"]), keep_all());
    let expected: [ArrayRef; 6] = [
        Arc::new(BooleanArray::from(vec![Some(true), None])),
        Arc::new(Int64Array::from(vec![1, 9007199254740993])),
        Arc::new(Float64Array::from(vec![1.0, 0.1])),
        build_strings(&[Some("x"), None]),
        build_strings(&[Some("\"1\""), Some("[1]")]),
        build_strings(&[Some("0.5"), Some("9007199254740993")]),
    ];
    assert_eq!(table.columns(), expected);
    let json = table.schema_ref().fields().iter().filter(|field| holds_json(field));
    assert_eq!(json.map(|field| field.name()).collect::<Vec<_>>(), ["mixed", "long"]);
}

#[test]
fn every_layout_and_codec_is_read() {
    use DataType::{Binary, BinaryView, LargeBinary, LargeUtf8, Utf8, Utf8View};

    let dictionary = |values| DataType::Dictionary(Box::new(DataType::Int8), Box::new(values));
    let strings = [Utf8, LargeUtf8, Utf8View, dictionary(Utf8), dictionary(LargeUtf8)];
    let bytes = [Binary, LargeBinary, BinaryView, dictionary(Binary)];
    let layouts = strings
        .map(|layout| (layout, "text"))
        .into_iter()
        .chain(bytes.map(|layout| (layout, "bytes")));
    let codecs = ["uncompressed", "snappy", "gzip(1)", "brotli(1)", "lz4", "lz4_raw", "zstd(1)"];
    for ((layout, kind), codec) in layouts.zip(codecs.into_iter().cycle()) {
        let content = build_strings(&[Some("a"), None, Some("longer than a view")]);
        let table = build_table(arrow_cast::cast(&content, &layout).unwrap());
        let expected = |name| {
            [
                format!("{name}#row=0 {kind} a"),
                format!("{name}#row=1 skipped: the text is null"),
                format!("{name}#row=2 {kind} longer than a view"),
            ]
        };
        assert_eq!(
            list_documents(vec![to_arrow_input(&table)], keep_all()),
            expected("t"),
            "{layout}"
        );
        let directory = TestDirectory::new();
        directory.write("d.parquet", build_parquet(&table, codec));
        assert_eq!(directory.list(&["d.parquet"], keep_all()), expected("d.parquet"), "{layout}");
    }
}

#[test]
fn kept_rows_align_with_documents_of_every_kind() {
    let long = "#".repeat(20_000);
    let directory = TestDirectory::new();
    directory.write("a.py", "").write("data/d.jsonl", "?\n{\"content\": \"\", \"id\": 5000000000}");
    directory.write(
        "data/d.parquet",
        build_parquet(&build_table(build_strings(&[None, Some(""), Some("")])), "snappy"),
    );
    let mut inputs = directory.inputs(&["a.py", "data", "a.py"]);
    inputs.insert(2, to_arrow_input(&build_table(build_strings(&[Some(&*long); 100]))));
    let table = collect_kept_values(
        inputs,
        Options { include: to_strings(&["*.jsonl", "*.parquet"]), ..keep_all() },
    );
    let ids = [None, None, Some(5_000_000_000)].into_iter();
    let ids = ids.chain((0..3).chain(0..100).map(Some)).chain([None]);
    assert_eq!(table.columns(), [Arc::new(Int64Array::from_iter(ids)) as ArrayRef]);
}

#[test]
fn wrong_columns_are_named() {
    let table = build_table(build_strings(&[Some("a")]));
    let with_text =
        |column: &str| list_documents(vec![to_arrow_input(&table)], with_text_column(column));
    assert_eq!(with_text("id"), ["t failed: the column \"id\" does not hold text"]);
    assert_eq!(with_text("x"), [r#"t failed: no column "x": the columns are ["id", "content"]"#]);

    let get_error = |inputs, columns: &[&str]| {
        let options = keep_columns(columns);
        Corpus::open(inputs, options).err().unwrap().to_string()
    };
    assert_eq!(
        get_error(vec![to_arrow_input(&table)], &["id", "x"]),
        "no dataset has a column \"x\""
    );
    let other = RecordBatch::try_from_iter([("id", build_strings(&[Some("1")]))]).unwrap();
    assert_eq!(
        get_error(vec![to_arrow_input(&table), to_arrow_input(&other)], &["id"]),
        "the column \"id\" is Utf8 in \"t\", but Int32 in other datasets"
    );
}

#[test]
fn floats_that_are_not_finite_are_read_as_python_writes_them() {
    let rows = [
        r#"{"content": "\\\" NaN \\", "f": NaN, "list": ["NaN", {"a": null}]}"#,
        r#"{"f": Infinity, "content": "Infinity"}"#,
        r#"{"content": NaN, "f": -Infinity}"#,
        r#"{"content": "a", "f": 1}"#,
        r#"{"content": "a", "f": 1NaN}"#,
    ];
    let directory = TestDirectory::new();
    directory.write("d.jsonl", rows.join("\n"));
    let expected = [
        r#"d.jsonl#row=0 text \" NaN \"#,
        "d.jsonl#row=1 text Infinity",
        "d.jsonl#row=2 failed: the column \"content\" does not hold text",
        "d.jsonl#row=3 text a",
        "d.jsonl#row=4 failed: cannot read the row",
    ];
    assert_prefixes(&directory.list(&["d.jsonl"], keep_all()), &expected);
    let floats = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1.0].map(Some);
    let expected: [ArrayRef; 2] = [
        Arc::new(Float64Array::from_iter(floats.into_iter().chain([None]))),
        build_strings(&[Some(r#"["NaN", {"a": null}]"#), None, None, None, None]),
    ];
    assert_eq!(collect_kept_values(directory.inputs(&["d.jsonl"]), keep_all()).columns(), expected);
}

#[test]
fn json_rows_are_read_in_every_layout() {
    let (first, second) = (r#"{"content": "a\\\"]}", "n": NaN}"#, r#"{"content": "b"}"#);
    let layouts = [
        format!("{first}\r\n{second}"),
        format!("{first}\r{second}\r"),
        format!("\u{feff}[{first},{second}]"),
        format!("[\n  {first},\n  {second}\n]\n"),
        format!("{first}{second}").replace('{', "{\n  "),
    ];
    let directory = TestDirectory::new();
    for json in layouts {
        let documents = directory.write("a.json", &json).list(&["a.json"], Options::default());
        assert_eq!(documents, [r#"a.json#row=0 text a\"]}"#, "a.json#row=1 text b"], "{json}");
    }
    assert_prefixes(
        &directory
            .write("a.json", format!("[{second}, null, 1, {second}, "))
            .list(&["a.json"], Options::default()),
        &[
            "a.json#row=0 text",
            "a.json#row=1 failed",
            "a.json#row=2 failed",
            "a.json#row=3 text",
            "a.json#row=4 failed: cannot read the rest",
        ],
    );
}

#[test]
fn wrong_text_column_is_one_error_for_the_dataset() {
    let directory = TestDirectory::new();
    directory.write("a.jsonl", "{\"code\": \"a\", \"id\": 1}\n".repeat(20_000));
    let missing = r#"a.jsonl failed: no column "content": the columns are ["code", "id"]"#;
    assert_eq!(directory.list(&["a.jsonl"], Options::default()), [missing]);
    let not_text = r#"a.jsonl failed: the column "id" does not hold text"#;
    assert_eq!(directory.list(&["a.jsonl"], with_text_column("id")), [not_text]);
}

#[test]
fn nested_text_column_is_read_from_json_and_parquet() {
    let rows = r#"{"id": 0, "meta": {"code": "m"}, "messages": [{"content": "a"}, {"content": null}, {"content": "b"}]}
{"id": 1, "meta": null, "messages": []}"#;
    let types = [
        ("id", "Int64"),
        ("meta", r#"Struct("code": Utf8)"#),
        ("messages", r#"LargeList(Struct("content": LargeUtf8))"#),
    ];
    let schema = Schema::new(Vec::from(
        types.map(|(name, data_type)| Field::new(name, data_type.parse().unwrap(), true)),
    ));
    let table = arrow_json::ReaderBuilder::new(Arc::new(schema))
        .build(rows.as_bytes())
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let directory = TestDirectory::new();
    directory.write("d.jsonl", rows).write("d.parquet", build_parquet(&table, "snappy"));
    for name in ["d.jsonl", "d.parquet"] {
        let read_column = |column| {
            Vec::from_iter(
                directory
                    .list(&[name], with_text_column(column))
                    .iter()
                    .map(|line| line.replace(name, "")),
            )
        };
        assert_prefixes(&read_column("meta.code"), &["#row=0 text m", "#row=1 skipped"]);
        let items = [
            "#row=0#item=0 text a",
            "#row=0#item=1 skipped",
            "#row=0#item=2 text b",
            "#row=1 skipped",
        ];
        assert_prefixes(&read_column("messages.content"), &items);
        assert_eq!(
            read_column("meta.text"),
            [r#" failed: no column "meta.text": the columns are ["meta.code"]"#]
        );

        let options =
            Options { text_column: Some("messages.content".into()), ..keep_columns(&["id"]) };
        let expected: ArrayRef = Arc::new(Int64Array::from(vec![0, 0, 0, 1]));
        assert_eq!(collect_kept_values(directory.inputs(&[name]), options).columns(), [expected]);
    }
}

#[test]
fn text_hidden_by_a_null_struct_is_not_read() {
    let fields = vec![Field::new("code", DataType::Utf8, true)].into();
    let structs =
        StructArray::new(fields, vec![build_strings(&[Some("hidden")])], Some(vec![false].into()));
    let input = to_arrow_input(&build_table(Arc::new(structs)));
    assert_eq!(
        list_documents(vec![input], with_text_column("content.code")),
        ["t#row=0 skipped: the text is null"]
    );
}

#[test]
fn row_that_holds_a_notebook_is_read_by_cell() {
    let cell = |source| json!({"cell_type": "code", "source": source});
    let notebook = json!({"cells": [cell("a"), cell("b")]}).to_string();
    let table = build_table(build_strings(&[Some("{\"cells\": 1}"), Some(&notebook)]));
    let expected =
        ["t#row=0 text {\"cells\": 1}", "t#row=1#cell=0 text a", "t#row=1#cell=1 text b"];
    assert_eq!(list_documents(vec![to_arrow_input(&table)], keep_all()), expected);
    let ids = collect_kept_values(vec![to_arrow_input(&table)], keep_all());
    assert_eq!(ids.column(0).slice(1, 2).as_ref(), &arrow_array::Int32Array::from(vec![1, 1]));
}
