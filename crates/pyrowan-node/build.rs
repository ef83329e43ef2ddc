//! Sets the linker's options for a Node-API module.

fn main() {
    napi_build::setup();
}
