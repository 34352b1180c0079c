"""A SudokuPad replay: a puzzle, and a log of every key pressed. Source: Mikochi-Gake/sudokupad-replay-tools.

An action is a letter, an argument, `_` and a time. Cells are numbered in reading order, in hex.
"""

import re
from typing import Any, NamedTuple

from whydoku.formats import links
from whydoku.formats.documents import parse_json
from whydoku.formats.entry import Entry, Options
from whydoku.formats.links import lzstring
from whydoku.formats.progress import Progress
from whydoku.grid.errors import PuzzleError

_MOST_ACTIONS = 30_000
_DIGIT, _CORNER, _CENTRE, _COLOUR, _PEN = range(5)
"""The tools, as the action that clears numbers them."""
_WRITING = {"B": _DIGIT, "C": _CORNER, "D": _CENTRE, "E": _COLOUR, "K": _PEN}
_CLEAR, _UNDO, _REDO, _DESELECT, _OPEN_GROUP, _CLOSE_GROUP = "FGHJMN"
_SELECTING = "AIJO"

Sheet = tuple[frozenset[str], ...]
"""What one tool has left in each cell."""


class _Board(NamedTuple):
    """The board after an action."""

    action: str
    selected: frozenset[int]
    sheets: tuple[Sheet, ...]


def read(table: dict[str, Any], options: Options) -> Entry:
    log = parse_json(table["replay"]) if isinstance(table["replay"], str) else table["replay"]
    if not (isinstance(log, dict) and isinstance(log.get("data"), str) and isinstance(table["puzzle"], str)):
        raise PuzzleError("this is not a replay as SudokuPad saves one")
    entry = links.read(f"https://sudokupad.app/{table['puzzle']}", options)
    size = entry.data.get("size")
    if not isinstance(size, int) or (log.get("rows", size), log.get("cols", size)) != (size, size):
        raise PuzzleError("the replay's board is not the size of its puzzle")
    text = lzstring.decompress(log["data"])
    if text.count("_") > _MOST_ACTIONS:
        raise PuzzleError(f"the replay is too long: the limit is {_MOST_ACTIONS:,} actions")
    if not re.fullmatch(r"(?:[A-P][^_]*+_[0-9]++)*+", text):
        raise PuzzleError("the replay's log is damaged, or has actions that are not known")
    givens = {at for at, mark in enumerate(str(entry.data.get("givens", "")).split()) if mark != "."}
    sheets, progress = _played(re.findall("([A-P])([^_]*)_[0-9]+", text), size * size, givens), Progress()
    for cell in range(size * size):
        digit = min(sheets[_DIGIT][cell], default=None)
        progress.cell(*divmod(cell, size), digit, sheets[_CENTRE][cell], sheets[_CORNER][cell])
    return progress.onto(entry)


def _played(actions: list[tuple[str, str]], count: int, givens: set[int]) -> tuple[Sheet, ...]:
    done = [_Board("", frozenset(), ((frozenset(),) * count,) * 5)]
    undone: list[_Board] = []
    strays = 0  # selections made since an undo, which do not spoil a redo
    for action, argument in actions:
        if action in (_UNDO, _REDO):
            del done[len(done) - strays :]
            if action == _REDO:
                _move(undone, done, 0)
            elif not strays:
                _move(done, undone, 1)
            strays = 0
        elif board := _after(done[-1], action, argument, givens):
            done.append(board)
            if undone and action in _SELECTING:
                strays += 1
            else:
                undone, strays = [], 0
    return done[-1].sheets


def _move(source: list[_Board], target: list[_Board], kept: int) -> None:
    """Undo or redo one edit, or one group of them, with the selections on the way to it."""
    grouped, only = False, kept and source[-1].action == _DESELECT
    while len(source) > kept:
        target.append(board := source.pop())
        grouped ^= board.action in (_OPEN_GROUP, _CLOSE_GROUP)
        if only or not (grouped or board.action in _SELECTING):
            return


def _after(board: _Board, action: str, argument: str, givens: set[int]) -> _Board | None:
    """The next board, unless the action does nothing."""
    selected, sheets = board.selected, list(board.sheets)

    def showing(tool: int) -> list[int]:
        hidden = tool in (_CORNER, _CENTRE)
        return [c for c in selected if tool > _CENTRE or not (c in givens or (hidden and sheets[_DIGIT][c]))]

    changed: dict[int, frozenset[str]] = {}
    tool = _WRITING.get(action, _DIGIT)
    if action in "AIJ":
        cells = _cells(argument, len(sheets[0]))
        if action == _DESELECT and not (cells := cells & selected if argument else selected):
            return None
        selected = selected - cells if action == _DESELECT else selected | cells
    elif action in _WRITING:
        # A key adds its mark to the cells, or takes it away if they all have it.
        old, mark = {cell: sheets[tool][cell] for cell in showing(tool)}, frozenset([argument])
        removing = all(mark <= marks for marks in old.values())
        changed = {c: has - mark if removing else has | mark if tool else mark for c, has in old.items()}
    elif action == _CLEAR:
        first = int(argument) if argument in tuple("01234") else _DIGIT
        order = (first, _DIGIT, _CENTRE, _CORNER, _COLOUR, _PEN)
        if (tool := next((t for t in order if any(sheets[t][cell] for cell in showing(t))), -1)) < 0:
            return None
        changed = dict.fromkeys(showing(tool), frozenset())
    if changed:
        sheets[tool] = tuple(changed.get(cell, marks) for cell, marks in enumerate(sheets[tool]))
    return _Board(action, selected, tuple(sheets))


def _cells(text: str, count: int) -> frozenset[int]:
    width = len(f"{count - 1:x}")
    if re.fullmatch("[0-9a-fA-F]*|-", text):
        cells = frozenset(int(text[at : at + width], 16) for at in range(0, len(text.strip("-")), width))
        if max(cells, default=0) < count:
            return cells
    raise PuzzleError("the replay's log selects cells that are not on its board")
