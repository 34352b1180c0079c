"""From a truth about some unknowns to forms, each part to the most specific that will take it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise
from typing import Any

from whydoku.grid.forms import Count, Distinct, Either, Form, Neighbours, Relation, Same, Scan, Sum
from whydoku.grid.geometry import Cells, bits
from whydoku.grid.lookups import Lookup
from whydoku.grid.terms import Term, digit, value
from whydoku.rules.own import limits
from whydoku.rules.own.algebra import Node
from whydoku.rules.own.bounds import Weighed, can_be_weighed, comparisons
from whydoku.rules.own.machines import Listed, listed
from whydoku.rules.own.values import Values
from whydoku.rules.own.wording import in_words

Part = Callable[[], Form]
"""Makes a form. Each view needs its own."""

_FEW = 6
"""Up to this many digits can be worked through together, even while the grid is empty."""
_CHEAP = limits.LISTING // 10
"""The most that is spent on a form that only restates others."""
_MOST_CASES = 8


def _either(whole: Listed, cases: Sequence[tuple[str, Listed]], says: str) -> Scan:
    return loosened(Either(_scan(whole, says), [_scan(case, words) for words, case in cases]))


def _scan(found: Listed, says: str) -> Scan:
    return loosened(Scan(found.terms, found.machine.advance, says, start=0), found.machine.singled_out)


def loosened(form: Scan, heeded: tuple[int, ...] = ()) -> Scan:
    """A form that is still of use while it has too many fillings to go through one by one."""
    form.loosely = heeded
    return form


def _counting(terms: Sequence[Term], option: Any, number: int | Term, says: str) -> Scan:
    return loosened(Count(terms, option, number, says), (option,) if isinstance(option, int) else ())


def _adding(*args: Any, **named: Any) -> Scan:
    return loosened(Sum(*args, **named))


def parts_of(values: Values, truth: Node, cells: Cells) -> list[Part]:
    """The forms that say a truth about the place with these cells."""
    compiler = _Compiler(values, cells, truth)
    pieces = list(dict.fromkeys(compiler.pieces(truth)))
    if values.all(pieces) is values.false:
        term = value(cells[0]) if values.world.digits else values.world.layers[0](cells[0])
        return [partial(Scan, [term], lambda *_: None, "cannot keep its rule, whatever the digits")]
    return list(compiler.parts(truth, pieces))


def too_many_fillings() -> limits.TooMuch:
    """The refusal of a part that cannot be listed."""
    return limits.TooMuch(
        f"this has too many fillings to list: the limit is {limits.LISTING:,} steps. "
        "State it as all(...) of smaller parts, or for fewer cells"
    )


class _Compiler:
    def __init__(self, values: Values, cells: Cells, whole: Node) -> None:
        self.values, self.cells = values, cells
        self.alone = {part.reads: part for part in (whole.args if whole.op == "all" else ()) if part.column}
        """What the whole says of each single unknown."""
        self.interlocked = False
        """Whether several lookups read the same cells. They then say more as ties between two cells each."""
        self.interlocked = whole.op == "all" and sum(bool(self._lookup(part)) for part in whole.args) > 2

    def _term(self, node: Node) -> Term:
        return self.values.terms[node.reads.bit_length() - 1]

    def _digits(self, node: Node) -> int:
        """How many cells' digits or values it reads."""
        terms = (self.values.terms[at] for at in bits(node.reads))
        return len({term.cell for term in terms if term.kind in ("digit", "value")})

    def _says(self, truth: Node) -> str:
        words = in_words(self.values, truth)
        if not words:
            return "must keep its rule"
        return f"needs {words}" if " is " not in words and " are " not in words else f"requires that {words}"

    def _listed(self, truth: Node, most: int) -> Listed | None:
        return listed(self.values, truth, self.values.false, most)

    def parts(self, truth: Node, pieces: Sequence[Node]) -> Iterator[Part]:
        values = self.values
        alike: dict[int, list[Node]] = {}
        for piece in pieces:
            alike.setdefault(piece.reads, []).append(piece)
        pairs: list[tuple[Node, Listed]] = []
        for some in alike.values():
            named = {piece: part for piece in some if (part := self._named(piece))}
            if len(some) > 1 and (part := self._named(values.all(some))):
                named = dict.fromkeys(some, part)
            yield from dict.fromkeys(named.values())
            rest = [piece for piece in some if piece not in named]
            # Parts that read the same cells say more together than apart.
            joint = values.all(piece for piece in some if piece.op != "distinct" or piece not in named)
            found = self._listed(joint, _CHEAP) if rest and len(some) > 1 and joint.reads else None
            for piece in [joint] if found else rest:
                if not (each := found or self._listed(piece, limits.LISTING)):
                    raise too_many_fillings()
                if len(each.terms) == 2:
                    pairs.append((piece, each))
                else:
                    yield self._general(piece, each)
        line = self._line(pairs)
        yield from [line] if line else (self._general(piece, each) for piece, each in pairs)
        tangled = any(a & b for a, b in combinations(list(alike)[:40], 2)) and not (
            line and len(pairs) == len(alike)
        )
        if tangled and truth.reads not in alike and self._digits(truth) <= _FEW:
            yield from [self._general(truth, whole)] if (whole := self._listed(truth, _CHEAP)) else ()

    def pieces(self, truth: Node, unless: tuple[Node, ...] = ()) -> Iterator[Node]:
        """Truths that together say a truth, each reading as little as may be. Any of `unless` waives it."""
        values = self.values
        values.spend(1 + len(unless))
        if truth.op == "all":
            for part in truth.args:
                yield from self.pieces(part, unless)
            return
        if truth.op == "any" and truth.reads.bit_count() > 4:
            wide = [case for case in truth.args if case.reads.bit_count() > 2]
            if len(wide) == 1:
                yield from self.pieces(
                    wide[0], (*unless, *(case for case in truth.args if case is not wide[0]))
                )
                return
        if self._digits(truth) > _FEW and truth.op == "distinct" and (unless or not self._named(truth)):
            for a, b in combinations(truth.args, 2):
                yield from self.pieces(values.no(values.equal(a, b)), unless)
        elif not unless and self._lookup(truth):
            yield truth
        elif self._digits(truth) > 4 and (cases := self._looked_up(truth)):
            for elsewhere, case in cases:
                yield from self.pieces(case, (*unless, elsewhere))
        elif (piece := values.any([*unless, truth])) is not values.true:
            yield piece

    def _looked_up(self, truth: Node) -> list[tuple[Node, Node]]:
        """If a truth reads few cells once an index is known: that it is not each number, and the rest."""
        values = self.values
        picks = [node for node in truth.within() if node.op == "pick" and len(node.args) > 3]
        for pick in sorted(picks, key=lambda node: -len(node.args))[:3]:
            index = pick.args[0]
            if self._digits(index) > 3 or index.high - index.low > 2 * len(values.world.grid.cells):
                continue
            old = values.unknowns[index.reads.bit_length() - 1] if index.column else index
            numbers = old.column or range(old.low, old.high + 1)
            cases = [(values.no(values.among(old, [n])), values.putting(old, n)(truth)) for n in numbers]
            if max(self._digits(case) for _, case in cases) <= self._digits(truth) // 2 + 1:
                return cases
        return []

    def _named(self, truth: Node) -> Part | None:
        """A sum, a count, a group or twins, if that is what a truth is."""
        world = self.values.world
        if truth.op == "distinct":
            plain = self._read_by(truth.args) is (digit if world.revalued else value)
            return partial(Distinct, [self._term(arg).cell for arg in truth.args]) if plain else None
        if not (bounded := self._bounded(truth)) or self._lookup(truth):
            return self._lookup(truth)
        parts, totals = bounded
        nodes = sorted(parts, key=lambda node: node.reads)
        cells, weights = [self._term(node).cell for node in nodes], [parts[node] for node in nodes]
        if read := self._read_by(nodes):
            if sorted(weights) == [-1, 1] and totals == range(1) and (read is digit or not world.revalued):
                return partial(Same, *cells)
            if len(nodes) > 2 or len(totals) == 1:
                return partial(_adding, cells, totals, self._says(truth), weights=weights, read=read)
        return self._count(parts, totals, truth)

    def _lookup(self, truth: Node) -> Part | None:
        """`cells[pointer - 1] == wanted`, where the pointer is known to stay within the list."""
        if truth.op != "in" or len(truth.data) != 1 or self.interlocked:
            return None
        (parts, _), (number,) = truth.args[0].linear(), truth.data
        picks, others = ([part for part in parts if (part.op == "pick") is way] for way in (True, False))
        if len(picks) != 1 or (others and (number or sorted(parts.values()) != [-1, 1])):
            return None
        index, *items = picks[0].args
        pointer = self.values.unknowns[index.reads.bit_length() - 1]
        if not index.column or self._read_by([pointer, *items, *others]) is not value:
            return None
        allowed = self.alone[index.reads].column if index.reads in self.alone else [1] * len(index.column)
        rows = zip(pointer.column, index.column, allowed, strict=True)
        if any(fits and not (at == worth - 1 and 0 <= at < len(items)) for worth, at, fits in rows):
            return None
        cell, *cells = (self._term(node).cell for node in (pointer, *items))
        wanted = self._term(others[0]).cell if others else number
        span = f"{cells[0]} to {cells[-1]}" if len(cells) > 3 else ", ".join(map(str, cells))
        return partial(Lookup, cell, (*cells,), wanted, f"makes {cell} the place of {wanted} along {span}")

    def _read_by(self, nodes: Sequence[Node]) -> Callable[[Any], Term] | None:
        """`digit` or `value`, if the nodes are all just that of their cells."""
        kinds = {self._term(node).kind if node.op == "unknown" else "" for node in nodes}
        return {"digit": digit, "value": value}.get(kinds.pop()) if len(kinds) == 1 else None

    def _bounded(self, truth: Node) -> tuple[dict[Node, int], range] | None:
        """If a truth keeps one sum within a range: its parts, and the range."""
        parts: dict[Node, int] | None = None
        least, most = -limits.NUMBER, limits.NUMBER
        for piece in truth.args if truth.op == "all" else [truth]:
            if piece.op not in ("in", "<=") or (node := piece.args[0]).op != "sum" or node.data[1]:
                return None
            low, high = (min(piece.data), max(piece.data)) if piece.op == "in" else (node.low, piece.data)
            own = node.linear()[0]
            if node.data[0][0] < 0:
                own, low, high = {part: -weight for part, weight in own.items()}, -high, -low
            if (parts or own) != own or (piece.op == "in" and len(piece.data) <= high - low):
                return None
            parts, least, most = own, max(least, low), min(most, high)
        small = parts and sum(abs(weight) * (node.high - node.low) for node, weight in parts.items()) < 20_000
        return (parts, range(least, most + 1)) if parts and small and least <= most else None

    def _count(self, parts: dict[Node, int], totals: range, truth: Node) -> Part | None:
        counted = [node for node in parts if node.op == "table" and node.is_truth and sum(node.column) == 1]
        others = [node for node in parts if node not in counted]
        terms = [self._term(node) for node in sorted(counted, key=lambda node: node.reads)]
        options = {self.values.world.readings(self._term(node))[node.column.index(1)] for node in counted}
        if len(totals) > 1 or len(options) != 1 or len({parts[node] for node in counted}) > 1:
            return None
        weight, says = parts[counted[0]], self._says(truth)
        if not others and weight == 1:
            return partial(_counting, terms, options.pop(), totals[0], says)
        if len(others) == 1 and self._read_by(others) and parts[others[0]] == -weight and not totals[0]:
            return partial(_counting, terms, options.pop(), self._term(others[0]), says)
        return None

    def _line(self, pairs: Sequence[tuple[Node, Listed]]) -> Part | None:
        """One form for the same test on each cell of the place and the next."""
        steps = [(value(a), value(b)) for a, b in pairwise(self.cells)]
        if len(pairs) < 2 or len(pairs) != len(steps) or {each.terms for _, each in pairs} != set(steps):
            return None
        piece, first = min(pairs, key=lambda pair: steps.index((pair[1].terms[0], pair[1].terms[1])))
        if any(each.machine.moves != first.machine.moves for _, each in pairs):
            return None
        words = in_words(self.values, piece)
        says = (
            f"needs {words}, and so on along it"
            if words and " is " not in words
            else "ties each cell to the next"
        )
        return partial(Neighbours, self.cells, first.machine.test, says)

    def _general(self, truth: Node, found: Listed) -> Part:
        says = self._says(truth)
        if len(found.terms) <= 2:
            return partial(Relation, found.terms, found.machine.test, says)
        if truth.op == "any" and len(truth.args) <= _MOST_CASES:
            worded = [(in_words(self.values, case), case) for case in truth.args]
            if all(words for words, _ in worded):
                cases = [(words, each) for words, case in worded if (each := self._listed(case, _CHEAP))]
                if len(cases) == len(worded):
                    return partial(_either, found, cases, says)
        if can_be_weighed(found) and (compared := comparisons(self.values, truth)):
            unknowns = [self.values.unknowns[self.values.terms.index(term)] for term in found.terms]
            return partial(Weighed, found, says, unknowns, compared)
        return partial(_scan, found, says)
