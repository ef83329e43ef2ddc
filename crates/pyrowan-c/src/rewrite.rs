//! Replaces the matches of a pattern.

use std::{ffi::c_char, mem::MaybeUninit};

use pyrowan::{Rule, SkippedMatch};

use crate::{
    arguments::{decode_utf8, read_string, read_string_list, require_non_null, write_output},
    buffer::PyrowanBuffer,
    pattern::PyrowanPattern,
    status::{CallError, PyrowanStatus, catch_call_error},
    tree::PyrowanTree,
};

/// The options of a rewrite. A field that is zero or NULL has its default.
#[repr(C)]
pub struct PyrowanRewriteOptions {
    /// A NULL-terminated list of import statements, which are added if a match is rewritten.
    pub add_imports: *const *const c_char,
    /// Whether to remove the imports that were used before the rewrite, and are not after it.
    pub remove_unused_imports: bool,
}

/// The result of a rewrite.
#[repr(C)]
pub struct PyrowanRewriteResult {
    /// The new source, in the encoding of the old one.
    pub source: PyrowanBuffer,
    /// A line "LINE: REASON" for each match that could not be rewritten, and was left unchanged.
    pub skipped_matches: PyrowanBuffer,
    /// The number of matches that were rewritten.
    pub rewritten_count: usize,
}

/// Replaces each match of `pattern` in `tree` with `replacement`, which is Python with the
/// pattern's metavariables. Parentheses are added where needed. `options` may be NULL.
///
/// Ownership: free both buffers of `*result` with `pyrowan_buffer_free`.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_tree_rewrite(
    tree: Option<&PyrowanTree>,
    pattern: Option<&PyrowanPattern>,
    replacement: *const c_char,
    options: Option<&PyrowanRewriteOptions>,
    result: Option<&mut MaybeUninit<PyrowanRewriteResult>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(result, || {
            let (tree, pattern) =
                (require_non_null(tree, "tree")?, require_non_null(pattern, "pattern")?);
            // SAFETY: The header requires a string.
            let replacement = unsafe { read_string(replacement, "replacement") }?;
            let mut rule = Rule::new(pattern.0.clone(), replacement)?;
            if let Some(options) = options {
                rule = rule.remove_unused_imports(options.remove_unused_imports);
                // SAFETY: The header requires NULL or a list.
                for statement in unsafe { read_string_list(options.add_imports) } {
                    rule = rule.add_import(decode_utf8(statement.to_bytes(), "add_imports")?)?;
                }
            }
            apply_rule(tree, rule)
        })
    })
}

fn apply_rule(tree: &PyrowanTree, rule: Rule) -> Result<PyrowanRewriteResult, CallError> {
    let rewritten = tree.document.parsed().apply_rules(&[rule]);
    let source = if tree.parser.is_decoded {
        rewritten.text().into()
    } else {
        rewritten.to_bytes().map_err(|error| CallError::new(PyrowanStatus::RewriteError, error))?
    };
    let format_line = |skipped: &SkippedMatch| {
        let line = tree.document.text().with_line_index(|lines| lines.line(skipped.range.start()));
        format!("{line}: {}\n", skipped.reason)
    };
    let skipped_matches: String = rewritten.skipped().iter().map(format_line).collect();
    Ok(PyrowanRewriteResult {
        source: source.into(),
        skipped_matches: skipped_matches.into_bytes().into(),
        rewritten_count: rewritten.rewritten_count(),
    })
}
