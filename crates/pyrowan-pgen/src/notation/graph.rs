//! Which rules refer to which.

use std::collections::{HashMap, HashSet};

use pyrowan_tokenizer::Kind;

use super::{Atom, Definition, GrammarAst};
use crate::error::{GrammarDiagnostic, GrammarDiagnosticKind};

type Edges<'a> = HashMap<&'a str, Vec<&'a str>>;

impl GrammarAst {
    /// The rules of each language, in the grammar's order.
    pub(crate) fn split_languages(&self) -> Vec<Vec<&Definition>> {
        let mut edges = Edges::new();
        for (from, to) in self.list_references() {
            edges.entry(from).or_default().push(to);
            edges.entry(to).or_default().push(from);
        }
        let mut remaining: Vec<&Definition> = self.iter_rules().collect();
        let mut languages = Vec::new();
        while let Some(first) = remaining.first() {
            let connected = find_reachable_rules(&edges, vec![&first.name.text]);
            languages.push(
                remaining
                    .extract_if(.., |rule| connected.contains(rule.name.text.as_str()))
                    .collect(),
            );
        }
        languages
    }

    /// A start rule is the first, one that `@start` names, or one that takes the end marker.
    pub(crate) fn find_unreachable_rules(&self) -> Vec<GrammarDiagnostic> {
        let mut edges = Edges::new();
        self.list_references().for_each(|(from, to)| edges.entry(from).or_default().push(to));
        let has_end_marker = |rule: &&Definition| {
            rule.list_all_items().any(|item| matches!(item.atom, Atom::Class(Kind::ENDMARKER, _)))
        };
        let implicit_starts = self
            .iter_rules()
            .take(1)
            .chain(self.iter_rules().filter(has_end_marker))
            .map(|rule| &rule.name);
        let reached = find_reachable_rules(
            &edges,
            implicit_starts.chain(&self.starts).map(|name| name.text.as_str()).collect(),
        );
        let unreached = self
            .iter_rules()
            .map(|rule| &rule.name)
            .filter(|name| !reached.contains(name.text.as_str()));
        unreached
            .map(|name| {
                name.span.to_diagnostic(GrammarDiagnosticKind::Unreachable(name.text.clone()))
            })
            .collect()
    }

    fn list_references(&self) -> impl Iterator<Item = (&str, &str)> {
        self.definitions.iter().flat_map(|from| {
            from.iter_references().map(|to| (from.name.text.as_str(), to.text.as_str()))
        })
    }
}

fn find_reachable_rules<'a>(edges: &Edges<'a>, mut pending: Vec<&'a str>) -> HashSet<&'a str> {
    let mut reached = HashSet::new();
    while let Some(rule) = pending.pop() {
        if reached.insert(rule) {
            pending.extend(edges.get(rule).into_iter().flatten());
        }
    }
    reached
}
