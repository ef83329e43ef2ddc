//! Attaches type comments to the nodes of an AST while a binding converts it.

use std::collections::HashMap;

use pyrowan::{
    TextSize,
    ast::reflect::{Class, Node},
    node,
    type_comments::TypeComment,
};

/// The type comments of a tree, by the position of the AST nodes that they belong to.
pub struct TypeCommentIndex<'t> {
    texts_by_owner_start: HashMap<TextSize, &'t str>,
    comment_ends_by_assignment_end: HashMap<TextSize, TextSize>,
}

impl<'t> TypeCommentIndex<'t> {
    /// Indexes `comments`.
    pub fn new(comments: &[TypeComment<'t>]) -> TypeCommentIndex<'t> {
        let get_owner_start = |comment: &TypeComment| {
            match comment.owner.kind() {
                node::STAR_PARAM | node::DOUBLE_STAR_PARAM => comment.owner.field("name"),
                _ => None,
            }
            .unwrap_or(comment.owner)
            .range()
            .start()
        };
        let assignments = comments.iter().filter(|comment| comment.owner.kind() == node::ASSIGN);
        TypeCommentIndex {
            texts_by_owner_start: (comments.iter())
                .map(|comment| (get_owner_start(comment), comment.text))
                .collect(),
            comment_ends_by_assignment_end: assignments
                .map(|comment| (comment.owner.code_range().end(), comment.range.end()))
                .collect(),
        }
    }

    /// Returns the `type_comment` field of `node`.
    pub fn get_comment(&self, node: Node) -> Option<&'t str> {
        let text = self.texts_by_owner_start.get(&node.range()?.start())?;
        node.class().field_names().contains(&"type_comment").then_some(text)
    }

    /// Returns the end of `node` if a type comment extends it. In CPython, an assignment includes
    /// its type comment, and so does every statement that ends with the assignment.
    pub fn get_extended_end(&self, node: Node) -> Option<TextSize> {
        let end = self.comment_ends_by_assignment_end.get(&node.range()?.end())?;
        let class = node.class();
        let has_block = class.field_names().iter().any(|field| matches!(*field, "body" | "cases"));
        (class == Class::Assign || has_block && !matches!(class, Class::Lambda | Class::IfExp))
            .then_some(*end)
    }
}
