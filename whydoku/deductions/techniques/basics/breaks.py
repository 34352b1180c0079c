"""Seeing that the grid is broken."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.support.words import capital, listed
from whydoku.deductions.techniques.basics import technique
from whydoku.deductions.techniques.basics.singles import shut_out
from whydoku.deductions.techniques.basics.tally import Demand, tallies
from whydoku.grid.facts import CONTRADICTION, Facts, Variable
from whydoku.grid.geometry import bits, lowest
from whydoku.grid.state import State


@technique("broken-rule", 0, quick=1, take="first")
def broken_rule(state: State) -> Iterator[Step]:
    """No solution repeats a digit in a house, leaves one out of it, or leaves a cell nothing to be."""
    view = state.view
    clashing = state.placed & state.known
    for candidate in bits(clashing) if clashing else ():
        if twin := view.conflicts[candidate] & state.placed:
            yield Step(CONTRADICTION, _repeat, candidate, lowest(twin))
        else:
            yield Step(CONTRADICTION, _struck, candidate)
    for batch, empty, _ in tallies(state):
        for first in bits(empty) if empty else ():
            if batch.houses:
                yield Step(CONTRADICTION, _no_place, batch.demands[first])
            else:
                yield Step(CONTRADICTION, _nothing_left, view.variable_of[first])
    for layer in view.layers:
        option = view.name(layer, layer.options[0])
        for cell in view.grid.cells_of(state.sure(option) & ~state.maybe(option)):
            yield Step(CONTRADICTION, _nothing_left, view.variables[layer(cell)])


def _repeat(state: State, _: Facts, first: int, second: int) -> Reason:
    view = state.view
    one, other, digit = view.cell_of(first), view.cell_of(second), view.option_of[first]
    premises = (1 << first | 1 << second) << view.size
    group = view.shared(one, other)
    if one == other or group is None:
        return Reason(f"{one} cannot be both {digit} and {view.option_of[second]}.", premises)
    return Reason(
        f"{one} and {other} are both {digit}, which breaks {group.clue.noun}.", premises, [group.clue]
    )


def _struck(state: State, _: Facts, candidate: int) -> Reason:
    view = state.view
    text = f"{view.cell_of(candidate)} is {view.option_of[candidate]}, which it was shown not to be."
    return Reason(text, 1 << candidate | 1 << (candidate + view.size))


def _no_place(state: State, _: Facts, demand: Demand) -> Reason:
    causes, count, premises, clues, cells = shut_out(state, demand, demand.places)
    because = f", given the {causes}" if count else ""
    text = f"{capital(demand.house.clue.noun)} has no place for its {demand.digit}{because}."
    return Reason(text, premises, clues, cells)


def _nothing_left(state: State, _: Facts, variable: Variable) -> Reason:
    if variable.kind == "digit":
        return Reason(f"{variable.cell} has no digit left.", variable.mask)
    options = [state.view.option_of[candidate] for candidate in bits(variable.mask)]
    words = f"both {listed(options)}" if len(options) == 2 else listed(options, "or")
    return Reason(f"{variable.cell} cannot be {words}.", variable.mask)
