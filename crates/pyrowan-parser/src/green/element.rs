//! Implements the traits behind typed views for rowan's nodes and tokens.

use std::iter::successors;

use pyrowan_tokenizer::{Kind, TextRange};
use rowan::{Language, SyntaxElement, SyntaxNode, SyntaxToken};

use crate::{
    element::Element,
    view::{View, Viewable},
};

impl<L: Language> Viewable for SyntaxNode<L> {
    type Element = SyntaxElement<L>;

    fn to_element(&self) -> SyntaxElement<L> {
        self.clone().into()
    }
}

impl<L: Language> Viewable for SyntaxToken<L> {
    type Element = SyntaxElement<L>;

    fn to_element(&self) -> SyntaxElement<L> {
        self.clone().into()
    }
}

impl<L: Language> Element for SyntaxElement<L> {
    type Children = RowanChildren<L>;

    fn kind(&self) -> Kind {
        Kind(L::kind_to_raw(SyntaxElement::kind(self)).0)
    }

    fn range(&self) -> TextRange {
        self.text_range()
    }

    fn code_range(&self) -> TextRange {
        let Some(node) = self.as_node() else { return self.text_range() };
        let get_kind = |token: &SyntaxToken<L>| Kind(L::kind_to_raw(token.kind()).0);
        let is_significant =
            |token: &SyntaxToken<L>| get_kind(token).is_token() && !get_kind(token).is_trivia();
        let first = successors(node.first_token(), SyntaxToken::next_token).find(is_significant);
        let first = first.map_or(node.text_range(), |first| first.text_range());
        let last = successors(node.last_token(), SyntaxToken::prev_token)
            .take_while(|token| token.text_range().start() >= first.start())
            .find(|token| is_significant(token) && !get_kind(token).is_layout());
        last.map_or(first, |last| first.cover(last.text_range()))
    }

    fn children(&self) -> RowanChildren<L> {
        RowanChildren(self.as_node().and_then(|node| node.first_child_or_token()))
    }
}

impl<L: Language> View for SyntaxElement<L> {
    type Element = Self;

    fn cast(element: Self) -> Option<Self> {
        Some(element)
    }

    fn element(&self) -> &Self {
        self
    }
}

/// The children of a rowan node, without trivia.
#[derive(Clone)]
pub struct RowanChildren<L: Language>(Option<SyntaxElement<L>>);

impl<L: Language> Iterator for RowanChildren<L> {
    type Item = SyntaxElement<L>;

    fn next(&mut self) -> Option<SyntaxElement<L>> {
        loop {
            let element = self.0.take()?;
            self.0 = element.next_sibling_or_token();
            if !Element::kind(&element).is_trivia() {
                return Some(element);
            }
        }
    }
}
