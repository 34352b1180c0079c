import ast
import shutil
from pathlib import Path

import pytest

import whydoku
from tests.processes import python

SOURCE = Path(whydoku.__file__).parent
ORDER = """grid rules formats prover deductions.support deductions.engine deductions.techniques
deductions.rulesets setting explain render play _api plugin cli""".split()  # noqa: SIM905
TECHNIQUES = "basics classic chains clues sums counting connectivity fog".split()  # noqa: SIM905


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def rank(module, order):
    return next((at for at, name in enumerate(order) if f"{module}.".startswith(f"whydoku.{name}.")), None)


@pytest.mark.parametrize("order", [ORDER, [f"deductions.techniques.{name}" for name in TECHNIQUES]])
def test_a_package_imports_only_those_before_it(order):
    edges = {
        (module, name)
        for path in SOURCE.rglob("*.py")
        for module in [".".join(path.relative_to(SOURCE.parent).with_suffix("").parts)]
        for name in imports(path)
        if None not in (rank(module, order), rank(name, order))
    }
    assert edges
    assert {(module, name) for module, name in edges if rank(name, order) > rank(module, order)} == set()


def test_every_package_has_a_place_in_the_order():
    packages = {path.parent.relative_to(SOURCE).parts[:1] for path in SOURCE.rglob("__init__.py")} - {()}
    assert {name for (name,) in packages} <= {name.split(".")[0] for name in ORDER}


def test_no_technique_can_reach_a_puzzle_or_the_prover():
    barred = ("whydoku.grid.puzzle", "whydoku.prover", "pysat")
    files = (SOURCE / "deductions").rglob("*.py")
    reaching = {file.name for file in files for name in imports(file) if name.startswith(barred)}
    assert reaching == {"course.py", "cases.py"}


def test_every_public_name_can_be_imported():
    assert all(callable(getattr(whydoku, name)) for name in whydoku.__all__)


def test_load_takes_one_puzzle_and_load_all_takes_many():
    text = "\n".join(["1.3..4.22.4..3.1".ljust(81, ".")] * 2)
    assert len(list(whydoku.load_all(text))) == 2
    with pytest.raises(whydoku.PuzzleError, match="more than one puzzle"):
        whydoku.load(text)


def test_a_kind_goes_with_its_file_and_takes_nothing_else(tmp_path):
    shutil.copytree(SOURCE, tmp_path / "whydoku", ignore=shutil.ignore_patterns("whispers.*"))
    program = f"""
import importlib, pkgutil, sys
sys.path.insert(0, {str(tmp_path)!r})
import whydoku
for module in pkgutil.walk_packages(whydoku.__path__, "whydoku."):
    importlib.import_module(module.name)
print(whydoku.solve({{"givens": "1...\\n.4..\\n..4.\\n.3.1", "thermos": ["r1c1 r1c2 r1c3"]}}).status)
try:
    whydoku.load({{"size": 4, "whispers": ["r1c1 r1c2"]}})
except whydoku.PuzzleError as error:
    print(error)
"""
    assert python("-c", program).startswith("solved\nunknown key 'whispers'")
