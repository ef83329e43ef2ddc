//! The evidence in a source that an older parse mode is the intended one.
//!
//! Markers are part of the definition of version detection: they decide between modes that both
//! accept a source, and among modes that all reject it. Each is found with a vector search for a
//! rare kind of token.

use pyrowan_parser::{Kind, TextRange};
use pyrowan_tokenizer::{LexicalFeatureKind, Tokenized, Tokens};

use super::{constant_targets::may_bind_constant, features::Feature, modes::ParseMode};
use crate::{
    ErrorKind, GrammarKind, ParseOutput, SyntaxError,
    source_tokens::{SourceTokens, may_start_statement},
    token,
};

/// How strongly a source's tokens indicate Python 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Python2Evidence {
    /// There is no indication.
    #[default]
    None,
    /// Python 3 may accept the source too: a `python2` shebang, `print >>f` or `except E, name:`.
    Ambiguous,
    /// No Python 3 accepts the source: `print "a"`, `0777`, `10L` or `raise E, value`.
    Definite,
}

/// The markers that tokens show before any parse.
#[derive(Clone, Copy, Debug, Default)]
pub struct VersionMarkers {
    /// The evidence for Python 2.
    pub python2_evidence: Python2Evidence,
    /// Whether an indent contains a backslash. If none does, every mode gives the same tokens.
    pub has_backslash_in_indent: bool,
    /// Whether a string has an escape that only Python 2 ignores, as `"C:\Users"` does.
    pub(super) has_python2_only_escape: bool,
}

impl VersionMarkers {
    /// Finds the markers in `tokenized`, the tokens of `text` before keywords are resolved.
    pub fn find(text: &str, tokenized: &Tokenized, grammar_kind: GrammarKind) -> VersionMarkers {
        let source = SourceTokens { text, tokens: &tokenized.tokens };
        let mut markers = VersionMarkers::default();
        let mut has_python2_literal = false;
        for feature in &tokenized.features {
            match feature.kind {
                LexicalFeatureKind::BackslashInIndent => markers.has_backslash_in_indent = true,
                LexicalFeatureKind::Python2OnlyEscape => markers.has_python2_only_escape = true,
                LexicalFeatureKind::OldOctal | LexicalFeatureKind::LongInteger => {
                    has_python2_literal = true;
                }
                _ => {}
            }
        }
        if !grammar_kind.has_python_kinds() {
            return markers;
        }
        markers.python2_evidence = if has_python2_literal {
            Python2Evidence::Definite
        } else {
            find_python2_evidence(source)
        };
        if shebang_names_program(text, "python2") {
            markers.python2_evidence = markers.python2_evidence.max(Python2Evidence::Ambiguous);
        }
        markers
    }

    /// Whether these markers or `latest`, the source's parse in the latest mode, indicate `mode`.
    pub fn indicate_mode(&self, mode: &ParseMode, latest: &ParseOutput) -> bool {
        let errors = &latest.diagnostics.errors;
        mode.backslash_ends_indent && self.has_backslash_in_indent
            || latest.first_failure_offset.is_some() && fails_near_changed_keyword(mode, latest)
            || errors.iter().any(|error| mode.fixes_error(error))
            || mode.is_python2() && self.indicate_python2(latest.tree.tokens())
    }

    /// Whether these markers or `tokens` indicate Python 2, whatever a parse would show.
    pub(super) fn indicate_python2(&self, tokens: &Tokens) -> bool {
        self.python2_evidence > Python2Evidence::None
            || self.has_python2_only_escape
            || may_bind_constant(tokens)
    }

    /// Whether the first line of `text` is a shebang that names `python3`.
    pub fn has_python3_shebang(text: &str) -> bool {
        shebang_names_program(text, "python3")
    }
}

impl ParseMode {
    /// Whether `error` reports a feature that only a parse in this mode or an older one accepts.
    pub fn fixes_error(&self, error: &SyntaxError) -> bool {
        match error.kind {
            ErrorKind::Unsupported(Feature::AsyncAsName) => {
                self.changed_keywords.contains(&"async")
            }
            ErrorKind::Unsupported(feature) => self.is_python2() && feature.is_python2_only(),
            _ => false,
        }
    }
}

/// Whether the first rejected token of `latest` is at, after or just before a word on its logical
/// line that `mode` reserves differently: `print [a for a in b]`, `f(async=1)`, `a.None`.
fn fails_near_changed_keyword(mode: &ParseMode, latest: &ParseOutput) -> bool {
    let (text, tokens) = (latest.tree.text(), latest.tree.tokens());
    let offset = latest.first_failure_offset.unwrap_or_default();
    let failure_index = tokens.find_index(offset).min(tokens.len() - 1);
    // A token without width, such as a final NEWLINE, is on the line of the token before it.
    let line_start = tokens.logical_line_range(failure_index.saturating_sub(1)).start;
    (line_start..failure_index + 2).any(|index| {
        let word = SourceTokens { text, tokens }.get_text(index);
        // Constants are frequent, and are valid wherever the engine has accepted them.
        // After an operand, as in `a None`, a name would be rejected too.
        let is_irrelevant_constant = matches!(word, "True" | "False" | "None")
            && (index != failure_index || ends_operand(tokens.kind_before(index)));
        !is_irrelevant_constant && mode.changed_keywords.contains(&word)
    })
}

fn ends_operand(kind: Kind) -> bool {
    matches!(kind, Kind::NAME | Kind::NUMBER | Kind::STRING) || kind.bracket_depth_delta() < 0
}

fn find_python2_evidence(source: SourceTokens) -> Python2Evidence {
    let tokens = source.tokens;
    let mut is_ambiguous = false;
    for index in tokens.indices_of(token::PRINT_KW) {
        // `print "a"`, `print a`, `print 1`
        if matches!(tokens.kind(index + 1), Kind::STRING | Kind::NAME | Kind::NUMBER) {
            return Python2Evidence::Definite;
        }
        is_ambiguous |= is_print_with_chevron(tokens, index);
    }
    // `raise E, value`
    let has_comma_after_name =
        |index| tokens.kind(index + 1) == Kind::NAME && tokens.kind(index + 2) == token::COMMA;
    if tokens.indices_of(token::RAISE_KW).any(has_comma_after_name) {
        Python2Evidence::Definite
    } else if is_ambiguous
        || tokens.indices_of(token::EXCEPT_KW).any(|index| binds_after_comma(source, index))
    {
        Python2Evidence::Ambiguous
    } else {
        Python2Evidence::None
    }
}

/// Yields each `print >>f` and `except E, name:` in `tokens`, the tokens of `text` before keywords
/// are resolved, as the Python 2 feature that it would be and the range of its keyword.
pub fn find_ambiguous_python2_syntax(
    text: &str,
    tokens: &Tokens,
) -> impl Iterator<Item = (Feature, TextRange)> {
    tokens.indices_of_either(token::PRINT_KW, token::EXCEPT_KW).filter_map(move |index| {
        let feature = if tokens.kind(index) == token::PRINT_KW {
            is_print_with_chevron(tokens, index).then_some(Feature::PrintStatement)
        } else {
            binds_after_comma(SourceTokens { text, tokens }, index)
                .then_some(Feature::ExceptWithComma)
        };
        Some((feature?, tokens.range(index)))
    })
}

/// Whether the `print` at `index` starts a statement such as `print >>log, a`.
fn is_print_with_chevron(tokens: &Tokens, index: usize) -> bool {
    tokens.kind(index + 1) == token::GREATER_GREATER && may_start_statement(tokens, index)
}

/// Returns the token indices after the first top-level comma in the header of the `except` clause
/// at `except_index`.
pub(super) fn find_tokens_after_except_comma(
    tokens: &Tokens,
    except_index: usize,
) -> Option<impl Iterator<Item = usize>> {
    let mut header = (except_index + 1..tokens.len()).take_while(|&index| {
        let kind = tokens.kind(index);
        !(kind.is_layout() || matches!(kind, Kind::COLON | token::EXCEPT_KW))
    });
    let mut depth = 0;
    let has_comma = header.any(|index| {
        depth += tokens.kind(index).bracket_depth_delta();
        depth == 0 && tokens.kind(index) == token::COMMA
    });
    has_comma.then_some(header)
}

/// Whether the clause at `except_index` has only lower-case names after a comma, as
/// `except E, error:` and `except E, (code, text):` do.
fn binds_after_comma(source: SourceTokens, except_index: usize) -> bool {
    find_tokens_after_except_comma(source.tokens, except_index).is_some_and(|mut target| {
        target.all(|index| {
            let word = source.get_text(index);
            let is_lower_case = word
                .starts_with(|first: char| first == '_' || first.is_lowercase())
                && !word.contains(char::is_uppercase);
            is_lower_case || source.get_kind(index).bracket_depth_delta() != 0 || word == ","
        })
    })
}

/// Whether `text` starts with a shebang that has a word starting with `program`, as
/// `#!/usr/bin/python2.7 -u` does for `python2`.
fn shebang_names_program(text: &str, program: &str) -> bool {
    let Some(rest) = text.trim_prefix('\u{feff}').strip_prefix("#!") else { return false };
    let line = rest.split(['\n', '\r']).next().unwrap_or_default();
    line.split([' ', '\t', '/']).any(|word| word.starts_with(program))
}
