//! The input formats, and the file name suffixes that imply them.

use std::str::FromStr;

/// The format of a file or stream. Compression is detected separately, from the first bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// Python source.
    Python,
    /// A Jupyter notebook, read by code cell.
    Notebook,
    /// Markdown, read by code block.
    Markdown,
    /// A zip archive or wheel, read by member.
    Zip,
    /// A tar archive or sdist, read by member.
    Tar,
    /// A dataset of JSON objects: one on each line, or in an array.
    Json,
    /// A dataset of comma-separated values, with a header.
    Csv,
    /// A dataset of tab-separated values, with a header.
    Tsv,
    /// A Parquet dataset.
    Parquet,
    /// A dataset in Arrow's IPC file or stream format.
    Arrow,
}

/// Text that names no [`InputFormat`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown input format {0:?}; use python, ipynb, markdown, zip, tar, jsonl, json, csv, tsv, parquet or \
     arrow"
)]
pub struct UnknownInputFormat(String);

impl InputFormat {
    /// Whether a file of this format is itself source code.
    pub(crate) fn is_source(self) -> bool {
        matches!(self, InputFormat::Python | InputFormat::Notebook | InputFormat::Markdown)
    }

    pub(crate) fn is_archive(self) -> bool {
        matches!(self, InputFormat::Zip | InputFormat::Tar)
    }

    pub(crate) fn is_dataset(self) -> bool {
        !self.is_source() && !self.is_archive()
    }
}

/// Accepts `python`, `notebook`, and any suffix of a file name, such as `jsonl` or `tar.gz`.
impl FromStr for InputFormat {
    type Err = UnknownInputFormat;

    fn from_str(name: &str) -> Result<InputFormat, UnknownInputFormat> {
        match name {
            "python" => Some(InputFormat::Python),
            "notebook" => Some(InputFormat::Notebook),
            suffix => NameClass::from_name(format!("_.{suffix}").as_bytes()).get_format(),
        }
        .ok_or_else(|| UnknownInputFormat(name.to_owned()))
    }
}

/// What a file's name says about its contents.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NameClass {
    /// Python source or a notebook: `a.py`, `a.ipynb`.
    Source(InputFormat),
    /// An archive or a dataset's shard: `a.whl`, `a.parquet`, `a.json.gz`.
    Container(InputFormat),
    /// A format that datasets share with configuration and test data: `a.json`, `a.csv`.
    Data(InputFormat),
    /// Markdown, which in a directory or archive is an input only on request.
    Markdown,
    /// An archive or table that has no reader: `a.7z`, `a.orc`.
    Unsupported,
    /// A common suffix that scripts do not have: `a.html`, `a.po`. A directory walk does not open
    /// such a file to look for a shebang.
    NotScript,
    /// Any other name, which may be a script's: `manage`, `index.cgi`.
    Unknown,
}

impl NameClass {
    /// Classifies the last component of `name` by its suffix, in either case.
    pub(crate) fn from_name(name: &[u8]) -> NameClass {
        use InputFormat::{Arrow, Csv, Json, Notebook, Parquet, Python, Tar, Tsv, Zip};
        use NameClass::{Container, Data, NotScript, Source, Unknown, Unsupported};

        let stem = strip_compression_suffix(name);
        let is_compressed = stem.len() < name.len();
        let mut buffer = [0; 16];
        match get_lowercase_suffix(stem, &mut buffer) {
            "py" | "pyi" | "pyw" => Source(Python),
            "ipynb" => Source(Notebook),
            "whl" | "zip" | "egg" | "pyz" | "pyzw" | "pex" => Container(Zip),
            "tar" | "tgz" | "txz" | "tbz" | "tbz2" | "tzst" => Container(Tar),
            "jsonl" | "ndjson" => Container(Json),
            "json" if is_compressed => Container(Json),
            "parquet" | "pq" => Container(Parquet),
            "arrow" | "arrows" | "feather" | "ipc" => Container(Arrow),
            "md" | "markdown" | "mdx" | "qmd" | "rmd" => NameClass::Markdown,
            "json" => Data(Json),
            "csv" => Data(Csv),
            "tsv" => Data(Tsv),
            "7z" | "avro" | "br" | "lz" | "lz4" | "lzma" | "orc" | "rar" | "xlsx" => Unsupported,
            "a" | "bat" | "c" | "cc" | "cfg" | "class" | "cpp" | "crc" | "cs" | "css" | "dll"
            | "exe" | "gif" | "go" | "h" | "hpp" | "html" | "ico" | "ini" | "jar" | "java"
            | "jpeg" | "jpg" | "js" | "jsx" | "lock" | "map" | "mo" | "npy" | "o" | "pdf"
            | "png" | "po" | "pxd" | "pyc" | "pyd" | "pyo" | "pyx" | "rb" | "rs" | "rst"
            | "scss" | "so" | "sql" | "svg" | "toml" | "ts" | "tsx" | "ttf" | "txt" | "woff"
            | "woff2" | "xml" | "yaml" | "yml" => NotScript,
            "gitattributes" | "gitignore" | "ignore" => NotScript,
            // These are backup copies of a file beside them.
            "bak" | "orig" | "rej" => NotScript,
            _ if is_compressed || name.ends_with(b"~") => NotScript,
            _ => Unknown,
        }
    }

    pub(crate) fn get_format(self) -> Option<InputFormat> {
        match self {
            NameClass::Source(format) | NameClass::Container(format) | NameClass::Data(format) => {
                Some(format)
            }
            NameClass::Markdown => Some(InputFormat::Markdown),
            NameClass::Unsupported | NameClass::NotScript | NameClass::Unknown => None,
        }
    }
}

/// Returns `name` without a final `.gz`, `.zst`, `.xz` or `.bz2`.
pub(crate) fn strip_compression_suffix(name: &[u8]) -> &[u8] {
    match get_lowercase_suffix(name, &mut [0; 16]) {
        suffix @ ("gz" | "gzip" | "zst" | "zstd" | "xz" | "bz2") => {
            &name[..name.len() - suffix.len() - 1]
        }
        _ => name,
    }
}

/// Returns the text after the last dot of `name`, or `""` if it does not fit `buffer`.
fn get_lowercase_suffix<'b>(name: &[u8], buffer: &'b mut [u8; 16]) -> &'b str {
    let suffix = memchr::memrchr(b'.', name).map_or(&[][..], |dot_index| &name[dot_index + 1..]);
    let Some(lowercase) = buffer.get_mut(..suffix.len()) else { return "" };
    lowercase.copy_from_slice(suffix);
    lowercase.make_ascii_lowercase();
    str::from_utf8(lowercase).unwrap_or_default()
}
