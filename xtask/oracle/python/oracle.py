"""Tells the conformance tool how the running interpreter parses source code.

Usage: PYTHON oracle.py exec|eval|single|compile|symtable

Runs on 2.7 and on 3.6 to 3.15. It writes one line with its version, such as "3.15", and
then answers requests until its input ends. A length is four bytes, little-endian.

    request: length, source bytes
    reply:   status byte, length, UTF-8 payload

    A  Accepted. The payload is a one-line dump: with positions on 3.15, without them
       and in pyrowan's nodes on 2.7. It is empty on other versions. The modes
       "compile" and "symtable" give the payloads of compiler_modes.py.
    R  Rejected. The payload is "LINE:message", with line 0 if the error names none.
    L  The interpreter ran out of recursion depth or memory. The payload is empty.
    C  The compiler crashed, with a SystemError or a fatal signal. The payload describes
       the crash. Only the modes "compile" and "symtable" give this status.
"""

import ast
import contextlib
import os
import signal
import struct
import subprocess
import sys
import threading
import warnings

import compiler_modes

VERSION = sys.version_info[:2]
LENGTH = struct.Struct("<I")

# Enough for chains of tens of thousands of operators. Dumping takes time quadratic in
# the depth, so anything deeper is better reported as a limit.
DUMP_RECURSION_LIMIT = 100000
STACK_BYTES = 256 << 20

# RecursionError is a RuntimeError, which is what 2.7 raises instead.
LIMIT_ERRORS = (MemoryError, RuntimeError)

COMPILER_MODES = ("compile", "symtable")
CRASH_SIGNALS = (signal.SIGABRT, signal.SIGSEGV)
# Set in the process that answers the requests of a compiler mode.
WORKER_VARIABLE = "PYROWAN_ORACLE_WORKER"


def main():
    # type: () -> int
    if sys.argv[1:] not in (["exec"], ["eval"], ["single"], ["compile"], ["symtable"]):
        sys.stderr.write(__doc__)
        return 2
    mode = sys.argv[1]
    sys.dont_write_bytecode = True
    warnings.simplefilter("ignore")
    is_worker = WORKER_VARIABLE in os.environ
    if not is_worker:
        os.write(sys.stdout.fileno(), "{}.{}\n".format(*VERSION).encode("ascii"))
        if mode in COMPILER_MODES:
            return supervise_worker()

    # Only a new thread can choose the size of its stack.
    finished = []  # type: list[bool]
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=lambda: finished.append(serve_requests(mode)))
    thread.daemon = True
    thread.start()
    thread.join()
    return 0 if finished == [True] else 1


def supervise_worker():
    # type: () -> int
    """Runs this script in a subprocess, and restarts it after a request crashes it."""
    os.environ[WORKER_VARIABLE] = "1"
    while True:
        exit_status = subprocess.call([sys.executable] + sys.argv)
        if -exit_status not in CRASH_SIGNALS:
            return exit_status
        payload = "signal {}".format(-exit_status).encode("ascii")
        os.write(sys.stdout.fileno(), b"C" + LENGTH.pack(len(payload)) + payload)


def read_input(byte_count):
    # type: (int) -> bytes
    """Reads without a buffer, so that a crash loses none of the later requests."""
    chunks = []
    while byte_count:
        chunk = os.read(sys.stdin.fileno(), byte_count)
        if not chunk:
            break
        chunks.append(chunk)
        byte_count -= len(chunk)
    return b"".join(chunks)


def serve_requests(mode):
    # type: (str) -> bool
    """Answers requests, and returns whether the input ended between two of them."""
    replies = os.fdopen(sys.stdout.fileno(), "wb")
    while True:
        replies.flush()
        header = read_input(LENGTH.size)
        if len(header) < LENGTH.size:
            return not header
        (length,) = LENGTH.unpack(header)
        source = read_input(length)
        if len(source) < length:
            return False
        status, payload = evaluate_request(source, mode)
        replies.write(status + LENGTH.pack(len(payload)) + payload)


def evaluate_request(source, mode):
    # type: (bytes, str) -> tuple[bytes, bytes]
    try:
        if mode == "compile":
            return b"A", compiler_modes.compile_source(source)
        if mode == "symtable":
            return b"A", compiler_modes.describe_scopes(source)
        tree = ast.parse(source, mode=mode)
    except LIMIT_ERRORS:
        return b"L", b""
    # Null bytes, bad escapes and odd codecs raise other errors than SyntaxError.
    except Exception as error:  # noqa: BLE001
        if mode in COMPILER_MODES and isinstance(error, SystemError):
            return b"C", "SystemError: {}".format(error).encode("utf-8")
        return b"R", describe_error(error)
    if VERSION not in ((2, 7), (3, 15)):
        return b"A", b""
    try:
        with raised_limits():
            return b"A", dump(tree, source)
    except LIMIT_ERRORS:
        return b"L", b""


def describe_error(error):
    # type: (Exception) -> bytes
    line = getattr(error, "lineno", None) or 0
    text = "{}:{}".format(max(line, 0), getattr(error, "msg", None) or error)
    if isinstance(text, bytes):
        return text.decode("utf-8", "replace").encode("utf-8")
    return text.encode("utf-8", "backslashreplace")


def dump(tree, source):
    # type: (ast.AST, bytes) -> bytes
    if VERSION == (2, 7):
        # It needs modules that Python 3 has dropped.
        import python2

        return python2.dump(tree, source)
    return ast.dump(tree, include_attributes=True).encode("utf-8")


@contextlib.contextmanager
def raised_limits():
    """Lifts the limits for a dump alone, since they also decide what parses."""
    depth = sys.getrecursionlimit()
    digits = sys.get_int_max_str_digits() if VERSION >= (3, 11) else None
    sys.setrecursionlimit(DUMP_RECURSION_LIMIT)
    if digits is not None:
        sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.setrecursionlimit(depth)
        if digits is not None:
            sys.set_int_max_str_digits(digits)


if __name__ == "__main__":
    sys.exit(main())
