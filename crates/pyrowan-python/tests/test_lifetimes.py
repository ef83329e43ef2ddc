"""Deep trees, exceptions, threads, forks and orphaned nodes cause no crash or leak."""

import ast
import gc
import os
import signal
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import pyrowan

DEPTH = 20_000
DEEP_EXPRESSION = "1" + " + 1" * DEPTH


class FailingVisitor(pyrowan.Visitor):
    def visit_name(self, node):
        raise LookupError


class FailingTransformer(pyrowan.Transformer):
    def visit_name(self, children):
        raise LookupError


def test_tree_lives_exactly_as_long_as_its_nodes():
    tree = pyrowan.parse("".join(["f(", "x)\n"]))
    tree_reference, node = weakref.ref(tree), tree.find_all("name")[1]
    del tree
    gc.collect()
    assert node.parent.text == "f(x)"
    del node
    assert tree_reference() is None


def test_deep_tree_does_not_overflow_a_small_stack():
    class OperationCounter(pyrowan.Visitor):
        count = 0

        def visit_binary_op(self, node):
            self.count += 1

    class SumTransformer(pyrowan.Transformer):
        def visit_number(self, children):
            return 1

        def visit_binary_op(self, children):
            return children[0] + children[2]

    def traverse_deep_tree():
        tree, counter = pyrowan.parse(DEEP_EXPRESSION, rule="expr"), OperationCounter()
        counter.visit(tree)
        counter.visit_topdown(tree)
        assert counter.count == 2 * DEPTH
        assert len(tree.tokens[0].ancestors()) == DEPTH + 2
        assert sum(isinstance(node, ast.BinOp) for node in ast.walk(tree.ast())) == DEPTH
        assert len(pyrowan.Interpreter().visit(tree)) == 3
        branch = pyrowan.Transformer().transform(tree)
        assert branch == pyrowan.parse(
            DEEP_EXPRESSION, rule="expr", transformer=pyrowan.Transformer()
        )
        return SumTransformer().transform(branch)

    original_stack_size = threading.stack_size(1 << 20)
    try:
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(traverse_deep_tree).result() == DEPTH + 1
    finally:
        threading.stack_size(original_stack_size)


def test_nothing_leaks_when_callbacks_raise():
    source = "".join(["def f(a):\n", "    return [1, a.b]  # c\n"])

    def run_failing_callbacks():
        tree = pyrowan.parse(source)
        assert tree.ast().body and tree.tokens and tree.comments
        assert pyrowan.parse(source + "(").errors
        with pytest.raises(LookupError):
            FailingVisitor().visit(tree)
        with pytest.raises(pyrowan.VisitError):
            FailingTransformer().transform(tree)
        with pytest.raises(pyrowan.VisitError):
            pyrowan.parse(source, transformer=FailingTransformer())

    def measure_allocations():
        for _ in range(500):
            run_failing_callbacks()
        gc.collect()
        return sys.getrefcount(source), sys.getallocatedblocks()

    (references_before, blocks_before), (references_after, blocks_after) = (
        measure_allocations(),
        measure_allocations(),
    )
    assert references_after == references_before
    assert blocks_after - blocks_before < 250


@pytest.mark.parametrize(("line_count", "expected_events"), [(200_000, ["ran"]), (300, [])])
def test_only_a_long_parse_releases_the_gil(line_count, expected_events):
    source, started, events = "x = 1\n" * line_count, threading.Event(), []

    def record_progress():
        started.wait()
        events.append("ran")

    # With this interval, the other thread runs only if this one releases the GIL.
    interval, thread = sys.getswitchinterval(), threading.Thread(target=record_progress)
    sys.setswitchinterval(1000)
    try:
        thread.start()
        started.set()
        for _ in range(100):
            if not events:
                pyrowan.parse(source)
        assert events == expected_events
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_threads_share_a_tree():
    tree = pyrowan.parse("é = f(x)\n" * 500)

    def read_tree(_):
        return tree.ok, tree.find_all("call")[-1].parent.start, ast.unparse(tree.ast())

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(read_tree, range(8))) == {(True, 9 * 499, tree.text.strip())}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the system has no fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_fork_succeeds_while_other_threads_parse(tmp_path):
    (tmp_path / "a.py").write_text("def f(): pass\n")
    stop = threading.Event()

    def parse_until_stopped():
        while not stop.is_set():
            pyrowan.parse("x = 1\n" * 1000)
            pyrowan.extract(tmp_path, threads=2)

    with ThreadPoolExecutor(2) as pool:
        futures = [pool.submit(parse_until_stopped) for _ in range(2)]
        try:
            for _ in range(20):
                if (child_pid := os.fork()) == 0:
                    signal.alarm(60)
                    os._exit(41 + len(pyrowan.extract(tmp_path, threads=2)))
                assert os.waitstatus_to_exitcode(os.waitpid(child_pid, 0)[1]) == 42
        finally:
            stop.set()
        for future in futures:
            future.result()
