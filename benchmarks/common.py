"""What the benchmarks share: the data, the extract's store, timing, and the table of figures."""

import argparse
import gzip
import json
import os
import platform
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

SHARED = Path(__file__).resolve().parents[2] / "shared"
DEVELOPMENT_SETS = (
    "triviaqa-dev",
    "triviaqa-extra",
    "freebaseqa",
    "webquestions-train",
    "nq-open-train",
    "simplequestions-train",
    "mintaka-dev",
    "wikiwebquestions-dev",
    "mquake-dev",
    "assistant-dev",
    "everyday-dev",
    "conversations-dev",
    "convquestions-dev",
)
ONEFACT = (sys.executable, "-m", "onefact")
EXTRACT_NOTE = "Measured on a patchwork extract that holds under 1% of Wikidata."

# A child starts with its parent's peak memory, so a small go-between starts the command and measures it.
_GO_BETWEEN = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def shared(name: str) -> Path:
    """A file of the shared data. Without it, the benchmark is skipped."""
    if not (SHARED / name).exists():
        print(f"Skipped: this benchmark needs ../shared/{name}.")
        sys.exit(0)
    return SHARED / name


def development_set(name: str) -> Path:
    if name not in DEVELOPMENT_SETS:
        sys.exit(f"{name!r} is not a development set. Choose from {', '.join(DEVELOPMENT_SETS)}.")
    return shared(f"questions/{name}.jsonl.gz")


def development_rows(name: str) -> list[dict[str, Any]]:
    return json_lines(development_set(name))


def json_lines(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def add_store_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--store",
        type=Path,
        default=os.environ.get("ONEFACT_TEST_STORE"),
        help="the extract's store, if already built (default: $ONEFACT_TEST_STORE, else build one)",
    )


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="onefact-benchmark-") as folder:
        yield Path(folder)


@contextmanager
def extract_store(ready: Path | None) -> Iterator[Path]:
    """The store that `--store` named, or else a temporary one built from the extract."""
    if ready:
        yield ready
        return
    from onefact.sources.store import build_store

    dump, prominence = shared("wikidata/extract.json.gz"), shared("wikidata/sitelinks.csv.gz")
    with scratch() as folder:
        print("Building the extract's store.", file=sys.stderr)
        build_store(dump, folder / "extract.db", prominence=prominence, jobs=os.cpu_count() or 1)
        yield folder / "extract.db"


@dataclass
class Cost:
    wall: float = 0.0
    cpu: float = 0.0
    megabytes: float = 0.0
    """The peak memory of the largest process; only `run_process` measures it."""

    def __str__(self) -> str:
        return f"{self.wall:.2f} s ({self.cpu:.2f} s CPU)"


@contextmanager
def timed() -> Iterator[Cost]:
    """Fills in the wall time, and the CPU time of this process and its finished children."""

    def cpu() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    cost, wall_before, cpu_before = Cost(), time.perf_counter(), cpu()
    yield cost
    cost.wall, cost.cpu = time.perf_counter() - wall_before, cpu() - cpu_before


def run_process(*command: object) -> Cost:
    """Run a command to its end, dropping its stdout. A failure ends the benchmark."""
    # An installed package has its bytecode, so compiling is no part of what users wait for.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    measured = [sys.executable, "-S", "-c", _GO_BETWEEN, *map(str, command)]
    done = subprocess.run(measured, capture_output=True, text=True, env=environment)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} exited with {done.returncode}:\n{done.stderr}")
    wall, cpu, peak = map(float, done.stdout.split())
    return Cost(wall, cpu, peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def hardware() -> str:
    cpu_info = Path("/proc/cpuinfo")
    lines = cpu_info.read_text().splitlines() if cpu_info.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    model = next(models, platform.machine())
    return f"{model}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*header, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    print(f"\n{title}\n{hardware()}\n")
    Console(width=200).print(table)
