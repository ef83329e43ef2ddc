//! Chooses the end of each chunk, merges small chunks, and adds the overlap.

use std::{cmp::Reverse, iter};

use pyrowan::{Kind, TextRange, TextSize};

use super::{
    size::{ChunkOptions, SizeLimit},
    split_points::{BoundaryKind, SplitPoint, find_split_points},
};
use crate::analysis::{outline::Outline, text::SourceText};

/// A chunk is small if it has less than the maximum size divided by this.
const SMALL_CHUNK_DIVISOR: u32 = 4;

/// Returns the range of each chunk of `text`. Without overlap they are consecutive, and cover it.
pub(crate) fn split_into_chunks<'a>(
    text: &'a SourceText<'a>,
    outline: &'a Outline<'a>,
    options: &'a ChunkOptions,
) -> impl Iterator<Item = TextRange> {
    let size_limit =
        SizeLimit { text, measure: options.measure.as_deref(), max_size: options.size.get() };
    let overlap = options.overlap.min(size_limit.max_size - 1);
    let limit = SizeLimit { max_size: size_limit.max_size - overlap, ..size_limit };
    let chunker = Chunker { text, outline, limit, points: find_split_points(limit) };
    let find_next = move |previous: &TextRange| chunker.find_chunk(previous.end());
    let mut chunks = iter::successors(Some(TextRange::default()), find_next).skip(1).peekable();

    let small_limit =
        SizeLimit { max_size: limit.max_size / SMALL_CHUNK_DIVISOR as usize, ..limit };
    let is_small = move |chunk: TextRange| small_limit.fits(chunk.start(), chunk.end());
    let mut previous_start = TextSize::new(0);
    iter::from_fn(move || {
        let mut chunk = chunks.next()?;
        while let Some(next) = chunks.next_if(|&next| {
            (is_small(chunk) || is_small(next)) && limit.fits(chunk.start(), next.end())
        }) {
            chunk = chunk.cover(next);
        }
        let previous =
            TextRange::new(std::mem::replace(&mut previous_start, chunk.start()), chunk.start());
        Some(if overlap > 0 { add_overlap(chunk, previous, overlap, size_limit) } else { chunk })
    })
}

/// Extends `chunk` by at most `overlap` of the end of `previous`, in whole lines if there are any.
fn add_overlap(
    chunk: TextRange,
    previous: TextRange,
    overlap: usize,
    limit: SizeLimit,
) -> TextRange {
    let overlap_limit = SizeLimit { max_size: overlap, ..limit };
    let previous_text = &limit.text.original[previous];
    let get_start = |length| {
        let index = previous_text.ceil_char_boundary(previous_text.len() - length);
        previous.start() + TextSize::of(&previous_text[..index])
    };
    let fits = |start| overlap_limit.fits(start, chunk.start()) && limit.fits(start, chunk.end());
    let start = get_start(
        overlap_limit.find_max_length(previous_text.len(), |length| fits(get_start(length))),
    );
    let lines = limit.text.lines();
    let mut line_starts =
        (lines.line(start)..=lines.line(chunk.start())).map(|line| lines.line_start(line));
    let line_start = line_starts.find(|&offset| offset >= start).filter(|&offset| {
        !limit.text.original[TextRange::new(offset, chunk.start())].trim().is_empty()
            && fits(offset)
    });
    TextRange::new(line_start.unwrap_or(start), chunk.end())
}

struct Chunker<'a> {
    text: &'a SourceText<'a>,
    outline: &'a Outline<'a>,
    limit: SizeLimit<'a>,
    points: Vec<SplitPoint>,
}

impl Chunker<'_> {
    /// Returns the chunk at `start`, or `None` at the end of the text.
    fn find_chunk(&self, start: TextSize) -> Option<TextRange> {
        let mut max_end = Some(TextSize::of(self.text.original)).filter(|&end| end > start)?;
        loop {
            let window = self.limit.find_window(start, max_end);
            let end = self.choose_end(window);
            // A caller's function may give a prefix a greater size than the whole window.
            if end == window.end() || self.limit.fits(start, end) {
                return Some(TextRange::new(start, end));
            }
            max_end = end;
        }
    }

    fn choose_end(&self, window: TextRange) -> TextSize {
        let (start, text_end) = (window.start(), TextSize::of(self.text.original));
        let Some(content) = self.find_content(window) else {
            return self.avoid_splitting_crlf(window);
        };
        let count_up_to = |offset| self.points.partition_point(|point| point.offset <= offset);
        let allowed_ends = self.find_allowed_ends(window, content);
        let points = &self.points[count_up_to(content.start())..count_up_to(window.end())];
        let is_allowed =
            |offset| offset <= allowed_ends.before_blank || offset >= allowed_ends.within_blank;
        let points = points.iter().filter(|point| is_allowed(point.offset));

        let min_length = TextSize::new(u32::from(window.len()) / SMALL_CHUNK_DIVISOR);
        let leaves_no_small_chunk = |point: &&SplitPoint| {
            point.offset == text_end
                || point.offset - start >= min_length && text_end - point.offset >= min_length
        };
        // The tail of a long definition is not joined to the code after it.
        let definition_end = (self.outline.find_executing_definition(content.start()))
            .map(|definition| self.outline.get_end_with_comments(definition));
        let first_outside = points.clone().find(|point| {
            point.kind < BoundaryKind::Trivia
                && definition_end.is_some_and(|end| point.offset >= end)
        });
        let get_priority = |point: &&SplitPoint| (point.depth, point.kind, Reverse(point.offset));
        let best_point = (first_outside.filter(leaves_no_small_chunk))
            .or_else(|| points.clone().filter(leaves_no_small_chunk).min_by_key(get_priority));
        if let Some(point) = best_point {
            return point.offset;
        }

        let lines = self.text.lines();
        let last_line = lines.line_range(lines.line(window.end()));
        // A line that has to be split anyway fills up a small chunk.
        let fills_small_chunk = last_line.start() > start
            && last_line.start() - start < min_length
            && !self.limit.fits(last_line.start(), last_line.end());
        let line_end = points.min_by_key(get_priority).map(|point| point.offset).or_else(|| {
            let starts_body =
                content.end() > last_line.start() && self.follows_header(last_line.start());
            (!starts_body).then_some(last_line.start())
        });
        let last_content_line = lines.line_start(lines.line(allowed_ends.before_blank));
        let candidates =
            [self.avoid_splitting_crlf(window), last_content_line, allowed_ends.before_blank];
        (line_end.filter(|_| !fills_small_chunk).into_iter().chain(candidates))
            .find(|&offset| offset > content.start() && is_allowed(offset))
            .unwrap_or(window.end())
    }

    /// Returns `range` without the whitespace at its ends, or `None` if it is blank.
    fn find_content(&self, range: TextRange) -> Option<TextRange> {
        let content = self.text.original[range].trim_start_matches(is_blank);
        let start = range.end() - TextSize::of(content);
        (!content.is_empty())
            .then(|| TextRange::at(start, TextSize::of(content.trim_end_matches(is_blank))))
    }

    /// Returns the ends in `window` that do not make the next chunk blank. `content` is the window
    /// without the whitespace at its ends.
    fn find_allowed_ends(&self, window: TextRange, content: TextRange) -> AllowedEnds {
        let original = self.text.original;
        let last_character =
            TextSize::new(original.floor_char_boundary(usize::from(content.end()) - 1) as u32);
        let mut rest = original[content.end().into()..].trim_start_matches(is_blank).chars();
        let has_next_character = rest.next().is_some();
        let next_end = TextSize::of(original) - TextSize::of(rest.as_str());
        let within_blank = if has_next_character && self.limit.fits(window.end(), next_end) {
            let get_offset = |length| window.end() - TextSize::new(length as u32);
            let fits = |length| {
                let offset = get_offset(length);
                original.is_char_boundary(offset.into()) && self.limit.fits(offset, next_end)
            };
            get_offset(self.limit.find_max_length((window.end() - content.end()).into(), fits))
        } else if window.end() == next_end || self.limit.fits(last_character, next_end) {
            next_end
        } else {
            // The whitespace is too long for any chunk, so a blank one cannot be avoided.
            return AllowedEnds { before_blank: window.end(), within_blank: window.end() };
        };
        AllowedEnds { before_blank: last_character, within_blank }
    }

    /// Whether only whitespace separates `line_start` from the header above it.
    fn follows_header(&self, line_start: TextSize) -> bool {
        let tokens = self.text.tree().tokens();
        let next_index = tokens.ranges().partition_point(|token| token.start() < line_start);
        next_index > 0
            && next_index < tokens.len()
            && tokens.kind(next_index) == Kind::INDENT
            && self
                .find_content(TextRange::new(
                    tokens.range(next_index - 1).end().min(line_start),
                    line_start,
                ))
                .is_none()
    }

    /// Returns the end of `window`, or the offset before if that is inside a CRLF.
    fn avoid_splitting_crlf(&self, window: TextRange) -> TextSize {
        let last_offset = window.end() - TextSize::new(1);
        let splits_crlf = self.text.original.as_bytes()[last_offset.into()..].starts_with(b"\r\n");
        if splits_crlf && last_offset > window.start() { last_offset } else { window.end() }
    }
}

/// The offsets at which a chunk may end if the next is to have more than whitespace.
struct AllowedEnds {
    /// Up to here, the next chunk gets this window's last character that is not whitespace.
    before_blank: TextSize,
    /// From here on, the next chunk reaches the first such character after the window.
    within_blank: TextSize,
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}
