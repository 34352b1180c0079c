"""The one description of a picture, which the terminal, SVG and PDF all draw.

It is made from a state, so it can hold nothing that is under fog.
"""

from whydoku.explain.picture.overlays import Part, Pointer, Spot
from whydoku.explain.picture.picture import Drawn, Picture, picture_of
from whydoku.explain.picture.squares import Square

__all__ = ["Drawn", "Part", "Picture", "Pointer", "Spot", "Square", "picture_of"]
