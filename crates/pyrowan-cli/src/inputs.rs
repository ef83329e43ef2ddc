//! The arguments of the commands that read many files.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::Args;
use pyrowan::MAX_SOURCE_LEN;
use pyrowan_bulk::{Corpus, Input, InputFormat, Options, TextFormat};

use crate::exit_status::CommandResult;

#[derive(Args)]
#[command(next_help_heading = "Inputs")]
pub(crate) struct Inputs {
    /// Files, directories, archives, notebooks and datasets, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// Read only the files in directories and archives that match one of these globs
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// Exclude the paths that match one of these globs
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Disregard .gitignore and .ignore, and enter virtual environments
    #[arg(long)]
    no_ignore: bool,
    /// Follow links to directories, and links to files outside the input
    #[arg(long)]
    follow_links: bool,
    /// Reject any source of more bytes than this
    #[arg(long, value_name = "BYTES", default_value_t = MAX_SOURCE_LEN)]
    max_size: usize,
    /// The format of a stream, or of a file with no known suffix: python, ipynb, markdown, zip,
    /// tar, jsonl, json, csv, tsv, parquet or arrow [default: from its first bytes]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<InputFormat>,
    /// The column of a dataset that holds the source, or a path such as messages.content
    /// [default: content]
    #[arg(long, value_name = "NAME")]
    text_column: Option<String>,
    /// What the text column holds: python or markdown [default: python]
    #[arg(long, value_name = "FORMAT")]
    text_format: Option<TextFormat>,
    /// Read each path as it is in this git revision
    #[arg(long = "rev", value_name = "REV")]
    pub(crate) revision: Option<String>,
    /// The number of threads [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Inputs {
    /// Opens the inputs. `base_options` has the options for which there is no argument here.
    pub(crate) fn open(&self, base_options: Options) -> CommandResult<Corpus> {
        let options = Options {
            include: self.include.clone(),
            exclude: self.exclude.clone(),
            no_ignore: self.no_ignore,
            follow_links: self.follow_links,
            max_size: self.max_size.min(MAX_SOURCE_LEN),
            input_format: self.input_format,
            text_column: self.text_column.clone(),
            text_format: self.text_format.unwrap_or_default(),
            revision: self.revision.clone(),
            threads: self.jobs,
            ..base_options
        };
        Ok(Corpus::open(self.paths.iter().map(Input::from_argument), options)?)
    }
}
