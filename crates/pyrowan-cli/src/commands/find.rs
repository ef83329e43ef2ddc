//! `pyrowan find`

use core::fmt::NumBuffer;
use std::{io::Write, sync::Arc};

use anstyle::{AnsiColor, Reset};
use clap::{Args, ValueEnum};
use pyrowan::{LineIndex, Parser, TextRange};
use pyrowan_bulk::{Batch, Extraction, Options};
use pyrowan_extract::{CellImports, Extractor, Search, SourceFile, SourceLocation};

use crate::{
    constraints::Constraints,
    diagnostic::format_read_error,
    exit_status::{CommandError, CommandResult, Status},
    inputs::Inputs,
    source::ParserArguments,
    table_output::{FormatArgument, TableOutput},
    terminal::{Escaped, print_message, push_source_text, stdout_has_color},
};

const AFTER_HELP: &str = "\
A pattern is Python in which $X is one node, $$$X is any number, and $_ captures nothing. Quote it
for the shell. Put -- before one that starts with a minus.

Examples:
  pyrowan find 'os.path.exists($X)' src
  pyrowan find 'subprocess.run($$$, shell=True)' src --format jsonl
  pyrowan find 'print($$$)' src --not-inside 'def main():'
  pyrowan find 'def $F($$$): $$$' dist/app.whl --regex F=^test_ -o tests.parquet

Exit status: 0 if there is a match, 1 if there is none, 2 for a usage error or an I/O failure.";

/// A longer line is cut this many bytes before and after the start of the match.
const MAX_CONTEXT_LENGTH: usize = 200;

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("quiet", |quiet| quiet.help("Print no match; the exit status says whether there is one")))]
pub(crate) struct Find {
    /// The code to find
    pattern: String,
    /// What to print [default: text, or the format of the extension of -o]
    #[arg(long)]
    format: Option<Format>,
    /// Print only the number of matches in each file that has any
    #[arg(short, long, conflicts_with_all = ["format", "output"])]
    count: bool,
    /// Print only the path of each file that has a match
    #[arg(short = 'l', long, conflicts_with_all = ["format", "output", "count"])]
    files_with_matches: bool,
    /// Only these columns of the table. +NAME adds a column to the default set
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    columns: Vec<String>,
    #[command(flatten)]
    table_output: TableOutput,
    #[command(flatten)]
    parser: ParserArguments,
    #[command(flatten)]
    constraints: Constraints,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The path, line and column of each match, and its first line
    Text,
    /// An object for each match, with its captures
    Jsonl,
    /// The same table as Parquet
    Parquet,
}

/// A worker's output for one batch.
#[derive(Default)]
struct BatchReport {
    stdout: String,
    stderr: String,
    has_failure: bool,
}

/// The escape sequences that start each part of a line, and end any. They are empty without colour.
#[derive(Default)]
struct Styles {
    path: String,
    position: String,
    matched: String,
    reset: String,
}

impl Find {
    pub(super) fn run(mut self) -> CommandResult {
        let pattern = self.constraints.compile(&self.pattern).map_err(CommandError::usage_error)?;
        let search = Arc::new(Search::new(pattern));
        let has_table_option = self.table_output.has_table_option() || !self.columns.is_empty();
        let status = match self.format {
            Some(Format::Text) if has_table_option => {
                return Err(CommandError::usage_error(
                    "-o, --columns and --keep need --format jsonl or parquet",
                ));
            }
            Some(Format::Jsonl) => self.write_table(&search, Some(FormatArgument::Jsonl))?,
            Some(Format::Parquet) => self.write_table(&search, Some(FormatArgument::Parquet))?,
            None if has_table_option => self.write_table(&search, None)?,
            _ => self.print_text(&search)?,
        };
        Ok(match status {
            Status::Success if search.get_match_count() == 0 => Status::NO_MATCH,
            Status::Success => Status::Success,
            _ => Status::Failed,
        })
    }

    fn write_table(
        &mut self,
        search: &Arc<Search>,
        format: Option<FormatArgument>,
    ) -> CommandResult {
        let extractor = Extractor::from_search(Arc::clone(search));
        let extractor = extractor.columns(&self.columns).map_err(CommandError::usage_error)?;
        // As in grep, there is no summary, and so no need to validate each file.
        self.table_output.destination.quiet = true;
        let parser = self.parser.create_python_parser(&self.inputs.paths)?;
        self.table_output.write_tables(&self.inputs, format, |corpus| {
            Extraction::new(corpus, extractor).parser(parser)
        })
    }

    fn print_text(&self, search: &Search) -> CommandResult {
        let corpus = self.inputs.open(Options::default())?;
        let parser = self.parser.create_python_parser(&self.inputs.paths)?;
        let styles = if stdout_has_color() { Styles::new() } else { Styles::default() };
        let (mut status, mut stdout) = (Status::Success, std::io::stdout());
        corpus.run(
            |batch| self.search_batch(&parser, search, &styles, &batch),
            |report| {
                status = if report.has_failure { Status::Failed } else { status };
                if !report.stderr.is_empty() {
                    print_message(report.stderr);
                }
                stdout.write_all(report.stdout.as_bytes()).map_err(CommandError::from)
            },
        )?;
        Ok(status)
    }

    fn search_batch(
        &self,
        parser: &Parser,
        search: &Search,
        styles: &Styles,
        batch: &Batch,
    ) -> BatchReport {
        let (mut report, mut cell_imports) = (BatchReport::default(), CellImports::default());
        for document in &batch.documents {
            let (location, content) = match &document.content {
                Ok(content) if search.needs_parse(&document.location, content.as_bytes()) => {
                    (&document.location, content)
                }
                Err(error) if !error.is_skip() => {
                    report.stderr += &format!("{}\n", format_read_error(&document.location, error));
                    report.has_failure = true;
                    continue;
                }
                _ => continue,
            };
            let (parsed, mut ranges) = (content.parse(parser), Vec::new());
            let text = content.text(&parsed);
            let source = SourceFile::new(location, &parsed).with_original_text(text);
            search.visit_matches(
                source.with_preceding_imports(cell_imports.get(location)),
                |range, _| ranges.push(range),
            );
            cell_imports.add(location, &parsed);
            if ranges.is_empty() || self.table_output.destination.quiet {
                continue;
            }
            let path = format!("{}{}{}", styles.path, Escaped(location), styles.reset);
            if self.files_with_matches {
                report.stdout += &format!("{path}\n");
            } else if self.count {
                report.stdout += &format!("{path}:{}\n", ranges.len());
            } else {
                let lines = LineIndex::new(text);
                ranges.iter().for_each(|&range| {
                    styles.write_match(&mut report.stdout, &path, location, text, &lines, range)
                });
            }
        }
        report
    }
}

impl Styles {
    fn new() -> Styles {
        Styles {
            path: AnsiColor::Magenta.on_default().to_string(),
            position: AnsiColor::Green.on_default().to_string(),
            matched: AnsiColor::Red.on_default().bold().to_string(),
            reset: Reset.to_string(),
        }
    }

    /// Appends `path:line:column:` and the line on which the match at `range` starts.
    fn write_match(
        &self,
        output: &mut String,
        path: &str,
        location: &SourceLocation,
        text: &str,
        lines: &LineIndex,
        range: TextRange,
    ) {
        let position = lines.char_position(range.start());
        let line = std::ops::Range::<usize>::from(lines.line_range(position.line));
        let (start, position) = (usize::from(range.start()), location.map_position(position));
        let window_start =
            text.ceil_char_boundary(start.saturating_sub(MAX_CONTEXT_LENGTH)).max(line.start);
        let window_end = text.floor_char_boundary(start + MAX_CONTEXT_LENGTH).min(line.end);
        let end = window_end.min(range.end().into());
        let get_ellipsis = |is_cut| if is_cut { "..." } else { "" };

        let [line_digits, column_digits] = &mut [NumBuffer::new(), NumBuffer::new()];
        output.extend([path, ":", &self.position, position.line.format_into(line_digits), ":"]);
        output.extend([(position.column + 1).format_into(column_digits), &self.reset, ":"]);
        output.push_str(get_ellipsis(window_start > line.start));
        push_source_text(output, text[window_start..start].trim_prefix('\u{feff}'));
        output.push_str(&self.matched);
        push_source_text(output, &text[start..end]);
        output.push_str(&self.reset);
        push_source_text(output, &text[end..window_end]);
        output.extend([get_ellipsis(window_end < line.end), "\n"]);
    }
}
