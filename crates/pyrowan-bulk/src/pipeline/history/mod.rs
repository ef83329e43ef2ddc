//! The commits of a git repository, each with the parsed versions of the files that it changed.
//!
//! Workers parse blobs, whichever commit those are in, so one large commit uses every core. The
//! caller's thread receives a commit once the blobs before it are parsed.

mod blob_cache;
mod commit_diff;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use gix::{
    ObjectId,
    revision::{plumbing::Spec, walk::Sorting},
    traverse::commit::simple::CommitTimeOrder,
};
use pyrowan::Parser;
use pyrowan_extract::{Commit, FileChange, FileSnapshot, SourceFile, SourceLocation};

use self::{
    blob_cache::{Blob, BlobCache},
    commit_diff::{ChangedFile, diff_commit},
};
use super::{
    ordered_map::{IdleWork, group_by_size, map_ordered},
    summary::{DocumentDiagnostic, DocumentError, Summary},
};
use crate::{
    document::Document,
    error::Error,
    input::git::GitRepository,
    input::{Selector, task::read_documents},
    options::Options,
    read_error::{ReadError, SkipReason},
};

/// A range of commits, ready to run with [`Extraction::from_history`](crate::Extraction).
pub struct History {
    repository: GitRepository,
    /// The path as given, for messages.
    path: PathBuf,
    /// The directory within the repository that the run is limited to.
    prefix: PathBuf,
    /// Newest first.
    commit_ids: Vec<ObjectId>,
    /// The commits whose parents a shallow clone lacks.
    shallow_ids: Vec<ObjectId>,
    selector: Selector,
}

enum HistoryTask {
    Parse(Arc<Blob>),
    Compare(Commit, Vec<ChangedFile>),
    Report(Document),
}

/// What a group of tasks gave.
#[derive(Default)]
pub(crate) struct HistoryBatch {
    commits: Vec<(Commit, Vec<ChangedFile>)>,
    /// It counts blobs.
    pub(crate) summary: Summary,
    pub(crate) diagnostics: Vec<DocumentDiagnostic>,
}

impl History {
    /// Lists the commits of `range`, which is `A..B`, `A...B`, `A^!` or one revision with all its
    /// ancestors. `path` is a work tree, a bare repository, or a path within a work tree to which
    /// the run is then limited. Of `options`, the globs, the size limit, `no_ignore`, the threads
    /// and the cancellation apply.
    ///
    /// # Errors
    /// If `path` is in no repository, `range` is not valid there, or a glob is malformed.
    pub fn open(path: &Path, range: &str, options: Options) -> Result<History, Error> {
        let (repository, prefix) = GitRepository::discover(path)?;
        let listed = repository.with_handle(|handle| -> gix::Result<_> {
            let get_commit = |id| handle.find_object(id)?.peel_to_commit();
            let get_id = |id| -> gix::Result<_> { Ok(get_commit(id)?.id) };
            let get_parents = |id| -> gix::Result<Vec<_>> {
                Ok(get_commit(id)?.parent_ids().map(gix::Id::detach).collect())
            };
            let (tips, hidden) = match handle.rev_parse(range)?.detach() {
                Spec::Include(id) => (vec![get_id(id)?], vec![]),
                Spec::Exclude(_) => (vec![], vec![]),
                Spec::Range { from, to } => (vec![get_id(to)?], vec![get_id(from)?]),
                Spec::Merge { theirs, ours } => {
                    let (theirs, ours) = (get_id(theirs)?, get_id(ours)?);
                    let bases = handle.merge_bases_many(theirs, &[ours])?;
                    (vec![theirs, ours], bases.into_iter().map(gix::Id::detach).collect())
                }
                Spec::IncludeOnlyParents(id) => (get_parents(id)?, vec![]),
                Spec::ExcludeParents(id) => (vec![get_id(id)?], get_parents(id)?),
            };
            let walk = handle
                .rev_walk(tips)
                .with_hidden(hidden)
                .sorting(Sorting::ByCommitTime(CommitTimeOrder::NewestFirst));
            let commit_ids =
                walk.all()?.map(|commit| Ok(commit?.id)).collect::<gix::Result<_>>()?;
            let shallow_ids =
                handle.shallow_commits()?.iter().flat_map(|ids| ids.iter().copied()).collect();
            Ok((commit_ids, shallow_ids))
        });
        let (commit_ids, shallow_ids) = listed
            .map_err(|error| Error::from_git(path, format_args!("range {range:?}: {error}")))?;
        Ok(History {
            repository,
            path: path.into(),
            prefix,
            commit_ids,
            shallow_ids,
            selector: Selector::new(options)?,
        })
    }

    /// Returns the number of commits in the range, merges included.
    pub fn get_commit_count(&self) -> usize {
        self.commit_ids.len()
    }

    /// Parses each blob with `parser`, and gives `sink` the commits in order. Each worker calls
    /// `background_work` before a batch.
    pub(crate) fn run<E: From<Error>>(
        &self,
        parser: &Parser,
        background_work: &(dyn Fn() + Sync),
        mut sink: impl FnMut(HistoryBatch) -> Result<(), E>,
    ) -> Result<(), E> {
        let (options, mut cache) = (&self.selector.options, BlobCache::default());
        let commit_ids = self.commit_ids.iter().take_while(|_| !options.is_cancelled());
        let tasks = commit_ids.flat_map(move |&id| self.list_tasks(id, &mut cache));
        let get_size = |task: &HistoryTask| match task {
            HistoryTask::Parse(blob) => blob.size,
            HistoryTask::Compare(..) | HistoryTask::Report(_) => 1 << 10,
        };
        map_ordered(
            group_by_size(tasks, get_size),
            || options.get_thread_count(),
            IdleWork::NONE,
            |tasks, _emit| {
                background_work();
                self.run_tasks(tasks, parser)
            },
            |batch| sink(options.check_cancelled().map(|()| batch)?),
        )?;
        Ok(options.check_cancelled()?)
    }

    /// Returns the tasks of one commit: the blobs that are not cached, and then the comparison.
    fn list_tasks(&self, id: ObjectId, cache: &mut BlobCache) -> Vec<HistoryTask> {
        let mut new_blobs = Vec::new();
        let result = match self.shallow_ids.contains(&id) {
            true => Err(SkipReason::ShallowBoundary.into()),
            false => diff_commit(
                &self.repository,
                id,
                &self.prefix,
                &self.selector,
                cache,
                &mut new_blobs,
            ),
        };
        let last_task = match result {
            Ok((commit, files)) => HistoryTask::Compare(commit, files),
            Err(error) => {
                let location = SourceLocation::new(&format!("{}@{id}", self.path.display()));
                HistoryTask::Report(Document::from_error(location, error))
            }
        };
        new_blobs.into_iter().map(HistoryTask::Parse).chain([last_task]).collect()
    }

    fn run_tasks(&self, tasks: Vec<HistoryTask>, parser: &Parser) -> HistoryBatch {
        let mut batch = HistoryBatch::default();
        for task in tasks {
            match task {
                HistoryTask::Parse(blob) => {
                    _ = blob.snapshot.set(self.parse_blob(&blob, parser, &mut batch))
                }
                HistoryTask::Compare(commit, files) => batch.commits.push((commit, files)),
                HistoryTask::Report(document) => batch.add_unread(document),
            }
        }
        batch
    }

    /// Returns the definitions in `blob`, or `None` if some of it cannot be read.
    fn parse_blob(
        &self,
        blob: &Blob,
        parser: &Parser,
        batch: &mut HistoryBatch,
    ) -> Option<FileSnapshot> {
        let options = &self.selector.options;
        let bytes = blob.read(&self.repository, options).transpose();
        let (mut snapshot, mut is_complete) = (FileSnapshot::default(), true);
        for document in bytes
            .into_iter()
            .flat_map(|bytes| read_documents(blob.location.clone(), blob.format, bytes, options))
        {
            match &document.content {
                Ok(content) => {
                    let parsed = content.parse(parser);
                    snapshot.add_source(
                        SourceFile::new(&document.location, &parsed)
                            .with_original_text(content.text(&parsed)),
                    );
                    batch.summary.add_source(content.size(), Some(parsed.check()));
                }
                Err(error) => {
                    is_complete &= error.is_skip();
                    batch.add_unread(document);
                }
            }
        }
        is_complete.then_some(snapshot)
    }
}

impl HistoryBatch {
    /// Calls `visit` with each commit and its files. A file of which either version could not be
    /// read is left out, since all its definitions would seem added or removed.
    pub(crate) fn visit_commits<E>(
        &self,
        mut visit: impl FnMut(&Commit, &[FileChange]) -> Result<(), E>,
    ) -> Result<(), E> {
        let empty = FileSnapshot::default();
        for (commit, files) in &self.commits {
            let changes = files.iter().filter_map(|ChangedFile { path, before, after }| {
                let [before, after] = [before, after].map(|blob| match blob {
                    Some(blob) => {
                        blob.snapshot.get().expect("a blob's task precedes its commit's").as_ref()
                    }
                    None => Some(&empty),
                });
                Some(FileChange { path, before: before?, after: after? })
            });
            visit(commit, &changes.collect::<Vec<_>>())?;
        }
        Ok(())
    }

    pub(crate) fn get_commit_count(&self) -> usize {
        self.commits.len()
    }

    fn add_unread(&mut self, Document { location, content }: Document) {
        let error: Option<ReadError> = content.err();
        self.diagnostics.extend(error.map(|error| {
            self.summary.add_unread(&error);
            DocumentDiagnostic { location, error: DocumentError::Unread(error) }
        }));
    }
}
