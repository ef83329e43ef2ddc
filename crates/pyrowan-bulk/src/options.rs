//! The settings of a run.

use std::{
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use pyrowan::MAX_SOURCE_LEN;

use crate::{error::Error, format::InputFormat};

/// More threads than cores help only while they wait for slow storage, and each costs memory.
const MAX_THREADS_BEYOND_CORES: usize = 32;

/// How inputs are found, read and distributed to threads.
#[derive(Debug, Clone)]
pub struct Options {
    /// Globs, as in `.gitignore`, of which a file in a directory or archive must match one.
    ///
    /// A glob that matches a directory (`src`, `src/**`) selects among the files that would be read
    /// without it. Any other (`*.whl`, `SConstruct`, `bin/*`) also selects files of other formats.
    pub include: Vec<String>,
    /// Globs, as in `.gitignore`, for the paths to exclude from directories and archives.
    pub exclude: Vec<String>,
    /// Disregards ignore files, and enters virtual environments and caches such as `.tox`.
    pub no_ignore: bool,
    /// Follows links to directories, and links to files outside the input directory.
    pub follow_links: bool,
    /// The size in bytes above which a file, member, cell or row is rejected.
    pub max_size: usize,
    /// The format of streams, and of files whose names have no known suffix.
    pub input_format: Option<InputFormat>,
    /// The column of a dataset that holds the source, or the dotted path of a nested one. `None`
    /// means [`Options::DEFAULT_TEXT_COLUMN`]. If it is set, some input must be a dataset.
    pub text_column: Option<String>,
    /// What the text column holds. If it is not Python, some input must be a dataset.
    pub text_format: TextFormat,
    /// The column of a dataset whose equal values make rows one project, such as a repository's
    /// name. It is kept.
    pub project_column: Option<String>,
    /// The column of a dataset that holds each source's path within its project. It is kept. With a
    /// project column, `None` means `path`.
    pub path_column: Option<String>,
    /// The git revision in which to read each path, in place of the files on disk.
    pub revision: Option<String>,
    /// The other columns of a dataset to copy to its records. The default is none.
    pub passthrough: Passthrough,
    /// The number of threads, including the caller's. The default is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Set this from any thread or a signal handler to end the run with [`Error::Cancelled`].
    pub cancel: Arc<AtomicBool>,
}

/// What the text column of a dataset holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextFormat {
    /// Python source, or a notebook's JSON.
    #[default]
    Python,
    /// Markdown, which is read by code block.
    Markdown,
}

impl std::str::FromStr for TextFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<TextFormat, Error> {
        match name.parse() {
            Ok(InputFormat::Python | InputFormat::Notebook) => Ok(TextFormat::Python),
            Ok(InputFormat::Markdown) => Ok(TextFormat::Markdown),
            _ => Err(Error::UnknownTextFormat(name.to_owned())),
        }
    }
}

/// The columns of a dataset to keep.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Passthrough {
    /// Every column except the text column, in the order of first appearance.
    All,
    /// These columns, in this order.
    Columns(Vec<String>),
}

impl Default for Options {
    fn default() -> Options {
        Options {
            include: Vec::new(),
            exclude: Vec::new(),
            no_ignore: false,
            follow_links: false,
            max_size: MAX_SOURCE_LEN,
            input_format: None,
            text_column: None,
            text_format: TextFormat::Python,
            project_column: None,
            path_column: None,
            revision: None,
            passthrough: Passthrough::Columns(Vec::new()),
            threads: None,
            cancel: Arc::default(),
        }
    }
}

impl Options {
    /// The column that holds the source if [`Options::text_column`] is `None`.
    pub const DEFAULT_TEXT_COLUMN: &str = "content";

    /// Returns [`Options::text_column`], or its default.
    pub fn get_text_column(&self) -> &str {
        self.text_column.as_deref().unwrap_or(Options::DEFAULT_TEXT_COLUMN)
    }

    pub(crate) fn get_path_column(&self) -> Option<&str> {
        self.path_column.as_deref().or(self.project_column.as_ref().map(|_| "path"))
    }

    /// Adds the project column and the path column to the kept ones.
    pub(crate) fn keep_project_columns(mut self) -> Options {
        let names = [self.project_column.as_deref(), self.get_path_column()]
            .map(|name| name.map(String::from));
        for name in names.into_iter().flatten() {
            if let Passthrough::Columns(kept) = &mut self.passthrough
                && !kept.contains(&name)
            {
                kept.push(name);
            }
        }
        self
    }

    /// Whether the top-level column `name` is copied to the records.
    pub fn keeps_column(&self, name: &str) -> bool {
        match &self.passthrough {
            _ if [self.project_column.as_deref(), self.get_path_column()].contains(&Some(name)) => {
                true
            }
            Passthrough::All => name != self.get_text_column(),
            Passthrough::Columns(names) => names.iter().any(|kept| kept == name),
        }
    }

    /// Whether the top-level column `name` is the text column, or contains it.
    pub fn is_text_root(&self, name: &str) -> bool {
        let rest = self.get_text_column().strip_prefix(name);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    pub(crate) fn keeps_any_column(&self) -> bool {
        self.passthrough != Passthrough::Columns(Vec::new())
    }

    /// Whether an option is set that has no effect without a dataset.
    pub(crate) fn has_dataset_option(&self) -> bool {
        self.text_column.is_some()
            || self.text_format != TextFormat::Python
            || self.keeps_any_column()
    }

    /// The size limit for a notebook or a dataset's row, which hold more than their source.
    pub(crate) fn get_max_container_size(&self) -> usize {
        self.max_size.max(MAX_SOURCE_LEN)
    }

    pub(crate) fn get_thread_count(&self) -> usize {
        let count_cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        match self.threads.map(NonZeroUsize::get) {
            None => count_cores(),
            Some(count @ ..=MAX_THREADS_BEYOND_CORES) => count,
            Some(count) => count.min(count_cores() + MAX_THREADS_BEYOND_CORES),
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    pub(crate) fn check_cancelled(&self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}
