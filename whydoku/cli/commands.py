"""The commands."""

from collections.abc import Callable, Collection
from copy import copy
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from whydoku import __version__
from whydoku.cli import booking, jobs, playing
from whydoku.cli import options as o
from whydoku.cli.batch import Batch, finish
from whydoku.cli.jobs import Wants
from whydoku.cli.output import Pages, working
from whydoku.deductions.engine.registry import Choice
from whydoku.formats import Options
from whydoku.grid import clock
from whydoku.grid.errors import PuzzleError, unknown

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def app_for(words: list[str]) -> typer.Typer:
    """The app with only the command that is asked for, if one is. Typer sets up all that it is given."""
    asked = copy(app)
    named = [command for command in app.registered_commands if [command.name] == words[:1]]
    asked.registered_commands = named or app.registered_commands
    return asked


def _batch(puzzle: o.Source, reading: Options, timeout: o.Timeout = None, plugin: o.Plugins = None) -> Batch:
    return Batch(puzzle, reading, plugin, timeout)


def _pages(json: o.Json = False, output: o.Output = None, paper: o.Paper = "a4") -> Pages:
    return Pages(output, paper, as_json=json)


def _command(function: Callable[..., None]) -> None:
    """Declare a command. A `Choice` may name plug-ins' techniques, so it comes after the `Batch`."""
    makers: dict[type, Any] = {
        Batch: _batch,
        Pages: _pages,
        Options: o.reading,
        Choice: o.choice,
        o.Trial: o.trial,
    }
    app.command(function.__name__, help=function.__doc__)(o.gathering(function, makers))


def _one_of(what: str, word: str, allowed: Collection[str]) -> str:
    if word.lower() not in allowed:
        raise unknown(what, word, allowed)
    return word.lower()


def _version(asked: bool) -> None:
    if asked:
        print(f"whydoku {__version__}")
        raise typer.Exit


@app.callback()
def _whydoku(
    version: Annotated[bool, Option("--version", callback=_version, help="Print the version.")] = False,
) -> None:
    """Solve logic puzzles as a person would, and say why. Try: whydoku solve assassins"""


@_command
def solve(
    pages: Pages,
    batch: Batch,
    choice: Choice,
    trial: o.Trial,
    detail: o.Detail = "normal",
    processes: o.Jobs = 1,
) -> None:
    """Print a step-by-step walkthrough."""
    detail = _one_of("detail", detail, ("brief", "normal", "full"))
    processes = 1 if pages.path else processes  # a file is bound from documents, which stay in their process
    job = partial(jobs.solve, wants=Wants.of(pages, processes), trial=trial, choice=choice, detail=detail)
    finish(batch.outcomes(job, processes), pages)


@_command
def hint(
    pages: Pages,
    batch: Batch,
    choice: Choice,
    know: Annotated[
        list[str] | None, Option(metavar="FACTS", help="What you know, such as 'r1c1=5 r1c2!=3 r2c2=water'.")
    ] = None,
    state: Annotated[
        str | None, Option(metavar="FILE|GRID", help="Your grid of digits or pencil marks.")
    ] = None,
    level: Annotated[
        int, Option(min=1, max=4, help="1 where to look, 2 which idea, 3 the reasoning, 4 the move.")
    ] = 4,
    every: Annotated[bool, Option("--all", help="List the moves on offer.")] = False,
    why: Annotated[
        str | None, Option(metavar="CELL|FACT", help="The route to r4c5, or to 'r4c5!=3'.")
    ] = None,
) -> None:
    """Give the easiest next move from your position, or name your mistake."""
    asked: dict[str, Any] = {"choice": choice, "level": level, "every": every, "why": why}
    job = partial(jobs.hint, wants=Wants.of(pages), know=know or [], saved=jobs.position_text(state), **asked)
    finish(batch.outcomes(job), pages)


_command(playing.play)
_command(booking.book)


@_command
def grade(
    batch: Batch,
    trial: o.Trial,
    json: o.Json = False,
    csv: Annotated[bool, Option("--csv", help="Print a CSV table.")] = False,
    processes: o.Jobs = 0,
) -> None:
    """Say how hard a puzzle is, or each puzzle of a collection."""
    from whydoku.cli.tables import GradeLines

    if json and csv:
        raise PuzzleError("choose one of --json and --csv")
    as_data = json or csv or batch.many
    pages = GradeLines(csv) if as_data and not json else Pages(as_json=json)
    job = partial(jobs.grade, wants=Wants(as_data, not as_data, not batch.many), trial=trial)
    finish(batch.outcomes(job, processes, "Grading"), pages)


@_command
def check(
    pages: Pages,
    batch: Batch,
    trial: o.Trial,
    count: Annotated[int | None, Option(metavar="N", min=1, help="Count the solutions, up to N.")] = None,
    candidates: Annotated[bool, Option("--candidates", help="The digits that some solution has.")] = False,
    redundant: Annotated[
        bool, Option("--redundant", help="The clues and givens that could each go.")
    ] = False,
    processes: o.Jobs = 1,
) -> None:
    """Count the solutions, and say what is wrong if there is not just one."""
    processes = 1 if pages.path else processes
    asked: dict[str, Any] = {"count": count, "candidates": candidates, "redundant": redundant}
    job = partial(jobs.check, wants=Wants.of(pages, processes), trial=trial, **asked)
    finish(batch.outcomes(job, processes), pages)


@_command
def audit(
    batch: Batch,
    choice: Choice,
    walkthrough: Annotated[
        Path | None, Argument(metavar="[WALKTHROUGH.json]", help="As `solve --json` wrote it.")
    ] = None,
    json: o.Json = False,
    processes: o.Jobs = 1,
) -> None:
    """Prove each step of a saved walkthrough, or of the puzzle's own."""
    pages = Pages(as_json=json)
    saved = chain(jobs.saved_walkthroughs(walkthrough), repeat(None)) if walkthrough else repeat(choice)
    each = (partial(jobs.audit, wants=Wants.of(pages, processes), saved=data) for data in saved)
    finish(batch.outcomes(each, processes), pages)


@_command
def convert(
    batch: Batch,
    to: Annotated[str, Option(metavar="FORM", help="toml, json, f-puzzles, sudokupad or puzz.link.")] = "",
    json: o.Json = False,
    output: o.Saved = None,
    paper: o.Paper = "a4",
) -> None:
    """Write the puzzle file, a link to play it, or its picture. A collection becomes JSON Lines."""
    from whydoku.cli.saving import Lines, is_picture
    from whydoku.explain.converting import form_named

    if is_picture(output) and not to:
        finish(batch.outcomes(partial(jobs.convert, to="picture")), Pages(output, paper))
    lines = Lines(output, errors=json)
    usual = "json" if lines.as_json or batch.many else "toml"
    to = form_named(to or usual)
    if to == "toml" and (batch.many or json):
        raise PuzzleError("--to toml: a TOML file holds one puzzle, and is not JSON")
    finish(batch.outcomes(partial(jobs.convert, to=to)), lines)


@_command
def generate(
    reading: Options,
    ruleset: Annotated[str, Argument(help="assassins, xv-nurikabe, killer, sudoku, nurikabe or fog.")] = "",
    like: Annotated[
        str | None, Option(metavar="PUZZLE", help="In place of a ruleset: use the rules of this puzzle.")
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same puzzle.")] = 1,
    count: Annotated[int, Option(metavar="N", min=1, help="So many, from this seed upward.")] = 1,
    size: Annotated[int | None, Option(help="The side of the grid.")] = None,
    band: Annotated[str | None, Option(help="How hard, as `grade` names it.")] = None,
    needs: Annotated[
        str | None, Option(metavar="TECHNIQUE", help="A technique that it must call for.")
    ] = None,
    json: o.Json = False,
    output: o.Saved = None,
    paper: o.Paper = "a4",
    timeout: o.Timeout = 600,
    plugin: o.Plugins = None,
) -> None:
    """Set a new puzzle, proved unique, with its answers."""
    from whydoku.cli.saving import Lines, is_picture

    o.load_plugins(plugin)
    lines = Pages(output, paper) if is_picture(output) else Lines(output, errors=json)
    if count > 1 and output and output.suffix.lower() == ".toml":
        raise PuzzleError(f"{output}: a TOML file holds one puzzle; with --count write .jsonl")
    to = "picture" if lines.path else "json" if lines.as_json or count > 1 else "toml"
    model = jobs.one_puzzle(like, reading) if like else None
    if not model and reading != Options():
        raise PuzzleError(
            "--rules, --digits, --with and --ignore-unknown say how to read the puzzle of --like"
        )
    asked = {"size": size, "band": band, "needs": needs, "timeout": timeout, "like": model}
    finish((jobs.generate(ruleset, each, to, **asked) for each in range(seed, seed + count)), lines)


@_command
def teach(
    reading: Options,
    topic: Annotated[
        str | None, Argument(help="A ruleset, a technique or a puzzle. Leave out for a list.")
    ] = None,
    catalogue: Annotated[
        bool, Option("--all", help="Add an example of every technique of the ruleset or the puzzle.")
    ] = False,
    output: o.Output = None,
    paper: o.Paper = "a4",
    timeout: o.Timeout = None,
    plugin: o.Plugins = None,
) -> None:
    """Give a lesson on a ruleset, a technique, or what one puzzle needs."""
    from whydoku.explain import lessons

    o.load_plugins(plugin)
    pages = Pages(output, paper)
    with working("Preparing the lesson"), clock.limit(timeout):
        document = lessons.lesson(topic, reading, catalogue=catalogue) if topic else lessons.topics()
        clock.check()  # a solve that time cut short would pass for one that the techniques cannot finish
    pages.add(document)
    pages.close()


def _listing(json: bool, rows: list[dict[str, Any]], document: Callable[..., Any]) -> None:
    if not json:
        Pages().add(document(rows))
    for row in rows if json else ():
        Pages(as_json=True).put(row)


@_command
def techniques(json: o.Json = False, plugin: o.Plugins = None) -> None:
    """List the techniques, easiest first."""
    from whydoku.explain import catalogue

    o.load_plugins(plugin)
    _listing(json, catalogue.techniques(), catalogue.techniques_document)


@_command
def examples(json: o.Json = False) -> None:
    """List the bundled puzzles."""
    from whydoku.explain import catalogue

    _listing(json, catalogue.examples(), catalogue.examples_document)
