//! An owned text with its line index.

use std::sync::OnceLock;

use pyrowan::LineIndex;

pub(crate) type TextOwner = Box<dyn AsRef<str> + Send + Sync>;
type LazyLineIndex<'t> = OnceLock<LineIndex<'t>>;

self_cell::self_cell! {
    struct TextCell {
        owner: TextOwner,
        #[not_covariant]
        dependent: LazyLineIndex,
    }
}

/// A decoded text, with a line index that is built on first use.
pub struct IndexedText(TextCell);

impl IndexedText {
    /// Takes `owner`, which may be a string of the host language, without copying its text.
    pub fn new(owner: impl AsRef<str> + Send + Sync + 'static) -> IndexedText {
        IndexedText(TextCell::new(Box::new(owner), |_| OnceLock::new()))
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        (**self.0.borrow_owner()).as_ref()
    }

    /// Calls `function` with the line index.
    pub fn with_line_index<T>(&self, function: impl FnOnce(&LineIndex) -> T) -> T {
        self.0.with_dependent(|owner, line_index| {
            function(line_index.get_or_init(|| LineIndex::new((**owner).as_ref())))
        })
    }

    /// Returns the text of `line`, counted from 1, without its line end or a byte order mark.
    pub fn get_line(&self, line: u32) -> &str {
        let range = self.with_line_index(|line_index| line_index.line_range(line));
        self.as_str()[range].trim_start_matches('\u{feff}')
    }
}
