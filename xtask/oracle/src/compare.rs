//! Finds where the parse of one source differs from an interpreter's.

use pyrowan::{
    Parsed, PythonVersion,
    ast::{DumpOptions, dump_to_string},
};

use crate::{interpreter::Reply, python2};

/// Describes how `parsed` differs from `reply` in acceptance, or else in the abstract tree.
pub(crate) fn find_difference(parsed: &Parsed, reply: &Reply) -> Option<String> {
    match (reply, parsed.ast()) {
        (Reply::Limit, _) | (Reply::Rejected { .. }, Err(_)) => None,
        (Reply::Crash { message }, _) => Some(format!("CPython crashes: {message}")),
        (Reply::Rejected { line, message }, Ok(_)) => {
            Some(format!("only CPython rejects it, on line {line}: {}", message.escape_debug()))
        }
        (Reply::Accepted { .. }, Err(errors)) => {
            let line = parsed.lines().line(errors[0].range.start());
            Some(format!("only pyrowan rejects it, on line {line}: {}", errors[0]))
        }
        (Reply::Accepted { dump }, Ok(_)) if dump.is_empty() => None,
        (Reply::Accepted { dump }, Ok(ast)) if parsed.check().python == PythonVersion::Py27 => {
            compare_dumps(&python2::dump(parsed, &ast), dump)
        }
        (Reply::Accepted { dump }, Ok(_)) => compare_dumps(&dump_with_positions(parsed)?, dump),
    }
}

/// Returns what `ast.dump(tree, include_attributes=True)` gives, if `parsed` is valid.
pub(crate) fn dump_with_positions(parsed: &Parsed) -> Option<String> {
    let options = DumpOptions { indent: None, positions: Some(&parsed.lines()) };
    Some(dump_to_string(parsed.ast().ok()?.root(), options))
}

fn compare_dumps(actual: &str, expected: &str) -> Option<String> {
    (actual != expected).then(|| {
        let common_len = actual.bytes().zip(expected.bytes()).take_while(|(a, b)| a == b).count();
        let start = actual.floor_char_boundary(common_len.saturating_sub(100));
        let (actual, expected) = (&actual[start..], &expected[start..]);
        format!("the trees differ\n  pyrowan: {actual:.200}\n  CPython: {expected:.200}")
    })
}
