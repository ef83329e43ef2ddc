//! The tasks that compare pyrowan with CPython. `docs/conformance.md` describes them.

#![expect(clippy::print_stdout, reason = "a task's report is its output")]

#[path = "../../../crates/pyrowan/tests/python/cases.rs"]
mod cases;
mod compare;
mod conformance;
mod corpus;

mod differential;
mod expectations;
mod interpreter;
mod known_deviations;
mod library;
mod mutate;
mod python2;
mod recovery;
mod scope_mutants;
mod scopes;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Compare acceptance and abstract trees with an interpreter's, on every file in some directories
    Conformance(conformance::Options),
    /// Compare them on seeded mutants of the statements in those files
    Differential(differential::Options),
    /// Compare scopes with `symtable` and acceptance with `compile()`, on files or mutants
    Scopes(scopes::Options),
    /// Measure what survives one damaged token, a shifted line or truncation, beside tree-sitter
    Recovery(recovery::Options),
    /// Write the results of CPython 3.15 for the cases in test-data/cases
    Expectations(expectations::Options),
    /// Take a file through folds, navigation and rowan, for measure_growth.py
    Library(library::Options),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Conformance(options) => conformance::run(&options),
        Task::Differential(options) => differential::run(&options),
        Task::Scopes(options) => scopes::run(&options),
        Task::Recovery(options) => recovery::run(&options),
        Task::Expectations(options) => expectations::run(&options),
        Task::Library(options) => library::run(&options),
    }
}

fn get_test_data_path(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../test-data", path].iter().collect()
}

fn compute_percentage(count: usize, total: usize) -> f64 {
    100.0 * count as f64 / total as f64
}
