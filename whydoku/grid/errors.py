"""The error that bad input raises, and what its messages share."""

from collections.abc import Iterable


class PuzzleError(ValueError):
    """Input that cannot be read. The message names the place and the cause."""


def unknown(what: str, name: object, allowed: Iterable[str]) -> PuzzleError:
    """The error for a name that is not known, with the nearest known name if there is one."""
    from difflib import get_close_matches

    names = list(allowed)
    if len(names) > 8:  # a short list keeps its own order, such as easiest first
        names.sort()
    near = get_close_matches(str(name).lower(), names, n=1)
    advice = f"did you mean {near[0]!r}?" if near else f"choose from {', '.join(names)}"
    return PuzzleError(f"unknown {what} {name!r}; {advice}")


def abridged(items: Iterable[object], most: int, rest: str = "more") -> list[str]:
    """Things to name in a message, each once. Well past `most`, the rest are only counted."""
    names = list(dict.fromkeys(map(str, items)))
    return [*names[:most], f"{len(names) - most} {rest}"] if len(names) > most + 1 else names
