//! Finds the targets of inner edits in a replacement that is plain text, as when the replacement
//! of `old(old(1))` is built from the text of its argument.

use std::collections::BTreeMap;

use pyrowan_parser::{TextRange, TextSize};
use pyrowan_tokenizer::Tokens;

use crate::{
    layout::Layout,
    replacement::{Fragment, FragmentKind, TargetRef},
};

/// Splits `text` into fragments, with each of `inner_targets` in place of the copies of its code.
/// A target is left out if it is ambiguous which copies are its own. `tokens` are those of `text`.
pub(crate) fn link_inner_targets(
    layout: &Layout,
    outer_range: TextRange,
    inner_targets: impl Iterator<Item = TargetRef>,
    text: &str,
    tokens: &Tokens,
) -> Vec<Fragment> {
    let mut targets_by_code = BTreeMap::<&str, Vec<TargetRef>>::new();
    for target in inner_targets {
        targets_by_code.entry(&layout.text[target.range]).or_default().push(target);
    }
    let mut links = Vec::new();
    for (code, targets) in targets_by_code {
        let old_copies = find_copies(code, layout.text, outer_range, layout.tokens);
        let new_copies = find_copies(code, text, TextRange::up_to(TextSize::of(text)), tokens);
        for target in targets {
            match old_copies.binary_search_by_key(&target.range.start(), |copy| copy.start()) {
                Ok(_) if old_copies.len() == 1 => {
                    links.extend(new_copies.iter().map(|&copy| (copy, target)))
                }
                Ok(index) if old_copies.len() == new_copies.len() => {
                    links.push((new_copies[index], target))
                }
                _ => {}
            }
        }
    }
    links.sort_by_key(|(copy, _)| (copy.start(), std::cmp::Reverse(copy.end())));

    let (mut fragments, mut text_start) = (Vec::new(), 0);
    for (copy, target) in links {
        if let Some(before) = text.get(text_start..copy.start().into()) {
            fragments.extend([before.into(), Fragment(FragmentKind::Source(target))]);
            text_start = copy.end().into();
        }
    }
    fragments.push(text[text_start..].into());
    fragments
}

/// Finds the occurrences of `code` in `range` of `text` that start and end with a token.
fn find_copies(code: &str, text: &str, range: TextRange, tokens: &Tokens) -> Vec<TextRange> {
    let ranges = tokens.ranges();
    let copies = text[range].match_indices(code).map(|(offset, _)| {
        TextRange::at(range.start() + TextSize::new(offset as u32), TextSize::of(code))
    });
    let is_whole_tokens = |copy: &TextRange| {
        ranges.binary_search_by_key(&copy.start(), |token| token.start()).is_ok()
            && ranges.binary_search_by_key(&copy.end(), |token| token.end()).is_ok()
    };
    copies.filter(is_whole_tokens).collect()
}
