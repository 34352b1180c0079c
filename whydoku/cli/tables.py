"""A collection's grades, a line at a time."""

from __future__ import annotations

import csv
import sys
from typing import Any

from whydoku.cli.output import Pages, as_utf8
from whydoku.explain.document import printable

_COLUMNS = ("title", "status", "band", "rating", "effort")


def _csv_text(field: object) -> object:
    """A field that a spreadsheet will not take for a formula."""
    if not isinstance(field, str):
        return field
    text = printable(field)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


class GradeLines(Pages):
    """It numbers the grades, since collections seldom have titles."""

    def __init__(self, as_csv: bool) -> None:
        super().__init__()
        self.as_csv, self.number = as_csv, 0
        if as_csv:
            as_utf8()

    def put(self, data: dict[str, Any]) -> None:
        self.number += 1
        if self.number == 1:
            self._write("#", [*_COLUMNS, "bottleneck"])
        bottleneck = (data.get("bottleneck") or {}).get("technique")
        self._write(self.number, [*(data.get(key) for key in _COLUMNS), bottleneck])

    def _write(self, number: int | str, fields: list[Any]) -> None:
        if self.as_csv:
            csv.writer(sys.stdout, lineterminator="\n").writerow(map(_csv_text, fields))
            return
        title, status, band, rating, effort, idea = ("" if field is None else str(field) for field in fields)
        title = printable(title)
        title = title if len(title) <= 22 else f"{title[:10]}...{title[-9:]}"
        effort = f"{effort} s" if effort.isdigit() else effort
        print(f"{number:>5} {title:<22} {status:<7} {band:<10} {rating:>6} {effort:>7} {idea}".rstrip())
