//! The predicates that the grammar names with `&guard` and `@reserve`. They are the only syntax
//! that is defined in code.

use std::ops::Range;

use pyrowan_parser::{
    Kind,
    tables::{Name, Tables},
};
use pyrowan_tokenizer::Tokens;

use super::keywords::{find_async_functions, find_future_import};
use crate::{
    PythonVersion::{self, Py27, Py36, Py39},
    source_tokens::SourceTokens,
};

/// Defines [`GUARDS`] and the evaluation of each guard from one list, so that neither can omit one.
macro_rules! guards {
    (|$guards:ident, $source:ident, $index:ident| $($name:literal => $value:expr,)*) => {
        /// The guards that a grammar can name, besides `peek`.
        pub const GUARDS: &[&str] = &[$($name),*];

        impl Guards<'_> {
            /// Evaluates the guard called `name` at the token `index`.
            fn evaluate(&self, name: &str, tokens: &Tokens, $index: usize) -> bool {
                let ($guards, $source) = (self, SourceTokens { text: self.text, tokens });
                match name {
                    $($name => $value,)*
                    _ => false,
                }
            }
        }
    };
}

guards! { |guards, source, index|
    "python2" => guards.version == Py27,
    "python3" => guards.version > Py27,
    "print_is_statement" => index < guards.print_function_start,
    "async_is_reserved" => guards.version > Py36 || guards.is_in_async_function(index),
    "colon_ends_line" => colon_ends_line(source, index),
    "parenthesizes_items" => parenthesizes_items(source, index, guards.version),
}

/// The state that guards need for one parse.
pub(crate) struct Guards<'a> {
    names: &'a [Name],
    text: &'a str,
    version: PythonVersion,
    /// The index of the first token at which `print` is a name.
    print_function_start: usize,
    /// In 3.6, the token indices at which `async` and `await` are keywords.
    async_functions: Vec<Range<usize>>,
}

impl<'a> Guards<'a> {
    /// Turns each keyword among `tokens` that `version` does not reserve there into a name, and
    /// returns the guards for the parse of those tokens.
    #[inline(always)]
    pub(crate) fn resolve_keywords(
        tables: &'a Tables,
        version: PythonVersion,
        text: &'a str,
        tokens: &mut Tokens,
    ) -> Guards<'a> {
        let print_function_start = match version {
            Py27 => {
                find_future_import(tables, text, tokens, "print_function").unwrap_or(usize::MAX)
            }
            _ => 0,
        };
        let async_functions =
            if version == Py36 { find_async_functions(tables, text, tokens) } else { Vec::new() };
        let guards =
            Guards { names: &tables.guards, text, version, print_function_start, async_functions };
        if tokens.may_contain_any(tables.conditional_keywords.iter().map(|&(keyword, _)| keyword)) {
            guards.remap_unreserved_keywords(tables, tokens);
        }
        guards
    }

    #[inline(never)]
    fn remap_unreserved_keywords(&self, tables: &Tables, tokens: &mut Tokens) {
        for &(keyword, guard) in tables.conditional_keywords.iter() {
            let name = &*self.names[usize::from(guard)];
            if !self.is_known_true(name) {
                tokens.remap_keyword_to_name(keyword, |tokens, index| {
                    self.evaluate(name, tokens, index)
                });
            }
        }
    }

    /// Whether the guard called `name` is true at every token, which saves the search for its
    /// keywords. False is always a safe answer.
    fn is_known_true(&self, name: &str) -> bool {
        match name {
            "python2" => self.version == Py27,
            "python3" => self.version > Py27,
            "print_is_statement" => self.print_function_start == usize::MAX,
            "async_is_reserved" => self.version > Py36,
            _ => false,
        }
    }

    fn is_in_async_function(&self, index: usize) -> bool {
        let next = self.async_functions.partition_point(|function| function.end <= index);
        self.async_functions.get(next).is_some_and(|function| function.contains(&index))
    }
}

impl pyrowan_parser::Guards for Guards<'_> {
    fn evaluate_guard(&mut self, guard: u16, tokens: &Tokens, index: usize) -> bool {
        self.evaluate(&self.names[usize::from(guard)], tokens, index)
    }
}

/// Whether the token at `index` starts a logical line that ends in a colon: `match (a):`, but not
/// `match (a)`. A line above an indented `case` counts too, so that its missing colon is reported.
fn colon_ends_line(source: SourceTokens, index: usize) -> bool {
    if !source.tokens.kind_before(index).is_layout() {
        return false;
    }
    let end = source.tokens.logical_line_range(index).end;
    source.get_kind(end - 1) == Kind::COLON
        || source.get_kind(end + 1) == Kind::INDENT && source.get_text(end + 2) == "case"
}

/// Whether the `(` at `open_index` encloses the items of a `with`, as in `with (a, b):`, instead of
/// starting an expression, as in `with (a, b) as c:`.
fn parenthesizes_items(source: SourceTokens, open_index: usize, version: PythonVersion) -> bool {
    let (mut depth, mut open_lambda_count, mut has_as) = (0, 0, false);
    for index in open_index..source.tokens.len() {
        let kind = source.get_kind(index);
        if kind.is_layout() {
            break;
        }
        depth += kind.bracket_depth_delta();
        if depth == 0 {
            // Before 3.9 the items are a tuple. With an `as`, validation reports the version.
            let is_whole_header =
                index > open_index + 1 && source.get_kind(index + 1) == Kind::COLON;
            return has_as || is_whole_header && version >= Py39;
        }
        let starts_item = || {
            open_lambda_count == 0 && (index == open_index + 1 || source.get_text(index - 1) == ",")
        };
        match source.get_text(index) {
            // The text of an f-string can spell a keyword.
            _ if depth > 1 || kind < Kind::COLON => {}
            "lambda" => open_lambda_count += 1,
            ":" if open_lambda_count > 0 => open_lambda_count -= 1,
            "as" => has_as = true,
            ":=" | "for" | "yield" => return false,
            "*" if starts_item() => return false,
            _ => {}
        }
    }
    has_as
}
