"""The arguments and flags that commands share, and the things that groups of them make."""

from collections.abc import Callable, Iterator, Mapping
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Argument, Option

from whydoku.cli.batch import load_plugins as load_plugins
from whydoku.deductions.engine.registry import Choice, choose
from whydoku.formats import Options
from whydoku.formats.entry import names
from whydoku.grid.puzzle import Puzzle

_READING = "Reading the puzzle"
_SOLVING = "Techniques"


def _many(name: str, metavar: str, text: str, panel: str) -> Any:
    return Option(name, metavar=metavar, help=text, rich_help_panel=panel, show_default=False)


Source = Annotated[
    str,
    Argument(
        metavar="PUZZLE",
        help="A file, - for standard input, an example's name, a one-line Sudoku or a link.",
        show_default=False,
    ),
]
Json = Annotated[bool, Option("--json", help="Print one line of JSON for each puzzle.")]
Timeout = Annotated[float | None, Option(metavar="SECONDS", min=0, help="A time limit for each puzzle.")]
Jobs = Annotated[int, Option("--jobs", "-j", min=0, help="Processes for a collection; 0 for one a core.")]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write .html, .pdf, .md, .svg or .txt.")
]
Saved = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write it here.")]
Paper = Annotated[str, Option(metavar="a4|letter", help="The page size of a PDF.")]
Detail = Annotated[str, Option(metavar="brief|normal|full", help="How much is shown.")]

Rules = Annotated[list[str] | None, _many("--rules", "A,B", "Add these rules.", _READING)]
Digits = Annotated[str | None, _many("--digits", "0-8", "Set the digit range.", _READING)]
IgnoreUnknown = Annotated[
    bool, _many("--ignore-unknown", "", "Go on past parts of a link that are not understood.", _READING)
]
With = Annotated[list[str] | None, _many("--with", "FILE", "Add a file's own rules and layers.", _READING)]
Plugins = Annotated[list[str] | None, _many("--plugin", "FILE", "Load clue kinds or techniques.", _READING)]

Only = Annotated[list[str] | None, _many("--only", "A,B", "Use just these techniques.", _SOLVING)]
Without = Annotated[list[str] | None, _many("--without", "A,B", "Leave these techniques out.", _SOLVING)]
AssumeUnique = Annotated[
    bool, _many("--assume-unique", "", "Allow techniques that assume a single solution.", _SOLVING)
]

_TRYING = "Trying things out"
Know = Annotated[
    list[str] | None, _many("--know", "FACTS", "Take these as given: 'r1c1=5 r1c2!=3'.", _TRYING)
]
WithoutClue = Annotated[
    list[str] | None, _many("--without-clue", "NAME", "Leave out a clue or a given: 'cage r1c1'.", _TRYING)
]


class Trial(NamedTuple):
    """Changes to a puzzle that leave its file alone."""

    know: tuple[str, ...]
    without_clues: tuple[str, ...]

    def of(self, puzzle: Puzzle) -> Puzzle:
        if not any(self):
            return puzzle
        from whydoku.explain.trying import tried

        return tried(puzzle, *self)


def trial(know: Know = None, without_clue: WithoutClue = None) -> Trial:
    return Trial(tuple(know or ()), tuple(without_clue or ()))


def reading(
    rules: Rules = None, digits: Digits = None, ignore_unknown: IgnoreUnknown = False, with_rules: With = None
) -> Options:
    return Options(names(rules), digits, ignore_unknown).adding(*with_rules or ())


def choice(only: Only = None, without: Without = None, assume_unique: AssumeUnique = False) -> Choice:
    return choose(names(only), names(without), assume_unique)


def gathering(command: Callable[..., None], makers: Mapping[Any, Callable[..., Any]]) -> Callable[..., None]:
    """A command in which a parameter whose type has a maker stands for all of that maker's flags."""

    def flags(function: Callable[..., Any]) -> Iterator[Parameter]:
        for each in signature(function).parameters.values():
            maker = makers.get(each.annotation)
            yield from flags(maker) if maker else [each.replace(kind=each.KEYWORD_ONLY)]

    def call(function: Callable[..., Any], given: dict[str, Any]) -> Any:
        wanted = {name: makers.get(each.annotation) for name, each in signature(function).parameters.items()}
        return function(**{name: call(by, given) if by else given[name] for name, by in wanted.items()})

    def run(**given: Any) -> None:
        call(command, given)

    vars(run)["__signature__"] = Signature(list(flags(command)))
    return run
