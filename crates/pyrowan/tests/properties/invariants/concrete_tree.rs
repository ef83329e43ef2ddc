//! The compact tree, the rowan tree, and their navigation.

use std::{convert::Infallible, ops::Range};

use pyrowan::{Folder, Kind, Node, Parsed, Parser, TextRange, WalkEvent, folder};

use super::{assert_in_text, assert_ranges_cover_text};

pub(crate) fn check_parser(parser: &Parser, bytes: &[u8]) {
    let parsed = parser.parse_bytes(bytes);
    let text = parsed.text();
    assert_eq!(parsed.bytes(), bytes);
    check_leaves(&parsed);
    assert_eq!(parsed.root().text(), text);
    check_errors(&parsed);
    check_navigation(&parsed);

    let syntax = parsed.syntax();
    assert_eq!(syntax.to_string(), text);
    assert!(
        list_nodes(&parser.adopt(&syntax)).eq(list_nodes(&parsed)),
        "adopting changes the tree"
    );

    if parsed.check().is_ok() {
        let (mut over_tree, mut during_parse) = (Vec::new(), Vec::new());
        let source = pyrowan::Source::decode(bytes);
        parsed.root().fold(create_recorder(&mut over_tree)).unwrap();
        parser.parse_fold_source(&source, create_recorder(&mut during_parse)).unwrap();
        assert_eq!(over_tree, during_parse);
    } else {
        // The fold must not panic. It may succeed if only validation finds the error.
        let _ = parser.parse_fold(text, create_recorder(&mut Vec::new()));
    }
}

/// The list of tokens and the walk through the tree each hold all of the text.
pub(super) fn check_leaves(parsed: &Parsed) {
    assert_ranges_cover_text(
        parsed.tree().tokens_with_trivia().map(|(_, range)| range),
        parsed.text(),
    );
    let mut leaves = Vec::new();
    let Ok(()) = parsed.root().walk_with_trivia::<_, Infallible>(
        &mut leaves,
        |leaves, event| {
            if let WalkEvent::Enter(token) = event
                && token.is_token()
            {
                leaves.push(token.first_token_range());
            }
            Ok(())
        },
        |leaves, _, range| {
            leaves.push(range);
            Ok(())
        },
    );
    assert_ranges_cover_text(leaves.into_iter(), parsed.text());
}

pub(super) fn check_errors(parsed: &Parsed) {
    let errors = parsed.errors();
    assert!(errors.is_sorted_by_key(|error| error.range.start()));
    for error in errors {
        assert_in_text(error.range, parsed.text());
        assert!(!error.to_string().is_empty());
    }
    let is_error = |node: Node| matches!(node.kind(), Kind::ERROR | Kind::ERRORTOKEN);
    if parsed.root().descendants().any(is_error) {
        assert!(!errors.is_empty(), "an error node has no error");
    }
    let error_nodes: Vec<Node> = parsed.root().find_all(Kind::ERROR).collect();
    assert_eq!(Vec::from_iter(parsed.tree().error_nodes()), error_nodes);
    assert_eq!(parsed.tree().has_error_nodes(), !error_nodes.is_empty());
    for child in parsed.root().children() {
        let starts_in_child =
            |error: &Node| child.token_indices().contains(&error.token_indices().start);
        assert_eq!(child.has_error_start(), error_nodes.iter().any(starts_in_child));
    }
}

/// Children lie in order within their parent, and all navigation methods agree.
fn check_navigation(parsed: &Parsed) {
    let (tree, root, text) = (parsed.tree(), parsed.root(), parsed.text());
    assert_eq!(root.parent(), None);
    assert_eq!(root.token_indices(), 0..tree.tokens().len());
    assert_eq!(root.descendants().count(), root.postorder().count());
    for node in root.descendants() {
        assert_in_text(node.range(), text);
        let (mut previous, mut end) = (None::<Node>, node.range().start());
        for child in node.children() {
            assert!(end <= child.range().start(), "{child:?} is out of order");
            assert_eq!(child.parent(), Some(node));
            assert_eq!(child.previous_sibling(), previous);
            assert!(previous.is_none_or(|sibling| sibling.next_sibling() == Some(child)));
            (previous, end) = (Some(child), child.range().end());
        }
        assert!(end <= node.range().end(), "{node:?} ends before its children");
        assert_eq!(previous.is_none(), node.is_token());
        assert_eq!(previous.and_then(Node::next_sibling), None);

        if node.is_token() && !node.range().is_empty() {
            assert_eq!(tree.token_at(node.range().start()), Some(node));
            assert_eq!(tree.covering(node.range()), Some(node));
        }
        for comment in node.leading_comments() {
            assert!(text[comment].starts_with('#'));
            assert!(comment.end() <= node.first_token_range().start());
        }
        if let Some(comment) = node.trailing_comment() {
            assert!(text[comment].starts_with('#') && comment.start() >= node.code_range().end());
        }
    }
}

fn list_nodes<'p>(
    parsed: &'p Parsed,
) -> impl Iterator<Item = (Kind, TextRange, Range<usize>)> + 'p {
    parsed.root().descendants().map(|node| (node.kind(), node.range(), node.token_indices()))
}

/// Returns a folder that records each call in `calls`, with its number of children.
fn create_recorder<'t>(
    calls: &mut Vec<(Kind, TextRange, usize)>,
) -> impl Folder<'t, Value = (), Error = Infallible> {
    folder(|part, children| {
        calls.push((part.kind(), part.range(), children.len()));
        Ok(Some(()))
    })
}
