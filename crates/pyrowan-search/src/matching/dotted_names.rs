//! Matches a dotted name through imports and aliases, and not where it is shadowed.

use std::{borrow::Cow, cell::OnceCell};

use pyrowan_parser::{Kind, Node};
use pyrowan_semantic::{NameContext, NameSource, QualifiedName, normalize_identifier};
use pyrowan_syntax::{node, view_ext::ungroup};

use crate::{
    names::{FileNames, is_builtin_name, strip_dotted_prefix},
    pattern::DottedName,
};

/// One dotted name of a pattern, in one file.
pub(super) struct DottedNameMatcher<'a, 't> {
    name: &'a DottedName,
    file: &'a FileNames<'t>,
    alias_roots: OnceCell<Vec<String>>,
    can_be_shadowed: OnceCell<bool>,
}

impl<'a, 't> DottedNameMatcher<'a, 't> {
    pub(super) fn new(name: &'a DottedName, file: &'a FileNames<'t>) -> Self {
        DottedNameMatcher {
            name,
            file,
            alias_roots: OnceCell::new(),
            can_be_shadowed: OnceCell::new(),
        }
    }

    pub(super) fn get_alias_roots(&self) -> &[String] {
        self.alias_roots.get_or_init(|| match &self.name.segments[..] {
            [_] if !self.name.is_standard => Vec::new(),
            segments => self.file.find_alias_roots(
                &self.name.text,
                self.name.is_standard && is_builtin_name(&segments[0]),
            ),
        })
    }

    /// `expression` is ungrouped.
    pub(super) fn matches(&self, expression: Node<'t>) -> bool {
        let (mut operand, mut attribute_count) = (expression, 0);
        while operand.kind() == node::ATTRIBUTE {
            let value =
                operand.children().next().filter(|_| self.is_attribute(operand, attribute_count));
            let Some(value) = value else { return false };
            (operand, attribute_count) = (ungroup(value), attribute_count + 1);
        }
        operand.kind() == node::NAME
            && operand.first_token_kind() == Kind::NAME
            && self.matches_root(operand, attribute_count)
    }

    /// Matches the `NAME` tokens of a dotted name in a `case` pattern, which has no node.
    pub(super) fn matches_tokens(&self, names: &[Node<'t>]) -> bool {
        let Some((&root, attributes)) = names.split_first() else { return false };
        let mut attributes_from_end = attributes.iter().rev().enumerate();
        attributes_from_end.all(|(index, &name)| self.is_attribute(name, index))
            && self.matches_root(root, attributes.len())
    }

    fn get_last_name(&self, node: Node) -> Cow<'t, str> {
        let tree = self.file.tree;
        normalize_identifier(&tree.text()[tree.tokens().range(node.token_indices().end - 1)])
    }

    /// An alias stands for the first segments, so the attributes after it are the last ones.
    fn is_attribute(&self, node: Node, index_from_end: usize) -> bool {
        let segment = self.name.segments.iter().nth_back(index_from_end);
        segment.is_some_and(|segment| *segment == self.get_last_name(node))
    }

    /// Whether the name `root` means all but the last `attribute_count` segments.
    fn matches_root(&self, root: Node<'t>, attribute_count: usize) -> bool {
        let (text, segments) = (self.get_last_name(root), &self.name.segments);
        match &segments[..segments.len() - attribute_count] {
            [first] if *first == text => !self.can_be_shadowed() || self.is_unshadowed(root),
            prefix => {
                self.get_alias_roots().iter().any(|alias| *alias == text)
                    && self.is_alias(root, &prefix.join("."))
            }
        }
    }

    /// A name that is neither standard nor imported, such as `self`, is matched as text.
    fn can_be_shadowed(&self) -> bool {
        *self.can_be_shadowed.get_or_init(|| {
            let root = &self.name.segments[0];
            (self.name.is_standard || self.name.segments.len() > 1 && self.file.is_imported(root))
                && self.file.may_be_rebound(root)
        })
    }

    fn is_unshadowed(&self, root: Node<'t>) -> bool {
        let scopes = self.file.source.get_scopes();
        let Some(occurrence) = scopes.resolve(root) else { return true };
        if occurrence.context() != NameContext::Load || occurrence.symbol().bindings().len() == 0 {
            return true;
        }
        scopes.qualify_all(root).iter().any(|qualified| match qualified.source {
            NameSource::Local => false,
            // `np.array` after `import numpy as np`.
            NameSource::Import if !self.name.is_standard => true,
            // The prefix admits `datetime.now` after `from datetime import datetime`.
            _ => strip_dotted_prefix(
                strip_builtins(&qualified.name),
                strip_builtins(&self.name.segments[0]),
            )
            .is_some(),
        })
    }

    fn is_alias(&self, root: Node<'t>, target: &str) -> bool {
        let scopes = self.file.source.get_scopes();
        let is_target = |qualified: &QualifiedName| {
            qualified.source != NameSource::Local
                && strip_builtins(&qualified.name) == strip_builtins(target)
        };
        scopes.resolve(root).is_some_and(|occurrence| occurrence.context() == NameContext::Load)
            && scopes.qualify_all(root).iter().any(is_target)
    }
}

/// Returns `open` for `builtins.open`, and an empty string for `builtins`.
fn strip_builtins(name: &str) -> &str {
    strip_dotted_prefix(name, "builtins").map_or(name, |rest| rest.trim_prefix('.'))
}
