"""Loads a user's `module:callable`, and hashes its source."""

import ast
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any

from onefact.harness.digests import file_digests
from onefact.support.errors import InputError

_INSTALL_FOLDERS = ("site-packages", "dist-packages")


@contextmanager
def user_failures(kind: type[Exception], who: str, cure: str = "", secret: str = "") -> Iterator[None]:
    """A user's code may raise anything, and even its `sys.exit(0)` means that the work did not finish."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        cause = str(error).replace(secret, "…") if secret else error
        raise kind(f"{who} raised {type(error).__name__}: {cause}.{cure}") from error


def load_callable(name: str) -> tuple[Callable[..., Any], dict[str, str]]:
    """The callable, and the digest of each of its source files. The current folder is searched too."""
    module_name, _, attribute = name.partition(":")
    if not module_name or not attribute:
        raise InputError(f"{name!r} is not of the form module:callable. For example: my_system:answer")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    cure = " Run from the folder that holds the module, or put that on PYTHONPATH."
    with user_failures(InputError, f"Cannot load {name}: it", cure):
        module = import_module(module_name)
        function: Any = reduce(getattr, attribute.split("."), module)
    if not callable(function):
        raise InputError(f"{name} cannot be called. Name a function.")
    if not (file := getattr(module, "__file__", None)):
        raise InputError(f"{module_name} has no source file to hash. Wrap {name} in a module of your own.")
    return function, _source_digests(module_name, Path(file))


def _source_digests(module_name: str, file: Path) -> dict[str, str]:
    """Covers the module's whole package, and the modules and packages beside that which it imports."""
    root = file.parents[module_name.count(".") + (file.stem == "__init__")]
    pending = [_unit(root, module_name) or file]
    found = set(pending)
    while pending and root.name not in _INSTALL_FOLDERS:
        unit = pending.pop()
        for source in unit.rglob("*.py") if unit.is_dir() else [unit]:
            imported = {path for name in _imports(source) if (path := _unit(root, name))}
            pending += imported - found
            found |= imported
    return file_digests(root, found)


def _unit(root: Path, module_name: str) -> Path | None:
    """The outermost package under `root` that holds the module, or else the module's file."""
    path = root
    for part in module_name.split("."):
        path /= part
        if (path / "__init__.py").is_file():
            return path
    file = path.with_name(f"{path.name}.py")
    return file if file.is_file() else None


def _imports(source: Path) -> Iterator[str]:
    try:
        tree = ast.parse(source.read_bytes())
    except (SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
