import ast
from pathlib import Path

import pytest

import whydoku

SOURCE = Path(whydoku.__file__).parent
LAYERS = ["grid", "deductions", "explain", "cli"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_run_one_way(layer):
    later = tuple(f"whydoku.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    found = [(path.name, name) for path in (SOURCE / layer).rglob("*.py") for name in imports(path)]
    assert found
    assert [entry for entry in found if entry[1].startswith(later)] == []


def test_no_technique_can_reach_a_puzzle_or_the_prover():
    families = [path for path in (SOURCE / "deductions").iterdir() if path.is_dir()]
    files = [
        file for path in families if path.name not in ("prover", "setting") for file in path.glob("*.py")
    ]
    barred = ("whydoku.grid.puzzle", "whydoku.deductions.prover", "pysat")
    assert {file.name for file in files for name in imports(file) if name.startswith(barred)} == {"cases.py"}


def test_every_public_name_can_be_imported():
    assert [getattr(whydoku, name).__name__ for name in whydoku.__all__] == whydoku.__all__


def test_load_takes_one_puzzle_and_load_all_takes_many():
    text = "\n".join(["1.3..4.22.4..3.1".ljust(81, ".")] * 2)
    assert len(list(whydoku.load_all(text))) == 2
    with pytest.raises(whydoku.PuzzleError, match="more than one puzzle"):
        whydoku.load(text)
