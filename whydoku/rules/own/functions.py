"""The functions that an expression can call."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from whydoku.grid.errors import PuzzleError
from whydoku.rules.own import limits
from whydoku.rules.own.algebra import Node
from whydoku.rules.own.values import Items, Option, Spot, Value, Values


def call(values: Values, name: str, args: Sequence[Value], default: Value | None = None) -> Value:
    """What a function gives. Its name and the number of its arguments have been checked."""
    match name:
        case "abs":
            return values.abs(values.number(args[0]))
        case "at":
            return _at(values, *map(values.number, args))
        case "range":
            return _range(values, args)
        case "zip":
            return _zip(values, [values.packed(values.items(arg)) for arg in args])
    spread = len(args) > 1 and name in ("min", "max", "distinct")
    some = values.whole(args) if spread else values.items(args[0])
    match name:
        case "len":
            return values.length(some)
        case "sum":
            return values.add([*_numbers(values, some, values.false), *map(values.number, args[1:])])
        case "prod":
            return values.product(_numbers(values, some, values.true))
        case "min" | "max":
            return _extreme(values, name, some, default)
        case "distinct":
            return _distinct(values, some)
        case "set":
            return _set(values, some)
        case "enumerate":
            start, entries = [values.number(arg) for arg in args[1:]], values.packed(some).entries
            numbered = ((t, values.whole([values.add(start, at), e])) for at, (t, e) in enumerate(entries))
            return values.listing(numbered, packed=True)
        case "pairs" | "windows":
            size = 2 if name == "pairs" else values.constant(args[1], "the size of a window")
            if size < 1:
                raise PuzzleError("a window has one cell or more")
            entries = values.packed(some).entries
            entries = entries + entries[: size - 1] * (some.closed and size <= len(entries))
            return _zip(values, [Items(entries[at:]) for at in range(min(size, len(entries) + 1))])
        case "all":
            return values.all([values.any([values.no(there), values.holds(e)]) for there, e in some.entries])
    truths = [values.all([there, values.holds(thing)]) for there, thing in some.entries]
    return values.any(truths) if name == "any" else values.add(truths)


def _numbers(values: Values, some: Items, absent: Node) -> list[Node]:
    return [values.pick(there, [absent, values.number(thing)]) for there, thing in some.entries]


def _at(values: Values, row: Node, column: Node) -> Value:
    grid = values.world.grid
    rows, columns = range(1, grid.height + 1), range(1, grid.width + 1)
    values.need(values.all([values.among(row, rows), values.among(column, columns)]))
    if not column.reads:
        return values.choose(values.add([row], -1), _spots(values, grid.columns[column.low - 1]))
    if not row.reads:
        return values.choose(values.add([column], -1), _spots(values, grid.rows[row.low - 1]))
    return Spot(values.sum([(row, grid.width), (column, 1)], -grid.width - 1), grid.cells)


def _spots(values: Values, cells: Sequence[int]) -> list[Value]:
    return [Spot(values.false, (values.world.grid.cells[cell],)) for cell in cells]


def _range(values: Values, args: Sequence[Value]) -> Items:
    start, stop = map(values.number, args[:2] if len(args) > 1 else (values.false, args[0]))
    step = values.constant(args[2], "the step of a range") if len(args) > 2 else 1
    if not step:
        raise PuzzleError("a step cannot be 0")
    sign = 1 if step > 0 else -1
    span = values.sum([(stop, sign), (start, -sign)])
    if span.high > limits.LIST * abs(step):
        raise PuzzleError(f"this range is too long: the limit is {limits.LIST:,} numbers")
    if start.reads and step == 1 and stop.high - start.low <= limits.LIST:
        # Known numbers, which may or may not be there, keep what a loop does with them simple.
        return values.listing(
            (values.all([values.at_most(start, at), values.no(values.at_most(stop, at))]), values.known(at))
            for at in range(start.low, stop.high)
        )
    offsets = range(0, span.high, abs(step))
    entries = ((values.no(values.at_most(span, at)), values.add([start], sign * at)) for at in offsets)
    return values.listing(entries, packed=True)


def _zip(values: Values, lists: Sequence[Items]) -> Items:
    rows = zip(*(some.entries for some in lists), strict=False)
    entries = ((values.all(there for there, _ in row), values.whole(e for _, e in row)) for row in rows)
    return values.listing(entries, packed=True)


def _extreme(values: Values, name: str, some: Items, default: Value | None) -> Value:
    filled = values.holds(some)
    if default is None:
        values.need(filled)
    elif not some.entries:
        return default
    numbers = [values.number(thing) for _, thing in some.entries]
    worst = min(each.low for each in numbers) if name == "max" else max(each.high for each in numbers)
    found = values.extreme(name, _numbers(values, some, values.known(worst)))
    return found if default is None else values.choose(filled, [default, found])


def _set(values: Values, some: Items) -> Items:
    numbers = [values.number(thing) for _, thing in some.entries if isinstance(thing, Node | Spot)]
    if len(numbers) == len(some.entries) and any(each.reads for each in numbers):
        span = range(min(each.low for each in numbers), max(each.high for each in numbers) + 1)
        # Asking after each number reads one cell at a time; comparing the entries would read two.
        if span.stop - span.start <= limits.VALUES:
            return values.listing((values.contains(some, each), each) for each in map(values.known, span))
    before = [values.contains(Items(some.entries[:at]), e) for at, (_, e) in enumerate(some.entries)]
    rows = zip(some.entries, before, strict=True)
    return values.listing((values.all([there, values.no(seen)]), e) for (there, e), seen in rows)


def _distinct(values: Values, some: Items) -> Node:
    if all(there is values.true and not isinstance(thing, Items) for there, thing in some.entries):
        return values.distinct(
            [e.code if isinstance(e, Option) else values.number(e) for _, e in some.entries]
        )
    return values.all(
        values.no(values.all([one, other, values.same(a, b)]))
        for (one, a), (other, b) in combinations(some.entries, 2)
    )
