//! Applies edits, and parses the result again.

use pyrowan_parser::{TextRange, TextSize};
use pyrowan_tokenizer::{EncodingInfo, LineIndex, Source};

use crate::{
    edits::Edits,
    error::{EditError, Location, RewriteError},
    layout::{Layout, TokenIndices},
    plan::{EditPlanner, FilePlan},
    resolve::{Operation, ResolvedEdit, resolve_edits},
    source::EditableSource,
    splice::{Splice, apply_splices},
};

/// After this many results with syntax errors, all remaining edits fail.
const MAX_INVALID_RESULTS: usize = 16;

/// The new text of a source, and the edits that were left out of it.
#[derive(Debug)]
pub struct EditOutput {
    /// The text with every edit applied that is not in `failures`.
    pub text: String,
    /// The index in [`Edits`] and the error of each edit that cannot be applied, by index.
    pub failures: Vec<(usize, RewriteError)>,
    /// Whether the new text was parsed again, and still has syntax errors that the source had.
    pub has_syntax_errors: bool,
    splices: Vec<Splice>,
}

/// Applies those of `edits` that can be applied to `source`.
pub fn apply_edits(source: &dyn EditableSource, edits: &Edits) -> EditOutput {
    let indices = TokenIndices::default();
    let layout = Layout::new(source.get_tree(), &indices, source.has_python_kinds());
    let resolved = resolve_edits(source, &layout, edits);
    let has_raw_edit = resolved
        .iter()
        .any(|edit| matches!(edit.operation, Operation::ReplaceRange | Operation::InsertText(_)));
    let whole_text = TextRange::up_to(TextSize::of(layout.text));

    let (mut failures, mut invalid_result_count) = (Vec::<(usize, EditError)>::new(), 0);
    let (text, splices, has_syntax_errors) = loop {
        let failed_edits = failures.iter().map(|&(index, _)| index);
        let planner =
            EditPlanner::new(source, layout, &resolved, failed_edits, invalid_result_count > 0);
        let FilePlan { splices, errors } = planner.plan_file();
        failures.extend(errors);
        let Some(splices) = splices else { continue };
        let text = apply_splices(layout.text, whole_text, &splices);
        let needs_validation = !has_raw_edit && text != layout.text;
        let errors = needs_validation.then(|| source.find_new_errors(&text)).flatten();
        let has_syntax_errors = errors.is_some();
        let errors = errors.unwrap_or_default();
        let Some(first_error) = errors.first() else { break (text, splices, has_syntax_errors) };

        // The next plan parses each replacement in its position, which finds most causes exactly.
        invalid_result_count += 1;
        if invalid_result_count > MAX_INVALID_RESULTS {
            let error = EditError::InvalidResult(first_error.to_string());
            failures.extend((0..resolved.len()).map(|index| (index, error.clone())));
        } else if invalid_result_count > 1 {
            let new_starts = compute_new_starts(&splices);
            failures.extend(errors.iter().map(|error| {
                let nearest_index =
                    new_starts.partition_point(|&start| start <= error.range.end().into());
                (
                    splices[nearest_index.saturating_sub(1)].edit_index,
                    EditError::InvalidResult(error.to_string()),
                )
            }));
        }
    };
    EditOutput {
        text,
        failures: locate_failures(layout.text, &resolved, failures),
        has_syntax_errors,
        splices,
    }
}

/// Returns the offset of each splice's text in the new text.
fn compute_new_starts(splices: &[Splice]) -> Vec<usize> {
    let (mut added_len, mut removed_len) = (0, 0);
    let compute_start = |splice: &Splice| {
        let start = usize::from(splice.range.start()) + added_len - removed_len;
        (added_len, removed_len) =
            (added_len + splice.text.len(), removed_len + usize::from(splice.range.len()));
        start
    };
    splices.iter().map(compute_start).collect()
}

fn locate_failures(
    text: &str,
    edits: &[ResolvedEdit],
    mut failures: Vec<(usize, EditError)>,
) -> Vec<(usize, RewriteError)> {
    if failures.is_empty() {
        return Vec::new();
    }
    failures.sort_by_key(|&(index, _)| edits[index].user_index);
    failures.dedup_by_key(|&mut (index, _)| edits[index].user_index);
    let lines = LineIndex::new(text);
    let locate = |(index, error): (usize, EditError)| {
        (edits[index].user_index, error.locate(&lines, edits[index].range))
    };
    failures.into_iter().map(locate).collect()
}

impl EditOutput {
    /// Returns each changed range of the old text with its new text, in order.
    pub fn get_changes(&self) -> impl Iterator<Item = (TextRange, &str)> {
        self.splices.iter().map(|splice| (splice.range, &*splice.text))
    }

    /// Returns the new file in the source's encoding. The bytes outside the changes are copied,
    /// because encoding `old_text` again does not always give them back.
    ///
    /// # Errors
    /// If the encoding lacks a character of the new text, or a changed coding line would have the
    /// bytes misread.
    pub fn encode(
        &self,
        old_text: &str,
        encoding_info: &EncodingInfo,
    ) -> Result<Vec<u8>, RewriteError> {
        let (old_bytes, encoding) = (encoding_info.bytes(old_text), encoding_info.encoding());
        let offsets: Vec<_> =
            self.get_changes().flat_map(|(range, _)| [range.start(), range.end()]).collect();
        let offsets = encoding_info.byte_offsets(&offsets);
        let (mut new_bytes, mut copied_end) = (Vec::with_capacity(self.text.len()), 0);
        for ((range, text), &[start, end]) in self.get_changes().zip(offsets.as_chunks().0) {
            let locate = || Location::new(&LineIndex::new(old_text), range);
            if !encoding_info.errors().is_empty() && text.contains(char::REPLACEMENT_CHARACTER) {
                return Err(RewriteError::Undecodable(locate()));
            }
            let encoded = encoding.encode(text).map_err(|character| RewriteError::Unencodable {
                character,
                encoding,
                location: locate(),
            })?;
            new_bytes.extend_from_slice(&old_bytes[copied_end..start]);
            new_bytes.extend_from_slice(&encoded);
            copied_end = end;
        }
        new_bytes.extend_from_slice(&old_bytes[copied_end..]);

        let decoded = Source::decode(&new_bytes);
        let read = decoded.encoding_info().encoding();
        if read != encoding && decoded.text() != self.text {
            return Err(RewriteError::ChangedEncoding { written: encoding, read });
        }
        Ok(new_bytes)
    }
}
