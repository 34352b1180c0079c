"""Putting chains into words: in one go if they are short, else as a split with a line for each link."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

from whydoku.deductions.engine.premises import argument, split
from whydoku.deductions.engine.step import Highlight, Link, Reason, Step
from whydoku.deductions.support.digit_boards import digits_in
from whydoku.deductions.support.sight import sight
from whydoku.deductions.support.words import capital, counted, either, listed, say
from whydoku.deductions.techniques.basics.peers import ruled_out
from whydoku.deductions.techniques.classic import family
from whydoku.deductions.techniques.classic.links import Strong, between, digit_of
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import union
from whydoku.grid.state import State
from whydoku.grid.view import View

Chain = Sequence[Strong]
"""Strong links, each one's end seeing the next one's start."""

MOST_WORDS = 70


def holds(view: View, end: int) -> str:
    """That an end is true: "r1c1 or r1c2 is 5"."""
    return f"{either(view.cells_in(end))} is {digit_of(view, end)}"


def ending_in(view: View, text: str, conclusions: Facts) -> str:
    """A text finished with its conclusions, or with just their cells if that would run long."""
    whole = f"{text} {say(view, conclusions)}."
    if len(whole.split()) <= MOST_WORDS or conclusions.bit_count() < 4:
        return whole
    lost, cells = counted(conclusions.bit_count(), "pencil mark"), view.cells_in(conclusions)
    room = MOST_WORDS - len(f"{text} {lost} go, from and".split())
    where = (
        listed(cells) if len(cells) <= max(room, 3) else f"the {counted(len(cells), 'cell')} that see them"
    )
    return f"{text} {lost} go, from {where}."


def _shows(view: View, chain: Chain) -> str:
    links = "one link" if len(chain) == 1 else f"a chain of {counted(len(chain), 'link')}"
    return f"{links} shows that {holds(view, chain[-1].end)}"


def _choice(view: View, link: Strong) -> str:
    """A link in a cell or a house, its start named first."""
    start, end = view.cells_in(link.start), view.cells_in(link.end)
    if link.group is None:
        return f"{start[0]} is {digit_of(view, link.start)} or {digit_of(view, link.end)}"
    places = " or ".join("/".join(map(str, cells)) for cells in (start, end))
    return f"{link.group.clue.noun} has its {digit_of(view, link.start)} in {places}"


def _follows(view: View, link: Strong) -> str:
    """What a link gives once its start is false."""
    digit, places = digit_of(view, link.end), either(view.cells_in(link.end))
    if link.group is None:
        return f"{places} is {digit}"
    if not link.members:
        return f"{link.group.clue.noun} has its {digit} in {places}"
    cells, left = view.cells_in(link.members), digits_in(view, link.members & ~link.start)
    where = "" if link.end.bit_count() == len(cells) else f", with the {digit} in {places}"
    return f"{listed(cells)} hold {listed(left)}{where}"


def drawn(chain: Chain) -> list[Link]:
    """A chain's links, strong and weak, in order."""
    links = [Link(chain[0].start, chain[0].end, True)] if chain else []
    for one, other in pairwise(chain):
        links += [Link(one.end, other.start, False), Link(other.start, other.end, True)]
    return links


def marks_in(chain: Iterable[Strong]) -> int:
    """The pencil marks that some links are made of."""
    return union(link.start | link.end | link.members for link in chain)


def proved(view: View, text: str, chain: Chain, joints: Iterable[tuple[int, int]]) -> Reason:
    """The reason that rests on a chain's links, and on these pairs of masks seeing each other."""
    premises = union(link.premises(view) for link in chain)
    clues = [link.group.clue for link in chain if link.group]
    for these, those in (*((one.end, other.start) for one, other in pairwise(chain)), *joints):
        clues += between(view, these, those)
    ends = chain[0].start | chain[-1].end if chain else 0
    parts = [Highlight.of(view, "end", ends), Highlight.of(view, "chain", marks_in(chain) & ~ends)]
    return Reason(text, premises, clues, view.cells_in(marks_in(chain)), drawn(chain), highlights=parts)


def pincers(view: View, text: str, chain: Chain, conclusions: Facts) -> Reason:
    """The reason for conclusions that see both ends of a chain. The text leads up to those ends."""
    first, last = chain[0].start, chain[-1].end
    same = digit_of(view, first) == digit_of(view, last)
    ends = holds(view, first | last) if same else f"{holds(view, first)} or {holds(view, last)}"
    text = f"{text} So {ends}, and either way {say(view, conclusions)}."
    return proved(view, text, chain, [(first, conclusions), (last, conclusions)])


def _prose(view: View, chain: Chain) -> str:
    first, *rest = chain
    then = _follows(view, first) if first.group else f"it is {digit_of(view, first.end)}"
    text = f"If {say(view, first.start)}, {then}."
    if len(chain) > 3 and not any(link.group for link in chain):
        forced = listed(holds(view, link.end) for link in rest)
        return f"{text} Each of the next cells then has one digit left: {forced}."
    for link in rest:
        then = f", so {_follows(view, link)}" if link.group else f" but {digit_of(view, link.end)}"
        text += f" Then {say(view, link.start)}{then}."
    return text


def explain_chain(state: State, conclusions: Facts, chain: Chain, name: str) -> Reason:
    """The reason for what sees both ends of a chain."""
    view = state.view
    reason = pincers(view, _prose(view, chain), chain, conclusions)
    if len(reason.text.split()) <= MOST_WORDS:
        return reason
    middle = len(chain) // 2
    back, forth = [link.reversed() for link in reversed(chain[:middle])], chain[middle:]
    text = (
        f"It cannot be both that {holds(view, back[0].start)} and that {holds(view, forth[0].start)}. "
        f"Without the first, {_shows(view, back)}. Without the second, {_shows(view, forth)}. Either way"
    )
    cases = [case(state, conclusions, half[0].start, half, name) for half in (back, forth)]
    return split(reason._replace(text=ending_in(view, text, conclusions)), cases)


def explain_loop(state: State, conclusions: Facts, loop: Chain) -> Reason:
    """The reason for what sees both sides of a weak link in a chain whose ends see each other."""
    view = state.view
    text = (
        f"{capital('; '.join(_choice(view, link) for link in loop))}. Each second option rules out the next "
        "first, in a loop, so all the firsts hold or all the seconds. Either way"
    )
    joints = [(loop[-1].end, loop[0].start)]
    for one, other in pairwise([*loop, loop[0]]):
        struck = conclusions & sight(view, one.end | other.start)
        joints += [(one.end, struck), (other.start, struck)]
    reason = proved(view, ending_in(view, text, conclusions), loop, joints)
    return reason._replace(links=[*reason.links, Link(*joints[0], False)])


def case(state: State, conclusions: Facts, assume: Facts, chain: Chain, name: str) -> Step:
    """One case of a split. It assumes a chain's start false, or a digit placed that sees that start."""
    return family.substep(name, state, conclusions, _case, assume, chain, name)


def _case(state: State, conclusions: Facts, assume: Facts, chain: Chain, name: str) -> Reason:
    view = state.view
    first, *later = [*(link.start for link in chain), conclusions]
    lines = [ruled_out(state.after(assume), first)] if assume >> view.size else []
    lines += [family.substep(name, state, end, _line, link) for link, end in zip(chain, later, strict=True)]
    text = f"If {say(view, assume)}, then {say(view, conclusions)}."
    return argument(state, assume, lines)._replace(text=text, links=drawn(chain))


def _line(state: State, conclusions: Facts, link: Strong) -> Reason:
    view = state.view
    text = f"Then {_follows(view, link)}, so {say(view, conclusions)}."
    reason = proved(view, text, [link], [(link.end, conclusions)])
    return reason._replace(premises=reason.premises | link.start)
