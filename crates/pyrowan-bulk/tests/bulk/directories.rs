//! Files, directories and streams.

use pyrowan_bulk::{Corpus, Error, Input, Options};

use crate::{
    TestDirectory, assert_prefixes,
    builders::{build_parquet, build_strings, build_table, build_tar, build_zip, compress},
    list_documents, to_strings, with_include, with_threads,
};

fn create_project() -> TestDirectory {
    let directory = TestDirectory::new();
    let names = "b.py A.PY a/z.pyi a/test_z.pyw a/notes.txt a/SConstruct build/x.py .github/ci.py \
                 .venv/lib.py .hg/hook.py";
    for name in names.split(' ') {
        directory.write(name, "");
    }
    directory.write(".gitignore", "build/\n");
    directory
}

/// Returns the paths of the project's files that are read.
fn list_sources(options: Options) -> String {
    let lines = create_project().list(&[""], options);
    Vec::from_iter(lines.iter().filter_map(|line| line.strip_suffix(" bytes "))).join(" ")
}

fn list_test_data(name: &str, options: Options) -> Vec<String> {
    let root = format!("{}/../../test-data/inputs/{name}/", env!("CARGO_MANIFEST_DIR"));
    let lines = list_documents(vec![Input::Path(root.clone().into())], options);
    lines.iter().map(|line| line.replace(&root, "")).collect()
}

#[test]
fn directories_are_sorted_and_ignore_files_need_no_repository() {
    assert_eq!(list_sources(Options::default()), ".github/ci.py A.PY a/test_z.pyw a/z.pyi b.py");
    assert_eq!(
        list_sources(Options { no_ignore: true, ..Options::default() }),
        ".github/ci.py .venv/lib.py A.PY a/test_z.pyw a/z.pyi b.py build/x.py"
    );
}

#[test]
fn globs_narrow_the_files_or_name_others() {
    let select = |include: &[&str], exclude: &[&str]| {
        list_sources(Options {
            include: to_strings(include),
            exclude: to_strings(exclude),
            ..Options::default()
        })
    };
    for glob in ["a", "a/", "./a", "a/**"] {
        assert_eq!(select(&[glob], &[]), "a/test_z.pyw a/z.pyi");
        assert_eq!(select(&[], &[glob]), ".github/ci.py A.PY b.py");
    }
    assert_eq!(select(&["a"], &["test_*"]), "a/z.pyi");
    assert_eq!(select(&["*.py", "SConstruct"], &[]), ".github/ci.py a/SConstruct b.py");
    let options = Options { include: to_strings(&["[a"]), ..Options::default() };
    assert!(matches!(Corpus::open([], options), Err(Error::Glob(_))));
}

#[test]
fn every_named_input_has_a_document() {
    let directory = create_project();
    directory.write("docs/a.md", "").write("full.py", "123").write("large.py", "1234");
    let names = ["a/notes.txt", "build/x.py", "docs", "gone.py", "full.py", "large.py"];
    assert_prefixes(
        &directory.list(&names, Options { max_size: 3, ..Options::default() }),
        &[
            "a/notes.txt bytes",
            "build/x.py bytes",
            "docs skipped: holds no Python source",
            "gone.py failed: ",
            "full.py bytes 123",
            "large.py failed: larger than the limit of 3 bytes",
        ],
    );
}

#[test]
fn endless_stream_stops_at_the_limit() {
    let inputs = vec![
        Input::Stream { name: "a".into(), reader: Box::new(&b"\xe9 = 1"[..]) },
        Input::Stream { name: "b".into(), reader: Box::new(std::io::repeat(b'#')) },
    ];
    assert_eq!(
        list_documents(inputs, Options { max_size: 9, ..Options::default() }),
        ["a bytes \\xe9 = 1", "b failed: larger than the limit of 9 bytes"]
    );
}

#[cfg(unix)]
#[test]
fn links_and_special_files_are_read_or_reported() {
    use std::{os::unix::fs::symlink, process::Command};

    let directory = TestDirectory::new();
    directory.write("real/a.py", "a").write("real/._a.py", "\0\x05\x16\x07");
    for (target, link) in
        [("gone", "broken.py"), ("real/a.py", "file.py"), ("real", "linked"), (".", "loop")]
    {
        symlink(target, directory.path(link)).unwrap();
    }
    symlink("user@host.1", directory.path("real/.#a.py")).unwrap();
    assert!(Command::new("mkfifo").arg(directory.path("pipe.py")).status().unwrap().success());
    let mut expected = [
        "broken.py failed: No such file",
        "file.py bytes a",
        "linked skipped: a link to a directory",
        "loop skipped: a link to a directory",
        "pipe.py failed: not a regular file",
        "real/a.py bytes a",
    ];
    assert_prefixes(&directory.list(&[""], Options::default()), &expected);

    expected[2..4].copy_from_slice(&["linked/a.py bytes a", "loop failed: symbolic link loop"]);
    let options = Options { follow_links: true, ..Options::default() };
    std::os::unix::fs::symlink("nowhere", directory.path("README.md")).unwrap();
    assert_prefixes(&directory.list(&[""], options), &expected);

    let options =
        Options { follow_links: true, exclude: vec!["loop".into()], ..Options::default() };
    assert!(directory.list(&[""], options).iter().all(|line| !line.starts_with("loop")));
}

#[cfg(target_os = "linux")]
#[test]
fn path_that_is_not_utf8_is_reported() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let directory = TestDirectory::new();
    directory.write(OsStr::from_bytes(b"caf\xe9.py"), "").write("z.py", "z");
    assert_eq!(
        directory.list(&[""], Options::default()),
        ["caf\\xe9.py failed: the path is not UTF-8", "z.py bytes z"]
    );
}

#[test]
fn script_with_a_python_shebang_is_source() {
    assert_prefixes(
        &list_test_data("shebang-script", Options::default()),
        &["bin/rotate-logs bytes #!", "helper.py bytes"],
    );
    assert_prefixes(
        &list_test_data("shebang-script", with_include(&["bin/*"])),
        &["bin/rotate-logs bytes #!"],
    );

    let directory = TestDirectory::new();
    directory
        .write("a.cgi", "#! /usr/bin/python2.7 -u\r\n")
        .write("b", "#!/usr/bin/env -S uv run --script\n");
    directory
        .write("c", "#!/opt/python/bin/sh\n")
        .write("d", "print(1)\n")
        .write("e.md", "# Title\n");
    assert_prefixes(&directory.list(&[""], Options::default()), &["a.cgi bytes", "b bytes"]);
    assert_prefixes(
        &directory.list(&[""], with_include(&["/*"])),
        &[
            "a.cgi bytes",
            "b bytes",
            "c skipped: not Python source",
            "d bytes",
            "e.md skipped: not Python source; --include '*.md'",
        ],
    );
}

#[test]
fn virtual_environment_of_any_name_is_counted() {
    let expected =
        [".ipynb_checkpoints skipped", "app.py bytes", "env311 skipped: a virtual environment"];
    assert_prefixes(&list_test_data("named-venv", Options::default()), &expected);
    assert_prefixes(&list_test_data("named-venv/env311", Options::default()), &["lib/python3.11/"]);
}

#[test]
fn containers_are_read_only_in_a_directory_without_source() {
    let (directory, members) = (TestDirectory::new(), [("m.py", "m"), ("m.pyi", "i")]);
    directory
        .write("a.whl", build_zip(&members[..1]))
        .write("b.tar.gz", compress("gz", &build_tar(&members)));
    directory
        .write("c/0.parquet", build_parquet(&build_table(build_strings(&[Some("p")])), "snappy"));
    directory
        .write("c/1.json", r#"{"content": "j"}"#)
        .write("c/info.json", r#"{"rows": 2}"#)
        .write("c/_SUCCESS", "");
    assert_prefixes(
        &directory.list(&[""], Options::default()),
        &[
            "a.whl!m.py",
            "b.tar.gz!m.py ",
            "b.tar.gz!m.pyi",
            "c/0.parquet#row=0 text p",
            "c/1.json#row=0 text j",
            "c/info.json skipped",
        ],
    );
    assert_prefixes(
        &directory.list(&[""], with_include(&["*.pyi"])),
        &["a.whl skipped", "b.tar.gz!m.pyi bytes i"],
    );
    assert_prefixes(
        &directory.write("z.py", "z").list(&[""], Options::default()),
        &[
            "a.whl skipped: not Python source; --include '*.whl' reads it",
            "b.tar.gz skipped: not Python source; --include '*.tar.gz' reads it",
            "c/0.parquet skipped: not Python source; --include '*.parquet' reads it",
            "z.py bytes z",
        ],
    );
}

#[test]
fn input_format_selects_shards_without_a_suffix() {
    let directory = TestDirectory::new();
    directory.write("part-7", r#"{"content": "a"}"#).write("_SUCCESS", "");
    let options = Options { input_format: "jsonl".parse().ok(), ..Options::default() };
    assert_eq!(directory.list(&[""], options), ["part-7#row=0 text a"]);
}

#[cfg(unix)]
#[test]
fn link_out_of_the_input_is_not_followed_by_default() {
    use std::os::unix::fs::symlink;

    let directory = TestDirectory::new();
    directory.write("private/key", "secret").write("repo/.git/config", "token");
    for (target, link) in [
        ("../private/key", "a.py"),
        ("../private", "b"),
        ("b/key", "c.py"),
        (".git/config", "d.py"),
    ] {
        symlink(target, directory.path("repo").join(link)).unwrap();
    }
    assert_prefixes(
        &directory.list(&["repo"], Options::default()),
        &[
            "repo/a.py skipped: a link to a file outside",
            "repo/b skipped: a link to a directory",
            "repo/c.py skipped: a link to a file outside",
            "repo/d.py skipped: a link to a file outside",
        ],
    );
    let options = Options { follow_links: true, ..Options::default() };
    assert_eq!(directory.list(&["repo"], options)[0], "repo/a.py bytes secret");
}

#[cfg(unix)]
#[test]
fn directory_with_many_links_to_it_is_walked_once() {
    let directory = TestDirectory::new();
    for level in 0..30 {
        directory.write(format!("{level}/m.py"), "");
        for name in ["a", "b"].into_iter().filter(|_| level < 29) {
            std::os::unix::fs::symlink(
                format!("../{}", level + 1),
                directory.path(format!("{level}/{name}")),
            )
            .unwrap();
        }
    }
    let lines = directory.list(&["0"], Options { follow_links: true, ..Options::default() });
    assert_eq!(
        (lines.iter().filter(|line| line.ends_with(" bytes ")).count(), lines.len()),
        (30, 59)
    );
}

#[cfg(unix)]
#[test]
fn named_pipes_are_read_in_order() {
    let directory = TestDirectory::new();
    let paths = ["a.py", "a.jsonl", "a.zip"].map(|name| directory.path(name));
    assert!(std::process::Command::new("mkfifo").args(&paths).status().unwrap().success());
    let contents = [b"a".to_vec(), br#"{"content": "b"}"#.to_vec(), build_zip(&[("c.py", "c")])];
    std::thread::spawn(move || {
        paths.iter().zip(contents).try_for_each(|(path, bytes)| std::fs::write(path, bytes))
    });
    let expected = ["a.py bytes a", "a.jsonl#row=0 text b", "a.zip!c.py bytes c"];
    assert_eq!(directory.list(&["a.py", "a.jsonl", "a.zip"], Options::default()), expected);
}

#[cfg(unix)]
#[test]
fn walk_has_the_order_of_names_for_any_number_of_threads() {
    let (directory, mut expected) = (TestDirectory::new(), Vec::new());
    for outer_index in 10..30 {
        for inner_index in 10..30 {
            let path = format!("d{outer_index}/d{inner_index}");
            directory.write(format!("{path}/a/b.py"), "").write(format!("{path}/a.py"), "");
            expected.extend([format!("{path}/a/b.py bytes "), format!("{path}/a.py bytes ")]);
        }
        // Only the first of these links is followed.
        let link = format!("d{outer_index}/link");
        std::os::unix::fs::symlink("../d29/d29/a", directory.path(&link)).unwrap();
        expected
            .push(link + if outer_index == 10 { "/b.py" } else { " skipped: the directory was" });
    }
    // This directory has more entries than are listed ahead of the walk.
    for index in 10_000..27_000 {
        directory.write(format!("e/{index}.py"), "");
        expected.push(format!("e/{index}.py"));
    }
    directory.write("f/g/a.py", "");
    expected.push("f/g/a.py".into());
    let expected = Vec::from_iter(expected.iter().map(String::as_str));
    for thread_count in [1, 2, 8] {
        let options = Options { follow_links: true, ..with_threads(thread_count) };
        assert_prefixes(&directory.list(&[""], options), &expected);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn file_is_read_past_the_size_that_it_reports() {
    let options = Options { input_format: Some("python".parse().unwrap()), ..Options::default() };
    let lines = list_documents(vec![Input::Path("/proc/sys/kernel/ostype".into())], options);
    assert_eq!(lines, ["/proc/sys/kernel/ostype bytes Linux\\n"]);
}
