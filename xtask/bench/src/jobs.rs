//! What is timed, and the expected result of each job.

use std::convert::Infallible;

use pyrowan::{Folder, Grammar, Parsed, Parser, Part, Values, ast::Mod};
use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, lexer::lex, parse_module};

use crate::{corpus::Corpus, timing::Job};

pub fn create_all_jobs<'a>(
    valid: &'a Corpus,
    broken: &'a Corpus,
    python2: Option<&'a Corpus>,
) -> anyhow::Result<Vec<Job<'a>>> {
    let loaded = Parser::new().grammar(&Grammar::load(Grammar::PYTHON_TEXT)?);
    let mut tree_sitter = create_tree_sitter_parser()?;

    let mut jobs = create_headline_jobs(valid);
    jobs.extend([
        create_job("tree and fold", valid, count_defs, |text| {
            pyrowan::parse(text).root().fold(DefinitionCounter).ok().flatten().unwrap_or(0)
        }),
        create_job("parse_fold", valid, count_defs, |text| {
            Parser::new().parse_fold(text, DefinitionCounter).ok().flatten().unwrap_or(0)
        }),
        create_job("tree, loaded grammar", valid, count_statements, move |text| {
            count_tree_statements(&loaded.parse(text))
        }),
        create_job(
            "tree, one error",
            broken,
            |_| 1,
            |text| pyrowan::parse(text).tree().has_error_nodes().into(),
        ),
        mark_slow_peer(create_job(
            "tree-sitter",
            valid,
            |_| 0,
            move |text| {
                tree_sitter.parse(text, None).is_none_or(|tree| tree.root_node().has_error()).into()
            },
        )),
        mark_slow_peer(create_job(
            "LibCST",
            valid,
            |_| 0,
            |text| libcst_native::parse_module(text, None).is_err().into(),
        )),
    ]);
    jobs.extend(python2.map(|corpus| {
        create_job(
            "tree, Python 2",
            corpus,
            |_| 0,
            |text| pyrowan::parse(text).tree().has_error_nodes().into(),
        )
    }));
    jobs.retain(|job| job.corpus.count_bytes() > 0);
    Ok(jobs)
}

pub fn create_headline_jobs(valid: &Corpus) -> Vec<Job<'_>> {
    let tables = Parser::new().tables().clone();
    vec![
        create_job("Ruff lexer", valid, count_defs, |text| {
            let mut lexer = lex(text, Mode::Module);
            let tokens = std::iter::repeat_with(|| lexer.next_token())
                .take_while(|&kind| kind != TokenKind::EndOfFile);
            tokens.filter(|&kind| kind == TokenKind::Def).count()
        }),
        create_job("tokenizer", valid, count_defs, move |text| {
            let tokenized = pyrowan_tokenizer::tokenize(text, tables.lexicon(), Default::default());
            tokenized.tokens.indices_of(pyrowan::token::DEF_KW).count()
        }),
        create_ruff_job(valid),
        create_job("tree", valid, count_statements, |text| {
            count_tree_statements(&pyrowan::parse(text))
        }),
        create_job("AST", valid, count_statements, |text| {
            match pyrowan::parse(text).ast().as_ref().map(|ast| ast.root()) {
                Ok(Mod::Module(module)) => module.body.len(),
                _ => usize::MAX,
            }
        }),
        create_job("rowan tree", valid, str::len, |text| {
            pyrowan::parse(text).syntax().text_range().len().into()
        }),
    ]
}

pub fn create_ruff_job(valid: &Corpus) -> Job<'_> {
    create_job("Ruff parser", valid, count_statements, count_statements)
}

/// Counts the functions under each node.
pub struct DefinitionCounter;

impl<'t> Folder<'t> for DefinitionCounter {
    type Value = usize;
    type Error = Infallible;

    fn node(
        &mut self,
        node: Part<'t>,
        children: Values<'_, usize>,
    ) -> Result<Option<usize>, Infallible> {
        Ok(Some(children.sum::<usize>() + usize::from(node.kind() == pyrowan::node::FUNCDEF)))
    }
}

pub fn create_job<'a>(
    name: &'static str,
    corpus: &'a Corpus,
    expected: fn(&str) -> usize,
    run: impl FnMut(&str) -> usize + 'a,
) -> Job<'a> {
    Job { name, corpus, expected, run: Box::new(run), is_slow_peer: false }
}

fn mark_slow_peer(job: Job<'_>) -> Job<'_> {
    Job { is_slow_peer: true, ..job }
}

/// The number of `def` keywords, by Ruff.
pub fn count_defs(text: &str) -> usize {
    parse_module(text).map_or(usize::MAX, |parsed| {
        parsed.tokens().iter().filter(|token| token.kind() == TokenKind::Def).count()
    })
}

/// The number of top-level statements, by Ruff.
fn count_statements(text: &str) -> usize {
    parse_module(text).map_or(usize::MAX, |parsed| parsed.syntax().body.len())
}

fn count_tree_statements(parsed: &Parsed) -> usize {
    parsed.root().children().filter(|child| !child.is_token()).count()
}

pub fn create_tree_sitter_parser() -> anyhow::Result<tree_sitter::Parser> {
    use libmimalloc_sys::{mi_calloc, mi_free, mi_malloc, mi_realloc};
    let allocator = tree_sitter::Allocator {
        malloc: mi_malloc,
        calloc: mi_calloc,
        realloc: mi_realloc,
        free: mi_free,
    };
    // SAFETY: These are one allocator's functions, and tree-sitter has not been used yet.
    unsafe { tree_sitter::set_allocator(Some(allocator)) };
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_python::LANGUAGE.into())?;
    Ok(parser)
}
