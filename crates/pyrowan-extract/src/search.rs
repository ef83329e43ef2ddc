//! The search of one document by pattern, with the imports of a notebook's earlier cells.

use std::sync::atomic::{AtomicU64, Ordering};

use pyrowan::{Match, Parsed, Pattern, TextRange, TextSize, node};

use crate::source::{SourceFile, SourceLocation};

/// A pattern, and the number of rows that extractors have produced for it.
#[derive(Debug)]
pub struct Search {
    pub(crate) pattern: Pattern,
    pub(crate) match_count: AtomicU64,
}

impl Search {
    /// Creates the search for `pattern`.
    pub fn new(pattern: Pattern) -> Search {
        Search { pattern, match_count: AtomicU64::new(0) }
    }

    /// Returns the number of matches so far.
    pub fn get_match_count(&self) -> u64 {
        self.match_count.load(Ordering::Relaxed)
    }

    /// Whether the document at `location` has to be parsed, given its undecoded `source`.
    pub fn needs_parse(&self, location: &SourceLocation, source: &[u8]) -> bool {
        // A cell can have the import that a later cell's match needs, and the reverse.
        location.cell.is_some() || self.pattern.may_match(source)
    }

    /// Calls `visit` with the range in `source` of each match, and the match.
    pub fn visit_matches(&self, source: SourceFile, mut visit: impl FnMut(TextRange, &Match)) {
        let (text, imports) = (source.parsed.text(), source.preceding_imports);
        let joined_text = if imports.is_empty() { String::new() } else { [imports, text].concat() };
        let joined = (!imports.is_empty()).then(|| pyrowan::parse(&joined_text));
        let matches = joined.as_ref().unwrap_or(source.parsed).search(&self.pattern);
        let mut match_count = 0;
        for found in &matches {
            let Some(range) = found.range().checked_sub(TextSize::of(imports)) else { continue };
            // A masked line of IPython syntax is parsed as one name.
            if found.node().token_indices().len() > 1 || source.original_text[range] == text[range]
            {
                match_count += 1;
                visit(range, found);
            }
        }
        if match_count > 0 {
            self.match_count.fetch_add(match_count, Ordering::Relaxed);
        }
    }
}

/// The import statements of the cells of a notebook that have been read so far.
#[derive(Default)]
pub struct CellImports {
    last_cell: Option<SourceLocation>,
    code: String,
}

impl CellImports {
    /// Returns the imports that precede the document at `location`.
    pub fn get(&self, location: &SourceLocation) -> &str {
        let is_same_notebook =
            self.last_cell.as_ref().is_some_and(|last| location.is_later_cell_of(last));
        if is_same_notebook { &self.code } else { "" }
    }

    /// Adds the top-level imports of `parsed`, if the document at `location` is a cell.
    pub fn add(&mut self, location: &SourceLocation, parsed: &Parsed) {
        if location.cell.is_none() {
            return;
        }
        self.code.truncate(self.get(location).len());
        self.last_cell = Some(location.clone());
        let is_import = |statement: &pyrowan::Node| {
            matches!(statement.kind(), node::IMPORT_NAME | node::IMPORT_FROM)
        };
        for statement in parsed.root().children().filter(is_import) {
            self.code.extend([statement.text(), "\n"]);
        }
    }
}
