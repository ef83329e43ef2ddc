//! New text for ranges of the source, and its order.

use std::cmp::Reverse;

use pyrowan_parser::{TextRange, TextSize};

use crate::edits::InsertionSide;

/// New text for a range, which is empty for an insertion.
#[derive(Debug)]
pub(crate) struct Splice {
    pub(crate) range: TextRange,
    pub(crate) text: String,
    /// The index of the edit that it comes from, among the resolved edits.
    pub(crate) edit_index: usize,
    /// The comments in `range` that `text` does not contain, which move to a line above.
    pub(crate) displaced_comments: Vec<TextRange>,
    /// Whether several edits may each make this splice, of which one is applied.
    pub(crate) is_shared: bool,
    order: InsertionOrder,
}

/// The target of an insertion, which orders the insertions at one offset.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InsertionTarget {
    pub(crate) range: TextRange,
    pub(crate) nesting_depth: u32,
    /// New statements go outside of any text that is added to the statement itself.
    pub(crate) is_statement: bool,
}

/// The order of the splices at one offset. Inner targets are closed first, and opened last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum InsertionOrder {
    AfterTarget(Reverse<TextSize>, (u32, bool)),
    BeforeTarget(Reverse<TextSize>, Reverse<(u32, bool)>),
    Replacement,
    /// An empty target has to be opened before it is closed.
    AfterEmptyTarget((u32, bool)),
}

impl Splice {
    pub(crate) fn replace(edit_index: usize, range: TextRange, text: impl Into<String>) -> Splice {
        let order = InsertionOrder::Replacement;
        Splice {
            range,
            text: text.into(),
            edit_index,
            displaced_comments: Vec::new(),
            is_shared: false,
            order,
        }
    }

    pub(crate) fn insert(
        edit_index: usize,
        target: InsertionTarget,
        side: InsertionSide,
        offset: TextSize,
        text: String,
    ) -> Splice {
        let (range, rank) = (target.range, (target.nesting_depth, target.is_statement));
        let order = match side {
            InsertionSide::Before => {
                InsertionOrder::BeforeTarget(Reverse(range.end()), Reverse(rank))
            }
            InsertionSide::After if range.is_empty() => InsertionOrder::AfterEmptyTarget(rank),
            InsertionSide::After => InsertionOrder::AfterTarget(Reverse(range.start()), rank),
        };
        Splice { order, ..Splice::replace(edit_index, TextRange::empty(offset), text) }
    }

    pub(crate) fn with_displaced_comments(self, displaced_comments: Vec<TextRange>) -> Splice {
        Splice { displaced_comments, ..self }
    }
}

pub(crate) fn sort_splices(splices: &mut [Splice]) {
    let get_key = |splice: &Splice| (splice.range.start(), splice.range.end(), splice.order);
    splices.sort_by_key(get_key);
    // Later text for one target goes around earlier text. Statements keep their order.
    for group in splices.chunk_by_mut(|left, right| get_key(left) == get_key(right)) {
        if matches!(group[0].order, InsertionOrder::BeforeTarget(_, Reverse((_, false)))) {
            group.reverse();
        }
    }
}

/// Returns `range` of `source` with `splices` applied. They are sorted, disjoint and in `range`.
pub(crate) fn apply_splices(source: &str, range: TextRange, splices: &[Splice]) -> String {
    let new_length: usize = splices.iter().map(|splice| splice.text.len()).sum();
    let mut output = String::with_capacity(usize::from(range.len()) + new_length);
    let mut copied_end = range.start();
    for splice in splices {
        output.extend([&source[TextRange::new(copied_end, splice.range.start())], &splice.text]);
        copied_end = splice.range.end();
    }
    output + &source[TextRange::new(copied_end, range.end())]
}
