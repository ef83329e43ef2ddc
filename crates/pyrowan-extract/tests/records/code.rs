//! `code`, `code_without_docstring` and `stripped`.

use pyrowan_extract::RecordKind::{Definitions, Files};

use crate::{create_extractor, format_rows};

/// Checks `column` of the last definition in `source`.
#[track_caller]
fn check_last(column: &str, source: &str, expected: &str) {
    let rows = format_rows(&create_extractor(Definitions, column), source);
    assert_eq!(rows.lines().last(), Some(&*format!("{expected:?}")), "{source:?}");
    assert_eq!(pyrowan::parse(expected).errors(), [], "{expected:?}");
}

#[test]
fn code_is_dedented_outside_strings() {
    for (method, expected) in [
        ("  @a\n  def f():\n    b\n\n   \n    c", "@a\ndef f():\n  b\n\n \n  c"),
        ("  def f():\n# a\n # b\n    # c\n    d", "def f():\n# a\n# b\n  # c\n  d"),
        ("  def f():\n    a(1,\n2,\n      3) \\\n + 4", "def f():\n  a(1,\n2,\n    3) \\\n+ 4"),
        (
            "  def f():\n    '''a\n    b'''\n    'c\\\n    d'",
            "def f():\n  '''a\n    b'''\n  'c\\\n    d'",
        ),
        (
            "  def f():\n    f'''\n    {a\n    =}{'''\n    '''}'''\n    b",
            "def f():\n  f'''\n    {a\n    =}{'''\n    '''}'''\n  b",
        ),
        ("  def f():\r\n    a\r    b\r\n\r\n    c", "def f():\r\n  a\r  b\r\n\r\n  c"),
        ("\tdef f():\n\t\tif a:\n\t\t\tb", "def f():\n\tif a:\n\t\tb"),
        ("  def f():\n  \tif a:\n  \t  b", "def f():\n      if a:\n        b"),
        (
            "    def f():\n\tprint a\n        if b:\n\t    c",
            "def f():\n    print a\n    if b:\n        c",
        ),
        (" \x0c  def f():\n\x0c\n  \x0c    a\n    b", "def f():\n\n  a\n  b"),
        ("  @a\n  \\\n      def f():\n    b", "@a\ndef f():\n  b"),
        ("  \\\ndef f():\n    \\\n a\n    b", "def f():\n  a\n  b"),
    ] {
        check_last("code", &format!("class A:\n{method}\n"), expected);
    }
}

#[test]
fn text_is_the_exact_slice() {
    let rows = format_rows(&create_extractor(Definitions, "text"), "if a:\n  def f():\n    b\n");
    assert_eq!(rows, "\"def f():\\n    b\"\n");
}

#[test]
fn a_removed_docstring_leaves_no_blank_line() {
    for (body, expected) in [
        ("\n    'Doc.'\n\n  \n    a\n\n    b", "\n  a\n\n  b"),
        ("\n\n    '''Doc.\n    '''\n\n    # a\n\n    b", "\n  # a\n\n  b"),
        ("  # a\n    # b\n\n    'Doc.'\n\n    c", "  # a\n  # b\n  c"),
        ("\r\n\r\n    'Doc.'\r\n\r\n    a", "\r\n  a"),
        ("\n\n    'Doc.'", "\n  pass"),
        ("\n    'Doc.'; a", "\n  a"),
        ("\n    \\\n'Doc.'\n    a", "\n  a"),
    ] {
        check_last(
            "code_without_docstring",
            &format!("if a:\n  class B:{body}\n"),
            &format!("class B:{expected}"),
        );
    }
}

#[test]
fn stripped_code_has_no_comments_or_docstrings() {
    let source = "\
#!/usr/bin/env python
'Module.'  # a

# b
class C:  # c
    'Class.'
    # d

    e = ['#',  # f
         # g
         f'''{h # i
         }''']
    def j(self):
        # k
        'Method.'  # l
    def m(self): 'Method.'; n \\
        # o
# p";
    let class = "\
class C:
    e = ['#',
         f'''{h \n         }''']
    def j(self):
        pass
    def m(self): n";
    assert_eq!(
        format_rows(&create_extractor(Files, "stripped"), source),
        format!("{:?}\n", format!("{class}\n"))
    );
    let rows = format_rows(&create_extractor(Definitions, "stripped"), source);
    assert_eq!(rows, format!("{class:?}\n\"def j(self):\\n    pass\"\n\"def m(self): n\"\n"));
}
