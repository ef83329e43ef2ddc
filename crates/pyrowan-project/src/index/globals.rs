//! The look-up of a global, with the star imports that can bind or rebind it.

use foldhash::HashSet;

use super::{evaluator::Evaluator, object::Object, tables::ProjectIndex};
use crate::{
    layout::{FileId, ImportedModule, ModuleId, join_name},
    summary::END_OF_MODULE,
};

/// The builtins that libraries such as `os`, `math` and `numpy` replace through `import *`.
const COMMONLY_REPLACED_BUILTINS: &str =
    "abs all any bool compile divmod filter format max min open pow round sum";

/// Each look-up scans a module's star imports, so a module with more has no certain globals.
const MAX_STAR_IMPORT_COUNT: usize = 2000;

/// The result of a look-up in one module.
enum GlobalLookup<'a> {
    /// The module binds the name. The object is `None` if it is uncertain.
    Bound(Option<Object<'a>>),
    /// Only a star import of a module outside the project can bind the name.
    Uncertain(Option<Object<'a>>),
    Unbound,
}

impl<'a> Evaluator<'a> {
    /// Evaluates a [`Value::Global`](crate::summary::Value::Global).
    pub(super) fn evaluate_global(
        &mut self,
        file: FileId,
        name: &str,
        token_index: u32,
        is_bound: bool,
        is_builtin: bool,
    ) -> Option<Object<'a>> {
        let find_builtin = || is_builtin.then(|| Object::External(join_name("builtins", name)));
        match self.look_up_global(file, name, token_index, is_bound) {
            GlobalLookup::Bound(object) => object,
            GlobalLookup::Uncertain(object) if !is_builtin => {
                object.filter(|_| !name.starts_with("__"))
            }
            GlobalLookup::Uncertain(_)
                if COMMONLY_REPLACED_BUILTINS.split(' ').any(|other| other == name) =>
            {
                None
            }
            GlobalLookup::Uncertain(_) | GlobalLookup::Unbound => find_builtin(),
        }
    }

    /// Returns the attribute `name` of the module that `file` defines, which is `submodule` unless
    /// the module binds the name.
    pub(super) fn find_module_global(
        &mut self,
        file: FileId,
        name: &str,
        submodule: Option<Object<'a>>,
    ) -> Option<Object<'a>> {
        // In a package, `from . import name` reads the global that it is about to bind.
        if self.pending_globals.contains(&(file, name)) && submodule.is_some() {
            return submodule;
        }
        match self.look_up_global(file, name, END_OF_MODULE, true) {
            GlobalLookup::Bound(object) => object,
            GlobalLookup::Uncertain(object) => submodule.or(object),
            GlobalLookup::Unbound => submodule,
        }
    }

    /// Looks `name` up as the code at `token_index` does. Its own bindings count if it `is_bound`.
    fn look_up_global(
        &mut self,
        file: FileId,
        name: &str,
        token_index: u32,
        is_bound: bool,
    ) -> GlobalLookup<'a> {
        let index = self.index;
        let Some(summary) = index.get_summary(file) else { return GlobalLookup::Unbound };
        if summary.star_imports.len() > MAX_STAR_IMPORT_COUNT {
            return GlobalLookup::Bound(None);
        }
        let member = summary.globals.get_key_value(name).filter(|_| is_bound);
        let first_token_index = member
            .filter(|(_, member)| !member.is_conditional)
            .map_or(0, |(_, member)| member.token_index);

        // Later imports take priority. Each conditional one adds an alternative.
        let (mut alternatives, mut external_modules) = (Vec::new(), Vec::new());
        let mut unconditional_import_index = None;
        let imports = summary.star_imports.iter().zip(index.get_star_modules(file)).rev();
        for (import, module) in imports
            .filter(|(import, _)| (first_token_index..token_index).contains(&import.token_index))
        {
            let Some(module) =
                index.find_star_import_source(module, name, file, &mut external_modules)
            else {
                continue;
            };
            // A submodule that imports the name from this package got it from an earlier import.
            if index
                .get_module_summary(module)
                .is_some_and(|(file, _)| self.pending_globals.contains(&(file, name)))
            {
                continue;
            }
            let source_module = Object::Module(module);
            alternatives.push(
                self.run_within_limits(|evaluator| evaluator.get_attribute(&source_module, name)),
            );
            if !import.is_conditional {
                unconditional_import_index = Some(import.token_index);
                break;
            }
        }
        // A module outside the project may bind the name too, as in `from _speedups import *`.
        let mut may_be_replaced = !alternatives.is_empty() && unconditional_import_index.is_none();
        if let Some((name, member)) =
            member.filter(|(_, member)| unconditional_import_index < Some(member.token_index))
        {
            may_be_replaced |= !member.is_import;
            let is_cyclic = self.pending_globals.contains(&(file, name));
            self.pending_globals.push((file, name));
            alternatives.push(if is_cyclic { None } else { self.evaluate(file, &member.value) });
            self.pending_globals.pop();
        }
        if may_be_replaced && !self.prefers_definitions && !external_modules.is_empty() {
            return GlobalLookup::Bound(None);
        }

        external_modules.dedup();
        let mut alternatives = alternatives.into_iter();
        match (alternatives.next(), &external_modules[..]) {
            (Some(first), _) => GlobalLookup::Bound(
                alternatives.fold(first, |object, other| self.merge_objects(object?, &other?)),
            ),
            (None, []) => GlobalLookup::Unbound,
            (None, [Some(module)]) => {
                GlobalLookup::Uncertain(Some(Object::External(join_name(module, name))))
            }
            (None, _) => GlobalLookup::Uncertain(None),
        }
    }
}

impl ProjectIndex {
    /// Returns the module from which `from module import *` in `importer` gets `name`: `module`
    /// itself, or one that it imports with a star. Adds the name of each module on the way whose
    /// source is unknown to `external_modules`.
    fn find_star_import_source<'a>(
        &'a self,
        module: &'a ImportedModule,
        name: &str,
        importer: FileId,
        external_modules: &mut Vec<Option<&'a str>>,
    ) -> Option<ModuleId> {
        let (mut pending, mut visited_files) = (Vec::new(), HashSet::default());
        let mut next = Some(module);
        while let Some(module) = next.take().or_else(|| pending.pop()) {
            let is_private = name.starts_with('_');
            let (id, source) = match module {
                &ImportedModule::Found(id) => (Some(id), self.get_module_summary(id)),
                _ => (None, None),
            };
            let Some((file, summary)) = source else {
                let module_name = match module {
                    ImportedModule::Found(id) => Some(&*self.layout.modules[*id].name),
                    ImportedModule::Absent(name, _) => Some(&**name),
                    ImportedModule::Unknown => None,
                };
                external_modules.extend((!is_private).then_some(module_name));
                continue;
            };
            match self.get_exports(file) {
                _ if file == importer => {}
                Some(exports) if exports.names.contains(name) => return id,
                Some(exports) if !exports.is_partial => {}
                _ if is_private => {}
                _ if summary.globals.contains_key(name) => return id,
                _ if summary.star_imports.is_empty() || !visited_files.insert(file) => {}
                _ => pending.extend(self.get_star_modules(file)),
            }
        }
        None
    }
}
