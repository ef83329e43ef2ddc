//! Encodings, line ends and byte order marks.

use pyrowan::node;

use crate::{assert_lossless, dump_ast, format_errors};

const LF_SOURCE: &str = "class A:\n    '''a\n    b'''\n\n    # c\n    def f(d,\n          e):\n        return 1 + \\\n            f'''{d}\n'''\n";

fn dump_valid_source(source: &[u8], has_positions: bool) -> String {
    let parsed = pyrowan::parse_bytes(source);
    assert_lossless(&parsed, source);
    dump_ast(&parsed, has_positions)
        .unwrap_or_else(|| panic!("{source:?}: {:?}", format_errors(&parsed)))
}

#[test]
fn line_ends_and_byte_order_marks_change_neither_values_nor_positions() {
    let mixed_line_ends = LF_SOURCE
        .lines()
        .zip(["\r\n", "\n", "\r"].iter().cycle())
        .map(|(line, end)| format!("{line}{end}"));
    for variant in [
        LF_SOURCE.replace('\n', "\r\n"),
        LF_SOURCE.replace('\n', "\r"),
        mixed_line_ends.collect(),
        format!("\u{feff}{LF_SOURCE}"),
        LF_SOURCE.trim_end().into(),
        format!("{LF_SOURCE}\n  \n\t\n  "),
        LF_SOURCE.replace("\n\n", "\n\u{c}\n"),
    ] {
        assert_eq!(
            dump_valid_source(variant.as_bytes(), true),
            dump_valid_source(LF_SOURCE.as_bytes(), true),
            "{variant:?}"
        );
    }
}

#[test]
fn a_coding_line_selects_the_codec() {
    for (codec, bytes, text) in [
        ("latin-1", &b"\xe9\xa4"[..], "é¤"),
        ("ISO-8859-15", b"\xa4", "€"),
        ("windows-1251", b"\xe4\xe0", "да"),
        ("cp1252", b"\x93a\x94", "“a”"),
        ("cp437", b"\xc9\xcd", "╔═"),
        ("koi8-r", b"\xc4\xc1", "да"),
        ("mac-roman", b"\x8e", "é"),
        // The second byte of this character is that of a backslash.
        ("shift_jis", b"\x95\x5c", "表"),
        ("euc-jp", b"\xc9\xbd", "表"),
        ("euc-kr", b"\xc7\xd1", "한"),
        ("gbk", b"\xd6\xd0", "中"),
        ("big5hkscs", b"a", "a"),
        ("big5", b"\xa4\xa4", "中"),
    ] {
        let encoded = [
            format!("#!/bin/python\r\n# -*- coding: {codec} -*-\r\na = '").as_bytes(),
            bytes,
            b"'; b",
        ]
        .concat();
        assert_eq!(
            dump_valid_source(&encoded, true),
            dump_valid_source(format!("\n\na = '{text}'; b").as_bytes(), true),
            "{codec}"
        );
    }
}

#[test]
fn decoded_text_ignores_its_coding_line() {
    for source in ["# coding: latin-1\n'é'", "# coding: nonsense\n'é'"] {
        assert!(dump_ast(&pyrowan::parse(source), false).unwrap().contains("'é'"));
    }
}

#[test]
fn invalid_encoding_gives_one_error_that_names_its_cause() {
    let utf_16: Vec<u8> =
        "\u{feff}a = 1\nb = 2\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (source, expected_prefix) in [
        (&b"a = 1\nb = '\xe9'\n"[..], "2: byte 0xE9 is not valid UTF-8"),
        (b"# coding: ascii\n\nb\xe9 = 1\n", "3: byte 0xE9 starts no character in `ascii`"),
        (b"\n# coding: klingon\na = '\xe9'\n", "2: unknown encoding `klingon`"),
        (b"\xef\xbb\xbf# coding: latin-1\n", "1: the file starts with a UTF-8 byte order mark"),
        (b"a = 1\nb\0 = 2\n", "2: source contains a NUL byte"),
        (&utf_16, "1: the file is in UTF-16"),
        (&utf_16[2..], "1: source contains a NUL byte"),
    ] {
        let parsed = pyrowan::parse_bytes(source);
        assert_lossless(&parsed, source);
        let errors = format_errors(&parsed);
        assert!(matches!(&errors[..], [only] if only.starts_with(expected_prefix)), "{errors:?}");
    }
}

#[test]
fn the_rest_of_a_file_with_an_undecodable_byte_is_parsed() {
    let parsed = pyrowan::parse_bytes(b"a = '\xff'\ndef f(): pass\n");
    assert!(parsed.text().starts_with("a = '\u{fffd}'"));
    assert_eq!(parsed.root().find_all(node::FUNCDEF).count(), 1);
}
