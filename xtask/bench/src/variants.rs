//! Unusual inputs, made from a corpus of ordinary ones.

use pyrowan::{Kind, Tree};

use crate::corpus::Corpus;

pub fn create_variants(corpus: &Corpus) -> Vec<(&'static str, Corpus)> {
    let texts = || corpus.files.iter().map(|file| file.text.as_str());
    let lines = texts()
        .flat_map(str::lines)
        .map(str::trim)
        .filter(|line| line.len() > 10 && !line.starts_with('#'));
    let repeated_texts = take_bytes(50_000_000, texts().cycle())
        .map(|text| format!("{}\n", text.trim_start_matches('\u{feff}')));
    vec![
        ("one-line snippets", Corpus::from_texts(lines.take(40_000).map(String::from))),
        (
            "files under 1 kB",
            Corpus::from_texts(texts().filter(|text| text.len() < 1000).map(String::from)),
        ),
        ("one 50 MB file", Corpus::from_texts([repeated_texts.collect()])),
        ("CRLF", Corpus::from_texts(texts().map(|text| text.replace('\n', "\r\n")))),
        ("tabs", Corpus::from_texts(texts().map(|text| text.replace("    ", "\t")))),
        ("non-ASCII names and comments", Corpus::from_texts(texts().map(insert_umlauts))),
        ("most f-strings", select_densest_files(corpus, Kind::FSTRING_START)),
        ("most numbers", select_densest_files(corpus, Kind::NUMBER)),
        ("most strings", select_densest_files(corpus, Kind::STRING)),
        ("most comments", select_densest_files(corpus, Kind::COMMENT)),
    ]
}

fn insert_umlauts(text: &str) -> String {
    let parsed = pyrowan::parse(text);
    let tokens = parsed.tree().tokens_with_trivia().map(|(kind, range)| match &text[range] {
        word if matches!(kind, Kind::NAME | Kind::COMMENT) => word.replace('u', "ü"),
        other => other.to_owned(),
    });
    tokens.collect()
}

/// The twentieth of the corpus that has the most tokens of `kind` for its size.
fn select_densest_files(corpus: &Corpus, kind: Kind) -> Corpus {
    let count_tokens =
        |tree: &Tree| tree.tokens_with_trivia().filter(|token| token.0 == kind).count();
    let mut texts: Vec<&str> = corpus
        .files
        .iter()
        .map(|file| file.text.as_str())
        .filter(|text| text.len() > 2000)
        .collect();
    texts.sort_by_cached_key(|text| text.len() / count_tokens(pyrowan::parse(text).tree()).max(1));
    Corpus::from_texts(take_bytes(corpus.count_bytes() / 20, texts.into_iter()).map(String::from))
}

/// The first texts that together reach `byte_count`.
fn take_bytes<'a>(
    byte_count: usize,
    texts: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = &'a str> {
    texts.scan(0, move |len, text| {
        (std::mem::replace(len, *len + text.len()) < byte_count).then_some(text)
    })
}
