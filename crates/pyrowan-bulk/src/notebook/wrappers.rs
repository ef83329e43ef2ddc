//! The magics whose arguments end in a Python statement, such as `%timeit -n 3 f(x)`.

/// Each magic's name, and the letters of its options that take a value.
const WRAPPER_MAGICS: [(&str, &str); 10] = [
    ("debug", "b"),
    ("lprun", "fmDTu"),
    ("memit", "rti"),
    ("mprun", "fT"),
    ("prun", "DlsT"),
    ("px", ""),
    ("pyinstrument", ""),
    ("snakeviz", "f"),
    ("time", ""),
    ("timeit", "nrpv"),
];

/// The cell magics that take a setup statement on their first line.
const SETUP_MAGICS: [&str; 5] = ["debug", "memit", "mprun", "prun", "timeit"];

/// Returns the offset of the statement that the magic in `line` runs, if it has one. `line` starts
/// with `%`, `%%`, or the name of the magic.
pub(super) fn find_wrapped_statement(line: &str) -> Option<usize> {
    let (name, mut rest) = split_word(line.trim_prefix('%').trim_prefix('%'));
    let (_, value_options) = WRAPPER_MAGICS.iter().find(|(magic, _)| *magic == name)?;
    if line.starts_with("%%") && !SETUP_MAGICS.contains(&name) {
        return None;
    }
    // `%time` has no short options, so a minus sign belongs to its statement.
    while rest.starts_with(if name == "time" { "--" } else { "-" }) {
        let (option, after_option) = split_word(rest);
        // As in getopt, `-qn 3` has its value in the next word and `-qn3` does not.
        let takes_next_word = match option.strip_prefix("--") {
            Some(long_option) => long_option == "breakpoint",
            None => option.find(|letter| value_options.contains(letter)) == Some(option.len() - 1),
        };
        rest = if takes_next_word { split_word(after_option).1 } else { after_option };
    }
    let start = line.len() - rest.len();
    // Only ASCII can be overwritten with whitespace of the same length.
    (!rest.is_empty() && !rest.starts_with(['#', '\\']) && line[..start].is_ascii())
        .then_some(start)
}

/// Splits `text` into its first word and the text from the next word on.
fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    (word, rest.trim_start_matches([' ', '\t']))
}
