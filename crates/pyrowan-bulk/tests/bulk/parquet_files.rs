//! What is particular to Parquet: damage, pages, and the types that its reader gets wrong.

use std::{fs::File, sync::Arc};

use arrow_array::{ArrayRef, StringArray, TimestampMicrosecondArray, TimestampNanosecondArray};
use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::{
    arrow::{ARROW_SCHEMA_META_KEY, encode_arrow_schema},
    basic::Encoding,
    data_type::{ByteArrayType, FixedLenByteArrayType, Int32Type, Int96, Int96Type},
    file::{
        metadata::{KeyValue, ParquetMetaDataReader},
        properties::WriterProperties,
        writer::{SerializedColumnWriter, SerializedFileWriter},
    },
    schema::parser::parse_message_type,
};
use pyrowan_bulk::{Corpus, Error, Options};

use crate::{
    TestDirectory, assert_prefixes,
    builders::{build_parquet, build_strings, build_table, collect_kept_values, write_parquet},
    collect_batches, keep_all,
};

/// Writes `d.parquet` with a string column of `texts`, and the column `declaration`, whose values
/// `write_values` writes.
fn write_file(
    texts: &[&[u8]],
    declaration: &str,
    metadata: Option<KeyValue>,
    write_values: impl FnOnce(&mut SerializedColumnWriter),
) -> TestDirectory {
    let schema = parse_message_type(&format!(
        "message m {{ required binary content (STRING); {declaration} }}"
    ));
    let properties =
        WriterProperties::builder().set_key_value_metadata(metadata.map(|entry| vec![entry]));
    let mut writer = SerializedFileWriter::new(
        Vec::new(),
        Arc::new(schema.unwrap()),
        Arc::new(properties.build()),
    )
    .unwrap();
    let mut group = writer.next_row_group().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    let texts: Vec<_> = texts.iter().map(|text| text.to_vec().into()).collect();
    column.typed::<ByteArrayType>().write_batch(&texts, None, None).unwrap();
    column.close().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    write_values(&mut column);
    column.close().unwrap();
    group.close().unwrap();
    let directory = TestDirectory::new();
    directory.write("d.parquet", writer.into_inner().unwrap());
    directory
}

fn write_zeros(count: usize) -> impl FnOnce(&mut SerializedColumnWriter) {
    move |column| _ = column.typed::<Int32Type>().write_batch(&vec![0; count], None, None).unwrap()
}

#[track_caller]
fn assert_read_only_unless_kept(directory: &TestDirectory) {
    assert_eq!(directory.list(&["d.parquet"], Options::default()), ["d.parquet#row=0 text a"]);
    let error = Corpus::open(directory.inputs(&["d.parquet"]), keep_all()).err();
    assert!(
        matches!(&error, Some(Error::InexactColumn { column, .. }) if column == "kept"),
        "{error:?}"
    );
}

#[test]
fn int96_timestamps_get_a_unit_that_holds_them() {
    const DAYS_TO_YEAR_9000: i64 = 2_567_655;
    let write_timestamp = |days: i64, nanoseconds: u32| {
        let value = Int96::from(vec![nanoseconds, 0, (2_440_588 + days) as u32]);
        write_file(&[b"a"], "required int96 kept;", None, |column| {
            column.typed::<Int96Type>().write_batch(&[value], None, None).unwrap();
        })
    };
    let read_kept = |directory: TestDirectory| {
        collect_kept_values(directory.inputs(&["d.parquet"]), keep_all()).column(0).clone()
    };
    for days in [DAYS_TO_YEAR_9000, -330_000] {
        let expected: ArrayRef =
            Arc::new(TimestampMicrosecondArray::from(vec![days * 86_400_000_000 + 1]));
        assert_eq!(&read_kept(write_timestamp(days, 1000)), &expected);
    }
    assert_eq!(
        &read_kept(write_timestamp(0, 1)),
        &(Arc::new(TimestampNanosecondArray::from(vec![1])) as ArrayRef)
    );
    assert_read_only_unless_kept(&write_timestamp(DAYS_TO_YEAR_9000, 1));
}

#[test]
fn interval_column_is_rejected_only_if_kept() {
    assert_read_only_unless_kept(&write_file(
        &[b"a"],
        "required fixed_len_byte_array(12) kept (INTERVAL);",
        None,
        |column| {
            column
                .typed::<FixedLenByteArrayType>()
                .write_batch(&[vec![1; 12].into()], None, None)
                .unwrap();
        },
    ));
}

#[test]
fn unknown_arrow_type_is_rejected_only_if_kept() {
    let fields = [("content", "Utf8"), ("kept", "Int32")].map(|(name, data_type)| {
        Arc::new(arrow_schema::Field::new(name, data_type.parse().unwrap(), false))
    });
    let mut hint =
        BASE64_STANDARD.decode(encode_arrow_schema(&arrow_schema::Schema::new(fields))).unwrap();
    let schema = arrow_ipc::root_as_message(&hint[8..]).unwrap().header_as_schema().unwrap();
    let integer = schema.fields().unwrap().get(1).type_as_int().unwrap()._tab;
    let width_offset =
        8 + integer.loc() + usize::from(integer.vtable().get(arrow_ipc::Int::VT_BITWIDTH));
    // This is the type of Polars' `Int128`.
    hint[width_offset] = 128;
    let metadata = KeyValue::new(ARROW_SCHEMA_META_KEY.into(), BASE64_STANDARD.encode(hint));
    assert_read_only_unless_kept(&write_file(
        &[b"a"],
        "required int32 kept;",
        Some(metadata),
        write_zeros(1),
    ));
}

#[test]
fn deeply_nested_column_is_rejected_only_if_kept() {
    let declaration =
        format!("{} required int32 leaf; {}", "required group kept {".repeat(300), "}".repeat(300));
    assert_read_only_unless_kept(&stacker::grow(64 << 20, || {
        write_file(&[b"a"], &declaration, None, write_zeros(1))
    }));
}

#[test]
fn string_that_is_not_utf8_is_decoded_as_a_file() {
    let directory = write_file(
        &[b"# coding: koi8-r\n'\xc1'", b"b"],
        "required int32 kept;",
        None,
        write_zeros(2),
    );
    let expected = [r"d.parquet#row=0 bytes # coding: koi8-r\n\'\xc1\'", "d.parquet#row=1 text b"];
    assert_eq!(directory.list(&["d.parquet"], Options::default()), expected);
}

#[test]
fn damage_costs_one_row_group_and_only_in_a_column_that_is_read() {
    let mut bytes =
        build_parquet(&build_table(build_strings(&[Some("a"), Some("b"), Some("c")])), "snappy");
    let directory = TestDirectory::new();
    let file = File::open(directory.write("d.parquet", &bytes).path("d.parquet")).unwrap();
    let (start, length) = ParquetMetaDataReader::new()
        .parse_and_finish(&file)
        .unwrap()
        .row_group(0)
        .column(0)
        .byte_range();
    bytes[start as usize..][..length as usize].fill(0xff);
    directory.write("d.parquet", bytes);
    assert_eq!(directory.list(&["d.parquet"], Options::default()).len(), 3);
    let expected =
        ["d.parquet#row=0 failed: cannot read the rest of the row group", "d.parquet#row=2 text c"];
    assert_prefixes(&directory.list(&["d.parquet"], keep_all()), &expected);
}

#[test]
fn no_changed_byte_of_a_delta_page_ends_the_run() {
    let table =
        build_table(build_strings(&[Some("def a(): pass"), Some("def ab(): pass"), Some("x")]));
    let properties =
        WriterProperties::builder().set_column_dictionary_enabled("content".into(), false);
    let intact = write_parquet(
        &table,
        properties.set_column_encoding("content".into(), Encoding::DELTA_BYTE_ARRAY).build(),
    );
    let directory = TestDirectory::new();
    let file =
        File::open(directory.write("d.parquet", &intact).write("z.py", "z").path("d.parquet"))
            .unwrap();
    let (start, length) = ParquetMetaDataReader::new()
        .parse_and_finish(&file)
        .unwrap()
        .row_group(0)
        .column(1)
        .byte_range();
    let mut failure_count = 0;
    for offset in start..start + length {
        let mut bytes = intact.clone();
        bytes[offset as usize] ^= 0x55;
        let documents =
            directory.write("d.parquet", bytes).list(&["d.parquet", "z.py"], Options::default());
        assert_eq!(documents.last().unwrap(), "z.py bytes z");
        let has_failure = documents.iter().any(|line| line.contains(" failed: "));
        assert!(
            has_failure || documents.len() == 4,
            "rows were lost at offset {offset}: {documents:?}"
        );
        failure_count += usize::from(has_failure);
    }
    assert!(failure_count > 0);
}

#[test]
fn large_pages_are_read_one_by_one() {
    let sizes = [5 << 20, 4 << 20, 0, 9 << 20, 9 << 20];
    let table =
        build_table(Arc::new(StringArray::from_iter_values(sizes.map(|size| "#".repeat(size)))));
    let properties = WriterProperties::builder()
        .set_dictionary_enabled(false)
        .set_data_page_size_limit(8 << 20)
        .set_write_batch_size(1);
    let mut bytes = write_parquet(&table, properties.build());
    // Row 3 now overruns its page. One reader for the whole group would lose row 4 with it.
    let length_prefix = (9_u32 << 20).to_le_bytes();
    let offset = memchr::memmem::find(&bytes, &[&length_prefix[..], b"####"].concat()).unwrap();
    bytes[offset + 3] = 1;
    let directory = TestDirectory::new();
    directory.write("d.parquet", bytes);

    let batches = collect_batches(directory.inputs(&["d.parquet"]), keep_all());
    let found = batches.iter().flat_map(|batch| &batch.documents).map(|document| {
        (
            document.location.row.unwrap(),
            document.content.as_ref().ok().map(|content| content.size() >> 20),
        )
    });
    let expected = [(0, Some(5)), (1, Some(4)), (2, Some(0)), (3, None), (4, Some(9))];
    assert_eq!(found.collect::<Vec<_>>(), expected);
    let last = batches.last().unwrap().passthrough.column(0);
    assert_eq!(&last.slice(last.len() - 1, 1), &table.column(0).slice(4, 1));
}
