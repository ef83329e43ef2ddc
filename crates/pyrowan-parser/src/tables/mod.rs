//! A grammar in the form that the engine runs. pgen writes it, and only generated code should
//! need its fields.
//!
//! A row of the action table is one of two things. A *state* is a state of one rule's automaton,
//! and that rule's frame is on top of the stack. A *unit chain* represents nested rules that all
//! began at the same token and have one child so far, such as the fifteen between `test` and a
//! name. The chain has no frames: one look-up finds the innermost rule that continues.

mod action;
mod arguments;
mod describe;
mod packed;
mod recovery;

use std::{
    borrow::Cow,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use pyrowan_tokenizer::{Kind, Lexicon};

pub use self::{
    action::{Action, Cell, MAX_ROWS, Row},
    arguments::{ArgumentStep, ArgumentTables},
    describe::join_alternatives,
    packed::{Base, PackedRow, expand},
    recovery::{ErrorBlockStates, RecoveryAction, RecoveryTables},
};
use crate::{ChildSelector, KindSet};

/// The version of this format. Generated code asserts it, and so does not compile with another.
pub const FORMAT: u32 = 2;

/// A list that is either generated or built at run time.
pub type List<T> = Cow<'static, [T]>;
/// A name that is either generated or built at run time.
pub type Name = Cow<'static, str>;

/// One language of a grammar: its rules, with their keywords and operators.
#[derive(Debug)]
pub struct Tables {
    /// Each token's spelling, by kind: `NAME`, `+` or `if`.
    pub tokens: List<Name>,
    /// Each node's name, by kind from [`Kind::ERROR`] on.
    pub nodes: List<Name>,
    /// The action for each token and row, at `token * rows.len() + row`.
    pub cells: List<Cell>,
    /// The one token that `&peek` tests for after a name, if there is just one. Names are too common
    /// for a choice, so they then have two more columns: before that token, and before any other.
    pub peek_after_name: Option<Kind>,
    /// What each row represents.
    pub rows: List<RowInfo>,
    /// What [`Action::Choose`] refers to.
    pub choices: List<Choice>,
    /// The rules. The first is the default start.
    pub rules: List<Rule>,
    /// The name of each guard that the grammar uses.
    pub guards: List<Name>,
    /// Keywords that are names wherever a guard is false, and that guard's index.
    pub conditional_keywords: List<(Kind, u16)>,
    /// Keywords that are names wherever no rule expects them.
    pub soft_keywords: KindSet,
    /// Each label's node, name and position, sorted by node.
    pub labels: List<(Kind, Name, ChildSelector)>,
    /// The state after the start rule.
    pub end_state: Row,
    /// The data for error recovery.
    pub recovery: RecoveryTables,
    /// The data that selects the children which a transformer gets.
    pub arguments: ArgumentTables,
    /// With `@token` or `@ignore`, the kind and regular expression of each token and of the trivia,
    /// in order of priority. It is empty if Python's tokenizer applies.
    pub token_patterns: List<(Kind, Name)>,
    /// The kinds that `@token` adds. They are numbered among the keywords and operators.
    pub declared_tokens: KindSet,
    /// Whether the grammar has rules for the inside of f-strings.
    pub splits_fstrings: bool,
    /// The tokenizer's form of `tokens`, made on first use.
    pub lexicon: OnceLock<Lexicon>,
}

/// A rule that a parse can start from.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The rule's name.
    pub name: Name,
    /// The row to start in.
    pub start: Row,
    /// Whether `start` is the rule's own first state, which needs a frame.
    pub has_frame: bool,
}

/// What a row represents, for error messages and recovery.
#[derive(Clone, Copy, Debug)]
pub enum RowInfo {
    /// A state that belongs to no rule, such as the one after the start rule.
    Synthetic,
    /// A state of a rule.
    State {
        /// The index of the rule.
        rule: u16,
        /// How the rule resumes after an error.
        recovery: RecoveryAction,
        /// The next token on the shortest path to the rule's end, or [`Kind::EOF`] at that end.
        completion: Kind,
        /// Whether the rule has consumed an `INDENT` and not yet its `DEDENT`.
        is_in_block: bool,
    },
    /// A unit chain: the row that remains without its innermost rule, and that rule's state.
    UnitChain(Row, Row),
}

/// Two actions, and the test that selects one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    /// The condition.
    pub test: Test,
    /// The action if `test` is true.
    pub then: Cell,
    /// The action if `test` is false.
    pub otherwise: Cell,
}

/// The condition of a [`Choice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    /// The token after the current one is in this set.
    Peek(KindSet),
    /// The guard with this index is true.
    Guard(u16),
}

impl Tables {
    /// The language's keywords and operators, for the tokenizer.
    ///
    /// # Panics
    /// If generated tables have `token_patterns`, and the feature `regex-tokens` is off.
    pub fn lexicon(&self) -> &Lexicon {
        self.lexicon.get_or_init(|| {
            if !self.token_patterns.is_empty() {
                let patterns: Vec<_> =
                    self.token_patterns.iter().map(|(kind, pattern)| (*kind, &**pattern)).collect();
                return Lexicon::from_patterns(&patterns).unwrap_or_else(|cause| panic!("{cause}"));
            }
            let literals = self.tokens.iter().zip(0..).skip(Kind::FIRST_LITERAL.0.into());
            Lexicon::new(literals.map(|(text, kind)| (&**text, Kind(kind))), self.splits_fstrings)
        })
    }

    /// A node's name, or a token's spelling in the grammar.
    pub fn name(&self, kind: Kind) -> Option<&str> {
        let name = match kind.0.checked_sub(Kind::ERROR.0) {
            Some(node) => self.nodes.get(usize::from(node)),
            None => self.tokens.get(usize::from(kind.0)),
        };
        name.map(|name| &**name)
    }

    /// The rule called `name`.
    pub fn rule(&self, name: &str) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.name == name)
    }

    /// The kind of the nodes called `name`.
    pub fn node_kind(&self, name: &str) -> Option<Kind> {
        self.nodes
            .iter()
            .position(|node| node == name)
            .map(|index| Kind(Kind::ERROR.0 + index as u16))
    }

    /// The kind of the token spelled `spelling`.
    pub fn token_kind(&self, spelling: &str) -> Option<Kind> {
        self.tokens.iter().position(|token| token == spelling).map(|index| Kind(index as u16))
    }

    /// Whether the grammar writes `kind` in quotes. Unlike [`Kind::is_literal`], this is false for a
    /// token that `@token` declares.
    pub fn is_literal(&self, kind: Kind) -> bool {
        kind.is_literal() && !self.declared_tokens.contains(kind)
    }

    /// Whether `kind` is a keyword.
    pub fn is_keyword(&self, kind: Kind) -> bool {
        (Kind::FIRST_LITERAL..Kind::ERROR).contains(&kind)
            && self.is_literal(kind)
            && self.name(kind).is_some_and(Lexicon::is_keyword)
    }

    /// The names and positions of the labels of the nodes of kind `node`.
    pub fn get_labels(&self, node: Kind) -> impl Iterator<Item = (&str, &ChildSelector)> {
        let first = self.labels.partition_point(|(kind, ..)| *kind < node);
        let labels = self.labels[first..].iter().take_while(move |(kind, ..)| *kind == node);
        labels.map(|(_, name, label)| (&**name, label))
    }

    /// The tokens that do not fail in `row`. For a rule's start, that is its first set.
    pub fn get_expected_tokens(&self, row: Row) -> KindSet {
        let rejections = [Action::Fail, Action::RemapToName].map(Cell::new);
        let tokens = (Kind::ENDMARKER.0..self.tokens.len() as u16).map(Kind);
        tokens.filter(|&token| !rejections.contains(&self.cell(row, token))).collect()
    }

    /// A function from a token's kind and the next token's to the index of its column in `cells`.
    #[inline]
    pub(crate) fn get_column_finder(&self) -> impl Fn(u8, u8) -> u32 + use<> {
        let (row_count, name_kind) = (self.rows.len() as u16, Kind::NAME.0 as u8);
        let (peeked, if_peeked, otherwise) = match self.peek_after_name {
            Some(peeked) => (peeked.0 as u8, self.tokens.len() as u8, self.tokens.len() as u8 + 1),
            None => (0, name_kind, name_kind),
        };
        move |token, next| {
            let name_column = if next == peeked { if_peeked } else { otherwise };
            u32::from(if token == name_kind { name_column } else { token }) * u32::from(row_count)
        }
    }

    /// The action in `row` on `token`.
    #[inline]
    pub fn cell(&self, row: Row, token: Kind) -> Cell {
        self.cells[usize::from(token.0) * self.rows.len() + usize::from(row)]
    }
}

/// Tables that a tree can keep, whether they are generated or loaded.
#[derive(Clone, Debug)]
pub enum SharedTables {
    /// Compiled into the program.
    Generated(&'static Tables),
    /// Built at run time.
    Loaded(Arc<Tables>),
}

impl Deref for SharedTables {
    type Target = Tables;

    #[inline]
    fn deref(&self) -> &Tables {
        match self {
            SharedTables::Generated(tables) => tables,
            SharedTables::Loaded(tables) => tables,
        }
    }
}
