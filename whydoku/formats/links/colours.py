"""Colours as the sites write them, and the names that a rules text might give them."""

import colorsys
import re
from typing import NamedTuple

_NAMED = {
    "black": "000", "white": "fff", "grey": "888", "gray": "888", "lightgrey": "ddd", "lightgray": "ddd",
    "silver": "ccc", "red": "f00", "orange": "fa0", "yellow": "ff0", "green": "080", "lime": "0f0",
    "blue": "00f", "purple": "808", "magenta": "f0f", "pink": "fbc",
}  # fmt: skip
# Up to this hue, in degrees, a colour goes by these names, likeliest first.
_HUES = (
    (14, ("red", "pink", "orange", "brown")),
    (44, ("orange", "brown", "yellow", "red")),
    (68, ("yellow", "orange", "green")),
    (160, ("green", "teal")),
    (190, ("teal", "blue", "green")),
    (250, ("blue", "teal", "purple")),
    (295, ("purple", "pink")),
    (340, ("pink", "purple", "red")),
    (361, ("red", "pink")),
)
WORDS = {name: name for _, family in _HUES for name in family} | {
    "grey": "grey", "gray": "grey", "silver": "grey", "black": "black", "violet": "purple",
    "lavender": "purple", "lilac": "purple", "magenta": "pink", "fuchsia": "pink", "cyan": "teal",
    "turquoise": "teal", "aqua": "teal", "gold": "yellow", "golden": "yellow", "peach": "orange",
    "lime": "green",
}  # fmt: skip


class Colour(NamedTuple):
    """As it looks on white paper, each part from 0 to 1."""

    red: float
    green: float
    blue: float

    @property
    def names(self) -> tuple[str, ...]:
        hue, saturation, value = colorsys.rgb_to_hsv(*self)
        if value < 0.25:
            return ("black", "grey")
        if saturation < 0.1:
            return ("white",) if value > 0.97 else ("grey",)
        family = next(family for limit, family in _HUES if hue * 360 < limit)
        return (*family, "grey") if saturation < 0.2 else family

    @property
    def name(self) -> str:
        return self.names[0]


def colour(text: object) -> Colour | None:
    """None for no paint at all. A spelling that is not known counts as grey, so that it is not overlooked."""
    text = str(text or "none").strip().lower()
    if text in ("none", "transparent"):
        return None
    digits = _NAMED.get(text, text.removeprefix("#"))
    if re.fullmatch(r"[0-9a-f]{3,4}", digits):
        digits = "".join(2 * digit for digit in digits)
    if re.fullmatch(r"[0-9a-f]{6}([0-9a-f]{2})?", digits):
        parts = [byte / 255 for byte in bytes.fromhex(digits)]
    elif text.startswith("rgb") and len(numbers := re.findall(r"[0-9]*\.?[0-9]+", text[:40])) in (3, 4):
        parts = [min(1.0, float(number) / (255 if index < 3 else 1)) for index, number in enumerate(numbers)]
    else:
        parts = [0.5, 0.5, 0.5]
    opacity = parts[3] if len(parts) > 3 else 1.0
    return Colour(*(part * opacity + 1 - opacity for part in parts[:3])) if opacity > 0.02 else None


def is_ink(paint: Colour | None) -> bool:
    return paint is not None and paint.name != "white"
