//! Infers the cause of an unexpected token in Python or a dialect of it.

use pyrowan_parser::{Kind, KindSet, is_one_edit_away};

use super::{context::ErrorContext, hint::ErrorHint};
use crate::{node, token};

/// The keywords that other tokens can follow at the start of a line.
const LEADING_KEYWORDS: [&str; 20] = [
    "assert", "async", "await", "class", "def", "del", "elif", "else", "except", "finally", "for",
    "from", "global", "import", "nonlocal", "raise", "return", "while", "with", "yield",
];

const CLOSING_BRACKETS: KindSet =
    KindSet::new(&[Kind::RIGHT_PAREN, Kind::RIGHT_BRACKET, Kind::RIGHT_BRACE]);

/// Returns the likely cause of the error in `context`. The first matching rule applies.
pub(super) fn find_hint(context: &ErrorContext) -> Option<ErrorHint> {
    find_hint_for_spelling(context).or_else(|| find_hint_for_neighbors(context))
}

/// Applies the rules for a rejected token with one particular spelling.
fn find_hint_for_spelling(context: &ErrorContext) -> Option<ErrorHint> {
    let &ErrorContext { source, tables, unexpected, index, ref expected, .. } = context;
    let [before_previous, previous, found, next] =
        [-2, -1, 0, 1].map(|distance| source.get_text(index.wrapping_add_signed(distance)));
    let line_start = source.tokens.logical_line_range(index).start;
    let starts_line = index == line_start;
    let rule = unexpected.rule(tables).unwrap_or_default();
    let is_in_brackets = expected.intersects(&CLOSING_BRACKETS);
    let expects_operand = expected.contains(Kind::NUMBER);
    Some(match found {
        // `f"{lambda a: b}"`
        _ if source.get_kind(index) == Kind::FSTRING_MIDDLE && rule == "lambdef" => {
            ErrorHint::BareLambda
        }
        // `class = 1`
        "=" if tables.is_keyword(source.tokens.kind_before(index)) && index == line_start + 1 => {
            ErrorHint::KeywordAsName
        }
        // `def f(*a=1):`
        "=" if matches!(before_previous, "*" | "**")
            && matches!(rule, "parameters" | "lambdef") =>
        {
            ErrorHint::DefaultForStar
        }
        // `print(a, end="")` in Python 2
        "=" if source.tokens.kind_before(unexpected.node_start) == token::PRINT_KW
            && source.get_text(unexpected.node_start) == "(" =>
        {
            ErrorHint::PrintWithKeywords
        }
        // `if a =< b:`
        "=" if matches!(next, "<" | ">") && source.is_adjacent_to_previous(index + 1) => {
            ErrorHint::Misspelling(if next == "<" { "<=" } else { ">=" })
        }
        // `a === b`, `a !== b`
        "=" if previous == "==" => ErrorHint::Misspelling("=="),
        "=" if previous == "!=" => ErrorHint::Misspelling("!="),
        // `if a = b:`, `[a = b]`
        "=" if !expected.contains(Kind::NAME)
            && (is_in_brackets
                || rule == "test"
                || ["if", "elif", "while", "assert", "return"]
                    .contains(&source.get_text(line_start))) =>
        {
            ErrorHint::AssignmentForComparison
        }
        // `a =< b`, but not `a=<div>`
        "<" if previous == "="
            && source.is_adjacent_to_previous(index)
            && source.get_text(index + 2) != ">" =>
        {
            ErrorHint::Misspelling("<=")
        }
        // `a => b`
        ">" if previous == "=" && source.is_adjacent_to_previous(index) => {
            ErrorHint::Misspelling(">=")
        }
        // `a := 1`
        ":=" => ErrorHint::BareWalrus,
        // `a + not b`
        "not" if expects_operand => ErrorHint::BareNot,
        // `[a, b for a in c]`
        "for"
            if is_in_brackets
                && matches!(rule, "atom" | "argument")
                && source.get_text(unexpected.child_start.wrapping_sub(1)) == "," =>
        {
            ErrorHint::BareTuple
        }
        // `else if a:`
        "if" if previous == "else" && rule == "else_clause" => ErrorHint::Misspelling("elif"),
        // `a && b`
        "&" | "|" if previous == found => ErrorHint::BooleanSymbol,
        // `a = {% b %}`
        "%" if previous == "{" => ErrorHint::TemplateTag,
        // `%matplotlib inline`, `!ls`
        "%" | "!" if starts_line => ErrorHint::IPython,
        // `if !a:`
        "!" if expects_operand => ErrorHint::BangForNot,
        // `// comment`, `/* comment */`
        "//" | "/" if starts_line && (found == "//" || next.starts_with('*')) => {
            ErrorHint::CStyleComment
        }
        // `>>> a`
        ">>" if starts_line && next == ">" => ErrorHint::Prompt,
        // `import a from b`
        "from" if source.get_text(unexpected.child_start) == "import" => {
            ErrorHint::Misspelling("from ... import ...")
        }
        // `raise from a`
        "from" if previous == "raise" => ErrorHint::RaiseWithoutException,
        // `from a lazy import b`
        "lazy" if rule == "import_from" && next == "import" => ErrorHint::MisplacedLazy,
        // `elif` after `else`, or with no `if`
        "elif" | "else" | "except" | "finally" if starts_line => find_clause_to_precede(context)
            .map_or(ErrorHint::UnmatchedClause, ErrorHint::MisplacedClause),
        _ => return None,
    })
}

/// Applies the rules that depend on the tokens around the rejected one.
fn find_hint_for_neighbors(context: &ErrorContext) -> Option<ErrorHint> {
    let &ErrorContext { source, tables, unexpected, index, ref expected, .. } = context;
    let (kind, previous) = (source.get_kind(index), source.get_text(index.wrapping_sub(1)));
    let line = source.tokens.logical_line_range(index);
    let (first_word, is_second_token) = (source.get_text(line.start), index == line.start + 1);
    let rule = unexpected.rule(tables).unwrap_or_default();
    let is_in_brackets = expected.intersects(&CLOSING_BRACKETS);
    Some(match kind {
        // `ub"a"`
        Kind::STRING
            if let Some((first, second)) = find_conflicting_prefixes(previous)
                && source.is_adjacent_to_previous(index) =>
        {
            ErrorHint::StringPrefixes(first, second)
        }
        // `print a` after `from __future__ import print_function`
        _ if previous == "print"
            && is_second_token
            && context.starts_expression(index)
            && (context.imports_print_function)() =>
        {
            ErrorHint::PrintIsFunction
        }
        // `from a import b,`
        Kind::NEWLINE if previous == "," && rule == "import_from" => ErrorHint::CommaAfterImport,
        // `def class():`, `f(class=1)`
        _ if tables.is_keyword(kind) && expected.contains(Kind::NAME) => {
            let is_used_as_name =
                !expected.contains(Kind::NUMBER) || source.get_text(index + 1) == "=";
            return is_used_as_name.then_some(ErrorHint::KeywordAsName);
        }
        // `"say "a" twice"`
        Kind::NAME
            if source.tokens.kind_before(index) == Kind::STRING
                && source.get_kind(index + 1) == Kind::STRING
                && (source.is_adjacent_to_previous(index) || !is_in_brackets) =>
        {
            ErrorHint::QuoteInString
        }
        // `[a b]`
        _ if is_in_brackets
            && context.starts_expression(index)
            && (context.expects(",") || rule == "primary") =>
        {
            ErrorHint::MissingComma
        }
        _ if index == line.start || source.get_kind(line.start) != Kind::NAME => return None,
        // `case 1:` with a block and no `match`
        _ if first_word == "case" && source.get_kind(line.end + 1) == Kind::INDENT => {
            ErrorHint::CaseOutsideMatch
        }
        // `retrun a`
        _ if is_second_token => {
            let line_contains =
                |word: &str| line.clone().any(|other| source.get_text(other) == word);
            return find_intended_keyword(first_word, line_contains);
        }
        _ => return None,
    })
}

/// If the previous statement could have had the rejected clause before its last clause, returns the
/// keyword of that last clause.
fn find_clause_to_precede(context: &ErrorContext) -> Option<&'static str> {
    let ErrorContext { tree, source, unexpected, index, .. } = context;
    // The tree also has the tokens that recovery inserted.
    let [start, end] = [unexpected.child_start, *index].map(|index| {
        let offset = source.tokens.range(index).start();
        tree.tokens().find_index(offset)
    });
    let statement = tree
        .elements_at(start)
        .find(|element| matches!(element.kind(), node::IF_STMT | node::TRY_STMT))
        .filter(|statement| statement.token_indices().end == end)?;
    match (statement.kind(), statement.children().last()?.kind(), source.get_text(*index)) {
        (node::IF_STMT, node::ELSE_CLAUSE, "elif")
        | (node::TRY_STMT, node::ELSE_CLAUSE, "except") => Some("else"),
        (node::TRY_STMT, node::FINALLY_CLAUSE, "except" | "else") => Some("finally"),
        _ => None,
    }
}

/// Suggests the keyword that `word`, the first token of a line, was meant to be. `line_contains`
/// decides between `for` and `from` for a word such as `form`.
fn find_intended_keyword(word: &str, line_contains: impl Fn(&str) -> bool) -> Option<ErrorHint> {
    let matches_line = |&keyword: &&str| match keyword {
        "for" => line_contains("in"),
        "from" => line_contains("import"),
        _ => true,
    };
    match word {
        "elseif" | "elsif" => Some(ErrorHint::Misspelling("elif")),
        "function" => Some(ErrorHint::Misspelling("def")),
        _ if word.len() < 3 => None,
        _ => find_misspelled_keyword(word, LEADING_KEYWORDS.into_iter().filter(matches_line)),
    }
}

/// Suggests the first of `keywords` that is one edit away from `word`. Looser similarity would
/// suggest `class` for `case`.
pub(super) fn find_misspelled_keyword(
    word: &str,
    keywords: impl IntoIterator<Item = &'static str>,
) -> Option<ErrorHint> {
    keywords.into_iter().find(|keyword| is_one_edit_away(word, keyword)).map(ErrorHint::Misspelling)
}

/// Returns two letters of `word` that are each a string prefix but cannot be combined, as in `ub`.
fn find_conflicting_prefixes(word: &str) -> Option<(char, char)> {
    if word.len() > 5 || !word.chars().all(|letter| "rbuftRBUFT".contains(letter)) {
        return None;
    }
    let letters = word.to_ascii_lowercase();
    let mut type_letters = letters.chars().filter(|&letter| letter != 'r');
    match (type_letters.next()?, type_letters.next()) {
        (first, Some(second)) => (first != second).then_some((first, second)),
        ('u', None) if letters.len() > 1 => Some(('u', 'r')),
        _ => None,
    }
}
