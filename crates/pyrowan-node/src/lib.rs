//! The native module of the npm package. `lib/native.ts` declares its functions.
//!
//! A call across Node-API costs as much as parsing a line, so no node is a native object. A tree
//! crosses once, as an array of integers, and JavaScript then names an element by its index. All
//! offsets that cross are in UTF-16 units. The tests are in TypeScript, under `tests/`.
#![expect(unreachable_pub, reason = "napi-derive requires `pub` on what it exports")]
#![cfg_attr(test, expect(dead_code, reason = "napi-derive exports nothing in a test build"))]

mod ast;
mod edits;
mod elements;
mod errors;
mod extract;
mod parser;
mod scopes;
mod search;
mod text;
mod transform;
mod tree;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Returns `NAPI_VERSION_EXPERIMENTAL`, the only version for which Node.js runs finalizers during
/// garbage collection. Otherwise they wait for the event loop, and a synchronous loop of parses
/// frees no tree. A finalizer must therefore not call into JavaScript.
#[expect(unsafe_code, reason = "Node.js looks this symbol up by name")]
#[unsafe(no_mangle)]
extern "C" fn node_api_module_get_api_version_v1() -> i32 {
    i32::MAX
}
