//! Suggestions for a misspelled name.

/// Returns the end of an error message, such as `; did you mean 'visit_call'?`, with `prefix`
/// before each suggestion. It is empty if no member of `candidates` is similar to `name`.
pub fn format_suggestions<'a>(
    prefix: &str,
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> String {
    let suggestions = pyrowan::toolkit::find_similar_names(name, candidates);
    let quoted: Vec<_> = suggestions.iter().map(|name| format!("'{prefix}{name}'")).collect();
    if quoted.is_empty() {
        String::new()
    } else {
        format!("; did you mean {}?", quoted.join(" or "))
    }
}
