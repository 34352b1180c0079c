"""What one candidate, if true, gives in a single link."""

from __future__ import annotations

from itertools import count
from typing import NamedTuple

from whydoku.deductions.engine.step import Step
from whydoku.deductions.engine.trials.trial import quick_techniques
from whydoku.deductions.support.memory import Memory
from whydoku.deductions.techniques.basics.singles import hidden_single, naked_single
from whydoku.deductions.techniques.basics.tally import tallies
from whydoku.grid import clock
from whydoku.grid.facts import CONTRADICTION
from whydoku.grid.geometry import bits
from whydoku.grid.state import State, per_state


class Node(NamedTuple):
    """A candidate taken as true, with nothing else added to the grid."""

    state: State
    steps: list[Step]
    rules_out: int
    leads_to: dict[int, list[Step]]
    """The candidates that it makes true, each with the step, or the step and the single, that does so."""


class Links:
    """The nodes of one state, each worked out when first needed."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._techniques = [entry for entry in quick_techniques(state, 1) if entry.rating]
        self._singles = [entry for entry in self._techniques if entry.find in (hidden_single, naked_single)]
        self.nodes = Memory[int, Node](state.view.size, self._follow)
        self._reach: dict[tuple[int, int], int] = {}

    def _follow(self, candidate: int) -> Node:
        clock.check()
        view = self.state.view
        state = self.state.after(view.true(1 << candidate))
        steps = [step for entry in self._techniques for step in entry.steps(state)]
        steps = [step for step in steps if step.conclusions != CONTRADICTION]
        rules_out = state.known
        leads_to: dict[int, list[Step]] = {}
        for step in steps:
            struck = step.conclusions & view.all
            rules_out |= struck
            for placed in bits(step.conclusions >> view.size):
                leads_to.setdefault(placed, [step])
            for variable in view.variables_in(struck & ~view.digit_mask & ~view.value_mask):
                if (left := variable.mask & state.possible & ~struck).bit_count() == 1:
                    leads_to.setdefault(left.bit_length() - 1, [step])
        # Most nodes leave no single even with all their steps taken, which spares trying each step alone.
        tally = tallies(State(view, rules_out)) if view.digits else ()
        for step in steps if any(empty or singles for _, empty, singles in tally) else ():
            if struck := step.conclusions & view.digit_mask:
                after = state.after(struck)
                for single in (found for entry in self._singles for found in entry.steps(after)):
                    leads_to.setdefault(single.conclusions.bit_length() - 1 - view.size, [step, single])
        return Node(state, steps, rules_out & self.state.possible, leads_to)

    def reach(self, candidate: int, links: int) -> int:
        """What a candidate rules out, itself or at the end of a chain of at most so many links."""
        if (candidate, links) not in self._reach:
            node = self.nodes[candidate]
            found = node.rules_out
            for following in node.leads_to if links else ():
                found |= self.reach(following, links - 1)
            self._reach[candidate, links] = found
        return self._reach[candidate, links]

    def chain(self, candidate: int, struck: int) -> list[int]:
        """A shortest chain from this candidate to one that rules out `struck`. There must be one."""
        chain = [candidate]
        fewest = next(links for links in count() if self.reach(candidate, links) & struck)
        for links in reversed(range(fewest)):
            chain.append(next(c for c in self.nodes[chain[-1]].leads_to if self.reach(c, links) & struck))
        return chain


links_of = per_state(Links)
