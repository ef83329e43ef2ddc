//! The tables of the lexer's fast path: one for a token's first byte, one for its second, and a
//! perfect hash of the keywords. They are in one struct, so that one base register addresses them all.

use std::hint::select_unpredictable;

use crate::Kind;

#[derive(Clone, Debug)]
pub(crate) struct FastPathTable {
    pub(crate) first_bytes: [FirstByte; 256],
    /// The bits of [`FirstByte::stop_mask`] that each second byte selects.
    pub(crate) second_byte_masks: [u16; 256],
    /// Indexed by a token's length minus one: selects its bytes, or none if it exceeds eight.
    key_masks: [u64; 64],
    hash_multiplier: u64,
    keys: [u64; 256],
    /// For each slot, the keyword's kind minus [`Kind::NAME`].
    kind_offsets: [u8; NO_SLOT + 1],
}

/// The properties of a token that its first byte determines.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
pub(crate) struct FirstByte {
    /// The second bytes after which the token needs the slow path.
    pub(crate) stop_mask: u16,
    kind: u8,
    /// Two for an opening bracket, minus two for a closing one, and minus one for a line break.
    pub(crate) state_delta: i8,
    /// All ones for a line break, else zero.
    pub(crate) line_break_mask: i16,
    /// Two for the CR of a CRLF, else one. The LF is then a second break, which emits no token.
    pub(crate) last_byte_len: u16,
}

const ALWAYS: u16 = 1;
const DIGIT: u16 = 2;
const NUMBER_CONTINUATION: u16 = 4;
const NOT_LINE_FEED: u16 = 8;
const FIRST_FREE_BIT: u32 = 4;

const NO_KEY: u64 = u64::MAX;
const NO_SLOT: usize = 256;
const MAX_HASH_ATTEMPTS: usize = 500;

impl FastPathTable {
    /// Removes from `keywords` those that the hash table holds.
    pub(crate) fn new(
        operators: &[(&str, Kind)],
        keywords: &mut Vec<(&str, Kind)>,
    ) -> FastPathTable {
        let make_entry = |kind: Kind, stop_mask| FirstByte {
            stop_mask,
            kind: kind.0 as u8,
            state_delta: 2 * kind.bracket_depth_delta() as i8,
            line_break_mask: 0,
            last_byte_len: 1,
        };
        let line_break =
            FirstByte { line_break_mask: -1, state_delta: -1, ..make_entry(Kind::NEWLINE, 0) };
        let mut table = FastPathTable {
            first_bytes: std::array::from_fn(|byte| match byte as u8 {
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => make_entry(Kind::NAME, 0),
                b'0'..=b'9' => make_entry(Kind::NUMBER, NUMBER_CONTINUATION),
                b'\n' => line_break,
                b'\r' => FirstByte { stop_mask: NOT_LINE_FEED, last_byte_len: 2, ..line_break },
                _ => make_entry(Kind::ERRORTOKEN, ALWAYS),
            }),
            second_byte_masks: std::array::from_fn(|byte| match byte as u8 {
                b'\n' => ALWAYS,
                b'0'..=b'9' => ALWAYS | NOT_LINE_FEED | NUMBER_CONTINUATION | DIGIT,
                b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.' => {
                    ALWAYS | NOT_LINE_FEED | NUMBER_CONTINUATION
                }
                _ => ALWAYS | NOT_LINE_FEED,
            }),
            key_masks: std::array::from_fn(|last_byte_index| {
                if last_byte_index < 8 { u64::MAX >> (56 - 8 * last_byte_index) } else { 0 }
            }),
            hash_multiplier: 0x9e37_79b9_7f4a_7c15,
            keys: [NO_KEY; 256],
            kind_offsets: [0; _],
        };
        for &(text, kind) in operators.iter().filter(|(text, _)| text.len() == 1) {
            table.first_bytes[usize::from(text.as_bytes()[0])] = make_entry(kind, 0);
        }
        table.stop_at_long_operators(operators);
        table.build_keyword_hash(keywords);
        table
    }

    /// The same table, except that a token that starts with one of `bytes` takes the slow path.
    pub(crate) fn with_stop_bytes(mut self, bytes: &[u8]) -> FastPathTable {
        bytes.iter().for_each(|&byte| self.first_bytes[usize::from(byte)].stop_mask |= ALWAYS);
        self
    }

    fn stop_at_long_operators(&mut self, operators: &[(&str, Kind)]) {
        // Bytes may share a bit: that only costs an unnecessary search of the operators.
        let mut free_bits = (FIRST_FREE_BIT..u16::BITS).cycle().map(|bit| 1 << bit);
        let mut second_byte_bits = [None; 256];
        for (text, _) in operators {
            if let [first, second, ..] = *text.as_bytes() {
                let bit = *second_byte_bits[usize::from(second)]
                    .get_or_insert_with(|| free_bits.next().unwrap_or(ALWAYS));
                self.second_byte_masks[usize::from(second)] |= bit;
                self.first_bytes[usize::from(first)].stop_mask |= bit;
            }
        }
        self.first_bytes[usize::from(b'.')].stop_mask |= DIGIT;
    }

    /// Tries multipliers until every keyword that fits in eight bytes has a slot.
    fn build_keyword_hash(&mut self, keywords: &mut Vec<(&str, Kind)>) {
        let unhashable_count = keywords.iter().filter(|(text, _)| pack_key(text).is_none()).count();
        for attempt in 1..=MAX_HASH_ATTEMPTS {
            self.hash_multiplier =
                self.hash_multiplier.wrapping_mul(0x2545_f491_4f6c_dd1d).rotate_left(29) | 1;
            self.keys.fill(NO_KEY);
            let remaining: Vec<_> = keywords
                .iter()
                .copied()
                .filter(|&(text, kind)| !self.insert_keyword(text, kind))
                .collect();
            if remaining.len() == unhashable_count || attempt == MAX_HASH_ATTEMPTS {
                return *keywords = remaining;
            }
        }
    }

    fn insert_keyword(&mut self, text: &str, kind: Kind) -> bool {
        let Some(key) = pack_key(text).filter(|&key| self.keys[self.find_slot(key)] == NO_KEY)
        else {
            return false;
        };
        let slot = self.find_slot(key);
        (self.keys[slot], self.kind_offsets[slot]) = (key, (kind.0 - Kind::NAME.0) as u8);
        true
    }

    #[inline(always)]
    fn find_slot(&self, key: u64) -> usize {
        (key.wrapping_mul(self.hash_multiplier) >> 56) as usize
    }

    /// The kind of the token that is the first `last_byte_index + 1` bytes of `chunk`.
    #[inline(always)]
    pub(crate) fn get_kind(&self, first_byte: &FirstByte, chunk: u64, last_byte_index: u32) -> u8 {
        let key = chunk & self.key_masks[last_byte_index as usize % 64];
        let slot = self.find_slot(key);
        // A choice between two loaded values would be compiled to a branch.
        first_byte.kind
            + self.kind_offsets[select_unpredictable(self.keys[slot] == key, slot, NO_SLOT)]
    }
}

fn pack_key(text: &str) -> Option<u64> {
    let mut bytes = [0; 8];
    bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
    text.is_ascii().then_some(u64::from_le_bytes(bytes))
}
