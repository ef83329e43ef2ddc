//! Zips and tars.

use std::io::Cursor;

use pyrowan_bulk::Options;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    TestDirectory, assert_prefixes,
    builders::{build_tar, build_zip, compress},
    to_strings, with_include,
};

/// Checks the documents of a zip and of a tar of `members`, without the archive's own name.
#[track_caller]
fn check_both_formats(members: &[(&str, &str)], options: Options, expected: &[&str]) {
    let directory = TestDirectory::new();
    directory.write("x.zip", build_zip(members)).write("x.tar", build_tar(members));
    for name in ["x.zip", "x.tar"] {
        let lines = directory.list(&[name], options.clone());
        assert_prefixes(&Vec::from_iter(lines.iter().map(|line| line.replace(name, ""))), expected);
    }
}

#[test]
fn both_formats_yield_the_same_members() {
    let (long_name, block, large) = ("d/".repeat(80) + "é.py", "#".repeat(512), "#".repeat(513));
    let members = [
        ("p/a.py", "a"),
        ("p/._a.py", "attributes"),
        ("README", "words"),
        ("empty.py", ""),
        ("large.py", &large),
        ("block.py", &block),
        (&long_name, "b"),
        ("tests/t.py", "t"),
        ("n.ipynb", r#"{"cells": [{"cell_type": "code", "source": "c"}]}"#),
    ];
    let directory = TestDirectory::new();
    directory.write("x.WHL", build_zip(&members)).write("x.tar", build_tar(&members));
    directory.write("x.tar.gz", compress("gz", &build_tar(&members)));
    for name in ["x.WHL", "x.tar", "x.tar.gz"] {
        let options =
            Options { max_size: 512, exclude: to_strings(&["tests"]), ..Options::default() };
        let expected = [
            format!("{name}!p/a.py bytes a"),
            format!("{name}!empty.py bytes "),
            format!("{name}!large.py failed: larger than the limit of 512 bytes"),
            format!("{name}!block.py bytes {block}"),
            format!("{name}!{long_name} bytes b"),
            format!("{name}!n.ipynb#cell=0 text c"),
        ];
        assert_eq!(directory.list(&[name], options), expected);
    }
}

#[test]
fn glob_that_selects_archives_does_not_exclude_their_members() {
    let directory = TestDirectory::new();
    directory.write("dist/x.whl", build_zip(&[("a.py", "a"), ("inner.whl", ""), ("README", "")]));
    let options = Options { include: to_strings(&["*.whl"]), ..Options::default() };
    assert_eq!(
        directory.list(&["dist"], options),
        [
            "dist/x.whl!a.py bytes a",
            "dist/x.whl!inner.whl skipped: an archive or dataset inside an archive; unpack the outer one to read it"
        ]
    );
}

#[test]
fn damage_is_reported_and_the_run_continues() {
    let long_source = "#".repeat(5000);
    let members = [("a.py", "a"), ("b.py", &long_source), ("c.py", "c")];
    let mut corrupt_gzip = compress("gz", &build_tar(&members[..1]));
    *corrupt_gzip.iter_mut().nth_back(5).unwrap() ^= 1;
    let directory = TestDirectory::new();
    directory
        .write("cut.zip", &build_zip(&members)[..100])
        .write("cut.tar", &build_tar(&members)[..2000]);
    directory
        .write("sum.tgz", corrupt_gzip)
        .write("text.tgz", "words")
        .write("none.zip", build_zip(&[]));
    assert_prefixes(
        &directory
            .list(&["cut.zip", "cut.tar", "sum.tgz", "text.tgz", "none.zip"], Options::default()),
        &[
            "cut.zip failed: cannot read the archive",
            "cut.tar!a.py bytes a",
            "cut.tar failed: cannot read the archive",
            "sum.tgz!a.py bytes a",
            "sum.tgz failed: cannot read the archive",
            "text.tgz failed: cannot read the archive",
            "none.zip skipped: holds no Python source",
        ],
    );
}

#[test]
fn member_must_match_its_stated_size_and_checksum() {
    let intact = build_zip(&[("a.py", &"#".repeat(5000)), ("b.py", "b")]);
    let entry_offset = intact.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    let (checksum_offset, size_offset) = (entry_offset + 16, entry_offset + 24);
    for offset in [checksum_offset, size_offset] {
        let mut bytes = intact.clone();
        bytes[offset..offset + 4].copy_from_slice(&10_u32.to_le_bytes());
        assert_prefixes(
            &TestDirectory::new().write("x.zip", bytes).list(&["x.zip"], Options::default()),
            &["x.zip!a.py failed: cannot read the archive", "x.zip!b.py bytes b"],
        );
    }
}

#[test]
fn globs_apply_to_members_with_either_separator() {
    let members = [("pkg\\a.py", "a"), ("pkg\\tests\\t.py", "t"), ("other/b.py", "b")];
    let options = Options { exclude: to_strings(&["tests"]), ..with_include(&["pkg"]) };
    check_both_formats(&members, options, &["!pkg\\a.py bytes a"]);
}

#[test]
fn scripts_are_read_and_environments_are_counted_once() {
    let script = "#!python\nmain()";
    let members = [
        ("app/bin/tool", script),
        ("app/bin/deploy", "#!/bin/sh"),
        ("app/env/bin/pip", script),
        ("app/env/lib/python3.11/site-packages/dep.py", "dep"),
        ("app/main.py", "main"),
        ("app/env/pyvenv.cfg", ""),
        ("app/.tox/a.py", "a"),
    ];
    let expected = [
        "!app/bin/tool bytes #!python",
        "!app/env skipped: a virtual environment",
        "!app/main.py bytes main",
        "!app/.tox skipped: a virtual environment",
    ];
    check_both_formats(&members[1..], Options::default(), &expected[1..]);
    check_both_formats(&members, Options::default(), &expected);
    let every_source =
        ["!app/bin/tool", "!app/env/bin/pip", "!app/env/lib/", "!app/main.py", "!app/.tox/a.py"];
    check_both_formats(&members, Options { no_ignore: true, ..Options::default() }, &every_source);
}

#[test]
fn zip_members_beyond_the_stated_count_are_reported() {
    let mut bytes = build_zip(&[("a.py", "a"), ("b.py", "b")]);
    let end_record = bytes.len() - 22;
    (bytes[end_record + 8], bytes[end_record + 10]) = (1, 1);
    let documents = TestDirectory::new().write("x.zip", bytes).list(&["x.zip"], Options::default());
    assert!(documents[0].starts_with("x.zip failed: cannot read the archive"), "{documents:?}");
}

#[test]
fn zip_member_with_several_entries_is_read_once() {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    writer.start_file("a.py", SimpleFileOptions::default()).unwrap();
    writer.shallow_copy_file("a.py", "b.py").unwrap();
    let bytes = writer.finish().unwrap().into_inner();
    assert_prefixes(
        &TestDirectory::new().write("x.zip", bytes).list(&["x.zip"], Options::default()),
        &[
            "x.zip!a.py bytes",
            "x.zip!b.py failed: cannot read the archive: the member's data overlaps",
        ],
    );
}

#[test]
fn zero_block_or_missing_end_of_a_tar_is_reported() {
    let intact = build_tar(&[("a.py", "a"), ("b.py", "b")]);
    let directory = TestDirectory::new();
    directory
        .write("zeros.tar", [&intact[..1024], &[0; 512], &intact[1024..]].concat())
        .write("cut.tar", &intact[..1024]);
    assert_prefixes(
        &directory.list(&["zeros.tar", "cut.tar"], Options::default()),
        &[
            "zeros.tar!a.py bytes a",
            "zeros.tar!b.py bytes b",
            "zeros.tar failed: cannot read the archive: data follows a block of zeros",
            "cut.tar!a.py bytes a",
            "cut.tar failed: cannot read the archive: it has no end marker",
        ],
    );
}

#[test]
fn tar_with_a_volume_label_and_a_hard_link_is_read() {
    let mut label = tar::Header::new_old();
    label.set_entry_type(tar::EntryType::new(b'V'));
    label.set_path("backup").unwrap();
    label.set_cksum();
    let mut builder =
        tar::Builder::new([&label.as_bytes()[..], &build_tar(&[("a.py", "a")])[..1024]].concat());
    let mut link = tar::Header::new_gnu();
    link.set_entry_type(tar::EntryType::Link);
    link.set_size(0);
    builder.append_link(&mut link, "b.py", "a.py").unwrap();
    assert_prefixes(
        &TestDirectory::new()
            .write("x.tar", builder.into_inner().unwrap())
            .list(&["x.tar"], Options::default()),
        &["x.tar!a.py bytes a", "x.tar!b.py skipped: a link to \"a.py\""],
    );
}

#[test]
fn oversized_tar_header_is_rejected() {
    let bytes = build_tar(&[(&"a".repeat(4 << 20), "")]);
    assert_eq!(
        TestDirectory::new().write("x.tar", bytes).list(&["x.tar"], Options::default()),
        ["x.tar failed: cannot read the archive: a member's header is over 1048576 bytes"]
    );
}
