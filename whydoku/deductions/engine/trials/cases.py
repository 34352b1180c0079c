"""Cases: a what-if that needs further what-ifs inside it."""

from __future__ import annotations

from collections.abc import Iterator

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.engine.trials import family, technique
from whydoku.deductions.engine.trials.deepening import breaks, work_left
from whydoku.deductions.engine.trials.lines import supposing
from whydoku.deductions.engine.trials.lookahead import lookahead_of
from whydoku.deductions.engine.trials.trial import Trial, quick_techniques
from whydoku.deductions.engine.trials.unlocking import looks_ahead, unlocking
from whydoku.deductions.engine.trials.what_if import race, suspects, told
from whydoku.deductions.support.forks import forks_among
from whydoku.grid.facts import CONTRADICTION, Facts
from whydoku.grid.geometry import bits, lowest
from whydoku.grid.state import State

_TRIED_SHALLOW = 4
_SETTLED = 0.2


def _explain(state: State, conclusions: Facts, trial: Trial) -> Reason:
    return told(state, conclusions, trial.argument())


def _by_reach(trials: list[Trial]) -> list[Trial]:
    """The trials that have settled most come first: they are the likeliest to break."""
    return sorted(trials, key=lambda trial: trial.state.possible.bit_count())


def _best_split(state: State, trials: list[Trial]) -> Trial:
    """A trial from the variable that has the fewest options and whose options together settle most."""
    splits: dict[int, list[Trial]] = {}
    for trial in trials:
        splits.setdefault(state.view.variable_of[lowest(trial.denial)].mask, []).append(trial)

    def work_left(split: list[Trial]) -> float:
        return sum((1 + (state.possible & ~trial.state.possible).bit_count()) ** -0.3 for trial in split)

    return _by_reach(min(splits.values(), key=work_left))[0]


def _refute(trial: Trial, deep: bool) -> bool:
    """Try to break a trial with what-ifs inside it, and if `deep` with cases inside it too."""
    light, heavy = quick_techniques(trial.state, 1), quick_techniques(trial.state, 2)
    while True:
        trial.run(light, heavy)
        state = trial.state
        if trial.broken:
            return True
        inner = [Trial(state, assume, trial) for assume in suspects(state)]
        broken, name = race(inner, light, (), 0), "what-if"
        if not broken:
            if not deep or not inner or not _refute(likeliest := _best_split(state, inner), deep):
                return False
            broken, name = [likeliest], "cases"
        for failed in broken:
            trial.take(family.substep(name, state, failed.denial, _explain, failed))


def _undecidable(state: State) -> int:
    """The candidates that cannot be refuted because the visible clues allow several solutions.

    This only tells when to stop. Where there is one solution it says nothing, and never does it give a step.
    """
    from whydoku import prover

    if len(prover.solutions(state, 2)) < 2:
        return 0
    view = state.view
    if view.lit == view.grid.whole and len(state.answer()) < _SETTLED * len(view.grid.cells):
        return view.all  # so open a grid has next to nothing to refute, and finding that out is slow
    return prover.viable(state) | ~state.view.plain_mask


def _by_lookahead(state: State, hopeless: int) -> Iterator[Step]:
    """The cases of the fork that settles most, each followed until it breaks or fills the grid."""
    view, lookahead = state.view, lookahead_of(state)

    def reach(candidate: int) -> int:
        return (lookahead.suppose(view.true(1 << candidate)).after() & state.possible).bit_count()

    forks = [
        fork.whole & state.possible
        for fork in forks_among(view, state.possible, range(2, 1 + len(view.digits)))
    ]
    for fork in sorted(forks, key=lambda fork: work_left([*map(reach, bits(fork))])):
        for candidate in sorted(bits(fork), key=reach, reverse=True):
            case = view.true(1 << candidate)
            if hopeless >> candidate & 1:
                continue
            if breaks(path := lookahead.afresh(case)):
                yield Step(1 << candidate, supposing, case, path.lines(CONTRADICTION))
            hopeless |= 1 << candidate


@technique("cases", 9.5, tier="cases", take="first")
def cases(state: State) -> Iterator[Step]:
    """If every way of going on from a supposition breaks a rule, the supposition is false."""
    if looks_ahead(state) and (planned := list(unlocking(state, nested=True))):
        yield from planned
        return
    light, hopeless = quick_techniques(state, 1), _undecidable(state)
    if looks_ahead(state):
        yield from _by_lookahead(state, hopeless)
        return
    trials = [Trial(state, assume) for assume in suspects(state)]
    trials = [trial for trial in trials if not trial.denial & hopeless]
    race(trials, light, (), len(state.view.grid.cells))
    trials = _by_reach(trials)
    shallow = [(trial, False) for trial in trials[:_TRIED_SHALLOW]]
    for trial, deep in shallow + [(trial, True) for trial in trials]:
        if hopeless & trial.denial:
            continue
        if _refute(trial, deep):
            yield Step(trial.denial, _explain, trial)
        elif trial.state.filled:
            hopeless |= trial.state.possible
