"""Solutions, and what stands in the way of one."""

from __future__ import annotations

from math import inf

from whydoku.grid.facts import Facts
from whydoku.grid.forms import Form
from whydoku.grid.geometry import bits
from whydoku.grid.state import State
from whydoku.grid.view import View
from whydoku.prover.formula import Formula

_EFFORT_TO_SPARE = 20


def formula_at(state: State, without: tuple[type[Form], ...] = ()) -> Formula:
    """The formula of a state: every visible clue, and all that is known."""
    formula = Formula(state.view, without=without)
    for literal in formula.stating(state.known):
        formula.add(literal)
    return formula


def solutions(state: State, limit: int = 2, effort: float = inf) -> list[int]:
    """Up to `limit` ways to finish a state under its view, each as its mask of true digits and layers."""
    formula, found = formula_at(state), list[int]()
    while len(found) < limit and (model := formula.solve(effort=effort)):
        found.append(formula.plain(model))
        formula.add(*(-literal for literal in formula.of(found[-1])))
    return found


def viable(state: State, used: int = 0) -> int:
    """The mask of the digits and layers that some solution uses: 0 if there is no solution.

    `used` has any that are already known to be.
    """
    formula = formula_at(state)
    while unused := formula.of(state.possible & state.view.plain_mask & ~used):
        formula.add(*unused)
        formula.prefer(unused)
        if not (model := formula.solve()):
            break
        used |= formula.plain(model)
    return used


def conflict(view: View, facts: Facts) -> tuple[list[str], Facts]:
    """Given that these facts leave no solution, a few clues' names and a few of the facts that leave none."""
    formula = Formula(view, switched=True)
    # Undrawn clues such as houses are given up last: a setter can only mend the drawn ones.
    drawn = dict.fromkeys(clue.name for clue in view.setup.clues if clue.name)
    names = [*drawn, *dict.fromkeys(c.name for c in view.clues if c.name and c.name not in drawn)]
    switches = dict(zip(formula.citing(names)[0], names, strict=True))
    givens = {formula.stating(1 << fact)[0]: 1 << fact for fact in bits(facts)}
    core = set(formula.core([], [*givens, *switches], _EFFORT_TO_SPARE))
    return (
        [name for switch, name in switches.items() if switch in core],
        sum(fact for literal, fact in givens.items() if literal in core),
    )
