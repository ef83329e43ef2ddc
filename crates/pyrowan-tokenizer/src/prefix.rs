//! The letters before a string's opening quote.

/// The flags that a string's prefix sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StringPrefix {
    /// `r`: backslashes are literal.
    pub raw: bool,
    /// `b`
    pub bytes: bool,
    /// `u`
    pub unicode: bool,
    /// `f`
    pub formatted: bool,
    /// `t`
    pub template: bool,
}

impl StringPrefix {
    /// Parses `letters`. Returns `None` if they are a prefix in no Python version.
    #[inline]
    pub fn parse(letters: &[u8]) -> Option<StringPrefix> {
        let to_lowercase = |letter: u8| letter.to_ascii_lowercase();
        let (raw, letter) = match *letters {
            [] => return Some(StringPrefix::default()),
            [letter] if to_lowercase(letter) == b'r' => {
                return Some(StringPrefix { raw: true, ..StringPrefix::default() });
            }
            [letter] => (false, to_lowercase(letter)),
            [first, second] if to_lowercase(second) == b'r' => (true, to_lowercase(first)),
            [first, second] if to_lowercase(first) == b'r' && to_lowercase(second) != b'u' => {
                (true, to_lowercase(second))
            }
            _ => return None,
        };
        matches!(letter, b'b' | b'u' | b'f' | b't').then_some(StringPrefix {
            raw,
            bytes: letter == b'b',
            unicode: letter == b'u',
            formatted: letter == b'f',
            template: letter == b't',
        })
    }
}
