"""Every way to fill a grid that passes some tests, by trying them.

A test is any function of a `Filled`. If it reads something that is still open, it waits for that.
"""

from tests.plain.grids import Filled


class TooLong(Exception):
    """The search tried as many guesses as it was allowed."""


class _Open(Exception):
    pass


class _Known(dict):
    def __init__(self, kind):
        self.kind = kind

    def __missing__(self, cell):
        raise _Open(self.kind, cell)


class _Values:
    def __init__(self, known, worths):
        self.known, self.worths = known, worths

    def __getitem__(self, cell):
        worth = self.known["digit"][cell]
        for kind, change in self.worths.items():
            worth = change(worth, self.known[kind][cell])
        return worth


def _reading(frame, known, worths):
    layers = {kind: each for kind, each in known.items() if kind != "digit"}
    value = _Values(known, worths) if worths and frame.digits else known["digit"]
    return Filled(frame.size, known["digit"], value, frame.digits, frame.boxes, layers, frame.rules)


def filled(frame, answer, worths):
    """The grid of an answer, which maps each (kind, cell) to a digit or an option."""
    known = {"digit": {}}
    for (kind, cell), option in answer.items():
        known.setdefault(kind, {})[cell] = option
    grid = _reading(frame, known, worths)
    return grid._replace(value={cell: grid.value[cell] for cell in grid.digit})


def answers(frame, choices, worths, tests, guesses):
    """Each answer. `choices` has the options of each (kind, cell), in the order in which to try them.

    `worths` has, for each layer that changes values, a function of the value so far and the option.
    """
    known = {kind: _Known(kind) for kind in ("digit", *(kind for kind, _ in choices))}
    grid = _reading(frame, known, worths)

    def passes(test, kind, cell, option):
        known[kind][cell] = option
        try:
            return test(grid)
        except _Open:
            return True
        finally:
            del known[kind][cell]

    def run(some, left, waiting):
        for test in some:
            try:
                if not test(grid):
                    return False
            except _Open as open_:
                term = open_.args
                waiting[term] += (test,)
                left[term] = [option for option in left[term] if passes(test, *term, option)]
                if not left[term]:
                    return False
        return True

    def search(left, waiting):
        nonlocal guesses
        if not left:
            yield {(kind, cell): known[kind][cell] for kind, cell in choices}
            return
        kind, cell = term = min(left, key=lambda term: len(left[term]))
        options = left.pop(term)
        for option in options:
            guesses -= len(options) > 1
            if guesses < 0:
                raise TooLong
            known[kind][cell] = option
            rest = (dict(left), dict(waiting)) if len(options) > 1 else (left, waiting)
            if run(waiting[term], *rest):
                yield from search(*rest)
        del known[kind][cell]

    start = dict(choices), dict.fromkeys(choices, ())
    if run(tests, *start):
        yield from search(*start)
