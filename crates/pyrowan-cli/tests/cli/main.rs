//! The command as its users run it, in a temporary directory.

mod check;
mod extract;
mod find;
mod grammar;
mod history;
mod names;
mod projects;
mod rewrite;
mod trees;

use std::{
    fs,
    io::{Read, Write},
    path::PathBuf,
    process::{Child, Command, Output, Stdio},
};

use expect_test::Expect;
use tempfile::TempDir;

struct TestDirectory(TempDir);

impl TestDirectory {
    fn new() -> TestDirectory {
        TestDirectory(tempfile::tempdir().unwrap())
    }

    fn from_file(name: &str, bytes: impl AsRef<[u8]>) -> TestDirectory {
        TestDirectory::new().with_file(name, bytes)
    }

    fn with_file(self, name: &str, bytes: impl AsRef<[u8]>) -> TestDirectory {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn create_command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pyrowan"));
        command.args(arguments.split(' ')).current_dir(self.0.path()).env("NO_COLOR", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn spawn(&self, arguments: &str) -> Child {
        self.create_command(arguments).spawn().unwrap()
    }

    fn run(&self, arguments: &str) -> Output {
        self.run_with_input(arguments, "")
    }

    fn run_with_input(&self, arguments: &str, stdin: &str) -> Output {
        let mut child = self.spawn(arguments);
        child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    #[track_caller]
    fn check(&self, arguments: &str, status: i32, expected: Expect) {
        assert_output(&self.run(arguments), status, expected);
    }
}

/// Compares standard output, and then standard error with `! ` before each line.
#[track_caller]
fn assert_output(output: &Output, status: i32, expected: Expect) {
    let stderr =
        as_text(&output.stderr).lines().map(|line| format!("! {line}").trim_end().to_owned());
    let lines = as_text(&output.stdout).lines().map(String::from).chain(stderr);
    expected.assert_eq(&lines.map(|line| line + "\n").collect::<String>());
    assert_eq!(output.status.code(), Some(status));
}

fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn closed_pipe_ends_the_run_quietly() {
    let directory = TestDirectory::from_file("a.py", "def f(): g()\n".repeat(10_000));
    let commands =
        ["tokens", "parse", "parse --format json", "ast", "ast --format json", "extract"];
    for command in commands {
        let mut child = directory.spawn(&format!("{command} a.py"));
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), as_text(&output.stderr)), (Some(0), ""), "{command}");
    }
}

#[test]
fn file_over_the_size_limit_is_rejected() {
    let directory = TestDirectory::new();
    let size = pyrowan::MAX_SOURCE_LEN as u64 + 1;
    fs::File::create(directory.path("a.py")).unwrap().set_len(size).unwrap();
    for command in ["tokens", "parse", "ast", "check", "extract"] {
        let output = directory.run(&format!("{command} a.py"));
        assert_eq!(output.status.code(), Some(1), "{command}");
        assert!(as_text(&output.stderr).contains("larger than the limit"), "{command}");
    }
}

#[test]
fn every_help_has_examples() {
    let directory = TestDirectory::new();
    let output = directory.run("--help");
    let (_, listing) = as_text(&output.stdout).split_once("Commands:\n").unwrap();
    let names = listing.lines().map_while(|line| line.split_whitespace().next());
    let commands = Vec::from_iter(names.filter(|&name| name != "help"));
    assert!(commands.len() >= 10 && listing.contains("Examples:\n  pyrowan "));
    for command in commands {
        let output = directory.run(&format!("{command} --help"));
        let (_, examples) = as_text(&output.stdout).split_once("Examples:\n").unwrap();
        assert!(examples.contains(&format!("pyrowan {command} ")), "{command}");
    }
}

#[test]
fn usage_error_or_missing_file_is_status_2() {
    let directory = TestDirectory::from_file("a.py", "");
    let commands = ["frobnicate", "ast", "ast a.py --python 3.99", "check a.py -j 0", "extract"];
    let unreadable_inputs = ["ast b.py", "tokens .", "check b.py", "extract b.py"];
    for command in commands.into_iter().chain(unreadable_inputs) {
        let output = directory.run(command);
        assert_eq!((output.status.code(), as_text(&output.stdout)), (Some(2), ""), "{command}");
        assert!(as_text(&output.stderr).contains("error"), "{command}");
    }
}

#[test]
fn no_output_has_a_raw_control_character() {
    let controls = "\u{9b}\u{85}\u{2028}\u{202e}\u{1b}[2J";
    let name = format!("{controls}.py");
    let directory = TestDirectory::from_file(&name, format!("def f():\n  '{controls}'\n"));
    let commands = [
        "extract",
        "check --format json",
        "parse --format json",
        "ast --format json",
        "check --python",
        "check --format",
    ];
    let commands = commands
        .map(|command| format!("{command} {name}"))
        .into_iter()
        .chain([format!("check --{controls}"), controls.into()]);
    for command in commands {
        let output = directory
            .create_command(&command)
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let printed = [as_text(&output.stdout), as_text(&output.stderr)].concat();
        assert!(
            printed.contains("[2J") && !printed.contains("\u{1b}[2J"),
            "{command:?}: {printed:?}"
        );
        assert!(
            !printed.contains(['\u{9b}', '\u{85}', '\u{2028}', '\u{202e}']),
            "{command:?}: {printed:?}"
        );
    }
}
