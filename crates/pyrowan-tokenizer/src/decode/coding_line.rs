//! Finds the coding line of [PEP 263](https://peps.python.org/pep-0263/), and the encoding that
//! it names.

use super::encoding::Encoding;
use crate::scan::{find_line_end, get_line_break_len};

/// Finds the declared name and its offset in `bytes`, a file whose first line starts at `start`.
pub(super) fn find_declared_name(bytes: &[u8], mut start: usize) -> Option<(usize, &str)> {
    for _ in 0..2 {
        let indent =
            count_leading_bytes(&bytes[start..], |byte| matches!(byte, b' ' | b'\t' | b'\x0C'));
        // Code on the first line rules out the second as well.
        if !matches!(bytes.get(start + indent)?, b'#' | b'\n' | b'\r') {
            return None;
        }
        let end = find_line_end(bytes, start);
        if let Some((offset, name)) = find_in_comment(&bytes[start..end]) {
            return Some((start + offset, name));
        }
        start = end + get_line_break_len(bytes, end);
    }
    None
}

fn find_in_comment(comment: &[u8]) -> Option<(usize, &str)> {
    const KEYWORD: &[u8] = b"coding";
    memchr::memchr2_iter(b':', b'=', comment).find_map(|separator| {
        if !comment[..separator].ends_with(KEYWORD) {
            return None;
        }
        let whitespace_len =
            count_leading_bytes(&comment[separator + 1..], |byte| matches!(byte, b' ' | b'\t'));
        let start = separator + 1 + whitespace_len;
        let len = count_leading_bytes(&comment[start..], |byte| {
            byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.')
        });
        let name = str::from_utf8(&comment[start..start + len]).ok()?;
        (!name.is_empty()).then_some((start, name))
    })
}

fn count_leading_bytes(bytes: &[u8], predicate: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| predicate(byte)).count()
}

/// Returns the encoding called `name`, if it is a supported one.
pub(super) fn resolve_name(name: &str) -> Option<Encoding> {
    if is_builtin_utf_8_name(name) {
        Some(Encoding::UTF_8)
    } else if ["latin-1", "iso-8859-1", "iso-latin-1"].iter().any(|stem| has_stem(name, stem)) {
        Encoding::from_normalized_name("latin_1")
    } else {
        Encoding::from_normalized_name(&normalize_name(name))
    }
}

/// Whether CPython's tokenizer knows the name as UTF-8 without asking the codec registry. Only
/// such a name may follow a byte order mark: `utf8` may not.
pub(super) fn is_builtin_utf_8_name(name: &str) -> bool {
    has_stem(name, "utf-8")
}

/// Whether `name` is `stem`, alone or with a suffix such as Emacs's `-unix`.
fn has_stem(name: &str, stem: &str) -> bool {
    let mut folded =
        name.bytes().map(|byte| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() });
    folded.by_ref().take(stem.len()).eq(stem.bytes()) && matches!(folded.next(), None | Some(b'-'))
}

/// Normalizes `name` as the codec registry does: lower-case words joined by single underscores.
fn normalize_name(name: &str) -> String {
    let mut normalized = String::with_capacity(name.len());
    for word in name.split(['-', '_']).filter(|word| !word.is_empty()) {
        if !normalized.is_empty() {
            normalized.push('_');
        }
        normalized.push_str(word);
    }
    normalized.make_ascii_lowercase();
    normalized
}
