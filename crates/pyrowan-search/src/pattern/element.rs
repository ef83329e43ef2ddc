//! The compiled form of a pattern.

use std::sync::Arc;

use pyrowan_parser::{Kind, KindSet};

use crate::literals::Literal;

/// A pattern for one item, or for several if it is a [`Element::Sequence`].
#[derive(Clone)]
pub(crate) enum Element {
    /// `$X`, by index in the pattern's variables.
    Any(usize),
    /// `$$$X`, by index in the pattern's variables.
    Sequence(usize),
    /// A name that is compared as text, such as an attribute's or a keyword argument's.
    Identifier(String),
    /// An expression such as `os.path.exists`, by index in the pattern's dotted names.
    DottedName(usize),
    Literal(Kind, Literal<'static>),
    /// A node, or a keyword or operator, which has no fields.
    Node {
        kind: Kind,
        fields: Vec<FieldPattern>,
    },
    /// An element whose item is kept in a hidden variable, for a rewrite to inspect.
    Recorded(usize, Box<Element>),
}

#[derive(Clone)]
pub(crate) struct FieldPattern {
    /// The index among the node's fields in normal form.
    pub(crate) field_index: usize,
    pub(crate) mode: ListMode,
    /// Whether there has to be an item even for a `$$$`, as in a branch that the pattern has.
    pub(crate) requires_item: bool,
    pub(crate) elements: Vec<Element>,
    /// For each element, whether it is a keyword argument.
    pub(crate) is_keyword: Vec<bool>,
    /// Whether the way in which it matches can decide whether the rest of the pattern does.
    pub(crate) has_repeated_variable: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ListMode {
    Ordered,
    /// `$X` is a plain positional argument, and keyword arguments may be anywhere.
    Arguments,
    /// `$X` is a parameter without a star.
    Parameters,
}

pub(crate) type Predicate = Arc<dyn Fn(&str) -> bool + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Variable {
    /// `None` for a variable that is anonymous or hidden.
    pub(crate) name: Option<String>,
    pub(crate) is_sequence: bool,
    pub(crate) is_repeated: bool,
    pub(crate) kinds: Option<Box<KindSet>>,
    pub(crate) predicates: Vec<Predicate>,
}

impl Variable {
    pub(crate) fn is_constrained(&self) -> bool {
        self.kinds.is_some() || !self.predicates.is_empty()
    }
}

#[derive(Clone)]
pub(crate) struct DottedName {
    pub(crate) text: String,
    pub(crate) segments: Vec<String>,
    /// Whether its first segment is a builtin, or a module of the standard library with more
    /// segments after it. A local variable of that name then shadows it.
    pub(crate) is_standard: bool,
}

/// A `def` or `class` of the pattern, with the hidden variables that record what it matched.
#[derive(Clone)]
pub(crate) struct DefinitionBinding {
    /// The name as the pattern spells it, such as `$F`.
    pub(crate) name: String,
    pub(crate) variable: usize,
    /// The labels of the optional parts that the pattern has.
    pub(crate) mentioned_labels: Vec<&'static str>,
    /// The decorators before, between and after those of the pattern.
    pub(crate) decorator_variables: Vec<usize>,
    /// The spelling and the variable of each parameter. Only one without an annotation that is
    /// more than a metavariable has a variable.
    pub(crate) parameters: Vec<(String, Option<usize>)>,
}

#[derive(Clone)]
pub(crate) enum Body {
    Node(Element),
    /// Consecutive statements of a block.
    Statements(FieldPattern),
}
