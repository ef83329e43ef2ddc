//! Turns a rowan tree back into a compact one, so that the same code can process either.

use std::borrow::Cow;

use pyrowan_tokenizer::{Kind, TextRange, TextSize, Tokens};
use rowan::{GreenNodeData, NodeOrToken, SyntaxKind};

use crate::{
    tables::{SharedTables, Tables},
    tree::{Tree, TreeBuilder},
};

impl Tree<'static> {
    /// Converts the rowan tree `green` to a compact one, with offsets from the start of `green`.
    ///
    /// Kinds that `tables` does not have become errors, and nodes without a token are dropped.
    pub fn from_green(green: &GreenNodeData, tables: SharedTables) -> Tree<'static> {
        let mut flattener = Flattener {
            tables: &tables,
            text: String::new(),
            tokens: Tokens::default(),
            open_nodes: Vec::new(),
            nodes: Vec::new(),
        };
        flattener.start_node(green.kind());
        let mut stack = vec![(green.children(), 0)];
        while let Some((children, outer_depth)) = stack.last_mut() {
            match children.next() {
                Some(NodeOrToken::Node(node)) => {
                    stack.push((node.children(), flattener.open_nodes.len()));
                    flattener.start_node(node.kind());
                }
                Some(NodeOrToken::Token(token)) => match Kind(token.kind().0) {
                    // A marker closes only a hoisted node, never the rowan node around it.
                    Kind::NODE_END if token.text().is_empty() => flattener.finish_nodes_to_depth(
                        (flattener.open_nodes.len() - 1).max(*outer_depth + 1),
                    ),
                    kind if !kind.is_token() && token.text().is_empty() => {
                        flattener.start_node(token.kind())
                    }
                    kind => flattener.push_token(kind, token.text()),
                },
                None => {
                    flattener.finish_nodes_to_depth(*outer_depth);
                    stack.pop();
                }
            }
        }
        if flattener.tokens.is_empty() {
            flattener.push_token(Kind::ENDMARKER, "");
        }

        let Flattener { text, mut tokens, nodes, .. } = flattener;
        let mut builder = TreeBuilder::new(&tables, tokens.len());
        for (index, (kind, _)) in tokens.iter().enumerate() {
            builder.add_token(index, kind);
        }
        for (kind, start, end) in nodes {
            builder.add_node(kind, start, end);
        }
        let mut tree = *builder.finish(Cow::Owned(text), &mut tokens, tables);
        tree.is_from_green = true;
        tree
    }
}

struct Flattener<'a> {
    tables: &'a Tables,
    text: String,
    tokens: Tokens,
    open_nodes: Vec<(Kind, usize)>,
    /// Each node's kind and tokens, in the order in which they finish.
    nodes: Vec<(Kind, usize, usize)>,
}

impl Flattener<'_> {
    fn push_token(&mut self, kind: Kind, text: &str) {
        let range = TextRange::at(TextSize::of(&self.text), TextSize::of(text));
        self.text.push_str(text);
        if !kind.is_trivia() {
            let is_in_grammar = kind.is_token() && self.tables.name(kind).is_some();
            self.tokens.push(if is_in_grammar { kind } else { Kind::ERRORTOKEN }, range);
        }
    }

    fn start_node(&mut self, kind: SyntaxKind) {
        let kind = Kind(kind.0);
        let is_in_grammar = !kind.is_token() && self.tables.name(kind).is_some();
        self.open_nodes.push((if is_in_grammar { kind } else { Kind::ERROR }, self.tokens.len()));
    }

    fn finish_nodes_to_depth(&mut self, depth: usize) {
        let end = self.tokens.len();
        let closed = self.open_nodes.drain(depth..).rev().filter(|&(_, start)| start < end);
        self.nodes.extend(closed.map(|(kind, start)| (kind, start, end)));
    }
}
