//! The memory of an extraction does not grow with its output. This test has its own allocator.

use pyrowan_extract::{Extractor, RecordKind, SourceFile, SourceLocation, Value};

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// The allocator's counts are global, so the checks must not run in parallel.
#[test]
fn memory_is_proportional_to_the_source() {
    check_rows_are_freed();
    check_no_index_is_as_large_as_the_tree();
}

fn check_no_index_is_as_large_as_the_tree() {
    let decorators = "@a\n".repeat(140_000) + "def f(): pass\n";
    let (mismatched_brackets, undecodable) = ("(]".repeat(200_000), b"a\xff".repeat(200_000));
    let (parser, location) = (pyrowan::Parser::new(), SourceLocation::new("a.py"));
    for source in [decorators.as_bytes(), mismatched_brackets.as_bytes(), &undecodable] {
        let parsed = parser.parse_bytes(source);
        parsed.check();
        ALLOCATOR.reset_peak_usage();
        let initial_size = ALLOCATOR.current_usage();
        let extractor = Extractor::new([RecordKind::Definitions, RecordKind::Files]);
        extractor.extract(SourceFile::new(&location, &parsed), |_, _| {});
        let peak_size = ALLOCATOR.peak_usage() - initial_size;
        assert!(peak_size < 10 * source.len(), "{peak_size} bytes for {}", source.len());
    }
}

fn check_rows_are_freed() {
    let headers: String =
        (0..90).map(|depth| format!("{0}class A:\n{0} 'Doc.'\n", " ".repeat(depth))).collect();
    let nested_classes = format!("{headers}{}a = '{}'\n", " ".repeat(90), "b".repeat(400_000));
    let call_chain = format!("a{}", ".b()".repeat(10_000));
    let long_class_name =
        format!("class {}:\n{}", "A".repeat(2000), " def method(self): call()\n".repeat(5000));
    for source in [nested_classes, call_chain, long_class_name] {
        let (location, parsed) = (SourceLocation::new("a.py"), pyrowan::parse(&source));
        assert!(parsed.check().is_ok());
        let extractor = Extractor::new([RecordKind::Definitions, RecordKind::Calls]);
        ALLOCATOR.reset_peak_usage();
        let (initial_size, mut output_size) = (ALLOCATOR.current_usage(), 0);
        extractor.extract(SourceFile::new(&location, &parsed), |_, row| {
            let get_size =
                |value: &Value| if let Value::Text(text) = value { text.len() } else { 0 };
            output_size += row.iter().map(get_size).sum::<usize>();
        });
        let peak_size = ALLOCATOR.peak_usage() - initial_size;
        assert!(output_size > 70 * source.len(), "{output_size} bytes of output");
        assert!(peak_size < 25 * source.len(), "{peak_size} bytes for {}", source.len());
    }
}
