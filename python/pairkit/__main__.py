"""The `pairkit` command, also run by `python -m pairkit`."""

import signal
import sys

from ._native import run_command


def main() -> int:
    """Run the command on `sys.argv`, and return its exit status."""
    # Python's handler would only act once the command had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["pairkit", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
