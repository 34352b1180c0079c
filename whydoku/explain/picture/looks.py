"""How each option of a layer is drawn."""

from __future__ import annotations

from itertools import cycle

from whydoku.grid.terms import Look
from whydoku.grid.view import View, per_view

_COLOURS = {"red": "#ffb8b8", "green": "#b5e3b0", "blue": "#b3d4ff", "black": "#b4b9c2", "white": "#f6f6f6"}
"""An option named for a colour must not be painted in another."""
_GROUNDS = ("#c5cae9", "#ffd8a8", "#b2e5dc", "#f5c6e0", "#dbe8a6", "#d7ccc8")


@per_view
def looks_of(view: View) -> dict[str, Look]:
    """Every option's look, by its name. One that has none gets letters and a colour of its own."""
    options = {view.name(layer, option): (layer, option) for layer in view.layers for option in layer.options}
    letters = [
        (option[:1], option[:3], layer.kind[0].upper() + option[:2], f"{option[0]}{number}")
        for number, (layer, option) in enumerate(options.values(), 1)
    ]
    looks, grounds = {}, cycle(_GROUNDS)
    for (name, (layer, option)), own in zip(options.items(), letters, strict=True):
        look = layer.look(option)
        free = (text for text in own[2 * (name != option) :] if sum(text in each for each in letters) == 1)
        short = next(free, own[-1])
        looks[name] = look._replace(
            marks=(look.marks[0] or short, look.marks[1] or short),
            ground=look.ground or _COLOURS.get(option) or ("" if option == layer.usual else next(grounds)),
            meaning=look.meaning or name,
        )
    return looks


def usual_options(view: View) -> set[str]:
    """The options that go without saying."""
    return {view.name(layer, layer.usual) for layer in view.layers if layer.usual}
