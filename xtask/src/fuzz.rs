//! Builds `xtask/fuzz` with coverage, and runs its targets one after another.

use std::fs;

use crate::{create_cargo_command, get_workspace_root, run_command};

const TARGETS: [&str; 7] =
    ["tokenizer", "parser", "lowering", "versions", "extraction", "adoption", "grammar"];

/// The instrumentation that libFuzzer reads. Without a sanitizer, it needs no nightly compiler.
const COVERAGE_FLAGS: &str = "-Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

#[derive(clap::Args)]
pub(crate) struct Fuzz {
    /// The targets to fuzz
    #[arg(value_parser = TARGETS, default_values = TARGETS)]
    targets: Vec<String>,
    /// How long to run each target
    #[arg(long, default_value_t = 300)]
    seconds: u32,
    /// More options for libFuzzer
    #[arg(last = true)]
    options: Vec<String>,
}

impl Fuzz {
    /// Stops at the first failing input, which libFuzzer saves beside the target's corpus.
    pub(crate) fn run(&self) -> anyhow::Result<()> {
        for target in &self.targets {
            let directory = get_workspace_root().join("xtask/fuzz/target/runs").join(target);
            fs::create_dir_all(&directory)?;
            // Naming the platform keeps the instrumentation out of build scripts and macros.
            run_command(
                create_cargo_command()
                    .args(["run", "--release", "--target", "host-tuple", "--", "corpus"])
                    .args(["-max_len=2000", "-timeout=10"])
                    .arg(format!("-max_total_time={}", self.seconds))
                    .args(&self.options)
                    .env("RUSTFLAGS", COVERAGE_FLAGS)
                    .current_dir(directory),
            )?;
        }
        Ok(())
    }
}
