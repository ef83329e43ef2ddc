//! A seeded property: every input of a random corpus has exactly one row of `files`.
//!
//! Damage to an archive or a dataset may hide inputs in it, but then that file has a `failed` row.

use std::collections::HashMap;

use fastrand::Rng;
use pyrowan_bulk::{Corpus, Extraction, Options, TableFormat};
use pyrowan_extract::{Extractor, RecordKind};
use serde_json::{Value, json};

use crate::{
    TestDirectory,
    builders::{
        COMPRESSION_SUFFIXES, build_ipc_file, build_ipc_stream, build_parquet, build_strings,
        build_table, build_tar, build_zip, compress,
    },
};

const SEED_COUNT: u64 = 150;
const SOURCES: [&str; 5] =
    ["", "f()\n", "print 'a, \"b\"'\n", "def broken(:\n", "é = [\n  1,\n]\n"];

/// A file that was written, and the `path` and `status` of each row that it must have.
struct ExpectedFile {
    path: String,
    rows: Vec<(String, &'static str)>,
    is_damaged: bool,
}

fn get_status(source: &str) -> &'static str {
    if source.contains("broken") { "broken" } else { "ok" }
}

/// Returns the suffix and bytes of a random container, with each row's path within it and status.
fn build_container(rng: &mut Rng) -> (&'static str, Vec<u8>, Vec<(String, &'static str)>) {
    let sources: Vec<&str> =
        (0..rng.usize(1..6)).map(|_| SOURCES[rng.usize(..SOURCES.len())]).collect();
    let locate = |prefix: &str, suffix: &str| -> Vec<_> {
        (0..)
            .zip(&sources)
            .map(|(index, source)| (format!("{prefix}{index}{suffix}"), get_status(source)))
            .collect()
    };
    let names: Vec<String> = (0..sources.len()).map(|index| format!("p/lib/m{index}.py")).collect();
    let members: Vec<_> = names.iter().map(String::as_str).zip(sources.iter().copied()).collect();
    let table = build_table(build_strings(&Vec::from_iter(sources.iter().copied().map(Some))));
    let objects: Vec<Value> = sources.iter().map(|source| json!({"content": source})).collect();
    let cells =
        Vec::from_iter(sources.iter().map(|source| json!({"cell_type": "code", "source": source})));
    let quoted = sources.iter().map(|source| format!("\"{}\"\n", source.replace('"', "\"\"")));
    let (member_rows, dataset_rows) = (locate("!p/lib/m", ".py"), locate("#row=", ""));
    match rng.u8(..9) {
        0 => ("whl", build_zip(&members), member_rows),
        1 => ("tar", build_tar(&members), member_rows),
        2 => ("ipynb", json!({"cells": cells}).to_string().into(), locate("#cell=", "")),
        3 => (
            "jsonl",
            objects.iter().flat_map(|row| format!("{row}\n").into_bytes()).collect(),
            dataset_rows,
        ),
        4 => ("json", serde_json::to_vec_pretty(&objects).unwrap(), dataset_rows),
        5 => ("csv", format!("content\n{}", String::from_iter(quoted)).into(), dataset_rows),
        6 => ("parquet", build_parquet(&table, "snappy"), dataset_rows),
        7 => ("feather", build_ipc_file(&table), dataset_rows),
        _ => ("arrow", build_ipc_stream(&table), dataset_rows),
    }
}

fn write_container(rng: &mut Rng, directory: &TestDirectory, stem: &str) -> ExpectedFile {
    let (suffix, mut bytes, rows) = build_container(rng);
    let mut path = format!("{stem}.{suffix}");
    // Without a checksum or an end marker, damage can give another valid file with other rows.
    let needs_checksum = matches!(suffix, "jsonl" | "csv" | "arrow");
    let is_damaged = rng.u8(..3) == 0;
    let is_compressed = rng.u8(..3) == 0 || is_damaged && needs_checksum;
    if is_compressed {
        let compression = COMPRESSION_SUFFIXES[rng.usize(..COMPRESSION_SUFFIXES.len())];
        (path, bytes) = (format!("{path}.{compression}"), compress(compression, &bytes));
    }
    if is_damaged {
        let offset = rng.usize(10..bytes.len());
        if is_compressed && rng.bool() {
            bytes[offset] ^= 1 << rng.u8(..8)
        } else {
            bytes.truncate(offset)
        }
    }
    directory.write(&path, bytes);
    let rows = rows.into_iter().map(|(inner, status)| (format!("{path}{inner}"), status)).collect();
    ExpectedFile { path, rows, is_damaged }
}

/// Writes one random entry under `stem`, in a directory that ignores `*.ignored*`.
fn write_source_entry(rng: &mut Rng, directory: &TestDirectory, stem: &str) -> ExpectedFile {
    let source = SOURCES[rng.usize(..SOURCES.len())];
    let (suffix, inner_path, text, status) = match rng.u8(..7) {
        0 => ("", "", format!("#!/usr/bin/env python\n{source}"), get_status(source)),
        1 => (".ignored.py", "", source.into(), "skipped"),
        2 => (".ignored", "/a/b.py", source.into(), "skipped"),
        3 => (".env", "/pyvenv.cfg", String::new(), "skipped"),
        4 => (".parquet", "", String::new(), "skipped"),
        _ => (".py", "", source.into(), get_status(source)),
    };
    let path = format!("{stem}{suffix}");
    directory.write(format!("{path}{inner_path}"), text);
    ExpectedFile { rows: vec![(path.clone(), status)], path, is_damaged: false }
}

/// Returns the `path` and `status` of each row of `files`.
fn extract_files(
    directory: &TestDirectory,
    names: &[&str],
    thread_count: usize,
) -> Vec<(String, String)> {
    let options = Options { threads: thread_count.try_into().ok(), ..Options::default() };
    let extractor = Extractor::new([RecordKind::Files]).columns(["path", "status"]).unwrap();
    let extraction =
        Extraction::new(Corpus::open(directory.inputs(names), options).unwrap(), extractor);
    let mut lines = Vec::new();
    let summary = extraction.write(&mut lines, TableFormat::Jsonl, |_| {}).unwrap();
    let prefix = directory.path("").display().to_string();
    let rows = serde_json::Deserializer::from_slice(&lines)
        .into_iter::<HashMap<String, String>>()
        .map(Result::unwrap);
    let rows: Vec<_> =
        rows.map(|row| (row["path"].replace(&prefix, ""), row["status"].clone())).collect();
    assert_eq!(summary.sources() + summary.skipped + summary.failed, rows.len() as u64);
    rows
}

#[test]
fn every_input_has_exactly_one_row() {
    let mut failure_count = 0;
    for seed in 0..SEED_COUNT {
        let (mut rng, directory) = (Rng::with_seed(seed), TestDirectory::new());
        directory.write("src/.gitignore", "*.ignored*\n").write("src/main.py", "");
        let mut expected_files = vec![ExpectedFile {
            path: "src/main.py".into(),
            rows: vec![("src/main.py".into(), "ok")],
            is_damaged: false,
        }];
        let mut names = vec!["src".to_owned()];
        for index in 0..rng.usize(4..12) {
            let parent = ["src", "src/a", "src/a/b"][rng.usize(..3)];
            expected_files.push(write_source_entry(
                &mut rng,
                &directory,
                &format!("{parent}/s{index:02}"),
            ));
            let container = write_container(&mut rng, &directory, &format!("c{index:02}"));
            names.push(container.path.clone());
            expected_files.push(container);
        }

        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let mut unclaimed_rows = extract_files(&directory, &names, rng.usize(1..4));
        for ExpectedFile { path, rows, is_damaged } in expected_files {
            let found: Vec<_> = unclaimed_rows
                .extract_if(.., |(row_path, _)| row_path.starts_with(&path))
                .collect();
            let context = format!("seed {seed}: {path} has the rows {found:?}");
            let is_duplicate =
                |index: usize| found[..index].iter().any(|row| row.0 == found[index].0);
            assert!(!(0..found.len()).any(is_duplicate), "{context}");
            if is_damaged && found.iter().any(|(_, status)| status == "failed") {
                failure_count += 1;
            } else {
                assert!(
                    found
                        .iter()
                        .map(|(path, status)| (path, &**status))
                        .eq(rows.iter().map(|(path, status)| (path, *status))),
                    "{context}"
                );
            }
        }
        assert_eq!(unclaimed_rows, [], "seed {seed}");
    }
    assert!(failure_count > SEED_COUNT, "only {failure_count} damaged files were reported");
}
