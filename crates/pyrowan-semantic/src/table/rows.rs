//! The rows of the tables, their ids and their kinds.

use std::ops::{Index, IndexMut, Range};

use pyrowan_parser::NodeId;

macro_rules! row_id {
    ($(#[$documentation:meta])* $name:ident for $row:ty) => {
        $(#[$documentation])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            /// Returns the id that has `index`.
            pub const fn new(index: usize) -> $name {
                $name(index as u32)
            }

            /// Returns the index, which is dense and the same in every run.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$name> for Vec<$row> {
            type Output = $row;

            fn index(&self, id: $name) -> &$row {
                &self[id.index()]
            }
        }

        impl IndexMut<$name> for Vec<$row> {
            fn index_mut(&mut self, id: $name) -> &mut $row {
                &mut self[id.index()]
            }
        }
    };
}

row_id! {
    /// Identifies a scope within its file.
    ScopeId for ScopeRow
}

row_id! {
    /// Identifies a symbol within its file.
    SymbolId for SymbolRow
}

/// Identifies an interned name. It is also the id of the global that has that name.
pub(crate) type NameId = SymbolId;

impl ScopeId {
    /// The id of the module scope.
    pub const MODULE: ScopeId = ScopeId(0);
}

macro_rules! named_enum {
    (
        $(#[$documentation:meta])*
        $name:ident { $($(#[$variant_documentation:meta])* $variant:ident = $text:literal,)* }
    ) => {
        $(#[$documentation])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$variant_documentation])* $variant,)*
        }

        impl $name {
            /// Returns the variant's name in snake case.
            pub fn as_str(self) -> &'static str {
                match self {
                    $($name::$variant => $text,)*
                }
            }
        }
    };
}

named_enum! {
    /// The construct that creates a scope.
    ScopeKind {
        /// The file.
        Module = "module",
        /// The body of a `class`.
        Class = "class",
        /// The parameters and body of a `def`.
        Function = "function",
        /// The parameters and body of a `lambda`.
        Lambda = "lambda",
        /// A comprehension or generator expression, without its first iterable. A list
        /// comprehension has no scope in Python 2.
        Comprehension = "comprehension",
        /// The type parameters of a definition, with its annotations or bases.
        TypeParameters = "type_parameters",
        /// The bound or default of a type parameter.
        TypeVariable = "type_variable",
        /// The value of a `type` statement.
        TypeAlias = "type_alias",
    }
}

impl ScopeKind {
    /// Whether the scope sees the variables of a class that it is directly in.
    pub(crate) fn is_annotation_scope(self) -> bool {
        matches!(self, ScopeKind::TypeParameters | ScopeKind::TypeVariable | ScopeKind::TypeAlias)
    }
}

named_enum! {
    /// The construct that binds a name.
    BindingKind {
        /// `name = value`, with or without an annotation, or an item of an unpacked target.
        Assignment = "assignment",
        /// `name: annotation`, which makes the name local and gives it no value.
        Annotation = "annotation",
        /// `name += value`
        AugmentedAssignment = "augmented_assignment",
        /// `name := value`
        NamedExpression = "named_expression",
        /// The target of a `for` statement or clause.
        Iteration = "iteration",
        /// `with manager as name`
        With = "with",
        /// `except Error as name`
        Exception = "exception",
        /// A capture in a pattern.
        Pattern = "pattern",
        /// An `import` or `from` statement.
        Import = "import",
        /// A parameter of a function or lambda.
        Parameter = "parameter",
        /// `def name`
        Function = "function",
        /// `class name`
        Class = "class",
        /// A type parameter.
        TypeParameter = "type_parameter",
        /// `type name = value`
        TypeAlias = "type_alias",
    }
}

named_enum! {
    /// What an occurrence does with its name.
    NameContext {
        /// Reads it.
        Load = "load",
        /// Binds it.
        Store = "store",
        /// Deletes it.
        Delete = "del",
        /// Declares it `global` or `nonlocal`.
        Declaration = "declaration",
    }
}

/// [`NameContext`] with the details that resolution needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OccurrenceKind {
    Load,
    Delete,
    Global,
    Nonlocal,
    Store(BindingKind),
}

#[derive(Clone, Debug)]
pub(crate) struct ScopeRow {
    pub(crate) kind: ScopeKind,
    pub(crate) node: NodeId,
    pub(crate) parent: Option<ScopeId>,
    /// The innermost scope, this one included, whose execution is deferred. A class body, a
    /// comprehension and a list of type parameters run inline, as part of their parent.
    pub(crate) execution_scope: ScopeId,
    /// The innermost class, this one included.
    pub(crate) enclosing_class: Option<ScopeId>,
    /// The `decorated` node around `node`.
    pub(crate) decorated: Option<NodeId>,
    /// The index of the binding of the name of a function or class.
    pub(crate) name_binding_index: Option<u32>,
    /// The indices of its symbols.
    pub(crate) symbol_indices: Range<u32>,
    pub(crate) is_async: bool,
    pub(crate) is_generator: bool,
    pub(crate) is_in_annotation: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct SymbolRow {
    pub(crate) name_id: NameId,
    pub(crate) scope: ScopeId,
    /// False for a global whose name occurs only as that of other variables.
    pub(crate) has_occurrence: bool,
    /// Whether a `global` or `nonlocal` declaration lets another scope bind it.
    pub(crate) is_bound_in_other_scope: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OccurrenceRow {
    pub(crate) token_index: u32,
    /// The global of that name until resolution finds an inner symbol.
    pub(crate) symbol: SymbolId,
    pub(crate) scope: ScopeId,
    pub(crate) kind: OccurrenceKind,
    /// Whether it is a load within an annotation.
    pub(crate) is_in_annotation: bool,
    /// Whether it is the target of an annotated assignment.
    pub(crate) has_annotation: bool,
    pub(crate) is_in_loop: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BindingRow {
    pub(crate) occurrence_index: u32,
    pub(crate) kind: BindingKind,
    pub(crate) statement: NodeId,
    /// The assigned expression, or the item of an import statement.
    pub(crate) value: Option<NodeId>,
    /// The scope of the function or class that is bound.
    pub(crate) definition: Option<ScopeId>,
    /// The token index from which the name has the value.
    pub(crate) visible_from_index: u32,
    /// The token index up to which the binding is certain to have run: the end of the enclosing
    /// conditional block, `u32::MAX` outside any, and 0 if it may keep the previous value.
    pub(crate) certain_until_index: u32,
}
