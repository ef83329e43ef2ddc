//! Parses Python that has metavariables in it. Each is replaced with a name of the same length.

use pyrowan_parser::{Kind, Node, TextRange, TextSize, Tree, tables::SharedTables};
use pyrowan_syntax::{GrammarKind, PythonVersion, TABLES, VersionedParser, node, token};
use pyrowan_tokenizer::Tokens;

use crate::{error::PatternError, normal_form::Item};

/// The metavariable that is added as the body of a header without one.
pub(crate) const IMPLICIT_BODY: &str = "IMPLICIT__BODY";

/// One use of a metavariable.
#[derive(Clone, Debug)]
pub(crate) struct Metavariable {
    pub(crate) range: TextRange,
    /// Without the `$`.
    pub(crate) name: String,
    pub(crate) is_sequence: bool,
    /// The kind of the token that contains it, which is `COMMENT` outside of any.
    pub(crate) token_kind: Kind,
    pub(crate) token_range: TextRange,
}

impl Metavariable {
    pub(crate) fn is_anonymous(&self) -> bool {
        self.name.is_empty() || self.name.starts_with('_')
    }

    pub(crate) fn is_whole_name(&self) -> bool {
        self.token_kind == Kind::NAME && self.token_range == self.range
    }
}

/// A pattern or a replacement, parsed in a context that makes it a file.
pub(crate) struct ParsedCode {
    pub(crate) tree: Tree<'static>,
    /// The tree's text, with each `$`.
    pub(crate) text: String,
    /// The code in `text`, without the context.
    pub(crate) range: TextRange,
    pub(crate) metavariables: Vec<Metavariable>,
    pub(crate) has_implicit_body: bool,
}

/// The text before and after code that is not a statement.
const CONTEXTS: [(&str, &str); 5] = [
    ("", ""),
    // A decorator, an `except` clause, an `else` or `elif` clause, and arguments.
    ("", "\ndef _(): pass"),
    ("try: pass\n", ""),
    ("if _: pass\n", ""),
    ("_(", "\n)"),
];

impl ParsedCode {
    pub(crate) fn parse(code: &str) -> Result<ParsedCode, PatternError> {
        let code = remove_indentation(code);
        let bodies =
            [String::new(), format!(" $$${IMPLICIT_BODY}"), format!(": $$${IMPLICIT_BODY}")];
        let mut first_error = None;
        for body in &bodies {
            // `name: $$$BODY` would be an annotated assignment.
            for (prefix, suffix) in
                CONTEXTS.iter().filter(|(prefix, _)| body.is_empty() || *prefix != "_(")
            {
                let text = [prefix, &*code, body, suffix].concat();
                let range = TextRange::new(
                    TextSize::of(*prefix),
                    TextSize::of(&text) - TextSize::of(*suffix),
                );
                let (substituted, metavariables) = substitute_metavariables(&text)?;
                for version in [PythonVersion::LATEST, PythonVersion::Py27] {
                    let output = with_parser(version, |parser| parser.parse(&substituted));
                    if let Some(error) = output.diagnostics.errors.first() {
                        first_error.get_or_insert_with(|| error.to_string());
                        continue;
                    }
                    let tree = output.tree.into_owned();
                    let last_token =
                        tree.token_at(range.end().checked_sub(1.into()).unwrap_or_default());
                    let is_in_block = last_token.is_some_and(|last| {
                        last.ancestors().any(|node| node.kind() == node::SUITE)
                    });
                    if body.is_empty() || is_in_block {
                        return Ok(ParsedCode {
                            tree,
                            text,
                            range,
                            metavariables,
                            has_implicit_body: !body.is_empty(),
                        });
                    }
                }
            }
        }
        Err(PatternError::Syntax { text: code, message: first_error.unwrap_or_default() })
    }

    /// Returns the outermost nodes of the code.
    pub(crate) fn get_roots(&self) -> Vec<Node<'_>> {
        let mut parent = self.tree.root();
        loop {
            let nodes = || parent.children().filter(|child| !child.is_token());
            match nodes().find(|child| !self.range.contains_range(child.code_range())) {
                Some(outer)
                    if outer.code_range().contains_range(self.range) || nodes().count() == 1 =>
                {
                    parent = outer
                }
                _ => {
                    return nodes()
                        .filter(|child| self.range.contains_range(child.code_range()))
                        .collect();
                }
            }
        }
    }

    /// Returns the metavariable that is all of `item`.
    pub(crate) fn find_metavariable(&self, item: Item) -> Option<&Metavariable> {
        let range = item.get_range();
        let index = self
            .metavariables
            .binary_search_by_key(&range.start(), |variable| variable.range.start())
            .ok()?;
        Some(&self.metavariables[index])
            .filter(|variable| variable.range == range && variable.is_whole_name())
    }
}

fn with_parser<T>(version: PythonVersion, run: impl FnOnce(VersionedParser) -> T) -> T {
    let tables = SharedTables::Generated(&TABLES);
    run(VersionedParser {
        recovery_mode: Default::default(),
        tables: &tables,
        grammar_kind: GrammarKind::Python,
        rule: &TABLES.rules[0],
        version,
    })
}

/// Removes the indentation of the first line from all lines, and the blank lines at both ends.
fn remove_indentation(code: &str) -> String {
    let code = code.replace("\r\n", "\n");
    let start = code.len() - code.trim_start().len();
    let indentation = code[..start].rsplit('\n').next().unwrap_or_default();
    code.trim().replace(&format!("\n{indentation}"), "\n")
}

/// Replaces the `$` of each metavariable outside strings and comments with `_`.
fn substitute_metavariables(text: &str) -> Result<(String, Vec<Metavariable>), PatternError> {
    let tokens = with_parser(PythonVersion::LATEST, |parser| {
        parser.tokenize(&text.replace('$', "_")).tokens
    });
    let (mut substituted, mut metavariables) = (text.to_owned(), Vec::<Metavariable>::new());
    for (start, _) in text.match_indices('$').filter(|&(start, _)| !text[..start].ends_with('$')) {
        let after_dollars = text[start..].trim_start_matches('$');
        let dollar_count = text.len() - start - after_dollars.len();
        let is_name_character = |character: char| matches!(character, 'A'..='Z' | '0'..='9' | '_');
        let name = &after_dollars
            [..after_dollars.len() - after_dollars.trim_start_matches(is_name_character).len()];
        let range = TextRange::at(
            TextSize::new(start as u32),
            TextSize::new((dollar_count + name.len()) as u32),
        );
        let token_index = tokens.find_index(range.start());
        let token_range =
            tokens.ranges().get(token_index).copied().filter(|token| token.contains_range(range));
        let token_kind = token_range.map_or(Kind::COMMENT, |_| tokens.kind(token_index));
        let token_range = token_range.unwrap_or(range);
        let is_valid = !name.starts_with(|first: char| first.is_ascii_digit())
            && (dollar_count == 3 || dollar_count == 1 && !name.is_empty());
        if token_kind == Kind::NAME {
            if !is_valid {
                return Err(PatternError::InvalidMetavariable(text[token_range].into()));
            }
            // A name is no entry of a dictionary, but `**name` is.
            let is_entry = dollar_count == 3 && is_dictionary_entry(&tokens, token_index);
            substituted.replace_range(
                start..start + dollar_count,
                if is_entry { "**_" } else { &"___"[..dollar_count] },
            );
        }
        if is_valid {
            metavariables.push(Metavariable {
                range,
                name: name.into(),
                is_sequence: dollar_count == 3,
                token_kind,
                token_range,
            });
        }
    }
    Ok((substituted, metavariables))
}

/// Whether the token at `token_index` is a whole item between braces that have a `:` or `**`.
fn is_dictionary_entry(tokens: &Tokens, token_index: usize) -> bool {
    let scan_for_entry = |indices: &mut dyn Iterator<Item = usize>, direction: i32| {
        let (mut depth, mut has_entry) = (0, false);
        for kind in indices.map(|index| tokens.kind(index)) {
            depth += kind.bracket_depth_delta() * direction;
            if depth < 0 {
                return matches!(kind, Kind::LEFT_BRACE | Kind::RIGHT_BRACE) && has_entry;
            }
            has_entry |= depth == 0 && matches!(kind, Kind::COLON | token::STAR_STAR);
        }
        false
    };
    matches!(tokens.kind_before(token_index), Kind::LEFT_BRACE | token::COMMA)
        && matches!(tokens.kind(token_index + 1), Kind::RIGHT_BRACE | token::COMMA)
        && (scan_for_entry(&mut (0..token_index).rev(), -1)
            || scan_for_entry(&mut (token_index..tokens.len()), 1))
}
