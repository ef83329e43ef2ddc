//! The spelling of names and unions in TypeScript.

/// Converts `type_params` to `typeParams`.
pub(crate) fn to_camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first_word = words.next().unwrap_or_default().to_owned();
    words.fold(first_word, |name, word| name + &to_pascal_case(word))
}

/// Converts `match_case` to `MatchCase`.
fn to_pascal_case(name: &str) -> String {
    let capitalize = |word: &str| word[..1].to_uppercase() + &word[1..];
    name.split('_').filter(|word| !word.is_empty()).map(capitalize).collect()
}

/// Declares `name` as the union of `members`, with one on each line.
pub(crate) fn format_union(
    name: &str,
    members: impl IntoIterator<Item = impl AsRef<str>>,
) -> String {
    let lines = members.into_iter().map(|member| format!("\n  | {}", member.as_ref()));
    format!("export type {name} ={};\n", lines.collect::<String>())
}
