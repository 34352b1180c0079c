"""Putting a lesson together for a topic."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from whydoku import formats
from whydoku.deductions.engine.course import Course
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import Choice, Technique, all_techniques
from whydoku.deductions.engine.step import Step
from whydoku.explain.document import Block, Bullets, Document, Figure, Heading, PageBreak, Paragraph, Table
from whydoku.explain.generating import tutorial_for
from whydoku.explain.lessons import own_rules, sections, specimens, stock
from whydoku.explain.lessons.stock import Example
from whydoku.explain.lessons.syllabus import SYLLABUSES, Syllabus
from whydoku.explain.outline import NAMING, numbered
from whydoku.explain.picture import picture_of
from whydoku.explain.rulebook import rules_in_force
from whydoku.explain.solving import walk
from whydoku.explain.titles import title_of
from whydoku.grid import fog
from whydoku.grid.clue import Setup
from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.puzzle import Puzzle
from whydoku.prover.intake import admit
from whydoku.rules import all_kinds, all_rules

_EXERCISES = 4


def _rule_topics() -> dict[str, Setup | None]:
    """The rules and clue kinds that can be added to a Sudoku, each with a setup that has it alone."""
    kinds = {kind.kind: specimens.lone_clue(kind) for kind in all_kinds().values()}
    return kinds | {name: specimens.lone_rule(name) for name in all_rules()}


def topics() -> Document:
    """What `teach` can be asked for."""
    rulesets = [(name, f"{each.title}. {each.about}") for name, each in SYLLABUSES.items()]
    rules = sorted(name for name, setup in _rule_topics().items() if setup and name not in SYLLABUSES)
    blocks: list[Block] = [
        Heading("Rulesets"),
        Table(("Topic", "Lesson"), rulesets),
        Heading("Single rules and clues"),
        Paragraph(", ".join(rules)),
        Heading("Techniques"),
        Paragraph(", ".join(entry.name for entry in all_techniques() if entry.rating)),
        Heading("A puzzle"),
        Paragraph("Give a file or a link for just the rules and ideas that it needs."),
    ]
    return Document("Topics for whydoku teach", blocks)


def lesson(topic: str, options: formats.Options) -> Document:
    """The lesson on a ruleset, a rule, a technique or a puzzle."""
    name = topic.strip().lower().removeprefix("direct-")  # as grades name a technique that gives a single
    if name in SYLLABUSES:
        return _on_ruleset(name, SYLLABUSES[name])
    techniques, rules = {entry.name: entry for entry in all_techniques()}, _rule_topics()
    if name in techniques or rules.get(name):
        return _on_idea(name, rules.get(name), techniques.get(name))
    entries = list(islice(formats.read(topic, options), 2))
    if entries[0].error and name.replace("-", "").isalpha() and not entries[0].place:
        raise unknown("topic", topic, [*SYLLABUSES, *techniques, *rules, *formats.examples()])
    if len(entries) > 1:
        raise PuzzleError("a lesson is on one puzzle, and this holds several")
    return _on_puzzle(admit(entries[0], options))


def _on_idea(name: str, setup: Setup | None, technique: Technique | None) -> Document:
    """A rule, a technique, or both where they share a name."""
    blocks: list[Block] = []
    if setup:
        blocks += [Heading("Rules"), *sections.rules(setup)]
        if first := sections.first_steps(setup):
            blocks += [Heading("First consequences"), *first]
    if technique:
        example = next(stock.examples(technique), None)
        blocks += sections.technique(technique, example, 1)
        if example:
            setting = Bullets(rules_in_force(example.step.state.view.setup))
            blocks += [Heading("The example's rules", 2), setting]
        else:
            advice = "No stock puzzle calls for it. `whydoku solve` shows it in one that does."
            blocks.append(Paragraph(advice))
    return Document(f"Lesson: {title_of(name)}", blocks)


def _shown(
    techniques: Sequence[Technique], rulesets: Sequence[str], avoid: Puzzle | None = None
) -> Iterator[Block]:
    for number, entry in enumerate(techniques, 1):
        yield from sections.technique(entry, next(stock.examples(entry, rulesets, avoid), None), number)


def _on_ruleset(name: str, syllabus: Syllabus) -> Document:
    tutorial = next(formats.read(formats.examples()[syllabus.tutorial])).puzzle()
    stocked = stock.stocked(name)
    taught = [
        entry
        for entry in all_techniques()
        if entry.rating
        and (
            entry.family in syllabus.families
            or (entry.family in (*syllabus.also, "trials") and entry.name in stocked)
        )
    ]
    blocks: list[Block] = [Paragraph(f"{syllabus.about} Every grid here was set by program. {NAMING}")]
    blocks += [Heading("Rules"), *sections.rules(_with_every_kind(tutorial, stock.puzzles(name)))]
    blocks += [Heading("First consequences"), Bullets(syllabus.consequences())]
    blocks += [PageBreak(), Heading("Techniques, easiest first"), *_shown(taught, [name])]
    blocks += [PageBreak(), Heading("A puzzle, walked through"), *_walked(tutorial)]
    blocks += _practice(name, [entry for entry in taught if entry.name in stocked and not entry.unique])
    return Document(f"Lesson: {syllabus.title}", blocks)


def _with_every_kind(tutorial: Puzzle, others: Sequence[Puzzle]) -> Setup:
    """A full-size setup with the tutorial's rules, and a clue of each kind that most such puzzles have."""
    alike = [each.setup for each in others if each.setup.rules == tutorial.setup.rules] or [tutorial.setup]
    largest = max(alike, key=lambda setup: (setup.grid.width, len({clue.kind for clue in setup.clues})))
    return largest._replace(clues=tutorial.setup.clues + largest.clues)


def _walked(puzzle: Puzzle) -> Iterator[Block]:
    walkthrough = walk(puzzle, Choice())
    yield Figure(
        picture_of(walkthrough._start, marks=False, puzzle=puzzle), "Try it yourself before you read on."
    )
    yield from numbered(puzzle, walkthrough._start, walkthrough.steps)
    yield Figure(picture_of(walkthrough._end, puzzle=puzzle), "The solution.")


def _practice(ruleset: str, techniques: Sequence[Technique]) -> Iterator[Block]:
    """Positions other than those shown, for ideas from the easier half; then a whole puzzle; then the
    answers."""
    easier = techniques[: max(_EXERCISES, len(techniques) // 2)]
    drills: list[Example] = []
    for entry in easier[:: max(1, len(easier) // _EXERCISES)][:_EXERCISES]:
        drills += islice(stock.examples(entry, [ruleset]), 1, 2)
    whole = stock.puzzles(ruleset)[0]
    yield from (PageBreak(), Heading("Exercises"))
    yield from (sections.exercise(example, number) for number, example in enumerate(drills, 1))
    last = len(drills) + 1
    yield Figure(picture_of(fog.start(whole), marks=False, puzzle=whole), f"Exercise {last}. Solve this one.")
    if "fog" in whole.setup.rules:
        yield Paragraph("Paper cannot lift fog, so here it is with every clue in sight.")
        yield Figure(picture_of(fog.start(whole, whole.setup.grid.whole), marks=False, puzzle=whole))
    yield from (PageBreak(), Heading("Answers"))
    for number, example in enumerate(drills, 1):
        yield sections.told(example, number)._replace(title=f"Answer to exercise {number}")
    yield Figure(picture_of(walk(whole, Choice())._end, puzzle=whole), f"The answer to exercise {last}.")


def _used(steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        yield step.technique.name
        if step.technique.tier != "named":
            yield from _used(reason_for(step).substeps)


def _nearest_ruleset(setup: Setup) -> str:
    by_rule = {
        "contract-killer": "assassins",
        "digit-islands": "xv-nurikabe",
        "nurikabe": "nurikabe",
        "fog": "fog",
    }
    plain = "killer" if setup.clues else "sudoku"
    return next((ruleset for rule, ruleset in by_rule.items() if rule in setup.rules), plain)


def _on_puzzle(puzzle: Puzzle) -> Document:
    """Every example comes from another puzzle, and the order is by difficulty, not by where each idea is
    needed."""
    course = Course(puzzle, Choice()).run()
    used = set(_used(course.steps))
    needed = [entry for entry in all_techniques() if entry.name in used and entry.rating]
    visible, novel = course.start.view.setup, own_rules.has_own(puzzle.setup)
    small = tutorial_for(puzzle) if novel else None
    implied = own_rules.consequences(visible)
    first: list[Block] = [Heading("First consequences"), Bullets(implied)] if implied else []
    blocks: list[Block] = [
        Paragraph(f"What this puzzle needs, shown on other grids so that nothing is given away. {NAMING}"),
        Figure(picture_of(course.start, marks=False, puzzle=puzzle)),
        Heading("Rules"),
        *sections.rules(puzzle.setup, visible.clues, small.setup if small else None),
        *first,
        PageBreak(),
        Heading("Techniques, easiest first"),
        *_shown(needed, [_nearest_ruleset(puzzle.setup)], puzzle),
    ]
    if course.status != "solved":
        blocks.append(Paragraph("These do not finish the puzzle. `whydoku check` says why."))
    if small:
        about = "This was set by program, under the same rules."
        blocks += [PageBreak(), Heading("A tutorial puzzle"), Paragraph(about), *_walked(small)]
    elif novel:
        blocks.append(Paragraph("No tutorial puzzle was found. `whydoku generate --like` tries for longer."))
    return Document(f"Before you start: {puzzle.title or 'this puzzle'}", blocks)
