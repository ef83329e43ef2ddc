//! Turns a panic in another library's decoder into an error of the input that caused it.

use std::{
    cell::Cell,
    io,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Calls `decode`, and returns its panic message as an error. The caller must then discard the
/// decoder, whose state may be inconsistent.
///
/// The first call wraps the process's panic hook, so that a caught panic prints nothing.
pub(crate) fn catch_panic<T>(decode: impl FnOnce() -> T) -> io::Result<T> {
    static INSTALL_HOOK: Once = Once::new();
    INSTALL_HOOK.call_once(|| {
        let previous_hook = panic::take_hook();
        panic::set_hook(Box::new(move |information| {
            if !IS_GUARDED.get() {
                previous_hook(information);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_GUARDED.set(was_guarded);
    result.map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| payload.downcast_ref::<&str>().copied());
        io::Error::other(format!("the decoder failed: {}", message.unwrap_or("no message")))
    })
}
