//! The arguments and the run of the commands that write tables.

use std::{
    collections::HashSet,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::{Args, ValueEnum};
use pyrowan_bulk::{
    Corpus, DocumentDiagnostic, DocumentError, Error, Extraction, Options, Passthrough, Progress,
    ReadError, Summary, TableFormat,
};
use pyrowan_extract::Extractor;

use crate::{
    diagnostic::{Severity, format_headline, format_read_error},
    exit_status::{CommandError, CommandResult, Status},
    inputs::Inputs,
    progress::ProgressDisplay,
    signals::SignalGuard,
    terminal::{print_message, print_output},
};

/// The arguments that say where a table goes.
#[derive(Args)]
pub(crate) struct TableDestination {
    /// A .jsonl, .jsonl.gz or .parquet file, or a directory for a file of each kind
    /// [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Report only what could not be read, and validate only for the columns that need it
    #[arg(short, long)]
    pub(crate) quiet: bool,
}

/// The arguments of a table that is made from a corpus.
#[derive(Args)]
pub(crate) struct TableOutput {
    #[command(flatten)]
    pub(crate) destination: TableDestination,
    /// Copy these columns of a dataset to each of its records
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    keep: Vec<String>,
    /// The column of a dataset whose equal values make rows one project, such as the repository
    #[arg(long, value_name = "NAME")]
    project_column: Option<String>,
    /// The column of a dataset with each file's path in its project [default with a project: path]
    #[arg(long, value_name = "NAME")]
    path_column: Option<String>,
    /// Copy every column of a dataset but the source
    #[arg(long, conflicts_with = "keep")]
    keep_all: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum FormatArgument {
    Jsonl,
    Parquet,
}

impl TableOutput {
    /// Whether an argument is given that only a table can follow.
    pub(crate) fn has_table_option(&self) -> bool {
        self.destination.output.is_some() || !self.keep.is_empty() || self.keep_all
    }

    /// Opens `inputs`, runs the extraction that `configure` makes of them, and reports on it.
    pub(crate) fn write_tables(
        &self,
        inputs: &Inputs,
        format: Option<FormatArgument>,
        configure: impl FnOnce(Corpus) -> Extraction,
    ) -> CommandResult {
        self.destination.write_tables(format, &inputs.paths, |base_options| {
            let passthrough = if self.keep_all {
                Passthrough::All
            } else {
                Passthrough::Columns(self.keep.clone())
            };
            let (project_column, path_column) =
                (self.project_column.clone(), self.path_column.clone());
            Ok(configure(inputs.open(Options {
                passthrough,
                project_column,
                path_column,
                ..base_options
            })?))
        })
    }
}

impl TableDestination {
    /// Runs the extraction that `open` returns for the base options, and reports on it. A failure
    /// of one of `input_paths` as a whole affects the exit status.
    pub(crate) fn write_tables(
        &self,
        format: Option<FormatArgument>,
        input_paths: &[PathBuf],
        open: impl FnOnce(Options) -> CommandResult<Extraction>,
    ) -> CommandResult {
        let format = format.map(|format| match format {
            FormatArgument::Jsonl => TableFormat::Jsonl,
            FormatArgument::Parquet => TableFormat::Parquet,
        });
        let output_path = self.output.as_deref().filter(|path| path.as_os_str() != "-");
        let is_to_terminal = output_path.is_none() && io::stdout().is_terminal();
        if is_to_terminal && format == Some(TableFormat::Parquet) {
            return Err(CommandError::usage_error(
                "Parquet is not for a terminal; name a file with -o",
            ));
        }

        let options = Options::default();
        let cancel = Arc::clone(&options.cancel);
        let extraction = open(options)?.validate(!self.quiet);
        let _signal_guard = output_path.map(|_| SignalGuard::install(&cancel)).transpose()?;
        if output_path.is_none() {
            // With `>> a.jsonl`, a run would read its own rows.
            extraction.check_is_not_input(Path::new("/dev/stdout"))?;
        }
        let display = ProgressDisplay::new(&extraction, !self.quiet && !is_to_terminal);
        let named_paths: HashSet<&Path> = input_paths.iter().map(PathBuf::as_path).collect();
        let mut status = Status::Success;
        let observe = |progress: Progress| {
            let mut messages = String::new();
            for diagnostic in progress.diagnostics {
                status = status.max(get_status(diagnostic, &named_paths));
                messages.extend(self.format_diagnostic(diagnostic));
            }
            display.update(progress, &messages);
        };

        let summary: Summary = match output_path {
            Some(path) => extraction.save(path, format, observe).map_err(|error| match error {
                Error::Write(error) => CommandError::new(
                    Status::Failed,
                    format!("cannot write {}: {error}", path.display()),
                ),
                error => error.into(),
            })?,
            None => {
                extraction.write(io::stdout(), format.unwrap_or(TableFormat::Jsonl), observe)?
            }
        };
        drop(display);
        if !self.quiet {
            print_message(format_args!("{summary}\n"));
        }
        let has_only_failures = summary.failed > 0 && summary.sources() == 0;
        Ok(if has_only_failures && status == Status::Success { Status::Failed } else { status })
    }

    fn format_diagnostic(
        &self,
        DocumentDiagnostic { location, error }: &DocumentDiagnostic,
    ) -> Option<String> {
        Some(match error {
            DocumentError::Unread(error) if self.quiet && error.is_skip() => return None,
            DocumentError::Unread(error) => format!("{}\n", format_read_error(location, error)),
            DocumentError::Broken { error, position, count } => {
                let others =
                    if *count > 1 { format!(" (and {} more)", count - 1) } else { String::new() };
                format!(
                    "{}{others}\n",
                    format_headline(location, Some(*position), Severity::Warning, error)
                )
            }
        })
    }
}

/// Prints the description of the columns of `extractor`, for `--schema`.
pub(crate) fn print_schema(extractor: &Extractor) -> CommandResult {
    print_output(false, |output| output.write_all(extractor.describe_schema().as_bytes()))?;
    Ok(Status::Success)
}

/// Bad content within an input is only reported. A failure of one of `named_paths` as a whole
/// affects the exit status, and so does any failure of the system.
fn get_status(
    DocumentDiagnostic { location, error }: &DocumentDiagnostic,
    named_paths: &HashSet<&Path>,
) -> Status {
    let is_whole_file =
        location.member.is_none() && location.cell.is_none() && location.row.is_none();
    match error {
        DocumentError::Unread(ReadError::Io(_)) => Status::Failed,
        DocumentError::Unread(error)
            if is_whole_file && named_paths.contains(Path::new(&*location.path)) =>
        {
            Status::from_read_error(error)
        }
        _ => Status::Success,
    }
}
