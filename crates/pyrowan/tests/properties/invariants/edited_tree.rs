//! Rowan trees that no parse would give.

use fastrand::Rng;
use pyrowan::{
    Kind, Parser, SyntaxNode,
    rowan::{GreenNode, GreenToken, NodeOrToken, SyntaxKind},
};

use super::{abstract_tree::check_printers, assert_in_text, concrete_tree::check_leaves};

/// Makes a few random edits. The result is still a tree, and lowers or has errors.
pub(crate) fn check_edited(tree: &SyntaxNode, random: &mut Rng) {
    let mut tree = tree.clone();
    for _ in 0..random.usize(1..4) {
        tree = SyntaxNode::new_root(apply_random_edit(&tree, random));
    }
    let adopted = Parser::new().adopt(&tree);
    let text = adopted.text();
    assert_eq!(text, tree.to_string());
    check_leaves(&adopted);
    assert_eq!(adopted.syntax().to_string(), text);
    for node in adopted.root().descendants() {
        assert!(node.children().all(|child| child.parent() == Some(node)));
    }
    match adopted.ast() {
        Ok(ast) => check_printers(&adopted, &ast),
        Err(errors) => errors.iter().for_each(|error| assert_in_text(error.range, text)),
    }
}

/// Removes, repeats, replaces or relabels one child of one node.
fn apply_random_edit(tree: &SyntaxNode, random: &mut Rng) -> GreenNode {
    let nodes: Vec<SyntaxNode> = tree.descendants().collect();
    let (node, source_node) = (random.choice(&nodes).unwrap(), random.choice(&nodes).unwrap());
    let clone_children = |node: &SyntaxNode| -> Vec<_> {
        node.green().children().map(|child| child.to_owned()).collect()
    };
    let (mut kind, mut node_children) = (node.green().kind(), clone_children(node));
    let new_child =
        random.choice(clone_children(source_node)).unwrap_or(source_node.green().to_owned().into());
    let random_kind = SyntaxKind(random.u16(..Kind::FIRST_RULE.0 + 128));
    let child_index = random.usize(..node_children.len().max(1));
    match (random.u8(..7), node_children.get(child_index)) {
        (0, Some(_)) => drop(node_children.remove(child_index)),
        (1, Some(_)) => node_children[child_index] = new_child,
        (2, Some(NodeOrToken::Token(token))) => {
            node_children[child_index] = GreenToken::new(random_kind, token.text()).into()
        }
        (3, Some(NodeOrToken::Token(token))) => {
            let text = new_child.to_string();
            let end = text.floor_char_boundary(random.usize(..=text.len()));
            node_children[child_index] = GreenToken::new(token.kind(), &text[..end]).into();
        }
        (4, _) => kind = random_kind,
        (5, _) => kind = source_node.green().kind(),
        _ => node_children.insert(child_index, new_child),
    }
    // rowan replaces a node only with one of its kind, so the edit goes through the parent.
    let green = GreenNode::new(kind, node_children);
    match node.parent() {
        Some(parent) => {
            parent.replace_with(parent.green().replace_child(node.index(), green.into()))
        }
        None => green,
    }
}
