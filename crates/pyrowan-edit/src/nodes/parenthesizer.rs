//! Adds the parentheses and spaces that code needs in a slot, and no others.

use std::{borrow::Cow, cell::RefCell, collections::HashMap};

use pyrowan_parser::{Kind, KindSet, Node, TextRange};
use pyrowan_syntax::{node, token};

use super::{
    code::{CodeForm, PrecedenceKey},
    fstrings::avoid_enclosing_quotes,
    slot::{Slot, SlotContext, parenthesize},
};
use crate::{
    error::EditError, indentation::is_multiline, source::EditableSource, statements::is_statement,
};

/// The commonest expressions, which no operator can split. They need no trial parse.
const PRIMARY_KINDS: KindSet = KindSet::new(&[
    node::NAME,
    node::CALL,
    node::ATTRIBUTE,
    node::SUBSCRIPT,
    node::STRING,
    node::CONSTANT,
    node::LIST,
    node::DICT,
]);

/// The expressions whose need for parentheses also depends on their children.
const UNCACHED_KINDS: KindSet = KindSet::new(&[node::TESTLIST, node::STARRED]);

/// A node's position: the kinds of its parent, of the previous token and of the next token.
type NeighborKinds = [Kind; 3];

/// The code's precedence key, the slot's position, and the position of the slot's parent.
type ParenthesisCacheKey = (PrecedenceKey, NeighborKinds, Option<NeighborKinds>);

pub(super) struct Parenthesizer<'a> {
    source: &'a dyn EditableSource,
    /// Whether to run a trial parse in every slot, in order to find the edit that breaks the
    /// result.
    parses_every_slot: bool,
    parenthesis_counts: RefCell<HashMap<ParenthesisCacheKey, usize>>,
}

impl<'a> Parenthesizer<'a> {
    pub(super) fn new(
        source: &'a dyn EditableSource,
        parses_every_slot: bool,
    ) -> Parenthesizer<'a> {
        Parenthesizer { source, parses_every_slot, parenthesis_counts: RefCell::default() }
    }

    /// Returns `code` as it has to be written in `slot`. `is_in_outer_brackets` says whether the
    /// slot's whole tree will be inside brackets.
    pub(super) fn adapt_to_slot<'c>(
        &self,
        slot: Slot,
        mut code: Cow<'c, str>,
        form: &CodeForm,
        is_in_outer_brackets: impl FnOnce() -> bool,
    ) -> Result<Cow<'c, str>, EditError> {
        let layout = slot.layout;
        let is_in_fstring =
            layout.has_python_kinds && layout.find_enclosing_fstring(slot.range).is_some();
        if is_in_fstring && let Some(requoted) = avoid_enclosing_quotes(self.source, slot, &code) {
            code = requoted.into();
        }
        let joined = is_multiline(&code).then(|| self.join_logical_lines(&code)).flatten();
        let needs_brackets = joined.is_some()
            && !layout.is_in_brackets(slot.node.token_indices().start)
            && !is_in_outer_brackets();
        let count = match *form {
            CodeForm::Verbatim | CodeForm::Token => 0,
            CodeForm::Expression(precedence_key) if !is_in_fstring && !self.parses_every_slot => {
                self.count_parentheses(slot, joined.as_deref().unwrap_or(&code), precedence_key)?
            }
            _ => self.run_trial_parse(slot, joined.as_deref().unwrap_or(&code))?.0,
        };
        Ok(match count.max(usize::from(needs_brackets)) {
            0 => add_spaces(slot, code),
            count => parenthesize(&code, count).into(),
        })
    }

    fn count_parentheses(
        &self,
        slot: Slot,
        code: &str,
        precedence_key: PrecedenceKey,
    ) -> Result<usize, EditError> {
        let tokens = slot.layout.tokens;
        let slot_tokens = slot.node.token_indices();
        let is_string = |kind| {
            use Kind as K;
            matches!(
                kind,
                K::STRING | K::FSTRING_START | K::FSTRING_END | K::TSTRING_START | K::TSTRING_END
            )
        };
        let next_kind = tokens.kind(slot_tokens.end);
        let is_concatenated =
            is_string(tokens.kind_before(slot_tokens.start)) || is_string(next_kind);
        // `1.real` is an error, and `1.0.real` is not.
        let depends_on_text = UNCACHED_KINDS.contains(precedence_key.kind)
            || precedence_key.kind == node::NUMBER && next_kind == token::DOT;
        if depends_on_text || is_concatenated {
            return Ok(self.run_trial_parse(slot, code)?.0);
        }
        if PRIMARY_KINDS.contains(precedence_key.kind)
            || PrecedenceKey::from_node(slot.node) == Some(precedence_key)
        {
            return Ok(0);
        }

        let get_neighbor_kinds = |node: Node| {
            let (indices, parent) = (node.token_indices(), node.parent().unwrap_or(node));
            [parent.kind(), tokens.kind_before(indices.start), tokens.kind(indices.end)]
        };
        let ends_context =
            |parent: &Node| is_statement(*parent) || PRIMARY_KINDS.contains(parent.kind());
        let parent_neighbor_kinds =
            slot.node.parent().filter(|parent| !ends_context(parent)).map(get_neighbor_kinds);
        let key = (precedence_key, get_neighbor_kinds(slot.node), parent_neighbor_kinds);
        if let Some(&count) = self.parenthesis_counts.borrow().get(&key) {
            return Ok(count);
        }
        let (count, is_valid) = self.run_trial_parse(slot, code)?;
        if is_valid {
            self.parenthesis_counts.borrow_mut().insert(key, count);
        }
        Ok(count)
    }

    /// Returns the number of parentheses, and whether the slot's statement has no error.
    fn run_trial_parse(&self, slot: Slot, code: &str) -> Result<(usize, bool), EditError> {
        let add_spaces = |code: String| add_spaces(slot, code.into()).into_owned();
        let trial = SlotContext::new(slot).find_valid_trial(self.source, code, add_spaces);
        let trial = trial.ok_or_else(|| EditError::InvalidReplacement(code.into()))?;
        Ok((trial.parenthesis_count, trial.snippet.error_count == 0))
    }

    /// Returns `code` on one logical line, or `None` if it has no line end outside of brackets.
    fn join_logical_lines(&self, code: &str) -> Option<String> {
        let tokens = self.source.tokenize(code);
        let last = (0..tokens.len()).rfind(|&index| !tokens.kind(index).is_layout())?;
        tokens.indices_of(Kind::NEWLINE).next().filter(|&newline| newline < last)?;
        let (mut joined, mut previous_end) = (String::with_capacity(code.len()), 0.into());
        for (_, range) in tokens.iter().filter(|(kind, _)| !kind.is_layout()) {
            let gap = &code[TextRange::new(previous_end, range.start())];
            joined.extend([if is_multiline(gap) { " " } else { gap }, &code[range]]);
            previous_end = range.end();
        }
        Some(joined)
    }
}

pub(super) fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || character == '_'
        || !character.is_ascii() && character != '\u{feff}'
}

/// Separates `code` from a token next to `slot` that it would merge with, as in `not(a)` with `b`
/// for `(a)`, or `f"{a}"` with `{1}` for `a`.
pub(super) fn add_spaces<'c>(slot: Slot, code: Cow<'c, str>) -> Cow<'c, str> {
    let before = &slot.layout.text[..slot.range.start().into()];
    let after = &slot.layout.text[slot.range.end().into()..];
    let is_field_start = || {
        slot.node.ancestors().any(|ancestor| {
            ancestor.kind() == node::FIELD
                && ancestor.first_token_range().end() == slot.range.start()
        })
    };
    let merges_before = before.ends_with(is_word_character) && code.starts_with(is_word_character)
        || before.ends_with('{') && code.starts_with('{') && is_field_start();
    let merges_after =
        after.starts_with(is_word_character) && code.trim_suffix('.').ends_with(is_word_character);
    let is_literal_text = slot.layout.has_python_kinds
        && matches!(slot.node.kind(), Kind::FSTRING_MIDDLE | Kind::TSTRING_MIDDLE | node::FIELD);
    if is_literal_text || !(merges_before || merges_after) {
        return code;
    }
    let get_space = |is_needed| if is_needed { " " } else { "" };
    [get_space(merges_before), &code, get_space(merges_after)].concat().into()
}
