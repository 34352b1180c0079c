"""Values that count themselves, with the two counts that a SAT solver could take for ever to find."""

from __future__ import annotations

from collections.abc import Collection

from whydoku.grid.quotas import cover
from whydoku.grid.reasoned import Standing
from whydoku.grid.self_counting import SelfCounting
from whydoku.prover.formula import Formula, encodes
from whydoku.prover.scans import add_up


@encodes(SelfCounting)
def _self_counting(form: SelfCounting, formula: Formula) -> None:
    for part in form.parts:
        formula.encode(part)
    if form.more:
        return
    options = [formula.options(term) for term in form.terms]
    used = {number: formula.new() for number in sorted({n for some in options for n in some if n > 0})}
    for number, somewhere in used.items():
        places = [some[number] for some in options if number in some]
        formula.add(-somewhere, *places)
        for place in places:
            formula.add(somewhere, -place)
    # Each value that is used takes so many cells, and between them they take all.
    add_up(
        formula, [{0: -somewhere, number: somewhere} for number, somewhere in used.items()], [len(options)]
    )
    if formula.view.value_mask:
        return
    conditions = formula.conditions
    groups = {
        (inside, formula.switch(group.clue.name))
        for group in formula.view.groups
        if len(inside := tuple(at for at, term in enumerate(form.terms) if group.board >> term.cell & 1)) > 1
    }

    def too_little_room(known: Collection[int]) -> None:
        """A digit is not used if fewer groups than itself hold all its places."""
        apart = {cells: switch for cells, switch in sorted(groups) if switch in known}
        standing = Standing((), (), dict.fromkeys(apart, ""))
        for number, somewhere in used.items() if all(each in known for each in conditions) else ():
            open_ = [at for at, some in enumerate(options) if -some[number] not in known]
            if -somewhere not in known and (parts := cover(standing, open_, number - 1)) is not None:
                outside = [some[number] for at, some in enumerate(options) if all(at not in p for p in parts)]
                with formula.when(*conditions, *(apart[part] for part in parts if len(part) > 1)):
                    formula.add(-somewhere, *outside)

    formula.dear_lemmas.append(too_little_room)
