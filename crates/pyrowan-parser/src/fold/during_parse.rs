//! Folds while parsing, with no tree. The engine and the folder alternate, one batch at a time.

use std::ops::Range;

use pyrowan_tokenizer::{Kind, TextRange, TextSize, Tokens};

use super::{
    folder::{FoldError, Folded, Folder},
    stack::ValueStack,
};
use crate::{
    Parse, UnexpectedToken,
    engine::ParserState,
    sink::{Batch, Sink},
};

impl<'t> Parse<'t, '_> {
    /// Parses `tokens`, and folds each token and node as the tree's root would.
    ///
    /// # Errors
    /// At the first token that the grammar does not allow, unless the folder fails before it.
    pub fn parse_and_fold<F: Folder<'t>>(
        &mut self,
        text: &'t str,
        mut tokens: Tokens,
        folder: F,
    ) -> Result<Folded<F::Value, F::Error>, UnexpectedToken> {
        let mut sink = FoldSink {
            stack: ValueStack::new(folder, text, self.tables),
            root: None,
            result: Ok(()),
        };
        let unexpected = ParserState::with(self.tables, self.rule, &mut tokens, |state, tokens| {
            (!state.run(tokens, self.guards, &mut sink)).then(|| state.get_unexpected_token())
        });
        let FoldSink { mut stack, root, result } = sink;
        if let Some(unexpected) = unexpected.filter(|_| result.is_ok()) {
            return Err(unexpected);
        }
        let (kind, text_range) =
            (root.unwrap_or(Kind::FRAGMENT), TextRange::up_to(TextSize::of(text)));
        Ok(result
            .and_then(|()| stack.fold_node(kind, 0..tokens.len(), text_range))
            .map(|()| stack.finish()))
    }
}

struct FoldSink<'t, F: Folder<'t>> {
    stack: ValueStack<'t, F>,
    /// A node over all the tokens is deferred: it is the root unless another wraps it.
    root: Option<Kind>,
    result: Result<(), FoldError<F::Error>>,
}

impl<'t, F: Folder<'t>> Sink for FoldSink<'t, F> {
    fn consume_batch(&mut self, batch: &Batch, tokens: &Tokens) {
        self.result = self.fold_batch(batch, tokens);
    }

    fn has_stopped(&self) -> bool {
        self.result.is_err()
    }
}

impl<'t, F: Folder<'t>> FoldSink<'t, F> {
    fn fold_batch(&mut self, batch: &Batch, tokens: &Tokens) -> Result<(), FoldError<F::Error>> {
        let mut next_index = batch.first_token;
        for (kind, start, end) in batch.nodes() {
            self.fold_tokens(batch, tokens, std::mem::replace(&mut next_index, end)..end)?;
            self.fold_node(kind, start..end, tokens.ranges())?;
        }
        self.fold_tokens(batch, tokens, next_index..batch.first_token + batch.elements().len())
    }

    /// Folds each of these tokens, and the node that it may be on its own.
    #[inline(always)]
    fn fold_tokens(
        &mut self,
        batch: &Batch,
        tokens: &Tokens,
        indices: Range<usize>,
    ) -> Result<(), FoldError<F::Error>> {
        let elements =
            &batch.elements()[indices.start - batch.first_token..indices.end - batch.first_token];
        for ((index, &element), &range) in
            indices.clone().zip(elements).zip(&tokens.ranges()[indices])
        {
            self.stack.fold_token(tokens.kind(index), index, range)?;
            if !element.is_token() {
                self.fold_node(element, index..index + 1, tokens.ranges())?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn fold_node(
        &mut self,
        mut kind: Kind,
        token_indices: Range<usize>,
        ranges: &[TextRange],
    ) -> Result<(), FoldError<F::Error>> {
        if token_indices.len() == ranges.len() {
            let Some(deferred_kind) = self.root.replace(kind) else { return Ok(()) };
            kind = deferred_kind;
        }
        let range = TextRange::new(
            ranges[token_indices.start].start(),
            ranges[token_indices.end - 1].end(),
        );
        self.stack.fold_node(kind, token_indices, range)
    }
}
