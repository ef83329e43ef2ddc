//! `pyrowan grammar`

use std::{io::Write, path::PathBuf};

use clap::Args;
use pyrowan::Parser;

use crate::{
    diagnostic::Severity,
    exit_status::{CommandError, CommandResult, Status},
    source::GrammarFile,
    terminal::{Escaped, print_message, print_output},
};

const EXAMPLES: &str = "\
Examples:
  pyrowan grammar calculator.txt
  pyrowan grammar grammar/Grammar.txt --first funcdef --automaton decorated";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Grammar {
    /// The grammar, or - for standard input
    file: PathBuf,
    /// Show the tokens that these rules, or all of them, can start with
    #[arg(long, value_name = "RULE", num_args = 0..=1, value_delimiter = ',')]
    first: Option<Vec<String>>,
    /// Show the states and arcs of this rule
    #[arg(long, value_name = "RULE")]
    automaton: Option<String>,
}

impl Grammar {
    pub(super) fn run(self) -> CommandResult {
        let file = GrammarFile::read(&self.file)?;
        let grammar = file.load()?;
        file.report(Severity::Warning, grammar.warnings());

        let rules: Vec<&str> = match &self.first {
            Some(rules) if rules.is_empty() => grammar.rules(),
            rules => rules.iter().flatten().map(String::as_str).collect(),
        };
        for rule in rules.iter().copied().chain(self.automaton.as_deref()) {
            Parser::new().grammar(&grammar).rule(rule).map_err(CommandError::usage_error)?;
        }
        let first_sets = rules.iter().filter_map(|rule| {
            Some(format!("{rule}: {}", grammar.first_set(rule).ok()?.join(" ")))
        });
        let automaton =
            self.automaton.and_then(|rule| grammar.automaton(&rule).ok()).unwrap_or_default();
        let mut lines = first_sets.chain(automaton.lines().map(String::from));
        print_output(false, |output| {
            lines.try_for_each(|line| writeln!(output, "{}", Escaped(line)))
        })?;
        let (rules, warnings) = (grammar.rules().len(), grammar.warnings().len());
        print_message(format_args!("rules: {rules}, warnings: {warnings}\n"));
        Ok(Status::Success)
    }
}
