//! The project in which a file's imports and names are resolved.

use std::cell::OnceCell;

use pyrowan_project::{ModuleSummary, ProjectIndex, Resolver};

use crate::source::SourceFile;

/// Creates a file's resolver when it is first needed.
pub(crate) struct LazyResolver<'a> {
    source: SourceFile<'a>,
    /// The project of a file that was given none.
    own_project: OnceCell<ProjectIndex>,
    resolver: OnceCell<Option<Resolver<'a>>>,
}

impl<'a> LazyResolver<'a> {
    pub(crate) fn new(source: SourceFile<'a>) -> LazyResolver<'a> {
        LazyResolver { source, own_project: OnceCell::new(), resolver: OnceCell::new() }
    }

    pub(crate) fn get(&'a self) -> Option<&'a Resolver<'a>> {
        let SourceFile { parsed, project_file, module, .. } = self.source;
        let index_alone = || {
            let path = module.unwrap_or("__main__").replace('.', "/")
                + if self.source.is_package() { "/__init__.py" } else { ".py" };
            let files = [(path.clone(), Some(ModuleSummary::new(parsed)))];
            self.own_project.get_or_init(|| ProjectIndex::new("", files)).get_file(&path)
        };
        self.resolver
            .get_or_init(|| Some(project_file.or_else(index_alone)?.resolver(parsed)))
            .as_ref()
    }
}
