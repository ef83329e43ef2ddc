//! Fills a template with the captures of one match.

use std::collections::HashSet;

use pyrowan_edit::Fragment;
use pyrowan_parser::{Kind, Node, TextRange};
use pyrowan_syntax::node;

use super::template::{
    ListKind, MetavariableUse, Template, TemplateList, UseContext, is_operation,
};
use crate::{
    error::SkipReason,
    matching::{Match, join_texts, split_runs},
    normal_form::Item,
};

/// New fragments for a range of the template, which is empty for an insertion.
pub(super) type Substitution = (TextRange, Vec<Fragment>);

pub(super) struct Expansion<'a, 't> {
    template: &'a Template,
    pattern_match: &'a Match<'t>,
    /// Sorted by position.
    substitutions: Vec<Substitution>,
    /// The text since the last node.
    text: String,
    fragments: Vec<Fragment>,
    /// Added after each line end of the template.
    indentation: &'a str,
}

/// One item of a list after expansion.
enum ExpandedItem<'t> {
    /// By index among the template list's items.
    FromTemplate(usize),
    Captured(usize, Item<'t>),
}

impl<'a, 't> Expansion<'a, 't> {
    /// Returns the fragments of `template` for `pattern_match`, after `prefix`.
    pub(super) fn expand(
        template: &'a Template,
        pattern_match: &'a Match<'t>,
        mut substitutions: Vec<Substitution>,
        prefix: &'a str,
    ) -> Result<Vec<Fragment>, SkipReason> {
        substitutions.sort_by_key(|(range, _)| (range.start(), range.end()));
        let indentation = prefix.rsplit_once('\n').map_or("", |(_, indentation)| indentation);
        let (text, fragments) =
            (prefix.into(), Vec::with_capacity(template.metavariable_uses.len() * 2 + 1));
        let mut expansion =
            Expansion { template, pattern_match, substitutions, text, fragments, indentation };
        expansion.write_range(template.range, 0)?;
        expansion.flush_text();
        Ok(expansion.fragments)
    }

    fn flush_text(&mut self) {
        if !self.text.is_empty() {
            self.fragments.push(std::mem::take(&mut self.text).into());
        }
    }

    fn write_item(&mut self, item: Item<'t>) {
        self.flush_text();
        self.fragments.push(Fragment::from_source(&item.to_siblings()));
    }

    fn write_text(&mut self, range: TextRange) {
        match &self.template.text[range] {
            text if self.indentation.is_empty() => self.text.push_str(text),
            text => self.text.push_str(&text.replace('\n', &format!("\n{}", self.indentation))),
        }
    }

    /// Writes `range` of the template. The lists before `first_list` are those around it.
    fn write_range(&mut self, range: TextRange, first_list: usize) -> Result<(), SkipReason> {
        let (template, mut start) = (self.template, range.start());
        for (index, list) in template.lists.iter().enumerate().skip(first_list) {
            if start <= list.range.start()
                && list.range.end() <= range.end()
                && let Some(entries) = self.expand_list(list)?
            {
                self.write_with_captures(TextRange::new(start, list.range.start()))?;
                self.write_entries(list, &entries, index + 1)?;
                start = list.range.end();
            }
        }
        self.write_with_captures(TextRange::new(start, range.end()))
    }

    fn write_with_captures(&mut self, range: TextRange) -> Result<(), SkipReason> {
        let (template, mut start) = (self.template, range.start());
        for metavariable_use in template
            .metavariable_uses
            .iter()
            .filter(|metavariable_use| range.contains_range(metavariable_use.range))
        {
            let is_elif = self
                .pattern_match
                .get_items(metavariable_use.variable)
                .iter()
                .any(|item| item.first.kind() == node::ELIF_CLAUSE);
            let use_range = match metavariable_use.context {
                UseContext::ElseBody(clause) if is_elif && start <= clause.start() => clause,
                _ if is_elif => return Err(SkipReason::ElifClause),
                _ => metavariable_use.range,
            };
            self.write_substituted(TextRange::new(start, use_range.start()));
            self.write_capture(metavariable_use)?;
            start = use_range.end();
        }
        self.write_substituted(TextRange::new(start, range.end()));
        Ok(())
    }

    /// Writes `range`, which has no metavariable, and consumes the substitutions in it.
    fn write_substituted(&mut self, range: TextRange) {
        let mut start = range.start();
        while let Some(index) = self
            .substitutions
            .iter()
            .position(|(substituted, _)| range.contains_range(*substituted))
        {
            let (substituted, fragments) = self.substitutions.remove(index);
            self.write_text(TextRange::new(start, substituted.start()));
            self.flush_text();
            self.fragments.extend(fragments);
            start = substituted.end();
        }
        self.write_text(TextRange::new(start, range.end()));
    }

    fn write_capture(&mut self, metavariable_use: &MetavariableUse) -> Result<(), SkipReason> {
        let (pattern_match, variable) =
            (self.pattern_match, &self.pattern_match.pattern.variables[metavariable_use.variable]);
        match (&metavariable_use.context, pattern_match.get_items(metavariable_use.variable)) {
            (UseContext::Text, items) => {
                self.text.push_str(&join_texts(items, variable.is_sequence))
            }
            (UseContext::String(special_characters), items) => {
                let text = join_texts(items, variable.is_sequence);
                if text.contains(&special_characters[..]) {
                    return Err(SkipReason::UnquotableCapture(
                        variable.name.clone().unwrap_or_default(),
                    ));
                }
                self.text.push_str(&text);
            }
            (UseContext::ImportedNames, items)
                if let Some(list) = find_parenthesized_names(items) =>
            {
                self.write_item(list)
            }
            (context, &[item]) => self.write_item(adapt_item(item, context)),
            (context, items) => {
                // `a or b` of `$$$X` is one operand, unless it joins more operands of `or`.
                let operator =
                    items.first().and_then(|item| item.last.next_sibling()).map(Node::kind);
                let needs_parentheses = matches!(context, UseContext::Operand(context_operator) if *context_operator != operator || context_operator.is_none());
                self.text.extend(needs_parentheses.then_some('('));
                self.write_runs(items);
                self.text.extend(needs_parentheses.then_some(')'));
            }
        }
        Ok(())
    }

    fn write_runs(&mut self, items: &[Item<'t>]) {
        for (index, run) in split_runs(items).enumerate() {
            self.text.push_str(if index > 0 { ", " } else { "" });
            self.write_item(run);
        }
    }

    /// Returns the entries of `list` if it cannot be written as it is: a `$$$` is empty, a tuple
    /// needs a comma, or a positional argument would follow a keyword argument.
    fn expand_list(
        &self,
        list: &TemplateList,
    ) -> Result<Option<Vec<ExpandedItem<'t>>>, SkipReason> {
        if let [item] = &list.items[..]
            && list.kind != ListKind::Tuple
            && item
                .sequence
                .is_some_and(|variable| !self.pattern_match.get_items(variable).is_empty())
        {
            return Ok(None);
        }
        let (mut entries, mut has_empty_sequence) = (Vec::new(), false);
        for (index, item) in list.items.iter().enumerate() {
            let Some(captured) =
                item.sequence.map(|variable| self.pattern_match.get_items(variable))
            else {
                entries.push(ExpandedItem::FromTemplate(index));
                continue;
            };
            has_empty_sequence |= captured.is_empty();
            entries.extend(captured.iter().map(|&item| ExpandedItem::Captured(index, item)));
        }
        let mut is_misordered = false;
        if list.kind == ListKind::Arguments {
            let mut keywords = HashSet::new();
            let mut names = entries.iter().filter_map(|entry| match entry {
                ExpandedItem::FromTemplate(index) => list.items[*index].keyword.as_deref(),
                ExpandedItem::Captured(_, item) => item.get_keyword(),
            });
            if let Some(name) = names.find(|&name| !keywords.insert(name)) {
                return Err(SkipReason::RepeatedKeyword(name.into()));
            }
            let is_keyword = |entry: &ExpandedItem| match entry {
                ExpandedItem::FromTemplate(index) => list.items[*index].is_keyword_argument,
                ExpandedItem::Captured(_, item) => item.is_keyword_argument(),
            };
            // The source may have `*values` after a keyword argument, and that order is valid.
            let is_starred = |entry: &ExpandedItem| matches!(entry, ExpandedItem::Captured(_, item) if item.first.kind() == node::STARRED);
            let follows_keyword = |[left, right]: &[ExpandedItem; 2]| {
                is_keyword(left)
                    && !is_keyword(right)
                    && !(is_starred(right) && left.get_index() == right.get_index())
            };
            is_misordered = entries.array_windows().any(follows_keyword)
                || entries
                    .iter()
                    .skip_while(|entry| !is_keyword(entry))
                    .any(|entry| !is_keyword(entry) && !is_starred(entry));
            if is_misordered {
                entries.sort_by_key(is_keyword);
            }
        }
        let needs_comma = list.kind == ListKind::Tuple && entries.len() == 1;
        Ok((has_empty_sequence || is_misordered || needs_comma).then_some(entries))
    }

    fn write_entries(
        &mut self,
        list: &TemplateList,
        entries: &[ExpandedItem<'t>],
        first_list: usize,
    ) -> Result<(), SkipReason> {
        let groups = entries.chunk_by(|left, right| left.get_index() == right.get_index());
        for (group_index, group) in groups.enumerate() {
            let index = group[0].get_index();
            match index.checked_sub(1).filter(|_| list.kind != ListKind::Arguments) {
                _ if group_index == 0 => {}
                Some(previous) => self.write_text(TextRange::new(
                    list.items[previous].range.end(),
                    list.items[index].range.start(),
                )),
                None => self.text.push_str(", "),
            }
            let captured = group.iter().filter_map(|entry| {
                if let ExpandedItem::Captured(_, item) = entry { Some(*item) } else { None }
            });
            match group[0] {
                ExpandedItem::FromTemplate(_) => {
                    self.write_range(list.items[index].range, first_list)?
                }
                ExpandedItem::Captured(_, item) if item.first.kind() == node::ELIF_CLAUSE => {
                    return Err(SkipReason::ElifClause);
                }
                ExpandedItem::Captured(..) => self.write_runs(&captured.collect::<Vec<_>>()),
            }
        }
        match (list.kind, entries.len()) {
            (ListKind::Block, 0) => self.text.push_str("pass"),
            (ListKind::Tuple, 1) => self.text.push(','),
            (_, 0) => self.text.truncate(self.text.trim_end_matches(' ').len()),
            _ => {}
        }
        Ok(())
    }
}

impl ExpandedItem<'_> {
    fn get_index(&self) -> usize {
        let (ExpandedItem::FromTemplate(index) | ExpandedItem::Captured(index, _)) = *self;
        index
    }
}

/// Returns the parentheses of a `from` statement and what they hold, if that is all of `items`.
fn find_parenthesized_names<'t>(items: &[Item<'t>]) -> Option<Item<'t>> {
    let statement =
        items.first()?.first.parent().filter(|parent| parent.kind() == node::IMPORT_FROM)?;
    let first =
        items[0].first.previous_sibling().filter(|token| token.kind() == Kind::LEFT_PAREN)?;
    let last = statement.children().last()?;
    (statement.fields("names").count() == items.len()).then_some(Item { first, last })
}

/// Returns the part of a captured `item` that belongs in `context`.
fn adapt_item<'t>(item: Item<'t>, context: &UseContext) -> Item<'t> {
    let is_statement = matches!(context, UseContext::Statement | UseContext::ElseBody(_));
    let inner = match item.first.kind() {
        _ if !item.is_one_node() => None,
        node::PARAM if *context != UseContext::Parameter => item.first.field("name"),
        node::EXPR_STMT if !is_statement => item.first.children().next(),
        // The parentheses of an operand are dropped with its operator, unless they hold lines.
        node::GROUP
            if !matches!(context, UseContext::Operand(_))
                && !item.get_text().contains(['\n', '\r']) =>
        {
            let parent = item.first.parent().filter(|&parent| is_operation(parent));
            let is_operand = parent.is_some_and(|parent| {
                !matches!(parent.kind(), node::CALL | node::SUBSCRIPT)
                    || parent.range().start() == item.first.range().start()
            });
            is_operand.then(|| item.ungroup().first)
        }
        _ => None,
    };
    inner.map_or(item, Item::from)
}
