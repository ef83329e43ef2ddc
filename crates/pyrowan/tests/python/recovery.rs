//! Recovery across lines: each mutation gives one error, and each definition keeps its scope.

use pyrowan::{Node, Parsed, node};

use crate::{assert_lossless, format_errors};

const SOURCE: &str = r#"import os

class Store(Base):
    """Keeps things."""

    limit = {"a": [1, 2], "b": max(3, 4)}

    def get(self, key,
            default=None):
        """Finds one."""
        if key in self:
            found = self.read(key, "text")
            return found
        return default

    @property
    def size(self):
        """Counts them."""
        def count():
            return len(f"{self}")
        return count()

def main():
    '''Runs.'''
    pass
"#;

/// The text to replace, its replacement, and the line of the resulting error.
const MUTATIONS: [(&str, &str, u32); 22] = [
    ("max(3, 4)}", "max(3, 4)", 6),
    ("[1, 2]", "[1, 2", 6),
    ("[1, 2]", "1, 2]", 6),
    ("[1, 2]", "[1, 2)", 6),
    ("\"text\")", "\"text\"", 12),
    ("\"text\")", "\"text)", 12),
    ("\"text\")", "\"text\"))", 12),
    ("\"text\"", "“text”", 12),
    ("{self}", "{self", 20),
    ("default=None):", "default=None:", 8),
    ("default=None):", "default=None)", 9),
    ("Store(Base):", "Store(Base)", 3),
    ("in self:", "in self", 11),
    ("things.\"\"\"", "things.", 4),
    ("one.\"\"\"", "one.", 10),
    ("Runs.'''", "Runs.", 24),
    ("            return found", "              return found", 13),
    ("        return default", "       return default", 14),
    ("        return default", "return default", 16),
    ("def main", " def main", 23),
    ("        return default", "{% if default %}\n        return default", 14),
    ("        return default", "        return {% default %}", 14),
];

/// The qualified name of each definition.
fn list_definitions(parsed: &Parsed) -> Vec<String> {
    let is_definition = |node: &Node| matches!(node.kind(), node::FUNCDEF | node::CLASSDEF);
    let get_qualified_name = |node: Node| {
        let names = node.ancestors().filter(is_definition).filter_map(|node| node.field("name"));
        let mut names: Vec<_> = names.map(|name| name.text()).collect();
        names.reverse();
        names.join(".")
    };
    parsed.root().descendants().filter(is_definition).map(get_qualified_name).collect()
}

#[track_caller]
fn assert_recovers(text: &str, lines: &[u32]) {
    let parsed = pyrowan::parse(text);
    assert_lossless(&parsed, text.as_bytes());
    let actual_lines: Vec<u32> =
        parsed.errors().iter().map(|error| parsed.lines().line(error.range.start())).collect();
    assert_eq!(actual_lines, lines, "{text}\n{:?}", format_errors(&parsed));
    assert_eq!(list_definitions(&parsed), list_definitions(&pyrowan::parse(SOURCE)), "{text}");
}

#[test]
fn single_mutation_gives_one_error_and_preserves_definitions() {
    assert_eq!(list_definitions(&pyrowan::parse(SOURCE)).len(), 5);
    for (old, new, line) in MUTATIONS {
        for line_end in ["\n", "\r\n", "\r"] {
            assert_recovers(&SOURCE.replacen(old, new, 1).replace('\n', line_end), &[line]);
        }
    }
}

#[test]
fn two_mutations_give_two_errors() {
    let mutations =
        MUTATIONS.iter().filter(|(old, new, _)| !new.contains('\n') && *new != old.trim_start());
    let is_docstring = |old: &str| old.ends_with("\"\"\"");
    for first in mutations.clone() {
        // An unclosed docstring hides the rest of its function, and two of them close each other.
        let hidden_line_count = if is_docstring(first.0) { 4 } else { 1 };
        let distant_mutations =
            mutations.clone().filter(|second| second.2 > first.2 + hidden_line_count);
        for second in
            distant_mutations.filter(|second| !(is_docstring(first.0) && is_docstring(second.0)))
        {
            let text = SOURCE.replacen(first.0, first.1, 1).replacen(second.0, second.1, 1);
            assert_recovers(&text, &[first.2, second.2]);
        }
    }
}

#[test]
fn merge_conflict_reports_only_its_markers() {
    let header = "    def get(self, key,\n";
    let conflict = "<<<<<<< ours\n            found = self.read(key,\n=======\n            found = self.load(key,\n>>>>>>> Ann's\n                \"text\")";
    assert_recovers(
        &SOURCE.replace("            found = self.read(key, \"text\")", conflict),
        &[12, 14, 16],
    );
    assert_recovers(
        &SOURCE.replace(
            header,
            &format!("<<<<<<< ours\n=======\n    a = 1\n>>>>>>> theirs\n{header}"),
        ),
        &[8, 9, 11],
    );
}

#[test]
fn misindented_line_gives_one_error_and_preserves_definitions() {
    let lines: Vec<&str> = SOURCE.lines().collect();
    for (line_index, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
        let code = line.trim_start();
        let column = line.len() - code.len();
        for new_column in column.saturating_sub(4)..=column + 4 {
            let (mut lines, shifted) = (lines.clone(), " ".repeat(new_column) + code);
            lines[line_index] = &shifted;
            let text = lines.join("\n");
            let parsed = pyrowan::parse(&text);
            if !parsed.check().is_ok() {
                assert_eq!(parsed.errors().len(), 1, "{text}\n{:?}", format_errors(&parsed));
                assert_eq!(
                    list_definitions(&parsed),
                    list_definitions(&pyrowan::parse(SOURCE)),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn non_python_text_at_column_zero_preserves_methods() {
    for non_python in [
        "% if a:\n",
        "%endfor\n",
        "{{ a }}\n",
        "{{ a }}\n{{ b }}\n",
        "${a}\n",
        "{# it's\n   long #}\n",
        "{% if a\n   and b %}\n",
        "<%\n  a = 1\n%>\n",
        "{% if a %}",
        "{# a #}{% if b %}",
        "```\n",
        "%time a\n",
        "Some words\n",
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = SOURCE.replace("    @property", &format!("{non_python}    @property"));
            assert_recovers(&text.replace('\n', line_end), &[16]);
        }
    }
}

#[test]
fn indentation_error_is_confined_to_its_statement() {
    for (text, line, names) in [
        ("def f():\n\ta\n    b\n\nclass B:\n    def p(self):\n        c\n", 3, "f B B.p"),
        ("class A:\n    def m(): a\n  def n():\n        b\n    def o(): c\n", 3, "A A.m A.n A.o"),
        (
            "class A:\n    def m(): a\n  def n(self):\n      b\n  def o(self): c\n",
            3,
            "A A.m A.n A.o",
        ),
        ("class A:\n    def m():\n{{ body }}\n    def n(): a\n", 3, "A A.m A.n"),
        ("class A:\n  def m(): a\n\u{a0}\u{a0}def n(): b\n  def o(): c\n", 3, "A A.m A.n A.o"),
        ("class A:\n    def m(self):\n\t\ta\n\tdef n(self):\n\t\tb\n", 4, "A A.m A.n"),
        ("def m():\n    @a\ndef n():\n    b\n", 3, "m n"),
        ("def m():\n    a\n def n(): b\n", 3, "m n"),
        ("def m():\ndef n():\n    a\n", 2, "m n"),
    ] {
        let parsed = pyrowan::parse(text);
        let lines: Vec<u32> =
            parsed.errors().iter().map(|error| parsed.lines().line(error.range.start())).collect();
        assert_eq!(
            (lines, list_definitions(&parsed).join(" ")),
            (vec![line], names.into()),
            "{text}"
        );
    }
}

#[test]
fn balanced_brackets_are_not_reported_for_unrelated_error() {
    let text = "if (a and any(b\n        for b in c)):\n    d\n  e\n";
    let error = "4: unindent does not match any outer indentation level";
    assert_eq!(format_errors(&pyrowan::parse(text)), [error]);
}

#[test]
fn distant_errors_are_each_repaired() {
    let (unclosed, shifted) = (("max(3, 4)}", "max(3, 4)"), ("    def size", "   def size"));
    let line_count = SOURCE.lines().count() as u32;
    for (first, second, lines) in [(unclosed, shifted, [6, 17]), (shifted, unclosed, [17, 6])] {
        let [first, second] = [first, second].map(|(old, new)| SOURCE.replace(old, new));
        let text = format!("{first}{SOURCE}{second}");
        let parsed = pyrowan::parse(&text);
        let line_index = parsed.lines();
        let actual_lines = parsed.errors().iter().map(|error| line_index.line(error.range.start()));
        assert_eq!(Vec::from_iter(actual_lines), [lines[0], 2 * line_count + lines[1]]);
        assert_eq!(parsed.root().find_all(node::FUNCDEF).count(), 12);
    }
}

#[test]
fn unclosed_bracket_in_a_long_class_is_repaired_within_its_method() {
    let create_method = |index| {
        format!("\n    def m{index}(self):\n        a = 1\n        b = 2\n        f{index}(a, b)\n")
    };
    let valid = format!("class C:{}def g(): pass\n", String::from_iter((0..12).map(create_method)));
    let expected_names = list_definitions(&pyrowan::parse(&valid));
    let unclosed = valid.replace("f3(a, b)", "f3(a, b");
    for (text, expected_lines) in [
        (unclosed.clone(), &[20][..]),
        // A second error, inside and outside the methods that are analyzed for the first.
        (unclosed.replace("    def m4", "   def m4"), &[20, 22]),
        (unclosed.replace("    def m10", "   def m10"), &[20, 52]),
    ] {
        let parsed = pyrowan::parse(&text);
        let lines = parsed.errors().iter().map(|error| parsed.lines().line(error.range.start()));
        assert_eq!(Vec::from_iter(lines), expected_lines, "{text}");
        assert_eq!(list_definitions(&parsed), expected_names, "{text}");
    }
}

#[test]
fn errors_are_reported_and_repaired_independently() {
    let unindented_bodies =
        "class A:\n    def e(self):\n        a\n    def f(self):\n    b\n    def g(self):\n    c\n";
    for (text, lines, names) in [
        ("```python\nimport a b\n```\n", &[1, 2, 3][..], ""),
        ("{% if a %}\n\n# c\nx = = 1\n", &[1, 4], ""),
        (
            "class C:\n    def m(self): a\n\n    @p\ndef n(self):\n        b\n\n\nx = $\n",
            &[5, 9],
            "C C.m C.n",
        ),
        ("x = [\n    {# a\n     1: 1},\n]\ndef g():\n      b\n    c\ndef h(): '#}'\n", &[7], "g h"),
        (unindented_bodies, &[5, 7], "A A.e A.f A.g"),
    ] {
        let parsed = pyrowan::parse(text);
        let actual_lines =
            parsed.errors().iter().map(|error| parsed.lines().line(error.range.start()));
        assert_eq!(Vec::from_iter(actual_lines), lines, "{text}\n{:?}", format_errors(&parsed));
        assert_eq!(list_definitions(&parsed).join(" "), names, "{text}");
    }
}

#[test]
fn custom_grammar_gets_no_python_heuristics() {
    let rules = "@recover file\nfile: entries=entry* ENDMARKER\n\
                 entry: ('%' NAME NAME | NAME '=' '(' NUMBER ')') NEWLINE\n";
    let parser = pyrowan::Parser::new().grammar(&pyrowan::Grammar::load(rules).unwrap());
    // In Python, the second line would be a control line of a Mako template.
    let parsed = parser.parse("a = (1\n% if b\nc = (2)\n");
    assert_eq!(format_errors(&parsed), ["1: '(' was never closed"]);
    assert_eq!(parsed.root().fields("entries").nth(1).unwrap().text(), "% if b\n");
}
