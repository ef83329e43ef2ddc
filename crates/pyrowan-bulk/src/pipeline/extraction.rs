//! From a corpus to tables of records.

use std::{ops::ControlFlow, path::Path, sync::Arc};

use arrow_array::RecordBatch;
use arrow_schema::{Schema, SchemaRef};
use pyrowan::{Parser, Target};
use pyrowan_extract::{
    CellImports, Extractor, ProjectRequirement, ReadStatus, RecordKind, SourceFile, Value,
};

use super::{
    corpus::{Batch, Corpus},
    history::History,
    ordered_map::Emit,
    summary::{DocumentDiagnostic, DocumentError, Progress, Summary},
};
use crate::{
    document::Document,
    error::Error,
    input::dataset::KeptColumns,
    output::{ArrowRows, JsonLayout, JsonRows, RowBuffer, build_schema},
    project::{BatchProjects, DocumentProject, ProjectIndices},
};

/// A run that parses each document of a corpus once, and makes the rows of an extractor's tables.
///
/// The rows are in the order of the documents, whatever the number of threads. A table is known by
/// its index in [`Extractor::tables`]. [`Options::cancel`](crate::Options::cancel) ends the run.
///
/// ```
/// use pyrowan_bulk::{Corpus, Error, Extraction, Input, Options};
/// use pyrowan_extract::{Extractor, RecordKind};
///
/// let source = Input::Stream { name: "a.py".into(), reader: Box::new(&b"f(g())\n"[..]) };
/// let corpus = Corpus::open([source], Options::default())?;
/// let mut calls = 0;
/// let summary = Extraction::new(corpus, Extractor::new([RecordKind::Calls])).stream_arrow(
///     |_table, batch| Ok::<_, Error>(calls += batch.num_rows()),
///     |_progress| {},
/// )?;
/// assert_eq!((calls, summary.sources()), (2, 1));
/// # Ok::<(), Error>(())
/// ```
pub struct Extraction {
    pub(super) input: ExtractionInput,
    extractor: Extractor,
    parser: Parser,
    validates: bool,
}

pub(super) enum ExtractionInput {
    Corpus(Corpus),
    History(Box<History>),
}

/// The output of one batch of documents, or part of it.
struct BatchOutput<R> {
    /// Rows, each with the index of their table.
    rows: Vec<(usize, R)>,
    /// Only the last part has one.
    report: Option<BatchReport>,
}

#[derive(Default)]
struct BatchReport {
    summary: Summary,
    diagnostics: Vec<DocumentDiagnostic>,
    /// The path of the file that each document is in.
    paths: Vec<Arc<str>>,
}

impl Extraction {
    /// Returns an extraction that parses each document as the version that it is written in.
    pub fn new(corpus: Corpus, extractor: Extractor) -> Extraction {
        Extraction {
            input: ExtractionInput::Corpus(corpus),
            extractor,
            parser: Parser::new(),
            validates: true,
        }
    }

    /// Returns an extraction of what the commits of `history` changed. Of the tables of `extractor`,
    /// only [`RecordKind::Changes`] gets rows. The summary counts blobs, and the progress commits.
    pub fn from_history(history: History, extractor: Extractor) -> Extraction {
        let input = ExtractionInput::History(Box::new(history));
        Extraction { input, extractor, parser: Parser::new(), validates: true }
    }

    /// Sets the versions that a document may be parsed as.
    pub fn python(self, target: impl Into<Target>) -> Extraction {
        Extraction { parser: self.parser.python(target), ..self }
    }

    /// Sets the parser, whose grammar must be Python's or a dialect of it.
    pub fn parser(self, parser: Parser) -> Extraction {
        Extraction { parser, ..self }
    }

    /// Sets whether the summary and the diagnostics distinguish valid documents from broken ones,
    /// as they do by default. If not, a document is validated only for a column that needs it.
    pub fn validate(self, validates: bool) -> Extraction {
        Extraction { validates, ..self }
    }

    /// Returns each table's schema: its own columns, and then the kept ones. A kept column whose
    /// name is taken, in either case, gets the prefix `source_`.
    pub fn schemas(&self) -> Vec<SchemaRef> {
        self.build_schemas(&self.get_kept_schema())
    }

    /// Returns a function that computes the final value of [`Progress::files`]. It may walk
    /// directories, so call it on another thread.
    pub fn create_progress_counter(&self) -> Box<dyn FnOnce() -> u64 + Send> {
        match &self.input {
            ExtractionInput::Corpus(corpus) => Box::new(corpus.file_counter()),
            ExtractionInput::History(history) => {
                let commit_count = history.get_commit_count() as u64;
                Box::new(move || commit_count)
            }
        }
    }

    /// Checks that the run does not read the file at `output_path`.
    ///
    /// # Errors
    /// [`Error::OutputIsInput`], if it does.
    pub fn check_is_not_input(&self, output_path: &Path) -> Result<(), Error> {
        match &self.input {
            ExtractionInput::Corpus(corpus) => corpus.check_is_not_input(output_path),
            ExtractionInput::History(_) => Ok(()),
        }
    }

    /// Returns the kind of each table.
    pub fn kinds(&self) -> Vec<RecordKind> {
        self.extractor.tables().iter().map(|table| table.kind()).collect()
    }

    /// Gives `sink` record batches, none of them empty, each with the index of its table. It can be
    /// called again unless an input is a stream or a table in memory.
    ///
    /// # Errors
    /// As [`Corpus::run`].
    pub fn stream_arrow<E: From<Error>>(
        &self,
        sink: impl FnMut(usize, RecordBatch) -> Result<(), E>,
        observe: impl FnMut(Progress),
    ) -> Result<Summary, E> {
        self.stream_arrow_as(&self.schemas(), &|| {}, sink, observe)
    }

    /// Gives `sink` whole lines of JSON, each run of them with the index of its table. If
    /// `is_tagged`, each line starts with the key `record`, which has its kind.
    ///
    /// # Errors
    /// As [`Corpus::run`].
    pub fn stream_json_lines<E: From<Error>>(
        &self,
        is_tagged: bool,
        mut sink: impl FnMut(usize, &[u8]) -> Result<(), E>,
        observe: impl FnMut(Progress),
    ) -> Result<Summary, E> {
        let tables = self.extractor.tables().iter().zip(self.schemas());
        let layouts: Vec<_> =
            tables.map(|(table, schema)| JsonLayout::new(table, schema, is_tagged)).collect();
        let create_buffers = |kept_values: &RecordBatch, source_size| {
            layouts.iter().map(|layout| JsonRows::new(layout, kept_values, source_size)).collect()
        };
        self.run(create_buffers, &|| {}, |table, lines: Vec<u8>| sink(table, &lines), observe)
    }

    pub(super) fn get_kept_schema(&self) -> SchemaRef {
        match &self.input {
            ExtractionInput::Corpus(corpus) => corpus.passthrough_schema(),
            ExtractionInput::History(_) => Arc::new(Schema::empty()),
        }
    }

    pub(super) fn build_schemas(&self, kept_schema: &Schema) -> Vec<SchemaRef> {
        self.extractor.tables().iter().map(|table| build_schema(table, kept_schema)).collect()
    }

    /// As [`Extraction::stream_arrow`], in `schemas`. Each worker calls `background_work` before
    /// it fills a buffer.
    pub(super) fn stream_arrow_as<E: From<Error>>(
        &self,
        schemas: &[SchemaRef],
        background_work: &(dyn Fn() + Sync),
        sink: impl FnMut(usize, RecordBatch) -> Result<(), E>,
        observe: impl FnMut(Progress),
    ) -> Result<Summary, E> {
        let create_buffers = |kept_values: &RecordBatch, source_size| {
            let tables = self.extractor.tables().iter().zip(schemas);
            tables
                .map(|(table, schema)| ArrowRows::new(table, schema, kept_values, source_size))
                .collect()
        };
        self.run(create_buffers, background_work, sink, observe)
    }

    /// Has the workers fill the buffers that `create_buffers` returns for a batch, and gives `sink`
    /// their rows.
    fn run<B: RowBuffer, E: From<Error>>(
        &self,
        create_buffers: impl Fn(&RecordBatch, usize) -> Result<Vec<B>, Error> + Sync,
        background_work: &(dyn Fn() + Sync),
        mut sink: impl FnMut(usize, B::Rows) -> Result<(), E>,
        mut observe: impl FnMut(Progress),
    ) -> Result<Summary, E> {
        let corpus = match &self.input {
            ExtractionInput::Corpus(corpus) => corpus,
            ExtractionInput::History(history) => {
                let no_kept_values = KeptColumns::new(Vec::new(), Vec::new()).concatenate(&[])?;
                let buffers = create_buffers(&no_kept_values, 0)?;
                return self.run_history(history, buffers, background_work, sink, observe);
            }
        };
        let projects = match self.extractor.get_project_requirement() {
            ProjectRequirement::None => ProjectIndices::default(),
            ProjectRequirement::Paths => ProjectIndices::build(corpus, None)?,
            ProjectRequirement::Summaries => ProjectIndices::build(corpus, Some(&self.parser))?,
        };
        let work = |batch: Batch, emit: &mut Emit<_>| {
            let projects = projects.select_batch(&batch, corpus)?;
            let contents = batch.documents.iter().flat_map(|document| &document.content);
            let buffers =
                create_buffers(&batch.passthrough, contents.map(|content| content.size()).sum())?;
            background_work();
            self.extract_batch(batch, &projects, buffers, &mut |output| {
                emit(output)?;
                background_work();
                ControlFlow::Continue(())
            })
        };
        let (mut summary, mut file_count, mut last_path) = (Summary::default(), 0, None);
        corpus.run_streaming(work, |BatchOutput { rows, report }| {
            rows.into_iter().try_for_each(|(table, rows)| sink(table, rows))?;
            if let Some(report) = report {
                summary += &report.summary;
                for path in report.paths {
                    file_count += u64::from(last_path.replace(Arc::clone(&path)) != Some(path));
                }
                observe(Progress {
                    summary: &summary,
                    files: file_count,
                    diagnostics: &report.diagnostics,
                });
            }
            Ok::<(), E>(())
        })?;
        Ok(summary)
    }

    /// Fills `buffers` on the caller's thread, since a commit's blobs are parsed by any worker.
    fn run_history<B: RowBuffer, E: From<Error>>(
        &self,
        history: &History,
        mut buffers: Vec<B>,
        background_work: &(dyn Fn() + Sync),
        mut sink: impl FnMut(usize, B::Rows) -> Result<(), E>,
        mut observe: impl FnMut(Progress),
    ) -> Result<Summary, E> {
        let (mut summary, mut commit_count) = (Summary::default(), 0);
        let mut flush = |table: usize, buffer: &mut B| {
            buffer.take_rows()?.map_or(Ok(()), |rows| sink(table, rows))
        };
        history.run(&self.parser, background_work, |batch| {
            batch.visit_commits(|commit, files| {
                let mut result = Ok(());
                self.extractor.extract_changes(commit, files, |table, row| {
                    if result.is_ok() && buffers[table].push_row(row, 0) {
                        result = flush(table, &mut buffers[table]);
                    }
                });
                result
            })?;
            buffers.iter_mut().enumerate().try_for_each(|(table, buffer)| flush(table, buffer))?;
            summary += &batch.summary;
            commit_count += batch.get_commit_count() as u64;
            observe(Progress {
                summary: &summary,
                files: commit_count,
                diagnostics: &batch.diagnostics,
            });
            Ok::<(), E>(())
        })?;
        Ok(summary)
    }

    /// Fills `buffers` with the rows of `batch`. A buffer that becomes full goes to `emit`.
    fn extract_batch<B: RowBuffer>(
        &self,
        batch: Batch,
        projects: &BatchProjects,
        mut buffers: Vec<B>,
        emit: &mut Emit<Result<BatchOutput<B::Rows>, Error>>,
    ) -> Result<BatchOutput<B::Rows>, Error> {
        let (mut report, mut is_stopped) = (BatchReport::default(), false);
        let mut cell_imports = CellImports::default();
        for (document, kept_row) in batch.documents.into_iter().zip(batch.passthrough_rows) {
            let project = projects.find_project(&document.location, kept_row);
            self.extract_document(
                document,
                &mut cell_imports,
                &project,
                &mut report,
                &mut |table, row| {
                    if !is_stopped && buffers[table].push_row(row, kept_row) {
                        let rows = buffers[table]
                            .take_rows()
                            .map(|rows| Vec::from_iter(rows.map(|rows| (table, rows))));
                        is_stopped =
                            emit(rows.map(|rows| BatchOutput { rows, report: None })).is_break();
                    }
                },
            );
        }
        let mut rows = Vec::new();
        for (table, buffer) in buffers.iter_mut().enumerate() {
            rows.extend(buffer.take_rows()?.map(|rows| (table, rows)));
        }
        Ok(BatchOutput { rows, report: Some(report) })
    }

    fn extract_document(
        &self,
        Document { location, content }: Document,
        cell_imports: &mut CellImports,
        project: &DocumentProject,
        report: &mut BatchReport,
        emit_row: &mut dyn FnMut(usize, &[Value]),
    ) {
        report.paths.push(Arc::clone(&location.path));
        let search = self.extractor.get_search();
        let error = match content {
            Ok(content)
                if !self.validates
                    && search.is_some_and(|search| {
                        !search.needs_parse(&location, content.as_bytes())
                    }) =>
            {
                report.summary.add_source(content.size(), None);
                None
            }
            Ok(content) => {
                let parsed = content.parse(&self.parser);
                let source = SourceFile::new(&location, &parsed)
                    .with_preceding_imports(cell_imports.get(&location));
                let source = project.apply(source);
                self.extractor.extract(source.with_original_text(content.text(&parsed)), emit_row);
                if search.is_some() {
                    cell_imports.add(&location, &parsed);
                }
                let check_result = self.validates.then(|| parsed.check());
                report.summary.add_source(content.size(), check_result);
                check_result.and_then(|_| DocumentError::from_parsed(&parsed, &location))
            }
            Err(error) => {
                let status = if error.is_skip() { ReadStatus::Skipped } else { ReadStatus::Failed };
                self.extractor.extract_unread(&location, status(&error.to_string()), emit_row);
                report.summary.add_unread(&error);
                Some(DocumentError::Unread(error))
            }
        };
        report.diagnostics.extend(error.map(|error| DocumentDiagnostic { location, error }));
    }
}
