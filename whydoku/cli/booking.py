"""The command that binds a booklet."""

from pathlib import Path
from typing import Annotated

from typer import Option

from whydoku.cli import options as o
from whydoku.cli.batch import Batch, Outcome, finish
from whydoku.cli.output import Pages
from whydoku.grid.errors import PuzzleError
from whydoku.grid.puzzle import Puzzle


def book(
    batch: Batch,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="Write .pdf or .html.")],
    title: Annotated[str, Option(help="The booklet's title.")] = "",
    per_page: Annotated[
        int | None, Option(min=1, max=6, help="Puzzles a page; by default, as their size allows.")
    ] = None,
    guides: Annotated[bool, Option("--guides", help="Add a guide to each puzzle.")] = False,
    paper: o.Paper = "a4",
) -> None:
    """Bind puzzles into a booklet: the rules, the puzzles by difficulty, nudges and solutions."""
    from whydoku.explain.booklet import MOST_PUZZLES, Entry, booklet, entry_for

    pages, entries = Pages(output, paper), list[Entry]()

    def add(puzzle: Puzzle) -> Outcome:
        try:
            entries.append(entry_for(puzzle))
        except PuzzleError as unfit:
            return Outcome(False, notes=(str(unfit),))
        return Outcome(True)

    if (batch.count() or 0) > MOST_PUZZLES:
        raise PuzzleError(f"{batch.source}: a booklet holds at most {MOST_PUZZLES} puzzles")
    outcomes = list(batch.outcomes(add, label="Solving"))
    if entries:
        pages.add(booklet(entries, title, per_page or 0, guides=guides))
    finish(outcomes, pages)
