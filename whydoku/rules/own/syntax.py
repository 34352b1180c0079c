"""Checking an expression's text. It is parsed and never run, and only what is listed here gets through."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Collection
from dataclasses import dataclass, field

from whydoku.grid.errors import PuzzleError, unknown
from whydoku.rules.own import limits

FUNCTIONS = {
    "sum": (1, 2), "prod": (1, 1), "min": (1, 99), "max": (1, 99), "abs": (1, 1), "len": (1, 1),
    "count": (1, 1), "all": (1, 1), "any": (1, 1), "distinct": (1, 99), "range": (1, 3), "zip": (1, 99),
    "pairs": (1, 1), "windows": (2, 2), "at": (2, 2), "enumerate": (1, 2), "set": (1, 1),
}  # fmt: skip
"""Each with the fewest and the most arguments that it takes."""
PARTS = ("digit", "value", "row", "column", "box", "beside", "around", "knights", "ray")
"""What every cell has."""

_PLAIN = (
    ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.Subscript, ast.Slice, ast.List, ast.Tuple,
    ast.Set,
)  # fmt: skip
_SIGNS = (
    ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.And, ast.Or, ast.Not, ast.USub, ast.UAdd, ast.Eq,
    ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn, ast.Load,
)  # fmt: skip
_INSTEAD = {
    ast.Div: "'/' gives fractions; write //, or multiply the other side",
    ast.Pow: "there are no powers; write a * a",
    ast.BitAnd: "write 'and' for '&'",
    ast.BitOr: "write 'or' for '|'",
    ast.BitXor: "there is no '^'; write a * a for a square, or != for one but not both",
    ast.Is: "write == for 'is'",
    ast.IsNot: "write != for 'is not'",
}
LOOPS = (ast.GeneratorExp, ast.ListComp)


class Mistake(PuzzleError):
    """An error that already has its column."""


@dataclass(frozen=True)
class Expression:
    """A checked expression."""

    text: str
    tree: ast.expr = field(compare=False, repr=False)
    role: str = ""
    """The key that it stands under, or which part of the text the tree keeps."""

    @property
    def names(self) -> set[str]:
        """The names that it takes from its place."""
        return free_names(self.tree)

    def mistake(self, node: ast.expr, cause: object, *, back: int = 0) -> Mistake:
        """An error at the start of a node or, with `back`, that many characters before its end."""
        line, offset = (node.end_lineno, node.end_col_offset) if back else (node.lineno, node.col_offset)
        lines = _source(self.text).split("\n")
        before = lines[(line or 1) - 1].encode()[:offset].decode(errors="ignore")
        found = _mistake(self.text, line or 1, len(before) + 1 - back, cause)
        return Mistake(f"{self.role}: {found}") if self.role else found


def free_names(tree: ast.AST) -> set[str]:
    """The names that part of an expression uses and does not itself give a meaning."""
    if isinstance(tree, ast.Name):
        return {tree.id}
    if isinstance(tree, LOOPS):
        names = free_names(tree.elt)
        for loop in reversed(tree.generators):
            names = names.union(*map(free_names, loop.ifs)) - free_names(loop.target) | free_names(loop.iter)
        return names
    called = tree.func if isinstance(tree, ast.Call) and isinstance(tree.func, ast.Name) else None
    return set[str]().union(*(free_names(part) for part in ast.iter_child_nodes(tree) if part is not called))


def _source(text: str) -> str:
    """In brackets, an expression may be indented and run over several lines."""
    return f"(\n{text}\n)"


def _mistake(text: str, line: int, column: int, cause: object) -> Mistake:
    lines = text.split("\n")
    if not 1 < line < len(lines) + 2:
        line, column = (2, 1) if line < 2 else (len(lines) + 1, len(lines[-1]) + 1)
    return Mistake(f"{f'line {line - 1}, ' * (len(lines) > 1)}column {column}: {cause}")


def parse(text: str, names: Collection[str], layers: Collection[str] = (), key: str = "") -> Expression:
    """An expression that may use these names, and these layers of a cell."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip()
    if len(text) > limits.TEXT:
        raise PuzzleError(f"an expression has at most {limits.TEXT:,} characters, not {len(text):,}")
    if not text:
        raise PuzzleError("the expression is empty")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(_source(text), mode="eval").body
    except SyntaxError as error:
        raise _unreadable(text, error) from None
    except (ValueError, MemoryError, RecursionError):
        raise PuzzleError("column 1: this cannot be read as an expression") from None
    expression = Expression(text, tree)
    _Checker(expression, [*PARTS, *layers]).check(tree, list(names), 0)
    return Expression(text, tree, key)


def _unreadable(text: str, error: SyntaxError) -> Mistake:
    line, column, cause = error.lineno or 1, error.offset or 1, error.msg.partition(" (detected")[0]
    opened: list[tuple[int, int, str]] = []
    # Python would blame the brackets that were put round the text.
    for number, row in enumerate(text.split("\n"), 2):
        for at, sign in enumerate(row.partition("#")[0], 1):
            if sign in "([{":
                opened.append((number, at, sign))
            elif sign in ")]}" and (not opened or opened.pop()[2] + sign not in "()[]{}"):
                return _mistake(text, number, at, f"this {sign!r} closes nothing")
            elif sign == "=" and row[at - 2 : at - 1] not in tuple("=<>!") and row[at : at + 1] != "=":
                return _mistake(text, number, at, "write == to compare, and <= or >= for at most or at least")
    if opened:
        return _mistake(text, *opened[-1][:2], f"this {opened[-1][2]!r} is never closed")
    if line > text.count("\n") + 2:
        cause = "the expression stops short"
    return _mistake(
        text, line, column, cause.replace(". Perhaps you forgot a comma?", "; is a sign missing?")
    )


class _Checker:
    def __init__(self, expression: Expression, parts: list[str]) -> None:
        self.mistake, self.parts = expression.mistake, parts

    def check(self, node: ast.expr, names: list[str], depth: int) -> None:
        if depth > limits.DEPTH:
            raise self.mistake(node, f"this is nested too deeply: the limit is {limits.DEPTH} levels")
        inner: list[ast.expr] = []
        if isinstance(node, ast.Constant):
            if type(node.value) not in (int, bool, str):
                raise self.mistake(node, "only whole numbers, True, False and options in quotes can be used")
        elif isinstance(node, ast.Name):
            if node.id in FUNCTIONS and node.id not in names:
                raise self.mistake(node, f"{node.id} is a function; write {node.id}(...)")
            if node.id not in names:
                advice = f"a cell has it, as in cell.{node.id}"
                cause = f"unknown name {node.id!r}; {advice}" if node.id in self.parts else None
                raise self.mistake(node, cause or unknown("name", node.id, dict.fromkeys(names)))
        elif isinstance(node, ast.Attribute):
            if node.attr not in self.parts:
                raise self.mistake(
                    node, unknown("part of a cell", node.attr, self.parts), back=len(node.attr)
                )
            inner = [node.value]
        elif isinstance(node, ast.Call):
            inner = self._call(node)
        elif isinstance(node, LOOPS):
            for loop in node.generators:
                depth += 1
                self.check(loop.iter, names, depth)
                names = names + self._bound(loop.target)
                for test in loop.ifs:
                    self.check(test, names, depth)
            inner = [node.elt]
        elif isinstance(node, _PLAIN):
            for child in ast.iter_child_nodes(node):
                if isinstance(child, ast.expr):
                    inner.append(child)
                elif not isinstance(child, _SIGNS):
                    raise self.mistake(node, _INSTEAD.get(type(child), "this operator cannot be used"))
        else:
            raise self.mistake(node, "this part of Python cannot be used in a rule")
        for child in inner:
            self.check(child, names, depth + 1)

    def _call(self, node: ast.Call) -> list[ast.expr]:
        called, inner = node.func, [*node.args]
        if isinstance(called, ast.Attribute) and called.attr == "ray":
            name, (least, most), inner = "ray", (2, 2), [called.value, *inner]
        elif isinstance(called, ast.Name):
            if called.id not in FUNCTIONS:
                raise self.mistake(node, unknown("function", called.id, FUNCTIONS))
            name, (least, most) = called.id, FUNCTIONS[called.id]
        elif isinstance(called, ast.Attribute):
            cause = f"{called.attr!r} cannot be called; of a cell's parts only ray(down, right) can"
            raise self.mistake(called, cause, back=len(called.attr))
        else:
            raise self.mistake(node, "only functions can be called; is a * missing?")
        for keyword in node.keywords:
            if keyword.arg != "default" or name not in ("min", "max"):
                raise self.mistake(keyword.value, f"{name} takes no argument by that name")
            inner.append(keyword.value)
        if not least <= len(node.args) <= most:
            wanted = str(least) if least == most else f"{least} to {most}"
            raise self.mistake(
                node, f"{name} takes {wanted} argument{'s' * (most > 1)}, not {len(node.args)}"
            )
        return inner

    def _bound(self, target: ast.expr) -> list[str]:
        if isinstance(target, ast.Tuple | ast.List):
            return [name for each in target.elts for name in self._bound(each)]
        if not isinstance(target, ast.Name):
            raise self.mistake(target, "expected a name, or several, after 'for'")
        return [target.id]
