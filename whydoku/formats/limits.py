"""How much input is read before it is refused. Each limit is far above any real puzzle."""

from typing import Any

from whydoku.grid.errors import PuzzleError

PUZZLE_CHARACTERS = 1_000_000  # One puzzle's text, or a link once unpacked. Collections stream.
PUZZLE_LINES = 50_000
NESTING = 32
SUDOKU_SIZES = range(4, 17)
NURIKABE_SIDE = 50
DRAWINGS = 1_000
LINE_LENGTH = 5_000  # Of all drawn lines together, in cells.
RULES_TEXT = 10_000


def too_long(what: str = "the puzzle's text") -> PuzzleError:
    return PuzzleError(
        f"{what} is too large: the limit is {PUZZLE_CHARACTERS:,} characters or {PUZZLE_LINES:,} lines"
    )


def too_deep() -> PuzzleError:
    return PuzzleError(f"lists and tables are nested too deeply: the limit is {NESTING} levels")


def plain(value: Any, depth: int = 0) -> Any:
    """A copy of parsed input that is safe to print, pickle and write as JSON."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, dict | list):
        if depth >= NESTING:
            raise too_deep()
        if isinstance(value, list):
            return [plain(item, depth + 1) for item in value]
        return {plain(key): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if isinstance(value, int) and value.bit_length() > 1024:
        raise PuzzleError("a number is too large")
    return value.isoformat() if hasattr(value, "isoformat") else value


def excerpt(text: object, length: int = 60) -> str:
    """Someone's text, quoted and cut short for a message."""
    text = str(text)
    return repr(text if len(text) <= length else text[: length - 3] + "...")
