//! The distribution and the tests of the npm package.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, ensure};

use super::library::{
    LICENSE_FILES, build_package, capture_output, copy_file, create_empty_directory,
    format_library_name,
};
use crate::{get_workspace_root, run_command};

fn get_package_directory() -> PathBuf {
    get_workspace_root().join("crates/pyrowan-node")
}

fn create_npm_command(directory: &Path) -> Command {
    let mut command = Command::new("npm");
    command.args(["--no-audit", "--no-fund", "--loglevel=error"]).current_dir(directory);
    command
}

/// Fills the package's `dist` directory with the native module and the compiled TypeScript.
fn build_in_place(profile: &str) -> anyhow::Result<()> {
    let build_directory = build_package(&["--package", "pyrowan-node"], profile)?;
    let directory = get_package_directory();
    create_empty_directory(&directory.join("dist"))?;
    let library = build_directory.join(format_library_name("pyrowan_node"));
    copy_file(&library, &directory.join("dist/pyrowan.node"))?;
    run_command(create_npm_command(&directory).args(["ci", "--ignore-scripts"]))?;
    run_command(create_npm_command(&directory).args(["run", "build"]))
}

/// Packs the package for this platform into `output_directory`, and returns the tarball's path.
pub(super) fn build_tarball(profile: &str, output_directory: &Path) -> anyhow::Result<PathBuf> {
    build_in_place(profile)?;
    let staging = tempfile::tempdir()?;
    let staging = staging.path();
    fs::create_dir_all(staging.join("dist/generated"))?;
    for directory in ["dist", "dist/generated"] {
        for entry in fs::read_dir(get_package_directory().join(directory))? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                copy_file(&entry.path(), &staging.join(directory).join(entry.file_name()))?;
            }
        }
    }
    copy_file(&get_package_directory().join("package.json"), &staging.join("package.json"))?;
    copy_file(&get_workspace_root().join("docs/node.md"), &staging.join("README.md"))?;
    for name in LICENSE_FILES {
        copy_file(&get_workspace_root().join(name), &staging.join(name))?;
    }

    // With `os` and `cpu`, npm rejects the tarball on a platform that cannot load it.
    let script = "`os[]=${process.platform} cpu[]=${process.arch}`";
    let platform = capture_output(Command::new("node").args(["--print", script]))?;
    run_command(
        create_npm_command(staging).args(["pkg", "set"]).args(platform.split_whitespace()),
    )?;
    run_command(create_npm_command(staging).args(["pkg", "delete", "scripts", "devDependencies"]))?;
    fs::create_dir_all(output_directory)?;
    run_command(
        create_npm_command(staging).args(["pack", "--pack-destination"]).arg(output_directory),
    )?;
    let tarball = output_directory.join(concat!("pyrowan-", env!("CARGO_PKG_VERSION"), ".tgz"));
    ensure!(tarball.exists(), "package.json must have the version {}", env!("CARGO_PKG_VERSION"));
    Ok(tarball)
}

pub(super) fn run_tests(output_directory: &Path, runs_linters: bool) -> anyhow::Result<()> {
    let tarball = build_tarball("dev", output_directory)?;
    let directory = get_package_directory();
    run_command(create_npm_command(&directory).args(["run", "typecheck"]))?;
    run_command(create_npm_command(&directory).arg("test"))?;
    if runs_linters {
        run_command(create_npm_command(&directory).args(["run", "lint"]))?;
    }
    run_documented_examples(&tarball)
}

/// Installs `tarball` outside the repository, and type-checks and runs each example of the docs.
fn run_documented_examples(tarball: &Path) -> anyhow::Result<()> {
    let project = tempfile::tempdir()?;
    let project = project.path();
    fs::write(project.join("package.json"), r#"{ "type": "module" }"#)?;
    run_command(create_npm_command(project).args(["install", "--ignore-scripts"]).arg(tarball))?;

    let mut example_paths = Vec::new();
    for page in ["README.md", "docs/node.md"] {
        let markdown = fs::read_to_string(get_workspace_root().join(page))?;
        ensure!(markdown.contains("```ts\n"), "{page} has no TypeScript example");
        for block in markdown.split("```ts\n").skip(1) {
            let (code, _) = block.split_once("```").context("a code block is not closed")?;
            let path = project.join(format!("example{}.ts", example_paths.len()));
            fs::write(example_paths.push_mut(path), code)?;
        }
    }
    let mut compiler = Command::new(get_package_directory().join("node_modules/.bin/tsc"));
    compiler.args(["--strict", "--noEmit", "--module", "nodenext"]).args(&example_paths);
    run_command(compiler.current_dir(project))?;
    for path in example_paths {
        capture_output(Command::new("node").arg(path).current_dir(get_workspace_root()))?;
    }
    Ok(())
}

/// Times the package against the native tree-sitter package.
pub(super) fn run_benchmark(profile: &str, directories: &[PathBuf]) -> anyhow::Result<()> {
    build_in_place(profile)?;
    let directory = get_package_directory().join("bench");
    run_command(create_npm_command(&directory).arg("ci"))?;
    run_command(Command::new("node").arg(directory.join("compare.js")).args(directories))
}
