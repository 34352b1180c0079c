"""The commands."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from whydoku import __version__
from whydoku.cli import jobs
from whydoku.cli import options as o
from whydoku.cli.batch import Batch, as_json, finish
from whydoku.cli.output import Pages, print_json, working
from whydoku.grid import clock
from whydoku.grid.errors import PuzzleError, unknown

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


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


@app.command()
def solve(
    puzzle: o.Source,
    detail: o.Detail = "normal",
    json: o.Json = False,
    output: o.Output = None,
    paper: o.Paper = "a4",
    timeout: o.Timeout = None,
    only: o.Only = None,
    without: o.Without = None,
    assume_unique: o.AssumeUnique = False,
    rules: o.Rules = None,
    digits: o.Digits = None,
    ignore_unknown: o.IgnoreUnknown = False,
    plugin: o.Plugins = None,
) -> None:
    """Print a step-by-step walkthrough."""
    detail = _one_of("detail", detail, ("brief", "normal", "full"))
    pages, batch = (
        Pages(output, paper),
        Batch(puzzle, o.reading(rules, digits, ignore_unknown), plugin, timeout),
    )
    wants, choice = jobs.Wants(json, bool(output) or not json), o.choice(only, without, assume_unique)
    job = partial(jobs.solve, wants=wants, choice=choice, detail=detail)
    finish(batch.outcomes(job), as_json(json), pages)


@app.command()
def hint(
    puzzle: o.Source,
    know: Annotated[
        list[str] | None, Option(metavar="FACTS", help="What you know, such as 'r1c1=5 r1c2!=3 r2c2=water'.")
    ] = None,
    state: Annotated[Path | None, Option(metavar="FILE", help="Your grid of digits or pencil marks.")] = None,
    level: Annotated[
        int, Option(min=1, max=4, help="1 where to look, 2 which idea, 3 the reasoning, 4 the move.")
    ] = 4,
    every: Annotated[bool, Option("--all", help="List the moves on offer.")] = False,
    why: Annotated[
        str | None, Option(metavar="CELL|FACT", help="The route to r4c5, or to 'r4c5!=3'.")
    ] = None,
    json: o.Json = False,
    output: o.Output = None,
    paper: o.Paper = "a4",
    timeout: o.Timeout = None,
    only: o.Only = None,
    without: o.Without = None,
    assume_unique: o.AssumeUnique = False,
    rules: o.Rules = None,
    digits: o.Digits = None,
    ignore_unknown: o.IgnoreUnknown = False,
    plugin: o.Plugins = None,
) -> None:
    """Give the easiest next move from your position, or name your mistake."""
    pages, batch = (
        Pages(output, paper),
        Batch(puzzle, o.reading(rules, digits, ignore_unknown), plugin, timeout),
    )
    job = partial(
        jobs.hint,
        wants=jobs.Wants(json, bool(output) or not json),
        know=know or [],
        saved=jobs.position_text(state),
        choice=o.choice(only, without, assume_unique),
        level=level,
        every=every,
        why=why,
    )
    finish(batch.outcomes(job), as_json(json), pages)


@app.command()
def grade(
    puzzle: o.Source,
    json: o.Json = False,
    csv: Annotated[bool, Option("--csv", help="Print a CSV table.")] = False,
    processes: o.Jobs = 0,
    timeout: o.Timeout = None,
    rules: o.Rules = None,
    digits: o.Digits = None,
    ignore_unknown: o.IgnoreUnknown = False,
    plugin: o.Plugins = None,
) -> None:
    """Say how hard a puzzle is, or each puzzle of a collection."""
    from whydoku.cli.tables import GradeLines

    if json and csv:
        raise PuzzleError("choose one of --json and --csv")
    batch = Batch(puzzle, o.reading(rules, digits, ignore_unknown), plugin, timeout)
    emit = print_json if json else GradeLines(csv) if csv or batch.many else None
    job = partial(jobs.grade, wants=jobs.Wants(bool(emit), not emit, not batch.many))
    finish(batch.outcomes(job, processes, "Grading"), emit, Pages())


@app.command()
def check(
    puzzle: o.Source,
    json: o.Json = False,
    timeout: o.Timeout = None,
    rules: o.Rules = None,
    digits: o.Digits = None,
    ignore_unknown: o.IgnoreUnknown = False,
    plugin: o.Plugins = None,
) -> None:
    """Count the solutions, and say what is wrong if there is not just one."""
    batch = Batch(puzzle, o.reading(rules, digits, ignore_unknown), plugin, timeout)
    job = partial(jobs.check, wants=jobs.Wants(json, not json))
    finish(batch.outcomes(job), as_json(json), Pages())


@app.command()
def audit(
    puzzle: o.Source,
    walkthrough: Annotated[
        Path | None, Argument(metavar="[WALKTHROUGH.json]", help="As `solve --json` wrote it.")
    ] = None,
    json: o.Json = False,
    timeout: o.Timeout = None,
    only: o.Only = None,
    without: o.Without = None,
    assume_unique: o.AssumeUnique = False,
    rules: o.Rules = None,
    digits: o.Digits = None,
    ignore_unknown: o.IgnoreUnknown = False,
    plugin: o.Plugins = None,
) -> None:
    """Prove each step of a saved walkthrough, or of the puzzle's own."""
    batch = Batch(puzzle, o.reading(rules, digits, ignore_unknown), plugin, timeout)
    saved = jobs.saved_walkthroughs(walkthrough) if walkthrough else None
    choice = o.choice(only, without, assume_unique)
    job = partial(jobs.audit, wants=jobs.Wants(json, not json), saved=saved, choice=choice)
    finish(batch.outcomes(job), as_json(json), Pages())


@app.command()
def convert(
    puzzle: o.Source,
    to: Annotated[str, Option(metavar="FORM", help="toml, json, f-puzzles, sudokupad or puzz.link.")] = "",
    json: o.Json = False,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write it here.")] = None,
    timeout: o.Timeout = None,
    rules: o.Rules = None,
    digits: o.Digits = None,
    ignore_unknown: o.IgnoreUnknown = False,
    plugin: o.Plugins = None,
) -> None:
    """Write the puzzle file, or a link to play the puzzle. A collection becomes JSON Lines."""
    from whydoku.cli.saving import Lines
    from whydoku.formats import SITES

    batch = Batch(puzzle, o.reading(rules, digits, ignore_unknown), plugin, timeout)
    as_data = json or batch.many or (output is not None and output.suffix in (".json", ".jsonl"))
    to = {"fpuzzles": "f-puzzles", "puzzlink": "puzz.link"}.get(to, to) or ("json" if as_data else "toml")
    to = _one_of("form", to, ("toml", "json", *SITES))
    if to == "toml" and (batch.many or json):
        raise PuzzleError("--to toml: a TOML file holds one puzzle, and is not JSON")
    lines = Lines(output, errors=json)
    finish(batch.outcomes(partial(jobs.convert, to=to)), lines.put, lines)


@app.command()
def generate(
    ruleset: Annotated[str, Argument(help="assassins, xv-nurikabe, killer, sudoku or nurikabe.")],
    seed: Annotated[int, Option(help="The same seed gives the same puzzle.")] = 1,
    size: Annotated[int | None, Option(help="The side of the grid.")] = None,
    band: Annotated[str | None, Option(help="How hard, as `grade` names it.")] = None,
    needs: Annotated[
        str | None, Option(metavar="TECHNIQUE", help="A technique that it must call for.")
    ] = None,
    json: o.Json = False,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write it here.")] = None,
    timeout: o.Timeout = 600,
    plugin: o.Plugins = None,
) -> None:
    """Set a new puzzle, proved unique, with its answers."""
    from whydoku.cli.saving import Lines

    o.load_plugins(plugin)
    as_data = json or (output is not None and output.suffix in (".json", ".jsonl"))
    lines = Lines(output, errors=json)
    asked = {"size": size, "band": band, "needs": needs, "timeout": timeout}
    finish(jobs.generate(ruleset, seed, "json" if as_data else "toml", **asked), lines.put, lines)


@app.command()
def teach(
    topic: Annotated[
        str | None, Argument(help="A ruleset, a technique or a puzzle. Leave out for a list.")
    ] = None,
    output: o.Output = None,
    paper: o.Paper = "a4",
    timeout: o.Timeout = None,
    rules: o.Rules = None,
    digits: o.Digits = None,
    ignore_unknown: o.IgnoreUnknown = False,
    plugin: o.Plugins = None,
) -> None:
    """Give a lesson on a ruleset, a technique, or what one puzzle needs."""
    from whydoku.explain import lessons

    o.load_plugins(plugin)
    pages = Pages(output, paper)
    with working("Preparing the lesson"), clock.limit(timeout):
        document = (
            lessons.lesson(topic, o.reading(rules, digits, ignore_unknown)) if topic else lessons.topics()
        )
    pages.add(document)
    pages.close()


def _listing(json: bool, rows: list[dict[str, Any]], document: Callable[..., Any]) -> None:
    if not json:
        Pages().add(document(rows))
    for row in rows if json else ():
        print_json(row)


@app.command()
def techniques(json: o.Json = False, plugin: o.Plugins = None) -> None:
    """List the techniques, easiest first."""
    from whydoku.explain import catalogue

    o.load_plugins(plugin)
    _listing(json, catalogue.techniques(), catalogue.techniques_document)


@app.command()
def examples(json: o.Json = False) -> None:
    """List the bundled puzzles."""
    from whydoku.explain import catalogue

    _listing(json, catalogue.examples(), catalogue.examples_document)
