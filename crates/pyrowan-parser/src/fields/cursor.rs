//! The steps that generated code takes through a node's children.
//!
//! Every method is inlined, so that the constant arguments in generated code leave no branches.

use pyrowan_tokenizer::Kind;

use crate::{
    element::get_effective_kind,
    tree::{Children, Node},
};

/// A condition on the next child, which decides whether an optional or repeated step takes it.
#[derive(Clone, Copy, Debug)]
pub enum ChildTest {
    /// There is a next child.
    Any,
    /// The next child is a node.
    IsNode,
    /// The next child has one of these kinds.
    OneOf(&'static [Kind]),
    /// The next child has none of these kinds.
    NoneOf(&'static [Kind]),
    /// The next child is not the last one.
    NotLast,
}

/// A position among the children of a node.
#[derive(Clone)]
pub struct FieldCursor<'t> {
    children: Children<'t>,
    is_error_tolerant: bool,
}

impl<'t> FieldCursor<'t> {
    /// Returns a cursor before the first child of `parent`.
    ///
    /// With `is_error_tolerant`, it handles error nodes by their role and never panics. Without, it
    /// relies on `parent` having exactly the children that its rule allows.
    #[inline(always)]
    pub fn new(parent: Node<'t>, is_error_tolerant: bool) -> FieldCursor<'t> {
        FieldCursor { children: parent.children(), is_error_tolerant }
    }

    /// Advances past a required child that is a token.
    #[inline(always)]
    pub fn skip_token(&mut self) {
        if self.is_error_tolerant {
            self.take_if(ChildTest::Any);
        } else {
            self.children.skip_token();
        }
    }

    /// Returns a required child. If there is none, a tolerant cursor returns the last token.
    #[inline(always)]
    pub fn take(&mut self) -> Node<'t> {
        if self.is_error_tolerant {
            self.take_if(ChildTest::Any).unwrap_or_else(|| self.children.get_last_token())
        } else {
            self.children.take_next()
        }
    }

    /// Returns the next child and advances past it, if it passes `test`.
    #[inline(always)]
    pub fn take_if(&mut self, test: ChildTest) -> Option<Node<'t>> {
        let kind = self.peek_kind()?;
        self.passes(test, kind).then(|| self.children.take_next())
    }

    /// Advances while children pass `test`, and returns a cursor over those children.
    #[inline(always)]
    pub fn take_while(&mut self, test: ChildTest) -> FieldCursor<'t> {
        let mut taken = self.clone();
        while self.take_if(test).is_some() {}
        taken.children.truncate_at(&self.children);
        taken
    }

    /// Returns the remaining children that pass `test`, without advancing. `is_separated` promises
    /// that each is the last child or is followed by a token that does not pass.
    #[inline(always)]
    pub fn select_remaining(&self, test: ChildTest, is_separated: bool) -> RepeatedField<'t> {
        let skips_separator = is_separated && !self.is_error_tolerant;
        RepeatedField { cursor: self.clone(), test, skips_separator }
    }

    /// Returns the effective kind of the next child, after advancing past any skipped tokens.
    #[inline(always)]
    fn peek_kind(&mut self) -> Option<Kind> {
        loop {
            let child = self.children.peek()?;
            if !self.is_error_tolerant {
                return Some(child.kind());
            }
            if let Some(kind) = get_effective_kind(&child) {
                return Some(kind);
            }
            self.children.take_next();
        }
    }

    /// Returns whether the next child, whose effective kind is `kind`, passes `test`.
    #[inline(always)]
    #[expect(clippy::manual_contains, reason = "`contains` is not unrolled for constant slices")]
    fn passes(&self, test: ChildTest, kind: Kind) -> bool {
        match test {
            ChildTest::Any => true,
            ChildTest::IsNode => {
                !kind.is_token() || self.is_error_tolerant && kind == Kind::ERRORTOKEN
            }
            ChildTest::OneOf(kinds) => kinds.iter().any(|&listed| listed == kind),
            ChildTest::NoneOf(kinds) => !kinds.iter().any(|&listed| listed == kind),
            ChildTest::NotLast => {
                let mut rest = self.clone();
                rest.children.take_next();
                rest.peek_kind().is_some()
            }
        }
    }
}

/// The children that have one repeated label.
#[derive(Clone)]
pub struct RepeatedField<'t> {
    cursor: FieldCursor<'t>,
    test: ChildTest,
    skips_separator: bool,
}

impl<'t> Iterator for RepeatedField<'t> {
    type Item = Node<'t>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'t>> {
        loop {
            let kind = self.cursor.peek_kind()?;
            let is_selected = self.cursor.passes(self.test, kind);
            let child = self.cursor.children.take_next();
            if is_selected {
                if self.skips_separator {
                    self.cursor.children.skip_token();
                }
                return Some(child);
            }
        }
    }
}
