//! The list of edits that a user builds.

use pyrowan_parser::{EditTarget, TextRange};

use crate::replacement::{Replacement, TargetRef};

/// Changes to one parsed source. `Parsed::rewrite` applies them.
///
/// A target is a range of the text, or a node, token or view of either tree. A node stands for its
/// [code](pyrowan_parser::Node::code_range), without the line end and comments after it. New text
/// may have any line ends: they are converted to the file's. The order of the edits matters only
/// among insertions at the same target.
///
/// The methods for statements also take a block or a file, for all of its statements.
///
/// ```
/// use pyrowan::{Edits, node};
///
/// let parsed = pyrowan::parse("if not double(a + b):  # rare\r\n    stop()\r\n");
/// let call = parsed.root().find_all(node::CALL).next().unwrap();
/// let argument = call.field("arguments").unwrap();
/// let mut edits = Edits::new();
/// edits.replace(&call, [argument.into(), " * 2 or ready".into()]);
/// assert_eq!(
///     parsed.rewrite(&edits).unwrap(),
///     "if not ((a + b) * 2 or ready):  # rare\r\n    stop()\r\n",
/// );
/// ```
#[derive(Clone, Debug, Default)]
pub struct Edits(pub(crate) Vec<Edit>);

#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub(crate) action: Action,
    pub(crate) target: TargetRef,
    pub(crate) replacement: Replacement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Replace,
    Insert(InsertionSide),
    ReplaceStatement,
    InsertStatement(InsertionSide),
    AddImport,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum InsertionSide {
    Before,
    After,
}

impl Edits {
    /// Creates an empty list.
    pub fn new() -> Edits {
        Edits::default()
    }

    /// Returns the number of edits.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no edits.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Replaces `target` with `code`.
    ///
    /// If `target` is a node, the new tree is the old tree with `code` in the node's position:
    /// parentheses, spaces and indentation are added where they are needed, and the comments that
    /// `code` does not contain move above its line. If `target` is a range, exactly those bytes are
    /// replaced.
    pub fn replace(
        &mut self,
        target: &impl EditTarget,
        code: impl Into<Replacement>,
    ) -> &mut Edits {
        self.push(Action::Replace, target, code.into())
    }

    /// Removes `target`.
    ///
    /// If `target` is a node, its separator or introducing token is removed too, such as the `,` of
    /// an argument or the `->` of an annotation, and its comments stay. If `target` is a range,
    /// exactly those bytes are removed.
    pub fn remove(&mut self, target: &impl EditTarget) -> &mut Edits {
        self.push(Action::Replace, target, Replacement::default())
    }

    /// Inserts `text` directly before `target`. Where several targets start together, the text for
    /// the outermost comes first. At one target, later text goes in front of earlier text.
    pub fn insert_before(
        &mut self,
        target: &impl EditTarget,
        text: impl Into<Replacement>,
    ) -> &mut Edits {
        self.push(Action::Insert(InsertionSide::Before), target, text.into())
    }

    /// Inserts `text` directly after `target`. Where several targets end together, the text for the
    /// outermost comes last. At one target, later text goes behind earlier text.
    pub fn insert_after(
        &mut self,
        target: &impl EditTarget,
        text: impl Into<Replacement>,
    ) -> &mut Edits {
        self.push(Action::Insert(InsertionSide::After), target, text.into())
    }

    /// Replaces `statement`, with the comments inside it, by `code` at its indentation. Decorators
    /// stay if `code` starts with a definition, and are otherwise removed.
    pub fn replace_statement(
        &mut self,
        statement: &impl EditTarget,
        code: impl Into<Replacement>,
    ) -> &mut Edits {
        self.push(Action::ReplaceStatement, statement, code.into())
    }

    /// Inserts `code` on its own lines above `statement`, its decorators and its comments. If
    /// `statement` does not start its line, a simple statement is joined to it with `;`, and other
    /// code splits the line. An import before the root is added as by [`Edits::add_import`].
    pub fn insert_statement_before(
        &mut self,
        statement: &impl EditTarget,
        code: impl Into<Replacement>,
    ) -> &mut Edits {
        self.push(Action::InsertStatement(InsertionSide::Before), statement, code.into())
    }

    /// Inserts `code` on its own lines below `statement`. If `statement` shares its line, a simple
    /// statement is joined to it with `;`, and other code splits the line.
    pub fn insert_statement_after(
        &mut self,
        statement: &impl EditTarget,
        code: impl Into<Replacement>,
    ) -> &mut Edits {
        self.push(Action::InsertStatement(InsertionSide::After), statement, code.into())
    }

    /// Removes `statement` with its decorators, and with its `;` or else its whole lines. The
    /// comments above it stay. A block that would become empty gets a `pass`.
    pub fn remove_statement(&mut self, statement: &impl EditTarget) -> &mut Edits {
        self.push(Action::ReplaceStatement, statement, Replacement::default())
    }

    /// Adds `import_statement`, such as `"import re"`, below the shebang, the docstring and the
    /// imports that start the file. Names that the module already imports are left out.
    pub fn add_import(&mut self, import_statement: impl Into<String>) -> &mut Edits {
        self.push(Action::AddImport, &TextRange::default(), import_statement.into().into())
    }

    fn push(
        &mut self,
        action: Action,
        target: &impl EditTarget,
        replacement: Replacement,
    ) -> &mut Edits {
        self.0.push(Edit { action, target: TargetRef::new(target), replacement });
        self
    }
}
