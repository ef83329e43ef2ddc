//! Docstrings, which the compiler treats differently from other strings.

use pyrowan_ast::{Arena, ConstantValue, literal};
use pyrowan_parser::Node;
use pyrowan_syntax::{PythonVersion, node, view_ext::ungroup};

use super::builder::Builder;
use crate::{error::CompileErrorKind, identifier::find_child};

impl<'t> Builder<'t> {
    /// Returns the literal of `statement`, if it is a docstring at the start of a block.
    pub(super) fn match_docstring(&self, statement: Node<'t>) -> Option<Node<'t>> {
        let value =
            statement.child_nodes().next().filter(|_| statement.kind() == node::EXPR_STMT)?;
        let literal = ungroup(value);
        let is_str = |string: Node| {
            let mut prefix = string.text().bytes().take_while(u8::is_ascii_alphabetic);
            string.kind() == node::STRING
                && (self.version == PythonVersion::Py27
                    || !prefix.any(|letter| letter.eq_ignore_ascii_case(&b'b')))
        };
        let is_docstring = is_str(literal)
            || literal.kind() == node::CONCATENATION && literal.children().all(is_str);
        is_docstring.then_some(literal)
    }

    /// Reports each docstring with a surrogate. From 3.13 on, the compiler encodes docstrings as
    /// UTF-8 to remove their indentation.
    pub(super) fn check_docstrings(&mut self) {
        let text = self.tree.text().as_bytes();
        let starts_escape = |offset: usize| matches!(text.get(offset + 1), Some(b'u' | b'U'));
        if self.version < PythonVersion::Py313
            || !memchr::memchr_iter(b'\\', text).any(starts_escape)
        {
            return;
        }
        let definitions =
            self.table.scopes.iter().filter(|scope| !scope.kind.is_annotation_scope());
        let bodies = definitions
            .filter_map(|scope| find_child(self.tree.get_node(scope.node)?, node::SUITE));
        let docstrings = bodies
            .chain([self.tree.root()])
            .filter_map(|body| self.match_docstring(body.child_nodes().next()?));
        let arena = Arena::new();
        let has_surrogate = |string: &Node| {
            matches!(literal::string(&arena, string.text()), Ok(ConstantValue::SurrogateStr(_)))
        };
        let invalid_strings: Vec<_> = docstrings
            .flat_map(|docstring| docstring.find_all(node::STRING))
            .filter(has_surrogate)
            .collect();
        invalid_strings
            .into_iter()
            .for_each(|string| self.report(CompileErrorKind::SurrogateInDocstring, string.range()));
    }
}
