//! One cell of the action table.

use pyrowan_tokenizer::Kind;

/// A row of the action table: a state of one rule, or a unit chain of rules.
pub type Row = u16;

/// The maximum number of rows in a table.
pub const MAX_ROWS: usize = 1 << 14;

/// What the engine does in some row, on some token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Consumes the token.
    Shift {
        /// The row to go to.
        next: Row,
        /// The token's kind, or that of the node that it makes alone.
        element: Kind,
    },
    /// Consumes the token as the first child of a new node.
    Enter {
        /// The row to go to.
        next: Row,
        /// The row to go to when the node is finished.
        return_state: Row,
        /// The token's kind.
        element: Kind,
    },
    /// Makes the child just finished the first of a new node, and consumes the token as the second.
    Extend {
        /// The row to go to.
        next: Row,
        /// The row to go to when the node is finished.
        return_state: Row,
        /// The token's kind.
        element: Kind,
    },
    /// As `Extend`, but leaves the token for the next row.
    Wrap {
        /// The row to go to.
        next: Row,
        /// The row to go to when the node is finished.
        return_state: Row,
    },
    /// Makes the child just finished the only one of a new node, without consuming the token.
    Promote {
        /// The row to go to.
        next: Row,
        /// The node's kind.
        node: Kind,
    },
    /// Consumes the token as the last child of the innermost node, and finishes that.
    Close {
        /// The node's kind.
        node: Kind,
        /// The token's kind, or that of the node that it makes alone.
        element: Kind,
    },
    /// Finishes the innermost node, without consuming the token.
    Reduce(Kind),
    /// Goes to a row, without consuming the token.
    Goto(Row),
    /// Runs one of two actions, selected by the [`Choice`](super::Choice) with this index.
    Choose(u16),
    /// The token is a soft keyword that is a name here.
    RemapToName,
    /// The parse is complete.
    Accept,
    /// The token is unexpected.
    Fail,
}

/// An [`Action`] as data for one instruction sequence that can do any of the first eight.
///
/// From the lowest bits up: the next row, flags, an argument, the token's element, and the change
/// in the number of frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(pub u64);

const CONSUMES_TOKEN: u8 = 1;
const FINISHES_NODE: u8 = 2;
const WRAPS_CHILD: u8 = 4;
const EXITS_LOOP: u8 = 8;

impl Cell {
    /// Encodes `action`.
    pub const fn new(action: Action) -> Cell {
        const NONE: Kind = Kind::EOF;
        let (next, argument, element, depth_delta, flags) = match action {
            Action::Shift { next, element } => (next, 0, element, 0_i8, CONSUMES_TOKEN),
            Action::Enter { next, return_state, element } => {
                (next, return_state, element, 1, CONSUMES_TOKEN)
            }
            Action::Extend { next, return_state, element } => {
                (next, return_state, element, 1, CONSUMES_TOKEN | WRAPS_CHILD)
            }
            Action::Wrap { next, return_state } => (next, return_state, NONE, 1, WRAPS_CHILD),
            Action::Promote { next, node } => (next, node.0, NONE, 0, WRAPS_CHILD | FINISHES_NODE),
            Action::Close { node, element } => {
                (0, node.0, element, -1, CONSUMES_TOKEN | FINISHES_NODE)
            }
            Action::Reduce(node) => (0, node.0, NONE, -1, FINISHES_NODE),
            Action::Goto(next) => (next, 0, NONE, 0, WRAPS_CHILD),
            Action::Choose(index) => (0, index, NONE, 0, EXITS_LOOP),
            Action::RemapToName => (1, 0, NONE, 0, EXITS_LOOP),
            Action::Accept => (2, 0, NONE, 0, EXITS_LOOP),
            Action::Fail => (3, 0, NONE, 0, EXITS_LOOP),
        };
        Cell(
            next as u64
                | (argument as u64) << 24
                | (element.0 as u64) << 40
                | (flags as u64) << 16
                | (depth_delta as u64) << 56,
        )
    }

    /// Decodes the action.
    #[inline]
    pub fn action(self) -> Action {
        let (next, argument, element) = (self.next_row(), self.argument(), self.element());
        if self.exits_loop() {
            return [Action::Choose(argument), Action::RemapToName, Action::Accept, Action::Fail]
                [usize::from(next)];
        }
        let (return_state, node) = (argument, Kind(argument));
        match (self.depth_delta(), self.consumes_token()) {
            (..0, true) => Action::Close { node, element },
            (..0, false) => Action::Reduce(node),
            (0, true) => Action::Shift { next, element },
            (0, false) if self.finishes_node() => Action::Promote { next, node },
            (0, false) => Action::Goto(next),
            (1.., true) if self.wraps_child() => Action::Extend { next, return_state, element },
            (1.., true) => Action::Enter { next, return_state, element },
            (1.., false) => Action::Wrap { next, return_state },
        }
    }

    #[inline(always)]
    pub(crate) fn next_row(self) -> Row {
        self.0 as Row
    }

    /// A return state to push, the kind of a node to finish, or a choice's index.
    #[inline(always)]
    pub(crate) fn argument(self) -> u16 {
        (self.0 >> 24) as u16
    }

    #[inline(always)]
    pub(crate) fn element(self) -> Kind {
        Kind((self.0 >> 40) as u16)
    }

    #[inline(always)]
    pub(crate) fn depth_delta(self) -> isize {
        (self.0 as i64 >> 56) as isize
    }

    #[inline(always)]
    pub(crate) fn pops_frame(self) -> bool {
        self.0.cast_signed() < 0
    }

    #[inline(always)]
    pub(crate) fn consumes_token(self) -> bool {
        self.has_flag(CONSUMES_TOKEN)
    }

    #[inline(always)]
    pub(crate) fn finishes_node(self) -> bool {
        self.has_flag(FINISHES_NODE)
    }

    /// Whether the action applies to the child that was finished last.
    #[inline(always)]
    pub(crate) fn wraps_child(self) -> bool {
        self.has_flag(WRAPS_CHILD)
    }

    /// Whether the action is one of the last four, which `next_row` distinguishes.
    #[inline(always)]
    pub(crate) fn exits_loop(self) -> bool {
        self.has_flag(EXITS_LOOP)
    }

    #[inline(always)]
    fn has_flag(self, flag: u8) -> bool {
        self.0 & u64::from(flag) << 16 != 0
    }
}
