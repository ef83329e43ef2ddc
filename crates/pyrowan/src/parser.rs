//! The entry point of a parse.

use std::borrow::Cow;

use pyrowan_parser::{RecoveryMode, Tree, tables::SharedTables};
use pyrowan_syntax::{Diagnostics, GrammarKind, ParseOutput, SyntaxNode, Target};
use pyrowan_tokenizer::{Encoding, EncodingInfo, MAX_SOURCE_LEN, Source};

use crate::{
    Grammar, Parsed, UnknownRule,
    options::ParseOptions,
    version_detection::{Candidate, detect_tree_version, detect_version},
};

/// A grammar, a start rule and a version. One parser serves any number of sources and threads.
///
/// ```
/// use pyrowan::{Parser, PythonVersion};
///
/// let parser = Parser::new().python(PythonVersion::Py37).rule("expr").unwrap();
/// let parsed = parser.parse("(n := 1)");
/// assert_eq!(parsed.errors()[0].to_string(), "assignment expressions (':=') need Python 3.8");
/// ```
#[derive(Clone, Debug)]
pub struct Parser {
    pub(crate) options: ParseOptions,
}

impl Default for Parser {
    fn default() -> Parser {
        Parser::new()
    }
}

impl Parser {
    /// Parses whole files of any version of Python.
    pub fn new() -> Parser {
        let grammar = Grammar::python();
        let tables = grammar.default_tables();
        Parser { options: ParseOptions::new(grammar, tables, 0, Target::Auto) }
    }

    /// Sets the versions that a source may be parsed as.
    pub fn python(self, target: impl Into<Target>) -> Parser {
        Parser { options: ParseOptions { target: target.into(), ..self.options } }
    }

    /// Sets how much of a damaged statement keeps its structure.
    pub fn recovery(self, recovery_mode: RecoveryMode) -> Parser {
        Parser { options: ParseOptions { recovery_mode, ..self.options } }
    }

    /// Sets the grammar, and starts from its first rule.
    pub fn grammar(self, grammar: &Grammar) -> Parser {
        let (tables, target) = (grammar.default_tables(), self.options.target);
        Parser { options: ParseOptions::new(grammar.clone(), tables, 0, target) }
            .recovery(self.options.recovery_mode)
    }

    /// Parses the whole input as the rule `name`. Python's `eval` and `single` modes are `eval_input`
    /// and `single_input`.
    ///
    /// # Errors
    /// If the grammar has no such rule.
    pub fn rule(self, name: &str) -> Result<Parser, UnknownRule> {
        let ParseOptions { grammar, target, recovery_mode, .. } = self.options;
        let (tables, rule_index) = grammar.find_rule(name)?;
        Ok(Parser { options: ParseOptions::new(grammar, tables, rule_index, target) }
            .recovery(recovery_mode))
    }

    /// The tables that it runs, which have the names of the grammar's kinds.
    pub fn tables(&self) -> &SharedTables {
        &self.options.tables
    }

    /// Whether its grammar is Python's, a dialect of it, or neither.
    pub fn grammar_kind(&self) -> GrammarKind {
        self.options.grammar_kind
    }

    /// Parses `text` that is already decoded. Any text gives a tree.
    ///
    /// # Panics
    /// If the text has 4 GiB or more, which its offsets cannot hold.
    pub fn parse<'s>(&self, text: &'s str) -> Parsed<'s> {
        let candidate = detect_version(&self.options, text, Encoding::UTF_8);
        // The search for NUL comes second, since it is faster once `text` is in the cache.
        Parsed::new(&self.options, candidate, Source::from_text(text).into_parts().1)
    }

    /// Decodes `bytes` by their byte order mark or coding line, and parses them. Any bytes give a tree.
    pub fn parse_bytes<'s>(&self, bytes: &'s [u8]) -> Parsed<'s> {
        let source = if bytes.len() > MAX_SOURCE_LEN {
            Source::from_oversized_bytes(bytes)
        } else {
            Source::decode(bytes)
        };
        let (text, encoding_info) = source.into_parts();
        let candidate = match text {
            Cow::Borrowed(text) => detect_version(&self.options, text, encoding_info.encoding()),
            Cow::Owned(text) => {
                let Candidate { output, validation } =
                    detect_version(&self.options, &text, encoding_info.encoding());
                Candidate { output: output.into_owned(), validation }
            }
        };
        Parsed::new(&self.options, candidate, encoding_info)
    }

    /// Converts `node`, a rowan tree of this grammar, with its structure unchanged, so that it can be
    /// lowered or folded. Its offsets count from `node`'s start.
    ///
    /// The tree does not record which version it was parsed as. Set that with [`Parser::python`] for
    /// Python 2, whose strings lower differently; a `print` statement is enough to detect it.
    pub fn adopt(&self, node: &SyntaxNode) -> Parsed<'static> {
        let tree = Tree::from_green(node.green(), self.options.tables.clone());
        let version = detect_tree_version(&self.options, &tree);
        let output =
            ParseOutput::new(Box::new(tree), Diagnostics::new(version), self.grammar_kind());
        Parsed::new(&self.options, Candidate { output, validation: None }, EncodingInfo::default())
    }
}
