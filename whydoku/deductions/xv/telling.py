"""The sentences for one X or V."""

from __future__ import annotations

from whydoku.deductions.step import Reason
from whydoku.deductions.words import a, capital, either, listed, say
from whydoku.deductions.xv.boards import as_eliminations
from whydoku.deductions.xv.fillings import Fillings, Way, choices, names, ruling_out
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Cell, bits
from whydoku.grid.rules.xv import V
from whydoku.grid.state import State
from whydoku.grid.view import View

FEW = 6
"""The most ways that a sentence lists."""


def candidates(view: View, mask: int) -> str:
    """Some digit candidates as "a 2 or 5 in r1c1 or a 3 in r1c2"."""
    alike: dict[str, list[Cell]] = {}
    for variable in view.variables_in(mask):
        digits = variable.options(mask)
        alike.setdefault(f"{a(digits[0]).split()[0]} {either(digits)}", []).append(variable.cell)
    parts = [f"{digits} in {either(cells)}" for digits, cells in alike.items()]
    return ", or ".join(parts) + "," * (len(parts) > 1)


def _settled(view: View, known: Facts, cell: Cell) -> int | None:
    left = view.digit_variables[cell].options(~known)
    return left[0] if len(left) == 1 else None


def _against(fillings: Fillings, conclusions: Facts) -> list[Way]:
    """The ways that the conclusions deny."""
    wanted = as_eliminations(fillings.view, conclusions)
    return [way for way in fillings.ways if wanted & ~way.rules_out]


def _why_no_sum(fillings: Fillings, known: Facts) -> tuple[Facts, str]:
    view, pair = fillings.view, fillings.mark.cells
    first, second = (_settled(view, known, cell) for cell in pair)
    if first is not None and second is not None:
        return known & fillings.pair, f"{first} and {second} make {first + second}"
    premises = ruling_out(view, known, (way for way in fillings.ways if not way.is_product))
    for cell, other in (pair, pair[::-1]):
        if (digit := _settled(view, premises, cell)) is not None:
            if digit == 5:
                return premises, f"the 5 in {cell} would need a second 5"
            if 10 - digit not in view.digits:
                return premises, f"the {digit} in {cell} would need {a(10 - digit)}"
            return premises, f"{cell} is {digit} and {other} is not {10 - digit}"
    return premises, say(view, premises) or "no two different digits make 10"


def _why_no_product(fillings: Fillings, known: Facts) -> tuple[Facts, str]:
    view = fillings.view
    ways = [way for way in fillings.ways if way.is_product]
    if not ways:
        return 0, "the grid leaves no room to spell one"
    premises = ruling_out(view, known, ways)
    own, beyond = premises & fillings.pair, premises & ~fillings.pair
    tempting = [way for way in ways if not way.needs & own]
    first, second = (_settled(view, own, cell) for cell in fillings.mark.cells)
    if not tempting and first is not None and second is not None:
        return premises, f"{first}x{second}={first * second} cannot be spelled in {fillings.line.noun}"
    if own and 0 < len(names(tempting)) < 4:
        return premises, f"{say(view, own)}, which allows only {choices(tempting)}, but {say(view, beyond)}"
    return premises, say(view, premises)


def explain_digits(state: State, conclusions: Facts, fillings: Fillings) -> Reason:
    """Why some digits are never beside an X."""
    view, mark = state.view, fillings.mark
    digits = sorted({view.option_of[candidate] for candidate in bits(conclusions)})
    fitting = " that fits in one cell" * (len(fillings.run) == 3 and digits[-1] > 1)
    text = (
        f"{capital(mark.noun)} cannot use {either(digits)}: no sum of 10 does, and no product{fitting} "
        f"does without repeating a digit in {fillings.line.noun}. So {say(view, conclusions)}."
    )
    return Reason(text, 0, [mark, fillings.line], mark.cells)


def explain_x(state: State, conclusions: Facts, fillings: Fillings) -> Reason:
    """Why an X settles or rules out some digits of its run, or is broken."""
    view, known, mark = state.view, state.known, fillings.mark
    against = _against(fillings, conclusions)
    if not against:
        return explain_digits(state, as_eliminations(view, conclusions), fillings)
    premises = ruling_out(view, known, against)
    left, now = fillings.left(premises), fillings.left(known)
    brief = not conclusions >> view.size and not conclusions & ~fillings.pair and len(names(against)) <= FEW
    if conclusions == CONTRADICTION:
        (unsummed, no_sum), (unspelt, no_product) = (
            _why_no_sum(fillings, known),
            _why_no_product(fillings, known),
        )
        premises = unsummed | unspelt
        text = (
            f"{capital(mark.noun)} is no sum of 10, since {no_sum}. Nor is it a product, since {no_product}."
        )
    elif brief and len(names(against)) < len(names(left.ways)) and len(fillings.run) > 2:
        text = (
            f"At {mark.noun}, {candidates(view, conclusions)} would have to be part of {choices(against)}. "
            f"But {say(view, premises)}, so {say(view, conclusions)}."
        )
    elif now.products in (0, len(now.ways)):
        premises, text = _one_reading(fillings, known, conclusions, against)
    else:
        if len(names(left.ways)) > FEW >= len(names(now.ways)):
            premises, left = ruling_out(view, known, (w for w in fillings.ways if w.needs & known)), now
        text = _either_reading(fillings, premises, conclusions, against)
    cells = fillings.run if now.products or premises & ~fillings.pair else mark.cells
    return Reason(text, premises, [mark, fillings.line], cells)


def _one_reading(
    fillings: Fillings, known: Facts, conclusions: Facts, against: list[Way]
) -> tuple[Facts, str]:
    view, noun = fillings.view, capital(fillings.mark.noun)
    multiplies = bool(fillings.left(known).products)
    first, why = (_why_no_sum if multiplies else _why_no_product)(fillings, known)
    more = ruling_out(view, known, (way for way in against if not way.needs & first))
    ways = fillings.left(first | more).ways
    given = f", and as {say(view, more | _same_cells(view, first, more))}, it is" if more else ":"
    result = say(view, conclusions, fillings.left(first | more).shared)
    if not multiplies:
        start = f"{noun} cannot be a product, since {why}. So it sums to 10"
        return first | more, f"{start}{given} {choices(ways)}. Then {result}."
    start = f"{noun} cannot be a sum of 10, since {why}. So it multiplies"
    if len(names(ways)) == 1 and not conclusions & view.all:
        x, y = ways[0].digits[:2]
        puts = listed(f"{view.option_of[c]} in {view.cell_of(c)}" for c in bits(conclusions >> view.size))
        return first | more, f"{start}{given} {x} x {y} = {x * y}{', which' * bool(more)} puts {puts}."
    return first | more, f"{start}{given} {choices(ways)}. Then {result}."


def _same_cells(view: View, facts: Facts, others: Facts) -> Facts:
    """Those of some facts that are about the same variables as others."""
    return facts & sum(variable.mask for variable in view.variables_in(others))


def _either_reading(fillings: Fillings, premises: Facts, conclusions: Facts, against: list[Way]) -> str:
    view, noun = fillings.view, fillings.mark.noun
    left = fillings.left(premises)
    result = say(view, conclusions, left.shared)
    if len(names(left.ways)) <= max(FEW, len(names(against))) or conclusions >> view.size:
        return f"{capital(say(view, premises))}, so {noun} is {choices(left.ways)}. Then {result}."
    return (
        f"At {noun}, {candidates(view, conclusions)} would have to be part of {choices(against)}. "
        f"But {say(view, premises)}, so {result}."
    )


def explain_v(state: State, conclusions: Facts, fillings: Fillings) -> Reason:
    """Why a V settles or rules out some digits of its pair, or is broken."""
    view, mark = state.view, fillings.mark
    assert isinstance(mark, V)
    premises = ruling_out(view, state.known, _against(fillings, conclusions))
    left = fillings.left(premises)
    result = "that cannot be done" if not left.ways else say(view, conclusions, left.shared)
    if mark.greater is None:
        rule = f"{capital(mark.noun)} points at neither cell, so they sum to 5"
    else:
        rule = f"At {mark.noun}, {mark.greater} is the greater or the two sum to 5"
        if tens := _tempting_tens(view, mark, premises, conclusions):
            rule += f"; {either(tens)} would need an X"
    if not premises:
        text = f"{rule}. So {result}."
    elif 0 < len(left.ways) < 4:
        text = f"{rule}. {capital(say(view, premises))}, which leaves {choices(left.ways)}, so {result}."
    else:
        text = f"{rule}. {capital(say(view, premises))}, so {result}."
    return Reason(text, premises, [mark], mark.cells)


def _tempting_tens(view: View, mark: V, premises: Facts, conclusions: Facts) -> list[str]:
    """The sums of 10 that the inequality alone would allow, against the conclusions."""
    high, low = sorted(mark.cells, key=lambda cell: cell != mark.greater)
    wanted = as_eliminations(view, conclusions)
    pairs = {
        f"{digit}+{10 - digit}": view.digit(high, digit) | view.digit(low, 10 - digit)
        for digit in view.digits
        if digit > 5 and 10 - digit in view.digits
    }
    return [text for text, needs in pairs.items() if needs & wanted and not needs & premises]
