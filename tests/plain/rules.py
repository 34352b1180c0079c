"""The rules of the whole grid. Each takes a frame and gives its tests, kept small so that they fail early."""

from functools import partial
from itertools import permutations, product

from tests.plain.grids import KING, KNIGHT, usual_boxes
from tests.plain.lines import third


def _unlike(a, b, g):
    return g.digit[a] != g.digit[b]


def no_repeats(groups):
    pairs = dict.fromkeys(pair for group in groups for pair in permutations(group, 2))
    return [partial(_unlike, *pair) for pair in pairs]


def at_each(places, test):
    return [partial(test, place) for place in places]


def _chess(moves):
    return lambda frame: no_repeats((a, b) for a in frame.cells for b in frame.near(a, moves))


def _windoku(frame):
    first = usual_boxes(frame.size)[0]
    high, wide = first[-1][0] + 1, first[-1][1] + 1
    corners = product(range(1, frame.size - high, high + 1), range(1, frame.size - wide, wide + 1))
    return no_repeats([(r + a, c + b) for a, b in first] for r, c in corners)


def _mixed(block, g):
    return len({third(g, g.value[cell]) for cell in block}) == 3


def _mated(cell, g):
    mates = (((-1, 0), 1), ((1, 0), 9))
    return g.value[cell] != 5 or any(g.value[c] == n for move, n in mates for c in g.near(cell, [move]))


def _not_so_far(pair, g):
    a, b = pair
    return not abs(a[0] - b[0]) + abs(a[1] - b[1]) == g.digit[a] == g.digit[b]


def one_to_each(groups, kind, option):
    def just_one(group, g):
        return sum(g.layers[kind][cell] == option for cell in group) == 1

    def not_both(pair, g):
        return not all(g.layers[kind][cell] == option for cell in pair)

    pairs = dict.fromkeys(pair for group in groups for pair in permutations(group, 2))
    return at_each(groups, just_one) + at_each(pairs, not_both)


def _modifiers(kind, option, frame):
    def own_digit(cell, g):
        chosen = g.layers[kind]
        return chosen[cell] != option or all(
            other == cell or chosen[other] != option or g.digit[other] != g.digit[cell] for other in g.cells
        )

    return one_to_each(frame.houses, kind, option) + at_each(frame.cells, own_digit)


def connected(kind, option, frame):
    def holds(g):
        layer = g.layers[kind]
        sure = [cell for cell, each in layer.items() if each == option]
        if sure and not set(sure) <= set(g.flood(sure[0], lambda cell: layer.get(cell, option) == option)):
            return False
        return all(layer[cell] for cell in g.cells)  # only then is it sure

    return [holds]


def no_2x2(kind, option, frame):
    return at_each(frame.blocks, lambda block, g: any(g.layers[kind][cell] != option for cell in block))


def one_area(kind, option, frame):
    return connected(kind, option, frame) + no_2x2(kind, option, frame)


def island_at(cell, g):
    shade = g.layers["shade"]
    return g.flood(cell, lambda other: shade[other] == "land") if shade[cell] == "land" else []


def _sized_by_digits(cell, g):
    island = island_at(cell, g)
    return not island or (
        g.digit[cell] <= len(island)
        and all(g.digit[other] != g.digit[cell] for other in island[1:])
        and any(g.digit[other] == len(island) for other in island)
    )


def contracts(cages, frame):
    def target(cage, g):
        living = [cell for cell in cage if g.layers["life"][cell] == "alive"]
        return tuple(g.digit[cell] - 1 for cell in living)

    def kills(cage, g):
        hit = target(cage, g)
        return len(hit) == 2 and max(hit) < g.size and g.layers["life"][hit] == "dead"

    def is_hit_once(cell, g):
        return g.layers["life"][cell] == "alive" or [target(cage, g) for cage in cages].count(cell) == 1

    return at_each(cages, kills) + at_each(frame.cells, is_hit_once)


def numbered_islands(numbers, frame):
    def has_one(cell, g):
        island = island_at(cell, g)
        found = [numbers[other] for other in island if other in numbers]
        return found in (["?"], [len(island)]) if island else cell not in numbers

    return at_each(frame.cells, has_one)


RULES = {
    "sudoku": lambda frame: no_repeats(frame.houses),
    "diagonal-down": lambda frame: no_repeats([[(n, n) for n in range(frame.size)]]),
    "diagonal-up": lambda frame: no_repeats([[(frame.size - 1 - n, n) for n in range(frame.size)]]),
    "anti-king": _chess(KING),
    "anti-knight": _chess(KNIGHT),
    "disjoint-groups": lambda frame: no_repeats(zip(*frame.boxes, strict=True)),
    "windoku": _windoku,
    "global-entropy": lambda frame: at_each(frame.blocks, _mixed),
    "global-mod": lambda frame: at_each(frame.blocks, lambda b, g: len({g.value[c] % 3 for c in b}) == 3),
    "dutch-flat-mates": lambda frame: at_each(frame.cells, _mated),
    "anti-taxicab": lambda frame: at_each(permutations(frame.cells, 2), _not_so_far),
    "doublers": partial(_modifiers, "doubling", "doubled"),
    "negators": partial(_modifiers, "negation", "negated"),
    "yin-yang": lambda frame: one_area("yin-yang", "shaded", frame) + one_area("yin-yang", "unshaded", frame),
    "digit-islands": lambda frame: one_area("shade", "water", frame) + at_each(frame.cells, _sized_by_digits),
    "nurikabe": partial(one_area, "shade", "water"),
}

LAYERS = {
    "doublers": ("doubling", ("single", "doubled"), lambda n, how: 2 * n if how == "doubled" else n),
    "negators": ("negation", ("positive", "negated"), lambda n, how: -n if how == "negated" else n),
    "contract-killer": ("life", ("alive", "dead"), lambda n, how: 0 if how == "dead" else n),
    "yin-yang": ("yin-yang", ("shaded", "unshaded"), None),
    "digit-islands": ("shade", ("water", "land"), None),
    "nurikabe": ("shade", ("water", "land"), None),
}
"""Each rule's layer: its name, its options, and what it makes of a value."""
