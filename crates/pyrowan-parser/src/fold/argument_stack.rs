//! Applies the selection of arguments to the values of a fold.

use pyrowan_tokenizer::Kind;

use super::folder::Part;
use crate::{ArgumentSelector, tables::Tables};

/// A folded element whose parent has not been folded.
struct PendingElement {
    kind: Kind,
    first_token: u32,
    has_value: bool,
}

pub(super) struct ArgumentStack<'t, V> {
    selector: ArgumentSelector<'t>,
    collapses: bool,
    create_placeholder: Option<fn() -> V>,
    elements: Vec<PendingElement>,
    /// A buffer for the values of one node.
    child_values: Vec<V>,
}

impl<'t, V> ArgumentStack<'t, V> {
    pub(super) fn new(
        tables: &'t Tables,
        collapses: bool,
        create_placeholder: Option<fn() -> V>,
    ) -> Self {
        let (selector, elements) = (ArgumentSelector::new(tables, false), Vec::new());
        ArgumentStack {
            selector,
            collapses,
            create_placeholder,
            elements,
            child_values: Vec::new(),
        }
    }

    pub(super) fn push_element(&mut self, part: Part, has_value: bool) {
        self.elements.push(PendingElement {
            kind: part.kind,
            first_token: part.tokens.0,
            has_value,
        });
    }

    /// Pops the children of `node`, whose values are `values[first_value..]`, and inserts any
    /// placeholders there. Returns whether `node` collapses to the one value that results.
    pub(super) fn prepare_values(
        &mut self,
        node: Part,
        values: &mut Vec<V>,
        first_value: usize,
    ) -> bool {
        let previous = self.elements.iter().rposition(|child| child.first_token < node.tokens.0);
        let children = self.elements.drain(previous.map_or(0, |previous| previous + 1)..);
        let can_collapse =
            self.collapses && node.tables.arguments.collapsible_kinds.contains(node.kind);
        if !can_collapse && self.create_placeholder.is_none() {
            return false;
        }
        let children = children.as_slice();
        let arguments = self.selector.select(node.kind, children.iter().map(|child| child.kind));
        if let Some(create_placeholder) = self.create_placeholder {
            let create_placeholders = |count: u16| (0..count).map(move |_| create_placeholder());
            self.child_values.extend(values.drain(first_value..));
            let mut child_values = self.child_values.drain(..);
            for (child, role) in children.iter().zip(&arguments.children) {
                values.extend(create_placeholders(role.absent_before));
                values.extend(child_values.by_ref().take(child.has_value.into()));
            }
            values.extend(create_placeholders(arguments.absent_at_end));
        }
        let mut roles = children.iter().zip(&arguments.children);
        can_collapse
            && arguments.collapses
            && values.len() == first_value + 1
            && roles.all(|(child, role)| child.has_value == role.is_retained)
    }
}
