"""The manual's examples run, its links lead somewhere, and its reference is whole."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

import whydoku
from whydoku.cli.commands import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(*languages):
    found = []
    for page in PAGES:
        fenced = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"))
        texts = [text for language, text in fenced if language in languages]
        found += [pytest.param(text, id=f"{page.stem}-{number}") for number, text in enumerate(texts, 1)]
    return found


@pytest.fixture
def run(tmp_path):
    """Run something in a process of its own, since examples load plug-ins and write files."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")

    def run(command):
        setting = (
            f'export PYTHONPATH={shlex.quote(str(ROOT))}; python() {{ {shlex.quote(sys.executable)} "$@"; }}'
        )
        script = f'{setting}; whydoku() {{ python -m whydoku "$@"; }}; {command}'
        return subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("text", blocks("python"))
def test_a_python_example_runs(run, tmp_path, text):
    (tmp_path / "example.py").write_text(text, encoding="utf-8")
    done = run("python example.py")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    "text", [block for block in blocks("sh", "console") if "whydoku " in block.values[0]]
)
def test_a_command_in_the_manual_runs(run, text):
    for line in text.replace("\\\n", " ").splitlines():
        if (command := line.removeprefix("$ ")).startswith("whydoku "):
            done = run(command)
            assert done.returncode in (0, 1), f"{command}: {done.stderr}"
            assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    "text", [block for block in blocks("toml") if re.search(r"(?m)^(size|givens|islands) =", block.values[0])]
)
def test_a_puzzle_in_the_manual_loads(text):
    assert whydoku.load(text).setup.grid.cells


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_a_page_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_every_command_and_flag_is_listed():
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`([\w-]+)", page))
    for name, command in get_command(app).commands.items():
        assert name in named
        for flag in (each for each in command.params if each.param_type_name == "option"):
            assert named & set(flag.opts), f"{name} {flag.opts}"


def test_every_kind_and_rule_is_listed():
    pages = "".join((ROOT / "docs" / name).read_text("utf-8") for name in ("clues.md", "file-format.md"))
    named = set(re.findall(r"`(\w+)`", pages.replace("-", "_")))
    assert {file.stem for file in (ROOT / "whydoku" / "rules").glob("[a-z]*.py")} - named == set()
