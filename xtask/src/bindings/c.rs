//! The header, the distribution and the tests of the C library.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, ensure};

use super::library::{
    LICENSE_FILES, build_package, capture_output, copy_file, create_empty_directory,
    format_library_name, list_files,
};
use crate::{create_cargo_command, get_workspace_root, run_command};

const HEADER_PATH: &str = "include/pyrowan.h";
const COMPILER_FLAGS: [&str; 7] =
    ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-O2", "-pthread"];

fn get_crate_path(relative_path: &str) -> PathBuf {
    get_workspace_root().join("crates/pyrowan-c").join(relative_path)
}

fn generate_header() -> anyhow::Result<String> {
    let mut command = create_cargo_command();
    command.args(["run", "--quiet", "--locked", "--manifest-path", "xtask/header/Cargo.toml"]);
    command.args(["--target-dir", "target/header", "--"]).arg(get_crate_path(""));
    capture_output(command.current_dir(get_workspace_root()))
}

pub(super) fn write_header() -> anyhow::Result<()> {
    Ok(fs::write(get_crate_path(HEADER_PATH), generate_header()?)?)
}

pub(super) fn build_distribution(profile: &str, prefix: &Path) -> anyhow::Result<()> {
    let build_directory = build_package(&["--package", "pyrowan-c"], profile)?;
    create_empty_directory(prefix)?;
    fs::create_dir_all(prefix.join("include"))?;
    fs::create_dir_all(prefix.join("lib/pkgconfig"))?;
    copy_file(&get_crate_path(HEADER_PATH), &prefix.join(HEADER_PATH))?;
    // In Cargo, the name `pyrowan` belongs to the Rust library.
    for format_name in [format_library_name, |name: &str| format!("lib{name}.a")] {
        let destination = prefix.join("lib").join(format_name("pyrowan"));
        copy_file(&build_directory.join(format_name("pyrowan_c")), &destination)?;
    }
    for name in LICENSE_FILES {
        copy_file(&get_workspace_root().join(name), &prefix.join(name))?;
    }
    let template = fs::read_to_string(get_crate_path("pyrowan.pc.in"))?;
    let metadata = template.replace("@VERSION@", env!("CARGO_PKG_VERSION"));
    Ok(fs::write(prefix.join("lib/pkgconfig/pyrowan.pc"), metadata)?)
}

/// Compiles `source` against the distribution in `prefix`, and returns the program's path.
pub(super) fn compile_program(source: &Path, prefix: &Path) -> anyhow::Result<PathBuf> {
    let program = prefix.join(source.file_stem().context("the source has no name")?);
    let mut compiler = Command::new("cc");
    compiler.args(COMPILER_FLAGS).arg(source).arg("-o").arg(&program);
    run_command(compiler.args(query_pkg_config(&["--cflags", "--libs"], prefix)?))?;
    Ok(program)
}

fn query_pkg_config(options: &[&str], prefix: &Path) -> anyhow::Result<Vec<String>> {
    let mut command = Command::new("pkg-config");
    command.args(options).arg("pyrowan").env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"));
    shlex::split(&capture_output(&mut command)?).context("pkg-config printed an unclosed quote")
}

pub(super) fn run_tests(prefix: &Path, uses_valgrind: bool) -> anyhow::Result<()> {
    let header = fs::read_to_string(get_crate_path(HEADER_PATH))?;
    ensure!(header == generate_header()?, "run `cargo xtask codegen` to update {HEADER_PATH}");
    for declaration in header.split("\n\n").filter(|declaration| is_function(declaration)) {
        ensure!(
            declaration.contains("// Ownership: ") && declaration.contains("// Threads: "),
            "this function does not state its ownership and thread safety:\n{declaration}"
        );
    }

    build_distribution("dev", prefix)?;
    let mut sources = list_files(&get_crate_path("examples"), "c")?;
    sources.extend(list_files(&get_crate_path("tests"), "c")?);
    for source in sources {
        let program = compile_program(&source, prefix)?;
        let mut command =
            Command::new(if uses_valgrind { Path::new("valgrind") } else { &program });
        if uses_valgrind {
            command.args(["--quiet", "--error-exitcode=1", "--leak-check=full"]).arg(&program);
        }
        capture_output(command.current_dir(get_workspace_root()))
            .with_context(|| source.display().to_string())?;
    }
    run_statically_linked_example(prefix)
}

fn is_function(declaration: &str) -> bool {
    declaration.ends_with(");")
}

fn run_statically_linked_example(prefix: &Path) -> anyhow::Result<()> {
    let program = prefix.join("calculator-static");
    let mut flags = query_pkg_config(&["--static", "--cflags", "--libs"], prefix)?;
    flags.retain(|flag| flag != "-lpyrowan");
    let mut compiler = Command::new("cc");
    compiler.arg(get_crate_path("examples/calculator.c")).arg(prefix.join("lib/libpyrowan.a"));
    run_command(compiler.args(flags).arg("-o").arg(&program))?;
    capture_output(&mut Command::new(program)).map(drop)
}

/// Times the shared library against the Rust crate, in one process.
pub(super) fn run_benchmark(profile: &str, directories: &[PathBuf]) -> anyhow::Result<()> {
    let prefix = get_workspace_root().join("target/bench-c");
    build_distribution(profile, &prefix)?;
    let rust_directory =
        build_package(&["--package", "pyrowan-c", "--example", "rust_baseline"], profile)?;
    let program = prefix.join("parse");
    let mut compiler = Command::new("cc");
    compiler.args(COMPILER_FLAGS).arg(get_crate_path("bench/parse.c")).arg("-o").arg(&program);
    compiler.arg(rust_directory.join("examples").join(format_library_name("rust_baseline")));
    run_command(compiler.args(query_pkg_config(&["--cflags", "--libs"], &prefix)?))?;
    run_command(Command::new(program).args(directories))
}
