//! A kept column to which different writers gave different types.

use std::sync::Arc;

use arrow_array::{RecordBatch, RecordBatchIterator};
use arrow_json::ReaderBuilder;
use arrow_schema::{DataType, Field, Schema};
use pyrowan_bulk::{Corpus, Error, Input};

use crate::{assert_prefixes, builders::collect_kept_values, keep_all, list_documents};

/// A type, and a value of it as JSON.
type Shard<'s> = (&'s str, &'s str);

/// Returns a row for each value.
fn build_table(data_type: &str, values: &[&str]) -> RecordBatch {
    let kept = Field::new("kept", data_type.parse().unwrap(), true);
    let schema = Arc::new(Schema::new(vec![Field::new("content", DataType::Utf8, true), kept]));
    let rows: String =
        values.iter().map(|value| format!(r#"{{"content":"","kept":{value}}}"#)).collect();
    ReaderBuilder::new(schema).build(rows.as_bytes()).unwrap().next().unwrap().unwrap()
}

/// Each input is a slice, as the collect_batches of a large table are.
fn build_inputs(shards: [Shard; 2]) -> Vec<Input> {
    let input = |(data_type, value): Shard| {
        let table = build_table(data_type, &[value; 3]).slice(1, 1);
        let reader = Box::new(RecordBatchIterator::new([Ok(table.clone())], table.schema()));
        Input::Arrow { name: "t".into(), reader }
    };
    shards.map(input).into()
}

#[track_caller]
fn check_join(left: Shard, right: Shard, joined: &str) {
    let found = collect_kept_values(build_inputs([left, right]), keep_all());
    assert_eq!(found.column(0), build_table(joined, &[left.1, right.1]).column(1));
    assert_prefixes(&list_documents(build_inputs([right, left]), keep_all()), &["t#row=0 text"; 2]);
}

#[test]
fn lists_join_whatever_their_layout() {
    let strings = ("List(Utf8)", r#"["a", null]"#);
    check_join(
        strings,
        ("LargeList(non-null LargeUtf8, field: 'element')", r#"["b"]"#),
        "List(Utf8)",
    );
    check_join(("List(Null)", "[]"), strings, "List(Utf8)");
    check_join(
        ("List(List(Null))", "[[]]"),
        ("List(LargeList(Int8))", "[[1]]"),
        "List(List(Int8))",
    );
    let pair = ("FixedSizeList(2 x Float32)", "[1, 2]");
    check_join(pair, ("FixedSizeList(2 x Float64)", "[3, 4]"), "FixedSizeList(2 x Float64)");
    check_join(pair, ("List(Float64)", "[3]"), "List(Float64)");
}

#[test]
fn structs_join_by_name_and_maps_by_position() {
    check_join(
        (r#"List(Struct("a": non-null Int8, "b": Utf8))"#, r#"[{"a": 1, "b": "x"}, null]"#),
        (r#"List(Struct("b": LargeUtf8, "c": Int8))"#, r#"[{"b": "y", "c": 2}]"#),
        r#"List(Struct("a": Int8, "b": Utf8, "c": Int8))"#,
    );
    let map = |key, value| format!(r#"Map("entries": non-null Struct({key}, {value}), unsorted)"#);
    check_join(
        (&map(r#""key": non-null Utf8"#, r#""value": Int8"#), r#"{"a": 1}"#),
        (&map(r#""k": non-null LargeUtf8"#, r#""v": Int32"#), r#"{"b": 300}"#),
        &map(r#""key": non-null Utf8"#, r#""value": Int64"#),
    );
}

#[test]
fn times_and_numbers_take_the_finer_type() {
    let nanoseconds = ("Timestamp(ns)", r#""2020-01-01T00:00:00.000000001""#);
    check_join(("Timestamp(µs)", r#""2021-01-01T00:00:00""#), nanoseconds, "Timestamp(ns)");
    check_join(("Time32(s)", r#""01:02:03""#), ("Time64(µs)", r#""01:02:03.5""#), "Time64(µs)");
    check_join(("Int64", "7"), ("Float32", "0.5"), "Float64");
    check_join(("UInt64", "18446744073709551615"), ("Int8", "-1"), "Decimal128(20, 0)");
    check_join(("Decimal128(5, 0)", "12345"), ("Decimal128(3, 2)", "1.25"), "Decimal128(7, 2)");

    let zones = [(r#"Timestamp(s, "+01:00")"#, "1"), (r#"Timestamp(ms, "+02:00")"#, "1")];
    let schema = Corpus::open(build_inputs(zones), keep_all()).unwrap().passthrough_schema();
    assert_eq!(schema.field(0).data_type().to_string(), r#"Timestamp(ms, "UTC")"#);
}

#[test]
fn no_value_is_changed_to_fit() {
    let long = [("Int64", "9007199254740993"), ("Float64", "0.5")];
    let late = [("Timestamp(s)", r#""9999-01-01T00:00:00""#), ("Timestamp(ns)", "1")];
    for shards in [long, late] {
        let result =
            Corpus::open(build_inputs(shards), keep_all()).unwrap().run(drop, Ok::<_, Error>);
        assert!(matches!(result, Err(Error::InexactColumn { column, .. }) if column == "kept"));
    }
    let zones = [("Timestamp(s)", "1"), (r#"Timestamp(s, "+01:00")"#, "1")];
    assert!(Corpus::open(build_inputs(zones), keep_all()).is_err());
}
