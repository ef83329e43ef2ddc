//! Loads the sources in `test-data/cases`, with the versions of CPython that accept each.

use std::fs;

use pyrowan::{PythonVersion, Target};
use serde::Deserialize;

/// The number of cases. Tests assert how many they compared, so that none can be skipped silently.
pub(crate) const CASE_COUNT: usize = 1067;

pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) source: Vec<u8>,
    pub(crate) accepts: Vec<PythonVersion>,
    /// Every other version, except those in `known_deviations`.
    pub(crate) rejects: Vec<PythonVersion>,
    /// The versions whose result for this source is a quirk that pyrowan need not reproduce.
    pub(crate) known_deviations: Vec<PythonVersion>,
    pub(crate) error_line: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseRecord {
    name: String,
    source: Option<String>,
    source_hex: Option<String>,
    accepts: String,
    #[serde(default)]
    known_deviations: String,
    error_line: Option<u32>,
}

pub(crate) fn load_cases() -> Vec<Case> {
    let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/../../test-data/cases");
    let read_text = |name| fs::read_to_string(format!("{directory}/{name}")).unwrap();
    let mut cases = Vec::new();
    for line in (read_text("syntax.jsonl") + &read_text("corners.jsonl")).lines() {
        let mut record: CaseRecord = serde_json::from_str(line).unwrap();
        let source = record.source.take().map(String::into_bytes);
        let source = source.or_else(|| record.source_hex.as_deref().map(decode_hex)).unwrap();
        cases.push(build_case(record, source));
    }
    for line in read_text("files.tsv").lines().skip(1) {
        let [name, _, accepts] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("expected three columns in {line:?}")
        };
        let record =
            CaseRecord { name: name.into(), accepts: accepts.into(), ..Default::default() };
        cases.push(build_case(record, fs::read(format!("{directory}/files/{name}")).unwrap()));
    }
    assert_eq!(cases.len(), CASE_COUNT);
    cases
}

fn build_case(record: CaseRecord, source: Vec<u8>) -> Case {
    let accepts = parse_version_ranges(&record.accepts);
    let known_deviations = parse_version_ranges(&record.known_deviations);
    let mut rejects = PythonVersion::ALL.to_vec();
    rejects.retain(|version| !accepts.contains(version) && !known_deviations.contains(version));
    let CaseRecord { name, error_line, .. } = record;
    Case { name, source, accepts, rejects, known_deviations, error_line }
}

/// Parses `ranges` such as `2.7,3.6..3.9,3.12..`. An open range includes future versions.
fn parse_version_ranges(ranges: &str) -> Vec<PythonVersion> {
    let parse_version = |text: &str| match text.parse() {
        _ if text.is_empty() => PythonVersion::LATEST,
        Ok(Target::Only(version)) => version,
        _ => panic!("{text:?} in {ranges:?} is not a version"),
    };
    let expand_range = |range: &str| {
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        let range = parse_version(first)..=parse_version(last);
        PythonVersion::ALL.into_iter().filter(move |version| range.contains(version))
    };
    ranges.split_terminator(',').flat_map(expand_range).collect()
}

fn decode_hex(hex: &str) -> Vec<u8> {
    let decode_byte = |offset| u8::from_str_radix(&hex[offset..offset + 2], 16).unwrap();
    (0..hex.len()).step_by(2).map(decode_byte).collect()
}
