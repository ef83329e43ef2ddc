//! The `variables` table: the variables of modules and classes, and the attributes set on `self`.

use std::collections::HashMap;

use bumpalo::Bump;
use pyrowan::{
    Kind, Node, TextRange, node,
    semantic::{Binding, BindingKind, Scope, ScopeKind},
    token,
};

use super::rows::Rows;
use crate::{
    analysis::{
        docstring::Docstring,
        outline::Definition,
        text::{concatenate, truncate_start},
    },
    file::File,
    record::columns,
};

pub(crate) fn extract<'a>(file: &'a File<'a>, rows: &mut Rows) {
    let scopes = file.text.parsed.scopes();
    let variables =
        scopes.bindings().filter(|binding| is_variable(binding.kind())).filter_map(|binding| {
            let (occurrence, owner) = (binding.occurrence(), binding.occurrence().symbol().scope());
            let kind = match owner.kind() {
                ScopeKind::Module => VariableKind::Module,
                ScopeKind::Class => VariableKind::Class,
                _ => return None,
            };
            VariableRecord::new(file, kind, owner, occurrence.node(), binding)
        });
    // An attribute's row is its assignment in `__init__` if it has one.
    let attributes = [true, false].into_iter().flat_map(|is_in_initializer| {
        // Examining a receiver takes time in proportion to its method's name and decorators.
        let mut kinds_by_receiver = HashMap::new();
        scopes.instance_attributes().filter_map(move |attribute| {
            let receiver = attribute.binding.occurrence().symbol();
            let kind = (*kinds_by_receiver.entry(receiver.id()).or_insert_with(|| {
                let is_selected = (receiver.scope().name() == "__init__") == is_in_initializer;
                let is_class = receiver.as_receiver().filter(|_| is_selected)?.is_class;
                Some(if is_class { VariableKind::Class } else { VariableKind::Instance })
            }))?;
            VariableRecord::new(file, kind, attribute.class, attribute.name, attribute.binding)
        })
    });

    let (mut records, mut record_indices) = (Vec::<VariableRecord>::new(), HashMap::new());
    for record in variables.chain(attributes) {
        let key = (record.class.map(|class| class.id), record.name);
        match *record_indices.entry(key).or_insert(records.len()) {
            index if index == records.len() => records.push(record),
            index => records[index].merge(&record),
        }
    }
    records.sort_by_key(|record| record.range.start());
    records.iter().for_each(|record| rows.push(file, record.range, record));
}

fn is_variable(kind: BindingKind) -> bool {
    use BindingKind::{
        Annotation, Assignment, Iteration, NamedExpression, Pattern, TypeAlias, With,
    };
    matches!(
        kind,
        Assignment | Annotation | NamedExpression | Iteration | With | Pattern | TypeAlias
    )
}

#[derive(Clone, Copy, PartialEq)]
enum VariableKind {
    Module,
    Class,
    Instance,
}

pub(crate) struct VariableRecord<'a> {
    file: &'a File<'a>,
    kind: VariableKind,
    class: Option<&'a Definition<'a>>,
    name: &'a str,
    range: TextRange,
    /// The first binding that is more than an annotation.
    assignment: Option<Binding<'a>>,
    annotation: Option<TextRange>,
    /// The index of the first token of the docstring.
    docstring_index: Option<u32>,
}

columns! { |variable: VariableRecord<'a>, arena| {
    /// `module`, `class`, or `instance` for an attribute that is only set on `self`
    kind: &str = match variable.kind {
        VariableKind::Module => "module",
        VariableKind::Class => "class",
        VariableKind::Instance => "instance",
    },
    /// Its name, not mangled
    name: &str = variable.name,
    /// Its name after the `qualname` of its class, such as `Parser.depth`
    qualname: &str = match variable.file.get_qualname(variable.class, arena) {
        Some(class_name) => concatenate(&[class_name, ".", variable.name], arena),
        None => variable.name,
    },
    /// The expression after `:`
    annotation: Option<&str> = variable.annotation.map(|range| &variable.file.text.original[range]),
    /// The expression that is first assigned to it. Null for an item of an unpacked target, or the
    /// target of `for` or `with`. In `a = b = value` it is truncated as `callee` is
    value: Option<&str> = variable.get_assigned_text(arena),
    /// The string literal directly after the assignment, cleaned as a docstring
    docstring: Option<&str> = variable
        .docstring_index
        .and_then(|index| find_docstring(variable.file, index as usize))
        .and_then(|docstring| docstring.get_value(variable.file.text, arena)),
    /// Whether it is [public in its module](#public-names)
    is_public: bool = variable.file.is_public(variable.name, variable.class),
    /// The `id` of its class
    parent_id: Option<u32> = variable.class.map(|class| class.id),
    /// The `qualname` of the definition whose body contains the assignment
    enclosing: Option<&str> = variable.file.get_qualname(variable.find_enclosing(), arena),
    /// Whether a syntax error on its lines may have changed it
    has_errors: bool = variable.file.is_damaged(variable.range),
    /// The `id` of the `enclosing` definition
    enclosing_id: Option<u32> = variable.find_enclosing().map(|definition| definition.id),
    /// The file's module, as in `files`
    in_module: Option<&str> = variable.file.source.module,
    /// As in `files`
    relative_path: &str = variable.file.source.relative_path,
}}

impl<'a> VariableRecord<'a> {
    /// Returns `None` if `owner` is a class that is past the nesting limit.
    fn new(
        file: &'a File<'a>,
        kind: VariableKind,
        owner: Scope<'a>,
        name: Node<'a>,
        binding: Binding<'a>,
    ) -> Option<VariableRecord<'a>> {
        let class = match owner.decorated().unwrap_or_else(|| owner.node()).first_token_range() {
            _ if owner.kind() == ScopeKind::Module => None,
            first_token => Some(file.outline().get_definitions_in(first_token).first()?),
        };
        let (statement, tokens) = (binding.statement(), file.text.tree().tokens());
        let is_assignment =
            matches!(statement.kind(), node::ASSIGN | node::ANN_ASSIGN | node::TYPE_ALIAS);
        // Only the first target has the docstring, or the output would be quadratic.
        let token_indices = statement.token_indices();
        let may_have_docstring = is_assignment
            && name.token_indices().start <= token_indices.start + 2
            && tokens.kind_before(token_indices.start).is_layout()
            && tokens.kind(token_indices.end) == Kind::NEWLINE;
        let docstring_index = (token_indices.end + 1) as u32;
        Some(VariableRecord {
            file,
            kind,
            class,
            name: file.text.get_identifier(name),
            range: if is_assignment { statement.range() } else { name.range() },
            assignment: (binding.kind() != BindingKind::Annotation).then_some(binding),
            annotation: binding.annotation().map(Node::range),
            docstring_index: Some(docstring_index).filter(|&index| {
                may_have_docstring && find_docstring(file, index as usize).is_some()
            }),
        })
    }

    /// Takes what this record lacks from `later`, another binding of the same variable.
    fn merge(&mut self, later: &VariableRecord<'a>) {
        // A value that a method assigns is not the default of a field that the class declares.
        self.assignment = self.assignment.or(later.assignment.filter(|_| later.kind == self.kind));
        self.annotation = self.annotation.or(later.annotation);
        self.docstring_index = self.docstring_index.or(later.docstring_index);
    }

    fn get_assigned_text<'r>(&self, arena: &'r Bump) -> Option<&'r str>
    where
        'a: 'r,
    {
        let assignment = self.assignment?;
        let value = self
            .file
            .text
            .get_source(assignment.value().filter(|value| value.kind() != Kind::ERROR)?);
        let has_several_targets = assignment.statement().children().nth(3).is_some_and(|child| {
            assignment.statement().kind() == node::ASSIGN && child.kind() == token::EQUAL
        });
        Some(if has_several_targets { truncate_start(value, arena) } else { value })
    }

    fn find_enclosing(&self) -> Option<&'a Definition<'a>> {
        self.file.outline().find_executing_definition(self.range.start())
    }
}

fn find_docstring<'a>(file: &File<'a>, token_index: usize) -> Option<Docstring<'a>> {
    let statement =
        file.text.tree().elements_at(token_index).find(|node| node.kind() == node::EXPR_STMT)?;
    Docstring::from_statement(file.text, statement)
}
