//! The logic that every language binding needs, in safe Rust with no FFI type. A binding converts
//! values to and from these types, and decides nothing itself.
//!
//! ```
//! use pyrowan_bindings::{Document, OwnedSource, ParserContext, get_visible_range};
//!
//! let context = ParserContext::new("auto", None, None)?;
//! let document = Document::parse(OwnedSource::from_text("f(x)  # call\n")?, &context);
//! let kinds = context.find_kinds(["expr_stmt"])?;
//! let root = document.parsed().root();
//! let statement = root.descendants().find(|node| kinds.contains(node.kind())).unwrap();
//! assert_eq!(&document.text().as_str()[get_visible_range(statement)], "f(x)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read the options of a parse, and look up kinds and labels by name | [`ParserContext`], [`find_label`] |
//! | Own a source together with its tree | [`Document`], [`OwnedSource`], [`IndexedText`] |
//! | Store a reference to a node | [`NodeReference`] |
//! | Report a syntax error | [`ErrorCategory`], [`Document::find_first_error`] |
//! | Run a transformer on a tree or during a parse | [`Transformer`] |
//! | Lower one node, or let the host lower some | [`lower_node`], [`HostHooks`] |
//! | Copy a tree to the host in one call, with UTF-16 offsets | [`ElementTable`], [`Utf16Index`] |
//! | Address an edit | [`SpanTarget`] |
//! | Extract tables with bounded memory | [`records`] |

mod context;
mod document;
mod dump;
mod edit_target;
mod element_table;
mod error_category;
mod fragment;
mod host_lowering;
mod integer;
mod interpreter;
mod labels;
mod node_lowering;
mod node_reference;
mod python_views;
mod range;
pub mod records;
mod resolve;
mod suggestions;
mod text;
mod transform;
mod type_comment_index;
mod utf16;

pub use crate::{
    context::{NameError, OptionError, ParserContext},
    document::{Document, OwnedSource, SourceTooLarge},
    dump::format_labelled_tree,
    edit_target::{InvalidRange, SpanTarget},
    element_table::ElementTable,
    error_category::ErrorCategory,
    fragment::unwrap_fragment,
    host_lowering::{HostHooks, NodeRole},
    integer::convert_decimal_to_le_bytes,
    interpreter::ChildLister,
    labels::{UnknownLabel, find_hidden_labels, find_label, get_label_names},
    node_lowering::{LoweredNode, lower_node},
    node_reference::NodeReference,
    python_views::generate_python_views,
    range::{find_node_at, get_visible_range},
    resolve::resolve_first_name,
    suggestions::format_suggestions,
    text::IndexedText,
    transform::{Transformer, transform_node, transform_source},
    type_comment_index::TypeCommentIndex,
    utf16::Utf16Index,
};
