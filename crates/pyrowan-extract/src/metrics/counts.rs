//! Counts of tokens, decision points and lines.

use std::ops::Range;

use pyrowan::{Node, TextRange, Tree, View, node, token, view};

use crate::analysis::{indentation::WHITESPACE, text::SourceText};

/// Returns the range of each token among `token_indices` that has text and is not layout.
pub(crate) fn iter_code_tokens<'a>(
    tree: &'a Tree<'a>,
    token_indices: Range<usize>,
) -> impl Iterator<Item = TextRange> {
    let tokens = tree.tokens();
    let code_indices = token_indices.filter(|&index| !tokens.kind(index).is_layout());
    code_indices.map(|index| tokens.range(index)).filter(|range| !range.is_empty())
}

/// Counts the decision points among `token_indices`. Cyclomatic complexity is one more.
pub(crate) fn count_decisions(tree: &Tree, token_indices: Range<usize>) -> usize {
    let is_decision = |&index: &usize| match tree.tokens().kind(index) {
        token::IF_KW | token::ELIF_KW | token::FOR_KW | token::WHILE_KW => true,
        token::EXCEPT_KW | token::AND_KW | token::OR_KW => true,
        token::CASE_KW => {
            tree.elements_at(index).find_map(view::CaseClause::cast).is_some_and(is_refutable)
        }
        _ => false,
    };
    token_indices.filter(is_decision).count()
}

/// `case _:` and `case name:` always match, as `else:` does.
fn is_refutable(clause: view::CaseClause<Node>) -> bool {
    clause.pattern().is_some_and(|pattern| pattern.element().kind() != node::CAPTURE_PATTERN)
}

/// What a line contains. If it contains several of these, the last counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LineKind {
    Blank,
    Comment,
    Docstring,
    Code,
}

/// Returns the number of lines of each [`LineKind`]. `docstrings` are in source order.
pub(crate) fn count_lines(
    text: &SourceText,
    docstrings: impl Iterator<Item = TextRange>,
) -> [usize; 4] {
    let (tree, lines) = (text.tree(), text.lines());
    let mut docstrings = docstrings.peekable();
    let mut tokens = iter_code_tokens(tree, 0..tree.tokens().len()).peekable();
    let mut counts = [0; 4];
    for line_number in 1..=lines.line_count() {
        let line = lines.line_range(line_number);
        let content = text.original[line].trim_prefix('\u{feff}');
        if line_number == lines.line_count() && content.is_empty() {
            break;
        }
        let mut token_kind = None;
        while let Some(&token) = tokens.peek().filter(|token| token.start() <= line.end()) {
            while docstrings.next_if(|docstring| docstring.end() <= token.start()).is_some() {}
            let is_docstring =
                docstrings.peek().is_some_and(|docstring| docstring.contains_range(token));
            token_kind = token_kind.max(Some(if is_docstring {
                LineKind::Docstring
            } else {
                LineKind::Code
            }));
            // A string may continue on the next line.
            if tokens.next_if(|_| token.end() <= line.end()).is_none() {
                break;
            }
        }
        let kind = token_kind.unwrap_or_else(|| {
            match content.trim_start_matches(WHITESPACE).bytes().next() {
                None => LineKind::Blank,
                Some(b'#') => LineKind::Comment,
                Some(_) => LineKind::Code,
            }
        });
        counts[kind as usize] += 1;
    }
    counts
}
