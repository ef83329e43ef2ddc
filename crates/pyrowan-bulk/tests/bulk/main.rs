//! The crate as its users see it, on inputs that each test builds in a temporary directory.

mod accounting;
mod archives;
mod builders;
mod datasets;
mod directories;
mod extraction;
mod formats;
mod git;
mod history;
mod kept_values;
mod markdown;
mod notebooks;
mod output;
mod parquet_files;
mod pipeline;
mod shards;

use std::{
    fs,
    path::{Path, PathBuf},
};

use pyrowan_bulk::{Batch, Content, Corpus, Document, Error, Input, Options, Passthrough};
use tempfile::TempDir;

struct TestDirectory(TempDir);

impl TestDirectory {
    fn new() -> TestDirectory {
        TestDirectory(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> &TestDirectory {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    fn inputs(&self, names: &[&str]) -> Vec<Input> {
        names.iter().map(|name| Input::Path(self.path(name))).collect()
    }

    /// Returns a line for each document, with paths relative to this directory.
    fn list(&self, names: &[&str], options: Options) -> Vec<String> {
        let prefix = self.path("").display().to_string();
        list_documents(self.inputs(names), options)
            .iter()
            .map(|line| line.replace(&prefix, ""))
            .collect()
    }
}

fn collect_batches(inputs: Vec<Input>, options: Options) -> Vec<Batch> {
    let mut batches = Vec::new();
    let store = |batch: Batch| {
        assert_eq!(batch.passthrough_rows.len(), batch.documents.len());
        batches.push(batch);
        Ok::<_, Error>(())
    };
    Corpus::open(inputs, options).unwrap().run(|batch| batch, store).unwrap();
    batches
}

fn list_documents(inputs: Vec<Input>, options: Options) -> Vec<String> {
    collect_batches(inputs, options)
        .iter()
        .flat_map(|batch| &batch.documents)
        .map(describe_document)
        .collect()
}

fn describe_document(Document { location, content }: &Document) -> String {
    match content {
        Ok(Content::Bytes(bytes)) => format!("{location} bytes {}", bytes.escape_ascii()),
        Ok(Content::Text(text)) => format!("{location} text {text}"),
        Ok(Content::Masked { masked, .. }) => format!("{location} masked {masked}"),
        Err(error) if error.is_skip() => format!("{location} skipped: {error}"),
        Err(error) => format!("{location} failed: {error}"),
    }
}

/// Each line must start as expected, which leaves other libraries' wording out of the tests.
#[track_caller]
fn assert_prefixes(lines: &[String], expected: &[&str]) {
    let agree = lines.iter().zip(expected).all(|(line, prefix)| line.starts_with(prefix));
    assert!(agree && lines.len() == expected.len(), "found {lines:#?}, expected {expected:#?}");
}

fn to_strings(items: &[&str]) -> Vec<String> {
    items.iter().map(|item| item.to_string()).collect()
}

fn keep_all() -> Options {
    Options { passthrough: Passthrough::All, ..Options::default() }
}

fn keep_columns(names: &[&str]) -> Options {
    Options { passthrough: Passthrough::Columns(to_strings(names)), ..Options::default() }
}

fn with_text_column(name: &str) -> Options {
    Options { text_column: Some(name.to_owned()), ..Options::default() }
}

fn with_threads(count: usize) -> Options {
    Options { threads: count.try_into().ok(), ..Options::default() }
}

fn with_include(globs: &[&str]) -> Options {
    Options { include: to_strings(globs), ..Options::default() }
}
