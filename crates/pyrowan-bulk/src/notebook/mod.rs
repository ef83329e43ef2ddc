//! The code cells of a Jupyter notebook, in nbformat 3 or 4.

mod language;
mod magics;
mod mask;
mod prompts;
mod scan;
mod wrappers;

use std::cell::LazyCell;

use pyrowan_extract::SourceLocation;
use serde::Deserialize;
use serde_json::value::RawValue;

use self::language::{Metadata, require_python};
use crate::{
    document::{Content, Document},
    json::{JsonString, mask_non_finite, strip_bom},
    read_error::ReadError,
};

/// Returns a document for each code cell of the notebook in `json`, or else one for the notebook
/// that says why there are none. A cell of more than `max_size` bytes is an error.
pub(crate) fn read_cells(location: SourceLocation, json: &[u8], max_size: usize) -> Vec<Document> {
    try_read_cells(&location, json, max_size)
        .unwrap_or_else(|error| vec![Document::from_error(location, error)])
}

fn try_read_cells(
    location: &SourceLocation,
    json: &[u8],
    max_size: usize,
) -> Result<Vec<Document>, ReadError> {
    let json = strip_bom(json);
    let standard_json = LazyCell::new(|| mask_non_finite(json));
    let Notebook { metadata, cells, worksheets } = serde_json::from_slice(json)
        .or_else(|_| serde_json::from_slice(&standard_json))
        .map_err(|error| ReadError::from_malformed("notebook", error))?;
    let cells = cells
        .or_else(|| Some(worksheets?.into_iter().flat_map(|worksheet| worksheet.cells).collect()))
        .ok_or_else(|| ReadError::from_malformed("notebook", "it has no list of cells"))?;
    let metadata = Metadata::parse(metadata);
    let (language, is_databricks) = (metadata.find_notebook_language(), metadata.is_databricks());
    let documents: Vec<Document> = (0..)
        .zip(cells)
        .filter(|(_, cell)| cell.cell_type == "code")
        .map(|(index, cell)| {
            let content = cell.read_content(language.as_deref(), is_databricks);
            Document::new(location.with_cell(index), content, max_size)
        })
        .collect();
    if documents.iter().all(|document| document.content.is_err()) {
        require_python(language.as_deref())?;
    }
    if documents.is_empty() { Err(ReadError::Empty) } else { Ok(documents) }
}

#[derive(Deserialize)]
struct Notebook<'j> {
    #[serde(borrow)]
    metadata: Option<&'j RawValue>,
    #[serde(borrow)]
    cells: Option<Vec<Cell<'j>>>,
    #[serde(borrow)]
    worksheets: Option<Vec<Worksheet<'j>>>,
}

#[derive(Deserialize)]
struct Worksheet<'j> {
    #[serde(borrow)]
    cells: Vec<Cell<'j>>,
}

#[derive(Deserialize)]
struct Cell<'j> {
    cell_type: String,
    #[serde(borrow)]
    source: Option<&'j RawValue>,
    /// The source, in nbformat 3.
    #[serde(borrow)]
    input: Option<&'j RawValue>,
    /// The language, in nbformat 3.
    #[serde(borrow)]
    language: Option<&'j RawValue>,
    #[serde(borrow)]
    metadata: Option<&'j RawValue>,
}

impl Cell<'_> {
    fn read_content(
        self,
        notebook_language: Option<&str>,
        is_databricks: bool,
    ) -> Result<Content, ReadError> {
        let metadata = Metadata::parse(self.metadata);
        let cell_language = metadata.find_cell_language(notebook_language);
        // These two often say `python` in a notebook of another language, so they only exclude.
        let tag = self.language.and_then(|json| JsonString::parse(json.get()));
        let tag = tag.or_else(|| metadata.find_editor_language());
        let original = self.parse_source();
        if !original.as_deref().is_some_and(magics::switches_to_python) {
            require_python(cell_language.as_deref().or(notebook_language))?;
            require_python(tag.as_deref().filter(|_| cell_language.is_none()))?;
        }
        let original =
            original.ok_or_else(|| ReadError::from_malformed("cell", "its source is not text"))?;
        magics::check_databricks_magic(&original, is_databricks)?;
        Ok(match mask::mask_cell(&original)? {
            Some(masked) => Content::Masked { original, masked },
            None => Content::Text(original),
        })
    }

    /// Returns the source, which is a string or a list of lines.
    fn parse_source(&self) -> Option<String> {
        let json = self.source.or(self.input)?.get();
        let join_lines = |lines: Vec<JsonString>| lines.into_iter().map(|line| line.0).collect();
        JsonString::parse(json).or_else(|| serde_json::from_str(json).ok().map(join_lines))
    }
}
