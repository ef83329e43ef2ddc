import pytest

import pyrowan


def write_package(directory, source):
    (directory / "shop").mkdir(parents=True)
    (directory / "shop" / "__init__.py").write_text("from ._cart import *\n")
    (directory / "shop" / "_cart.py").write_text(source)
    return directory


def test_api_lists_reexported_names(tmp_path):
    entries = pyrowan.api(write_package(tmp_path, "def total(items): ...\ndef _sum(): ...\n"))
    assert [(entry.name, entry.kind, entry.target) for entry in entries][1:] == [
        ("shop.total", "function", "shop._cart.total")
    ]


def test_api_of_two_releases_lists_the_changes(tmp_path):
    old = write_package(tmp_path / "old", "def total(items): ...\n")
    new = write_package(tmp_path / "new", "def count(items): ...\n")
    changes = {change.name: change.is_breaking for change in pyrowan.api(old, new)}
    assert changes == {"shop.total": True, "shop.count": False}


def test_incomplete_package_is_reported(tmp_path):
    with pytest.raises(FileNotFoundError):
        pyrowan.api(tmp_path / "missing")
    with pytest.raises(ValueError, match="has no Python module"):
        pyrowan.api(tmp_path)
    with pytest.warns(pyrowan.ExtractWarning, match="_cart.py.* syntax error"):
        pyrowan.api(write_package(tmp_path, "x = = 1\n"))
