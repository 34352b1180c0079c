"""What reading takes and gives."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from whydoku.grid.errors import PuzzleError

if TYPE_CHECKING:
    from whydoku.grid.puzzle import Puzzle

Data = dict[str, Any]
PICTURES = ("givens", "given_shading", "islands", "solution", "solution_shading")


def names(given: str | Iterable[str] | None) -> tuple[str, ...]:
    """Names given in one text or in several, parted by commas or spaces."""
    texts = [given] if isinstance(given, str) else given or ()
    return tuple(name for text in texts for name in text.replace(",", " ").split())


class Options(NamedTuple):
    """What the reader is told, for sources that cannot say it themselves."""

    rules: tuple[str, ...] = ()
    digits: str | None = None
    ignore_unknown: bool = False
    added: Data | None = None
    """More `own_rules` and `layers`."""

    def adding(self, *sources: "str | PathLike[str] | Mapping[str, Any]") -> "Options":
        """These options, with the rules and layers of some files."""
        if not sources:
            return self
        from whydoku.formats.added import read_added

        return self._replace(added=read_added(*sources))

    def applied_to(self, data: Data) -> Data:
        """`data` with these rules added and this digit range set."""
        if self.added:
            from whydoku.formats.added import with_added

            data = with_added(data, self.added)
        if self.digits:
            data = {**data, "digits": self.digits}
        rules = data.get("rules", ["sudoku"])
        if isinstance(rules, str):
            rules = list(names(rules))
        if self.rules and isinstance(rules, list):
            present = {str(rule).lower() for rule in rules}
            added = dict.fromkeys(rule.strip().lower() for rule in self.rules)
            data = {**data, "rules": rules + [rule for rule in added if rule and rule not in present]}
        return data

    @property
    def from_zero(self) -> bool:
        return self.digits is not None and self.digits.strip().startswith("0")


class Entry(NamedTuple):
    """One puzzle of a source, or the reason that it could not be read."""

    place: str
    """Where it came from, such as "puzzles.jsonl line 3". Empty for a puzzle given as text."""
    data: Data
    error: PuzzleError | None = None
    """Its message already starts with the place."""
    notes: tuple[str, ...] = ()
    """For the user: what was understood, what was ignored, flags worth trying."""
    guessed: bool = False
    """It came from a puzzle site, whose format may leave rules to the text and the drawings."""
    unread: tuple[str, ...] = ()
    """The sentences of the rules text that were not understood."""
    progress: tuple[str, ...] = ()
    corner_marks: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """With `progress`, what a player had written in: see `Puzzle`."""
    unexplained: tuple[Data, ...] = ()
    """For each look of drawing that was left out, an entry of `own_rules` that lacks only its meaning."""

    def puzzle(self) -> "Puzzle":
        """The checked puzzle, or a PuzzleError that names the place."""
        from whydoku.formats.building import build

        if self.error:
            raise self.error
        try:
            puzzle = build(self.data)
        except PuzzleError as error:
            raise self.refusal(error) from None
        if self.progress or self.corner_marks or self.unexplained:
            from dataclasses import replace

            marks = dict(self.corner_marks)
            return replace(puzzle, progress=self.progress, corner_marks=marks, unexplained=self.unexplained)
        return puzzle

    def refusal(self, cause: object) -> PuzzleError:
        """An error that names this entry's place."""
        return PuzzleError(f"{self.place}: {cause}" if self.place else str(cause))
