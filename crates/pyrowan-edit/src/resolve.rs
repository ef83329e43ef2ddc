//! Finds the node or statements that each edit refers to, and sorts the edits in preorder.

use std::{borrow::Cow, cmp::Reverse};

use pyrowan_parser::{EditTarget, Node, TextRange, TextSize};
use pyrowan_syntax::node;

use crate::{
    edits::{Action, Edit, Edits, InsertionSide},
    error::EditError,
    imports::{ImportedName, ModuleImports, NewImport, parse_imports},
    layout::Layout,
    replacement::{Fragment, FragmentKind, TargetRef, get_plain_text, is_blank},
    source::EditableSource,
    statements::{StatementSpan, is_statement},
};

pub(crate) struct ResolvedEdit<'a> {
    /// The index in the user's [`Edits`].
    pub(crate) user_index: usize,
    pub(crate) range: TextRange,
    pub(crate) nesting_depth: u32,
    pub(crate) operation: Operation<'a>,
    pub(crate) fragments: Cow<'a, [Fragment]>,
    /// The index after the last edit that is inside this edit's target.
    pub(crate) subtree_end: usize,
}

#[derive(Clone)]
pub(crate) enum Operation<'a> {
    ReplaceRange,
    InsertText(InsertionSide),
    /// One identifier for another, which cannot change the tree.
    Rename,
    /// The node, or the first of the siblings in the edit's range.
    ReplaceNode(Node<'a>),
    RemoveNode(Node<'a>),
    ReplaceStatements {
        span: StatementSpan,
        keeps_comments: bool,
    },
    InsertStatements {
        span: StatementSpan,
        side: InsertionSide,
    },
    Invalid(EditError),
}

/// Outer targets come first, and at one target the insertions come before the replacement.
pub(crate) type SortKey = (TextSize, Reverse<TextSize>, Reverse<(u32, bool)>);

pub(crate) fn build_sort_key(range: TextRange, nesting_depth: u32, is_insertion: bool) -> SortKey {
    (range.start(), Reverse(range.end()), Reverse((nesting_depth, is_insertion)))
}

impl ResolvedEdit<'_> {
    pub(crate) fn is_insertion(&self) -> bool {
        matches!(self.operation, Operation::InsertText(_) | Operation::InsertStatements { .. })
    }

    pub(crate) fn get_sort_key(&self) -> SortKey {
        build_sort_key(self.range, self.nesting_depth, self.is_insertion())
    }
}

pub(crate) fn resolve_edits<'a>(
    source: &dyn EditableSource,
    layout: &Layout<'a>,
    edits: &'a Edits,
) -> Vec<ResolvedEdit<'a>> {
    let (mut resolved, mut imports) = (Vec::with_capacity(edits.len()), Vec::new());
    for (user_index, edit) in edits.0.iter().enumerate() {
        let parse_import_names = || parse_imports(source, get_plain_text(&edit.replacement.0)?);
        let is_root = || {
            is_valid_range(layout, edit.target.range)
                && layout.find_node(edit.target) == Some(layout.tree.root())
        };
        match edit.action {
            Action::AddImport if let Some(names) = parse_import_names() => {
                imports.push((user_index, names, true))
            }
            Action::InsertStatement(InsertionSide::Before)
                if is_root()
                    && let Some(names) = parse_import_names() =>
            {
                imports.push((user_index, names, false));
            }
            _ => resolved.push(resolve_edit(layout, user_index, edit)),
        }
    }
    resolved.sort_by_key(ResolvedEdit::get_sort_key);
    if !imports.is_empty() {
        resolved.splice(..0, resolve_imports(layout, imports, &resolved));
        resolved.sort_by_key(ResolvedEdit::get_sort_key);
    }

    let mut open_edits = Vec::<usize>::new();
    for index in 0..resolved.len() {
        let range = resolved[index].range;
        while let Some(outer) =
            open_edits.pop_if(|outer| !resolved[*outer].range.contains_range(range))
        {
            resolved[outer].subtree_end = index;
        }
        resolved[index].subtree_end = index + 1;
        if !resolved[index].is_insertion() && !range.is_empty() {
            open_edits.push(index);
        }
    }
    for outer in open_edits {
        resolved[outer].subtree_end = resolved.len();
    }
    resolved
}

fn is_valid_range(layout: &Layout, range: TextRange) -> bool {
    layout.text.get(std::ops::Range::from(range)).is_some()
}

fn resolve_edit<'a>(layout: &Layout<'a>, user_index: usize, edit: &'a Edit) -> ResolvedEdit<'a> {
    let TargetRef { range, nesting_depth, .. } = edit.target;
    let fragments = &edit.replacement.0[..];
    let build_edit = |range, nesting_depth, operation| ResolvedEdit {
        user_index,
        range,
        nesting_depth,
        operation,
        fragments: fragments.into(),
        subtree_end: 0,
    };
    let source_ranges = fragments.iter().filter_map(|fragment| match fragment.0 {
        FragmentKind::Source(target) => Some(target.range),
        FragmentKind::Text(_) => None,
    });
    if let Some(bad_range) =
        source_ranges.chain([range]).find(|&range| !is_valid_range(layout, range))
    {
        return build_edit(
            TextRange::default(),
            0,
            Operation::Invalid(EditError::BadRange(bad_range)),
        );
    }
    let range = exclude_bom(layout, edit);
    let replace_statements = |span, keeps_comments| {
        let span = if is_blank(fragments) { layout.include_decorators(span) } else { span };
        let operation = Operation::ReplaceStatements { span, keeps_comments };
        // It contains every node that has the same range.
        build_edit(layout.get_range(span), u32::MAX - 1, operation)
    };
    let text = get_plain_text(fragments);
    match edit.action {
        Action::AddImport => {
            let error = EditError::NotAnImport(text.unwrap_or_default().into());
            build_edit(range, 0, Operation::Invalid(error))
        }
        Action::Insert(side) => build_edit(range, nesting_depth, Operation::InsertText(side)),
        Action::ReplaceStatement | Action::InsertStatement(_) => {
            match (layout.find_statements(range), edit.action) {
                (None, _) => build_edit(range, 0, Operation::Invalid(EditError::NotAStatement)),
                (Some(span), Action::InsertStatement(side)) => {
                    let span = layout.include_decorators(span);
                    build_edit(
                        layout.get_range(span),
                        u32::MAX,
                        Operation::InsertStatements { span, side },
                    )
                }
                (Some(span), _) => replace_statements(span, false),
            }
        }
        Action::Replace
            if edit.target.is_node && text.is_some_and(|text| is_rename(layout, range, text)) =>
        {
            build_edit(range, nesting_depth, Operation::Rename)
        }
        Action::Replace => {
            let Some(node) = layout.find_node(edit.target) else {
                return build_edit(range, 0, Operation::ReplaceRange);
            };
            if let Some((parent, fragments)) = expand_operator_edit(layout, node, text) {
                let edit = build_edit(
                    parent.code_range(),
                    parent.nesting_depth(),
                    Operation::ReplaceNode(parent),
                );
                return ResolvedEdit { fragments: fragments.into(), ..edit };
            }
            // An expression that is all of a statement is removed as that statement.
            let may_be_statement =
                is_blank(fragments) || layout.has_python_kinds && is_statement_or_block(node);
            match may_be_statement.then(|| layout.find_statements(range)).flatten() {
                Some(span) => replace_statements(span, true),
                None if is_blank(fragments) => {
                    build_edit(range, nesting_depth, Operation::RemoveNode(node))
                }
                None => build_edit(range, nesting_depth, Operation::ReplaceNode(node)),
            }
        }
    }
}

pub(crate) fn is_statement_or_block(node: Node) -> bool {
    is_statement(node) || matches!(node.kind(), node::SUITE | node::FILE_INPUT)
}

fn is_rename(layout: &Layout, range: TextRange, new_text: &str) -> bool {
    let is_identifier = |text: &str| {
        !text.is_empty()
            && !text.as_bytes()[0].is_ascii_digit()
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    is_identifier(new_text)
        && is_identifier(&layout.text[range])
        && layout.find_enclosing_fstring(range).is_none()
        && layout.tree.tables().token_kind(new_text).is_none()
}

/// A new operator has another precedence, so its edit becomes one of the whole operation.
fn expand_operator_edit<'a>(
    layout: &Layout<'a>,
    operator: Node<'a>,
    text: Option<&str>,
) -> Option<(Node<'a>, Vec<Fragment>)> {
    let text = text.filter(|_| layout.has_python_kinds && operator.is_token())?;
    let parent = operator
        .parent()
        .filter(|parent| matches!(parent.kind(), node::BINARY_OP | node::UNARY_OP))?;
    let (left, right) = (operator.previous_sibling(), operator.next_sibling()?);
    let index = operator.token_indices().start;
    let gap_before = left.map_or("", |_| &layout.text[layout.get_gap_before(index)]);
    let text = [gap_before, text, &layout.text[layout.get_gap_before(index + 1)]].concat();
    Some((
        parent,
        left.map(Fragment::from).into_iter().chain([text.into(), right.into()]).collect(),
    ))
}

/// A byte order mark stays first, unless it alone is replaced or the new text has its own.
fn exclude_bom(layout: &Layout, edit: &Edit) -> TextRange {
    const BOM: char = '\u{feff}';
    let (range, bom) = (edit.target.range, TextRange::up_to(TextSize::of(BOM)));
    let has_own_bom =
        || get_plain_text(&edit.replacement.0).is_some_and(|text| text.starts_with(BOM));
    let replaces_bom =
        || edit.action == Action::Replace && !range.is_empty() && (has_own_bom() || range == bom);
    if !layout.text.starts_with(BOM) || replaces_bom() {
        return range;
    }
    TextRange::new(range.start().max(bom.end()), range.end().max(bom.end()))
}

/// Converts each triple of a user's index, names and `follows_imports` to insertions.
fn resolve_imports<'a>(
    layout: &Layout<'a>,
    requests: Vec<(usize, Vec<ImportedName>, bool)>,
    sorted_edits: &[ResolvedEdit],
) -> Vec<ResolvedEdit<'a>> {
    let first_use =
        sorted_edits.first().map_or(TextSize::of(layout.text), |edit| edit.range.start());
    let is_changed = |item: Node| {
        let range = item.code_range();
        let mut earlier = sorted_edits.iter().take_while(|edit| edit.range.start() < range.end());
        earlier.any(|edit| !edit.is_insertion() && edit.range.end() > range.start())
    };
    let mut imports = ModuleImports::new(layout, first_use, is_changed);
    let mut resolved = Vec::new();
    for (user_index, names, follows_imports) in requests {
        for NewImport { mut code, anchor } in imports.add_missing(names, follows_imports) {
            let is_future = code.starts_with("from __future__ ");
            let end = TextSize::of(layout.text);
            let anchor = anchor
                .and_then(|(node, side)| Some((layout.find_statements(node.code_range())?, side)));
            let (range, operation) = match anchor {
                Some((span, side)) => {
                    (layout.get_range(span), Operation::InsertStatements { span, side })
                }
                None => {
                    let is_line_start = layout.is_line_start(end) || !resolved.is_empty();
                    code = format!("{}{code}\n", if is_line_start { "" } else { "\n" });
                    (TextRange::empty(end), Operation::InsertText(InsertionSide::After))
                }
            };
            let fragments = vec![Fragment::from(code)].into();
            let edit = ResolvedEdit {
                user_index,
                range,
                nesting_depth: u32::MAX,
                operation,
                fragments,
                subtree_end: 0,
            };
            resolved.insert(if is_future && anchor.is_some() { 0 } else { resolved.len() }, edit);
        }
    }
    resolved
}

impl<'a> Layout<'a> {
    /// Finds the node of `target`, or the first of its siblings. A token that is all of a node,
    /// such as a `NAME`, stands for that node. Returns `None` for a range and for trivia.
    pub(crate) fn find_node(&self, target: TargetRef) -> Option<Node<'a>> {
        let range = Some(target.range).filter(|range| target.is_node && !range.is_empty())?;
        let tokens = self.find_tokens(range);
        let outermost = self.find_outermost_element(tokens.start, range.end())?;
        if outermost.code_range() != range {
            return (outermost.code_range().start() == range.start()).then_some(outermost);
        }
        let depth = target.nesting_depth.max(u32::from(tokens.len() == 1));
        let mut chain = std::iter::successors(Some(outermost), |node| node.children().next());
        chain.nth(outermost.nesting_depth().saturating_sub(depth) as usize)
    }
}
