//! The names in `\N{...}` escapes.

use std::sync::LazyLock;

use regex_syntax::hir::{Class, ClassUnicode, HirKind};

/// `unicode_names2` knows the aliases, but does not expose their spelling.
const ALIASES: &str = include_str!("aliases.txt");

/// Returns the character whose name or alias is `name`. The library also ignores spaces, hyphens and
/// underscores in a name, and Python ignores only case.
pub(super) fn find_character(name: &str) -> Option<char> {
    let is_alias = || ALIASES.lines().any(|alias| alias.eq_ignore_ascii_case(name));
    let character = find_by_loose_name(name);
    character
        .filter(|&character| is_name_of(character, name) || is_alias())
        .or_else(|| find_tangut_ideograph(name))
}

/// Python 2.7 has no aliases, and stopped at Unicode 5.2.
pub(super) fn is_known_to_python2(name: &str) -> bool {
    static ASSIGNED: LazyLock<ClassUnicode> = LazyLock::new(|| {
        match regex_syntax::parse(r"\p{age=5.2}").map(|pattern| pattern.into_kind()) {
            Ok(HirKind::Class(Class::Unicode(class))) => class,
            _ => unreachable!("the pattern is a class of characters"),
        }
    });
    find_by_loose_name(name).is_some_and(|character| {
        is_name_of(character, name)
            && ASSIGNED.iter().any(|range| (range.start()..=range.end()).contains(&character))
    })
}

/// Every name starts with a letter, and the library overflows on a leading hyphen.
fn find_by_loose_name(name: &str) -> Option<char> {
    name.starts_with(char::is_alphabetic).then(|| unicode_names2::character(name))?
}

fn is_name_of(character: char, name: &str) -> bool {
    unicode_names2::name(character)
        .is_some_and(|official| official.to_string().eq_ignore_ascii_case(name))
}

/// These are named by their code, and the library omits them.
fn find_tangut_ideograph(name: &str) -> Option<char> {
    let (script, digits) = name.split_once('-')?;
    let code = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 5)?;
    let is_tangut = matches!(code, 0x17000..=0x187ff | 0x18d00..=0x18d1e);
    char::from_u32(code).filter(|_| is_tangut && script.eq_ignore_ascii_case("TANGUT IDEOGRAPH"))
}
