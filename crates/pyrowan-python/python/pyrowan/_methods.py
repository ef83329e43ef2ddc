"""Finds the `visit_` methods of a user's visitor, transformer or interpreter."""

from pyrowan._styles import METHOD_PREFIX, Method, unwrap_style

_PRIVATE_MODULE_PREFIX = "pyrowan._"


def list_user_attributes(visitor: object) -> list[str]:
    """The attribute names of `visitor`, except those that it inherits from this package.

    `dir` is not used because it takes as long as parsing a small file.
    """
    names = [*vars(visitor)]
    for cls in type(visitor).__mro__[:-1]:
        if not is_package_module(cls.__module__):
            names += vars(cls)
    return names


def find_visit_methods(visitor: object, reserved_name: str = "") -> dict[str, Method]:
    """Map each kind name to the `visit_` method of `visitor` for it.

    `reserved_name` is a method of the base class that has the prefix but names no kind.
    """
    return {
        name.removeprefix(METHOD_PREFIX): method
        for name in list_user_attributes(visitor)
        if name.startswith(METHOD_PREFIX)
        and name != reserved_name
        and callable(method := getattr(visitor, name))
    }


def find_override(visitor: object, name: str) -> Method | None:
    """The method `name` of `visitor`, unless it is missing or is this package's default."""
    method: Method | None = getattr(visitor, name, None)
    if method is None:
        return None
    function, _ = unwrap_style(method)
    return None if is_package_module(getattr(function, "__module__", None) or "") else method


def is_package_module(module_name: str) -> bool:
    """Whether `module_name` is one of this package's private modules."""
    return module_name.startswith(_PRIVATE_MODULE_PREFIX)
