//! Runs one set of cases through Rust, Python, TypeScript and C, and compares the reports.
//!
//! A line of `test-data/bindings/cases.txt` has a source's path, the option `python`, the start
//! rule and the grammar's path, with `-` for a default. Each language has a program that reads
//! those lines, and prints for each case:
//!
//! | Lines | Format |
//! |---|---|
//! | The path and the version | `# PATH`, `Python 3.15` |
//! | Each element in pre-order, with its labelled children | `DEPTH KIND@START..END LABEL@START ...` |
//! | Each error | `CLASS at line LINE: MESSAGE` |
//! | A fold over the tree, and one during the parse | `(KIND@START..END CHILD ...)`, or the error |

use std::{
    fs::{self, File},
    path::Path,
    process::Command,
};

use anyhow::{bail, ensure};

use super::{c::compile_program, library::capture_output};
use crate::{create_cargo_command, get_workspace_root};

const CASES_PATH: &str = "test-data/bindings/cases.txt";

pub(super) fn compare_reports(c_prefix: &Path) -> anyhow::Result<()> {
    let mut rust = create_cargo_command();
    rust.args(["run", "--quiet", "--package", "pyrowan-bindings", "--example", "report_cases"]);
    let expected = capture_report(&mut rust)?;
    let case_count = fs::read_to_string(get_workspace_root().join(CASES_PATH))?.lines().count();
    let reported_count = expected.lines().filter(|line| line.starts_with("# ")).count();
    ensure!(reported_count == case_count, "Rust reported {reported_count} of {case_count} cases");

    // `test_python.py` installs the package in this environment.
    let print_version = "import sys; print('{}.{}'.format(*sys.version_info), end='')";
    let version = capture_output(Command::new("python3").args(["-c", print_version]))?;
    let mut python =
        Command::new(get_workspace_root().join(format!("target/python-{version}/bin/python")));
    python.args(["-X", "utf8", "xtask/scripts/report_cases.py"]);
    let mut node = Command::new("node");
    node.arg("crates/pyrowan-node/tests/report_cases.ts");
    let c_source = get_workspace_root().join("crates/pyrowan-c/tests/report_cases.c");
    let c = Command::new(compile_program(&c_source, c_prefix)?);
    for (language, mut command) in [("C", c), ("TypeScript", node), ("Python", python)] {
        compare_report(language, &expected, &capture_report(&mut command)?)?;
    }
    Ok(())
}

fn capture_report(command: &mut Command) -> anyhow::Result<String> {
    capture_output(
        command
            .current_dir(get_workspace_root())
            .stdin(File::open(get_workspace_root().join(CASES_PATH))?),
    )
}

fn compare_report(language: &str, expected: &str, actual: &str) -> anyhow::Result<()> {
    let mut case = "";
    for (expected_line, actual_line) in expected.lines().zip(actual.lines()) {
        case = expected_line.strip_prefix("# ").unwrap_or(case);
        if expected_line != actual_line {
            bail!("{case}:\nRust: {expected_line}\n{language}: {actual_line}");
        }
    }
    ensure!(expected == actual, "after {case}, only one of Rust and {language} has more lines");
    Ok(())
}
