//! Source that CPython accepts goes through every stage.

use std::{convert::Infallible, fmt, io, ops::ControlFlow};

use pyrowan::{
    Parser, SyntaxElement,
    ast::{self, DumpOptions, JsonOptions},
    folder, visit,
};

use crate::{indent_in_blocks, repeat_around, run_on_small_stack, run_on_stack};

#[derive(Default)]
struct NameCounter(usize);

impl<'a> ast::visitor::Visitor<'a> for NameCounter {
    fn visit_name(&mut self, _: &'a ast::Name<'a>) {
        self.0 += 1;
    }
}

impl<E: pyrowan::Element> visit::Visitor<E> for NameCounter {
    fn visit_name(&mut self, _: pyrowan::view::Name<E>) -> ControlFlow<()> {
        self.0 += 1;
        ControlFlow::Continue(())
    }
}

/// In `text`, every `x` must be a name expression, and every name expression must be `x`.
fn assert_passes_every_stage(text: &str) {
    run_on_small_stack(|| {
        let (parser, name_count) = (Parser::new(), text.matches('x').count());
        let parsed = parser.parse(text);
        let ast = parsed.ast().unwrap();
        let syntax = parsed.syntax();

        let mut counters: [NameCounter; 3] = Default::default();
        ast::visitor::Visitor::visit_mod(&mut counters[0], ast.root());
        assert!(visit::Visitor::visit(&mut counters[1], parsed.root()).is_continue());
        let root = SyntaxElement::from(syntax.clone());
        assert!(visit::Visitor::visit(&mut counters[2], root).is_continue());
        assert_eq!([counters[0].0, counters[1].0], [name_count; 2]);
        assert!(counters[2].0 > 0);

        let element_count = parsed.root().descendants().count();
        let create_counting_folder =
            || folder(|_, counts| Ok::<_, Infallible>(Some(1 + counts.sum::<usize>())));
        assert_eq!(parsed.root().fold(create_counting_folder()), Ok(Some(element_count)));
        assert_eq!(parser.parse_fold(text, create_counting_folder()), Ok(Some(element_count)));
        let evaluated =
            parsed.root().eval(|node, eval| 1 + node.children().map(eval).sum::<usize>());
        assert_eq!(evaluated, element_count);

        assert_eq!(format!("{ast:?}").matches("id='x'").count(), name_count);
        let lines = parsed.lines();
        let options = DumpOptions { indent: Some(0), positions: Some(&lines) };
        ast::dump(ast.root(), options, &mut io::sink()).unwrap();
        ast::dump_json(ast.root(), JsonOptions::default(), &mut io::sink()).unwrap();
        let printed = format!("{:#?}", parsed.tree());
        assert_eq!(printed.matches(" name@").count(), name_count);

        assert_eq!(syntax.to_string(), text);
        assert_eq!(syntax.green().to_string(), text);
        assert!(syntax.green() == parsed.syntax().green());
        assert!(parser.adopt(&syntax).ast().unwrap().root() == ast.root());
    });
}

#[test]
fn deeply_nested_brackets_are_accepted() {
    for (open, close) in [("(", ",)"), ("[", "]"), ("{x:", "}"), ("x(", ")"), ("[x for x in ", "]")]
    {
        assert_passes_every_stage(&repeat_around(open, "x", close, 200));
    }
    assert_passes_every_stage(&(repeat_around("[", "x", "]", 200) + " = x"));
    assert_passes_every_stage(&format!(
        "match x:\n case {}: pass",
        repeat_around("[", "1", "]", 200)
    ));
    assert_passes_every_stage(&format!("def f{}: print x", repeat_around("(", "x", ",)", 200)));
}

#[test]
fn deeply_nested_blocks_are_accepted() {
    for header in ["if x:", "def f():", "class A:", "with x:"] {
        assert_passes_every_stage(&indent_in_blocks(
            header,
            99,
            &repeat_around("(x if x else -", "x", ")", 200),
        ));
    }
}

/// The lowering checks the stack only every few levels, and not in small expressions. The space
/// left at one check must suffice until the next.
#[test]
fn lowering_fits_between_its_checks_of_the_stack() {
    let pairs = [
        ("-", ""),
        ("[", "]"),
        ("{x:", "}"),
        ("x(a=", ")"),
        ("x(x for x in ", ")"),
        ("x[:", "]"),
        ("lambda a=", ":x"),
        ("'a' f'{x:{", "}}'"),
    ];
    let mut texts = pairs
        .map(|(open, close)| repeat_around(open, &repeat_around("-", "x", "", 31), close, 60))
        .to_vec();
    texts.extend(
        ["def f():", "class A:", "with x:"].map(|header| indent_in_blocks(header, 60, &texts[0])),
    );
    for parsed in texts.iter().map(|text| pyrowan::parse(text)) {
        for kibibytes in (512..768).step_by(8) {
            run_on_stack(kibibytes << 10, || assert!(parsed.ast().is_ok()));
        }
    }
}

/// With its indentation, the dump of a chain is quadratic.
#[test]
fn displaying_an_abstract_tree_streams() {
    struct WriteLengths(Vec<usize>);

    impl fmt::Write for WriteLengths {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.push(text.len());
            Ok(())
        }
    }

    let (text, mut writes) = (repeat_around("", "é", " + é", 1000), WriteLengths(Vec::new()));
    fmt::write(&mut writes, format_args!("{}", pyrowan::parse(&text).ast().unwrap())).unwrap();
    assert!(writes.0.len() > 20 && writes.0.iter().all(|&len| len < 128 << 10));
}

#[test]
fn deeply_nested_f_strings_are_accepted() {
    assert_passes_every_stage(&repeat_around("f'{", "x", "}'", 149));
}

#[test]
fn long_chains_of_binary_operators_are_accepted() {
    assert_passes_every_stage(&repeat_around("", "x", " + x", 10_000));
    assert_passes_every_stage(&repeat_around("", "x", " ** x", 10_000));
    assert_passes_every_stage(&repeat_around("", "x", " < x and x", 5000));
}

#[test]
fn long_chains_of_calls_attributes_and_subscripts_are_accepted() {
    assert_passes_every_stage(&repeat_around("", "x", "()", 5000));
    assert_passes_every_stage(&(repeat_around("", "x", ".a[x]", 5000) + " = x"));
}

#[test]
fn long_chains_of_elifs_are_accepted() {
    assert_passes_every_stage(&repeat_around("", "if x: pass\n", "elif x: pass\n", 5000));
}

#[test]
fn long_chains_of_prefix_operators_are_accepted() {
    for prefix in ["-", "not ", "lambda: ", "x if x else "] {
        assert_passes_every_stage(&repeat_around(prefix, "x", "", 2500));
    }
    assert_passes_every_stage(&repeat_around("lambda a=", "x", ": x", 2500));
}

#[test]
fn many_adjacent_strings_are_accepted() {
    assert_passes_every_stage(&repeat_around("", "x = ", "'a' ", 30_000));
    assert_passes_every_stage(&repeat_around("", "x = ", "'a' f'{x}' ", 3000));
}
