//! Measures error recovery on damaged copies of valid files. `docs/errors.md` has the method.

mod damage;
mod mutation;
mod outline;
mod ratio;
mod statements;
mod truncation;

use std::{fs, path::PathBuf};

use anyhow::{Result, ensure};
use fastrand::Rng;
use pyrowan::{Parsed, TextSize, node};

use self::{damage::Damage, mutation::MutationReport, truncation::TruncationReport};
use crate::corpus::find_python_files;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Directories or files of Python
    #[arg(required = true, value_name = "DIR")]
    directories: Vec<PathBuf>,
    /// The kinds of damage, each measured on its own
    #[arg(long, value_enum, value_delimiter = ',', default_value = "delete,insert,swap,truncate")]
    damage: Vec<Damage>,
    /// The number of valid files with functions to draw
    #[arg(long = "files", default_value_t = 1000)]
    file_count: usize,
    /// The number of times to damage each file, in one position at a time
    #[arg(long = "trials", default_value_t = 10)]
    trial_count: usize,
    /// The seed that selects files and positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print each failure, with its line and errors
    #[arg(long)]
    messages: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut paths = find_python_files(&options.directories)?;
    Rng::with_seed(options.seed).shuffle(&mut paths);
    let mut meets_targets = true;
    for &damage in &options.damage {
        let mut rng = Rng::with_seed(options.seed);
        let (mut mutations, mut truncations) =
            (MutationReport::default(), TruncationReport::default());
        let mut file_count = 0;
        for path in &paths {
            let source = fs::read(path)?;
            let original = pyrowan::parse_bytes(&source);
            if original.root().find_all(node::FUNCDEF).next().is_none() || !original.check().is_ok()
            {
                continue;
            }
            let report_failure = |failure: &str, damaged: &Parsed, offset: TextSize| {
                if options.messages {
                    let lines = damaged.lines();
                    let line = lines.line(offset);
                    println!("{}:{line}: {failure}", path.display());
                    println!("  | {}", &damaged.text()[lines.line_range(line)]);
                    for error in damaged.errors().iter().take(3) {
                        println!("  {}: {error}", lines.line(error.range.start()));
                    }
                }
            };
            if damage == Damage::Truncate {
                truncations.measure(&original, options.trial_count, &mut rng, &report_failure);
            } else {
                mutations.measure(
                    &original,
                    damage,
                    options.trial_count,
                    &mut rng,
                    &report_failure,
                );
            }
            file_count += 1;
            if file_count == options.file_count {
                break;
            }
        }
        ensure!(file_count > 0, "no file is valid and has a function");
        println!("{damage:?}: {file_count} files, {} trials", file_count * options.trial_count);
        meets_targets &=
            if damage == Damage::Truncate { truncations.print() } else { mutations.print(damage) };
    }
    ensure!(meets_targets, "a figure is below its target in docs/errors.md");
    Ok(())
}
