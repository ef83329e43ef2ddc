//! A walk over the abstract tree, with a method for each type of node.
//!
//! Each `visit_*` method defaults to the `walk_*` function of the same name, which visits the
//! node's children. An override calls that function to descend into the node, or omits it to skip
//! the subtree. A sum's method comes before its variant's: `visit_expr`, then `visit_call`.
//!
//! # Order
//!
//! Children are visited in the order of the struct's fields, as by Python's `ast.NodeVisitor`.
//! That is not always the order of the source: decorators come after the body, a conditional
//! expression starts with its test, and all of a dictionary's keys come before its values.
//! Operators, contexts and identifiers are not visited; read them from their node.
//!
//! # Depth
//!
//! The `walk_*` functions grow the stack when it runs low, so no tree is too deep for them.
//!
//! ```
//! use pyrowan_ast::visitor::{Visitor, walk_call};
//! use pyrowan_ast::{Call, Mod};
//!
//! struct CallCounter(usize);
//!
//! impl<'a> Visitor<'a> for CallCounter {
//!     fn visit_call(&mut self, call: &'a Call<'a>) {
//!         self.0 += 1;
//!         walk_call(self, call);
//!     }
//! }
//!
//! fn count_calls(tree: Mod<'_>) -> usize {
//!     let mut counter = CallCounter(0);
//!     counter.visit_mod(tree);
//!     counter.0
//! }
//! ```

use pyrowan_parser::ensure_sufficient_stack;

use crate::nodes::*;

macro_rules! define_visitor {
    (
        sums {$(
            $(#[$sum_doc:meta])*
            $sum:ident $sum_range:tt {$( $(#[$variant_doc:meta])* $variant:ident($payload:ty) )*}
        )*}
        structs {$(
            $(#[$doc:meta])*
            $node:ident $(<$lifetime:lifetime>)? as $class:ident $name:tt $range:tt {$(
                $(#[$field_doc:meta])*
                $field:ident: $type:ty $(as $wrapper:ident)?,
                $([$($unstored:tt)*],)?
            )*}
        )*}
        singletons {$( $(#[$enum_doc:meta])* $enum:ident $members:tt )*}
    ) => {
        pastey::paste! {
            /// Visits the nodes of a tree, parents first. See the [module](self) for the order.
            pub trait Visitor<'a> {
                $(
                    #[doc = concat!("Visits any [`", stringify!($sum), "`].")]
                    fn [<visit_ $sum:snake>](&mut self, node: $sum<'a>) {
                        [<walk_ $sum:snake>](self, node);
                    }
                )*
                $(
                    #[doc = concat!("Visits one [`", stringify!($node), "`].")]
                    fn [<visit_ $node:snake>](&mut self, node: &'a $node $(<$lifetime>)?) {
                        [<walk_ $node:snake>](self, node);
                    }
                )*
            }

            $(
                #[doc = concat!("Calls the method for this variant of [`", stringify!($sum), "`].")]
                pub fn [<walk_ $sum:snake>]<'a, V: Visitor<'a> + ?Sized>(
                    visitor: &mut V,
                    node: $sum<'a>,
                ) {
                    ensure_sufficient_stack(|| match node {
                        $( $sum::$variant(node) => node.accept(visitor), )*
                    });
                }

                impl<'a> Accept<'a> for $sum<'a> {
                    // An override of the sum's method may go straight to a struct's walk, past
                    // the check above.
                    fn accept<V: Visitor<'a> + ?Sized>(&'a self, visitor: &mut V) {
                        ensure_sufficient_stack(|| visitor.[<visit_ $sum:snake>](*self));
                    }
                }
            )*

            $(
                #[doc = concat!("Visits the children of one [`", stringify!($node), "`].")]
                #[allow(unused_variables, reason = "some nodes have no fields")]
                pub fn [<walk_ $node:snake>]<'a, V: Visitor<'a> + ?Sized>(
                    visitor: &mut V,
                    node: &'a $node $(<$lifetime>)?,
                ) {
                    $( node.$field.accept(visitor); )*
                }

                impl<'a> Accept<'a> for $node $(<$lifetime>)? {
                    fn accept<V: Visitor<'a> + ?Sized>(&'a self, visitor: &mut V) {
                        visitor.[<visit_ $node:snake>](self);
                    }
                }
            )*

            $( impl Accept<'_> for $enum {} )*
        }
    };
}

node_set!(define_visitor);

/// Passes the nodes in a field to a visitor. The default is for fields that hold none.
trait Accept<'a> {
    fn accept<V: Visitor<'a> + ?Sized>(&'a self, _visitor: &mut V) {}
}

impl<'a, T: Accept<'a>> Accept<'a> for [T] {
    fn accept<V: Visitor<'a> + ?Sized>(&'a self, visitor: &mut V) {
        for item in self {
            item.accept(visitor);
        }
    }
}

impl<'a, T: Accept<'a>> Accept<'a> for Option<T> {
    fn accept<V: Visitor<'a> + ?Sized>(&'a self, visitor: &mut V) {
        if let Some(item) = self {
            item.accept(visitor);
        }
    }
}

impl<'a, T: Accept<'a> + ?Sized> Accept<'a> for &'a T {
    fn accept<V: Visitor<'a> + ?Sized>(&'a self, visitor: &mut V) {
        T::accept(self, visitor);
    }
}

impl Accept<'_> for str {}
impl Accept<'_> for bool {}
impl Accept<'_> for u32 {}
impl Accept<'_> for Conversion {}
impl Accept<'_> for StringKind {}
impl Accept<'_> for ConstantValue<'_> {}

#[cfg(test)]
mod tests {
    use bumpalo::Bump;

    use super::*;
    use crate::nodes::tests::{
        DEPTH, EMPTY_RANGE, create_deep_sum, create_name, run_on_small_stack,
    };

    #[derive(Default)]
    struct NameCollector<'a>(Vec<&'a str>);

    impl<'a> Visitor<'a> for NameCollector<'a> {
        fn visit_name(&mut self, name: &'a Name<'a>) {
            self.0.push(name.id);
        }

        fn visit_await(&mut self, _skipped: &'a Await<'a>) {}
    }

    #[test]
    fn visits_in_field_order_and_skips_on_request() {
        let arena = Bump::new();
        let name = |id| create_name(&arena, id);
        let skipped = Await { range: EMPTY_RANGE, value: name("skipped") };
        let dict = Dict {
            range: EMPTY_RANGE,
            keys: &[Some(name("k1")), None, Some(name("k2"))],
            values: &[name("v1"), Expr::Await(&skipped), name("v2")],
        };
        let keywords = [Keyword { range: EMPTY_RANGE, arg: Some("key"), value: Expr::Dict(&dict) }];
        let call = Call { range: EMPTY_RANGE, func: name("f"), args: &[], keywords: &keywords };

        let mut names = NameCollector::default();
        (&mut names as &mut dyn Visitor<'_>).visit_expr(Expr::Call(&call));
        assert_eq!(names.0, ["f", "k1", "k2", "v1", "v2"]);
    }

    #[test]
    fn deep_trees_fit_a_small_stack() {
        /// Never calls `walk_expr`.
        struct OperatorCounter(usize);

        impl<'a> Visitor<'a> for OperatorCounter {
            fn visit_expr(&mut self, expr: Expr<'a>) {
                if let Expr::BinOp(sum) = expr {
                    self.0 += 1;
                    walk_bin_op(self, sum);
                }
            }
        }

        run_on_small_stack(|| {
            let arena = Bump::new();
            let tree = create_deep_sum(&arena, "a");
            let mut names = NameCollector::default();
            names.visit_expr(tree);
            assert_eq!(names.0.len(), DEPTH + 1);
            let mut counter = OperatorCounter(0);
            counter.visit_expr(tree);
            assert_eq!(counter.0, DEPTH);
        });
    }
}
