//! `pyrowan api`

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};
use pyrowan::Parser;
use pyrowan_bulk::{Corpus, DocumentDiagnostic, DocumentError, Input, Options, Release};
use pyrowan_project::{ApiChange, ApiEntry};
use serde::Serialize;

use crate::{
    diagnostic::{Severity, format_headline, format_read_error},
    exit_status::{CommandError, CommandResult, Status},
    source::VersionArgument,
    terminal::{Escaped, Output, print_message, print_output},
};

const EXAMPLES: &str = "\
Examples:
  pyrowan api src
  pyrowan api app-1.0.tar.gz app-2.0-py3-none-any.whl
  pyrowan api . --rev v1.0 --rev HEAD --format jsonl

With two releases, the exit status is 1 if a change is breaking.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Api {
    /// A package: a directory, a wheel, an sdist or a file
    path: PathBuf,
    /// A newer release of that package, to list what changed
    new_path: Option<PathBuf>,
    /// Read a path in this git revision. The first is for PATH, and a second for the newer release
    #[arg(long = "rev", value_name = "REV")]
    revisions: Vec<String>,
    #[command(flatten)]
    version: VersionArgument,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// Exclude the paths that match one of these globs
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Disregard .gitignore and .ignore
    #[arg(long)]
    no_ignore: bool,
    /// The number of threads [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A line for each name or change
    Text,
    /// An object for each name or change, one to a line
    Jsonl,
}

#[derive(Serialize)]
struct JsonEntry<'a> {
    name: &'a str,
    kind: &'a str,
    signature: Option<&'a str>,
    target: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonChange<'a> {
    name: &'a str,
    change: &'a str,
    is_breaking: bool,
    message: &'a str,
}

impl Api {
    pub(super) fn run(self) -> CommandResult {
        let is_json = self.format == Format::Jsonl;
        if self.revisions.len() > 2 {
            return Err(CommandError::usage_error("--rev can be given at most twice"));
        }
        let release = self.read_release(&self.path, self.revisions.first())?;
        let new_revision = self.revisions.get(1);
        let Some(new_path) = self.new_path.as_ref().or(new_revision.map(|_| &self.path)) else {
            let entries = release.list_api();
            print_output(is_json, |output| {
                entries.iter().try_for_each(|entry| self.write_entry(output, entry))
            })?;
            return Ok(Status::Success);
        };

        let mut changes = release.compare_api(self.read_release(new_path, new_revision)?);
        changes.sort_by_key(|change| !change.is_breaking);
        let breaking_count = changes.partition_point(|change| change.is_breaking);
        let status = if breaking_count > 0 { Status::Invalid } else { Status::Success };
        print_output(is_json, |output| {
            changes.iter().try_for_each(|change| self.write_change(output, change))
        })
        .map_err(|error| CommandError::from(error).at_least(status))?;
        print_message(format_args!(
            "{breaking_count} breaking, {} compatible\n",
            changes.len() - breaking_count
        ));
        Ok(status)
    }

    /// Fails if a file cannot be read, since its names would count as removed.
    fn read_release(&self, path: &Path, revision: Option<&String>) -> CommandResult<Release> {
        let options = Options {
            exclude: self.exclude.clone(),
            no_ignore: self.no_ignore,
            revision: revision.cloned(),
            threads: self.jobs,
            ..Options::default()
        };
        let corpus = Corpus::open([Input::from_argument(path)], options)?;
        let release = Release::read(&corpus, &Parser::new().python(self.version.python))?;
        let mut is_complete = true;
        for DocumentDiagnostic { location, error } in &release.diagnostics {
            match error {
                DocumentError::Unread(error) => {
                    is_complete &= error.is_skip();
                    print_message(format_args!("{}\n", format_read_error(location, error)));
                }
                DocumentError::Broken { error, position, .. } => {
                    let headline =
                        format_headline(location, Some(*position), Severity::Warning, error);
                    print_message(format_args!("{headline}\n"));
                }
            }
        }
        match release {
            _ if !is_complete => {
                Err(CommandError::new(Status::Failed, format!("cannot read all of {path:?}")))
            }
            _ if release.is_empty() => {
                Err(CommandError::usage_error(format!("{path:?} has no Python module")))
            }
            release => Ok(release),
        }
    }

    fn write_entry(&self, output: &mut Output, entry: &ApiEntry) -> io::Result<()> {
        let (name, kind, signature) =
            (&*entry.name, entry.kind.as_str(), entry.signature.as_deref());
        match self.format {
            Format::Text => writeln!(
                output,
                "{kind:<8} {}{}",
                Escaped(name),
                Escaped(signature.unwrap_or_default())
            ),
            Format::Jsonl => write_json_line(
                output,
                &JsonEntry { name, kind, signature, target: entry.target.as_deref() },
            ),
        }
    }

    fn write_change(&self, output: &mut Output, change: &ApiChange) -> io::Result<()> {
        let &ApiChange { ref name, change, is_breaking, ref message, .. } = change;
        match self.format {
            Format::Text => {
                let label = if is_breaking { "breaking" } else { "compatible" };
                writeln!(output, "{label}: {}: {}", Escaped(name), Escaped(message))
            }
            Format::Jsonl => write_json_line(
                output,
                &JsonChange { name, change: change.as_str(), is_breaking, message },
            ),
        }
    }
}

fn write_json_line(output: &mut Output, row: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *output, row)?;
    writeln!(output)
}
