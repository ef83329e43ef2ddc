//! Compares mutants of real code with an interpreter.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Result, ensure};
use pyrowan::Parser;

use crate::{
    compare::find_difference,
    compute_percentage,
    corpus::find_python_files,
    interpreter::{Interpreter, Reply},
    known_deviations::find_known_deviation,
    mutate::Mutator,
};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Directories or files of Python to take statements from
    #[arg(required = true, value_name = "DIR")]
    directories: Vec<PathBuf>,
    /// The interpreter to compare with
    #[arg(long, value_name = "EXE")]
    python: PathBuf,
    /// How many mutants to make
    #[arg(long, default_value_t = 1_000_000)]
    mutants: usize,
    /// The seed of the mutations
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print pyrowan's errors beside CPython's for each invalid mutant
    #[arg(long)]
    messages: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let interpreter = Interpreter::start(&options.python, "exec")?;
    let version = interpreter.version;
    let parser = Parser::new().python(version);
    let mut mutator =
        Mutator::new(&find_python_files(&options.directories)?, version, options.seed)?;
    let mutants = (0..options.mutants).map(|_| Ok(((), mutator.create_mutant().into_bytes())));

    let (mut accepted, mut located_count, mut same_line_count, mut difference_count) = (0, 0, 0, 0);
    let mut known_deviations: BTreeMap<&str, usize> = BTreeMap::new();
    interpreter.run_oracle(mutants, |(), source, reply| {
        let parsed = parser.parse_bytes(source);
        let text = parsed.text();
        let is_accepted = matches!(reply, Reply::Accepted { .. });
        accepted += usize::from(is_accepted);
        let failure = find_difference(&parsed, &reply).or_else(|| {
            let by_default = is_accepted.then(|| pyrowan::parse_bytes(source))?;
            Some(format!("rejected with no version given: {}", by_default.errors().first()?))
        });
        match (failure, &reply, parsed.errors()) {
            (Some(_), ..) if let Some(name) = find_known_deviation(version, &parsed, &reply) => {
                *known_deviations.entry(name).or_default() += 1;
            }
            (Some(failure), ..) => {
                difference_count += 1;
                println!("{text:?}: {failure}");
            }
            (None, Reply::Rejected { line: line @ 1.., message }, errors @ [first, ..]) => {
                let lines = parsed.lines();
                located_count += 1;
                same_line_count += usize::from(lines.line(first.range.start()) == *line);
                if options.messages {
                    println!("{text:?}\n  CPython {line}: {}", message.escape_debug());
                    for error in errors {
                        println!("  pyrowan {}: {error}", lines.line(error.range.start()));
                    }
                }
            }
            _ => {}
        }
    })?;

    println!(
        "Python {version}: {} mutants, {accepted} valid; {difference_count} differences; first error on CPython's line in {:.2}% of {located_count}",
        options.mutants,
        compute_percentage(same_line_count, located_count),
    );
    for (name, count) in known_deviations {
        println!("excluded as a known deviation: {name} ({count})");
    }
    ensure!(difference_count == 0, "pyrowan and CPython differ");
    Ok(())
}
