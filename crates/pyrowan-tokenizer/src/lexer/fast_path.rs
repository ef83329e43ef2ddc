//! The fast path: a loop over names, keywords, brackets, line breaks, digits and one-byte operators.
//!
//! These are nine tokens in ten, and their order defeats branch prediction. So all of them run the
//! same instructions with no branch on their kind, and any other token exits the loop.

use super::{
    buffer::{SPARE_LEN, SpareCapacity},
    simd::{LOAD_LEN, WINDOW_LEN, Window},
    state::Lexer,
};
use crate::scan::to_range;

/// The state right after a line break outside brackets. Any other state exceeds every indentation,
/// so one comparison detects a line whose indentation differs from its block's.
const AT_LINE_START: u64 = 0;
const IN_LINE: u64 = 1 << 30;
const BRACKET_UNIT: u64 = 2 * IN_LINE;

/// The state of the fast path between two tokens.
struct Cursor {
    window_start: usize,
    /// A bit for the first byte, and for the last byte, of each remaining token in the window.
    start_mask: u64,
    end_mask: u64,
    /// A [`BRACKET_UNIT`] for each open bracket, and [`IN_LINE`] unless a line has just ended.
    state: u64,
    /// The end of the last token.
    token_end: u32,
}

impl Cursor {
    #[inline(always)]
    fn next_token_start(&self) -> usize {
        self.window_start + self.start_mask.trailing_zeros() as usize
    }
}

impl Lexer<'_> {
    /// Lexes fast-path tokens, and stops at the first byte of any other token.
    #[inline(always)]
    pub(super) fn lex_fast_path(&mut self) {
        let mut cursor = Cursor {
            window_start: self.offset,
            start_mask: 0,
            end_mask: 0,
            state: BRACKET_UNIT * u64::from(self.bracket_depth) + IN_LINE,
            token_end: 0,
        };
        loop {
            let bytes = self.padded_text.load_bytes::<LOAD_LEN>(cursor.window_start);
            let Window { word_mask, space_mask } = Window::classify(bytes);
            cursor.start_mask = !(space_mask | word_mask & word_mask << 1);
            // A word that reaches the window's last byte may continue, so that byte is excluded.
            cursor.end_mask = !(space_mask | word_mask & word_mask >> 1 | 1 << (WINDOW_LEN - 1));
            loop {
                self.lex_window(bytes, &mut cursor);
                self.offset = cursor.next_token_start();
                // Only a word longer than the window leaves the offset where it was.
                if cursor.end_mask == 0 && self.offset > cursor.window_start {
                    break;
                }
                self.bracket_depth = (cursor.state / BRACKET_UNIT) as u32;
                if cursor.state != AT_LINE_START {
                    return;
                }
                cursor.state = IN_LINE;
                self.start_line_after_spaces(cursor.token_end as usize);
                // Usually only the indentation changed, and the masks are still valid.
                if self.offset != cursor.next_token_start() {
                    break;
                }
            }
            cursor.window_start = self.offset;
        }
    }

    /// Stops at the window's end, at a slow-path token, or at a change of indentation.
    #[inline(always)]
    fn lex_window(&mut self, bytes: &[u8; LOAD_LEN], cursor: &mut Cursor) {
        let table = &self.fast_path_tables[usize::from(!self.fstrings.is_empty())];
        let indent_spaces = self.indent_stack.current.to_space_count();
        let max_state = BRACKET_UNIT * u64::from(self.max_bracket_depth) + IN_LINE;
        let SpareCapacity { kinds, ranges } = self.tokens.spare_capacity();
        let mut token_count = 0;
        while cursor.end_mask != 0 {
            let start_bit = cursor.start_mask.trailing_zeros() % WINDOW_LEN as u32;
            let chunk = u64::from_le_bytes(
                *bytes[start_bit as usize..]
                    .first_chunk()
                    .expect("LOAD_LEN exceeds WINDOW_LEN by 8"),
            );
            let first_byte = &table.first_bytes[usize::from(chunk as u8)];
            if first_byte.stop_mask & table.second_byte_masks[usize::from((chunk >> 8) as u8)] != 0
            {
                break;
            }
            let start = cursor.window_start as u32 + start_bit;
            let indent_difference = start.wrapping_sub(cursor.token_end) ^ indent_spaces;
            let line_break_mask = i64::from(first_byte.line_break_mask) as u64;
            if (cursor.state | line_break_mask) < indent_difference.into() {
                break;
            }
            let next_state = (cursor.state | IN_LINE)
                .wrapping_add_signed(i64::from(first_byte.state_delta) * IN_LINE as i64);
            if next_state > max_state {
                break;
            }
            let last_byte_index =
                cursor.end_mask.trailing_zeros().wrapping_sub(start_bit) % WINDOW_LEN as u32;
            cursor.token_end = start + last_byte_index + u32::from(first_byte.last_byte_len);
            kinds[token_count % SPARE_LEN] = table.get_kind(first_byte, chunk, last_byte_index);
            ranges[token_count % SPARE_LEN] = to_range(start as usize, cursor.token_end as usize);
            // A line break is not a token inside brackets, or after another line break.
            token_count += usize::from((cursor.state ^ IN_LINE) & line_break_mask == 0);
            cursor.state = next_state;
            cursor.start_mask &= cursor.start_mask - 1;
            cursor.end_mask &= cursor.end_mask - 1;
        }
        self.tokens.len += token_count;
    }
}
