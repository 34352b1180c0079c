"""Read lines: diagonals, arrows, thermometers, and the coloured lines that the rules text explains."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise
from math import dist

from whydoku.formats.links.cells import Cell, boxes, cells_named, diagonals, inside
from whydoku.formats.links.colours import Colour, is_ink
from whydoku.formats.links.draft import Draft
from whydoku.formats.links.drawings import Point, Shape, Stroke, cell_at, centre_of, on_grid_line
from whydoku.formats.links.rules_text import LineMeaning, RulesText
from whydoku.grid.spelling import Drawing

Path = list[Cell]

_THIN = 0.13


def read_lines(draft: Draft, text: RulesText) -> None:
    """Turn into clues the strokes that can be explained, and leave the rest in the draft."""
    _drop_borders(draft)
    _diagonals(draft, text)
    _between_ends(
        draft, text, "line between circles", {c: s for c, s in _circles(draft).items() if s.centred}
    )
    diamonds = {shape.cell: shape for shape in draft.shapes if shape.centred and shape.diamond}
    _between_ends(draft, text, "line between diamonds", diamonds)
    if arrow := text.kind_drawn("arrow"):
        _arrows(draft, arrow)
    _from_bulbs(draft, text)
    _coloured_lines(draft, text)
    if arrow and text.spoken_of("arrow"):
        _arrows(draft, arrow, any_line=True)
    _drop_tracings(draft)
    _drop_spots(draft)


def _lines(draft: Draft) -> list[Stroke]:
    """The strokes that run from cell to cell inside the grid."""
    return [s for s in draft.strokes if len(s.path) > 1 and all(inside(cell, draft.size) for cell in s.path)]


def _unkeyed(draft: Draft) -> list[Stroke]:
    """The lines without heads, less those that only show what one of the site's keys holds."""
    ended: tuple[Drawing, ...] = ("line from a bulb", "line between circles", "line between diamonds")
    keys = [key for key, spelling in draft.spellings.items() if any(map(spelling.is_drawn, ended))]
    steps = {step for key in keys for step in draft.steps.get(key, ())}
    return [stroke for stroke in _lines(draft) if not stroke.headed and not _traces(stroke.path, steps)]


def _remove(draft: Draft, used: Collection[Stroke | Shape]) -> None:
    used = set(used)
    draft.strokes = [stroke for stroke in draft.strokes if stroke not in used]
    draft.shapes = [shape for shape in draft.shapes if shape not in used]


def _traces(path: Path, steps: Collection[frozenset[Cell]]) -> bool:
    return len(path) > 1 and all(frozenset(step) in steps for step in pairwise(path))


def _drop_borders(draft: Draft) -> None:
    """Lines that only redraw the frame, the regions or the whole width of the grid."""
    regions = [cells_named(region) for region in draft.clues.get("regions", ())] or boxes(draft.size)
    region_of = {cell: index for index, region in enumerate(regions) for cell in region}

    def is_border(stroke: Stroke) -> bool:
        if (walls := stroke.walls) is None:
            return False
        spans = all(dist(*ends) > draft.size - 0.1 for ends in pairwise(stroke.points))
        return spans or not any(region_of.get(a, -1) == region_of.get(b, -2) for a, b in walls)

    _remove(draft, [stroke for stroke in draft.strokes if is_border(stroke)])


def _diagonals(draft: Draft, text: RulesText) -> None:
    for rule, cells in diagonals(draft.size).items():
        for stroke in _lines(draft):
            corner_to_corner = sorted(stroke.path) == cells and all(map(on_grid_line, stroke.points[0]))
            thin = sorted(stroke.path) == cells and stroke.thickness < _THIN and not stroke.headed
            if (corner_to_corner and (text.allows("diagonals") or rule in draft.rules)) or (
                thin and "diagonals" in text.topics
            ):
                draft.add_rule(rule)
                _remove(draft, [stroke])
    if not any(rule in draft.rules for rule in diagonals(draft.size)):
        for rule in text.stated_diagonals():
            draft.add_rule(rule)


def _circles(draft: Draft) -> dict[Cell, Shape]:
    """Circles and pills large enough to hold a digit, by the cells in them. Hollow ones come out on top."""
    found = [s for s in draft.shapes if s.rounded and not s.text and 0.55 < min(s.width, s.height) < 1.1]
    return {
        cell: shape for shape in sorted(found, key=lambda s: not is_ink(s.fill)) for cell in shape.covered
    }


def _between_ends(draft: Draft, text: RulesText, drawing: Drawing, rings: dict[Cell, Shape]) -> None:
    """Lines from one circle, or one diamond, to another. A stroke may pass through several, or close."""
    ends: list[Stroke | Shape] = []
    lines = [stroke for stroke in _unkeyed(draft) if not text.names_line(stroke.colour)]
    for paint in dict.fromkeys(stroke.colour for stroke in lines):
        if not (key := text.kind_drawn(drawing, paint=paint)):
            continue
        strokes = [stroke for stroke in lines if stroke.colour == paint]
        steps: set[frozenset[Cell]] = set()
        for path in joined([s.path for s in strokes], branching=False, longest=0, stops=rings):
            stops = [index for index, cell in enumerate(path) if cell in rings]
            if stops and path[0] == path[-1]:
                path = path[stops[0] : -1] + path[: stops[0] + 1]
                stops = [index for index, cell in enumerate(path) if cell in rings]
            if stops[:1] == [0] and stops[-1] == len(path) - 1:
                for start, end in pairwise(stops):
                    if end > start + 1 or drawing == "line between diamonds":
                        draft.add_line(key, path[start : end + 1], text.number_of(key))
                steps.update(map(frozenset, pairwise(path)))
                ends += [rings[path[index]] for index in stops]
        ends += [stroke for stroke in strokes if _traces(stroke.path, steps)]
    # A circle may serve an arrow as well.
    shared = {rings.get(stroke.path[0]) for stroke in _lines(draft) if stroke.headed}
    _remove(draft, [drawing for drawing in ends if drawing not in shared])


def _rooted(roots: Collection[Cell], strokes: Sequence[Stroke]) -> dict[Stroke, list[Path]]:
    """For each stroke that hangs from a root, directly or as a branch, its whole paths from that root."""
    found: dict[Stroke, list[Path]] = {}
    for stroke in strokes:
        path = stroke.path
        if path[0] in roots:
            found[stroke] = [path]
        elif path[-1] in roots and not stroke.headed:
            found[stroke] = [path[::-1]]
        elif not stroke.headed and (middle := [index for index, cell in enumerate(path) if cell in roots]):
            found[stroke] = [path[middle[0] :], path[middle[0] :: -1]]
    trunks = [path for paths in found.values() for path in paths]
    for trunk in trunks:
        for stroke in strokes:
            for path in () if stroke in found else [stroke.path, stroke.path[::-1]][: 2 - stroke.headed]:
                if path[0] in trunk and stroke not in found:
                    found[stroke] = [trunk[: trunk.index(path[0])] + path]
                    trunks += found[stroke]
    return found


def _whole(found: dict[Stroke, list[Path]]) -> list[Path]:
    """The paths that end somewhere, and are not just the stem of a longer one."""
    stems = {tuple(path[:end]) for paths in found.values() for path in paths for end in range(len(path))}
    return [
        path for stroke, paths in found.items() for path in paths if stroke.headed or tuple(path) not in stems
    ]


def _arrows(draft: Draft, key: str, *, any_line: bool = False) -> None:
    """Arrows from circles. With `any_line`, also those drawn as plain lines, with barbs for a head."""
    circles = _circles(draft)
    for stroke in draft.strokes:
        # An arrow starts on its circle's rim, which may be over the cell's edge.
        if stroke.headed and stroke.path and stroke.path[0] not in circles:
            stroke.path[:0] = [cell for cell in circles if dist(centre_of(cell), stroke.points[0]) < 0.62][:1]
    lines = _lines(draft)
    pens = {(stroke.colour, stroke.thickness) for stroke in lines if stroke.headed}
    found = _rooted(circles, [s for s in lines if any_line or (s.colour, s.thickness) in pens])
    headed = {stroke.path[-1] for stroke in found if stroke.headed}
    barbs = [s for s in draft.strokes if not s.headed and s.length < 1.5 and len(s.path) < 2]
    barbed = {cell_at(point) for stroke in barbs for point in stroke.points}
    barbed |= {cell_at(s.points[-1]) for s in found if len(s.points) > 3 and dist(*s.points[-2:]) < 0.45}
    arrows = [path for path in _whole(found) if path[-1] in headed | barbed]
    for path in arrows:
        bulb = circles[path[0]].covered
        draft.add_arrow(key, bulb, [cell for cell in path if cell not in bulb])
    steps = {frozenset(step) for path in arrows for step in pairwise(path)}
    tips = {path[-1] for path in arrows}
    _remove(draft, [stroke for stroke in found if _traces(stroke.path, steps)])
    _remove(draft, [stroke for stroke in barbs if not tips.isdisjoint(map(cell_at, stroke.points))])
    bulbs = {circles[path[0]] for path in arrows}
    _remove(draft, [s for s in draft.shapes if any(_same_circle(s, bulb) for bulb in bulbs)])


def _same_circle(shape: Shape, other: Shape) -> bool:
    """A ring is sometimes drawn twice, under and over the lines."""
    alike = shape.rounded and not shape.text and (shape.border, shape.width) == (other.border, other.width)
    return alike and shape.centre == other.centre


def _from_bulbs(draft: Draft, text: RulesText) -> None:
    """A line from a bulb of its own colour. Where no arrow could own it, the bulb may be hollow."""
    hollow = text.spoken_of("line from a bulb") and not text.spoken_of("arrow")
    bulbs = {
        shape: ink
        for shape in draft.shapes
        if shape.rounded and shape.centred and not shape.text and 0.45 < shape.width < 1.05
        if (ink := shape.fill if is_ink(shape.fill) else shape.border if hollow else None)
    }
    lines = _unkeyed(draft)
    spots = {_middle(stroke.path) for stroke in lines if text.names_line(stroke.colour)}
    for paint in dict.fromkeys(stroke.colour for stroke in lines):
        if not (key := text.kind_drawn("line from a bulb", paint=paint)):
            continue
        matching = [bulb for bulb, ink in bulbs.items() if ink.name == paint.name or dist(ink, paint) < 0.2]
        matching = [bulb for bulb in matching if centre_of(bulb.cell) not in spots or bulb.width > 0.6]
        found = _rooted({bulb.cell for bulb in matching}, [s for s in lines if s.colour == paint])
        for path in _whole(found):
            draft.add_line(key, path)
        roots = {path[0] for paths in found.values() for path in paths}
        if found:
            _remove(draft, [*found, *(bulb for bulb in matching if bulb.cell in roots)])


def _coloured_lines(draft: Draft, text: RulesText) -> None:
    lines = [stroke for stroke in _lines(draft) if not stroke.headed]
    paints = list(dict.fromkeys(stroke.colour for stroke in lines))
    families = {paint.names for paint in paints}
    keyed = {kind: set(steps) for kind, steps in draft.steps.items()}
    meanings, foreign = text.line_meanings, text.foreign_line_colours()
    for paint in paints:
        strokes = [stroke for stroke in lines if stroke.colour == paint]
        for kind, number in _meanings_of(draft, paint, families, meanings, foreign).items():
            paths = [stroke.path for stroke in strokes if not _traces(stroke.path, keyed.get(kind, ()))]
            if (layout := draft.spellings[kind].layout) != "pairs":
                paths = joined(
                    paths, branching=layout == "branches", longest=draft.size, stops=_gaps(strokes)
                )
            for path in paths:
                draft.add_line(kind, path, number)
            _remove(draft, strokes)


def _gaps(strokes: list[Stroke]) -> set[Cell]:
    """The cells in which two strokes end without meeting, as setters draw lines that only share a cell."""
    ends: dict[Cell, list[Point]] = {}
    for stroke in strokes:
        for point in (stroke.points[0], stroke.points[-1]):
            ends.setdefault(cell_at(point), []).append(point)
    return {cell for cell, points in ends.items() if any(dist(points[0], other) > 0.25 for other in points)}


def _meanings_of(
    draft: Draft,
    paint: Colour,
    families: set[tuple[str, ...]],
    meanings: list[LineMeaning],
    foreign: set[str],
) -> dict[str, int | None]:
    """The kinds of line drawn in this colour, each with the number that the text gives it."""
    # A looser name counts only if no line has a better right to it.
    taken = {family[0] for family in families}
    names = [name for name in paint.names if name == paint.name or name not in taken]
    chosen: list[LineMeaning] = []
    for name in names:
        if name in foreign and not any(name in meaning.colours for meaning in meanings):
            return {}
        if chosen := [meaning for meaning in meanings if name in meaning.colours]:
            break
    else:
        coloured = {meaning.kind for meaning in meanings if meaning.colours}
        plain = [meaning for meaning in meanings if meaning.kind not in coloured]
        claimed = foreign.union(*(meaning.colours for meaning in meanings))
        spare = {family[0] for family in families if claimed.isdisjoint(family)}
        alone = len({meaning.kind for meaning in plain}) == 1 and len(spare) == 1
        chosen = [
            meaning for meaning in plain if alone or paint.name in draft.spellings[meaning.kind].colours
        ]
    said = [*chosen, *(meaning for meaning in meanings if not meaning.colours)]
    numbers = {meaning.kind: meaning.number for meaning in reversed(said) if meaning.number}
    return {meaning.kind: numbers.get(meaning.kind) for meaning in chosen}


def joined(paths: list[Path], *, branching: bool, longest: int, stops: Collection[Cell] = ()) -> list[Path]:
    """Strokes of one colour that meet look like one line, so they are one."""
    ends = Counter(cell for path in paths for cell in (path[0], path[-1]) if cell not in stops)
    whole_lines: list[Path] = []
    for path in paths:
        for other in list(whole_lines):
            if meeting := [
                end for end in (path[0], path[-1]) if end in (other[0], other[-1]) and ends[end] == 2
            ]:
                first = other if other[-1] == meeting[0] else other[::-1]
                whole = first + (path if path[0] == meeting[0] else path[::-1])[1:]
            elif branching and any(ends[cell] for cell in set(path) & set(other)):
                whole = other + path
            else:
                continue
            if not branching or len(set(whole)) <= longest:
                whole_lines.remove(other)
                path = whole
        whole_lines.append(path)
    return whole_lines


def _drop_tracings(draft: Draft) -> None:
    """Setters often go over a real clue in another colour."""
    steps = {step for steps in draft.steps.values() for step in steps}
    _remove(draft, [stroke for stroke in draft.strokes if not stroke.headed and _traces(stroke.path, steps)])
    drawn_as = draft.spellings.drawn_as
    between = [*drawn_as("line between circles"), *drawn_as("line between diamonds")]
    circled = {line[-1] for line in draft.places(between)}
    rooted = [*between, *drawn_as("line from a bulb"), *drawn_as("arrow")]
    circled |= {line[0] for line in draft.places(rooted)}
    if draft.site == "f-puzzles":
        ends = [s for s in draft.shapes if (s.rounded or s.diamond) and s.centred and not s.text]
        _remove(draft, [shape for shape in ends if shape.cell in circled])


def _middle(path: Path) -> Point:
    (top, left), (bottom, right) = centre_of(path[len(path) // 2]), centre_of(path[~(len(path) // 2)])
    return (top + bottom) / 2, (left + right) / 2


def _drop_spots(draft: Draft) -> None:
    """Where a line's centre matters, setters often mark it in the line's colour."""
    middles = {_middle(line) for line in draft.places(draft.spellings.drawn_as("spot at its centre"))}
    for shape in list(draft.shapes):
        paint = shape.fill if is_ink(shape.fill) else shape.border
        own = paint and (paint.name != "black" or shape.centred) and shape.width < 0.7 and not shape.text
        if own and any(dist(shape.centre, middle) < 0.1 for middle in middles):
            draft.shapes.remove(shape)
