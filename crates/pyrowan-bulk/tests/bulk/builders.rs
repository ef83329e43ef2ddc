//! The bytes of each input format, and tables in memory.

use std::{
    io::{Cursor, Write},
    sync::Arc,
};

use arrow_array::{
    ArrayRef, Int32Array, RecordBatch, RecordBatchIterator, StringArray, UInt32Array,
};
use arrow_ipc::writer::{FileWriter, StreamWriter};
use arrow_select::{concat::concat_batches, take::take_record_batch};
use parquet::{arrow::ArrowWriter, file::properties::WriterProperties};
use pyrowan_bulk::{Batch, Input, Options};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::collect_batches;

pub(crate) const COMPRESSION_SUFFIXES: [&str; 4] = ["gz", "zst", "xz", "bz2"];

pub(crate) fn compress(suffix: &str, bytes: &[u8]) -> Vec<u8> {
    match suffix {
        "gz" => {
            let mut encoder =
                flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "zst" => {
            let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
            encoder.include_checksum(true).unwrap();
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "xz" => {
            let mut encoder =
                lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0))
                    .unwrap();
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        _ => {
            let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
    }
}

pub(crate) fn build_zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub(crate) fn build_tar(members: &[(&str, &str)]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, text) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        builder.append_data(&mut header, name, text.as_bytes()).unwrap();
    }
    builder.into_inner().unwrap()
}

pub(crate) fn build_strings(values: &[Option<&str>]) -> ArrayRef {
    Arc::new(StringArray::from(values.to_vec()))
}

/// Returns a table of `content`, and of the index of each row as `id`.
pub(crate) fn build_table(content: ArrayRef) -> RecordBatch {
    let ids = Arc::new(Int32Array::from_iter_values(0..content.len() as i32));
    RecordBatch::try_from_iter([("id", ids as ArrayRef), ("content", content)]).unwrap()
}

pub(crate) fn to_arrow_input(table: &RecordBatch) -> Input {
    let reader =
        RecordBatchIterator::new([Ok(table.slice(0, 0)), Ok(table.clone())], table.schema());
    Input::Arrow { name: "t".into(), reader: Box::new(reader) }
}

pub(crate) fn to_stream_input(bytes: impl Into<Vec<u8>>) -> Input {
    Input::Stream { name: "-".into(), reader: Box::new(Cursor::new(bytes.into())) }
}

/// Returns a file with two rows in each row group.
pub(crate) fn build_parquet(table: &RecordBatch, codec: &str) -> Vec<u8> {
    let properties = WriterProperties::builder()
        .set_compression(codec.parse().unwrap())
        .set_max_row_group_row_count(Some(2));
    write_parquet(table, properties.build())
}

pub(crate) fn write_parquet(table: &RecordBatch, properties: WriterProperties) -> Vec<u8> {
    let mut writer = ArrowWriter::try_new(Vec::new(), table.schema(), Some(properties)).unwrap();
    writer.write(table).unwrap();
    writer.into_inner().unwrap()
}

pub(crate) fn build_ipc_file(table: &RecordBatch) -> Vec<u8> {
    let mut writer = FileWriter::try_new(Vec::new(), &table.schema()).unwrap();
    writer.write(table).and_then(|()| writer.into_inner()).unwrap()
}

pub(crate) fn build_ipc_stream(table: &RecordBatch) -> Vec<u8> {
    let mut writer = StreamWriter::try_new(Vec::new(), &table.schema()).unwrap();
    writer.write(table).and_then(|()| writer.into_inner()).unwrap()
}

/// Returns the kept values of each document of `inputs`.
pub(crate) fn collect_kept_values(inputs: Vec<Input>, options: Options) -> RecordBatch {
    let expand = |batch: Batch| {
        take_record_batch(&batch.passthrough, &UInt32Array::from(batch.passthrough_rows)).unwrap()
    };
    let batches: Vec<_> = collect_batches(inputs, options).into_iter().map(expand).collect();
    concat_batches(&batches[0].schema(), &batches).unwrap()
}
