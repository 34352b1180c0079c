"""Loading plug-ins. Importing one registers its clue kinds, rules and techniques."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader

from whydoku.grid.errors import PuzzleError

GROUP = "whydoku.plugins"

_loaded: set[str] = set()


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Run a plug-in's file, once. It is code, so load only files that you trust."""
    file = os.path.realpath(path)
    if file in _loaded:
        return
    if not os.path.isfile(file):
        raise PuzzleError(f"plug-in {path}: there is no such file")
    name = f"whydoku_plugin_{len(_loaded)}"
    loader = SourceFileLoader(name, file)
    spec = spec_from_loader(name, loader)
    assert spec is not None
    sys.modules[name] = module = module_from_spec(spec)
    try:
        loader.exec_module(module)
    except Exception as error:
        from traceback import extract_tb

        del sys.modules[name]
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == file]
        where = f" line {lines[-1]}" if lines else ""
        raise PuzzleError(f"plug-in {path}{where}: {type(error).__name__}: {error}") from error
    _loaded.add(file)


def _may_be_declared() -> bool:
    """A quick look for the group's name, since importlib.metadata alone takes longer to import
    than a hint."""
    for folder in sys.path:
        if os.path.isfile(folder):
            return True
        with suppress(OSError):
            for name in os.listdir(folder or "."):
                if name.endswith((".dist-info", ".egg-info")):
                    with (
                        suppress(OSError),
                        open(os.path.join(folder, name, "entry_points.txt"), "rb") as file,
                    ):
                        if GROUP.encode() in file.read():
                            return True
    return False


@cache
def load_entry_points() -> None:
    """Import the plug-ins that installed packages declare in the group `whydoku.plugins`."""
    if not _may_be_declared():
        return
    from importlib.metadata import entry_points

    for entry in entry_points(group=GROUP):
        try:
            entry.load()
        except Exception as error:
            raise PuzzleError(
                f"plug-in {entry.name} ({entry.value}): {type(error).__name__}: {error}"
            ) from error
