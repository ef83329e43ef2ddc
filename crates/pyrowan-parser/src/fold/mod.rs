//! Computes a value for each node from the values of its children, bottom-up and without
//! recursion. One [`Folder`] runs over a finished tree or during a parse, with the same result.

mod argument_stack;
mod during_parse;
mod folder;
mod stack;

pub use self::folder::{FoldError, Folded, Folder, Part, Values, folder};
use self::stack::ValueStack;
use crate::Node;

impl<'t> Node<'t> {
    /// Folds this element and all that is under it.
    ///
    /// # Errors
    /// The folder's first error, after which it is not called again.
    pub fn fold<F: Folder<'t>>(self, folder: F) -> Folded<F::Value, F::Error> {
        let mut stack = ValueStack::new(folder, self.tree().text(), self.tree().tables());
        for element in self.postorder() {
            let (kind, tokens) = (element.kind(), element.token_indices());
            if kind.is_token() {
                stack.fold_token(kind, tokens.start, element.first_token_range())?;
            } else {
                stack.fold_node(kind, tokens, element.range())?;
            }
        }
        Ok(stack.finish())
    }

    /// Evaluates this element top-down. `evaluate` gets an element and a function to call on the
    /// children that it needs, as often as it needs them. The stack grows as needed.
    ///
    /// Each element is first replaced by [`Node::skip_collapsed`].
    pub fn eval<T>(self, evaluate: impl Fn(Node<'t>, &dyn Fn(Node<'t>) -> T) -> T) -> T {
        fn evaluate_level<'t, T>(
            node: Node<'t>,
            evaluate: &impl Fn(Node<'t>, &dyn Fn(Node<'t>) -> T) -> T,
        ) -> T {
            crate::ensure_sufficient_stack(|| {
                evaluate(node.skip_collapsed(), &|child| evaluate_level(child, evaluate))
            })
        }
        evaluate_level(self, &evaluate)
    }
}
