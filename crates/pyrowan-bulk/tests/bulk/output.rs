//! Files that appear whole or not at all.

use std::{fs, io::Write, path::Path};

use pyrowan_bulk::OutputFile;

use crate::TestDirectory;

fn start_output(path: impl AsRef<Path>) -> OutputFile {
    let mut file = OutputFile::create(path).unwrap();
    file.write_all(b"new").unwrap();
    file
}

fn read_file(directory: &TestDirectory, name: &str) -> String {
    fs::read_to_string(directory.path(name)).unwrap()
}

#[test]
fn earlier_file_remains_until_the_commit() {
    let directory = TestDirectory::new();
    directory.write("a", "old");
    drop(start_output(directory.path("a")));
    assert_eq!(fs::read_dir(directory.path("")).unwrap().count(), 1);

    let files = vec![start_output(directory.path("a")), start_output(directory.path("b"))];
    assert_eq!(read_file(&directory, "a"), "old");
    assert!(!directory.path("b").exists());
    OutputFile::commit_all(files).unwrap();
    assert_eq!([read_file(&directory, "a"), read_file(&directory, "b")], ["new", "new"]);
}

#[test]
fn unwritable_path_is_rejected_before_any_output() {
    let directory = TestDirectory::new();
    for name in ["", "missing/a", "missing/"] {
        assert!(OutputFile::create(directory.path(name)).is_err(), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn permissions_are_the_usual_or_the_earlier_ones() {
    use std::os::unix::fs::PermissionsExt;

    let directory = TestDirectory::new();
    directory.write("usual", "").write("private", "");
    fs::set_permissions(directory.path("private"), fs::Permissions::from_mode(0o600)).unwrap();
    OutputFile::commit_all(vec![
        start_output(directory.path("new")),
        start_output(directory.path("private")),
    ])
    .unwrap();
    let mode = |name| fs::metadata(directory.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("new"), mode("private")], [mode("usual"), 0o600]);
}

#[cfg(unix)]
#[test]
fn links_and_descriptors_are_written_through() {
    use std::os::{fd::AsRawFd, unix::fs::symlink};

    let directory = TestDirectory::new();
    directory.write("sub/old", "old").write("log", "old ");
    let log = fs::File::options().append(true).open(directory.path("log")).unwrap();
    let descriptor = format!("/dev/fd/{}", log.as_raw_fd());
    for (target, link) in [("sub/old", "a"), ("sub/absent", "b"), (&descriptor, "c")] {
        symlink(target, directory.path(link)).unwrap();
        start_output(directory.path(link)).commit().unwrap();
        assert!(directory.path(link).is_symlink());
    }
    let found = ["sub/old", "sub/absent", "log"].map(|name| read_file(&directory, name));
    assert_eq!(found, ["new", "new", "old new"]);
}

#[test]
fn read_only_file_is_not_replaced() {
    let directory = TestDirectory::new();
    let path = directory.write("a", "old").path("a");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_eq!(OutputFile::create(&path).unwrap_err().to_string(), "the file is read-only");
}
