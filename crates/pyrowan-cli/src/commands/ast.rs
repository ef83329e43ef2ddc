//! `pyrowan ast`

use std::io::Write;

use clap::{Args, ValueEnum};
use pyrowan::ast::{DumpOptions, JsonOptions, dump, dump_json};

use crate::{exit_status::CommandResult, source::SourceArguments, terminal::print_output};

const EXAMPLES: &str = "\
Examples:
  pyrowan ast app.py
  pyrowan ast app.py -a --format json
  pyrowan ast draft.py --recover
  echo 'a + b' | pyrowan ast - --rule test";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Ast {
    #[command(flatten)]
    source: SourceArguments,
    /// Add each node's lines and columns
    #[arg(short = 'a', long)]
    include_attributes: bool,
    /// Print a tree for broken source too, with Invalid nodes where the errors are
    #[arg(long)]
    recover: bool,
    /// What to print
    #[arg(long, default_value = "dump")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// What ast.dump(tree, indent=3) gives in Python 3.15
    Dump,
    /// Nested objects on one line
    Json,
}

impl Ast {
    pub(super) fn run(self) -> CommandResult {
        self.source.parse(|parsed| {
            let result = if self.recover { Ok(parsed.recovered_ast()) } else { parsed.ast() };
            let ast = match result {
                Ok(ast) => ast,
                Err(errors) => return Ok(self.source.report(parsed, &errors)),
            };
            let lines = self.include_attributes.then(|| parsed.lines());
            let positions = lines.as_ref();
            print_output(matches!(self.format, Format::Json), |output| {
                match self.format {
                    Format::Dump => {
                        dump(ast.root(), DumpOptions { indent: Some(3), positions }, output)?
                    }
                    Format::Json => dump_json(ast.root(), JsonOptions { positions }, output)?,
                }
                writeln!(output)
            })?;
            Ok(self.source.report(parsed, parsed.errors()))
        })
    }
}
