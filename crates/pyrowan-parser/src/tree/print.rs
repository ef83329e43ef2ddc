//! Prints a tree for debugging, with one element per line.

use std::fmt;

use pyrowan_tokenizer::{Kind, TextRange};

use super::{node::Node, storage::Tree, walk::WalkEvent};

impl<'t> Node<'t> {
    /// Calls `visit` with `state` for each event of [`Node::preorder`], and `visit_trivia` for each
    /// trivia token, within the node that the trivia belongs to.
    pub fn walk_with_trivia<S, E>(
        self,
        state: &mut S,
        mut visit: impl FnMut(&mut S, WalkEvent<Node<'t>>) -> Result<(), E>,
        mut visit_trivia: impl FnMut(&mut S, Kind, TextRange) -> Result<(), E>,
    ) -> Result<(), E> {
        let is_root = self == self.tree().root();
        let mut next_token_index = self.token_indices().start + usize::from(!is_root);
        for event in self.preorder() {
            if let WalkEvent::Enter(node) = event
                && node != self
                && node.token_indices().start == next_token_index
            {
                for (kind, range) in self.tree().trivia_before(next_token_index) {
                    visit_trivia(state, kind, range)?;
                }
                next_token_index += 1;
            } else if is_root && matches!(event, WalkEvent::Leave(node) if node == self) {
                for (kind, range) in self.tree().iter_final_trivia() {
                    visit_trivia(state, kind, range)?;
                }
            }
            visit(state, event)?;
        }
        Ok(())
    }
}

/// Past this depth, lines state their depth, as indenting them would take quadratic space.
const MAX_INDENTED_DEPTH: usize = 100;

fn write_line(
    formatter: &mut fmt::Formatter<'_>,
    tree: &Tree,
    depth: usize,
    kind: Kind,
    range: TextRange,
) -> fmt::Result {
    const SPACES: &str = match str::from_utf8(&[b' '; 2 * MAX_INDENTED_DEPTH]) {
        Ok(spaces) => spaces,
        Err(_) => unreachable!(),
    };
    formatter.write_str(&SPACES[..2 * depth.min(MAX_INDENTED_DEPTH)])?;
    if depth > MAX_INDENTED_DEPTH {
        write!(formatter, "[{depth}] ")?;
    }
    let name = tree.tables.name(kind).unwrap_or_default();
    if !kind.is_token() {
        writeln!(formatter, "{name}@{range:?}")
    } else if tree.tables.is_literal(kind) {
        writeln!(formatter, "'{name}'@{range:?}")
    } else {
        writeln!(formatter, "{name}@{range:?} {:?}", &tree.text[range])
    }
}

/// `{:?}` is the name and range. `{:#?}` is the whole subtree, trivia included.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !formatter.alternate() {
            return write!(formatter, "{}@{:?}", self.name(), self.range());
        }
        let tree = self.tree();
        self.walk_with_trivia(
            &mut (formatter, 0),
            |(formatter, depth), event| match event {
                WalkEvent::Enter(node) => {
                    *depth += 1;
                    write_line(formatter, tree, *depth - 1, node.kind(), node.range())
                }
                WalkEvent::Leave(_) => {
                    *depth -= 1;
                    Ok(())
                }
            },
            |(formatter, depth), kind, range| write_line(formatter, tree, *depth, kind, range),
        )
    }
}

/// The exact text.
impl fmt::Display for Node<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.text())
    }
}

impl fmt::Debug for Tree<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root().fmt(formatter)
    }
}
