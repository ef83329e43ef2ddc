//! The options of an extraction as a binding receives them.

use std::{
    fmt::Display,
    num::NonZeroUsize,
    path::PathBuf,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use pyrowan::{Grammar, Parser, Target};
use pyrowan_bulk::{Corpus, Extraction, History, Input, Options};
use pyrowan_extract::{Extractor, RecordKind};

use super::error::{HostError, RecordsError};

/// What to extract, and how to read the inputs.
#[derive(Clone)]
pub struct Request {
    pub(super) options: Options,
    pub(super) memory_limit: usize,
    extractor: Extractor,
    parser: Parser,
    /// The repository and the range of commits, for a table of changes.
    pub(super) history: Option<(PathBuf, String)>,
    chunk_measure: Option<Arc<ChunkMeasure>>,
}

type ChunkMeasure = dyn Fn(&str) -> Result<usize, HostError> + Send + Sync;

/// The first error of a pass's [`ChunkMeasure`].
pub(super) type MeasureError = Arc<Mutex<Option<HostError>>>;

impl Request {
    /// The default of [`Request::with_memory_limit`].
    pub const DEFAULT_MEMORY_LIMIT: usize = 32 << 20;

    /// Requests a table for each of `kinds`. `columns`, `chunk_size` and `python` have the meaning
    /// of the command's options of the same names.
    ///
    /// # Errors
    /// If `kinds` is empty, or a kind, a column or the version is unknown.
    pub fn new(
        kinds: &[String],
        columns: &[String],
        chunk_size: Option<NonZeroUsize>,
        python: &str,
        options: Options,
    ) -> Result<Request, RecordsError> {
        if kinds.is_empty() {
            return Err(create_option_error(
                "records is empty; name at least one kind, such as 'definitions'",
            ));
        }
        let kinds = kinds.iter().map(|kind| kind.parse().map_err(create_option_error));
        let extractor = Extractor::new(kinds.collect::<Result<Vec<RecordKind>, _>>()?)
            .chunk_size(chunk_size.unwrap_or(Extractor::DEFAULT_CHUNK_SIZE))
            .columns(columns)
            .map_err(create_option_error)?;
        let parser = create_parser(python)?;
        Ok(Request {
            options,
            memory_limit: Request::DEFAULT_MEMORY_LIMIT,
            extractor,
            parser,
            history: None,
            chunk_measure: None,
        })
    }

    /// Requests the changes of the commits in `range` of `repository`. It takes no other input.
    ///
    /// # Errors
    /// If a column or the version is unknown.
    pub fn from_history(
        repository: PathBuf,
        range: String,
        columns: &[String],
        python: &str,
        options: Options,
    ) -> Result<Request, RecordsError> {
        Ok(Request {
            options,
            memory_limit: Request::DEFAULT_MEMORY_LIMIT,
            extractor: Extractor::new([RecordKind::Changes])
                .columns(columns)
                .map_err(create_option_error)?,
            parser: create_parser(python)?,
            history: Some((repository, range)),
            chunk_measure: None,
        })
    }

    /// Parses each source with `grammar`.
    ///
    /// # Errors
    /// Unless `grammar` is a dialect of Python.
    pub fn with_grammar(self, grammar: &Grammar) -> Result<Request, RecordsError> {
        let parser = self.parser.grammar(grammar);
        if !parser.grammar_kind().has_python_kinds() {
            return Err(create_option_error(
                "grammar must be a dialect of Python; start it with @base python",
            ));
        }
        Ok(Request { parser, ..self })
    }

    /// Sets the number of bytes of records, and of buffered input, that may be held in memory.
    pub fn with_memory_limit(self, memory_limit: usize) -> Request {
        Request { memory_limit, ..self }
    }

    /// Makes each chunk start with at most `overlap` of the end of the previous chunk.
    ///
    /// # Errors
    /// Unless `overlap` is less than the chunk size.
    pub fn with_chunk_overlap(self, overlap: usize) -> Result<Request, RecordsError> {
        Ok(Request {
            extractor: self.extractor.chunk_overlap(overlap).map_err(create_option_error)?,
            ..self
        })
    }

    /// Makes `measure` give the size of a chunk's text. Its first error ends the pass.
    pub fn with_chunk_measure(
        self,
        measure: impl Fn(&str) -> Result<usize, HostError> + Send + Sync + 'static,
    ) -> Request {
        Request { chunk_measure: Some(Arc::new(measure)), ..self }
    }

    /// The options for reading the inputs.
    pub fn options(&self) -> &Options {
        &self.options
    }

    pub(super) fn kinds(&self) -> Vec<RecordKind> {
        self.extractor.tables().iter().map(|table| table.kind()).collect()
    }

    pub(super) fn open_extraction(
        self,
        inputs: Vec<Input>,
        cancel: Arc<AtomicBool>,
        measure_error: MeasureError,
    ) -> Result<Extraction, RecordsError> {
        let mut extractor = self.extractor;
        if let Some(measure) = self.chunk_measure {
            let cancel = Arc::clone(&cancel);
            extractor = extractor.chunk_measure(move |text| {
                if cancel.load(Ordering::Relaxed) {
                    return 0;
                }
                measure(text).unwrap_or_else(|error| {
                    measure_error
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .get_or_insert(error);
                    cancel.store(true, Ordering::Relaxed);
                    0
                })
            });
        }
        let options = Options { cancel, ..self.options };
        let extraction = match self.history {
            Some((repository, range)) => {
                Extraction::from_history(History::open(&repository, &range, options)?, extractor)
            }
            None => Extraction::new(Corpus::open(inputs, options)?, extractor),
        };
        Ok(extraction.parser(self.parser))
    }
}

fn create_parser(python: &str) -> Result<Parser, RecordsError> {
    Ok(Parser::new().python(python.parse::<Target>().map_err(create_option_error)?))
}

fn create_option_error(message: impl Display) -> RecordsError {
    RecordsError::InvalidOption(message.to_string())
}
