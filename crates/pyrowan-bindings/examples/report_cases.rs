//! Prints the report that `xtask/src/bindings/shared_cases.rs` describes, for the cases on stdin.
#![expect(clippy::print_stdout, reason = "the report is the output")]

use std::{convert::Infallible, error::Error, fs, io};

use pyrowan::{
    Grammar, Kind, Node, ParseFoldError, Parsed, Source, SyntaxError, TextRange, Values, WalkEvent,
    toolkit::tables::Tables,
};
use pyrowan_bindings::{
    ErrorCategory, ParserContext, Transformer, get_visible_range, transform_node, transform_source,
};

fn main() -> Result<(), Box<dyn Error>> {
    for line in io::stdin().lines() {
        let line = line?;
        let [path, python, rule, grammar_path] = line.split(' ').collect::<Vec<_>>()[..] else {
            return Err(format!("expected four fields in {line:?}").into());
        };
        let grammar = match grammar_path {
            "-" => Grammar::python(),
            _ => Grammar::load(&fs::read_to_string(grammar_path)?)?,
        };
        let context = ParserContext::new(python, (rule != "-").then_some(rule), Some(&grammar))?;
        println!("# {path}");
        report_case(&context, &fs::read(path)?);
    }
    Ok(())
}

fn report_case(context: &ParserContext, source: &[u8]) {
    let parsed = context.parser().parse_bytes(source);
    println!("Python {}", parsed.check().python);
    print_tree(parsed.root());
    parsed.errors().iter().for_each(|error| print_error(&parsed, error));

    let formatter = Formatter(context.parser().tables());
    match parsed.parse_errors().first() {
        Some(error) => print_error(&parsed, error),
        None => {
            let Ok(value) = transform_node(context, parsed.root(), formatter);
            println!("{}", value.unwrap_or_default());
        }
    }
    match transform_source(context, &Source::decode(source), formatter) {
        Ok(value) => println!("{}", value.unwrap_or_default()),
        Err(ParseFoldError::Syntax(error)) => print_error(&parsed, &error),
    }
}

fn print_tree(root: Node) {
    let mut preorder = root.preorder();
    while let Some(event) = preorder.next() {
        let WalkEvent::Enter(node) = event else { continue };
        print!("{} {}@{:?}", preorder.depth() - 1, node.name(), get_visible_range(node));
        for (label, _) in root.tree().tables().get_labels(node.kind()) {
            node.fields(label).for_each(|child| print!(" {label}@{:?}", child.range().start()));
        }
        println!();
    }
}

fn print_error(parsed: &Parsed, error: &SyntaxError) {
    let (category, line) =
        (ErrorCategory::from(&error.kind), parsed.lines().line(error.range.start()));
    println!("{category:?}Error at line {line}: {error}");
}

/// Formats each node as an S-expression.
#[derive(Clone, Copy)]
struct Formatter<'a>(&'a Tables);

type Formatted = Result<Option<String>, Infallible>;

impl Formatter<'_> {
    fn format_span(self, kind: Kind, range: TextRange) -> String {
        format!("{}@{range:?}", self.0.name(kind).unwrap_or_default())
    }
}

impl Transformer for Formatter<'_> {
    type Value = String;
    type Error = Infallible;

    fn keeps_all_tokens(&self) -> bool {
        false
    }

    fn has_method(&self, _kind: Kind) -> bool {
        false
    }

    fn create_placeholder(&mut self) -> String {
        "None".to_owned()
    }

    fn transform_token(&mut self, kind: Kind, range: TextRange) -> Formatted {
        Ok(Some(self.format_span(kind, range)))
    }

    fn transform_node(
        &mut self,
        kind: Kind,
        range: TextRange,
        children: Values<String>,
    ) -> Formatted {
        let children: String = children.map(|child| format!(" {child}")).collect();
        Ok(Some(format!("({}{children})", self.format_span(kind, range))))
    }
}
