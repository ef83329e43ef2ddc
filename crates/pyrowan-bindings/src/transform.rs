//! Runs a transformer as a [`Folder`], so that it gets the same calls on a tree and during a parse.

use std::iter;

use pyrowan::{
    Folder, Kind, Node, ParseFoldError, Part, Source, TextRange, TextSize, Values,
    toolkit::ArgumentSelector,
};

use crate::context::ParserContext;

/// A user's transformer in the host language. A method returns `Ok(None)` to discard its value.
pub trait Transformer {
    /// A value of the host language.
    type Value;
    /// An exception of the host language.
    type Error;

    /// Whether punctuation and layout tokens are passed to [`Transformer::transform_node`] too.
    fn keeps_all_tokens(&self) -> bool;

    /// Whether the user defined a method for `kind`. Such a token is never omitted.
    fn has_method(&self, kind: Kind) -> bool;

    /// Returns the value for a child of an absent `[optional]`, such as Python's `None`.
    fn create_placeholder(&mut self) -> Self::Value;

    /// Computes the value of the token of `kind` at `range`.
    fn transform_token(
        &mut self,
        kind: Kind,
        range: TextRange,
    ) -> Result<Option<Self::Value>, Self::Error>;

    /// Computes the value of the node of `kind` at `range` from the values of its `children`.
    fn transform_node(
        &mut self,
        kind: Kind,
        range: TextRange,
        children: Values<Self::Value>,
    ) -> Result<Option<Self::Value>, Self::Error>;
}

/// Runs `transformer` bottom-up on `node`, which was parsed with `context`.
///
/// # Errors
/// The first error of `transformer`.
pub fn transform_node<T: Transformer>(
    context: &ParserContext,
    node: Node,
    transformer: T,
) -> Result<Option<T::Value>, T::Error> {
    let mut folder = TransformerFolder::new(context, transformer);
    let root = node.fold(&mut folder).map_err(|fold_error| fold_error.error)?;
    folder.finish(root)
}

/// Runs `transformer` while `source` is parsed with `context`, and builds no tree.
///
/// # Errors
/// The first syntax error, or the first error of `transformer`.
pub fn transform_source<T: Transformer>(
    context: &ParserContext,
    source: &Source,
    transformer: T,
) -> Result<Option<T::Value>, ParseFoldError<T::Error>> {
    let mut folder = TransformerFolder::new(context, transformer);
    let root = context.parser().parse_fold_source(source, &mut folder)?;
    // The root of a parse is a node, so its value is already computed.
    Ok(root.and_then(|root| match root.state {
        ChildState::Transformed(value) => value,
        ChildState::Deferred(_) => None,
    }))
}

struct TransformerFolder<'a, T: Transformer> {
    transformer: T,
    selector: ArgumentSelector<'a>,
    /// The end of the latest token that is not layout, which is where a visible range ends.
    code_end: TextSize,
    is_at_end_of_input: bool,
    arguments: Vec<T::Value>,
}

/// A folded child. A discarded one is kept, since it counts in the positions of labels.
struct Child<V> {
    kind: Kind,
    state: ChildState<V>,
}

enum ChildState<V> {
    /// A token that has no method. Only its parent determines whether it is retained.
    Deferred(TextRange),
    Transformed(Option<V>),
}

impl<'a, T: Transformer> TransformerFolder<'a, T> {
    fn new(context: &'a ParserContext, transformer: T) -> Self {
        TransformerFolder {
            selector: ArgumentSelector::new(context.tables(), transformer.keeps_all_tokens()),
            transformer,
            code_end: TextSize::new(0),
            is_at_end_of_input: false,
            arguments: Vec::new(),
        }
    }

    fn finish(mut self, root: Option<Child<T::Value>>) -> Result<Option<T::Value>, T::Error> {
        let Some(Child { kind, state }) = root else { return Ok(None) };
        match state {
            ChildState::Deferred(range) => self.transformer.transform_token(kind, range),
            ChildState::Transformed(value) => Ok(value),
        }
    }

    /// The equivalent of [`get_visible_range`](crate::get_visible_range) for the node at `range`.
    fn compute_visible_range(&self, range: TextRange) -> TextRange {
        let is_trimmed = self.code_end > range.start() && !self.is_at_end_of_input;
        if is_trimmed { TextRange::new(range.start(), self.code_end) } else { range }
    }
}

impl<'t, T: Transformer> Folder<'t> for TransformerFolder<'_, T> {
    type Value = Child<T::Value>;
    type Error = T::Error;

    fn collapses_rules(&self) -> bool {
        false
    }

    fn token(&mut self, token: Part<'t>) -> Result<Option<Self::Value>, T::Error> {
        let (kind, range) = (token.kind(), token.range());
        self.is_at_end_of_input = kind == Kind::ENDMARKER;
        if !kind.is_layout() {
            self.code_end = range.end();
        }
        let state = if self.transformer.has_method(kind) {
            ChildState::Transformed(self.transformer.transform_token(kind, range)?)
        } else {
            ChildState::Deferred(range)
        };
        Ok(Some(Child { kind, state }))
    }

    fn node(
        &mut self,
        node: Part<'t>,
        children: Values<Self::Value>,
    ) -> Result<Option<Self::Value>, T::Error> {
        let (kind, range) = (node.kind(), self.compute_visible_range(node.range()));
        let TransformerFolder { transformer, selector, arguments, .. } = self;
        let selected = selector.select(kind, children.as_slice().iter().map(|child| child.kind));
        // The value of a method for punctuation is a second argument, so its node does not collapse.
        let mut collapses = selected.collapses;
        for (child, role) in children.zip(&selected.children) {
            let placeholders = iter::repeat_with(|| transformer.create_placeholder());
            arguments.extend(placeholders.take(role.absent_before.into()));
            let value = match child.state {
                ChildState::Transformed(value) => value,
                ChildState::Deferred(range) if role.is_retained => {
                    transformer.transform_token(child.kind, range)?
                }
                ChildState::Deferred(_) => None,
            };
            collapses &= role.is_retained || value.is_none();
            arguments.extend(value);
        }
        let placeholders = iter::repeat_with(|| transformer.create_placeholder());
        arguments.extend(placeholders.take(selected.absent_at_end.into()));
        // The `fragment` around a start rule is not in the user's grammar, and has the rule's value.
        collapses |= kind == Kind::FRAGMENT && arguments.len() < 2 && !transformer.has_method(kind);
        let value = if collapses {
            arguments.pop()
        } else {
            transformer.transform_node(kind, range, arguments.drain(..))?
        };
        Ok(Some(Child { kind, state: ChildState::Transformed(value) }))
    }
}
