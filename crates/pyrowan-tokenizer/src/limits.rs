//! The largest input that the tokenizer accepts.

/// The maximum length of a source, in bytes.
pub const MAX_SOURCE_LEN: usize = 120 << 20;
/// The maximum nesting depth of brackets, as in CPython.
pub const MAX_BRACKETS: u32 = 200;
/// The maximum nesting depth of blocks, as in CPython.
pub const MAX_INDENTS: usize = 99;
/// The maximum nesting depth of f-strings, as in CPython.
pub(crate) const MAX_FSTRINGS: usize = 149;
/// The maximum number of errors that the lexer records, which bounds their memory. Later invalid
/// text is still an `ERRORTOKEN`, which a parser rejects.
pub(crate) const MAX_TOKEN_ERRORS: usize = 1 << 16;
