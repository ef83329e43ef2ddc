//! `pyrowan extract`

use std::num::NonZeroUsize;

use clap::Args;
use pyrowan_bulk::Extraction;
use pyrowan_extract::{Extractor, RecordKind};

use crate::{
    exit_status::{CommandError, CommandResult},
    inputs::Inputs,
    source::ParserArguments,
    table_output::{FormatArgument, TableOutput, print_schema},
};

const EXAMPLES: &str = "\
Examples:
  pyrowan extract django -o definitions.parquet
  pyrowan extract django --records imports,calls,files -o tables --format parquet
  pyrowan extract shards --text-column code --keep repo --columns +text > definitions.jsonl
  git archive HEAD | pyrowan extract - --input-format tar --records chunks";

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.required(false).required_unless_present("schema")))]
#[command(after_help = EXAMPLES)]
pub(crate) struct Extract {
    /// The tables to make: definitions, imports, calls, names, variables, comments, chunks, files
    #[arg(long, value_name = "KIND", value_delimiter = ',', default_value = "definitions")]
    records: Vec<RecordKind>,
    /// Only these columns, each as NAME or KIND.NAME. +NAME adds a column to the default set
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    columns: Vec<String>,
    /// The format, where no extension gives it [default: jsonl]
    #[arg(long)]
    format: Option<FormatArgument>,
    #[command(flatten)]
    table_output: TableOutput,
    /// The maximum number of characters in a chunk
    #[arg(long, value_name = "N", default_value_t = Extractor::DEFAULT_CHUNK_SIZE)]
    chunk_size: NonZeroUsize,
    /// Start each chunk with up to N characters of the one before it
    #[arg(long, value_name = "N", default_value_t = 0)]
    chunk_overlap: usize,
    #[command(flatten)]
    parser: ParserArguments,
    /// Describe the columns of the tables, and read nothing
    #[arg(long)]
    schema: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Extract {
    pub(super) fn run(self) -> CommandResult {
        let extractor = Extractor::new(self.records.iter().copied()).chunk_size(self.chunk_size);
        let extractor =
            extractor.chunk_overlap(self.chunk_overlap).map_err(CommandError::usage_error)?;
        let extractor = extractor.columns(&self.columns).map_err(CommandError::usage_error)?;
        if self.schema {
            return print_schema(&extractor);
        }
        let parser = self.parser.create_python_parser(&self.inputs.paths)?;
        self.table_output.write_tables(&self.inputs, self.format, |corpus| {
            Extraction::new(corpus, extractor).parser(parser)
        })
    }
}
