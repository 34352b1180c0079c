"""Arguments from the sizes and factors of a comparison's two sides: "the product is at least 5 x 2 x 3"."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import prod
from typing import NamedTuple

from whydoku.grid.lists import either
from whydoku.grid.reasoned import BROKEN, Point, ReasonedScan, Standing
from whydoku.rules.own.algebra import Node
from whydoku.rules.own.machines import Listed
from whydoku.rules.own.values import Values
from whydoku.rules.own.wording import TIMES, called, with_signs

_Left = Mapping[int, Sequence[int]]
"""For each unknown, by what it `reads`, the indexes of the options that it has left."""
_MOST_NODES = 40
_MOST_CELLS = 12


def _span(node: Node, left: _Left) -> tuple[int, int]:
    """Limits on a node, from the limits on each of its parts."""
    if node.column:
        numbers = [node.column[row] for row in left[node.reads]]
        return min(numbers), max(numbers)
    spans = [_span(arg, left) for arg in node.args]
    lows, highs = [low for low, _ in spans], [high for _, high in spans]
    match node.op:
        case "sum":
            weights, constant = node.data
            ends = [sorted((w * low, w * high)) for w, (low, high) in zip(weights, spans, strict=True)]
            return sum(low for low, _ in ends) + constant, sum(high for _, high in ends) + constant
        case "product" if min(lows) >= 0:
            return prod(lows), prod(highs)
        case "min" | "all":
            return min(lows), min(highs)
        case "max" | "any":
            return max(lows), max(highs)
        case "abs":
            return max(lows[0], -highs[0], 0), max(-lows[0], highs[0])
        case "<=":
            return int(highs[0] <= node.data), int(lows[0] <= node.data)
    return node.low, node.high


def _size(node: Node) -> int:
    """How many nodes `_span` visits, or enough to tell that they are too many."""
    size, waiting = 0, [node]
    while waiting and size <= _MOST_NODES:
        size, last = size + 1, waiting.pop()
        waiting += () if last.column else last.args
    return size


class Side(NamedTuple):
    """Some parts with their weights, all above 0, and what they are called together."""

    parts: Sequence[tuple[Node, int]]
    name: str

    def limit(self, left: _Left, high: bool) -> int:
        """The most that it can be, or the least."""
        return sum(weight * _span(node, left)[high] for node, weight in self.parts)

    def worked(self, left: _Left, high: bool, more: int) -> str:
        """That limit and something more, as a clause with its arithmetic."""
        terms, total = [], self.limit(left, high) + more
        for node, weight in self.parts:
            plain = node.op == "product" and all(arg.low >= 0 for arg in node.args)
            factors = sorted(node.args, key=lambda arg: arg.reads) if plain else [node]
            terms.append(
                TIMES.join(map(str, [weight] * (weight > 1) + [_span(f, left)[high] for f in factors]))
            )
        working = "" if all(node.is_truth for node, _ in self.parts) else with_signs(terms, more)
        shown = f"{working} = {total}" if " " in working else total
        return f"{with_signs([self.name], more)} is at {'most' if high else 'least'} {shown}"


class Comparison(NamedTuple):
    """One side, less the other, is from `least` to `most`."""

    one: Side
    other: Side
    least: int
    most: int

    def miss(self, left: _Left, too_low: bool) -> int:
        """By how much the first side must be too low, or too high. It fits if that is not above 0."""
        gap = self.one.limit(left, too_low) - self.other.limit(left, not too_low)
        return self.least - gap if too_low else gap - self.most

    def why_not(self, left: _Left, too_low: bool) -> str:
        """A miss, as a clause."""
        edge, first = self.least if too_low else self.most, self.one.worked(left, too_low, 0)
        if self.other.parts:
            return f"{first}, but {self.other.worked(left, not too_low, edge)}"
        return f"{first}, which is {'under' if too_low else 'over'} {edge}"

    @property
    def factors(self) -> Sequence[Node]:
        """If it only says what some cells multiply to: those."""
        (node, weight), *others = self.one.parts
        exact = not others and not self.other.parts and weight == 1 and self.least == self.most != 0
        plain = node.op == "product" and all(arg.op == "unknown" for arg in node.args)
        return node.args if exact and plain else ()


def comparisons(values: Values, truth: Node) -> list[Comparison]:
    """Those of the things that a truth says which are small enough to work through, and can be worded."""
    found = []
    for part in truth.args if truth.op == "all" else [truth]:
        if part.op not in ("in", "<=") or part.column or _size(part) > _MOST_NODES:
            continue
        node = part.args[0]
        least, most = (min(part.data), max(part.data)) if part.op == "in" else (node.low, part.data)
        weights, constant = node.linear()
        ordered = sorted(weights.items(), key=lambda each: each[0].reads)
        one, other = ([(each, way * w) for each, w in ordered if way * w > 0] for way in (1, -1))
        least, most = least - constant, most - constant
        if not one:
            one, other, least, most = other, one, -most, -least
        sides = [Side(parts, called(values, parts, truth)) for parts in (one, other)]
        if all(side.name for side in sides if side.parts):
            found.append(Comparison(sides[0], sides[1], least, most))
    return found


def can_be_weighed(found: Listed) -> bool:
    """Whether a part reads a few numbers, and nothing else."""
    return len(found.terms) <= _MOST_CELLS and all(term.kind == "value" for term in found.terms)


class Weighed(ReasonedScan):
    """A part of an own rule that compares numbers."""

    def __init__(
        self, found: Listed, says: str, unknowns: Sequence[Node], compared: Sequence[Comparison]
    ) -> None:
        super().__init__(found.terms, found.machine.advance, says, start=0)
        self.unknowns, self.compared, self.loosely = unknowns, compared, found.machine.singled_out

    def points(self, standing: Standing) -> Iterator[Point]:
        left = {
            node.reads: [row for row, number in enumerate(node.column) if number in numbers]
            for node, numbers in zip(self.unknowns, standing.left, strict=True)
        }
        for comparison in self.compared:
            yield from self._by_factors(comparison, standing)
            for too_low in (True, False):
                if comparison.miss(left, too_low) > 0:
                    yield Point(BROKEN, f"Then {comparison.why_not(left, too_low)}.")
                else:
                    yield from self._by_size(comparison, left, too_low)

    def _by_factors(self, comparison: Comparison, standing: Standing) -> Iterator[Point]:
        cells, rest = [self.unknowns.index(node) for node in comparison.factors], comparison.least
        settled = [at for at in cells if len(standing.left[at]) == 1]
        made = prod(min(standing.left[at]) for at in settled)
        cases = [(cells, rest, "")]
        if made > 1 and not rest % made and (open_ := [at for at in cells if at not in settled]):
            cases.append((open_, rest // made, f"That leaves {rest // made} for {self.named(open_)}. "))
        for among, total, lead in cases:
            fits = {n for n in standing.every if n and not total % n}
            if unfit := sorted({n for at in among for n in standing.left[at]} - fits):
                yield Point(dict.fromkeys(among, fits), f"{lead}{total} is no multiple of {either(unfit)}.")

    def _by_size(self, comparison: Comparison, left: _Left, too_low: bool) -> Iterator[Point]:
        alike: dict[tuple[tuple[int, ...], str], list[int]] = {}
        for at, node in enumerate(self.unknowns):
            rows = left[node.reads] if len(left[node.reads]) > 1 else ()
            misses = [(comparison.miss({**left, node.reads: [row]}, too_low), row) for row in rows]
            if out := [(miss, row) for miss, row in misses if miss > 0]:
                # The working is for all those numbers at once where that is enough, else for each alone.
                some = [row for _, row in out]
                whole = comparison.miss({**left, node.reads: some}, too_low) > 0
                for tried in [some] if whole else [[row] for row in some]:
                    why = comparison.why_not({**left, node.reads: tried}, too_low)
                    alike.setdefault((tuple(node.column[row] for row in tried), why), []).append(at)
        for (numbers, why), cells in alike.items():
            kept = {*self.unknowns[0].column}.difference(numbers)
            words = f"With {either(sorted(numbers))} in {self.named(cells, 'or')}, {why}."
            yield Point(dict.fromkeys(cells, kept), words)
