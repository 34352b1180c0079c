"""A view as a SAT formula, with a switch for each clue, and the table of how forms are encoded."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, reduce
from importlib import import_module
from operator import and_
from pkgutil import iter_modules
from typing import Any, TypeVar

from whydoku.grid import clock
from whydoku.grid.facts import Facts, Variable
from whydoku.grid.forms import Distinct, Form
from whydoku.grid.geometry import bits
from whydoku.grid.terms import Term, value
from whydoku.grid.view import View
from whydoku.prover.cnf import TRUE, Cnf, Model

F = TypeVar("F", bound=Form)
T = TypeVar("T")

_ENCODINGS: dict[type[Form], Callable[[Any, Formula], None]] = {}


def encodes(kind: type[F]) -> Callable[[Callable[[F, Formula], None]], Callable[[F, Formula], None]]:
    """Register `function(form, formula)`, which adds clauses that can be met just when the form holds.

    It serves subclasses too, unless they have a `holds` of their own. Files in this package are found by
    themselves.
    """

    def register(encode: Callable[[F, Formula], None]) -> Callable[[F, Formula], None]:
        _ENCODINGS[kind] = encode
        return encode

    return register


@cache
def _load_encodings() -> None:
    package = import_module("whydoku.prover")
    for module in iter_modules(package.__path__, f"{package.__name__}."):
        import_module(module.name)


class Formula(Cnf):
    """The candidates of a view as literals, and its clues as clauses.

    If `switched`, a named clue holds only in searches that assume its switch: see `citing`. Otherwise every
    clue always holds, which is faster. Forms of the classes in `without` are left out.
    """

    def __init__(self, view: View, *, switched: bool = False, without: tuple[type[Form], ...] = ()) -> None:
        super().__init__()
        _load_encodings()
        self.view, self.switched = view, switched
        self.focus = view.grid.whole
        """The cells that a search is about. Lazy conditions may keep to these until they hold there."""
        self.literals = [self.new() for _ in range(view.size)]
        """The literal of each candidate."""
        self.unlisted: dict[Term, int] = {}
        """For each note, that it takes none of its options: they are only known from its clue."""
        self._shared: dict[Any, Any] = {}
        self._switches = {c.name: self.new() if switched else TRUE for c in view.clues if c.name} | {"": TRUE}
        self._waiting: dict[str, list[Form]] = {}
        for form in view.forms:
            if not isinstance(form, without):
                self._waiting.setdefault(form.clue.name, []).append(form)
        self._add_variables()
        for name in [""] if switched else list(self._waiting):
            self._encode_clue(name)

    def _add_variables(self) -> None:
        view = self.view
        for layer in view.layers:
            for cell in view.grid.cells:
                mask = view.variables[layer(cell)].mask
                if len(layer.options) > 2:
                    self.exactly_one(self.of(mask))
                else:
                    first, second = bits(mask)
                    self.literals[second] = -self.literals[first]
        for variable in view.variables_in(view.digit_mask | view.value_mask):
            self.exactly_one(self.of(variable.mask))
        for variable in view.variables_in(view.value_mask):
            self._add_value(variable)
        for clue in view.clues:
            for note in clue.notes(view.setup):
                unlisted = self.unlisted[note.term] = self.new()
                self.exactly_one([*self.of(view.variables[note.term].mask), unlisted])
                self.add(-self.switch(clue.name), -unlisted)

    def _add_value(self, variable: Variable) -> None:
        readings = self.view.readings(variable.term)
        for worth, bit in variable.bit.items():
            ways = [reading.needs & ~bit for reading in readings if reading.reads == worth]
            (literal,) = self.of(bit)
            for way in ways:
                self.add(literal, *(-part for part in self.of(way)))
            for part in self.of(reduce(and_, ways)):
                self.add(-literal, part)

    # Literals

    def of(self, mask: int) -> list[int]:
        """The literals of a mask of candidates."""
        return [self.literals[candidate] for candidate in bits(mask)]

    def stating(self, facts: Facts) -> list[int]:
        """The literals that say these facts."""
        return [*self.of(facts >> self.view.size), *(-literal for literal in self.of(facts & self.view.all))]

    def options(self, term: Term) -> dict[Any, int]:
        """The literal of each thing that a term can read."""
        variable = self._variable(term)
        return {option: self.literals[bit.bit_length() - 1] for option, bit in variable.bit.items()}

    def literal(self, term: Term, option: Any) -> int:
        """That a term reads this."""
        bit = self._variable(term).bit.get(option)
        return self.literals[bit.bit_length() - 1] if bit else -TRUE

    def layer(self, option: str) -> list[int]:
        """For each cell, that it takes a layer's option: `layer("water")`."""
        return self.literals[self.view.offset[option] :][: len(self.view.grid.cells)]

    def _variable(self, term: Term) -> Variable:
        plain = term.kind == "value" and not self.view.value_mask
        return self.view.digit_variables[term.cell] if plain else self.view.variables[term]

    def shared(self, make: Callable[[Formula], T]) -> T:
        """`make(formula)`, made once and under no switch: for literals that several encodings use."""
        if make not in self._shared:
            with self.always():
                self._shared[make] = make(self)
        found: T = self._shared[make]
        return found

    def plain(self, model: Model) -> int:
        """The mask of the digits and layers of a model."""
        return model.mask(self.literals[: self.view.plain_mask.bit_length()])

    # Clues

    def switch(self, name: str) -> int:
        """That the clues of this name hold."""
        return self._switches[name]

    def citing(self, names: Iterable[str]) -> tuple[list[int], list[int]]:
        """The assumptions that turn these clues on, and those that turn the others off."""
        cited = dict.fromkeys(names)
        for name in cited:
            self._encode_clue(name)
        others = [-switch for name, switch in self._switches.items() if name and name not in cited]
        return [self._switches[name] for name in cited], others

    def _encode_clue(self, name: str) -> None:
        with self.always(), self.when(self._switches[name]):
            for form in self._waiting.pop(name, ()):
                clock.check()
                self.encode(form)

    def encode(self, form: Form) -> None:
        """Require a form, wherever the enclosing `when`s hold."""
        kind = type(form)
        known = (base for base in kind.__mro__ if base in _ENCODINGS and base.holds is kind.holds)
        _ENCODINGS.get(next(known, Form), check_lazily)(form, self)

    def accepts(self, model: Model) -> bool:
        grid = self.view.grid
        while super().accepts(model):
            if self.focus == grid.whole:
                return True
            self.focus = grid.grow(grid.grow(self.focus)) or grid.whole
        return False


class _Watched(Mapping[Term, Any]):
    """A model as an answer, which notes the literals that were read."""

    def __init__(self, formula: Formula, model: Model) -> None:
        self.formula, self.model = formula, model
        self.read: dict[int, None] = {}

    def __getitem__(self, term: Term) -> Any:
        options = self.formula.options(term)
        for option, literal in options.items():
            if self.model[literal]:
                self.read[literal] = None
                return option
        self.read[self.formula.unlisted[term]] = None
        raise _Unlisted

    def __iter__(self) -> Iterator[Term]:
        view = self.formula.view
        return iter(dict.fromkeys([*view.variables, *(value(each.cell) for each in view.digit_variables)]))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _Unlisted(Exception):
    """A form read the note of a clue that is switched off, so nothing can be held against it."""


def check_lazily(form: Form, formula: Formula) -> None:
    """The encoding of last resort: ask `holds` of each model, and forbid what it read when it says no."""

    def check(model: Model) -> None:
        answer = _Watched(formula, model)
        try:
            if not form.holds(answer):
                formula.add(*(-literal for literal in answer.read))
        except _Unlisted:
            pass

    formula.lazy(check)


@encodes(Distinct)
def _distinct(form: Distinct, formula: Formula) -> None:
    view = formula.view
    mask = view.in_cells(form.cells)
    if len(form.cells) > len(view.digits):
        formula.add()
    for digit in view.digits:
        places = formula.of(mask & view.of_digit[digit])
        formula.at_most_one(places)
        if len(form.cells) == len(view.digits):
            formula.add(*places)
