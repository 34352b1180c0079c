"""Arithmetic on unknowns. Each node is simplified as it is made, and equal nodes are the same object.

So putting a number for an unknown leaves a small remainder, and fillings with the same remainder meet.
Truths are the numbers 0 and 1. Nothing here can fail: a division by zero gives 0, and an index is kept within
its list. The reader rules such cases out separately.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import gcd, prod
from operator import attrgetter, mul
from typing import Any

from whydoku.grid.errors import PuzzleError
from whydoku.rules.own import limits

_MEANING: dict[str, Callable[[Sequence[int], Any], int]] = {
    "sum": lambda args, data: sum(map(mul, args, data[0]), data[1]),
    "product": lambda args, _: prod(args),
    "max": lambda args, _: max(args),
    "min": lambda args, _: min(args),
    "abs": lambda args, _: abs(args[0]),
    "//": lambda args, _: args[1] and args[0] // args[1],
    "%": lambda args, _: args[1] and args[0] % args[1],
    "in": lambda args, data: int(args[0] in data),
    "<=": lambda args, data: int(args[0] <= data),
    "not": lambda args, _: 1 - args[0],
    "all": lambda args, _: min(args),
    "any": lambda args, _: max(args),
    "distinct": lambda args, _: int(len(set(args)) == len(args)),
    "pick": lambda args, _: args[1 + min(max(args[0], 0), len(args) - 2)],
}
_serial = attrgetter("serial")


class Node:
    """A number that may depend on unknowns. Besides the operations there are "known", "unknown" and "table",
    which is any function of a single unknown."""

    __slots__ = ("args", "column", "data", "high", "low", "op", "reads", "serial", "was")

    def __init__(self, op: str, args: tuple[Node, ...], data: Any, low: int, high: int, serial: int) -> None:
        self.op, self.args, self.data, self.low, self.high, self.serial = op, args, data, low, high, serial
        self.reads = 0
        """A bit for each unknown that it depends on."""
        self.column: tuple[int, ...] = ()
        """If it reads one unknown: what it is for each of that one's options."""
        self.was: Node | None = None
        """For a table, the operation that first gave it, to be put in words."""

    @property
    def is_truth(self) -> bool:
        """Whether it can only be 0 or 1."""
        return self.low >= 0 and self.high <= 1

    def linear(self) -> tuple[dict[Node, int], int]:
        """It as weighted parts and a constant."""
        if self.op == "sum":
            return dict(zip(self.args, self.data[0], strict=True)), self.data[1]
        return ({self: 1}, 0) if self.reads else ({}, self.low)

    def within(self) -> Iterator[Node]:
        """It and all that it is made of, each once, parts first."""
        seen: set[Node] = set()

        def visit(node: Node) -> Iterator[Node]:
            seen.add(node)
            for arg in node.args:
                if arg not in seen:
                    yield from visit(arg)
            yield node

        return visit(self)


class Algebra:
    """Makes nodes, and raises TooMuch after `most` steps."""

    def __init__(self, most: int) -> None:
        self.most, self.work = most, 0
        self.unknowns: list[Node] = []
        self._nodes: dict[tuple[Any, ...], Node] = {}
        self._knowns: dict[int, Node] = {}
        self.false, self.true = self.known(0), self.known(1)

    def spend(self, steps: int) -> None:
        """Count some work."""
        self.work += steps
        if self.work > self.most:
            raise limits.TooMuch(f"this takes too much work: the limit is {self.most:,} steps at one place")

    def known(self, number: int) -> Node:
        """A constant."""
        if (node := self._knowns.get(number)) is None:
            _check_size(number, number)
            node = self._knowns[number] = Node("known", (), number, number, number, -1 - len(self._knowns))
        return node

    def unknown(self, options: tuple[int, ...]) -> Node:
        """A new unknown."""
        key = (len(self.unknowns), options)
        node = self._nodes[key] = Node("unknown", (), key, min(options), max(options), len(self._nodes))
        node.reads, node.column = 1 << len(self.unknowns), options
        self.unknowns.append(node)
        return node

    def table(self, unknown: Node, column: tuple[int, ...]) -> Node:
        """A function of one unknown."""
        if (node := self._nodes.get((unknown, column))) is None:
            low, high = min(column), max(column)
            if low == high:
                return self.known(low)
            _check_size(low, high)
            node = self._nodes[unknown, column] = Node(
                "table", (unknown,), column, low, high, len(self._nodes)
            )
            node.reads, node.column = unknown.reads, column
        return node

    def _node(self, op: str, args: Sequence[Node], data: Any, low: int, high: int) -> Node:
        if low == high:
            return self.known(low)
        key = (op, data, *args)
        self.spend(len(key))
        if (node := self._nodes.get(key)) is not None:
            return node
        _check_size(low, high)
        reads = 0
        for arg in args:
            reads |= arg.reads
        node = Node(op, tuple(args), data, low, high, len(self._nodes))
        node.reads, meaning = reads, _MEANING[op]
        if not reads:
            node = self.known(meaning([arg.low for arg in args], data))
        elif not reads & (reads - 1):
            unknown = self.unknowns[reads.bit_length() - 1]
            self.spend(len(unknown.column) * len(args) // 2)
            rows = zip(*(arg.column or (arg.low,) * len(unknown.column) for arg in args), strict=True)
            node.column = tuple([meaning(row, data) for row in rows])
            if op != "sum" or node.args != (unknown,):
                was, node = node, self.table(unknown, node.column)
                if node.reads and not node.was and node.serial > max(map(_serial, args)):
                    node.was = was
        self._nodes[key] = node
        return node

    # Numbers

    def sum(self, weighted: Iterable[tuple[Node, int]], constant: int = 0) -> Node:
        """Some nodes, each times its weight, and a constant."""
        parts: dict[Node, int] = {}
        for node, weight in weighted:
            if not node.reads:
                constant += weight * node.low
            elif node.op == "sum":
                constant += weight * node.data[1]
                for arg, inner in zip(node.args, node.data[0], strict=True):
                    parts[arg] = parts.get(arg, 0) + weight * inner
            else:
                parts[node] = parts.get(node, 0) + weight
        args = sorted([node for node, weight in parts.items() if weight], key=_serial)
        weights, low, high = tuple([parts[node] for node in args]), constant, constant
        if weights == (1,) and not constant:
            return args[0]
        for node, weight in zip(args, weights, strict=True):
            low += weight * (node.low if weight > 0 else node.high)
            high += weight * (node.high if weight > 0 else node.low)
        return self._node("sum", args, (weights, constant), low, high)

    def add(self, nodes: Iterable[Node], constant: int = 0) -> Node:
        """A plain sum."""
        return self.sum(((node, 1) for node in nodes), constant)

    def minus(self, a: Node, b: Node) -> Node:
        """A difference."""
        return self.sum([(a, 1), (b, -1)])

    def product(self, nodes: Iterable[Node]) -> Node:
        """A product. Its constant factor is kept outside, where a comparison can divide by it."""
        scale, args, low, high = 1, list[Node](), 1, 1
        for node in nodes:
            if not node.reads:
                scale *= node.low
            else:
                args += node.args if node.op == "product" else (node,)
                ends = [low * node.low, low * node.high, high * node.low, high * node.high]
                low, high = min(ends), max(ends)
            _check_size(low * scale, high * scale)
        rest = (
            args[0] if len(args) == 1 else self._node("product", sorted(args, key=_serial), None, low, high)
        )
        return self.sum([(rest, scale)])

    def extreme(self, op: str, nodes: Iterable[Node]) -> Node:
        """The "min" or the "max" of one node or more."""
        args = sorted(
            {arg for node in nodes for arg in (node.args if node.op == op else (node,))}, key=_serial
        )
        if op == "max":
            best = max(args, key=lambda node: (node.low, node.high))
            args = [node for node in args if node is best or node.high > best.low]
            low, high = best.low, max([node.high for node in args])
        else:
            best = min(args, key=lambda node: (node.high, node.low))
            args = [node for node in args if node is best or node.low < best.high]
            low, high = min([node.low for node in args]), best.high
        return best if len(args) == 1 else self._node(op, args, None, low, high)

    def abs(self, node: Node) -> Node:
        """A distance from zero. Both ways of writing a difference give the same node."""
        if node.low >= 0:
            return node
        if node.high <= 0 or (node.op == "sum" and node.data[0][0] < 0):
            return self.abs(self.sum([(node, -1)]))
        return self._node("abs", [node], None, 0, max(-node.low, node.high))

    def quotient(self, a: Node, b: Node) -> Node:
        """`a // b`."""
        if b.low > 0:
            ends = [top // bottom for top in (a.low, a.high) for bottom in (b.low, b.high)]
            return self._node("//", [a, b], None, min(ends), max(ends))
        return self._node("//", [a, b], None, -max(-a.low, a.high), max(-a.low, a.high))

    def remainder(self, a: Node, b: Node) -> Node:
        """`a % b`."""
        if not b.reads and b.low > 0:
            parts, constant = a.linear()
            self.spend(8 + 2 * len(parts))
            a = self.sum([(node, weight % b.low) for node, weight in parts.items()], constant % b.low)
        return self._node("%", [a, b], None, min(b.low + 1, 0), max(b.high - 1, 0))

    def pick(self, index: Node, items: Sequence[Node]) -> Node:
        """One of some items, counting from 0."""
        last = len(items) - 1
        reached = items[min(max(index.low, 0), last) : min(max(index.high, 0), last) + 1]
        if len(set(reached)) == 1:
            return reached[0]
        if index.is_truth and reached[0].is_truth and reached[1].is_truth:
            if items[0] is self.false or items[1] is self.false:
                return self.all([index, items[1]] if items[0] is self.false else [self.no(index), items[0]])
            return self.all([self.any([self.no(index), items[1]]), self.any([index, items[0]])])
        low, high = min([node.low for node in reached]), max([node.high for node in reached])
        # An item out of reach must not tell two remainders apart.
        passed = [reached[0]] * max(index.low, 0)
        return self._node("pick", [index, *passed, *reached], None, low, high)

    # Truths

    def _lowest_terms(self, node: Node, *, upright: bool) -> tuple[Node, int, int]:
        """A node as `scale * rest + constant`: the rest, the scale and the constant."""
        if node.op != "sum":
            return node, 1, 0
        weights, constant = node.data
        scale = gcd(*weights) * (-1 if upright and weights[0] < 0 else 1)
        if scale == 1 and not constant:
            return node, 1, 0
        return self.sum(zip(node.args, [weight // scale for weight in weights], strict=True)), scale, constant

    def among(self, node: Node, numbers: Iterable[int]) -> Node:
        """Whether a node is one of some numbers."""
        rest, scale, constant = self._lowest_terms(node, upright=True)
        shifted = [(number - constant) // scale for number in numbers if not (number - constant) % scale]
        kept = frozenset([number for number in shifted if rest.low <= number <= rest.high])
        self.spend(len(shifted) // 2)
        return self._node("in", [rest], kept, int(len(kept) > rest.high - rest.low), int(bool(kept)))

    def at_most(self, node: Node, most: int) -> Node:
        """Whether a node is no more than a number."""
        if node.high <= most or node.low > most:
            return self.known(int(node.high <= most))
        rest, scale, constant = self._lowest_terms(node, upright=False)
        return self._node("<=", [rest], (most - constant) // scale, 0, 1)

    def equal(self, a: Node, b: Node) -> Node:
        """Whether two nodes are equal."""
        return self.among(self.minus(a, b), (0,))

    def truth(self, node: Node) -> Node:
        """Whether a node is not zero."""
        return node if node.is_truth else self.no(self.among(node, (0,)))

    def no(self, node: Node) -> Node:
        """The opposite of a truth."""
        if node.op == "not":
            return node.args[0]
        if node.op == "<=":
            return self.at_most(self.sum([(node.args[0], -1)]), -node.data - 1)
        if node.op in ("all", "any"):
            return self._joined("all" if node.op == "any" else "any", map(self.no, node.args))
        return self._node("not", [node], None, 1 - node.high, 1 - node.low)

    def all(self, truths: Iterable[Node]) -> Node:
        """Whether every one holds."""
        return self._joined("all", truths)

    def any(self, truths: Iterable[Node]) -> Node:
        """Whether some one holds."""
        return self._joined("any", truths)

    def _joined(self, op: str, truths: Iterable[Node]) -> Node:
        decisive, idle = (self.false, self.true) if op == "all" else (self.true, self.false)
        kept: dict[object, Node] = {}
        for truth in truths:
            for node in truth.args if truth.op == op else (truth,):
                if node.column and kept.setdefault(node.reads, node) is not node:
                    node = kept[node.reads] = self._node(op, [kept[node.reads], node], None, 0, 1)
                elif node.reads and not node.column:
                    kept[node] = node
                if node is decisive:
                    return node
        args = sorted(kept.values(), key=_serial)
        return self._node(op, args, None, 0, 1) if len(args) > 1 else args[0] if args else idle

    def distinct(self, nodes: Sequence[Node]) -> Node:
        """Whether no two are equal."""
        if len(set(nodes)) < len(nodes):
            return self.false
        return self._node("distinct", sorted(nodes, key=_serial), None, int(len(nodes) < 2), 1)

    # Putting one node for another

    def remade(self, op: str, args: Sequence[Node], data: Any) -> Node:
        """An operation on other arguments."""
        match op:
            case "sum":
                return self.sum(zip(args, data[0], strict=True), data[1])
            case "in":
                return self.among(args[0], data)
            case "<=":
                return self.at_most(args[0], data)
            case "all" | "any":
                return self._joined(op, args)
            case "table" if args[0].reads:
                return self.table(args[0], data)
            case "pick":
                return self.pick(args[0], args[1:])
            case "min" | "max":
                return self.extreme(op, args)
            case "product":
                return self.product(args)
            case "distinct":
                return self.distinct(args)
            case "abs" | "not":
                return self.abs(args[0]) if op == "abs" else self.no(args[0])
        return self.quotient(*args) if op == "//" else self.remainder(*args)

    def putting(self, old: Node, number: int) -> Callable[[Node], Node]:
        """A function that puts a number wherever a node stands. It remembers what it has done."""
        done, reads = {old: self.known(number)}, old.reads
        row = old.column.index(number) if old.op == "unknown" else None

        def put(node: Node) -> Node:
            if (new := done.get(node)) is None:
                if node.column:
                    new = node if row is None else self.known(node.column[row])
                else:
                    self.spend(len(node.args))
                    args = [put(arg) if arg.reads & reads else arg for arg in node.args]
                    new = self.remade(node.op, args, node.data)
                done[node] = new
            return new

        return lambda node: put(node) if node.reads & reads else node


def _check_size(low: int, high: int) -> None:
    if high > limits.NUMBER or low < -limits.NUMBER:
        raise PuzzleError("a number here can be too large: the limit is 30 figures")
