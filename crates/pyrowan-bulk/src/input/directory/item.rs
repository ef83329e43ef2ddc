//! What a walk makes of one file, in the same way on disk and in a revision.

use std::{path::Path, sync::Arc};

use crate::{
    document::Document,
    format::{InputFormat, NameClass, strip_compression_suffix},
    input::{
        contents::FileContents,
        detection::{SHEBANG_LENGTH, detect_format, has_other_shebang, has_python_shebang},
        filter::{Selection, Selector, suggest_include},
        source::{Entry, InputFile, locate_path},
    },
    read_error::ReadError,
};

pub(super) enum WalkItem {
    Entry(Entry),
    /// A file of [`Selection::Container`].
    Container(InputFile),
    /// A file of [`Selection::Data`].
    Data(InputFile),
}

/// `Ok(None)` is a path that is no input, or a directory that has been entered.
pub(super) type VisitResult = Result<Option<WalkItem>, ReadError>;

impl WalkItem {
    pub(super) fn from_error(path: &Path, error: ReadError) -> WalkItem {
        WalkItem::Entry(Entry::Unread(Document::from_error(locate_path(path), error)))
    }
}

/// A regular file that a walk has found.
pub(super) struct FoundFile<'p> {
    /// It starts with the root as the user wrote it.
    pub(super) path: &'p Path,
    /// It is relative to the root.
    pub(super) relative_path: &'p Path,
    pub(super) size: u64,
    pub(super) contents: Arc<dyn FileContents>,
}

impl FoundFile<'_> {
    /// Completes `selection`, which is from the file's path, from its first bytes if necessary.
    pub(super) fn classify(self, selection: &Selection, selector: &Selector) -> VisitResult {
        let FoundFile { path, relative_path, size, contents } = self;
        let name = path.as_os_str().as_encoded_bytes();
        let format: InputFormat = match *selection {
            Selection::ReadIfScript
                if !has_python_shebang(&contents.read_head(SHEBANG_LENGTH)?) =>
            {
                return Ok(None);
            }
            Selection::Data(_) if path.to_str().is_none() => return Ok(None),
            _ if path.to_str().is_none() => return Err(ReadError::PathNotUtf8),
            Selection::Read(format) | Selection::Container(format) | Selection::Data(format) => {
                format
            }
            Selection::Exclude | Selection::Skip => return Err(suggest_include(path).into()),
            Selection::DetectUnlessOtherScript
                if has_other_shebang(&contents.read_head(SHEBANG_LENGTH)?) =>
            {
                return Err(suggest_include(path).into());
            }
            _ if NameClass::from_name(name) == NameClass::Unsupported => {
                return Err(ReadError::UnsupportedFormat);
            }
            _ => detect_format(&*contents, false, &selector.options)?,
        };
        let file = InputFile {
            location: locate_path(path).with_relative_length(relative_path.as_os_str().len()),
            size: (strip_compression_suffix(name) == name).then_some(size),
            is_selected_by_glob: format.is_archive() && selector.includes(relative_path),
            contents,
            format,
        };
        Ok(Some(match selection {
            Selection::Container(_) => WalkItem::Container(file),
            Selection::Data(_) => WalkItem::Data(file),
            _ => WalkItem::Entry(Entry::File(file)),
        }))
    }
}
