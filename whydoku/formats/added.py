"""`--with FILE`: a file's `own_rules` and `layers`, added to a puzzle from anywhere."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from whydoku.formats import decoding
from whydoku.formats.documents import parse_json, parse_toml
from whydoku.formats.entry import Data, names
from whydoku.formats.limits import PUZZLE_CHARACTERS, too_long
from whydoku.grid.entries import as_text, place
from whydoku.grid.errors import PuzzleError
from whydoku.rules.own.drawing import Draw
from whydoku.rules.own.entries import MEANINGS, TAKING

Added = str | os.PathLike[str] | Mapping[str, Any]
_KEYS = ("own_rules", "layers")


def read_added(*sources: Added) -> Data:
    """The rules and layers of some files, or of their contents."""
    found: Data = {}
    for source in sources:
        with place("--with" if isinstance(source, Mapping) else f"--with {os.fspath(source)}"):
            data = source if isinstance(source, Mapping) else _contents(source)
            if not isinstance(data, Mapping) or not any(data.get(key) for key in _KEYS):
                raise PuzzleError("this has no [[own_rules]] and no [[layers]]")
            for key in _KEYS:
                entries = data.get(key) or []
                if not isinstance(entries, list) or not all(isinstance(each, Mapping) for each in entries):
                    raise PuzzleError(f"{key}: expected a list of tables, each under [[{key}]]")
                found[key] = [*found.get(key, []), *entries]
            for number, entry in enumerate(data.get("own_rules") or (), 1):
                with place(f"own_rules: entry {number}"):
                    _check(entry)
    return found


def _contents(path: str | os.PathLike[str]) -> Any:
    text = ""
    try:
        with open(path, "rb") as stream:
            for line in decoding.lines_of_bytes(stream):
                if len(text := text + line) > PUZZLE_CHARACTERS:
                    raise too_long("the file")
    except OSError as error:
        raise PuzzleError((error.strerror or "it cannot be read").lower()) from None
    return parse_json(text) if text.lstrip().startswith("{") else parse_toml(text)


def _check(entry: Mapping[str, Any]) -> None:
    for key in ("draw", "labelled"):
        with place(key):
            if key in entry and (text := as_text(entry[key])) and key == "draw":
                Draw.read(text)
    with place("replaces"):
        replaced = entry.get("replaces", [])
        for each in replaced if isinstance(replaced, list) else [replaced]:
            as_text(each)


def takers(added: Data | None) -> list[Data]:
    """The entries that take their places from a puzzle's drawings."""
    return [each for each in (added or {}).get("own_rules", ()) if "at" not in each and "each" not in each]


def taken(entry: Data, draw: Draw, spot: Any) -> Any | None:
    """A drawing's place as an entry would have it, if the entry takes that drawing."""
    if not entry.get("draw") or not Draw.read(entry["draw"]).is_like(draw):
        return None
    if "labelled" not in entry:
        return spot
    table = dict(spot) if isinstance(spot, Mapping) else {"cells": spot}
    label = str(table.pop("label", table.get("n", ""))).replace(" ", "")
    pattern = "([0-9]{1,9})".join(map(re.escape, entry["labelled"].replace(" ", "").split("#", 1)))
    if not (match := re.fullmatch(pattern, label)):
        return None
    table |= {"n": int(match[1])} if match.groups() else {}
    return table | ({"label": label} if label and label != str(table.get("n")) else {})


def with_added(data: Data, added: Data, drawings: Sequence[Data] = ()) -> Data:
    """A puzzle with some more rules and layers. Doing it twice changes nothing.

    `drawings`, and any entries of the puzzle that have no meaning, hold places for the rules that lack them.
    """
    layers, rules = (data.get(key) or [] for key in ("layers", "own_rules"))
    if not all(isinstance(some, list) and all(isinstance(e, dict) for e in some) for some in (layers, rules)):
        return data
    data, blank = dict(data), [each for each in rules if not any(each.get(key) for key in MEANINGS)]
    new, used = [], []
    for entry in added["own_rules"]:
        own = {key: part for key, part in entry.items() if key not in TAKING}
        replaced = [spot for name in names(entry.get("replaces")) for spot in _removed(data, name)]
        if "at" not in own and "each" not in own:
            earlier = [each for each in rules if each.get("name") == own.get("name") and "at" in each]
            spots = [(each, spot) for each in (*drawings, *blank) for spot in _taken_from(entry, each)]
            used += [each for each, _ in spots]
            own |= {"draw": spots[0][0]["draw"]} if spots and not Draw.read(own["draw"]).colour else {}
            own = {"draw": each["draw"] for each in earlier if "draw" in each and not spots} | own
            at = [spot for _, spot in spots] or (earlier[0]["at"] if earlier else replaced)
            own |= {"at": at} if at or own.get("all_given") else {}
            own = next((each for each in earlier if {**own, "draw": 0} == {**each, "draw": 0}), own)
        new.append(own)
    for key, old, more in (("layers", layers, added["layers"]), ("own_rules", rules, new)):
        called = [each.get("name") for each in more]
        if merged := [each for each in old if each.get("name") not in called and each not in used] + more:
            data[key] = merged
    return data


def _taken_from(entry: Data, drawing: Data) -> list[Any]:
    try:
        draw, spots = Draw.read(as_text(drawing.get("draw"))), drawing.get("at")
    except PuzzleError:
        return []
    found = (taken(entry, draw, spot) for spot in spots) if isinstance(spots, list) else ()
    return [spot for spot in found if spot is not None]


def _removed(data: Data, name: str) -> list[Any]:
    """Take a rule or a kind out of a puzzle, and give the places that it had."""
    if isinstance(rules := data.get("rules"), list | str):
        data["rules"] = [rule for rule in names(rules if isinstance(rules, str) else map(str, rules)) if rule != name]
    entries = data.pop(name.replace("-", "_"), None) or []
    spots = []
    for entry in entries if isinstance(entries, list) else names(str(entries)):
        numbers = [part for part in entry.values() if type(part) is int] if isinstance(entry, dict) else []
        cells = entry.get("cells", entry.get("at")) if isinstance(entry, dict) else entry
        spots.append({"cells": cells, "n": numbers[0]} if numbers else cells)
    return spots
