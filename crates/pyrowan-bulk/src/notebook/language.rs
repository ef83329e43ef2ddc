//! The language that the metadata of a notebook or a cell states.
//!
//! Tools write values of any type there, so a value of an unexpected type is ignored.

use std::collections::HashMap;

use serde_json::value::RawValue;

use crate::{json::JsonString, read_error::ReadError};

const DATABRICKS_KEY: &str = "application/vnd.databricks.v1+notebook";

/// The keys of a notebook's language in its metadata, in order of precedence.
const NOTEBOOK_LANGUAGE_PATHS: [&[&str]; 5] = [
    &[DATABRICKS_KEY, "language"],
    &["kernelspec", "language"],
    &["language_info", "name"],
    &["language"],
    &["language", "name"],
];

/// The keys of the language that a cell runs in, for Snowflake and Azure Data Studio, Synapse and
/// Fabric, and Polyglot Notebooks.
const CELL_LANGUAGE_PATHS: [&[&str]; 5] = [
    &["language"],
    &["language", "name"],
    &["microsoft", "language"],
    &["dotnet_interactive", "language"],
    &["polyglot_notebook", "kernelName"],
];

/// The kernels of other languages, by their usual names without a version. Any other name may be
/// that of a Python environment.
const KERNEL_LANGUAGES: &[(&str, &str)] = &[
    (".net-csharp", "C#"),
    (".net-fsharp", "F#"),
    ("bash", "bash"),
    ("deno", "typescript"),
    ("gophernotes", "go"),
    ("ir", "R"),
    ("java", "java"),
    ("javascript", "javascript"),
    ("julia", "julia"),
    ("kotlin", "kotlin"),
    ("matlab", "matlab"),
    ("octave", "octave"),
    ("rust", "rust"),
    ("scala", "scala"),
    ("sparkkernel", "scala"),
    ("sparkrkernel", "R"),
    ("xcpp", "C++"),
];

/// Fails if `language` is another than Python. Code that states no language is taken for Python.
pub(super) fn require_python(language: Option<&str>) -> Result<(), ReadError> {
    let is_python =
        |name: &str| name == "py" || name.contains("python") || name.contains("pyspark");
    let other_language =
        language.filter(|name| !name.is_empty() && !is_python(&name.to_lowercase()));
    other_language.map_or(Ok(()), |name| Err(ReadError::Language(name.to_owned())))
}

/// The `metadata` object of a notebook or a cell, with its values unparsed.
#[derive(Default)]
pub(super) struct Metadata<'j>(HashMap<String, &'j RawValue>);

impl<'j> Metadata<'j> {
    pub(super) fn parse(json: Option<&'j RawValue>) -> Metadata<'j> {
        Metadata(json.and_then(|json| serde_json::from_str(json.get()).ok()).unwrap_or_default())
    }

    pub(super) fn is_databricks(&self) -> bool {
        self.0.contains_key(DATABRICKS_KEY)
    }

    pub(super) fn find_notebook_language(&self) -> Option<String> {
        NOTEBOOK_LANGUAGE_PATHS.iter().find_map(|path| self.get_string(path)).or_else(|| {
            let kernel_name = self.get_string(&["kernelspec", "name"])?;
            let is_version =
                |character: char| character.is_ascii_digit() || "-_.".contains(character);
            let kernel_name = kernel_name.trim_end_matches(is_version);
            let (_, language) = KERNEL_LANGUAGES.iter().find(|(name, _)| *name == kernel_name)?;
            Some(language.to_string())
        })
    }

    /// Returns the language that a cell runs in, if it overrides `notebook_language`.
    pub(super) fn find_cell_language(&self, notebook_language: Option<&str>) -> Option<String> {
        match notebook_language {
            // In Script of Scripts, each cell names its kernel.
            Some("sos") => self.get_string(&["kernel"]),
            _ => CELL_LANGUAGE_PATHS.iter().find_map(|path| self.get_string(path)),
        }
    }

    /// Returns the language that VS Code highlights a cell in. `plaintext` is its tag for a cell
    /// whose language it did not know.
    pub(super) fn find_editor_language(&self) -> Option<String> {
        self.get_string(&["vscode", "languageId"]).filter(|language| language != "plaintext")
    }

    /// Returns the string under the nested keys of `path`, unless it is empty.
    fn get_string(&self, path: &[&str]) -> Option<String> {
        match path {
            [key] => JsonString::parse(self.0.get(*key)?.get()).filter(|value| !value.is_empty()),
            [key, rest @ ..] => Metadata::parse(Some(self.0.get(*key)?)).get_string(rest),
            [] => None,
        }
    }
}
