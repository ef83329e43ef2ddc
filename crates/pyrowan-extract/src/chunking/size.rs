//! The size limit of a chunk, in characters or in the unit of a caller's function.

use std::{fmt, num::NonZeroUsize, sync::Arc};

use pyrowan::{TextRange, TextSize};

use crate::analysis::text::SourceText;

type MeasureFunction = dyn Fn(&str) -> usize + Send + Sync;

#[derive(Clone)]
pub(crate) struct ChunkOptions {
    pub(crate) size: NonZeroUsize,
    pub(crate) overlap: usize,
    /// Returns the size of a text. The default is its number of characters.
    pub(crate) measure: Option<Arc<MeasureFunction>>,
}

impl fmt::Debug for ChunkOptions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("ChunkOptions");
        fields.field("size", &self.size).field("overlap", &self.overlap).finish_non_exhaustive()
    }
}

/// Tests ranges of one file against a maximum size.
#[derive(Clone, Copy)]
pub(super) struct SizeLimit<'a> {
    pub(super) text: &'a SourceText<'a>,
    pub(super) measure: Option<&'a MeasureFunction>,
    pub(super) max_size: usize,
}

impl SizeLimit<'_> {
    pub(super) fn fits(&self, start: TextSize, end: TextSize) -> bool {
        let lines = self.text.lines();
        match self.measure {
            Some(measure) => {
                measure(&self.text.original[TextRange::new(start, end)]) <= self.max_size
            }
            None if usize::from(end - start) <= self.max_size => true,
            None => lines.char_offset(end) - lines.char_offset(start) <= self.max_size,
        }
    }

    /// Returns the longest range from `start` to at most `max_end` that fits. It has at least one
    /// character, even if that is too large.
    pub(super) fn find_window(&self, start: TextSize, max_end: TextSize) -> TextRange {
        let lines = self.text.lines();
        let end = if self.measure.is_none() {
            lines
                .offset_of_char(lines.char_offset(start).saturating_add(self.max_size))
                .unwrap_or(max_end)
        } else {
            let rest = &self.text.original[TextRange::new(start, max_end)];
            let get_end = |length| start + TextSize::of(&rest[..rest.ceil_char_boundary(length)]);
            get_end(
                self.find_max_length(rest.len(), |length| self.fits(start, get_end(length))).max(1),
            )
        };
        TextRange::new(start, end.min(max_end))
    }

    /// Returns the greatest length in bytes, up to `max_length`, for which `predicate` holds. The
    /// search doubles and then bisects, so that it never measures much more than one chunk.
    pub(super) fn find_max_length(
        &self,
        max_length: usize,
        predicate: impl Fn(usize) -> bool,
    ) -> usize {
        let (mut accepted, mut rejected) = (0, max_length + 1);
        while accepted + 1 < rejected {
            let length = if rejected > max_length {
                (accepted * 2).max(self.max_size).clamp(1, max_length)
            } else {
                accepted.midpoint(rejected)
            };
            *if predicate(length) { &mut accepted } else { &mut rejected } = length;
        }
        accepted
    }
}
