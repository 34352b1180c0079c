"""The ways to weigh digits that a solver would think of."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.deductions.support.words import listed
from whydoku.grid.forms import Scan, Sum
from whydoku.grid.view import View, per_view


class Measure(NamedTuple):
    """The `counted` numbers weigh 1 and the rest 0. If there are none, each number weighs its own size."""

    counted: tuple[int, ...] = ()
    adjective: str = ""

    def of(self, number: int) -> int:
        """What a number weighs."""
        return int(number in self.counted) if self.counted else number

    @property
    def plural(self) -> str:
        """What is counted: "9s", "1s and 2s", "high digits (6 to 9)"."""
        counted = self.counted
        if self.adjective in ("low", "middle", "high") and len(counted) > 2:
            return f"{self.adjective} digits ({counted[0]} to {counted[-1]})"
        return (
            f"{self.adjective} digits"
            if self.adjective in ("odd", "even")
            else listed(f"{n}s" for n in counted)
        )


BY_VALUE = Measure()


def _classes(view: View) -> Iterator[Measure]:
    digits, size = tuple(view.digits), len(view.digits)
    for count in range(size // 2, 1, -1):
        yield Measure(digits[:count], "low")
        yield Measure(digits[-count:], "high")
    yield Measure(tuple(n for n in digits if not n % 2), "even")
    if all(isinstance(form, Sum) or len(form.terms) < 2 for form in view.forms_of(Scan)):
        return  # sums care only for size and parity
    yield Measure(digits[size // 3 : size - size // 3], "middle")
    yield Measure((digits[0], digits[-1]))
    yield Measure(digits[:2] + digits[-2:])
    yield from (Measure(tuple(n for n in digits if n % 3 == remainder)) for remainder in range(3))


def has_scans(view: View) -> bool:
    """Whether any clue says more than that digits differ."""
    return bool(view.forms_of(Scan))


@per_view
def counting_measures(view: View) -> list[Measure]:
    """Each digit alone, and then classes of digits if any clue can tell one digit from another."""
    digits = tuple(view.digits)
    found: dict[tuple[int, ...], Measure] = {(digit,): Measure((digit,)) for digit in digits}
    for each in _classes(view) if has_scans(view) else ():
        if 0 < len(each.counted) < len(digits):
            found.setdefault(each.counted, each)
    return list(found.values())
