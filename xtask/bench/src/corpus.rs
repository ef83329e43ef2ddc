//! The files to time, in memory.

use std::{
    fmt, fs,
    path::{Path, PathBuf},
};

use anyhow::ensure;
use pyrowan::{Kind, Parser, PythonVersion, Target};
use walkdir::WalkDir;

pub struct Corpus {
    pub files: Vec<File>,
    excluded_count: usize,
}

pub struct File {
    pub path: PathBuf,
    pub text: String,
}

impl Corpus {
    /// The UTF-8 files that both pyrowan and Ruff accept, so that both do the whole job.
    pub fn load_python3(paths: &[PathBuf]) -> anyhow::Result<Corpus> {
        Corpus::read(paths, is_python3)
    }

    /// Those of `texts` that both pyrowan and Ruff accept.
    pub fn from_texts(texts: impl IntoIterator<Item = String>) -> Corpus {
        let files = texts
            .into_iter()
            .filter(|text| is_python3(text))
            .map(|text| File { path: "a derived text".into(), text });
        Corpus { files: files.collect(), excluded_count: 0 }
    }

    pub fn load_python2(path: &Path) -> anyhow::Result<Corpus> {
        let parser = Parser::new().python(PythonVersion::Py27);
        Corpus::read(&[path.into()], |text| parser.parse(text).check().is_ok())
    }

    fn read(paths: &[PathBuf], should_include: impl Fn(&str) -> bool) -> anyhow::Result<Corpus> {
        let mut corpus = Corpus { files: Vec::new(), excluded_count: 0 };
        for root in paths {
            // What is installed in a standard library's directory is no part of it.
            let walk = WalkDir::new(root).sort_by_file_name().into_iter();
            for entry in walk
                .filter_entry(|entry| entry.depth() == 0 || entry.file_name() != "site-packages")
            {
                let path = entry?.into_path();
                if path.is_file() && path.extension().is_some_and(|extension| extension == "py") {
                    match String::from_utf8(fs::read(&path)?) {
                        Ok(text) if should_include(&text) => corpus.files.push(File { path, text }),
                        _ => corpus.excluded_count += 1,
                    }
                }
            }
        }
        ensure!(corpus.count_bytes() > 0, "found no Python source to time in {paths:?}");
        Ok(corpus)
    }

    /// Each file without one token: the first from its middle on whose deletion is a syntax error.
    pub fn with_one_error(&self) -> Corpus {
        let delete_token = |file: &File| {
            let parsed = pyrowan::parse(&file.text);
            let tokens = parsed.tree().tokens();
            let candidates =
                tokens.iter().skip(tokens.len() / 2).filter(|(kind, _)| !kind.is_layout());
            candidates.take(20).find_map(|(_, range)| {
                let mut text = file.text.clone();
                text.replace_range(std::ops::Range::<usize>::from(range), "");
                let is_broken = pyrowan::parse(&text).root().find_all(Kind::ERROR).next().is_some();
                is_broken.then(|| File { path: file.path.clone(), text })
            })
        };
        Corpus { files: self.files.iter().filter_map(delete_token).collect(), excluded_count: 0 }
    }

    pub fn count_bytes(&self) -> usize {
        self.files.iter().map(|file| file.text.len()).sum()
    }
}

fn is_python3(text: &str) -> bool {
    Parser::new().python(Target::Python3).parse(text).check().is_ok()
        && ruff_python_parser::parse_module(text).is_ok()
}

impl fmt::Display for Corpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (files, megabytes) = (self.files.len(), self.count_bytes() as f64 / 1e6);
        write!(
            f,
            "{files} files, {megabytes:.1} MB; {} excluded as not UTF-8 or not valid",
            self.excluded_count
        )
    }
}
