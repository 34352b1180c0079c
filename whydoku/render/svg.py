"""Drawings as SVG."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby, pairwise

from whydoku.render.ink import Disc, Drawing, Font, Ink, Path, Pen, Text

FONTS = "Helvetica,Arial,'Liberation Sans',sans-serif"
_WORTH_SHARING = 120
"""The length of markup from which a reference is the cheaper."""


def number(value: float) -> str:
    """A coordinate, as briefly as it can be written."""
    return f"{value:.1f}".removesuffix(".0")


class Library:
    """The markup of many drawings, in which a layer that recurs is defined once."""

    def __init__(self, drawings: Iterable[Drawing]) -> None:
        self._drawings = list(drawings)
        self._layers = {id(d): [markup(layer) for layer in d.layers] for d in self._drawings}
        counts = Counter(layer for layers in self._layers.values() for layer in layers)
        shared = [layer for layer, count in counts.items() if count > 1 and len(layer) > _WORTH_SHARING]
        self._names = {layer: f"layer{index}" for index, layer in enumerate(shared)}

    def definitions(self) -> str:
        """What must be somewhere in the same file."""
        return (
            "<defs>" + "".join(f'<g id="{name}">{text}</g>' for text, name in self._names.items()) + "</defs>"
        )

    def element(self, drawing: Drawing, label: str, attributes: str = "") -> str:
        """One of the drawings, with its text alternative."""
        box = " ".join(map(number, drawing[:4]))
        layers = self._layers[id(drawing)]
        body = "".join(f'<use href="#{self._names[x]}"/>' if x in self._names else x for x in layers)
        role = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
        return f'<svg viewBox="{box}" {role} {attributes}>{body}</svg>'


def markup(layer: Sequence[Ink]) -> str:
    """One layer. Neighbours with the same pen or font share an element."""
    parts: list[str] = []
    for style, alike in groupby(layer, lambda mark: mark.font if isinstance(mark, Text) else mark.pen):
        marks = list(alike)
        if isinstance(style, Font):
            parts += _texts([mark for mark in marks if isinstance(mark, Text)], style)
        else:
            data = "".join(_outline(mark) for mark in marks if not isinstance(mark, Text))
            parts.append(f'<path d="{data}" {_paint(style)}/>')
    return "".join(parts)


def _outline(mark: Path | Disc) -> str:
    if isinstance(mark, Disc):
        (x, y), r, across = mark.centre, number(mark.radius), number(2 * mark.radius)
        return f"M{number(x - mark.radius)} {number(y)}a{r} {r} 0 1 0 {across} 0a{r} {r} 0 1 0-{across} 0z"
    spelt = [f"{number(x)} {number(y)}" for x, y in mark.points]
    if mark.curved:
        return f"M{spelt[0]}Q{spelt[1]} {spelt[2]}"
    data = f"M{spelt[0]}"
    for (before, (x, y)), point in zip(pairwise(mark.points), spelt[1:], strict=True):
        data += f"H{number(x)}" if y == before[1] else f"V{number(y)}" if x == before[0] else f"L{point}"
    return data + "z" * mark.closed


def _paint(pen: Pen) -> str:
    paint = f'fill="{escape(pen.fill or "none")}"'
    if pen.stroke:
        paint += f' stroke="{escape(pen.stroke)}" stroke-width="{number(pen.width)}"'
        paint += ' stroke-linecap="round" stroke-linejoin="round"' * pen.round
    if pen.dash:
        paint += f' stroke-dasharray="{" ".join(map(number, pen.dash))}"'
    return paint + (f' opacity="{pen.opacity}"' if pen.opacity < 1 else "")


def _texts(texts: list[Text], font: Font) -> Iterator[str]:
    bold, centred = ' font-weight="bold"' * font.bold, ' text-anchor="middle"' * font.centred
    yield f'<g font-size="{number(font.size)}" fill="{escape(font.colour)}"{bold}{centred}>'
    # One element can place many single digits, each at its own point.
    single = [text for text in texts if len(text.text) == 1 and text.text.isdigit()]
    for group in (single, *([text] for text in texts if len(text.text) != 1 or not text.text.isdigit())):
        if group:
            xs, ys = " ".join(number(t.at[0]) for t in group), " ".join(number(t.baseline) for t in group)
            yield f'<text x="{xs}" y="{ys}">{escape("".join(text.text for text in group))}</text>'
    yield "</g>"
