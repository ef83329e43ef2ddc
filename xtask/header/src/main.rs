//! Prints the C header of the crate whose directory is the first argument.

use std::{env, io, path::PathBuf};

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let crate_directory = PathBuf::from(env::args_os().nth(1).context("no crate directory")?);
    let config = cbindgen::Config::from_file(crate_directory.join("cbindgen.toml"))
        .map_err(anyhow::Error::msg)?;
    let builder = cbindgen::Builder::new().with_config(config);
    builder.with_src(crate_directory.join("src/lib.rs")).generate()?.write(io::stdout().lock());
    Ok(())
}
