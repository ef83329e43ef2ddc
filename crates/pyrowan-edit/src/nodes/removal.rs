//! Removes nodes with their separators. The grammar's labels say which children form a list.

use std::collections::{BTreeMap, HashSet};

use pyrowan_parser::{Kind, Node, NodeId, TextRange};
use pyrowan_syntax::node;

use super::{
    parenthesizer::is_word_character,
    slot::{Slot, SlotContext},
};
use crate::{
    comments::find_comments,
    error::EditError,
    layout::{Layout, TokenIndices},
    source::{EditableSource, VersionFamily},
    splice::Splice,
    statements::is_statement,
};

#[derive(Default)]
pub(crate) struct RemovalPlan {
    pub(crate) splices: Vec<Splice>,
    /// The statements that lose all their items, as `import a` does, by edit index.
    pub(crate) emptied_statements: Vec<(usize, TextRange)>,
    pub(crate) errors: Vec<(usize, EditError)>,
}

/// Plans the removal of the node of each pair of an edit index and a node.
pub(crate) fn plan_node_removals(
    source: &dyn EditableSource,
    layout: Layout,
    removals: &[(usize, Node)],
) -> RemovalPlan {
    let mut by_parent = BTreeMap::<NodeId, (Node, Vec<(usize, Node)>)>::new();
    for &(edit_index, node) in removals {
        // A `with_item` or a `dotted_as_name` can have the same range as its child.
        let has_same_range =
            |outer: &Node| outer.code_range() == node.code_range() && outer.parent().is_some();
        let node = node.ancestors().take_while(has_same_range).last().unwrap_or(node);
        let parent = node.parent().unwrap_or(node);
        by_parent.entry(parent.id()).or_insert((parent, Vec::new())).1.push((edit_index, node));
    }
    let mut plan = RemovalPlan::default();
    for (parent, children) in by_parent.into_values() {
        let list = ChildList::from_parent(&layout, parent);
        let (items, others): (Vec<_>, Vec<_>) =
            children.into_iter().partition(|(_, child)| list.member_ids.contains(&child.id()));
        if !items.is_empty() {
            list.plan_removal(&layout, &items, &mut plan);
        }
        for (edit_index, child) in others {
            match find_optional_range(source, layout, parent, child) {
                Some(range) => {
                    let starts_with_separator = range.start() < child.code_range().start();
                    plan.splices.push(build_deletion(
                        &layout,
                        edit_index,
                        parent,
                        range,
                        starts_with_separator,
                    ));
                }
                None => plan.errors.push((edit_index, EditError::RequiredNode)),
            }
        }
    }
    plan
}

/// The repeated children of a node.
struct ChildList<'t> {
    parent: Node<'t>,
    member_ids: HashSet<NodeId>,
    entries: Vec<ListEntry<'t>>,
}

/// One item, or a dictionary's key and value.
struct ListEntry<'t> {
    range: TextRange,
    separator_after: Option<Node<'t>>,
}

impl<'t> ChildList<'t> {
    fn from_parent(layout: &Layout, parent: Node<'t>) -> ChildList<'t> {
        let is_operand = |child: &Node| !child.kind().is_literal() && !child.kind().is_layout();
        let mut labels = layout.tree.tables().get_labels(parent.kind()).peekable();
        let member_ids: HashSet<_> = if layout.has_python_kinds && parent.kind() == node::COMPARISON
        {
            HashSet::new()
        } else if labels.peek().is_none() && parent.children().any(|child| child.name() == ",") {
            parent.children().filter(is_operand).map(Node::id).collect()
        } else {
            let repeated = labels.filter(|(_, selector)| selector.is_repeated);
            let members = repeated.flat_map(|(_, selector)| selector.select_all(&parent));
            members.filter(is_operand).map(Node::id).collect()
        };

        let mut entries = Vec::<ListEntry>::new();
        let members = parent.children().filter(|child| member_ids.contains(&child.id()));
        let mut previous: Option<Node> = None;
        for member in members {
            let between = previous.and_then(Node::next_sibling).filter(|&next| next != member);
            match (entries.last_mut(), between) {
                (Some(entry), Some(colon)) if colon.kind() == Kind::COLON => {
                    entry.range = entry.range.cover(member.code_range());
                }
                (last_entry, _) => {
                    if let Some(entry) = last_entry {
                        entry.separator_after = between.filter(|token| token.kind().is_literal());
                    }
                    entries.push(ListEntry { range: member.code_range(), separator_after: None });
                }
            }
            previous = Some(member);
        }
        let separator_kind =
            entries.first().and_then(|entry| entry.separator_after).map(Node::kind);
        if let Some(entry) = entries.last_mut() {
            let is_separator =
                |next: &Node| next.name() == "," || Some(next.kind()) == separator_kind;
            entry.separator_after = previous.and_then(Node::next_sibling).filter(is_separator);
        }
        ChildList { parent, member_ids, entries }
    }

    fn plan_removal(&self, layout: &Layout, items: &[(usize, Node)], plan: &mut RemovalPlan) {
        let mut edit_indices = vec![None; self.entries.len()];
        for &(edit_index, item) in items {
            let end = item.code_range().end();
            edit_indices[self.entries.partition_point(|entry| entry.range.end() < end)] =
                Some(edit_index);
        }
        let (edit_index, kind) =
            (items[0].0, if layout.has_python_kinds { self.parent.kind() } else { Kind::ERROR });
        let kept_count = edit_indices.iter().filter(|index| index.is_none()).count();
        match kind {
            _ if kept_count > 0 => {}
            node::IMPORT_NAME
            | node::IMPORT_FROM
            | node::DEL_STMT
            | node::GLOBAL_STMT
            | node::NONLOCAL_STMT => {
                return plan.emptied_statements.push((edit_index, self.parent.code_range()));
            }
            node::TYPE_PARAMS => {
                return plan.splices.push(build_deletion(
                    layout,
                    edit_index,
                    self.parent,
                    self.parent.range(),
                    false,
                ));
            }
            // `{}` is a dictionary, and the others would leave no code.
            node::SET | node::TESTLIST | node::BOOL_OP | node::CONCATENATION => {
                return plan.errors.push((edit_index, EditError::RequiredNode));
            }
            _ => {}
        }

        let is_tuple = matches!(kind, node::TUPLE | node::TESTLIST)
            || kind == node::SEQUENCE_PATTERN
                && self.parent.first_token_kind() != Kind::LEFT_BRACKET;
        let needs_comma = is_tuple && kept_count == 1;
        let has_trailing_separator =
            self.entries.last().is_some_and(|entry| entry.separator_after.is_some());
        let last_kept = edit_indices.iter().rposition(Option::is_none);
        // The ranges to delete, and whether each starts with a separator.
        let mut deletions = Vec::<(TextRange, bool)>::new();
        let mut add_deletion = |range: TextRange, is_separator| match deletions.last_mut() {
            Some((last, _))
                if layout
                    .find_tokens(TextRange::new(last.end(), range.start()))
                    .all(|index| layout.tokens.kind(index).is_layout())
                    && !layout.text[TextRange::new(last.end(), range.start())].contains('#') =>
            {
                *last = last.cover(range);
            }
            _ => deletions.push((range, is_separator)),
        };
        for (index, entry) in self.entries.iter().enumerate() {
            let (is_removed, is_last_kept) =
                (edit_indices[index].is_some(), last_kept == Some(index));
            if is_removed {
                add_deletion(entry.range, false);
            }
            match entry.separator_after {
                Some(separator)
                    if is_removed || is_last_kept && !has_trailing_separator && !needs_comma =>
                {
                    add_deletion(separator.range(), true);
                }
                None if is_last_kept && needs_comma => {
                    plan.splices.push(Splice::replace(
                        edit_index,
                        TextRange::empty(entry.range.end()),
                        ",",
                    ));
                }
                _ => {}
            }
        }
        for (range, starts_with_separator) in deletions {
            plan.splices.push(build_deletion(
                layout,
                edit_index,
                self.parent,
                range,
                starts_with_separator,
            ));
        }
    }
}

/// Finds the range to delete for an optional `child`: itself, or itself and a neighbouring token
/// such as `->`. The other children of `parent` must keep their labels.
fn find_optional_range(
    source: &dyn EditableSource,
    layout: Layout,
    parent: Node,
    child: Node,
) -> Option<TextRange> {
    let neighbours = [child.previous_sibling(), child.next_sibling()].into_iter().flatten();
    let with_neighbours = neighbours
        .filter(|neighbour| neighbour.kind().is_literal())
        .map(|token| token.range().cover(child.code_range()));
    [child.code_range()].into_iter().chain(with_neighbours).find(|&range| {
        let is_prefix = range.start() == parent.code_range().start();
        let end = if is_prefix {
            layout.skip_whitespace_forward(range.end()).min(parent.code_range().end())
        } else {
            range.end()
        };
        let slot = Slot { layout, node: child, range: range.cover_offset(end), rule: None };
        let context = SlotContext::new(slot);
        let expected = get_labelled_children(parent, range);
        // Without `async`, a space would change the indentation of `def`.
        let replacement = if is_prefix { "" } else { " " };
        VersionFamily::ALL
            .into_iter()
            .filter_map(|family| context.parse(source, replacement, family))
            .any(|snippet| {
                let indices = TokenIndices::default();
                let new_layout = Layout::new(&snippet.tree, &indices, layout.has_python_kinds);
                let start = TextRange::empty(context.convert_offset(parent.code_range().start()));
                let mut candidates = snippet.tree.elements_at(new_layout.find_tokens(start).start);
                candidates.any(|candidate| {
                    candidate.kind() == parent.kind()
                        && get_labelled_children(candidate, TextRange::default()) == expected
                })
            })
    })
}

/// Returns the label and text of each labelled child of `parent` that is outside `excluded_range`.
fn get_labelled_children(parent: Node<'_>, excluded_range: TextRange) -> Vec<(&str, &str)> {
    let tree = parent.tree();
    let mut children = Vec::new();
    for (label, selector) in tree.tables().get_labels(parent.kind()) {
        let ranges = selector.select_all(&parent).map(Node::code_range);
        let kept = ranges.filter(|&range| !excluded_range.contains_range(range));
        children.extend(kept.map(|range| (label, &tree.text()[range])));
    }
    children
}

/// Deletes `range` of `parent` with the whitespace on one side, or with its lines if it fills them.
fn build_deletion(
    layout: &Layout,
    edit_index: usize,
    parent: Node,
    range: TextRange,
    starts_with_separator: bool,
) -> Splice {
    let comments = find_comments(layout, range);
    if layout.has_python_kinds
        && matches!(parent.kind(), node::FSTRING | node::TSTRING | node::FORMAT_SPEC)
    {
        return Splice::replace(edit_index, range, "").with_displaced_comments(comments);
    }
    let (start, end) = (
        layout.skip_whitespace_backward(range.start()),
        layout.skip_whitespace_forward(range.end()),
    );
    let rest = &layout.text[end.into()..];
    let ends_line = rest.is_empty() || rest.starts_with(['\n', '\r']);
    let is_last = ends_line || rest.starts_with(['#', ')', ']', '}', ',', ';', ':']);
    let is_suffix = range.end() == parent.code_range().end() && !is_statement(parent);
    let range = match layout.is_line_start(start) {
        true if ends_line => TextRange::new(start, layout.skip_line_end(end)),
        false if is_last || starts_with_separator || is_suffix => range.cover_offset(start),
        _ => range.cover_offset(end),
    };
    let joins_words = layout.text[..range.start().into()].ends_with(is_word_character)
        && layout.text[range.end().into()..].starts_with(is_word_character);
    Splice::replace(edit_index, range, if joins_words { " " } else { "" })
        .with_displaced_comments(comments)
}
