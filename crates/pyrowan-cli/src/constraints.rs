//! The options that constrain a pattern, for `find`, `rewrite` and a file of rules.

use clap::Args;
use pyrowan::{Pattern, PatternError};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Constraints")]
pub(crate) struct Constraints {
    /// Require a metavariable's node to have one of these kinds, as in X=name or X='call|attribute'
    #[arg(long = "kind", value_name = "NAME=KIND", value_parser = parse_assignment)]
    pub(crate) kinds: Vec<(String, String)>,
    /// Require a metavariable's text to contain a match of a regular expression, as in F=^test_
    #[arg(long = "regex", value_name = "NAME=REGEX", value_parser = parse_assignment)]
    pub(crate) regexes: Vec<(String, String)>,
    /// Require a match to be inside a match of this pattern, or a node of this kind
    #[arg(long, value_name = "PATTERN|KIND")]
    pub(crate) inside: Vec<String>,
    /// Require a match not to be inside any match of this pattern, or node of this kind
    #[arg(long, value_name = "PATTERN|KIND")]
    pub(crate) not_inside: Vec<String>,
}

fn parse_assignment(argument: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        argument.split_once('=').ok_or("expected a metavariable's name, '=' and a value")?;
    Ok((name.into(), value.into()))
}

impl Constraints {
    /// Compiles `text` with these constraints.
    pub(crate) fn compile(&self, text: &str) -> Result<Pattern, PatternError> {
        let mut pattern = Pattern::new(text)?;
        for (variable, kinds) in &self.kinds {
            pattern = pattern.with_kind(variable, kinds)?;
        }
        for (variable, regex) in &self.regexes {
            pattern = pattern.with_regex(variable, regex)?;
        }
        for container in &self.inside {
            pattern = pattern.inside(Pattern::from_kind_or_code(container)?);
        }
        for container in &self.not_inside {
            pattern = pattern.not_inside(Pattern::from_kind_or_code(container)?);
        }
        Ok(pattern)
    }
}
