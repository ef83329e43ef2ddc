//! A node as a kind and lists of children, without its spelling: parentheses, punctuation and the
//! difference between `elif` and `else: if` are gone. The lists come from the grammar's labels.

use std::{borrow::Cow, sync::LazyLock};

use pyrowan_edit::Siblings;
use pyrowan_parser::{ChildSelector, EditTarget, Kind, Node, TextRange};
use pyrowan_semantic::normalize_identifier;
use pyrowan_syntax::{TABLES, node, token};

use crate::literals::Literal;

/// One child in normal form. Most are one node. A dictionary's entry, an `elif` with the clauses
/// after it, and the text between the fields of an f-string are several.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item<'t> {
    pub(crate) first: Node<'t>,
    pub(crate) last: Node<'t>,
}

/// The kind of a dictionary's entry, which has no node. No real item has this token's kind.
pub(crate) const ENTRY: Kind = Kind::COLON;

/// One list of children of a kind of node.
#[derive(Clone, Copy)]
pub(crate) enum Field {
    Labelled(&'static str, &'static ChildSelector),
    /// Every child that is a node.
    ChildNodes,
    DictionaryEntries,
    /// The statements of an `else`, or the one `elif` chain.
    ElseBranch,
    Decorators,
    FormattedParts,
    /// The comma that stops a `print` statement from ending its line.
    TrailingComma,
    ImportedNames,
    /// `and` or `or`, once for any number of operands.
    BooleanOperator,
    EntryKey,
    EntryValue,
}

static FIELDS: LazyLock<Vec<Vec<Field>>> = LazyLock::new(|| {
    let kinds = (0..Kind::ERROR.0 + TABLES.nodes.len() as u16).map(Kind);
    kinds.map(build_fields).collect()
});

fn build_fields(kind: Kind) -> Vec<Field> {
    let get_labelled = |excluded: &'static [&str]| {
        let labels = TABLES.get_labels(kind).filter(|(label, _)| !excluded.contains(label));
        labels.map(|(label, selector)| Field::Labelled(label, selector))
    };
    match kind {
        ENTRY => vec![Field::EntryKey, Field::EntryValue],
        node::DICT => vec![Field::DictionaryEntries],
        node::FSTRING | node::TSTRING | node::FORMAT_SPEC | node::CONCATENATION => {
            vec![Field::FormattedParts]
        }
        node::IF_STMT | node::ELIF_CLAUSE => {
            get_labelled(&["elifs", "orelse"]).chain([Field::ElseBranch]).collect()
        }
        node::FUNCDEF | node::CLASSDEF => get_labelled(&[]).chain([Field::Decorators]).collect(),
        node::BOOL_OP => {
            [Field::BooleanOperator].into_iter().chain(get_labelled(&["operators"])).collect()
        }
        node::PRINT_STMT => get_labelled(&[]).chain([Field::TrailingComma]).collect(),
        node::IMPORT_FROM => {
            get_labelled(&["names", "star"]).chain([Field::ImportedNames]).collect()
        }
        node::FILE_INPUT | node::SUITE | Kind::ERROR => vec![Field::ChildNodes],
        // `a[:]` is `a[::]`, and these tokens only introduce another labelled child.
        node::SLICE | node::PARAM | node::TYPE_VAR | node::EXCEPT_CLAUSE => {
            get_labelled(&["colons", "colon", "equals", "as"]).collect()
        }
        _ => get_labelled(&[]).collect(),
    }
}

impl<'t> From<Node<'t>> for Item<'t> {
    fn from(node: Node<'t>) -> Item<'t> {
        Item { first: node, last: node }
    }
}

impl<'t> Item<'t> {
    pub(crate) fn to_siblings(self) -> Siblings<'t> {
        Siblings { first: self.first, last: self.last }
    }

    pub(crate) fn get_range(self) -> TextRange {
        self.to_siblings().edit_range()
    }

    pub(crate) fn get_text(self) -> &'t str {
        &self.first.tree().text()[self.get_range()]
    }

    pub(crate) fn is_one_node(self) -> bool {
        self.first == self.last
    }

    /// Returns the item without the parentheses around it.
    pub(crate) fn ungroup(mut self) -> Item<'t> {
        while matches!(self.first.kind(), node::GROUP | node::GROUP_PATTERN)
            && self.is_one_node()
            && let Some(inner) = self.first.children().nth(1).filter(|inner| !inner.is_token())
        {
            self = inner.into();
        }
        self
    }

    /// Returns the definition of a `decorated` node, or else the first node.
    pub(crate) fn get_definition(self) -> Node<'t> {
        let definition =
            (self.first.kind() == node::DECORATED).then(|| self.first.children().last());
        definition.flatten().unwrap_or(self.first)
    }

    /// Returns the kind in normal form of an ungrouped item.
    pub(crate) fn get_kind(self) -> Kind {
        match self.first.kind() {
            node::ELIF_CLAUSE => node::IF_STMT,
            node::STRING | Kind::FSTRING_MIDDLE | Kind::TSTRING_MIDDLE
                if self.is_one_node() || !self.is_entry() =>
            {
                node::STRING
            }
            _ if !self.is_one_node() => ENTRY,
            node::TESTLIST => node::TUPLE,
            node::SPACED_ELLIPSIS => node::ELLIPSIS,
            node::DECORATED => self.get_definition().kind(),
            node::CONCATENATION => {
                let mut kinds = self.first.children().map(Node::kind);
                kinds.find(|&kind| kind != node::STRING).unwrap_or(node::STRING)
            }
            token::LESS_GREATER => token::BANG_EQUAL,
            kind => kind,
        }
    }

    fn is_entry(self) -> bool {
        self.first.tree().tokens().kind(self.first.token_indices().end) == Kind::COLON
    }

    /// Returns the name that the item is: a `NAME`, or a node of only one, such as a parameter.
    /// `True` is a name, as it is in Python 2.
    pub(crate) fn get_identifier(self) -> Option<Cow<'t, str>> {
        let is_name =
            self.first.first_token_kind() == Kind::NAME || self.first.kind() == node::CONSTANT;
        (is_name && self.is_one_node() && self.first.token_indices().len() == 1)
            .then(|| normalize_identifier(self.first.text()))
    }

    /// Returns the value of an ungrouped item whose [kind](Item::get_kind) is `kind`.
    pub(crate) fn get_literal(self, kind: Kind) -> Option<Literal<'t>> {
        match kind {
            node::NUMBER => Literal::from_number(self.first.text()),
            node::STRING => Some(Literal::from_strings(self.first, self.last)),
            _ => None,
        }
    }

    /// Returns the fields of an ungrouped item whose [kind](Item::get_kind) is `kind`. Items of one
    /// kind have corresponding fields.
    pub(crate) fn get_fields(self, kind: Kind) -> &'static [Field] {
        let own_kind = if kind == ENTRY { ENTRY } else { self.get_definition().kind() };
        FIELDS.get(usize::from(own_kind.0)).map_or(&[Field::ChildNodes], Vec::as_slice)
    }

    /// Appends the items of `field` to `items`.
    pub(crate) fn collect_field(self, field: Field, items: &mut Vec<Item<'t>>) {
        let parent = self.get_definition();
        match field {
            Field::Labelled(_, selector) => {
                for child in selector.select_all(&parent) {
                    match child.kind() {
                        node::SUITE | node::PARAMETERS | node::TYPE_PARAMS => {
                            push_child_nodes(child, items)
                        }
                        _ => items.push(child.into()),
                    }
                }
            }
            Field::ChildNodes => push_child_nodes(parent, items),
            Field::BooleanOperator => items.extend(parent.children().nth(1).map(Item::from)),
            Field::EntryKey => items.push(self.first.into()),
            Field::EntryValue => items.push(self.last.into()),
            Field::DictionaryEntries => {
                let mut children = parent.children().filter(|child| !child.is_token());
                while let Some(first) = children.next() {
                    let value = (first.kind() != node::DOUBLE_STARRED).then(|| children.next());
                    items.push(Item { first, last: value.flatten().unwrap_or(first) });
                }
            }
            Field::ElseBranch => match self.find_next_clause() {
                Some(clauses) if clauses.first.kind() == node::ELIF_CLAUSE => items.push(clauses),
                Some(clauses) => {
                    clauses.first.children().for_each(|body| push_child_nodes(body, items))
                }
                None => {}
            },
            Field::Decorators if parent != self.first => {
                items
                    .extend(self.first.children().filter(|&child| child != parent).map(Item::from));
            }
            Field::Decorators => {}
            Field::FormattedParts => collect_formatted_parts(parent, items),
            Field::TrailingComma => items.extend(
                parent.children().last().filter(|last| last.kind() == token::COMMA).map(Item::from),
            ),
            Field::ImportedNames => {
                items.extend(parent.fields("names").chain(parent.field("star")).map(Item::from))
            }
        }
    }

    /// Returns the clauses after the first branch of an `if` statement or an `elif` chain.
    fn find_next_clause(self) -> Option<Item<'t>> {
        if self.first.kind() == node::ELIF_CLAUSE {
            let first = self.first.tree().elements_at(self.first.token_indices().end).next()?;
            return (!self.is_one_node()).then_some(Item { first, last: self.last });
        }
        let mut clauses = self
            .first
            .children()
            .filter(|child| matches!(child.kind(), node::ELIF_CLAUSE | node::ELSE_CLAUSE));
        let first = clauses.next()?;
        Some(Item { first, last: clauses.last().unwrap_or(first) })
    }

    /// Whether it is `name=value` or `**values` among arguments.
    pub(crate) fn is_keyword_argument(self) -> bool {
        matches!(
            self.first.kind(),
            node::KEYWORD_ARGUMENT | node::OLD_KEYWORD_ARGUMENT | node::DOUBLE_STARRED
        )
    }

    /// Returns the name of a keyword argument.
    pub(crate) fn get_keyword(self) -> Option<&'t str> {
        (self.first.kind() == node::KEYWORD_ARGUMENT)
            .then(|| &self.first.tree().text()[self.first.first_token_range()])
    }
}

impl Field {
    pub(crate) fn get_label(self) -> &'static str {
        if let Field::Labelled(label, _) = self { label } else { "" }
    }
}

fn push_child_nodes<'t>(parent: Node<'t>, items: &mut Vec<Item<'t>>) {
    items.extend(parent.children().filter(|child| !child.is_token()).map(Item::from));
}

/// Appends the fields of an f-string, and one item for each run of text between them.
fn collect_formatted_parts<'t>(string: Node<'t>, items: &mut Vec<Item<'t>>) {
    let strings = if string.kind() == node::CONCATENATION {
        string.children().collect()
    } else {
        vec![string]
    };
    let parts = strings.into_iter().flat_map(|string| match string.kind() {
        node::STRING => vec![string],
        _ => string.fields("parts").collect(),
    });
    let parts: Vec<_> = parts.collect();
    for run in
        parts.chunk_by(|left, right| left.kind() != node::FIELD && right.kind() != node::FIELD)
    {
        let item = Item { first: run[0], last: run[run.len() - 1] };
        if item.first.kind() == node::FIELD
            || !Literal::from_strings(item.first, item.last).is_empty()
        {
            items.push(item);
        }
    }
}
