"""Running one job over each puzzle of a source: as a stream, in order, and on past a bad one."""

from __future__ import annotations

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, repeat, starmap
from typing import Any, NamedTuple

from whydoku.cli.output import Pages, complain, counting, shown
from whydoku.deductions.engine.plugins import load_entry_points, load_plugin
from whydoku.explain.document import Document
from whydoku.formats import Entry, Options, read
from whydoku.grid import clock
from whydoku.grid.errors import PuzzleError
from whydoku.grid.puzzle import Puzzle
from whydoku.prover.intake import admit

DONE, OTHERWISE, UNREADABLE = 0, 1, 2
"""Exit statuses."""
_LARGEST_SHARE = 32


class Outcome(NamedTuple):
    """What a job made of one puzzle."""

    hoped_for: bool
    data: dict[str, Any] | None = None
    document: Document | str | None = None
    notes: tuple[str, ...] = ()
    """For standard error."""
    last: bool = False
    """The user asked to stop."""

    @property
    def error(self) -> str | None:
        return self.data["error"] if self.data and self.data.get("status") == "error" else None


Job = Callable[[Puzzle], Outcome]


def _attempt(options: Options, timeout: float | None, job: Job, entry: Entry) -> Outcome:
    title = str(entry.data.get("title", ""))
    try:
        with clock.limit(timeout):
            outcome = job(admit(entry, options))
    except clock.OutOfTime:
        return Outcome(False, {"title": title, "status": "timeout"}, notes=("time ran out",))
    except PuzzleError as error:
        message = str(error)
    except Exception as error:
        if os.environ.get("WHYDOKU_DEBUG"):
            raise
        fault = f"{type(error).__name__}: {error} (WHYDOKU_DEBUG=1 shows where)"
        message = str(entry.refusal(f"a fault in whydoku or a plug-in, {fault}"))
    else:
        if isinstance(outcome.document, Document) and entry.place and not title:
            outcome = outcome._replace(document=outcome.document._replace(byline=entry.place))
        return outcome._replace(notes=(*entry.notes, *outcome.notes))
    return Outcome(False, {"title": title, "status": "error", "error": message}, notes=entry.notes)


def load_plugins(paths: list[str] | None) -> None:
    """Load the installed plug-ins and these files."""
    load_entry_points()
    for path in paths or ():
        load_plugin(path)


def _start_worker(plugins: list[str] | None, inherited: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if not inherited:
        load_plugins(plugins)


def _attempt_each(attempt: Callable[[Job, Entry], Outcome], tasks: list[tuple[Job, Entry]]) -> list[Outcome]:
    return [
        each._replace(document=shown(each.document)) if isinstance(each.document, Document) else each
        for each in starmap(attempt, tasks)
    ]


def _in_parallel(
    attempt: Callable[[Job, Entry], Outcome],
    tasks: Iterator[tuple[Job, Entry]],
    jobs: int,
    plugins: list[str] | None,
) -> Iterator[Outcome]:
    """Only a few shares are out at a time, so memory does not grow with the collection."""
    import multiprocessing
    from multiprocessing.pool import AsyncResult

    inherited = multiprocessing.get_start_method() == "fork"
    with multiprocessing.Pool(jobs, _start_worker, (plugins, inherited)) as pool:
        pending: deque[AsyncResult[list[Outcome]]] = deque()
        sent = 0
        # Shares start small, for a quick first result and a fair split of a short collection.
        while share := list(islice(tasks, min(1 + sent // (16 * jobs), _LARGEST_SHARE))):
            sent += len(share)
            pending.append(pool.apply_async(_attempt_each, (attempt, share)))
            if len(pending) > 4 * jobs:
                yield from pending.popleft().get()
        while pending:
            yield from pending.popleft().get()


class Batch:
    """The puzzles of one source."""

    def __init__(
        self, source: str, options: Options, plugins: list[str] | None, timeout: float | None
    ) -> None:
        load_plugins(plugins)
        self.source, self.options, self.plugins, self.timeout = source, options, plugins, timeout
        entries = read(source, options)
        head = list(islice(entries, 2))
        self.many = len(head) > 1
        self._entries = chain(head, entries)

    def outcomes(self, job: Job | Iterator[Job], jobs: int = 1, label: str = "") -> Iterator[Outcome]:
        """Each puzzle's outcome, under one job or one each. A label gives a collection a progress bar."""
        attempt = partial(_attempt, self.options, self.timeout)
        each = repeat(job) if callable(job) else job
        tasks = ((next(each), entry) for entry in self._entries)
        jobs = jobs or _cores()
        if self.many and jobs > 1:
            found = _in_parallel(attempt, tasks, jobs, self.plugins)
        else:
            found = starmap(attempt, tasks)
        return counting(found, label, self.count) if label and self.many else found

    def count(self) -> int | None:
        """How many there are, if the source can be read twice."""
        return sum(1 for _ in read(self.source, self.options)) if os.path.isfile(self.source) else None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def finish(outcomes: Iterable[Outcome], pages: Pages) -> None:
    """Print outcomes as they come, then exit with the worst one's status."""
    status = DONE
    try:
        for outcome in outcomes:
            for note in outcome.notes:
                complain(note, "note")
            if outcome.error:
                complain(outcome.error)
            if outcome.data is not None:
                pages.put(outcome.data)
            if outcome.document:
                pages.add(outcome.document)
            status = max(status, UNREADABLE if outcome.error else DONE if outcome.hoped_for else OTHERWISE)
            if outcome.last:
                break
    except KeyboardInterrupt:
        complain("interrupted", "note")
        status = max(status, OTHERWISE)
    pages.close()
    sys.exit(status)
