//! Any node as a class and a list of named values, the way Python's `ast` module sees it.
//!
//! Nothing here allocates. The dump and the JSON are written on top of it.
//!
//! ```
//! use pyrowan_ast::reflect::{Class, Node, Value};
//! use pyrowan_ast::{ExprContext, Name};
//!
//! let name = Name { range: Default::default(), id: "x", ctx: ExprContext::Store };
//! let node = Node::from(&name);
//! assert_eq!(node.class().name(), "Name");
//! assert_eq!(
//!     node.fields().collect::<Vec<_>>(),
//!     [("id", Value::Str("x")), ("ctx", Value::Singleton(Class::Store))],
//! );
//! ```

mod fields;
mod node;
pub mod schema;
mod value;

pub use node::{Class, Node};
pub use value::{Items, Value};

use pyrowan_parser::ensure_sufficient_stack;

impl<'a> Node<'a> {
    /// The names and values of the fields, in CPython's order.
    #[inline]
    pub fn fields(self) -> impl Iterator<Item = (&'static str, Value<'a>)> {
        let names = self.class().field_names().iter().enumerate();
        names.map_while(move |(index, &name)| Some((name, self.field(index)?)))
    }
}

/// Compares whole subtrees, ranges included.
impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        let get_values = |node: Self| (0..).map_while(move |index| node.field(index));
        self.class() == other.class()
            && self.range() == other.range()
            && ensure_sufficient_stack(|| get_values(*self).eq(get_values(*other)))
    }
}
