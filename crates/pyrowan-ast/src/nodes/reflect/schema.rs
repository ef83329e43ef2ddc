//! The types of the node set, for generating declarations in other languages.

use super::node::Class;
use crate::nodes::set::node_set;

/// A class that has fields or a position.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ClassSchema {
    /// The class.
    pub class: Class,
    /// The name of its struct, such as `ExprStmt` for the class `Expr`.
    pub struct_name: &'static str,
    /// Whether its nodes have a range.
    pub has_position: bool,
    /// The Rust type of each of [`Class::field_names`], as the node set spells it. It is empty for
    /// a field that is not stored.
    pub field_types: &'static [&'static str],
}

macro_rules! define_schema {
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
                $([$unstored:ident = $empty:expr],)?
            )*}
        )*}
        singletons {$(
            $(#[$enum_doc:meta])*
            $enum:ident {$( $(#[$member_doc:meta])* $member:ident, )*}
        )*}
    ) => {
        /// The name of each sum type, with the Rust type of each of its variants.
        pub const SUMS: &[(&str, &[&str])] = &[$( (stringify!($sum), &[$(stringify!($payload)),*]) ),*];

        /// The name of each type of operator or context, with its members.
        pub const SINGLETONS: &[(&str, &[Class])] =
            &[$( (stringify!($enum), &[$(Class::$member),*]) ),*];

        /// Every class that is not in [`SINGLETONS`].
        pub const CLASSES: &[ClassSchema] = &[$(
            ClassSchema {
                class: Class::$class,
                struct_name: stringify!($node),
                has_position: !stringify!($($range)?).is_empty(),
                field_types: &[$( stringify!($type $(as $wrapper)?), $(discard!($unstored),)? )*],
            }
        ),*];
    };
}

/// Expands to an empty string, once for each repetition of its argument.
macro_rules! discard {
    ($token:tt) => {
        ""
    };
}

node_set!(define_schema);
