"""The command line. It parses, calls and prints."""

import io
import os
import sys
from copy import copy

from typer import Typer

from whydoku.cli.commands import app
from whydoku.cli.output import complain
from whydoku.grid.clock import OutOfTime
from whydoku.grid.errors import PuzzleError

__all__ = ["app", "main"]


def _app_for(words: list[str]) -> Typer:
    """The app with only the command that is asked for, if one is. Typer sets up all that it is given."""
    asked = copy(app)
    named = [command for command in app.registered_commands if [command.name] == words[:1]]
    asked.registered_commands = named or app.registered_commands
    return asked


def main() -> None:
    """Run a command. Whatever goes wrong is one message on standard error, with no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        try:
            _app_for(sys.argv[1:])(prog_name="whydoku")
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
