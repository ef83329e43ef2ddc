//! The records of a file.

use std::num::NonZeroUsize;

use pyrowan_extract::{Extractor, RecordKind, SourceFile, SourceLocation, Value};

/// Every kind of record can be made, and the chunks join to the text.
pub(crate) fn check_extraction(option_byte: u8, bytes: &[u8]) {
    let size = NonZeroUsize::new(option_byte.into()).unwrap_or(Extractor::DEFAULT_CHUNK_SIZE);
    let extractor = Extractor::new(RecordKind::ALL).chunk_size(size);
    let (parsed, mut joined) = (pyrowan::parse_bytes(bytes), String::new());
    extractor.extract(SourceFile::new(&SourceLocation::new("a.py"), &parsed), |table, row| {
        let table = &extractor.tables()[table];
        assert_eq!(row.len(), table.columns().len());
        if table.kind() == RecordKind::Chunks {
            let column =
                table.columns().iter().position(|column| matches!(column.name, "code" | "text"));
            let Value::Text(chunk) = row[column.unwrap()] else { panic!("{row:?} has no text") };
            assert!((1..=size.get()).contains(&chunk.chars().count()));
            joined += chunk;
        }
    });
    assert_eq!(joined, parsed.text());
}
