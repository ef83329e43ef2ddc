//! A unified diff that `git apply` and `patch -p1` take, in the file's own encoding.

use std::ops::Range;

use anstyle::{AnsiColor, Style};
use pyrowan_bulk::TextChange;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff, group_diff_ops};

use crate::terminal::{Escaped, push_source_text};

const CONTEXT_LINE_COUNT: usize = 3;
const HEADER_STYLE: Style = Style::new().bold();
const HUNK_STYLE: Style = AnsiColor::Cyan.on_default();
const DELETED_STYLE: Style = AnsiColor::Red.on_default();
const INSERTED_STYLE: Style = AnsiColor::Green.on_default();

#[derive(Clone, Copy)]
pub(super) struct DiffStyle {
    pub(super) has_color: bool,
    /// Whether to escape control characters, which a patch must have as they are.
    pub(super) is_terminal: bool,
}

impl DiffStyle {
    pub(super) fn write_diff(self, output: &mut Vec<u8>, change: &TextChange) {
        let [old, new] = [&change.old, &change.new].map(|bytes| split_lines(bytes));
        let path = Escaped(&change.location).to_string();
        let path = path.trim_prefix("./").trim_prefix('/');
        // Without a tab after it, `patch` ends a path at its first space.
        let terminator = if path.contains(' ') { "\t" } else { "" };
        for marker in ["--- a/", "+++ b/"] {
            self.write_line(
                output,
                HEADER_STYLE,
                marker,
                format!("{path}{terminator}\n").as_bytes(),
            );
        }
        for hunk in
            group_diff_ops(compare_lines(&old, &new, &change.changed_lines), CONTEXT_LINE_COUNT)
        {
            let (first, last) = (hunk[0], hunk[hunk.len() - 1]);
            let old_range = format_range(first.old_range().start..last.old_range().end);
            let new_range = format_range(first.new_range().start..last.new_range().end);
            self.write_line(
                output,
                HUNK_STYLE,
                "@@",
                format!(" -{old_range} +{new_range} @@\n").as_bytes(),
            );
            for (tag, old_range, new_range) in hunk.iter().map(DiffOp::as_tag_tuple) {
                if tag == DiffTag::Equal {
                    old[old_range]
                        .iter()
                        .for_each(|line| self.write_line(output, Style::new(), " ", line));
                } else {
                    old[old_range]
                        .iter()
                        .for_each(|line| self.write_line(output, DELETED_STYLE, "-", line));
                    new[new_range]
                        .iter()
                        .for_each(|line| self.write_line(output, INSERTED_STYLE, "+", line));
                }
            }
        }
    }

    fn write_line(self, output: &mut Vec<u8>, style: Style, marker: &str, line: &[u8]) {
        if self.has_color || self.is_terminal {
            let style = if self.has_color { style } else { Style::new() };
            let mut text = format!("{style}{marker}");
            push_source_text(
                &mut text,
                String::from_utf8_lossy(line).trim_suffix('\n').trim_suffix('\r'),
            );
            output.extend_from_slice(format!("{text}{style:#}").as_bytes());
        } else {
            output.extend_from_slice(marker.as_bytes());
            output.extend_from_slice(line.trim_suffix(b"\n"));
        }
        output.extend_from_slice(if line.ends_with(b"\n") {
            b"\n"
        } else {
            b"\n\\ No newline at end of file\n"
        });
    }
}

/// Compares only the `changed_lines`, since a diff of whole files takes longer than their rewrite.
fn compare_lines(old: &[&[u8]], new: &[&[u8]], changed_lines: &[[Range<usize>; 2]]) -> Vec<DiffOp> {
    let mut operations = Vec::new();
    let mut push = |operation: DiffOp| match (operations.last_mut(), operation) {
        (_, DiffOp::Equal { len: 0, .. }) => {}
        (Some(DiffOp::Equal { len, .. }), DiffOp::Equal { len: added, .. }) => *len += added,
        _ => operations.push(operation),
    };
    let (mut old_index, mut new_index) = (0, 0);
    for [old_range, new_range] in changed_lines {
        push(DiffOp::Equal { old_index, new_index, len: old_range.start - old_index });
        (old_index, new_index) = (old_range.end.min(old.len()), new_range.end.min(new.len()));
        let (old_range, new_range) = (old_range.start..old_index, new_range.start..new_index);
        capture_diff(Algorithm::Myers, old, old_range, new, new_range)
            .into_iter()
            .for_each(&mut push);
    }
    push(DiffOp::Equal { old_index, new_index, len: old.len() - old_index });
    operations
}

fn split_lines(bytes: &[u8]) -> Vec<&[u8]> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', bytes).map(|offset| offset + 1).chain([bytes.len()]);
    ends.map(|end| &bytes[std::mem::replace(&mut start, end)..end])
        .filter(|line| !line.is_empty())
        .collect()
}

/// Formats the lines at `indices` for a hunk's header. An empty range names the line before it.
fn format_range(indices: Range<usize>) -> String {
    format!("{},{}", indices.start + usize::from(!indices.is_empty()), indices.len())
}
