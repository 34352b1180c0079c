"""How long `check` takes on each collection, and what it says.

python benchmarks/check.py PUZZLES [FILE ...] [--every N]
"""

import argparse
import statistics
import time
from collections import Counter

from collections_ import read
from shares import FILES

from whydoku.explain.checking import check
from whydoku.formats.building import build


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("files", nargs="*", default=FILES)
    parser.add_argument("--every", type=int, default=1, help="take every Nth puzzle")
    parser.add_argument("--timeout", type=float, default=60)
    parser.add_argument("--each", action="store_true", help="a line for each puzzle")
    options = parser.parse_args()
    for name in options.files:
        seconds, outcomes = [], Counter()
        for data in read(options.folder, name)[:: options.every]:
            began = time.process_time()
            found = check(build(data), options.timeout)
            seconds.append(time.process_time() - began)
            outcomes[found.status] += 1
            outcomes["stopped by fog"] += found.finishable is False
            outcomes["stored answer wrong"] += bool(found.disagreements)
            if options.each:
                print(f"  {found.title}: {seconds[-1]:.2f} s.", *found.notes, flush=True)
        times = f"CPU median {statistics.median(seconds):.2f} s, worst {max(seconds):.1f} s"
        print(f"{name}: {dict(+outcomes)}; {times}", flush=True)


if __name__ == "__main__":
    main()
