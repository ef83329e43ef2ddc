//! Converts a grammar's names to identifiers that suit any target language.

use pyrowan_parser::Kind;
use pyrowan_tokenizer::Lexicon;

/// Converts `if_stmt` to `IfStmt`.
pub(super) fn to_type_name(name: &str) -> String {
    let capitalized_words = name.split('_').flat_map(|word| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters)
    });
    capitalized_words.collect()
}

/// Converts the `spelling` of a token to the name of its constant: `IF_KW`, `PLUS_EQUAL`.
pub(super) fn to_token_constant_name(kind: Kind, spelling: &str, is_literal: bool) -> String {
    if let Some((name, _)) = Kind::FIXED_TOKENS.get(usize::from(kind.0)) {
        (*name).into()
    } else if !is_literal {
        spelling.to_uppercase()
    } else if Lexicon::is_keyword(spelling) {
        format!("{}_KW", spelling.to_uppercase())
    } else {
        spelling.chars().map(get_punctuation_name).collect::<Vec<_>>().join("_")
    }
}

fn get_punctuation_name(character: char) -> String {
    let name = match character {
        '!' => "BANG",
        '$' => "DOLLAR",
        '%' => "PERCENT",
        '&' => "AMP",
        '*' => "STAR",
        '+' => "PLUS",
        ',' => "COMMA",
        '-' => "MINUS",
        '.' => "DOT",
        '/' => "SLASH",
        ':' => "COLON",
        ';' => "SEMICOLON",
        '<' => "LESS",
        '=' => "EQUAL",
        '>' => "GREATER",
        '?' => "QUESTION",
        '@' => "AT",
        '^' => "CARET",
        '`' => "BACKTICK",
        '|' => "PIPE",
        '~' => "TILDE",
        // Only a grammar with its own tokens has other characters in a literal.
        _ => return format!("U{:04X}", u32::from(character)),
    };
    name.into()
}
