use std::ops::ControlFlow::{self, Break, Continue};

use pyrowan::{
    Element, Node, Parser, View, Viewable, node, parse,
    view::{self, Expr, Stmt},
    visit::{Evaluator, Visitor},
};

/// Runs `$check` on the root of the compact tree and of the rowan tree.
macro_rules! check_both_trees {
    ($text:expr, $check:ident) => {{
        let parsed = parse($text);
        $check($text, parsed.root());
        $check($text, parsed.syntax().to_element());
    }};
}

fn collect_views<V: View>(root: &V::Element) -> Vec<V>
where
    V::Element: View<Element = V::Element>,
{
    root.views().collect()
}

#[test]
fn accessors_follow_the_labels() {
    fn check<E: Element + View<Element = E>>(text: &str, root: E) {
        let function = &collect_views::<view::Funcdef<E>>(&root)[0];
        assert_eq!(&text[function.name().unwrap().range()], "f");
        assert!(function.returns().is_none() && function.async_keyword().is_some());
        assert_eq!(function.parameters().unwrap().params().count(), 2);
        let call = &collect_views::<view::Call<E>>(&root)[0];
        assert!(matches!(call.function(), Some(Expr::Attribute(_))));
        let arguments: Vec<_> = call.arguments().map(|argument| &text[argument.span()]).collect();
        assert_eq!(arguments, ["a[x:]", "k=a[:x]"]);
        let get_bounds =
            |slice: &view::Slice<E>| (slice.lower().is_some(), slice.upper().is_some());
        assert_eq!(
            collect_views(&root).iter().map(get_bounds).collect::<Vec<_>>(),
            [(true, false), (false, true)]
        );
        assert!(root.view::<view::Call<E>>().is_none());
    }
    check_both_trees!("async def f(a, *b):  # note\n    a.b(a[x:],  # one\n k=a[:x])\n", check);
}

#[test]
fn broken_statements_stay_in_their_list_and_missing_parts_are_none() {
    fn check<E: Element + View<Element = E>>(text: &str, root: E) {
        let body: Vec<_> = root.view::<view::FileInput<E>>().unwrap().body().collect();
        let [Stmt::PassStmt(_), Stmt::Error(error), Stmt::Funcdef(function)] = &body[..] else {
            panic!("expected a pass statement, an error and a function")
        };
        assert_eq!(&text[error.code_range()], "a b c");
        assert!(function.name().is_none() && function.parameters().is_some());
        assert_eq!(function.body().unwrap().body().count(), 1);
    }
    check_both_trees!("pass\na b c\ndef (a b):\n    pass\n", check);
}

#[test]
fn both_trees_have_the_same_elements() {
    let deep_source = format!("# deep\na{}  # end\n", "+a".repeat(500));
    for text in [include_str!("every_node.py"), &deep_source, "", "# only\n", "if a b:\n  c d\n"] {
        let parsed = parse(text);
        let rowan = parsed.syntax().views::<pyrowan::SyntaxElement>();
        let rowan: Vec<_> = rowan
            .map(|element| (Element::kind(&element), element.range(), element.code_range()))
            .collect();
        let compact = parsed
            .root()
            .descendants()
            .map(|element| (element.kind(), element.range(), element.code_range()));
        assert_eq!(rowan, compact.collect::<Vec<_>>());
        let adopted = Parser::new().adopt(&parsed.syntax());
        assert_eq!(format!("{:#?}", adopted.tree()), format!("{:#?}", parsed.tree()));
    }
}

/// Records the text of each call and list in the order visited.
struct TextRecorder<'a> {
    source: &'a str,
    visited_texts: Vec<&'a str>,
}

impl<'a> TextRecorder<'a> {
    fn new(source: &'a str) -> Self {
        Self { source, visited_texts: Vec::new() }
    }
}

impl<E: Element> Visitor<E> for TextRecorder<'_> {
    fn enter(&mut self, node: &E) -> ControlFlow<(), bool> {
        Continue(node.kind() != node::LAMBDEF)
    }

    fn leave(&mut self, node: &E) -> ControlFlow<()> {
        if node.kind() == node::RETURN_STMT { Break(()) } else { Continue(()) }
    }

    fn visit_call(&mut self, call: view::Call<E>) -> ControlFlow<()> {
        self.visited_texts.push(&self.source[call.span()]);
        self.walk(call)
    }

    fn visit_list(&mut self, list: view::List<E>) -> ControlFlow<()> {
        self.walk(list.clone())?;
        self.visited_texts.push(&self.source[list.span()]);
        Continue(())
    }
}

#[test]
fn visitor_supports_both_orders_skipping_and_stopping() {
    fn check<E: Element>(text: &str, root: E) {
        let mut recorder = TextRecorder::new(text);
        assert_eq!(recorder.visit(root), Break(()));
        assert_eq!(recorder.visited_texts, ["f(g())", "g()", "[]", "[[]]", "broken()", "last()"]);
    }
    check_both_trees!("f(g())\n[[]]\nlambda: no()\nbroken() = = 1\nreturn last()\nno()\n", check);
}

struct TermCounter;

impl<E: Element> Evaluator<E> for TermCounter {
    type Output = usize;

    fn other(&mut self, _: E) -> usize {
        1
    }

    fn visit_binary_op(&mut self, op: view::BinaryOp<E>) -> usize {
        self.eval(op.left().unwrap()) + self.eval(op.right().unwrap())
    }
}

#[test]
fn visitors_and_evaluators_handle_deep_trees() {
    let text = format!("f(){}\n", "+a".repeat(50_000));
    let parsed = parse(&text);
    let sum: view::BinaryOp<Node> = parsed.root().views().next().unwrap();
    assert_eq!(TermCounter.eval(sum), 50_001);
    let (mut compact, mut rowan) = (TextRecorder::new(&text), TextRecorder::new(&text));
    assert!(compact.visit(parsed.root()).is_continue());
    assert!(rowan.visit(parsed.syntax().to_element()).is_continue());
    assert_eq!(compact.visited_texts, ["f()"]);
    let adopted = Parser::new().adopt(&parsed.syntax());
    assert_eq!(
        TermCounter.eval(adopted.root().views::<view::BinaryOp<_>>().next().unwrap()),
        50_001
    );
}
