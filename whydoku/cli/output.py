"""Standard output, standard error and progress."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

from whydoku.explain.document import Block, Document, Heading, PageBreak, printable

if TYPE_CHECKING:
    from rich.progress import Progress

    from whydoku.grid.state import State


def complain(message: str, kind: str = "error") -> None:
    """Write to standard error. The message may quote users' text."""
    lines = [printable(line) for line in message.splitlines()]
    print(f"{kind}: " + "\n  ".join(lines), file=sys.stderr)


def as_utf8() -> None:
    """Files written to standard output are UTF-8, whatever the terminal or the system prefers."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


class _Screen(io.StringIO):
    """Text on its way to standard output, which is laid out as if it went straight there."""

    encoding = "utf-8"

    def __init__(self) -> None:
        super().__init__()
        self.encoding, self._terminal = sys.stdout.encoding, sys.stdout.isatty()

    def isatty(self) -> bool:
        return self._terminal


def shown(document: Document) -> str:
    """A document as it is printed. Text passes between processes, and a document does not."""
    from whydoku.render.terminal.document import show

    with redirect_stdout(_Screen()) as screen:
        show(document)
    return screen.getvalue()


class Pages:
    """Where results go: data to standard output; documents there too as they come, or into one file."""

    def __init__(self, path: Path | None = None, paper: str = "a4", *, as_json: bool = False) -> None:
        self.path, self.paper, self.as_json = path, paper, as_json
        self.documents: list[Document] = []
        self.shown = False
        if path:
            from whydoku import render as printing

            printing.check(path, paper)

    def put(self, data: dict[str, Any]) -> None:
        if self.as_json:
            print(json.dumps(data, default=str, check_circular=False), flush=True)

    def add(self, document: Document | str) -> None:
        if self.path and not isinstance(document, str):
            self.documents.append(document)
            return
        if self.shown:
            print()
        if isinstance(document, str):
            print(document, end="")
        else:
            from whydoku.render.terminal.document import show

            show(document)
        self.shown = True

    def close(self) -> None:
        if self.path and self.documents:
            from whydoku import render as printing

            printing.write(_bound(self.documents), self.path, self.paper)
            complain(f"wrote {self.path}", "note")


def _bound(documents: list[Document]) -> Document:
    if len(documents) == 1:
        return documents[0]
    blocks: list[Block] = []
    for document in documents:
        blocks += [PageBreak(), Heading(f"{document.title} {document.byline}".strip()), *document.blocks]
    return Document(f"{len(documents)} puzzles", blocks[1:])


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
    )
    # Results pass through the bar only if they share its screen.
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        yield bar


@contextmanager
def working(label: str, wanted: bool = True) -> Iterator[Callable[[State], None] | None]:
    """On a terminal, show that work goes on. It may report each state to say how far it has come."""
    if not (wanted and sys.stderr.isatty()):
        yield None
        return
    with _bar() as bar:
        task = bar.add_task(label, total=None)

        def report(state: State) -> None:
            view = state.view
            unknowns = len(view.grid.cells) * (bool(view.digits) + len(view.layers))
            left = (state.possible & view.plain_mask).bit_count() - unknowns
            total = view.plain_mask.bit_count() - unknowns
            bar.update(task, total=total, completed=total - left)

        yield report


def counting(items: Iterable[Any], label: str, total: Callable[[], int | None]) -> Iterator[Any]:
    """Items as they come, with a progress bar on a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    with _bar() as bar:
        yield from bar.track(items, total=total(), description=label)
