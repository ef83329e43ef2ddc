//! Random edits of real files, compared with the same substitution on the abstract tree.
//!
//! `PYROWAN_CORPUS=DIRECTORY` runs them on the Python files of another directory.

use std::{
    fs,
    path::{Path, PathBuf},
};

use fastrand::Rng;
use pyrowan::{
    Edits, Fragment, Kind, Node, Parsed, Parser, Target, TextRange, Viewable,
    ast::{JsonOptions, dump_json},
    node, view,
};
use serde_json::Value;

/// `HOLE` stands for a random expression of the file.
const EXPRESSIONS: &[&str] = &[
    "a",
    "1",
    "1.",
    "-a",
    "not a",
    "a + b",
    "a * b",
    "a ** b",
    "a | b",
    "a < b",
    "a is not b",
    "a and b",
    "a or b",
    "a if b else c",
    "lambda: a",
    "a if b else lambda: c",
    "a := b",
    "a, b",
    "(a, b)",
    "a,",
    "yield",
    "yield a, b",
    "yield from a",
    "await a",
    "(a for a in b)",
    "{a: b}",
    "{a}.b",
    "'a'",
    "\"a\" 'b'",
    "'''a\n  b'''",
    "f'{a!r}'",
    "f(\n    a,  # new\n)",
    "(a +\n b)",
    "HOLE",
    "HOLE.a",
    "-HOLE",
    "HOLE ** HOLE",
    "a == HOLE",
    "f(HOLE, k=HOLE)",
    "[*HOLE]",
    "HOLE if HOLE else HOLE",
    "f'{HOLE}'",
    "[a for a in HOLE if HOLE]",
    "{HOLE: HOLE}",
];

const STATEMENTS: &[&str] = &[
    "pass",
    "a = HOLE",
    "assert HOLE == a, HOLE",
    "a; b",
    "a\nb  # new",
    "if a: b",
    "if HOLE:\n    b\nelse:\n    c = '''x\n  y'''",
    "try:\n\ta\nfinally:\n\t# new\n\treturn HOLE",
    "class A:\n  def f(self):\n    return f'''{a}\n{b}'''\n",
];

fn collect_python_files(directory: &Path, paths: &mut Vec<PathBuf>) {
    for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
        let is_build_output = path.ends_with("target") || path.ends_with(".venv");
        if path.is_dir() && !is_build_output {
            collect_python_files(&path, paths);
        } else if path.extension().is_some_and(|extension| extension == "py") {
            paths.push(path);
        }
    }
}

/// Returns the valid Python 3 files of the corpus, or else the small ones of this repository.
fn read_corpus() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (directories, max_size) = match std::env::var_os("PYROWAN_CORPUS") {
        Some(directory) => (vec![directory.into()], 40_000),
        None => (vec![root.join("xtask"), root.join("crates")], 3_500),
    };
    let mut paths = Vec::new();
    directories.iter().for_each(|directory| collect_python_files(directory, &mut paths));
    paths.sort();
    let texts = paths.iter().filter_map(|path| fs::read_to_string(path).ok());
    let texts: Vec<_> =
        texts.filter(|text| text.len() <= max_size && parse(text).errors().is_empty()).collect();
    assert!(texts.len() >= 5, "the corpus has {} files", texts.len());
    texts
}

fn parse(text: &str) -> Parsed<'_> {
    Parser::new().python(Target::Python3).parse(text)
}

fn dump_ast(text: &str) -> Value {
    let (parsed, mut json) = (parse(text), Vec::new());
    let ast = parsed.ast().unwrap_or_else(|errors| panic!("{errors} in {text}"));
    dump_json(ast.root(), JsonOptions::default(), &mut json).unwrap();
    serde_json::from_slice(&json).unwrap()
}

fn dump_expression(code: &str) -> Value {
    dump_ast(&format!("(\n{code}\n)"))["body"][0]["value"].take()
}

/// Replaces each `Name` whose id is `name` in `tree`, and each statement of only that name if
/// `new` is a list of statements.
fn substitute(tree: &mut Value, name: &str, new: &Value) {
    match (tree, new) {
        (Value::Array(items), Value::Array(statements))
            if let Some(index) = items.iter().position(|item| item["value"]["id"] == name) =>
        {
            items.splice(index..=index, statements.clone());
        }
        (tree, Value::Object(_)) if tree["id"] == name => *tree = new.clone(),
        (Value::Array(items), _) => items.iter_mut().for_each(|item| substitute(item, name, new)),
        (Value::Object(fields), _) => {
            fields.values_mut().for_each(|field| substitute(field, name, new))
        }
        _ => {}
    }
}

/// Returns the expressions that are read, and in whose position any expression is valid.
fn collect_expressions<'t>(parsed: &'t Parsed) -> Vec<Node<'t>> {
    let is_candidate = |node: &Node| {
        let has_debug_field =
            |node: Node| node.kind() == node::FIELD && node.field("equals").is_some();
        node.view::<view::Expr<_>>().is_some()
            && node.parent().is_some_and(|parent| parent.kind() != node::CONCATENATION)
            && !matches!(node.kind(), node::STARRED | node::SLICE)
            && !node.children().any(|child| matches!(child.kind(), node::STARRED | node::SLICE))
            && !node.ancestors().any(|ancestor| {
                has_debug_field(ancestor)
                    || ancestor.kind() == node::TSTRING
                    || ancestor.view::<view::Pattern<_>>().is_some()
            })
            && !node.descendants().any(|descendant| descendant.kind() == node::TSTRING)
            && !node.ancestors().any(|ancestor| {
                let is_target = |parent: Node| {
                    parent
                        .fields("targets")
                        .chain(parent.field("target"))
                        .any(|target| target == ancestor)
                };
                ancestor.parent().is_some_and(is_target)
            })
    };
    parsed.root().descendants().filter(is_candidate).collect()
}

fn collect_statements<'t>(parsed: &'t Parsed) -> Vec<Node<'t>> {
    let is_block = |node: &Node| matches!(node.kind(), node::FILE_INPUT | node::SUITE);
    let statements =
        parsed.root().descendants().filter(is_block).flat_map(|block| block.fields("body"));
    statements.filter(|statement| !statement.text().contains("__future__")).collect()
}

fn collect_comments(text: &str) -> Vec<&str> {
    let parsed = parse(text);
    let comments = parsed.tree().tokens_with_trivia().filter(|&(kind, _)| kind == Kind::COMMENT);
    comments.map(|(_, range)| &text[range]).collect()
}

fn replace_range(text: &str, range: TextRange, new: &str) -> String {
    [&text[..range.start().into()], new, &text[range.end().into()..]].concat()
}

#[test]
fn replacement_equals_substitution_on_the_ast() {
    let (mut rng, mut edit_count) = (Rng::with_seed(14), 0);
    let corpus = read_corpus();
    for text in &corpus {
        let parsed = parse(text);
        let (expressions, statements) = (collect_expressions(&parsed), collect_statements(&parsed));
        let precedes_future_import =
            |statement: &Node| text[statement.range().end().into()..].contains("__future__");
        for _ in 0..(300 / corpus.len()).max(10) {
            let is_statement = rng.usize(..3) == 0;
            let (targets, templates) =
                if is_statement { (&statements, STATEMENTS) } else { (&expressions, EXPRESSIONS) };
            let (Some(&target), Some(&copied)) = (rng.choice(targets), rng.choice(&expressions))
            else {
                continue;
            };
            if precedes_future_import(&target) {
                continue;
            }
            let template = *rng.choice(templates).unwrap();
            let copied = rng
                .choice(
                    target
                        .descendants()
                        .filter(|node| expressions.contains(node))
                        .collect::<Vec<_>>(),
                )
                .unwrap_or(copied);

            let mut fragments = Vec::<Fragment>::new();
            for (index, part) in template.split("HOLE").enumerate() {
                fragments.extend((index > 0).then(|| copied.into()));
                fragments.extend((!part.is_empty()).then(|| part.into()));
            }
            let context = format!("{template:?} with {:?} for {:?}", copied.text(), target.text());
            let result = parsed.rewrite(Edits::new().replace(&target, fragments));
            let result = result.unwrap_or_else(|error| panic!("{error}: {context}"));

            let mut new = if is_statement {
                dump_ast(template)["body"].take()
            } else {
                dump_expression(template)
            };
            substitute(&mut new, "HOLE", &dump_expression(copied.text()));
            let marker = if is_statement { "TARGET" } else { "(TARGET)" };
            let mut expected = dump_ast(&replace_range(text, target.code_range(), marker));
            substitute(&mut expected, "TARGET", &new);
            assert!(dump_ast(&result) == expected, "{context}");
            let new_comments = collect_comments(&result);
            let missing_comment = collect_comments(text)
                .into_iter()
                .find(|comment| !new_comments.iter().any(|new| new.ends_with(comment)));
            assert_eq!(missing_comment, None, "{context}");
            edit_count += 1;
        }
    }
    assert!(edit_count >= 200, "{edit_count} edits were compared");
}

#[test]
fn statement_replaced_by_its_own_text_does_not_change() {
    for text in read_corpus() {
        let parsed = parse(&text);
        for statement in
            collect_statements(&parsed).into_iter().filter(|node| node.text().contains('\n'))
        {
            let unchanged =
                parsed.rewrite(Edits::new().replace_statement(&statement, statement.text()));
            assert!(unchanged.as_ref() == Ok(&text), "{}", statement.text());

            // The text of a statement keeps its indentation after an edit too.
            let Some(name) = statement.find_all(node::NAME).next() else { continue };
            let relative_range = name.range() - statement.range().start();
            let code = &text[statement.code_range()];
            let edited = parsed.rewrite(
                Edits::new().replace(&statement, replace_range(code, relative_range, "renamed")),
            );
            assert!(
                dump_ast(&edited.unwrap())
                    == dump_ast(&replace_range(&text, name.range(), "renamed")),
                "{code}"
            );
        }
    }
}
