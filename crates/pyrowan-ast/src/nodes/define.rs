//! Expands the node set into structs and enums.

use text_size::TextRange;

use super::{
    constant::{ConstantValue, Conversion, StringKind},
    set::node_set,
};

macro_rules! define_nodes {
    (
        sums {$(
            $(#[$sum_doc:meta])*
            $sum:ident $sum_range:tt {$( $(#[$variant_doc:meta])* $variant:ident($payload:ty) )*}
        )*}
        structs {$(
            $(#[$doc:meta])*
            $node:ident $(<$lifetime:lifetime>)? as $class:ident $name:tt [$($range:ident)?] {$(
                $(#[$field_doc:meta])*
                $field:ident: $type:ty $(as $wrapper:ident)?,
                $([$($unstored:tt)*],)?
            )*}
        )*}
        singletons {$(
            $(#[$enum_doc:meta])*
            $enum:ident { $($members:tt)* }
        )*}
    ) => {
        $(
            $(#[$sum_doc])*
            #[derive(Clone, Copy)]
            pub enum $sum<'a> {
                $( $(#[$variant_doc])* $variant(&'a $payload), )*
            }

            $(
                impl<'a> From<&'a $payload> for $sum<'a> {
                    #[inline]
                    fn from(node: &'a $payload) -> Self {
                        Self::$variant(node)
                    }
                }
            )*

            define_range!($sum $sum_range $($variant)*);
        )*

        $(
            $(#[$doc])*
            #[derive(Clone, Copy)]
            // With the range first in every struct, a sum's `range()` is one load and no branch.
            #[repr(C)]
            pub struct $node $(<$lifetime>)? {
                $(
                    /// The node's bytes in the source text.
                    pub $range: TextRange,
                )?
                $( $(#[$field_doc])* pub $field: $type, )*
            }
        )*

        $(
            $(#[$enum_doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub enum $enum { $($members)* }
        )*
    };
}

macro_rules! define_range {
    ($sum:ident [] $($variant:ident)*) => {};
    ($sum:ident [range] $($variant:ident)*) => {
        impl $sum<'_> {
            /// The node's bytes in the source text.
            #[inline]
            pub fn range(self) -> TextRange {
                match self {
                    $( Self::$variant(node) => node.range, )*
                }
            }
        }
    };
}

node_set!(define_nodes);
