//! The text of a replacement, parsed with a placeholder for each node that it contains.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use pyrowan_parser::{Kind, Node, TextRange, TextSize, Tree};

use super::{
    code::{CodeForm, PrecedenceKey, RenderedFragment},
    parenthesizer::{add_spaces, is_word_character},
    slot::{
        BLOCK_HEADER, EXPRESSION_RULE, STATEMENTS_RULE, Slot, SlotContext, find_code_tokens,
        find_node_with_tokens,
    },
};
use crate::{
    comments::ends_with_comment,
    indentation::{LINE_END_CHARACTERS, get_leading_whitespace, shift_lines},
    layout::{Layout, TokenIndices},
    source::{EditableSource, VersionFamily},
};

/// The name that stands for a node in a template.
const PLACEHOLDER: &str = "__pyrowan__";

pub(super) struct Template {
    tree: Tree<'static>,
    indices: TokenIndices,
    has_python_kinds: bool,
    rule: Option<&'static str>,
    /// The template in the tree's text, which may have a context around it.
    pub(super) range: TextRange,
    pub(super) placeholders: Vec<TextRange>,
    pub(super) form: CodeForm,
}

impl Template {
    pub(super) fn get_layout(&self) -> Layout<'_> {
        Layout::new(&self.tree, &self.indices, self.has_python_kinds)
    }

    /// Returns the slot of `placeholder`, unless it is only part of a name, string or comment.
    pub(super) fn find_slot(&self, placeholder: TextRange) -> Option<Slot<'_>> {
        let layout = self.get_layout();
        let elements = self.tree.elements_at(layout.find_tokens(placeholder).start);
        let exact = elements.filter(|element| element.code_range() == placeholder);
        let (parent, token) =
            exact.fold((None, None), |(_, outer), element| (outer, Some(element)));
        Some(Slot { layout, node: parent.or(token)?, range: placeholder, rule: self.rule })
    }
}

/// Joins `fragments` into the text of a template. Returns the text, and the index of the fragment
/// for each placeholder. With `inlines_verbatim`, code that need not stay one node is written out,
/// since a name is not valid wherever a keyword argument or a clause is.
pub(super) fn join_fragments(
    source: &dyn EditableSource,
    fragments: &[RenderedFragment],
    inlines_verbatim: bool,
) -> (String, Vec<usize>) {
    let (mut text, mut fragment_indices) = (String::with_capacity(64), Vec::new());
    let is_keyword = |word: Option<&str>| {
        word.is_some_and(|word| {
            !word.is_empty() && source.get_tree().tables().token_kind(word).is_some()
        })
    };
    let is_separator = |character| !is_word_character(character);
    for (fragment_index, fragment) in fragments.iter().enumerate() {
        let shifted;
        let fragment_text = match fragment {
            RenderedFragment::Text(fragment_text) => fragment_text,
            RenderedFragment::Source { code, .. } => match code.form {
                CodeForm::Token => &*code.text,
                CodeForm::Clause { ref indentation } if inlines_verbatim => {
                    let line = text.rsplit(LINE_END_CHARACTERS).next().unwrap_or_default();
                    shifted = shift_lines(
                        &code.text,
                        &source.tokenize(&code.text),
                        indentation,
                        get_leading_whitespace(line),
                    );
                    &shifted
                }
                CodeForm::Verbatim if inlines_verbatim => &code.text,
                _ => {
                    fragment_indices.push(fragment_index);
                    PLACEHOLDER
                }
            },
        };
        if text.ends_with(is_word_character)
            && fragment_text.starts_with(is_word_character)
            && (is_keyword(text.rsplit(is_separator).next())
                || is_keyword(fragment_text.split(is_separator).next()))
        {
            text.push(' ');
        }
        text.push_str(fragment_text);
    }
    (text, fragment_indices)
}

/// Parses templates. Many edits have the same one, so each text is parsed once.
pub(super) struct TemplateParser<'a> {
    source: &'a dyn EditableSource,
    expressions: RefCell<HashMap<String, Option<Rc<Template>>>>,
    statements: RefCell<HashMap<String, Option<Rc<Template>>>>,
}

impl<'a> TemplateParser<'a> {
    pub(super) fn new(source: &'a dyn EditableSource) -> TemplateParser<'a> {
        TemplateParser { source, expressions: RefCell::default(), statements: RefCell::default() }
    }

    /// Returns `None` unless `text` is exactly one expression, with no comment around it.
    pub(super) fn parse_expression(&self, text: &str) -> Option<Rc<Template>> {
        get_cached(&self.expressions, text, || {
            let tree = self.parse_valid(text, EXPRESSION_RULE)?;
            let range = TextRange::up_to(TextSize::of(text));
            let expression = tree.root().children().find(|child| child.code_range() == range)?;
            let form = CodeForm::Expression(PrecedenceKey::from_node(expression)?);
            Some(self.build_template(tree, Some(EXPRESSION_RULE), range, form))
        })
    }

    /// Parses indented lines. Returns `None` if they are not valid statements.
    pub(super) fn parse_statements(&self, lines: &str) -> Option<Rc<Template>> {
        get_cached(&self.statements, lines, || {
            let is_indented = self.source.tokenize(lines).kind(0) == Kind::INDENT;
            let header = if is_indented { BLOCK_HEADER } else { "" };
            let tree = self.parse_valid(&[header, lines].concat(), STATEMENTS_RULE)?;
            let range = TextRange::at(TextSize::of(header), TextSize::of(lines));
            Some(self.build_template(tree, Some(STATEMENTS_RULE), range, CodeForm::Verbatim))
        })
    }

    /// Parses `text` in `slot`, with parentheses if it needs them. A user's grammar may have no
    /// names, so each placeholder is replaced with its entry in `substitutes`, if there is one.
    pub(super) fn parse_in_slot(
        &self,
        slot: Slot,
        text: &str,
        substitutes: &[&str],
    ) -> Option<Template> {
        let (mut code, mut placeholders) = (String::new(), Vec::new());
        for (index, part) in text.split(PLACEHOLDER).enumerate() {
            if let Some(previous) = index.checked_sub(1) {
                let substitute = substitutes.get(previous).copied().unwrap_or(PLACEHOLDER);
                placeholders.push(TextRange::at(TextSize::of(&code), TextSize::of(substitute)));
                code.push_str(substitute);
            }
            code.push_str(part);
        }
        // A final comment would hide the rest of the line.
        let rest = slot.layout.text[slot.range.end().into()..].trim_start_matches([' ', '\t']);
        if !rest.starts_with(['\n', '\r', '#'])
            && !rest.is_empty()
            && ends_with_comment(self.source, &code)
        {
            code.push_str(slot.layout.detect_line_ending());
        }

        let context = SlotContext::new(slot);
        let add_spaces = |code: String| add_spaces(slot, code.into()).into_owned();
        let trial = context.find_valid_trial(self.source, &code, add_spaces)?;
        let tree = trial.snippet.tree;
        let code_start =
            trial.range.start() + TextSize::new(tree.text()[trial.range].find(&code)? as u32);
        placeholders.iter_mut().for_each(|placeholder| *placeholder += code_start);
        let form = if self.source.has_python_kinds() { CodeForm::Verbatim } else { CodeForm::Node };
        let mut template =
            Template { placeholders, ..self.build_template(tree, context.rule, trial.range, form) };
        let layout = template.get_layout();
        let root = find_node_with_tokens(&layout, find_code_tokens(&layout, trial.range));
        let is_whole = |root: &Node| layout.has_python_kinds && root.code_range() == trial.range;
        if let Some(precedence_key) = root.filter(is_whole).and_then(PrecedenceKey::from_node) {
            template.form = CodeForm::Expression(precedence_key);
        }
        Some(template)
    }

    fn parse_valid(&self, text: &str, rule: &str) -> Option<Tree<'static>> {
        let mut snippets = VersionFamily::ALL
            .into_iter()
            .filter_map(|family| self.source.parse_snippet(text, Some(rule), family));
        snippets.find(|snippet| snippet.error_count == 0).map(|snippet| snippet.tree)
    }

    fn build_template(
        &self,
        tree: Tree<'static>,
        rule: Option<&'static str>,
        range: TextRange,
        form: CodeForm,
    ) -> Template {
        let to_range = |(offset, _): (usize, &str)| {
            TextRange::at(range.start() + TextSize::new(offset as u32), TextSize::of(PLACEHOLDER))
        };
        let placeholders = tree.text()[range].match_indices(PLACEHOLDER).map(to_range).collect();
        let (indices, has_python_kinds) = (TokenIndices::default(), self.source.has_python_kinds());
        Template { tree, indices, has_python_kinds, rule, range, placeholders, form }
    }
}

fn get_cached(
    cache: &RefCell<HashMap<String, Option<Rc<Template>>>>,
    text: &str,
    parse: impl FnOnce() -> Option<Template>,
) -> Option<Rc<Template>> {
    if let Some(template) = cache.borrow().get(text) {
        return template.clone();
    }
    let template = parse().map(Rc::new);
    cache.borrow_mut().insert(text.into(), template.clone());
    template
}
