"""The TOML files that ship inside the package."""

import tomllib
from pathlib import Path
from typing import Any


def data_beside(module_file: str, name: str) -> dict[str, Any]:
    return tomllib.loads(Path(module_file).with_name(name).read_text(encoding="utf-8"))
