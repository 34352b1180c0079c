"""Any scan, as its automaton unrolled into layers. A true literal marks the path that a filling takes."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from typing import Any

from whydoku.grid import clock
from whydoku.grid.forms import Advance, Relation, Scan
from whydoku.prover.cnf import TRUE, Cnf
from whydoku.prover.formula import Formula, check_lazily, encodes

Layers = list[list[dict[int, list[Any]]]]
"""For each term and each summary before it, the summaries that follow and the readings that lead there."""

_MOST_MOVES = 400_000
_RELATIONS: dict[Hashable, Layers | None] = {}


def unroll(
    readings: Sequence[Sequence[Any]], start: Hashable, advance: Advance, accepts: Callable[[Any], bool]
) -> Layers | None:
    """The smallest layers that accept what an automaton does, or None if it has too many summaries."""
    moves: list[dict[Hashable, list[tuple[Any, Hashable]]]] = []
    summaries: dict[Hashable, None] = {start: None}
    work = 0
    for index, some in enumerate(readings):
        clock.check()
        work += len(summaries) * len(some)
        if work > _MOST_MOVES:
            return None
        moves.append(
            {
                before: [
                    (read, after) for read in some if (after := advance(before, index, read)) is not None
                ]
                for before in summaries
            }
        )
        summaries = {after: None for ways in moves[-1].values() for _, after in ways}

    # Working back, summaries with no future are dropped and those with the same future are merged.
    number = {summary: 0 for summary in summaries if accepts(summary)}
    layers: Layers = []
    for layer in reversed(moves):
        futures: dict[tuple[tuple[Any, int], ...], int] = {}
        number = {
            before: futures.setdefault(future, len(futures))
            for before, ways in layer.items()
            if (future := tuple((read, number[after]) for read, after in ways if after in number))
        }
        layers.append([_by_end(future) for future in futures])
    return layers[::-1] if number else [[]]


def _by_end(future: Sequence[tuple[Any, int]]) -> dict[int, list[Any]]:
    ends: dict[int, list[Any]] = {}
    for read, after in future:
        ends.setdefault(after, []).append(read)
    return ends


def add_paths(cnf: Cnf, layers: Layers, options: Sequence[Mapping[Any, int]]) -> None:
    """Require a path through the layers. `options` has the literal of each reading of each term."""
    if not all(layers):
        cnf.add()
        return
    nodes = [[cnf.new() for _ in layer] if len(layer) > 1 else [TRUE] for layer in layers] + [[TRUE]]
    for index, (layer, literals) in enumerate(zip(layers, options, strict=True)):
        into: list[list[int]] = [[] for _ in nodes[index + 1]]
        support: dict[Any, list[int]] = {read: [] for read in literals}
        for node, ends in zip(nodes[index], layer, strict=True):
            edges = [cnf.new() for _ in ends] if len(ends) > 1 else [node]
            for edge, (end, reads) in zip(edges, ends.items(), strict=True):
                cnf.add(-edge, nodes[index + 1][end])
                if edge != node:
                    cnf.add(-edge, node)
                cnf.add(-edge, *(literals[read] for read in reads))
                into[end].append(edge)
                for read in reads:
                    support[read].append(edge)
            cnf.add(-node, *edges)
        for node, edges in zip(nodes[index + 1], into, strict=True):
            cnf.add(-node, *edges)
        for read, edges in support.items():
            cnf.add(-literals[read], *edges)


def add_up(cnf: Cnf, amounts: Sequence[Mapping[int, int]], totals: Container[int]) -> None:
    """Require that some amounts, given as their values' literals, make a total, if that is not too dear."""
    layers = unroll([*map(list, amounts)], 0, lambda so_far, _, more: so_far + more, totals.__contains__)
    if layers is not None:
        add_paths(cnf, layers, amounts)


def _layers(form: Scan, readings: tuple[tuple[Any, ...], ...]) -> Layers | None:
    """A grid has the same relation on a hundred edges. A test that captures nothing is unrolled once."""
    test = form.test if type(form) is Relation else None
    extras = ("__closure__", "__defaults__", "__kwdefaults__", "__self__")
    if not hasattr(test, "__code__") or any(getattr(test, extra, None) is not None for extra in extras):
        return unroll(readings, form.start, form.advance, form.accepts)
    key = (test.__code__, id(test.__globals__), readings)  # type: ignore[union-attr]
    if key not in _RELATIONS:
        _RELATIONS[key] = unroll(readings, form.start, form.advance, form.accepts)
    return _RELATIONS[key]


@encodes(Scan)
def encode_scan(form: Scan, formula: Formula) -> None:
    """Require a scan."""
    options = [formula.options(term) for term in form.terms]
    layers = _layers(form, tuple(map(tuple, options)))
    if layers is None:
        check_lazily(form, formula)
        return
    with formula.when(*(-formula.unlisted[term] for term in form.terms if term in formula.unlisted)):
        add_paths(formula, layers, options)
