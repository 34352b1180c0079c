"""From a cell back to the cages that could kill it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.assassins import technique
from whydoku.deductions.rulesets.assassins.assassin import Assassin, all_in_sight, assassins
from whydoku.deductions.rulesets.assassins.neighbours import sightlines
from whydoku.deductions.rulesets.assassins.open_fillings import Grounds, claims, grounds, open_fillings
from whydoku.deductions.rulesets.assassins.wording import causes, closing, follows, spelt
from whydoku.deductions.support.words import a, capital, either, listed, say
from whydoku.grid.clue import Clue
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, Cell, lowest, mask_of, union
from whydoku.grid.state import State, per_state
from whydoku.grid.view import View, per_view
from whydoku.rules.contract_killer import naming, targets

_ALIBI_WORDS = 80
"""Past this, cages whose own pencil marks clear them are only named."""


@per_view
def _diagonal(view: View) -> Board:
    return view.grid.whole & ~mask_of(targets(view.grid).values())


@technique("safe-diagonal", 1.0, quick=1)
def safe_diagonal(state: State) -> Iterator[Step]:
    """A cage's two digits differ, so no cage names a cell whose row and column have the same number."""
    yield Step(state.view.are(_diagonal(state.view), "alive"), _safe)


def _safe(state: State, conclusions: Facts) -> Reason:
    cells = state.view.cells_in(conclusions)
    text = f"A cage's two digits differ, so none can hit the main diagonal: {say(state.view, conclusions)}."
    return Reason(text, cells=cells)


@per_state
def _reached(state: State) -> tuple[Board, Board]:
    """The cells that some cage can hit, and those that several can."""
    once = twice = 0
    for still in open_fillings(state):
        twice |= once & still.targets
        once |= still.targets
    return once, twice


@per_view
def _ever_reached(view: View) -> Board:
    return union(cage.reach for cage in assassins(view))


def _every_cage(view: View) -> list[Clue]:
    """What a claim that no cage does something has to cite."""
    return [cage.clue for cage in assassins(view)]


def alibis(state: State, cells: Board, but: Sequence[Assassin] = ()) -> Reason:
    """Why no cage but these can hit any of some cells.

    The text is a sentence with a space before it, or empty if totals alone say so.
    """
    busy: list[Assassin] = []
    others: list[Grounds] = []
    for cage in assassins(state.view):
        if cage.reach & cells and cage not in but:
            if any(owner is cage and not cells >> cell & 1 for cell, owner in claims(state).items()):
                busy.append(cage)
            else:
                others.append(grounds(state, cage, cage.aimed_at(cells)))
    premises = sum(state.gone(cage.note.mask) for cage in busy) | union(why.premises for why in others)
    noted = [why for why in others if why.undrawn and why.facts == why.undrawn and not why.bars]
    others = [why for why in others if why not in noted]
    clauses = [_alibi(state, why) for why in others]
    plain = [why for why in others if not why.undrawn and not why.bars]
    if plain and len(" ".join(clauses).split()) > _ALIBI_WORDS:
        clauses = [_alibi(state, why) for why in others if why not in plain]
        clauses.insert(0, f"the pencil marks rule out {_cages([why.cage for why in plain])}")
    if noted:
        crossed = listed(state.view.grid.cells_of(cells))
        clauses.append(
            f"earlier steps crossed off {crossed} as a target of {_cages([why.cage for why in noted])}"
        )
    if busy:
        hit = {cage: state.view.grid.cells[cell] for cell, cage in claims(state).items()}
        clauses.insert(0, f"{_cages(busy)} hit{'s' * (not busy[1:])} {listed(hit[cage] for cage in busy)}")
    return Reason(f" {capital('; '.join(clauses))}." if clauses else "", premises, _every_cage(state.view))


def _alibi(state: State, why: Grounds) -> str:
    return f"{why.cage.noun} cannot, as {causes(state, why)}" + " (noted earlier)" * bool(why.undrawn)


def _cages(cages: Sequence[Assassin]) -> str:
    return f"the cages at {listed(cage.cells[0] for cage in cages)}" if cages[1:] else cages[0].noun


@technique("out-of-reach", 2.0, when=all_in_sight, quick=1, take="all")
def out_of_reach(state: State) -> Iterator[Step]:
    """Every dead cell is some cage's target, so a cell that no cage can hit lives."""
    view = state.view
    unreached = state.maybe("dead") & ~_reached(state)[0]
    if not unreached:
        return
    safe = unreached & ~_diagonal(view)
    if unexplained := safe & state.sure("dead"):
        yield Step(CONTRADICTION, _unreached, view.grid.cells[lowest(unexplained)])
    elif len(claims(state)) == len(assassins(view)):
        # A target that its cage can no longer hit is a broken grid, and no cell that lives.
        yield Step(view.are(unreached & ~mask_of(claims(state)), "alive"), _all_done)
    else:
        by_total: dict[int, Board] = {}
        for cell in view.grid.cells_of(safe & ~_ever_reached(view)):
            by_total[_total(cell)] = by_total.get(_total(cell), 0) | 1 << cell
        for total, cells in by_total.items():
            yield Step(view.are(cells, "alive"), _no_such_total, total)
        for cell in view.grid.cells_of(safe & _ever_reached(view)):
            yield Step(view.are(1 << cell, "alive"), _unreached, cell, rating=2.6)


def _total(cell: Cell) -> int:
    return sum(naming(cell))


def _all_done(state: State, conclusions: Facts) -> Reason:
    view = state.view
    cells = view.cells_in(conclusions)
    claimed = sum(state.gone(cage.note.mask) for cage in assassins(view))
    result = say(view, conclusions) if len(cells) < 7 else "every other cell lives"
    text = f"Every cage has found its target, and nothing else dies: {result}."
    return Reason(text, claimed, _every_cage(view), cells)


def _no_such_total(state: State, conclusions: Facts, total: int) -> Reason:
    view = state.view
    text = (
        f"A cage's total is its target's row plus column. No cage totals {total}, and none hides its total, "
        f"so {say(view, conclusions)}."
    )
    return Reason(text, 0, _every_cage(view), view.cells_in(conclusions))


def _unreached(state: State, conclusions: Facts, cell: Cell) -> Reason:
    why = alibis(state, 1 << cell)
    read, rest = spelt(cell), "There is no other"
    if not why.text or any(cell not in cage.aiming for cage in assassins(state.view)):
        read += f", for a total of {_total(cell)}"
        rest = "No other has that total" if why.text else "No cage has that total"
    if conclusions == CONTRADICTION:
        text = f"{cell} is dead, so some cage reads {read}.{why.text} {rest}."
        return Reason(text, why.premises | state.view.are(1 << cell, "dead"), why.clues, [cell])
    text = f"To hit {cell} a cage must read {read}.{why.text} {rest}, so {cell} lives."
    return why._replace(text=text, cells=[cell])


@technique("only-suspect", 2.4, when=all_in_sight, quick=1)
def only_suspect(state: State) -> Iterator[Step]:
    """Every dead cell is some cage's target, so if just one cage can hit it, that cage does."""
    once, twice = _reached(state)
    lone = state.sure("dead") & once & ~twice
    for still in open_fillings(state):
        cage, reach = still.cage, still.targets
        if reach & lone and reach.bit_count() > 1:
            for cell in state.view.grid.cells_of(reach & lone):
                left = still.left & cage.aiming[cell]
                yield Step(cage.conclusions(state, left), _suspect, cage, cell, left)


def _suspect(state: State, conclusions: Facts, cage: Assassin, cell: Cell, left: int) -> Reason:
    others = alibis(state, 1 << cell, [cage])
    # That the cell is its target goes without saying.
    news = conclusions & ~cage.note.mask
    why, ending = closing(state, cage, news or conclusions, cage.aiming[cell], left)
    if why.facts or (news and why.bars):
        ending = f". {ending}"
    else:
        ending = f": {follows(state, why, news)}." if news else f": {cell} is its target."
    text = f"{cell} is dead, so some cage reads {spelt(cell)}.{others.text} Only {cage.noun} can{ending}"
    premises = others.premises | why.premises | state.view.are(1 << cell, "dead")
    return Reason(text, premises, [*why.clues, *others.clues], [cell, *cage.cells])


@technique("either-suspect", 4.1, when=all_in_sight)
def either_suspect(state: State) -> Iterator[Step]:
    """If just two cages can hit a dead cell, one of them holds the two digits that name it.

    So a cell that sees each place where either could hold one of those digits is not that digit.
    """
    view, everyone = state.view, open_fillings(state)
    for cell in view.grid.cells_of(state.sure("dead") & _reached(state)[1]):
        able = [(p.cage, p.left & p.cage.aiming[cell]) for p in everyone if p.targets >> cell & 1]
        if len(able) == 2:
            found = state.marks
            for cage, left in able:
                found &= cage.outcome(left).rules_out & ~cage.digits
            for digit in naming(cell):
                yield Step(found & view.of_digit[digit], _either, cell, [cage for cage, _ in able], digit)


def _either(state: State, conclusions: Facts, cell: Cell, cages: list[Assassin], digit: int) -> Reason:
    view, others = state.view, alibis(state, 1 << cell, cages)
    premises, clues = others.premises | view.are(1 << cell, "dead"), list(others.clues)
    places: set[Cell] = set()
    for cage in cages:
        why = grounds(state, cage, cage.against(conclusions), cage.aiming[cell])
        places |= {filling.cell_with(digit) for filling in cage.each(why.left)}
        premises |= why.premises
        clues += sightlines(view, cage.each(why.left), conclusions)
    suspects = either(cage.noun for cage in cages)
    text = (
        f"{cell} is dead, so some cage reads {spelt(cell)}.{others.text} Only {suspects} "
        f"can, which puts {a(digit)} in {either(sorted(places))}. So {say(view, conclusions)}."
    )
    return Reason(text, premises, clues, [cell, *sorted(places)])
