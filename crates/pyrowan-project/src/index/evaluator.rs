//! Evaluates values. `None` means that the source does not determine the result.

use pyrowan::semantic::ScopeId;

use super::{
    object::{ClassId, InstanceClass, Object},
    tables::ProjectIndex,
};
use crate::{
    layout::{FileId, ImportedModule, ModuleId, join_name},
    stdlib,
    summary::Value,
};

/// One query evaluates at most this many values, which bounds its time.
const MAX_STEP_COUNT: usize = 2000;
/// One query nests at most this many evaluations, which bounds its stack.
const MAX_DEPTH: usize = 96;

/// The state of one query.
pub(crate) struct Evaluator<'a> {
    pub(super) index: &'a ProjectIndex,
    remaining_step_count: usize,
    depth: usize,
    /// Whether a name whose bindings disagree has the value of its first definition.
    pub(super) prefers_definitions: bool,
    /// Whether an instance gets an attribute from a base outside the project if nothing else has it.
    pub(super) infers_external_members: bool,
    /// The globals whose values are being evaluated.
    pub(super) pending_globals: Vec<(FileId, &'a str)>,
    /// The classes whose ancestors are being computed.
    pub(super) pending_classes: Vec<ClassId>,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(index: &'a ProjectIndex) -> Evaluator<'a> {
        Evaluator {
            index,
            remaining_step_count: MAX_STEP_COUNT,
            depth: 0,
            prefers_definitions: false,
            infers_external_members: false,
            pending_globals: Vec::new(),
            pending_classes: Vec::new(),
        }
    }

    /// Returns an evaluator for the public API, where a definition with a fallback still counts.
    pub(crate) fn for_api(index: &'a ProjectIndex) -> Evaluator<'a> {
        Evaluator { prefers_definitions: true, ..Evaluator::new(index) }
    }

    /// Returns an evaluator for the callee of a call, which exists if the call succeeds.
    pub(crate) fn for_callee(index: &'a ProjectIndex) -> Evaluator<'a> {
        Evaluator { infers_external_members: true, ..Evaluator::new(index) }
    }

    /// Evaluates a `value` that is written in `file`.
    pub(crate) fn evaluate(&mut self, file: FileId, value: &'a Value) -> Option<Object<'a>> {
        self.run_within_limits(|evaluator| evaluator.evaluate_without_limits(file, value))
    }

    /// Runs `step` unless the query has reached one of its limits.
    pub(super) fn run_within_limits<T>(
        &mut self,
        step: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.remaining_step_count =
            self.remaining_step_count.checked_sub(1).filter(|_| self.depth < MAX_DEPTH)?;
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    fn evaluate_without_limits(&mut self, file: FileId, value: &'a Value) -> Option<Object<'a>> {
        match value {
            Value::Unknown => None,
            Value::Module { level, name } => {
                let has_implicit_relative_imports = self
                    .index
                    .get_summary(file)
                    .is_some_and(|summary| summary.has_implicit_relative_imports);
                match self.index.layout.find_import(
                    file,
                    *level,
                    name,
                    has_implicit_relative_imports,
                ) {
                    ImportedModule::Found(module) => Some(Object::Module(module)),
                    ImportedModule::Absent(name, _) => Some(Object::External(name)),
                    ImportedModule::Unknown => None,
                }
            }
            &Value::Global { ref name, token_index, is_bound, is_builtin } => {
                self.evaluate_global(file, name, token_index, is_bound, is_builtin)
            }
            Value::Class(scope) => self.find_class(file, *scope).map(Object::Class),
            Value::Instance(scope) => {
                self.find_class(file, *scope).map(InstanceClass::Local).map(Object::Instance)
            }
            Value::Literal(class) => Some(Object::Instance(InstanceClass::Standard(class))),
            Value::Super(scope) => self.find_class(file, *scope).map(Object::Super),
            Value::Function(function) => Some(Object::Function(file, function)),
            Value::Variable { qualname, value } => Some(match self.evaluate(file, value) {
                Some(Object::Instance(class)) => {
                    Object::Variable { file, qualname, class: Some(class) }
                }
                None | Some(Object::Super(_) | Object::ExternalMember(_)) => {
                    Object::Variable { file, qualname, class: None }
                }
                Some(aliased) => aliased,
            }),
            Value::Attribute(owner, name) => {
                let owner = self.evaluate(file, owner)?;
                self.get_attribute(&owner, name)
            }
            Value::Call(callee) => {
                let callee = self.evaluate(file, callee)?;
                self.find_result_class(&callee).map(Object::Instance)
            }
            Value::OneOf(values) if self.prefers_definitions => {
                let objects = values.iter().filter_map(|value| self.evaluate(file, value));
                objects
                    .min_by_key(|object| !matches!(object, Object::Class(_) | Object::Function(..)))
            }
            Value::OneOf(values) => {
                let (last, others) = values.split_last()?;
                others.iter().try_fold(self.evaluate(file, last)?, |object, other| {
                    let other = self.evaluate(file, other)?;
                    self.merge_objects(object, &other)
                })
            }
        }
    }

    /// Returns the class of the instance that a call of `callee` returns.
    fn find_result_class(&mut self, callee: &Object<'a>) -> Option<InstanceClass> {
        if let Object::Class(class) = *callee
            && !self.overrides_new(class)
        {
            return Some(InstanceClass::Local(class));
        }
        if let Some(class) = stdlib::find_result_class(&self.index.get_name(callee)?) {
            return Some(InstanceClass::Standard(class));
        }
        let &Object::Function(file, function) = callee else { return None };
        let results = self.index.get_summary(file)?.function_results.get(&function.qualname)?;
        let mut classes = results.iter().map(|result| match self.evaluate(file, result)? {
            Object::Instance(class) | Object::Variable { class: Some(class), .. } => Some(class),
            _ => None,
        });
        let class = classes.next()??;
        classes.all(|other| other == Some(class)).then_some(class)
    }

    /// Returns `object` if `other` has the same definition.
    pub(super) fn merge_objects(&self, object: Object<'a>, other: &Object) -> Option<Object<'a>> {
        match (object, other) {
            (Object::Instance(class), Object::Instance(other)) => {
                (class == *other).then_some(Object::Instance(class))
            }
            (object, _) if self.index.get_name(&object)? != self.index.get_name(other)? => None,
            (Object::Variable { file, qualname, class }, other) => {
                let has_same_class =
                    matches!(other, Object::Variable { class: other, .. } if *other == class);
                Some(Object::Variable { file, qualname, class: class.filter(|_| has_same_class) })
            }
            (object, _) => Some(object),
        }
    }

    pub(crate) fn get_attribute(&mut self, owner: &Object, name: &str) -> Option<Object<'a>> {
        match *owner {
            Object::Module(module) => self.get_module_attribute(module, name),
            Object::Class(class) => self.get_class_attribute(class, name, false),
            Object::Super(class) => self.get_class_attribute(class, name, true),
            Object::Instance(class) | Object::Variable { class: Some(class), .. } => match class {
                InstanceClass::Local(class) => self.get_instance_attribute(class, name),
                InstanceClass::Standard(class) => {
                    let has_method =
                        stdlib::find_attribute_owner(class, name).is_some() && name != "__class__";
                    has_method.then(|| Object::External(join_name(class, name)))
                }
            },
            Object::External(ref owner) => Some(Object::External(join_name(owner, name))),
            Object::Function(..) | Object::Variable { .. } | Object::ExternalMember(_) => None,
        }
    }

    fn get_module_attribute(&mut self, module: ModuleId, name: &str) -> Option<Object<'a>> {
        let (layout, source) = (&self.index.layout, self.index.get_module_summary(module));
        let module_name = &layout.modules[module].name;
        let find_external =
            || (!module_name.is_empty()).then(|| Object::External(join_name(module_name, name)));
        let submodule = layout.find_submodule(module, name).map(Object::Module);
        let Some((file, _)) = source else { return submodule.or_else(find_external) };
        // The standard library chooses between platforms at run time. When it is the project, such
        // a name gets the target that it has in any other project.
        let is_stdlib = || stdlib::is_module(module_name, false);
        self.find_module_global(file, name, submodule)
            .or_else(|| is_stdlib().then(find_external)?)
    }

    fn find_class(&self, file: FileId, scope: ScopeId) -> Option<ClassId> {
        let classes = &self.index.get_summary(file)?.classes;
        Some(ClassId {
            file,
            index: classes.binary_search_by_key(&scope, |class| class.scope).ok()?,
        })
    }
}
