//! The macros that generated code invokes. They expect its sibling modules under `super`.

/// A typed view of one kind of node.
#[doc(hidden)]
#[macro_export]
macro_rules! node_view {
    (
        $(#[$doc:meta])*
        $name:ident = $kind:ident {
            $($label:ident: $selection:ident $index:literal $(as $view:ident)?,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name<E>(pub(super) E);

        impl<E: $crate::Element> $crate::View for $name<E> {
            type Element = E;

            #[inline(always)]
            fn cast(element: E) -> ::core::option::Option<Self> {
                ($crate::Element::kind(&element) == super::node::$kind).then_some(Self(element))
            }

            #[inline(always)]
            fn element(&self) -> &E {
                &self.0
            }
        }

        impl<E: $crate::Element> $name<E> {
            $($crate::node_view!(@$selection $label $index $($view)?);)*
        }
    };
    (@first $label:ident $index:literal $($view:ident)?) => {
        #[doc = concat!("The child labelled `", stringify!($label), "`, unless it is missing.")]
        #[inline]
        pub fn $label(&self) -> ::core::option::Option<$crate::node_view!(@type $($view)?)> {
            const { &super::tables::LABELS[$index] }
                .select_first(&self.0)
                $(.and_then(<$view<E> as $crate::View>::cast))?
        }
    };
    (@all $label:ident $index:literal $($view:ident)?) => {
        #[doc = concat!("The children labelled `", stringify!($label), "`.")]
        #[inline]
        pub fn $label(
            &self,
        ) -> impl ::core::iter::Iterator<Item = $crate::node_view!(@type $($view)?)> + use<E> {
            const { &super::tables::LABELS[$index] }
                .select_all(&self.0)
                $(.filter_map(<$view<E> as $crate::View>::cast))?
        }
    };
    (@type) => { E };
    (@type $view:ident) => { $view<E> };
}

/// An enum of the views that one rule can yield.
#[doc(hidden)]
#[macro_export]
macro_rules! choice_view {
    (
        $(#[$doc:meta])* $name:ident, extensions from $first_extension:literal {
            $($variant:ident = $kind:ident,)* $(; $token:ident = $($token_kind:ident)|+)?
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name<E> {
            $(#[doc = concat!("See [`", stringify!($variant), "`].")] $variant($variant<E>),)*
            $(#[doc = "A token."] $token(E),)?
            /// Text that has a syntax error.
            Error(E),
            /// A node that a dialect has added to the grammar.
            Extension(E),
        }

        impl<E: $crate::Element> $crate::View for $name<E> {
            type Element = E;

            #[inline(always)]
            fn cast(element: E) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(match $crate::Element::kind(&element) {
                    $(super::node::$kind => Self::$variant($variant(element)),)*
                    $($(super::token::$token_kind)|+ => Self::$token(element),)?
                    $crate::Kind::ERROR => Self::Error(element),
                    $crate::Kind($first_extension..) => Self::Extension(element),
                    _ => return ::core::option::Option::None,
                })
            }

            #[inline(always)]
            fn element(&self) -> &E {
                match self {
                    $(Self::$variant(view) => &view.0,)*
                    $(Self::$token(element) |)?
                    Self::Error(element) | Self::Extension(element) => element,
                }
            }
        }
    };
}

/// The traits that have a method for each kind of node.
#[doc(hidden)]
#[macro_export]
macro_rules! visitors {
    ($($method:ident($view:ident) = $kind:ident,)*) => {
        /// Walks a tree for its side effects.
        ///
        /// Each `visit_` method walks its node's children. One that is overridden calls
        /// [`walk`](Self::walk) last to go top-down, first to go bottom-up, or not at all to skip
        /// them. `Break` stops the whole walk. The stack grows with the tree's depth as needed.
        pub trait Visitor<E: $crate::Element> {
            /// Visits `element`, a node or token, and its descendants.
            fn visit(&mut self, element: E) -> ::core::ops::ControlFlow<()> {
                let kind = $crate::Element::kind(&element);
                if kind.is_token() {
                    return self.token(element);
                }
                if self.enter(&element)? {
                    let node = element.clone();
                    $crate::ensure_sufficient_stack(|| match kind {
                        $(super::node::$kind => self.$method(super::view::$view(node)),)*
                        _ => self.other(node),
                    })?;
                }
                self.leave(&element)
            }

            /// Visits each child of `node`.
            fn walk(
                &mut self,
                node: impl $crate::View<Element = E>,
            ) -> ::core::ops::ControlFlow<()> {
                $crate::Element::children(node.element()).try_for_each(|child| self.visit(child))
            }

            /// Runs before each node's method. `Continue(false)` skips the method and the children.
            fn enter(&mut self, _node: &E) -> ::core::ops::ControlFlow<(), bool> {
                ::core::ops::ControlFlow::Continue(true)
            }

            /// Runs after each node's method.
            fn leave(&mut self, _node: &E) -> ::core::ops::ControlFlow<()> {
                ::core::ops::ControlFlow::Continue(())
            }

            /// Runs for each significant token.
            fn token(&mut self, _token: E) -> ::core::ops::ControlFlow<()> {
                ::core::ops::ControlFlow::Continue(())
            }

            /// Runs for a node without a method: an error, a fragment, or a dialect's node.
            fn other(&mut self, node: E) -> ::core::ops::ControlFlow<()> {
                $crate::Element::children(&node).try_for_each(|child| self.visit(child))
            }

            $(
                #[doc = concat!("Runs for each [`super::view::", stringify!($view), "`].")]
                fn $method(&mut self, node: super::view::$view<E>) -> ::core::ops::ControlFlow<()> {
                    self.walk(node)
                }
            )*
        }

        /// Computes a value for a node, top-down and on demand.
        ///
        /// Each `visit_` method calls [`eval`](Self::eval) on the children that it needs, as often
        /// as it needs them. The stack grows with the tree's depth as needed.
        pub trait Evaluator<E: $crate::Element> {
            /// What a node evaluates to.
            type Output;

            /// Runs for a token, and for a node whose method is not overridden, unless that node
            /// collapses to its one argument.
            fn other(&mut self, element: E) -> Self::Output;

            /// Evaluates `node` with the method for its kind.
            fn eval(&mut self, node: impl $crate::View<Element = E>) -> Self::Output {
                let node = node.element().clone();
                $crate::ensure_sufficient_stack(|| match $crate::Element::kind(&node) {
                    $(super::node::$kind => self.$method(super::view::$view(node)),)*
                    _ => self.other(node),
                })
            }

            $(
                #[doc = concat!("Evaluates a [`super::view::", stringify!($view), "`].")]
                fn $method(&mut self, node: super::view::$view<E>) -> Self::Output {
                    match $crate::find_collapsed_argument(&super::tables::TABLES, &node.0) {
                        Some(argument) => self.eval($crate::AnyView(argument)),
                        None => self.other(node.0),
                    }
                }
            )*
        }
    };
}
