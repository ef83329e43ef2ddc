//! Search and rewriting by pattern.

use napi::{
    Env, Result,
    bindgen_prelude::{Either, External, Function, Uint8ArraySlice},
};
use napi_derive::napi;
use pyrowan::{Capture, Match, NewCode, Pattern, PatternError, Rule, SkippedMatch};

use crate::{
    edits::{FragmentData, resolve_fragments},
    errors::to_js_error,
    tree::NativeTree,
};

#[napi(object, object_to_js = false)]
pub struct PatternOptions {
    /// Pairs of a metavariable and its constraint.
    pub kinds: Vec<(String, String)>,
    pub regexes: Vec<(String, String)>,
    pub inside: Vec<String>,
    pub not_inside: Vec<String>,
}

fn build_pattern(
    text: &str,
    options: PatternOptions,
) -> std::result::Result<Pattern, PatternError> {
    let mut pattern = Pattern::new(text)?;
    for (variable, kinds) in options.kinds {
        pattern = pattern.with_kind(&variable, &kinds)?;
    }
    for (variable, regex) in options.regexes {
        pattern = pattern.with_regex(&variable, &regex)?;
    }
    for container in options.inside {
        pattern = pattern.inside(Pattern::from_kind_or_code(&container)?);
    }
    for container in options.not_inside {
        pattern = pattern.not_inside(Pattern::from_kind_or_code(&container)?);
    }
    Ok(pattern)
}

#[napi(catch_unwind)]
pub fn create_pattern(text: String, options: PatternOptions) -> Result<External<Pattern>> {
    build_pattern(&text, options).map(External::new).map_err(to_js_error)
}

/// The node of a `$X`, or the nodes of a `$$$X`.
type CaptureData = Either<Option<u32>, Vec<u32>>;

#[napi(object, object_from_js = false)]
pub struct MatchData {
    pub node: u32,
    pub start: u32,
    pub end: u32,
    /// Each metavariable with its capture.
    pub captures: Vec<(String, CaptureData)>,
}

fn encode_match(tree: &NativeTree, pattern_match: &Match) -> MatchData {
    let encode_capture = |(variable, capture): (&str, Capture)| {
        let mut indices = capture.nodes().map(|node| tree.find_index(node));
        let nodes = if capture.is_sequence() {
            Either::B(indices.collect())
        } else {
            Either::A(indices.next())
        };
        (variable.to_owned(), nodes)
    };
    let [start, end] = tree.offsets().to_utf16_range(pattern_match.range());
    let captures = pattern_match.captures().map(encode_capture).collect();
    MatchData { node: tree.find_index(pattern_match.node()), start, end, captures }
}

#[napi(catch_unwind)]
pub fn search_tree(tree: &External<NativeTree>, pattern: &External<Pattern>) -> Vec<MatchData> {
    tree.parsed()
        .search(pattern)
        .iter()
        .map(|pattern_match| encode_match(tree, pattern_match))
        .collect()
}

#[napi(object, object_from_js = false)]
pub struct RewriteData<'env> {
    pub source: Either<String, Uint8ArraySlice<'env>>,
    /// The start, the end and the reason of each match that was left unchanged.
    pub skipped: Vec<(u32, u32, String)>,
}

type ChooseCode<'env> = Function<'env, MatchData, Option<Either<String, Vec<FragmentData>>>>;

#[napi(catch_unwind)]
pub fn rewrite_tree<'env>(
    env: &'env Env,
    tree: &External<NativeTree>,
    pattern: &External<Pattern>,
    replacement: Either<String, ChooseCode<'env>>,
    imports: Vec<String>,
    removes_unused_imports: bool,
) -> Result<RewriteData<'env>> {
    let pattern = Pattern::clone(pattern);
    let rule = match &replacement {
        Either::A(template) => Rule::new(pattern, template),
        Either::B(_) => Ok(Rule::from(pattern)),
    };
    let rule =
        rule.and_then(|rule| imports.iter().try_fold(rule, |rule, text| rule.add_import(text)));
    let rule = rule.map_err(to_js_error)?.remove_unused_imports(removes_unused_imports);

    let choose_code = |pattern_match: &Match| -> Result<Option<NewCode>> {
        let Either::B(function) = &replacement else { return Ok(Some(NewCode::FromRule)) };
        Ok(match function.call(encode_match(tree, pattern_match))? {
            None => None,
            Some(Either::A(template)) => Some(NewCode::Template(template)),
            Some(Either::B(fragments)) => {
                Some(NewCode::Fragments(resolve_fragments(tree, fragments)?.into()))
            }
        })
    };
    // The rewriter cannot be stopped, so after an exception it gets no more replacements.
    let mut callback_result = Ok(());
    let rewritten = tree.parsed().apply_rules_with(&[rule], |pattern_match| {
        callback_result.as_ref().ok()?;
        choose_code(pattern_match).map_err(|error| callback_result = Err(error)).ok()?
    });
    callback_result?;

    let source = if tree.is_from_bytes {
        Either::B(Uint8ArraySlice::copy_from(env, rewritten.to_bytes().map_err(to_js_error)?)?)
    } else {
        Either::A(rewritten.text().to_owned())
    };
    let encode_skipped = |skipped: &SkippedMatch| {
        let [start, end] = tree.offsets().to_utf16_range(skipped.range);
        (start, end, skipped.reason.to_string())
    };
    Ok(RewriteData { source, skipped: rewritten.skipped().iter().map(encode_skipped).collect() })
}
