"""A plug-in cannot be unloaded, nor an import undone, so tests of those run in a process of their own."""

import os
import subprocess
import sys
from pathlib import Path


def python(*arguments):
    """What Python prints when given these arguments. It must succeed."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout
