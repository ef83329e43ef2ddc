//! How selectors and cursors treat each role of error node.

use pyrowan_parser::{ChildTest, ErrorRole, FieldCursor, Kind, Node, Tree};
use rowan::{GreenNodeBuilder, SyntaxKind};

use crate::{CALCULATOR, compile_tables};

/// Builds a node of `kind_name` from space-separated `children`: `1` is a number, `f` a name, `?` a
/// missing operand, `?x` a missing token `x`, `!x` a skipped token `x`, and any other word a token.
fn build_tree(kind_name: &str, children: &str) -> Tree<'static> {
    let tables = compile_tables(CALCULATOR);
    let get_token_kind = |spelling| tables.token_kind(spelling).unwrap();
    let mut builder = GreenNodeBuilder::new();
    builder.start_node(SyntaxKind(tables.node_kind(kind_name).unwrap().0));
    for child in children.split(' ') {
        let (wrapper, token, text) = match child.split_at(1) {
            ("?", "") => (Some(Kind::ERROR), Kind::ERRORTOKEN, ""),
            ("?", spelling) => (Some(Kind::ERROR), get_token_kind(spelling), ""),
            ("!", spelling) => (Some(Kind::ERROR), get_token_kind(spelling), spelling),
            ("f", _) => (None, Kind::NAME, child),
            _ if child.parse::<u8>().is_ok() => (tables.node_kind("number"), Kind::NUMBER, child),
            _ => (None, get_token_kind(child), child),
        };
        wrapper.inspect(|kind| builder.start_node(SyntaxKind(kind.0)));
        builder.token(SyntaxKind(token.0), text);
        wrapper.inspect(|_| builder.finish_node());
    }
    builder.finish_node();
    Tree::from_green(&builder.finish(), tables.clone())
}

fn collect_texts<'t>(nodes: impl Iterator<Item = Node<'t>>) -> Vec<&'t str> {
    nodes.map(Node::text).collect()
}

#[test]
fn the_last_token_determines_the_role() {
    let tree = build_tree("call", "f ( ? !+ ?)");
    let roles: Vec<_> = tree.root().children().filter_map(Node::error_role).collect();
    let [operand, paren] = [Kind::ERRORTOKEN, Kind::RIGHT_PAREN].map(ErrorRole::Missing);
    assert_eq!(roles, [operand, ErrorRole::Skipped, paren]);
}

#[test]
fn a_missing_operand_keeps_the_other_in_its_label() {
    let tree = build_tree("binary", "? + !- 2");
    assert_eq!(tree.root().field("left").unwrap().kind(), Kind::ERROR);
    assert_eq!(tree.root().field("operator").unwrap().text(), "+");
    assert_eq!(tree.root().field("right").unwrap().text(), "2");
}

#[test]
fn a_missing_name_is_neither_a_name_nor_an_argument() {
    let tree = build_tree("call", "? ( 1 ?, 2 !+ )");
    assert_eq!(tree.root().field("function"), None);
    assert_eq!(collect_texts(tree.root().fields("arguments")), ["1", "2"]);
}

#[test]
fn an_error_tolerant_cursor_handles_each_error_role() {
    let tree = build_tree("call", "f !+ ( 1 ?, !+ 2 , ? ?)");
    let mut cursor = FieldCursor::new(tree.root(), true);
    assert_eq!(cursor.take().text(), "f");
    cursor.skip_token();
    assert_eq!(collect_texts(cursor.select_remaining(ChildTest::IsNode, true)), ["1", "2", ""]);
    cursor.take_while(ChildTest::Any);
    assert!(cursor.take().is_token());
}
