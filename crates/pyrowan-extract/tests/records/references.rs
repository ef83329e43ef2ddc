use expect_test::expect;
use pyrowan_extract::RecordKind::{Calls, Comments, Imports};

use crate::{check, create_extractor, format_rows};

#[test]
fn each_imported_name_is_a_row() {
    let source = "\
import a . b as c, d
from .... import (e as f,
    g)
lazy from .h.ﬁ import *
def k():
    lazy import l; yield from m
";
    let columns = "start_line end_line module name alias level is_lazy enclosing";
    check(
        Imports,
        columns,
        source,
        expect![[r#"
        1 1 "a.b" - "c" 0 false -
        1 1 "d" - - 0 false -
        2 3 - "e" "f" 4 false -
        2 3 - "g" - 4 false -
        4 4 "h.fi" "*" - 1 true -
        6 6 "l" - - 0 true "k"
    "#]],
    );
}

#[test]
fn imports_report_their_enclosing_blocks() {
    let source = "\
if typing.TYPE_CHECKING:
    try:
        import both
    except ImportError:
        import fallback
else:
    import runtime
if not TYPE_CHECKING: import runtime
elif x: import typed
if x or TYPE_CHECKING: import runtime
elif (x and TYPE_CHECKING): import typed
try:
    try: pass
    finally: pass
    import tried
finally:
    import always
";
    check(
        Imports,
        "module in_type_checking in_try",
        source,
        expect![[r#"
        "both" true true
        "fallback" true false
        "runtime" false false
        "runtime" false false
        "typed" true false
        "runtime" false false
        "typed" true false
        "tried" false true
        "always" false false
    "#]],
    );
}

#[test]
fn calls_name_their_callee_and_caller() {
    let source = "\
@decorate(1)
def f(a=default()):
    (os
       .path).join(*parts, sep='/', **more)
    x[0].y().z(i for i in f'{g()}')
class C(base()): h()
";
    check(
        Calls,
        "callee name enclosing argument_count keywords",
        source,
        expect![[r#"
        "decorate" "decorate" - 1 []
        "default" "default" - 0 []
        "os.path.join" "join" "f" 3 ["sep"]
        "x[0].y().z" "z" "f" 1 []
        "x[0].y" "y" "f" 0 []
        "g" "g" "f" 0 []
        "base" "base" - 0 []
        "h" "h" "C" 0 []
    "#]],
    );
}

#[test]
fn a_long_callee_is_truncated() {
    let listing =
        format_rows(&create_extractor(Calls, "callee"), format!("é{}", ".é()".repeat(5000)));
    assert_eq!(listing.lines().count(), 5000);
    assert_eq!(listing.lines().next().unwrap(), format!("\"…(){}.é\"", ".é()".repeat(249)));
    assert_eq!(listing.lines().last().unwrap(), "\"é.é\"");
}

#[test]
fn long_names_that_rows_repeat_are_truncated() {
    let (long, truncated) = ("é".repeat(1001), format!("\"…{}\"\n", "é".repeat(1000)));
    assert_eq!(
        format_rows(&create_extractor(Imports, "module"), format!("from {long} import a")),
        truncated
    );
    assert_eq!(
        format_rows(&create_extractor(Calls, "enclosing"), format!("def {long}(): f()")),
        truncated
    );
    let method = format!("class {long}:\n def é(): f()");
    assert_eq!(
        format_rows(&create_extractor(Calls, "enclosing"), method),
        truncated.replace("éé\"", ".é\"")
    );
}

#[test]
fn comments_belong_to_a_definition_by_indentation() {
    let source = "\
\u{feff}# first\r
class C:
    # above
    def m(self, a='#',  # parameter
          ):
        pass  # last line
        # below m

    # below C
# outside
    # after outside
x = 1 # end";
    check(
        Comments,
        "start_line text is_own_line enclosing",
        source,
        expect![[r##"
        1 "# first" true -
        3 "# above" true "C"
        4 "# parameter" false "C.m"
        6 "# last line" false "C.m"
        7 "# below m" true "C.m"
        9 "# below C" true "C"
        10 "# outside" true -
        11 "# after outside" true -
        12 "# end" false -
    "##]],
    );
}

#[test]
fn a_broken_import_keeps_the_names_before_the_error() {
    let source = "\
from ..a import (b,
    c as d,
import e, f.g,
from h import
from import i
yield from j * *
lazy from k import l, 1
";
    check(
        Imports,
        "start_line end_line module name alias level is_lazy",
        source,
        expect![[r#"
            1 2 "a" "b" - 2 false
            1 2 "a" "c" "d" 2 false
            3 3 "e" - - 0 false
            3 3 "f.g" - - 0 false
            5 5 - "i" - 0 false
            7 7 "k" "l" - 0 true
        "#]],
    );
}

#[test]
fn type_checking_is_recognized_under_an_alias() {
    let source = "\
from typing import TYPE_CHECKING as STATIC
import typing as t
MYPY = t.TYPE_CHECKING
if STATIC: import a
if MYPY: import b
if OTHER: import c
";
    let rows = format_rows(&create_extractor(Imports, "module in_type_checking"), source);
    assert!(rows.ends_with("\"a\" true\n\"b\" true\n\"c\" false\n"), "{rows}");
}

#[test]
fn an_import_is_optional_if_its_failure_is_caught() {
    let source = [
        include_str!("../../../../test-data/inputs/suppressed-import.py"),
        "\
from contextlib import suppress as ignore
with open(a), ignore(KeyError, ModuleNotFoundError): import optional_d
with contextlib.suppress(KeyError): import required_e
try:
    try: import optional_f
    except KeyError: pass
    class C: import optional_g
    def f(): import required_h
except (KeyError, Exception) as error: pass
else: import required_i
try: import required_j
except ImportError: log(); raise Error
try: import optional_k
except: pass
",
    ];
    let rows = format_rows(&create_extractor(Imports, "module is_optional"), source.concat());
    assert_eq!(rows.lines().count(), 14);
    for row in rows.lines() {
        assert_eq!(row.starts_with("\"optional"), row.ends_with("true"), "{row}");
    }
}

#[test]
fn dynamic_imports_of_literals_have_rows() {
    let source = [
        include_str!("../../../../test-data/inputs/dynamic-import.py"),
        "\
from importlib import import_module as load
load('.a', __package__), load('..b', package='c.d'), load(name='e'), load(f), load(f'{g}')
__import__('h', globals(), locals(), ['i'], 1)
def j(__import__): __import__('shadowed'); loader.import_module('unknown')
",
    ];
    check(
        Imports,
        "start_line module level is_dynamic",
        source.concat(),
        expect![[r#"
        1 "importlib" 0 false
        3 "brotli" 0 true
        4 "lmdb" 0 true
        5 "importlib" 0 false
        6 "a" 1 true
        6 "c.b" 0 true
        6 "e" 0 true
        7 "h" 1 true
    "#]],
    );
}

#[test]
fn arguments_have_the_values_of_literals() {
    let source = "f('a\\n' 'b', -0x10, 1.5, b'c', None, d, f'{e}', *g, h=(True), **i)";
    check(
        Calls,
        "arguments",
        source,
        expect![[r#"
        [- "positional" "'a\\n' 'b'" "str" "a\nb", - "positional" "-0x10" "int" "-16", - "positional" "1.5" "float" "1.5", - "positional" "b'c'" "bytes" "c", - "positional" "None" "None" "None", - "positional" "d" - -, - "positional" "f'{e}'" - -, - "starred" "g" - -, "h" "keyword" "(True)" "bool" "True", - "double_starred" "i" - -]
    "#]],
    );
}
