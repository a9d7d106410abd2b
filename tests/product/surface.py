"""Lists all that is public, one thing a line. To pin an addition:

python -m tests.product.surface > tests/product/public.txt
"""

import enum
import inspect
from functools import cache
from importlib import import_module

import typer.main

from onefact.cli.app import build_app

PACKAGES = (
    "onefact",
    "onefact.harness",
    "onefact.harness.audit",
    "onefact.integrations.langchain",
    "onefact.integrations.mcp",
)
INTERNAL_METHODS = ("open_source", "with_columns")


@cache
def commands():
    """The options of each command and group, by its full name."""

    def walk(name, command):
        options = [p for p in command.params if p.param_type_name == "option"]
        yield name, {spelling for option in options for spelling in (*option.opts, *option.secondary_opts)}
        for child_name, child in getattr(command, "commands", {}).items():
            yield from walk(f"{name} {child_name}", child)

    return dict(walk("onefact", typer.main.get_command(build_app())))


def parameters(function):
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in signature.parameters.values()
        if p.name != "self"
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=")


def describe(name, thing):
    if isinstance(thing, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value}" for member in thing)
    elif inspect.isclass(thing) and issubclass(thing, Exception):
        yield f"{name}: {', '.join(base.__name__ for base in thing.__bases__)}"
    else:
        yield f"{name}{parameters(thing)}"
        if inspect.isclass(thing):
            for member, method in inspect.getmembers(thing, inspect.isroutine):
                if not member.startswith("_") and member not in INTERNAL_METHODS:
                    yield f"{name}.{member}{parameters(method)}"


def public_lines():
    for package in map(import_module, PACKAGES):
        for name in sorted(package.__all__):
            yield from describe(f"{package.__name__}.{name}", getattr(package, name))
    for name, options in commands().items():
        yield " ".join(["$", name, *sorted(options)])


if __name__ == "__main__":
    print(*public_lines(), sep="\n")
