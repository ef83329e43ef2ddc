//! The `names` and `variables` tables.

use expect_test::expect;
use pyrowan_extract::RecordKind::{Files, Names, Variables};

use crate::check;

#[test]
fn each_use_of_a_name_has_its_scope() {
    let source = "\
import a
@a.decorate
class B(Base):
    c = len
    def d(self, e: c):
        try: f = lambda: e
        except a.Error as g: del f
";
    check(
        Names,
        "start_line name context scope enclosing enclosing_id",
        source,
        expect![[r#"
        2 "a" "load" "module" - -
        3 "Base" "load" "undefined" - -
        4 "c" "store" "class" "B" 0
        4 "len" "load" "builtin" "B" 0
        5 "c" "load" "class" "B" 0
        6 "f" "store" "local" "B.d" 1
        6 "e" "load" "enclosing" "B.d" 1
        7 "a" "load" "module" "B.d" 1
        7 "f" "del" "local" "B.d" 1
    "#]],
    );
}

#[test]
fn each_variable_has_one_row() {
    let source = "\
import a
__all__ = ['LIMIT', 'B']
LIMIT: int = 10
'''The limit.'''
LIMIT += 1
c, _d = e = f()
class B:
    size: int
    def grow(self):
        self.items = None
        local = other.ignored = 1
    def __init__(this):
        this.items: list = []
        'The items.'
        this.size = 0
        this._cache = {}
    @classmethod
    def configure(cls):
        global late
        cls.shared = late = 2
";
    let columns =
        "start_line kind qualname annotation value docstring is_public parent_id enclosing";
    check(
        Variables,
        columns,
        source,
        expect![[r#"
        2 "module" "__all__" - "['LIMIT', 'B']" - false - -
        3 "module" "LIMIT" "int" "10" "The limit." true - -
        6 "module" "c" - - - false - -
        6 "module" "_d" - - - false - -
        6 "module" "e" - "f()" - false - -
        8 "class" "B.size" "int" - - true 0 "B"
        13 "instance" "B.items" "list" "[]" "The items." true 0 "B.__init__"
        16 "instance" "B._cache" - "{}" - false 0 "B.__init__"
        20 "module" "late" - "2" - false - "B.configure"
        20 "class" "B.shared" - "2" - true 0 "B.configure"
    "#]],
    );
}

#[test]
fn compiles_includes_the_errors_of_the_compiler() {
    let rows = ["def f(): return", "return", "def"].map(|source| {
        crate::format_rows(&crate::create_extractor(Files, "status compiles"), source)
    });
    assert_eq!(rows.concat(), "\"ok\" true\n\"ok\" false\n\"broken\" false\n");
}
