//! An abstract tree together with the arenas that hold it.

use std::fmt;

use pyrowan_ast::{Arenas, DumpOptions, Hooks, Mod, dump_fmt, lower_tree, reflect};
use pyrowan_parser::Node;
use pyrowan_syntax::{Diagnostics, SyntaxError};

use crate::{check::SyntaxErrors, origin::find_origin, parsed::Parsed};

/// Up to this many tokens, storing the result for [`Parsed::check`] costs a large part of what a
/// second validation does.
const MAX_UNCACHED_TOKENS: usize = 32;

/// An abstract tree. `Display` prints it as `ast.dump(tree, indent=3)` does.
///
/// It borrows names and strings without escapes from the source, and frees all its nodes at once.
pub struct Ast<'p>(AstCell<'p>);

struct AstOwner<'p> {
    arenas: Arenas,
    parsed: &'p Parsed<'p>,
    hooks: Option<&'p dyn Hooks>,
}

self_cell::self_cell! {
    struct AstCell<'p> {
        owner: AstOwner<'p>,
        #[covariant]
        dependent: Mod,
    }
}

impl Parsed<'_> {
    /// Validates the tree, and lowers it to the abstract tree.
    ///
    /// # Errors
    /// The source's errors. Valid source also gives one error if Python's abstract tree has no
    /// class for one of its nodes, such as a dialect's statement.
    pub fn ast(&self) -> Result<Ast<'_>, SyntaxErrors> {
        // Broken source needs its errors but no nodes, and `errors` allocates none.
        if self.output.diagnostics.has_parse_error && !self.errors().is_empty() {
            return Err(SyntaxErrors(self.errors().to_vec()));
        }
        let (ast, diagnostics, first_unsupported) = Ast::lower(self, None);
        let is_valid_snippet = self.tree().tokens().len() <= MAX_UNCACHED_TOKENS
            && diagnostics.errors.is_empty()
            && self.output.diagnostics.errors.is_empty()
            && self.encoding_info.errors().is_empty();
        let errors =
            if is_valid_snippet { &[][..] } else { &self.cache_validation(diagnostics).errors };
        ast.reject_errors(errors, first_unsupported)
    }

    /// As [`Parsed::ast`], but offers each statement and expression to `hooks` first.
    ///
    /// # Errors
    /// As [`Parsed::ast`].
    pub fn ast_with<'a>(&'a self, hooks: &'a dyn Hooks) -> Result<Ast<'a>, SyntaxErrors> {
        let (ast, diagnostics, first_unsupported) = Ast::lower(self, Some(hooks));
        ast.reject_errors(&self.build_check_result(diagnostics).errors, first_unsupported)
    }

    /// Lowers any source to an abstract tree. For valid source, it equals [`Parsed::ast`].
    ///
    /// An [`Invalid`](crate::ast::Invalid) node replaces each missing expression or pattern and
    /// each unreadable statement, and holds what is intact inside it. [`Parsed::errors`] has the
    /// errors.
    ///
    /// ```
    /// use pyrowan::ast::{Mod, Stmt};
    ///
    /// let parsed = pyrowan::parse("import os\nelse: pass\nprint(os.name)\n");
    /// let ast = parsed.recovered_ast();
    /// let Mod::Module(module) = ast.root() else { unreachable!() };
    /// assert!(matches!(module.body, [Stmt::Import(_), Stmt::Invalid(_), Stmt::Expr(_)]));
    /// ```
    pub fn recovered_ast(&self) -> Ast<'_> {
        let (ast, diagnostics, _) = Ast::lower(self, None);
        self.cache_validation(diagnostics);
        ast
    }
}

impl<'p> Ast<'p> {
    /// Returns the tree, the diagnostics of validation, and the first node without an abstract form.
    #[inline(always)]
    fn lower(
        parsed: &'p Parsed<'p>,
        hooks: Option<&'p dyn Hooks>,
    ) -> (Ast<'p>, Diagnostics, Option<Box<SyntaxError>>) {
        let mut results = None;
        let owner = AstOwner { arenas: Arenas::for_tree(parsed.tree()), parsed, hooks };
        let cell = AstCell::new(owner, |AstOwner { arenas, parsed, hooks }| {
            let lowered = lower_tree(arenas, &parsed.output, parsed.encoding(), *hooks);
            results = Some((lowered.diagnostics, lowered.first_unsupported));
            lowered.root
        });
        let (diagnostics, first_unsupported) = results.expect("the cell has run its builder");
        (Ast(cell), diagnostics, first_unsupported)
    }

    #[inline(always)]
    fn reject_errors(
        self,
        errors: &[SyntaxError],
        first_unsupported: Option<Box<SyntaxError>>,
    ) -> Result<Ast<'p>, SyntaxErrors> {
        match first_unsupported {
            _ if !errors.is_empty() => Err(SyntaxErrors(errors.to_vec())),
            Some(error) => Err(SyntaxErrors(vec![*error])),
            None => Ok(self),
        }
    }

    /// Returns the `Module`, or for other start rules the `Expression` or `Interactive`.
    pub fn root(&self) -> Mod<'_> {
        *self.0.borrow_dependent()
    }

    /// Returns the concrete node that the abstract `node` came from, or the token if it came from a
    /// single one. An empty `arguments` has no origin.
    pub fn origin<'a>(&self, node: impl Into<reflect::Node<'a>>) -> Option<Node<'p>> {
        find_origin(node.into(), self.0.borrow_owner().parsed.tree())
    }

    /// Returns the number of bytes that the tree holds on the heap.
    pub fn heap_size(&self) -> usize {
        self.0.borrow_owner().arenas.heap_size()
    }
}

impl fmt::Display for Ast<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        dump_fmt(self.root(), DumpOptions { indent: Some(3), positions: None }, formatter)
    }
}

impl fmt::Debug for Ast<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root().fmt(formatter)
    }
}
