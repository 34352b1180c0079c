"""The text of a step about one cage: what is known of it, which cells live, their digits and its target."""

from __future__ import annotations

from whydoku.deductions.rulesets.assassins.open_fillings import FEW, Grounds
from whydoku.deductions.rulesets.assassins.wording import (
    LONG,
    about_cells,
    about_target,
    any_of,
    barred,
    causes,
    known_clauses,
    readings,
    spelt,
    still_reads,
    sums,
    ways,
)
from whydoku.deductions.support.words import capital, counted, either, joined, listed, say
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Cell, lowest, mask_of
from whydoku.grid.state import State


def cage_text(state: State, why: Grounds, conclusions: Facts) -> str:
    """Why these conclusions follow from a cage's grounds."""
    cage = why.cage
    pairs = cage.pairs(cage.allowed_by(why.facts & cage.lives))
    if conclusions == CONTRADICTION:
        return _broken(state, why, len(pairs))
    if len(pairs) == 1:
        text = _with_living_known(state, why, conclusions, pairs[0])
    else:
        text = _with_living_open(state, why, conclusions)
    if len(text.split()) > LONG and why.left.bit_count() <= FEW:
        return min(text, _so(capital(still_reads(why)), state, why, conclusions), key=len)
    return text


def _opening(state: State, why: Grounds) -> str:
    """The cage and its grounds, as a sentence yet to be ended."""
    if why.facts:
        return f"In {why.cage.noun}, {causes(state, why)}"
    return f"{capital(why.cage.noun)} cannot hit {barred(why)}"


def _target(state: State, why: Grounds, conclusions: Facts) -> str:
    """The closing sentence, if there is news of the target."""
    aim, targets = about_target(state, why, conclusions), why.cage.targets(why.left)
    if aim and not targets & (targets - 1):
        return f" The cage reads {spelt(state.view.grid.cells[lowest(targets)])}, so {aim}."
    if not aim and not why.facts and not why.bars and targets.bit_count() == 2:
        aim = f"its target is {any_of(state.view, targets)}"
    return f" {capital(aim)}." if aim else ""


def _so(start: str, state: State, why: Grounds, conclusions: Facts, *, pause: bool = False) -> str:
    """`start`, then what follows for the cells and for the target."""
    cells, targets = about_cells(state, why, conclusions), why.cage.targets(why.left)
    # After a long start, or one with a "which" or a "so" of its own, a reader needs the pause.
    so = ". So" if why.bars or pause or len(start.split()) > 16 else ", so"
    if cells:
        return f"{start}{so} {cells}.{_target(state, why, conclusions)}"
    aim = about_target(state, why, conclusions)
    if targets & (targets - 1):
        return f"{start}{so} {aim}."
    return f"{start}{so} the cage reads {spelt(state.view.grid.cells[lowest(targets)])}, and {aim}."


def _with_living_known(state: State, why: Grounds, conclusions: Facts, pair: tuple[Cell, Cell]) -> str:
    """Counting alone says which two cells live; the digits come after."""
    view, cage = state.view, why.cage
    rest = conclusions & ~cage.lives
    because = causes(state, why, leaving_out=cage.lives)
    if why.facts & view.value_mask and not why.bars:
        because = f"a living cell is worth its digit, and {because}"
    # Digits that the total forbids outright would not seem to follow from the rest, so the sums are given.
    forbidden = cage.outcome(cage.allowed_by(why.facts & cage.lives)).rules_out
    show_sums = cage.total is not None and (not because or rest & forbidden & cage.digits)
    cause, effect = _counting(state, why, conclusions & cage.lives, pair)
    counting = f"{cause}, so {effect}" if effect else cause
    if not rest:
        return f"{counting}."
    for cell in pair:  # after "r2c4 can only be 4" there is no need for "so r2c4 is 4"
        placed = (view.digit_variables[cell].mask & ~why.facts) << view.size
        if placed.bit_count() == 1 and rest & ~placed & (cage.digits | cage.digits << view.size):
            rest &= ~placed
    if not show_sums and not counting:
        return _so(_opening(state, why), state, why, rest)
    if not show_sums:
        start = counting
    elif not counting:
        start = f"The cells of {cage.noun} are {sums(cage)}"
    elif len(cage.cells) == 2:
        start = f"{counting} and they are {sums(cage)}"
    else:
        start = f"{counting}. The living two are {sums(cage)}"
    if because:
        return f"{start}. {_so(capital(because), state, why, rest)}"
    if len(cage.cells) == 2 and len(cage.fillings) == 2:
        return f"{start}.{_target(state, why, rest)}"
    return _so(start, state, why, rest, pause=bool(effect))


def _counting(state: State, why: Grounds, lives: Facts, pair: tuple[Cell, Cell]) -> tuple[str, str]:
    """Which two cells live and why, as a cause and any effect; nothing if it goes without saying."""
    view, cage = state.view, why.cage
    if len(cage.cells) == 2:
        return (f"{capital(cage.noun)} has two cells", "both live") if lives else ("", "")
    if view.are(mask_of(pair), "alive") & ~why.facts:
        dead = say(view, why.facts & view.are(cage.board, "dead"))
        return f"In {cage.noun}, {dead}", f"{listed(pair)} are the two living cells"
    return f"{listed(pair)} are the two living cells of {cage.noun}", say(view, lives)


def _with_living_open(state: State, why: Grounds, conclusions: Facts) -> str:
    """The digits have a say in which two cells live."""
    view, cage, left = state.view, why.cage, why.cage.each(why.left)
    cells, aim = about_cells(state, why, conclusions), _target(state, why, conclusions)
    if not why.facts and not why.bars:
        start = f"Two cells of {cage.noun} live" + ("" if cage.total is None else f", as {sums(cage)}")
        return f"{start}, and the rest are worth 0. So {cells}.{aim}" if cells else f"{start}.{aim}"
    start = _opening(state, why)
    if len(left) == 1:
        living, digits = left[0].living, left[0].digits
        middle = f"The two living cells can only be {digits[0]} in {living[0]} and {digits[1]} in {living[1]}"
        told = view.in_cells(living) | view.in_cells(living) << view.size | view.are(mask_of(living), "alive")
        cells = about_cells(state, why, conclusions & ~told & ~view.value_mask)
    elif not cells and len({filling.target for filling in left}) == 1:
        return _so(f"{start}. {_in_order(why)}", state, why, conclusions)
    elif len(left) > FEW and conclusions & cage.lives and len(cage.pairs(why.left)) > 1:
        return f"{start}. {_by_partners(state, why, conclusions)}{aim}"
    else:
        middle = _narrowing(state, why, conclusions)
    return f"{start}. {middle}{f', so {cells}' if cells else ''}.{aim}"


def _making(why: Grounds) -> str:
    return "" if why.cage.total is None else f" and make {why.cage.total}"


def _in_order(why: Grounds) -> str:
    """Why fillings that differ in their living cells read the same, as a sentence yet to be ended."""
    for cells, place in zip(zip(*why.cage.pairs(why.left), strict=True), ("first", "second"), strict=True):
        if len(set(cells)) == 1:
            return f"{cells[0]} is the {place} of two cells that live{_making(why)}"
    return f"The living cells can read {ways(why.cage, why.left)}"


def _by_partners(state: State, why: Grounds, conclusions: Facts) -> str:
    """Why some cells live or die, when too many fillings are left to list."""
    view, cage = state.view, why.cage
    if living := view.cells_in(conclusions & view.are(cage.board, "alive")):
        start = f"No two cells can live{_making(why)} without {either(living)}"
    else:
        dead = listed(view.cells_in(conclusions & cage.lives))
        start = f"{dead} cannot be among two that live{_making(why)}"
    rest = about_cells(state, why, conclusions & ~cage.lives)
    partners = f" A living digit needs a partner, so {rest}." if rest else ""
    return f"{start}, so {say(view, conclusions & cage.lives)}.{partners}"


def _narrowing(state: State, why: Grounds, conclusions: Facts) -> str:
    """The plainest thing to say of several fillings that are left, as a sentence yet to be ended."""
    view, cage, make = state.view, why.cage, _making(why)
    pairs, few = cage.pairs(why.left), why.left.bit_count() <= FEW
    if len(pairs) == 1:
        read = f", reading {readings(cage, why.left)}" if few and conclusions & ~cage.lives else ""
        return f"Only {listed(pairs[0])} can be the two that live{make}{read}"
    if few:
        return f"The living cells can read {ways(cage, why.left)}"
    if why.bars and cage.targets(why.left).bit_count() < len(view.digits):
        return f"In reading order its living cells can be {readings(cage, why.left)}"
    if cage.total is None:
        return "Its first living cell gives the row and its second the column"
    return f"The two living cells are {sums(cage)}"


def _broken(state: State, why: Grounds, pairs: int) -> str:
    cage = why.cage
    facts = joined(known_clauses(state, cage, why.facts))
    start = f"In {cage.noun}, {facts}" if facts else capital(cage.noun)
    if why.bars:
        return f"{start}{', so it' if facts else ''} would have to hit {barred(why)}."
    if not facts:
        return (
            f"{start} has {counted(len(cage.cells), 'cell')}, and no two of them can live and make its total."
        )
    if not pairs:
        return f"{start}, but exactly two of its cells must live."
    if why.facts & cage.note.mask:
        return f"{start}, so it can read no target that is left to it."
    if cage.total is None:
        return f"{start}, which leaves no two living cells with different digits."
    return f"{start}, which leaves no two living cells to make {cage.total}."
