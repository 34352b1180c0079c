"""A name of a kind, a rule or a technique means one thing, whatever has been imported or plugged in."""

from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

from tests.processes import python
from whydoku import rules
from whydoku.deductions.engine.registry import families
from whydoku.grid.clue import Clue, Rule

THREADS = """
import sys, whydoku
from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-5)
names = ["sudoku", "killer-6x6", "assassins-6x6", "nurikabe-6x6", "xv-nurikabe-6x6"]
with ThreadPoolExecutor(5) as pool:
    together = list(pool.map(lambda name: whydoku.solve(name).to_dict(), names))
print(*(each["status"] for each in together), together == [whydoku.solve(name).to_dict() for name in names])
"""
DEFINITIONS = {
    "kind": """
class Mine(LineClue):
    kind, key, rule = "mine", "thermos", "Mine."
    def forms(self, setup): return ()
""",
    "rule": """
class Mine(Rule):
    name, text = "anti-king", "Mine."
""",
    "technique": """
@technique("x-wing", 3.0)
def mine(state):
    "Mine."
    return ()
""",
}
FOUND = {
    "kind": "rules.kind_under('thermos').rule",
    "rule": "rules.rule_named('anti-king').text",
    "technique": "registry.named('x-wing').why",
}


def plug_in(path, sort):
    path.write_text(f"from whydoku.plugin import *\n{DEFINITIONS[sort]}")
    return f"plugin.load_plugin({str(path)!r})"


def test_threads_solve_different_rulesets_from_a_cold_start():
    assert python("-c", THREADS).split() == ["solved"] * 5 + ["True"]


@pytest.mark.parametrize("sort", DEFINITIONS)
def test_a_plug_in_wins_over_a_built_in_and_clashes_with_another_plug_in(sort, tmp_path):
    program = f"""
from whydoku import PuzzleError, plugin, rules
from whydoku.deductions.engine import registry
{plug_in(tmp_path / "first.py", sort)}
rules.all_kinds(), rules.all_rules(), registry.all_techniques()
print({FOUND[sort]})
try:
    {plug_in(tmp_path / "second.py", sort)}
except PuzzleError as error:
    print(error)
"""
    found, refusal = python("-c", program).splitlines()
    assert found == "Mine."
    assert all(part in refusal for part in ("second.py", "already defined", "first.py"))


def test_no_two_built_in_techniques_share_a_name():
    ideas = list(dict.fromkeys(kind.idea for kind in rules.all_clue_classes() if kind.idea))
    names = Counter(entry.name for family in families() for entry in set(family.techniques(ideas)))
    assert names["x-wing"] == names["thermometer"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_each_built_in_kind_and_rule_is_in_the_file_named_for_it():
    for path in Path(rules.__file__).parent.glob("[a-z]*.py"):
        import_module(f"whydoku.rules.{path.stem}")

    def descendants(base):
        return [each for child in base.__subclasses__() for each in (child, *descendants(child))]

    homes = {
        (each.__module__, f"whydoku.rules.{name.replace('-', '_')}")
        for base, attribute in ((Clue, "key"), (Rule, "name"))
        for each in descendants(base)
        if each.__module__.startswith("whydoku.") and (name := vars(each).get(attribute))
    }
    assert len(homes) > 20
    assert [(home, wanted) for home, wanted in homes if home != wanted] == []
