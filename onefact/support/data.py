"""The TOML files that ship inside the package."""

from pathlib import Path
from typing import Any

import tomli


def data_beside(module_file: str, name: str) -> dict[str, Any]:
    return tomli.loads(Path(module_file).with_name(name).read_text(encoding="utf-8"))
