"""Lists, as sentences have them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def listed(items: Iterable[object], joint: str = "and") -> str:
    """Items as "a", "a and b" or "a, b and c"."""
    words = [*map(str, items)]
    last = words.pop() if words else ""
    return f"{', '.join(words)} {joint} {last}" if words else last


def either(items: Iterable[object]) -> str:
    """Items as "a, b or c". A run of four or more numbers becomes "1 to 4"."""
    given = list(items)
    return f"{given[0]} to {given[-1]}" if is_run(given) else listed(given, "or")


def plural(noun: str) -> str:
    """Several of a thing: "cages", "boxes", "inequalities"."""
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("ch", "sh", "ss", "x")) else "" if noun.endswith("s") else "s")


def in_order(readings: Iterable[object]) -> str:
    """What some cells hold, in turn: "1-4-5". With a negative value among them it is "(1, -4, 5)"."""
    words = [*map(str, readings)]
    return f"({', '.join(words)})" if any(word.startswith("-") for word in words) else "-".join(words)


def is_run(items: Sequence[object]) -> bool:
    """Whether these are four or more numbers, each one above the last."""
    numbers = [item for item in items if type(item) is int] if len(items) > 3 else []
    return len(numbers) == len(items) > 3 and numbers == list(range(numbers[0], numbers[-1] + 1))
