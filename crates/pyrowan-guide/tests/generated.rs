//! Generated code, in a crate other than pyrowan's own.

use pyrowan::{Destructure, Grammar, Node, Parser, View, Viewable};
use pyrowan_guide::{awkward, brackets, unless};

#[test]
fn the_guide_shows_the_files_that_are_built() {
    let files = [
        include_str!("../build.rs"),
        include_str!("../grammars/calculator.txt"),
        include_str!("../grammars/json.txt"),
        include_str!("../grammars/unless.txt"),
    ];
    for file in files {
        assert!(include_str!("../../../docs/guide.md").contains(file), "{file}");
    }
}

#[test]
fn names_that_conflict_with_rust_work() {
    use awkward::view::{Line, SelfTest};
    let parser = Parser::new().grammar(&Grammar::generated(&awkward::tables::TABLES));
    let parsed = parser.parse("fn a 1\nSelf b 2 'c'\nfn 3\n?\ngröße d\n");
    let lines: Vec<_> = parsed.root().view::<SelfTest<_>>().unwrap().lines().collect();
    let [
        Line::Option(option),
        Line::Some(some),
        Line::Option(_),
        Line::Token(_),
        Line::Größe(size),
    ] = lines[..]
    else {
        panic!("{lines:?}")
    };
    let children = [option.r#type(), option.r#match(), some.next(), some.new(), size.kind()];
    assert_eq!(children.map(|child| child.unwrap().text()), ["a", "1", "b", "'c'", "d"]);
    assert_eq!(option.fields().r#match.text(), "1");
}

#[test]
fn a_dialect_has_its_own_views_and_fits_pythons() {
    let text = "unless a:\n    pass\n";
    let parsed = Parser::new().grammar(&Grammar::generated(&unless::tables::TABLES)).parse(text);
    let loaded = Grammar::load(include_str!("../grammars/unless.txt")).unwrap();
    let loaded = Parser::new().grammar(&loaded).parse(text);
    assert_eq!(format!("{:#?}", parsed.tree()), format!("{:#?}", loaded.tree()));

    let statement: unless::view::UnlessStmt<_> = parsed.syntax().views().next().unwrap();
    assert_eq!(&text[statement.test().unwrap().span()], "a");
    let file: pyrowan::view::FileInput<_> = parsed.root().view().unwrap();
    assert!(matches!(file.body().next(), Some(pyrowan::view::Stmt::Extension(_))));
}

#[test]
fn an_evaluator_needs_no_method_for_brackets() {
    use brackets::{view, visit::Evaluator};
    struct Calculator;

    impl<'t> Evaluator<Node<'t>> for Calculator {
        type Output = i64;

        fn other(&mut self, node: Node<'t>) -> i64 {
            panic!("unexpected {node:?}")
        }

        fn visit_number(&mut self, number: view::Number<Node<'t>>) -> i64 {
            number.element().text().parse().unwrap()
        }

        fn visit_multiply(&mut self, product: view::Multiply<Node<'t>>) -> i64 {
            self.eval(product.left().unwrap()) * self.eval(product.right().unwrap())
        }
    }

    let parser = Parser::new().grammar(&Grammar::generated(&brackets::tables::TABLES));
    let parsed = parser.parse("((5)) * (2 * (2))");
    assert_eq!(Calculator.eval(parsed.root().children().next().unwrap()), 20);
}
