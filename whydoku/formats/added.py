"""`--with FILE`: a file's `own_rules` and `layers`, added to a puzzle from anywhere."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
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


def looks_taken(entry: Data, looks: Iterable[Draw]) -> list[Draw]:
    """Those of some looks that fit an entry's `draw`: in just its colour or else in one close to it."""
    if not entry.get("draw"):
        return []
    wanted = Draw.read(entry["draw"])
    near = [look for look in dict.fromkeys(looks) if wanted.is_like(look)]
    return [look for look in near if look.colour == wanted.colour and look.colour] or near


def labelled(entry: Data, spot: Any) -> Any | None:
    """A drawing's place as an entry would have it, if its label is one that the entry takes."""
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
            namesakes = (each for each in rules if each.get("name") == own.get("name") and "at" in each)
            earlier = {key: each[key] for each in namesakes for key in ("at", "draw") if key in each}
            found, took = _placed(entry, [*drawings, *blank])
            own |= found or earlier or ({"at": replaced} if replaced or own.get("all_given") else {})
            used += took
        new.append(own)
    for key, old, more in (("layers", layers, added["layers"]), ("own_rules", rules, new)):
        called = [each.get("name") for each in more]
        if merged := [each for each in old if each.get("name") not in called and each not in used] + more:
            data[key] = merged
    return data


def _placed(entry: Data, offered: Sequence[Data]) -> tuple[Data, list[Data]]:
    """The `at` and `draw` that an entry takes from some drawings, if any; and those drawings."""
    drawn = list(_with_looks(offered))
    looks = looks_taken(entry, (look for look, _ in drawn))
    found = [(each, labelled(entry, spot)) for look, each in drawn if look in looks for spot in each["at"]]
    if not (spots := [spot for _, spot in found if spot is not None]):
        return {}, []
    wanted, used = Draw.read(entry["draw"]), [each for each, spot in found if spot is not None]
    draw = wanted._replace(start=wanted.start or looks[0].start)
    return {"at": spots, "draw": str(looks[0] if len(looks) == 1 and not draw.colour else draw)}, used


def _with_looks(entries: Sequence[Data]) -> Iterator[tuple[Draw, Data]]:
    for entry in entries:
        with suppress(PuzzleError):
            if isinstance(entry.get("at"), list):
                yield Draw.read(as_text(entry.get("draw"))), entry


def _removed(data: Data, name: str) -> list[Any]:
    """Take a rule or a kind out of a puzzle, and give the places that it had."""
    if isinstance(rules := data.get("rules"), list | str):
        data["rules"] = [
            rule for rule in names(rules if isinstance(rules, str) else map(str, rules)) if rule != name
        ]
    entries = data.pop(name.replace("-", "_"), None) or []
    spots = []
    for entry in entries if isinstance(entries, list) else names(str(entries)):
        numbers = [part for part in entry.values() if type(part) is int] if isinstance(entry, dict) else []
        cells = entry.get("cells", entry.get("at")) if isinstance(entry, dict) else entry
        spots.append({"cells": cells, "n": numbers[0]} if numbers else cells)
    return spots
