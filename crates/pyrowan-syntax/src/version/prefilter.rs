//! Selects the older parse modes that version detection has to try.
//!
//! The contract: a mode that is left out neither accepts a source that the latest mode rejects,
//! nor is indicated by a marker or an error. So the result may have too many modes, which costs
//! time, but never too few, which would change the detected version.

use pyrowan_parser::{Kind, KindSet, Tree, tables::Tables};
use pyrowan_tokenizer::Tokenized;

use super::{
    features::Feature,
    legacy_tokens::may_contain_legacy_syntax,
    markers::{VersionMarkers, find_tokens_after_except_comma},
    modes::{PARSE_MODES, ParseMode},
    python_version::{PythonVersion, Versions},
};
use crate::{Diagnostics, GrammarKind, ParseOutput, node, token};

/// Returns the versions of the older modes that may outrank `latest`, the source's parse in the
/// latest mode. `markers` are those of the same source.
pub fn find_candidate_modes(markers: &VersionMarkers, latest: &ParseOutput) -> Versions {
    let has_python_kinds = latest.grammar_kind.has_python_kinds();
    let may_use_await_as_name = has_python_kinds
        && !latest.diagnostics.has_parse_error
        && has_await_before_bracket(&latest.tree);
    let has_errors = latest.first_failure_offset.is_some() || !latest.diagnostics.errors.is_empty();
    let may_be_python2 = has_python_kinds
        && (markers.indicate_python2(latest.tree.tokens()) || may_contain_python2_syntax(latest));
    if !(has_errors || may_be_python2 || may_use_await_as_name || markers.has_backslash_in_indent) {
        return Versions::EMPTY;
    }
    select_older_modes(|mode| {
        mode.is_python2() && may_be_python2
            || may_use_await_as_name && mode.changed_keywords.contains(&"await")
            || markers.indicate_mode(mode, latest)
    })
}

/// As [`find_candidate_modes`], before any parse: `tokenized` has the tokens of the latest mode of
/// `tables`. It covers only sources that the detected mode parses without an error.
pub fn find_candidate_modes_in_tokens(
    markers: &VersionMarkers,
    tokenized: &Tokenized,
    tables: &Tables,
    grammar_kind: GrammarKind,
) -> Versions {
    let needs_older_mode = markers.has_backslash_in_indent
        || if grammar_kind.has_python_kinds() {
            !Diagnostics::from_tokens(PythonVersion::LATEST, tokenized).errors.is_empty()
                || markers.indicate_python2(&tokenized.tokens)
                || may_contain_legacy_syntax(&tokenized.tokens)
        } else {
            // Only guards make another grammar's keywords depend on the version.
            !tables.guards.is_empty()
        };
    select_older_modes(|_| needs_older_mode)
}

fn select_older_modes(predicate: impl Fn(&ParseMode) -> bool) -> Versions {
    PARSE_MODES[1..].iter().filter(|mode| predicate(mode)).map(|mode| mode.version).collect()
}

/// Whether the tree of `latest` may have syntax that only Python 2 accepts, although the engine
/// accepted it.
fn may_contain_python2_syntax(latest: &ParseOutput) -> bool {
    const LEGACY_NODES: KindSet = Feature::get_node_kinds_missing_from(PythonVersion::LATEST);
    let (tree, tokens) = (&latest.tree, latest.tree.tokens());
    // `except E, self.error:` is a tuple from 3.14 on, so older syntax elsewhere leaves only 2.7.
    let is_legacy_clause = |index| {
        find_tokens_after_except_comma(tokens, index).is_some() || has_complex_target(tree, index)
    };
    tree.has_any_kind(&LEGACY_NODES)
        || tokens
            .indices_of_either(token::LESS_GREATER, token::EXCEPT_KW)
            .any(|index| tokens.kind(index) == token::LESS_GREATER || is_legacy_clause(index))
}

/// Whether the clause at `except_index` binds anything but a name, as `except E as self.error:`
/// does.
fn has_complex_target(tree: &Tree, except_index: usize) -> bool {
    let clause = tree.elements_at(except_index).filter(|element| !element.is_token()).last();
    let target = clause.and_then(|clause| {
        clause.children().skip_while(|child| child.kind() != token::AS_KW).nth(1)
    });
    target.is_some_and(|target| target.kind() != node::NAME)
}

/// Whether `tree` has `await(a)` or `await[a]`, which are a call and a subscript before 3.7.
fn has_await_before_bracket(tree: &Tree) -> bool {
    let tokens = tree.tokens();
    tree.has_any_kind(const { &KindSet::new(&[node::AWAIT_EXPR]) })
        && tokens
            .indices_of(token::AWAIT_KW)
            .any(|index| matches!(tokens.kind(index + 1), Kind::LEFT_PAREN | Kind::LEFT_BRACKET))
}
