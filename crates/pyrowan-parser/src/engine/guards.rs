//! The predicates that a grammar calls by name.

use pyrowan_tokenizer::Tokens;

/// Evaluates a grammar's look-ahead predicates.
pub trait Guards {
    /// Evaluates the guard with the index `guard` in
    /// [`Tables::guards`](crate::tables::Tables::guards), at `token_index` in `tokens`.
    fn evaluate_guard(&mut self, guard: u16, tokens: &Tokens, token_index: usize) -> bool;
}

impl<F: FnMut(u16, &Tokens, usize) -> bool> Guards for F {
    fn evaluate_guard(&mut self, guard: u16, tokens: &Tokens, token_index: usize) -> bool {
        self(guard, tokens, token_index)
    }
}
