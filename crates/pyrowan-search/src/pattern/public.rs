//! A compiled pattern with its constraints.

use std::{fmt, sync::Arc};

use memchr::memmem::Finder;
use pyrowan_parser::{Kind, KindSet};
use pyrowan_syntax::{TABLES, node, token};

use super::{
    compile::Compiler,
    element::{Body, DefinitionBinding, DottedName, Element, Variable},
};
use crate::{
    error::PatternError,
    metavariables::{IMPLICIT_BODY, ParsedCode},
};

/// Python code with metavariables, which matches code by its meaning.
///
/// `$X` is one node, `$$$X` is any number of them, `$_` and `$$$` capture nothing, and a repeated
/// name must match equal code. One pattern serves any number of files and threads.
///
/// ```
/// use pyrowan::Pattern;
///
/// let pattern = Pattern::new("os.path.exists($X)")?.with_kind("X", "string")?;
/// let parsed = pyrowan::parse("import os.path as p\np.exists(name) or p.exists(('a'),)\n");
/// let matches = parsed.search(&pattern);
/// assert_eq!(matches.len(), 1);
/// assert_eq!(matches[0].get("X").unwrap().text(), "'a'");
/// # Ok::<(), pyrowan::PatternError>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    text: String,
    pub(crate) body: Body,
    pub(crate) variables: Vec<Variable>,
    pub(crate) dotted_names: Vec<DottedName>,
    pub(crate) definitions: Vec<DefinitionBinding>,
    /// The names that every match has in its own text, unlike those that an import can supply.
    pub(crate) identifiers: Vec<String>,
    pub(crate) has_implicit_body: bool,
    /// The kind of a keyword or operator that every match contains.
    pub(crate) required_token: Option<Kind>,
    /// Each container, and whether a match has to be inside it or outside it.
    pub(crate) containers: Vec<(Pattern, bool)>,
    /// The words that a file with a match contains, longest first.
    required_words: Vec<Finder<'static>>,
}

impl Pattern {
    /// Compiles `text`: an expression, one or more statements, a decorator, or a clause. A header
    /// such as `class $C(Base):` matches with any body.
    ///
    /// # Errors
    /// If `text` is not Python with metavariables.
    pub fn new(text: &str) -> Result<Pattern, PatternError> {
        let code = ParsedCode::parse(text)?;
        let mut compiler = Compiler::new(&code);
        let body = compiler.compile_body()?;
        let Compiler { variables, dotted_names, definitions, identifiers, .. } = compiler;

        // `elif` and `else: if` match each other.
        let is_required =
            |kind| TABLES.is_keyword(kind) && !matches!(kind, token::ELIF_KW | token::ELSE_KW);
        let tokens = code
            .tree
            .tokens()
            .iter()
            .filter(|&(kind, range)| is_required(kind) && code.range.contains_range(range));
        let segments = dotted_names
            .iter()
            .flat_map(|name| &name.segments)
            .filter(|segment| *segment != "builtins");
        let mut words: Vec<&str> = segments.chain(&identifiers).map(String::as_str).collect();
        words.extend(tokens.map(|(_, range)| &code.text[range]));
        words.retain(|word| word.is_ascii());
        words.sort_unstable_by_key(|&word| (std::cmp::Reverse(word.len()), word));
        words.dedup();
        let required_words = words.into_iter().map(|word| Finder::new(word).into_owned()).collect();
        Ok(Pattern {
            text: text.into(),
            body,
            variables,
            dotted_names,
            definitions,
            identifiers,
            has_implicit_body: code.has_implicit_body,
            required_token: find_required_token(&code),
            containers: Vec::new(),
            required_words,
        })
    }

    /// As [`Pattern::new`], except that kinds of node, such as `funcdef` or `for_stmt|while_stmt`,
    /// match any node of those kinds.
    ///
    /// # Errors
    /// If `text` is neither.
    pub fn from_kind_or_code(text: &str) -> Result<Pattern, PatternError> {
        let is_word = text.bytes().all(|byte| byte.is_ascii_lowercase() || b"_|,".contains(&byte));
        if !is_word || matches!(text, "pass" | "break" | "continue" | "return" | "raise" | "yield")
        {
            return Pattern::new(text);
        }
        Ok(Pattern { text: text.into(), ..Pattern::new("$NODE")?.with_kind("NODE", text)? })
    }

    /// Requires each node that `variable` captures to have one of `kinds`, such as `"name|attribute"`.
    ///
    /// # Errors
    /// If the pattern has no such variable, or the grammar no such kind.
    pub fn with_kind(mut self, variable: &str, kinds: &str) -> Result<Pattern, PatternError> {
        let parse_kind = |name: &str| {
            TABLES.node_kind(name.trim()).ok_or_else(|| PatternError::UnknownKind(name.into()))
        };
        let mut kinds: KindSet =
            kinds.split(['|', ',']).map(parse_kind).collect::<Result<_, _>>()?;
        if kinds.contains(node::NAME) {
            kinds.insert(Kind::NAME);
        }
        let index = self.find_variable(variable)?;
        let old_kinds = self.variables[index].kinds.take();
        let is_allowed = |kind: &Kind| old_kinds.as_ref().is_none_or(|old| old.contains(*kind));
        self.variables[index].kinds = Some(Box::new(kinds.iter().filter(is_allowed).collect()));
        Ok(self)
    }

    /// Requires `predicate` to hold for the text that `variable` captures.
    ///
    /// # Errors
    /// If the pattern has no such variable.
    pub fn with_predicate(
        mut self,
        variable: &str,
        predicate: impl Fn(&str) -> bool + Send + Sync + 'static,
    ) -> Result<Pattern, PatternError> {
        let index = self.find_variable(variable)?;
        self.variables[index].predicates.push(Arc::new(predicate));
        Ok(self)
    }

    /// Requires the text that `variable` captures to contain a match of `regex`, in the syntax of
    /// the `regex` crate. It needs the feature `regex`.
    ///
    /// # Errors
    /// If the pattern has no such variable, or `regex` is invalid.
    #[cfg(feature = "regex")]
    pub fn with_regex(self, variable: &str, regex: &str) -> Result<Pattern, PatternError> {
        let regex = regex_automata::meta::Regex::new(regex).map_err(|error| {
            // A syntax error quotes the regex, and ends with its cause.
            let message = error.syntax_error().map_or(error.to_string(), ToString::to_string);
            let cause = message.lines().last().unwrap_or_default().trim_prefix("error: ");
            PatternError::InvalidRegex(format!("invalid regular expression {regex:?}: {cause}"))
        })?;
        self.with_predicate(variable, move |text| regex.is_match(text))
    }

    /// Requires a match to be inside a match of `container`, which has its own metavariables.
    pub fn inside(mut self, container: Pattern) -> Pattern {
        self.containers.push((container, true));
        self
    }

    /// Requires a match not to be inside any match of `container`.
    pub fn not_inside(mut self, container: Pattern) -> Pattern {
        self.containers.push((container, false));
        self
    }

    /// Returns the text that it was compiled from.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Returns the names of the metavariables that it captures, without `$`.
    pub fn variable_names(&self) -> impl Iterator<Item = &str> {
        let names = self.variables.iter().filter_map(|variable| variable.name.as_deref());
        names.filter(|&name| name != IMPLICIT_BODY)
    }

    /// Whether a file with these bytes can have a match. It is much faster than a parse.
    pub fn may_match(&self, source: &[u8]) -> bool {
        // A name can also be spelled with characters that normalize to ASCII.
        self.required_words.iter().all(|word| word.find(source).is_some()) || !source.is_ascii()
    }

    pub(crate) fn find_variable(&self, name: &str) -> Result<usize, PatternError> {
        let name = name.trim_start_matches('$');
        let index =
            self.variables.iter().position(|variable| variable.name.as_deref() == Some(name));
        index.ok_or_else(|| PatternError::UnknownMetavariable(name.into()))
    }

    /// Returns the definition that the whole pattern is.
    pub(crate) fn get_root_definition(&self) -> Option<&DefinitionBinding> {
        self.definitions.first().filter(|_| matches!(self.body, Body::Node(Element::Recorded(..))))
    }
}

/// Returns the first keyword or operator of `code` that has one spelling and one kind in any source.
fn find_required_token(code: &ParsedCode) -> Option<Kind> {
    const VARYING_TOKENS: &str = "( ) [ ] { } , : ; . ... = ! != <> ** @ if elif else True False None print exec async await";
    let tokens = code
        .tree
        .tokens()
        .iter()
        .filter(|&(kind, range)| kind.is_literal() && code.range.contains_range(range));
    let is_fixed = |&kind: &Kind| {
        VARYING_TOKENS.split(' ').all(|spelling| TABLES.name(kind) != Some(spelling))
    };
    tokens.map(|(kind, _)| kind).find(is_fixed)
}

impl fmt::Debug for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Pattern").field(&self.text).finish()
    }
}

impl std::str::FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Pattern, PatternError> {
        Pattern::new(text)
    }
}
