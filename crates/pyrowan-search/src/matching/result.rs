//! A match and its captures.

use std::{fmt, ops::Range};

use pyrowan_parser::{EditTarget, Node, TextRange};

use crate::{metavariables::IMPLICIT_BODY, normal_form::Item, pattern::Pattern};

/// Code that matches a [`Pattern`]. It is an [`EditTarget`].
#[derive(Clone)]
pub struct Match<'t> {
    pub(crate) pattern: &'t Pattern,
    /// The nodes that match: one, or consecutive statements, or an `elif` and the clauses after it.
    pub(crate) item: Item<'t>,
    pub(crate) captured_items: Vec<Item<'t>>,
    /// For each variable of the pattern, its range in `captured_items`.
    pub(crate) bindings: Vec<Range<usize>>,
}

/// The code that one metavariable matched.
#[derive(Clone, Copy)]
pub struct Capture<'m, 't> {
    items: &'m [Item<'t>],
    is_sequence: bool,
}

impl<'t> Match<'t> {
    /// Returns the node that matches, or the first of several statements.
    pub fn node(&self) -> Node<'t> {
        self.item.first
    }

    /// Returns the last of several statements, or else the node that matches.
    pub fn last_node(&self) -> Node<'t> {
        self.item.last
    }

    /// Returns the byte range of its code.
    pub fn range(&self) -> TextRange {
        self.item.get_range()
    }

    /// Returns its code.
    pub fn text(&self) -> &'t str {
        self.item.get_text()
    }

    /// Returns the capture of the metavariable `name`, with or without its `$`.
    pub fn get(&self, name: &str) -> Option<Capture<'_, 't>> {
        self.pattern.find_variable(name).ok().map(|index| self.get_capture(index))
    }

    /// Returns each metavariable's name and capture.
    pub fn captures(&self) -> impl Iterator<Item = (&'t str, Capture<'_, 't>)> {
        self.pattern.variables.iter().enumerate().filter_map(|(index, variable)| {
            let name = variable.name.as_deref().filter(|&name| name != IMPLICIT_BODY)?;
            Some((name, self.get_capture(index)))
        })
    }

    pub(crate) fn get_items(&self, variable: usize) -> &[Item<'t>] {
        &self.captured_items[self.bindings[variable].clone()]
    }

    fn get_capture(&self, variable: usize) -> Capture<'_, 't> {
        Capture {
            items: self.get_items(variable),
            is_sequence: self.pattern.variables[variable].is_sequence,
        }
    }
}

impl<'t> Capture<'_, 't> {
    /// Whether it is a `$$$` metavariable's.
    pub fn is_sequence(&self) -> bool {
        self.is_sequence
    }

    /// Returns its first node, which is the only one of a `$X`.
    pub fn node(&self) -> Option<Node<'t>> {
        self.nodes().next()
    }

    /// Returns its nodes, without the parentheses around each. A dictionary's entry gives its key
    /// and then its value.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'t>> {
        let items = self.items.iter().map(|item| item.ungroup());
        items.flat_map(|item| {
            [item.first].into_iter().chain((!item.is_one_node()).then_some(item.last))
        })
    }

    /// Returns the range of each item: a node, or a dictionary's entry.
    pub fn ranges(&self) -> impl Iterator<Item = TextRange> {
        self.items.iter().map(|item| item.ungroup().get_range())
    }

    /// Returns its code. That of a `$$$` has the source's separators between the items, and leaves
    /// out a keyword argument that the pattern matched among them.
    pub fn text(&self) -> std::borrow::Cow<'t, str> {
        join_texts(self.items, self.is_sequence)
    }
}

/// Splits `items` into runs that have only a separator between them in the source.
pub(crate) fn split_runs<'a, 't>(items: &'a [Item<'t>]) -> impl Iterator<Item = Item<'t>> + 'a {
    let is_adjacent = |left: &Item, right: &Item| {
        let tokens = left.last.tree().tokens();
        let mut between = left.last.token_indices().end..right.first.token_indices().start;
        between.start <= between.end && between.len() <= 1
            || !between.is_empty()
                && between.len() == 2
                && between.any(|index| tokens.kind(index).is_layout())
    };
    items
        .chunk_by(is_adjacent)
        .map(|run| Item { first: run[0].first, last: run[run.len() - 1].last })
}

pub(crate) fn join_texts<'t>(items: &[Item<'t>], is_sequence: bool) -> std::borrow::Cow<'t, str> {
    let mut runs =
        split_runs(items).map(|run| if is_sequence { run } else { run.ungroup() }.get_text());
    let first = runs.next().unwrap_or_default();
    runs.fold(first.into(), |text: std::borrow::Cow<str>, run| format!("{text}, {run}").into())
}

impl EditTarget for Match<'_> {
    fn edit_range(&self) -> TextRange {
        self.range()
    }

    fn nesting_depth(&self) -> u32 {
        self.item.to_siblings().nesting_depth()
    }

    fn is_node(&self) -> bool {
        true
    }
}

impl fmt::Debug for Match<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Match({:?}) ", self.text())?;
        formatter.debug_map().entries(self.captures()).finish()
    }
}

impl fmt::Debug for Capture<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(formatter)
    }
}
