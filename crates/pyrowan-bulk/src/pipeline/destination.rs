//! Where the tables of an extraction go, and in which format.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{self, Read, Write},
    mem::DropGuard,
    path::{Path, PathBuf, is_separator},
};

use flate2::{Compression, write::GzEncoder};
use parquet::errors::ParquetError;
use pyrowan_extract::RecordKind;

use super::{
    extraction::{Extraction, ExtractionInput},
    summary::{Progress, Summary},
};
use crate::{
    error::Error,
    format::{InputFormat, NameClass, strip_compression_suffix},
    output::{EncodingQueue, OutputFile, ParquetWriter, adapt_schema_to_parquet},
};

/// The format of an output table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    /// One JSON object on each line.
    Jsonl,
    /// Parquet, compressed with Snappy.
    Parquet,
}

impl TableFormat {
    fn get_extension(self) -> &'static str {
        match self {
            TableFormat::Jsonl => "jsonl",
            TableFormat::Parquet => "parquet",
        }
    }

    fn from_extension(extension: &OsStr) -> Option<TableFormat> {
        match extension.to_ascii_lowercase().to_str()? {
            "jsonl" | "ndjson" => Some(TableFormat::Jsonl),
            "parquet" | "pq" => Some(TableFormat::Parquet),
            _ => None,
        }
    }
}

impl Extraction {
    /// Writes all the tables to `output`. With several, each line has its kind under `record`.
    ///
    /// # Errors
    /// As [`Corpus::run`](crate::Corpus::run), or if writing fails, no input is found, or `format`
    /// is Parquet and there are several tables.
    pub fn write(
        &self,
        mut output: impl Write + Send,
        format: TableFormat,
        mut observe: impl FnMut(Progress),
    ) -> Result<Summary, Error> {
        self.write_tables(vec![&mut output], format, &mut observe)
    }

    /// Writes the tables to the file `path`, or to `KIND.jsonl` or `KIND.parquet` in a directory.
    ///
    /// `path` is a directory if it is one, or ends in a separator, or is new and has no extension.
    /// Without `format`, a file's extension decides, and a directory gets JSONL. JSONL is
    /// compressed if the name ends in `.gz`.
    ///
    /// The files appear together once they are complete. If inputs fail and there is not one row,
    /// none appears, so that a mistyped path does not replace a table with an empty one.
    ///
    /// # Errors
    /// As [`Extraction::write`], or if the format is ambiguous, or a file to be replaced is an
    /// input, is read-only or is not a table.
    pub fn save(
        &self,
        path: &Path,
        format: Option<TableFormat>,
        mut observe: impl FnMut(Progress),
    ) -> Result<Summary, Error> {
        let (kinds, is_new, has_format) = (self.kinds(), !path.exists(), format.is_some());
        let is_directory = path.is_dir()
            || path.to_string_lossy().ends_with(is_separator)
            || path.extension().is_none() && is_new;
        let format = if is_directory {
            format.unwrap_or(TableFormat::Jsonl)
        } else {
            resolve_file_format(path, format)?
        };
        let get_table_path =
            |kind: &RecordKind| path.join(kind.name()).with_extension(format.get_extension());
        let paths: Vec<PathBuf> = if is_directory {
            kinds.iter().map(get_table_path).collect()
        } else {
            vec![path.into()]
        };
        for path in &paths {
            self.check_is_not_input(path)?;
            if path.is_symlink() || path.extension().is_none() && !has_format {
                check_holds_table(path)?;
            }
        }

        // This removes a new directory only if it is still empty.
        let _remove_directory =
            DropGuard::new((), |()| drop((is_directory && is_new).then(|| fs::remove_dir(path))));
        if is_directory {
            fs::create_dir_all(path)?;
        }
        let mut files = paths.iter().map(OutputFile::create).collect::<io::Result<Vec<_>>>()?;
        let summary = if !is_directory && is_gzip(path) {
            let mut encoder = GzEncoder::new(&mut files[0], Compression::default());
            let summary = self.write(&mut encoder, format, observe)?;
            encoder.finish()?;
            summary
        } else {
            self.write_tables(
                files.iter_mut().map(|file| file as _).collect(),
                format,
                &mut observe,
            )?
        };
        if summary.failed == 0 || summary.sources() > 0 || kinds.contains(&RecordKind::Files) {
            OutputFile::commit_all(files)?;
        }
        Ok(summary)
    }

    /// Writes to `outputs`, which has one stream for each table, or one for all.
    fn write_tables(
        &self,
        mut outputs: Vec<&mut (dyn Write + Send)>,
        format: TableFormat,
        observe: &mut dyn FnMut(Progress),
    ) -> Result<Summary, Error> {
        let kinds = self.kinds();
        let is_shared = outputs.len() < kinds.len();
        let summary = match format {
            TableFormat::Jsonl => {
                let write = |table, lines: &[u8]| {
                    outputs[if is_shared { 0 } else { table }].write_all(lines).map_err(Error::from)
                };
                self.stream_json_lines(is_shared, write, observe)?
            }
            TableFormat::Parquet if is_shared => return Err(Error::SeveralKinds),
            TableFormat::Parquet => {
                let schemas =
                    self.build_schemas(&adapt_schema_to_parquet(&self.get_kept_schema())?);
                let queue = EncodingQueue::default();
                let writers = outputs.iter_mut().zip(&schemas);
                let writers = writers
                    .map(|(output, schema)| ParquetWriter::new(output, schema.clone(), &queue));
                let mut writers = writers.collect::<Result<Vec<_>, _>>().map_err(to_write_error)?;
                let write =
                    |table: usize, batch| writers[table].write_batch(batch).map_err(to_write_error);
                let summary =
                    self.stream_arrow_as(&schemas, &|| queue.run_encoders(), write, observe)?;
                writers.into_iter().try_for_each(ParquetWriter::finish).map_err(to_write_error)?;
                summary
            }
        };
        outputs.iter_mut().try_for_each(Write::flush)?;

        // A path that is not selected is still worth a row of `files`.
        let unselected_count =
            if kinds.contains(&RecordKind::Files) { 0 } else { summary.unselected_count };
        let has_input = matches!(self.input, ExtractionInput::History(_))
            || summary.sources() + summary.failed > 0
            || summary.skipped > summary.empty_count + unselected_count;
        if has_input { Ok(summary) } else { Err(Error::NoInput) }
    }
}

fn resolve_file_format(path: &Path, requested: Option<TableFormat>) -> Result<TableFormat, Error> {
    let uncompressed_path = if is_gzip(path) { path.with_extension("") } else { path.to_owned() };
    let implied =
        uncompressed_path.extension().map_or(Some(TableFormat::Jsonl), TableFormat::from_extension);
    let format = requested.or(implied).ok_or_else(|| Error::UnknownFormat(path.into()))?;
    // A table is not written under a name that implies something else, such as source.
    let name = uncompressed_path.as_os_str().as_encoded_bytes();
    let name_fits = match (format, NameClass::from_name(name)) {
        _ if strip_compression_suffix(name) != name => false,
        (_, NameClass::Unsupported) => false,
        (TableFormat::Jsonl, class) => matches!(class.get_format(), None | Some(InputFormat::Json)),
        (TableFormat::Parquet, class) => {
            matches!(class.get_format(), None | Some(InputFormat::Parquet)) && !is_gzip(path)
        }
    };
    match requested {
        _ if name_fits => Ok(format),
        Some(format) => {
            Err(Error::FormatConflict { path: path.into(), requested: format.get_extension() })
        }
        None => Err(Error::UnknownFormat(path.into())),
    }
}

/// Checks that the file at `path`, if there is one, has a table's name or a table's first bytes.
/// The name of a link says nothing about its target, and a name without an extension may be a
/// script's.
fn check_holds_table(path: &Path) -> Result<(), Error> {
    let Some(target) = fs::canonicalize(path).ok().filter(|target| target.is_file()) else {
        return Ok(());
    };
    // The shell has already opened, and truncated or not, what `/dev/stdout` leads to.
    if path.starts_with("/dev") || path.starts_with("/proc") {
        return Ok(());
    }
    let is_table = match NameClass::from_name(target.as_os_str().as_encoded_bytes()) {
        NameClass::Container(InputFormat::Json | InputFormat::Parquet) => true,
        NameClass::Unknown => {
            let mut head = Vec::new();
            File::open(target)?.take(4).read_to_end(&mut head)?;
            matches!(head[..], [] | [b'{', b'"', ..] | [b'P', b'A', b'R', b'1'] | [0x1f, 0x8b, ..])
        }
        _ => false,
    };
    if is_table { Ok(()) } else { Err(Error::OutputIsNotTable(path.into())) }
}

fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Unwraps an I/O error, so that a closed pipe or a full disk stays recognisable.
fn to_write_error(error: ParquetError) -> Error {
    Error::Write(match error {
        ParquetError::External(cause) => {
            cause.downcast::<io::Error>().map_or_else(io::Error::other, |error| *error)
        }
        error => io::Error::other(error),
    })
}
