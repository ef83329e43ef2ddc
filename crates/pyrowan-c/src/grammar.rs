//! Users' grammars.

use std::{
    ffi::{CString, c_char},
    mem::MaybeUninit,
};

use pyrowan::Grammar;

use crate::{
    arguments::{read_string, require_non_null, write_output},
    status::{CallError, PyrowanStatus, catch_call_error, to_c_string},
};

/// A compiled grammar. It is immutable.
pub struct PyrowanGrammar {
    pub(crate) grammar: Grammar,
    warnings: CString,
}

/// Compiles the grammar `text`. PYROWAN_STATUS_GRAMMAR_ERROR means that it is invalid.
///
/// Ownership: free `*grammar` with `pyrowan_grammar_free`.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_grammar_new(
    text: *const c_char,
    grammar: Option<&mut MaybeUninit<Box<PyrowanGrammar>>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(grammar, || {
            // SAFETY: The header requires a string.
            let grammar = Grammar::load(unsafe { read_string(text, "text") }?)
                .map_err(|errors| CallError::new(PyrowanStatus::GrammarError, errors))?;
            let lines = grammar.warnings().iter().map(|warning| format!("{warning}\n"));
            let warnings = to_c_string(lines.collect::<String>());
            Ok(Box::new(PyrowanGrammar { grammar, warnings }))
        })
    })
}

/// Gets a line for each construct of `grammar` that is legal but probably unintended.
///
/// Ownership: `*warnings` is valid until `grammar` is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_grammar_get_warnings(
    grammar: Option<&PyrowanGrammar>,
    warnings: Option<&mut MaybeUninit<*const c_char>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(warnings, || Ok(require_non_null(grammar, "grammar")?.warnings.as_ptr()))
    })
}

/// Frees `grammar`, which may be NULL. Parsers that were created with it remain valid.
///
/// Ownership: takes `grammar`.
/// Threads: no other call may be using `grammar`.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_grammar_free(grammar: Option<Box<PyrowanGrammar>>) {
    drop(grammar);
}
