//! Development tasks: `cargo xtask --help`.
//!
//! This crate does not depend on Python's generated tables, so it still builds when they are
//! stale. The tasks that need the parser are crates of their own, which it runs.

mod bindings;
mod codegen;
mod fuzz;

use std::{env, ffi::OsString, path::Path, process::Command};

use anyhow::{Context, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the code that is generated from grammar/Grammar.txt, and the C header
    Codegen,
    /// Run the tests of the crates, the Python package, the npm package and the C library
    Test(ForwardedArguments),
    /// Run only the tests of the npm package and the C library
    TestBindings(bindings::TestBindings),
    /// Build the npm package or the C library in target/dist
    Dist(bindings::Dist),
    /// Time pyrowan beside Ruff's parser, tree-sitter and LibCST
    Bench(ForwardedArguments),
    /// Time the npm package beside tree-sitter, or the C library beside Rust
    BenchBinding(bindings::BenchBinding),
    /// Compare acceptance and abstract trees with a CPython's, on every file in some directories
    Conformance(ForwardedArguments),
    /// Compare them on seeded mutants of the code in those files
    Differential(ForwardedArguments),
    /// Compare scopes with `symtable` and acceptance with `compile()`, on files or mutants
    Scopes(ForwardedArguments),
    /// Count the definitions that survive a lost token or a shifted line elsewhere in their file
    Recovery(ForwardedArguments),
    /// Search for inputs that break an invariant, with libFuzzer
    Fuzz(fuzz::Fuzz),
    /// Write the results of CPython 3.15 for the cases in test-data/cases
    Expectations(ForwardedArguments),
}

/// Arguments for another program, which has its own help.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
struct ForwardedArguments {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

fn main() -> anyhow::Result<()> {
    let run_oracle = |task, forwarded: ForwardedArguments| {
        run_command(create_cargo_run_command("xtask/oracle").arg(task).args(forwarded.arguments))
    };
    match Task::parse() {
        Task::Codegen => {
            codegen::write_generated_files().and_then(|()| bindings::write_generated_code())
        }
        Task::TestBindings(task) => task.run(),
        Task::Dist(task) => task.run(),
        Task::BenchBinding(task) => task.run(),
        Task::Test(forwarded) => run_tests(&forwarded.arguments),
        Task::Bench(forwarded) => {
            run_command(create_cargo_run_command("xtask/bench").args(forwarded.arguments))
        }
        Task::Conformance(forwarded) => run_oracle("conformance", forwarded),
        Task::Differential(forwarded) => run_oracle("differential", forwarded),
        Task::Scopes(forwarded) => run_oracle("scopes", forwarded),
        Task::Recovery(forwarded) => run_command(
            create_cargo_command()
                .args([
                    "run",
                    "--release",
                    "--package",
                    "xtask-oracle",
                    "--features",
                    "tree-sitter",
                ])
                .args([
                    "--manifest-path".as_ref(),
                    get_workspace_root().join("Cargo.toml").as_os_str(),
                ])
                .args(["--", "recovery"])
                .args(forwarded.arguments),
        ),
        Task::Fuzz(task) => task.run(),
        Task::Expectations(forwarded) => run_oracle("expectations", forwarded),
    }
}

fn run_tests(python_options: &[OsString]) -> anyhow::Result<()> {
    run_command(
        create_cargo_command().args(["test", "--locked"]).current_dir(get_workspace_root()),
    )?;
    let python = if cfg!(windows) { "python" } else { "python3" };
    run_command(
        Command::new(python)
            .arg("xtask/scripts/test_python.py")
            .args(python_options)
            .current_dir(get_workspace_root()),
    )?;
    bindings::TestBindings::all(python_options.contains(&"--ci".into())).run()
}

/// Returns the command that runs the crate in `directory`, optimised.
fn create_cargo_run_command(directory: &str) -> Command {
    let mut command = create_cargo_command();
    command
        .args(["run", "--release", "--manifest-path"])
        .arg(get_workspace_root().join(directory).join("Cargo.toml"))
        .arg("--");
    command
}

fn create_cargo_command() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

fn run_command(command: &mut Command) -> anyhow::Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot start {program}"))?;
    ensure!(status.success(), "{program} failed: {status}");
    Ok(())
}

fn get_workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}
