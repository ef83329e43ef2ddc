//! Compares whole files with an interpreter.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use pyrowan::{Parsed, Parser, PythonVersion, node, token};

use crate::{
    compare::{dump_with_positions, find_difference},
    corpus::find_python_files,
    interpreter::{Interpreter, Reply},
};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Directories or files of Python
    #[arg(required = true, value_name = "DIR")]
    directories: Vec<PathBuf>,
    /// The interpreter to compare with
    #[arg(long, value_name = "EXE")]
    python: PathBuf,
    /// Also check that each file it accepts is parsed correctly with no version given
    #[arg(long)]
    auto: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let files = find_python_files(&options.directories)?;
    let interpreter = Interpreter::start(&options.python, "exec")?;
    let version = interpreter.version;
    let parser = Parser::new().python(version);
    let (mut accepted, mut rejected, mut byte_count, mut difference_count) = (0, 0, 0, 0);
    let sources = files
        .iter()
        .map(|path| Ok((path, fs::read(path).with_context(|| format!("cannot read {path:?}"))?)));
    interpreter.run_oracle(sources, |path, source, reply| {
        byte_count += source.len();
        accepted += usize::from(matches!(reply, Reply::Accepted { .. }));
        rejected += usize::from(matches!(reply, Reply::Rejected { .. }));
        let parsed = parser.parse_bytes(source);
        let failure = find_difference(&parsed, &reply)
            .or_else(|| check_concrete_trees(&parser, &parsed, source).map(String::from))
            .or_else(|| match &reply {
                Reply::Accepted { dump } if options.auto => {
                    check_detected_version(source, version, dump)
                }
                _ => None,
            });
        if let Some(failure) = failure {
            difference_count += 1;
            println!("{path:?}: {failure}");
        }
    })?;
    println!(
        "Python {version}: {} files, {:.1} MB; {accepted} accepted, {rejected} rejected, {} past its limits; {difference_count} differences",
        files.len(),
        byte_count as f64 / 1e6,
        files.len() - accepted - rejected,
    );
    ensure!(difference_count == 0, "pyrowan and CPython differ");
    Ok(())
}

/// Describes any defect in the concrete trees of `parsed`, whether or not the source is valid.
fn check_concrete_trees(parser: &Parser, parsed: &Parsed, source: &[u8]) -> Option<&'static str> {
    let (text, syntax) = (parsed.text(), parsed.syntax());
    let token_texts: String =
        parsed.tree().tokens_with_trivia().map(|(_, range)| &text[range]).collect();
    if parsed.bytes() != source || token_texts != text {
        return Some("the compact tree does not print back");
    }
    if syntax.text() != text {
        return Some("the rowan tree does not print back");
    }
    let direct = dump_with_positions(parsed)?;
    // A rowan tree does not know its file's encoding, which Python 2's bytes are in.
    let needs_encoding = parsed.is_python2() && parsed.bytes() != text.as_bytes();
    (!needs_encoding && dump_with_positions(&parser.adopt(&syntax)) != Some(direct))
        .then_some("the rowan tree lowers differently")
}

/// Describes any defect in the version detected for `source`, which `version` parses to `dump`.
fn check_detected_version(source: &[u8], version: PythonVersion, dump: &str) -> Option<String> {
    let parsed = pyrowan::parse_bytes(source);
    let result = parsed.check();
    let is_correct = result.is_ok()
        && match (version, result.python) {
            (PythonVersion::Py27, PythonVersion::Py27) => true,
            // These two parse in Python 3, and mean something else.
            (PythonVersion::Py27, _) => {
                let mut handlers = parsed.root().find_all(node::EXCEPT_CLAUSE);
                !dump.contains("Print(dest=")
                    && !handlers
                        .any(|handler| handler.children().any(|child| child.kind() == token::COMMA))
            }
            (_, detected) => detected >= version && result.requires <= Some(version),
        };
    (!is_correct).then(|| format!("with no version given: {result:?}"))
}
