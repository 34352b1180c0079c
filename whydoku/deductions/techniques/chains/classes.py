"""Colouring by classes of digits: low and high, odd and even, thirds, remainders."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from whydoku.deductions.engine.step import COLOURS, Highlight, Reason, Step
from whydoku.deductions.engine.trials.lookahead import Lookahead, is_plain_variant
from whydoku.deductions.engine.trials.sources import Quota
from whydoku.deductions.engine.trials.splits import MOST_CASES, Opening, Split, grounds
from whydoku.deductions.support.digit_boards import as_placements
from whydoku.deductions.support.memory import Memory
from whydoku.deductions.support.tables import Table, tables
from whydoku.deductions.support.words import capital, either, listed
from whydoku.deductions.techniques.chains import technique
from whydoku.deductions.techniques.chains.short_split import split_steps
from whydoku.grid.geometry import Cell, union
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view

_RATING = 4.5
_MOST_NAMED = 6

_Classes = dict[str, tuple[int, ...]]
"""Each digit in one class, by the class's name."""
_Pattern = dict[Cell, str]


class Colouring(NamedTuple):
    """Cells whose classes come in only a few patterns, and the clues that see to it."""

    patterns: list[_Pattern]
    tables: list[Table]


@per_view
def _schemes(view: View) -> list[_Classes]:
    digits = tuple(view.digits)
    half, third = len(digits) // 2, len(digits) // 3
    found: list[_Classes] = [
        {"low": digits[:half], "high": digits[-half:], str(digits[half]): digits[half:-half]},
        {"odd": tuple(d for d in digits if d % 2), "even": tuple(d for d in digits if not d % 2)},
    ]
    if third > 1 and not len(digits) % 3:
        for parts in ([digits[n * third :][:third] for n in range(3)], [digits[n::3] for n in range(3)]):
            found.append({"one of " + "/".join(map(str, part)): part for part in parts})
    return [{name: some for name, some in classes.items() if some} for classes in found]


@per_view
def _remembered(view: View) -> Memory[tuple[object, ...], Colouring | None]:
    return Memory(2000)


def _of_clue(state: State, table: Table, classes: _Classes) -> Colouring | None:
    """A clue's patterns, if they are few and tie its cells together."""
    memory, key = _remembered(state.view), (table, state.known & table.scope, *classes)
    return memory[key] if key in memory else memory.keep(key, _patterns(state, table, classes))


def _patterns(state: State, table: Table, classes: _Classes) -> Colouring | None:
    parts: list[tuple[int, _Pattern]] = [(table.left(state.known), {})]
    for term, uses in zip(table.form.terms, table.uses, strict=True):
        among = {name: union(u.ways for u in uses if u.reads in some) for name, some in classes.items()}
        parts = [(w & ways, p | {term.cell: n}) for w, p in parts for n, ways in among.items() if w & ways]
        if len(parts) > (MOST_CASES if min(map(len, classes.values())) > 1 and len(classes) > 2 else 2):
            return None
    varying = [cell for cell in table.cells if len({pattern[cell] for _, pattern in parts}) > 1]
    patterns = [{cell: pattern[cell] for cell in varying} for _, pattern in parts]
    return Colouring(patterns, [table]) if len(varying) > 1 else None


def _colourings(state: State, classes: _Classes) -> list[Colouring]:
    """The clues' patterns, joined where they share a cell for as long as they stay few."""
    found: list[Colouring] = []
    for table in tables(state):
        if isinstance(table, Table) and (new := _of_clue(state, table, classes)):
            for old in found[:]:
                if common := old.patterns[0].keys() & new.patterns[0].keys():
                    pairs = ((one, other) for one in old.patterns for other in new.patterns)
                    both = [one | other for one, other in pairs if all(one[c] == other[c] for c in common)]
                    if 0 < len(both) <= MOST_CASES:
                        found.remove(old)
                        new = Colouring(both, old.tables + new.tables)
            found.append(new)
    return found


def _opening(state: State, colouring: Colouring, classes: _Classes) -> Opening:
    colours: dict[tuple[str, ...], list[Cell]] = {}
    for cell in sorted(colouring.patterns[0]):
        colours.setdefault(tuple(pattern[cell] for pattern in colouring.patterns), []).append(cell)
    painted = dict(zip(COLOURS, colours.items(), strict=False))
    used = [name for name in classes if any(name in held for held in colours)]
    opposite = len(colouring.patterns) == len(colours) == len(used) == 2
    cases = [
        listed(f"{colour} is {held[case]}" for colour, (held, _) in painted.items())
        for case in range(len(colouring.patterns))
    ]
    paint = "; ".join(
        f"{listed(cells) if len(cells) <= _MOST_NAMED else f'{len(cells)} cells from {cells[0]}'} {colour}"
        for colour, (_, cells) in painted.items()
    )
    kinds = either(_with_digits(name, classes[name]) for name in used)
    text = f"{_rules(colouring.tables)} That settles which cells are alike in being {kinds}. Colour {paint}."
    text += f" One colour is {used[0]} and the other {used[1]}." * opposite
    parts = [grounds(state, table) for table in colouring.tables]
    reason = Reason(
        text,
        union(gone for gone, _ in parts),
        [clue for _, some in parts for clue in some],
        sorted(colouring.patterns[0]),
        highlights=[Highlight(colour, cells) for colour, (_, cells) in painted.items()],
        colouring=text,
    )
    return Opening(reason, cases)


def _rules(some: list[Table]) -> str:
    """The rules that tie a colouring's cells together, each stated once."""
    nouns: dict[str, list[str]] = {}
    for table in some:
        nouns.setdefault(table.form.says, []).append(table.noun)
    sentences = []
    for says, (first, *rest) in nouns.items():
        others = listed(rest) if len(rest) < 3 else "those joined to it"
        sentences.append(f"{capital(first)} {says}" + f", and likewise {others}" * bool(rest) + ".")
    return " ".join(sentences)


def _with_digits(name: str, digits: tuple[int, ...]) -> str:
    return f"{name} ({digits[0]}-{digits[-1]})" if name in ("low", "high") else name


def _split(state: State, colouring: Colouring, classes: _Classes) -> Split:
    view = state.view
    others = {name: view.digit_mask & ~sum(view.of_digit[d] for d in some) for name, some in classes.items()}
    cases = [
        as_placements(
            state, union(view.in_cells([c]) & others[name] for c, name in p.items()) & state.possible
        )
        for p in colouring.patterns
    ]
    return Split(cases, partial(_opening, state, colouring, classes), colouring.tables[0])


def _quotas(view: View, classes: _Classes) -> list[Quota]:
    return [
        Quota(view, house.mask, house.clue, sum(view.of_digit[digit] for digit in some), name, len(some))
        for house in view.houses
        for name, some in classes.items()
        if len(some) > 1
    ]


def _is_telling(colouring: Colouring) -> bool:
    """Whether it has few colours, and more cells than colours, so that colouring saves some words."""
    colours = {tuple(pattern[cell] for pattern in colouring.patterns) for cell in colouring.patterns[0]}
    cells = len(colouring.patterns[0])
    return len(colouring.patterns) > 1 and 1 < len(colours) < cells and len(colours) <= len(COLOURS)


@technique("class-colouring", _RATING, when=is_plain_variant)
def class_colouring(state: State) -> Iterator[Step]:
    """Some clues settle which cells are alike in being low or high, odd or even and so on, before any digit
    is known. The colours have few readings, and a house has only so many digits of each class."""
    for classes in _schemes(state.view):
        splits = [_split(state, each, classes) for each in _colourings(state, classes) if _is_telling(each)]
        if splits:
            yield from split_steps(Lookahead(state, _quotas(state.view, classes)), splits, _RATING)
