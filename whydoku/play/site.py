"""The board as a static site, whose engine runs in a web worker under Pyodide."""

from __future__ import annotations

import io
import json
import shutil
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from whydoku import formats
from whydoku.grid.errors import PuzzleError
from whydoku.play.desk import Desk, opening
from whydoku.play.inside import PLUGINS, SETTING, packed
from whydoku.play.scenes import Json
from whydoku.play.server import page_files
from whydoku.render.files import replace_file

PYODIDE, HIGHS = "314.0.8", "1.15.4"
"""The versions that the tests run, as package.json has them."""
COMPILED = {"python-sat": "python_sat-*wasm32.whl", "numpy": "numpy-*wasm32.whl", "six": "six-*.whl"}
"""What the runtime supplies, by its name there and its wheel in a local copy."""
CARRIED = ("networkx", "beautifulsoup4", "soupsieve", "typing-extensions")
"""The pure-Python libraries that the engine and its readers import."""
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
_CDN = {
    "runtime": f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/",
    "highs": f"https://cdn.jsdelivr.net/npm/highs@{HIGHS}/build/highs.mjs",
}


def write_site(desk: Desk, folder: Path, plugins: Sequence[str] = (), runtime: Path | None = None) -> None:
    """Write the site. With `runtime`, a folder that `make runtime` has filled, it needs no other host."""
    if (
        folder.exists()
        and not (folder / "site.json").exists()
        and (folder.is_file() or any(folder.iterdir()))
    ):
        raise PuzzleError(f"{folder}: cannot be written: it is neither an empty folder nor an earlier site")
    local = _runtime_files(runtime) if runtime else []
    site: Json = dict(_CDN)
    if runtime:
        wheels = {
            name: f"runtime/{path.name}"
            for name, glob in COMPILED.items()
            for path in local
            if path.match(glob)
        }
        site = {"runtime": "runtime/", "highs": "runtime/highs.mjs", "packages": wheels}
    # These come ready made, so that the grid is there to play on while the engine starts.
    site["examples"] = desk.examples()
    if desk.served:
        site["opening"] = opening(desk.served)
    files = {"site.json": json.dumps(site).encode(), "engine.zip": _engine(desk, plugins)}
    files |= {name: path.read_bytes() for name, path in page_files().items()}
    (folder / "runtime" if local else folder).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        replace_file(folder / name, content)
    for path in local:
        if not path.parent.samefile(folder / "runtime"):
            shutil.copyfile(path, folder / "runtime" / path.name)


def _runtime_files(runtime: Path) -> list[Path]:
    found = {
        name: sorted(runtime.glob(name))
        for name in (*_RUNTIME, "highs.mjs", "highs.wasm", *COMPILED.values())
    }
    if missing := [name for name, paths in found.items() if not paths]:
        raise PuzzleError(f"--runtime {runtime}: it has no {missing[0]}; `make runtime` fills such a folder")
    return [paths[-1] for paths in found.values()]


def _engine(desk: Desk, plugins: Sequence[str]) -> bytes:
    contents = {name: path.read_bytes() for name, path in _sources(plugins)} | {
        SETTING: packed(desk).encode()
    }
    archive = io.BytesIO()
    with ZipFile(archive, "w") as zipped:
        for name, content in sorted(contents.items()):
            zipped.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # undated, so that a site is reproducible
    return archive.getvalue()


def _sources(plugins: Sequence[str]) -> Iterator[tuple[str, Path]]:
    package = Path(__file__).parents[1]
    for path in package.rglob("*"):
        if path.is_file() and not {"__pycache__", "page"} & set(path.relative_to(package).parts):
            yield path.relative_to(package.parent).as_posix(), path
    yield from ((f"whydoku/examples/{path.name}", path) for path in formats.examples().values())
    yield from ((f"{PLUGINS}/{number:03}.py", Path(path)) for number, path in enumerate(plugins))
    for name in CARRIED:
        for file in distribution(name).files or ():
            wanted = file.suffix == ".py" or file.name.startswith("LICENSE")
            if wanted and not {"tests", ".."} & set(file.parts):
                yield file.as_posix(), Path(file.locate())
