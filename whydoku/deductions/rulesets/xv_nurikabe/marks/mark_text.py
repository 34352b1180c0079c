"""The sentences for one X or V."""

from __future__ import annotations

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.rulesets.xv_nurikabe.marks.fillings import Fillings, Way, choices, names, ruling_out
from whydoku.deductions.support.digit_boards import as_eliminations
from whydoku.deductions.support.words import a, capital, either, listed, say
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Cell, bits
from whydoku.grid.state import State
from whydoku.grid.view import View
from whydoku.rules.v import V

FEW = 6
"""The most ways that a sentence lists."""


def candidates(view: View, mask: int) -> str:
    """Some digit candidates as "a 2 or 5 in r1c1 or a 3 in r1c2"."""
    alike: dict[str, list[Cell]] = {}
    for variable in view.variables_in(mask):
        alike.setdefault(a(*variable.options(mask)), []).append(variable.cell)
    parts = [f"{digits} in {either(cells)}" for digits, cells in alike.items()]
    return ", or ".join(parts) + "," * (len(parts) > 1)


def _settled(view: View, known: Facts, cell: Cell) -> int | None:
    left = view.digit_variables[cell].options(~known)
    return left[0] if len(left) == 1 else None


def denied(fillings: Fillings, conclusions: Facts) -> list[Way]:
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


def _no_product(fillings: Fillings, known: Facts, subject: str) -> tuple[Facts, str]:
    """Sentences, less the last full stop, that say why an X does not multiply."""
    view, ways = fillings.view, [way for way in fillings.ways if way.is_product]
    premises = ruling_out(view, known, ways)
    for cell in fillings.run[2:3]:
        # A digit that starts no product is the plainest reason that there is.
        own = known & view.in_cells([cell])
        if ways and _settled(view, known, cell) is not None and all(way.needs & own for way in ways):
            premises = own
    if plain := _why_not(fillings, ways, premises):
        return premises, f"{capital(subject)} cannot be a product, since {plain}"
    own = premises & fillings.pair
    tempting = [way for way in ways if not way.needs & own]
    if len(names(tempting)) > FEW:
        spelling = f"would spell {either(sorted({way.digits[0] * way.digits[1] for way in tempting}))}"
    else:
        spelling = f"could only be {choices(tempting)}"
    start = f"{capital(say(view, own))}, so as" if own else "As"
    return premises, f"{start} a product {subject} {spelling}. But {say(view, premises ^ own)}"


def _why_not(fillings: Fillings, products: list[Way], premises: Facts) -> str:
    """How some premises close all of an X's products at once, as a clause; empty if it takes cases."""
    if not products:
        return "the grid leaves no room to spell one"
    view, own, third = fillings.view, premises & fillings.pair, fillings.run[2]
    first, second = (_settled(view, own, cell) for cell in fillings.mark.cells)
    if all(way.needs & own for way in products):
        if first is not None and second is not None:
            return f"{first}x{second}={first * second} cannot be spelled in {fillings.line.noun}"
        return f"{say(view, own)}, and {fillings.line.noun} can spell no product of such factors"
    if not premises & view.digit_mask:
        return f"that would give its cells one shade, and {say(view, premises)}"
    if not premises & ~view.in_cells([third]):
        if len(fillings.run) == 3:
            spelt = either(sorted({way.digits[2] for way in products}))
            return f"only {third} is left to spell one, and it is not {spelt}"
        if (digit := _settled(view, premises, third)) is not None:
            return f"no product starts with the {digit} in {third}"
    return ""


def explain_digits(state: State, conclusions: Facts, fillings: Fillings) -> Reason:
    """Why some digits are never beside an X."""
    view, mark = state.view, fillings.mark
    digits = sorted({view.option_of[candidate] for candidate in bits(conclusions)})
    if len(fillings.run) == 2:
        sums = either(way.text for way in fillings.ways if way.digits[0] < way.digits[1]) or "no two digits"
        text = f"{capital(mark.noun)} has no room for a product, so it sums to 10: {sums}."
        return Reason(f"{text} So {say(view, conclusions)}.", 0, [mark, fillings.line], mark.cells)
    product = (
        f"and multiplying by {either(digits)} would repeat a digit in {fillings.line.noun}"
        if digits[-1] < 2
        else f"nor does any product that {fillings.line.noun} could spell there"
    )
    text = (
        f"{capital(mark.noun)} cannot use {either(digits)}: no sum of 10 does, {product}. "
        f"So {say(view, conclusions)}."
    )
    return Reason(text, 0, [mark, fillings.line], mark.cells)


def explain_x(state: State, conclusions: Facts, fillings: Fillings) -> Reason:
    """Why an X settles or rules out some digits of its run, or is broken."""
    view, known, mark = state.view, state.known, fillings.mark
    against, now = denied(fillings, conclusions), fillings.left(known)
    if not against and not conclusions & ~fillings.pair:
        return explain_digits(state, conclusions, fillings)
    if conclusions == CONTRADICTION:
        premises, text = _broken(fillings, known)
    elif not conclusions & ~fillings.pair and _few(against, now.ways):
        premises, text = _by_denial(fillings, known, conclusions, against)
    elif now.products in (0, len(now.ways)):
        premises, text = _one_reading(fillings, known, conclusions, against)
    elif len(names(now.ways)) <= max(FEW, len(names(against))) or conclusions >> view.size:
        premises = _listable(fillings, known, against)
        left = fillings.left(premises)
        result = say(view, conclusions, left.shared)
        text = f"{capital(say(view, premises))}, so {mark.noun} is {choices(left.ways)}. Then {result}."
    else:
        premises, text = _by_denial(fillings, known, conclusions, against)
    cells = fillings.run if now.products or premises & ~fillings.pair else mark.cells
    return Reason(text, premises, [mark, fillings.line], cells)


def _few(against: list[Way], left: list[Way]) -> bool:
    """Whether it is quicker to name the ways that fail than those that are left."""
    return len(names(against)) < min(FEW + 1, len(names(left))) or len(names(against)) < 3 <= len(left) + 1


def _broken(fillings: Fillings, known: Facts) -> tuple[Facts, str]:
    unsummed, no_sum = _why_no_sum(fillings, known)
    unspelt, no_product = _no_product(fillings, known, "it")
    noun = capital(fillings.mark.noun)
    text = f"{noun} is no sum of 10, since {no_sum}. {no_product}."
    return unsummed | unspelt, text


def _by_denial(fillings: Fillings, known: Facts, conclusions: Facts, against: list[Way]) -> tuple[Facts, str]:
    view = fillings.view
    premises = ruling_out(view, known, against)
    fives = not conclusions & ~view.of_digit.get(5, 0) and len(names(against)) > 2
    if fives and all(way.digits[3:] == (0,) for way in against):
        last = fillings.run[3]
        if known & (zero := view.digit(last, 0)):
            return zero, (
                f"A 5 at {fillings.mark.noun} cannot sum to 10, and its products repeat the 5 or end in 0. "
                f"But {last} is not 0, so {say(view, conclusions)}."
            )
    return premises, (
        f"At {fillings.mark.noun}, {candidates(view, conclusions)} would have to be part of "
        f"{choices(against)}. But {say(view, premises)}, so {say(view, conclusions)}."
    )


def _listable(fillings: Fillings, known: Facts, against: list[Way], given: Facts = 0) -> Facts:
    """Premises, beyond those given, that close some ways; and more, if others would still seem open."""
    premises = ruling_out(fillings.view, known, (way for way in against if not way.needs & given))
    if names(fillings.left(premises | given).ways) != names(fillings.left(known).ways):
        closed = (way for way in fillings.closed(known) if not way.needs & given)
        return ruling_out(fillings.view, known, closed)
    return premises


def _one_reading(
    fillings: Fillings, known: Facts, conclusions: Facts, against: list[Way]
) -> tuple[Facts, str]:
    view, noun = fillings.view, capital(fillings.mark.noun)
    multiplies = bool(fillings.left(known).products)
    first, why = (
        _why_no_sum(fillings, known) if multiplies else _no_product(fillings, known, fillings.mark.noun)
    )
    more = ruling_out(view, known, (way for way in against if not way.needs & first))
    if multiplies:
        more = _listable(fillings, known, against, first)
    ways, shared, _, _ = fillings.left(first | more)
    if multiplies:
        start = f"{noun} cannot be a sum of 10, since {why}. So it multiplies"
    elif len(fillings.run) == 2:
        start = f"{noun} has no room for a product, so it sums to 10"
    else:
        start = f"{why}. So it sums to 10"
    if names(ways) != names(fillings.left(known).ways):  # a list would show pairs that the grid forbids
        given = f". {capital(say(view, more))}, so" if more else ", and"
        return first | more, f"{start}{given} {say(view, conclusions, shared)}."
    start += f". As {say(view, more)}, it is" if more else ":"
    if multiplies and len(names(ways)) == 1 and not conclusions & view.all:
        x, y = ways[0].digits[:2]
        puts = listed(f"{view.option_of[c]} in {view.cell_of(c)}" for c in bits(conclusions >> view.size))
        return first | more, f"{start} {x} x {y} = {x * y}{', which' * bool(more)} puts {puts}."
    return first | more, f"{start} {choices(ways)}, and {'so ' * (not more)}{say(view, conclusions, shared)}."


def explain_v(state: State, conclusions: Facts, fillings: Fillings) -> Reason:
    """Why a V settles or rules out some digits of its pair, or is broken."""
    view, mark = state.view, fillings.mark
    assert isinstance(mark, V)
    premises = ruling_out(view, state.known, denied(fillings, conclusions))
    left = fillings.left(premises)
    result, gist = say(view, conclusions, left.shared), ""
    if mark.greater is None and premises:
        rule = f"By their upright V, {mark.cells[0]} + {mark.cells[1]} = 5"
    elif mark.greater is None:
        rule = f"{capital(mark.noun)} points at neither cell, so they sum to 5"
    else:
        rule = f"At {mark.noun}, {mark.greater} is the greater or the two sum to 5"
        if tens := _tempting_tens(view, mark, premises, conclusions):
            gist = f"{either(tens)} would need an X"
            rule += f"; {gist}"
    if not left.ways:
        text = f"{rule}. But {say(view, premises)}."
    elif not premises and mark.greater is None:
        text = f"{rule}, and neither is more than {5 - view.digits.start}."
    elif not premises:
        text = f"{rule}. {capital(candidates(view, conclusions))} allows neither, so {result}."
    else:
        text = f"{rule}. {capital(say(view, premises))}, so {result}."
    return Reason(text, premises, [mark], mark.cells, gist=gist)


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
