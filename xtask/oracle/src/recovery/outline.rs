//! The definitions and calls of a tree, in a form that can be compared across an edit.

use std::collections::HashSet;

use pyrowan::{Kind, Node, Parsed, TextRange, TextSize, node};

use super::damage::Edit;

/// A function or class. Its offsets are in the original text.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Definition {
    name: String,
    pub(super) range: TextRange,
    /// The start of each block around the definition.
    block_starts: Vec<TextSize>,
}

/// A call, by the start of its callee and the offset of its opening bracket.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Call {
    pub(super) callee_start: TextSize,
    pub(super) bracket_offset: TextSize,
}

pub(super) fn is_definition(node: &Node) -> bool {
    matches!(node.kind(), node::FUNCDEF | node::CLASSDEF)
}

/// The definitions in `parsed`, whose text is the result of `edit`.
pub(super) fn collect_definitions(parsed: &Parsed, edit: &Edit) -> HashSet<Definition> {
    let describe = |definition: Node| {
        let (range, one) = (definition.code_range(), TextSize::new(1));
        let blocks = definition.ancestors().filter(|ancestor| ancestor.kind() == node::SUITE);
        Some(Definition {
            name: definition.field("name")?.text().into(),
            range: TextRange::new(
                edit.to_original(range.start())?,
                edit.to_original(range.end() - one)? + one,
            ),
            block_starts: blocks
                .map(|block| edit.to_original(block.first_token_range().start()))
                .collect::<Option<_>>()?,
        })
    };
    parsed.root().descendants().filter(is_definition).filter_map(describe).collect()
}

/// The calls in `parsed` whose opening bracket is in the source.
pub(super) fn collect_calls(parsed: &Parsed) -> Vec<Call> {
    let describe = |call: Node| {
        let bracket = call.children().find(|child| child.kind() == Kind::LEFT_PAREN)?;
        Some(Call { callee_start: call.range().start(), bracket_offset: bracket.range().start() })
    };
    parsed.root().find_all(node::CALL).filter_map(describe).collect()
}

/// The calls that tree-sitter finds in `text`.
#[cfg(feature = "tree-sitter")]
pub(super) fn collect_peer_calls(text: &str) -> Option<Vec<Call>> {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_python::LANGUAGE.into()).expect("the versions match");
    let tree = parser.parse(text, None)?;
    let get_start = |node: tree_sitter::Node| TextSize::new(node.start_byte() as u32);
    let (mut calls, mut pending, mut cursor) = (Vec::new(), vec![tree.root_node()], tree.walk());
    while let Some(node) = pending.pop() {
        if let Some(arguments) = node.child_by_field_name("arguments") {
            calls
                .push(Call { callee_start: get_start(node), bracket_offset: get_start(arguments) });
        }
        pending.extend(node.named_children(&mut cursor));
    }
    Some(calls)
}

#[cfg(not(feature = "tree-sitter"))]
pub(super) fn collect_peer_calls(_text: &str) -> Option<Vec<Call>> {
    None
}
