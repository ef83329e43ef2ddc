//! Keeps the line breaks and comments next to a copied node, where the replacement has the same
//! token next to it as the source had. A list with one item on each line keeps that layout. With
//! `new(ARGUMENT, k=1)`:
//!
//! ```python
//! old(  # why           new(  # why
//!     a,  # first           a,  # first
//! )                         k=1,
//!                       )
//! ```

use std::collections::{BTreeMap, HashMap, HashSet};

use pyrowan_parser::{Kind, Node, TextRange, TextSize};
use pyrowan_syntax::{node, token};

use crate::{
    indentation::{LINE_END_CHARACTERS, is_multiline},
    layout::Layout,
};

/// New text for the range between two tokens of the template.
pub(super) struct Gap {
    pub(super) template_range: TextRange,
    pub(super) text: String,
    /// The range of the source that `text` contains.
    pub(super) source_range: Option<TextRange>,
}

/// A node of the source, and the placeholder that it is copied to.
pub(super) struct CopiedNode {
    pub(super) source_tokens: std::ops::Range<usize>,
    pub(super) placeholder_index: usize,
    pub(super) is_in_brackets: bool,
}

pub(super) struct GapPlanner<'a> {
    pub(super) source: Layout<'a>,
    /// The code that is being replaced. A gap has to be inside it.
    pub(super) target_range: TextRange,
    pub(super) template: Layout<'a>,
    pub(super) template_range: TextRange,
}

impl GapPlanner<'_> {
    /// Returns the gaps around `copies`, in order.
    pub(super) fn plan_gaps(&self, copies: &[CopiedNode]) -> Vec<Gap> {
        // By the index of the template's token after the gap.
        let (mut gaps, mut used_ranges) = (BTreeMap::new(), HashSet::new());
        let mut brackets = Vec::new();
        for (index, copy) in copies.iter().enumerate() {
            let previous_end =
                index.checked_sub(1).map(|previous| copies[previous].source_tokens.end);
            let sides = [self.find_gap_before(copy, previous_end), self.find_gap_after(copy)];
            for (source_index, template_index, source_range) in sides.into_iter().flatten() {
                let next_index = template_index.max(copy.placeholder_index);
                let template_range = self.template.get_gap_before(next_index);
                if self.is_usable(copy, source_index, template_index, source_range)
                    && !is_multiline(&self.template.text[template_range])
                    && used_ranges.insert(source_range)
                {
                    let text = self.source.text[source_range].into();
                    gaps.insert(
                        next_index,
                        Gap { template_range, text, source_range: Some(source_range) },
                    );
                    brackets.push((source_index, template_index));
                }
            }
        }
        let copies_by_index: HashMap<_, _> =
            copies.iter().map(|copy| (copy.placeholder_index, copy)).collect();
        for (source_index, template_index) in brackets {
            self.add_line_breaks(source_index, template_index, &copies_by_index, &mut gaps);
        }
        gaps.into_values().collect()
    }

    /// Returns the indices of the token before `copy` in the source and the template, and the gap.
    fn find_gap_before(
        &self,
        copy: &CopiedNode,
        previous_end: Option<usize>,
    ) -> Option<(usize, usize, TextRange)> {
        let source_index = copy.source_tokens.start.checked_sub(1)?;
        let gap = self.source.get_gap_before(copy.source_tokens.start);
        // A comment after a comma describes the item before that comma.
        let has_other_comment = self.source.tokens.kind(source_index) == token::COMMA
            && self.find_line_comment(source_index).is_some()
            && previous_end != Some(source_index);
        (!has_other_comment).then_some((source_index, copy.placeholder_index.checked_sub(1)?, gap))
    }

    /// As [`GapPlanner::find_gap_before`]. The gap includes a trailing comma that can be kept.
    fn find_gap_after(&self, copy: &CopiedNode) -> Option<(usize, usize, TextRange)> {
        let (tokens, template_index) = (self.source.tokens, copy.placeholder_index + 1);
        let has_comma = tokens.kind(copy.source_tokens.end) == token::COMMA
            && find_list_punctuation(&self.template, template_index)
                .is_some_and(|list| list.last() == Some(&template_index));
        let source_index = copy.source_tokens.end + usize::from(has_comma);
        let start = tokens.range(copy.source_tokens.end.checked_sub(1)?).end();
        Some((
            source_index,
            template_index,
            TextRange::new(start, tokens.ranges().get(source_index)?.start()),
        ))
    }

    fn is_usable(
        &self,
        copy: &CopiedNode,
        source_index: usize,
        template_index: usize,
        gap: TextRange,
    ) -> bool {
        let (source, template, text) =
            (self.source.tokens, self.template.tokens, &self.source.text[gap]);
        is_multiline(text)
            && (copy.is_in_brackets || text.trim_start().starts_with('\\'))
            && source.kind(source_index) == template.kind(template_index)
            && source.kind(source_index).is_literal()
            && self.target_range.contains_range(source.range(source_index))
            && self.template_range.contains_range(template.range(template_index))
    }

    /// Returns the comment after the source's token at `token_index`, with the spaces before it.
    fn find_line_comment(&self, token_index: usize) -> Option<TextRange> {
        let gap = self.source.get_gap_before(token_index + 1);
        let line = self.source.text[gap].split(LINE_END_CHARACTERS).next()?;
        line.contains('#').then(|| TextRange::at(gap.start(), TextSize::of(line)))
    }

    /// Puts each item of the template's list on its own line, if both brackets of the source's list
    /// are on lines without an item. The indices are those of one bracket of each list.
    fn add_line_breaks(
        &self,
        source_index: usize,
        template_index: usize,
        copies_by_index: &HashMap<usize, &CopiedNode>,
        gaps: &mut BTreeMap<usize, Gap>,
    ) -> Option<()> {
        let (source, template) = (&self.source, &self.template);
        let &[source_opener, .., source_closer] = &find_list_punctuation(source, source_index)?[..]
        else {
            return None;
        };
        let punctuation = find_list_punctuation(template, template_index)?;
        let (&closer, separators) = punctuation.split_last()?;
        let get_line_break = |token_index| {
            let indentation =
                source.get_physical_indentation(source.tokens.range(token_index).start());
            is_multiline(&source.text[source.get_gap_before(token_index)])
                .then(|| [source.detect_line_ending(), indentation].concat())
        };
        let (item_break, closer_break) =
            (get_line_break(source_opener + 1)?, get_line_break(source_closer)?);
        let list_range = template.tokens.range(punctuation[0]).cover(template.tokens.range(closer));
        if is_multiline(&template.text[list_range]) {
            return None;
        }

        let ends_with_comma =
            |layout: &Layout, closer| layout.tokens.kind_before(closer) == token::COMMA;
        let adds_comma =
            ends_with_comma(source, source_closer) && !ends_with_comma(template, closer);
        for next_index in separators.iter().map(|separator| separator + 1).chain([closer]) {
            let item_end = next_index - usize::from(ends_with_comma(template, next_index));
            let comment = copies_by_index.get(&(item_end - 1)).and_then(|copy| {
                let end = copy.source_tokens.end;
                self.find_line_comment(end - usize::from(source.tokens.kind(end) != token::COMMA))
            });
            let (comma, line_break) = match next_index == closer {
                true => (if adds_comma { "," } else { "" }, &closer_break),
                false => ("", &item_break),
            };
            let text =
                [comma, comment.map_or("", |comment| &source.text[comment]), line_break].concat();
            let template_range = template.get_gap_before(next_index);
            gaps.entry(next_index).or_insert(Gap { template_range, text, source_range: comment });
        }
        Some(())
    }
}

/// Returns the indices of the brackets and commas of the list that has a bracket at `token_index`,
/// if a trailing comma does not change the meaning of that list.
fn find_list_punctuation(layout: &Layout, token_index: usize) -> Option<Vec<usize>> {
    use node::{CALL, CLASSDEF, DICT, GENERATOR, IMPORT_FROM, LIST, PARAMETERS, SET, TUPLE};
    let bracket = layout
        .tree
        .elements_at(token_index)
        .last()
        .filter(|token| token.kind().bracket_depth_delta() != 0)?;
    let list = bracket.parent().filter(|list| {
        matches!(
            list.kind(),
            CALL | CLASSDEF | DICT | IMPORT_FROM | LIST | PARAMETERS | SET | TUPLE
        )
    })?;
    let is_bare_generator = |child: Node| {
        child.kind() == GENERATOR && child.children().next().is_some_and(|first| !first.is_token())
    };
    let is_punctuation =
        |child: &Node| child.kind() == token::COMMA || Kind::bracket_depth_delta(child.kind()) != 0;
    let indices = list.children().filter(is_punctuation).map(|token| token.token_indices().start);
    (!list.children().any(is_bare_generator)).then(|| indices.collect())
}
