//! Method resolution orders, and the look-up of an attribute along one.

use super::{
    evaluator::Evaluator,
    object::{Ancestor, ClassId, Object},
    tables::ProjectIndex,
};
use crate::{
    layout::join_name,
    stdlib::{self, OBJECT_CLASS},
    summary::Member,
};

/// The ancestors after this many are unknown, so that a chain of classes takes linear memory.
const MAX_ANCESTOR_COUNT: usize = 100;

/// Where a class gets an attribute from.
pub(crate) enum AttributeSource<'a> {
    Member(ClassId, &'a Member),
    /// A standard class that is known to have it.
    Standard(&'a str),
    /// A class outside the project that may have it. The name is given if no other ancestor can.
    Uncertain(Option<&'a str>),
    Absent,
}

impl ProjectIndex {
    /// Finds the attribute `name` of `class`, or with `skips_class` that of `super()` in it.
    pub(crate) fn find_attribute_source(
        &self,
        class: ClassId,
        name: &str,
        skips_class: bool,
    ) -> AttributeSource<'_> {
        let find_member =
            |class| Some(AttributeSource::Member(class, self.get_class(class).members.get(name)?));
        if !skips_class && let Some(member) = find_member(class) {
            return member;
        }
        let mut candidates = self
            .get_ancestors(class)
            .iter()
            .filter(|ancestor| self.may_define_attribute(ancestor, name));
        match candidates.next() {
            Some(Ancestor::Class(class)) => find_member(*class).unwrap_or(AttributeSource::Absent),
            Some(Ancestor::External(base)) if stdlib::is_known_class(base) => {
                AttributeSource::Standard(base)
            }
            Some(Ancestor::External(base)) if candidates.next().is_none() => {
                AttributeSource::Uncertain(Some(base))
            }
            Some(_) => AttributeSource::Uncertain(None),
            None if stdlib::find_attribute_owner(OBJECT_CLASS, name).is_some() => {
                AttributeSource::Standard(OBJECT_CLASS)
            }
            None => AttributeSource::Absent,
        }
    }

    fn may_define_attribute(&self, ancestor: &Ancestor, name: &str) -> bool {
        match ancestor {
            Ancestor::Class(class) => self.get_class(*class).members.contains_key(name),
            Ancestor::External(base) if stdlib::is_known_class(base) => {
                // These mixins override nothing that `object` has.
                let is_mixin = matches!(&**base, "abc.ABC" | "typing.Generic" | "typing.Protocol")
                    || base.starts_with("collections.abc.");
                stdlib::find_attribute_owner(base, name)
                    .is_some_and(|owner| owner != OBJECT_CLASS || !is_mixin)
            }
            _ => true,
        }
    }

    /// Whether `ancestor` is not in the project, and may have the attribute `name`.
    pub(crate) fn is_external_source(&self, ancestor: &Ancestor, name: &str) -> bool {
        ancestor.as_local_class().is_none() && self.may_define_attribute(ancestor, name)
    }

    /// Returns `class` and its ancestors in the project, up to the first external source of `name`.
    pub(crate) fn list_classes_before_external(
        &self,
        class: ClassId,
        name: &str,
    ) -> impl Iterator<Item = ClassId> {
        let ancestors = self
            .get_ancestors(class)
            .iter()
            .take_while(move |ancestor| !self.is_external_source(ancestor, name));
        std::iter::once(class).chain(ancestors.filter_map(Ancestor::as_local_class))
    }

    /// Returns `class` and those of its ancestors that are in the project.
    pub(crate) fn list_local_classes(
        &self,
        class: ClassId,
    ) -> impl DoubleEndedIterator<Item = ClassId> {
        let ancestors = self.get_ancestors(class).iter().filter_map(Ancestor::as_local_class);
        std::iter::once(class).chain(ancestors)
    }

    pub(crate) fn has_instance_attribute(&self, class: ClassId, name: &str) -> bool {
        self.list_local_classes(class)
            .any(|class| self.get_class(class).instance_attributes.contains_key(name))
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn get_class_attribute(
        &mut self,
        class: ClassId,
        name: &str,
        skips_class: bool,
    ) -> Option<Object<'a>> {
        self.linearize_class(class);
        match self.index.find_attribute_source(class, name, skips_class) {
            AttributeSource::Member(owner, member) => self.evaluate(owner.file, &member.value),
            AttributeSource::Standard(base) => Some(Object::External(join_name(base, name))),
            // `super()` sees only the ancestors, so the one that is not known must have it.
            AttributeSource::Uncertain(Some(base)) if skips_class => {
                Some(Object::External(join_name(base, name)))
            }
            AttributeSource::Uncertain(_) | AttributeSource::Absent => None,
        }
    }

    pub(super) fn get_instance_attribute(
        &mut self,
        class: ClassId,
        name: &str,
    ) -> Option<Object<'a>> {
        let Some(object) = self.get_class_attribute(class, name, false) else {
            // An attribute of the class itself is not inferred, since a metaclass can provide it.
            let base = self
                .infers_external_members
                .then(|| self.index.find_only_external_source(class, name))??;
            return Some(Object::ExternalMember(join_name(base, name)));
        };
        // A class variable is a default or a descriptor, so it does not determine the value.
        let is_data_attribute = object.is_property()
            || matches!(object, Object::Variable { .. })
            || name == "__class__";
        (!is_data_attribute && !self.index.has_instance_attribute(class, name)).then_some(object)
    }

    /// Whether calling `class` can return anything but an instance of it.
    pub(super) fn overrides_new(&mut self, class: ClassId) -> bool {
        self.linearize_class(class);
        matches!(
            self.index.find_attribute_source(class, "__new__", false),
            AttributeSource::Member(..)
        )
    }

    /// Computes the ancestors of `class`, unless they are known or are being computed.
    pub(super) fn linearize_class(&mut self, class: ClassId) -> Option<&'a [Ancestor]> {
        let cell = self.index.get_ancestors_cell(class);
        if cell.get().is_none() && !self.pending_classes.contains(&class) {
            self.pending_classes.push(class);
            let ancestors =
                self.run_within_limits(|evaluator| Some(evaluator.compute_ancestors(class)));
            self.pending_classes.pop();
            cell.set(ancestors?.into()).ok();
        }
        cell.get().map(|ancestors| &**ancestors)
    }

    fn compute_ancestors(&mut self, class: ClassId) -> Vec<Ancestor> {
        let bases = &self.index.get_class(class).bases;
        let mut orders = Vec::new();
        for (base_index, base) in bases.iter().enumerate().take(MAX_ANCESTOR_COUNT + 1) {
            orders.push(match self.evaluate(class.file, base) {
                Some(Object::External(name)) if name == OBJECT_CLASS => continue,
                Some(Object::External(name)) => {
                    vec![Ancestor::External(stdlib::resolve_base_alias(name))]
                }
                Some(Object::Class(base)) if let Some(ancestors) = self.linearize_class(base) => {
                    [&[Ancestor::Class(base)], ancestors].concat()
                }
                _ => vec![Ancestor::Unknown(class, base_index)],
            });
        }
        let mut ancestors =
            merge_orders(orders).unwrap_or_else(|| vec![Ancestor::Unknown(class, 0)]);
        if ancestors.len() > MAX_ANCESTOR_COUNT {
            ancestors.truncate(MAX_ANCESTOR_COUNT);
            ancestors.push(Ancestor::Unknown(class, usize::MAX));
        }
        ancestors
    }
}

/// Merges the orders of a class's bases by the C3 algorithm. Returns `None` if they conflict.
fn merge_orders(mut orders: Vec<Vec<Ancestor>>) -> Option<Vec<Ancestor>> {
    if orders.len() < 2 {
        return Some(orders.pop().unwrap_or_default());
    }
    // `Generic[T]` is dropped from the bases if a later one is generic, and constrains nothing.
    let is_generic = |ancestor: &Ancestor| matches!(ancestor, Ancestor::External(name) if name == "typing.Generic");
    orders.iter_mut().for_each(|order| order.retain(|ancestor| !is_generic(ancestor)));
    orders.push(orders.iter().filter_map(|order| order.first().cloned()).collect());
    let mut remaining: Vec<&[Ancestor]> = orders.iter().map(Vec::as_slice).collect();
    let mut merged = Vec::new();
    loop {
        remaining.retain(|order| !order.is_empty());
        if remaining.is_empty() || merged.len() > MAX_ANCESTOR_COUNT {
            return Some(merged);
        }
        let is_in_no_tail =
            |head: &&Ancestor| remaining.iter().all(|order| !order[1..].contains(head));
        let head = remaining.iter().map(|order| &order[0]).find(is_in_no_tail)?;
        remaining
            .iter_mut()
            .filter(|order| order[0] == *head)
            .for_each(|order| *order = &order[1..]);
        merged.push(head.clone());
    }
}
