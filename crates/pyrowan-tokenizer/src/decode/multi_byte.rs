//! The Chinese, Japanese and Korean encodings.
//!
//! `encoding_rs` has one lenient decoder for each family, as the WHATWG standard does, where Python
//! has several strict ones. So each character is decoded alone, and the codes that Python decodes
//! differently are corrected.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, GB18030, SHIFT_JIS};

use super::segment::{Segment, decode_whatwg_char};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MultiByte {
    ShiftJis,
    Cp932,
    EucJp,
    EucKr,
    Cp949,
    Gb2312,
    Gbk,
    Gb18030,
    Big5,
    Cp950,
}

use MultiByte::*;

impl MultiByte {
    /// Decodes the character that starts `bytes`, whose first byte is not ASCII.
    pub(super) fn decode_first_segment(self, bytes: &[u8]) -> Segment<'static> {
        let len = self.get_sequence_len(bytes);
        if let Some(value) = bytes.get(..len).and_then(|sequence| self.decode(sequence)) {
            return Segment::Char { value, len };
        }
        // An invalid sequence must not consume a following quote or line end.
        Segment::Invalid { len: bytes.iter().take(len).take_while(|byte| !byte.is_ascii()).count() }
    }

    /// Calls `visit` with every sequence of several bytes that the encoding's tables may hold.
    /// Of two that encode the same character, the one to write comes first.
    pub(super) fn for_each_sequence(self, mut visit: impl FnMut(&[u8])) {
        if matches!(self, Big5 | Cp950) {
            // Two ideographs appear among the symbols too.
            visit(b"\xA4\x51");
            visit(b"\xA4\xCA");
        }
        for lead in 0x81..=0xFE {
            for trail in 0x40..=0xFE {
                visit(&[lead, trail]);
            }
        }
        for lead in 0x81..=0xFE {
            match self {
                EucJp => (0xA1..=0xFE).for_each(|trail| visit(&[0x8F, lead, trail])),
                Gb18030 => {
                    for plane in 0x81..=0x84 {
                        for digits in 0..100 {
                            visit(&[plane, b'0' + digits / 10, lead, b'0' + digits % 10]);
                        }
                    }
                }
                _ => break,
            }
        }
    }

    /// Encodes a `character` whose bytes are computed instead of listed in a table.
    pub(super) fn encode_computed(self, character: char) -> Option<Vec<u8>> {
        match (self, character) {
            (Gb18030, '\u{10000}'..) => {
                Some(GB18030.encode(character.encode_utf8(&mut [0; 4])).0.into_owned())
            }
            (EucKr, '가'..='힣') => Some(hangul::decompose(character)),
            _ => None,
        }
    }

    /// How many bytes the character that starts `bytes` has if it is valid.
    fn get_sequence_len(self, bytes: &[u8]) -> usize {
        match (self, bytes) {
            (_, [0x80 | 0xFF, ..]) | (ShiftJis | Cp932, [0xA0..=0xDF | 0xFD | 0xFE, ..]) => 1,
            (EucJp, [0x8F, ..]) => 3,
            (Gb18030, [_, b'0'..=b'9', ..]) => 4,
            (EucKr, [0xA4, 0xD4, ..]) => 8,
            _ => 2,
        }
    }

    fn decode(self, sequence: &[u8]) -> Option<char> {
        let code = sequence.iter().fold(0, |code, &byte| code << 8 | u64::from(byte));
        let is_euc = sequence.iter().all(|&byte| byte >= 0xA1);
        match (self, code) {
            (Cp932, 0xA0) => Some('\u{F8F0}'),
            (Cp932, 0xFD..=0xFF) => char::from_u32(0xF8F1 + u32::from(sequence[0] - 0xFD)),
            (Cp932, _) => decode_whatwg_char(SHIFT_JIS, sequence),
            (_, 0x80) => None,

            // The rows that NEC and IBM added belong to cp932 alone.
            (ShiftJis, 0x8740..=0x87FF | 0xED40..) => None,
            (ShiftJis, _) => decode_whatwg_char(SHIFT_JIS, sequence).map(convert_to_jis),
            (EucJp, 0xADA1..=0xADFE | 0xF9A1..=0xFCFE) => None,
            (EucJp, 0x8F_A2B7) => Some('~'),
            (EucJp, _) => decode_whatwg_char(EUC_JP, sequence).map(convert_to_jis),

            (EucKr, _) if sequence.len() == 8 => hangul::compose(sequence),
            (EucKr, _) if !is_euc => None,
            (EucKr | Cp949, _) => decode_whatwg_char(EUC_KR, sequence),

            // Each of these is a subset of the next.
            (Gb2312, 0xA1A4) => Some('\u{30FB}'),
            (Gb2312, 0xA1AA) => Some('\u{2015}'),
            (Gb2312, 0xA2A1..=0xA2AA | 0xA6E0..=0xA6F5 | 0xA8BB..=0xA8C0) => None,
            (Gb2312, _) => Gbk.decode(sequence).filter(|_| is_euc),
            (Gbk, 0xA2E3 | 0xA8BF | 0xA989..=0xA995 | 0xFE50..) => None,
            (Gbk, _) => Gb18030
                .decode(sequence)
                .filter(|character| !matches!(character, '\u{E000}'..='\u{F8FF}')),
            (Gb18030, _) => {
                decode_gb18030_2000(code).or_else(|| decode_whatwg_char(GB18030, sequence))
            }

            // WHATWG's Big5 includes the Hong Kong supplement.
            (Big5 | Cp950, ..0xA140 | 0xA3C0..=0xA3E0 | 0xC7FD..=0xC8FE | 0xFA40..) => None,
            (Big5, 0xA3E1 | 0xF9D6..) => None,
            (Big5 | Cp950, 0xC6A1..=0xC7FC) => decode_big5_kana_and_cyrillic(code),
            (Cp950, 0xF9FE) => Some('\u{2593}'),
            (Cp950, _) => decode_whatwg_char(BIG5, sequence),
            (Big5, _) => decode_big5_symbol(code).or_else(|| decode_whatwg_char(BIG5, sequence)),
        }
    }
}

/// Maps the six symbols that Microsoft decodes differently to the JIS standard's characters.
fn convert_to_jis(character: char) -> char {
    match character {
        '\u{FF5E}' => '\u{301C}',
        '\u{2225}' => '\u{2016}',
        '\u{FF0D}' => '\u{2212}',
        '\u{FFE0}' => '\u{00A2}',
        '\u{FFE1}' => '\u{00A3}',
        '\u{FFE2}' => '\u{00AC}',
        _ => character,
    }
}

/// Python follows the 2000 edition of GB 18030. These codes have been reassigned since.
fn decode_gb18030_2000(code: u64) -> Option<char> {
    Some(match code {
        0xA3A0 => '\u{E5E5}',
        0xA6D9..=0xA6DF => return offset_char('\u{E78D}', code - 0xA6D9),
        0xA6EC => '\u{E794}',
        0xA6ED => '\u{E795}',
        0xA6F3 => '\u{E796}',
        0xA8BC => '\u{E7C7}',
        0xFE59 => '\u{E81E}',
        0xFE61 => '\u{E826}',
        0xFE66 => '\u{E82B}',
        0xFE67 => '\u{E82C}',
        0xFE6D => '\u{E832}',
        0xFE7E => '\u{E843}',
        0xFE90 => '\u{E854}',
        0xFEA0 => '\u{E864}',
        0x8135_F437 => '\u{1E3F}',
        _ => return None,
    })
}

/// The symbols that Python's `big5` decodes differently from Microsoft and WHATWG.
fn decode_big5_symbol(code: u64) -> Option<char> {
    Some(match code {
        0xA145 => '\u{2022}',
        0xA14E => '\u{FF64}',
        0xA1C2 => '\u{203E}',
        0xA1E3 => '\u{223C}',
        0xA1F2 => '\u{2641}',
        0xA1F3 => '\u{2609}',
        0xA241 => '\u{FF0F}',
        0xA242 => '\u{FF3C}',
        0xA244 => '\u{00A5}',
        0xA246 => '\u{00A2}',
        0xA247 => '\u{00A3}',
        _ => return None,
    })
}

/// The block from 0xC6A1 to 0xC7FC, which Python lays out in another order than WHATWG.
fn decode_big5_kana_and_cyrillic(code: u64) -> Option<char> {
    /// The first code and character of each run in which both increase by one.
    const RUNS: [(u64, char); 15] = [
        (0xC6A1, 'ヾ'),
        (0xC6A2, 'ゝ'),
        (0xC6A4, '々'),
        (0xC6A5, 'ぁ'),
        (0xC6F8, 'ァ'),
        (0xC740, 'エ'),
        (0xC7A1, 'ョ'),
        (0xC7B1, 'Д'),
        (0xC7B3, 'Ё'),
        (0xC7B4, 'Ж'),
        (0xC7BB, 'У'),
        (0xC7CE, 'ё'),
        (0xC7CF, 'ж'),
        (0xC7E9, '①'),
        (0xC7F3, '⑴'),
    ];
    if !matches!(code & 0xFF, 0x40..=0x7E | 0xA1..=0xFE) {
        return None;
    }
    let &(first_code, first) = RUNS.iter().rfind(|&&(first_code, _)| first_code <= code)?;
    offset_char(first, code - first_code)
}

fn offset_char(first: char, distance: u64) -> Option<char> {
    char::from_u32(u32::from(first) + u32::try_from(distance).ok()?)
}

/// EUC-KR encodes a syllable that it has no code for as four letters of row 0xA4: a filler, the
/// initial consonant, the vowel, and the final consonant or another filler.
mod hangul {
    const ROW: u8 = 0xA4;
    const FILLER: u8 = 0xD4;

    // The second byte of each letter, in the order in which Unicode counts syllables.
    const INITIALS: &[u8] =
        b"\xA1\xA2\xA4\xA7\xA8\xA9\xB1\xB2\xB3\xB5\xB6\xB7\xB8\xB9\xBA\xBB\xBC\xBD\xBE";
    const VOWELS: &[u8] =
        b"\xBF\xC0\xC1\xC2\xC3\xC4\xC5\xC6\xC7\xC8\xC9\xCA\xCB\xCC\xCD\xCE\xCF\xD0\xD1\xD2\xD3";
    const FINALS: &[u8] = b"\xD4\xA1\xA2\xA3\xA4\xA5\xA6\xA7\xA9\xAA\xAB\xAC\xAD\xAE\
                            \xAF\xB0\xB1\xB2\xB4\xB5\xB6\xB7\xB8\xBA\xBB\xBC\xBD\xBE";

    pub(super) fn compose(sequence: &[u8]) -> Option<char> {
        let &[ROW, FILLER, ROW, initial, ROW, vowel, ROW, last] = sequence else {
            return None;
        };
        let mut index = 0;
        for (letters, letter) in [(INITIALS, initial), (VOWELS, vowel), (FINALS, last)] {
            index = index * letters.len() + letters.iter().position(|&other| other == letter)?;
        }
        ('가'..='힣').nth(index)
    }

    pub(super) fn decompose(syllable: char) -> Vec<u8> {
        let index = syllable as usize - '가' as usize;
        let initial = INITIALS[index / FINALS.len() / VOWELS.len()];
        let vowel = VOWELS[index / FINALS.len() % VOWELS.len()];
        vec![ROW, FILLER, ROW, initial, ROW, vowel, ROW, FINALS[index % FINALS.len()]]
    }
}
