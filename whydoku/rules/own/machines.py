"""Any expression as a table of moves, reading one unknown after another.

The summary after some readings is what is left of the expression, so a sum keeps only its running total and a
maximum only the largest so far. Places of one shape have the same program, and share its table.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from whydoku.grid import clock
from whydoku.grid.geometry import bits, union
from whydoku.grid.terms import Term
from whydoku.rules.own.algebra import Algebra, Node
from whydoku.rules.own.limits import TooMuch
from whydoku.rules.own.values import Values

Program = tuple[tuple[Any, ...], ...]
"""What each unknown can read and their codes; then operations, each on earlier entries."""


class Machine:
    """`moves[index][summary][reading]` is the next summary, if there is a future. The first summary is 0,
    and the last is the expression's number."""

    def __init__(self, moves: list[list[dict[Any, int]]], work: int) -> None:
        self.moves, self.work = moves, work

    def advance(self, summary: int, index: int, reading: Any) -> int | None:
        """As for a `Scan`."""
        return self.moves[index][summary].get(reading)

    @cached_property
    def reach(self) -> list[dict[int, frozenset[int]]]:
        """For each index, the end too, and each summary there: the numbers that it can still come to."""
        found = [{number: frozenset([number]) for moves in self.moves[-1] for number in moves.values()}]
        for layer in reversed(self.moves):
            later, nothing = found[-1], frozenset[int]()
            found.append(
                {at: nothing.union(*(later[n] for n in moves.values())) for at, moves in enumerate(layer)}
            )
        return found[::-1]

    @cached_property
    def singled_out(self) -> tuple[int, ...]:
        """The digits that it tells from all others, if they are one or two, as in a count of 5s."""
        futures: dict[int, list[int | None]] = {}
        for layer in self.moves:
            for reading in {reading for moves in layer for reading in moves if type(reading) is int}:
                futures.setdefault(reading, []).extend(moves.get(reading) for moves in layer)
        ways = list(futures.values())
        found = tuple(sorted(reading for reading, own in futures.items() if ways.count(own) == 1))
        return found if len(found) < 3 else ()

    def test(self, *readings: Any) -> bool:
        """Whether these readings get to the end."""
        summary: int | None = 0
        for index, reading in enumerate(readings):
            summary = None if summary is None else self.advance(summary, index, reading)
        return summary is not None


class Listed(NamedTuple):
    """A machine and the terms that it reads."""

    terms: tuple[Term, ...]
    machine: Machine


def listed(values: Values, truth: Node, number: Node, most: int) -> Listed | None:
    """The machine that gives a number wherever a truth holds; None if that takes over `most` steps."""
    orders = _orders(values, truth, number)
    # A poor order of reading can cost a thousand times more, so each is tried cheaply first.
    tries = [(order, most // 12) for order in orders if len(orders) > 1] + [(orders[0], most)]
    for order, budget in tries:
        machine = _machine(program := _program(values, order, truth, number), budget)
        values.listings[program, budget] = machine.work if machine else budget
        if machine:
            return Listed(tuple(values.terms[index] for index in order), machine)
    return None


def _orders(values: Values, *roots: Node) -> list[tuple[int, ...]]:
    """Orders in which to read the unknowns, likeliest first. One cell's stay together."""
    nodes = list(dict.fromkeys(node for root in roots for node in root.within()))
    cells = list(dict.fromkeys(term.cell for term in values.terms))
    terms, read = values.terms, list(bits(union(root.reads for root in roots)))
    read.sort(key=lambda at: (cells.index(terms[at].cell), terms[at].kind in ("digit", "value")))
    if len(read) < 4:
        return [tuple(read)]
    indexes = union(node.args[0].reads for node in nodes if node.op == "pick" and len(node.args) > 3)
    uses = Counter(arg.reads for node in nodes if not node.column for arg in node.args if arg.column)
    usual = sorted(uses[1 << at] for at in read)[len(read) // 2]
    hubs = {terms[at].cell for at in read if indexes >> at & 1 or uses[1 << at] > 2 * usual}
    by_hub = sorted(read, key=lambda at: (terms[at].cell not in hubs, indexes and not indexes >> at & 1))
    by_place = sorted(read, key=lambda at: terms[at].cell)
    return list(dict.fromkeys(map(tuple, (by_hub, read, by_place))))


def _program(values: Values, order: Sequence[int], *roots: Node) -> Program:
    place = {values.unknowns[index]: at for at, index in enumerate(order)}
    lines: list[tuple[Any, ...]] = [
        ("unknown", tuple(values.world.readings(values.terms[index])), values.unknowns[index].column)
        for index in order
    ]
    for node in (node for root in roots for node in root.within()):
        if node not in place:
            place[node] = len(lines)
            lines.append((node.op, tuple(place[arg] for arg in node.args), node.data))
    return (*lines, tuple(place[root] for root in roots))


@lru_cache(maxsize=1024)
def _machine(program: Program, most: int) -> Machine | None:
    algebra, nodes = Algebra(most), list[Node]()
    try:
        for op, args, data in program[:-1]:
            if op in ("unknown", "known"):
                nodes.append(algebra.unknown(data) if op == "unknown" else algebra.known(data))
            else:
                nodes.append(algebra.remade(op, [nodes[arg] for arg in args], data))
        left, layers = [(nodes[program[-1][0]], nodes[program[-1][1]])], []
        for unknown, (_, readings, codes) in zip(algebra.unknowns, program, strict=False):
            clock.check()
            numbers: dict[tuple[Node, Node], int] = {}
            layer: list[dict[Any, int]] = [{} for _ in left]
            for reading, code in zip(readings, codes, strict=True):
                put = algebra.putting(unknown, code)
                algebra.spend(2 * len(left))
                for moves, (truth, number) in zip(layer, left, strict=True):
                    if (rest := put(truth)) is not algebra.false:
                        moves[reading] = numbers.setdefault((rest, put(number)), len(numbers))
            layers.append(layer)
            left = list(numbers)
    except TooMuch:
        return None
    return Machine(_smallest(layers, {at: number.low for at, (_, number) in enumerate(left)}), algebra.work)


def _smallest(layers: list[list[dict[Any, int]]], ends: dict[int, int]) -> list[list[dict[Any, int]]]:
    """Working back, summaries with no future are dropped and those with the same future are merged."""
    found = []
    for layer in reversed(layers):
        futures: dict[tuple[tuple[Any, int], ...], int] = {}
        ends = {
            before: futures.setdefault(future, len(futures))
            for before, moves in enumerate(layer)
            if (future := tuple((reading, ends[after]) for reading, after in moves.items() if after in ends))
        }
        found.append([dict(future) for future in futures] or [{}])
    return found[::-1]
