//! Numbers a language's tokens, nodes and guards, in order of first use.

use pyrowan_parser::{
    Kind, KindSet,
    tables::{Name, Tables},
};
use pyrowan_tokenizer::Lexicon;

use crate::{
    error::{GrammarDiagnosticKind, GrammarResult, Span},
    notation::SpannedName,
};

/// A byte numbers the columns of the table, and two of them are not tokens.
const MAX_TOKENS: u16 = 254;

#[derive(Debug)]
pub(crate) struct SymbolTable {
    pub(crate) tokens: Vec<SpannedName>,
    /// From [`Kind::ERROR`] on.
    pub(crate) nodes: Vec<SpannedName>,
    pub(crate) guards: Vec<SpannedName>,
    pub(crate) soft_keywords: KindSet,
    /// The kinds that `@token` adds.
    pub(crate) declared_tokens: KindSet,
    pub(crate) conditional_keywords: Vec<(Kind, u16)>,
}

impl SymbolTable {
    pub(super) fn new() -> SymbolTable {
        let create_name = |text: &str| SpannedName { text: text.into(), span: Span::default() };
        SymbolTable {
            tokens: Kind::FIXED_TOKENS.iter().map(|(_, spelling)| create_name(spelling)).collect(),
            nodes: vec![create_name("error"), create_name("fragment")],
            guards: Vec::new(),
            soft_keywords: KindSet::default(),
            declared_tokens: KindSet::default(),
            conditional_keywords: Vec::new(),
        }
    }

    pub(super) fn add_literal(&mut self, name: &SpannedName, is_soft: bool) -> GrammarResult<Kind> {
        // The keyword 'NAME' is not the class NAME.
        let kind = Kind(intern_name(
            &mut self.tokens,
            Kind::LEFT_PAREN.0,
            name,
            (Kind::FIRST_LITERAL.0, MAX_TOKENS),
            "keywords and operators",
        )?);
        if is_soft && Lexicon::is_keyword(&name.text) {
            self.soft_keywords.insert(kind);
        }
        Ok(kind)
    }

    pub(super) fn add_declared_token(&mut self, name: &SpannedName) -> GrammarResult<Kind> {
        let kind = self.add_literal(name, false)?;
        self.declared_tokens.insert(kind);
        Ok(kind)
    }

    /// Numbers the tokens and nodes of `tables` as `tables` do. It must be called before any other.
    pub(super) fn copy_kinds(&mut self, tables: &Tables) {
        let to_name = |text: &Name| SpannedName { text: text.to_string(), span: Span::default() };
        self.tokens = tables.tokens.iter().map(to_name).collect();
        self.nodes = tables.nodes.iter().map(to_name).collect();
    }

    /// Returns the kind of the literal or declared token `spelling`, which must have been added.
    pub(crate) fn get_token_kind(&self, spelling: &str) -> Kind {
        let index = self.tokens.iter().rposition(|token| token.text == spelling);
        Kind(index.expect("every token of a rule is numbered") as u16)
    }

    /// Whether the grammar writes `kind` in quotes.
    pub(crate) fn is_literal(&self, kind: Kind) -> bool {
        kind.is_literal() && !self.declared_tokens.contains(kind)
    }

    pub(super) fn add_node(&mut self, name: &SpannedName) -> GrammarResult<Kind> {
        // The highest kind is kept to stand for those that a dialect adds.
        let (built_in, limit) =
            (Kind::FIRST_RULE.0 - Kind::ERROR.0, KindSet::CAPACITY as u16 - 1 - Kind::ERROR.0);
        Ok(Kind(
            Kind::ERROR.0
                + intern_name(&mut self.nodes, built_in, name, (built_in, limit), "kinds of node")?,
        ))
    }

    pub(super) fn add_guard(&mut self, name: &SpannedName) -> GrammarResult<u16> {
        intern_name(&mut self.guards, 0, name, (0, 256), "guards")
    }

    pub(super) fn add_conditional_keyword(
        &mut self,
        keyword: &SpannedName,
        guard: &SpannedName,
    ) -> GrammarResult<()> {
        let mut literals = self.tokens.iter().zip(0..).skip(Kind::FIRST_LITERAL.0.into());
        if let Some((_, kind)) = literals.find(|(token, _)| token.text == keyword.text) {
            let guard = self.add_guard(guard)?;
            self.conditional_keywords.push((Kind(kind), guard));
        }
        Ok(())
    }

    /// Returns the kind after the language's last node.
    pub(crate) fn get_first_unused_kind(&self) -> Kind {
        Kind(Kind::ERROR.0 + self.nodes.len() as u16)
    }

    pub(crate) fn get_name(&self, kind: Kind) -> &SpannedName {
        match kind.0.checked_sub(Kind::ERROR.0) {
            Some(node) => &self.nodes[usize::from(node)],
            None => &self.tokens[usize::from(kind.0)],
        }
    }

    /// Returns the token `kind` as the grammar writes it, or the name of the node `kind`.
    pub(crate) fn format_kind(&self, kind: Kind) -> String {
        let text = &self.get_name(kind).text;
        if self.soft_keywords.contains(kind) {
            format!("\"{text}\"")
        } else if self.is_literal(kind) {
            format!("'{text}'")
        } else {
            text.clone()
        }
    }
}

/// Returns the index of `name` among the `names` from `first_index` on. A new name is added, unless
/// `names` has `limit` entries, of which the grammar did not add `built_in_count`.
fn intern_name(
    names: &mut Vec<SpannedName>,
    first_index: u16,
    name: &SpannedName,
    (built_in_count, limit): (u16, u16),
    resource: &'static str,
) -> GrammarResult<u16> {
    if let Some(index) =
        names[first_index.into()..].iter().position(|interned| interned.text == name.text)
    {
        return Ok(first_index + index as u16);
    }
    if names.len() == limit.into() {
        return Err(vec![name.span.to_diagnostic(GrammarDiagnosticKind::TooLarge {
            resource,
            limit: (limit - built_in_count).into(),
        })]);
    }
    names.push(name.clone());
    Ok(names.len() as u16 - 1)
}
