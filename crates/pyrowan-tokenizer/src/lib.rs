//! Bytes to text, text to tokens, and offsets to lines and columns.
//!
//! The tokenizer knows Python's lexical rules for every version at once. Its keywords and
//! operators come from a [`Lexicon`], so each grammar supplies its own. Syntax that only some
//! versions allow is always tokenized, and recorded as a [`LexicalFeature`].
//!
//! ```
//! use pyrowan_tokenizer::{Kind, Lexicon, Options, tokenize};
//!
//! let plus = Kind::FIRST_LITERAL;
//! let lexicon = Lexicon::new([("+", plus)], true);
//! let tokenized = tokenize("a + 1", &lexicon, Options::default());
//! let kinds: Vec<Kind> = tokenized.tokens.iter().map(|(kind, _)| kind).collect();
//! assert_eq!(kinds, [Kind::NAME, plus, Kind::NUMBER, Kind::NEWLINE, Kind::ENDMARKER]);
//! ```

mod brackets;
mod decode;
mod error;
mod error_names;
mod fast_path_table;
mod indent_width;
mod kind;
mod kind_filter;
mod lexer;
mod lexicon;
mod limits;
mod lines;
mod overrides;
mod patterns;
mod prefix;
pub mod scan;
mod tokens;
mod trivia;
mod unicode;

pub use text_size::{TextRange, TextSize};

pub use crate::{
    brackets::{BracketType, find_bracket_error},
    decode::{DecodeError, DecodeErrorKind, Encoding, EncodingInfo, MAX_ERRORS, Source},
    error::{LexicalFeature, LexicalFeatureKind, TokenError, TokenErrorKind},
    indent_width::IndentWidth,
    kind::Kind,
    lexer::{Options, Tokenized, tokenize, tokenize_with_overrides},
    lexicon::Lexicon,
    limits::{MAX_BRACKETS, MAX_INDENTS, MAX_SOURCE_LEN},
    lines::{LineIndex, Position},
    overrides::{LexerOverrides, LineOverrides, SkippedText},
    prefix::StringPrefix,
    tokens::{InsertedToken, Tokens},
    trivia::trivia,
    unicode::is_assigned_character,
};
