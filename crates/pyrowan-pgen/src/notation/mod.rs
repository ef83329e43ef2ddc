//! A grammar as it is written.

mod check;
mod graph;
mod lark_syntax;
mod read;

use std::collections::HashMap;

use pyrowan_tokenizer::Kind;

use crate::error::Span;

/// The built-in guard that tests whether the next token is accepted too.
pub(crate) const PEEK: &str = "peek";

#[derive(Default)]
pub(crate) struct GrammarAst {
    /// A base grammar's come first, so that its kinds keep their numbers.
    pub(crate) definitions: Vec<Definition>,
    /// The indices of each rule's definition and extensions.
    by_name: HashMap<String, Vec<usize>>,
    pub(crate) starts: Vec<SpannedName>,
    pub(crate) recovery_points: Vec<SpannedName>,
    /// A keyword, and the guard under which it is one.
    pub(crate) reserved: Vec<(SpannedName, SpannedName)>,
    /// The name and regular expression of each `@token`.
    pub(crate) declared_tokens: Vec<(SpannedName, SpannedName)>,
    /// The regular expression of each `@ignore`.
    pub(crate) ignored_patterns: Vec<SpannedName>,
}

#[derive(Clone, Debug)]
pub(crate) struct SpannedName {
    pub(crate) text: String,
    pub(crate) span: Span,
}

/// `name: ...` or `name |= ...`
pub(crate) struct Definition {
    pub(crate) name: SpannedName,
    pub(crate) collapses: bool,
    pub(crate) extends: bool,
    pub(crate) alternatives: Vec<Alternative>,
}

pub(crate) struct Alternative {
    pub(crate) items: Vec<Item>,
    pub(crate) alias: Option<SpannedName>,
}

pub(crate) struct Item {
    pub(crate) guard: Option<SpannedName>,
    pub(crate) label: Option<SpannedName>,
    pub(crate) atom: Atom,
    pub(crate) is_optional: bool,
    pub(crate) is_repeated: bool,
}

pub(crate) enum Atom {
    Rule(SpannedName),
    /// A token class, such as `NAME` or `NEWLINE`.
    Class(Kind, Span),
    /// A name that `@token` declares.
    Token(SpannedName),
    Literal {
        spelling: SpannedName,
        is_soft: bool,
    },
    Group(Vec<Alternative>),
}

pub(crate) fn is_inline(rule: &str) -> bool {
    rule.starts_with('_')
}

impl GrammarAst {
    /// A rule's definition, and then its extensions.
    pub(crate) fn get_definitions(&self, rule: &str) -> impl Iterator<Item = &Definition> {
        self.by_name.get(rule).into_iter().flatten().map(|&index| &self.definitions[index])
    }

    pub(crate) fn get_alternatives(&self, rule: &str) -> impl Iterator<Item = &Alternative> {
        self.get_definitions(rule).flat_map(|definition| &definition.alternatives)
    }

    /// Whether regular expressions replace Python's tokenizer.
    pub(crate) fn has_token_patterns(&self) -> bool {
        !(self.declared_tokens.is_empty() && self.ignored_patterns.is_empty())
    }

    /// Whether the grammar has `@base python`.
    pub(crate) fn has_base(&self) -> bool {
        self.definitions.first().is_some_and(|first| first.name.span.is_in_base())
    }

    pub(crate) fn declares_token(&self, name: &str) -> bool {
        self.declared_tokens.iter().any(|(declared, _)| declared.text == name)
    }

    fn iter_rules(&self) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().filter(|definition| !definition.extends)
    }
}

impl Alternative {
    /// Its items at every depth, in order.
    pub(crate) fn list_all_items(&self) -> Vec<&Item> {
        let mut items = Vec::new();
        for item in &self.items {
            items.push(item);
            if let Atom::Group(alternatives) = &item.atom {
                items.extend(alternatives.iter().flat_map(Alternative::list_all_items));
            }
        }
        items
    }
}

impl Definition {
    fn list_all_items(&self) -> impl Iterator<Item = &Item> {
        self.alternatives.iter().flat_map(Alternative::list_all_items)
    }

    fn iter_references(&self) -> impl Iterator<Item = &SpannedName> {
        self.list_all_items().filter_map(|item| match &item.atom {
            Atom::Rule(name) => Some(name),
            _ => None,
        })
    }
}

/// The token class with this name, if a rule can ask for it.
fn find_token_class(name: &str) -> Option<Kind> {
    let mut classes = (Kind::ENDMARKER.0..Kind::ERRORTOKEN.0).map(Kind);
    classes.find(|kind| Kind::FIXED_TOKENS[usize::from(kind.0)].1 == name)
}
