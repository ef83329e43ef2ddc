//! The errors that need no automaton to find.

use std::collections::{HashMap, HashSet};

use pyrowan_tokenizer::{Kind, Lexicon};

use super::{Atom, Definition, GrammarAst, Item, PEEK, SpannedName, find_token_class, is_inline};
use crate::error::{
    GrammarDiagnostic, GrammarDiagnosticKind, GrammarResult, Span, ok_if_no_errors, suggest_names,
};

const MAX_DEFINITIONS: usize = 1000;
/// Each diagnostic may search for similar names, which is slow.
const MAX_DIAGNOSTICS: usize = 100;

impl GrammarAst {
    pub(crate) fn check(&self, guards: Option<&[&str]>) -> GrammarResult<()> {
        let Some(last) = self.definitions.last() else {
            return Err(vec![Span::default().to_diagnostic(GrammarDiagnosticKind::Empty)]);
        };
        if self.definitions.len() > MAX_DEFINITIONS {
            return Err(vec![last.name.span.to_diagnostic(GrammarDiagnosticKind::TooLarge {
                resource: "rules",
                limit: MAX_DEFINITIONS,
            })]);
        }
        let mut checker = Checker {
            grammar_ast: self,
            guards,
            is_soft_by_keyword: HashMap::new(),
            diagnostics: Vec::new(),
        };
        self.definitions.iter().for_each(|definition| checker.check_definition(definition));
        self.starts
            .iter()
            .chain(&self.recovery_points)
            .for_each(|rule| checker.check_reference(rule));
        for (keyword, guard) in &self.reserved {
            checker.check_guard(guard);
            if !checker.is_soft_by_keyword.contains_key(keyword.text.as_str()) {
                checker.report(keyword, |text| {
                    GrammarDiagnosticKind::UnusedKeyword(format!("{text:?}"))
                });
            }
        }
        checker.check_token_patterns();
        ok_if_no_errors(checker.diagnostics, ())
    }
}

struct Checker<'a> {
    grammar_ast: &'a GrammarAst,
    guards: Option<&'a [&'a str]>,
    is_soft_by_keyword: HashMap<&'a str, bool>,
    diagnostics: Vec<GrammarDiagnostic>,
}

impl<'a> Checker<'a> {
    fn check_definition(&mut self, definition: &'a Definition) {
        let name = &definition.name;
        let is_first = self
            .grammar_ast
            .get_definitions(&name.text)
            .next()
            .is_some_and(|first| std::ptr::eq(first, definition));
        if find_token_class(&name.text).is_some() || matches!(&*name.text, "ASYNC" | "AWAIT") {
            self.report(name, GrammarDiagnosticKind::TokenAsRule);
        } else if is_first && definition.extends {
            let base = self.grammar_ast.iter_rules().filter(|rule| rule.name.span.is_in_base());
            let base: Vec<_> = base.map(|rule| rule.name.text.as_str()).collect();
            self.report(name, |name| match base[..] {
                [] => GrammarDiagnosticKind::NothingToExtend(name),
                _ => GrammarDiagnosticKind::Undefined {
                    suggestions: suggest_names(&name, base.iter().copied()),
                    name,
                },
            });
        } else if !is_first && !definition.extends {
            self.report(name, GrammarDiagnosticKind::Redefined);
        }
        if is_inline(&name.text) {
            self.forbid_aliases(&definition.alternatives);
        }
        definition.list_all_items().for_each(|item| self.check_item(item));
    }

    fn check_item(&mut self, item: &'a Item) {
        match &item.atom {
            Atom::Rule(name) => self.check_reference(name),
            &Atom::Class(kind, span) => {
                let has_pattern = matches!(
                    kind,
                    Kind::NAME | Kind::NUMBER | Kind::STRING | Kind::NEWLINE | Kind::ENDMARKER
                );
                if !has_pattern && self.grammar_ast.has_token_patterns() {
                    let text = Kind::FIXED_TOKENS[usize::from(kind.0)].1.into();
                    self.report(
                        &SpannedName { text, span },
                        GrammarDiagnosticKind::NeedsPythonTokenizer,
                    );
                }
            }
            Atom::Token(_) => {}
            Atom::Literal { spelling, .. } if self.grammar_ast.declares_token(&spelling.text) => {
                self.report(spelling, GrammarDiagnosticKind::DuplicateToken);
            }
            Atom::Literal { spelling, is_soft } if Lexicon::is_keyword(&spelling.text) => {
                if *self.is_soft_by_keyword.entry(&spelling.text).or_insert(*is_soft) != *is_soft {
                    self.report(spelling, GrammarDiagnosticKind::SoftAndReservedKeyword);
                }
            }
            Atom::Literal { spelling, .. }
                if Lexicon::is_operator(&spelling.text)
                    || self.grammar_ast.has_token_patterns() && !spelling.text.is_empty() => {}
            Atom::Literal { spelling, .. } => self.report(spelling, |text| {
                GrammarDiagnosticKind::InvalidLiteral(format!("{text:?}"))
            }),
            Atom::Group(alternatives) => self.forbid_aliases(alternatives),
        }
        let Some(guard) = &item.guard else { return };
        let is_allowed = match &item.atom {
            Atom::Rule(name) => guard.text != PEEK && !is_inline(&name.text),
            Atom::Group(_) => false,
            _ => true,
        };
        if !is_allowed {
            self.report(guard, |_| GrammarDiagnosticKind::MisplacedGuard);
        } else if guard.text != PEEK {
            self.check_guard(guard);
        }
    }

    fn check_token_patterns(&mut self) {
        let GrammarAst { declared_tokens, ignored_patterns, by_name, .. } = self.grammar_ast;
        let mut names = HashSet::new();
        for (name, _) in declared_tokens {
            if !names.insert(&name.text) || by_name.contains_key(&name.text) {
                self.report(name, GrammarDiagnosticKind::DuplicateToken);
            }
        }
        let patterns = declared_tokens.iter().map(|(_, pattern)| pattern).chain(ignored_patterns);
        for pattern in patterns.take(MAX_DEFINITIONS) {
            if let Err(cause) = Lexicon::from_patterns(&[(Kind::NAME, &pattern.text)]) {
                self.report(pattern, |_| GrammarDiagnosticKind::InvalidPattern(cause));
            }
        }
    }

    fn forbid_aliases(&mut self, alternatives: &[super::Alternative]) {
        for alias in alternatives.iter().filter_map(|alternative| alternative.alias.as_ref()) {
            self.report(alias, |_| GrammarDiagnosticKind::MisplacedAlias);
        }
    }

    fn check_reference(&mut self, rule: &SpannedName) {
        if !self.grammar_ast.by_name.contains_key(&rule.text) {
            let rules = self.grammar_ast.iter_rules().map(|rule| rule.name.text.as_str());
            let tokens =
                self.grammar_ast.declared_tokens.iter().map(|(name, _)| name.text.as_str());
            let defined_names =
                rules.chain(tokens).chain(["NAME", "NUMBER", "STRING", "NEWLINE", "ENDMARKER"]);
            self.report(rule, |name| GrammarDiagnosticKind::Undefined {
                suggestions: suggest_names(&name, defined_names),
                name,
            });
        }
    }

    fn check_guard(&mut self, guard: &SpannedName) {
        if let Some(guard_names) =
            self.guards.filter(|guard_names| !guard_names.contains(&guard.text.as_str()))
        {
            let suggestions = suggest_names(&guard.text, guard_names.iter().copied().chain([PEEK]));
            self.report(guard, |name| GrammarDiagnosticKind::UnknownGuard { name, suggestions });
        }
    }

    fn report(
        &mut self,
        spelling: &SpannedName,
        kind: impl FnOnce(String) -> GrammarDiagnosticKind,
    ) {
        if self.diagnostics.len() < MAX_DIAGNOSTICS {
            self.diagnostics.push(spelling.span.to_diagnostic(kind(spelling.text.clone())));
        }
    }
}
