"""Lossless syntax trees and CPython's abstract tree, for Python 2.7 and 3.0 to 3.15.

>>> import pyrowan
>>> tree = pyrowan.parse("def greet(name):  # hello\\n    print 'hi', name\\n")
>>> tree.version
'2.7'
>>> tree.find_all("funcdef")[0].field("name")
<Token NAME 1:4 'greet'>
>>> tree.ast().body[0].name
'greet'
"""

from pyrowan import nodes, view
from pyrowan._api import ApiChange, ApiEntry, api
from pyrowan._ast_parse import ast_parse
from pyrowan._bulk import changes, extract
from pyrowan._errors import (
    ExtractWarning,
    GrammarError,
    PatternError,
    RewriteError,
    RewriteWarning,
    VisitError,
)
from pyrowan._inputs import Source
from pyrowan._parse import parse
from pyrowan._pyrowan import VERSION as _VERSION
from pyrowan._pyrowan import (
    Binding,
    Edits,
    Element,
    Grammar,
    Match,
    Node,
    Pattern,
    Reference,
    Scope,
    Scopes,
    Span,
    Symbol,
    Token,
    Tree,
)
from pyrowan._records import Notice, Records
from pyrowan._styles import v_args
from pyrowan._transformer import Transformer, TransformerChain, merge_transformers
from pyrowan._unparse import unparse
from pyrowan._values import Branch, Discard, Leaf
from pyrowan._views import View
from pyrowan._visitors import Interpreter, Visitor

__version__: str = _VERSION

__all__ = [
    "ApiChange",
    "ApiEntry",
    "Binding",
    "Branch",
    "Discard",
    "Edits",
    "Element",
    "ExtractWarning",
    "Grammar",
    "GrammarError",
    "Interpreter",
    "Leaf",
    "Match",
    "Node",
    "Notice",
    "Pattern",
    "PatternError",
    "Records",
    "Reference",
    "RewriteError",
    "RewriteWarning",
    "Scope",
    "Scopes",
    "Source",
    "Span",
    "Symbol",
    "Token",
    "Transformer",
    "TransformerChain",
    "Tree",
    "View",
    "VisitError",
    "Visitor",
    "api",
    "ast_parse",
    "changes",
    "extract",
    "merge_transformers",
    "nodes",
    "parse",
    "unparse",
    "v_args",
    "view",
]
