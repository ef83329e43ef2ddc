//! A parsed file's text: its slices, identifiers, lines and trivia.

use std::cell::{OnceCell, RefCell};

use bumpalo::Bump;
use pyrowan::{
    Kind, LineIndex, Node, Parsed, TextRange, TextSize, Tree, View,
    ast::{ConstantValue, Expr, Lowering},
    node,
    view_ext::{find_indentation, ungroup},
};
use pyrowan_tokenizer::scan::get_line_break_len;

use super::indentation::measure_width;

/// Text that many rows repeat is truncated to this length, or the output would be quadratic.
pub(crate) const MAX_REPEATED_CHARS: usize = 1000;

pub(crate) struct SourceText<'a> {
    pub(crate) parsed: &'a Parsed<'a>,
    /// The text that records quote. It differs from the parsed text in a masked notebook cell.
    pub(crate) original: &'a str,
    /// Holds values until the end of the file, so their total size must be linear in the source.
    pub(crate) arena: &'a Bump,
    lowering: RefCell<Lowering<'a>>,
    lines: OnceCell<LineIndex<'a>>,
    top_level_line_starts: OnceCell<Vec<TextSize>>,
}

impl<'a> SourceText<'a> {
    pub(crate) fn new(parsed: &'a Parsed<'a>, original: &'a str, arena: &'a Bump) -> Self {
        let lowering = RefCell::new(parsed.lowering(arena));
        SourceText {
            parsed,
            original,
            arena,
            lowering,
            lines: OnceCell::new(),
            top_level_line_starts: OnceCell::new(),
        }
    }

    pub(crate) fn tree(&self) -> &'a Tree<'a> {
        self.parsed.tree()
    }

    pub(crate) fn lines(&self) -> &LineIndex<'a> {
        self.lines.get_or_init(|| LineIndex::new(self.original))
    }

    /// The offset of the first token of each logical line that is in no block.
    pub(crate) fn top_level_line_starts(&self) -> &[TextSize] {
        self.top_level_line_starts.get_or_init(|| {
            let tokens = self.tree().tokens();
            let (mut starts, mut depth) = (Vec::new(), 0);
            for (index, (kind, range)) in tokens.iter().enumerate() {
                depth += i32::from(kind == Kind::INDENT) - i32::from(kind == Kind::DEDENT);
                if depth == 0 && !kind.is_layout() && tokens.kind_before(index).is_layout() {
                    starts.push(range.start());
                }
            }
            starts
        })
    }

    pub(crate) fn contains(&self, substring: &str) -> bool {
        memchr::memmem::find(self.original.as_bytes(), substring.as_bytes()).is_some()
    }

    /// Whether non-Python text was overwritten for the parse.
    pub(crate) fn is_masked(&self) -> bool {
        !std::ptr::eq(self.original, self.parsed.text())
    }

    /// Returns `node` as it is written.
    pub(crate) fn get_source(&self, node: impl View) -> &'a str {
        &self.original[node.span()]
    }

    /// Returns the text of `name` in normal form NFKC, in which Python compares identifiers.
    pub(crate) fn get_identifier(&self, name: Node<'a>) -> &'a str {
        self.lowering.borrow_mut().identifier(name)
    }

    /// Joins the names in `dotted_name` with dots: `(a . b).c` gives `a.b.c`. Returns `None` if it
    /// contains a syntax error.
    pub(crate) fn get_dotted_name(&self, dotted_name: Node<'a>) -> Option<&'a str> {
        if dotted_name.has_error_start() && dotted_name.find_all(Kind::ERROR).next().is_some() {
            return None;
        }
        let text = self.get_source(dotted_name);
        if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.')) {
            return Some(text);
        }
        let names = dotted_name.find_all(Kind::NAME).map(|name| self.get_identifier(name));
        Some(self.arena.alloc_str(&names.collect::<Vec<_>>().join(".")))
    }

    /// Returns the statement of `kind` whose keyword is the token at `keyword_index`. One word,
    /// such as `async` or `lazy`, may precede that keyword.
    pub(crate) fn find_statement(&self, keyword_index: usize, kind: Kind) -> Option<Node<'a>> {
        let tree = self.tree();
        let find_at = |token_index| tree.elements_at(token_index).find(|node| node.kind() == kind);
        let follows_word = || !tree.tokens().kind_before(keyword_index).is_layout();
        find_at(keyword_index).or_else(|| follows_word().then(|| find_at(keyword_index - 1))?)
    }

    /// Returns every node of type `V` that starts with `keyword`, without a walk of the tree.
    pub(crate) fn find_statements<V: View<Element = Node<'a>>>(
        &self,
        keyword: Kind,
    ) -> impl Iterator<Item = V> + use<'a, V> {
        let tree = self.tree();
        let keyword_indices = tree.tokens().indices_of(keyword);
        keyword_indices.filter_map(|token_index| tree.elements_at(token_index).find_map(V::cast))
    }

    /// Returns the trivia from before the token at `token_index` to the next token that is not
    /// layout.
    pub(crate) fn iter_trivia_from(
        &self,
        token_index: usize,
    ) -> impl Iterator<Item = (Kind, TextRange)> + use<'a> {
        let (tree, tokens) = (self.tree(), self.tree().tokens());
        (token_index..tokens.len())
            .take_while(move |&index| index == token_index || tokens.kind_before(index).is_layout())
            .flat_map(|index| tree.trivia_before(index))
    }

    /// Whether a piece of trivia is a comment in the original text. A mask can hide other text as one.
    pub(crate) fn is_comment(&self, (kind, range): (Kind, TextRange)) -> bool {
        kind == Kind::COMMENT && self.original[range].starts_with('#')
    }

    /// Returns the comment lines directly above the logical line that starts at `token_index`.
    /// A comment that is indented further than that line belongs to the block above.
    pub(crate) fn find_comments_above(&self, token_index: usize) -> Option<TextRange> {
        let tokens = self.tree().tokens();
        let is_block_marker =
            |&index: &usize| matches!(tokens.kind(index), Kind::INDENT | Kind::DEDENT);
        let marker_count = (0..token_index).rev().take_while(is_block_marker).count();
        let get_width = |offset| self.measure_indentation(offset);
        let (mut comments, mut is_blank_line) = (None::<TextRange>, true);
        let statement_width = get_width(tokens.range(token_index).start());
        for (kind, range) in self.iter_trivia_from(token_index - marker_count) {
            if self.is_comment((kind, range)) && get_width(range.start()) <= statement_width {
                comments = Some(comments.map_or(range, |comments| comments.cover(range)));
                is_blank_line = false;
            } else if kind == Kind::NL && std::mem::replace(&mut is_blank_line, true) {
                comments = None;
            }
        }
        comments
    }

    /// Returns the offset after the line break at `offset`, or `offset` if there is none.
    pub(crate) fn skip_line_break(&self, offset: TextSize) -> TextSize {
        offset + TextSize::new(get_line_break_len(self.original.as_bytes(), offset.into()) as u32)
    }

    /// Returns the value of `expression` if it is a literal.
    pub(crate) fn evaluate_literal(&self, expression: Node<'a>) -> Option<ConstantValue<'a>> {
        let literal = ungroup(expression);
        let is_literal = match literal.kind() {
            node::CONCATENATION => literal.children().all(|part| part.kind() == node::STRING),
            kind => matches!(kind, node::STRING | node::NUMBER | node::CONSTANT | node::ELLIPSIS),
        };
        // In Python 2, `None`, `True` and `False` are names.
        if !is_literal && !matches!(literal.text(), "None" | "True" | "False") {
            return None;
        }
        match self.lowering.borrow_mut().expr(literal)? {
            Expr::Constant(constant) => Some(constant.value),
            _ => None,
        }
    }

    /// Returns the width of the whitespace before `offset`, unless other text precedes it on its line.
    pub(crate) fn measure_indentation(&self, offset: TextSize) -> Option<usize> {
        let text = self.parsed.text();
        Some(measure_width(&text[find_indentation(text, offset)?]))
    }
}

/// Returns `text`, or `…` and its last [`MAX_REPEATED_CHARS`] characters if it has more.
pub(crate) fn truncate_start<'r>(text: &'r str, arena: &'r Bump) -> &'r str {
    let may_be_long = text.len() > MAX_REPEATED_CHARS;
    match may_be_long.then(|| text.char_indices().nth_back(MAX_REPEATED_CHARS - 1)).flatten() {
        Some((start @ 1.., _)) => concatenate(&["…", &text[start..]], arena),
        _ => text,
    }
}

pub(crate) fn concatenate<'r>(parts: &[&str], arena: &'r Bump) -> &'r str {
    let length = parts.iter().map(|part| part.len()).sum();
    let mut text = bumpalo::collections::String::with_capacity_in(length, arena);
    parts.iter().for_each(|part| text.push_str(part));
    text.into_bump_str()
}
