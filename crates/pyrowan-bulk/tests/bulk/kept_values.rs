//! A kept value is copied exactly, or the run ends with an error that names its column.

use std::{fs::File, sync::Arc};

use arrow_array::{
    ArrayRef, Date64Array, DurationSecondArray, FixedSizeBinaryArray, Float32Array, Float64Array,
    IntervalMonthDayNanoArray, ListArray, RecordBatch, TimestampMicrosecondArray,
    TimestampSecondArray,
    builder::{Int32Builder, MapBuilder},
    types::Float64Type,
    types::{IntervalMonthDayNano, TimestampMicrosecondType},
};
use arrow_schema::{
    Field, Schema,
    extension::{Json, Uuid},
};
use parquet::{
    basic::LogicalType,
    file::{metadata::ParquetMetaDataReader, properties::WriterProperties},
};
use pyrowan_bulk::{Corpus, Error, Extraction, Input, Options, TableFormat};
use pyrowan_extract::{Extractor, RecordKind};

use crate::{
    TestDirectory,
    builders::{
        build_parquet, build_strings, build_table, collect_kept_values, to_arrow_input,
        write_parquet,
    },
    keep_all, keep_columns,
};

/// Returns a table of one call, with `values` in the column `field`.
fn build_row(field: Field, values: ArrayRef) -> RecordBatch {
    let content = build_strings(&[Some("f()")]);
    let fields = vec![Field::new("content", content.data_type().clone(), true), field];
    RecordBatch::try_new(Arc::new(Schema::new(fields)), vec![content, values]).unwrap()
}

fn build_plain_row(values: ArrayRef) -> RecordBatch {
    build_row(Field::new("kept", values.data_type().clone(), true), values)
}

fn extract(input: Input, options: Options, format: TableFormat) -> Result<Vec<u8>, Error> {
    let (mut output, extractor) =
        (Vec::new(), Extractor::new([RecordKind::Calls]).columns(["name"]).unwrap());
    Extraction::new(Corpus::open([input], options)?, extractor).write(
        &mut output,
        format,
        |_| {},
    )?;
    Ok(output)
}

fn extract_json(input: Input) -> String {
    String::from_utf8(extract(input, keep_all(), TableFormat::Jsonl).unwrap()).unwrap()
}

fn get_parquet_type(table: &RecordBatch) -> Option<LogicalType> {
    let directory = TestDirectory::new();
    directory.write("a", extract(to_arrow_input(table), keep_all(), TableFormat::Parquet).unwrap());
    let metadata =
        ParquetMetaDataReader::new().parse_and_finish(&File::open(directory.path("a")).unwrap());
    metadata.unwrap().file_metadata().schema_descr().column(1).logical_type_ref().cloned()
}

#[track_caller]
fn assert_rejected(values: ArrayRef, format: TableFormat) {
    let result = extract(to_arrow_input(&build_plain_row(values)), keep_all(), format);
    assert!(
        matches!(&result, Err(Error::InexactColumn { column, .. }) if column == "kept"),
        "{result:?}"
    );
}

#[test]
fn value_without_a_json_form_is_rejected() {
    let infinity = [Some([Some(i64::MAX)])];
    let mut map = MapBuilder::new(None, Int32Builder::new(), Int32Builder::new());
    map.append(true).unwrap();
    assert_rejected(Arc::new(TimestampMicrosecondArray::from(vec![i64::MAX])), TableFormat::Jsonl);
    assert_rejected(
        Arc::new(ListArray::from_iter_primitive::<TimestampMicrosecondType, _, _>(infinity)),
        TableFormat::Jsonl,
    );
    assert_rejected(Arc::new(DurationSecondArray::from(vec![i64::MAX])), TableFormat::Jsonl);
    assert_rejected(Arc::new(map.finish()), TableFormat::Jsonl);
}

#[test]
fn float_that_is_not_finite_is_rejected_in_jsonl() {
    for value in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let list = ListArray::from_iter_primitive::<Float64Type, _, _>([Some([Some(value)])]);
        assert_rejected(Arc::new(Float64Array::from(vec![value])), TableFormat::Jsonl);
        assert_rejected(Arc::new(Float32Array::from(vec![value as f32])), TableFormat::Jsonl);
        assert_rejected(Arc::new(list), TableFormat::Jsonl);
    }
    let masked = Float64Array::new(vec![f64::NAN].into(), Some(vec![false].into()));
    let table = build_plain_row(Arc::new(masked));
    let lines = extract(to_arrow_input(&table), keep_all(), TableFormat::Jsonl).unwrap();
    assert!(lines.ends_with(b"\"kept\":null}\n"));
}

#[test]
fn number_that_is_not_finite_is_rejected_in_a_json_column() {
    for value in ["[1, NaN]", r#"{"a": -Infinity}"#] {
        for format in [TableFormat::Jsonl, TableFormat::Parquet] {
            let text = format!(r#"{{"content": "f()", "kept": {value}}}"#);
            let result = extract(Input::Text { name: "a.jsonl".into(), text }, keep_all(), format);
            assert!(
                matches!(&result, Err(Error::InexactColumn { column, .. }) if column == "kept"),
                "{result:?}"
            );
        }
    }
}

#[test]
fn value_without_a_parquet_form_is_rejected() {
    let interval = IntervalMonthDayNanoArray::from(vec![IntervalMonthDayNano::new(14, 3, 0)]);
    assert_rejected(Arc::new(interval), TableFormat::Parquet);
    assert_rejected(Arc::new(Date64Array::from(vec![1])), TableFormat::Parquet);
}

#[test]
fn dates_and_seconds_have_a_logical_type_in_parquet() {
    let date = build_plain_row(Arc::new(Date64Array::from(vec![86_400_000])));
    assert_eq!(get_parquet_type(&date), Some(LogicalType::Date));
    let time = build_plain_row(Arc::new(TimestampSecondArray::from(vec![1])));
    assert!(matches!(get_parquet_type(&time), Some(LogicalType::Timestamp(_))));
}

#[test]
fn uuid_and_json_keep_their_types() {
    let bytes: ArrayRef =
        Arc::new(FixedSizeBinaryArray::try_from_iter([[0xab; 16]].into_iter()).unwrap());
    let uuid = build_row(
        Field::new("kept", bytes.data_type().clone(), true).with_extension_type(Uuid),
        bytes,
    );
    let text = build_strings(&[Some("{\"a\":\n[1]}")]);
    let json = build_row(
        Field::new("kept", text.data_type().clone(), true).with_extension_type(Json::default()),
        text,
    );
    let directory = TestDirectory::new();
    for (table, logical_type, expected) in [
        (uuid, LogicalType::Uuid, "\"abababab-abab-abab-abab-abababababab\""),
        (json, LogicalType::Json, "{\"a\":[1]}"),
    ] {
        assert_eq!(get_parquet_type(&table), Some(logical_type));
        directory.write("a.parquet", write_parquet(&table, WriterProperties::default()));
        let lines = extract_json(Input::Path(directory.path("a.parquet")));
        assert_eq!(lines, format!("{{\"name\":\"f\",\"kept\":{expected}}}\n"));
    }
}

#[test]
fn json_within_a_list_is_embedded() {
    let items = build_strings(&[Some("{}"), None]);
    let item =
        Field::new("element", items.data_type().clone(), true).with_extension_type(Json::default());
    let list =
        ListArray::new(item.into(), arrow_buffer::OffsetBuffer::from_lengths([2]), items, None);
    assert_eq!(
        extract_json(to_arrow_input(&build_plain_row(Arc::new(list)))),
        "{\"name\":\"f\",\"kept\":[{},null]}\n"
    );
}

#[test]
fn names_that_differ_only_in_case_get_a_prefix() {
    let directory = TestDirectory::new();
    directory.write("a.jsonl", r#"{"content": "f()", "Name": 1, "tag": 2, "TAG": 3}"#);
    let expected = "{\"name\":\"f\",\"source_Name\":1,\"tag\":2,\"source_TAG\":3}\n";
    assert_eq!(extract_json(Input::Path(directory.path("a.jsonl"))), expected);
}

#[test]
fn lone_surrogate_and_control_characters_stay_escaped() {
    let directory = TestDirectory::new();
    directory.write(
        "a.jsonl",
        r#"{"content": "f()", "a": "\ud800", "b": "\u009b\u0085\u2028\u202e\u007f€"}"#,
    );
    let expected = r#"{"name":"f","a":"\ud800","b":"\u009b\u0085\u2028\u202e\u007f€"}"#;
    assert_eq!(extract_json(Input::Path(directory.path("a.jsonl"))).trim_end(), expected);
}

#[test]
fn hive_partitions_are_columns() {
    let (directory, parquet) =
        (TestDirectory::new(), build_parquet(&build_table(build_strings(&[Some("")])), "snappy"));
    directory
        .write("owner=a%20b/part-0.parquet", &parquet)
        .write("owner=007/part-0.jsonl", r#"{"content": ""}"#);
    directory.write("owner=__HIVE_DEFAULT_PARTITION__/part-0.parquet", &parquet);
    let kept = collect_kept_values(directory.inputs(&[""]), keep_columns(&["owner"]));
    assert_eq!(kept.columns(), [build_strings(&[Some("007"), None, Some("a b")])]);
}

#[test]
fn rows_with_distinct_keys_are_rejected_past_the_column_limit() {
    let rows: String =
        (0..1001).map(|index| format!("{{\"content\": \"\", \"k{index}\": 1}}\n")).collect();
    let directory = TestDirectory::new();
    directory.write("a.jsonl", rows);
    assert!(matches!(
        Corpus::open(directory.inputs(&["a.jsonl"]), keep_all()),
        Err(Error::TooManyColumns(1000))
    ));
}
