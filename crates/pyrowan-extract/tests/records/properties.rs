//! The invariants of any source, however damaged or deep.

use pyrowan_extract::{
    Column, ColumnType, Extractor, RecordKind, SourceFile, SourceLocation, Value,
};

use crate::to_nonzero;

const SAMPLE: &str = "\
\u{feff}'''Module é.'''\r
from . import (a as b, c)  # why
if not TYPE_CHECKING: import d.e
try:
    lazy import f
except E: pass

# About C.
@g(h=1)
class C[T](B, k=v):
\t'Doc 🐍'; x = f'{y()}'
\tasync def m(self, a: int = 1, /, *b, **c) -> T:
\t\t\"\"\"Doc.\"\"\"
\t\tglobal n
\t\tdef n(): return (a).b().c(*d)
\t\t# End.
";

fn has_column_type(column: &Column, value: &Value) -> bool {
    match (column.value_type, value) {
        (_, Value::Null) => column.is_nullable,
        (ColumnType::Structs(fields), Value::Structs(items)) => items.iter().all(|item| {
            item.len() == fields.len()
                && fields.iter().zip(*item).all(|(field, value)| has_column_type(field, value))
        }),
        (ColumnType::Bool, Value::Bool(_))
        | (ColumnType::Int, Value::Int(0..))
        | (ColumnType::Text, Value::Text(_))
        | (ColumnType::Ints, Value::Ints(_))
        | (ColumnType::Texts, Value::Texts(_)) => true,
        _ => false,
    }
}

/// Checks types, offsets and chunks, and returns the number of rows.
fn check_invariants(source: &str, chunk_size: usize) -> usize {
    let names = RecordKind::ALL.map(|kind| {
        kind.columns().into_iter().map(move |column| format!("{kind}.{}", column.name))
    });
    let extractor = Extractor::new(RecordKind::ALL)
        .columns(names.into_iter().flatten())
        .unwrap()
        .chunk_size(to_nonzero(chunk_size));
    let characters: Vec<char> = source.chars().collect();
    let (mut joined, mut count) = (String::new(), 0);
    let (location, parsed) = (SourceLocation::new("a.py"), pyrowan::parse(source));
    extractor.extract(SourceFile::new(&location, &parsed), |table, row| {
        count += 1;
        let table = &extractor.tables()[table];
        let iter_values = || table.columns().iter().zip(row);
        assert!(
            iter_values().all(|(column, value)| has_column_type(column, value)),
            "{row:?} of {source:?}"
        );
        let Some((_, Value::Text(text))) = iter_values().find(|(column, _)| column.name == "text")
        else {
            return;
        };
        let [start, end, first, last] = [3, 4, 5, 6].map(|index| match row[index] {
            Value::Int(offset) => offset as usize,
            _ => unreachable!(),
        });
        assert_eq!(&source[start..end], *text);
        assert_eq!(String::from_iter(&characters[first..last]), *text);
        if table.kind() == RecordKind::Chunks {
            assert!((1..=chunk_size).contains(&(last - first)), "{source:?}");
            joined += text;
        }
    });
    assert_eq!(joined, source);
    count
}

#[test]
fn damaged_source_gives_valid_rows() {
    let mut random = fastrand::Rng::with_seed(1);
    let pieces: Vec<&str> = SAMPLE.split_inclusive([' ', '\n', '\t', '(', ')', ':']).collect();
    for _ in 0..400 {
        let mut damaged = pieces.clone();
        for _ in 0..random.usize(..5) {
            let index = random.usize(..damaged.len());
            match random.u8(..8) {
                0 => damaged.truncate(index + 1),
                1..4 if index > 0 => drop(damaged.remove(index)),
                _ => damaged.insert(index, pieces[random.usize(..pieces.len())]),
            }
        }
        check_invariants(&damaged.concat(), random.usize(1..200));
    }
}

#[test]
fn deep_trees_need_no_deep_stack() {
    let nested: String = (0..99).map(|depth| format!("{}def f():\n", " ".repeat(depth))).collect();
    let source = format!("{nested}{}pass\nclass A: g(){}\n", " ".repeat(99), " + 1".repeat(20_000));
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    let rows = thread.spawn(move || check_invariants(&source, 1 << 20)).unwrap().join().unwrap();
    // The definitions, the call, its name, the chunk and the file.
    assert_eq!(rows, 100 + 4);
}
