"""Words and patterns that the rules texts of several kinds share."""

from __future__ import annotations

import re

from whydoku.grid.spelling import Wording

NO = r"\b(not|no|never|cannot|cant|dont|without|different|differ|distinct|unique)\b"
SUM_WORDS = "sum total add up equal give given provided small corner"
GIVEN_WORDS = "negative possible necessarily given drawn provided some partial full"

_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_NUMBER = rf"(\d\d?|{'|'.join(_NUMBERS)})"

DOTS = Wording(
    r"\bdots?\b|kropki|punkt|(white|black) circles? between|by an? (\w+ )?(white|black) circle",
    f"kropki dot circle small white filled separate joined connected pair edge {GIVEN_WORDS} consecutive "
    "ratio double half differ difference greater time adjacent touch",
    topic="dots",
)
XV = Wording(
    r"\b(xv|vx|[xv]e?s)\b|(?<![\d-] )\b[xv]\b(?!-)",
    f"x v xv xs xes vs sum add up total separate joined connected adjacent pair ten five domino "
    f"{GIVEN_WORDS}",
    topic="xv",
)
EXTREMES = Wording(
    r"fortress|min.{0,6}/max|(minimum|maximum) (cell|digit)|"
    r"(greater|larger|smaller|less|higher|lower) than.{0,60}(adjacent|neighbo|around|surround)",
    "fortress min max minimum maximum greater larger smaller less higher lower smallest greatest "
    "unshaded inequality symbol "
    "adjacent orthogonally orthogonal neighbour neighbor around arrow point outward inward shaded white",
    topic="extremes",
)
DIAGONALS = Wording(
    r"diagonals?\b|sudoku.x\b",
    "diagonal main long positive negative well through line drawn x",
    also=rf"{NO}|\bonce\b|\b1 ?(-|to|through) ?\d|sudoku.x\b|diagonal (sud|rule|con)",
    unless=r"\bsum|outside|little.killer|\bking|(may|can) repeat|(three|3) di",
    unless_of_lines=True,
    topic="diagonals",
)


def parity_wording(parity: str, shape: str) -> Wording:
    also = rf"{shape}|shaded|gr[ae]y|\bodd.{{1,5}}even|\beven.{{1,5}}odd"
    return Wording(rf"\b{parity}s?\b", "odd even circle filled shaded", also)


def chess_wording(piece: str, pattern: str, words: str = "") -> Wording:
    same = r"same|identical|repeat|equal|match|different|differ\b|distinct|twice|itself"
    return Wording(
        pattern,
        f"{piece} anti{piece} {words} anti chess move away apart separated single see reach anywhere equal "
        "match differ itself",
        also=rf"anti.?{piece}|^(?=.*({same})).*{NO}",
        unless=r"consecutive|\bsum|cage|circle|\blines?\b|shaded|\bno anti|(not|doesnt) apply",
    )


def least_stated(clause: str) -> int | None:
    """The 5 of "at least 5", "five or more", "5+" or "more than 4"."""
    before = r"(?:least|minimum(?: difference)?(?: of)?|\u2265|>=) ?"
    if found := re.search(rf"{before}{_NUMBER}\b|\b{_NUMBER} or (?:more|greater)", clause):
        word = found[1] or found[2]
        return _NUMBERS.get(word) or int(word)
    if found := re.search(r"\b(\d)\+|(?:more|greater) than (\d)\b", clause):
        return int(found[1]) if found[1] else int(found[2]) + 1
    return None
