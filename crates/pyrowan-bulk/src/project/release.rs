//! One release of a package, read for its public API.

use pyrowan::Parser;
use pyrowan_project::{ApiChange, ApiEntry};

use super::indices::{FirstPass, ProjectFiles};
use crate::{
    error::Error,
    pipeline::{corpus::Corpus, summary::DocumentDiagnostic},
};

/// The modules of a directory, a wheel, an sdist or a single file.
///
/// ```
/// use pyrowan_bulk::{Corpus, Input, Options, Release};
///
/// let directory = tempfile::tempdir()?;
/// std::fs::write(directory.path().join("shop.py"), "def total(cart): pass\n")?;
///
/// let corpus = Corpus::open([Input::Path(directory.path().into())], Options::default())?;
/// let release = Release::read(&corpus, &pyrowan::Parser::new())?;
/// assert_eq!(release.list_api()[1].name, "shop.total");
/// # anyhow::Ok(())
/// ```
#[derive(Debug)]
pub struct Release {
    /// The files that were not read or not parsed whole. Their names may be missing from the API.
    pub diagnostics: Vec<DocumentDiagnostic>,
    files: ProjectFiles,
}

impl Release {
    /// Summarizes each module of `corpus`.
    ///
    /// # Errors
    /// If the run is cancelled, or `corpus` has several projects, as a directory of wheels does.
    pub fn read(corpus: &Corpus, parser: &Parser) -> Result<Release, Error> {
        let FirstPass { projects, diagnostics } = FirstPass::run(corpus, Some(parser))?;
        let mut projects: Vec<_> = projects.into_values().filter(has_module).collect();
        match projects.len() {
            count @ 2.. => Err(Error::SeveralProjects(count)),
            _ => Ok(Release { diagnostics, files: projects.pop().unwrap_or_default() }),
        }
    }

    /// Whether no module was read.
    pub fn is_empty(&self) -> bool {
        !has_module(&self.files)
    }

    /// Lists the public names.
    pub fn list_api(self) -> Vec<ApiEntry> {
        self.files.into_index().list_api()
    }

    /// Lists the changes from this release to `new`. Two single files are one module, and two
    /// package directories are one package, whatever they are called.
    pub fn compare_api(self, new: Release) -> Vec<ApiChange> {
        let (mut old, new) = (self.files, new.files);
        if !old.root_package.is_empty() && !new.root_package.is_empty() {
            old.root_package.clone_from(&new.root_package);
        }
        if let (Some(_), Some(path)) = (get_single_path(&old), get_single_path(&new)) {
            old.summaries =
                old.summaries.into_values().map(|summary| (path.to_owned(), summary)).collect();
            old.root_package.clone_from(&new.root_package);
        }
        old.into_index().compare_api(&new.into_index())
    }
}

fn has_module(files: &ProjectFiles) -> bool {
    files.summaries.values().any(Option::is_some)
}

/// Returns the name of the only file, if that is directly in the project's root.
fn get_single_path(files: &ProjectFiles) -> Option<&str> {
    let (path, _) = files.summaries.first_key_value()?;
    (files.summaries.len() == 1 && !path.contains('/')).then_some(path)
}
