//! Generates a struct of fields for each kind of node, and the child automata.

use std::collections::BTreeMap;

use pyrowan_parser::{Kind, KindSet};

use super::{
    names::{escape_keyword, format_kind_path},
    read_plan::{ChildTest, RunField, Step, plan_steps},
};
use crate::{
    child_automaton::{ChildAutomaton, ChildPosition},
    schema::{Cardinality, NodeKindSchema, NodeSchema},
};

const IMPORTS: &str = "\
use runtime::{
    ChildAutomaton, ChildPosition, ChildTest::*, Destructure, FieldCursor, Fields, Kind, KindSet,
    Node, RepeatedField, SelectedChildren,
};

use super::{node, tables::LABELS, token, view};
";

pub(super) fn generate_fields(
    schema: &NodeSchema,
    child_automata: &BTreeMap<Kind, ChildAutomaton>,
) -> String {
    let mut code = String::from(IMPORTS);
    let mut first_label_index = 0;
    for node in schema.iter_defined_nodes().filter(|node| !node.fields.is_empty()) {
        code += &generate_struct(schema, node, &child_automata[&node.kind], first_label_index);
        first_label_index += node.fields.len();
    }
    code + &generate_automata(schema, child_automata)
}

/// `first_label_index` is the index in `LABELS` of the first field of `node`.
fn generate_struct(
    schema: &NodeSchema,
    node: &NodeKindSchema,
    automaton: &ChildAutomaton,
    first_label_index: usize,
) -> String {
    let (mut body, mut types) = generate_steps(schema, &plan_steps(automaton));
    let (mut declarations, mut initializers) = (String::new(), Vec::new());
    for (field, label_index) in node.fields.iter().zip(first_label_index..) {
        let label = field.name.as_str();
        let field_type = types.entry(label).or_insert_with(|| {
            let (method, field_type) = match field.cardinality {
                Cardinality::Repeated => ("select_all", "SelectedChildren<'static, Node<'t>>"),
                _ => ("select_first", "Option<Node<'t>>"),
            };
            let selector = format!("const {{ &LABELS[{label_index}] }}");
            push_line!(body, "        let {label}_field = {selector}.{method}(&parent);");
            field_type
        });
        let identifier = escape_keyword(label);
        push_line!(
            declarations,
            "    /// The label `{label}`.\n    pub {identifier}: {field_type},"
        );
        initializers.push(format!("{identifier}: {label}_field"));
    }
    let NodeKindSchema { name, type_name, constant_name, kind, .. } = node;
    let (initializers, automaton_index) = (initializers.join(", "), kind.0 - Kind::FIRST_RULE.0);
    format!(
        "
/// The labelled children of the `{name}` node.
#[derive(Clone)]
pub struct {type_name}Fields<'t> {{
{declarations}}}

impl<'t> Fields<'t> for {type_name}Fields<'t> {{
    const KIND: Kind = node::{constant_name};

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {{
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
{body}        Self {{ {initializers} }}
    }}
}}

impl<'t> Destructure<'t> for view::{type_name}<Node<'t>> {{
    type Fields = {type_name}Fields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {{
        &CHILD_AUTOMATA[{automaton_index}]
    }}
}}
"
    )
}

/// Returns the statements for `steps`, and the Rust type of each label that they read.
fn generate_steps<'a>(
    schema: &NodeSchema,
    steps: &[Step<'a>],
) -> (String, BTreeMap<&'a str, &'static str>) {
    let format_kinds = |kinds: &[Kind]| {
        kinds.iter().map(|&kind| format_kind_path(schema, kind)).collect::<Vec<_>>().join(", ")
    };
    let format_test = |test: &ChildTest| match test {
        ChildTest::OneOf(kinds) => format!("OneOf(&[{}])", format_kinds(kinds)),
        ChildTest::NoneOf(kinds) => format!("NoneOf(&[{}])", format_kinds(kinds)),
        ChildTest::Any | ChildTest::IsNode | ChildTest::NotLast => format!("{test:?}"),
    };
    let (mut code, mut types) = (String::new(), BTreeMap::new());
    for step in steps {
        match step {
            Step::SkipToken => push_line!(code, "        cursor.skip_token();"),
            Step::Take { label, condition } => {
                let (call, field_type) = match condition {
                    Some(test) => (format!("take_if({})", format_test(test)), "Option<Node<'t>>"),
                    None => ("take()".into(), "Node<'t>"),
                };
                let binding = label.map_or(String::new(), |label| format!("let {label}_field = "));
                push_line!(code, "        {binding}cursor.{call};");
                types.extend(label.map(|label| (label, field_type)));
            }
            Step::Run { fields, condition } => {
                if let Some(test) = condition {
                    let binding = if fields.is_empty() { "" } else { "let run = " };
                    push_line!(code, "        {binding}cursor.take_while({});", format_test(test));
                }
                let receiver = if condition.is_some() { "run" } else { "cursor" };
                for RunField { label, test, is_separated } in fields {
                    let call = format!("select_remaining({}, {is_separated})", format_test(test));
                    push_line!(code, "        let {label}_field = {receiver}.{call};");
                    types.insert(*label, "RepeatedField<'t>");
                }
            }
        }
    }
    (code, types)
}

fn generate_automata(
    schema: &NodeSchema,
    child_automata: &BTreeMap<Kind, ChildAutomaton>,
) -> String {
    let mut code = String::from(
        "\n/// The child automaton of each kind of node, from [`Kind::FIRST_RULE`] on.\n",
    );
    push_line!(code, "pub static CHILD_AUTOMATA: [ChildAutomaton; {}] = [", child_automata.len());
    let mut kind_sets: Vec<KindSet> = Vec::new();
    for node in schema.iter_defined_nodes() {
        let ChildAutomaton { first, positions, .. } = &child_automata[&node.kind];
        push_line!(code, "    // {}", node.name);
        push_line!(code, "    ChildAutomaton {{ first: &{first:?}, positions: &[");
        for ChildPosition { kinds, follow, is_last, .. } in positions {
            let set_index = kind_sets.iter().position(|set| set == kinds).unwrap_or_else(|| {
                kind_sets.push(*kinds);
                kind_sets.len() - 1
            });
            push_line!(
                code,
                "        ChildPosition {{ kinds: &KINDS_{set_index}, follow: &{follow:?}, is_last: {is_last} }},"
            );
        }
        push_line!(code, "    ] }},");
    }
    push_line!(code, "];\n");
    for (set_index, kinds) in kind_sets.iter().enumerate() {
        let paths: Vec<String> = kinds.iter().map(|kind| format_kind_path(schema, kind)).collect();
        push_line!(
            code,
            "static KINDS_{set_index}: KindSet = KindSet::new(&[{}]);",
            paths.join(", ")
        );
    }
    code
}
