//! Finished code, with what is known about its syntax.

use std::borrow::Cow;

use pyrowan_parser::{Kind, Node, TextRange, Viewable};
use pyrowan_syntax::{node, view};

/// A replacement, or a copy of some source with the edits inside it applied.
pub(crate) struct Code<'a> {
    pub(crate) text: Cow<'a, str>,
    pub(crate) form: CodeForm,
    /// The comments of the source that the edits inside it have displaced.
    pub(crate) displaced_comments: Vec<TextRange>,
}

impl<'a> Code<'a> {
    pub(crate) fn new(text: impl Into<Cow<'a, str>>, form: CodeForm) -> Code<'a> {
        Code { text: text.into(), form, displaced_comments: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CodeForm {
    /// An expression of Python or a dialect.
    Expression(PrecedenceKey),
    /// Any other code that has to stay one node.
    Node,
    /// Statements. The lines after the first have `indentation`.
    Statements { indentation: String, leading_trivia: LeadingTrivia },
    /// A clause or a decorator. The lines after the first have `indentation`.
    Clause { indentation: String },
    /// A keyword or an operator.
    Token,
    /// Code that is inserted as it is, such as a parameter or several arguments.
    Verbatim,
}

/// What precedes some statements in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LeadingTrivia {
    /// The comment on the header's line, if the statements start its block.
    pub(crate) header_comment: Option<TextRange>,
    pub(crate) blank_line_count: usize,
}

impl CodeForm {
    /// Whether a name may be invalid in this code's position, so that the code is inlined into the
    /// template.
    pub(crate) fn can_be_inlined(&self) -> bool {
        matches!(self, CodeForm::Verbatim | CodeForm::Clause { .. })
    }
}

/// All that the need for parentheses depends on: an expression's kind and its operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PrecedenceKey {
    pub(crate) kind: Kind,
    operator: Option<Kind>,
}

impl PrecedenceKey {
    pub(crate) const NAME: PrecedenceKey =
        PrecedenceKey { kind: node::NAME, operator: Some(Kind::NAME) };

    /// Returns `None` if `node`, of Python's grammar or a dialect's, is not an expression.
    pub(crate) fn from_node(node: Node) -> Option<PrecedenceKey> {
        let expression = node.view::<view::Expr<_>>()?;
        let operator = node.children().take(2).map(Node::kind).find(|kind| kind.is_token());
        (!matches!(expression, view::Expr::Error(_)))
            .then_some(PrecedenceKey { kind: node.kind(), operator })
    }
}

/// One fragment of a replacement, ready to be joined with the others.
pub(crate) enum RenderedFragment<'a> {
    Text(&'a str),
    Source {
        code: Code<'a>,
        /// The range of its tokens.
        range: TextRange,
        /// `range` with the comments that were copied along.
        copied_range: TextRange,
    },
}
