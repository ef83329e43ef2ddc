//! The methods of `Tree`, `Element` and `Node`. The classes refer to one another, so `tree_classes`
//! defines them all.

mod element_methods;
mod node_methods;
mod tree_methods;

pub(crate) use self::{element_methods::get_start_element, tree_methods::parse_tree};
