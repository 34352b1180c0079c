"""Published puzzles with rules of their own, each solved with its rule file and then audited.

python benchmarks/own_rules.py PUZZLES [--only WORD] [--show]
"""

import argparse
import json
import re
import time
from pathlib import Path

import whydoku

RULES = Path(__file__).with_suffix("")


def measure(row, timeout, show):
    """Whether it reaches the published solution with every step proved, its what-ifs, and a line to print."""
    file = RULES / f"{'-'.join(re.findall('[a-z0-9]+', row['title'].lower()))}.toml"
    start = time.process_time()
    try:
        puzzle = whydoku.load(row["link"], with_rules=file)
    except whydoku.PuzzleError as error:
        return False, 0, str(error)
    loaded = time.process_time()
    walkthrough = whydoku.solve(puzzle, timeout=timeout)
    data, solved = walkthrough.to_dict(), time.process_time()
    if show:
        print(*(f"  {step.technique}: {step.text}" for step in walkthrough.steps), sep="\n")
    trials = [step.tier for step in walkthrough.steps if step.tier != "named"]
    right = "".join(data["digits"].split()) == row["solution"]
    verdict = whydoku.audit(puzzle, data, timeout=timeout).status if right else "not audited"
    line = (
        f"{walkthrough.status}, {verdict}, {len(walkthrough.steps)} steps, "
        f"{trials.count('what-if')} what-ifs, "
        f"{trials.count('cases')} cases; read in {loaded - start:.1f} s, solved in {solved - loaded:.1f} s"
    )
    return right and verdict == "proved", len(trials) + 100 * trials.count("cases"), line


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path, help="the folder that has bench.jsonl")
    parser.add_argument("--only", default="", help="a pattern that titles must hold")
    parser.add_argument("--timeout", type=float, default=120)
    parser.add_argument("--show", action="store_true", help="print the steps")
    args = parser.parse_args()
    rows = map(json.loads, (args.puzzles / "bench.jsonl").read_text(encoding="utf-8").splitlines())
    results = []
    for row in rows:
        if row["expect"] == "own-rules" and re.search(args.only, row["title"], re.IGNORECASE):
            *result, line = measure(row, args.timeout, args.show)
            results.append(result)
            print(f"{row['title']:28} {line}", flush=True)
    proved = [trials for good, trials in results if good]
    print(
        f"{len(proved)} of {len(results)} solved and proved, "
        f"{sum(n <= 2 for n in proved)} with two what-ifs at most"
    )


if __name__ == "__main__":
    main()
