//! Finds a node's labelled children. No tree stores labels: pgen compiles each to a selector.

use pyrowan_tokenizer::Kind;

use crate::{
    element::{Element, get_effective_kind},
    kind_set::KindSet,
};

/// Selects the children of a node that have one label of the grammar.
///
/// An error node counts as its [`ErrorRole`](crate::ErrorRole) says. The placeholder for a missing
/// name is counted but not selected, so a label on a `NAME` only ever gives a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChildSelector {
    /// The kinds that the labelled child can have.
    pub kinds: KindSet,
    /// `(separator, count)`: only children after exactly `count` such tokens match.
    pub after_separator: Option<(Kind, u8)>,
    /// `(token, is_next)`: only children that are, or are not, followed by `token` match.
    pub next_token: Option<(Kind, bool)>,
    /// How many of the matching children belong to other labels.
    pub skip_count: u8,
    /// Whether the label covers all the remaining matches, or only the first.
    pub is_repeated: bool,
}

impl ChildSelector {
    /// Returns the first child of `parent` that has the label.
    #[inline(always)]
    pub fn select_first<E: Element>(&self, parent: &E) -> Option<E> {
        self.select_all(parent).next()
    }

    /// Returns every child of `parent` that has the label.
    #[inline(always)]
    pub fn select_all<E: Element>(&self, parent: &E) -> SelectedChildren<'_, E> {
        SelectedChildren {
            selector: self,
            children: parent.children(),
            separator_count: 0,
            skip_count: self.skip_count,
            is_exhausted: false,
        }
    }
}

/// The iterator that [`ChildSelector::select_all`] returns.
#[derive(Clone)]
pub struct SelectedChildren<'s, E: Element> {
    selector: &'s ChildSelector,
    children: E::Children,
    separator_count: u32,
    skip_count: u8,
    is_exhausted: bool,
}

impl<E: Element> Iterator for SelectedChildren<'_, E> {
    type Item = E;

    #[inline(always)]
    fn next(&mut self) -> Option<E> {
        let ChildSelector { kinds, after_separator, next_token, is_repeated, .. } = self.selector;
        while !self.is_exhausted {
            let child = self.children.next()?;
            // A list of statements keeps its skipped text, as `kinds` then includes `ERROR`.
            let kind = get_effective_kind(&child).unwrap_or(Kind::ERROR);
            let is_in_section = after_separator.is_none_or(|(separator, expected_count)| {
                let count_before = self.separator_count;
                self.separator_count += u32::from(kind == separator);
                count_before == u32::from(expected_count)
            });
            let has_expected_successor = |(token, is_next)| {
                let next_kind = self.children.clone().find_map(|next| get_effective_kind(&next));
                (next_kind == Some(token)) == is_next
            };
            if !(is_in_section && kinds.contains(kind))
                || !next_token.is_none_or(has_expected_successor)
            {
                continue;
            }
            if let Some(skip_count) = self.skip_count.checked_sub(1) {
                self.skip_count = skip_count;
                continue;
            }
            self.is_exhausted = !is_repeated;
            if kind != Kind::ERRORTOKEN || !kinds.contains(Kind::NAME) {
                return Some(child);
            }
        }
        None
    }
}
