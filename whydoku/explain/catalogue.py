"""The lists of techniques and of bundled puzzles."""

from __future__ import annotations

from typing import Any

from whydoku import formats
from whydoku.deductions.engine.registry import all_techniques, families
from whydoku.explain.document import Block, Document, Heading, Paragraph, Table

Row = dict[str, Any]
_ASSUMING = " Needs --assume-unique."


def techniques() -> list[Row]:
    """Every technique, easiest first."""
    return [
        {
            "name": entry.name,
            "family": entry.family,
            "tier": entry.tier,
            "rating": entry.rating,
            "assumes_unique": entry.unique,
            "why": " ".join(entry.why.split()),
        }
        for entry in all_techniques()
    ]


def techniques_document(rows: list[Row]) -> Document:
    blocks: list[Block] = [
        Paragraph(
            "The rating is the least that a step by the technique gets. `whydoku teach NAME` shows one on a "
            "real position; `--only` and `--without` choose among them."
        )
    ]
    for family in families():
        table = [
            (row["name"], f"{row['rating']:.1f}", row["why"] + _ASSUMING * row["assumes_unique"])
            for row in rows
            if row["family"] == family.name
        ]
        if table:
            blocks += [Heading(family.title), Table(("Technique", "Rating", "Why it holds"), table)]
    return Document("Techniques", blocks)


def examples() -> list[Row]:
    """The bundled puzzles."""
    rows = []
    for name in formats.examples():
        puzzle = next(formats.read(name)).puzzle()
        size = [puzzle.setup.grid.height, puzzle.setup.grid.width]
        rows.append({"name": name, "title": puzzle.title, "size": size, "rules": list(puzzle.setup.rules)})
    return rows


def examples_document(rows: list[Row]) -> Document:
    table = [
        (row["name"], "{}x{}".format(*row["size"]), ", ".join(row["rules"]), row["title"]) for row in rows
    ]
    note = (
        "Use a name wherever a puzzle is wanted: whydoku solve assassins. All were set by program. They "
        "follow the rules of Assassins and XV Nurikabe VX, but are not the published grids."
    )
    return Document("Examples", [Table(("Name", "Size", "Rules", "Title"), table), Paragraph(note)])
