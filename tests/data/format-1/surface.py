"""Print everything that a program may lean on, one line a thing. surface.txt is what release 1 printed."""

import inspect
import io
import json
from contextlib import redirect_stdout

from typer.main import get_command

import whydoku
import whydoku.plugin
from whydoku.cli import app


def arguments(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        yield f"{name}({parameter.name})"
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"{name}({parameter.name}) is argument {place}"
        if parameter.default is not parameter.empty:
            yield f"{name}({parameter.name}) is optional"


def keys(name, data):
    for item in data if isinstance(data, list) else ():
        yield from keys(name, item)
    for key, item in data.items() if isinstance(data, dict) else ():
        yield f"{name}.{key}"
        if key != "techniques":
            yield from keys(f"{name}.{key}", item)


def printed(*words):
    with redirect_stdout(io.StringIO()) as output:
        app([*words, "--json"], standalone_mode=False)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def surface():
    for name in whydoku.__all__:
        yield f"whydoku.{name}"
        if name.islower() or name == "Position":
            yield from arguments(name, getattr(whydoku, name))
    for name in whydoku.plugin.__all__:
        yield f"whydoku.plugin.{name}"
        if name not in ("Cell", "Form", "PuzzleError", "Reader", "Setup", "Shape", "State"):
            yield from arguments(f"plugin.{name}", getattr(whydoku.plugin, name))

    walkthrough = whydoku.solve("assassins-6x6")
    results = [walkthrough, walkthrough.steps[0], whydoku.hint("assassins-6x6", all=True)]
    results += [whydoku.grade("killer-6x6"), whydoku.check("assassins-6x6"), whydoku.audit("nurikabe-6x6")]
    results += [whydoku.solve("nurikabe-6x6"), whydoku.check("nurikabe-6x6"), whydoku.Position("sudoku")]
    for result in results:
        name = next(name for name in whydoku.__all__ if getattr(whydoku, name) is type(result))
        yield from (f"{name}.{member}" for member in dir(result) if member[0] != "_")
        yield from keys(f"json {name}", result.to_dict() if name != "Position" else {})

    for name, command in get_command(app).commands.items():
        for parameter in command.params:
            yield from (f"command {name} {flag}" for flag in parameter.opts if flag[0] == "-")
        yield f"command {name}"
    yield from keys("json techniques", techniques := printed("techniques"))
    yield from keys("json examples", examples := printed("examples"))
    yield from (f"technique {row['name']} in {row['family']}" for row in techniques)
    yield from (f"example {row['name']}" for row in examples)


print("\n".join(sorted(set(surface()))))
