"""Choose the small puzzles of each ruleset's lesson, from program-set ones.

python tools/tutorials.py CACHE [RULESET...]

CACHE is a folder that keeps the generated puzzles between runs. The tutorial is the shortest gentle one that
has every kind of clue and turns on the ruleset's `ideas`.
"""

import json
import sys
from functools import partial
from pathlib import Path
from random import Random

from whydoku.explain.lessons import exercises, stock
from whydoku.explain.lessons.syllabus import SYLLABUSES
from whydoku.explain.lessons.tutorial import Tutorial
from whydoku.formats.building import build
from whydoku.grid.geometry import grid_of
from whydoku.setting import RULESETS, Request, set_puzzles
from whydoku.setting.rulesets import unused

SIZE = 6
REQUESTS = {"sudoku": Request(2.5, 3.3), "xv-nurikabe": Request(high=2.45)}
USUAL = Request(high=3.3)
SEEDS = {"assassins": 20, "xv-nurikabe": 16, "sudoku": 5}
GENTLE = 3.0
FOR_DRILLS = 2


def generated(cache, ruleset, seed):
    path = cache / f"small-{ruleset}-{seed}.json"
    if not path.exists():
        deal = partial(RULESETS[ruleset].deal, grid_of(SIZE, SIZE))
        path.write_text(json.dumps(next(set_puzzles(deal, REQUESTS.get(ruleset, USUAL), Random(seed)))))
    return json.loads(path.read_text())


def lacks(ruleset, tutorial):
    """How many of its ruleset's ideas a puzzle does not turn on, and how far it is from gentle."""
    missing = unused(RULESETS[ruleset].ideas, (idea.name for idea in tutorial.ideas))
    return len(missing) + max(0, *(step.rating - GENTLE for step in tutorial.course.steps))


def pages(tutorial):
    """About how long it is."""
    words = sum(len(text.split()) for step in tutorial.steps for text in (step.text, *step.after))
    return sum(step.drawn for step in tutorial.steps) / 4 + words / 1500


def chosen(ruleset, candidates):
    """A short tutorial with every kind of clue; an exercise that needs little more; and puzzles like it."""
    walked = [Tutorial(build(data)) for data in candidates]
    kinds = {each: {clue.kind for clue in each.puzzle.setup.clues} for each in walked}
    first = min(walked, key=lambda each: 2 * lacks(ruleset, each) - 3 * len(kinds[each]) + pages(each))
    walked.remove(first)

    def strangeness(each):
        stages = exercises.stages(each.puzzle)
        new = {step.technique for stage in stages for step in stage.steps} - {*first.ideas}
        foggy = "fog" in each.puzzle.setup.rules
        return len(new) + 2 * lacks(ruleset, each) + 2 * foggy * abs(len(stages) - 3.5) + pages(each)

    second = min(walked, key=strangeness)
    walked.remove(second)
    walked.sort(key=lambda each: (lacks(ruleset, each) >= 1, -len({*each.ideas} & {*first.ideas})))
    return [first, second, *walked[:FOR_DRILLS]]


def main():
    cache = Path(sys.argv[1])
    cache.mkdir(exist_ok=True)
    kept = stock.SMALL.read_text().splitlines() if stock.SMALL.exists() else []
    lines = {json.loads(line)["ruleset"]: line for line in kept}
    for ruleset in sys.argv[2:] or SYLLABUSES:
        seeds = range(9001, 9001 + SEEDS.get(ruleset, 10))
        picked = chosen(ruleset, [generated(cache, ruleset, seed) for seed in seeds])
        print(ruleset, *(f"[lacks {lacks(ruleset, each):.1f}, {pages(each):.1f} pages]" for each in picked))
        puzzles = [
            {
                key: part
                for key, part in each.puzzle.data.items()
                if not key.startswith(("solution", "meta", "title"))
            }
            for each in picked
        ]
        lines[ruleset] = json.dumps({"ruleset": ruleset, "puzzles": puzzles}, separators=(",", ":"))
    stock.SMALL.write_text("".join(f"{line}\n" for line in lines.values()))


if __name__ == "__main__":
    main()
