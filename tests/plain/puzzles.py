"""Small random puzzles: a frame, an answer that keeps its rules, then clues that are true of that answer."""

import re
from contextlib import suppress
from itertools import islice

from tests.plain import brute, marks
from tests.plain.grids import Filled, differ, names, patch, picture, usual_boxes
from tests.plain.kinds import KINDS
from tests.plain.lines import LINES
from tests.plain.own import OWN_LAYERS, OWN_RULES
from tests.plain.rules import (
    LAYERS,
    RULES,
    at_each,
    connected,
    contracts,
    island_at,
    no_2x2,
    numbered_islands,
    one_to_each,
)

MAKERS = KINDS | LINES | marks.MARKS
NEGATIVE = ("non-consecutive", "ratio-negative", "xv-negative", "xv-products")
STATED_KINDS = {*MAKERS, "islands", "fog_triggers"}
STATED_RULES = {*RULES, *LAYERS, *NEGATIVE, "fog"}
_USUAL = ["cages"] * 14 + ["arrows"] * 4 + ["thermos", "renbans", "whispers"] * 2


class Unlucky(Exception):
    """These choices led to no puzzle."""


def _jigsaw(rng, frame):
    """Regions, from boxes or rows, by trading cells that leave both in one piece."""
    regions = [set(box) for box in usual_boxes(frame.size) or frame.rows]
    edges = frame.edges
    for _ in range(60):
        one, other = rng.sample(regions, 2)
        border = [cell for a, b in edges if {a, b} & one and {a, b} & other for cell in (a, b)]
        if border:
            traded = {rng.choice([cell for cell in border if cell in region]) for region in (one, other)}
            after = (one ^ traded, other ^ traded)
            if all(len(frame.flood(min(each), each.__contains__)) == frame.size for each in after):
                one ^= traded
                other ^= traded
    return tuple(sorted(map(sorted, regions)))


def _spots(entry):
    text = entry["cells"] if isinstance(entry, dict) else entry
    return tuple((int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", text))


class Draft:
    """A puzzle's `data`, one `answer`, and the `tests` that any answer must pass.

    It uses only the kinds and rules named in `available`, or just the rules of a `focus`. Making one may
    raise Unlucky.
    """

    def __init__(self, rng, available, size=None, focus=()):
        self.rng, self.available, self.tests, self.focus = rng, available, [], focus
        self.clues = []
        """The keys and the test of each clue of a built-in kind."""
        self.options, self.worths, self.givens = {}, {}, {}
        self._frame(
            size or rng.choice([5, 6, 6, 7 if "nurikabe" in focus else 6] if focus else [4, 4, 5, 6, 6, 6])
        )
        self._fill()
        if "contract-killer" in self.frame.rules:
            self._contracts()
        if "nurikabe" in self.frame.rules:
            self._islands()
        if self.frame.digits:
            self._clues()
        if "fog" in self.frame.rules:
            self._fog()
        if STATED_KINDS.intersection(self.data).difference(available):
            raise Unlucky

    def _chance(self, share):
        return self.rng.random() < share

    def _frame(self, size):
        rng = self.rng
        low, spare = int(self._chance(0.8)), rng.choice([0] * 12 + [1, 2, 9 - size])
        if self.focus:  # often 0 to 8, without which an X has few sums and products
            low, spare = 0, max(9 - size, 0) * self._chance(0.6)
        digits = range(low, min(low + size + spare, max(10, low + size)))
        frame = Filled(size, {}, {}, digits, usual_boxes(size))
        self.data = {"size": size, "digits": f"{digits[0]}-{digits[-1]}"}
        if self._chance(0.25):
            frame = frame._replace(boxes=_jigsaw(rng, frame) if self._chance(0.6) else ())
            self.data["regions"] = [names(box) for box in frame.boxes]
        shares = dict.fromkeys(RULES, 0.04) | dict.fromkeys([*LAYERS, *NEGATIVE], 0.06) | {"fog": 0.25}
        shares |= {
            "sudoku": 1,
            "nurikabe": 0,
            "contract-killer": 0.1 * low,
            "digit-islands": 0.2 - 0.13 * low,
        }
        shares["dutch-flat-mates"] = 0.4 * (9 in digits)
        shares["global-entropy"] *= len(digits) % 3 == 0
        shares["windoku"] *= bool(usual_boxes(size))
        shares["disjoint-groups"] *= bool(frame.boxes)
        rules = [rule for rule, share in shares.items() if self._chance(share)]
        if "digit-islands" in rules and "xv-products" not in rules and self._chance(0.5):
            rules.append("xv-products")
        if self._chance(0.03):
            rules, frame = [rng.choice(["nurikabe", "nurikabe", "yin-yang"])], Filled(size, {}, {})
            self.data = {"size": size}
        if self.focus:
            rules = [*self.focus]
            plain = Filled(size, {}, {}, digits, usual_boxes(size)), {"digits": f"{digits[0]}-{digits[-1]}"}
            frame, more = plain if "sudoku" in rules else (Filled(size, {}, {}), {})
            self.data = {"size": size} | more
        self.data["rules"] = rules = [rule for rule in rules if rule in self.available]
        if not rules:
            raise Unlucky
        self.frame = frame = frame._replace(rules=tuple(rules))
        for rule in rules:
            self.tests += RULES[rule](frame) if rule in RULES else []
            if rule in LAYERS:
                self._layer(*LAYERS[rule])
        if frame.digits and self._chance(0.1):
            self._own_layer(*rng.choice(OWN_LAYERS))

    def _layer(self, kind, options, worth):
        self.options[kind] = options
        self.worths |= {kind: worth} if worth else {}

    def _own_layer(self, entry, worth):
        kind, options, frame = entry["name"], entry["options"], self.frame
        self._layer(kind, options, worth)
        self.data["layers"] = [entry]
        for key, tests in (("connected", connected), ("no_2x2", no_2x2)):
            self.tests += [test for option in entry.get(key, ()) for test in tests(kind, option, frame)]
        for option in options[1:] if worth else ():
            holds = f"count(c.{kind} == '{option}' for c in cells) == 1"
            self._own_rule({"each": "house", "holds": holds}, one_to_each(frame.houses, kind, option))

    def _own_rule(self, entry, tests):
        name = f"rule {'abcdefgh'[len(self.data.get('own_rules', ()))]}"
        self.add({"own_rules": [{"name": name, "says": f"Such is {name}.", **entry}]}, *tests)

    def add(self, keys, *tests):
        for key, entries in keys.items():
            joint = " " if isinstance(entries, str) else []
            self.data[key] = self.data[key] + joint + entries if key in self.data else entries
        self.tests += tests
        if MAKERS.keys() >= keys.keys():
            self.clues.append((keys, *tests))

    def choices(self, fixed):
        options = self.options | ({"digit": self.frame.digits} if self.frame.digits else {})
        every = {(kind, cell): [*some] for kind, some in options.items() for cell in self.frame.cells}
        return every | {term: [option] for term, option in fixed.items()}

    def answers(self, fixed, most, guesses):
        """Up to `most` answers that agree with these digits and options. It may raise brute.TooLong."""
        return [
            *islice(brute.answers(self.frame, self.choices(fixed), self.worths, self.tests, guesses), most)
        ]

    def allows(self, answer):
        grid = brute.filled(self.frame, answer, self.worths)
        return all(test(grid) for test in self.tests)

    def _settle(self, answer):
        self.answer, self.grid = answer, brute.filled(self.frame, answer, self.worths)
        if not self.allows(answer):
            raise Unlucky

    def _water(self):
        """Grown a cell at a time, until it would pool or the islands are small."""
        frame, rng = self.frame, self.rng
        water, blocks = [rng.choice(frame.cells)], frame.blocks
        for _ in range(frame.size**2 * rng.randint(4, 12)):
            cell = rng.choice(frame.near(rng.choice(water)))
            if cell not in water and not any(cell in b and sum(c in water for c in b) == 3 for b in blocks):
                water.append(cell)
        return {("shade", cell): "water" if cell in water else "land" for cell in frame.cells}

    def _island_digits(self, shading):
        """Digits that suit each island and repeat in no house, which a blind search is slow to find."""
        frame, found = self.frame, {}
        land = {cell for cell in frame.cells if shading["shade", cell] == "land"}
        for island in sorted({tuple(sorted(frame.flood(cell, land.__contains__))) for cell in land}):
            size = len(island)
            for _ in range(30 if size in frame.digits else 0):
                digits = self.rng.sample([size, *self.rng.sample(range(size), size - 1)], size)
                more = found | dict(zip(island, digits, strict=True))
                held = ([more[cell] for cell in house if cell in more] for house in frame.houses)
                if all(len(each) == len({*each}) for each in held):
                    found = more
                    break
            else:
                raise Unlucky
        return {("digit", cell): digit for cell, digit in found.items()}

    def _shores(self, shading):
        """No sum of 5 or 10 across a shore, where its mark could not stand."""
        shores = [(a, b) for a, b in self.frame.edges if shading["shade", a] != shading["shade", b]]
        return at_each(shores, lambda pair, g: marks.total_of(g, pair) not in (5, 10))

    def _fill(self):
        frame, rng = self.frame, self.rng
        for _ in range(4):
            fixed = {("life", cell): "alive" for cell in frame.cells if "life" in self.options}
            fixed |= self._water() if "shade" in self.options else {}
            fixed |= self._island_digits(fixed) if "digit-islands" in self.focus else {}
            choices = {term: rng.sample(some, len(some)) for term, some in self.choices(fixed).items()}
            tests = self.tests + (self._shores(fixed) if "xv-products" in self.focus else [])
            with suppress(brute.TooLong):
                if answer := next(brute.answers(frame, choices, self.worths, tests, 150), None):
                    return self._settle(answer)
                if "shade" not in self.options:
                    break
        raise Unlucky

    def _contracts(self):
        rng, grid = self.rng, self.grid
        cages, dead, living = [], set(), set()
        for _ in range(rng.choice([15, 60, 150])):
            cells = patch(rng, grid, rng.choice([2, 3, 3, 4]), {cell for cage in cages for cell in cage})
            free = [cell for cell in cells if cell not in dead]
            two = sorted(rng.sample(free, min(2, len(free))))
            hit = tuple(grid.digit[cell] - 1 for cell in two)
            lands = hit in grid.digit and hit not in {*dead, *living, *two}
            if lands and {*free} <= {*two, hit} and differ(grid, cells):
                cages.append(cells)
                dead.add(hit)
                living.update(two)
        self.tests += contracts(cages, self.frame)
        self._settle(self.answer | {("life", cell): "dead" for cell in dead})
        for cells in cages:
            self.add(*marks.cage_on(rng, self.grid, cells))

    def _islands(self):
        islands = sorted({tuple(sorted(island_at(cell, self.grid))) for cell in self.frame.cells} - {()})
        numbers = {self.rng.choice(each): "?" if self._chance(0.1) else len(each) for each in islands}
        self.add({"islands": picture(self.frame, numbers, ".")}, *numbered_islands(numbers, self.frame))

    def _clues(self):
        rng, rules = self.rng, self.frame.rules
        keys = rng.choices([*MAKERS, *_USUAL], k=rng.choice([0, 1, 1, 2, 2, 2, 3, 3, 4, 6]))
        keys = [] if self.focus else keys
        keys += ["water_counts", "land_counts"] * ("digit-islands" in rules) + ["v"] * (
            "xv-products" in rules
        )
        for key in (key for key in dict.fromkeys(keys) if key in self.available):
            if key == "cages" and "contract-killer" in rules:
                continue
            if key == "cages" and ("fog" in rules or self._chance(0.85)):
                self._cages()
                continue
            made = (MAKERS[key](rng, self.grid) for _ in range(120))
            true = (clue for clue in made if clue and clue[1](self.grid))
            # A cell's mark changes the meaning of its neighbour's, so those are made all at once.
            wanted = 1 if key in ("minimums", "maximums") else rng.randint(1, 2 + 6 // len(keys))
            for entries, test in {str(clue[0]): clue for clue in islice(true, wanted)}.values():
                self.add(entries, test)
        for make in rng.choices(OWN_RULES, k=rng.choice([0, 0, 0, 0, 1, 1, 2]) + ("layers" in self.data)):
            if made := make(rng, self.grid):
                self._own_rule(*made)
        self._all_marks()

    def _cages(self):
        taken = set()
        for _ in range(self.rng.choice([4, 10, 40])):
            cells = patch(self.rng, self.grid, self.rng.choice([2, 2, 3, 3, 4, 5]), taken)
            if cells and differ(self.grid, cells):
                taken.update(cells)
                self.add(*marks.cage_on(self.rng, self.grid, cells))

    def _all_marks(self):
        """The negative rules: each mark that is due is put in, and none is due at any other edge."""
        rules, dots, due = self.frame.rules, ("white_dots", "black_dots"), []
        if "non-consecutive" in rules:
            due.append((dots, marks.white_dot, lambda pair, g: marks.white_dot(pair)[1](g)))
        ratios = sorted({dot["ratio"] for dot in self.data.get("black_dots", ())}) or [2]
        for ratio in ratios if "ratio-negative" in rules else ():

            def dot(pair, ratio=ratio):
                return marks.black_dot(pair, ratio)

            due.append((dots, dot, lambda pair, g, dot=dot: dot(pair)[1](g)))
        if "xv-negative" in rules or "xv-products" in rules:
            due.append((("x", "v"), marks.x_on, lambda pair, g: marks.x_is_due(g, pair)))
            due.append((("x", "v"), marks.v_on, lambda pair, g: marks.total_of(g, pair) == 5))

        def unmarked(keys):
            marked = {_spots(entry) for key in keys for entry in self.data.get(key, ())}
            return [pair for pair in self.frame.edges if pair not in marked]

        for keys, mark, is_due in due:
            for pair in unmarked(keys):
                if is_due(pair, self.grid):
                    self.add(*mark(pair))
        for keys, _, is_due in due:
            self.tests += at_each(unmarked(keys), lambda pair, g, is_due=is_due: not is_due(pair, g))
        self._settle(self.answer)

    def _fog(self):
        rng, frame = self.rng, self.frame
        self.data["lights"] = names(patch(rng, frame, rng.randint(frame.size, frame.size**2 * 3 // 4)))
        if self._chance(0.25) and "fog_triggers" in self.available:
            self.data["fog_triggers"] = [
                {"cells": names(patch(rng, frame, rng.randint(1, 2))), "lights": names(patch(rng, frame, 5))}
                for _ in range(frame.size * 3)
            ]

    def with_givens(self):
        """Its data, with the `givens` drawn in."""
        shown = {}
        for (kind, cell), option in self.givens.items():
            shown.setdefault(kind, {})[cell] = option
        data = self.data | (
            {"givens": picture(self.frame, shown.pop("digit"), ".")} if "digit" in shown else {}
        )
        layers = {kind: picture(self.frame, some, "?") for kind, some in shown.items()}
        return data | ({"given_layers": layers} if layers else {})


def a_draft(rng, available, size=None, focus=()):
    while True:
        with suppress(Unlucky):
            return Draft(rng, available, size, focus)
