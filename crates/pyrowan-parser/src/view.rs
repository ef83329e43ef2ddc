//! The traits behind typed views, which serve both the compact tree and the rowan tree.

use std::iter::successors;

use pyrowan_tokenizer::{Kind, TextRange};

use crate::{
    element::{Element, ErrorRole},
    tree::{Children, Node},
};

/// An element whose kind is known, with accessors from the grammar's labels.
pub trait View: Sized {
    /// The type of handle that the view wraps.
    type Element: Element;

    /// Returns the view of `element`, or `None` if `element` has another kind.
    fn cast(element: Self::Element) -> Option<Self>;

    /// Returns the element that the view wraps.
    fn element(&self) -> &Self::Element;

    /// Returns the byte range of the element.
    #[inline]
    fn span(&self) -> TextRange {
        self.element().range()
    }
}

/// Converts a node of either tree to typed views, or to what a visitor takes.
pub trait Viewable {
    /// The type of handle that the views wrap.
    type Element: Element;

    /// Returns `self` as the handle that a view wraps and a visitor takes.
    fn to_element(&self) -> Self::Element;

    /// Returns the view `V` of `self`, or `None` if `self` has another kind.
    fn view<V: View<Element = Self::Element>>(&self) -> Option<V> {
        V::cast(self.to_element())
    }

    /// Returns the view `V` of `self` and of each descendant that has its kind, parents first.
    fn views<V: View<Element = Self::Element>>(&self) -> impl Iterator<Item = V> + use<Self, V> {
        let (mut next_element, mut stack) = (Some(self.to_element()), Vec::new());
        let elements = std::iter::from_fn(move || {
            while next_element.is_none() {
                next_element = Iterator::next(stack.last_mut()?);
                stack.pop_if(|_| next_element.is_none());
            }
            next_element.take().inspect(|element| stack.push(element.children()))
        });
        elements.filter_map(V::cast)
    }
}

impl<V: View> Viewable for V {
    type Element = V::Element;

    #[inline]
    fn to_element(&self) -> V::Element {
        self.element().clone()
    }
}

/// The bytes that an edit applies to: a range, or the [code](Element::code_range) of a node, token or view.
pub trait EditTarget {
    /// Returns the byte range that an edit applies to.
    fn edit_range(&self) -> TextRange;

    /// Returns how many descendants have the same range, which orders targets with equal ranges.
    fn nesting_depth(&self) -> u32 {
        0
    }

    /// Returns whether this is a node or token, whose edit keeps the tree around it. A range is a raw edit.
    fn is_node(&self) -> bool {
        false
    }
}

impl<V: Viewable> EditTarget for V {
    fn is_node(&self) -> bool {
        true
    }

    fn edit_range(&self) -> TextRange {
        self.to_element().code_range()
    }

    fn nesting_depth(&self) -> u32 {
        let range = self.edit_range();
        let leftmost = successors(Some(self.to_element()), |parent| parent.children().next());
        leftmost.skip(1).take_while(|descendant| descendant.code_range() == range).count() as u32
    }
}

impl EditTarget for TextRange {
    fn edit_range(&self) -> TextRange {
        *self
    }
}

impl<'t> Element for Node<'t> {
    type Children = Children<'t>;

    #[inline(always)]
    fn kind(&self) -> Kind {
        Node::kind(*self)
    }

    #[inline(always)]
    fn range(&self) -> TextRange {
        Node::range(*self)
    }

    #[inline]
    fn code_range(&self) -> TextRange {
        Node::code_range(*self)
    }

    #[inline(always)]
    fn children(&self) -> Children<'t> {
        Node::children(*self)
    }

    fn error_role(&self) -> Option<ErrorRole> {
        Node::error_role(*self)
    }
}

/// The view of an element of any kind, for generated code that is generic over elements.
#[doc(hidden)]
pub struct AnyView<E>(pub E);

impl<E: Element> View for AnyView<E> {
    type Element = E;

    fn cast(element: E) -> Option<AnyView<E>> {
        Some(AnyView(element))
    }

    fn element(&self) -> &E {
        &self.0
    }
}

impl<'t> View for Node<'t> {
    type Element = Node<'t>;

    #[inline(always)]
    fn cast(node: Node<'t>) -> Option<Node<'t>> {
        Some(node)
    }

    #[inline(always)]
    fn element(&self) -> &Node<'t> {
        self
    }
}
