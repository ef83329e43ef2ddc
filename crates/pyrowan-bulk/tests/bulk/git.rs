//! Ignore rules, with git as the oracle.

use std::process::Command;

use pyrowan_bulk::Options;

use crate::{TestDirectory, assert_prefixes};

pub(crate) fn run_git(directory: &TestDirectory, arguments: &str) -> String {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgSign=false"]);
    command.env("GIT_COMMITTER_DATE", "2020-01-02T03:04:05+01:00");
    let output =
        command.args(arguments.split(' ')).current_dir(directory.path("")).output().unwrap();
    assert!(output.status.success(), "git {arguments}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn create_repository(ignore_file: &str, names: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    run_git(&directory, "init --quiet");
    directory.write(".gitignore", ignore_file);
    names.split(' ').for_each(|name| _ = directory.write(name, ""));
    directory
}

#[test]
fn tracked_files_are_read_and_ignored_paths_are_counted() {
    let names = "a.py gen_a.py gen_b.py build/x.py build/y.py dist/z.py a.log __pycache__/a.pyc";
    let directory = create_repository("gen_*.py\nbuild/\ndist\n*.log\n__pycache__\n", names);
    run_git(&directory, "add --force gen_a.py build/x.py");
    assert_prefixes(
        &directory.list(&[""], Options::default()),
        &[
            "a.py bytes",
            "build/x.py bytes",
            "build/y.py skipped: ignored",
            "dist skipped: ignored",
            "gen_a.py bytes",
            "gen_b.py skipped: ignored",
        ],
    );
}

#[test]
fn files_that_are_read_equal_those_that_git_lists() {
    let patterns = "{a,b}.py\n/top.py\n[[:digit:]].py\ndocs/**/conf.py\nout/*\n!out/keep.py\n\\#x.py\nspace.py \r\n";
    let names = "a.py {a,b}.py top.py 1.py #x.py space.py sub/top.py sub/local.py sub/2.py sub/3.py \
                 docs/conf.py docs/a/b/conf.py out/keep.py out/drop.py private.py configured.py";
    let directory = create_repository(patterns, names);
    directory
        .write("sub/.gitignore", "\u{feff}local.py\n!2.py\n")
        .write(".git/info/exclude", "private.py\n");
    directory.write(".git/global", "configured.py\n");
    run_git(
        &directory,
        &format!("config core.excludesFile {}", directory.path(".git/global").display()),
    );

    let listed = run_git(&directory, "ls-files --cached --others --exclude-standard -- *.py");
    let documents = directory.list(&[""], Options::default());
    let read: Vec<&str> =
        documents.iter().filter_map(|line| line.strip_suffix(" bytes ")).collect();
    assert_eq!(read, listed.lines().collect::<Vec<_>>());
    assert_eq!(documents.len(), names.split_whitespace().count());
    assert!(read.contains(&"a.py") && !read.contains(&"configured.py"));
}

#[test]
fn named_directory_that_git_ignores_is_read_without_parent_rules() {
    let directory = create_repository(
        "vendor/\nlib/\n*_pb2.py\n",
        "vendor/x/lib/a.py vendor/x/b_pb2.py src/c_pb2.py",
    );
    assert_prefixes(
        &directory.list(&["vendor/x", "src"], Options::default()),
        &["vendor/x/b_pb2.py bytes", "vendor/x/lib/a.py bytes", "src/c_pb2.py skipped: ignored"],
    );
}

#[test]
fn nested_repository_has_only_its_own_rules() {
    let directory = create_repository("a.py\n", "inner/a.py inner/b.py inner/c.py");
    directory.write("inner/.gitignore", "b.py\nc.py\n");
    run_git(&directory, "-C inner init --quiet");
    run_git(&directory, "-C inner add --force c.py");
    let expected = ["inner/a.py bytes", "inner/b.py skipped: ignored", "inner/c.py bytes"];
    assert_prefixes(&directory.list(&[""], Options::default()), &expected);
}

#[test]
fn ignore_files_above_the_repository_do_not_apply() {
    let directory = TestDirectory::new();
    directory.write(".gitignore", "a.py").write("repo/.gitignore", "b.py");
    directory.write("repo/.git/HEAD", "").write("repo/src/a.py", "").write("repo/src/b.py", "");
    let expected = ["repo/src/a.py bytes", "repo/src/b.py skipped: ignored"];
    assert_prefixes(&directory.list(&["repo/src"], Options::default()), &expected);
}

#[cfg(unix)]
#[test]
fn ignore_file_that_is_a_link_or_a_fifo_is_not_read() {
    let directory = TestDirectory::new();
    directory.write("a/a.py", "").write("b/b.py", "");
    std::os::unix::fs::symlink("/dev/zero", directory.path("a/.gitignore")).unwrap();
    assert!(Command::new("mkfifo").arg(directory.path("b/.gitignore")).status().unwrap().success());
    assert_eq!(directory.list(&[""], Options::default()), ["a/a.py bytes ", "b/b.py bytes "]);
}
