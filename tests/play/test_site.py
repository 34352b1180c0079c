import json
import re
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

import whydoku
from whydoku.play import site
from whydoku.play.desk import Desk

PACKAGE = Path(whydoku.__file__).parent
NOT_IN_A_BROWSER = {"jinja2", "markupsafe", "reportlab", "rich", "tomlkit", "typer"}
FROM_THE_RUNTIME = {"highspy", "numpy", "pyodide", "pysat"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    written = tmp_path_factory.mktemp("site")
    site.write_site(Desk(whydoku.load("killer-6x6")), written)
    return written


def test_the_site_has_every_library_that_the_engine_imports(folder):
    source = "\n".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    imports = re.findall(r"(?m)^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )", source)
    needed = {one or other for one, other in imports} - sys.stdlib_module_names
    assert "networkx" in needed
    with ZipFile(folder / "engine.zip") as engine:
        carried = {name.split("/")[0].removesuffix(".py") for name in engine.namelist()}
    assert needed - carried - FROM_THE_RUNTIME - NOT_IN_A_BROWSER == set()


def test_by_default_the_runtime_is_the_cdns_copy_of_the_tested_one(folder):
    tested = json.loads((PACKAGE.parent / "package.json").read_text())["devDependencies"]
    setting = json.loads((folder / "site.json").read_text())
    assert f"/v{tested['pyodide']}/" in setting["runtime"]
    assert f"@{tested['highs']}/" in setting["highs"]
    assert (folder / "index.html").is_file()


def test_somebody_elses_folder_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(whydoku.PuzzleError, match="neither an empty folder nor an earlier site"):
        site.write_site(Desk(), tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_runtime_that_lacks_a_file_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(whydoku.PuzzleError, match=r"no pyodide\.mjs"):
        site.write_site(Desk(), tmp_path / "site", runtime=tmp_path)
    assert not (tmp_path / "site").exists()
