"""A collection's grades, a line at a time."""

from __future__ import annotations

import csv
import sys
from typing import Any

from whydoku.cli.output import csv_text
from whydoku.explain.document import printable

_COLUMNS = ("title", "status", "band", "rating", "effort")


class GradeLines:
    """Call it with each grade's data. It numbers them, since collections seldom have titles."""

    def __init__(self, as_csv: bool) -> None:
        self.as_csv, self.number = as_csv, 0

    def __call__(self, data: dict[str, Any]) -> None:
        self.number += 1
        if self.number == 1:
            self._write("#", [*_COLUMNS, "bottleneck"])
        bottleneck = (data.get("bottleneck") or {}).get("technique")
        self._write(self.number, [*(data.get(key) for key in _COLUMNS), bottleneck])

    def _write(self, number: int | str, fields: list[Any]) -> None:
        if self.as_csv:
            csv.writer(sys.stdout, lineterminator="\n").writerow(map(csv_text, fields))
            return
        title, status, band, rating, effort, idea = ("" if field is None else str(field) for field in fields)
        title = printable(title)
        title = title if len(title) <= 22 else f"{title[:10]}...{title[-9:]}"
        effort = f"{effort} s" if effort.isdigit() else effort
        print(f"{number:>5} {title:<22} {status:<7} {band:<10} {rating:>6} {effort:>7} {idea}".rstrip())
