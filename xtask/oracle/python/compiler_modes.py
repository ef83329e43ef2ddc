"""The modes of oracle.py that ask the compiler and its symbol table, on 2.7 and 3.6 to 3.15."""

import _symtable
import re
import symtable
import sys

# `_symtable` exports this flag only from 3.8 on.
DEF_NONLOCAL = 8 if sys.version_info[0] > 2 else 0
BOUND_OR_USED = _symtable.DEF_BOUND | _symtable.USE
DECLARED = _symtable.DEF_GLOBAL | DEF_NONLOCAL
RESOLUTIONS = {
    _symtable.LOCAL: "local",
    _symtable.CELL: "local",
    _symtable.FREE: "free",
}
# Names that the compiler adds. Python 2 adds `None` for the step of `a[::]`.
IMPLICIT_NAME = re.compile(
    r"\.|_\[|None$|__(classdict|type_params|conditional_annotations)__$"
)


def compile_source(source):
    # type: (bytes) -> bytes
    """Raises the error of the parser or the compiler."""
    compile(source, "<source>", "exec", dont_inherit=True)
    return b""


def describe_scopes(source):
    # type: (bytes) -> bytes
    """Returns a line "DEPTH LABEL name:resolution ..." for each scope, in sorted order."""
    text = source if sys.version_info[0] == 2 else source.decode("utf-8-sig")
    pending = [(0, symtable.symtable(text, "<source>", "exec")._table)]
    lines = []
    while pending:
        depth, table = pending.pop()
        if table.type == getattr(_symtable, "TYPE_ANNOTATION", None):
            continue
        pending.extend((depth + 1, child) for child in table.children)
        names = sorted(describe_names(table, depth))
        lines.append(" ".join([str(depth), get_label(table)] + names))
    description = "\n".join(sorted(lines))
    return (
        description if isinstance(description, bytes) else description.encode("utf-8")
    )


def get_label(table):
    # type: (object) -> str
    if table.type == _symtable.TYPE_MODULE:
        return "module"
    if table.type not in (_symtable.TYPE_FUNCTION, _symtable.TYPE_CLASS):
        return "annotation"
    if ".0" in table.symbols and table.name.strip("<>") in (
        "genexpr",
        "setcomp",
        "dictcomp",
    ):
        return "comprehension"
    return table.name.strip("<>")


def describe_names(table, depth):
    # type: (object, int) -> list[str]
    # The module's table also lists the global declarations of the scopes in it.
    required_flags = BOUND_OR_USED | (DECLARED if depth else 0)
    return [
        "{}:{}".format(
            name, RESOLUTIONS.get(flags >> _symtable.SCOPE_OFF & 7, "global")
        )
        if depth
        else name + ":global"
        for name, flags in table.symbols.items()
        if flags & required_flags
        and not IMPLICIT_NAME.match(name)
        and not (name == "__class__" and "super" in table.symbols)
    ]
