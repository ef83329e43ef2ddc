//! What pgen derives from a grammar for error recovery.

use std::borrow::Cow;

use pyrowan_tokenizer::Kind;

use super::action::Row;
use crate::KindSet;

/// The recovery data that is not specific to one row.
#[derive(Clone, Debug)]
pub struct RecoveryTables {
    /// How to parse a block that follows an invalid line, if the grammar has blocks.
    pub error_block: Option<ErrorBlockStates>,
    /// The keywords that cannot occur inside brackets, so that a line that starts with one starts
    /// a statement: `return`, `def`.
    pub statement_keywords: KindSet,
    /// The tokens that start the header of a block: `if`, `def`, `else`.
    pub header_starts: KindSet,
    /// The tokens that continue a statement after one of its blocks: `elif`, `except`.
    pub clause_starts: KindSet,
    /// The keywords and operators that recovery may insert into a line, most plausible first.
    pub insertable_tokens: Cow<'static, [Kind]>,
}

/// How a rule resumes from one of its states when the rest of a line is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecoveryAction {
    /// The rule cannot resume, so an enclosing rule has to.
    Unwind,
    /// The state is in a header, and this state expects the header's block.
    AtBlock(Row),
    /// The rule is a recovery point, and this state follows the current line.
    AfterLine(Row),
    /// As `AfterLine`, in a rule that accepts lines up to the end of its block.
    InList(Row),
}

/// The states of an error node that ends with a block.
#[derive(Clone, Copy, Debug)]
pub struct ErrorBlockStates {
    /// Expects the block, from its `NEWLINE`.
    pub before_newline: Row,
    /// The block rule's own state that expects the `INDENT`.
    pub before_indent: Row,
    /// Finishes the error node.
    pub after_block: Row,
}
