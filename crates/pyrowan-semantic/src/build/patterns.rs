//! `match` statements.

use std::borrow::Cow;

use foldhash::HashSet;
use pyrowan_ast::{Arena, ConstantValue, literal};
use pyrowan_parser::{Node, ensure_sufficient_stack};
use pyrowan_syntax::{node, token};

use super::builder::{BindingSite, Builder, PassMode};
use crate::{
    error::CompileErrorKind::*,
    identifier::{find_child, find_name, get_identifier, get_start_index},
    table::{BindingKind, OccurrenceKind},
};

/// The names that a pattern binds, each with its token.
type Captures<'t> = Vec<(Cow<'t, str>, Node<'t>)>;

impl<'t> Builder<'t> {
    pub(super) fn visit_match(&mut self, statement: Node<'t>) {
        for child in statement.child_nodes() {
            if child.kind() != node::CASES {
                self.visit_value(child);
                continue;
            }
            let mut clauses = child.child_nodes().peekable();
            while let Some(clause) = clauses.next() {
                if clause.kind() == node::CASE_CLAUSE {
                    self.visit_case(clause, clauses.peek().is_none());
                } else {
                    self.visit_block(clause, self.context.block);
                }
            }
        }
    }

    fn visit_case(&mut self, clause: Node<'t>, is_last: bool) {
        let mut children = clause.child_nodes().peekable();
        if let Some(pattern) = children.next_if(|child| child.kind() != node::SUITE) {
            let mut captures = Vec::new();
            let has_guard = find_child(clause, token::IF_KW).is_some();
            self.visit_pattern(pattern, is_last || has_guard, &mut captures);
            self.check_duplicates(captures, DuplicateCapture);
        }
        children.for_each(|child| self.visit_block(child, self.context.block));
    }

    fn visit_pattern(
        &mut self,
        pattern: Node<'t>,
        may_be_irrefutable: bool,
        captures: &mut Captures<'t>,
    ) {
        let mut may_child_be_irrefutable = true;
        match pattern.kind() {
            node::CAPTURE_PATTERN if !may_be_irrefutable => {
                self.report(IrrefutablePattern(pattern.text().into()), pattern.range());
            }
            node::AS_PATTERN | node::GROUP_PATTERN => may_child_be_irrefutable = may_be_irrefutable,
            node::OR_PATTERN => {
                return self.visit_alternatives(pattern, may_be_irrefutable, captures);
            }
            node::VALUE_PATTERN => self.add_occurrence(pattern, OccurrenceKind::Load),
            node::CLASS_PATTERN => {
                self.add_occurrence(pattern, OccurrenceKind::Load);
                self.check_pattern_attributes(pattern);
            }
            node::SEQUENCE_PATTERN => self.check_starred_items(pattern, node::STAR_PATTERN),
            node::MAPPING_PATTERN if self.mode == PassMode::Errors => {
                self.check_pattern_keys(pattern)
            }
            node::LITERAL_PATTERN | node::ERROR => {
                let is_interpolated =
                    |element: &Node| matches!(element.kind(), node::FSTRING | node::TSTRING);
                if let Some(string) = pattern.descendants().find(is_interpolated) {
                    self.report(InterpolatedPattern, string.range());
                }
                return self.visit(pattern);
            }
            _ => {}
        }
        for child in pattern.child_nodes() {
            ensure_sufficient_stack(|| {
                self.visit_pattern(child, may_child_be_irrefutable, captures)
            });
        }
        let is_capture = matches!(
            pattern.kind(),
            node::CAPTURE_PATTERN
                | node::AS_PATTERN
                | node::STAR_PATTERN
                | node::DOUBLE_STAR_PATTERN
        );
        if let Some(name) =
            find_name(pattern.children()).filter(|name| is_capture && name.text() != "_")
        {
            self.bind_name(name, BindingSite::new(BindingKind::Pattern, pattern));
            captures.push((get_identifier(self.tree, get_start_index(name)), name));
        }
    }

    fn visit_alternatives(
        &mut self,
        pattern: Node<'t>,
        may_be_irrefutable: bool,
        captures: &mut Captures<'t>,
    ) {
        let mut expected_names = None;
        let mut alternatives = pattern.child_nodes().peekable();
        while let Some(alternative) = alternatives.next() {
            let is_last = alternatives.peek().is_none();
            let mut own_captures = Vec::new();
            ensure_sufficient_stack(|| {
                self.visit_pattern(alternative, may_be_irrefutable && is_last, &mut own_captures)
            });
            let names: HashSet<_> = own_captures.iter().map(|(name, _)| name.clone()).collect();
            match &expected_names {
                None => {
                    captures.append(&mut own_captures);
                    expected_names = Some(names);
                }
                Some(expected_names) if *expected_names == names => {
                    self.check_duplicates(own_captures, DuplicateCapture);
                }
                Some(_) => self.report(MismatchedAlternatives, alternative.range()),
            }
        }
    }

    fn check_pattern_attributes(&mut self, pattern: Node<'t>) {
        let keywords = pattern.children().filter(|child| child.kind() == node::KEYWORD_PATTERN);
        let mut names = Vec::new();
        for name in keywords.filter_map(|keyword| find_name(keyword.children())) {
            self.check_debug_binding(name);
            names.push((get_identifier(self.tree, get_start_index(name)), name));
        }
        self.check_duplicates(names, DuplicatePatternAttribute);
    }

    fn check_pattern_keys(&mut self, pattern: Node<'t>) {
        let (arena, mut values) = (Arena::new(), HashSet::default());
        for key in pattern.children().filter(|child| child.kind() == node::LITERAL_PATTERN) {
            if self.tree.tokens().kind(key.token_indices().end) == token::COLON
                && let Some(value) = evaluate_key(key, &arena)
                && !values.insert(value)
            {
                self.report(DuplicatePatternKey, key.range());
            }
        }
    }
}

/// The value of a literal key. Two are equal if they are equal in Python, as `1.0` and `True` are.
#[derive(PartialEq, Eq, Hash)]
enum KeyValue {
    None,
    /// The exact decimal form of the real part and of the imaginary part.
    Number([String; 2]),
    Str(Vec<u8>),
    Bytes(Vec<u8>),
}

fn evaluate_key(key: Node, arena: &Arena) -> Option<KeyValue> {
    let format_float =
        |value: f64| if value.fract() == 0.0 { format!("{value:.0}") } else { value.to_string() };
    let mut components = [String::from("0"), String::from("0")];
    let (mut content, mut is_bytes, mut sign) = (None::<Vec<u8>>, false, "");
    for element in key.descendants().filter(|element| element.is_token()) {
        let value = match element.kind() {
            token::MINUS | token::PLUS => {
                sign = element.text().trim_start_matches('+');
                continue;
            }
            token::NONE_KW => return Some(KeyValue::None),
            token::TRUE_KW => ConstantValue::Int(1),
            token::FALSE_KW => ConstantValue::Int(0),
            token::NUMBER => literal::number(arena, element.text()).ok()?,
            _ => literal::string(arena, element.text()).ok()?,
        };
        let (component_index, digits) = match value {
            ConstantValue::Str(text) => {
                content.get_or_insert_default().extend(text.as_bytes());
                continue;
            }
            ConstantValue::Bytes(bytes) | ConstantValue::SurrogateStr(bytes) => {
                is_bytes = !value.is_str();
                content.get_or_insert_default().extend(bytes);
                continue;
            }
            ConstantValue::Float(number) => (0, format_float(number)),
            ConstantValue::Imaginary(number) => (1, format_float(number)),
            integer => (0, integer.to_decimal()?.into_owned()),
        };
        if digits != "0" {
            components[component_index] = format!("{sign}{digits}");
        }
    }
    Some(match content {
        Some(bytes) if is_bytes => KeyValue::Bytes(bytes),
        Some(text) => KeyValue::Str(text),
        None => KeyValue::Number(components),
    })
}
