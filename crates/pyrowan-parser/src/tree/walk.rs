//! Walks a subtree without recursion.

use pyrowan_tokenizer::Kind;
pub use rowan::WalkEvent;

use super::node::{Children, Node};

impl<'t> Node<'t> {
    /// Returns a cursor that enters and leaves this element and each descendant, in source order.
    pub fn preorder(self) -> Preorder<'t> {
        Preorder { start: Some(self), stack: Vec::new() }
    }

    /// Returns this element and its descendants, tokens included, children first.
    #[inline]
    pub fn postorder(self) -> impl Iterator<Item = Node<'t>> + Clone {
        let mut stack: Vec<(Node, Children)> = Vec::new();
        let mut next = Some(self);
        std::iter::from_fn(move || {
            let element = loop {
                match next {
                    Some(node) if !node.is_token() => {
                        let mut children = node.children();
                        next = children.next();
                        stack.push((node, children));
                    }
                    Some(token) => break token,
                    None => break stack.pop()?.0,
                }
            };
            next = stack.last_mut().and_then(|(_, siblings)| siblings.next());
            Some(element)
        })
    }

    /// Returns this element and its descendants, tokens included, parents first.
    #[inline]
    pub fn descendants(self) -> impl Iterator<Item = Node<'t>> + Clone {
        let end = self.token_indices().end as u32;
        // After a token comes the outermost element at the next token, so no stack is needed.
        std::iter::successors(Some(self), move |node| {
            let next_token_index = node.first_token_index() + 1;
            let get_following =
                || (next_token_index < end).then(|| node.tree().get_outermost(next_token_index));
            node.children().peek().or_else(get_following)
        })
    }

    /// Returns this element and its descendants, if they are of `kind`.
    #[inline]
    pub fn find_all(self, kind: Kind) -> impl Iterator<Item = Node<'t>> {
        self.descendants().filter(move |node| node.kind() == kind)
    }
}

/// The cursor of [`Node::preorder`].
#[derive(Clone)]
pub struct Preorder<'t> {
    start: Option<Node<'t>>,
    stack: Vec<(Node<'t>, Option<Children<'t>>)>,
}

impl Preorder<'_> {
    /// Skips the remaining children of the innermost element entered. Leaving it is the next event.
    pub fn skip_subtree(&mut self) {
        if let Some((_, children)) = self.stack.last_mut() {
            *children = None;
        }
    }

    /// Returns how many elements have been entered and not left.
    pub fn depth(&self) -> usize {
        self.stack.len()
    }
}

impl<'t> Iterator for Preorder<'t> {
    type Item = WalkEvent<Node<'t>>;

    #[inline]
    fn next(&mut self) -> Option<WalkEvent<Node<'t>>> {
        let next = match self.stack.last_mut() {
            Some((_, children)) => children.as_mut().and_then(Iterator::next),
            None => self.start.take(),
        };
        match next {
            Some(node) => {
                self.stack.push((node, Some(node.children())));
                Some(WalkEvent::Enter(node))
            }
            None => self.stack.pop().map(|(node, _)| WalkEvent::Leave(node)),
        }
    }
}
