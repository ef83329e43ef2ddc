//! Stores the results of CPython 3.15 for the test cases, so that the tests need no interpreter.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use pyrowan::PythonVersion;

use crate::{
    cases, get_test_data_path,
    interpreter::{Interpreter, Reply},
};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Python 3.15
    #[arg(long, value_name = "EXE")]
    python: PathBuf,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let cases = cases::load_cases();
    let mut rows: Vec<String> = cases.iter().map(|case| case.name.clone()).collect();
    for mode in ["exec", "eval", "single"] {
        let replies = collect_replies(&options.python, mode, &cases)?;
        for ((row, case), reply) in rows.iter_mut().zip(&cases).zip(replies) {
            ensure!(
                mode != "exec" || agrees_with_reply(case, &reply),
                "{} lists the wrong versions or error line",
                case.name
            );
            *row += &match reply {
                Reply::Accepted { dump } => format!("\t{:08x}", crc32fast::hash(dump.as_bytes())),
                Reply::Rejected { .. } => "\trejected".into(),
                Reply::Limit | Reply::Crash { .. } => "\tlimit".into(),
            };
        }
    }
    let table = format!("name\tfile_input\teval_input\tsingle_input\n{}\n", rows.join("\n"));
    Ok(fs::write(get_test_data_path("cases/trees.tsv"), table)?)
}

fn collect_replies(python: &Path, mode: &str, cases: &[cases::Case]) -> Result<Vec<Reply>> {
    let interpreter = Interpreter::start(python, mode)?;
    ensure!(
        interpreter.version == PythonVersion::LATEST,
        "{python:?} is not Python {}",
        PythonVersion::LATEST
    );
    let mut replies = Vec::new();
    let sources = cases.iter().map(|case| Ok(((), case.source.clone())));
    interpreter.run_oracle(sources, |(), _, reply| replies.push(reply))?;
    Ok(replies)
}

/// Whether the acceptance and the error line that `case` records match `reply`.
fn agrees_with_reply(case: &cases::Case, reply: &Reply) -> bool {
    match reply {
        _ if case.known_deviations.contains(&PythonVersion::LATEST) => true,
        Reply::Accepted { .. } => !case.rejects.contains(&PythonVersion::LATEST),
        Reply::Rejected { line, .. } => {
            !case.accepts.contains(&PythonVersion::LATEST)
                && case.error_line.is_none_or(|expected| expected == *line)
        }
        Reply::Limit => true,
        Reply::Crash { .. } => false,
    }
}
