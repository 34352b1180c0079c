"""Phrases about cages, their fillings and their targets."""

from __future__ import annotations

from collections.abc import Iterable
from math import comb

from whydoku.deductions.rulesets.assassins.assassin import Assassin
from whydoku.deductions.rulesets.assassins.open_fillings import FEW, Grounds, grounds
from whydoku.deductions.support.words import capital, either, joined, listed, say
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, Cell, bits, mask_of
from whydoku.grid.state import State
from whydoku.grid.terms import value
from whydoku.grid.view import View
from whydoku.rules.contract_killer import naming

LONG = 60
"""The words past which a text stops reciting pencil marks and just points to them."""


def spelt(cell: Cell) -> str:
    """The digits that name a cell: "7, then 1"."""
    return ", then ".join(map(str, naming(cell)))


def any_of(view: View, cells: Board) -> str:
    """A board as "r1c2 or r2c1"."""
    return either(view.grid.cells_of(cells))


def sums(cage: Assassin, some: int = -1) -> str:
    """The digits of some fillings, in either order: "8 and 9", or "1+4 or 2+3"."""
    pairs = sorted({tuple(sorted(filling.digits)) for filling in cage.each(some & cage.every)})
    return listed(pairs[0]) if len(pairs) == 1 else either(f"{low}+{high}" for low, high in pairs)


def dashed(some: Iterable[tuple[int, ...]]) -> str:
    """Runs of numbers as "2-6 or 3-5"."""
    return either("-".join(map(str, each)) for each in sorted(some))


def readings(cage: Assassin, some: int) -> str:
    """The digits of some fillings, in reading order."""
    return dashed({filling.digits for filling in cage.each(some)})


def ways(cage: Assassin, some: int) -> str:
    """Fillings as `readings`, with the living cells if the cage has others too."""
    if len(cage.cells) == 2:
        return readings(cage, some)
    alike: dict[str, list[tuple[Cell, Cell]]] = {}
    for pair in cage.pairs(some):
        here = mask_of(index for index in bits(some) if cage.fillings[index].living == pair)
        alike.setdefault(readings(cage, here), []).append(pair)
    return ", or ".join(f"{read} in {_places(pairs)}" for read, pairs in alike.items())


def _places(pairs: list[tuple[Cell, Cell]]) -> str:
    firsts, seconds = (sorted(set(cells)) for cells in zip(*pairs, strict=True))
    if len(pairs) > 1 and len(firsts) == 1:
        return f"{firsts[0]} and either {either(seconds)}"
    if len(pairs) > 1 and len(seconds) == 1:
        return f"either {either(firsts)} and then {seconds[0]}"
    cells = sorted({*firsts, *seconds})
    if 1 < len(pairs) == comb(len(cells), 2):
        return f"any two of {listed(cells)}"
    return ", or ".join(map(listed, pairs))


def known_clauses(state: State, cage: Assassin, facts: Facts) -> list[str]:
    """Premises about a cage, put so that they agree with the pencil marks that a reader has."""
    view = state.view
    alike: dict[tuple[str, str], list[Cell]] = {}
    aim = []
    for cell in cage.cells:
        digits, lives = view.digit_variables[cell], view.are(1 << cell, "alive")
        if facts & lives and state.placed & digits.mask and len(left := digits.options(~facts)) == 1:
            alike.setdefault((f"is a living {left[0]}", f"are both a living {left[0]}"), []).append(cell)
            facts &= ~digits.mask & ~lives
    for variable in view.variables_in(facts):
        gone, left = variable.options(facts), variable.options(~facts)
        whole = not variable.mask & state.known & ~facts
        positive = bool(left) and (len(left) == 1 or (whole and len(left) < len(gone)))
        options = ("" if positive else "not ") + "worth " * (variable.kind == "value")
        options += either(left if positive else gone)
        if variable is cage.note:
            aim.append(f"the target is {options}")
        else:
            verbs = ("lives", "live") if left == ["alive"] else (f"is {options}", f"are {options}")
            if variable.kind == "digit" and len(left) == 1 and not state.placed & variable.mask:
                verbs = (f"can only be {options}",) * 2
            alike.setdefault(verbs, []).append(variable.cell)
    return aim + [f"{listed(cells)} {verbs[len(cells) > 1]}" for verbs, cells in alike.items()]


def barred(why: Grounds) -> str:
    """The targets that a cage's bars deny it, each with the reason: "r7c5, which lives"."""
    living = [bar.cell for bar in why.bars if bar.premises and not bar.rival]
    taken = {bar.cell: bar.rival.noun for bar in why.bars if bar.rival}
    parts = [f"{either(living)}, which {'live' if living[1:] else 'lives'}"] if living else []
    if len(taken) > 1:
        parts.append(f"{either(sorted(taken))}, which other cages hit")
    else:
        parts += [f"{cell}, the target of {noun}" for cell, noun in taken.items()]
    for own in (bar.cell for bar in why.bars if not bar.premises and not bar.rival):
        parts.append(f"its own {own}" if len(why.cage.cells) == 2 else f"{own} by reading {own} itself")
    return ", or ".join(parts)


def causes(state: State, why: Grounds, leaving_out: Facts = 0) -> str:
    """A cage's grounds as a clause."""
    facts = known_clauses(state, why.cage, why.facts & ~leaving_out)
    if not why.bars:
        return joined(facts)
    before = f"{joined(facts)}{'; ' if facts[1:] else ', and '}" if facts else ""
    return f"{before}the cage cannot hit {barred(why)}"


def still_reads(why: Grounds) -> str:
    """The few fillings that a cage's grounds leave, as a clause. A reader checks it by the pencil marks."""
    cage = why.cage
    reads = f"read only {ways(cage, why.left)}"
    if why.undrawn:
        left, gone = cage.note.options(~why.undrawn), cage.note.options(why.undrawn)
        aim = f"can hit only {either(left)}" if 0 < len(left) < len(gone) else f"cannot hit {either(gone)}"
        aim += f", and not {barred(why)}" if why.bars else ""
        return f"{cage.noun} {aim}, so its pencil marks let it {reads}"
    if why.bars:
        return f"{cage.noun} cannot hit {barred(why)}, so its pencil marks let it {reads}"
    return f"the pencil marks let {cage.noun} {reads}" if why.facts else f"{cage.noun} can {reads}"


def about_cells(state: State, why: Grounds, conclusions: Facts) -> str:
    """The conclusions about a cage's own cells, as a clause. Its target is left to `about_target`."""
    view, cage = state.view, why.cage
    shared, targets = cage.outcome(why.left)
    facts = conclusions & ~cage.note.mask
    if not targets & (targets - 1):
        facts &= ~view.are(targets, "dead")
    # A cell that may be dead loses a digit only because the living cells hold it.
    repeats: dict[str, list[Cell]] = {}
    for cell in cage.cells:
        digits = view.digit_variables[cell]
        if not shared & view.are(1 << cell, "alive") and facts & digits.mask:
            gone = digits.options(facts)
            held = all(digit in filling.digits for filling in cage.each(why.left) for digit in gone)
            verb = (
                f"cannot repeat the living {listed(gone)}"
                if held
                else f"cannot be {either(gone)}, dead or alive"
            )
            repeats.setdefault(verb, []).append(cell)
            facts &= ~digits.mask
        elif facts & (digits.mask | digits.mask << view.size):
            facts &= ~view.variables[value(cell)].mask
            if (digits.mask & ~shared).bit_count() == 1:
                shared &= ~digits.mask  # "is 4" would claim a digit that the step does not place
    clauses = [f"{listed(cells)} {verb}" for verb, cells in repeats.items()]
    return "; ".join([say(view, facts, shared), *clauses] if facts else clauses)


def about_target(state: State, why: Grounds, conclusions: Facts) -> str:
    """The conclusions about a cage's target, as a clause."""
    view, cage = state.view, why.cage
    targets = cage.targets(why.left)
    if not targets & (targets - 1) and conclusions & view.are(targets, "dead"):
        return f"{any_of(view, targets)} is dead"
    gone = cage.note.options(conclusions)
    if gone and targets.bit_count() > max(FEW, len(gone)):
        return f"its target is not {either(gone)}"
    return f"its target is {any_of(view, targets)}" if gone else ""


def follows(state: State, why: Grounds, conclusions: Facts) -> str:
    """All the conclusions about a cage, as a clause."""
    cells, aim = about_cells(state, why, conclusions), about_target(state, why, conclusions)
    return f"{cells}; {aim}" if cells and aim else cells or aim


def closing(state: State, cage: Assassin, conclusions: Facts, among: int, left: int) -> tuple[Grounds, str]:
    """The end of a step that has kept a cage to the fillings `among`, of which `left` are possible."""
    why = grounds(state, cage, cage.against(conclusions), among)
    if not why.facts and not why.bars:
        return why, f"So {follows(state, why, conclusions)}."
    if left.bit_count() > FEW:
        return why, f"In that cage {causes(state, why)}. So {follows(state, why, conclusions)}."
    why = grounds(state, cage, cage.every & ~left, among)
    start = f"nor can it hit {barred(why)}. That" if why.bars else "that"
    return why, f"{capital(start)} leaves it {ways(cage, left)}, so {follows(state, why, conclusions)}."
