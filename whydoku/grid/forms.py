"""The few shapes in which clues state their meaning.

Techniques, the solution check and the prover read forms, so a new clue made of them needs no other code.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import accumulate
from operator import eq, lt
from typing import TYPE_CHECKING, Any

from whydoku.grid.geometry import Board, Cell, Cells, Grid, mask_of
from whydoku.grid.terms import Answer, Layer, Term, digit, value

if TYPE_CHECKING:
    from whydoku.grid.clue import Clue

Advance = Callable[[Any, int, Any], Hashable | None]


class Form:
    """One condition that every solution meets."""

    clue: Clue
    """The clue that states it; set when a view is built."""

    def holds(self, answer: Answer) -> bool:
        """Whether a filled-in grid meets the condition."""
        raise NotImplementedError


class Distinct(Form):
    """No digit repeats in these cells. With a cell for each digit, they are a house."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        self.cells = tuple(cells)

    def holds(self, answer: Answer) -> bool:
        return len({answer[digit(cell)] for cell in self.cells}) == len(self.cells)


class Spread(Form):
    """A condition on where, in the whole grid, a layer takes one of its options."""

    def __init__(self, grid: Grid, layer: Layer, option: str) -> None:
        self.grid, self.layer, self.option = grid, layer, option

    def board(self, answer: Answer) -> Board:
        """The cells that take the option."""
        return mask_of(cell for cell in self.grid.cells if answer[self.layer(cell)] == self.option)


class Connected(Spread):
    """The cells that take the option, if any do, are one area."""

    def holds(self, answer: Answer) -> bool:
        return len(list(self.grid.areas(self.board(answer)))) <= 1


class No2x2(Spread):
    """The option fills no 2x2 block."""

    def holds(self, answer: Answer) -> bool:
        board = self.board(answer)
        pairs = board & board >> 1 & self.grid.not_right
        return not pairs & pairs >> self.grid.width


class Scan(Form):
    """A condition checked by reading some terms in order, keeping a small summary of those read.

    `advance(so_far, index, reading)` gives the next summary, or None once the condition is broken; `accepts`
    judges the last one. The fewer summaries there can be, the faster everything runs.

    `says` finishes a sentence whose subject is the clue: "must rise from its bulb".
    """

    loosely: tuple[int, ...] | None = None
    """If set, then while it has too many fillings, only these digits are kept from repeating among peers."""

    def __init__(
        self,
        terms: Iterable[Term],
        advance: Advance,
        says: str,
        *,
        start: Hashable = (),
        accepts: Callable[[Any], bool] = lambda _: True,
    ) -> None:
        self.terms = tuple(terms)
        self.advance, self.start, self.accepts, self.says = advance, start, accepts, says

    def narrowed(self, readings: Sequence[Sequence[Any]]) -> Advance:
        """An `advance` that may give up sooner, knowing what each term can still read."""
        return self.advance

    def holds(self, answer: Answer) -> bool:
        so_far: Hashable | None = self.start
        for index, term in enumerate(self.terms):
            so_far = self.advance(so_far, index, answer[term])
            if so_far is None:
                return False
        return self.accepts(so_far)


class Relation(Scan):
    """A test on a few terms, four at most, which it takes as arguments."""

    def __init__(self, terms: Iterable[Term], test: Callable[..., bool], says: str) -> None:
        super().__init__(terms, lambda read, _, new: (*read, new), says, accepts=lambda read: test(*read))
        self.test = test


class Either(Scan):
    """A scan that holds just when one of some `cases` does. What each of those `says` is a whole clause."""

    def __init__(self, whole: Scan, cases: Iterable[Scan]) -> None:
        super().__init__(whole.terms, whole.advance, whole.says, start=whole.start, accepts=whole.accepts)
        self.cases = tuple(cases)


class Sum(Scan):
    """The values of some cells, each times its weight, add up to a total or to somewhere in a range."""

    def __init__(
        self,
        cells: Iterable[Cell],
        total: int | range,
        says: str = "",
        *,
        weights: Iterable[int] | None = None,
        read: Callable[[Cell], Term] = value,
    ) -> None:
        self.cells = tuple(cells)
        self.weights = scale = (1,) * len(self.cells) if weights is None else tuple(weights)
        self.totals = range(total, total + 1) if isinstance(total, int) else total
        super().__init__(
            map(read, self.cells),
            lambda so_far, index, worth: so_far + scale[index] * worth,
            says or f"must sum to {total}",
            start=0,
            accepts=self.totals.__contains__,
        )

    def narrowed(self, readings: Sequence[Sequence[Any]]) -> Advance:
        weights = self.weights
        parts = [[weight * worth for worth in some] for weight, some in zip(weights, readings, strict=True)]
        # The running total after each cell must leave the rest a share that they can make.
        least = [*accumulate((-max(part) for part in parts[:0:-1]), initial=self.totals.start)][::-1]
        most = [*accumulate((-min(part) for part in parts[:0:-1]), initial=self.totals.stop - 1)][::-1]

        def advance(so_far: int, index: int, worth: int) -> int | None:
            so_far += weights[index] * worth
            return so_far if least[index] <= so_far <= most[index] else None

        return advance


class Count(Scan):
    """So many of the terms read `option`. The number is fixed, or is what another term reads."""

    def __init__(self, terms: Iterable[Term], option: Any, number: int | Term, says: str) -> None:
        self.counted, self.option, self.number = tuple(terms), option, number
        lead = (number,) if isinstance(number, Term) else ()

        def advance(wanted: int, index: int, reading: Any) -> int | None:
            wanted = reading if index < len(lead) else wanted - (reading == option)
            return wanted if wanted >= 0 else None

        start = 0 if lead else number
        super().__init__((*lead, *self.counted), advance, says, start=start, accepts=lambda left: left == 0)


class Neighbours(Scan):
    """Each value along a line passes a test with the next."""

    def __init__(self, cells: Cells, test: Callable[[int, int], bool], says: str) -> None:
        self.test = test
        super().__init__(
            map(value, cells), lambda last, index, new: new if not index or test(last, new) else None, says
        )


class Rising(Neighbours):
    """Each value along a line is above the one before."""

    def __init__(self, cells: Cells, says: str) -> None:
        super().__init__(cells, lt, says)


class Same(Relation):
    """Two cells hold the same digit."""

    def __init__(self, a: Cell, b: Cell) -> None:
        self.cells = (a, b)
        super().__init__([digit(a), digit(b)], eq, f"gives {a} and {b} the same digit")


class Run(Scan):
    """The values of some cells are consecutive, in any order."""

    def __init__(self, cells: Cells) -> None:
        size = len(cells)

        def advance(held: frozenset[int], _: int, new: int) -> frozenset[int] | None:
            more = held | {new}
            return more if new not in held and max(more) - min(more) < size else None

        says = f"is a run of {size} consecutive values"
        super().__init__(map(value, cells), advance, says, start=frozenset())


class Contains(Scan):
    """Some cells hold these digits, each at least as often as it is listed."""

    def __init__(self, cells: Cells, digits: tuple[int, ...]) -> None:
        self.cells, self.digits = cells, digits

        def advance(missing: tuple[int, ...], index: int, new: int) -> tuple[int, ...] | None:
            if new in missing:
                at = missing.index(new)
                missing = missing[:at] + missing[at + 1 :]
            return missing if len(missing) < len(cells) - index else None

        *most, last = map(str, digits)
        says = f"must hold {', '.join(most)}{' and ' * bool(most)}{last}"
        super().__init__(map(digit, cells), advance, says, start=digits)
