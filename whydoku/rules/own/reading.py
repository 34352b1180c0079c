"""Reading an expression at one place, with the grid left unknown."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.geometry import Cell
from whydoku.rules.own.algebra import Node
from whydoku.rules.own.functions import call
from whydoku.rules.own.syntax import LOOPS, Expression, Mistake
from whydoku.rules.own.values import Items, Option, Spot, Stop, Value, Values, called

Names = Mapping[str, Value]


class Loop(tuple[Cell, ...]):
    """The cells of a closed line, each once."""

    __slots__ = ()


def as_value(values: Values, thing: Any) -> Value:
    """A number, a cell, or a tuple of such things."""
    if isinstance(thing, Node):
        return thing
    if isinstance(thing, Cell):
        return Spot(values.false, (thing,))
    if isinstance(thing, int):
        return values.known(thing)
    return values.whole([as_value(values, each) for each in thing])._replace(closed=isinstance(thing, Loop))


def read_truth(values: Values, expression: Expression, names: Mapping[str, Any]) -> Node:
    """Whether an expression holds. Where it goes off the end of a list it does not."""

    def truth(thing: Value) -> Node:
        if isinstance(thing, Items):
            raise PuzzleError("this gives a list, not true or false; put it in all(...) or any(...)")
        if isinstance(thing, Spot) or not (node := values.holds(thing)).reads or node is thing:
            return values.holds(thing)
        if isinstance(expression.tree, ast.BoolOp | ast.IfExp):
            return node
        raise PuzzleError("this gives a number, not true or false; compare it with something")

    return values.all(_read(values, expression, names, truth, must_hold=True))


def read_number(values: Values, expression: Expression, names: Mapping[str, Any]) -> tuple[Node, Node]:
    """Whether an expression has a number, and that number."""
    return _read(values, expression, names, lambda e: e.code if isinstance(e, Option) else values.number(e))


def _read(
    values: Values,
    expression: Expression,
    names: Mapping[str, Any],
    finish: Callable[[Value], Node],
    *,
    must_hold: bool = False,
) -> tuple[Node, Node]:
    values.needs = []
    reader = _Reader(values, expression)
    try:
        thing = reader.read(expression.tree, {name: as_value(values, each) for name, each in names.items()})
        node = finish(thing)
        return values.needed(node if must_hold else values.true), node
    except Stop:
        return values.false, values.false
    except Mistake:
        raise
    except PuzzleError as error:
        raise expression.mistake(expression.tree, error) from None
    except RecursionError:
        raise expression.mistake(expression.tree, "this is nested too deeply") from None


class _Reader:
    """Follows Python's order, so a part that Python would not reach cannot make the rule false."""

    def __init__(self, values: Values, expression: Expression) -> None:
        self.values, self.expression = values, expression

    def read(self, node: ast.expr, names: Names) -> Value:
        try:
            self.values.spend(3)
            return self._read(node, names)
        except Mistake:
            raise
        except PuzzleError as error:
            raise self.expression.mistake(node, error) from None

    def _read(self, node: ast.expr, names: Names) -> Value:
        values = self.values
        match node:
            case ast.Constant(value=str(text)):
                if text not in (options := values.world.options):
                    raise unknown("option", text, options) if options else PuzzleError("there are no layers")
                return Option(values.known(options.index(text)), (text,))
            case ast.Constant(value=int(number)):
                return values.known(int(number))
            case ast.Name(id=name):
                if name not in names:
                    raise PuzzleError(f"this place has no {name}")
                return names[name]
            case ast.Attribute():
                return values.part(self.read(node.value, names), node.attr)
            case ast.List() | ast.Tuple() | ast.Set():
                some = values.whole([self.read(each, names) for each in node.elts])
                return call(values, "set", [some]) if isinstance(node, ast.Set) else some
            case ast.UnaryOp(op=ast.Not()):
                return values.no(self._truth(node.operand, names))
            case ast.UnaryOp():
                return values.sum(
                    [(self._number(node.operand, names), -1 if type(node.op) is ast.USub else 1)]
                )
            case ast.BinOp():
                return self._arithmetic(node.op, self.read(node.left, names), self.read(node.right, names))
            case ast.BoolOp():
                return self._either(isinstance(node.op, ast.And), node.values, names)
            case ast.Compare():
                return self._chain(node, names)
            case ast.IfExp():
                test = self._truth(node.test, names)
                cases = [self._if(values.no(test), node.orelse, names), self._if(test, node.body, names)]
                return self._choice(test, cases)
            case ast.Subscript():
                return self._subscript(values.items(self.read(node.value, names)), node.slice, names)
            case ast.Call():
                return self._call(node, names)
        assert isinstance(node, LOOPS), "the syntax was checked"
        return self._loop(node, names)

    def _number(self, node: ast.expr, names: Names) -> Node:
        return self.values.number(self.read(node, names))

    def _truth(self, node: ast.expr, names: Names) -> Node:
        return self.values.holds(self.read(node, names))

    def _if(self, reached: Node, node: ast.expr, names: Names) -> Value | None:
        """A part that is only reached sometimes. None if it never is, or never makes sense."""
        if reached is not self.values.false:
            with self.values.given(reached):
                return self.read(node, names)
        return None

    def _choice(self, which: Node, cases: Sequence[Value | None]) -> Value:
        found = [case for case in cases if case is not None]
        if not found:
            raise Stop
        return self.values.choose(which, found) if len(found) > 1 else found[0]

    def _either(self, both: bool, parts: Sequence[ast.expr], names: Names) -> Value:
        values, first = self.values, self.read(parts[0], names)
        if len(parts) == 1:
            return first
        test, rest = values.holds(first), None
        goes_on = test if both else values.no(test)
        if goes_on is not values.false:
            with values.given(goes_on):
                rest = self._either(both, parts[1:], names)
        if rest is None or not test.reads:
            return first if rest is None else rest
        mixed = isinstance(first, Items) != isinstance(rest, Items)
        if mixed or all(isinstance(each, Node) and each.is_truth for each in (first, rest)):
            return (values.all if both else values.any)([test, values.holds(rest)])
        return values.choose(goes_on, [first, rest])

    def _arithmetic(self, op: ast.operator, left: Value, right: Value) -> Value:
        values = self.values
        if isinstance(op, ast.Add) and isinstance(left, Items) and isinstance(right, Items):
            return values.listing(left.entries + right.entries)
        a, b = values.number(left), values.number(right)
        if isinstance(op, ast.Add | ast.Sub):
            return values.sum([(a, 1), (b, 1 if isinstance(op, ast.Add) else -1)])
        if isinstance(op, ast.Mult):
            return values.product([a, b])
        values.need(values.truth(b))
        return values.quotient(a, b) if isinstance(op, ast.FloorDiv) else values.remainder(a, b)

    def _chain(self, node: ast.Compare, names: Names) -> Node:
        values, left, truths = self.values, self.read(node.left, names), list[Node]()
        for op, part in zip(node.ops, node.comparators, strict=True):
            right = self._if(values.all(truths), part, names) if truths else self.read(part, names)
            if right is None:
                return values.false
            truths.append(self._compare(op, left, right))
            left = right
        return values.all(truths)

    def _compare(self, op: ast.cmpop, left: Value, right: Value) -> Node:
        values = self.values
        if isinstance(op, ast.Eq | ast.NotEq):
            truth = values.same(left, right)
        elif isinstance(op, ast.In | ast.NotIn):
            truth = values.contains(values.items(right), left)
        else:
            gap = values.minus(values.number(left), values.number(right))
            truth = values.at_most(gap, 0 if isinstance(op, ast.LtE | ast.Gt) else -1)
        return values.no(truth) if isinstance(op, ast.NotEq | ast.NotIn | ast.Gt | ast.GtE) else truth

    def _subscript(self, some: Items, index: ast.expr, names: Names) -> Value:
        values = self.values
        if not isinstance(index, ast.Slice):
            return values.index(some, self._number(index, names))
        start, stop = (self._number(end, names) if end else None for end in (index.lower, index.upper))
        step = values.constant(self.read(index.step, names), "the step of a slice") if index.step else 1
        return values.slice(some, start, stop, step)

    def _call(self, node: ast.Call, names: Names) -> Value:
        values, function = self.values, node.func
        if isinstance(function, ast.Attribute):
            cell = self.read(function.value, names)
            down, right = (values.constant(self.read(arg, names), "a ray's direction") for arg in node.args)
            return values.part(cell, "ray", (down, right))
        assert isinstance(function, ast.Name), "the syntax was checked"
        if function.id in ("all", "any") and isinstance(node.args[0], ast.GeneratorExp):
            return call(values, function.id, [self._loop(node.args[0], names, function.id)])
        args = [self.read(arg, names) for arg in node.args]
        return call(values, function.id, args, *(self.read(each.value, names) for each in node.keywords))

    def _loop(self, node: ast.GeneratorExp | ast.ListComp, names: Names, until: str = "") -> Items:
        """A loop's list. For "all" or "any", an entry is not reached once the answer is known."""
        values, entries, undecided = self.values, list[tuple[Node, Value]](), list[Node]()

        def run(loops: Sequence[ast.comprehension], names: Names, there: Node) -> bool:
            if not loops:
                entries.append((there, thing := self.read(node.elt, names)))
                if until:
                    truth = values.holds(thing)
                    goes_on = values.any([values.no(there), truth if until == "all" else values.no(truth)])
                    undecided.extend([goes_on] * (goes_on is not values.true))
                return True
            some = values.items(self.read(loops[0].iter, names))
            for present, thing in some.entries:
                values.spend(len(undecided) // 16)
                with values.given(present, *undecided):
                    inner, tests = {**names, **dict(self._bind(loops[0].target, thing))}, [there, present]
                    for test in loops[0].ifs:
                        if tests[-1] is not values.false:
                            tests.append(self._truth(test, inner))
                            values.path.append(tests[-1])
                    if (passed := values.all(tests)) is not values.false:
                        run(loops[1:], inner, passed)
            return some.packed and len(some.entries) > 0 and len(loops) == 1 and not loops[0].ifs

        packed = run(node.generators, names, values.true)
        return values.listing(entries, packed=packed)

    def _bind(self, target: ast.expr, thing: Value) -> Iterable[tuple[str, Value]]:
        if isinstance(target, ast.Name):
            return [(target.id, thing)]
        assert isinstance(target, ast.Tuple | ast.List), "the syntax was checked"
        wanted = len(target.elts)
        if not isinstance(thing, Items) or not wanted <= len(thing.entries) <= wanted + self._spare(thing):
            found = f"a list of {len(thing.entries)}" if isinstance(thing, Items) else called(thing)
            raise self.expression.mistake(target, f"{wanted} names are given to {found}")
        self.values.need(self.values.among(self.values.length(thing), [wanted]))
        parts = zip(target.elts, self.values.packed(thing).entries, strict=False)
        return [bound for name, (_, part) in parts for bound in self._bind(name, part)]

    def _spare(self, some: Items) -> int:
        return sum(there is not self.values.true for there, _ in some.entries)
