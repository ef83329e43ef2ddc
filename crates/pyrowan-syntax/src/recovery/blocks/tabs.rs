//! Corrects a top-level statement that is indented with both tabs and spaces.
//!
//! An editor shows a tab as one level of indentation. So in a class whose other methods have tabs,
//! a method with four spaces is in the class, although a tab counts as eight columns.

use pyrowan_parser::TextRange;
use pyrowan_tokenizer::{IndentWidth, TokenError};

use super::{
    stack::{Block, MAX_COLUMN},
    statement::Statement,
};

/// The widths of a tab that are tried, in order.
const TAB_WIDTHS: [u32; 2] = [4, 2];

/// In each top-level statement whose indentation is only valid with a narrower tab, converts the
/// lines that have the rarer kind of indentation, and adds one error to `errors`. Returns the start
/// and the new width of each converted line.
pub(in crate::recovery) fn convert_mixed_indentation(
    statements: &mut [Statement],
    errors: &mut Vec<TokenError>,
) -> Vec<(usize, IndentWidth)> {
    let mut overrides = Vec::new();
    for statements in statements.chunk_by_mut(|_, next| next.width.columns > 0) {
        let tab_line_count =
            statements.iter().filter(|statement| count_tabs(statement.width) > 0).count();
        let space_line_count = statements.len().saturating_sub(1 + tab_line_count);
        if tab_line_count == 0 || space_line_count == 0 {
            continue;
        }
        let Some(error) = find_first_error(statements.iter().copied()) else { continue };
        let convert_width = |statement: &Statement, tab_width: u32| {
            let columns =
                statement.width.characters + count_tabs(statement.width) * (tab_width - 1);
            let (tab_count, space_count) = (columns / tab_width, columns % tab_width);
            if tab_line_count > space_line_count {
                IndentWidth {
                    columns: 8 * tab_count + space_count,
                    characters: tab_count + space_count,
                }
            } else {
                IndentWidth::from_spaces(columns)
            }
        };
        let is_valid = |&tab_width: &u32| {
            let converted = statements
                .iter()
                .map(|statement| statement.with_width(convert_width(statement, tab_width)));
            find_first_error(converted).is_none()
        };
        let Some(tab_width) = TAB_WIDTHS.into_iter().find(is_valid) else { continue };
        errors.push(error);
        for statement in statements {
            let width = convert_width(statement, tab_width);
            if std::mem::replace(&mut statement.width, width) != width {
                overrides.push((statement.start.into(), width));
            }
        }
    }
    overrides
}

/// The number of tabs in an indentation of `width`, assuming that they precede any spaces.
fn count_tabs(width: IndentWidth) -> u32 {
    (width.columns - width.characters).div_ceil(7)
}

fn find_first_error<'a>(statements: impl Iterator<Item = Statement<'a>>) -> Option<TokenError> {
    /// A block's first statement sets its width, so the size of an indent has no effect here.
    const INDENT_SIZE: u32 = 4;
    let mut innermost = Block::MODULE;
    statements.take_while(|statement| statement.width.columns <= MAX_COLUMN).find_map(|statement| {
        let kind = innermost.push_statement(&statement, INDENT_SIZE).err()?.clone();
        Some(TokenError { kind, range: TextRange::empty(statement.start) })
    })
}
