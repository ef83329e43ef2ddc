//! Plans the edits of a scope, and tracks which edits apply.

use std::{
    cell::{Cell, RefCell},
    ops::Range,
};

use pyrowan_parser::{Node, TextRange, TextSize, ensure_sufficient_stack};

use crate::{
    comments::insert_displaced_comments,
    edits::InsertionSide,
    error::EditError,
    layout::Layout,
    nodes::{Composer, plan_node_removals},
    resolve::{Operation, ResolvedEdit},
    source::EditableSource,
    splice::{Splice, sort_splices},
    statements::{StatementEdit, plan_statement_edits},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum EditState {
    Pending,
    /// Its replacement is being built, so it does not apply to the nodes in that replacement.
    Active,
    Applied,
    Failed,
}

/// The edits of one scope, by how they become splices.
#[derive(Default)]
pub(super) struct ScopeEdits<'a> {
    pub(super) splices: Vec<Splice>,
    pub(super) statement_edits: Vec<StatementEdit>,
    pub(super) node_removals: Vec<(usize, Node<'a>)>,
}

pub(crate) struct EditPlanner<'a> {
    pub(super) source: &'a dyn EditableSource,
    pub(super) layout: Layout<'a>,
    pub(super) composer: Composer<'a>,
    pub(super) edits: &'a [ResolvedEdit<'a>],
    states: Vec<Cell<EditState>>,
    /// Pairs of an edit and the edit whose replacement does not contain it.
    omitted_edits: RefCell<Vec<(usize, usize)>>,
    errors: RefCell<Vec<(usize, EditError)>>,
    /// Whether an edit failed after its splices were made, so that planning has to be repeated.
    is_stale: Cell<bool>,
}

pub(crate) struct FilePlan {
    /// `None` if planning has to be repeated without the edits in `errors`.
    pub(crate) splices: Option<Vec<Splice>>,
    pub(crate) errors: Vec<(usize, EditError)>,
}

impl<'a> EditPlanner<'a> {
    pub(crate) fn new(
        source: &'a dyn EditableSource,
        layout: Layout<'a>,
        edits: &'a [ResolvedEdit<'a>],
        failed_edits: impl Iterator<Item = usize>,
        validates_all: bool,
    ) -> EditPlanner<'a> {
        let states = vec![Cell::new(EditState::Pending); edits.len()];
        failed_edits.for_each(|index| states[index].set(EditState::Failed));
        EditPlanner {
            source,
            layout,
            composer: Composer::new(source, layout, validates_all),
            edits,
            states,
            omitted_edits: RefCell::default(),
            errors: RefCell::default(),
            is_stale: Cell::new(false),
        }
    }

    pub(crate) fn plan_file(self) -> FilePlan {
        let whole_text = TextRange::up_to(TextSize::of(self.layout.text));
        let (splices, _) = self.plan_scope(0..self.edits.len(), whole_text);
        for (inner_index, outer_index) in self.omitted_edits.take() {
            if self.states[inner_index].get() == EditState::Pending
                && self.states[outer_index].get() != EditState::Failed
            {
                self.mark_failed(
                    inner_index,
                    EditError::Overlap(
                        self.edits[outer_index].range,
                        self.edits[inner_index].range,
                    ),
                );
            }
        }
        FilePlan { splices: (!self.is_stale.get()).then_some(splices), errors: self.errors.take() }
    }

    fn mark_failed(&self, edit_index: usize, error: EditError) {
        let old_state = self.states[edit_index].replace(EditState::Failed);
        self.is_stale.set(self.is_stale.get() || old_state == EditState::Applied);
        if old_state != EditState::Failed {
            self.errors.borrow_mut().push((edit_index, error));
        }
    }

    /// Plans the edits at `indices`, whose splices have to lie within `bounds`. Returns the sorted
    /// splices, and the displaced comments that have no line within `bounds`.
    pub(super) fn plan_scope(
        &self,
        indices: Range<usize>,
        bounds: TextRange,
    ) -> (Vec<Splice>, Vec<TextRange>) {
        let mut scope = ScopeEdits::default();
        let mut index = indices.start;
        while index < indices.end {
            let is_applied = self.plan_edit(index, bounds, &mut scope);
            let next = if is_applied { self.edits[index].subtree_end } else { index + 1 };
            if is_applied {
                self.plan_omitted_edits(index, bounds, &mut scope);
            }
            index = next;
        }

        let ScopeEdits { mut splices, mut statement_edits, node_removals } = scope;
        let removals = plan_node_removals(self.source, self.layout, &node_removals);
        splices.extend(removals.splices);
        for (edit_index, range) in removals.emptied_statements {
            let span = self.layout.find_statements(range);
            statement_edits.extend(span.map(|span| StatementEdit::remove(edit_index, span, true)));
        }
        let errors = plan_statement_edits(self.source, self.layout, &statement_edits, &mut splices);
        errors
            .into_iter()
            .chain(removals.errors)
            .for_each(|(index, error)| self.mark_failed(index, error));

        sort_splices(&mut splices);
        // Two edits in one `{value=}` field both preserve its label.
        splices.dedup_by(|right, left| right.is_shared && left.range == right.range);
        let mut previous_range = TextRange::empty(bounds.start());
        splices.retain(|splice| {
            let is_valid =
                previous_range.end() <= splice.range.start() && splice.range.end() <= bounds.end();
            if is_valid {
                previous_range = splice.range;
            } else {
                let other =
                    if bounds.contains_range(splice.range) { previous_range } else { bounds };
                self.mark_failed(splice.edit_index, EditError::Overlap(other, splice.range));
            }
            is_valid
        });
        let comments = insert_displaced_comments(&self.layout, &mut splices, bounds.start());
        (splices, comments)
    }

    /// Handles the edits inside the target of the edit `outer_index` that its replacement omits.
    pub(super) fn plan_omitted_edits(
        &self,
        outer_index: usize,
        bounds: TextRange,
        scope: &mut ScopeEdits<'a>,
    ) {
        let (outer_range, mut index) = (self.edits[outer_index].range, outer_index + 1);
        while index < self.edits[outer_index].subtree_end {
            let (edit, state) = (&self.edits[index], self.states[index].get());
            let is_at_boundary = match edit.operation {
                Operation::InsertText(InsertionSide::After) => {
                    edit.range.end() == outer_range.end()
                }
                Operation::InsertText(_)
                | Operation::InsertStatements { side: InsertionSide::Before, .. } => {
                    edit.range.start() == outer_range.start()
                }
                _ => false,
            } || edit.range.is_empty()
                && [outer_range.start(), outer_range.end()].contains(&edit.range.start());
            if state == EditState::Pending && is_at_boundary {
                self.plan_edit(index, bounds, scope);
            } else if state == EditState::Pending {
                self.omitted_edits.borrow_mut().push((index, outer_index));
            }
            index = if state == EditState::Applied { edit.subtree_end } else { index + 1 };
        }
    }

    /// Runs `build` with the edit marked as active. Returns `None` if the edit does not apply.
    pub(super) fn run_edit<T>(
        &self,
        index: usize,
        build: impl FnOnce() -> Result<T, EditError>,
    ) -> Option<T> {
        let state = &self.states[index];
        if matches!(state.get(), EditState::Failed | EditState::Active) {
            return None;
        }
        let old_state = state.replace(EditState::Active);
        let result =
            if self.edits[index].subtree_end > index + 1 || self.edits[index].fragments.len() > 1 {
                ensure_sufficient_stack(build)
            } else {
                build()
            };
        state.set(if result.is_ok() { EditState::Applied } else { old_state });
        result.map_err(|error| self.mark_failed(index, error)).ok()
    }
}
