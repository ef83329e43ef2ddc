//! The evidence that a source with definite Python 2 syntax is meant as Python 3 all the same, as
//! a Python 3 module with one forgotten `print a` is.

use pyrowan_parser::{Kind, KindSet, Node, Tree};

use super::{features::Feature, markers::VersionMarkers, python_version::PythonVersion};
use crate::{ParseOutput, node, source_tokens::any_line_matches, token};

/// The search for an enclosing bracket stops after this many tokens, to keep the time linear.
const MAX_BRACKET_DISTANCE: usize = 256;

/// Whether `output`, a parse in the mode of 2.7, has an error or syntax that is frequent in
/// Python 3. If not, definite evidence selects 2.7 without validation or a second parse.
pub fn may_contain_python3_syntax(output: &ParseOutput) -> bool {
    const PYTHON_3_NODES: KindSet = Feature::get_node_kinds_missing_from(PythonVersion::Py27);
    let (tree, tokens) = (&output.tree, output.tree.tokens());
    // `def f(a: int):`, `def f() -> int:`
    let has_annotation = |def_index: usize| {
        let line = tokens.kind_bytes()[def_index..].iter().map(|&kind| Kind(kind.into()));
        line.take_while(|kind| !kind.is_layout())
            .filter(|&kind| matches!(kind, Kind::COLON | token::MINUS_GREATER))
            .nth(1)
            .is_some()
    };
    let is_python3_token = |index| is_python3_token(tree, index);
    !output.diagnostics.errors.is_empty()
        || VersionMarkers::has_python3_shebang(tree.text())
        || tree.has_any_kind(&PYTHON_3_NODES)
        || tokens.indices_of(token::DEF_KW).any(has_annotation)
        || tokens.indices_of_either(token::STAR, token::STAR_STAR).any(is_python3_token)
        || tokens.indices_of_either(token::DOT_DOT_DOT, token::SLASH).any(is_python3_token)
        || tokens.indices_of_either(token::AT, token::AT_EQUAL).any(is_python3_token)
        || tokens.indices_of_either(token::LAZY_KW, token::WITH_KW).any(is_python3_token)
        // `raise E from cause`
        || any_line_matches(tokens, tokens.indices_of(token::RAISE_KW), |tokens, mut line| {
            line.any(|index| tokens.kind(index) == token::FROM_KW)
        })
        // `class A(metaclass=B):`, `class A(*bases):`
        || any_line_matches(tokens, tokens.indices_of(token::CLASS_KW), |tokens, mut line| {
            line.any(|index| {
                matches!(tokens.kind(index), token::EQUAL | token::STAR | token::STAR_STAR)
            })
        })
}

/// Whether the token at `index` has a role in `tree` that it never has in Python 2.
fn is_python3_token(tree: &Tree, index: usize) -> bool {
    let (tokens, element) = (tree.tokens(), get_outermost_element(tree, index));
    match tokens.kind(index) {
        // `a @ b`. A decorator's `@` starts a node.
        token::AT | token::AT_EQUAL => element.is_token(),
        // `with (a as b):`. The `(` of an expression starts a node.
        token::WITH_KW => get_outermost_element(tree, index + 1).kind() == Kind::LEFT_PAREN,
        // `lazy import a`. Any other `lazy` has become a name.
        token::LAZY_KW => true,
        // A binary operator, or part of `from ... import *`.
        _ if element.is_token() => false,
        // `a = ...`, but not `a[..., 0]`.
        token::DOT_DOT_DOT => !is_inside_trailer(tree, index, Kind::LEFT_BRACKET),
        // `def f(a, /):`
        token::SLASH => true,
        _ => !is_python2_unpacking(tree, element),
    }
}

/// Whether `element`, which starts with `*` or `**`, ends a list of arguments or parameters in the
/// order that Python 2 requires: `f(a, *b, c=1, **d)`.
fn is_python2_unpacking(tree: &Tree, element: Node) -> bool {
    // The first parameter of a lambda also starts its list.
    let element = if element.kind() == node::PARAMETERS {
        element.children().next().unwrap_or(element)
    } else {
        element
    };
    let (tokens, indices) = (tree.tokens(), element.token_indices());
    let next_item = get_outermost_element(tree, indices.end + 1).kind();
    let is_last = matches!(tokens.kind(indices.end), Kind::RIGHT_PAREN | Kind::COLON);
    match element.kind() {
        node::STAR_PARAM => indices.len() > 1 && (is_last || next_item == node::DOUBLE_STAR_PARAM),
        node::DOUBLE_STAR_PARAM | node::DOUBLE_STARRED => is_last,
        node::STARRED => {
            (is_last || matches!(next_item, node::DOUBLE_STARRED | node::KEYWORD_ARGUMENT))
                && is_inside_trailer(tree, indices.start, Kind::LEFT_PAREN)
        }
        _ => false,
    }
}

/// Whether the innermost bracket around the token at `index` is of kind `bracket` and belongs to a
/// call or a subscript. The bracket of a tuple or a list starts a node instead.
fn is_inside_trailer(tree: &Tree, index: usize, bracket: Kind) -> bool {
    let mut depth = 0;
    let opening_index = (0..index).rev().take(MAX_BRACKET_DISTANCE).find(|&previous| {
        depth += tree.tokens().kind(previous).bracket_depth_delta();
        depth > 0
    });
    opening_index.is_some_and(|opening| get_outermost_element(tree, opening).kind() == bracket)
}

/// Returns the largest element that starts at token `index`, or the root if there is no such token.
fn get_outermost_element<'t>(tree: &'t Tree, index: usize) -> Node<'t> {
    tree.elements_at(index).next().unwrap_or(tree.root())
}
