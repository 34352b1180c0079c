"""Asking the audit about steps that a technique found."""

from functools import lru_cache
from itertools import islice

from whydoku.deductions.engine.registry import named, techniques_for
from whydoku.explain.auditing import assuming_uniqueness
from whydoku.explain.walkthrough import WrittenStep
from whydoku.prover.judge import Fault, Judge
from whydoku.prover.lines import read_line


@lru_cache(maxsize=4)
def _judge(view):
    return Judge(view, assuming_uniqueness())


def fault_in(step):
    """Why a step is not proved by its premises and clues, as text; None if it is."""
    try:
        _judge(step.state.view).judge(read_line(WrittenStep(step).to_dict()), step.state)
    except Fault as fault:
        line = fault.line
        return f"{line.technique}: {line.text} {fault}; premises {line.premises}; clues {line.clues}"
    return None


def assert_proved(step):
    fault = fault_in(step)
    assert fault is None, fault


def unproved(state, names=None, most=None):
    """The faults in the steps (the first `most` of each) of these techniques, or of every named one."""
    chosen = map(named, names) if names else (t for t in techniques_for(state.view) if t.tier == "named")
    steps = [step for technique in chosen for step in islice(technique.steps(state), most)]
    return [fault for step in steps if (fault := fault_in(step))]


def unneeded(step):
    """The premises and clues that a proved step could do without."""
    return _judge(step.state.view).unneeded(read_line(WrittenStep(step).to_dict()))
