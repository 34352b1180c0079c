"""The characters that a text grid is drawn with."""

from __future__ import annotations

from typing import NamedTuple


class Signs(NamedTuple):
    """Borders are across, then down. Joints are indexed by their arms: up 1, down 2, left 4, right 8."""

    light: str
    heavy: str
    crossed: str
    """A box's border where a cage runs through it."""
    light_joints: str
    heavy_joints: str
    arrows: str
    """One for each of the nine (down, right) moves, in reading order."""
    strokes: str
    """Likewise, for a line without a direction."""
    fog: str
    sea: str
    """A solid shade in a puzzle without digits."""
    roles: str
    """For the parts of a pattern that are marked in the grid."""
    plain: bool
    """Whether it keeps to ASCII."""
    shapes: dict[str, str]


UNICODE = Signs(
    light="─│",
    heavy="━┃",
    crossed="╍╏",
    light_joints="·╵╷│╴┘┐┤╶└┌├─┴┬┼",
    heavy_joints="·╹╻┃╸┛┓┫╺┗┏┣━┻┳╋",
    arrows="↖↑↗← →↙↓↘",
    strokes="╲║╱═ ═╱║╲",  # noqa: RUF001  (box drawing, not slashes)
    fog="░",
    sea="█",
    roles="◆◇▲△",
    plain=False,
    shapes={"circle": "○", "filled circle": "●", "square": "□", "filled square": "■"},
)
ASCII = Signs(
    light="-:",
    heavy="=|",
    crossed="=|",
    light_joints=".++:++++++++-+++",
    heavy_joints=".++|++++++++=+++",
    arrows="\\^/< >/v\\",
    strokes='\\"/- -/"\\',
    fog="%",
    sea="#",
    roles="&$^;",
    plain=True,
    shapes={"circle": "O", "filled circle": "@", "square": "[]", "filled square": "[]"},
)


def signs_for(encoding: str) -> Signs:
    """The best signs that a stream can carry."""
    try:
        repr(UNICODE).encode(encoding)
    except (UnicodeError, LookupError):
        return ASCII
    return UNICODE
