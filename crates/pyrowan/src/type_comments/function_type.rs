//! The signature in a function's type comment.

use std::sync::LazyLock;

use crate::{grammar::Grammar, parser::Parser};

/// A dialect whose rule `func_type_input` is the `func_type` mode of `ast.parse`.
pub const FUNCTION_TYPE_GRAMMAR: &str = "\
@base python
@start func_type_input
func_type_input: '(' [_argument_types] ')' '->' returns=test NEWLINE ENDMARKER
_argument_types: argtypes=test (',' argtypes=test)* [',' _variadic_types] | _variadic_types
_variadic_types: '*' argtypes=test [',' '**' argtypes=test] | '**' argtypes=test
";

/// A signature such as `(int, *str) -> None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionType<'t> {
    /// The text of each argument's type, without its stars.
    pub argument_types: Vec<&'t str>,
    /// The text of the return type.
    pub return_type: &'t str,
}

/// Parses the text of a function's type comment, or returns `None` if `text` is not a signature.
pub fn parse_function_type(text: &str) -> Option<FunctionType<'_>> {
    static PARSER: LazyLock<Parser> = LazyLock::new(|| {
        let grammar = Grammar::load(FUNCTION_TYPE_GRAMMAR).expect("the grammar is valid");
        Parser::new().grammar(&grammar).rule("func_type_input").expect("the grammar has the rule")
    });
    let parsed = PARSER.parse(text);
    if !parsed.parse_errors().is_empty() {
        return None;
    }
    let root = parsed.root();
    Some(FunctionType {
        argument_types: root.fields("argtypes").map(|argument| &text[argument.range()]).collect(),
        return_type: &text[root.field("returns")?.range()],
    })
}
