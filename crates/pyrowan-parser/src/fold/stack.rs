//! The stack of values whose parent node has not been folded.

use std::ops::Range;

use pyrowan_tokenizer::{Kind, TextRange};

use super::{
    argument_stack::ArgumentStack,
    folder::{FoldError, Folder, Part},
};
use crate::tables::Tables;

pub(super) struct ValueStack<'t, F: Folder<'t>> {
    folder: F,
    source: &'t str,
    tables: &'t Tables,
    values: Vec<F::Value>,
    /// The first token of each value's element. A node's children are those that start in it.
    starts: Vec<u32>,
    /// Present only if the fold collapses nodes or adds placeholders.
    arguments: Option<Box<ArgumentStack<'t, F::Value>>>,
}

impl<'t, F: Folder<'t>> ValueStack<'t, F> {
    pub(super) fn new(folder: F, source: &'t str, tables: &'t Tables) -> Self {
        let collapses = folder.collapses_rules() && !tables.arguments.collapsible_kinds.is_empty();
        let create_placeholder = folder.get_placeholder_factory();
        let arguments = (collapses || create_placeholder.is_some())
            .then(|| Box::new(ArgumentStack::new(tables, collapses, create_placeholder)));
        ValueStack { folder, source, tables, values: Vec::new(), starts: Vec::new(), arguments }
    }

    #[inline(always)]
    pub(super) fn fold_token(
        &mut self,
        kind: Kind,
        index: usize,
        range: TextRange,
    ) -> Result<(), FoldError<F::Error>> {
        let part = self.create_part(kind, index..index + 1, range);
        let value = self.folder.token(part);
        self.push_value(part, value)
    }

    /// Folds a node whose children have been folded.
    #[inline(always)]
    pub(super) fn fold_node(
        &mut self,
        kind: Kind,
        token_indices: Range<usize>,
        range: TextRange,
    ) -> Result<(), FoldError<F::Error>> {
        let part = self.create_part(kind, token_indices, range);
        let previous = self.starts.iter().rposition(|&child| child < part.tokens.0);
        let first_child = previous.map_or(0, |previous| previous + 1);
        self.starts.truncate(first_child);
        if let Some(arguments) = &mut self.arguments
            && arguments.prepare_values(part, &mut self.values, first_child)
        {
            let value = self.values.pop();
            return self.push_value(part, Ok(value));
        }
        let value = self.folder.node(part, self.values.drain(first_child..));
        self.push_value(part, value)
    }

    #[inline(always)]
    fn create_part(&self, kind: Kind, tokens: Range<usize>, range: TextRange) -> Part<'t> {
        let tokens = (tokens.start as u32, tokens.end as u32);
        Part { kind, range, tokens, source: self.source, tables: self.tables }
    }

    #[inline(always)]
    fn push_value(
        &mut self,
        part: Part,
        value: Result<Option<F::Value>, F::Error>,
    ) -> Result<(), FoldError<F::Error>> {
        let Part { kind, range, .. } = part;
        let add_location = |error| FoldError { error, kind, name: part.name().into(), range };
        let value = value.map_err(add_location)?;
        if let Some(arguments) = &mut self.arguments {
            arguments.push_element(part, value.is_some());
        }
        if let Some(value) = value {
            self.values.push(value);
            self.starts.push(part.tokens.0);
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Option<F::Value> {
        self.values.pop()
    }
}
