//! The blocks whose header is not Python, such as Cython's `cdef class A:`.
//!
//! Such a header may open a scope, so a definition in its block must not appear to be outside it.

use std::{iter::Peekable, vec};

use pyrowan::{Node, TextRange, TextSize, node, token};

use super::text::SourceText;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum UnknownHeader {
    /// It has the keyword `class`.
    Class,
    Other,
}

/// Visits the blocks in source order.
pub(super) struct UnknownBlockCursor {
    later_blocks: Peekable<vec::IntoIter<(TextRange, UnknownHeader)>>,
    stack: Vec<(TextRange, UnknownHeader)>,
}

impl UnknownBlockCursor {
    pub(super) fn new(text: &SourceText) -> UnknownBlockCursor {
        let blocks: Vec<_> = text.tree().error_nodes().filter_map(match_unknown_block).collect();
        UnknownBlockCursor { later_blocks: blocks.into_iter().peekable(), stack: Vec::new() }
    }

    /// Returns the innermost block that contains `offset`, which must not decrease between calls.
    pub(super) fn advance_to(&mut self, offset: TextSize) -> Option<(TextRange, UnknownHeader)> {
        while let Some(block) = self.later_blocks.next_if(|(range, _)| range.start() <= offset) {
            self.stack.push(block);
        }
        while self.stack.pop_if(|(range, _)| range.end() <= offset).is_some() {}
        self.stack.last().copied()
    }
}

fn match_unknown_block(error_node: Node) -> Option<(TextRange, UnknownHeader)> {
    use token::{
        ELIF_KW, ELSE_KW, EXCEPT_KW, FINALLY_KW, FOR_KW, IF_KW, TRY_KW, WHILE_KW, WITH_KW,
    };
    let suite = error_node.children().last().filter(|child| child.kind() == node::SUITE)?;
    let tokens = error_node.tree().tokens();
    let mut header = (error_node.token_indices().start..suite.token_indices().start)
        .map(|index| tokens.kind(index));
    // A broken control statement, or a block with no header at all, opens no scope.
    match header.clone().next()? {
        IF_KW | ELIF_KW | ELSE_KW | FOR_KW | WHILE_KW | TRY_KW | EXCEPT_KW | FINALLY_KW
        | WITH_KW => None,
        kind if kind.is_layout() => None,
        _ if header.any(|kind| kind == token::CLASS_KW) => {
            Some((suite.range(), UnknownHeader::Class))
        }
        _ => Some((suite.range(), UnknownHeader::Other)),
    }
}
