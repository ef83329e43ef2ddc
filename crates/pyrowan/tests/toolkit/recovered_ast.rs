//! The abstract tree of broken source.

use pyrowan::{
    Grammar, Parser,
    ast::{
        Invalid, Mod, Stmt,
        visitor::{Visitor, walk_invalid},
    },
    parse,
};

#[derive(Default)]
struct InvalidCollector<'a>(Vec<&'a Invalid<'a>>);

impl<'a> Visitor<'a> for InvalidCollector<'a> {
    fn visit_invalid(&mut self, node: &'a Invalid<'a>) {
        self.0.push(node);
        walk_invalid(self, node);
    }
}

/// Returns the dump of each top-level statement of `source`, one per line.
fn dump_statements(source: &str) -> String {
    let parsed = parse(source);
    let ast = parsed.recovered_ast();
    assert!(parsed.ast().is_err(), "{source:?} is valid");
    let Mod::Module(module) = ast.root() else { panic!("{ast:?}") };
    module.body.iter().map(|statement| format!("{statement:?}\n")).collect()
}

#[test]
fn valid_source_has_its_usual_tree() {
    let parsed = parse(include_str!("every_node.py"));
    assert_eq!(parsed.recovered_ast().root(), parsed.ast().unwrap().root());
}

#[test]
fn an_error_leaves_the_other_statements_unchanged() {
    let valid_source = include_str!("every_node.py");
    let broken_source = format!("{valid_source}else: pass\n");
    let (valid, broken) = (parse(valid_source), parse(&broken_source));
    let (expected, actual) = (valid.ast().unwrap(), broken.recovered_ast());
    let (Mod::Module(expected), Mod::Module(actual)) = (expected.root(), actual.root()) else {
        panic!()
    };
    let [statements @ .., Stmt::Invalid(_)] = actual.body else { panic!("{actual:?}") };
    assert_eq!(statements, expected.body);
    assert_eq!(broken.errors().len(), 1);
}

#[test]
fn a_validation_error_keeps_its_nodes() {
    assert_eq!(
        dump_statements("f() = 1\n"),
        "Assign(targets=[Call(func=Name(id='f'))], value=Constant(value=1))\n"
    );
}

#[test]
fn a_dialect_statement_is_invalid_and_keeps_its_contents() {
    let grammar =
        Grammar::load("@base python\ncompound_stmt |= 'unless' test ':' suite -> unless\n")
            .unwrap();
    let parsed = Parser::new().grammar(&grammar).parse("unless a:\n    pass\n");
    let ast = parsed.recovered_ast();
    assert_eq!(format!("{ast:?}"), "Module(body=[Invalid(values=[Name(id='a')], body=[Pass()])])");
}

#[test]
fn every_token_deletion_gives_a_tree_whose_invalid_nodes_have_origins() {
    let source = include_str!("every_node.py");
    let mut invalid_count = 0;
    for range in parse(source).tree().tokens().ranges().iter().step_by(3) {
        let mutated_source =
            [&source[..range.start().into()], " ", &source[range.end().into()..]].concat();
        let (parsed, reparsed) = (parse(&mutated_source), parse(&mutated_source));
        let ast = parsed.recovered_ast();
        assert_eq!(parsed.check(), reparsed.check(), "{mutated_source}");
        let mut collector = InvalidCollector::default();
        collector.visit_mod(ast.root());
        assert!(collector.0.is_empty() || !parsed.errors().is_empty(), "{mutated_source}");
        assert!(collector.0.iter().all(|&node| ast.origin(node).is_some()), "{mutated_source}");
        invalid_count += collector.0.len();
    }
    assert!(invalid_count > 20, "only {invalid_count} invalid nodes");
}
