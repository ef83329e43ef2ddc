//! `pyrowan check`

use std::io::Write;

use clap::{Args, ValueEnum};
use pyrowan::{MAX_ERRORS, Parsed, Parser, TextRange, semantic::CompileErrorKind};
use pyrowan_bulk::{
    Batch, Document, Options, ReadError, SourceLocation, Summary, escape_controls_in_json,
};
use serde::Serialize;

use crate::{
    diagnostic::{DiagnosticRenderer, Severity, format_read_error},
    exit_status::{CommandError, CommandResult, Status},
    inputs::Inputs,
    source::ParserArguments,
    terminal::print_message,
};

const EXAMPLES: &str = "\
Examples:
  pyrowan check src tests
  pyrowan check src --compile
  pyrowan check dist/app.whl --python 3.10
  pyrowan check samples.jsonl --text-column code --format json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Check {
    #[command(flatten)]
    parser: ParserArguments,
    /// Also report what only the compiler rejects, such as `return` outside a function
    #[arg(long)]
    compile: bool,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Each error, with its source line
    Text,
    /// An object for each file, one to a line
    Json,
}

/// A worker's output for one batch.
#[derive(Default)]
struct BatchReport {
    stdout: String,
    stderr: String,
    summary: Summary,
    status: Status,
}

/// A syntax error, or an error that only the compiler reports.
struct SourceError {
    range: TextRange,
    kind: &'static str,
    message: String,
}

#[derive(Default, Serialize)]
struct JsonLine {
    path: String,
    ok: bool,
    python: Option<String>,
    requires: Option<String>,
    errors: Vec<JsonError>,
    error_count: usize,
    incomplete: bool,
}

#[derive(Default, Serialize)]
struct JsonError {
    line: Option<u32>,
    column: Option<u32>,
    message: String,
    kind: &'static str,
    end_line: Option<u32>,
    end_column: Option<u32>,
}

impl Check {
    pub(super) fn run(self) -> CommandResult {
        let parser = match self.compile {
            true => self.parser.create_python_parser(&self.inputs.paths)?,
            false => self.parser.create_parser(&self.inputs.paths)?,
        };
        let corpus = self.inputs.open(Options::default())?;
        let work = |batch: Batch| {
            let mut report = BatchReport::default();
            batch
                .documents
                .iter()
                .for_each(|document| self.check_document(&parser, document, &mut report));
            report
        };
        let (mut summary, mut status) = (Summary::default(), Status::Success);
        // JSON has no styles, and nothing of it may be taken for one.
        let mut stdout: Box<dyn Write> = match self.format {
            Format::Text => Box::new(anstream::stdout()),
            Format::Json => Box::new(std::io::stdout()),
        };
        corpus.run(work, |report| {
            summary += &report.summary;
            status = status.max(report.status);
            if !report.stderr.is_empty() {
                print_message(report.stderr);
            }
            // A closed pipe leaves files unchecked, so the run cannot count as a success.
            let closed_pipe_status =
                if status == Status::Success { Status::Failed } else { status };
            let bytes = match self.format {
                Format::Text => report.stdout.as_bytes().into(),
                Format::Json => escape_controls_in_json(report.stdout.as_bytes()),
            };
            stdout
                .write_all(&bytes)
                .map_err(|error| CommandError::from(error).at_least(closed_pipe_status))
        })?;
        print_message(format_args!("{summary}\n"));
        Ok(status)
    }

    /// Returns the errors of `parsed` that are listed, and the number of all its errors.
    fn find_errors(&self, parsed: &Parsed, location: &SourceLocation) -> (Vec<SourceError>, usize) {
        let mut compile_errors = if self.compile { parsed.compile_errors() } else { Vec::new() };
        // IPython runs a cell as a coroutine.
        compile_errors.retain(|error| {
            location.cell.is_none()
                || !matches!(error.kind, CompileErrorKind::AsyncAtModuleLevel(_))
        });
        let syntax_errors = parsed.errors().iter().map(|error| SourceError {
            range: error.range,
            kind: error.kind.name(),
            message: error.to_string(),
        });
        let errors = syntax_errors.chain(compile_errors.iter().map(|error| SourceError {
            range: error.range,
            kind: error.kind.name(),
            message: error.to_string(),
        }));
        (errors.take(MAX_ERRORS).collect(), parsed.check().error_count + compile_errors.len())
    }

    fn check_document(
        &self,
        parser: &Parser,
        Document { location, content }: &Document,
        report: &mut BatchReport,
    ) {
        let content = match content {
            Ok(content) => content,
            Err(error) => return self.report_unread(location, error, report),
        };
        let parsed = content.parse(parser);
        let (errors, error_count) = self.find_errors(&parsed, location);
        let Summary { parsed: valid_counts, broken: broken_counts, .. } = &mut report.summary;
        let counts = if error_count == 0 { valid_counts } else { broken_counts };
        *counts.entry(parsed.check().python).or_default() += 1;
        if error_count > 0 {
            report.status = report.status.max(Status::Invalid);
        }
        match self.format {
            Format::Json => {
                report.add_json_line(&JsonLine::from_parsed(&parsed, location, errors, error_count))
            }
            Format::Text if error_count > 0 => {
                let path = location.to_string();
                let mut renderer =
                    DiagnosticRenderer::new(&path, content.text(&parsed)).with_location(location);
                errors
                    .iter()
                    .for_each(|error| renderer.add(Severity::Error, error.range, &error.message));
                renderer.add_omitted_count(error_count - errors.len());
                report.stdout += &renderer.finish();
            }
            Format::Text => {}
        }
    }

    fn report_unread(
        &self,
        location: &SourceLocation,
        error: &ReadError,
        report: &mut BatchReport,
    ) {
        report.summary.add_unread(error);
        report.status = report.status.max(Status::from_read_error(error));
        report.stderr += &format!("{}\n", format_read_error(location, error));
        if self.format == Format::Json && !error.is_skip() {
            let errors = vec![JsonError {
                message: error.to_string(),
                kind: "unreadable",
                ..JsonError::default()
            }];
            report.add_json_line(&JsonLine {
                path: location.to_string(),
                errors,
                error_count: 1,
                ..JsonLine::default()
            });
        }
    }
}

impl BatchReport {
    fn add_json_line(&mut self, line: &JsonLine) {
        self.stdout += &serde_json::to_string(line).expect("the keys are strings");
        self.stdout.push('\n');
    }
}

impl JsonLine {
    fn from_parsed(
        parsed: &Parsed,
        location: &SourceLocation,
        errors: Vec<SourceError>,
        error_count: usize,
    ) -> JsonLine {
        let lines = std::cell::LazyCell::new(|| parsed.lines());
        let convert = |SourceError { range, kind, message }| {
            let [start, end] = [range.start(), range.end()]
                .map(|offset| location.map_position(lines.char_position(offset)));
            let (line, column) = (Some(start.line), Some(start.column + 1));
            JsonError {
                line,
                column,
                message,
                kind,
                end_line: Some(end.line),
                end_column: Some(end.column + 1),
            }
        };
        JsonLine {
            path: location.to_string(),
            ok: error_count == 0,
            python: Some(parsed.check().python.to_string()),
            requires: parsed.check().requires.map(|version| version.to_string()),
            errors: errors.into_iter().map(convert).collect(),
            error_count,
            incomplete: parsed.is_incomplete(),
        }
    }
}
