"""Putting a lesson together for a topic: rules, first consequences, a tutorial, exercises and answers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from whydoku import formats
from whydoku.deductions.engine.course import Course
from whydoku.deductions.engine.premises import reason_for
from whydoku.deductions.engine.registry import Choice, Technique, all_techniques
from whydoku.deductions.engine.step import Step
from whydoku.explain.document import Block, Bullets, Document, Figure, Heading, Paragraph, Table
from whydoku.explain.generating import tutorials_for
from whydoku.explain.lessons import exercises, own_rules, sections, specimens, stock
from whydoku.explain.lessons.glossary import defined
from whydoku.explain.lessons.paring import pared
from whydoku.explain.lessons.syllabus import SYLLABUSES, Syllabus
from whydoku.explain.lessons.tutorial import Tutorial, is_new
from whydoku.explain.outline import NAMING
from whydoku.explain.picture import picture_of
from whydoku.explain.rulebook import rules_in_force
from whydoku.explain.titles import title_of
from whydoku.grid.clue import Setup
from whydoku.grid.errors import PuzzleError, unknown
from whydoku.grid.puzzle import Puzzle
from whydoku.prover.intake import admit
from whydoku.setting import RULESETS

_SET_AFRESH = 3
"""A tutorial, a puzzle to solve, and one to take single steps from."""
_NONE_SET = "No tutorial puzzle was found. `whydoku generate --like` tries for longer."


def topics() -> Document:
    """What `teach` can be asked for."""
    rulesets = [(name, f"{each.title}. {each.about}") for name, each in SYLLABUSES.items()]
    rules = sorted(name for name in specimens.lone_puzzles() if name not in SYLLABUSES)
    blocks: list[Block] = [
        Heading("Rulesets"),
        Table(("Topic", "Lesson"), rulesets),
        Paragraph("With --all, a ruleset's lesson also shows every one of its techniques."),
        Heading("Single rules and clues"),
        Paragraph(", ".join(rules)),
        Heading("Techniques"),
        Paragraph(", ".join(entry.name for entry in all_techniques() if entry.rating)),
        Heading("A puzzle"),
        Paragraph("Give a file or a link for just the rules and ideas that it needs."),
    ]
    return Document("Topics for whydoku teach", blocks)


def lesson(topic: str, options: formats.Options, *, catalogue: bool = False) -> Document:
    """The lesson on a ruleset, a rule, a technique or a puzzle.

    With `catalogue`, each technique of a ruleset or a puzzle also gets an example of its own.
    """
    name = topic.strip().lower().removeprefix("direct-")  # as grades name a technique that gives a single
    if name in SYLLABUSES:
        return _on_ruleset(name, SYLLABUSES[name], catalogue)
    techniques, rules = {entry.name: entry for entry in all_techniques()}, specimens.lone_puzzles()
    if name in rules:
        return _on_rule(name, rules[name], techniques.get(name))
    if name in techniques:
        return on_technique(techniques[name])
    entries = list(islice(formats.read(topic, options), 2))
    if entries[0].error and name.replace("-", "").isalpha() and not entries[0].place:
        raise unknown("topic", topic, [*SYLLABUSES, *techniques, *rules, *formats.examples()])
    if len(entries) > 1:
        raise PuzzleError("a lesson is on one puzzle, and this holds several")
    return _on_puzzle(admit(entries[0], options), catalogue)


def _document(title: str, about: str, blocks: Iterable[Block], setup: Setup | None) -> Document:
    opening = Paragraph(f"{about} {NAMING}".lstrip())
    return Document(
        title, [*defined([opening, *blocks], digits=bool(setup and setup.digits))], key_first=True
    )


def _consequences(found: Sequence[Block]) -> list[Block]:
    return [Heading("First consequences"), *found] if found else []


def _practice(tutorial: Tutorial, others: Sequence[Puzzle], ruleset: str = "") -> Iterator[Block]:
    """Single steps from the later of the other puzzles, and then all of the first."""
    favoured = RULESETS[ruleset].ideas if ruleset else ()
    steps = exercises.drills(others[1:], tutorial.ideas, favoured)
    found = [exercises.drill(example, number) for number, example in enumerate(steps, 1)]
    return exercises.set_out([*found, *(exercises.whole_puzzle(each, tutorial.ideas) for each in others[:1])])


def _shown(
    heading: str, techniques: Sequence[Technique], ruleset: str, setup: Setup, avoid: Puzzle | None = None
) -> Iterator[Block]:
    """An example of each technique, with any rule of its grid that those of `setup` lack."""
    yield from [Heading(heading)] * bool(techniques)
    for number, entry in enumerate(techniques, 1):
        example = next(stock.examples(entry, [ruleset], avoid), None)
        yield sections.technique(entry, example and pared(example), number, rules_in_force(setup))


def on_technique(technique: Technique, *, exercise: bool = True) -> Document:
    """The rules that it needs, why it holds, one of its steps, and another to find."""
    title, found = f"Lesson: {title_of(technique.name)}", stock.examples(technique)
    first = next(found, None)
    if not (example := first and pared(first)):
        advice = Paragraph("No stock puzzle calls for it. `whydoku solve` shows it in one that does.")
        return _document(title, "", [sections.technique(technique, None, 1), advice], None)
    setup = example.step.state.view.setup
    known = rules_in_force(setup)
    blocks: list[Block] = [Heading("The example's rules"), Bullets(known), Heading("The idea")]
    blocks.append(sections.technique(technique, example, 1, known))
    for other in islice(found, exercise and technique.tier == "named"):
        if task := pared(other, drawn_only=True):
            blocks += exercises.set_out([exercises.drill(task, 1, sections.other_rules(task, known))])
    return _document(title, "", blocks, setup)


def _on_rule(name: str, alone: Puzzle, technique: Technique | None) -> Document:
    """A rule or a kind of clue, with puzzles that are set for the occasion."""
    setup = alone.setup
    others = (each for clue in setup.clues[:1] for each in specimens.with_each_entry(type(clue)))
    small = [*islice(tutorials_for(alone, *islice(others, 1, None)), _SET_AFRESH)]
    blocks = [Heading("Rules"), *sections.rules(setup), *_consequences(sections.first_steps(setup))]
    tutorial = Tutorial(small[0]) if small else None
    blocks += tutorial.blocks() if tutorial else [Paragraph(_NONE_SET)]
    if technique and not (tutorial and technique in tutorial.ideas):
        blocks += _shown("The idea", [technique], "", setup)
    blocks += _practice(tutorial, small[1:]) if tutorial else ()
    return _document(f"Lesson: {title_of(name)}", "Every grid here was set by program.", blocks, setup)


def _with_kinds_of(setup: Setup, puzzles: Iterable[Puzzle]) -> Setup:
    """A setup whose rules cover the clues of these puzzles too. It is only fit to be read."""
    return setup._replace(clues=(*(clue for each in puzzles for clue in each.setup.clues), *setup.clues))


def _on_ruleset(name: str, syllabus: Syllabus, catalogue: bool) -> Document:
    small = stock.small_puzzles(name)
    usual = next(formats.read(formats.examples()[name])).puzzle().setup
    setup, tutorial = _with_kinds_of(usual, small), Tutorial(small[0])
    blocks = [Heading("Rules"), *sections.rules(setup), *_consequences([Bullets(syllabus.consequences())])]
    blocks += [*tutorial.blocks(), *_practice(tutorial, small[1:], name)]
    about = f"{syllabus.about} Every grid here was set by program."
    if catalogue:
        stocked = stock.stocked(name)
        every = [
            entry
            for entry in all_techniques()
            if entry.family in syllabus.families
            or (entry.family in (*syllabus.also, "trials") and entry.name in stocked)
        ]
        blocks += _shown("All the techniques, easiest first", [e for e in every if e.rating], name, setup)
    else:
        about += f" For the harder techniques, see `whydoku teach {name} --all`."
    return _document(f"Lesson: {syllabus.title}", about, blocks, setup)


def _used(steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        yield step.technique.name
        if step.technique.tier != "named":
            yield from _used(reason_for(step).substeps)


def _ruleset_of(setup: Setup) -> str:
    """The plainest ruleset whose stored tutorial has these rules and kinds of clue, if one has."""
    kinds, rules = {clue.kind for clue in setup.clues}, {rule.name for rule in setup.in_force}
    fitting = {}
    for name in SYLLABUSES:
        other = stock.small_puzzles(name)[0].setup
        if {*other.rules} == rules and kinds <= (theirs := {clue.kind for clue in other.clues}):
            fitting[name] = len(theirs)
    return min(fitting, key=fitting.__getitem__, default="")


def _on_puzzle(puzzle: Puzzle, catalogue: bool) -> Document:
    """Every example comes from another puzzle, and the order is by difficulty, not by where each idea is
    needed."""
    course, ruleset = Course(puzzle, Choice()).run(), _ruleset_of(puzzle.setup)
    others = stock.small_puzzles(ruleset) if ruleset else islice(tutorials_for(puzzle), _SET_AFRESH)
    small = [each for each in others if not stock.same(each, puzzle)]
    tutorial, visible = Tutorial(small[0]) if small else None, course.start.view.setup
    setup = _with_kinds_of(puzzle.setup, small if ruleset else ())
    first = SYLLABUSES[ruleset].consequences() if ruleset else own_rules.consequences(visible)
    blocks: list[Block] = [
        Heading("Rules"),
        *sections.rules(setup, visible.clues, small[0].setup if small else None),
        *_consequences([Bullets(first)] * bool(first)),
        *(tutorial.blocks() if tutorial else [Paragraph(_NONE_SET)]),
    ]
    met, used = tutorial.ideas if tutorial and not catalogue else [], set(_used(course.steps))
    needed = [each for each in all_techniques() if each.name in used and each.rating and is_new(each, met)]
    blocks += _shown("More ideas that your puzzle needs", needed, ruleset, setup, puzzle)
    if course.status != "solved":
        blocks.append(Paragraph("These do not finish the puzzle. `whydoku check` says why."))
    blocks += [Heading("Your puzzle"), Figure(picture_of(course.start, marks=False, puzzle=puzzle))]
    blocks += _practice(tutorial, small[1:], ruleset) if tutorial else ()
    about = "What this puzzle needs, shown on grids that were set by program, so that nothing is given away."
    return _document(f"Before you start: {puzzle.title or 'this puzzle'}", about, blocks, setup)
