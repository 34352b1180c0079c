"""A file for each kind of clue and each rule, named for its key or its name: `whispers`, `anti_knight`.

So a puzzle imports only the files that it names. A plug-in's name wins over a built-in's.
"""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module

from whydoku.grid.clue import PLUGGED_KINDS, PLUGGED_RULES, Clue, Rule


@cache
def _files() -> list[str]:
    names = os.listdir(os.path.dirname(__file__))
    return sorted(name[:-3] for name in names if name.endswith(".py") and not name.startswith("_"))


@cache
def _defined_in(file: str) -> tuple[list[type[Clue]], list[Rule]]:
    module = import_module(f"{__name__}.{file}")
    own = [each for each in vars(module).values() if isinstance(each, type)]
    own = [each for each in own if each.__module__ == module.__name__]
    clues = [each for each in own if issubclass(each, Clue)]
    return clues, [each() for each in own if issubclass(each, Rule) and "name" in vars(each)]


def _named_for(name: str) -> tuple[list[type[Clue]], list[Rule]]:
    file = name.replace("-", "_")
    return _defined_in(file) if file in _files() else ([], [])


def kind_under(key: str) -> type[Clue] | None:
    """The kind of clue that a puzzle file lists under a key."""
    built_in = (kind for kind in _named_for(key)[0] if vars(kind).get("key") == key)
    return PLUGGED_KINDS.table.get(key) or next(built_in, None)


def rule_named(name: str) -> Rule | None:
    """The rule of this name."""
    return PLUGGED_RULES.table.get(name) or next((r for r in _named_for(name)[1] if r.name == name), None)


def all_kinds() -> dict[str, type[Clue]]:
    """Every kind that a file can list, by key."""
    return {key: kind for key in (*_files(), *PLUGGED_KINDS.table) if (kind := kind_under(key))}


def all_rules() -> dict[str, Rule]:
    """Every rule, by name."""
    built_in = {rule.name: rule for file in _files() for rule in _defined_in(file)[1]}
    return built_in | dict(PLUGGED_RULES.table)


def all_clue_classes() -> list[type[Clue]]:
    """The kinds, and the undrawn clues that rules add."""
    return [*(each for file in _files() for each in _defined_in(file)[0]), *PLUGGED_KINDS.table.values()]
