//! The type comments that annotate functions in code that must run on Python 2.

use std::collections::HashMap;

use pyrowan::{
    Node, NodeId, Tree, node,
    type_comments::{FunctionType, find_type_comments, parse_function_type},
};

/// The text after `# type:`, by the function or parameter that it annotates.
pub(crate) struct TypeCommentIndex<'a>(HashMap<NodeId, &'a str>);

impl<'a> TypeCommentIndex<'a> {
    pub(crate) fn new(tree: &'a Tree<'a>) -> TypeCommentIndex<'a> {
        // The search visits every token, so it is skipped unless a comment can match.
        let text = tree.text();
        let may_have_any = memchr::memmem::find_iter(text.as_bytes(), "type:").any(|offset| {
            text[..offset].trim_end_matches([' ', '\t']).ends_with('#')
                && !text[offset + "type:".len()..].trim_start_matches(' ').starts_with("ignore")
        });
        let comments =
            may_have_any.then(|| find_type_comments(tree).comments).into_iter().flatten();
        TypeCommentIndex(comments.map(|comment| (comment.owner.id(), comment.text)).collect())
    }

    /// Returns the type in `parameter,  # type: int`.
    pub(crate) fn get_parameter_type(&self, parameter: Node) -> Option<&'a str> {
        self.0.get(&parameter.id()).copied()
    }

    /// Returns the signature in `# type: (int, str) -> bool`.
    pub(crate) fn get_function_type(&self, definition: Node) -> Option<FunctionType<'a>> {
        parse_function_type(
            self.0.get(&definition.id()).filter(|_| definition.kind() == node::FUNCDEF)?,
        )
    }
}
