"""Dumps a tree of Python 2.7 as pyrowan dumps its own tree of the same source.

Where 2.7's tree has lost a difference, the caller has to erase it from pyrowan's too:
the integer `-0` is `0`, a slice has no step of `None`, and a string has no `kind`. A
string that is not unicode is dumped as bytes.
"""

import ast
import math
import parser  # type: ignore[import-not-found]
import symbol  # type: ignore[import-not-found]

from reprs import bytes_repr, text_repr

ZERO = "Constant(value=0)"


def dump(tree, source):
    # type: (ast.AST, bytes) -> bytes
    return Dumper(source).dump(tree)


def format_node(class_name, *fields):
    # type: (str, *tuple[str, str | None]) -> str
    """Joins fields that are already dumped, leaving out those at their default."""
    shown = [
        name + "=" + text for name, text in fields if text not in (None, "[]", "Load()")
    ]
    return class_name + "(" + ", ".join(shown) + ")"


def format_list(texts):
    # type: (list[str]) -> str
    return "[" + ", ".join(texts) + "]"


def format_constant(text):
    # type: (str) -> str
    return format_node("Constant", ("value", text))


def count_with_items(source):
    # type: (bytes) -> list[int]
    """The number of items of each `with` statement, in the order of the source."""
    counts = []
    pending = [parser.suite(source).totuple()]
    while pending:
        rule = pending.pop()
        children = [child for child in rule[1:] if isinstance(child, tuple)]
        if rule[0] == symbol.with_stmt:
            counts.append(sum(child[0] == symbol.with_item for child in children))
        pending.extend(reversed(children))
    return counts


class Dumper(ast.NodeVisitor):
    """Each `visit_` method returns the UTF-8 dump of what its node maps to."""

    def __init__(self, source):
        # type: (bytes) -> None
        self.source = source
        self.with_count = 0
        self.with_item_counts = []  # type: list[int]

    def dump(self, value):
        if value is None:
            return None
        if isinstance(value, list):
            return format_list([self.dump(item) for item in value])
        return self.visit(value) if isinstance(value, ast.AST) else repr(value)

    def dump_fields(self, node, *names):
        return [
            (name, self.dump(getattr(node, name))) for name in names or node._fields
        ]

    def generic_visit(self, node, *added_fields):
        return format_node(
            type(node).__name__, *(self.dump_fields(node) + list(added_fields))
        )

    # Statements

    def visit_Import(self, node):
        return self.generic_visit(node, ("is_lazy", "0"))

    visit_ImportFrom = visit_Import

    def visit_Raise(self, node):
        if node.inst is None:
            return format_node("Raise", ("exc", self.dump(node.type)))
        return format_node("LegacyRaise", *self.dump_fields(node))

    def visit_TryExcept(self, node):
        return format_node("Try", *self.dump_fields(node))

    def visit_TryFinally(self, node):
        inner = node.body[0]
        has_same_position = (inner.lineno, inner.col_offset) == (
            node.lineno,
            node.col_offset,
        )
        if isinstance(inner, ast.TryExcept) and has_same_position:
            return format_node(
                "Try", *(self.dump_fields(inner) + self.dump_fields(node, "finalbody"))
            )
        return format_node("Try", *self.dump_fields(node))

    def visit_ExceptHandler(self, node):
        exception_type, body = self.dump_fields(node, "type", "body")
        if isinstance(node.name, ast.Name):
            return format_node(
                "ExceptHandler", exception_type, ("name", repr(node.name.id)), body
            )
        return format_node(
            "ExceptHandler", exception_type, body, ("target", self.dump(node.name))
        )

    def visit_With(self, node):
        nested = [node]
        if len(node.body) == 1 and isinstance(node.body[0], ast.With):
            # `with a, b:` gives the same tree as two statements. Only the concrete tree
            # tells them apart, and it is slow to build.
            if not self.with_item_counts:
                self.with_item_counts = count_with_items(self.source)
            while len(nested) < self.with_item_counts[self.with_count]:
                nested.append(nested[-1].body[0])
        self.with_count += 1
        items = [
            format_node(
                "withitem", *self.dump_fields(item, "context_expr", "optional_vars")
            )
            for item in nested
        ]
        body = self.dump(nested[-1].body)
        return format_node("With", ("items", format_list(items)), ("body", body))

    # Parameters and arguments

    def visit_arguments(self, node):
        args = [self.dump_parameter(index, arg) for index, arg in enumerate(node.args)]
        return format_node(
            "arguments",
            ("args", format_list(args)),
            ("vararg", node.vararg and format_node("arg", ("arg", repr(node.vararg)))),
            ("kwarg", node.kwarg and format_node("arg", ("arg", repr(node.kwarg)))),
            ("defaults", self.dump(node.defaults)),
        )

    def dump_parameter(self, index, node):
        if isinstance(node, ast.Name):
            return format_node("arg", ("arg", repr(node.id)))
        return format_node(
            "arg", ("arg", repr("." + str(index))), ("unpack", self.dump(node))
        )

    def visit_Call(self, node):
        args = [self.dump(arg) for arg in node.args]
        if node.starargs:
            args.append(format_node("Starred", ("value", self.dump(node.starargs))))
        keywords = [self.dump(keyword) for keyword in node.keywords]
        if node.kwargs:
            keywords.append(format_node("keyword", ("value", self.dump(node.kwargs))))
        return format_node(
            "Call",
            ("func", self.dump(node.func)),
            ("args", format_list(args)),
            ("keywords", format_list(keywords)),
        )

    def visit_comprehension(self, node):
        return self.generic_visit(node, ("is_async", "0"))

    # Constants

    def visit_Name(self, node):
        if node.id in ("None", "True", "False") and isinstance(node.ctx, ast.Load):
            return format_constant(node.id)
        return self.generic_visit(node)

    def visit_Str(self, node):
        is_bytes = isinstance(node.s, bytes)
        return format_constant(bytes_repr(node.s) if is_bytes else text_repr(node.s))

    def visit_Num(self, node):
        # 2.7 folds a minus into the literal after it. `copysign` also sees that of -0.0.
        if isinstance(node.n, complex):
            is_negative = math.copysign(1, node.n.imag) < 0
            text = repr(complex(0, abs(node.n.imag)))
        elif isinstance(node.n, float):
            is_negative = math.copysign(1, node.n) < 0
            text = repr(abs(node.n))
        else:
            is_negative = node.n < 0
            text = str(abs(node.n))
        if is_negative:
            return format_node(
                "UnaryOp", ("op", "USub()"), ("operand", format_constant(text))
            )
        return format_constant(text)

    def visit_UnaryOp(self, node):
        fields = self.dump_fields(node)
        if fields == [("op", "USub()"), ("operand", ZERO)]:
            return ZERO
        return format_node("UnaryOp", *fields)

    # Subscripts

    def visit_Index(self, node):
        return self.dump(node.value)

    def visit_Ellipsis(self, _node):
        return format_constant("Ellipsis")

    def visit_ExtSlice(self, node):
        return format_node("Tuple", ("elts", self.dump(node.dims)))

    def visit_Slice(self, node):
        if isinstance(node.step, ast.Name) and node.step.id == "None":
            return format_node("Slice", *self.dump_fields(node, "lower", "upper"))
        return self.generic_visit(node)
