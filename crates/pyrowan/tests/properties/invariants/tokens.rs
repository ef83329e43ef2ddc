//! Decoding, tokens, their repair, and positions.

use pyrowan::{Kind, LineIndex, Parser, Source, TextRange, TextSize};
use pyrowan_tokenizer::{Options, Tokenized, tokenize, trivia};

use super::{assert_in_text, assert_ranges_cover_text};

pub(crate) fn check_tokenizer(option_byte: u8, bytes: &[u8]) {
    let source = Source::decode(bytes);
    let text = source.text();
    assert_eq!(source.bytes(), bytes);
    for error in source.encoding_info().errors() {
        assert_in_text(error.range, text);
        assert!(!error.kind.to_string().is_empty());
    }

    let parser = Parser::new();
    let lexicon = parser.tables().lexicon();
    let options = Options { backslash_ends_indent: option_byte & 1 != 0 };
    let tokenized = tokenize(text, lexicon, options);
    check_tokens(&tokenized, text);
    let starts: Vec<TextSize> =
        tokenized.tokens.ranges().iter().map(|range| range.start()).collect();
    let tokens = parser.parse(text).tree().tokens().clone();
    check_tokens(&Tokenized { tokens, ..Tokenized::default() }, text);

    let byte_offsets = source.encoding_info().byte_offsets(&starts);
    assert!(byte_offsets.is_sorted() && byte_offsets.iter().all(|&offset| offset <= bytes.len()));
    let lines = LineIndex::new(text);
    for start in starts {
        assert_eq!(lines.offset_of_char(lines.char_offset(start)), Some(start));
        assert_eq!(lines.byte_position(start).line, lines.char_position(start).line);
    }
}

fn check_tokens(Tokenized { tokens, errors, .. }: &Tokenized, text: &str) {
    let mut end = TextSize::new(0);
    let with_trivia = tokens.ranges().iter().flat_map(|&token| {
        let gap = TextRange::new(std::mem::replace(&mut end, token.end()), token.start());
        trivia(text, gap).map(|(_, range)| range).chain([token])
    });
    assert_ranges_cover_text(with_trivia, text);
    assert!(tokens.indices_of(Kind::ENDMARKER).eq([tokens.len() - 1]));
    assert_eq!(tokens.indices_of(Kind::INDENT).count(), tokens.indices_of(Kind::DEDENT).count());
    for error in errors {
        assert_in_text(error.range, text);
    }
}
