//! `pyrowan rewrite`

mod diff;
mod rules_file;

use std::{
    ffi::OsString,
    io::{self, IsTerminal, Write},
    path::PathBuf,
    sync::Arc,
};

use clap::Args;
use pyrowan::Parser;
use pyrowan_bulk::{Batch, Document, FileRewrite, FileRewriter, Options, RewriteFileError};

use self::{
    diff::DiffStyle,
    rules_file::{RuleOptions, read_rules},
};
use crate::{
    diagnostic::{Severity, format_headline, format_read_error},
    exit_status::{CommandError, CommandResult, Status},
    inputs::Inputs,
    signals::SignalGuard,
    source::VersionArgument,
    terminal::{print_message, stdout_has_color},
};

const AFTER_HELP: &str = "\
PATTERN is as for `pyrowan find`. REPLACEMENT is Python with its metavariables, or '' to delete the
match. Parentheses, commas and indentation are added where they are needed, and comments are kept.

Examples:
  pyrowan rewrite 'self.assertEqual($A, $B)' 'assert $A == $B' tests
  pyrowan rewrite 'os.getcwd()' 'Path.cwd()' src --write \\
      --add-import 'from pathlib import Path' --remove-unused-imports
  pyrowan rewrite --rules migration.toml src --write

A file of rules has a table for each rule, with the options above as its keys:
  [[rule]]
  pattern = 'os.path.exists($X)'
  replacement = 'Path($X).exists()'
  add-import = 'from pathlib import Path'
  kind = { X = 'name' }

Exit status: 0 for success, 1 if a match was left unchanged, 2 for a usage error or an I/O failure.";

#[derive(Args)]
#[command(after_help = AFTER_HELP, mut_arg("paths", |paths| paths.required(false)))]
#[command(override_usage = "pyrowan rewrite [OPTIONS] <PATTERN> <REPLACEMENT> <PATH>...\n       \
                            pyrowan rewrite [OPTIONS] --rules <FILE> <PATH>...")]
pub(crate) struct Rewrite {
    /// The code to find
    pattern: OsString,
    /// The code to put in its place
    replacement: Option<OsString>,
    /// Change the files, and print no diff. For standard input, print the new source
    #[arg(short, long)]
    write: bool,
    /// Apply the rules of a TOML file, in place of PATTERN and REPLACEMENT
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    version: VersionArgument,
    #[command(flatten)]
    rule_options: RuleOptions,
    #[command(flatten)]
    inputs: Inputs,
}

/// A worker's output for one batch.
#[derive(Default)]
struct BatchReport {
    stdout: Vec<u8>,
    stderr: String,
    status: Status,
    counts: RewriteCounts,
}

#[derive(Default)]
struct RewriteCounts {
    files: usize,
    rewritten: usize,
    skipped: usize,
}

impl Rewrite {
    pub(super) fn run(mut self) -> CommandResult {
        let arguments = [Some(&self.pattern), self.replacement.as_ref()].into_iter().flatten();
        let rules = if let Some(path) = &self.rules {
            self.inputs.paths.splice(..0, arguments.map(PathBuf::from));
            read_rules(path, &self.rule_options)?
        } else {
            let arguments: Vec<_> = arguments.map(|argument| argument.to_str()).collect();
            let ([Some(pattern), Some(replacement)], [_, ..]) =
                (&arguments[..], &self.inputs.paths[..])
            else {
                return Err(CommandError::usage_error(
                    "expected a pattern, a replacement and a path, or --rules and a path",
                ));
            };
            vec![
                self.rule_options
                    .compile(pattern, replacement)
                    .map_err(CommandError::usage_error)?,
            ]
        };

        if self.write && self.inputs.revision.is_some() {
            return Err(CommandError::usage_error(
                "--write changes files on disk, so it excludes --rev",
            ));
        }
        let options = Options::default();
        let _signal_guard =
            self.write.then(|| SignalGuard::install(&Arc::clone(&options.cancel))).transpose()?;
        let corpus = self.inputs.open(options)?;
        let rewriter = FileRewriter::new(Parser::new().python(self.version.python), rules);
        let style =
            DiffStyle { has_color: stdout_has_color(), is_terminal: io::stdout().is_terminal() };
        let rewrite_batch = |batch: Batch| {
            let mut report = BatchReport::default();
            for documents in FileRewriter::split_into_files(&batch.documents) {
                self.rewrite_file(&rewriter, documents, style, &mut report);
            }
            report
        };
        let (mut status, mut counts, mut stdout) =
            (Status::Success, RewriteCounts::default(), io::stdout());
        corpus.run(rewrite_batch, |report| {
            status = status.max(report.status);
            counts.files += report.counts.files;
            counts.rewritten += report.counts.rewritten;
            counts.skipped += report.counts.skipped;
            if !report.stderr.is_empty() {
                print_message(report.stderr);
            }
            stdout.write_all(&report.stdout).map_err(CommandError::from)
        })?;
        stdout.flush()?;
        print_message(counts.format_summary(self.write));
        Ok(status)
    }

    fn rewrite_file(
        &self,
        rewriter: &FileRewriter,
        documents: &[Document],
        style: DiffStyle,
        report: &mut BatchReport,
    ) {
        for Document { location, content } in documents {
            if let Err(error) = content
                && !error.is_skip()
            {
                report.add_message(Status::Failed, format_read_error(location, error));
            }
        }
        let apply = |rewrite: FileRewrite| -> Result<Option<FileRewrite>, RewriteFileError> {
            match documents {
                _ if !self.write => rewrite
                    .changes
                    .iter()
                    .for_each(|change| style.write_diff(&mut report.stdout, change)),
                [Document { location, content: Ok(content) }] if location.to_string() == "-" => {
                    report.stdout.extend(
                        rewrite.changes.first().map_or(content.as_bytes(), |change| &change.new),
                    );
                }
                _ if rewrite.changes.is_empty() || rewriter.write(&rewrite.changes)? => {}
                _ => return Ok(None),
            }
            Ok(Some(rewrite))
        };
        match rewriter.rewrite(documents).and_then(apply) {
            Ok(None) => {}
            Ok(Some(FileRewrite { changes, rewritten_count, skipped, .. })) => {
                report.counts.files += usize::from(!changes.is_empty());
                report.counts.rewritten += rewritten_count;
                report.counts.skipped += skipped.len();
                for skipped in skipped {
                    let message = format!("not rewritten: {}", skipped.reason);
                    let headline = format_headline(
                        skipped.location,
                        Some(skipped.position),
                        Severity::Warning,
                        message,
                    );
                    report.add_message(Status::Invalid, headline);
                }
            }
            Err(error) => {
                let mut location = documents[0].location.clone();
                location.cell = None;
                report.add_message(
                    Status::Failed,
                    format_headline(location, None, Severity::Error, error),
                );
            }
        }
    }
}

impl BatchReport {
    fn add_message(&mut self, status: Status, headline: impl std::fmt::Display) {
        self.status = self.status.max(status);
        self.stderr += &format!("{headline}\n");
    }
}

impl RewriteCounts {
    fn format_summary(&self, is_written: bool) -> String {
        let matches = if self.rewritten == 1 { "match" } else { "matches" };
        let files = if self.files == 1 { "file" } else { "files" };
        let verb = if is_written { "rewrote" } else { "would rewrite" };
        let skipped = if self.skipped > 0 {
            format!(", and left {} unchanged", self.skipped)
        } else {
            String::new()
        };
        let hint = if is_written || self.files == 0 { "" } else { "; add --write to apply" };
        format!("{verb} {} {matches} in {} {files}{skipped}{hint}\n", self.rewritten, self.files)
    }
}
