"""The classes of `Tree.ast()`, by name: `nodes.Print`, `nodes.TemplateStr`, `nodes.Call`.

Each is the standard library's if the running interpreter has it, and is otherwise defined here. A
node that needs a field which the interpreter's class lacks, such as `type_params` before 3.12,
is an instance of a subclass from `extended`.
"""

import ast
from typing import Any

from pyrowan._pyrowan import list_ast_classes

_POSITION_ATTRIBUTES = ("lineno", "col_offset", "end_lineno", "end_col_offset")
_EXPRESSION_CLASSES = {"Repr", "TemplateStr", "Interpolation"}
_TYPE_PARAMETER_CLASSES = {"TypeVar", "ParamSpec", "TypeVarTuple"}

_classes: dict[str, type[Any]] = {}


class extended:
    """Subclasses of the standard library's classes, with the fields that those lack."""


def __getattr__(name: str) -> type[Any]:
    if name not in _classes:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _classes[name]


def __dir__() -> list[str]:
    return ["extended", *_classes]


def _create_subclass(qualname: str, bases: tuple[type[Any], ...], fields: list[str]) -> type[Any]:
    base = bases[0]
    added_fields = fields[len(base._fields) :]
    added_types = dict.fromkeys(added_fields, object | None)
    namespace = {
        "__module__": __name__,
        "__qualname__": qualname,
        "__match_args__": tuple(fields),
        "_fields": tuple(fields),
        "_field_types": getattr(base, "_field_types", {}) | added_types,
        **dict.fromkeys(added_fields),
    }
    return type(qualname.rpartition(".")[2], bases, namespace)


def _get_base_classes(class_name: str) -> tuple[type[Any], ...]:
    if class_name == "Invalid":
        return ast.stmt, ast.expr, ast.pattern
    if class_name in _TYPE_PARAMETER_CLASSES:
        return (_classes["type_param"],)
    return (ast.expr if class_name in _EXPRESSION_CLASSES else ast.stmt,)


def _define_classes() -> None:
    namespace = {"__module__": __name__, "_attributes": _POSITION_ATTRIBUTES}
    _classes["type_param"] = vars(ast).get("type_param", type("type_param", (ast.AST,), namespace))
    for name, fields in list_ast_classes():
        cls = vars(ast).get(name) or _create_subclass(name, _get_base_classes(name), fields)
        _classes[name] = cls
        if len(cls._fields) < len(fields):
            setattr(extended, name, _create_subclass(f"extended.{name}", (cls,), fields))


# A class, the initial `__dict__` of its instances, and its field count.
_ClassTemplate = tuple[type[Any], dict[str, object], int]


def _create_key_sharing_dict(items: dict[str, object]) -> dict[str, object]:
    """A `dict` equal to `items` whose copies share its keys, and so take under half the memory.

    CPython creates those only for instances of ordinary classes (PEP 412). Each new instance gets
    one spare slot fewer than the previous one, from about 30.
    """
    owner_class = type("DictOwner", (), {})
    for _ in range(32):
        owner = owner_class()
        for key, value in items.items():
            setattr(owner, key, value)
    instance_dict: dict[str, object] = vars(owner)
    return instance_dict.copy()


def _build_class_templates() -> list[tuple[_ClassTemplate, _ClassTemplate | None, object]]:
    """For each of `list_ast_classes()`: its template, its extended template and its singleton."""
    singletons = {name: _classes[name]() for name, fields in list_ast_classes() if not fields}

    def build_template(cls: type[Any]) -> _ClassTemplate:
        keys = cls._fields + cls._attributes
        defaults = {key: singletons["Load"] if key == "ctx" else None for key in keys}
        return cls, _create_key_sharing_dict(defaults), len(cls._fields)

    extended_templates = {
        name: build_template(cls) for name, cls in vars(extended).items() if name in _classes
    }
    return [
        (build_template(_classes[name]), extended_templates.get(name), singletons.get(name))
        for name, _ in list_ast_classes()
    ]


_define_classes()
