"""Any option of a layer whose cells are connected, or fill no 2x2 block.

The techniques are named for the best-known case: they call that option water, and the rest of its layer land.
Their sentences use the layer's own words.
"""

from whydoku.deductions.engine.registry import Family
from whydoku.grid.forms import Spread

family = Family(__name__, "water", "Water", lambda view: bool(view.forms_of(Spread)))
technique = family.technique
