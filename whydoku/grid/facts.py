"""Candidates and facts as bits.

A *candidate* is one option of one variable: "r1c1 is 5", "r1c1 is shaded", "this cage hits r7c1". Each has a
bit. A set of *facts* is an integer too:

- a candidate's own bit says that it is ruled out, so a mask of candidates is also the facts "none of these";
- a digit candidate's bit, moved up by `Candidates.size`, says that the digit is placed.

So "r1c1 is shaded" is the bits of its other options, and facts combine with `|`, `&` and `& ~`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from whydoku.grid.errors import PuzzleError
from whydoku.grid.geometry import Board, Cell, Cells, Grid, bits, lowest, mask_of
from whydoku.grid.terms import Layer, Look, Note, Term

Facts = int
CONTRADICTION: Facts = -1
"""Every fact at once."""

_FACT = re.compile(r"(?:([^\s()=]+)\()?r(\d{1,4})c(\d{1,4})\)?(!?=)(\S+)", re.ASCII)


class Variable:
    """A term with its options, exactly one of which is true."""

    __slots__ = ("bit", "cell", "kind", "mask", "subject", "term")

    def __init__(self, term: Term, candidates: dict[Any, int], subject: str) -> None:
        self.term, self.kind, self.cell, self.subject = term, term.kind, term.cell, subject
        self.bit: dict[Any, int] = {option: 1 << candidate for option, candidate in candidates.items()}
        self.mask = sum(self.bit.values())

    def options(self, mask: int) -> list[Any]:
        """Its options that are in a mask of candidates."""
        return [option for option, bit in self.bit.items() if bit & mask]


class Reading(NamedTuple):
    """One thing that a term can read, and the candidates that make it so."""

    reads: Any
    needs: int


def _picked(last: list[tuple[str, int]], mask: int) -> list[str]:
    """The texts of a mask's bits, lowest first. `last` has the top bit and its text for each bit length."""
    texts = []
    while mask:
        text, bit = last[mask.bit_length()]
        texts.append(text)
        mask ^= bit
    texts.reverse()
    return texts


class Candidates:
    """The numbering of a view's candidates.

    Digits come first, cell by cell. Each layer then has one board for each of its options. Values, where a
    layer makes them differ from digits, and the clues' notes come last.
    """

    def __init__(self, grid: Grid, digits: range, layers: Iterable[Layer], notes: Iterable[Note]) -> None:
        self.grid, self.digits, self.layers = grid, digits, tuple(layers)
        self.variables: dict[Term, Variable] = {}
        self.variable_of: list[Variable] = []
        self.option_of: list[Any] = []
        self._readings: dict[Term, list[Reading]] = {}
        self.offset: dict[str, int] = {}
        """Where the board of each layer's option starts, by its `name`."""
        self._names: dict[tuple[str, str], str] = {}
        self.looks: dict[str, Look] = {}
        self.rivals: dict[str, list[int]] = {}
        """Where the boards of the other options of its layer start."""

        self.digit_variables = [self._add(Term("digit", c), digits, str(c)) for c in grid.cells if digits]
        self.digit_mask = (1 << len(self.option_of)) - 1
        firsts = mask_of(cell * len(digits) for cell in grid.cells)
        self.of_digit = {digit: firsts << index for index, digit in enumerate(digits)}
        """Each digit's candidates, over the whole grid."""
        self._lasts = self.of_digit[digits[-1]] if digits else 0
        self._rest = self.digit_mask ^ self._lasts
        for layer in self.layers:
            self._add_layer(layer)
        self.plain_mask = (1 << len(self.option_of)) - 1
        """The digits and layers: what a solution consists of."""
        self._worths = self._find_worths()
        if self._worths:
            worths = sorted({worth for worth, _, _ in self._worths})
            for cell in grid.cells:
                self._add(Term("value", cell), worths, f"the value of {cell}")
        self.cell_mask = (1 << len(self.option_of)) - 1
        """All but the clues' notes. These bits mean the same in every view of a puzzle."""
        self.value_mask = self.cell_mask & ~self.plain_mask
        for note in notes:
            self._add(*note)
        self.size = len(self.option_of)
        self.all = (1 << self.size) - 1
        self._beyond_digits = self.all ^ self.digit_mask

    def _add(self, term: Term, options: Iterable[Any], subject: str) -> Variable:
        numbered = {option: len(self.option_of) + index for index, option in enumerate(options)}
        variable = self.variables[term] = Variable(term, numbered, subject)
        self.option_of += numbered
        self.variable_of += [variable] * len(numbered)
        return variable

    def name(self, layer: Layer, option: str) -> str:
        """What boards and sentences call an option: itself or, if that is ambiguous, "on (lamp)"."""
        return self._names[layer.kind, option]

    def _is_shared(self, layer: Layer, option: str) -> bool:
        others = [other for other in self.layers if other != layer and (other.key or not layer.key)]
        taken = [*(each.lower() for other in others for each in other.options), *map(str, self.digits)]
        return option.lower() in taken

    def _add_layer(self, layer: Layer) -> None:
        cells = self.grid.cells
        starts = {option: len(self.option_of) + n * len(cells) for n, option in enumerate(layer.options)}
        for option, start in starts.items():
            name = f"{option} ({layer.kind})" if self._is_shared(layer, option) else option
            self._names[layer.kind, option] = name
            self.offset[name], self.rivals[name] = start, [at for at in starts.values() if at != start]
            self.looks[name] = layer.look(option)
            self.option_of += [name] * len(cells)
        for cell in cells:
            numbered = {option: start + cell for option, start in starts.items()}
            self.variables[layer(cell)] = Variable(layer(cell), numbered, str(cell))
        self.variable_of += [self.variables[layer(cell)] for cell in cells] * len(starts)

    def _find_worths(self) -> list[tuple[int, int | None, int]]:
        """Each value with the digit (None for any) and the first cell's layer options that give it."""
        layers = [(layer, layer.revalue) for layer in self.layers if layer.revalue and self.digits]
        found: list[tuple[int, int | None, int]] = []
        for options in product(*(layer.options for layer, _ in layers)) if layers else ():
            worths, chosen = {digit: digit for digit in self.digits}, 0
            for (layer, revalue), option in zip(layers, options, strict=True):
                worths = {digit: revalue(worth, option) for digit, worth in worths.items()}
                chosen |= 1 << self.offset[self.name(layer, option)]
            if len(set(worths.values())) == 1:
                found.append((worths[self.digits[0]], None, chosen))
            else:
                found += [(worth, digit, chosen) for digit, worth in worths.items()]
        return found

    def readings(self, term: Term) -> list[Reading]:
        """What a term can read. A value may need a digit, a layer's option and its own note at once."""
        if term not in self._readings:
            self._readings[term] = self._find_readings(term)
        return self._readings[term]

    def _find_readings(self, term: Term) -> list[Reading]:
        cell = term.cell
        if term.kind == "value" and self._worths:
            return [
                Reading(
                    worth,
                    self.variables[term].bit[worth]
                    | (0 if digit is None else self.digit(cell, digit))
                    | chosen << cell,
                )
                for worth, digit, chosen in self._worths
            ]
        variable = self.digit_variables[cell] if term.kind == "value" else self.variables[term]
        return [Reading(*entry) for entry in variable.bit.items()]

    # Masks of candidates

    def digit(self, cell: int, digit: int) -> int:
        """The mask of one digit in one cell."""
        return self.digit_variables[cell].bit[digit]

    def in_cells(self, cells: Iterable[int]) -> int:
        """The mask of every digit in these cells."""
        mask = 0
        for cell in cells:
            mask |= self.digit_variables[cell].mask
        return mask

    def whole_cells(self, mask: int) -> int:
        """The mask of every digit in the cells that a mask of digit candidates touches."""
        # Adding ones to a cell's lower bits carries into its last if any of them is set.
        touched = ((mask & self._rest) + self._rest | mask) & self._lasts
        return touched and (touched << 1) - (touched >> len(self.digits) - 1)

    def board(self, mask: int, option: str) -> Board:
        """The cells that have a layer's option in a mask."""
        return mask >> self.offset[option] & self.grid.whole

    def taking(self, facts: Facts, option: str) -> Board:
        """The cells that some facts leave with no other option of its layer."""
        board = self.grid.whole
        for start in self.rivals[option]:
            board &= facts >> start
        return board

    def variables_in(self, mask: int) -> Iterator[Variable]:
        """The variables that a mask of candidates touches."""
        while mask:
            variable = self.variable_of[lowest(mask)]
            yield variable
            mask ^= mask & variable.mask

    def cells_in(self, facts: Facts) -> Cells:
        """The cells that some facts or candidates are about, in reading order."""
        mask = facts & self.all | facts >> self.size if facts != CONTRADICTION else 0
        cells = set()
        while mask:
            variable = self.variable_of[mask.bit_length() - 1]
            cells.add(variable.cell)
            mask ^= mask & variable.mask
        return tuple(sorted(cells))

    # Facts

    def true(self, mask: int) -> Facts:
        """The facts that these candidates are true: digits placed, other variables' rivals ruled out."""
        facts = (mask & self.digit_mask) << self.size
        for variable in self.variables_in(mask & self._beyond_digits):
            facts |= variable.mask & ~mask
        return facts

    def fact(self, term: Term, option: Any) -> Facts:
        """The fact that a variable takes this option."""
        return self.true(self.variables[term].bit[option])

    def are(self, board: Board, option: str) -> Facts:
        """The facts that these cells take a layer's option."""
        facts = 0
        for start in self.rivals[option]:
            facts |= board << start
        return facts

    def write(self, facts: Facts) -> list[str]:
        """Facts as a walkthrough spells them."""
        if facts == CONTRADICTION:
            return ["contradiction"]
        is_not, is_so = self._digit_facts
        texts = _picked(is_so, facts >> self.size)
        if facts & self.all:
            texts += _picked(is_not, facts & self.digit_mask)
            texts += self._write_others(facts) if facts & self._beyond_digits else ()
        return texts

    def _write_others(self, facts: Facts) -> list[str]:
        texts: list[str] = []
        for variable in self.variables_in(facts & self._beyond_digits):
            if variable.mask & self.plain_mask:
                texts += self._write_layer(variable, facts)
            else:
                cell, gone, left = variable.cell, variable.options(facts), variable.options(~facts)
                sign, joint, options = ("=", "|", left) if 0 < len(left) <= len(gone) else ("!=", ",", gone)
                texts.append(f"{variable.kind}({cell}){sign}{joint.join(map(str, options))}")
        return texts

    @cached_property
    def _digit_facts(self) -> list[list[tuple[str, int]]]:
        """How it is written that each digit candidate is ruled out, and that it is placed, for `_picked`."""
        pairs = [(*pair, 1 << at) for at, pair in enumerate(product(self.grid.names, self.digits))]
        return [[("", 0)] + [(f"{name}{sign}{n}", bit) for name, n, bit in pairs] for sign in ("!=", "=")]

    def _write_layer(self, variable: Variable, facts: Facts) -> Iterator[str]:
        settled = [option for option, bit in variable.bit.items() if not variable.mask & ~bit & ~facts]
        for option in settled or variable.options(facts):
            bare = self.option_of[lowest(variable.bit[option])] == option
            subject = variable.cell if bare else f"{variable.kind}({variable.cell})"
            yield f"{subject}{'=' if settled else '!='}{option}"

    def read(self, texts: Iterable[str]) -> Facts:
        """The inverse of `write`."""
        facts = 0
        for text in texts:
            facts |= self._read_one(text)
        return facts

    def _read_one(self, text: str) -> Facts:
        if text == "contradiction":
            return CONTRADICTION
        match = _FACT.fullmatch(text.lower())
        if not match:
            example = "".join(f" or r1c2={layer.options[0]}" for layer in self.layers[:1])
            raise PuzzleError(f"{text!r} is not a fact; write facts like r1c2=5 or r1c2!=5{example}")
        cell = self.grid.at(int(match[2]) - 1, int(match[3]) - 1)
        if cell is None:
            raise PuzzleError(f"{text!r}: that cell is off the {self.grid.height}x{self.grid.width} grid")
        words = re.split("[,|]", match[5])
        if not match[1] and self._are_marks(match[5]):
            words = list(match[5])
        kinds = ["digit", *(layer.kind for layer in self.layers)]
        if match[1]:
            kinds = [next((kind for kind in kinds if kind.lower() == match[1]), match[1])]
        allowed: list[str] = []
        meant = []
        for variable in filter(None, (self.variables.get(Term(kind, cell)) for kind in kinds)):
            spelt = self._spellings(variable)
            allowed += map(str, variable.bit)
            if all(word in spelt for word in words):
                mask = sum({spelt[word] for word in words})
                if not match[1] and any(str(self.option_of[c]).lower() not in spelt for c in bits(mask)):
                    meant.append(f"{variable.kind}({cell}){match[4]}{match[5]}")
                    continue
                if match[4] == "!=":
                    return mask
                return self.true(mask) if mask.bit_count() == 1 else variable.mask & ~mask
        if meant:
            raise PuzzleError(f"{text!r} does not say which layer; write {' or '.join(meant)}")
        choices = f"choose from {', '.join(allowed)}" if allowed else "nothing visible there has one"
        raise PuzzleError(f"{text!r} is not a fact about this puzzle; {choices}")

    def _are_marks(self, text: str) -> bool:
        """Whether this is pencil marks run together, as in `r5c3=2367`. Past 9 that would be ambiguous."""
        short = bool(self.digits) and self.digits[-1] < 10
        return short and text.isdigit() and len(set(text)) == len(text)

    def _spellings(self, variable: Variable) -> dict[str, int]:
        spelt = {str(option).lower(): bit for option, bit in variable.bit.items()}
        if variable.kind == "digit" and 0 in self.digits:
            spelt[str(self.digits.stop)] = spelt["0"]
        return spelt

    def carry(self, facts: Facts, source: Candidates) -> Facts:
        """Facts from another view of the same puzzle, less the notes that this one does not keep."""
        carried = facts & source.cell_mask | facts >> source.size << self.size
        for old in source.variables_in(facts & source.all & ~source.cell_mask):
            if new := self.variables.get(old.term):
                carried |= sum(new.bit.get(option, 0) for option in old.options(facts))
        return carried

    def cell_of(self, candidate: int) -> Cell:
        """The cell that a candidate is about."""
        return self.variable_of[candidate].cell
