"""From a draft to an entry: explain the drawings by the rules text, and refuse what is left over."""

import re
from collections.abc import Sequence

from whydoku.formats.added import with_added
from whydoku.formats.entry import Entry
from whydoku.formats.limits import DRAWINGS, LINE_LENGTH, excerpt
from whydoku.formats.links import drawn_areas, drawn_lines, drawn_marks, unexplained
from whydoku.formats.links.draft import QUOTED, WRITTEN, Draft
from whydoku.formats.links.own_wording import checksum, is_release_1
from whydoku.formats.links.rules_text import RulesText
from whydoku.grid.errors import PuzzleError

_MOST_LISTED = 6


def interpret(draft: Draft) -> Entry:
    wording = draft.about.get("rules", "").replace("\\n", "\n").strip()
    annex = draft.annex or {}
    present = {*map(str, annex.get("rules", ())), *draft.clues, *annex.keys() & {"given_shading"}} - {
        "lights"
    }
    written = annex.get(WRITTEN) == checksum(wording) or (
        bool(annex) and annex.keys().isdisjoint((WRITTEN, QUOTED)) and is_release_1(wording, present)
    )
    ours = written or annex.get(QUOTED) == checksum(draft.about.get("rules", ""))
    quoted = {"rules_text": wording} if wording and not written else {}
    if "islands" in annex:
        return Entry("", draft.data() | quoted)
    text = RulesText("" if ours else wording, draft.rules, draft.spellings)
    _check_limits(draft)
    keyed, switched = draft.counts(), list(draft.rules)
    for rule in text.stated_rules():
        draft.add_rule(rule)
    drawn_marks.tidy(draft)
    drawn_areas.collect_tints(draft)
    taken = unexplained.take(draft, first=True)
    drawn_marks.read_outside(draft, text)
    drawn_lines.read_lines(draft, text)
    drawn_marks.read_marks(draft, text)
    drawn_areas.read_cages(draft, text)
    if "given_shading" not in annex:
        drawn_areas.read_tints(draft, text)
    taken += unexplained.take(draft, first=False)
    data, added = draft.data() | quoted, draft.options.added
    if added:
        unexplained.check_taken(data := with_added(data, added, taken), draft)

    # Added rules answer for whatever the text names. The puzzle is still tested for having one solution.
    flags = [] if added and data.get("layers") else _missing_flags(draft, text)
    unknown = flags or ([] if added else _other_rules(text))
    unknown = list(dict.fromkeys([*draft.unknown, *unknown, *_leftovers(draft)]))
    if len(text.all_given() & {"x", "v"}) == 1 and {"xv-negative", "xv-products"}.isdisjoint(draft.rules):
        unknown.append("a negative rule for only one of X and V is not known")
    unread = tuple(sentence.text for sentence in text.unread if not added)
    if unknown and not draft.options.ignore_unknown:
        raise PuzzleError(
            f"this puzzle has rules that were not understood:{listing(unknown)}{not_understood(unread)}\n"
            "--ignore-unknown goes on without them, and --with FILE adds your own statement of them."
        )
    notes = [f"ignored: {problem}" for problem in unknown[: 3 * _MOST_LISTED]]
    if not ours and (drawn := draft.counts() - keyed):
        found = ", ".join(f"{key.replace('_', ' ')} ({count})" for key, count in drawn.items())
        notes.append(f"read from the drawings: {found}")
    if stated := [rule for rule in draft.rules if rule not in switched]:
        notes.append(f"read from the rules text: {', '.join(stated)}")
    notes += draft.notes
    notes += [f"not understood, so not used: {excerpt(sentence, 200)}" for sentence in unread[:_MOST_LISTED]]
    # With typed clues alone, a setter's draft that has several solutions is still the puzzle as it was set.
    typed = draft.site == "sudoku maker" and not (unread or stated or draft.counts() - keyed)
    entry = Entry("", data, notes=tuple(notes), guessed=not (ours or typed), unread=unread)
    return entry._replace(unexplained=unexplained.left_over(draft, unread)) if unknown else entry


def listing(items: Sequence[str]) -> str:
    more = [f"and {len(items) - _MOST_LISTED} more"] if len(items) > _MOST_LISTED else []
    return "".join(f"\n  {item}" for item in [*items[:_MOST_LISTED], *more])


def not_understood(sentences: Sequence[str]) -> str:
    quoted = [f'"{excerpt(sentence, 400)[1:-1]}"'.replace("\\'", "'") for sentence in sentences]
    return f"\nThese sentences of the rules were not understood:{listing(quoted)}" if quoted else ""


def _check_limits(draft: Draft) -> None:
    if len(draft.strokes) + len(draft.shapes) + len(draft.outlines) > DRAWINGS:
        raise PuzzleError(f"too many drawings: the limit is {DRAWINGS:,}")
    if sum(stroke.length for stroke in draft.strokes) > LINE_LENGTH:
        raise PuzzleError(f"too much is drawn: the limit is lines {LINE_LENGTH:,} cells long in all")


def _missing_flags(draft: Draft, text: RulesText) -> list[str]:
    missing = [rule for rule in text.our_rulesets() if rule not in draft.rules]
    lettered = any(shape.text in ("W", "L") for shape in draft.shapes)
    if lettered and "digit-islands" not in draft.rules:
        flags = draft.spellings.rulesets["xv-products"].flags
        return [f"W and L outside the grid suggest XV Nurikabe VX; add {flags}"]
    if missing:
        flags = draft.spellings.rulesets[missing[-1]].flags
        return [f"the rules text describes {' and '.join(missing)}; add {flags}"]
    top = draft.size - 1
    if not draft.options.digits and re.search(
        rf"(digits|numbers) (from )?0 ?(-|to|through) ?{top}\b", text.plain
    ):
        return [f"the rules text says that digits start from 0; add --digits 0-{top}"]
    return []


def _other_rules(text: RulesText) -> list[str]:
    return [f"the rule {name!r} is not known" for name in text.other_rules()]


def _leftovers(draft: Draft) -> list[str]:
    """One line for each kind of drawing that is still unexplained."""
    kinds: dict[str, list[str]] = {}
    for drawing in (*draft.outlines, *draft.strokes, *draft.shapes):
        kinds.setdefault(re.split(" at | from | marked ", str(drawing))[0], []).append(str(drawing))
    return [
        f"the {first} is not explained" + (f", nor {len(rest)} more like it" if rest else "")
        for first, *rest in kinds.values()
    ]
