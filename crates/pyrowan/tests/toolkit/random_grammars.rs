//! Derives sentences from random grammars, and checks that parsing finds the derivation again.

use fastrand::Rng;
use pyrowan::{Grammar, GrammarDiagnosticKind, Node, Parser};

use crate::{fold::assert_folds_match, format_tree};

const TOKENS: [&str; 10] = ["a", "b", "c", "d", "e", "f", "g", "+", "->", ","];
const LABELS: [&str; 2] = ["x", "y"];

struct Rule {
    name: String,
    collapses: bool,
    alternatives: Vec<(Vec<Item>, Option<String>)>,
}

struct Item {
    label: Option<&'static str>,
    atom: Atom,
    /// The empty string, `*`, `+`, or `?` for square brackets.
    repeat: &'static str,
}

enum Atom {
    Token(&'static str),
    Rule(usize),
    Group(Vec<Vec<Item>>),
}

/// A token, or a node with children.
struct Derivation {
    name: String,
    label: Option<&'static str>,
    children: Vec<Derivation>,
}

fn generate_rules(rng: &mut Rng) -> Vec<Rule> {
    let count = rng.usize(1..=4);
    let generate_rule = |id| {
        let is_inline = id > 0 && rng.u8(..5) == 0;
        let generate_alternative = |index| {
            let mut items = generate_items(rng, count, 2);
            if index > 0 && !is_inline && rng.u8(..3) == 0 {
                items.insert(
                    0,
                    Item { label: generate_label(rng), atom: Atom::Rule(id), repeat: "" },
                );
            }
            (items, (!is_inline && rng.u8(..3) == 0).then(|| format!("n{}", rng.u8(..3))))
        };
        let alternatives = (0..1 + id % 2 + count % 2).map(generate_alternative).collect();
        let name = format!("{}r{id}", if is_inline { "_" } else { "" });
        Rule { name, collapses: !is_inline && rng.bool(), alternatives }
    };
    (0..count).map(generate_rule).collect()
}

fn generate_label(rng: &mut Rng) -> Option<&'static str> {
    LABELS.get(rng.usize(..7)).copied()
}

fn generate_items(rng: &mut Rng, rule_count: usize, depth: u8) -> Vec<Item> {
    let count = rng.usize(1..=3);
    let generate_item = |_| {
        let atom = match rng.u8(..8) {
            0 | 1 => Atom::Rule(rng.usize(..rule_count)),
            2 if depth > 0 => Atom::Group(
                (0..rng.u8(1..=2)).map(|_| generate_items(rng, rule_count, depth - 1)).collect(),
            ),
            _ => Atom::Token(TOKENS[rng.usize(..TOKENS.len())]),
        };
        let repeat = ["*", "+", "?"].get(rng.usize(..10)).unwrap_or(&"");
        Item { label: generate_label(rng), atom, repeat }
    };
    (0..count).map(generate_item).collect()
}

fn format_grammar(rules: &[Rule]) -> String {
    let mut text = String::new();
    for Rule { name, collapses, alternatives } in rules {
        text += &format!("{}{name}:\n", if *collapses { "~" } else { "" });
        for (items, alias) in alternatives {
            let alias = alias.as_ref().map_or(String::new(), |alias| format!(" -> {alias}"));
            text += &format!("    | {}{alias}\n", format_items(rules, items));
        }
    }
    text
}

fn format_items(rules: &[Rule], items: &[Item]) -> String {
    let formatted_items = items.iter().map(|Item { label, atom, repeat }| {
        let label = label.map_or(String::new(), |label| format!("{label}="));
        let atom = match atom {
            Atom::Token(token) => format!("'{token}'"),
            Atom::Rule(id) => rules[*id].name.clone(),
            Atom::Group(choice) => {
                let choice: Vec<_> =
                    choice.iter().map(|items| format_items(rules, items)).collect();
                format!("({})", choice.join(" | "))
            }
        };
        if *repeat == "?" { format!("{label}[{atom}]") } else { format!("{label}{atom}{repeat}") }
    });
    formatted_items.collect::<Vec<_>>().join(" ")
}

struct SentenceGenerator<'a> {
    rules: &'a [Rule],
    rng: &'a mut Rng,
    /// How many more rules may be expanded before the sentence is abandoned.
    remaining_expansions: u8,
}

impl SentenceGenerator<'_> {
    fn derive_rule(&mut self, id: usize, label: Option<&'static str>) -> Option<Vec<Derivation>> {
        self.remaining_expansions = self.remaining_expansions.checked_sub(1)?;
        let rule = &self.rules[id];
        let (items, alias) = self.rng.choice(&rule.alternatives)?;
        if rule.name.starts_with('_') {
            return self.derive_items(items, label);
        }
        let mut children = self.derive_items(items, None)?;
        Some(vec![if rule.collapses && alias.is_none() && children.len() == 1 {
            Derivation { label, ..children.pop()? }
        } else {
            Derivation { name: alias.as_ref().unwrap_or(&rule.name).clone(), label, children }
        }])
    }

    fn derive_items(
        &mut self,
        items: &[Item],
        outer_label: Option<&'static str>,
    ) -> Option<Vec<Derivation>> {
        let mut derived = Vec::new();
        for Item { label, atom, repeat } in items {
            let label = label.or(outer_label);
            let repeat_counts =
                u8::from(matches!(*repeat, "" | "+"))..=1 + u8::from(matches!(*repeat, "*" | "+"));
            for _ in 0..self.rng.u8(repeat_counts) {
                derived.extend(match atom {
                    Atom::Token(token) => {
                        vec![Derivation { name: (*token).into(), label, children: Vec::new() }]
                    }
                    Atom::Rule(id) => self.derive_rule(*id, label)?,
                    Atom::Group(choice) => {
                        let items = self.rng.choice(choice)?;
                        self.derive_items(items, label)?
                    }
                });
            }
        }
        Some(derived)
    }
}

fn format_sentence(derived: &Derivation) -> String {
    match &derived.children[..] {
        [] => format!("{} ", derived.name),
        children => children.iter().map(format_sentence).collect(),
    }
}

fn is_derivation(node: Node, derived: &Derivation) -> bool {
    let iter_child_pairs = || node.children().zip(&derived.children);
    let selects_labelled_children = |label| {
        let labelled = iter_child_pairs().filter(|(_, derived)| derived.label == Some(label));
        node.fields(label).eq(labelled.map(|(child, _)| child))
    };
    node.name() == derived.name
        && node.children().count() == derived.children.len()
        && LABELS.into_iter().all(selects_labelled_children)
        && iter_child_pairs().all(|(child, derived)| is_derivation(child, derived))
}

#[test]
fn sentences_parse_to_their_derivations() {
    let (mut rng, mut sentence_count) = (Rng::with_seed(4), 0);
    for _ in 0..1500 {
        let rules = generate_rules(&mut rng);
        let text = format_grammar(&rules);
        let Ok(grammar) = Grammar::load(&text) else { continue };
        let is_greedy =
            |kind: &GrammarDiagnosticKind| matches!(kind, GrammarDiagnosticKind::Greedy { .. });
        if grammar.warnings().iter().any(|warning| is_greedy(&warning.kind)) {
            continue;
        }
        let parser = Parser::new().grammar(&grammar);
        for _ in 0..8 {
            let mut generator =
                SentenceGenerator { rules: &rules, rng: &mut rng, remaining_expansions: 30 };
            let Some(derived) = generator.derive_rule(0, None) else { continue };
            let sentence = format_sentence(&derived[0]);
            let parsed = parser.parse(&sentence);
            let root = parsed.root().children().next().unwrap();
            assert!(
                parsed.check().is_ok() && is_derivation(root, &derived[0]),
                "{text}{sentence}\n{}",
                format_tree(parsed.root())
            );
            assert_folds_match(&parser, &sentence);
            sentence_count += 1;
        }
    }
    assert!(sentence_count > 1000, "only {sentence_count} sentences");
}

#[test]
fn any_text_gives_a_lossless_tree_and_a_consistent_result() {
    let (mut rng, mut broken_count) = (Rng::with_seed(5), 0);
    for _ in 0..1000 {
        let layout = ["NEWLINE", "INDENT", "DEDENT", "ENDMARKER", "NEWLINE", "\"b\"", "NAME"];
        let text = TOKENS.iter().zip(layout).fold(
            format_grammar(&generate_rules(&mut rng)) + "@recover r0\n",
            |text, (token, class)| text.replace(&format!("'{token}'"), class),
        );
        let Ok(grammar) = Grammar::load(&text) else { continue };
        let parser = Parser::new().grammar(&grammar);
        for _ in 0..8 {
            let words = ["b ", "z ", "+ ", "-> ", ", ", "\n", "\n  ", "("];
            let source: String = (0..rng.u8(..8)).filter_map(|_| rng.choice(words)).collect();
            let parsed = parser.parse(&source);
            assert_eq!(parsed.syntax().to_string(), source, "{text}");
            let folded = parser.parse_fold(&source, pyrowan::folder(|_, _| Ok::<_, ()>(Some(()))));
            assert_eq!(folded.is_ok(), parsed.check().is_ok(), "{text}{source:?}");
            broken_count += usize::from(folded.is_err());
        }
    }
    assert!(broken_count > 300);
}
