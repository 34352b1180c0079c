"""Cages and dead cells pair off one to one, so they form subsets as cells and digits do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from whydoku.deductions.engine.step import Reason, Step
from whydoku.deductions.rulesets.assassins import technique
from whydoku.deductions.rulesets.assassins.assassin import Assassin, all_in_sight, assassins
from whydoku.deductions.rulesets.assassins.cages import explain_cage
from whydoku.deductions.rulesets.assassins.open_fillings import FEW, OpenFillings, claims, open_fillings
from whydoku.deductions.rulesets.assassins.victims import alibis
from whydoku.deductions.rulesets.assassins.wording import any_of, closing
from whydoku.deductions.support.words import capital, counted, either, joined, listed, say
from whydoku.grid.facts import Facts
from whydoku.grid.geometry import Board, bits, mask_of
from whydoku.grid.state import State, per_state


def _tight(sets: Sequence[int]) -> Iterator[tuple[tuple[int, ...], int]]:
    """The indexes of two to four of these sets that have as many members in all, and those members."""
    small = [index for index, members in enumerate(sets) if 1 < members.bit_count() <= FEW]
    unions: list[tuple[tuple[int, ...], int]] = [((index,), sets[index]) for index in small]
    for size in range(2, FEW + 1):
        unions = [
            ((*chosen, index), union | sets[index])
            for chosen, union in unions
            for index in small
            if index > chosen[-1] and (union | sets[index]).bit_count() <= FEW
        ]
        yield from (entry for entry in unions if entry[1].bit_count() == size)


@per_state
def _sharing(state: State) -> list[tuple[list[OpenFillings], Board, Facts]]:
    """Each few cages that have just as many targets between them, those targets, and the news from that."""
    everyone, found = open_fillings(state), []
    for chosen, cells in _tight([still.targets for still in everyone]):
        news = state.view.are(cells, "dead")
        for index, still in enumerate(everyone):
            if index not in chosen:
                news |= still.cage.missing(cells & still.targets)
        if news & state.possible:
            found.append(([everyone[index] for index in chosen], cells, news))
    return found


@technique("possible-targets", 3.2, quick=2, take="all")
def possible_targets(state: State) -> Iterator[Step]:
    """A cage's target is named by one of the pairs that it can still read.

    The list is worth noting when other cages are down to the same few cells.
    """
    for sharers, _, _ in _sharing(state)[:1]:
        for still in sharers:
            yield Step(still.cage.hitting(still.targets), explain_cage, still.cage)


@technique("shared-targets", 3.3, quick=2, take="first")
def shared_targets(state: State) -> Iterator[Step]:
    """Cages have different targets, so a few cages with just as many targets between them hit all of those.

    Those cells are dead, and no other cage hits them.
    """
    for sharers, cells, news in _sharing(state):
        cages = [still.cage for still in sharers]
        if not any(cage.hitting(cells) & state.possible for cage in cages):
            yield Step(news, _shared, cages, cells, rating=round(2.7 + 0.3 * len(cages), 1))


def _shared(state: State, conclusions: Facts, cages: list[Assassin], cells: Board) -> Reason:
    view = state.view
    others = [cage for cage in assassins(view) if cage.note.mask & conclusions]
    dead = conclusions & view.plain_mask
    follows = [say(view, dead) if dead else ""]
    if others:
        follows.append(f"{'no other cage hits' if others[1:] else f'{others[0].noun} cannot hit'} them")
    text = (
        f"{capital(listed(cage.noun for cage in cages))} can hit only {any_of(view, cells)}. "
        f"Their targets differ, so they hit {'all of those' if cages[2:] else 'both'}: {joined(follows)}."
    )
    premises = sum(cage.hitting(cells) for cage in cages)
    where = [*view.grid.cells_of(cells), *(cell for cage in cages for cell in cage.cells)]
    return Reason(text, premises, [cage.clue for cage in cages + others], where)


@technique("shared-suspects", 3.7, when=all_in_sight, quick=2, take="first")
def shared_suspects(state: State) -> Iterator[Step]:
    """Each dead cell has its own cage, so if just as many cages can hit a few dead cells, they do."""
    everyone = open_fillings(state)
    dead = [cell for cell in bits(state.sure("dead")) if cell not in claims(state)]
    suspects = [mask_of(i for i, p in enumerate(everyone) if p.targets >> cell & 1) for cell in dead]
    for chosen, indexes in _tight(suspects):
        cells, guilty = mask_of(dead[index] for index in chosen), [everyone[i] for i in bits(indexes)]
        found = sum(p.cage.hitting(cells) for p in guilty if p.targets & ~cells)
        cages = [still.cage for still in guilty]
        yield Step(found, _suspects, cages, cells, rating=round(3.1 + 0.3 * len(cages), 1))


def _suspects(state: State, conclusions: Facts, cages: list[Assassin], cells: Board) -> Reason:
    view, others = state.view, alibis(state, cells, cages)
    dead = view.grid.cells_of(cells)
    text = (
        f"{listed(dead)} are dead, so {counted(len(dead), 'cage')} must hit them.{others.text} "
        f"Only {listed(cage.noun for cage in cages)} can, so each has its target among them."
    )
    clues = [*(cage.clue for cage in cages), *others.clues]
    return Reason(text, others.premises | view.are(cells, "dead"), clues, dead)


@technique("victim-in-cage", 3.8, when=all_in_sight, quick=2)
def victim_in_cage(state: State) -> Iterator[Step]:
    """All but two cells of a cage are dead. If just one cage can hit any that might be, that cage does."""
    everyone, open_ = open_fillings(state), state.maybe("dead") & state.maybe("alive")
    for host in assassins(state.view):
        cells = host.board & open_
        if not cells or (host.board & state.maybe("alive")).bit_count() <= 2:
            continue
        able = [still for still in everyone if still.targets & cells]
        if len(able) == 1 and able[0].targets & ~cells:
            cage = able[0].cage
            left = able[0].left & cage.aimed_at(cells)
            yield Step(cage.conclusions(state, left, note=True), _victim, host, cells, cage, left)


def _victim(
    state: State, conclusions: Facts, host: Assassin, cells: Board, cage: Assassin, left: int
) -> Reason:
    view, others = state.view, alibis(state, cells, [cage])
    why, ending = closing(state, cage, conclusions, cage.aimed_at(cells), left)
    # Three cells cannot all live, so the living ones needed are those that make the open ones up to three.
    living = view.grid.cells_of(host.board & state.sure("alive"))[: max(0, 3 - cells.bit_count())]
    beside = f", and {say(view, view.are(mask_of(living), 'alive'))}" if living else ""
    killer = "that cage itself" if cage is host else cage.noun
    text = (
        f"Just two cells of {host.noun} live{beside}, so some cage hits {either(view.grid.cells_of(cells))}."
        f"{others.text} Only {killer} can. {ending}"
    )
    premises = others.premises | why.premises | view.are(mask_of(living), "alive")
    return Reason(text, premises, [host.clue, *why.clues, *others.clues], [*host.cells, *cage.cells])
