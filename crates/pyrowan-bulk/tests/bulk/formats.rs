//! Each format and compression: under its suffix, under none, and on a stream.

use pyrowan_bulk::{Corpus, Error, InputFormat, Options};

use crate::{
    TestDirectory, assert_prefixes,
    builders::{
        COMPRESSION_SUFFIXES, build_ipc_file, build_ipc_stream, build_parquet, build_strings,
        build_table, build_tar, build_zip, collect_kept_values, compress, to_stream_input,
    },
    keep_columns, list_documents, with_text_column,
};

const NOTEBOOK: &str = r#"{"cells": [{"cell_type": "code", "source": "f()"}]}"#;

/// Returns each format's suffix, a file that holds `f()`, and the line for that document.
fn build_samples() -> Vec<(&'static str, Vec<u8>, &'static str)> {
    let (table, members) = (build_table(build_strings(&[Some("f()")])), [("a.py", "f()")]);
    let (row, member) = ("#row=0 text f()", "!a.py bytes f()");
    vec![
        ("py", "f()".into(), " bytes f()"),
        ("ipynb", NOTEBOOK.into(), "#cell=0 text f()"),
        ("zip", build_zip(&members), member),
        ("pex", [b"#!/usr/bin/env python3\n", &build_zip(&members)[..]].concat(), member),
        ("tar", build_tar(&members), member),
        ("jsonl", "{\"id\": 0, \"content\": \"f()\"}\n".into(), row),
        ("json", "[\n {\"id\": 0,\n  \"content\": \"f()\"}\n]".into(), row),
        ("csv", "id,content\n0,f()\n".into(), row),
        ("tsv", "id\tcontent\n0\tf()\n".into(), row),
        ("parquet", build_parquet(&table, "snappy"), row),
        ("feather", build_ipc_file(&table), row),
        ("arrow", build_ipc_stream(&table), row),
    ]
}

#[test]
fn every_format_is_read_under_every_compression() {
    let directory = TestDirectory::new();
    for (suffix, bytes, line) in build_samples() {
        let compressed = COMPRESSION_SUFFIXES
            .map(|compression| (format!(".{compression}"), compress(compression, &bytes)));
        for (compression, bytes) in [(String::new(), bytes)].into_iter().chain(compressed) {
            for name in [format!("a.{suffix}{compression}"), "part-7".to_owned()] {
                let documents = directory.write(&name, &bytes).list(&[&name], Options::default());
                assert_eq!(documents, [format!("{name}{line}")], "{suffix}{compression}");
            }
            for input_format in [None, Some(suffix.parse().unwrap())] {
                let options = Options { input_format, ..Options::default() };
                let documents = list_documents(vec![to_stream_input(&*bytes)], options);
                assert_eq!(documents, [format!("-{line}")], "{suffix}{compression}");
            }
        }
    }
}

#[test]
fn columns_are_kept_from_a_dataset_on_a_stream() {
    for (suffix, bytes, _) in
        build_samples().into_iter().filter(|(.., line)| line.starts_with("#row"))
    {
        let kept = collect_kept_values(
            vec![to_stream_input(compress("zst", &bytes))],
            keep_columns(&["id"]),
        );
        assert_eq!(
            arrow_cast::display::array_value_to_string(kept.column(0), 0).unwrap(),
            "0",
            "{suffix}"
        );
    }
}

#[test]
fn concatenated_and_padded_frames_are_read() {
    let directory = TestDirectory::new();
    for suffix in COMPRESSION_SUFFIXES {
        let frame =
            |text: &str| compress(suffix, format!("{{\"content\": \"{text}\"}}\n").as_bytes());
        directory.write("a.jsonl", [frame("a"), frame("b"), vec![0; 10_001]].concat());
        assert_eq!(
            directory.list(&["a.jsonl"], Options::default()),
            ["a.jsonl#row=0 text a", "a.jsonl#row=1 text b"]
        );

        directory.write("a.jsonl", [frame("a"), b"trailing text".to_vec()].concat());
        let expected = ["a.jsonl#row=0 text a", "a.jsonl#row=1 failed: cannot read the rest"];
        assert_prefixes(&directory.list(&["a.jsonl"], Options::default()), &expected);
    }
}

#[test]
fn short_archive_suffixes_are_known() {
    let (directory, members) = (TestDirectory::new(), [("a.py", "a")]);
    directory
        .write("a.txz", compress("xz", &build_tar(&members)))
        .write("a.tbz2", compress("bz2", &build_tar(&members)));
    directory.write("a.pyzw", build_zip(&members));
    let expected = ["a.pyzw!a.py bytes a", "a.tbz2!a.py bytes a", "a.txz!a.py bytes a"];
    assert_eq!(directory.list(&[""], Options::default()), expected);
}

#[test]
fn json_without_the_text_column_is_not_taken_for_python() {
    let rows = "{\"code\": \"a\"}\n{\"code\": \"b\"}\n";
    let read_stream = |text: &str, options| list_documents(vec![to_stream_input(text)], options);
    assert_prefixes(
        &read_stream(rows, Options::default()),
        &["- failed: it looks like JSON rather than Python; name its format with --input-format"],
    );
    assert_eq!(read_stream(rows, with_text_column("code")), ["-#row=0 text a", "-#row=1 text b"]);
    let as_python = Options { input_format: Some(InputFormat::Python), ..Options::default() };
    assert_prefixes(&read_stream(rows, as_python), &["- bytes"]);
    for source in ["{\"a\": 1}\n", "id, content = f()\n", "BZh9 = 1\n", "PAR1 = 1\n"] {
        assert_prefixes(&read_stream(source, Options::default()), &["- bytes"]);
    }
}

#[test]
fn dataset_option_without_a_dataset_is_an_error() {
    for options in [with_text_column("content"), keep_columns(&["id"])] {
        assert!(matches!(Corpus::open([to_stream_input("f()")], options), Err(Error::NoDataset)));
    }
}

#[test]
fn unsupported_formats_are_not_taken_for_source() {
    let directory = TestDirectory::new();
    for name in ["a.7z", "a.orc", "a.tar.lz4"] {
        let documents = directory.write(name, "a").list(&[name], Options::default());
        assert_prefixes(&documents, &[&format!("{name} failed: unsupported format")]);
    }
}

#[test]
fn csv_is_read_as_spreadsheets_save_it() {
    let clean = "id,content\n007,\"a = \"\"é\"\"\nb\"\n";
    let utf16 = |text: &str| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    let variants = [
        clean.into(),
        format!("\u{feff}{clean}").into(),
        clean.replace(',', ";").into(),
        clean.replacen('\n', "\r\n", 1).trim_end().into(),
        format!("{clean}\n\n").into(),
        utf16(&clean.replace(',', "\t")),
    ];
    let directory = TestDirectory::new();
    for bytes in variants {
        directory.write("a.csv", bytes);
        assert_eq!(
            directory.list(&["a.csv"], Options::default()),
            ["a.csv#row=0 text a = \"é\"\nb"]
        );
        let kept = collect_kept_values(directory.inputs(&["a.csv"]), keep_columns(&["id"]));
        assert_eq!(kept.columns(), [build_strings(&[Some("007")])]);
    }
}

#[test]
fn damaged_csv_rows_are_reported() {
    let directory = TestDirectory::new();
    directory
        .write("a.csv", "id,content\n1,f(a, b)\n2,g()\n3,\"h(\n4,i()\n")
        .write("b.csv", "content,content\na,b\n");
    assert_prefixes(
        &directory.list(&["a.csv", "b.csv"], Options::default()),
        &[
            "a.csv#row=0 failed: cannot read the row: line 2: it has 3 fields, and the header has 2",
            "a.csv#row=1 text g()",
            "a.csv#row=2 failed: cannot read the rest of the dataset: a quoted field is not closed",
            "b.csv failed: cannot read the column \"content\": the header has this name twice",
        ],
    );
}
