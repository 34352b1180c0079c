import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from whydoku.deductions.engine.plugins import load_plugin
from whydoku.grid.errors import PuzzleError

ROOT = Path(__file__).parents[3]
PLUGINS = ROOT / "examples" / "plugins"


def test_an_installed_package_adds_its_technique_by_an_entry_point(tmp_path):
    def solve():
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, tmp_path)))}
        command = [sys.executable, "-m", "whydoku", "solve", "sudoku", "--without", "low-digit-count"]
        return subprocess.run(command, env=environment, capture_output=True).returncode

    shutil.copy(PLUGINS / "low_digits.py", tmp_path)
    assert solve() == 2
    (record := tmp_path / "lows-1.0.dist-info").mkdir()
    (record / "METADATA").write_text("Name: lows\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[whydoku.plugins]\nlows = low_digits\n")
    assert solve() == 0


def test_a_plug_in_that_fails_is_named_with_its_line(tmp_path):
    (tmp_path / "faulty.py").write_text("fine = 1\nfine / 0\n")
    with pytest.raises(PuzzleError, match=r"faulty\.py line 2: ZeroDivisionError"):
        load_plugin(tmp_path / "faulty.py")
