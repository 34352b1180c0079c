import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import whydoku
from whydoku import plugin

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples" / "plugins"

# A plug-in cannot be unloaded, so each runs in a process of its own.
SOLVE = """
import json, sys, whydoku, whydoku.plugin
whydoku.plugin.load_plugin(sys.argv[1] + ".py")
puzzle = whydoku.load(sys.argv[1] + ".toml")
statuses = [whydoku.audit(puzzle).status, whydoku.check(puzzle).status]
print(json.dumps([whydoku.solve(puzzle).to_dict(), *statuses]))
"""


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("name", "sign"), [("zipper", "zipper r"), ("doublers", "=doubled"), ("low_digits", "low-digit-count")]
)
def test_an_example_solves_its_puzzle_and_passes_the_audit(name, sign):
    walkthrough, audit, check = json.loads(python("-c", SOLVE, str(EXAMPLES / name)))
    assert (walkthrough["status"], audit, check) == ("solved", "proved", "unique")
    assert sign in json.dumps(walkthrough["steps"])


def test_the_examples_use_only_the_public_api():
    trees = [ast.parse(path.read_text()) for path in EXAMPLES.glob("*.py")]
    ours = [n for tree in trees for n in ast.walk(tree) if "whydoku" in (getattr(n, "module", "") or "")]
    assert {node.module for node in ours} == {"whydoku.plugin"}
    assert {alias.name for node in ours for alias in node.names} <= set(plugin.__all__)


def test_the_clue_in_the_manual_runs():
    code, *_ = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "plugins.md").read_text(), re.DOTALL)
    python("-c", code)


def test_a_puzzle_file_does_not_load_its_plug_in(tmp_path):
    for name in ("zipper.py", "zipper.toml"):
        (tmp_path / name).write_text((EXAMPLES / name).read_text().replace("zippers", "zigzags"))
    with pytest.raises(whydoku.PuzzleError, match="zigzags"):
        whydoku.load(tmp_path / "zipper.toml")


def test_a_plug_in_that_fails_is_named_with_its_line(tmp_path):
    (tmp_path / "bad.py").write_text("import math\nmath.nothing\n")
    with pytest.raises(whydoku.PuzzleError, match=r"bad\.py line 2: AttributeError"):
        plugin.load_plugin(tmp_path / "bad.py")
