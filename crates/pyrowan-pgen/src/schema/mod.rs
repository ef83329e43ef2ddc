//! A language-neutral description of a grammar's trees, from which typed views are generated.

mod choices;
mod identifiers;
#[cfg(test)]
mod tests;

use pyrowan_parser::{Kind, KindSet};

use self::{
    choices::{Choice, find_choices, find_covering_choice},
    identifiers::{to_token_constant_name, to_type_name},
};
use crate::{
    automata::Automata,
    child_automaton::{ChildAutomaton, build_child_automata},
};

/// The kinds of token and node in one language, with the labelled children of each node.
///
/// ```
/// use pyrowan_pgen::{Cardinality, FieldType, Grammar};
///
/// let grammar = Grammar::compile("call: name=NAME '(' arguments=call* ')'\n").unwrap();
/// let schema = grammar.languages()[0].build_schema();
/// let call = schema.nodes.iter().find(|node| node.name == "call").unwrap();
/// assert_eq!(call.fields[1].cardinality, Cardinality::Repeated);
/// assert_eq!(call.fields[1].field_type, FieldType::Node("Call".into()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeSchema {
    /// The tokens, in the order of their kinds.
    pub tokens: Vec<TokenSchema>,
    /// The nodes, in the order of their kinds. The first two are `error` and `fragment`.
    pub nodes: Vec<NodeKindSchema>,
    /// The rules that yield one of several kinds, in the grammar's order.
    pub choices: Vec<ChoiceSchema>,
}

/// One kind of token.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TokenSchema {
    /// The token's number.
    pub kind: Kind,
    /// The spelling in the grammar, without quotes: `NAME`, `if` or `+=`.
    pub spelling: String,
    /// The name of the constant for `kind`: `NAME`, `IF_KW` or `PLUS_EQUAL`.
    pub constant_name: String,
}

/// One kind of node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeKindSchema {
    /// The node's number.
    pub kind: Kind,
    /// The name in the grammar: `if_stmt`.
    pub name: String,
    /// The name of the constant for `kind`: `IF_STMT`.
    pub constant_name: String,
    /// The name of the view type: `IfStmt`.
    pub type_name: String,
    /// The labels, in the grammar's order.
    pub fields: Vec<FieldSchema>,
}

/// One label of a node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldSchema {
    /// The label.
    pub name: String,
    /// How many children have the label, in a node without syntax errors.
    pub cardinality: Cardinality,
    /// The most specific type that covers `kinds`.
    pub field_type: FieldType,
    /// The kinds that such a child can have.
    pub kinds: KindSet,
}

/// How many children of a node have one label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cardinality {
    /// Exactly one.
    Required,
    /// At most one.
    Optional,
    /// Any number.
    Repeated,
}

/// The type of the children that have one label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldType {
    /// Always a token.
    Token,
    /// Always the node with this [`NodeKindSchema::type_name`].
    Node(String),
    /// A member of the choice with this [`ChoiceSchema::type_name`].
    Choice(String),
    /// A mix of kinds that no choice covers.
    Element,
}

/// A rule that yields one of several kinds, and has no node of its own name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChoiceSchema {
    /// The rule's name: `stmt`.
    pub name: String,
    /// The name of the sum type: `Stmt`.
    pub type_name: String,
    /// The kinds that the rule can yield.
    pub kinds: KindSet,
    /// The `type_name` of a wider choice, if this choice's type is only an alias of it.
    pub alias_of: Option<String>,
}

impl NodeSchema {
    pub(crate) fn new(automata: &Automata) -> NodeSchema {
        let (symbols, choices) = (&automata.symbols, find_choices(automata));
        let child_automata = build_child_automata(automata);
        let tokens = symbols.tokens.iter().zip((0..).map(Kind)).map(|(token, kind)| TokenSchema {
            kind,
            spelling: token.text.clone(),
            constant_name: to_token_constant_name(
                kind,
                &token.text,
                !automata.symbols.declared_tokens.contains(kind),
            ),
        });
        let nodes = symbols.nodes.iter().zip((Kind::ERROR.0..).map(Kind)).map(|(node, kind)| {
            let describe = |automaton| describe_fields(automata, automaton, &choices);
            NodeKindSchema {
                kind,
                name: node.text.clone(),
                constant_name: node.text.to_uppercase(),
                type_name: to_type_name(&node.text),
                fields: child_automata.get(&kind).map(describe).unwrap_or_default(),
            }
        });
        let choice_schemas = choices.iter().map(|choice| ChoiceSchema {
            name: choice.rule.name.clone(),
            type_name: to_type_name(&choice.rule.name),
            kinds: choice.rule.yields,
            alias_of: find_covering_choice(&choices, &choice.rule.yields)
                .filter(|_| !choice.has_own_type)
                .map(|wider| to_type_name(&wider.rule.name)),
        });
        NodeSchema {
            tokens: tokens.collect(),
            nodes: nodes.collect(),
            choices: choice_schemas.collect(),
        }
    }

    /// Returns the node of this `kind`, or `None` for a token.
    pub fn get_node(&self, kind: Kind) -> Option<&NodeKindSchema> {
        self.nodes.get(usize::from(kind.0.checked_sub(Kind::ERROR.0)?))
    }

    /// Returns the nodes that the grammar defines, which excludes `error` and `fragment`.
    pub fn iter_defined_nodes(&self) -> impl Iterator<Item = &NodeKindSchema> {
        self.nodes.iter().filter(|node| node.kind >= Kind::FIRST_RULE)
    }
}

fn describe_fields(
    automata: &Automata,
    automaton: &ChildAutomaton,
    choices: &[Choice],
) -> Vec<FieldSchema> {
    let describe = |name: &str| {
        let kinds = automaton.get_label_kinds(name);
        let cardinality = if automaton.is_repeated(name) {
            Cardinality::Repeated
        } else if automaton.is_required(name) {
            Cardinality::Required
        } else {
            Cardinality::Optional
        };
        let field_type = match kinds.iter().collect::<Vec<_>>()[..] {
            _ if kinds.iter().all(Kind::is_token) => FieldType::Token,
            [kind] => FieldType::Node(to_type_name(&automata.symbols.get_name(kind).text)),
            _ => find_covering_choice(choices, &kinds).map_or(FieldType::Element, |choice| {
                FieldType::Choice(to_type_name(&choice.rule.name))
            }),
        };
        FieldSchema { name: name.into(), cardinality, field_type, kinds }
    };
    automaton.iter_labels().map(|label| describe(&label.text)).collect()
}
