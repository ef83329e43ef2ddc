//! Revisions and changes, in repositories that git itself writes.

use pyrowan_bulk::{Corpus, Error, Extraction, History, Options, Summary, TableFormat};
use pyrowan_extract::{Extractor, RecordKind};
use serde_json::{Value, json};

use crate::{TestDirectory, assert_prefixes, git::run_git};

/// Creates `repo` with one commit for each of `commits`, in which an empty text removes its file.
fn create_history(commits: &[&[(&str, &str)]]) -> TestDirectory {
    let directory = TestDirectory::new();
    run_git(&directory, "init --quiet --initial-branch main repo");
    for (index, files) in commits.iter().enumerate() {
        commit_files(&directory, &index.to_string(), files);
    }
    directory
}

fn commit_files(directory: &TestDirectory, message: &str, files: &[(&str, &str)]) {
    for (name, text) in files {
        match *text {
            "" => std::fs::remove_file(directory.path("repo").join(name)).unwrap(),
            text => _ = directory.write(format!("repo/{name}"), text),
        }
    }
    run_git(directory, "-C repo add --all --force");
    run_git(directory, &format!("-C repo commit --quiet --message {message}"));
}

fn extract_changes(directory: &TestDirectory, path: &str, range: &str) -> (Vec<Value>, Summary) {
    let history = History::open(&directory.path(path), range, Options::default()).unwrap();
    let (mut lines, extractor) = (Vec::new(), Extractor::new([RecordKind::Changes]));
    let summary = Extraction::from_history(history, extractor)
        .write(&mut lines, TableFormat::Jsonl, |_| {})
        .unwrap();
    (
        serde_json::Deserializer::from_slice(&lines).into_iter().map(Result::unwrap).collect(),
        summary,
    )
}

/// Returns `MESSAGE CHANGE PATH:QUALNAME` for each row, with the earlier name if it differs.
fn list_changes(directory: &TestDirectory, path: &str, range: &str) -> Vec<String> {
    let describe = |row: &Value| {
        let get = |column: &str| row[column].as_str().unwrap_or_default();
        let (name, earlier_name) = (
            format!("{}:{}", get("path"), get("qualname")),
            format!("{}:{}", get("path_before"), get("qualname_before")),
        );
        let origin = if earlier_name == ":" || earlier_name == name {
            String::new()
        } else {
            format!(" from {earlier_name}")
        };
        format!("{} {} {name}{origin}", get("message"), get("change"))
    };
    extract_changes(directory, path, range).0.iter().map(describe).collect()
}

#[test]
fn each_kind_of_change_has_its_row() {
    let directory = create_history(&[
        &[(
            "a.py",
            "def f(x):\n    return x\ndef g(): return 1\nclass C:\n    def m(self): pass\n",
        )],
        &[(
            "a.py",
            "def f( x ):  # Only the layout.\n  return (x)\ndef g(): return 1\nclass C:\n  def m(self): pass\n",
        )],
        &[
            ("a.py", "def f2(y):\n    return y\nclass C:\n    def m(self): go()\n"),
            ("b.py", "def g(): return 1\n"),
        ],
        &[("a.py", "def f2(y):\n    return y\n")],
    ]);
    let expected = [
        "3 removed a.py:C",
        "3 removed a.py:C.m",
        "2 renamed a.py:f2 from a.py:f",
        "2 modified a.py:C",
        "2 modified a.py:C.m",
        "2 moved b.py:g from a.py:g",
        "0 added a.py:f",
        "0 added a.py:g",
        "0 added a.py:C",
        "0 added a.py:C.m",
    ];
    assert_eq!(list_changes(&directory, "repo", "HEAD"), expected);
    assert_eq!(list_changes(&directory, "repo", "HEAD~2..HEAD~1"), expected[2..6]);
    assert_eq!(list_changes(&directory, "repo/b.py", "HEAD"), ["2 added b.py:g"]);

    run_git(&directory, "clone --quiet --bare repo bare.git");
    assert_eq!(list_changes(&directory, "bare.git", "main"), expected);
    let (rows, summary) = extract_changes(&directory, "repo", "HEAD");
    assert_eq!(summary.sources(), 5, "each blob is parsed once");
    let ids = run_git(&directory, "-C repo rev-parse HEAD~1 HEAD~2");
    let ids: Vec<&str> = ids.lines().collect();
    let expected_row = json!({
        "commit": ids[0], "parent": ids[1], "time": "2020-01-02T02:04:05Z", "message": "2",
        "path": "a.py", "qualname": "C.m", "kind": "method", "start_line": 4, "change": "modified",
        "path_before": "a.py", "qualname_before": "C.m",
        "code_before": "def m(self): pass", "code_after": "def m(self): go()", "has_errors": false,
    });
    assert_eq!(rows[4], expected_row);
}

#[test]
fn renamed_file_keeps_its_edited_definitions() {
    let directory = create_history(&[
        &[("a.py", "def f(): return 1\ndef g(): return 2\n"), ("old.py", "def main(): a()\n")],
        &[
            ("a.py", ""),
            ("b.py", "def f(): return 1\ndef g(): return 3\n"),
            ("old.py", ""),
            ("new.py", "def main(): b()\n"),
        ],
    ]);
    let expected = [
        "1 moved b.py:f from a.py:f",
        "1 modified b.py:g from a.py:g",
        "1 added new.py:main",
        "1 removed old.py:main",
    ];
    assert_eq!(list_changes(&directory, "repo", "HEAD^!"), expected);
}

#[test]
fn definitions_with_one_qualname_are_told_apart() {
    let getter = "@property\ndef p(self): return 1\n";
    let deleter = "@p.deleter\ndef p(self): pass\n";
    let directory = create_history(&[
        &[("a.py", &[getter, deleter].concat())],
        &[("a.py", &[getter, "@p.setter\ndef p(self, v): pass\n", deleter].concat())],
    ]);
    assert_eq!(list_changes(&directory, "repo", "HEAD^!"), ["1 added a.py:p"]);
}

#[test]
fn history_crosses_python_versions_and_broken_commits() {
    let stable = "def stable(): return 1\n";
    let directory = create_history(&[
        &[
            ("tool", &format!("#!/usr/bin/python\n{stable}def f(): print 'a'\n")),
            ("LICENSE", "def no(): pass"),
        ],
        &[("tool", &format!("#!/usr/bin/python\n{stable}def f(): print('a'\n"))],
        &[("tool", &format!("#!/usr/bin/python\n{stable}def f(): print('a')\n"))],
    ]);
    let expected =
        ["2 modified tool:f", "1 modified tool:f", "0 added tool:stable", "0 added tool:f"];
    assert_eq!(list_changes(&directory, "repo", "HEAD"), expected);
    let rows = extract_changes(&directory, "repo", "HEAD").0;
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row["has_errors"])),
        [true, true, false, false]
    );
}

#[test]
fn merge_and_shallow_boundary_have_no_rows() {
    let directory = create_history(&[&[("a.py", "def a(): pass\n")]]);
    run_git(&directory, "-C repo switch --quiet --create side");
    commit_files(&directory, "side", &[("b.py", "def b(): pass\n")]);
    run_git(&directory, "-C repo switch --quiet main");
    run_git(&directory, "-C repo merge --quiet --no-ff --message merge side");
    let mut changes = list_changes(&directory, "repo", "HEAD");
    changes.sort();
    assert_eq!(changes, ["0 added a.py:a", "side added b.py:b"]);

    run_git(&directory, "clone --quiet --no-local --depth 1 --branch side repo shallow");
    let (rows, summary) = extract_changes(&directory, "shallow", "HEAD");
    assert_eq!((rows.len(), summary.skipped), (0, 1));
}

#[test]
fn revision_is_read_as_its_checkout_would_be() {
    let directory = create_history(&[&[
        ("a/b.py", "old"),
        ("a.py", "a"),
        ("a/tool", "#!/usr/bin/python"),
        ("env/pyvenv.cfg", "-"),
        ("d.jsonl", "{}"),
        ("README", "-"),
    ]]);
    let checkout = directory.list(&["repo"], Options::default());
    commit_files(&directory, "1", &[("a/b.py", ""), ("a/tool", ""), ("c.py", "new")]);
    std::fs::remove_dir(directory.path("repo/a")).unwrap();
    let with_revision =
        |revision: &str| Options { revision: Some(revision.into()), ..Options::default() };
    assert_eq!(directory.list(&["repo"], with_revision("HEAD~1")), checkout);
    assert_eq!(checkout.len(), 5);
    let expected = ["repo/a/b.py bytes old", "repo/a/tool bytes", "repo/a/b.py bytes old"];
    let documents = directory.list(&["repo/a", "repo/a/b.py"], with_revision("HEAD~1"));
    assert_prefixes(&documents, &expected);

    run_git(&directory, "clone --quiet --bare repo bare.git");
    let documents = directory.list(&["bare.git/c.py"], with_revision("main"));
    assert_eq!(documents, ["bare.git/c.py bytes new"]);
    for (path, revision) in [("repo/a", "HEAD"), ("repo", "unknown"), ("", "HEAD")] {
        let result = Corpus::open(directory.inputs(&[path]), with_revision(revision));
        assert!(matches!(result, Err(Error::Git { .. })), "{path} {revision}");
    }
}
