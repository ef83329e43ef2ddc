//! Expands the node set into [`Class`] and [`Node`].

use std::fmt;

use text_size::TextRange;

use crate::nodes::{define::*, set::node_set};

macro_rules! define_reflection {
    (
        sums {$(
            $(#[$sum_doc:meta])*
            $sum:ident $sum_range:tt {$( $(#[$variant_doc:meta])* $variant:ident($payload:ty) )*}
        )*}
        structs {$(
            $(#[$doc:meta])*
            $node:ident $(<$lifetime:lifetime>)? as $class:ident($name:expr) [$($range:ident)?] {$(
                $(#[$field_doc:meta])*
                $field:ident: $type:ty $(as $wrapper:ident)?,
                $([$unstored:ident = $empty:expr],)?
            )*}
        )*}
        singletons {$(
            $(#[$enum_doc:meta])*
            $enum:ident {$( $(#[$member_doc:meta])* $member:ident, )*}
        )*}
    ) => {
        /// A concrete class of Python's `ast` module, one of Python 2's extras, or `Invalid`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Class {
            $( $(#[$doc])* $class, )*
            $($( $(#[$member_doc])* $member, )*)*
        }

        impl Class {
            /// Every class, in the order of [`Class::id`].
            pub const ALL: &[Class] = &[$( Self::$class, )* $($( Self::$member, )*)*];

            /// The class's index in [`Class::ALL`], for tables. It may change between releases.
            #[inline]
            pub const fn id(self) -> usize {
                self as usize
            }

            /// The class's name in Python.
            #[inline]
            pub const fn name(self) -> &'static str {
                match self {
                    $( Self::$class => $name, )*
                    $($( Self::$member => stringify!($member), )*)*
                }
            }

            /// The class's `_fields`, then the one that only Python 2 fills, if it has one.
            #[inline]
            pub const fn field_names(self) -> &'static [&'static str] {
                match self {
                    $(Self::$class => const {
                        &[$( strip_raw_prefix(stringify!($field)), $(stringify!($unstored),)? )*]
                    },)*
                    $($( Self::$member => &[], )*)*
                }
            }
        }

        /// A reference to a node of any type.
        #[derive(Clone, Copy)]
        pub enum Node<'a> {
            $( $(#[$doc])* $node(&'a $node $(<$lifetime>)?), )*
        }

        impl<'a> Node<'a> {
            /// The node's class.
            #[inline]
            pub fn class(self) -> Class {
                match self {
                    $( Self::$node(_) => Class::$class, )*
                }
            }

            /// The node's bytes in the source text, if CPython gives its class positions.
            #[inline]
            pub fn range(self) -> Option<TextRange> {
                match self {
                    $($( Self::$node($node { $range, .. }) => Some(*$range), )?)*
                    _ => None,
                }
            }
        }

        $(
            impl<'a> From<&'a $node $(<$lifetime>)?> for Node<'a> {
                #[inline]
                fn from(node: &'a $node $(<$lifetime>)?) -> Self {
                    Self::$node(node)
                }
            }

            derive_by_reflection!($node $(<$lifetime>)?);
        )*

        $(
            impl<'a> From<$sum<'a>> for Node<'a> {
                #[inline]
                fn from(sum: $sum<'a>) -> Self {
                    match sum {
                        $( $sum::$variant(node) => node.into(), )*
                    }
                }
            }

            impl<'a> From<&$sum<'a>> for Node<'a> {
                #[inline]
                fn from(sum: &$sum<'a>) -> Self {
                    Self::from(*sum)
                }
            }

            derive_by_reflection!($sum<'a>);
        )*

        $(
            impl From<$enum> for Class {
                #[inline]
                fn from(singleton: $enum) -> Self {
                    match singleton {
                        $( $enum::$member => Self::$member, )*
                    }
                }
            }
        )*
    };
}

/// The standard derives would overflow the stack on a deep tree.
macro_rules! derive_by_reflection {
    ($node:ident $(<$lifetime:lifetime>)?) => {
        impl $(<$lifetime>)? fmt::Debug for $node $(<$lifetime>)? {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                Node::from(self).fmt(formatter)
            }
        }

        /// Compares whole subtrees, ranges included.
        impl $(<$lifetime>)? PartialEq for $node $(<$lifetime>)? {
            fn eq(&self, other: &Self) -> bool {
                Node::from(self) == Node::from(other)
            }
        }
    };
}

node_set!(define_reflection);

/// Removes the `r#` from `name`, a field that is named like a Rust keyword.
const fn strip_raw_prefix(name: &str) -> &str {
    match name.as_bytes() {
        [b'r', b'#', ..] => name.split_at(2).1,
        _ => name,
    }
}
