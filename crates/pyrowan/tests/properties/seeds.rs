//! The project's own sources and grammars, as seeds for mutation. `root` is the repository's
//! directory.

use std::{fs, path::Path};

/// Every small fixture and case.
pub(crate) fn load_sources(root: &Path) -> Vec<Vec<u8>> {
    let directories = ["test-data/ok", "test-data/err", "test-data/cases/files"];
    let mut sources: Vec<_> =
        directories.iter().flat_map(|directory| read_files(&root.join(directory), "py")).collect();
    sources.push(fs::read(root.join("crates/pyrowan/tests/toolkit/every_node.py")).unwrap());
    for cases in read_files(&root.join("test-data/cases"), "jsonl") {
        let cases = serde_json::Deserializer::from_slice(&cases).into_iter::<serde_json::Value>();
        sources.extend(cases.filter_map(|case| Some(case.unwrap()["source"].as_str()?.into())));
    }
    sources.retain(|source| source.len() < 4000);
    assert!(sources.len() > 1000, "the cases were not all found");
    sources
}

/// The guide's grammars.
pub(crate) fn load_grammars(root: &Path) -> Vec<String> {
    let grammars = read_files(&root.join("crates/pyrowan-guide/grammars"), "txt");
    grammars.into_iter().map(|bytes| String::from_utf8(bytes).unwrap()).collect()
}

fn read_files(directory: &Path, extension: &str) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> =
        fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|actual| actual == extension));
    assert!(!paths.is_empty(), "{directory:?} has no .{extension} file");
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}
