//! The traversal, and the dispatch on the kind of node.

use pyrowan_parser::{Kind, KindSet, Node, ensure_sufficient_stack};
use pyrowan_syntax::{node, token, view_ext::ungroup};

use super::builder::{Builder, PassMode};
use crate::table::OccurrenceKind;

/// The tokens without which a node has no function or class and declares no name.
const OUTLINE_TOKENS: [Kind; 3] = [token::DEF_KW, token::CLASS_KW, token::GLOBAL_KW];

/// The tokens without which a node has no error, apart from a duplicate keyword argument.
#[rustfmt::skip]
const ERROR_TOKENS: KindSet = {
    use token::*;
    KindSet::new(&[
        DEF_KW, CLASS_KW, LAMBDA_KW, TYPE_KW, RETURN_KW, YIELD_KW, AWAIT_KW, BREAK_KW, CONTINUE_KW,
        FOR_KW, WHILE_KW, TRY_KW, WITH_KW, MATCH_KW, CASE_KW, IMPORT_KW, STAR, COLON_EQUAL,
        GLOBAL_KW, NONLOCAL_KW,
    ])
};

impl<'t> Builder<'t> {
    /// Visits `root` and its descendants. A chain of operators, attributes or calls takes no stack:
    /// after a leaf, the next element is the outermost one at the next token.
    pub(super) fn visit(&mut self, root: Node<'t>) {
        if !self.can_skip(root) {
            self.visit_descendants(root);
        }
    }

    fn visit_descendants(&mut self, root: Node<'t>) {
        let (tree, end_index) = (self.tree, root.token_indices().end);
        let mut element = root;
        loop {
            let visits_children = match element.kind() {
                kind if kind.is_token() => false,
                node::NAME => {
                    self.add_occurrence(element, OccurrenceKind::Load);
                    false
                }
                // The commonest kinds that have no rule are decided without a call.
                node::STRING | node::NUMBER | node::CONSTANT => false,
                node::ATTRIBUTE | node::KEYWORD_ARGUMENT | node::SUBSCRIPT => true,
                node::CALL if self.mode != PassMode::Errors => true,
                kind => !self.visit_construct(element, kind),
            };
            let next = if visits_children {
                element.children().peek()
            } else {
                let next_index = element.token_indices().end;
                if next_index < end_index { tree.elements_at(next_index).next() } else { None }
            };
            let Some(next) = next else { return };
            element = next;
        }
    }

    /// Applies the rules of `kind` to `node`, and returns whether that visited its children.
    #[inline(never)]
    fn visit_construct(&mut self, node: Node<'t>, kind: Kind) -> bool {
        match kind {
            node::FILE_INPUT | node::SUITE | node::CASES => self.visit_children(node),
            node::DECORATED => self.visit_decorated(node),
            node::FUNCDEF => self.visit_function(node, None),
            node::CLASSDEF => self.visit_class(node, None),
            node::LAMBDEF => self.visit_lambda(node),
            node::TYPE_ALIAS => self.visit_type_alias(node),

            node::EXPR_STMT | node::EVAL_INPUT => self.visit_values(node),
            node::ASSIGN => self.visit_assignment(node),
            node::AUG_ASSIGN => self.visit_augmented_assignment(node),
            node::ANN_ASSIGN => self.visit_annotated_assignment(node),
            node::DEL_STMT => {
                node.child_nodes().for_each(|target| self.visit_delete_target(target))
            }
            node::WITH_ITEM => self.visit_with_item(node),
            node::GLOBAL_STMT => self.visit_declaration(node, OccurrenceKind::Global),
            node::NONLOCAL_STMT => self.visit_declaration(node, OccurrenceKind::Nonlocal),
            node::IMPORT_NAME | node::IMPORT_FROM => self.visit_import(node),

            node::IF_STMT | node::ELIF_CLAUSE => self.visit_if(node),
            node::FOR_STMT | node::WHILE_STMT => self.visit_loop(node),
            node::TRY_STMT => self.visit_try(node),
            node::WITH_STMT => self.visit_with(node),
            node::MATCH_STMT => self.visit_match(node),
            node::RETURN_STMT => self.visit_return(node),
            node::BREAK_STMT | node::CONTINUE_STMT => self.check_jump(node),

            node::LIST_COMP | node::SET_COMP | node::DICT_COMP | node::GENERATOR => {
                self.record_names_if(node, [token::COLON_EQUAL; 2], |builder| {
                    builder.visit_comprehension(node)
                });
            }
            node::NAMED_EXPR => self.visit_named_expression(node),
            // Before 3.8, `f((name)=value)` has the keyword `name`, which is not a variable.
            node::OLD_KEYWORD_ARGUMENT
                if node
                    .children()
                    .peek()
                    .is_some_and(|keyword| ungroup(keyword).kind() == node::NAME) =>
            {
                node.child_nodes()
                    .skip(1)
                    .for_each(|value| ensure_sufficient_stack(|| self.visit(value)));
            }
            _ => {
                self.check_expression(node, kind);
                return false;
            }
        }
        true
    }

    pub(super) fn visit_children(&mut self, node: Node<'t>) {
        node.child_nodes().for_each(|child| self.visit(child));
    }

    /// Whether `node` has no token that is relevant in the mode of the pass.
    pub(super) fn can_skip(&mut self, node: Node) -> bool {
        let Some(next_index) = self.next_relevant_token_index else { return false };
        let indices = node.token_indices();
        if next_index >= indices.start {
            return next_index >= indices.end;
        }
        let next_index = self.find_relevant_token(indices.start);
        self.next_relevant_token_index = Some(next_index);
        next_index >= indices.end
    }

    /// Calls `visit`, and makes it record the names of `node` if that has one of `token_kinds`. The
    /// search for errors records names only where an error can depend on how they resolve.
    pub(super) fn record_names_if(
        &mut self,
        node: Node,
        token_kinds: [Kind; 2],
        visit: impl FnOnce(&mut Self),
    ) {
        let [first, second] = token_kinds.map(|kind| kind.0 as u8);
        let has_token = || {
            memchr::memchr2(first, second, &self.tree.tokens().kind_bytes()[node.token_indices()])
                .is_some()
        };
        let is_needed = self.mode == PassMode::Errors && !self.records_names && has_token();
        let outer = (self.records_names, self.next_relevant_token_index);
        if is_needed {
            (self.records_names, self.next_relevant_token_index) = (true, None);
        }
        visit(self);
        if is_needed {
            (self.records_names, self.next_relevant_token_index) = outer;
        }
    }

    #[inline(never)]
    fn find_relevant_token(&self, start_index: usize) -> usize {
        let kinds = self.tree.tokens().kind_bytes();
        let offset = if self.mode == PassMode::Outline {
            let [first, second, third] = OUTLINE_TOKENS.map(|kind| kind.0 as u8);
            memchr::memchr3(first, second, third, &kinds[start_index..])
        } else {
            (start_index..kinds.len()).position(|index| {
                let kind = Kind(kinds[index].into());
                // A keyword argument can be a duplicate only after a comma.
                let follows_comma =
                    kinds.get(index.wrapping_sub(2)) == Some(&(token::COMMA.0 as u8));
                ERROR_TOKENS.contains(kind) | (follows_comma & (kind == token::EQUAL))
            })
        };
        offset.map_or(kinds.len(), |offset| start_index + offset)
    }
}
