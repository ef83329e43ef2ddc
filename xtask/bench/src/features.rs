//! The rest of the Rust API. Each job includes the parse that it needs.

use std::{io, ops::ControlFlow};

use pyrowan::{Edits, Node, Parser, WalkEvent, ast, node, parse, view, visit};

use crate::{
    corpus::Corpus,
    jobs::{count_defs, create_job},
    timing::Job,
};

pub fn create_api_jobs(corpus: &Corpus) -> Vec<Job<'_>> {
    let is_def = |node: &Node| node.kind() == node::FUNCDEF;
    vec![
        create_job("`check`", corpus, |_| 0, |text| parse(text).errors().len()),
        create_job("`find_all`", corpus, count_defs, |text| {
            parse(text).root().find_all(node::FUNCDEF).count()
        }),
        create_job("`preorder`", corpus, count_defs, move |text| {
            let parsed = parse(text);
            let events = parsed.root().preorder();
            events.filter(|event| matches!(event, WalkEvent::Enter(node) if is_def(node))).count()
        }),
        create_job("`Visitor`", corpus, count_defs, |text| {
            let mut counter = FunctionCounter(0);
            let _ = visit::Visitor::visit(&mut counter, parse(text).root());
            counter.0
        }),
        create_job("`eval`", corpus, count_defs, move |text| {
            parse(text).root().eval(|node, eval| {
                node.children().map(eval).sum::<usize>() + usize::from(is_def(&node))
            })
        }),
        create_job("Replacing every name", corpus, str::len, |text| {
            let (parsed, mut edits) = (parse(text), Edits::new());
            for name in parsed.root().find_all(node::NAME) {
                edits.replace(&name, name.text());
            }
            parsed.rewrite(&edits).map_or(usize::MAX, |text| text.len())
        }),
        create_job("The AST's `Visitor`", corpus, count_defs, |text| {
            let mut counter = FunctionCounter(0);
            run_on_ast(text, |root| {
                ast::visitor::Visitor::visit_mod(&mut counter, root);
                Ok(())
            });
            counter.0
        }),
        create_job(
            "The AST's dump",
            corpus,
            |_| 0,
            |text| run_on_ast(text, |root| ast::dump(root, Default::default(), &mut io::sink())),
        ),
        create_job(
            "The AST as JSON",
            corpus,
            |_| 0,
            |text| {
                run_on_ast(text, |root| ast::dump_json(root, Default::default(), &mut io::sink()))
            },
        ),
        create_job(
            "To rowan, back, and to the AST",
            corpus,
            |_| 0,
            |text| Parser::new().adopt(&parse(text).syntax()).ast().is_err().into(),
        ),
    ]
}

/// Runs `operation` on the AST of `text`, and returns the number of failures.
fn run_on_ast(text: &str, operation: impl FnOnce(ast::Mod) -> io::Result<()>) -> usize {
    parse(text).ast().map_or(1, |ast| operation(ast.root()).is_err().into())
}

/// Counts functions.
struct FunctionCounter(usize);

impl<'t> visit::Visitor<Node<'t>> for FunctionCounter {
    fn visit_funcdef(&mut self, function: view::Funcdef<Node<'t>>) -> ControlFlow<()> {
        self.0 += 1;
        self.walk(function)
    }
}

impl<'a> ast::visitor::Visitor<'a> for FunctionCounter {
    fn visit_stmt(&mut self, stmt: ast::Stmt<'a>) {
        self.0 +=
            usize::from(matches!(stmt, ast::Stmt::FunctionDef(_) | ast::Stmt::AsyncFunctionDef(_)));
        ast::visitor::walk_stmt(self, stmt);
    }
}
