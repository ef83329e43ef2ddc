//! The steps that the distributions share.

use std::{
    env,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, ensure};

use crate::{create_cargo_command, get_workspace_root, run_command};

pub(super) const LICENSE_FILES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// Runs `cargo build` with `arguments` and `profile`, and returns its output directory.
pub(super) fn build_package(arguments: &[&str], profile: &str) -> anyhow::Result<PathBuf> {
    run_command(
        create_cargo_command()
            .args(["build", "--locked", "--profile", profile])
            .args(arguments)
            .current_dir(get_workspace_root()),
    )?;
    let target_directory =
        get_workspace_root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    Ok(target_directory.join(if profile == "dev" { "debug" } else { profile }))
}

/// Returns the file name of the shared library `name` on this platform.
pub(super) fn format_library_name(name: &str) -> String {
    format!("{}{name}{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX)
}

pub(super) fn copy_file(source: &Path, destination: &Path) -> anyhow::Result<()> {
    fs::copy(source, destination).with_context(|| {
        format!("cannot copy {} to {}", source.display(), destination.display())
    })?;
    Ok(())
}

pub(super) fn create_empty_directory(path: &Path) -> anyhow::Result<()> {
    if path.exists() {
        fs::remove_dir_all(path)?;
    }
    Ok(fs::create_dir_all(path)?)
}

/// Returns the sorted paths in `directory` that have `extension`, of which there must be one.
pub(super) fn list_files(directory: &Path, extension: &str) -> anyhow::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(directory)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<anyhow::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension() == Some(OsStr::new(extension)));
    paths.sort();
    ensure!(!paths.is_empty(), "{} has no .{extension} file", directory.display());
    Ok(paths)
}

/// Runs `command`, and returns its standard output.
pub(super) fn capture_output(command: &mut Command) -> anyhow::Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start {program}"))?;
    ensure!(output.status.success(), "{program} failed: {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
