"""The public interface as lines of text, one for each thing that a program can rely on.

Run this file to write the lines anew, after adding to the interface.
"""

import enum
import inspect
import typing
from functools import cached_property
from pathlib import Path

import gridwright
from gridwright.cli.main import app

HERE = Path(__file__).parent
HOOKS = "_repr_png_", "__getitem__", "__iter__", "__contains__", "__len__", "__str__"


def commands(command=None, path=()):
    """Each command and group, with the words that call it."""
    command = command or app
    yield path, command
    for name, inner in sorted(getattr(command, "commands", {}).items()):
        yield from commands(inner, (*path, name))


def command_lines():
    for path, command in commands():
        name = " ".join(["gridwright", *path])
        arguments = [x for x in command.params if x.param_type_name == "argument"]
        yield " ".join([name, *(x.metavar for x in arguments)])
        for option in command.params:
            if option in arguments:
                continue
            choices = "|".join(getattr(option.type, "choices", ()))
            value = "" if option.is_flag else f" {choices or option.metavar}"
            default = (
                ""
                if option.default in (None, False, "") or option.is_flag
                else f" = {option.default}"
            )
            for flag in (*option.opts, *option.secondary_opts):
                yield f"{name} {flag}{value}{'...' * option.multiple}{default}"


def library_lines():
    """The exported names, and the classes that can be reached from them."""
    waiting, seen = [getattr(gridwright, name) for name in gridwright.__all__], set()
    for thing in waiting:
        if thing in seen:
            continue
        seen.add(thing)
        name = thing.__name__
        if not inspect.isclass(thing):
            yield from _call_lines(name, thing)
            waiting += _classes_in(typing.get_type_hints(thing).get("return"))
            continue
        yield f"class {name}" + " (not exported)" * (name not in gridwright.__all__)
        if issubclass(thing, enum.Enum):
            yield from (f"{name}.{member.name} = {member.value}" for member in thing)
            continue
        if name in gridwright.__all__:
            yield from _call_lines(name, thing)
        for field, hint in typing.get_type_hints(thing).items():
            yield f"{name}.{field}"
            waiting += _classes_in(hint)
        for member_name, member in _members(thing):
            if isinstance(member, property | cached_property):
                function = getattr(member, "fget", None) or member.func
                yield f"{name}.{member_name}"
            else:
                function = getattr(thing, member_name)
                yield from _call_lines(f"{name}.{member_name}", function)
            waiting += _classes_in(typing.get_type_hints(function).get("return"))


def _members(kind):
    for name, member in vars(kind).items():
        is_code = isinstance(member, property | cached_property | classmethod | staticmethod)
        if (is_code or inspect.isfunction(member)) and (name[0] != "_" or name in HOOKS):
            yield name, member


def _call_lines(name, function):
    yield f"{name}()"
    parameters = [x for x in inspect.signature(function).parameters.values() if x.name != "self"]
    for place, parameter in enumerate(parameters, 1):
        where = {parameter.KEYWORD_ONLY: "keyword", parameter.VAR_POSITIONAL: "any number"}
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        yield f"{name}({where.get(parameter.kind, place)}: {parameter.name}{default})"


def _classes_in(hint):
    is_ours = inspect.isclass(hint) and hint.__module__.startswith("gridwright.")
    return [hint] * is_ours + [x for inner in typing.get_args(hint) for x in _classes_in(inner)]


DESCRIPTIONS = {"commands.txt": command_lines, "library.txt": library_lines}

if __name__ == "__main__":
    for file, lines in DESCRIPTIONS.items():
        (HERE / file).write_text("".join(f"{line}\n" for line in lines()), "utf-8")
