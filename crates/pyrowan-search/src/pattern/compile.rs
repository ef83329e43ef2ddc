//! Compiles the tree of a pattern to elements.

use pyrowan_parser::{Kind, Node};
use pyrowan_semantic::{is_builtin, split_dotted_name};
use pyrowan_syntax::{PythonVersion, node};

use super::element::{
    Body, DefinitionBinding, DottedName, Element, FieldPattern, ListMode, Variable,
};
use crate::{
    error::PatternError,
    metavariables::{Metavariable, ParsedCode},
    names::{is_builtin_name, is_standard_module},
    normal_form::{Field, Item},
};

const MAX_DEPTH: usize = 100;
/// With several `$$$` in one list, the time is polynomial with about this degree.
const MAX_REPEATED_VARIABLES: usize = 4;
/// The parts of a definition that need not be mentioned.
const OPTIONAL_LABELS: [&str; 4] = ["async_keyword", "returns", "type_params", "annotation"];

pub(super) struct Compiler<'a> {
    code: &'a ParsedCode,
    depth: usize,
    has_ambiguous_list: bool,
    pub(super) variables: Vec<Variable>,
    pub(super) dotted_names: Vec<DottedName>,
    pub(super) definitions: Vec<DefinitionBinding>,
    pub(super) identifiers: Vec<String>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(code: &'a ParsedCode) -> Compiler<'a> {
        let (variables, dotted_names, definitions, identifiers) = Default::default();
        Compiler {
            code,
            depth: 0,
            has_ambiguous_list: false,
            variables,
            dotted_names,
            definitions,
            identifiers,
        }
    }

    pub(super) fn compile_body(&mut self) -> Result<Body, PatternError> {
        let code = self.code;
        let is_in_name = |variable: &&Metavariable| {
            variable.token_kind == Kind::NAME && !variable.is_whole_name()
        };
        if let Some(variable) = code.metavariables.iter().find(is_in_name) {
            return Err(PatternError::InvalidMetavariable(code.text[variable.token_range].into()));
        }
        let roots: Vec<Item> = code.get_roots().into_iter().map(Item::from).collect();
        let is_sequence = |&root: &Item| {
            code.find_metavariable(root).is_some_and(|variable| variable.is_sequence)
        };
        let body = match roots[..] {
            _ if roots.iter().all(is_sequence) => return Err(PatternError::Empty),
            [root] if root.first.kind() == node::EXPR_STMT => Body::Node(
                self.compile_item(root.first.children().next().map_or(root, Item::from))?,
            ),
            [root] => Body::Node(self.compile_item(root)?),
            [first, .., last] if first.first.kind() == node::ELIF_CLAUSE => {
                Body::Node(self.compile_item(Item { first: first.first, last: last.last })?)
            }
            _ if roots[0].first.parent() != Some(code.tree.root()) => {
                let message = "a pattern is one expression, one clause, or statements".into();
                return Err(PatternError::Syntax { text: code.text[code.range].into(), message });
            }
            _ => Body::Statements(self.compile_list(0, ListMode::Ordered, &roots)?),
        };
        let repeated_count = self.variables.iter().filter(|variable| variable.is_repeated).count();
        if self.has_ambiguous_list && repeated_count > MAX_REPEATED_VARIABLES {
            let subject = "repeated metavariables, and several $$$ in one list";
            return Err(PatternError::TooComplex { limit: MAX_REPEATED_VARIABLES, subject });
        }
        Ok(body)
    }

    fn compile_item(&mut self, item: Item) -> Result<Element, PatternError> {
        let code = self.code;
        if let Some(metavariable) = code.find_metavariable(item) {
            return self.compile_metavariable(metavariable);
        }
        let inner = item.ungroup();
        if inner.first != item.first {
            return match self.compile_item(inner)? {
                Element::Sequence(_) => Ok(Element::Node {
                    kind: node::TUPLE,
                    fields: vec![self.compile_list(0, ListMode::Ordered, &[inner])?],
                }),
                element => Ok(element),
            };
        }
        let kind = item.get_kind();
        if let Some(index) = self.compile_dotted_name(item, kind) {
            return Ok(Element::DottedName(index));
        }
        if matches!(kind, Kind::NAME | node::CONSTANT)
            && let Some(name) = item.get_identifier()
        {
            self.identifiers.push(name.to_string());
            return Ok(Element::Identifier(name.into_owned()));
        }
        if let Some(literal) = item.get_literal(kind) {
            return Ok(Element::Literal(kind, literal.into_owned()));
        }
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(PatternError::TooComplex { limit: MAX_DEPTH, subject: "levels" });
        }
        let element = self.compile_node(item, kind);
        self.depth -= 1;
        element
    }

    fn compile_metavariable(
        &mut self,
        metavariable: &Metavariable,
    ) -> Result<Element, PatternError> {
        let Metavariable { name, is_sequence, .. } = metavariable;
        let index =
            match self.variables.iter().position(|variable| variable.name.as_ref() == Some(name)) {
                Some(index) if self.variables[index].is_sequence != *is_sequence => {
                    return Err(PatternError::MixedMetavariable(name.clone()));
                }
                Some(index) => index,
                None => {
                    self.variables.push(Variable {
                        name: (!metavariable.is_anonymous()).then(|| name.clone()),
                        is_sequence: *is_sequence,
                        is_repeated: self.is_repeated(metavariable),
                        ..Variable::default()
                    });
                    self.variables.len() - 1
                }
            };
        Ok(if *is_sequence { Element::Sequence(index) } else { Element::Any(index) })
    }

    fn is_repeated(&self, metavariable: &Metavariable) -> bool {
        let is_same =
            |other: &&Metavariable| other.is_whole_name() && other.name == metavariable.name;
        !metavariable.is_anonymous() && self.code.metavariables.iter().filter(is_same).count() > 1
    }

    fn add_hidden_variable(&mut self) -> usize {
        self.variables.push(Variable::default());
        self.variables.len() - 1
    }

    fn compile_dotted_name(&mut self, item: Item, kind: Kind) -> Option<usize> {
        if !matches!(kind, node::NAME | node::ATTRIBUTE)
            || self.code.text[item.get_range()].contains('$')
        {
            return None;
        }
        let (root, attributes) =
            split_dotted_name(item.first).filter(|(root, _)| root.kind() == node::NAME)?;
        let segments: Vec<_> = [Item::from(root).get_identifier()?]
            .into_iter()
            .chain(attributes)
            .map(String::from)
            .collect();
        let is_standard = match &segments[..] {
            [name] => is_builtin_name(name),
            // `file.read` and `buffer.write` mean variables, although Python 2 has these builtins.
            _ => {
                is_builtin(&segments[0], PythonVersion::LATEST) || is_standard_module(&segments[0])
            }
        };
        self.dotted_names.push(DottedName { text: segments.join("."), segments, is_standard });
        Some(self.dotted_names.len() - 1)
    }

    fn compile_node(&mut self, item: Item, kind: Kind) -> Result<Element, PatternError> {
        let is_definition = matches!(kind, node::FUNCDEF | node::CLASSDEF);
        let has_optional_parts = is_definition
            || matches!(kind, node::PARAM | node::STAR_PARAM | node::DOUBLE_STAR_PARAM);
        let mut definition = is_definition.then(|| DefinitionBinding {
            name: self.get_name_spelling(item.get_definition()),
            variable: self.add_hidden_variable(),
            mentioned_labels: Vec::new(),
            decorator_variables: Vec::new(),
            parameters: Vec::new(),
        });
        let definition_index = self.definitions.len();
        let mut fields = Vec::new();
        for (field_index, &field) in item.get_fields(kind).iter().enumerate() {
            let (label, mut items) = (field.get_label(), Vec::new());
            item.collect_field(field, &mut items);
            if has_optional_parts && OPTIONAL_LABELS.contains(&label) && items.is_empty() {
                continue;
            }
            let mode = match label {
                "arguments" => ListMode::Arguments,
                "parameters" => ListMode::Parameters,
                _ => ListMode::Ordered,
            };
            let mut list = self.compile_list(field_index, mode, &items)?;
            list.requires_item = matches!(field, Field::ElseBranch) && !items.is_empty();
            if let Some(definition) = &mut definition {
                definition.mentioned_labels.push(label);
                if mode == ListMode::Parameters {
                    definition.parameters = self.record_parameters(&mut list, &items);
                } else if matches!(field, Field::Decorators) {
                    definition.decorator_variables = self.allow_other_decorators(&mut list);
                }
            }
            fields.push(list);
        }
        let element = Element::Node { kind, fields };
        let Some(definition) = definition else { return Ok(element) };
        let element = Element::Recorded(definition.variable, Box::new(element));
        self.definitions.insert(definition_index, definition);
        Ok(element)
    }

    fn get_name_spelling(&self, node: Node) -> String {
        node.field("name").map_or("", |name| &self.code.text[name.range()]).into()
    }

    fn record_parameters(
        &mut self,
        list: &mut FieldPattern,
        items: &[Item],
    ) -> Vec<(String, Option<usize>)> {
        let record_parameter = |(element, item): (&mut Element, &Item)| {
            let omits_annotation =
                matches!(element, Element::Node { .. }) && item.first.field("annotation").is_none();
            let variable = omits_annotation.then(|| self.add_hidden_variable());
            if let Some(variable) = variable {
                *element = Element::Recorded(variable, Box::new(element.clone()));
            }
            (self.get_name_spelling(item.first), variable)
        };
        list.elements.iter_mut().zip(items).map(record_parameter).collect()
    }

    /// Puts a hidden `$$$` before, between and after the decorators.
    fn allow_other_decorators(&mut self, list: &mut FieldPattern) -> Vec<usize> {
        let variables: Vec<_> =
            (0..=list.elements.len()).map(|_| self.add_hidden_variable()).collect();
        for (index, &variable) in variables.iter().enumerate() {
            list.elements.insert(index * 2, Element::Sequence(variable));
        }
        list.is_keyword = vec![false; list.elements.len()];
        variables
    }

    fn compile_list(
        &mut self,
        field_index: usize,
        mode: ListMode,
        items: &[Item],
    ) -> Result<FieldPattern, PatternError> {
        let elements: Vec<_> =
            items.iter().map(|&item| self.compile_item(item)).collect::<Result<_, _>>()?;
        self.has_ambiguous_list |=
            elements.iter().filter(|element| matches!(element, Element::Sequence(_))).count() > 1;
        let range =
            items.iter().map(|item| item.get_range()).reduce(|left, right| left.cover(right));
        let mut metavariables = self
            .code
            .metavariables
            .iter()
            .filter(|variable| range.is_some_and(|range| range.contains_range(variable.range)));
        Ok(FieldPattern {
            field_index,
            mode,
            requires_item: false,
            elements,
            is_keyword: items
                .iter()
                .map(|item| mode == ListMode::Arguments && item.is_keyword_argument())
                .collect(),
            has_repeated_variable: metavariables.any(|variable| self.is_repeated(variable)),
        })
    }
}
