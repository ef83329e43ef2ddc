//! The lexer on a small lexicon of its own. Python's is tested through the parser.

use super::*;
use crate::{IndentWidth, LineOverrides, SkippedText, find_bracket_error, trivia};

const LITERALS: [&str; 9] =
    ["if", "continue", "a_very_long_keyword", "+", "+=", ".", "...", "!", "=>"];

fn tokenize_sample(text: &str) -> Tokenized {
    let lexicon = Lexicon::new(LITERALS.into_iter().zip((Kind::FIRST_LITERAL.0..).map(Kind)), true);
    tokenize(text, &lexicon, Options::default())
}

/// Literals as they are spelled, and other tokens as their class with their text.
fn format_tokens(text: &str) -> String {
    let format_token = |(kind, range): (Kind, text_size::TextRange)| match Kind::FIXED_TOKENS
        .get(usize::from(kind.0))
    {
        Some((kind_name, _)) if range.is_empty() => (*kind_name).to_owned(),
        Some((kind_name, _)) if kind < Kind::LEFT_PAREN => format!("{kind_name}{:?}", &text[range]),
        _ => text[range].to_owned(),
    };
    tokenize_sample(text).tokens.iter().map(format_token).collect::<Vec<_>>().join(" ")
}

#[test]
fn keywords_and_operators_come_from_the_lexicon() {
    assert_eq!(
        format_tokens("if iffy continue continued a_very_long_keyword +=+ ....5=>="),
        r#"if NAME"iffy" continue NAME"continued" a_very_long_keyword += + ... NUMBER".5" => ERRORTOKEN"=" NEWLINE ENDMARKER"#
    );
}

#[test]
fn only_the_end_of_a_logical_line_is_a_token() {
    assert_eq!(
        format_tokens("\n\na\r\n\r\n(\n1\r\n)\r# c\n\\\nb"),
        r#"NAME"a" NEWLINE"\r\n" ( NUMBER"1" ) NEWLINE"\r" NAME"b" NEWLINE ENDMARKER"#
    );
}

#[test]
fn blocks_open_and_close_by_indentation() {
    assert_eq!(
        format_tokens("a\n  b\n\n \n  c\n  \td\n# e\nf\n"),
        r#"NAME"a" NEWLINE"\n" INDENT NAME"b" NEWLINE"\n" NAME"c" NEWLINE"\n" INDENT NAME"d" NEWLINE"\n" DEDENT DEDENT NAME"f" NEWLINE"\n" ENDMARKER"#
    );
}

#[test]
fn f_strings_are_split_into_text_and_fields() {
    assert_eq!(
        format_tokens("f'a{{{b!r:>{c}}'"),
        r#"FSTRING_START"f'" FSTRING_MIDDLE"a{{" { NAME"b" ! NAME"r" : FSTRING_MIDDLE">" { NAME"c" } } FSTRING_END"'" NEWLINE ENDMARKER"#
    );
}

#[test]
fn tokens_are_independent_of_window_boundaries() {
    let rest =
        format!("if {} += 12+3.é\r\n    continue rb'a' [\n\n1]\r\n\r\n    b...\nc", "n".repeat(70));
    let expected = format_tokens(&format!("a {rest}"));
    for space_count in 1..200 {
        let text = format!("a{}{rest}", " ".repeat(space_count));
        assert_eq!(format_tokens(&text), expected, "after {space_count} spaces");
    }
}

#[test]
fn tokens_and_trivia_cover_every_prefix() {
    let source =
        "\u{feff}if a:\r\n\tf'''{b # c\n:{d}}\\N{x}''' 1_0e5j \\\n  $ 'e\n \u{c}  é(\r0x)) \\";
    for text in (0..=source.len()).filter_map(|end| source.get(..end)) {
        let mut end = 0;
        for (_, token_range) in tokenize_sample(text).tokens.iter() {
            for (kind, trivia_range) in trivia(text, to_range(end, token_range.start().into())) {
                assert_ne!(
                    kind,
                    Kind::FOREIGN_LINE,
                    "{:?} was skipped in {text:?}",
                    &text[trivia_range]
                );
            }
            end = token_range.end().into();
        }
        assert_eq!(end, text.len(), "{text:?}");
    }
}

#[test]
fn overrides_replace_line_structure() {
    let text = "a (\n%%b\n    c\n";
    let indent_width = IndentWidth::default();
    let lines = LineOverrides {
        range: 0..text.len(),
        logical_line_ends: vec![3, 7, 13],
        skipped_text: vec![SkippedText { range: 4..6, indent_width }],
        indent_widths: vec![(12, indent_width)],
    };
    let overrides = LexerOverrides { unterminated_string: None, lines: Some(lines) };
    let lexicon = Lexicon::new([], true);
    let tokens =
        tokenize_with_overrides(text, &lexicon, Options::default(), &overrides, None).tokens;
    let spellings = Vec::from_iter(tokens.ranges().iter().map(|&range| &text[range]));
    assert_eq!(spellings, ["a", "(", "\n", "b", "\n", "c", "\n", ""]);
}

#[test]
fn first_bracket_error_is_found() {
    for (text, expected) in [
        ("([{}])", None),
        ("(a [b", Some("'[' was never closed")),
        ("a) (", Some("unmatched ')'")),
        ("\n[a)", Some("closing ')' does not match the '[' on line 2")),
    ] {
        let error = find_bracket_error(text, &tokenize_sample(text).tokens);
        assert_eq!(error.map(|error| error.kind.to_string()).as_deref(), expected);
    }
}
