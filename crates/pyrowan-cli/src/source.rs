//! The arguments of the commands that read one file.

use std::{
    io,
    path::{Path, PathBuf},
};

use clap::Args;
use pyrowan::{Grammar, GrammarDiagnostic, Parsed, Parser, SyntaxError, Target};

use crate::{
    diagnostic::{DiagnosticRenderer, Severity},
    exit_status::{CommandError, CommandResult, Status},
    terminal::{Output, print_message, print_output},
};

#[derive(Args)]
pub(crate) struct VersionArgument {
    /// The version to parse source as: auto, 2.7, 3 for any Python 3, or 3.6 to 3.15
    #[arg(long, value_name = "VERSION", default_value_t)]
    pub(crate) python: Target,
}

#[derive(Args)]
pub(crate) struct ParserArguments {
    #[command(flatten)]
    version: VersionArgument,
    /// Parse with this grammar, not Python's
    #[arg(long, value_name = "FILE")]
    grammar: Option<PathBuf>,
}

impl ParserArguments {
    /// Returns the parser for the files at `input_paths`.
    pub(crate) fn create_parser(&self, input_paths: &[PathBuf]) -> CommandResult<Parser> {
        let parser = Parser::new().python(self.version.python);
        let Some(grammar_path) = &self.grammar else { return Ok(parser) };
        if grammar_path.as_os_str() == "-" && input_paths.contains(grammar_path) {
            return Err(CommandError::usage_error(
                "standard input can be the grammar or the file, not both",
            ));
        }
        let grammar = GrammarFile::read(grammar_path)?.load();
        Ok(parser.grammar(&grammar.map_err(|failure| failure.at_least(Status::Failed))?))
    }

    /// As [`ParserArguments::create_parser`], for a command that reads Python's kinds of node.
    pub(crate) fn create_python_parser(&self, input_paths: &[PathBuf]) -> CommandResult<Parser> {
        let parser = self.create_parser(input_paths)?;
        if !parser.grammar_kind().has_python_kinds() {
            return Err(CommandError::usage_error(
                "this command needs Python or a dialect of it; start the grammar with @base python",
            ));
        }
        Ok(parser)
    }
}

#[derive(Args)]
pub(crate) struct SourceArguments {
    /// The file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    parser: ParserArguments,
    /// Parse the whole input as this rule, such as expr or stmt
    #[arg(long, value_name = "NAME")]
    rule: Option<String>,
}

impl SourceArguments {
    /// Reads and parses the file, and passes it to `command`.
    pub(crate) fn parse(&self, command: impl FnOnce(&Parsed) -> CommandResult) -> CommandResult {
        let mut parser = self.parser.create_parser(std::slice::from_ref(&self.file))?;
        if let Some(rule) = &self.rule {
            parser = parser.rule(rule).map_err(CommandError::usage_error)?;
        }
        command(&parser.parse_bytes(&read_file(&self.file)?))
    }

    /// Prints what `write` makes of the file, broken or not, and then its errors.
    pub(crate) fn print_parsed(
        &self,
        is_json: bool,
        write: impl FnOnce(&Parsed, &mut Output) -> io::Result<()>,
    ) -> CommandResult {
        self.parse(|parsed| {
            let printed = print_output(is_json, |output| write(parsed, output));
            let status = self.report(parsed, parsed.errors());
            printed.map(|()| status).map_err(|error| CommandError::from(error).at_least(status))
        })
    }

    pub(crate) fn report(&self, parsed: &Parsed, errors: &[SyntaxError]) -> Status {
        if !errors.is_empty() {
            let path = self.file.to_string_lossy();
            let mut renderer = DiagnosticRenderer::new(&path, parsed.text());
            errors.iter().for_each(|error| renderer.add(Severity::Error, error.range, error));
            renderer.add_omitted_count(parsed.check().error_count.saturating_sub(errors.len()));
            print_message(renderer.finish());
        }
        if errors.is_empty() { Status::Success } else { Status::Invalid }
    }
}

fn read_file(path: &Path) -> CommandResult<Vec<u8>> {
    pyrowan_bulk::read_source(path).map_err(|error| {
        CommandError::new(Status::from_read_error(&error), format!("{}: {error}", path.display()))
    })
}

pub(crate) struct GrammarFile {
    path: String,
    text: String,
}

impl GrammarFile {
    pub(crate) fn read(path: &Path) -> CommandResult<GrammarFile> {
        let (bytes, path) = (read_file(path)?, path.display().to_string());
        let text = String::from_utf8(bytes).map_err(|error| {
            CommandError::new(Status::Failed, format!("{path}: a grammar must be UTF-8: {error}"))
        })?;
        Ok(GrammarFile { path, text })
    }

    /// Loads the grammar, or reports its errors.
    pub(crate) fn load(&self) -> CommandResult<Grammar> {
        Grammar::load(&self.text).map_err(|errors| {
            self.report(Severity::Error, errors.diagnostics());
            CommandError::new(Status::Invalid, format!("{}: the grammar has errors", self.path))
        })
    }

    pub(crate) fn report(&self, severity: Severity, diagnostics: &[GrammarDiagnostic]) {
        let mut renderer = DiagnosticRenderer::new(&self.path, &self.text);
        diagnostics
            .iter()
            .for_each(|diagnostic| renderer.add(severity, diagnostic.range, &diagnostic.kind));
        print_message(renderer.finish());
    }
}
