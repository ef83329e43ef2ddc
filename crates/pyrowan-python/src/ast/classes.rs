//! The running interpreter's class for each kind of AST node, as `pyrowan.nodes` finds them.

use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyString, PyType},
};
use pyrowan::ast::reflect::{Class, Node, Value};

use super::objects::AstClass;

/// Return the name and the field names of each AST class.
#[pyfunction]
pub(crate) fn list_ast_classes() -> Vec<(&'static str, &'static [&'static str])> {
    Class::ALL.iter().map(|class| (class.name(), class.field_names())).collect()
}

/// The data that is needed to create instances of one class.
pub(super) struct ClassTemplate {
    pub(super) class: AstClass,
    /// A `__dict__` with every key. Copying it is cheaper than growing one.
    pub(super) initial_dict: Py<PyDict>,
    /// The key of each field, with its value in `initial_dict`.
    pub(super) fields: Vec<(Py<PyString>, Py<PyAny>)>,
}

struct ClassEntry {
    standard: ClassTemplate,
    /// A subclass with the last fields, if this interpreter's class lacks them.
    extended: Option<ClassTemplate>,
    /// The instance that all uses of an operator or context share.
    singleton: Py<PyAny>,
}

/// An entry for each [`Class`].
pub(super) struct ClassTable(Vec<ClassEntry>);

impl ClassTable {
    pub(super) fn get(py: Python<'_>) -> PyResult<&'static ClassTable> {
        static CLASSES: PyOnceLock<ClassTable> = PyOnceLock::new();
        CLASSES.get_or_try_init(py, || {
            let entries = py.import("pyrowan.nodes")?.call_method0("_build_class_templates")?;
            let entries = entries.try_iter()?.map(|entry| {
                let (standard, extended, singleton): (_, Option<_>, _) = entry?.extract()?;
                let extended = extended.map(ClassTemplate::new).transpose()?;
                Ok(ClassEntry { standard: ClassTemplate::new(standard)?, extended, singleton })
            });
            entries.collect::<PyResult<_>>().map(ClassTable)
        })
    }

    /// Returns the interpreter's own class, unless `node` has a value in a field that it lacks.
    pub(super) fn select_template(&self, node: Node) -> &ClassTemplate {
        let ClassEntry { standard, extended, .. } = &self.0[node.class().id()];
        let is_empty = |value| match value {
            Value::List(items) => items.is_empty(),
            value => matches!(value, Value::None | Value::Int(0)),
        };
        let fits_standard_class =
            || (standard.fields.len()..).map_while(|index| node.field(index)).all(is_empty);
        extended.as_ref().filter(|_| !fits_standard_class()).unwrap_or(standard)
    }

    pub(super) fn get_singleton(&self, class: Class) -> &Py<PyAny> {
        &self.0[class.id()].singleton
    }
}

impl ClassTemplate {
    fn new(
        (class, initial_dict, field_count): (Bound<PyType>, Bound<PyDict>, usize),
    ) -> PyResult<ClassTemplate> {
        let fields = initial_dict
            .iter()
            .take(field_count)
            .map(|(key, value)| Ok((key.extract()?, value.unbind())));
        let fields = fields.collect::<PyResult<_>>()?;
        Ok(ClassTemplate {
            class: AstClass::new(class)?,
            initial_dict: initial_dict.unbind(),
            fields,
        })
    }
}
