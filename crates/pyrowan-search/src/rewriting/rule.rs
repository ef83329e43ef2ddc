//! A pattern with its replacement, and the imports that go with it.

use pyrowan_edit::ImportedName;

use super::template::Template;
use crate::{error::PatternError, metavariables::ParsedCode, pattern::Pattern};

/// A pattern, its replacement, and what to do about imports in a file where it applies.
///
/// ```
/// use pyrowan::{Pattern, Rule};
///
/// let rule = Rule::new(Pattern::new("os.getcwd()")?, "Path.cwd()")?
///     .add_import("from pathlib import Path")?
///     .remove_unused_imports(true);
/// let parsed = pyrowan::parse("import os\nprint(os.getcwd())\n");
/// assert_eq!(parsed.apply_rules(&[rule]).text(), "from pathlib import Path\nprint(Path.cwd())\n");
/// # Ok::<(), pyrowan::PatternError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rule {
    pub(super) pattern: Pattern,
    pub(super) template: Template,
    pub(super) import_statements: Vec<String>,
    pub(super) imported_names: Vec<ImportedName>,
    pub(super) removes_unused_imports: bool,
}

impl Rule {
    /// Creates a rule that replaces each match of `pattern` with `replacement`, which is Python
    /// with the pattern's metavariables. An empty `replacement` deletes the match.
    ///
    /// # Errors
    /// If `replacement` is not Python, or has a metavariable that `pattern` does not capture.
    pub fn new(pattern: Pattern, replacement: &str) -> Result<Rule, PatternError> {
        Ok(Rule {
            template: Template::compile(&pattern, replacement, true)?,
            ..Rule::from(pattern)
        })
    }

    /// Adds `statement`, such as `"import re"`, to each file in which the rule rewrites a match.
    ///
    /// # Errors
    /// If `statement` is not an import statement.
    pub fn add_import(mut self, statement: &str) -> Result<Rule, PatternError> {
        let not_an_import = || PatternError::NotAnImport(statement.into());
        let code = ParsedCode::parse(statement)
            .ok()
            .filter(|code| code.metavariables.is_empty())
            .ok_or_else(not_an_import)?;
        let imports: Option<Vec<_>> =
            code.get_roots().into_iter().map(ImportedName::collect).collect();
        let imports = imports.filter(|imports| !imports.is_empty()).ok_or_else(not_an_import)?;
        self.imported_names.extend(imports.into_iter().flatten().map(|(name, _)| name));
        self.import_statements.push(statement.into());
        Ok(self)
    }

    /// Sets whether to remove the imports that were used before the rewrite, and are not after it.
    pub fn remove_unused_imports(self, removes_unused_imports: bool) -> Rule {
        Rule { removes_unused_imports, ..self }
    }

    /// Returns its pattern.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }
}

/// A rule with an empty replacement, for a function to supply the code.
impl From<Pattern> for Rule {
    fn from(pattern: Pattern) -> Rule {
        let (template, import_statements, imported_names) = Default::default();
        Rule { pattern, template, import_statements, imported_names, removes_unused_imports: false }
    }
}
