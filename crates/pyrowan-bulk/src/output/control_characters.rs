//! The characters that a terminal or a line-oriented reader acts on.

use std::{borrow::Cow, io::Write};

/// Whether `character` is a control character, or breaks or reorders a line.
pub fn is_control_character(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns `json` with a `\u` escape for each [control character](is_control_character) that JSON
/// allows unescaped. `json` may be any part of a JSON text that splits no character.
///
/// ```
/// let escaped = pyrowan_bulk::escape_controls_in_json("[\"é\u{202e}\"]\n".as_bytes());
/// assert_eq!(*escaped, *"[\"é\\u202e\"]\n".as_bytes());
/// ```
pub fn escape_controls_in_json(json: &[u8]) -> Cow<'_, [u8]> {
    let (mut escaped, mut copied_length) = (Vec::new(), 0);
    // These are the first bytes of such characters. They occur only within strings.
    for offset in memchr::memchr3_iter(0x7f, 0xc2, 0xe2, json) {
        let encoded = json[offset..json.len().min(offset + 3)].utf8_chunks().next();
        let character = encoded.and_then(|chunk| chunk.valid().chars().next());
        if let Some(character) = character.filter(|&character| is_control_character(character)) {
            escaped.extend_from_slice(&json[copied_length..offset]);
            write!(escaped, "\\u{:04x}", u32::from(character)).expect("a vector accepts any write");
            copied_length = offset + character.len_utf8();
        }
    }
    if escaped.is_empty() {
        return Cow::Borrowed(json);
    }
    escaped.extend_from_slice(&json[copied_length..]);
    Cow::Owned(escaped)
}
