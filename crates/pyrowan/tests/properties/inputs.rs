//! Random inputs, from arbitrary bytes to nearly valid code.

use fastrand::Rng;

/// The fragments that affect the tokenizer, its repair and version detection, separated by `|`.
const FRAGMENTS: &str = "\n|\n|\n |\n  |\n\t|\r|\r\n|\x0c|\\\n|\\|#|\u{feff}|\0|é|“|\u{a0}|\
    (|)|[|]|{|}|{{|:|:|,|;|.|=|==|:=|!|!r|*|**|-|->|@|`|<>|>>|/|\
    '|\"|'''|\"\"\"|f'|f\"{|t'''|rb'|ur\"|'a'|\\N{|\\u12|\\x|0|1.|0777|1L|0x|1e|1_|a|a|_|\
    if|elif|else|for|in|while|try|except|finally|with|as|def|class|lambda|return|yield|from|\
    import|lazy|del|not|async|await|match|case|type|print|exec|nonlocal|True|None|\
    <<<<<<< a\n|=======\n|{% a %}\n|#!python2\n|from __future__ import print_function\n";

const CODING_LINES: [&str; 5] =
    ["", "\u{feff}", "# coding: cp1252\n", "# coding: shift_jis\n", "# coding: gbk\n"];

pub(crate) fn generate_bytes(random: &mut Rng) -> Vec<u8> {
    let mut bytes = Vec::from(random.choice(CODING_LINES).unwrap());
    let max_byte = if random.bool() { 0x7f } else { 0xff };
    bytes.extend((0..random.usize(..150)).map(|_| random.u8(..=max_byte)));
    bytes
}

pub(crate) fn generate_tokens(random: &mut Rng) -> Vec<u8> {
    (0..random.usize(..30)).flat_map(|_| choose_fragment(random)).collect()
}

/// One of `sources`, with a few ranges dropped, replaced or taken from another.
pub(crate) fn mutate_source(sources: &[Vec<u8>], random: &mut Rng) -> Vec<u8> {
    let choose_range = |bytes: &[u8], random: &mut Rng| {
        let start = random.usize(..=bytes.len());
        start..bytes.len().min(start + random.usize(..8))
    };
    let mut bytes = random.choice(sources).unwrap().clone();
    for _ in 0..random.usize(1..3) {
        let other = random.choice(sources).unwrap();
        let replacement = match random.u8(..4) {
            0 => Vec::new(),
            1 => other[choose_range(other, random)].to_vec(),
            2 => other.clone(),
            _ => choose_fragment(random),
        };
        bytes.splice(choose_range(&bytes, random), replacement);
    }
    bytes
}

fn choose_fragment(random: &mut Rng) -> Vec<u8> {
    let fragment = random.choice(FRAGMENTS.split('|').collect::<Vec<_>>()).unwrap();
    [fragment, if random.bool() { " " } else { "" }].concat().into()
}
