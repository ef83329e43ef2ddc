//! Expected texts and checksums are those of CPython 3.15.

use super::DecodeErrorKind::*;
use super::codecs::CODECS;
use super::source::create_range;
use super::*;
use text_size::TextSize;

fn get_encoding(name: &str) -> Encoding {
    coding_line::resolve_name(name).unwrap_or_else(|| panic!("`{name}` is unknown"))
}

/// Asserts that `bytes` decode to `text`, with `errors` as each error's kind and the text in its
/// range.
#[track_caller]
fn assert_decodes(bytes: &[u8], text: &str, errors: &[(DecodeErrorKind, &str)]) {
    let source = Source::decode(bytes);
    assert_eq!(source.text(), text);
    assert_eq!(source.bytes(), bytes);
    let actual: Vec<_> = source
        .encoding_info()
        .errors()
        .iter()
        .map(|error| (error.kind.clone(), &text[error.range]))
        .collect();
    assert_eq!(actual, errors);
}

#[test]
fn bytes_that_need_no_conversion_are_borrowed() {
    for text in ["", "\u{FEFF}é\r\n", "# coding: latin-1\na\r"] {
        let source = Source::decode(text.as_bytes());
        assert!(std::ptr::eq(source.text(), text));
        assert_eq!(source.encoding_info().errors(), []);
        let (text, encoding_info) = source.into_parts();
        assert!(std::ptr::eq(text.as_bytes(), encoding_info.into_owned().bytes(&text)));
    }
}

#[test]
fn coding_line_is_a_comment_before_any_code_on_line_one_or_two() {
    for (text, name) in [
        (" \t\x0C# coding=koi8-r", "koi8-r"),
        ("#!/usr/bin/python\r\n# vim: fileencoding=koi8-r :\r\n", "koi8-r"),
        ("\r# coding:\tkoi8-r\r", "koi8-r"),
        ("# coding: ! coding: koi8-r\n# coding: ascii\n", "koi8-r"),
        ("# coding:\n# coding: koi8-r\n", "koi8-r"),
        ("#\r#\r# coding: koi8-r\n", "utf-8"),
        ("a\n# coding: koi8-r\n", "utf-8"),
        ("a # coding: koi8-r\n", "utf-8"),
        ("# coding : koi8-r\n# CODING: koi8-r\n", "utf-8"),
    ] {
        assert_eq!(
            Source::decode(text.as_bytes()).encoding_info().encoding().name(),
            name,
            "{text:?}"
        );
    }
}

#[test]
fn names_are_normalized() {
    for (alias, name) in [
        ("UTF_8-anything", "utf-8"),
        ("--utf--8--", "utf-8"),
        ("utf8", "utf-8"),
        ("iso-latin-1-unix", "iso8859-1"),
        ("ISO-8859-15", "iso8859-15"),
        ("iso.8859.2", "iso8859-2"),
        ("ANSI_X3.4-1986", "ascii"),
        ("Windows-1251", "cp1251"),
        ("sjis", "shift_jis"),
        ("cp936", "gbk"),
    ] {
        assert_eq!(get_encoding(alias).name(), name);
    }
    for name in ["iso8859.2", "utf-8.", "iso-8859-10-unix", "hex", "utf-16-le", "-"] {
        assert_eq!(coding_line::resolve_name(name), None, "{name}");
    }
}

#[test]
fn each_line_reports_one_undecodable_byte_and_one_nul() {
    let undeclared = |byte| (UndeclaredEncoding { byte }, "�");
    assert_decodes(
        b"\xE9\xE9\r\xC0\r\n\xE2\x82",
        "��\r�\r\n�",
        &[0xE9, 0xC0, 0xE2].map(undeclared),
    );
    let nul = || (NulByte, "\0");
    assert_decodes(b"ab\0\0\xFF\n\0", "ab\0\0�\n\0", &[nul(), undeclared(0xFF), nul()]);
}

#[test]
fn an_invalid_sequence_does_not_consume_following_ascii() {
    let invalid = |byte, name| (InvalidByte { byte, encoding: get_encoding(name) }, "�");
    assert_decodes(b"#coding:sjis\n'\x95\\\x95'", "#coding:sjis\n'表�'", &[invalid(0x95, "sjis")]);
    assert_decodes(
        b"#coding:gb18030\n\x810\n",
        "#coding:gb18030\n�0\n",
        &[invalid(0x81, "gb18030")],
    );
    assert_decodes(b"#coding:big5\n\xB3", "#coding:big5\n�", &[invalid(0xB3, "big5")]);
    assert_decodes(b"\xEF\xBB\xBF\xE9", "\u{FEFF}�", &[invalid(0xE9, "utf-8")]);
}

#[test]
fn an_invalid_coding_line_is_one_error_at_the_name() {
    let unknown = UnknownEncoding { name: "no".into() };
    assert_decodes(b"#\xE9\n#coding:no\x1B\n\xE9", "#�\n#coding:no\x1B\n�", &[(unknown, "no")]);
    let conflict = BomConflict { name: "utf8".into() };
    assert_decodes(b"\xEF\xBB\xBF#coding:utf8", "\u{FEFF}#coding:utf8", &[(conflict, "utf8")]);
    assert_decodes(b"\xEF\xBB\xBF#coding:UTF_8-sig", "\u{FEFF}#coding:UTF_8-sig", &[]);

    let long = format!("# coding: {}", "x".repeat(1000));
    assert!(Source::decode(long.as_bytes()).encoding_info().errors()[0].to_string().len() < 200);
}

#[test]
fn a_codec_without_tables_decodes_only_ascii() {
    for name in ["big5hkscs", "HKSCS", "mac_greek", "iso-2022-jp", "utf-7", "shift_jis_2004"] {
        let text = format!("# coding: {name}\na = 'b'\n");
        assert_decodes(text.as_bytes(), &text, &[]);
    }
    assert_decodes(b"#coding:sjis_2004\n'\\~'", "#coding:sjis_2004\n'¥‾'", &[]);
    for (name, rest) in [("big5hkscs", "é\né"), ("iso2022_jp", "'\x1B$B'"), ("utf-7", "'+AOk-'")]
    {
        let text = format!("#coding:{name}\n{rest}");
        let kind = UnsupportedEncoding { encoding: get_encoding(name) };
        assert_decodes(text.as_bytes(), &text, &[(kind, name)]);
    }
}

#[test]
fn errors_past_the_limit_keep_only_their_offsets() {
    let bytes = b"ab\xFF\0\n".repeat(MAX_ERRORS + 5);
    let source = Source::decode(&bytes);
    assert_eq!(source.encoding_info().errors().len(), 2 * MAX_ERRORS);
    assert_eq!(source.encoding_info().get_omitted_error_offsets().len(), 10);
}

#[test]
fn utf_16_and_32_are_one_error() {
    for (bytes, name) in [
        (&b"\xFF\xFE\n\0\x3D\xD8\x0D\xDC"[..], "UTF-16-LE"),
        (b"\xFE\xFF\0\n\xD8\x3D\xDC\x0D", "UTF-16-BE"),
        (b"\xFF\xFE\0\0\n\0\0\0\x0D\xF4\x01\0", "UTF-32-LE"),
        (b"\0\0\xFE\xFF\0\0\0\n\0\x01\xF4\x0D", "UTF-32-BE"),
    ] {
        let encoding = Source::decode(bytes).encoding_info().encoding();
        let kind = WideEncoding { encoding };
        assert!(kind.to_string().contains(name), "{kind}");
        assert_decodes(bytes, "\u{FEFF}\n🐍", &[(kind, "\u{FEFF}")]);
        assert_eq!(encoding.encode("\u{FEFF}\n🐍").as_deref(), Ok(bytes));
    }
    assert_decodes(b"a\0\n\0\xE9\0\n\0", "a\0\n\0�\0\n\0", &[(NulByte, "\0")]);
}

#[test]
fn text_ignores_its_coding_line_but_not_nul() {
    let source = Source::from_text("# coding: nothing\né\0");
    assert_eq!(source.encoding_info().encoding(), Encoding::UTF_8);
    assert_eq!(
        source.encoding_info().errors(),
        [DecodeError { kind: NulByte, range: create_range(20, 1) }]
    );
}

#[test]
fn text_offsets_map_to_the_original_bytes() {
    let map_offsets = |bytes: &[u8], offsets: [u32; 5]| {
        Source::decode(bytes).encoding_info().byte_offsets(&offsets.map(TextSize::new))
    };
    assert_eq!(map_offsets("aéb".as_bytes(), [0, 1, 3, 3, 4]), [0, 1, 3, 3, 4]);
    assert_eq!(map_offsets(b"\xE9\xC3\xA9\xE2\x82a", [0, 3, 5, 8, 9]), [0, 1, 3, 5, 6]);
    assert_eq!(map_offsets(b"#coding:sjis\n\x95\\\xB1a", [2, 13, 16, 19, 20]), [2, 13, 15, 16, 17]);
    assert_eq!(map_offsets(b"\xFF\xFEa\0\0\xD8b", [0, 3, 4, 7, 10]), [0, 2, 4, 6, 7]);
}

#[test]
fn characters_encode_and_decode_as_in_python() {
    for (name, text, bytes) in [
        ("latin-1", "a\u{80}é", &b"a\x80\xE9"[..]),
        ("cp1252", "€", b"\x80"),
        ("cp864", "\u{066A}", b"%"),
        ("shift_jis", "\\〜ｱ", b"\\\x81\x60\xB1"),
        ("cp932", "≒纊", b"\x81\xE0\xED\x40"),
        ("euc_jp", "丂", b"\x8F\xB0\xA1"),
        ("euc_kr", "한똠", b"\xC7\xD1\xA4\xD4\xA4\xA8\xA4\xC7\xA4\xB1"),
        ("gb18030", "ḿ🐍", b"\x81\x35\xF4\x37\x94\x39\xCA\x37"),
        ("big5", "十ぁ", b"\xA4\x51\xC6\xA5"),
    ] {
        assert_eq!(get_encoding(name).encode(text).as_deref(), Ok(bytes), "{name}");
        assert_eq!(Source::decode_as(bytes, get_encoding(name), |_| None).text(), text);
    }
    assert_eq!(get_encoding("latin-1").encode("é€語"), Err('€'));
    assert_eq!(get_encoding("ascii").encode("é"), Err('é'));
    assert_eq!(get_encoding("gbk").encode("語🐍"), Err('🐍'));
}

// For each codec, `sum = (sum * 31 + ord(c)) % 2**32` over the characters of each byte decoded
// alone and then, for the multi-byte codecs, of each pair that starts at 0x80 or above. A sequence
// that does not decode counts as one U+FFFD.
#[rustfmt::skip]
const SINGLE_BYTE_CHECKSUMS: &[(&str, u32)] = &[
    ("ascii", 0x21886840), ("iso8859-1", 0x1AFF0080), ("iso8859-2", 0xE9ADF725),
    ("iso8859-3", 0x77F67C11), ("iso8859-4", 0xD869F74C), ("iso8859-5", 0x52A1D4C4),
    ("iso8859-6", 0x3F83A8CE), ("iso8859-7", 0x39E68A8C), ("iso8859-8", 0x43F92F49),
    ("iso8859-9", 0x08AD1869), ("iso8859-10", 0x6CB2E369), ("iso8859-11", 0x2D748160),
    ("iso8859-13", 0x1F39E673), ("iso8859-14", 0x26251C77), ("iso8859-15", 0xDB45E47C),
    ("iso8859-16", 0x44F06978), ("tis-620", 0x02B13E63), ("cp874", 0xD8CCEB0E),
    ("cp1250", 0x8D0E3FC5), ("cp1251", 0xCC6D73F7), ("cp1252", 0xA1373A37),
    ("cp1253", 0x27C9D3ED), ("cp1254", 0xFD3CA901), ("cp1255", 0xC19BBD30),
    ("cp1256", 0x124D6565), ("cp1257", 0x60F3136C), ("cp1258", 0x1BCFC9F6),
    ("cp437", 0x837934FB), ("cp720", 0xADBB7951), ("cp737", 0x4655FE9B),
    ("cp775", 0x1FDD5B1B), ("cp850", 0xAE2754E7), ("cp852", 0x77D28CB4),
    ("cp855", 0xCDCDD2A5), ("cp857", 0x2996BC61), ("cp858", 0xC100EAA2),
    ("cp860", 0x3F1E3538), ("cp861", 0x7DA779CA), ("cp862", 0xFC4B882B),
    ("cp863", 0x0AC707E8), ("cp864", 0x63E098FF), ("cp865", 0x6176F3AD),
    ("cp866", 0x9BD01CF6), ("cp869", 0x45761CF8), ("koi8-r", 0x9E73479C),
    ("koi8-u", 0x1AEDFA53), ("mac-roman", 0x0A6B5101), ("mac-cyrillic", 0xB9E8D2D7),
];
#[rustfmt::skip]
const MULTI_BYTE_CHECKSUMS: &[(&str, u32)] = &[
    ("shift_jis", 0x9287AE29), ("cp932", 0x59B96B30), ("euc_jp", 0xC870C2DA),
    ("euc_kr", 0xF86CD85A), ("cp949", 0xEDABC4A9), ("gb2312", 0x48A33DB5),
    ("gbk", 0xAF8A135D), ("gb18030", 0x413BC915), ("big5", 0x7E3E68D0),
    ("cp950", 0xD22A43C3),
];

fn compute_checksum(name: &str, sequences: impl Iterator<Item = Vec<u8>>) -> u32 {
    let encoding = get_encoding(name);
    sequences.fold(0, |sum, bytes| {
        let source = Source::decode_as(&bytes, encoding, |byte| Some(UndeclaredEncoding { byte }));
        let text = if source.encoding_info().errors().is_empty() { source.text() } else { "�" };
        text.chars().fold(sum, |sum, character| sum.wrapping_mul(31).wrapping_add(character.into()))
    })
}

#[test]
fn every_short_sequence_decodes_as_in_python() {
    let singles = || (0..=u8::MAX).map(|byte| vec![byte]);
    let pairs = || (0x8000..=u16::MAX).map(|code| code.to_be_bytes().to_vec());
    for &(name, expected) in SINGLE_BYTE_CHECKSUMS {
        assert_eq!(compute_checksum(name, singles()), expected, "{name}");
    }
    for &(name, expected) in MULTI_BYTE_CHECKSUMS {
        assert_eq!(compute_checksum(name, singles().chain(pairs())), expected, "{name}");
    }
    let legacy_codecs = CODECS
        .iter()
        .filter(|codec| {
            !codec.name.starts_with("utf-") && !get_encoding(codec.name).lacks_table_for(b"\xFF")
        })
        .count();
    assert_eq!(SINGLE_BYTE_CHECKSUMS.len() + MULTI_BYTE_CHECKSUMS.len(), legacy_codecs);
}

#[test]
fn any_bytes_keep_their_line_ends_in_every_codec() {
    let mut state = 1_u32;
    let mut next_byte = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state.to_be_bytes()[0]
    };
    for codec in CODECS {
        let mut bytes = format!("# coding: {}\n", codec.name).into_bytes();
        bytes.extend((0..20_000).map(|_| next_byte()));
        let source = Source::decode(&bytes);
        let find_line_feeds = |bytes| memchr::memchr_iter(b'\n', bytes);
        let text_offsets: Vec<_> = find_line_feeds(source.text().as_bytes())
            .map(|offset| create_range(offset, 0).start())
            .collect();
        assert_eq!(
            source.encoding_info().byte_offsets(&text_offsets),
            find_line_feeds(&bytes).collect::<Vec<_>>()
        );
    }
}
