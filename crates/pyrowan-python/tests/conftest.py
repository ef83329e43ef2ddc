import pytest

import pyrowan

CALCULATOR_GRAMMAR = """\
~sum:
    | product
    | left=sum '+' right=product -> add
    | left=sum '-' right=product -> subtract
~product: factor | left=product '*' right=factor -> multiply
~factor: NUMBER -> number | '(' inner=sum ')' -> group
"""


def pytest_addoption(parser):
    parser.addoption("--require-spark", action="store_true", help="fail where Spark is missing")


@pytest.fixture(scope="session")
def calculator():
    return pyrowan.Grammar(CALCULATOR_GRAMMAR)


@pytest.fixture(params=["on a tree", "during the parse"])
def transform(request):
    def run_transformer(transformer, source, **options):
        if request.param == "on a tree":
            return transformer.transform(pyrowan.parse(source, **options))
        return pyrowan.parse(source, transformer=transformer, **options)

    return run_transformer
