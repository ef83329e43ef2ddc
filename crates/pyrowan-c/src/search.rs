//! The matches of a pattern in a tree.

use std::{ffi::c_char, mem::MaybeUninit};

use pyrowan::{Capture, Match};

use crate::{
    arguments::{get_item, read_string, require_non_null, write_output},
    buffer::PyrowanString,
    node::PyrowanNode,
    pattern::PyrowanPattern,
    status::{CallError, PyrowanStatus, catch_call_error},
    tree::PyrowanTree,
};

/// The result of a search. It is immutable.
pub struct PyrowanMatches(Vec<(PyrowanMatch, Vec<OwnedCapture>)>);

/// Code that matches a pattern.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PyrowanMatch {
    /// The node that matches, or the first of several statements.
    pub node: PyrowanNode,
    /// The code from `start` to `end`.
    pub text: PyrowanString,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

/// The code that one metavariable matched.
#[repr(C)]
pub struct PyrowanCapture {
    /// The code, with the separators between the nodes of a `$$$` metavariable.
    pub text: PyrowanString,
    /// The nodes.
    pub nodes: *const PyrowanNode,
    /// The number of `nodes`.
    pub node_count: usize,
}

struct OwnedCapture {
    variable: String,
    text: String,
    nodes: Vec<PyrowanNode>,
}

fn convert_match(tree: &PyrowanTree, pattern_match: &Match) -> (PyrowanMatch, Vec<OwnedCapture>) {
    let convert_capture = |(variable, capture): (&str, Capture)| OwnedCapture {
        variable: variable.to_owned(),
        text: capture.text().into_owned(),
        nodes: capture.nodes().map(|node| PyrowanNode::new(tree, node)).collect(),
    };
    let (start, end) = (pattern_match.range().start().into(), pattern_match.range().end().into());
    let node = PyrowanNode::new(tree, pattern_match.node());
    let captures = pattern_match.captures().map(convert_capture).collect();
    (PyrowanMatch { node, text: pattern_match.text().into(), start, end }, captures)
}

/// Finds the matches of `pattern` in `tree`, by position, each before the matches inside it.
///
/// Ownership: free `*matches` with `pyrowan_matches_free`. Its nodes and text belong to `tree`.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_tree_search(
    tree: Option<&PyrowanTree>,
    pattern: Option<&PyrowanPattern>,
    matches: Option<&mut MaybeUninit<Box<PyrowanMatches>>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(matches, || {
            let tree = require_non_null(tree, "tree")?;
            let matches = tree.document.parsed().search(&require_non_null(pattern, "pattern")?.0);
            let matches = matches.iter().map(|pattern_match| convert_match(tree, pattern_match));
            Ok(Box::new(PyrowanMatches(matches.collect())))
        })
    })
}

/// Gets the number of `matches`.
///
/// Ownership: nothing to free.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_matches_get_count(
    matches: Option<&PyrowanMatches>,
    count: Option<&mut MaybeUninit<usize>>,
) -> PyrowanStatus {
    catch_call_error(|| write_output(count, || Ok(require_non_null(matches, "matches")?.0.len())))
}

/// Gets the match at `index`.
///
/// Ownership: `*found` is valid until the tree is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_matches_get_match(
    matches: Option<&PyrowanMatches>,
    index: usize,
    found: Option<&mut MaybeUninit<PyrowanMatch>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(found, || {
            Ok(get_item(require_non_null(matches, "matches")?.0.iter(), index)?.0)
        })
    })
}

/// Gets the capture of `variable`, with or without its `$`, in the match at `index`.
///
/// Ownership: `*capture` is valid until `matches` or the tree is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_matches_get_capture(
    matches: Option<&PyrowanMatches>,
    index: usize,
    variable: *const c_char,
    capture: Option<&mut MaybeUninit<PyrowanCapture>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        let (_, captures) = get_item(require_non_null(matches, "matches")?.0.iter(), index)?;
        // SAFETY: The header requires a string.
        let variable = unsafe { read_string(variable, "variable") }?.trim_start_matches('$');
        let OwnedCapture { text, nodes, .. } =
            captures.iter().find(|capture| capture.variable == variable).ok_or_else(|| {
                CallError::from_invalid_argument(format!(
                    "the pattern does not capture ${variable}"
                ))
            })?;
        let (text, node_count) = (text.as_str().into(), nodes.len());
        write_output(capture, || Ok(PyrowanCapture { text, nodes: nodes.as_ptr(), node_count }))
    })
}

/// Frees `matches`, which may be NULL.
///
/// Ownership: takes `matches`.
/// Threads: no other call may be using `matches`.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_matches_free(matches: Option<Box<PyrowanMatches>>) {
    drop(matches);
}
