"""The command line. It parses, calls and prints."""

import io
import os
import sys
from functools import partial
from typing import Any

from whydoku.cli import jobs
from whydoku.cli.batch import Batch, finish
from whydoku.cli.output import Pages, complain
from whydoku.deductions.engine.registry import Choice
from whydoku.formats import Options
from whydoku.grid.clock import OutOfTime
from whydoku.grid.errors import PuzzleError


def __getattr__(name: str) -> Any:
    if name != "app":
        raise AttributeError(f"module 'whydoku.cli' has no attribute {name!r}")
    from whydoku.cli.commands import app

    return app


def _run(words: list[str]) -> None:
    match words:
        case ["hint", source, *flags] if not source.startswith("-") and flags in ([], ["--json"]):
            # There is nothing to parse, and importing Typer takes as long as the hint does.
            pages = Pages(as_json=bool(flags))
            job = partial(jobs.hint, wants=jobs.Wants.of(pages), know=[], saved=None, choice=Choice())
            finish(Batch(source, Options(), None, None).outcomes(job), pages)
        case _:
            from whydoku.cli.commands import app_for

            app_for(words)(prog_name="whydoku")


def main() -> None:
    """Run a command. Whatever goes wrong is one message on standard error, with no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        try:
            _run(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again while closing the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except OutOfTime:
        complain("time ran out")
        sys.exit(1)
    except (PuzzleError, OSError) as error:
        complain(str(error))
        sys.exit(2)
