//! Turns the matches of one file into edits, and applies those that are valid.

use std::{cmp::Reverse, collections::HashSet, fmt};

use pyrowan_edit::{EditOutput, Edits, Replacement, RewriteError, apply_edits};
use pyrowan_parser::{EditTarget, TextRange};
use pyrowan_syntax::node;

use super::{
    expand::Expansion, free_names::resolve_free_names, kept_parts::keep_unmentioned_parts,
    rule::Rule, template::Template, unused_imports::find_newly_unused_imports,
};
use crate::{
    error::SkipReason,
    matching::{Match, search_file},
    names::FileNames,
    normal_form::Item,
    source::SearchableSource,
};

/// What to put in place of one match.
#[derive(Clone, Debug)]
pub enum NewCode {
    /// The replacement of the match's rule.
    FromRule,
    /// Python code, in which the pattern's metavariables are replaced.
    Template(String),
    /// Text and nodes, as for `Edits::replace`.
    Fragments(Replacement),
}

impl From<String> for NewCode {
    fn from(template: String) -> NewCode {
        NewCode::Template(template)
    }
}

impl From<&str> for NewCode {
    fn from(template: &str) -> NewCode {
        NewCode::Template(template.into())
    }
}

/// A match that was left unchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkippedMatch {
    /// The match's range in the old text.
    pub range: TextRange,
    /// The index of its rule.
    pub rule_index: usize,
    /// Why it was not rewritten.
    pub reason: SkipReason,
}

/// The result of rewriting one source by pattern.
pub struct Rewritten<'t> {
    source: &'t dyn SearchableSource,
    output: EditOutput,
    rewritten_count: usize,
    skipped: Vec<SkippedMatch>,
}

struct PendingEdit<'t> {
    rule_index: usize,
    target: Item<'t>,
    /// Whether its replacement may hold the text of inner matches, and not their nodes.
    is_from_function: bool,
}

/// Applies `rules` to `source` in one pass. `choose_code` gets each match, and returns its new code
/// or `None` to leave it unchanged. Where several rules match one node, the first one applies.
pub fn rewrite<'t>(
    source: &'t dyn SearchableSource,
    rules: &[Rule],
    mut choose_code: impl FnMut(&Match<'_>) -> Option<NewCode>,
) -> Rewritten<'t> {
    let file = FileNames::new(source);
    let search_rule = |(rule_index, rule)| {
        search_file(&file, Rule::pattern(rule))
            .into_iter()
            .map(move |pattern_match| (rule_index, pattern_match))
    };
    let mut matches: Vec<_> = rules.iter().enumerate().flat_map(search_rule).collect();
    if rules.len() > 1 {
        matches.sort_by_key(|(_, pattern_match)| {
            (
                pattern_match.range().start(),
                Reverse(pattern_match.range().end()),
                Reverse(pattern_match.nesting_depth()),
            )
        });
    }

    let (mut edits, mut pending, mut skipped) =
        (Edits::new(), Vec::<PendingEdit>::new(), Vec::new());
    for (rule_index, pattern_match) in matches {
        if pending.last().is_some_and(|last| last.target.get_range() == pattern_match.range()) {
            continue;
        }
        let Some(code) = choose_code(&pattern_match) else { continue };
        let is_from_function = !matches!(code, NewCode::FromRule);
        match build_replacement(&file, &rules[rule_index], &pattern_match, code) {
            Ok((target, replacement)) => {
                edits.replace(&target.to_siblings(), replacement);
                pending.push(PendingEdit { rule_index, target, is_from_function });
            }
            Err(reason) => {
                skipped.push(SkippedMatch { range: pattern_match.range(), rule_index, reason })
            }
        }
    }

    let (mut output, applied_rules) = apply_with_imports(source, rules, &pending, &mut edits);
    if applied_rules.iter().any(|&index| rules[index].removes_unused_imports) {
        let unused_imports = find_newly_unused_imports(&file, &output.text);
        for item in &unused_imports {
            edits.remove(item);
        }
        if !unused_imports.is_empty() {
            output = apply_edits(source, &edits);
        }
    }

    let mut rewritten_count = pending.len();
    for (edit_index, error) in &output.failures {
        let Some(edit) = pending.get(*edit_index) else { continue };
        rewritten_count -= 1;
        // The replacement of an outer match has deleted this one.
        let range = edit.target.get_range();
        let is_deleted = matches!(error, RewriteError::Overlap(outer, inner) if inner.range == range && outer.range.contains_range(range));
        if !is_deleted || edit.is_from_function {
            skipped.push(SkippedMatch {
                range,
                rule_index: edit.rule_index,
                reason: error.clone().into(),
            });
        }
    }
    skipped.sort_by_key(|skipped| skipped.range.start());
    Rewritten { source, output, rewritten_count, skipped }
}

/// Applies `edits` with the imports of the rules that rewrite a match, and adds those imports to
/// `edits`. Also returns the indices of those rules.
fn apply_with_imports(
    source: &dyn SearchableSource,
    rules: &[Rule],
    pending: &[PendingEdit],
    edits: &mut Edits,
) -> (EditOutput, Vec<usize>) {
    let list_rules = |failures: &[(usize, RewriteError)]| {
        let failed: HashSet<_> = failures.iter().map(|&(edit_index, _)| edit_index).collect();
        let applied =
            pending.iter().enumerate().filter(|(edit_index, _)| !failed.contains(edit_index));
        let mut indices: Vec<_> = applied.map(|(_, edit)| edit.rule_index).collect();
        indices.sort_unstable();
        indices.dedup();
        indices
    };
    let add_imports = |edits: &mut Edits, rule_indices: &[usize]| {
        for statement in rule_indices.iter().flat_map(|&index| &rules[index].import_statements) {
            edits.add_import(statement);
        }
    };
    let matched_rules = list_rules(&[]);
    let has_imports = matched_rules.iter().any(|&index| !rules[index].import_statements.is_empty());
    let without_imports = has_imports.then(|| edits.clone());
    add_imports(edits, &matched_rules);
    let mut output = apply_edits(source, edits);
    let applied_rules = list_rules(&output.failures);
    if let Some(without_imports) = without_imports.filter(|_| applied_rules != matched_rules) {
        *edits = without_imports;
        add_imports(edits, &applied_rules);
        output = apply_edits(source, edits);
    }
    (output, applied_rules)
}

/// Returns the code to replace for `pattern_match`, and its replacement.
fn build_replacement<'t>(
    file: &FileNames<'t>,
    rule: &Rule,
    pattern_match: &Match<'t>,
    code: NewCode,
) -> Result<(Item<'t>, Replacement), SkipReason> {
    let compiled;
    let template = match code {
        NewCode::FromRule => &rule.template,
        NewCode::Fragments(replacement) => return Ok((pattern_match.item, replacement)),
        // Text from the source has its old indentation, which only an edit can infer.
        NewCode::Template(text)
            if !text.contains('$')
                && (pattern_match.pattern.definitions.is_empty() || text.contains('\n')) =>
        {
            return Ok((pattern_match.item, text.into()));
        }
        NewCode::Template(text) => {
            compiled = Template::compile(&rule.pattern, &text, false)?;
            &compiled
        }
    };
    let mut substitutions = Vec::new();
    resolve_free_names(file, template, &rule.imported_names, pattern_match, &mut substitutions)?;
    let target = keep_unmentioned_parts(template, pattern_match, &mut substitutions)?;
    let prefix = match template.root_kind {
        _ if target.first.kind() != node::ELIF_CLAUSE => "",
        _ if template.range.is_empty() => return Err(SkipReason::ElifClause),
        _ if template.starts_with_clause => "",
        Some(node::IF_STMT) => "el",
        _ => "else:\n    ",
    };
    Ok((target, Expansion::expand(template, pattern_match, substitutions, prefix)?.into()))
}

impl Rewritten<'_> {
    /// Returns the new text.
    pub fn text(&self) -> &str {
        &self.output.text
    }

    /// Returns the new file in the source's encoding.
    ///
    /// # Errors
    /// If the encoding lacks a character of the new text.
    pub fn to_bytes(&self) -> Result<Vec<u8>, RewriteError> {
        self.output.encode(self.source.get_tree().text(), self.source.get_encoding_info())
    }

    /// Whether the new text differs from the old.
    pub fn is_changed(&self) -> bool {
        self.text() != self.source.get_tree().text()
    }

    /// Whether the text has changed, and has syntax errors. They are those of the source.
    pub fn has_syntax_errors(&self) -> bool {
        self.output.has_syntax_errors
    }

    /// Returns each changed range of the old text with its new text, in order.
    pub fn changes(&self) -> impl Iterator<Item = (TextRange, &str)> {
        self.output.get_changes()
    }

    /// Returns the number of matches that were rewritten.
    pub fn rewritten_count(&self) -> usize {
        self.rewritten_count
    }

    /// Returns the matches that could not be rewritten, by position.
    pub fn skipped(&self) -> &[SkippedMatch] {
        &self.skipped
    }
}

impl fmt::Debug for Rewritten<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Rewritten")
            .field("text", &self.text())
            .field("skipped", &self.skipped)
            .finish()
    }
}
