//! Which members of an archive are inputs, in the same way for each archive format.

use std::{collections::HashSet, fmt::Display, path::Path};

use pyrowan_extract::SourceLocation;

use crate::{
    format::{InputFormat, strip_compression_suffix},
    input::{
        detection::{has_other_shebang, has_python_shebang},
        filter::{
            ENVIRONMENT_DIRECTORIES, ENVIRONMENT_MARKERS, Selection, Selector,
            VERSION_CONTROL_DIRECTORIES, suggest_include,
        },
        module_names::{ModuleNamer, normalize_path},
        source::{InputFile, escape_name},
        task::LoadTask,
    },
    read_error::{ReadError, SkipReason},
};

/// No file system has longer paths, and matching a path's ancestors is quadratic in its length.
const MAX_NAME_LENGTH: usize = 4096;

/// The name of a member.
pub(super) struct MemberName {
    /// The name as stored, with each byte that is not UTF-8 written as `\xff`.
    pub(super) displayed: String,
    /// The name with `/` for each `\`, and without a leading `/` or `./`.
    pub(super) path: String,
    is_utf8: bool,
}

impl MemberName {
    pub(super) fn new(bytes: &[u8]) -> MemberName {
        MemberName {
            displayed: escape_name(bytes),
            path: normalize_path(&String::from_utf8_lossy(bytes)),
            is_utf8: str::from_utf8(bytes).is_ok(),
        }
    }

    /// Iterates over the directories above the member, outermost first, each as its path with the
    /// final `/`, and its name.
    pub(super) fn iterate_directories(&self) -> impl Iterator<Item = (&str, &str)> {
        let separators = self.path.match_indices('/').map(|(offset, _)| offset);
        separators.take_while(|&offset| offset <= MAX_NAME_LENGTH).map(|offset| {
            (&self.path[..=offset], self.path[..offset].rsplit('/').next().unwrap_or_default())
        })
    }
}

/// Selects the members of one archive, and skips each virtual environment in it as a whole.
pub(super) struct MemberSelector<'c> {
    pub(super) archive: SourceLocation,
    pub(super) selector: &'c Selector,
    applies_include: bool,
    /// The directories that have one of the `ENVIRONMENT_MARKERS`.
    environments: HashSet<String>,
    reported_environments: HashSet<String>,
    module_namer: ModuleNamer,
}

impl<'c> MemberSelector<'c> {
    pub(super) fn new(file: &InputFile, selector: &'c Selector) -> MemberSelector<'c> {
        MemberSelector {
            archive: file.location.clone(),
            selector,
            applies_include: !file.is_selected_by_glob,
            environments: HashSet::new(),
            reported_environments: HashSet::new(),
            module_namer: ModuleNamer::default(),
        }
    }

    /// Records the environment or the package that the member `name` marks, if any.
    pub(super) fn record_marker(&mut self, name: &MemberName) {
        self.module_namer.add_member(&name.path);
        let mut parent_length = 0;
        for component in name.path.split('/') {
            if parent_length > 0 && ENVIRONMENT_MARKERS.contains(&component) {
                self.environments.insert(name.path[..parent_length].to_owned());
                return;
            }
            parent_length += component.len() + 1;
        }
    }

    /// Returns the format of the member `name`, or `None` if it is no input. `read_head` returns
    /// its first bytes, and is called only if the name does not decide.
    pub(super) fn select_member(
        &self,
        name: &MemberName,
        read_head: impl FnOnce() -> Vec<u8>,
    ) -> Option<Result<InputFormat, ReadError>> {
        if name.path.len() > MAX_NAME_LENGTH {
            return Some(Err(to_archive_error(format_args!(
                "a name is over {MAX_NAME_LENGTH} bytes long"
            ))));
        }
        let path = Path::new(&name.path);
        if name.iterate_directories().any(|(_, name)| VERSION_CONTROL_DIRECTORIES.contains(&name)) {
            return None;
        }
        let is_compressed = strip_compression_suffix(name.path.as_bytes()).len() < name.path.len();
        let format = match self.selector.select_file(path, self.applies_include) {
            Selection::Exclude | Selection::Data(_) => return None,
            Selection::Read(format) if format.is_source() && !is_compressed => format,
            // `input_format` is the archive's own format, so it does not apply to a member.
            Selection::Read(_) if !name.path.rsplit('/').next()?.contains('.') => {
                has_python_shebang(&read_head()).then_some(InputFormat::Python)?
            }
            Selection::Read(_) | Selection::Container(_) => {
                return Some(Err(SkipReason::Nested.into()));
            }
            Selection::ReadIfScript => {
                has_python_shebang(&read_head()).then_some(InputFormat::Python)?
            }
            Selection::Detect => InputFormat::Python,
            Selection::DetectUnlessOtherScript if !has_other_shebang(&read_head()) => {
                InputFormat::Python
            }
            Selection::DetectUnlessOtherScript | Selection::Skip => {
                return Some(Err(suggest_include(path).into()));
            }
        };
        Some(if name.is_utf8 { Ok(format) } else { Err(ReadError::PathNotUtf8) })
    }

    /// Returns the task that `create_task` makes for the member `name`. If the member is in an
    /// environment, it returns a task that reports the environment the first time, and then `None`.
    pub(super) fn skip_environment_or(
        &mut self,
        name: &MemberName,
        create_task: impl FnOnce(SourceLocation) -> LoadTask<'c>,
    ) -> Option<LoadTask<'c>> {
        let environment = name.iterate_directories().find(|(path, name)| {
            ENVIRONMENT_DIRECTORIES.contains(name) || self.environments.contains(*path)
        });
        match environment.filter(|_| !self.selector.options.no_ignore) {
            None => {
                let mut location = self.archive.with_member(&name.displayed);
                self.module_namer.name_module(&mut location, |_| false);
                Some(create_task(location))
            }
            Some((path, _)) => self.reported_environments.insert(path.to_owned()).then(|| {
                LoadTask::from_error(
                    self.archive.with_member(path.trim_suffix('/')),
                    SkipReason::Environment,
                )
            }),
        }
    }
}

pub(super) fn to_archive_error(cause: impl Display) -> ReadError {
    ReadError::from_malformed("archive", cause)
}
