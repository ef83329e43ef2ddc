//! The state of a lowering, and the operations that every `visit_` method uses.

use std::{marker::PhantomData, mem};

use bumpalo::{Bump as Arena, collections::Vec as ArenaVec};
use pyrowan_parser::{
    ChildTest, FieldCursor, Fields, Node, RepeatedField, TextRange, TextSize,
    ensure_sufficient_stack,
};
use pyrowan_syntax::{Diagnostics, ErrorKind, Feature, SyntaxError, ValidationErrorKind};

use super::{allocator::Allocator, context::Context};
use crate::nodes::{Expr, ExprContext, Invalid, Stmt};

/// The maximum nesting depth of expressions. `a + b + ...` is as deep as it is long.
pub const MAX_DEPTH: u32 = 100_000;

/// What [`Lowering::build`] returns in place of every node when only validating.
static PLACEHOLDER: Invalid =
    Invalid { range: TextRange::empty(TextSize::new(0)), values: &[], body: &[] };

/// Lowers and validates the nodes of one tree.
pub struct Lowering<'a, M = Checked> {
    pub(super) allocator: Allocator<'a>,
    pub(super) diagnostics: Diagnostics,
    pub(super) context: Context<'a>,
    pub(super) checked: CheckedState<'a>,
    mode: PhantomData<M>,
}

/// The state that only the [`Checked`] mode needs.
#[derive(Default)]
pub(super) struct CheckedState<'a> {
    pub(super) hooks: Option<&'a dyn Hooks>,
    pub(super) is_validating_only: bool,
    pub(super) is_lowering_whole_tree: bool,
    /// The number of [`Invalid`] nodes so far.
    pub(super) invalid_count: usize,
    /// The first node that had no abstract form.
    pub(super) first_unsupported: Option<Box<SyntaxError>>,
}

/// Lets a user lower some nodes, such as a dialect's, and leave the rest to [`Lowering`].
pub trait Hooks {
    /// Returns the abstract form of the statement `node`, or `None` for the default lowering.
    fn stmt<'a>(&self, _lowering: &mut Lowering<'a>, _node: Node<'a>) -> Option<Stmt<'a>> {
        None
    }

    /// Returns the abstract form of the expression `node`, which is not a target, or `None` for the
    /// default lowering.
    fn expr<'a>(&self, _lowering: &mut Lowering<'a>, _node: Node<'a>) -> Option<Expr<'a>> {
        None
    }

    /// Returns the abstract form of `node`, a dialect's expression that is assigned to or deleted.
    fn target<'a>(
        &self,
        _lowering: &mut Lowering<'a>,
        _node: Node<'a>,
        _ctx: ExprContext,
    ) -> Option<Expr<'a>> {
        None
    }
}

/// Selects, at compile time, what the `visit_` methods do. They are instantiated once per mode.
pub trait Mode: Sized + 'static {
    /// Whether the tree can have error nodes, a dialect's nodes or hooks.
    const IS_CHECKED: bool;
    /// Whether abstract nodes can be allocated.
    const CAN_BUILD: bool;

    /// Returns `lowering` if this mode is [`Checked`].
    fn as_checked<'l, 'a>(lowering: &'l mut Lowering<'a, Self>) -> Option<&'l mut Lowering<'a>>;
}

/// The mode for any tree. It verifies a node's children before it reads them.
pub struct Checked;

/// The mode for a tree or statement that Python's own grammar produced without errors.
pub(super) struct Trusted<const CAN_BUILD: bool>;

impl Mode for Checked {
    const IS_CHECKED: bool = true;
    const CAN_BUILD: bool = true;

    #[inline(always)]
    fn as_checked<'l, 'a>(lowering: &'l mut Lowering<'a>) -> Option<&'l mut Lowering<'a>> {
        Some(lowering)
    }
}

impl<const CAN_BUILD: bool> Mode for Trusted<CAN_BUILD> {
    const IS_CHECKED: bool = false;
    const CAN_BUILD: bool = CAN_BUILD;

    #[inline(always)]
    fn as_checked<'l, 'a>(_: &'l mut Lowering<'a, Self>) -> Option<&'l mut Lowering<'a>> {
        None
    }
}

impl<'a, M: Mode> Lowering<'a, M> {
    #[inline(always)]
    pub(super) fn from_parts(
        allocator: Allocator<'a>,
        diagnostics: Diagnostics,
        context: Context<'a>,
    ) -> Self {
        let checked = CheckedState::default();
        Lowering { allocator, diagnostics, context, checked, mode: PhantomData }
    }

    /// Runs `lower` on this lowering's state, with the methods of `OtherMode`.
    #[inline(never)]
    pub(super) fn run_in_mode<OtherMode: Mode, T>(
        &mut self,
        lower: impl FnOnce(&mut Lowering<'a, OtherMode>) -> T,
    ) -> T {
        let (arena, version) = (self.get_arena(), self.diagnostics.version);
        let mut other = Lowering {
            allocator: mem::replace(&mut self.allocator, Allocator::new(arena)),
            diagnostics: mem::replace(&mut self.diagnostics, Diagnostics::new(version)),
            context: self.context.clone(),
            checked: mem::take(&mut self.checked),
            mode: PhantomData,
        };
        let lowered = lower(&mut other);
        let Lowering { allocator, diagnostics, context, checked, .. } = other;
        *self = Lowering { allocator, diagnostics, context, checked, mode: PhantomData };
        lowered
    }

    /// Destructures `node`, which must be of the kind that `F` is for.
    #[inline(always)]
    pub(super) fn read_fields<F: Fields<'a>>(&self, node: Node<'a>) -> F {
        debug_assert!(M::IS_CHECKED || node.kind() == F::KIND, "wrong fields for {node:?}");
        F::read(node, M::IS_CHECKED)
    }

    /// Returns the children of `node` that are nodes, where each is last or followed by a token.
    #[inline(always)]
    pub(super) fn read_child_nodes(&self, node: Node<'a>) -> RepeatedField<'a> {
        FieldCursor::new(node, M::IS_CHECKED).select_remaining(ChildTest::IsNode, true)
    }

    /// Returns whether `node` needs the [`Checked`] mode's extra steps before its `visit_` method.
    #[inline(always)]
    pub(super) fn needs_checks(&self, node: Node<'a>) -> bool {
        M::IS_CHECKED
            && (self.context.has_unverified_nodes
                || self.checked.hooks.is_some()
                || node.has_error_start())
    }

    /// Returns whether abstract nodes are allocated. If not, the results of lowering are
    /// placeholders, so validation has to inspect the concrete tree.
    #[inline(always)]
    pub(super) fn is_building(&self) -> bool {
        M::CAN_BUILD && !(M::IS_CHECKED && self.checked.is_validating_only)
    }

    #[inline(always)]
    pub(super) fn get_arena(&self) -> &'a Arena {
        self.allocator.arena
    }

    /// Allocates the result of `create_node`, and returns the `Expr`, `Stmt` or `Pattern` for it.
    #[inline(always)]
    pub(super) fn build<T: 'a, Handle>(&self, create_node: impl FnOnce() -> T) -> Handle
    where
        Handle: From<&'a T> + From<&'a Invalid<'a>>,
    {
        if self.is_building() {
            Handle::from(&*self.get_arena().alloc(create_node()))
        } else {
            Handle::from(&PLACEHOLDER)
        }
    }

    /// Returns the range of `node` for a struct that is not created through [`Lowering::build`].
    #[inline(always)]
    pub(super) fn get_range_if_building(&self, node: Node<'a>) -> TextRange {
        if self.is_building() { node.range() } else { TextRange::default() }
    }

    /// Applies `lower_item` to each of `items`, and returns the results as a slice in the arena.
    #[inline(always)]
    pub(super) fn lower_list<T>(
        &mut self,
        items: impl Iterator<Item = Node<'a>> + Clone,
        lower_item: impl FnMut(&mut Self, Node<'a>) -> T,
    ) -> &'a [T] {
        let item_count = if self.is_building() { items.clone().count() } else { 0 };
        self.lower_counted_list(items, item_count, lower_item)
    }

    /// As [`Lowering::lower_list`], for a caller that has already counted the `items`.
    #[inline(always)]
    pub(super) fn lower_counted_list<T>(
        &mut self,
        mut items: impl Iterator<Item = Node<'a>>,
        item_count: usize,
        mut lower_item: impl FnMut(&mut Self, Node<'a>) -> T,
    ) -> &'a [T] {
        if !self.is_building() {
            for item in items {
                lower_item(self, item);
            }
            &[]
        } else if item_count == 0 {
            &[]
        } else {
            self.get_arena().alloc_slice_fill_with(
                item_count,
                #[inline(always)]
                |_| lower_item(self, items.next().expect("`item_count` is the number of items")),
            )
        }
    }

    /// Returns an empty list for [`Lowering::push_item`], with the capacity that `count_items` gives.
    #[inline(always)]
    pub(super) fn create_list<T>(&self, count_items: impl FnOnce() -> usize) -> ArenaVec<'a, T> {
        let capacity = if self.is_building() { count_items() } else { 0 };
        ArenaVec::with_capacity_in(capacity, self.get_arena())
    }

    /// Appends `item` to `list`, unless this lowering only validates.
    #[inline(always)]
    pub(super) fn push_item<T>(&self, list: &mut ArenaVec<'a, T>, item: T) {
        if self.is_building() {
            list.push(item);
        }
    }

    /// Records that the source uses `feature` at `range`.
    #[inline(always)]
    pub(super) fn require_feature(&mut self, feature: Feature, range: TextRange) {
        if !self.is_suppressing_diagnostics() {
            self.diagnostics.require_feature(feature, range);
        }
    }

    #[inline(always)]
    pub(super) fn report_error(&mut self, kind: ValidationErrorKind, range: TextRange) {
        if !self.is_suppressing_diagnostics() {
            self.diagnostics.add_error(kind, range);
        }
    }

    /// In a statement with a syntax error, any other diagnostic could be a consequence of it.
    #[inline(always)]
    fn is_suppressing_diagnostics(&self) -> bool {
        M::IS_CHECKED && self.context.is_in_damaged_statement
    }

    /// Runs `lower_node` one level deeper, or returns `None` if `node` is past [`MAX_DEPTH`].
    #[inline(always)]
    pub(super) fn run_nested<T>(
        &mut self,
        node: Node<'a>,
        lower_node: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        // Checking the stack is slow, so only every eighth level does it.
        self.context.depth += 1;
        let lowered = if self.context.depth.is_multiple_of(8) {
            self.run_with_stack_check(node, lower_node)
        } else {
            Some(lower_node(self))
        };
        self.context.depth -= 1;
        lowered
    }

    #[cold]
    fn run_with_stack_check<T>(
        &mut self,
        node: Node<'a>,
        lower_node: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if self.context.depth <= MAX_DEPTH {
            return Some(ensure_sufficient_stack(|| lower_node(self)));
        }
        // The siblings of `node` are too deep as well, and need no errors of their own.
        let too_deep = ValidationErrorKind::TooDeep(MAX_DEPTH);
        let last_kind = self.diagnostics.errors.last().map(|error| &error.kind);
        if last_kind != Some(&ErrorKind::from(too_deep.clone())) {
            self.report_error(too_deep, TextRange::empty(node.range().start()));
        }
        None
    }

    /// Returns an [`Invalid`] node without children in place of `node`.
    #[cold]
    pub(super) fn build_invalid<Handle: From<&'a Invalid<'a>>>(
        &mut self,
        node: Node<'a>,
    ) -> Handle {
        self.checked.invalid_count += 1;
        self.build(|| Invalid { range: node.code_range(), values: &[], body: &[] })
    }
}
