//! `pyrowan changes`

use std::{num::NonZeroUsize, path::PathBuf};

use clap::Args;
use pyrowan_bulk::{Extraction, History, Options};
use pyrowan_extract::{Extractor, RecordKind};

use crate::{
    exit_status::{CommandError, CommandResult},
    source::VersionArgument,
    table_output::{FormatArgument, TableDestination, print_schema},
};

const EXAMPLES: &str = "\
Examples:
  pyrowan changes flask -o changes.parquet
  pyrowan changes . v1.0..v2.0 --columns commit,path,qualname,change
  pyrowan changes flask.git main --exclude tests";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Changes {
    /// A work tree, a path within one, or a bare repository
    #[arg(value_name = "REPO", required_unless_present = "schema")]
    repository: Option<PathBuf>,
    /// The commits: A..B, A...B, A^!, or one revision with all its ancestors
    #[arg(default_value = "HEAD")]
    range: String,
    /// Only these columns
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    columns: Vec<String>,
    /// The format, where no extension gives it [default: jsonl]
    #[arg(long)]
    format: Option<FormatArgument>,
    #[command(flatten)]
    destination: TableDestination,
    #[command(flatten)]
    version: VersionArgument,
    /// Compare only the files that match one of these globs
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// Exclude the paths that match one of these globs
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// The number of threads [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Describe the columns, and read nothing
    #[arg(long)]
    schema: bool,
}

impl Changes {
    pub(super) fn run(self) -> CommandResult {
        let extractor = Extractor::new([RecordKind::Changes]);
        let extractor = extractor.columns(&self.columns).map_err(CommandError::usage_error)?;
        let Some(repository) = self.repository.filter(|_| !self.schema) else {
            return print_schema(&extractor);
        };
        self.destination.write_tables(self.format, &[], |base_options| {
            let options = Options {
                include: self.include,
                exclude: self.exclude,
                threads: self.jobs,
                ..base_options
            };
            let history = History::open(&repository, &self.range, options)?;
            Ok(Extraction::from_history(history, extractor).python(self.version.python))
        })
    }
}
