use std::{fs, path::Path, process::Command};

use expect_test::expect;

use crate::{TestDirectory, as_text};

/// Returns a repository whose first commit has Python 2, and whose second ports it.
fn create_repository() -> TestDirectory {
    let directory = TestDirectory::new();
    for source in ["def f():\n    print 'a', g()\n", "def f():\n    print('a', g())\n"] {
        fs::write(directory.path("a.py"), source).unwrap();
        for arguments in ["init --quiet", "add a.py", "commit --quiet --no-gpg-sign --message port"]
        {
            let mut git = Command::new("git");
            git.args(["-c", "user.name=test", "-c", "user.email=test"]).args(arguments.split(' '));
            assert!(git.current_dir(directory.path("")).status().unwrap().success());
        }
    }
    directory
}

#[test]
fn changes_has_a_row_for_each_changed_definition() {
    create_repository().check("changes . --columns path,qualname,change,code_before", 0, expect![[r#"
        {"path":"a.py","qualname":"f","change":"modified","code_before":"def f():\n    print 'a', g()"}
        {"path":"a.py","qualname":"f","change":"added","code_before":null}
        ! 2 parsed (3.15: 1, 2.7: 1), 0 broken, 0 skipped, 0 failed
    "#]]);
}

#[test]
fn commands_read_a_revision() {
    let directory = create_repository();
    let get_status = |arguments| directory.run(arguments).status.code().unwrap();
    assert_eq!(["check . --python 3", "check . --python 3 --rev HEAD~1"].map(get_status), [0, 1]);
    assert_eq!(
        ["find print($$$A) a.py", "find print($$$A) a.py --rev HEAD~1"].map(get_status),
        [0, 1]
    );
    let rejected =
        ["extract . --rev unknown", "changes . unknown", "rewrite g() h() . --rev HEAD~1 --write"];
    assert_eq!(rejected.map(get_status), [2; 3]);
}

#[test]
fn manual_has_the_current_columns_of_changes() {
    let schema = TestDirectory::new().run("changes --schema").stdout;
    let manual =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/history.md"))
            .unwrap();
    assert!(
        manual.contains(as_text(&schema).trim_end()) && !schema.is_empty(),
        "paste in `changes --schema`"
    );
}
