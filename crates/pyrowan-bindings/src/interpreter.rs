//! Selects the children that an interpreter visits, which are those that a transformer receives.

use std::iter;

use pyrowan::{Kind, Node, toolkit::ArgumentSelector};

use crate::context::ParserContext;

/// Lists the children for an interpreter's `visit_children`. It reuses its buffers.
pub struct ChildLister<'a> {
    selector: ArgumentSelector<'a>,
    keep_all_tokens: bool,
}

impl<'a> ChildLister<'a> {
    /// A lister for the trees of `context`. With `keep_all_tokens`, punctuation is listed too.
    pub fn new(context: &'a ParserContext, keep_all_tokens: bool) -> ChildLister<'a> {
        ChildLister {
            selector: ArgumentSelector::new(context.tables(), keep_all_tokens),
            keep_all_tokens,
        }
    }

    /// Appends the children of `parent` to `children`, with `None` for each child of an absent
    /// `[optional]`. A punctuation token is included if `has_method` is true for its kind, and a
    /// node of a collapsing rule is replaced by the element that it stands for.
    ///
    /// # Errors
    /// The first error of `has_method`.
    pub fn list_children<'t, E>(
        &mut self,
        parent: Node<'t>,
        mut has_method: impl FnMut(Kind) -> Result<bool, E>,
        children: &mut Vec<Option<Node<'t>>>,
    ) -> Result<(), E> {
        let selected = self.selector.select(parent.kind(), parent.children().map(Node::kind));
        for (child, role) in parent.children().zip(&selected.children) {
            children.extend(iter::repeat_n(None, role.absent_before.into()));
            if role.is_retained || has_method(child.kind())? {
                children.push(Some(if self.keep_all_tokens {
                    child
                } else {
                    child.skip_collapsed()
                }));
            }
        }
        children.extend(iter::repeat_n(None, selected.absent_at_end.into()));
        Ok(())
    }
}
