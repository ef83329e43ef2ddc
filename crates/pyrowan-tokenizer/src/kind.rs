//! Token and node kinds.

/// The kind of a token or a node.
///
/// Tokens are below 256. The constants here are the same in every grammar; a grammar numbers its
/// own keywords and operators from [`Kind::FIRST_LITERAL`] and its nodes from
/// [`Kind::FIRST_RULE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub u16);

macro_rules! fixed_tokens {
    ($($(#[$doc:meta])+ $name:ident $spelling:literal,)+) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Discriminant { $($name),+ }

        impl Kind {
            $($(#[$doc])+ pub const $name: Kind = Kind(Discriminant::$name as u16);)+

            /// The constant's name and the grammar's spelling of each token that every grammar
            /// has, by number.
            pub const FIXED_TOKENS: &[(&str, &str)] = &[$((stringify!($name), $spelling)),+];
        }
    };
}

fixed_tokens! {
    /// Past the last token. It occurs in no tree.
    EOF "EOF",
    /// The end of the text, with no width.
    ENDMARKER "ENDMARKER",
    /// An identifier.
    NAME "NAME",
    /// A number literal.
    NUMBER "NUMBER",
    /// A string or bytes literal without fields, with its prefix and quotes.
    STRING "STRING",
    /// The line end that closes a logical line. It has no width if the text ends without one.
    NEWLINE "NEWLINE",
    /// The start of an indented block, with no width.
    INDENT "INDENT",
    /// The end of an indented block, with no width.
    DEDENT "DEDENT",
    /// An f-string's prefix and opening quotes.
    FSTRING_START "FSTRING_START",
    /// Literal text in an f-string, as written.
    FSTRING_MIDDLE "FSTRING_MIDDLE",
    /// An f-string's closing quotes.
    FSTRING_END "FSTRING_END",
    /// A t-string's prefix and opening quotes.
    TSTRING_START "TSTRING_START",
    /// Literal text in a t-string, as written.
    TSTRING_MIDDLE "TSTRING_MIDDLE",
    /// A t-string's closing quotes.
    TSTRING_END "TSTRING_END",
    /// Text that is not a valid token.
    ERRORTOKEN "ERRORTOKEN",
    /// Trivia: spaces, tabs and form feeds.
    WHITESPACE "WHITESPACE",
    /// Trivia: a comment, without its line end.
    COMMENT "COMMENT",
    /// Trivia: a line end that closes no logical line.
    NL "NL",
    /// Trivia: a backslash with the line end after it.
    CONTINUATION "CONTINUATION",
    /// Trivia: the byte order mark.
    BOM "BOM",
    /// Trivia: text that is not Python, such as a merge marker or a non-breaking space. It has an
    /// error.
    FOREIGN_LINE "FOREIGN_LINE",
    /// Only in a very deep rowan tree: the end of a node whose children were hoisted.
    NODE_END "NODE_END",
    /// `(`
    LEFT_PAREN "(",
    /// `)`
    RIGHT_PAREN ")",
    /// `[`
    LEFT_BRACKET "[",
    /// `]`
    RIGHT_BRACKET "]",
    /// `{`
    LEFT_BRACE "{",
    /// `}`
    RIGHT_BRACE "}",
    /// `:`
    COLON ":",
}

impl Kind {
    /// The first kind that a grammar gives to its own keywords and operators.
    pub const FIRST_LITERAL: Kind = Kind(Kind::FIXED_TOKENS.len() as u16);
    /// The node around text that does not match the grammar.
    pub const ERROR: Kind = Kind(256);
    /// The root around a rule that ends before `ENDMARKER`, and the tokens after it.
    pub const FRAGMENT: Kind = Kind(257);
    /// The first kind that a grammar gives to its own nodes.
    pub const FIRST_RULE: Kind = Kind(258);

    /// Whether this is a token's kind rather than a node's.
    #[inline]
    pub const fn is_token(self) -> bool {
        self.0 < Kind::ERROR.0
    }

    /// Whether tokens of this kind are skipped by the parser.
    #[inline]
    pub const fn is_trivia(self) -> bool {
        Kind::WHITESPACE.0 <= self.0 && self.0 <= Kind::FOREIGN_LINE.0
    }

    /// Whether a grammar writes this kind in quotes: a keyword, an operator or a bracket.
    #[inline]
    pub const fn is_literal(self) -> bool {
        Kind::LEFT_PAREN.0 <= self.0 && self.is_token()
    }

    /// Whether this is `NEWLINE`, `INDENT`, `DEDENT` or `ENDMARKER`.
    #[inline]
    pub const fn is_layout(self) -> bool {
        matches!(self, Kind::NEWLINE | Kind::INDENT | Kind::DEDENT | Kind::ENDMARKER)
    }

    /// 1 for an opening bracket, -1 for a closing one, else 0.
    #[inline]
    pub const fn bracket_depth_delta(self) -> i32 {
        match self {
            Kind::LEFT_PAREN | Kind::LEFT_BRACKET | Kind::LEFT_BRACE => 1,
            Kind::RIGHT_PAREN | Kind::RIGHT_BRACKET | Kind::RIGHT_BRACE => -1,
            _ => 0,
        }
    }
}
