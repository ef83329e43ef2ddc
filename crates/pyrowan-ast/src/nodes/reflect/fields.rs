//! Expands the node set into [`Node::field`].

use super::{
    node::Node,
    value::{Boolean, Extension, Items, Reflect, Value},
};
use crate::nodes::{define::*, set::node_set};

macro_rules! define_field_access {
    (
        sums {$( $(#[$sum_doc:meta])* $sum:ident $sum_range:tt $variants:tt )*}
        structs {$(
            $(#[$doc:meta])*
            $node:ident $(<$lifetime:lifetime>)? as $class:ident $name:tt $range:tt {$(
                $(#[$field_doc:meta])*
                $field:ident: $type:ty $(as $wrapper:ident)?,
                $([$unstored:ident = $empty:expr],)?
            )*}
        )*}
        singletons {$( $(#[$enum_doc:meta])* $enum:ident $members:tt )*}
    ) => {
        impl<'a> Node<'a> {
            /// The value of the field at `index` in [`Class::field_names`](super::Class::field_names).
            ///
            /// Gives `None` past the last field. An empty `unpack` of an [`Arg`] or `target` of an
            /// [`ExceptHandler`] counts as past it, so a Python 3 tree has only CPython's fields.
            pub fn field(self, index: usize) -> Option<Value<'a>> {
                match self {
                    $(Self::$node(_node) => {
                        #[allow(non_camel_case_types, dead_code)]
                        enum Index { $( $field, $($unstored,)? )* }
                        $(
                            if index == Index::$field as usize {
                                return $($wrapper)?(&_node.$field).reflect_field();
                            }
                            $(if index == Index::$unstored as usize {
                                return Some($empty);
                            })?
                        )*
                        None
                    })*
                }
            }
        }

        $(
            impl<'a> Reflect<'a> for &'a $node $(<$lifetime>)? {
                #[inline]
                fn reflect(self) -> Value<'a> {
                    Value::Node(self.into())
                }
            }
        )*

        $(
            impl<'a> Reflect<'a> for &$sum<'a> {
                #[inline]
                fn reflect(self) -> Value<'a> {
                    Value::Node(self.into())
                }
            }
        )*

        $(
            impl<'a> Reflect<'a> for &$enum {
                #[inline]
                fn reflect(self) -> Value<'a> {
                    Value::Singleton((*self).into())
                }
            }
        )*
    };
}

node_set!(define_field_access);
