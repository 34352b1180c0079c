"""W and L: the digit beside the letter counts the water or the land of its line, its own cell included."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.xv_nurikabe.islands import technique
from whydoku.deductions.rulesets.xv_nurikabe.marks.ties import multiplying, ties_of
from whydoku.deductions.support.cell_words import are
from whydoku.deductions.support.digit_boards import as_eliminations, as_placements
from whydoku.deductions.support.words import capital, counted, either, listed, say
from whydoku.deductions.techniques.connectivity.chart import chart, shaded_by, shades
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits, first_few, lowest, mask_of
from whydoku.grid.state import State
from whydoku.grid.view import View, per_view
from whydoku.rules.common.water import ShadeCount

_KINDS = ("water-count", "land-count")


class Tally(NamedTuple):
    """A count's line as it stands."""

    clue: ShadeCount
    counted: Board
    other: Board
    open: Board
    digits: int
    """Those left beside the letter, each as the bit of that number."""

    @property
    def opposite(self) -> str:
        return "land" if self.clue.option == "water" else "water"

    @property
    def rule(self) -> str:
        """What the letter means, as a sentence."""
        clue = self.clue
        return f"By the {clue.option[0].upper()}, {clue.cells[0]} counts the {clue.option} in {clue.line}."

    def mask(self, view: View, numbers: int) -> int:
        """The candidates, beside the letter, of the numbers whose bits are set."""
        variable = view.digit_variables[self.clue.cells[0]]
        return sum(bit for digit, bit in variable.bit.items() if numbers >> digit & 1)

    def facts(self, state: State, counted: Board, other: Board) -> Facts:
        """That some cells have the counted shade, and some the other."""
        water, land = (counted, other) if self.clue.option == "water" else (other, counted)
        return shades(state, water=water, land=land)


@per_view
def _lines(view: View) -> list[tuple[ShadeCount, Board]]:
    return [(clue, mask_of(clue.cells)) for clue in view.setup.of_kind(ShadeCount)]


def has_counts(view: View) -> bool:
    """Whether there is a W or an L."""
    return bool(_lines(view))


def tallies(state: State) -> Iterator[Tally]:
    """Each count's line."""
    _, water, land, open_ = chart(state)
    digits = state.view.digits
    for clue, line in _lines(state.view):
        counted, other = (water, land) if clue.option == "water" else (land, water)
        left = (state.possible >> clue.cells[0] * len(digits) & (1 << len(digits)) - 1) << digits.start
        yield Tally(clue, counted & line, other & line, open_ & line, left)


@technique("count-range", 2.2, when=has_counts, quick=1, claims=_KINDS)
def count_range(state: State) -> Iterator[Step]:
    """A count is at least the cells known to have its shade, and at most those that still could."""
    for tally in tallies(state):
        totals = (2 << tally.open.bit_count()) - 1 << tally.counted.bit_count()
        if wrong := tally.digits & ~totals:
            gone = tally.mask(state.view, wrong)
            found = as_placements(state, gone) if tally.digits & totals else CONTRADICTION
            yield Step(found, _range, tally, cost=totals.bit_count())


def _range(state: State, conclusions: Facts, tally: Tally) -> Reason:
    view, clue = state.view, tally.clue
    variable, least = view.digit_variables[clue.cells[0]], tally.counted.bit_count()
    most = least + tally.open.bit_count()
    wanted = variable.options(as_eliminations(view, conclusions))
    premises = sum(variable.bit[digit] for digit in wanted if least <= digit <= most)
    if premises:
        premises = state.gone(variable.mask) if conclusions == CONTRADICTION else premises
        wanted = variable.options(as_eliminations(view, conclusions) & ~premises)
    low = max((digit + 1 for digit in wanted if digit < least), default=0)
    high = min([len(clue.cells), *(digit - 1 for digit in wanted if digit > most)])
    counted_, other = first_few(tally.counted, low), first_few(tally.other, len(clue.cells) - high)
    if low == high:
        seen = f"That line has exactly {low}"
    else:
        parts = [are(view.grid, counted_, clue.option)] * bool(counted_)
        parts += [are(view.grid, other, tally.opposite)] * bool(other)
        too_few = not other and max(wanted, default=0) > high
        parts += [f"{'that' if parts else 'That'} line has {high} cells"] * too_few
        bounds = listed(
            [*[f"at least {low}"] * bool(counted_), *[f"at most {high}"] * bool(other or too_few)]
        )
        seen = f"{', and '.join(parts)}, which makes {bounds}"
    if conclusions == CONTRADICTION:
        ending = f", but {say(view, premises)}" if premises else ", which is no digit"
    else:
        ending = f". As {say(view, premises)}, " if premises else ", so "
        ending += say(view, conclusions)
    premises |= tally.facts(state, counted_, other)
    return Reason(f"{tally.rule} {seen}{ending}.", premises, [clue], clue.cells)


@technique("count-met", 1.9, when=has_counts, quick=1, claims=_KINDS)
def count_met(state: State) -> Iterator[Step]:
    """When a line has as many cells of a shade as its count allows, the rest have the other shade."""
    for tally in tallies(state):
        least = tally.counted.bit_count()
        if tally.open and tally.digits.bit_length() - 1 == least:
            yield Step(tally.facts(state, 0, tally.open), _met, tally, True)
        elif tally.open and lowest(tally.digits) == least + tally.open.bit_count():
            yield Step(tally.facts(state, tally.open, 0), _met, tally, False)


def _met(state: State, conclusions: Facts, tally: Tally, full: bool) -> Reason:
    view, clue = state.view, tally.clue
    number = tally.counted.bit_count() + (0 if full else tally.open.bit_count())
    premises = tally.mask(view, -2 << number if full else (1 << number) - 1)
    bound = f"{'at most' if full else 'at least'} {number}"
    if tally.digits.bit_count() == 1:
        premises, bound = tally.mask(view, ~tally.digits), str(number)
    cells, option = (tally.counted, clue.option) if full else (tally.other, tally.opposite)
    already = f", and {are(view.grid, cells, option)} already" if cells else ""
    leaving = "" if full else f", which leaves room for {counted(len(clue.cells) - number, option + ' cell')}"
    text = f"{tally.rule} It is {bound}{leaving}{already}, so {say(view, conclusions)}."
    premises |= tally.facts(state, *((cells, 0) if full else (0, cells)))
    return Reason(text, premises, [clue], clue.cells)


@technique("count-own-digit", 2.4, when=has_counts)
def count_own_digit(state: State) -> Iterator[Step]:
    """A count cannot ask for a whole line of land where no digit is as large as that island would be."""
    view = state.view
    for tally in tallies(state):
        length = len(tally.clue.cells)
        if length > view.digits[-1] and tally.clue.option == "water" and tally.digits & 1:
            yield Step(tally.mask(view, 1), _dry, tally)


def _dry(state: State, conclusions: Facts, tally: Tally) -> Reason:
    clue = tally.clue
    text = (
        f"{tally.rule} A 0 would make the whole line one island of {len(clue.cells)} cells, and no digit is "
        f"that large. So {say(state.view, conclusions)}."
    )
    return Reason(text, 0, [clue], clue.cells)


@lru_cache(maxsize=4096)
def _totals_of(weights: tuple[int, ...]) -> int:
    """The totals that some of these weights can make, each as the bit of that number."""
    totals = 1
    for weight in weights:
        totals |= totals << weight
    return totals


@technique("count-blocks", 3.5, when=has_counts, quick=2)
def count_blocks(state: State) -> Iterator[Step]:
    """Cells that marks tie together are counted all or not at all, which leaves a count only some totals."""
    view, ties = state.view, ties_of(state)
    for tally in tallies(state):
        if (tally.open & ties.tied).bit_count() < 2:
            continue
        parts = [part for block, _ in ties.blocks if (part := block & tally.open)]
        weights, least = tuple(map(int.bit_count, parts)), tally.counted.bit_count()
        wanted = tally.digits >> least
        if max(weights) == 1:
            continue
        if not wanted & _totals_of(weights):
            yield Step(CONTRADICTION, _blocks, tally, parts)
            continue
        if wrong := tally.digits & ~(_totals_of(weights) << least):
            yield Step(tally.mask(view, wrong), _blocks, tally, parts)
        counted_ = other = 0
        for index, part in enumerate(parts):
            rest = _totals_of(weights[:index] + weights[index + 1 :])
            counted_ |= 0 if wanted & rest else part
            other |= 0 if wanted & rest << weights[index] else part
        if counted_ | other:
            yield Step(tally.facts(state, counted_, other), _blocks, tally, parts)


def _blocks(state: State, conclusions: Facts, tally: Tally, parts: list[Board]) -> Reason:
    view, clue, ties = state.view, tally.clue, ties_of(state)
    premises, clues = tally.facts(state, tally.counted, tally.other), list[Clue]([clue])
    tied, why = [part for part in parts if part.bit_count() > 1], ""
    for part in tied:
        proof = ties.proof(state, lowest(part), part)
        premises |= proof.premises
        clues += proof.clues
        why += f"{multiplying(state, proof)} " if proof.products else ""
    blocks = ", and ".join(_span(state, part) for part in tied)
    least = tally.counted.bit_count()
    sizes = listed(sorted((part.bit_count() for part in parts), reverse=True))
    text = f"{tally.rule} {why}That line has {least or 'none'} so far. Marks tie {blocks}, so its open cells"
    text += f" come in {'blocks' if parts[1:] else 'a block'} of {sizes}."
    if conclusions != CONTRADICTION and not shaded_by(state, conclusions):
        totals = either(bits(_totals_of(tuple(map(int.bit_count, parts))) << least))
        text += f" The count can then only be {totals}, so {say(view, conclusions)}."
        return Reason(text, premises, clues, clue.cells)
    result = "cannot be made" if conclusions == CONTRADICTION else f"works only if {say(view, conclusions)}"
    text += f" {clue.cells[0]} is {either(bits(tally.digits))}, which {result}"
    text += f"{_else_made(state, conclusions, tally, parts)}."
    return Reason(text, premises | tally.mask(view, ~tally.digits), clues, clue.cells)


def _else_made(state: State, conclusions: Facts, tally: Tally, parts: list[Board]) -> str:
    """In brackets, the counts that a line could come to if a block that a step shades went the other way."""
    if conclusions == CONTRADICTION:
        return ""
    weights, totals = tuple(map(int.bit_count, parts)), 0
    left_out = state.view.board(conclusions, tally.clue.option)
    for index, part in enumerate(parts):
        if part & shaded_by(state, conclusions):
            rest = _totals_of(weights[:index] + weights[index + 1 :]) << tally.counted.bit_count()
            totals |= rest << weights[index] if part & left_out else rest
    return f" (else it counts {either(bits(totals))})"


def _span(state: State, part: Board) -> str:
    """Some cells of a line, by their ends if they are a long unbroken stretch."""
    grid = state.view.grid
    cells = grid.cells_of(part)
    if len(cells) > 3 and grid.flood(part & -part, part) == part:
        return f"all from {cells[0]} to {cells[-1]}"
    return listed(cells)


@per_view
def _facing(view: View) -> list[tuple[ShadeCount, ShadeCount]]:
    pairs = combinations(_lines(view), 2)
    return [(one, other) for (one, line), (other, same) in pairs if line == same]


@technique("two-counts", 2.7, when=lambda view: bool(_facing(view)), quick=1)
def two_counts(state: State) -> Iterator[Step]:
    """A W and an L on one line count all its cells between them. Two of the same letter count alike."""
    view = state.view
    for pair in _facing(view):
        for one, other in (pair, pair[::-1]):
            left, found = state.digits(other.cells[0]), 0
            for digit in state.digits(one.cells[0]):
                if _partner(one, other, digit) not in left:
                    found |= view.digit(one.cells[0], digit)
            if found:
                yield Step(found, _facing_count, one, other)


def _partner(one: ShadeCount, other: ShadeCount, digit: int) -> int:
    return digit if one.option == other.option else len(one.cells) - digit


def _facing_count(state: State, conclusions: Facts, one: ShadeCount, other: ShadeCount) -> Reason:
    view, here, there = state.view, one.cells[0], other.cells[0]
    needed = [_partner(one, other, digit) for digit in view.digit_variables[here].options(conclusions)]
    premises = sum(view.digit(there, digit) for digit in needed if digit in view.digits)
    relation = "are equal" if one.option == other.option else f"sum to {len(one.cells)}"
    text = (
        f"{capital(one.noun)} and {other.noun} both count {one.line}, so those digits {relation}. "
        f"{there} cannot be {either(sorted(needed))}, so {say(view, conclusions)}."
    )
    return Reason(text, premises, [one, other], [here, there])
