//! Builds and tests the C library and the npm package.

mod c;
mod library;
mod node;
mod shared_cases;

use std::path::PathBuf;

/// A binding that has a distribution.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    /// target/dist/c, with include/ and lib/
    C,
    /// target/dist/pyrowan-VERSION.tgz
    Node,
}

#[derive(clap::Args)]
pub(crate) struct Dist {
    language: Language,
    /// The Cargo profile to build with
    #[arg(long, default_value = "release")]
    profile: String,
}

impl Dist {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let output_directory = crate::get_workspace_root().join("target/dist");
        match self.language {
            Language::C => c::build_distribution(&self.profile, &output_directory.join("c")),
            Language::Node => node::build_tarball(&self.profile, &output_directory).map(drop),
        }
    }
}

/// The tests of one binding, or the comparison of all four languages.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Suite {
    C,
    Node,
    SharedCases,
}

#[derive(clap::Args)]
pub(crate) struct TestBindings {
    /// The suites to run. shared-cases uses the packages that the other tests have built
    #[arg(default_values = ["c", "node", "shared-cases"])]
    suites: Vec<Suite>,
    /// Also run valgrind and the linters
    #[arg(long)]
    ci: bool,
}

impl TestBindings {
    pub(crate) fn all(ci: bool) -> TestBindings {
        TestBindings { suites: vec![Suite::C, Suite::Node, Suite::SharedCases], ci }
    }

    pub(crate) fn run(self) -> anyhow::Result<()> {
        self.suites.iter().try_for_each(|suite| match suite {
            Suite::C => c::run_tests(&get_test_directory("c"), self.ci),
            Suite::Node => node::run_tests(&get_test_directory("node"), self.ci),
            Suite::SharedCases => shared_cases::compare_reports(&get_test_directory("c")),
        })
    }
}

#[derive(clap::Args)]
pub(crate) struct BenchBinding {
    language: Language,
    /// The directories of Python source to time
    #[arg(required = true)]
    directories: Vec<PathBuf>,
    /// The Cargo profile to build with
    #[arg(long, default_value = "release")]
    profile: String,
}

impl BenchBinding {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self.language {
            Language::C => c::run_benchmark(&self.profile, &self.directories),
            Language::Node => node::run_benchmark(&self.profile, &self.directories),
        }
    }
}

/// Writes the C header and the generated TypeScript.
pub(crate) fn write_generated_code() -> anyhow::Result<()> {
    c::write_header()?;
    crate::run_command(crate::create_cargo_command().args([
        "run",
        "--quiet",
        "--package",
        "xtask-typescript",
    ]))
}

/// The tests have their own copy, so that they do not replace a release in `target/dist`.
fn get_test_directory(language: &str) -> PathBuf {
    crate::get_workspace_root().join("target").join(format!("test-{language}"))
}
