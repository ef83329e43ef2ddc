//! The options of a rule, from the command line or from a TOML file.

use std::{collections::BTreeMap, fs, path::Path};

use clap::Args;
use pyrowan::{PatternError, Rule};
use serde::Deserialize;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use crate::{
    constraints::Constraints,
    exit_status::{CommandError, CommandResult},
};

#[derive(Args)]
pub(super) struct RuleOptions {
    /// Add this import, such as 'import re', to each file that is rewritten and lacks it
    #[arg(long = "add-import", value_name = "STATEMENT")]
    imports: Vec<String>,
    /// Remove the imports that were used before the rewrite, and are not after it
    #[arg(long)]
    remove_unused_imports: bool,
    #[command(flatten)]
    constraints: Constraints,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    #[serde(alias = "rules")]
    rule: Vec<RuleTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct RuleTable {
    pattern: String,
    replacement: String,
    #[serde(default, alias = "add_import")]
    add_import: StringOrList,
    #[serde(default, alias = "remove_unused_imports")]
    remove_unused_imports: bool,
    #[serde(default)]
    kind: BTreeMap<String, String>,
    #[serde(default)]
    regex: BTreeMap<String, String>,
    #[serde(default)]
    inside: StringOrList,
    #[serde(default, alias = "not_inside")]
    not_inside: StringOrList,
}

#[derive(Default, Deserialize)]
#[serde(untagged, expecting = "expected a string, or a list of strings")]
enum StringOrList {
    #[default]
    None,
    One(String),
    Several(Vec<String>),
}

impl StringOrList {
    fn into_vec(self) -> Vec<String> {
        match self {
            StringOrList::None => Vec::new(),
            StringOrList::One(string) => vec![string],
            StringOrList::Several(strings) => strings,
        }
    }
}

impl RuleOptions {
    pub(super) fn compile(&self, pattern: &str, replacement: &str) -> Result<Rule, PatternError> {
        let rule = Rule::new(self.constraints.compile(pattern)?, replacement)?;
        let rule = self.imports.iter().try_fold(rule, |rule, import| rule.add_import(import))?;
        Ok(rule.remove_unused_imports(self.remove_unused_imports))
    }
}

/// Compiles the rules in the file at `path`. The imports of `shared_options` apply to each.
pub(super) fn read_rules(path: &Path, shared_options: &RuleOptions) -> CommandResult<Vec<Rule>> {
    if shared_options.constraints != Constraints::default() {
        return Err(CommandError::usage_error(
            "with --rules, a constraint goes in the rule that it is for",
        ));
    }
    let fail = |message: &dyn std::fmt::Display| {
        CommandError::usage_error(format!("{}: {message}", path.display()))
    };
    let text = fs::read_to_string(path).map_err(|error| fail(&error))?;
    let table = DeTable::parse(&text).map_err(|error| {
        let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
        fail(&format!("line {line}: {}", error.message()))
    })?;
    let file: RulesFile =
        serde_json::from_value(convert_value(&DeValue::Table(table.into_inner())))
            .map_err(|error| fail(&error))?;
    let compile = |(index, table): (usize, RuleTable)| {
        let options = RuleOptions {
            imports: [table.add_import.into_vec(), shared_options.imports.clone()].concat(),
            remove_unused_imports: table.remove_unused_imports
                || shared_options.remove_unused_imports,
            constraints: Constraints {
                kinds: table.kind.into_iter().collect(),
                regexes: table.regex.into_iter().collect(),
                inside: table.inside.into_vec(),
                not_inside: table.not_inside.into_vec(),
            },
        };
        options
            .compile(&table.pattern, &table.replacement)
            .map_err(|error| fail(&format!("rule {}: {error}", index + 1)))
    };
    file.rule.into_iter().enumerate().map(compile).collect()
}

/// Converts `value` for serde. No key takes a number or a date, so those become null.
fn convert_value(value: &DeValue) -> Value {
    match value {
        DeValue::String(text) => Value::from(&**text),
        DeValue::Boolean(flag) => Value::from(*flag),
        DeValue::Array(items) => items.iter().map(|item| convert_value(item.get_ref())).collect(),
        DeValue::Table(table) => table
            .iter()
            .map(|(key, value)| (key.get_ref().to_string(), convert_value(value.get_ref())))
            .collect(),
        _ => Value::Null,
    }
}
