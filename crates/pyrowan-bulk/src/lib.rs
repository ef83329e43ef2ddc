//! Directories, archives, notebooks and datasets of Python source, processed in parallel.
//!
//! A [`Corpus`] turns [`Input`]s into [`Document`]s, gives them to workers a [`Batch`] at a time,
//! and delivers the results in order. An input that is not read is a document too, which holds a
//! [`ReadError`]. An [`OutputFile`] appears only when it is complete.
//!
//! An [`Extraction`] runs on a corpus, and produces tables of records as Arrow, JSONL or Parquet.
//!
//! ```
//! use pyrowan_bulk::{Content, Corpus, Input, Options};
//!
//! let directory = tempfile::tempdir()?;
//! std::fs::write(directory.path().join("a.py"), "import os\n")?;
//!
//! let corpus = Corpus::open([Input::Path(directory.path().into())], Options::default())?;
//! let mut total_size = 0;
//! corpus.run(
//!     |batch| batch.documents.iter().flat_map(|document| &document.content).map(Content::size).sum(),
//!     |size: usize| {
//!         total_size += size;
//!         anyhow::Ok(())
//!     },
//! )?;
//! assert_eq!(total_size, 10);
//! # anyhow::Ok(())
//! ```

mod document;
mod error;
mod format;
mod input;
mod json;
mod lock;
mod notebook;
mod options;
mod output;
mod pipeline;
mod project;
mod read_error;
mod rewrite;

pub use pyrowan_extract::SourceLocation;

pub use crate::{
    document::{Content, Document},
    error::Error,
    format::{InputFormat, UnknownInputFormat},
    input::{
        Input,
        arrow_ffi::{ImportError, import_arrow_batch, import_arrow_stream},
        dataset::kept::holds_json,
        read_source,
    },
    options::{Options, Passthrough, TextFormat},
    output::{OutputFile, escape_controls_in_json, format_kept_values, is_control_character},
    pipeline::{
        corpus::{Batch, Corpus},
        destination::TableFormat,
        extraction::Extraction,
        history::History,
        summary::{DocumentDiagnostic, DocumentError, Progress, Summary},
    },
    project::Release,
    read_error::{ReadError, SkipReason},
    rewrite::{FileRewrite, FileRewriter, RewriteFileError, SkippedRewrite, TextChange},
};
