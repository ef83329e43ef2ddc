//! Assignments, deletions and declarations.

use pyrowan_parser::{Kind, Node, ensure_sufficient_stack};
use pyrowan_syntax::{PythonVersion, node, token, view_ext::ungroup};

use super::builder::{BindingSite, Builder};
use crate::{
    error::CompileErrorKind,
    identifier::{find_name, get_end_index},
    table::{BindingKind, OccurrenceKind, ScopeId, ScopeKind},
};

/// `UNPACK_EX` has one byte for the number of items before the starred one.
const MAX_ITEMS_BEFORE_STARRED: usize = 255;

impl<'t> Builder<'t> {
    /// `a = b = value`
    pub(super) fn visit_assignment(&mut self, statement: Node<'t>) {
        let value = statement.children().last().filter(|value| !value.is_token());
        let site = BindingSite { kind: BindingKind::Assignment, statement, value };
        for child in statement.child_nodes() {
            if self.tree.tokens().kind(get_end_index(child) as usize) == token::EQUAL {
                self.visit_target(child, site);
            } else {
                self.visit_value(child);
            }
        }
    }

    /// `target += value`
    pub(super) fn visit_augmented_assignment(&mut self, statement: Node<'t>) {
        let mut children = statement.child_nodes();
        match children.next() {
            // Before 3.14, `owner.__debug__ += 1` compiles.
            Some(target)
                if target.kind() == node::ATTRIBUTE && self.version < PythonVersion::Py314 =>
            {
                self.visit(target)
            }
            Some(target) => {
                self.visit_target(
                    target,
                    BindingSite::new(BindingKind::AugmentedAssignment, statement),
                );
            }
            None => {}
        }
        children.for_each(|value| self.visit_value(value));
    }

    /// `target: annotation = value`
    pub(super) fn visit_annotated_assignment(&mut self, statement: Node<'t>) {
        let mut children = statement.children();
        let Some(target) = children.next() else { return };
        let value = children.clone().skip_while(|child| child.kind() != token::EQUAL).nth(1);
        let kind = if value.is_some() { BindingKind::Assignment } else { BindingKind::Annotation };
        let site = BindingSite { kind, statement, value };
        let inner_target = ungroup(target);
        match inner_target.kind() {
            _ if target.kind() == node::NAME => {
                if self.bind_name(target, site).is_some()
                    && let Some(occurrence) = self.table.occurrences.last_mut()
                {
                    occurrence.has_annotation = true;
                }
            }
            // `(name): annotation` neither binds nor reads the name.
            node::NAME if value.is_none() => {
                if self.version < PythonVersion::Py314 {
                    self.check_debug_binding(inner_target);
                }
            }
            node::SUBSCRIPT if value.is_none() && self.version >= PythonVersion::Py39 => {
                self.check_unassigned_subscript(inner_target);
                self.visit(target);
            }
            _ => self.visit_target(target, site),
        }
        let is_evaluated =
            matches!(self.current_scope().kind, ScopeKind::Module | ScopeKind::Class)
                && (target.kind() == node::NAME || self.version < PythonVersion::Py314);
        for child in children.filter(|child| !child.is_token()) {
            if Some(child) == value {
                self.visit_value(child);
            } else {
                self.visit_annotation(child, self.context.scope, is_evaluated);
            }
        }
    }

    /// Reports each starred index of `owner[index]: annotation`. Without a value to assign, the
    /// compiler builds no tuple in `index`, and evaluates each item as an expression of its own.
    fn check_unassigned_subscript(&mut self, subscript: Node<'t>) {
        let mut pending_indices: Vec<_> = subscript.child_nodes().skip(1).collect();
        while let Some(index) = pending_indices.pop().map(ungroup) {
            match index.kind() {
                node::TUPLE | node::TESTLIST => pending_indices.extend(index.child_nodes()),
                _ => self.check_unstarred(index),
            }
        }
    }

    /// `manager as target`
    pub(super) fn visit_with_item(&mut self, item: Node<'t>) {
        let site = BindingSite::new(BindingKind::With, item);
        let mut is_target = false;
        for child in item.children() {
            if is_target {
                self.visit_target(child, site)
            } else {
                self.visit(child)
            }
            is_target = child.kind() == token::AS_KW;
        }
    }

    pub(super) fn visit_target(&mut self, target: Node<'t>, site: BindingSite<'t>) {
        match target.kind() {
            node::NAME => drop(self.bind_name(target, site)),
            node::ATTRIBUTE => self.visit_attribute_target(target, site),
            node::TUPLE | node::LIST | node::TESTLIST => {
                self.check_starred_items(target, node::STARRED);
                for item in target.child_nodes() {
                    let is_starred = item.kind() == node::STARRED;
                    let item = if is_starred { item.child_nodes().next() } else { Some(item) };
                    if let Some(item) = item {
                        ensure_sufficient_stack(|| {
                            self.visit_target(item, BindingSite { value: None, ..site })
                        });
                    }
                }
            }
            node::GROUP | node::STARRED => {
                self.check_unstarred(target);
                target
                    .child_nodes()
                    .for_each(|inner| ensure_sufficient_stack(|| self.visit_target(inner, site)));
            }
            _ => self.visit(target),
        }
    }

    fn visit_attribute_target(&mut self, target: Node<'t>, site: BindingSite<'t>) {
        let mut children = target.children();
        let is_on_name = children.next().is_some_and(|owner| owner.kind() == node::NAME);
        if let Some(attribute) = find_name(children) {
            self.check_debug_binding(attribute);
            if is_on_name && self.next_relevant_token_index.is_none() && self.records_names {
                let binding = self.create_binding(target, site);
                self.table.attribute_stores.push((attribute.id(), binding));
            }
        }
        self.visit(target);
    }

    /// Checks the items of `sequence` that have `starred_kind`.
    pub(super) fn check_starred_items(&mut self, sequence: Node, starred_kind: Kind) {
        let items = sequence.child_nodes().enumerate();
        let mut starred_items = items.filter(|(_, item)| item.kind() == starred_kind);
        // A `*_` pattern is matched by index, without unpacking.
        if let Some((index, item)) = starred_items.next()
            && index > MAX_ITEMS_BEFORE_STARRED
            && (starred_kind == node::STARRED
                || item.children().last().is_some_and(|name| name.text() != "_"))
        {
            self.report(CompileErrorKind::TooManyBeforeStarred, item.range());
        }
        if let Some((_, item)) = starred_items.next() {
            self.report(CompileErrorKind::MultipleStarred, item.range());
        }
    }

    /// Visits one target of a `del` statement.
    pub(super) fn visit_delete_target(&mut self, target: Node<'t>) {
        match target.kind() {
            node::NAME => {
                if self.version >= PythonVersion::Py310 {
                    self.check_debug_binding(target);
                }
                self.add_occurrence(target, OccurrenceKind::Delete);
            }
            node::ATTRIBUTE if self.version >= PythonVersion::Py314 => {
                find_name(target.children())
                    .into_iter()
                    .for_each(|name| self.check_debug_binding(name));
                self.visit(target);
            }
            node::TUPLE | node::LIST | node::GROUP | node::STARRED => {
                self.check_unstarred(target);
                target
                    .child_nodes()
                    .for_each(|item| ensure_sufficient_stack(|| self.visit_delete_target(item)));
            }
            _ => self.visit(target),
        }
    }

    /// `global a, b` or `nonlocal a, b`
    pub(super) fn visit_declaration(&mut self, statement: Node<'t>, kind: OccurrenceKind) {
        if kind == OccurrenceKind::Nonlocal && self.context.scope == ScopeId::MODULE {
            self.report(CompileErrorKind::NonlocalAtModuleLevel, statement.range());
        }
        self.needs_all_names |= !self.records_names;
        let names = statement.children().filter(|child| child.kind() == token::NAME);
        names.for_each(|name| self.add_occurrence(name, kind));
    }
}
