//! Lists the regular expressions of a language that has `@token` or `@ignore` directives.

use pyrowan_parser::{Kind, tables::Name};

use super::rows::uses_token;
use crate::{automata::Automata, notation::GrammarAst};

/// The patterns of the built-in classes that a grammar uses without declaring them.
const DEFAULT_PATTERNS: [(Kind, &str); 4] = [
    (Kind::NAME, r"[_\p{XID_Start}]\p{XID_Continue}*"),
    (Kind::NUMBER, r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"),
    (Kind::STRING, r#""(?:[^"\\\r\n]|\\.)*"|'(?:[^'\\\r\n]|\\.)*'"#),
    (Kind::NEWLINE, r"\r\n?|\n"),
];

/// Returns the kind and pattern of each token that the rules use, and then of the trivia. The order
/// decides between matches of one length: literals, declared tokens, default classes, trivia.
pub(super) fn list_token_patterns(
    grammar_ast: &GrammarAst,
    automata: &Automata,
) -> Vec<(Kind, Name)> {
    if !grammar_ast.has_token_patterns() {
        return Vec::new();
    }
    let symbols = &automata.symbols;
    let literals = (Kind::LEFT_PAREN.0..symbols.tokens.len() as u16)
        .map(Kind)
        .filter(|&kind| symbols.is_literal(kind))
        .map(|kind| (kind, escape_literal(&symbols.get_name(kind).text)));
    let declared = grammar_ast.declared_tokens.iter().filter_map(|(name, pattern)| {
        let index = symbols.tokens.iter().position(|token| token.text == name.text)?;
        Some((Kind(index as u16), pattern.text.clone()))
    });
    let defaults = DEFAULT_PATTERNS
        .into_iter()
        .filter(|&(kind, _)| !grammar_ast.declares_token(&symbols.get_name(kind).text))
        .map(|(kind, pattern)| (kind, pattern.to_owned()));
    let ignored =
        grammar_ast.ignored_patterns.iter().map(|pattern| (Kind::WHITESPACE, pattern.text.clone()));
    let tokens =
        literals.chain(declared).chain(defaults).filter(|&(kind, _)| uses_token(automata, kind));
    tokens.chain(ignored).map(|(kind, pattern)| (kind, pattern.into())).collect()
}

fn escape_literal(literal: &str) -> String {
    literal.chars().map(|character| format!(r"\x{{{:x}}}", u32::from(character))).collect()
}
