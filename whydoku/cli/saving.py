"""Where puzzle files and links go."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from whydoku.cli.output import Pages, as_utf8, complain
from whydoku.render.files import replace_file


def is_picture(path: Path | None) -> bool:
    """Whether a file's name asks for a picture of the blank puzzle."""
    return path is not None and path.suffix.lower() in (".svg", ".pdf", ".html", ".htm")


class Lines(Pages):
    """Puzzles, as text or JSON, to standard output or to a file. One bad puzzle leaves the file unwritten."""

    def __init__(self, path: Path | None, *, errors: bool) -> None:
        super().__init__()
        as_utf8()
        self.file, self.errors = path, errors
        self.lines: list[str] = []
        self.failed = False
        self.as_json = errors or (path is not None and path.suffix in (".json", ".jsonl"))

    def put(self, data: dict[str, Any]) -> None:
        if "status" in data:
            self.failed = True
            if not self.errors:
                return
        line = data["text"] if "text" in data else json.dumps(data, default=str)
        if self.file:
            self.lines.append(line)
        else:
            print(line)

    def close(self) -> None:
        if self.file and self.lines and not self.failed:
            replace_file(self.file, "".join(f"{line}\n" for line in self.lines).encode(errors="replace"))
            complain(f"wrote {self.file}", "note")
