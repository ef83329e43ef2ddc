//! Parses new code in the position of a node, with the statement around it.

use pyrowan_parser::{Node, TextRange, TextSize, Viewable};
use pyrowan_syntax::{node, view};

use crate::{
    layout::{Layout, TokenIndices},
    source::{EditableSource, Snippet, VersionFamily},
    statements::is_statement,
};

/// A header under which indented statements parse.
pub(super) const BLOCK_HEADER: &str = "if 1:\n";
pub(super) const EXPRESSION_RULE: &str = "expr";
pub(super) const STATEMENTS_RULE: &str = "file_input";

/// A position for new code: a node of the source, or a placeholder in a template.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub(crate) layout: Layout<'a>,
    /// The node, or the first of several siblings.
    pub(crate) node: Node<'a>,
    pub(crate) range: TextRange,
    /// The start rule of the tree, unless it is the source's.
    pub(crate) rule: Option<&'static str>,
}

/// The text around a slot that is parsed with new code.
pub(super) struct SlotContext<'a> {
    slot: Slot<'a>,
    header: String,
    range: TextRange,
    pub(super) rule: Option<&'static str>,
}

/// Code that was parsed in its context.
pub(super) struct TrialParse {
    pub(super) snippet: Snippet,
    /// The code in the snippet's text, with the parentheses that were added.
    pub(super) range: TextRange,
    pub(super) parenthesis_count: usize,
}

/// The position of the code of a [`TrialParse`] in the new tree.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TrialResult {
    /// It is one node, in the old node's position.
    Exact,
    /// It is several children of the old node's parent, as `a=1, b=2` is.
    InParent,
    /// It has changed the tree around it.
    ChangedTree,
}

impl<'a> SlotContext<'a> {
    pub(super) fn new(slot: Slot<'a>) -> SlotContext<'a> {
        let layout = slot.layout;
        let whole_text = TextRange::up_to(TextSize::of(layout.text));
        let mut context =
            SlotContext { slot, header: String::new(), range: whole_text, rule: slot.rule };
        if !layout.has_python_kinds {
            return context;
        }
        if let Some(fstring) = layout.find_enclosing_fstring(slot.range) {
            (context.range, context.rule) = (fstring, Some(EXPRESSION_RULE));
        } else if let Some(statement) =
            slot.node.ancestors().skip(1).find(|&node| is_statement(node))
        {
            (context.range, context.rule) = (statement.code_range(), Some(STATEMENTS_RULE));
            let indentation = layout.get_indentation(statement.token_indices().start);
            if !indentation.is_empty() {
                context.header = [BLOCK_HEADER, indentation].concat();
            }
        }
        context
    }

    /// Converts an offset of the slot's tree, at or before the slot, to one in the text of a trial
    /// parse.
    pub(super) fn convert_offset(&self, offset: TextSize) -> TextSize {
        TextSize::of(&self.header) + offset.checked_sub(self.range.start()).unwrap_or_default()
    }

    /// Parses the context with `code` in the slot. Returns `None` if that adds an error.
    pub(super) fn parse(
        &self,
        source: &dyn EditableSource,
        code: &str,
        family: VersionFamily,
    ) -> Option<Snippet> {
        let (text, slot_range) = (self.slot.layout.text, self.slot.range);
        let before = &text[TextRange::new(self.range.start(), slot_range.start())];
        let after = &text[TextRange::new(slot_range.end(), self.range.end())];
        let parse = |code: &str| {
            source.parse_snippet(&[&self.header, before, code, after].concat(), self.rule, family)
        };
        let snippet = parse(code)?;
        let has_no_new_errors = || {
            family == VersionFamily::Same
                && parse(&text[slot_range])
                    .is_some_and(|old| snippet.error_count <= old.error_count)
        };
        (snippet.error_count == 0 || has_no_new_errors()).then_some(snippet)
    }

    /// Finds the fewest parentheses with which `code` parses in the slot and changes nothing else.
    /// `add_spaces` separates a candidate from the tokens next to it.
    pub(super) fn find_valid_trial(
        &self,
        source: &dyn EditableSource,
        code: &str,
        add_spaces: impl Fn(String) -> String,
    ) -> Option<TrialParse> {
        let slot_node = self.slot.node;
        let is_operand = !self.slot.layout.has_python_kinds
            || slot_node.view::<view::Expr<_>>().is_some()
            || slot_node.view::<view::Pattern<_>>().is_some();
        VersionFamily::ALL.into_iter().find_map(|family| {
            let mut fallback = None;
            // A tuple needs two pairs in `with ((a, b)):`.
            for parenthesis_count in 0..=2 {
                let candidate = add_spaces(parenthesize(code, parenthesis_count));
                let Some(snippet) = self.parse(source, &candidate, family) else { continue };
                let start = self.convert_offset(self.slot.range.start());
                let range = TextRange::at(start, TextSize::of(&candidate));
                let trial = TrialParse { snippet, range, parenthesis_count };
                match self.classify_trial(&trial) {
                    TrialResult::Exact => return Some(trial),
                    TrialResult::InParent if parenthesis_count > 0 => {}
                    TrialResult::InParent if is_operand => fallback = Some(trial),
                    TrialResult::InParent => return Some(trial),
                    TrialResult::ChangedTree => {}
                }
            }
            fallback
        })
    }

    fn classify_trial(&self, trial: &TrialParse) -> TrialResult {
        let (slot, indices) = (self.slot, TokenIndices::default());
        let layout = Layout::new(&trial.snippet.tree, &indices, slot.layout.has_python_kinds);
        let Some(old_parent) = find_container(&slot.layout, slot.node, slot.range) else {
            return TrialResult::Exact;
        };
        let is_in_position = |tokens: std::ops::Range<usize>| {
            let node = find_node_with_tokens(&layout, tokens);
            let parent = node.and_then(|node| find_container(&layout, node, node.code_range()));
            parent.is_some_and(|parent| parent.kind() == old_parent.kind())
        };
        let tokens = find_code_tokens(&layout, trial.range);
        let is_within_range = !tokens.is_empty()
            && trial.range.contains_range(
                layout.tokens.range(tokens.start).cover(layout.tokens.range(tokens.end - 1)),
            );
        if !is_within_range {
            return TrialResult::ChangedTree;
        }
        // The parentheses of `with (a):` belong to the statement.
        if is_in_position(tokens.clone())
            || trial.parenthesis_count > 0 && is_in_position(tokens.start + 1..tokens.end - 1)
        {
            return TrialResult::Exact;
        }

        let old_range = old_parent.code_range().cover(slot.range);
        let new_range = TextRange::new(
            self.convert_offset(old_range.start()),
            trial.range.end() + (old_range.end() - slot.range.end()),
        );
        let parent_tokens = find_code_tokens(&layout, new_range);
        let Some(parent) = find_node_with_tokens(&layout, parent_tokens) else {
            return TrialResult::ChangedTree;
        };
        let same_range =
            parent.ancestors().take_while(|node| node.code_range() == parent.code_range());
        let was_group = layout.has_python_kinds && old_parent.kind() == node::GROUP;
        if was_group && matches!(parent.kind(), node::TUPLE | node::GENERATOR) {
            TrialResult::Exact
        } else if slot.node.is_token()
            || same_range.map(Node::kind).any(|kind| kind == old_parent.kind())
        {
            TrialResult::InParent
        } else {
            TrialResult::ChangedTree
        }
    }
}

pub(super) fn parenthesize(code: &str, count: usize) -> String {
    [&"(".repeat(count), code, &")".repeat(count)].concat()
}

/// Returns the nearest node above `node` that is a statement, is the root, or exceeds `range`.
fn find_container<'t>(layout: &Layout, node: Node<'t>, range: TextRange) -> Option<Node<'t>> {
    node.ancestors().skip(1).find(|&ancestor| {
        !range.contains_range(ancestor.code_range())
            || layout.has_python_kinds && is_statement(ancestor)
            || ancestor == ancestor.tree().root()
    })
}

/// Returns the indices of the tokens in `range`, without the layout tokens at its ends.
pub(super) fn find_code_tokens(layout: &Layout, range: TextRange) -> std::ops::Range<usize> {
    let mut tokens =
        layout.find_tokens(range).filter(|&index| !layout.tokens.kind(index).is_layout());
    let Some(first) = tokens.next() else { return 0..0 };
    first..tokens.next_back().unwrap_or(first) + 1
}

/// Returns the innermost element whose code is exactly `tokens`.
pub(super) fn find_node_with_tokens<'t>(
    layout: &Layout<'t>,
    tokens: std::ops::Range<usize>,
) -> Option<Node<'t>> {
    let end = layout.tokens.range(tokens.clone().next_back()?).end();
    layout.tree.elements_at(tokens.start).filter(|node| node.code_range().end() == end).last()
}
