# Generated from grammar/Grammar.txt by `cargo xtask codegen`. Do not edit.
# mypy: disable-error-code="assignment, override"
"""Typed views: a class for each kind of node, and a base class for each category."""

from __future__ import annotations

from pyrowan import _view_mixins
from pyrowan._values import Leaf as _Leaf
from pyrowan._views import View as _View
from pyrowan._views import register_views as _register_views


class Expr(_View):
    """Any node that the rule `expr` yields."""

    __slots__ = ()
    _kind_name = "expr"


class Argument(_View):
    """Any node that the rule `argument` yields."""

    __slots__ = ()
    _kind_name = "argument"


class Stmt(_View):
    """Any node that the rule `stmt` yields."""

    __slots__ = ()
    _kind_name = "stmt"


class SmallStmt(Stmt):
    """Any node that the rule `small_stmt` yields."""

    __slots__ = ()
    _kind_name = "small_stmt"


class Pattern(_View):
    """Any node that the rule `pattern` yields."""

    __slots__ = ()
    _kind_name = "pattern"


class CompoundStmt(Stmt):
    """Any node that the rule `compound_stmt` yields."""

    __slots__ = ()
    _kind_name = "compound_stmt"


class Parameter(_View):
    """Any node that the rule `parameter` yields."""

    __slots__ = ()
    _kind_name = "parameter"


class Clause(_View):
    """Any node that the rule `clause` yields."""

    __slots__ = ()
    _kind_name = "clause"


class TypeParam(_View):
    """Any node that the rule `type_param` yields."""

    __slots__ = ()
    _kind_name = "type_param"


class Definition(CompoundStmt, Stmt):
    """Any node that the rule `definition` yields."""

    __slots__ = ()
    _kind_name = "definition"


class Handler(_View):
    """Any node that the rule `handler` yields."""

    __slots__ = ()
    _kind_name = "handler"


class Error(_View):
    """The node `error`."""

    __slots__ = ()
    _kind_name = "error"
    __match_args__ = ()


class Fragment(_View):
    """The node `fragment`."""

    __slots__ = ()
    _kind_name = "fragment"
    __match_args__ = ()


class FileInput(_view_mixins.Block):
    """The node `file_input`."""

    __slots__ = ()
    _kind_name = "file_input"
    __match_args__ = ("body",)
    body: list[Stmt]


class SingleInput(_View):
    """The node `single_input`."""

    __slots__ = ()
    _kind_name = "single_input"
    __match_args__ = ("body",)
    body: list[Stmt]


class EvalInput(_View):
    """The node `eval_input`."""

    __slots__ = ()
    _kind_name = "eval_input"
    __match_args__ = ("value",)
    value: Expr


class Suite(_view_mixins.Block):
    """The node `suite`."""

    __slots__ = ()
    _kind_name = "suite"
    __match_args__ = ("body",)
    body: list[Stmt]


class ExprStmt(SmallStmt, Stmt):
    """The node `expr_stmt`."""

    __slots__ = ()
    _kind_name = "expr_stmt"
    __match_args__ = ("value",)
    value: Expr


class Assign(SmallStmt, Stmt):
    """The node `assign`."""

    __slots__ = ()
    _kind_name = "assign"
    __match_args__ = ("targets", "value")
    targets: list[Expr]
    value: Expr


class AugAssign(SmallStmt, Stmt):
    """The node `aug_assign`."""

    __slots__ = ()
    _kind_name = "aug_assign"
    __match_args__ = ("target", "operator", "value")
    target: Expr
    operator: _Leaf
    value: Expr


class AnnAssign(SmallStmt, Stmt):
    """The node `ann_assign`."""

    __slots__ = ()
    _kind_name = "ann_assign"
    __match_args__ = ("target", "annotation", "value")
    target: Expr
    annotation: Expr
    value: Expr | None


class DelStmt(SmallStmt, Stmt):
    """The node `del_stmt`."""

    __slots__ = ()
    _kind_name = "del_stmt"
    __match_args__ = ("targets",)
    targets: list[Expr]


class PassStmt(SmallStmt, Stmt):
    """The node `pass_stmt`."""

    __slots__ = ()
    _kind_name = "pass_stmt"
    __match_args__ = ()


class BreakStmt(SmallStmt, Stmt):
    """The node `break_stmt`."""

    __slots__ = ()
    _kind_name = "break_stmt"
    __match_args__ = ()


class ContinueStmt(SmallStmt, Stmt):
    """The node `continue_stmt`."""

    __slots__ = ()
    _kind_name = "continue_stmt"
    __match_args__ = ()


class ReturnStmt(SmallStmt, Stmt):
    """The node `return_stmt`."""

    __slots__ = ()
    _kind_name = "return_stmt"
    __match_args__ = ("value",)
    value: Expr | None


class RaiseStmt(SmallStmt, Stmt):
    """The node `raise_stmt`."""

    __slots__ = ()
    _kind_name = "raise_stmt"
    __match_args__ = ("exception", "cause")
    exception: Expr | None
    cause: Expr | None


class OldRaiseStmt(SmallStmt, Stmt):
    """The node `old_raise_stmt`."""

    __slots__ = ()
    _kind_name = "old_raise_stmt"
    __match_args__ = ("exception", "value", "traceback")
    exception: Expr
    value: Expr
    traceback: Expr | None


class AssertStmt(SmallStmt, Stmt):
    """The node `assert_stmt`."""

    __slots__ = ()
    _kind_name = "assert_stmt"
    __match_args__ = ("test", "message")
    test: Expr
    message: Expr | None


class GlobalStmt(SmallStmt, Stmt):
    """The node `global_stmt`."""

    __slots__ = ()
    _kind_name = "global_stmt"
    __match_args__ = ("names",)
    names: list[_Leaf]


class NonlocalStmt(SmallStmt, Stmt):
    """The node `nonlocal_stmt`."""

    __slots__ = ()
    _kind_name = "nonlocal_stmt"
    __match_args__ = ("names",)
    names: list[_Leaf]


class TypeAlias(SmallStmt, Stmt):
    """The node `type_alias`."""

    __slots__ = ()
    _kind_name = "type_alias"
    __match_args__ = ("name", "type_params", "value")
    name: _Leaf
    type_params: TypeParams | None
    value: Expr


class ImportName(SmallStmt, Stmt):
    """The node `import_name`."""

    __slots__ = ()
    _kind_name = "import_name"
    __match_args__ = ("lazy", "names")
    lazy: _Leaf | None
    names: list[DottedAsName]


class ImportFrom(SmallStmt, Stmt):
    """The node `import_from`."""

    __slots__ = ()
    _kind_name = "import_from"
    __match_args__ = ("lazy", "module", "dots", "star", "names")
    lazy: _Leaf | None
    module: DottedName | None
    dots: list[_Leaf]
    star: _Leaf | None
    names: list[ImportAsName]


class ImportAsName(_View):
    """The node `import_as_name`."""

    __slots__ = ()
    _kind_name = "import_as_name"
    __match_args__ = ("name", "alias")
    name: _Leaf
    alias: _Leaf | None


class DottedAsName(_View):
    """The node `dotted_as_name`."""

    __slots__ = ()
    _kind_name = "dotted_as_name"
    __match_args__ = ("name", "alias")
    name: _Leaf
    alias: _Leaf | None


class DottedName(_view_mixins.Identifier):
    """The node `dotted_name`."""

    __slots__ = ()
    _kind_name = "dotted_name"
    __match_args__ = ("names",)
    names: list[_Leaf]


class PrintStmt(SmallStmt, Stmt):
    """The node `print_stmt`."""

    __slots__ = ()
    _kind_name = "print_stmt"
    __match_args__ = ("values", "target")
    values: list[Expr]
    target: PrintTarget | None


class PrintTarget(_View):
    """The node `print_target`."""

    __slots__ = ()
    _kind_name = "print_target"
    __match_args__ = ("value",)
    value: Expr


class ExecStmt(SmallStmt, Stmt):
    """The node `exec_stmt`."""

    __slots__ = ()
    _kind_name = "exec_stmt"
    __match_args__ = ("code", "globals", "locals")
    code: Expr
    globals: Expr | None
    locals: Expr | None


class IfStmt(CompoundStmt, Stmt):
    """The node `if_stmt`."""

    __slots__ = ()
    _kind_name = "if_stmt"
    __match_args__ = ("test", "body", "elifs", "orelse")
    test: Expr
    body: Suite
    elifs: list[ElifClause]
    orelse: ElseClause | None


class ElifClause(_View):
    """The node `elif_clause`."""

    __slots__ = ()
    _kind_name = "elif_clause"
    __match_args__ = ("test", "body")
    test: Expr
    body: Suite


class ElseClause(_View):
    """The node `else_clause`."""

    __slots__ = ()
    _kind_name = "else_clause"
    __match_args__ = ("body",)
    body: Suite


class WhileStmt(CompoundStmt, Stmt):
    """The node `while_stmt`."""

    __slots__ = ()
    _kind_name = "while_stmt"
    __match_args__ = ("test", "body", "orelse")
    test: Expr
    body: Suite
    orelse: ElseClause | None


class ForStmt(CompoundStmt, Stmt):
    """The node `for_stmt`."""

    __slots__ = ()
    _kind_name = "for_stmt"
    __match_args__ = ("async_keyword", "target", "iter", "body", "orelse")
    async_keyword: _Leaf | None
    target: Expr
    iter: Expr
    body: Suite
    orelse: ElseClause | None


class TryStmt(CompoundStmt, Stmt):
    """The node `try_stmt`."""

    __slots__ = ()
    _kind_name = "try_stmt"
    __match_args__ = ("body", "handlers", "orelse", "finally_")
    body: Suite
    handlers: list[Handler]
    orelse: ElseClause | None
    finally_: FinallyClause | None


class FinallyClause(_View):
    """The node `finally_clause`."""

    __slots__ = ()
    _kind_name = "finally_clause"
    __match_args__ = ("body",)
    body: Suite


class ExceptClause(Handler):
    """The node `except_clause`."""

    __slots__ = ()
    _kind_name = "except_clause"
    __match_args__ = ("star", "types", "as_", "target", "body")
    star: _Leaf | None
    types: list[Expr]
    as_: _Leaf | None
    target: Expr | None
    body: Suite


class OldExceptClause(Handler):
    """The node `old_except_clause`."""

    __slots__ = ()
    _kind_name = "old_except_clause"
    __match_args__ = ("type", "target", "body")
    type: Expr
    target: Expr
    body: Suite


class WithStmt(CompoundStmt, Stmt):
    """The node `with_stmt`."""

    __slots__ = ()
    _kind_name = "with_stmt"
    __match_args__ = ("async_keyword", "items", "body")
    async_keyword: _Leaf | None
    items: list[WithItem]
    body: Suite


class WithItem(_View):
    """The node `with_item`."""

    __slots__ = ()
    _kind_name = "with_item"
    __match_args__ = ("value", "target")
    value: Expr
    target: Expr | None


class Decorated(CompoundStmt, Stmt):
    """The node `decorated`."""

    __slots__ = ()
    _kind_name = "decorated"
    __match_args__ = ("decorators", "definition")
    decorators: list[Decorator]
    definition: Definition


class Decorator(_View):
    """The node `decorator`."""

    __slots__ = ()
    _kind_name = "decorator"
    __match_args__ = ("value",)
    value: Expr


class Funcdef(_view_mixins.Definition, Definition, CompoundStmt, Stmt):
    """The node `funcdef`."""

    __slots__ = ()
    _kind_name = "funcdef"
    __match_args__ = ("async_keyword", "name", "type_params", "parameters", "returns", "body")
    async_keyword: _Leaf | None
    name: _Leaf
    type_params: TypeParams | None
    parameters: Parameters
    returns: Expr | None
    body: Suite


class Classdef(_view_mixins.Definition, Definition, CompoundStmt, Stmt):
    """The node `classdef`."""

    __slots__ = ()
    _kind_name = "classdef"
    __match_args__ = ("name", "type_params", "arguments", "body")
    name: _Leaf
    type_params: TypeParams | None
    arguments: list[Argument]
    body: Suite


class Parameters(_View):
    """The node `parameters`."""

    __slots__ = ()
    _kind_name = "parameters"
    __match_args__ = ("params",)
    params: list[Parameter]


class Param(Parameter):
    """The node `param`."""

    __slots__ = ()
    _kind_name = "param"
    __match_args__ = ("name", "colon", "annotation", "equals", "default")
    name: _Leaf
    colon: _Leaf | None
    annotation: Expr | None
    equals: _Leaf | None
    default: Expr | None


class StarParam(Parameter):
    """The node `star_param`."""

    __slots__ = ()
    _kind_name = "star_param"
    __match_args__ = ("name", "annotation")
    name: _Leaf | None
    annotation: Expr | None


class DoubleStarParam(Parameter):
    """The node `double_star_param`."""

    __slots__ = ()
    _kind_name = "double_star_param"
    __match_args__ = ("name", "annotation")
    name: _Leaf
    annotation: Expr | None


class Slash(Parameter):
    """The node `slash`."""

    __slots__ = ()
    _kind_name = "slash"
    __match_args__ = ()


class TupleParam(Parameter):
    """The node `tuple_param`."""

    __slots__ = ()
    _kind_name = "tuple_param"
    __match_args__ = ("target", "default")
    target: Fplist
    default: Expr | None


class Fplist(_View):
    """The node `fplist`."""

    __slots__ = ()
    _kind_name = "fplist"
    __match_args__ = ("items",)
    items: list[_View]


class TypeParams(_View):
    """The node `type_params`."""

    __slots__ = ()
    _kind_name = "type_params"
    __match_args__ = ("params",)
    params: list[TypeParam]


class TypeVar(TypeParam):
    """The node `type_var`."""

    __slots__ = ()
    _kind_name = "type_var"
    __match_args__ = ("name", "colon", "bound", "equals", "default")
    name: _Leaf
    colon: _Leaf | None
    bound: Expr | None
    equals: _Leaf | None
    default: Expr | None


class TypeVarTuple(TypeParam):
    """The node `type_var_tuple`."""

    __slots__ = ()
    _kind_name = "type_var_tuple"
    __match_args__ = ("name", "default")
    name: _Leaf
    default: Expr | None


class ParamSpec(TypeParam):
    """The node `param_spec`."""

    __slots__ = ()
    _kind_name = "param_spec"
    __match_args__ = ("name", "default")
    name: _Leaf
    default: Expr | None


class MatchStmt(CompoundStmt, Stmt):
    """The node `match_stmt`."""

    __slots__ = ()
    _kind_name = "match_stmt"
    __match_args__ = ("subject", "body")
    subject: Expr
    body: Cases


class Testlist(Expr):
    """The node `testlist`."""

    __slots__ = ()
    _kind_name = "testlist"
    __match_args__ = ("items",)
    items: list[Expr]


class Cases(_View):
    """The node `cases`."""

    __slots__ = ()
    _kind_name = "cases"
    __match_args__ = ("clauses",)
    clauses: list[CaseClause]


class CaseClause(_View):
    """The node `case_clause`."""

    __slots__ = ()
    _kind_name = "case_clause"
    __match_args__ = ("pattern", "guard", "body")
    pattern: Pattern
    guard: Expr | None
    body: Suite


class SequencePattern(Pattern):
    """The node `sequence_pattern`."""

    __slots__ = ()
    _kind_name = "sequence_pattern"
    __match_args__ = ("patterns",)
    patterns: list[Pattern]


class StarPattern(Pattern):
    """The node `star_pattern`."""

    __slots__ = ()
    _kind_name = "star_pattern"
    __match_args__ = ("name",)
    name: _Leaf


class AsPattern(Pattern):
    """The node `as_pattern`."""

    __slots__ = ()
    _kind_name = "as_pattern"
    __match_args__ = ("pattern", "name")
    pattern: Pattern
    name: _Leaf


class OrPattern(Pattern):
    """The node `or_pattern`."""

    __slots__ = ()
    _kind_name = "or_pattern"
    __match_args__ = ("patterns",)
    patterns: list[Pattern]


class LiteralPattern(Pattern):
    """The node `literal_pattern`."""

    __slots__ = ()
    _kind_name = "literal_pattern"
    __match_args__ = ("value",)
    value: Expr


class CapturePattern(Pattern):
    """The node `capture_pattern`."""

    __slots__ = ()
    _kind_name = "capture_pattern"
    __match_args__ = ("name",)
    name: _Leaf


class ValuePattern(Pattern):
    """The node `value_pattern`."""

    __slots__ = ()
    _kind_name = "value_pattern"
    __match_args__ = ("names",)
    names: list[_Leaf]


class ClassPattern(Pattern):
    """The node `class_pattern`."""

    __slots__ = ()
    _kind_name = "class_pattern"
    __match_args__ = ("names", "patterns", "keywords")
    names: list[_Leaf]
    patterns: list[Pattern]
    keywords: list[KeywordPattern]


class GroupPattern(Pattern):
    """The node `group_pattern`."""

    __slots__ = ()
    _kind_name = "group_pattern"
    __match_args__ = ("pattern",)
    pattern: Pattern


class MappingPattern(Pattern):
    """The node `mapping_pattern`."""

    __slots__ = ()
    _kind_name = "mapping_pattern"
    __match_args__ = ("keys", "patterns", "rest")
    keys: list[Pattern]
    patterns: list[Pattern]
    rest: list[DoubleStarPattern]


class BinaryOp(Argument, Expr):
    """The node `binary_op`."""

    __slots__ = ()
    _kind_name = "binary_op"
    __match_args__ = ("left", "operator", "right")
    left: Expr
    operator: _Leaf
    right: Expr


class UnaryOp(Argument, Expr):
    """The node `unary_op`."""

    __slots__ = ()
    _kind_name = "unary_op"
    __match_args__ = ("operator", "operand")
    operator: _Leaf
    operand: Expr


class KeywordPattern(_View):
    """The node `keyword_pattern`."""

    __slots__ = ()
    _kind_name = "keyword_pattern"
    __match_args__ = ("name", "pattern")
    name: _Leaf
    pattern: Pattern


class DoubleStarPattern(_View):
    """The node `double_star_pattern`."""

    __slots__ = ()
    _kind_name = "double_star_pattern"
    __match_args__ = ("name",)
    name: _Leaf


class YieldExpr(Expr):
    """The node `yield_expr`."""

    __slots__ = ()
    _kind_name = "yield_expr"
    __match_args__ = ("value",)
    value: Expr | None


class YieldFrom(Expr):
    """The node `yield_from`."""

    __slots__ = ()
    _kind_name = "yield_from"
    __match_args__ = ("value",)
    value: Expr


class Starred(Argument, Expr):
    """The node `starred`."""

    __slots__ = ()
    _kind_name = "starred"
    __match_args__ = ("value",)
    value: Expr


class NamedExpr(Argument, Expr):
    """The node `named_expr`."""

    __slots__ = ()
    _kind_name = "named_expr"
    __match_args__ = ("target", "value")
    target: Expr
    value: Expr


class Conditional(Argument, Expr):
    """The node `conditional`."""

    __slots__ = ()
    _kind_name = "conditional"
    __match_args__ = ("body", "test", "orelse")
    body: Expr
    test: Expr
    orelse: Expr


class Lambdef(Argument, Expr):
    """The node `lambdef`."""

    __slots__ = ()
    _kind_name = "lambdef"
    __match_args__ = ("parameters", "body")
    parameters: Parameters | None
    body: Expr


class BoolOp(Argument, Expr):
    """The node `bool_op`."""

    __slots__ = ()
    _kind_name = "bool_op"
    __match_args__ = ("values", "operators")
    values: list[Expr]
    operators: list[_Leaf]


class Comparison(Argument, Expr):
    """The node `comparison`."""

    __slots__ = ()
    _kind_name = "comparison"
    __match_args__ = ("left", "operators", "comparators")
    left: Expr
    operators: list[_View | _Leaf]
    comparators: list[Expr]


class CompOp(_View):
    """The node `comp_op`."""

    __slots__ = ()
    _kind_name = "comp_op"
    __match_args__ = ("words",)
    words: list[_Leaf]


class AwaitExpr(Argument, Expr):
    """The node `await_expr`."""

    __slots__ = ()
    _kind_name = "await_expr"
    __match_args__ = ("value",)
    value: Expr


class Attribute(Argument, Expr):
    """The node `attribute`."""

    __slots__ = ()
    _kind_name = "attribute"
    __match_args__ = ("value", "name")
    value: Expr
    name: _Leaf


class Call(Argument, Expr):
    """The node `call`."""

    __slots__ = ()
    _kind_name = "call"
    __match_args__ = ("function", "arguments")
    function: Expr
    arguments: list[Argument]


class Subscript(Argument, Expr):
    """The node `subscript`."""

    __slots__ = ()
    _kind_name = "subscript"
    __match_args__ = ("value", "index")
    value: Expr
    index: Expr


class Generator(Argument, Expr):
    """The node `generator`."""

    __slots__ = ()
    _kind_name = "generator"
    __match_args__ = ("item", "clauses")
    item: Expr
    clauses: list[Clause]


class OldKeywordArgument(Argument):
    """The node `old_keyword_argument`."""

    __slots__ = ()
    _kind_name = "old_keyword_argument"
    __match_args__ = ("name", "value")
    name: _Leaf
    value: Expr


class KeywordArgument(Argument):
    """The node `keyword_argument`."""

    __slots__ = ()
    _kind_name = "keyword_argument"
    __match_args__ = ("name", "value")
    name: _Leaf
    value: Expr


class DoubleStarred(Argument):
    """The node `double_starred`."""

    __slots__ = ()
    _kind_name = "double_starred"
    __match_args__ = ("value",)
    value: Expr


class Slice(Expr):
    """The node `slice`."""

    __slots__ = ()
    _kind_name = "slice"
    __match_args__ = ("lower", "colons", "upper", "step")
    lower: Expr | None
    colons: list[_Leaf]
    upper: Expr | None
    step: Expr | None


class SpacedEllipsis(Expr):
    """The node `spaced_ellipsis`."""

    __slots__ = ()
    _kind_name = "spaced_ellipsis"
    __match_args__ = ()


class Group(Argument, Expr):
    """The node `group`."""

    __slots__ = ()
    _kind_name = "group"
    __match_args__ = ("value",)
    value: Expr


class Tuple(Argument, Expr):
    """The node `tuple`."""

    __slots__ = ()
    _kind_name = "tuple"
    __match_args__ = ("items",)
    items: list[Expr]


class List(Argument, Expr):
    """The node `list`."""

    __slots__ = ()
    _kind_name = "list"
    __match_args__ = ("items",)
    items: list[Expr]


class ListComp(Argument, Expr):
    """The node `list_comp`."""

    __slots__ = ()
    _kind_name = "list_comp"
    __match_args__ = ("item", "clauses")
    item: Expr
    clauses: list[Clause]


class Set(Argument, Expr):
    """The node `set`."""

    __slots__ = ()
    _kind_name = "set"
    __match_args__ = ("items",)
    items: list[Expr]


class SetComp(Argument, Expr):
    """The node `set_comp`."""

    __slots__ = ()
    _kind_name = "set_comp"
    __match_args__ = ("item", "clauses")
    item: Expr
    clauses: list[Clause]


class Dict(Argument, Expr):
    """The node `dict`."""

    __slots__ = ()
    _kind_name = "dict"
    __match_args__ = ("keys", "values", "unpacked")
    keys: list[Expr]
    values: list[Expr]
    unpacked: list[DoubleStarred]


class DictComp(Argument, Expr):
    """The node `dict_comp`."""

    __slots__ = ()
    _kind_name = "dict_comp"
    __match_args__ = ("key", "value", "unpacked", "clauses")
    key: Expr | None
    value: Expr | None
    unpacked: DoubleStarred | None
    clauses: list[Clause]


class Ellipsis(_view_mixins.Literal, Argument, Expr):
    """The node `ellipsis`."""

    __slots__ = ()
    _kind_name = "ellipsis"
    __match_args__ = ()


class Repr(Argument, Expr):
    """The node `repr`."""

    __slots__ = ()
    _kind_name = "repr"
    __match_args__ = ("values",)
    values: list[Expr]


class Name(_view_mixins.Identifier, Argument, Expr):
    """The node `name`."""

    __slots__ = ()
    _kind_name = "name"
    __match_args__ = ()


class Number(_view_mixins.Literal, Argument, Expr):
    """The node `number`."""

    __slots__ = ()
    _kind_name = "number"
    __match_args__ = ()


class Constant(_view_mixins.Literal, Argument, Expr):
    """The node `constant`."""

    __slots__ = ()
    _kind_name = "constant"
    __match_args__ = ("keyword",)
    keyword: _Leaf


class CompFor(Clause):
    """The node `comp_for`."""

    __slots__ = ()
    _kind_name = "comp_for"
    __match_args__ = ("async_keyword", "target", "iter")
    async_keyword: _Leaf | None
    target: Expr
    iter: Expr


class CompIf(Clause):
    """The node `comp_if`."""

    __slots__ = ()
    _kind_name = "comp_if"
    __match_args__ = ("test",)
    test: Expr


class OldCompIf(Clause):
    """The node `old_comp_if`."""

    __slots__ = ()
    _kind_name = "old_comp_if"
    __match_args__ = ("test",)
    test: Lambdef


class OldCompFor(Clause):
    """The node `old_comp_for`."""

    __slots__ = ()
    _kind_name = "old_comp_for"
    __match_args__ = ("async_keyword", "target", "iters")
    async_keyword: _Leaf | None
    target: Expr
    iters: list[Expr]


class Concatenation(_view_mixins.Literal, Argument, Expr):
    """The node `concatenation`."""

    __slots__ = ()
    _kind_name = "concatenation"
    __match_args__ = ("parts",)
    parts: list[Expr]


class String(_view_mixins.Literal, Argument, Expr):
    """The node `string`."""

    __slots__ = ()
    _kind_name = "string"
    __match_args__ = ()


class Fstring(Argument, Expr):
    """The node `fstring`."""

    __slots__ = ()
    _kind_name = "fstring"
    __match_args__ = ("parts",)
    parts: list[_View | _Leaf]


class Tstring(Argument, Expr):
    """The node `tstring`."""

    __slots__ = ()
    _kind_name = "tstring"
    __match_args__ = ("parts",)
    parts: list[_View | _Leaf]


class Field(_View):
    """The node `field`."""

    __slots__ = ()
    _kind_name = "field"
    __match_args__ = ("value", "equals", "conversion", "spec")
    value: Expr
    equals: _Leaf | None
    conversion: _Leaf | None
    spec: FormatSpec | None


class FormatSpec(_View):
    """The node `format_spec`."""

    __slots__ = ()
    _kind_name = "format_spec"
    __match_args__ = ("parts",)
    parts: list[_View | _Leaf]


_register_views(globals())
