"""What holds however a partly lit cage or arrow goes on through the dark."""

from whydoku.deductions.engine.registry import Family

family = Family(__name__, "fog", "Fog", lambda view: view.lit != view.grid.whole)
technique = family.technique
