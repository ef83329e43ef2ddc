"""The `pyrowan` command."""

import signal
import sys

from pyrowan._pyrowan import run_command


def main() -> int:
    """Run the command on `sys.argv`, and return its exit status."""
    # Python's handler only sets a flag, which the native command never checks.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
