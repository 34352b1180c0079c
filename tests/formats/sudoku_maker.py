"""Links as Sudoku Maker writes them, for a 6x6."""

import json

from whydoku.formats.links import lzstring

BOXES = [cell // 12 * 2 + cell % 6 // 3 for cell in range(36)]
LINE, WRITTEN = [[0, 1, 8]], "r1c1 r1c2 r2c3"
READ_AS = [
    ({"type": 10}, {"rules": ["sudoku", "diagonal-down"]}),
    ({"type": 13}, {"rules": ["sudoku", "anti-knight"]}),
    ({"type": 13, "disabled": True}, {}),
    ({"type": 101, "cells": [0, 7]}, {"odd": "r1c1 r2c2"}),
    (
        {"type": 200, "clues": [{"value": 1, "edge": 1}, {"value": 3, "edge": 20}], "negative": [1]},
        {
            "white_dots": ["r1c1 r1c2", {"cells": "r2c3 r3c3", "difference": 3}],
            "rules": ["sudoku", "non-consecutive"],
        },
    ),
    (
        {"type": 202, "clues": [{"value": 5, "edge": 6}], "negative": [10, 5]},
        {"v": ["r1c1 r2c1"], "rules": ["sudoku", "xv-negative"]},
    ),
    ({"type": 300, "thermometers": LINE, "slow": False}, {"thermos": [WRITTEN]}),
    ({"type": 300, "thermometers": LINE, "slow": True}, {"slow_thermos": [WRITTEN]}),
    (
        {"type": 301, "cages": [{"cells": [0, 1], "value": 0}, {"cells": [2, 3], "value": 7}]},
        {"cages": [{"cells": "r1c1 r1c2"}, {"cells": "r1c3 r1c4", "total": 7}]},
    ),
    ({"type": 302, "groups": [[0, 20]]}, {"clones": [{"cells": "r1c1", "copy": "r4c3"}]}),
    (
        {"type": 303, "clues": [{"corner": 9, "digits": [1, 2]}]},
        {"quadruples": [{"cells": "r1c2 r1c3 r2c2 r2c3", "digits": [1, 2]}]},
    ),
    (
        {"type": 304, "cages": [{"cells": [0], "value": "03"}]},
        {"look_and_say": [{"cells": "r1c1", "says": "03"}]},
    ),
    ({"type": 306, "cells": [0, 20]}, {"counting_circles": ["r1c1 r4c3"]}),
    ({"type": 16, "groups": [6, 24, 96]}, {"rules": ["sudoku", "global-entropy"]}),
    ({"type": 16, "groups": [72, 18, 36]}, {"rules": ["sudoku", "global-mod"]}),
    ({"type": 502, "clues": [{"value": 9, "outerCell": 58}]}, {"x_sums": [{"at": "bottom c2", "total": 9}]}),
    ({"type": 601, "cells": [0, 6]}, {"column_indexers": ["r1c1 r2c1"]}),
    ({"type": 305, "cells": [0, 20]}, {"extra_regions": ["r1c1 r4c3"]}),
    ({"type": 401, "lines": LINE, "minDifference": 2}, {"whispers": [{"cells": WRITTEN, "gap": 2}]}),
    ({"type": 404, "lines": LINE, "singleRegionTotals": False}, {"region_sum_lines": [WRITTEN]}),
    ({"type": 406, "lines": LINE, "groups": [6, 24, 96]}, {"entropic_lines": [WRITTEN]}),
    ({"type": 406, "lines": LINE, "groups": [72, 18, 36]}, {"modular_lines": [WRITTEN]}),
    ({"type": 406, "lines": LINE, "groups": [42, 84]}, {"parity_lines": [WRITTEN]}),
    ({"type": 407, "lines": LINE}, {"lockout_lines": [{"cells": WRITTEN, "gap": 4}]}),
    ({"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": LINE}]}, {"arrows": [WRITTEN]}),
    (
        {"type": 500, "clues": [{"value": 5, "outerCell": 3, "diagonal": 1}]},
        {"little_killers": [{"cells": "r1c2 r2c1", "total": 5}]},
    ),
    (
        {"type": 501, "clues": [{"value": 0, "outerCell": 16}]},
        {"sandwiches": [{"at": "left r2", "total": 0}]},
    ),
    ({"type": 4000, "lightCells": [7]}, {"rules": ["sudoku", "fog"], "lights": "r2c2"}),
    (
        {"type": 4001, "triggers": [{"label": "A", "cells": [0]}], "effects": [{"label": "A", "cells": [7]}]},
        {"rules": ["sudoku", "fog"], "fog_triggers": [{"cells": "r1c1", "lights": "r2c2"}]},
    ),
]
PURPLE_LINE = {
    "type": 2000,
    "lines": [[{"x": 0.5, "y": 0.5}, {"x": 2.5, "y": 0.5}]],
    "style": {"color": "#b9a7f0", "thickness": 0.15},
}
SPOT = {
    "type": 2002,
    "params": [{"type": "ellipse", "rx": 0.2, "ry": 0.2, "fill": "#b9a7f0"}],
    "symbols": [[1.5, 0.5]],
}
CONSTRAINTS = [*(constraint for constraint, _ in READ_AS), PURPLE_LINE, SPOT]


def table(*constraints, **puzzle):
    every = [{"type": 0}, {"type": 1, "regions": BOXES}, *constraints]
    return {"formatVersion": "1.5.0", "puzzle": {"cells": [{}] * 36, "constraints": every, **puzzle}}


def link(data):
    body = lzstring.compress(json.dumps(data)).replace("/", "-").rstrip("=")
    return f"https://sudokumaker.app/?puzzle={body}"
