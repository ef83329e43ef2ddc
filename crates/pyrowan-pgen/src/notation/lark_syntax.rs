//! Recognizes Lark's notation where a grammar has a syntax error, to advise on this one.

use crate::error::GrammarDiagnosticKind;

/// Returns the diagnostic for Lark's syntax, if the error at `offset` of `text` is at some.
pub(super) fn explain_lark_syntax(text: &str, offset: usize) -> Option<GrammarDiagnosticKind> {
    let (before, rest) = text.split_at_checked(offset)?;
    let line_prefix = before.rsplit(['\n', '\r']).next().unwrap_or_default();
    let starts_line = line_prefix.trim().is_empty();
    let (found, advice) = match rest.chars().next()? {
        '?' if starts_line => ("'?rule'", "write ~rule for a rule that collapses"),
        '?' => ("'x?'", "write [x] for an optional item"),
        '!' if starts_line => ("'!rule'", "keep a token by labelling it, as in operator='+'"),
        '/' if rest.starts_with("//") => ("'//'", "a comment starts with #"),
        '/' => ("'/regex/'", "declare a token with @token NAME r'regex', and use its name"),
        '%' if rest.starts_with("%ignore") => ("'%ignore'", "write @ignore r'regex'"),
        '%' => (
            "'%import'",
            "NAME, NUMBER and STRING are built in; declare other tokens with @token NAME r'regex'",
        ),
        _ => return None,
    };
    Some(GrammarDiagnosticKind::LarkSyntax { found, advice })
}
