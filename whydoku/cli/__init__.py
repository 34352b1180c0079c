"""The command line. It parses, calls and prints."""

import io
import os
import sys

from whydoku.cli.commands import app
from whydoku.cli.output import complain
from whydoku.grid.clock import OutOfTime
from whydoku.grid.errors import PuzzleError

__all__ = ["app", "main"]


def main() -> None:
    """Run a command. Whatever goes wrong is one message on standard error, with no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        try:
            app(prog_name="whydoku")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again while closing the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OutOfTime:
        complain("time ran out")
        sys.exit(1)
    except (PuzzleError, OSError) as error:
        complain(str(error))
        sys.exit(2)
