use expect_test::{Expect, expect};
use pyrowan_extract::{Extractor, RecordKind::Chunks, SourceFile, SourceLocation, Value};

use crate::{create_extractor, format_rows, to_nonzero};

#[track_caller]
fn check(chunk_size: usize, source: &str, expected: Expect) {
    let extractor =
        create_extractor(Chunks, "index enclosing text").chunk_size(to_nonzero(chunk_size));
    expected.assert_eq(&format_rows(&extractor, source));
}

const MODULE: &str = "\
import a

# About f.
@decorator
def f():
    return 1

class C:
    def m(self):
        first = 1
        second = 2
        # End of m.

    # About n.
    def n(self):
        pass

x = 1
";

#[test]
fn definitions_stay_whole_with_their_comments_and_decorators() {
    check(
        2000,
        MODULE,
        expect![[r#"
        0 - "import a\n\n# About f.\n@decorator\ndef f():\n    return 1\n\nclass C:\n    def m(self):\n        first = 1\n        second = 2\n        # End of m.\n\n    # About n.\n    def n(self):\n        pass\n\nx = 1\n"
    "#]],
    );
    check(
        90,
        MODULE,
        expect![[r#"
            0 - "import a\n\n# About f.\n@decorator\ndef f():\n    return 1\n\n"
            1 "C" "class C:\n    def m(self):\n        first = 1\n        second = 2\n        # End of m.\n\n"
            2 - "    # About n.\n    def n(self):\n        pass\n\nx = 1\n"
        "#]],
    );
}

#[test]
fn a_long_definition_is_split_at_statements() {
    check(
        50,
        MODULE,
        expect![[r##"
        0 - "import a\n\n"
        1 "f" "# About f.\n@decorator\ndef f():\n    return 1\n\n"
        2 "C" "class C:\n    def m(self):\n        first = 1\n"
        3 "C.m" "        second = 2\n        # End of m.\n\n"
        4 "C.n" "    # About n.\n    def n(self):\n        pass\n\n"
        5 - "x = 1\n"
    "##]],
    );
}

#[test]
fn a_long_statement_is_split_at_lines_and_then_at_characters() {
    check(
        8,
        "x = [\r\n 1,\r\n 'ééééé'\r\n]",
        expect![[r#"
        0 - "x = [\r\n"
        1 - " 1,\r\n"
        2 - " 'ééééé'"
        3 - "\r\n]"
    "#]],
    );
}

#[test]
fn an_empty_file_has_no_chunks() {
    check(8, "", expect![""]);
}

#[test]
fn chunks_name_their_context_and_definitions() {
    let extractor = create_extractor(Chunks, "context definitions text").chunk_size(to_nonzero(50));
    expect![[r##"
        "" [] "import a\n\n"
        "" ["f"] "# About f.\n@decorator\ndef f():\n    return 1\n\n"
        "" ["C", "C.m"] "class C:\n    def m(self):\n        first = 1\n"
        "class C:\n    def m(self):" [] "        second = 2\n        # End of m.\n\n"
        "class C:" ["C.n"] "    # About n.\n    def n(self):\n        pass\n\n"
        "" [] "x = 1\n"
    "##]]
    .assert_eq(&format_rows(&extractor, MODULE));
}

fn get_chunks(extractor: Extractor, source: &str) -> Vec<String> {
    let (location, parsed) = (SourceLocation::new("a.py"), pyrowan::parse(source));
    let mut chunks = Vec::new();
    extractor.extract(SourceFile::new(&location, &parsed), |_, row| {
        let [Value::Text(text)] = row else { panic!("expected one string, found {row:?}") };
        chunks.push(text.to_string());
    });
    chunks
}

fn create_text_extractor(chunk_size: usize) -> Extractor {
    create_extractor(Chunks, "text").chunk_size(to_nonzero(chunk_size))
}

#[test]
fn a_header_stays_with_the_start_of_its_body() {
    let source = include_str!("../../../../test-data/inputs/chunk-lone-header.py");
    let chunks = get_chunks(create_text_extractor(2000), source);
    assert_eq!(chunks.len(), 2);
    assert!(chunks[0].starts_with("class Ledger(dict):\n    \"\"\"Entries"));
    for chunk_size in 30..100 {
        let source = format!("x = 1\ndef f():\n    return '{}'\n", "a".repeat(100));
        let chunks = get_chunks(create_text_extractor(chunk_size), &source);
        assert!(!chunks.iter().any(|chunk| chunk.trim_end().ends_with(':')), "{chunks:?}");
    }
}

#[test]
fn no_chunk_is_blank_unless_a_blank_run_exceeds_the_size() {
    let source = MODULE.replace("\n\n", "\n\n\n") + "\n\n";
    for chunk_size in 20..source.len() {
        let chunks = get_chunks(create_text_extractor(chunk_size), &source);
        assert!(!chunks.iter().any(|chunk| chunk.trim().is_empty()), "{chunk_size}: {chunks:?}");
    }
    assert_eq!(
        get_chunks(create_text_extractor(4), "a\n\n\n\n\n\n\n\nb"),
        ["a\n\n\n", "\n\n\n\n", "\nb"]
    );
}

#[test]
fn a_small_piece_is_merged_with_its_neighbor() {
    let source = format!("import a\nclass B:\n{}", "    c = 1\n".repeat(20));
    let chunks = get_chunks(create_text_extractor(100), &source);
    assert!(chunks.iter().all(|chunk| chunk.len() >= 25), "{chunks:?}");
}

#[test]
fn overlap_repeats_the_last_lines_within_the_size() {
    let source: String = (0..10).map(|index| format!("a = {index}\n")).collect();
    let chunks = get_chunks(create_text_extractor(32).chunk_overlap(8).unwrap(), &source);
    assert_eq!(chunks, [&source[..24], &source[18..48], &source[42..]]);
    let error = create_text_extractor(32).chunk_overlap(32).unwrap_err();
    assert_eq!(error.to_string(), "the chunk overlap, 32, must be less than the chunk size, 32");
}

#[test]
fn the_size_may_be_measured_by_a_function() {
    let count_words = |text: &str| text.split_whitespace().count();
    let chunks = get_chunks(create_text_extractor(12).chunk_measure(count_words), MODULE);
    assert_eq!(chunks.concat(), MODULE);
    assert!(chunks.iter().all(|chunk| count_words(chunk) <= 12), "{chunks:?}");
    assert!(
        chunks.len() <= 5
            && chunks.iter().any(|chunk| chunk.contains("@decorator\ndef f():\n    return 1"))
    );
}

#[test]
fn context_includes_a_top_level_statement_that_is_not_a_definition() {
    let source = "\
codes = {
    1: 'one',
    2: 'two',
}
if a:
    first_name = 1
else:
    class B:
        c = 1
        second_name = 2
";
    let extractor = create_extractor(Chunks, "context text").chunk_size(to_nonzero(34));
    expect![[r#"
        "" "codes = {\n    1: 'one',\n"
        "codes = {" "    2: 'two',\n}\n"
        "" "if a:\n    first_name = 1\n"
        "" "else:\n    class B:\n        c = 1\n"
        "else:\n    class B:" "        second_name = 2\n"
    "#]]
    .assert_eq(&format_rows(&extractor, source));
}
