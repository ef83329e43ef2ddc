//! Counts the bytes that each parser's result holds.

use std::{
    alloc::{GlobalAlloc, Layout},
    cell::Cell,
};

use mimalloc::MiMalloc;

use pyrowan::Parser;

use crate::{corpus::Corpus, jobs::DefinitionCounter};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

thread_local! {
    /// The bytes allocated and not freed since counting began, and their peak, if it has.
    static LIVE_AND_PEAK_BYTES: Cell<Option<(isize, isize)>> = const { Cell::new(None) };
}

struct CountingAllocator;

#[inline]
fn record_allocation(change: isize) {
    if let Some((live, peak)) = LIVE_AND_PEAK_BYTES.get() {
        LIVE_AND_PEAK_BYTES.set(Some((live + change, peak.max(live + change))));
    }
}

// SAFETY: Every call is passed on to mimalloc unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record_allocation(layout.size() as isize);
        unsafe { MiMalloc.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record_allocation(layout.size() as isize);
        unsafe { MiMalloc.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        record_allocation(-(layout.size() as isize));
        unsafe { MiMalloc.dealloc(pointer, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record_allocation(size as isize - layout.size() as isize);
        unsafe { MiMalloc.realloc(pointer, layout, size) }
    }
}

fn get_live_bytes() -> isize {
    LIVE_AND_PEAK_BYTES.get().map_or(0, |(live, _)| live)
}

fn get_peak_bytes() -> isize {
    LIVE_AND_PEAK_BYTES.get().map_or(0, |(_, peak)| peak)
}

type Measure = fn(&str) -> isize;

pub fn print_memory_report(corpus: &Corpus) {
    let measure_per_byte = |measure: Measure| {
        let bytes = corpus.files.iter().map(|file| {
            LIVE_AND_PEAK_BYTES.set(Some((0, 0)));
            let bytes = measure(&file.text);
            LIVE_AND_PEAK_BYTES.set(None);
            bytes
        });
        bytes.sum::<isize>() as f64 / corpus.count_bytes() as f64
    };
    let rows: [(&str, Measure); 5] = [
        ("tree, held (target: 4)", |text| (pyrowan::parse(text), get_live_bytes()).1),
        ("tree and AST, held (target: under Ruff's)", |text| {
            (pyrowan::parse(text).ast(), get_live_bytes()).1
        }),
        ("Ruff's AST and tokens, held", |text| {
            (ruff_python_parser::parse_module(text), get_live_bytes()).1
        }),
        ("tree and fold, peak", |text| {
            (pyrowan::parse(text).root().fold(DefinitionCounter), get_peak_bytes()).1
        }),
        ("parse_fold, peak", |text| {
            (Parser::new().parse_fold(text, DefinitionCounter), get_peak_bytes()).1
        }),
    ];
    println!("\n| Memory | Bytes per byte of source |\n|---|---|");
    rows.into_iter()
        .for_each(|(name, measure)| println!("| {name} | {:.2} |", measure_per_byte(measure)));
}
