//! Converts AST nodes to Python objects by reflection, so no class has its own code here.

use foldhash::{HashMap, HashMapExt};
use pyo3::{
    intern,
    prelude::*,
    types::{PyDict, PyInt, PyList, PyString},
};
use pyrowan::{
    LineIndex, NodeId, TextRange, TextSize,
    ast::reflect::{Node, Value},
};
use pyrowan_bindings::{HostHooks, TypeCommentIndex};

use super::{
    classes::{ClassTable, ClassTemplate},
    constants::convert_constant,
    objects::GarbageCollectorPause,
};

type Object<'py> = Bound<'py, PyAny>;

/// What the conversion adds to an AST.
#[derive(Default)]
pub(super) struct AstAdditions<'a, 'py> {
    /// The user's AST for each placeholder. That of a statement is a list.
    pub(super) substitutions: HashMap<NodeId, Object<'py>>,
    pub(super) type_comments: Option<&'a TypeCommentIndex<'a>>,
}

/// Returns the objects for `roots`, which were lowered from `source_range`.
pub(super) fn convert_nodes<'a, 'py>(
    py: Python<'py>,
    roots: impl IntoIterator<Item = Node<'a>>,
    source_range: TextRange,
    line_index: &'a LineIndex<'a>,
    additions: AstAdditions<'a, 'py>,
) -> PyResult<Bound<'py, PyList>> {
    let first_line = line_index.line(source_range.start());
    let line_count = (line_index.line(source_range.end()) - first_line + 1) as usize;
    let mut converter = Converter {
        py,
        classes: ClassTable::get(py)?,
        line_index,
        additions,
        cached_line: CachedLine::default(),
        first_line,
        line_numbers: vec![None; line_count],
        identifiers: HashMap::with_capacity(line_count / 2),
        start_keys: [intern!(py, "lineno"), intern!(py, "col_offset")],
        end_keys: [intern!(py, "end_lineno"), intern!(py, "end_col_offset")],
        pending_nodes: Vec::new(),
    };
    let _pause = GarbageCollectorPause::new(py);
    let objects = converter.convert_list(roots.into_iter().map(Value::Node))?;
    while let Some((node, template, attributes)) = converter.pending_nodes.pop() {
        converter.set_fields(node, template, &attributes)?;
    }
    Ok(objects)
}

struct Converter<'a, 'py> {
    py: Python<'py>,
    classes: &'static ClassTable,
    line_index: &'a LineIndex<'a>,
    additions: AstAdditions<'a, 'py>,
    cached_line: CachedLine,
    first_line: u32,
    /// One shared object for each line number from `first_line` on, and for each identifier.
    line_numbers: Vec<Option<Bound<'py, PyInt>>>,
    identifiers: HashMap<&'a str, Bound<'py, PyString>>,
    start_keys: [&'py Bound<'py, PyString>; 2],
    end_keys: [&'py Bound<'py, PyString>; 2],
    /// The nodes whose fields are not set yet. Recursion would overflow on a long chain, and the
    /// stack cannot be grown because CPython checks its bounds.
    pending_nodes: Vec<(Node<'a>, &'static ClassTemplate, Bound<'py, PyDict>)>,
}

/// The line of the latest position, which is usually that of the next position too.
#[derive(Clone, Copy, Default)]
struct CachedLine {
    range: TextRange,
    /// Counted from 1. It is 0 before the first position.
    number: u32,
}

impl<'a, 'py> Converter<'a, 'py> {
    fn create_object(&mut self, node: Node<'a>) -> PyResult<Object<'py>> {
        if let Some(substitution) = self.find_substitution(node) {
            return Ok(substitution.clone());
        }
        let template = self.classes.select_template(node);
        let attributes = template.initial_dict.bind(self.py).copy()?;
        if let Some(range) = node.range() {
            self.set_position(&attributes, self.start_keys, range.start())?;
            self.set_position(&attributes, self.end_keys, range.end())?;
        }
        if let Some(type_comments) = self.additions.type_comments {
            if let Some(text) = type_comments.get_comment(node) {
                attributes.set_item("type_comment", text)?;
            }
            if let Some(end) = type_comments.get_extended_end(node) {
                self.set_position(&attributes, self.end_keys, end)?;
            }
        }
        let object = template.class.create_instance(&attributes)?;
        self.pending_nodes.push((node, template, attributes));
        Ok(object)
    }

    fn set_position(
        &mut self,
        attributes: &Bound<'py, PyDict>,
        [line_key, column_key]: [&Bound<'py, PyString>; 2],
        offset: TextSize,
    ) -> PyResult<()> {
        if self.cached_line.number == 0 || !self.cached_line.range.contains_inclusive(offset) {
            let position = self.line_index.byte_position(offset);
            let end = self.line_index.line_range(position.line).end().max(offset);
            let range = TextRange::new(offset - TextSize::new(position.column), end);
            self.cached_line = CachedLine { range, number: position.line };
        }
        let CachedLine { range, number } = self.cached_line;
        let create_number = || PyInt::new(self.py, number);
        match self.line_numbers.get_mut(number.wrapping_sub(self.first_line) as usize) {
            Some(slot) => {
                attributes.set_item(line_key, &*slot.get_or_insert_with(create_number))?
            }
            None => attributes.set_item(line_key, create_number())?,
        }
        attributes.set_item(column_key, u32::from(offset - range.start()))
    }

    fn set_fields(
        &mut self,
        node: Node<'a>,
        template: &ClassTemplate,
        attributes: &Bound<'py, PyDict>,
    ) -> PyResult<()> {
        for (index, (key, initial_value)) in template.fields.iter().enumerate() {
            let value = self.convert_value(node.field(index).unwrap_or(Value::None))?;
            if !value.is(initial_value) {
                attributes.set_item(key, value)?;
            }
        }
        Ok(())
    }

    fn find_substitution(&self, node: Node) -> Option<&Object<'py>> {
        let substitutions = &self.additions.substitutions;
        if substitutions.is_empty() {
            return None;
        }
        substitutions.get(&HostHooks::find_deferred_node(node)?)
    }

    fn convert_list(
        &mut self,
        items: impl Iterator<Item = Value<'a>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(self.py);
        for item in items {
            let object = self.convert_value(item)?;
            match object.cast_exact::<PyList>() {
                Ok(statements) => {
                    statements.iter().try_for_each(|statement| list.append(statement))?
                }
                Err(_) => list.append(object)?,
            }
        }
        Ok(list)
    }

    fn convert_value(&mut self, value: Value<'a>) -> PyResult<Object<'py>> {
        let py = self.py;
        Ok(match value {
            Value::None => py.None().into_bound(py),
            Value::Node(node) => self.create_object(node)?,
            Value::Singleton(class) => self.classes.get_singleton(class).bind(py).clone(),
            Value::List(items) => self.convert_list(items.iter())?.into_any(),
            Value::Str(name) => {
                let entry = self.identifiers.entry(name);
                entry.or_insert_with(|| PyString::new(py, name)).clone().into_any()
            }
            Value::Int(number) => PyInt::new(py, number).into_any(),
            Value::Constant(value) => convert_constant(py, value)?,
        })
    }
}
