//! What a field holds, and how each Rust type of field maps to it.

use std::fmt;

use super::node::{Class, Node};
use crate::nodes::{
    constant::{ConstantValue, Conversion, StringKind},
    define::*,
};

/// The value of a field, or an item of a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// An optional field that is absent. The literal `None` is a [`Value::Constant`].
    None,
    /// A child node.
    Node(Node<'a>),
    /// An operator or a context: a node with neither fields nor a position.
    Singleton(Class),
    /// A list.
    List(Items<'a>),
    /// An identifier, an interpolation's source, or the `u` of a string's kind.
    Str(&'a str),
    /// An import's level, a conversion, or a flag as 0 or 1.
    Int(i64),
    /// The value of a literal, or the `nl` of a [`Print`].
    Constant(ConstantValue<'a>),
}

/// The items of a list field. None of them is itself a list.
#[derive(Clone, Copy)]
pub struct Items<'a>(AnySlice<'a>);

impl<'a> Items<'a> {
    pub(super) const EMPTY: Self = Self(AnySlice::Stmts(&[]));

    /// Whether there are no items.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The items, in order.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator {
        (0..self.len()).map(move |index| self.get(index).expect("the index is below the length"))
    }
}

impl fmt::Debug for Items<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

impl PartialEq for Items<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

macro_rules! define_slices {
    ($( $variant:ident($item:ty), )*) => {
        #[derive(Clone, Copy)]
        enum AnySlice<'a> {
            $( $variant(&'a [$item]), )*
        }

        impl<'a> Items<'a> {
            /// The number of items.
            #[inline]
            pub fn len(self) -> usize {
                match self.0 {
                    $( AnySlice::$variant(items) => items.len(), )*
                }
            }

            /// The item at `index`, or `None` past the end.
            #[inline]
            pub fn get(self, index: usize) -> Option<Value<'a>> {
                match self.0 {
                    $( AnySlice::$variant(items) => items.get(index).map(Reflect::reflect), )*
                }
            }
        }

        $(
            impl<'a> Reflect<'a> for &&'a [$item] {
                #[inline]
                fn reflect(self) -> Value<'a> {
                    Value::List(Items(AnySlice::$variant(self)))
                }
            }
        )*
    };
}

define_slices! {
    Stmts(Stmt<'a>),
    Exprs(Expr<'a>),
    OptionalExprs(Option<Expr<'a>>),
    Patterns(Pattern<'a>),
    TypeParams(TypeParam<'a>),
    Comprehensions(Comprehension<'a>),
    ExceptHandlers(ExceptHandler<'a>),
    Args(Arg<'a>),
    Keywords(Keyword<'a>),
    Aliases(Alias<'a>),
    WithItems(WithItem<'a>),
    MatchCases(MatchCase<'a>),
    CmpOperators(CmpOperator),
    Identifiers(&'a str),
}

/// Implemented by a reference to each type of field.
pub(super) trait Reflect<'a>: Sized {
    fn reflect(self) -> Value<'a>;

    /// Returns the same value, or `None` to omit the field.
    #[inline]
    fn reflect_field(self) -> Option<Value<'a>> {
        Some(self.reflect())
    }
}

macro_rules! reflect_as {
    ($( |$field:ident: $type:ty| $value:expr, )*) => {$(
        impl<'a> Reflect<'a> for &$type {
            #[inline]
            fn reflect(self) -> Value<'a> {
                let $field = *self;
                $value
            }
        }
    )*};
}

reflect_as! {
    |text: &'a str| Value::Str(text),
    |flag: bool| Value::Int(flag.into()),
    |level: u32| Value::Int(level.into()),
    |conversion: Conversion| Value::Int(conversion as i64),
    |kind: StringKind| if kind == StringKind::Unicode { Value::Str("u") } else { Value::None },
    |value: ConstantValue<'a>| Value::Constant(value),
    |arguments: &'a Arguments<'a>| Value::Node(arguments.into()),
    |arg: Option<&'a Arg<'a>>| arg.map_or(Value::None, Reflect::reflect),
    |text: Option<&'a str>| text.map_or(Value::None, Value::Str),
    |expr: Option<Expr<'a>>| expr.as_ref().map_or(Value::None, Reflect::reflect),
    |pattern: Option<Pattern<'a>>| pattern.as_ref().map_or(Value::None, Reflect::reflect),
}

/// A flag that Python holds as a `bool`, where the others are integers.
pub(super) struct Boolean<'a>(pub(super) &'a bool);

impl<'a> Reflect<'a> for Boolean<'a> {
    fn reflect(self) -> Value<'a> {
        Value::Constant(ConstantValue::Bool(*self.0))
    }
}

/// A last field that CPython 3.15's class lacks, which is omitted when it is empty.
pub(super) struct Extension<'a>(pub(super) &'a Option<Expr<'a>>);

impl<'a> Reflect<'a> for Extension<'a> {
    fn reflect(self) -> Value<'a> {
        self.0.reflect()
    }

    fn reflect_field(self) -> Option<Value<'a>> {
        self.0.is_some().then(|| self.reflect())
    }
}
