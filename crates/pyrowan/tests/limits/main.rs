//! The limits in `docs/limits.md`, on a small stack.

mod accepted;
mod hoisting;
mod rejected;

use std::thread;

fn run_on_small_stack(test: impl FnOnce() + Send) {
    run_on_stack(2 << 20, test);
}

fn run_on_stack(size: usize, test: impl FnOnce() + Send) {
    thread::scope(|scope| {
        thread::Builder::new().stack_size(size).spawn_scoped(scope, test).unwrap();
    });
}

/// Returns `inner` between `depth` repetitions each of `open` and `close`.
fn repeat_around(open: &str, inner: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), inner, &close.repeat(depth)].concat()
}

/// Returns `statement` inside `depth` blocks that each start with `header`.
fn indent_in_blocks(header: &str, depth: usize, statement: &str) -> String {
    let headers: String = (0..depth).map(|level| format!("{:level$}{header}\n", "")).collect();
    format!("{headers}{:depth$}{statement}\n", "")
}
