"""The least and the most that part of a sum can make."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from whydoku.deductions.engine.step import Reason
from whydoku.deductions.support.arithmetic import Terms, extreme
from whydoku.deductions.support.fewest import widened
from whydoku.deductions.support.words import capital, counted, listed
from whydoku.deductions.techniques.clues.slots import upshot
from whydoku.deductions.techniques.sums.equations import Equation
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import Board, bits, lowest

_UNFILLABLE = 1 << 20


class Bounds:
    """One direction of an equation: with `sign` 1, how little its sum can be; with -1, how much."""

    def __init__(self, equation: Equation, sign: int) -> None:
        self.equation, self.sign = equation, sign
        self._sides: dict[int | None, list[tuple[list[int], Terms]]] = {}

    def sides(self, apart_from: int | None) -> list[tuple[list[int], Terms]]:
        """The open cells but one, as those that add and those that subtract, each with its arithmetic."""
        if apart_from not in self._sides:
            others = [(i, weight) for i, weight in enumerate(self.equation.weights) if i != apart_from]
            sides = ([i for i, weight in others if (weight > 0) == adds] for adds in (True, False))
            self._sides[apart_from] = [(side, self.equation.shape(side)) for side in sides if side]
        return self._sides[apart_from]

    def spare(self, sets: Sequence[int], apart_from: int | None = None) -> int:
        """What is left of the total when the cells, but for one, go to their limits."""
        spare = self.sign * self.equation.target
        for side, terms in self.sides(apart_from):
            found = extreme(terms, terms.pack([sets[index] for index in side]), self.sign)
            spare -= found[0] if found else _UNFILLABLE
        return spare

    def lost(self, sets: Sequence[int], index: int) -> int:
        """The numbers that would take one cell past what the others can spare."""
        weight, spare = self.sign * self.equation.weights[index], self.spare(sets, index)
        allowed = (2 << spare // weight) - 1 if weight > 0 and spare >= 0 else 0
        if weight < 0:
            allowed = -1 << max(0, -(spare // -weight))
        return self.equation.every & ~allowed

    def reason(self, conclusions: Facts, owed: Sequence[int]) -> Reason | None:
        """The argument for some conclusions, if the bounds give them."""
        equation, broken = self.equation, conclusions == CONTRADICTION
        struck = [index for index, numbers in enumerate(owed) if numbers]
        sets, told = list(equation.left), struck[0] if len(struck) == 1 else None
        spare = self.spare(sets, told)

        def holds(trial: list[int]) -> bool:
            if broken:
                return self.exceeded([trial])
            enough = not any(owed[index] & ~self.lost(trial, index) for index in struck)
            return enough and (told is not None or self.spare(trial) == spare)

        if spare < -_UNFILLABLE // 2 or not holds(sets):
            return None
        sets = widened(sets, equation.full, self._offers(told), holds)
        said, slots = zip(*(self._limit(sets, side, terms) for side, terms in self.sides(told)), strict=True)
        groups = [group for some in slots for group in equation.apart([equation.slots[i] for i in some])]
        stated = [limit for limit in said if limit]
        limits, premises = " and ".join(stated) or "no value is below 0", equation.cite(sets)
        if broken:
            return Reason(f"{equation.opening(groups)} But {limits}.", premises, groups)
        argued = [(equation.slots[index], self.lost(sets, index)) for index in struck]
        follows, own = upshot(equation.state, conclusions, argued)
        alike = len(set(sets)) == 1 and equation.plain_sum and equation.total.is_set
        if told is None and alike and len(sets) > 2:
            ((side, terms),) = self.sides(0)
            limits = self._limit(sets, side, terms, f"any {counted(len(side), 'cell')} of it")[0] + ", so"
        elif told is None and (len(stated) == len(said) or (stated and not spare)):
            limits += f", with {spare or 'nothing'} to spare. So"
        else:
            limits += ", so"
        return Reason(f"{equation.opening(groups)} {capital(limits)} {follows}.", premises | own, groups)

    def limits(
        self, variants: Sequence[Sequence[int]], named: Sequence[int], apart_from: int | None = None
    ) -> str:
        """Each side's limit, in whichever of some restrictions of the cells has most to spare.

        The sentence has just `named` some cells.
        """
        sets, said = max(variants, key=lambda some: self.spare(some, apart_from)), []
        for side, terms in self.sides(apart_from):
            who, size = "they" * ({*side} == {*named}), counted(len(side), "cell")
            if not who and len(side) == len(sets):
                who = f"all {size}"
            elif not who and len(side) > 3 and apart_from is None and {*named} < {*side}:
                who = f"the {size} on that side"
            said.append(self._limit(sets, side, terms, who)[0])
        return ", and ".join(filter(None, said))

    def exceeded(self, variants: Sequence[Sequence[int]]) -> bool:
        """Whether the cells can be filled within some of these restrictions, but always pass the total."""
        spares = [spare for sets in variants if (spare := self.spare(sets)) > -_UNFILLABLE // 2]
        return bool(spares) and max(spares) < 0

    def _offers(self, told: int | None) -> Iterator[tuple[list[int], int]]:
        """What each cell's marks might forget: everything, all but its limit, or one number past that."""
        full = self.equation.full
        for index, (weight, some) in enumerate(zip(self.equation.weights, self.equation.left, strict=True)):
            beyond = full & (-(some & -some) if self.sign * weight > 0 else (1 << some.bit_length()) - 1)
            wholes = [full] if index == told else [full, beyond]
            yield from (([index], more) for more in (*wholes, *(1 << n for n in bits(beyond & ~some))))

    def _limit(
        self, sets: Sequence[int], side: list[int], terms: Terms, who: str = ""
    ) -> tuple[str, list[int]]:
        """One side's limit in words, and its cells if their differing matters to that or to the rest."""
        equation = self.equation
        found = extreme(terms, terms.pack([sets[index] for index in side]), self.sign)
        assert found
        limit = "at least" if self.sign * equation.weights[side[0]] > 0 else "at most"
        cells, numbers = [equation.cells[index] for index in side], found[1]
        if limit == "at least" and not any(numbers):
            return "", []
        may_die = equation.slots[0].may_die
        zeros = [cell for cell, number in zip(cells, numbers, strict=True) if may_die and not number]
        note = f" ({listed(zeros)} may be dead)" if zeros else ""
        if len(side) == 1:
            return f"{cells[0]} is {'worth ' * (not equation.slots[0].plain)}{limit} {numbers[0]}{note}", []
        weights = [abs(equation.weights[index]) for index in side]
        parts = [f"{w}x{n}" if w > 1 else str(n) for w, n in zip(weights, numbers, strict=True)]
        named = len(side) < 5 or min(equation.weights) < 0
        all_of_them = len(side) == len(sets)
        who = who or ("they" if all_of_them else listed(cells) if named else "the others")
        ends = [lowest(sets[i]) if limit == "at least" else sets[i].bit_length() - 1 for i in side]
        if list(numbers) != ends and (runs := self._by_runs(side, parts)):
            return f"{who} make {limit} {abs(found[0])} ({runs}){note}", side
        made = f"{'+'.join(parts)} = {abs(found[0])}"
        return f"{who} make {limit} {made}{note}", side if list(numbers) != ends else []

    def _by_runs(self, side: list[int], parts: list[str]) -> str:
        """A long sum's numbers house by house, as in cell order they may show a repeat that is ignored."""
        equation, runs = self.equation, dict[Board, dict[int, str]]()
        for index, part in zip(side, parts, strict=True) if equation.coarse else ():
            runs.setdefault(equation.total.runs[equation.cells[index]], {})[index] = part
        said = []
        for run in runs.values():
            groups = equation.apart([equation.slots[index] for index in run])
            where = groups[0].noun if len(groups) == 1 else listed(equation.cells[index] for index in run)
            said.append(f"{'+'.join(run.values())} in {where}")
        return ", ".join(said) * (len(runs) > 1)
