//! Builds the tree of a repaired line.
//!
//! Skipped tokens become an error node, which is an extra child. An inserted token is empty, and
//! is in an error node that takes the place of the missing child. If it directly follows skipped
//! tokens, it replaces them, and they share one error node.

use pyrowan_tokenizer::{Kind, TextSize, Tokens};

use super::{
    search::Edit,
    trial::{create_inserted_token_tester, create_source_token_tester},
};
use crate::{
    engine::{
        configuration::{Configuration, ConsumedToken, ReducedNode},
        guards::Guards,
        state::ParserState,
    },
    tables::Tables,
    tree::TreeBuilder,
};

/// Parses from the next token of `state` through the token after the last of `edits`.
/// `configuration` is a copy of `state`.
pub(super) fn apply_edits(
    state: &mut ParserState,
    configuration: Configuration,
    edits: &[Edit],
    tokens: &mut Tokens,
    guards: &mut dyn Guards,
    builder: &mut TreeBuilder,
) {
    let mut writer = LineWriter {
        tables: state.tables,
        tokens,
        guards,
        builder,
        configuration,
        token_index: state.token_index,
        skipped_count: 0,
        reduced_nodes: Vec::new(),
    };
    for &edit in edits {
        let (Edit::Skip(edit_index) | Edit::Insert(edit_index, _)) = edit;
        while writer.token_index < edit_index && writer.write_source_token() {}
        match edit {
            Edit::Skip(_) => writer.skip_token(),
            Edit::Insert(_, kind) => writer.write_inserted_token(kind),
        }
    }
    if writer.skipped_count > 0 {
        writer.write_source_token();
    }
    state.restore(&writer.configuration, writer.token_index);
    state.inserted_count = writer.builder.inserted_tokens().len();
}

struct LineWriter<'a> {
    tables: &'a Tables,
    tokens: &'a mut Tokens,
    guards: &'a mut dyn Guards,
    builder: &'a mut TreeBuilder,
    configuration: Configuration,
    /// The index of the source's next token.
    token_index: usize,
    /// The number of tokens before `token_index` that are skipped, and not yet in an error node.
    skipped_count: usize,
    reduced_nodes: Vec<ReducedNode>,
}

impl LineWriter<'_> {
    fn tree_index(&self) -> usize {
        self.token_index + self.builder.inserted_tokens().len()
    }

    fn skip_token(&mut self) {
        self.builder.add_token(self.tree_index(), self.tokens.kind(self.token_index));
        self.token_index += 1;
        self.skipped_count += 1;
    }

    /// Returns `false`, without consuming the token, if it is unexpected.
    fn write_source_token(&mut self) -> bool {
        let (kind, tree_index) = (self.tokens.kind(self.token_index), self.tree_index());
        let skipped_start = tree_index - std::mem::take(&mut self.skipped_count);
        if skipped_start < tree_index {
            self.builder.add_node(Kind::ERROR, skipped_start, tree_index);
        }
        let consumed = self.configuration.consume(
            self.tables,
            kind,
            tree_index as u32,
            create_source_token_tester(self.tokens, self.guards, self.token_index),
            |node| self.reduced_nodes.push(node),
        );
        // In `return a + b $`, the skipped token is in the statement but not in the sum.
        let statement = self.reduced_nodes.pop_if(|_| kind == Kind::NEWLINE);
        self.write_reduced_nodes(skipped_start);
        self.reduced_nodes.extend(statement);
        self.write_reduced_nodes(tree_index);
        let Some(ConsumedToken { kind, element, closed_node }) = consumed else { return false };
        self.tokens.set_kind(self.token_index, kind);
        self.builder.add_leaf_node(tree_index, element, kind);
        self.token_index += 1;
        self.reduced_nodes.extend(closed_node);
        self.write_reduced_nodes(tree_index + 1);
        true
    }

    fn write_inserted_token(&mut self, kind: Kind) {
        let is_replacement = self.skipped_count > 0;
        let start = self.tree_index() - std::mem::take(&mut self.skipped_count);
        let consumed = self.configuration.consume(
            self.tables,
            kind,
            start as u32,
            create_inserted_token_tester(self.tokens, self.token_index),
            |node| self.reduced_nodes.push(node),
        );
        self.write_reduced_nodes(start);
        // The text of a name or an operand is unknown, and so is its kind.
        let is_literal_known =
            kind.is_literal() && consumed.as_ref().is_some_and(|token| token.element == kind);
        let kind = if is_literal_known { kind } else { Kind::ERRORTOKEN };
        let starts_node = (!is_literal_known || kind.bracket_depth_delta() > 0) && !is_replacement;
        self.builder.insert_token(self.token_index, kind, self.choose_offset(starts_node));
        self.builder.add_node(Kind::ERROR, start, self.tree_index());
        self.reduced_nodes.extend(consumed.and_then(|token| token.closed_node));
        self.write_reduced_nodes(self.tree_index());
    }

    /// The position of an inserted token: at the next token if it `starts_node`, and otherwise at
    /// the end of the previous one. So no node's range starts or ends with whitespace.
    fn choose_offset(&self, starts_node: bool) -> TextSize {
        let (tokens, index) = (&*self.tokens, self.token_index);
        let next_kind = tokens.kind(index);
        let is_at_next = tokens.kind_before(index).is_layout()
            || starts_node && !next_kind.is_layout() && next_kind.bracket_depth_delta() >= 0;
        let offset =
            if is_at_next { tokens.range(index).start() } else { tokens.range(index - 1).end() };
        self.builder.inserted_tokens().last().map_or(offset, |previous| previous.offset.max(offset))
    }

    fn write_reduced_nodes(&mut self, end: usize) {
        for (kind, start) in self.reduced_nodes.drain(..) {
            self.builder.add_node(kind, start as usize, end);
        }
    }
}
