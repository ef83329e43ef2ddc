//! Reads a grammar's text, with the same tokenizer and engine that the grammar is for.

use std::collections::HashSet;

use pyrowan_parser::{Node, Parse, tables::SharedTables};
use pyrowan_tokenizer::{
    LineIndex, Options, TextRange, TokenError, Tokenized, Tokens, find_bracket_error, tokenize,
};

use super::{
    Alternative, Atom, Definition, GrammarAst, Item, PEEK, SpannedName, find_token_class,
    lark_syntax::explain_lark_syntax,
};
use crate::{
    PYTHON_GRAMMAR,
    error::{GrammarDiagnosticKind, GrammarResult, Span, ok_if_no_errors},
    generated::tables::TABLES,
};

const MAX_TEXT_LEN: usize = 1 << 20;

impl GrammarAst {
    pub(crate) fn read(text: &str) -> GrammarResult<GrammarAst> {
        if text.len() > MAX_TEXT_LEN {
            let kind = GrammarDiagnosticKind::TooLarge { resource: "bytes", limit: MAX_TEXT_LEN };
            return Err(vec![Span::default().to_diagnostic(kind)]);
        }
        let mut grammar_ast = GrammarAst::default();
        grammar_ast.add_rules(text, Some(LineIndex::new(text)))?;
        for (index, definition) in grammar_ast.definitions.iter().enumerate() {
            grammar_ast.by_name.entry(definition.name.text.clone()).or_default().push(index);
        }
        Ok(grammar_ast)
    }

    /// Adds the rules of `text`. A base grammar comes without `lines`.
    fn add_rules(&mut self, text: &str, lines: Option<LineIndex>) -> GrammarResult<()> {
        let mut builder =
            AstBuilder { lines, token_names: HashSet::new(), has_token_patterns: false };
        let tables = SharedTables::Generated(&TABLES);
        let Tokenized { mut tokens, errors, .. } =
            tokenize(text, TABLES.lexicon(), Options::default());
        let mut parse = Parse {
            tables: &tables,
            rule: &TABLES.rules[0],
            guards: &mut |_, _: &Tokens, _| false,
        };
        let to_lexical_diagnostic = |error: &TokenError| {
            let kind = explain_lark_syntax(text, error.range.start().into());
            builder
                .create_span(error.range)
                .to_diagnostic(kind.unwrap_or(GrammarDiagnosticKind::Token(error.kind.clone())))
        };
        ok_if_no_errors(errors.iter().take(1).map(to_lexical_diagnostic).collect(), ())?;
        let tree = parse.parse_strict(text, &mut tokens).map_err(|unexpected| {
            let kind = GrammarDiagnosticKind::Syntax {
                expected: TABLES.describe_any(&unexpected.expected(&TABLES)),
                found: TABLES.describe_found(
                    tokens.kind(unexpected.token_index),
                    &text[tokens.range(unexpected.token_index)],
                ),
            };
            let syntax_diagnostic =
                builder.create_span(tokens.range(unexpected.token_index)).to_diagnostic(kind);
            vec![
                find_bracket_error(text, &tokens)
                    .as_ref()
                    .map_or(syntax_diagnostic, to_lexical_diagnostic),
            ]
        })?;

        let mut diagnostics = Vec::new();
        for directive in tree.root().fields("directives") {
            if let Err(kind) = self.apply_directive(&builder, directive) {
                diagnostics.push(builder.create_span(directive.code_range()).to_diagnostic(kind));
            }
        }
        if let Some(base) = self.definitions.first().filter(|_| self.has_token_patterns()) {
            let kind = GrammarDiagnosticKind::NeedsPythonTokenizer("'@base python'".into());
            return Err(vec![base.name.span.to_diagnostic(kind)]);
        }
        builder.token_names.extend(self.declared_tokens.iter().map(|(name, _)| name.text.clone()));
        builder.has_token_patterns = self.has_token_patterns();
        self.definitions
            .extend(tree.root().fields("rules").map(|rule| builder.read_definition(rule)));
        ok_if_no_errors(diagnostics, ())
    }

    fn apply_directive(
        &mut self,
        builder: &AstBuilder,
        directive: Node,
    ) -> Result<(), GrammarDiagnosticKind> {
        let arguments: Vec<_> = directive.fields("arguments").collect();
        let names = arguments.iter().map(|&argument| builder.read_name(argument));
        match (get_required_field(directive, "name").text(), &arguments[..]) {
            ("base", [base]) if base.text() == "python" && self.definitions.is_empty() => {
                self.add_rules(PYTHON_GRAMMAR, None).expect("Python's grammar is valid");
            }
            ("base", _) => {
                return Err(GrammarDiagnosticKind::MalformedDirective("one '@base python'"));
            }
            ("start", _) => self.starts.extend(names),
            ("recover", _) => self.recovery_points.extend(names),
            ("reserve", [guard, keywords @ ..])
                if !keywords.is_empty()
                    && keywords.iter().all(|keyword| keyword.name() == "STRING") =>
            {
                let read_reservation =
                    |&keyword| (builder.read_literal(keyword), builder.read_name(*guard));
                self.reserved.extend(keywords.iter().map(read_reservation));
            }
            ("reserve", _) => {
                return Err(GrammarDiagnosticKind::MalformedDirective(
                    "a guard and then quoted keywords",
                ));
            }
            ("token", &[name, pattern])
                if name.name() == "NAME"
                    && let Some(pattern) = builder.read_pattern(pattern) =>
            {
                self.declared_tokens.push((builder.read_name(name), pattern));
            }
            ("token", _) => {
                return Err(GrammarDiagnosticKind::MalformedDirective(
                    "a name and a raw string, as in @token INTEGER r'[0-9]+'",
                ));
            }
            ("ignore", &[pattern]) if let Some(pattern) = builder.read_pattern(pattern) => {
                self.ignored_patterns.push(pattern)
            }
            ("ignore", _) => {
                return Err(GrammarDiagnosticKind::MalformedDirective(
                    "one raw string, as in @ignore r'\\s+'",
                ));
            }
            (name, _) => return Err(GrammarDiagnosticKind::UnknownDirective(name.into())),
        }
        Ok(())
    }
}

struct AstBuilder<'t> {
    lines: Option<LineIndex<'t>>,
    /// The names that `@token` declares.
    token_names: HashSet<String>,
    has_token_patterns: bool,
}

impl AstBuilder<'_> {
    fn read_definition(&self, rule: Node) -> Definition {
        Definition {
            name: self.read_name(get_required_field(rule, "name")),
            collapses: rule.field("collapse").is_some(),
            extends: rule.field("extends").is_some(),
            alternatives: self.read_alternatives(rule),
        }
    }

    fn read_alternatives(&self, parent: Node) -> Vec<Alternative> {
        let read_alternative = |alternative: Node| Alternative {
            items: alternative.fields("items").map(|item| self.read_item(item)).collect(),
            alias: alternative.field("alias").map(|alias| self.read_name(alias)),
        };
        parent.fields("alternatives").map(read_alternative).collect()
    }

    fn read_item(&self, item: Node) -> Item {
        let (node, repeat) =
            (get_required_field(item, "atom"), item.field("repeat").map(Node::text));
        let span = self.create_span(node.range());
        let mut guard =
            item.field("guard").map(|guard| self.read_name(get_required_field(guard, "name")));
        let atom = match (node.name(), node.text()) {
            // pgen's tokenizers emit these classes where `async` and `await` are keywords.
            ("grammar_name", class @ ("ASYNC" | "AWAIT")) => {
                guard.get_or_insert(SpannedName { text: PEEK.into(), span });
                Atom::Literal {
                    spelling: SpannedName { text: class.to_lowercase(), span },
                    is_soft: true,
                }
            }
            ("grammar_name", name) => match find_token_class(name) {
                Some(kind) => Atom::Class(kind, span),
                None if self.token_names.contains(name) => Atom::Token(self.read_name(node)),
                None => Atom::Rule(self.read_name(node)),
            },
            ("grammar_literal", quoted) => Atom::Literal {
                spelling: self.read_literal(node),
                is_soft: quoted.starts_with('"'),
            },
            _ => Atom::Group(self.read_alternatives(node)),
        };
        Item {
            guard,
            label: item.field("label").map(|label| self.read_name(label)),
            atom,
            is_optional: node.name() == "grammar_option" || repeat == Some("*"),
            is_repeated: repeat.is_some(),
        }
    }

    fn read_name(&self, token: Node) -> SpannedName {
        SpannedName { text: token.text().into(), span: self.create_span(token.range()) }
    }

    /// A string with a prefix or triple quotes keeps a quote, and is rejected later.
    fn read_literal(&self, string: Node) -> SpannedName {
        let quoted = string.text();
        let mut text = quoted[1..quoted.len() - 1].to_owned();
        if self.has_token_patterns {
            text = unescape_literal(&text);
        }
        SpannedName { text, span: self.create_span(string.range()) }
    }

    /// Returns the regular expression in `string`, which must be raw if it has a backslash.
    fn read_pattern(&self, string: Node) -> Option<SpannedName> {
        let quoted = match string.text().strip_prefix(['r', 'R']) {
            Some(raw) => raw,
            None => Some(string.text()).filter(|plain| !plain.contains('\\'))?,
        };
        let mut quotes = ["'''", "\"\"\"", "'", "\""].into_iter();
        let pattern = quotes.find_map(|quote| quoted.strip_prefix(quote)?.strip_suffix(quote))?;
        Some(SpannedName { text: pattern.into(), span: self.create_span(string.range()) })
    }

    fn create_span(&self, range: TextRange) -> Span {
        self.lines
            .as_ref()
            .map_or(Span::default(), |lines| Span { range, line: lines.line(range.start()) })
    }
}

fn get_required_field<'t>(node: Node<'t>, label: &str) -> Node<'t> {
    node.field(label).expect("the notation's grammar requires this child")
}

/// Replaces `\n`, `\r` and `\t` in `literal` by their characters, and drops any other escaping
/// backslash.
fn unescape_literal(literal: &str) -> String {
    let mut characters = literal.chars();
    let unescape_next = || match characters.next()? {
        '\\' => Some(match characters.next()? {
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            escaped => escaped,
        }),
        character => Some(character),
    };
    std::iter::from_fn(unescape_next).collect()
}
