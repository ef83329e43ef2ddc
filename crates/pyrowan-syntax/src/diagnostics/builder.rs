//! Builds the error for a token that the engine rejected.

use std::{borrow::Cow, cell::OnceCell, sync::LazyLock};

use pyrowan_parser::{
    Kind, KindSet, TextRange, TextSize, Tree, UnexpectedToken,
    tables::{Tables, join_alternatives},
};
use pyrowan_tokenizer::{TokenErrorKind, Tokens};

use super::{
    context::ErrorContext,
    error::{ErrorKind, SyntaxError},
    hint::ErrorHint,
    hint_rules::{find_hint, find_misspelled_keyword},
};
use crate::{
    Feature, GrammarKind, PythonVersion, TABLES, find_future_import,
    source_tokens::{SourceTokens, may_start_statement},
};

/// Rules whose first sets are too large to list, widest first, with the phrase for each.
const SUMMARIZED_RULES: [(&str, &str); 7] = [
    ("small_stmt", "a statement"),
    ("testlist", "an expression"),
    ("test", "an expression"),
    ("or_test", "an expression"),
    ("factor", "an expression"),
    ("atom", "an expression"),
    ("closed_pattern", "a pattern"),
];

/// The keywords that can follow `async`.
const ASYNC_STATEMENT_KEYWORDS: [&str; 3] = ["def", "for", "with"];

/// The first sets that messages need. They are empty for a custom grammar.
#[derive(Clone, Default)]
struct FirstSets {
    summaries: Vec<(KindSet, &'static str)>,
    expression_starts: KindSet,
}

impl FirstSets {
    fn from_tables(tables: &Tables) -> FirstSets {
        let get_first_set = |rule| Some(tables.get_expected_tokens(tables.rule(rule)?.start));
        let summaries = SUMMARIZED_RULES
            .iter()
            .filter_map(|&(rule, phrase)| Some((get_first_set(rule)?, phrase)))
            .collect();
        FirstSets { summaries, expression_starts: get_first_set("test").unwrap_or_default() }
    }
}

/// Builds the errors of one tree, and caches what they share.
pub(crate) struct DiagnosticBuilder<'a> {
    tree: &'a Tree<'a>,
    tokens: &'a Tokens,
    version: PythonVersion,
    grammar_kind: GrammarKind,
    first_sets: Cow<'static, FirstSets>,
    print_function_start: OnceCell<Option<usize>>,
}

impl<'a> DiagnosticBuilder<'a> {
    /// `tokens` are those that the engine read to build `tree`, as `version`.
    pub(crate) fn new(
        tree: &'a Tree<'a>,
        tokens: &'a Tokens,
        version: PythonVersion,
        grammar_kind: GrammarKind,
    ) -> Self {
        static PYTHON_FIRST_SETS: LazyLock<FirstSets> =
            LazyLock::new(|| FirstSets::from_tables(&TABLES));
        let first_sets = match grammar_kind {
            GrammarKind::Python => Cow::Borrowed(&*PYTHON_FIRST_SETS),
            GrammarKind::Dialect => Cow::Owned(FirstSets::from_tables(tree.tables())),
            GrammarKind::Custom => Cow::default(),
        };
        let print_function_start = OnceCell::new();
        DiagnosticBuilder { tree, tokens, version, grammar_kind, first_sets, print_function_start }
    }

    pub(crate) fn build_diagnostic(&self, unexpected: &UnexpectedToken) -> SyntaxError {
        let (tokens, tables) = (self.tokens, self.tree.tables());
        let source = SourceTokens { text: self.tree.text(), tokens };
        let index = unexpected.token_index.min(tokens.len() - 1);
        let imports_print_function = || {
            let find_import = || find_future_import(tables, source.text, tokens, "print_function");
            self.print_function_start.get_or_init(find_import).is_some_and(|start| start <= index)
        };
        let context = ErrorContext {
            tree: self.tree,
            tables,
            source,
            unexpected,
            index,
            expected: self.get_expected_tokens(unexpected, index),
            expression_starts: &self.first_sets.expression_starts,
            imports_print_function: &imports_print_function,
        };
        let (found, is_python) = (tokens.kind(index), self.grammar_kind.has_python_kinds());
        let mut range = if found.is_layout() {
            locate_layout_token(source, index)
        } else {
            tokens.range(index)
        };
        let kind = if found == Kind::INDENT {
            TokenErrorKind::UnexpectedIndent.into()
        } else if context.expected == KindSet::new(&[Kind::INDENT]) {
            let header_start = tokens.logical_line_range(index.saturating_sub(1)).start;
            let keyword = header_start + usize::from(source.get_text(header_start) == "async");
            ErrorKind::MissingBlock(context.describe_token(keyword))
        } else if is_python && let Some((feature, keyword)) = self.find_missing_feature(&context) {
            range = tokens.range(keyword);
            ErrorKind::Unsupported(feature)
        } else if is_python && is_async_before_invalid_keyword(&context) {
            range = tokens.range(index + 1);
            ErrorKind::Unexpected {
                expected: "'def', 'for' or 'with'".into(),
                found: context.describe_token(index + 1),
                hint: find_misspelled_keyword(source.get_text(index + 1), ASYNC_STATEMENT_KEYWORDS),
            }
        } else {
            let hint = if is_python { find_hint(&context) } else { None };
            // In `f(a b)` and `a if b`, the error starts at `a`, which may be on an earlier line.
            if hint == Some(ErrorHint::MissingComma) {
                range = range.cover(tokens.range(unexpected.child_start.min(index)));
            } else if context.expected.len() == 1 && context.expects("else") {
                range = range.cover(tokens.range(unexpected.node_start.min(index)));
            }
            let expected = self.describe_expected_tokens(&context).into();
            ErrorKind::Unexpected { expected, found: context.describe_token(index), hint }
        };
        SyntaxError { kind, range }
    }

    /// Returns the tokens that `unexpected` expected at `index`, without those that are valid only
    /// because a start rule may be indented or be a slice.
    fn get_expected_tokens(&self, unexpected: &UnexpectedToken, index: usize) -> KindSet {
        let previous = self.tokens.kind_before(index);
        let expected = unexpected.expected(self.tree.tables());
        let is_irrelevant = |&kind: &Kind| match kind {
            Kind::INDENT => index == 0 || previous != Kind::NEWLINE,
            Kind::DEDENT => index == 0 || !previous.is_layout(),
            Kind::ENDMARKER => expected.contains(Kind::NEWLINE) && !previous.is_layout(),
            Kind::COLON => index == 0 && self.grammar_kind.has_python_kinds(),
            _ => false,
        };
        let relevant: KindSet = expected.iter().filter(|kind| !is_irrelevant(kind)).collect();
        if relevant.is_empty() { expected } else { relevant }
    }

    /// If the error comes from a word that another version reserves differently, returns the
    /// feature that the source uses and the word's token index.
    fn find_missing_feature(&self, context: &ErrorContext) -> Option<(Feature, usize)> {
        let &ErrorContext { source, tables, index, .. } = context;
        let found = source.get_text(index);
        if let Some(previous) = index.checked_sub(1)
            && source.get_kind(previous) == Kind::NAME
            && (context.starts_expression(index) || ASYNC_STATEMENT_KEYWORDS.contains(&found))
        {
            let feature = match source.get_text(previous) {
                "async" if !ASYNC_STATEMENT_KEYWORDS.contains(&found) => None,
                "async" | "await" if self.version == PythonVersion::Py27 => {
                    Some(Feature::AsyncAwait)
                }
                "async" | "await" => Some(Feature::AwaitOutsideAsync),
                "print" if (context.imports_print_function)() => None,
                // `print a`, `exec a`, `nonlocal a`: the keyword of a statement in another version.
                word if may_start_statement(source.tokens, previous) => tables
                    .conditional_keywords
                    .iter()
                    .find(|&&(keyword, _)| tables.name(keyword) == Some(word))
                    .and_then(|_| tables.node_kind(&format!("{word}_stmt")))
                    .and_then(Feature::from_node_kind),
                _ => None,
            };
            return feature.map(|feature| (feature, previous));
        }
        // `f(async=1)`, `import await`
        let is_keyword_as_name = source.get_kind(index) != Kind::NAME
            && matches!(found, "async" | "await")
            && (context.expected.contains(Kind::NAME) || source.get_text(index + 1) == "=")
            && can_follow_name(context, index + 1);
        (is_keyword_as_name && self.version > PythonVersion::Py36)
            .then_some((Feature::AsyncAsName, index))
    }

    /// Lists the expected tokens, with a phrase such as "an expression" for a whole first set.
    fn describe_expected_tokens(&self, context: &ErrorContext) -> String {
        let ErrorContext { tables, expected, .. } = context;
        let mut summaries = self.first_sets.summaries.iter();
        let Some(&(_, phrase)) = summaries.find(|(first_set, _)| first_set.is_subset(expected))
        else {
            // The `(` here starts a Python 2 tuple parameter.
            let is_rarely_expected = |&kind: &Kind| match tables.name(kind) {
                _ if !self.grammar_kind.has_python_kinds() => false,
                Some("async" | ";") => expected.len() > 1,
                Some("(") => context.expects("**"),
                _ => false,
            };
            return tables
                .describe_any(&expected.iter().filter(|kind| !is_rarely_expected(kind)).collect());
        };
        let should_list = |&kind: &Kind| {
            phrase != "a statement"
                && (kind.bracket_depth_delta() < 0 || matches!(kind, Kind::COLON | Kind::NEWLINE))
        };
        let terminators = expected.iter().filter(should_list).map(|kind| tables.describe(kind));
        join_alternatives([phrase.to_owned()].into_iter().chain(terminators).collect())
    }
}

/// Returns the empty range at which to report the layout token at `index`: the start of the next
/// code for a dedent, and the end of the last line for the end of the input.
fn locate_layout_token(source: SourceTokens, index: usize) -> TextRange {
    let tokens = source.tokens;
    let next = (index..tokens.len()).find(|&next| tokens.kind(next) != Kind::DEDENT);
    match next.unwrap_or(index) {
        next if tokens.kind(next) != Kind::ENDMARKER => {
            TextRange::empty(tokens.range(next).start())
        }
        _ => TextRange::empty(TextSize::of(source.text.trim_suffix('\n').trim_suffix('\r'))),
    }
}

/// Whether the token at `index` can follow a name in an expression or an import.
fn can_follow_name(context: &ErrorContext, index: usize) -> bool {
    match context.source.get_text(index) {
        "(" | "[" | "+" | "-" | "not" => true,
        "and" | "or" | "if" | "else" | "in" | "is" | "for" | "as" | "from" | "import" => true,
        _ => {
            !context.starts_expression(index)
                && !context.tables.is_keyword(context.source.get_kind(index))
        }
    }
}

/// Whether the rejected token is an `async` that starts a line and the error is in the next word,
/// as in `async deff f():`.
fn is_async_before_invalid_keyword(context: &ErrorContext) -> bool {
    let &ErrorContext { source, index, .. } = context;
    source.get_text(index) == "async"
        && source.tokens.kind_before(index).is_layout()
        && !ASYNC_STATEMENT_KEYWORDS.contains(&source.get_text(index + 1))
        && !can_follow_name(context, index + 1)
}
