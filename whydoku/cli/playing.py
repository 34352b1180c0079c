"""The `play` command."""

from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from whydoku.cli import options as o
from whydoku.cli.output import complain
from whydoku.formats import Options, read
from whydoku.grid.errors import PuzzleError
from whydoku.grid.puzzle import Puzzle
from whydoku.prover.intake import admit


def play(
    reading: Options,
    puzzle: Annotated[
        str | None, Argument(metavar="[PUZZLE]", help="As for `solve`. Leave out to choose on the page.")
    ] = None,
    port: Annotated[
        int | None, Option(min=0, max=65535, help="By default 8765, or else any that is free.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FOLDER", help="Write a static site instead.")
    ] = None,
    runtime: Annotated[
        Path | None, Option(metavar="FOLDER", help="Copy this runtime into the site, in place of a CDN's.")
    ] = None,
    plugin: o.Plugins = None,
    only: o.Only = None,
    without: o.Without = None,
    assume_unique: o.AssumeUnique = False,
) -> None:
    """Play in the browser, with a hint button."""
    import webbrowser
    from threading import Thread

    from whydoku.play.desk import Desk
    from whydoku.play.server import listen
    from whydoku.play.site import write_site

    if runtime and not output:
        raise PuzzleError("--runtime is for a static site: give -o FOLDER too")
    o.load_plugins(plugin)
    desk = Desk(None if puzzle is None else _first(puzzle, reading), o.choice(only, without, assume_unique))
    if output:
        write_site(desk, output, plugin or (), runtime)
        print(output / "index.html")
        complain("put the folder on any web server; a browser will not run it from a file", "note")
        return
    with listen(desk, port) as server, suppress(KeyboardInterrupt):
        print(f"{server.address}\nCtrl-C stops the board. The browser keeps your progress.", flush=True)
        if not no_browser:  # some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()


def _first(source: str, reading: Options) -> Puzzle:
    entry, *others = islice(read(source, reading), 2)
    for note in (*entry.notes, *(["this holds several puzzles; the first is played"] if others else [])):
        complain(note, "note")
    return admit(entry, reading)
