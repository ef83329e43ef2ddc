//! Which files of a directory or archive are inputs, by their paths.

use std::{ffi::OsStr, path::Path};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::{
    error::Error,
    format::{InputFormat, NameClass, strip_compression_suffix},
    options::Options,
    read_error::SkipReason,
};

/// Directories that hold a version control system's own files, and are never inputs.
pub(crate) const VERSION_CONTROL_DIRECTORIES: [&str; 4] = [".git", ".hg", ".jj", ".svn"];
/// Hidden directories that hold copies of code. Others, such as `.github`, hold a project's own.
pub(crate) const ENVIRONMENT_DIRECTORIES: [&str; 5] =
    [".eggs", ".ipynb_checkpoints", ".nox", ".tox", ".venv"];
/// A directory with an entry of one of these names is a virtual or conda environment.
pub(crate) const ENVIRONMENT_MARKERS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];

/// The options of a run, with their globs compiled.
pub(crate) struct Selector {
    pub(crate) options: Options,
    include: Gitignore,
    /// The include globs that spell out the end of a name: `*.whl`, `SConstruct`.
    include_by_suffix: Gitignore,
    /// The include globs that end in one star: `bin/*`, `part-*`.
    include_by_wildcard: Gitignore,
    /// Whether an include glob is for archives or datasets, and so excludes all other archives.
    has_container_glob: bool,
    exclude: Gitignore,
}

/// What to do with a file, as far as its path tells.
pub(crate) enum Selection {
    /// It is no input, and has no document.
    Exclude,
    Read(InputFormat),
    /// A glob names it, and its contents give its format.
    Detect,
    /// A wildcard matches it, so it is read unless it has another language's shebang.
    DetectUnlessOtherScript,
    /// It is an input if it has a Python shebang.
    ReadIfScript,
    /// It is read if the directory has no Python source, and is skipped otherwise.
    Container(InputFormat),
    /// It is an input only if the directory has no Python source.
    Data(InputFormat),
    /// A wildcard matches it, but its suffix is of no input format.
    Skip,
}

impl Selector {
    pub(crate) fn new(options: Options) -> Result<Selector, Error> {
        let include = || options.include.iter();
        let is_wildcard = |glob: &&String| glob.ends_with('*') && !glob.ends_with("**");
        let is_for_containers = |glob: &String| {
            matches!(
                NameClass::from_name(glob.as_bytes()),
                NameClass::Container(_) | NameClass::Data(_)
            )
        };
        Ok(Selector {
            include: compile_globs(include())?,
            include_by_suffix: compile_globs(include().filter(|glob| !glob.ends_with('*')))?,
            include_by_wildcard: compile_globs(include().filter(is_wildcard))?,
            has_container_glob: include().any(is_for_containers),
            exclude: compile_globs(&options.exclude)?,
            options,
        })
    }

    /// Selects the file at `path`, which is relative to the directory or archive that was named.
    /// The include globs are disregarded unless `uses_include_globs`.
    pub(crate) fn select_file(&self, path: &Path, uses_include_globs: bool) -> Selection {
        let name = path.file_name().map_or(&[][..], OsStr::as_encoded_bytes);
        let class = NameClass::from_name(name);
        let has_globs = uses_include_globs && !self.include.is_empty();
        if class == NameClass::NotScript && !has_globs
            || is_sidecar(name)
            || matches_path_or_ancestor(&self.exclude, path)
        {
            return Selection::Exclude;
        }
        let is_included = !has_globs || self.includes(path);
        let matches = |globs: &Gitignore| has_globs && globs.matched(path, false).is_ignore();
        let (is_suffix_match, is_wildcard_match) =
            (matches(&self.include_by_suffix), matches(&self.include_by_wildcard));
        let input_format = self.options.input_format;
        let has_no_suffix = || !strip_compression_suffix(name).contains(&b'.');
        match class {
            // The globs then select among its members.
            NameClass::Container(format)
                if !is_included && format.is_archive() && !self.has_container_glob =>
            {
                Selection::Container(format)
            }
            _ if !is_included => Selection::Exclude,
            NameClass::Source(format) => Selection::Read(format),
            NameClass::Container(format) | NameClass::Data(format)
                if is_suffix_match || input_format == Some(format) =>
            {
                Selection::Read(format)
            }
            NameClass::Container(format) if is_wildcard_match => Selection::Read(format),
            NameClass::Container(format) => Selection::Container(format),
            NameClass::Data(_) if is_wildcard_match => Selection::Skip,
            NameClass::Data(format) => Selection::Data(format),
            NameClass::Markdown
                if is_suffix_match || input_format == Some(InputFormat::Markdown) =>
            {
                Selection::Read(InputFormat::Markdown)
            }
            _ if is_suffix_match => input_format.map_or(Selection::Detect, Selection::Read),
            // Spark and Hadoop put markers such as `_SUCCESS` beside a dataset's shards.
            _ if let Some(format) = input_format
                && !format.is_source()
                && has_no_suffix()
                && !name.starts_with(b"_") =>
            {
                Selection::Read(format)
            }
            _ if is_wildcard_match && has_no_suffix() => Selection::DetectUnlessOtherScript,
            NameClass::Unknown => Selection::ReadIfScript,
            _ if is_wildcard_match => Selection::Skip,
            _ => Selection::Exclude,
        }
    }

    /// Whether the include globs match `path` or a directory above it.
    pub(crate) fn includes(&self, path: &Path) -> bool {
        self.include.num_ignores() == 0 || matches_path_or_ancestor(&self.include, path)
    }

    /// Whether an include glob spells out the end of the file name of `path`.
    pub(crate) fn includes_by_suffix(&self, path: &Path) -> bool {
        path.file_name().is_some_and(|name| self.include_by_suffix.matched(name, false).is_ignore())
    }

    pub(crate) fn excludes_directory(&self, path: &Path) -> bool {
        self.exclude.matched(path, true).is_ignore()
    }
}

/// Returns the reason to skip the file at `path`, with the include glob that would select it.
pub(crate) fn suggest_include(path: &Path) -> SkipReason {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = strip_compression_suffix(name.as_bytes());
    SkipReason::OtherFormat(match stem.iter().rposition(|&byte| byte == b'.') {
        Some(dot_index) => format!("*{}", &name[dot_index..]),
        None => name.into_owned(),
    })
}

/// Whether `name` only repeats the name of a file beside it: `._a.py` holds attributes for macOS,
/// and `.#a.py` is a lock of Emacs.
fn is_sidecar(name: &[u8]) -> bool {
    matches!(name, [b'.', b'_' | b'#', ..])
}

fn compile_globs<'g>(globs: impl IntoIterator<Item = &'g String>) -> Result<Gitignore, Error> {
    let mut builder = GitignoreBuilder::new(".");
    builder.allow_unclosed_class(false);
    for glob in globs {
        // In an ignore file `./src` matches nothing, and `/src` has the intended meaning.
        let anchored = glob.strip_prefix('.').filter(|rest| rest.starts_with('/'));
        builder.add_line(None, anchored.unwrap_or(glob))?;
    }
    Ok(builder.build()?)
}

fn matches_path_or_ancestor(globs: &Gitignore, file_path: &Path) -> bool {
    let paths =
        file_path.ancestors().take_while(|path| !globs.is_empty() && path.parent().is_some());
    let mut matches = paths.enumerate().map(|(level, path)| globs.matched(path, level > 0));
    matches.find(|result| !result.is_none()).is_some_and(|result| result.is_ignore())
}
