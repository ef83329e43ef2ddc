//! Recursion that does not overflow the stack.

/// Calls `recurse`, one level of a recursion over a tree, on a new stack segment if the current one
/// is nearly full.
#[inline]
pub fn ensure_sufficient_stack<T>(recurse: impl FnOnce() -> T) -> T {
    // The red zone holds the frames of a user's visitor, or the levels that lowering descends
    // between two calls. In a debug build, one of those levels can take 25 KiB.
    const RED_ZONE: usize = if cfg!(debug_assertions) { 512 << 10 } else { 128 << 10 };
    const SEGMENT_SIZE: usize = 4 << 20;
    stacker::maybe_grow(RED_ZONE, SEGMENT_SIZE, recurse)
}
