//! Converts automata to the tables that the engine runs.

mod arguments;
mod insertions;
mod labels;
mod recovery;
mod rows;
mod token_patterns;

use std::sync::OnceLock;

use pyrowan_parser::{
    Kind,
    tables::{List, Name, RecoveryTables, Tables},
};
use pyrowan_tokenizer::Lexicon;

use self::recovery::LayoutAnalysis;
use crate::{
    automata::Automata,
    budget::Budget,
    error::{GrammarDiagnosticKind, GrammarResult},
    notation::{GrammarAst, SpannedName},
};

pub(crate) fn build(
    grammar_ast: &GrammarAst,
    automata: &Automata,
    budget: &Budget,
) -> GrammarResult<Tables> {
    let symbols = &automata.symbols;
    let to_names = |spanned_names: &[SpannedName]| -> List<Name> {
        spanned_names.iter().map(|name| name.text.clone().into()).collect()
    };
    let layout = LayoutAnalysis::new(automata);
    let rows = rows::build_rows(automata, &layout)?;
    let token_patterns = token_patterns::list_token_patterns(grammar_ast, automata);
    let lexicon = OnceLock::new();
    if !token_patterns.is_empty() {
        // Each pattern is valid alone, but together they may exceed the size limit.
        let patterns: Vec<_> =
            token_patterns.iter().map(|(kind, pattern)| (*kind, &**pattern)).collect();
        let compiled = Lexicon::from_patterns(&patterns).map_err(|cause| {
            vec![automata.rules[0].span.to_diagnostic(GrammarDiagnosticKind::InvalidPattern(cause))]
        })?;
        lexicon.get_or_init(|| compiled);
    }
    Ok(Tables {
        tokens: to_names(&symbols.tokens),
        nodes: to_names(&symbols.nodes),
        cells: (0..rows.cells[0].len())
            .flat_map(|token| rows.cells.iter().map(move |row| row[token]))
            .collect(),
        peek_after_name: rows.peek_after_name,
        rows: rows.info.into(),
        choices: rows.choices.into(),
        rules: rows.rules.into(),
        guards: to_names(&symbols.guards),
        conditional_keywords: symbols.conditional_keywords.clone().into(),
        soft_keywords: symbols.soft_keywords,
        labels: labels::resolve_labels(automata, budget)?.into(),
        end_state: rows.end_state,
        recovery: RecoveryTables {
            error_block: rows.error_block,
            statement_keywords: layout.find_statement_keywords(),
            header_starts: layout.find_header_starts(),
            clause_starts: layout.find_clause_starts(),
            insertable_tokens: insertions::rank_insertable_tokens(automata).into(),
        },
        arguments: arguments::build_argument_tables(grammar_ast, automata),
        token_patterns: token_patterns.into(),
        declared_tokens: symbols.declared_tokens,
        splits_fstrings: rows::uses_token(automata, Kind::FSTRING_START)
            || rows::uses_token(automata, Kind::TSTRING_START),
        lexicon,
    })
}
