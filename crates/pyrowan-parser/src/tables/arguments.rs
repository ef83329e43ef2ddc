//! For each kind of node, a program that matches its children against the grammar's alternatives.

use std::borrow::Cow;

use pyrowan_tokenizer::Kind;

use crate::KindSet;

/// The data that [`ArgumentSelector`](crate::ArgumentSelector) runs.
#[derive(Debug, Default)]
pub struct ArgumentTables {
    /// The programs of all kinds of node, one after another.
    pub steps: Cow<'static, [ArgumentStep]>,
    /// For each kind from [`Kind::ERROR`] on, the index in `steps` at which its program ends.
    pub program_ends: Cow<'static, [u32]>,
    /// What [`ArgumentStep::Child`] refers to.
    pub kind_sets: Cow<'static, [KindSet]>,
    /// The kinds of node that can have several children of which a transformer gets only one.
    pub collapsible_kinds: KindSet,
}

/// One instruction of a program. A target is an index within the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentStep {
    /// Consumes a child of a kind in the set with this index. The flag is whether it is retained.
    Child(u32, bool),
    /// Continues with the next step, and with this target if that fails.
    Fork(u32),
    /// Continues with this target.
    Jump(u32),
    /// Adds the placeholders of an absent optional: their number without and with punctuation.
    Absent(u16, u16),
    /// Accepts if no child remains. The flag is whether one argument stands in for the node.
    Accept(bool),
}

impl ArgumentTables {
    /// Returns the program for nodes of `kind`. It is empty for a kind that no rule produces.
    pub fn get_program(&self, kind: Kind) -> &[ArgumentStep] {
        let index = usize::from(kind.0.wrapping_sub(Kind::ERROR.0));
        let Some(&end) = self.program_ends.get(index) else { return &[] };
        let start = index.checked_sub(1).map_or(0, |previous| self.program_ends[previous]);
        &self.steps[start as usize..end as usize]
    }
}
