"""The native module of pyrowan."""

import ast as _ast
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar, final, overload, type_check_only

from typing_extensions import Self, disjoint_base

__all__ = [
    "FUNCTION_TYPE_GRAMMAR",
    "PICKLE_FORMAT",
    "VERSION",
    "Binding",
    "Edits",
    "Element",
    "Grammar",
    "Match",
    "Node",
    "Parser",
    "Pattern",
    "RecordTable",
    "Reference",
    "RowBatches",
    "Scope",
    "Scopes",
    "Span",
    "Symbol",
    "Text",
    "Token",
    "Tree",
    "check_feature_version",
    "compare_api",
    "extract_changes",
    "extract_tables",
    "find_interpreter_method",
    "fold_branch",
    "fold_element",
    "format_suggestions",
    "get_start_element",
    "list_api",
    "list_ast_classes",
    "lower_element",
    "lower_tree",
    "parse_and_fold",
    "parse_tree",
    "prepare_child_values",
    "run_command",
    "wait_for_cancelled_extractions",
    "walk_element",
]

VERSION: str
PICKLE_FORMAT: int
FUNCTION_TYPE_GRAMMAR: str

@type_check_only
class _SyntaxError(SyntaxError):
    kind: str

@type_check_only
class _View(Protocol):
    _node: Node

_ViewT = TypeVar("_ViewT", bound=_View)

# A `str` is a `Leaf`, which has a span.
_EditTarget: TypeAlias = Span | _View | str | tuple[int, int]
_Code: TypeAlias = _EditTarget | Sequence[_EditTarget]
_Path: TypeAlias = str | os.PathLike[str]
_UserLowering: TypeAlias = tuple[list[str], Callable[[Node, str | None], object]]

@final
class Tree:
    """A source with its lossless syntax tree, as `parse` returns it."""

    @property
    def root(self) -> Node:
        """The node that covers the whole text."""
    @property
    def source(self) -> str | bytes:
        """The source that was passed to `parse`."""
    @property
    def text(self) -> str:
        """The decoded source, which offsets index. A byte order mark is retained as U+FEFF."""
    @property
    def encoding(self) -> str:
        """The name of the encoding that the source was decoded from."""
    @property
    def filename(self) -> str:
        """The file name in error messages."""
    @property
    def ok(self) -> bool:
        """Whether the source is valid."""
    @property
    def incomplete(self) -> bool:
        """Whether the source is invalid only because it ends too early."""
    @property
    def errors(self) -> list[_SyntaxError]:
        """The first 1,000 syntax errors, in source order. Each has a stable `kind`."""
    @property
    def compile_errors(self) -> list[_SyntaxError]:
        """The errors that `compile()` reports and `ast.parse` does not."""
    @property
    def version(self) -> str:
        """The version of Python that the source was parsed as, such as `"3.15"` or `"2.7"`."""
    @property
    def requires(self) -> str | None:
        """The oldest version of Python 3 that accepts the source, or `None`."""
    @property
    def tokens(self) -> list[Token]:
        """The tokens, without comments and whitespace. Each access builds a new list."""
    @property
    def comments(self) -> list[Span]:
        """The comments. Each access builds a new list."""
    @property
    def scopes(self) -> Scopes:
        """The scopes, with their variables and references."""
    def search(self, pattern: Pattern | str) -> list[Match]:
        """The matches of `pattern` in source order, each before the matches inside it."""
    def rewrite(
        self,
        pattern: Pattern | str,
        replacement: str | Callable[[Match], _Code | None],
        *,
        add_import: str | Sequence[str] | None = None,
        remove_unused_imports: bool = False,
    ) -> str | bytes | Any:
        """Return the source with each match of `pattern` replaced, in the type of `source`.

        `replacement` is code with the pattern's metavariables, or a function of the `Match` that
        returns such code, a list of text and nodes, or `None` for no change. A match that cannot
        be rewritten is left unchanged, and gives a `RewriteWarning`.
        """
    def tokens_with_trivia(self) -> list[Span]:
        """Every token, including comments and whitespace. Their concatenation is `text`."""
    @overload
    def find_all(self, *names: type[_ViewT]) -> list[_ViewT]: ...
    @overload
    def find_all(self, *names: str) -> list[Node | Any]:
        """The same as `root.find_all(*names)`."""
    def token_at(self, offset: int) -> Token | None:
        """The token that covers the character at `offset`, or `None` in trivia."""
    def node_at(self, offset: int) -> Node | None:
        """The innermost node that covers the character at `offset`."""
    def ast(
        self, *, recover: bool = False, lowering: object = None, type_comments: bool = False
    ) -> _ast.Module | Any:
        """Build the abstract syntax tree from the standard library's `ast` classes.

        Syntax that this interpreter lacks has the classes in `pyrowan.nodes`. The `visit_<node>`
        methods of `lowering` return the AST of their nodes. With `type_comments`, the fields
        `type_comment` and `type_ignores` are filled. Raises the first of `errors`, unless `recover`
        is set: each damaged part is then a `pyrowan.nodes.Invalid`.
        """
    def _restore_element(self, token_index: int, depth: int, name: str) -> Element:
        """Return the pickled element that has `name`, at `depth` among those at `token_index`."""

@disjoint_base
class Span:
    """A named range of a source: a node, a token, a comment or whitespace.

    Lines count from 1. Offsets and columns count characters from 0. Two spans are equal if they
    have the same name and range in one parse.
    """

    @property
    def name(self) -> str:
        """The name of the span's kind in the grammar, such as `funcdef`, `NAME` or `+`."""
    @property
    def text(self) -> str:
        """The exact source text of the span."""
    @property
    def start(self) -> int:
        """The start offset in `Tree.text`."""
    @property
    def end(self) -> int:
        """The end offset in `Tree.text`, exclusive."""
    @property
    def start_byte(self) -> int:
        """The start offset in the UTF-8 encoding of `Tree.text`."""
    @property
    def end_byte(self) -> int:
        """The end offset in the UTF-8 encoding of `Tree.text`, exclusive."""
    @property
    def line(self) -> int:
        """The line of `start`."""
    @property
    def column(self) -> int:
        """The column of `start`."""
    @property
    def end_line(self) -> int:
        """The line of `end`."""
    @property
    def end_column(self) -> int:
        """The column of `end`."""
    @property
    def _ast_position(self) -> list[int]:
        """The span's `lineno`, `col_offset`, `end_lineno` and `end_col_offset`, as in `ast`."""
    @property
    def _parser(self) -> Parser | None: ...
    @staticmethod
    def _restore(source: Text, name: str, start: int, end: int) -> Span:
        """Construct a pickled span from the byte offsets `start` and `end`."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@disjoint_base
class Element(Span):
    """A node or a token. It keeps its tree alive.

    Two elements are equal if they refer to the same node or token of the same tree.
    """

    @property
    def tree(self) -> Tree:
        """The tree that contains the element."""
    @property
    def parent(self) -> Node | None:
        """The parent node, or `None` for the root."""
    @property
    def children(self) -> list[Node | Token]:
        """The child nodes and tokens, in source order. A token has none."""
    @property
    def next_sibling(self) -> Node | Token | None:
        """The parent's next child."""
    @property
    def previous_sibling(self) -> Node | Token | None:
        """The parent's previous child."""
    @property
    def leading_comments(self) -> list[Span]:
        """The full-line comments directly above the element, and so below any decorators."""
    @property
    def trailing_comment(self) -> Span | None:
        """The comment at the end of the element's last line."""
    def ancestors(self) -> list[Node]:
        """The enclosing nodes, from the parent to the root."""
    def pretty(self) -> str:
        """A dump of the subtree, with an element's label, kind and byte range on each line."""
    @property
    def _parser(self) -> Parser: ...
    def resolve(self) -> Reference | None:
        """The variable that a name or dotted name refers to or a definition binds, or `None`."""
    def _skip_collapsed(self) -> Element:
        """The element that a node of a collapsing rule, such as `'(' sum ')'`, stands for."""
    def _unwrap_fragment(self) -> Element | None:
        """The only child, if the element is the `fragment` that wraps a start rule."""
    def _raise_first_error(self) -> None:
        """Raise the first error that the parser reported in the element, if there is one."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Node(Element):
    """A node of a tree.

    Each label that the grammar gives its children is an attribute too: `call.function` is an
    element or `None`, and `call.arguments` a list. Where the class has the attribute already, such
    as `name` or `start`, write `field("name")`.
    """

    @property
    def labels(self) -> list[str]:
        """The labels that nodes of this kind have."""
    def field(self, label: str) -> Node | Token | Any:
        """The first child that has `label`, or `None`.

        Raises `ValueError` if nodes of this kind have no such label.
        """
    def fields(self, label: str) -> list[Node | Token]:
        """Every child that has `label`.

        Raises `ValueError` if nodes of this kind have no such label.
        """
    @overload
    def find_all(self, *names: type[_ViewT]) -> list[_ViewT]: ...
    @overload
    def find_all(self, *names: str) -> list[Node | Any]:
        """The elements of the subtree that have any of `names`, in source order.

        A name may be a category such as `stmt`. With classes of `pyrowan.view`, the result is a
        list of views. Raises `ValueError` for a name that the grammar lacks.
        """
    def descendants(self) -> list[Node | Token]:
        """This node and every node and token under it, in source order."""
    def ast(self, *, lowering: object = None, ctx: _ast.expr_context | None = None) -> Any:
        """Build the AST of this statement, expression, pattern or `parameters`, or a block's list.

        Inside a method of a lowering, that lowering is the default. `ctx`, such as `ast.Store()`,
        is the context of an expression, and defaults to the one that it has in Python's syntax.
        """
    def _find_qualname(self) -> str:
        """The `__qualname__` of the function or class that the node defines."""
    def _get_field(self, name: str) -> Any:
        """The child that has the label `name`, or the list of children if the label repeats."""
    @type_check_only
    def __getattr__(self, name: str, /) -> Any: ...

@final
class Token(Element):
    """A token of a tree."""

    @property
    def value(self) -> str:
        """The text of the token."""

@final
class Grammar:
    """A grammar to pass to `parse`, compiled from `text`.

    Raises `GrammarError` if `text` is not a grammar, or has conflicts.
    """

    def __new__(cls, text: str) -> Self: ...
    @property
    def text(self) -> str:
        """The text that the grammar was compiled from."""
    @property
    def rules(self) -> list[str]:
        """The names of the rules. The first is the default start rule."""
    @property
    def view(self) -> Any:
        """The module of the grammar's typed views, as `pyrowan.view` is for Python's."""
    def generate_views(self) -> str:
        """Return the source of `view`. Saved as a module, it gives editors and mypy the types."""
    @property
    def warnings(self) -> list[str]:
        """A message for each construct that is legal but probably unintended."""

@final
class Edits:
    """Changes to the source of `tree` that preserve every other byte.

    A `place` is a node, token or comment of that tree, or a `(start, end)` range of its text. An
    edit of a node keeps the tree around it, and an edit of a range is raw. New code is a `str`, a
    node, or a list of both, and is given the file's line endings. The methods for statements also
    accept a block or the root, for all of its statements.
    """

    def __new__(cls, tree: Tree) -> Self: ...
    def replace(self, place: _EditTarget, text: _Code) -> None:
        """Replace `place` with `text`, adding the parentheses and indentation that it needs."""
    def remove(self, place: _EditTarget) -> None:
        """Remove `place`, and with a node its separator, such as the comma of an argument."""
    def insert_before(self, place: _EditTarget, text: _Code) -> None:
        """Insert `text` directly before `place`."""
    def insert_after(self, place: _EditTarget, text: _Code) -> None:
        """Insert `text` directly after `place`."""
    def replace_statement(self, statement: _EditTarget, code: _Code) -> None:
        """Replace `statement` with unindented `code`, which is indented to match."""
    def insert_statement_before(self, statement: _EditTarget, code: _Code) -> None:
        """Insert `code` on new lines above `statement`, its decorators and its comments."""
    def insert_statement_after(self, statement: _EditTarget, code: _Code) -> None:
        """Insert `code` on new lines below `statement`."""
    def remove_statement(self, statement: _EditTarget) -> None:
        """Remove `statement` with its decorators and lines. An emptied block gets a `pass`."""
    def add_import(self, statement: str) -> None:
        """Add `statement`, such as `"import re"`, to the file's imports, if it is not there."""
    def apply(self) -> str | bytes | Any:
        """Return the new source: `str` for a `str`, and for `bytes` the file in its own encoding.

        Raises `RewriteError` if edits overlap, or one is invalid for its target or the encoding.
        """

@final
class Scopes:
    """The scopes of a tree. It is a sequence in which each scope comes after its parent."""

    @property
    def module(self) -> Scope:
        """The module scope."""
    @property
    def references(self) -> list[Reference]:
        """Every occurrence of a variable's name, in source order."""
    def find_scope(self, node: Element) -> Scope:
        """The scope that evaluates `node`. A definition is evaluated outside its own scope."""
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Scope: ...
    def __iter__(self) -> Iterator[Scope]: ...

@final
class Scope:
    """A module, class, function, lambda, comprehension or annotation scope."""

    @property
    def kind(self) -> str:
        """`module`, `class`, `function`, `lambda`, `comprehension`, or an annotation scope's."""
    @property
    def name(self) -> str:
        """The name of the definition, or a placeholder such as `<lambda>`."""
    @property
    def qualname(self) -> str:
        """The `__qualname__`, such as `outer.<locals>.Class.method`."""
    @property
    def node(self) -> Node:
        """The node that creates the scope, such as a `funcdef`."""
    @property
    def parent(self) -> Scope | None:
        """The enclosing scope, or `None` for the module."""
    @property
    def symbols(self) -> dict[str, Symbol]:
        """The variables that belong to the scope, by name. Each access builds a new `dict`."""
    def find_symbol(self, name: str) -> Symbol | None:
        """The variable `name` of this scope, or `None`. A private name is mangled first."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Symbol:
    """A variable: one name in the scope that it belongs to.

    Each builtin or undefined name that the file uses is a symbol of the module without bindings.
    """

    @property
    def name(self) -> str:
        """The name, normalized and mangled as in CPython's symbol table."""
    @property
    def qualname(self) -> str:
        """The name after the qualified name of the scope, such as `Class.name`."""
    @property
    def scope(self) -> Scope:
        """The scope that the variable belongs to."""
    @property
    def bindings(self) -> list[Binding]:
        """The bindings in source order, including those through `global` and `nonlocal`."""
    @property
    def references(self) -> list[Reference]:
        """Every occurrence in source order, including bindings and those in nested scopes."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Reference:
    """An occurrence of a variable's name, or a dotted name that starts with one."""

    @property
    def node(self) -> Node | Token:
        """The `name` or `attribute` node, or the token where there is none, as in `def name`."""
    @property
    def name(self) -> str:
        """The variable's name, normalized and not mangled."""
    @property
    def context(self) -> str:
        """What is done with the variable: `load`, `store`, `del` or `declaration`."""
    @property
    def resolution(self) -> str:
        """One of `local`, `enclosing`, `class`, `module`, `builtin` or `undefined`."""
    @property
    def scope(self) -> Scope:
        """The scope from which the name is looked up."""
    @property
    def symbol(self) -> Symbol:
        """The variable."""
    @property
    def bindings(self) -> list[Binding]:
        """The bindings whose value the name can have here, in source order."""
    @property
    def qualified_name(self) -> str | None:
        """The dotted name through imports and aliases, such as `os.path.join`, or `None`."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Binding:
    """A construct that binds a name."""

    @property
    def kind(self) -> str:
        """The construct, such as `assignment`, `import`, `parameter`, `function` or `class`."""
    @property
    def symbol(self) -> Symbol:
        """The variable that is bound."""
    @property
    def node(self) -> Node | Token:
        """The `name` node or the token that is bound."""
    @property
    def statement(self) -> Node:
        """The statement that binds the name, or the parameter, clause or pattern that does."""
    @property
    def value(self) -> Node | None:
        """The expression that is assigned to this name alone, or `None`."""
    @property
    def annotation(self) -> Node | None:
        """The annotation of an assignment or a parameter, or `None`."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Pattern:
    """Python code in which `$X` matches one node, `$$$X` any number, and `$_` captures nothing.

    `kind` and `regex` map a metavariable to the kinds of node that it may be, such as
    `"name,attribute"`, or to a regular expression that its text must contain. `inside` and
    `not_inside` are each a pattern or a kind of node. Raises `PatternError` if any is invalid.
    """

    @property
    def text(self) -> str:
        """The text that the pattern was compiled from."""
    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]: ...
    @property
    def variables(self) -> list[str]:
        """The names of the metavariables that it captures, without `$`."""
    def __new__(
        cls,
        text: str,
        *,
        kind: dict[str, str] | None = None,
        regex: dict[str, str] | None = None,
        inside: Pattern | str | None = None,
        not_inside: Pattern | str | None = None,
    ) -> Self: ...

@final
class Match(Span):
    """The code that matches a pattern. `match["X"]` is the node of `$X`, or the list of `$$$X`.

    `Edits` takes it as a target.
    """

    @property
    def node(self) -> Node:
        """The node that matches, or the first of several statements."""
    @property
    def captures(self) -> dict[str, Any]:
        """The capture of each metavariable, by its name without `$`."""
    def __getitem__(self, name: str, /) -> Any: ...

@final
class Parser:
    """A version, a start rule and a grammar."""

    def __new__(
        cls,
        python: str,
        rule: str | None,
        grammar: Grammar | None,
        recovers_whole_statements: bool = False,
    ) -> Self: ...
    @property
    def grammar(self) -> Grammar | None:
        """The grammar, or `None` for Python's."""
    @property
    def unique_id(self) -> int:
        """A random number. Unlike its `id`, no later parser has it, in this process or another."""
    @property
    def node_names(self) -> frozenset[str]:
        """The names of the grammar's nodes."""
    @property
    def token_names(self) -> frozenset[str]:
        """The names of the grammar's tokens, without trivia."""
    def check_kind_name(self, name: str, prefix: str) -> None:
        """Raise `ValueError` unless `name` is a kind. The message has `prefix` before each name."""

@final
class Text:
    """A decoded text, which its spans share."""

    def __new__(cls, text: str) -> Self: ...

@final
class RecordTable:
    """The native state of a `Records`."""

    @property
    def kind(self) -> str:
        """The kind of record."""
    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
    @property
    def has_report(self) -> bool:
        """Whether a pass has run to its end, so that the counts and notices are known."""
    def count_rows(self) -> int:
        """Return the number of rows."""
    def has_found_input(self) -> bool:
        """Return whether any input had source or failed."""
    def compute_summary(self) -> str:
        """Return the counts of inputs as text."""
    def compute_notices(self) -> list[tuple[Any, ...]]:
        """Return the fields of each `Notice`."""
    def export_schema(self) -> object:
        """Return a capsule with an `ArrowSchema`."""
    def export_stream(self, on_end: Callable[[], object] | None) -> object:
        """Return a capsule with a new `ArrowArrayStream`, which calls `on_end` at its end."""
    def read_rows(self) -> RowBatches:
        """Return a new iterator over lists of rows."""

@final
class RowBatches:
    """An iterator that converts one batch at a time to a list of `dict`s."""

    def __iter__(self) -> Self: ...
    def __next__(self) -> list[dict[str, Any]]: ...

def compare_api(old_path: _Path, new_path: _Path, options: object) -> list[tuple[Any, ...]]:
    """Return the fields of each `ApiChange` between the packages at two paths."""

def list_api(path: _Path, options: object) -> list[tuple[Any, ...]]:
    """Return the fields of each `ApiEntry` of the package at `path`."""

def extract_changes(options: dict[str, object]) -> RecordTable:
    """Extract the table of changes that `options` describes."""

def extract_tables(
    inputs: Iterable[object], input_count: int | None, options: dict[str, object]
) -> list[RecordTable]:
    """Extract the tables of `options` from `inputs`, whose length is `input_count` if known."""

def find_interpreter_method(interpreter: object, element: Element) -> Callable[..., Any] | None:
    """Return the `visit_` method of `interpreter` for `element`, or `None`."""

def format_suggestions(prefix: str, name: str, candidates: list[str]) -> str:
    """Return `"; did you mean ...?"` with the `candidates` that resemble `name`, or else `""`."""

def fold_branch(root: object, callbacks: object, node_names: set[str]) -> Any:
    """Transform each `Branch` and `Leaf` in `root` with `callbacks`, and keep any other value.

    A leaf never gets the method of one of `node_names`.
    """

def fold_element(start: Element, callbacks: object) -> Any:
    """Transform the subtree of `start` with `callbacks`."""

def get_start_element(target: Tree | Element | _View) -> Element:
    """Return the element of `target`, which is an element, a view, or a tree for its root."""

def list_ast_classes() -> list[tuple[str, list[str]]]:
    """Return the name and the field names of each AST class."""

def check_feature_version(tree: Tree) -> None:
    """Raise the first error of `tree` that this interpreter's `feature_version` would report."""

def lower_element(
    element: Element, user_lowering: _UserLowering | None, context_name: str | None
) -> Any:
    """Return the AST of `element`, which has the context `context_name` if that is given."""

def lower_tree(
    tree: Tree, user_lowering: _UserLowering | None, type_comments: bool, recover: bool
) -> Any:
    """Return the AST of `tree`, in which `user_lowering` supplies some nodes."""

def parse_and_fold(parser: Parser, source: object, filename: str, callbacks: object) -> Any:
    """Transform `source` with `callbacks` while `parser` parses it, without building a tree."""

def parse_tree(parser: Parser, source: object, filename: str) -> Tree:
    """Parse `source` with `parser`."""

def prepare_child_values(
    interpreter: object, parent: Element, keep_all_tokens: bool, expand_defaults: bool
) -> tuple[list[Any], list[tuple[Element, list[Any], int]]]:
    """Return the list for `interpreter.visit_children(parent)`, and the visits that fill it.

    With `expand_defaults`, a node that has no method becomes the list of its children.
    """

def run_command(arguments: list[str]) -> int:
    """Run the `pyrowan` command with `arguments`, and return its exit status."""

def wait_for_cancelled_extractions() -> None:
    """Wait for the threads of interrupted extractions, which must not outlive the interpreter."""

def walk_element(
    start: Element,
    methods: dict[str, Callable[..., object]],
    default: Callable[[Node], object] | None,
    top_down: bool,
) -> None:
    """Call `methods[name]` or, for other nodes, `default` with each element under `start`."""
