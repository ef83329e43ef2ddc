//! Lowers or validates a whole tree, in the fastest mode that the tree allows.

use bumpalo::Bump as Arena;
use pyrowan_parser::{Kind, Node, View};
use pyrowan_syntax::{
    Diagnostics, ParseOutput, SyntaxError, ValidationErrorKind, fields::EvalInputFields, node,
    view, view_ext::find_bare_star,
};
use pyrowan_tokenizer::Encoding;

use super::{
    allocator::{Allocator, Arenas},
    context::Context,
    state::{Checked, Hooks, Lowering, Mode, Trusted},
};
use crate::nodes::{Expr, Expression, Interactive, Mod, Module, Stmt};

/// The result of [`lower_tree`].
#[derive(Clone, Debug)]
pub struct LoweredTree<'a> {
    /// The abstract tree. One expression gives an `Expression`, and one statement a `Module`.
    pub root: Mod<'a>,
    /// The validation errors, and the versions that have every feature used.
    pub diagnostics: Diagnostics,
    /// The first node that became [`Invalid`](crate::Invalid). The source can be valid even so, if
    /// the node is a dialect's or the result of an unusual start rule.
    pub first_unsupported: Option<Box<SyntaxError>>,
}

/// Lowers and validates the tree in `output`, whose source had `encoding`, into `arenas`.
///
/// Each statement and expression is first offered to `hooks`.
pub fn lower_tree<'a>(
    arenas: &'a Arenas,
    output: &'a ParseOutput<'a>,
    encoding: Encoding,
    hooks: Option<&'a dyn Hooks>,
) -> LoweredTree<'a> {
    let (allocator, context) = (Allocator::from_arenas(arenas), Context::new(output, encoding));
    let diagnostics = Diagnostics::new(output.diagnostics.version);
    if hooks.is_none() && is_trusted(&context) {
        return Lowering::<Trusted<true>>::from_parts(allocator, diagnostics, context).lower_root();
    }
    let mut lowering = Lowering::<Checked>::from_parts(allocator, diagnostics, context);
    lowering.checked.hooks = hooks;
    if output.grammar_kind.has_python_kinds() {
        lowering.lower_root()
    } else {
        let root = output.tree.root();
        let invalid = lowering.reject_node(root, root);
        let module = lowering.wrap_in_module(invalid);
        lowering.finish(module)
    }
}

/// Returns the diagnostics of [`lower_tree`] without allocating the abstract tree.
///
/// The tree in `output` must be from Python's grammar or from a dialect of it.
pub fn validate(output: &ParseOutput<'_>, encoding: Encoding) -> Diagnostics {
    let arena = Arena::new();
    let (allocator, context) = (Allocator::new(&arena), Context::new(output, encoding));
    let diagnostics = Diagnostics::new(output.diagnostics.version);
    if is_trusted(&context) {
        let lowering = Lowering::<Trusted<false>>::from_parts(allocator, diagnostics, context);
        return lowering.lower_root().diagnostics;
    }
    let mut lowering = Lowering::<Checked>::from_parts(allocator, diagnostics, context);
    lowering.checked.is_validating_only = true;
    lowering.lower_root().diagnostics
}

fn is_trusted(context: &Context) -> bool {
    let root_kind = context.tree.root().kind();
    !context.has_unverified_nodes
        && !context.tree.has_error_nodes()
        && matches!(root_kind, node::FILE_INPUT | node::SINGLE_INPUT | node::EVAL_INPUT)
}

impl<'a, M: Mode> Lowering<'a, M> {
    #[inline(always)]
    fn lower_root(mut self) -> LoweredTree<'a> {
        let root = self.context.tree.root();
        let module = match M::as_checked(&mut self) {
            Some(checked) => checked.lower_checked_root(root),
            None => self.visit_input(root),
        };
        self.finish(module)
    }

    fn finish(self, root: Mod<'a>) -> LoweredTree<'a> {
        let first_unsupported = self.checked.first_unsupported;
        LoweredTree { root, diagnostics: self.diagnostics, first_unsupported }
    }

    /// Lowers a `file_input`, a `single_input`, an `eval_input`, or a fragment of statements.
    fn visit_input(&mut self, root: Node<'a>) -> Mod<'a> {
        if root.kind() == node::EVAL_INPUT {
            let EvalInputFields { value } = self.read_fields(root);
            if let Some(star) = find_bare_star(value) {
                self.report_error(ValidationErrorKind::Starred, star.range());
            }
            let body = self.lower_expr(value);
            return self.wrap_in_expression(body);
        }
        let body = self.lower_block(root);
        match root.kind() {
            _ if !self.is_building() => Mod::Module(&Module { body: &[] }),
            node::SINGLE_INPUT => Mod::Interactive(self.get_arena().alloc(Interactive { body })),
            _ => Mod::Module(self.get_arena().alloc(Module { body })),
        }
    }

    fn wrap_in_expression(&self, body: Expr<'a>) -> Mod<'a> {
        Mod::Expression(self.get_arena().alloc(Expression { body }))
    }

    fn wrap_in_module(&self, statement: Stmt<'a>) -> Mod<'a> {
        let arena = self.get_arena();
        Mod::Module(arena.alloc(Module { body: arena.alloc([statement]) }))
    }
}

impl<'a> Lowering<'a> {
    /// Lowers the whole tree. Returns `None` if the result would have an `Invalid` node.
    pub fn root(&mut self) -> Option<Mod<'a>> {
        let invalid_count = self.checked.invalid_count;
        let module = self.lower_checked_root(self.context.tree.root());
        self.checked.is_lowering_whole_tree = false;
        (self.checked.invalid_count == invalid_count).then_some(module)
    }

    fn lower_checked_root(&mut self, root: Node<'a>) -> Mod<'a> {
        self.checked.is_lowering_whole_tree = true;
        self.run_with_damage_check(root, |this| match root.kind() {
            Kind::FRAGMENT => this.visit_fragment(root),
            node::FILE_INPUT | node::SINGLE_INPUT | node::EVAL_INPUT
                if this.find_unexpected_children(root).is_none() =>
            {
                this.visit_input(root)
            }
            _ => {
                let invalid = this.lower_unsupported(root);
                this.wrap_in_module(invalid)
            }
        })
    }

    /// Lowers the result of a start rule that does not take the end marker.
    fn visit_fragment(&mut self, root: Node<'a>) -> Mod<'a> {
        let mut children = root.children().filter(|child| !child.kind().is_layout());
        let (first, is_single) = (children.next().unwrap_or(root), children.next().is_none());
        let expression = match view::Expr::cast(first).filter(|_| is_single) {
            Some(view::Expr::Extension(_)) => self.call_hook(|hooks, this| hooks.expr(this, first)),
            Some(view::Expr::Error(_)) | None => None,
            Some(_) => Some(self.lower_expr(first)),
        };
        if let Some(body) = expression {
            self.wrap_in_expression(body)
        } else if view::Stmt::cast(first).is_some() {
            self.visit_input(root)
        } else {
            self.record_unsupported(first);
            let invalid = self.lower_unsupported(root);
            self.wrap_in_module(invalid)
        }
    }
}
