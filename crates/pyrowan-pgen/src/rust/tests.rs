//! Runs read plans with the runtime's cursor, and compares the result with the selectors'.

use std::collections::BTreeMap;

use pyrowan_parser::{FieldCursor, Node, Parse, tables::SharedTables};
use pyrowan_tokenizer::{Options, Tokens, tokenize};

use super::read_plan::{ChildTest, RunField, Step, plan_steps};
use crate::{
    Grammar,
    child_automaton::{ChildAutomaton, build_child_automata},
};

const ITEMS: [&str; 12] = [
    "','",
    "[',']",
    "x=leaf",
    "[x=leaf]",
    "[':' y=leaf]",
    "y='+'",
    "z=leaf*",
    "[z=leaf (',' z=leaf)*]",
    "(z=leaf ':')+",
    "(w='+' | z=leaf)*",
    "(x=leaf | y='+' ',')",
    "w='+' [w='+']",
];

fn to_runtime_test(test: &ChildTest) -> pyrowan_parser::ChildTest {
    match test {
        ChildTest::Any => pyrowan_parser::ChildTest::Any,
        ChildTest::IsNode => pyrowan_parser::ChildTest::IsNode,
        ChildTest::NotLast => pyrowan_parser::ChildTest::NotLast,
        ChildTest::OneOf(kinds) => pyrowan_parser::ChildTest::OneOf(kinds.clone().leak()),
        ChildTest::NoneOf(kinds) => pyrowan_parser::ChildTest::NoneOf(kinds.clone().leak()),
    }
}

/// Does what the code generated from `steps` does.
fn run_steps<'a, 't>(steps: &[Step<'a>], node: Node<'t>) -> BTreeMap<&'a str, Vec<Node<'t>>> {
    let (mut cursor, mut children_by_label) = (FieldCursor::new(node, false), BTreeMap::new());
    for step in steps {
        match step {
            Step::SkipToken => cursor.skip_token(),
            Step::Take { label, condition } => {
                let child = match condition {
                    Some(test) => cursor.take_if(to_runtime_test(test)),
                    None => Some(cursor.take()),
                };
                children_by_label.extend(label.map(|label| (label, Vec::from_iter(child))));
            }
            Step::Run { fields, condition } => {
                let run = match condition {
                    Some(test) => cursor.take_while(to_runtime_test(test)),
                    None => cursor.clone(),
                };
                for RunField { label, test, is_separated } in fields {
                    let children = run.select_remaining(to_runtime_test(test), *is_separated);
                    children_by_label.insert(*label, children.collect());
                }
            }
        }
    }
    children_by_label
}

/// Returns the text of every list of up to six children that `automaton` accepts.
fn generate_sentences(automaton: &ChildAutomaton, tables: &SharedTables) -> Vec<String> {
    let mut pending: Vec<_> = automaton.first.iter().map(|&index| (index, Vec::new())).collect();
    let mut sentences = Vec::new();
    while let Some((index, mut words)) = pending.pop() {
        let position = &automaton.positions[index];
        words.extend(position.kinds.iter().filter_map(|kind| tables.name(kind)));
        sentences.extend(position.is_last.then(|| words.join(" ")));
        if words.len() < 6 {
            pending.extend(position.follow.iter().map(|&next| (next, words.clone())));
        }
    }
    sentences
}

#[test]
fn read_plans_find_the_same_children_as_selectors() {
    let mut comparison_count = 0;
    let combinations = (0..ITEMS.len().pow(3)).step_by(5);
    for items in combinations.map(|index| [1, 12, 144].map(|divisor| ITEMS[index / divisor % 12])) {
        let text = format!("root: {}\nleaf: NAME\n", items.join(" "));
        let Ok(grammar) = Grammar::compile(&text) else { continue };
        let language = &grammar.languages()[0];
        let tables = SharedTables::Loaded(language.tables().clone());
        let automaton =
            &build_child_automata(&language.automata)[&tables.node_kind("root").unwrap()];
        let steps = plan_steps(automaton);
        for sentence in generate_sentences(automaton, &tables) {
            let mut tokens = tokenize(&sentence, tables.lexicon(), Options::default()).tokens;
            let guards = &mut |_, _: &Tokens, _| false;
            let mut parse = Parse { tables: &tables, rule: &tables.rules[0], guards };
            let tree = parse.parse_strict(&sentence, &mut tokens).ok().unwrap();
            let node = tree.root().children().next().unwrap();
            for (label, children) in run_steps(&steps, node) {
                assert_eq!(
                    children,
                    Vec::from_iter(node.fields(label)),
                    "{label} in {sentence}: {text}"
                );
                comparison_count += 1;
            }
        }
    }
    assert!(comparison_count > 1000, "only {comparison_count} comparisons");
}

#[test]
fn few_of_pythons_labels_need_a_selector() {
    let language = &Grammar::python().languages()[0];
    let mut unplanned = Vec::new();
    for (kind, automaton) in build_child_automata(&language.automata) {
        let steps = plan_steps(&automaton);
        let is_planned = |name: &str| {
            steps.iter().any(|step| match step {
                Step::Take { label, .. } => *label == Some(name),
                Step::Run { fields, .. } => fields.iter().any(|field| field.label == name),
                Step::SkipToken => false,
            })
        };
        let labels = automaton.iter_labels().filter(|label| !is_planned(&label.text));
        unplanned.extend(
            labels.map(|label| format!("{}.{}", language.tables().name(kind).unwrap(), label.text)),
        );
    }
    let expected = "mapping_pattern.keys mapping_pattern.patterns comp_op.words slice.colons dict.keys dict.values";
    assert_eq!(unplanned.join(" "), expected);
}
