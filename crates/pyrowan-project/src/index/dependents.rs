//! The code that can give a class attributes: its subclasses, and assignments from outside it.

use super::{
    classes::AttributeSource,
    object::ClassId,
    tables::{Dependents, ProjectIndex},
};

/// Each query scans the subclasses, so a class with more has no inferred attributes.
const MAX_SUBCLASS_COUNT: usize = 1000;

impl ProjectIndex {
    /// Returns the base outside the project from which an instance of `class` gets the attribute
    /// `name`, if no other base can provide it, and no subclass, assignment, `__getattr__`, decorator
    /// or metaclass in the project.
    pub(super) fn find_only_external_source(&self, class: ClassId, name: &str) -> Option<&str> {
        let AttributeSource::Uncertain(Some(base)) = self.find_attribute_source(class, name, false)
        else {
            return None;
        };
        let dependents = self.get_dependents();
        let subclasses = dependents.subclasses.get(&class).map_or(&[][..], Vec::as_slice);
        let has_dynamic_attributes = |owner| {
            let summary = self.get_class(owner);
            summary.may_have_generated_members
                || ["__getattr__", "__getattribute__"]
                    .iter()
                    .any(|&method| summary.members.contains_key(method))
        };
        let inherits_from_base = |&class: &ClassId| {
            let source = self.find_attribute_source(class, name, false);
            matches!(source, AttributeSource::Uncertain(Some(other)) if other == base)
                && !self.has_instance_attribute(class, name)
        };
        let is_only_source = !dependents.assignment_owners.contains_key(name)
            && !self.list_local_classes(class).any(has_dynamic_attributes)
            && subclasses.len() <= MAX_SUBCLASS_COUNT
            && subclasses.iter().chain([&class]).all(inherits_from_base);
        is_only_source.then_some(base)
    }

    /// Whether the project assigns `Class.name = value`, where `Class` is the name of `class`.
    pub(crate) fn is_monkey_patched(&self, class: ClassId, name: &str) -> bool {
        let owners = self.get_dependents().assignment_owners.get(name);
        owners.is_some_and(|owners| owners.contains(&self.get_class(class).qualname))
    }

    /// The ancestors of every class must have been computed.
    fn get_dependents(&self) -> &Dependents {
        self.dependents.get_or_init(|| {
            let mut dependents = Dependents::default();
            for class in self.list_classes() {
                for ancestor in self.list_local_classes(class).skip(1) {
                    dependents.subclasses.entry(ancestor).or_default().push(class);
                }
            }
            let summaries = self.list_summaries();
            for assignment in summaries.flat_map(|(_, summary)| &summary.attribute_assignments) {
                let owners = dependents.assignment_owners.entry(assignment.name.clone());
                owners.or_default().insert(assignment.owner.clone());
            }
            dependents
        })
    }
}
