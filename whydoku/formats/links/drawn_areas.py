"""Read areas: dashed cages and tinted cells."""

import re
from itertools import pairwise

from whydoku.formats.links import colours
from whydoku.formats.links.cells import Cell, areas, inside, names
from whydoku.formats.links.draft import Draft, number_in
from whydoku.formats.links.drawings import Outline
from whydoku.formats.links.rules_text import RulesText

_MAY_REPEAT = (
    r"\b(may|can) repeat (with)?in (a |the |each )?(\w+ )?cage|cages? (may|can) (repeat|contain repeat)|"
    r"\bin (a |the |each )?cages? (may|can) (be )?repeat|"
    r"repeats (are )?(allowed|permitted) (with)?in (a )?cage"
)
_TINTED = rf"shad|colou?r|highlight|\b({'|'.join(colours.WORDS)}) (cell|square|area|region|box)"


def collect_tints(draft: Draft) -> None:
    """A rectangle that fills whole cells is those cells' colour."""
    for shape in list(draft.shapes):
        if shape.fill and not shape.rounded and not shape.text and min(shape.width, shape.height) >= 0.95:
            if colours.is_ink(shape.fill):
                draft.tints |= {cell: shape.fill for cell in shape.covered if inside(cell, draft.size)}
            draft.shapes.remove(shape)


def read_cages(draft: Draft, text: RulesText) -> None:
    drawn_already = {frozenset(area) for area in _areas_with_meaning(draft)}
    left, repeating = [], draft.spellings.drawn_as("cage with repeats")
    for outline in draft.outlines:
        if not outline.label and frozenset(outline.cells) in drawn_already:
            continue
        outline.label = outline.label or _corner_label(draft, outline)
        numbered = number_in(outline.label) is not None
        if outline.label and (key := text.kind_drawn("cage to read aloud")) and "cages" not in draft.clues:
            draft.add_cage(key, outline.cells, outline.label)
        elif _is_killer(draft, text, outline):
            draft.add_cage("cages", outline.cells, outline.label)
        elif numbered and re.search(_MAY_REPEAT, text.plain) and "cages" in text.topics and repeating:
            draft.add_cage(repeating[0], outline.cells, outline.label)
        else:
            left.append(outline)
    draft.outlines = left
    _overlaps_to_regions(draft)


def _areas_with_meaning(draft: Draft) -> list[list[Cell]]:
    return draft.places([*draft.spellings.drawn_as("tint"), *draft.spellings.drawn_as("cage")])


def _corner_label(draft: Draft, outline: Outline) -> str:
    """A total that was set as loose text in the cage's first cell."""
    first = min(outline.cells)
    for shape in draft.shapes:
        in_corner = shape.cell == first and all(x % 1 < 0.4 for x in shape.centre)
        if in_corner and not shape.painted and number_in(shape.text) is not None:
            draft.shapes.remove(shape)
            return shape.text
    return ""


def _is_killer(draft: Draft, text: RulesText, outline: Outline) -> bool:
    if outline.label and number_in(outline.label) is None:
        return False
    in_one_line = any(len(set(line)) == 1 for line in zip(*outline.cells, strict=True))
    if re.search(_MAY_REPEAT, text.plain) or (outline.distinct is False and "cages" not in text.topics):
        return in_one_line and bool(outline.label)
    if "contract-killer" in draft.rules or (outline.distinct and outline.label):
        return True
    if not outline.label and not outline.distinct:
        return bool(re.search(r"repeat|killer|once|different|distinct|unique", text.on("cages")))
    return "cages" in text.topics or (
        text.allows("cages") and (outline.distinct or draft.site == "sudokupad")
    )


def _overlaps_to_regions(draft: Draft) -> None:
    """Cages may not overlap, but one with no total says no more than an extra region does."""
    cages = draft.clues.get("cages", [])
    if "contract-killer" in draft.rules or len(cages) > draft.size**2:
        return
    for cage in [cage for cage in cages if "total" not in cage]:
        cells = set(cage["cells"].split())
        if any(other is not cage and cells.intersection(other["cells"].split()) for other in cages):
            cages.remove(cage)
            draft.add("extra_regions", cage["cells"])


def read_tints(draft: Draft, text: RulesText) -> None:
    """Colour is usually decoration. It is a clue only where the text speaks of it."""
    explained = {cell for area in _areas_with_meaning(draft) for cell in area}
    explained.update(
        *draft.places(
            [key for key, spelt in draft.spellings.items() if spelt.layout == "cell" or spelt.tinted]
        )
    )
    left = []
    for paint in dict.fromkeys(draft.tints.values()):
        cells = [cell for cell, tint in draft.tints.items() if tint == paint]
        if not _tint_meaning(draft, text, cells, paint) and not explained.issuperset(cells):
            left.append(f"{paint.name} cells from {names([min(cells)])}")
    for key, spelling in draft.spellings.items():
        if spelling.implied and key not in draft.clues:
            for entry in spelling.implied(text.on(draft.spellings.topic(key)), draft.size):
                draft.add(key, entry)
    if left and any(re.search(_TINTED, sentence.plain) for sentence in text.unread):
        draft.unknown += [f"the {area} are not explained" for area in left]
    elif left:
        draft.notes.append(f"took as decoration: {', '.join(left[:5])}")


def _tint_meaning(draft: Draft, text: RulesText, cells: list[Cell], paint: colours.Colour) -> bool:
    def spoken_of(key: str) -> bool:
        said = text.on(draft.spellings.topic(key))
        named = {colours.WORDS[word] for word in re.findall(r"[a-z]+", said) if word in colours.WORDS}
        return bool(said) and (not named or not named.isdisjoint(paint.names))

    parts = areas(cells)
    spoken = [key for key in draft.spellings.drawn_as("tint") if spoken_of(key)]
    houses = [key for key in spoken if draft.spellings[key].layout == "cells"]
    copied = [key for key in spoken if draft.spellings[key].layout == "copy"]
    if len(houses) == 1:
        regions = [sorted(cells)] if len(cells) == draft.size else parts
        if all(len(region) == draft.size for region in regions):
            known = {frozenset(area) for area in _areas_with_meaning(draft)}
            for region in regions:
                if frozenset(region) not in known:
                    draft.add_clue(houses[0], region)
            return True
    if len(copied) == 1 and draft.site == "sudokupad":
        forms: dict[tuple[Cell, ...], list[list[Cell]]] = {}
        for part in parts:
            forms.setdefault(tuple((row - part[0][0], col - part[0][1]) for row, col in part), []).append(
                part
            )
        if all(len(copies) > 1 for copies in forms.values()):
            for part, copy in (pair for copies in forms.values() for pair in pairwise(copies)):
                draft.add(copied[0], {"cells": names(part), "copy": names(copy)})
            return True
    keys = [
        key
        for key, spelling in draft.spellings.items()
        if spelling.tinted and spoken_of(key)
        if all(re.search(need, text.on(draft.spellings.topic(key))) for need in (spelling.tinted, _TINTED))
    ]
    if len(keys) != 1 or keys[0] in draft.clues:
        return False
    for cell in cells:
        draft.add(keys[0], names([cell]))
    return True
