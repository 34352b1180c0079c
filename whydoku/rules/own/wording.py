"""An expression at one place, in a solver's notation: "r1c1 + r1c3 = r1c2"."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from whydoku.rules.own.algebra import Node
from whydoku.rules.own.values import Values

_LONGEST = 110
TIMES = " \N{MULTIPLICATION SIGN} "
_OF_ALL = {"product": "the product", "min": "the smallest", "max": "the largest"}


class _TooLong(Exception):
    """It would be harder to read than the setter's sentence."""


def in_words(values: Values, node: Node) -> str:
    """A truth as a clause, or a number as a formula. Empty if that would be long."""
    try:
        return _Writer(values).truth(node) if node.is_truth else _Writer(values).number(node)
    except _TooLong:
        return ""


def called(values: Values, parts: Sequence[tuple[Node, int]], whole: Node) -> str:
    """A short name for some weighted parts of a truth that has just been stated. Empty if there is none."""
    if len(parts) > 1 and all(node.is_truth and weight == 1 for node, weight in parts):
        return "the count"
    names = []
    for node, weight in parts:
        plain = node.reads == whole.reads and all(arg.op == "unknown" for arg in node.args)
        name = _OF_ALL.get(node.op * plain) or ("" if node.is_truth else in_words(values, node))
        if not name:
            return ""
        names.append(
            name if weight == 1 else f"{weight}{TIMES}{f'({name})' if ' ' in name and not plain else name}"
        )
    return with_signs(names, 0)


def with_signs(parts: Sequence[str], constant: int) -> str:
    """Some parts and a constant, added up."""
    return " + ".join(parts) + f" {'+' if constant > 0 else '-'} {abs(constant)}" * bool(constant)


def _listed(words: Iterable[object], joint: str) -> str:
    *most, last = map(str, words)
    return f"{', '.join(most)} {joint} {last}" if most else last


def _among(numbers: list[int]) -> str:
    run = len(numbers) > 3 and numbers == list(range(numbers[0], numbers[-1] + 1))
    return f"from {numbers[0]} to {numbers[-1]}" if run else _listed(numbers, "or")


def _short(text: str) -> str:
    if len(text) > _LONGEST:
        raise _TooLong
    return text


class _Writer:
    def __init__(self, values: Values) -> None:
        self.values, self.left = values, _LONGEST

    def _visit(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise _TooLong

    def truth(self, node: Node, holds: bool = True) -> str:
        self._visit()
        if node.column:
            return self._of_one_cell(node, holds)
        match node.op:
            case "not":
                return self.truth(node.args[0], not holds)
            case "any" if (supposed := self._supposed(node)) and len(supposed) < len(node.args):
                rest = [self.truth(arg) for arg in node.args if arg not in supposed]
                given = _listed((self.truth(arg, False) for arg in supposed), "and")
                return _short(f"if {given} then {' or '.join(rest)}")
            case "all" | "any":
                parts = [self.truth(arg) for arg in node.args]
                nested = any(" and " in part or " or " in part or " then " in part for part in parts)
                if node.op == "any":
                    return _short("either " + (", or " if nested else " or ").join(parts))
                return _short(", and ".join(parts) if nested else _listed(parts, "and"))
            case "distinct":
                parts = [self.number(arg) for arg in node.args]
                return _short(f"{_listed(parts, 'and')} {'all differ' if holds else 'have a repeat'}")
            case "<=":
                return self._compared(node.args[0], node.data, "≤")
            case "in" if len(node.data) == 1:
                return self._compared(node.args[0], min(node.data), "=" if holds else "≠")
            case "in":
                return _short(
                    f"{self.number(node.args[0])} is {'not ' * (not holds)}{_among(sorted(node.data))}"
                )
        if not node.reads:
            raise _TooLong
        return _short(f"{self.number(node)} = {int(holds)}")

    def _supposed(self, node: Node) -> list[Node]:
        """The cases of an `or` that only say what a cell is not. They read best as an "if"."""
        return [arg for arg in node.args if arg.column.count(0) == 1 and len(arg.column) > 2]

    def _of_one_cell(self, node: Node, holds: bool) -> str:
        term = self.values.terms[node.reads.bit_length() - 1]
        rows = list(zip(self.values.world.readings(term), node.column, strict=True))
        kept, gone = (
            [reading for reading, truth in rows if truth == wanted] for wanted in (holds, not holds)
        )
        subject = f"{term.cell} is"
        if term.kind not in ("digit", "value"):
            few = len(kept) <= len(gone)
            return f"{subject} {'not ' * (not few)}{_listed(kept if few else gone, 'or')}"
        subject = f"the {term.kind} of {subject}" if self.values.world.revalued else subject
        yes, no = ([each for each in some if isinstance(each, int)] for some in (kept, gone))
        if len(yes) > 2 and len({n % 2 for n in yes}) == 1 and all((n - yes[0]) % 2 for n in no):
            return f"{subject} {'odd' if yes[0] % 2 else 'even'}"
        if len(yes) > 2 and len(no) > 1 and (yes[-1] < no[0] or yes[0] > no[-1]):
            return f"{subject} at most {yes[-1]}" if yes[-1] < no[0] else f"{subject} at least {yes[0]}"
        return f"{subject} {_among(yes)}" if len(yes) <= len(no) else f"{subject} not {_among(no)}"

    def _compared(self, node: Node, number: int, sign: str) -> str:
        parts, constant = node.linear()
        number -= constant
        left, right = ({part: way * w for part, w in parts.items() if way * w > 0} for way in (1, -1))
        if len(parts) > 1 and not right and all(each.is_truth and parts[each] == 1 for each in parts):
            return self._counted(
                list(parts), {"=": "exactly", "≠": "not exactly", "≤": "at most"}[sign], number
            )
        if len(parts) > 1 and not left and all(each.is_truth and parts[each] == -1 for each in parts):
            return self._counted(list(parts), "at least", -number)
        if not left:
            return _short(f"{self._sum(right, 0)} {sign.replace('≤', '≥')} {-number}")
        if right and sign == "≤" and number == -1:
            sign, number = "<", 0
        return _short(f"{self._sum(left, 0)} {sign} {self._sum(right, number)}")

    def _counted(self, truths: list[Node], how: str, number: int) -> str:
        clauses = [self.truth(truth).partition(" is ") for truth in truths]
        if len({what for _, _, what in clauses}) > 1 or not clauses[0][2]:
            raise _TooLong
        if len(clauses) > 3 and {each.cell for each in self.values.terms} == {
            self.values.terms[truth.reads.bit_length() - 1].cell for truth in truths if truth.column
        }:
            cells = "its cells"
        else:
            cells = _listed((who for who, _, _ in clauses), "and")
        return _short(f"{how} {number} of {cells} {'is' if number == 1 else 'are'} {clauses[0][2]}")

    def _sum(self, parts: dict[Node, int], constant: int) -> str:
        text = ""
        for node, weight in sorted(parts.items(), key=lambda part: (part[1] < 0, part[0].reads)):
            part = self.number(node) if abs(weight) == 1 else f"{abs(weight)}{TIMES}{self._factor(node)}"
            text = _short(f"{text} {'+' if weight > 0 else '-'} {part}")
        if constant or not text:
            text += f" {'+' if constant >= 0 else '-'} {abs(constant)}"
        return text[3:] if text[1] == "+" else f"-{text[3:]}"

    def _factor(self, node: Node) -> str:
        text = self.number(node)
        return f"({text})" if (node.was or node).op in ("sum", "//", "%") else text

    def number(self, node: Node) -> str:
        self._visit()
        match node.op:
            case "known":
                return str(node.low)
            case "unknown":
                term = self.values.terms[node.data[0]]
                if term.kind not in ("digit", "value"):
                    return f"the {term.kind} of {term.cell}"
                return f"the digit in {term.cell}" if term.kind == "digit" else str(term.cell)
            case "table" if node.was:
                return self.number(node.was)
            case "sum":
                return self._sum(*node.linear())
            case "product":
                return _short(TIMES.join(map(self._factor, node.args)))
            case "//" | "%":
                sign = " mod " if node.op == "%" else " // "
                words = (f"({self.number(a)})" if a.op == "product" else self._factor(a) for a in node.args)
                return _short(sign.join(words))
            case "abs":
                return _short(f"|{self.number(node.args[0])}|")
            case "min" | "max":
                return _short(f"{node.op}({', '.join(map(self.number, node.args))})")
        raise _TooLong
