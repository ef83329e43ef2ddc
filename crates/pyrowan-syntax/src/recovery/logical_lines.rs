//! Decides where the logical lines of invalid source end, from both brackets and indentation.

use pyrowan_tokenizer::{TokenError, Tokens};

use super::{
    brackets::{BracketMatcher, LineBrackets},
    physical_lines::PhysicalLine,
};

/// The first and the last physical line of a logical line.
#[derive(Clone, Copy)]
pub(super) struct LogicalLine<'a> {
    pub(super) first: &'a PhysicalLine<'a>,
    pub(super) last: &'a PhysicalLine<'a>,
}

/// Groups `lines` into logical lines, and adds each unmatched bracket to `errors`.
pub(super) fn join_logical_lines<'a>(
    text: &str,
    tokens: &Tokens,
    lines: &'a [PhysicalLine<'a>],
    errors: &mut Vec<TokenError>,
) -> Vec<LogicalLine<'a>> {
    let mut matcher = BracketMatcher::new(text, tokens, lines);
    let starts = find_logical_line_starts(lines, &matcher.lines);
    errors.append(&mut matcher.errors);
    let ends = starts.iter().skip(1).copied().chain([lines.len()]);
    let bounds = starts.iter().zip(ends);
    bounds
        .map(|(&start, end)| LogicalLine { first: &lines[start], last: &lines[end - 1] })
        .collect()
}

/// The indices of the `lines` that start a logical line.
fn find_logical_line_starts(lines: &[PhysicalLine], brackets: &[LineBrackets]) -> Vec<usize> {
    let mut starts: Vec<usize> = Vec::new();
    let mut last_bracketed_index = 0;
    let mut has_unclosed = false;
    // The index in `starts` of a line before an unexpected indent. It may lack an opening bracket:
    //     a = f 1,
    //           2)
    let mut unopened_candidate: Option<usize> = None;
    for (line_index, line) in lines.iter().enumerate() {
        let statement = starts.last().map(|&start| &lines[start]);
        let follows_colon = line_index > 0 && lines[line_index - 1].ends_with_colon();
        let is_continuation = statement.is_some_and(|statement| {
            // After an unclosed bracket, a hanging line continues the statement:
            //     a = f(1,
            //           2
            let is_hanging = line.column() > statement.column()
                || line.starts_with_closing_bracket()
                || line.code.starts_with([':', ',', '.'])
                || line.code.starts_with("->");
            let starts_block = follows_colon && statement.class.starts_header;
            line_index <= last_bracketed_index
                || (has_unclosed && is_hanging && !starts_block && !line.class.starts_statement)
        });
        if !is_continuation {
            let is_dedented = |start: usize| line.column() <= lines[starts[start]].column();
            if line.class.starts_statement
                || line.class.is_header
                || unopened_candidate.is_some_and(is_dedented)
                    && !line.starts_with_closing_bracket()
            {
                unopened_candidate = None;
            } else if let Some(statement) = statement
                && (line.starts_with_closing_bracket()
                    || line.column() > statement.column() && !follows_colon)
            {
                unopened_candidate.get_or_insert(starts.len() - 1);
            }
            starts.push(line_index);
            has_unclosed = false;
        }
        // In `if a` / `    b)`, the header lacks its colon, and `b)` is in its block.
        if brackets[line_index].has_unopened
            && let Some(start) = unopened_candidate.take()
            && (line.ends_with_colon() || !lines[starts[start]].class.starts_header)
        {
            starts.truncate(start + 1);
        }
        last_bracketed_index = last_bracketed_index.max(brackets[line_index].closing_line_index);
        has_unclosed |= brackets[line_index].has_unclosed;
    }
    starts
}
