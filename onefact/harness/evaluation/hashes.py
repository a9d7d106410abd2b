"""The hashes of everything that can change a figure, and the one-line signature made from them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from platform import python_version
from typing import Protocol
from urllib.parse import urlsplit

from onefact.harness.digests import digest, file_digests
from onefact.support.data import data_beside

_PACKAGE = Path(__file__).resolve().parents[2]
# Everything else counts, so that a new file or folder is covered without being listed.
_CANNOT_ANSWER = {"cli", "harness", "integrations", "__main__.py"}
_CANNOT_SCORE = {"audit", "report"}
_RANKER = "reader/learned/"
RANKING_POLICY = "likely"
_DEPENDENCIES = ("onefact", "rapidfuzz", "msgspec", "datasets", "pyarrow", "text2num", "onnxruntime")
_SIGNATURE_DIGITS = 8


class Settings(Protocol):
    """What figures and a signature need of a setup or a seal."""

    @property
    def core(self) -> object: ...

    @property
    def scorer(self) -> str: ...
    @property
    def rule(self) -> str: ...
    @property
    def min_confidence(self) -> float | None: ...
    @property
    def exact(self) -> bool: ...
    @property
    def dont_know(self) -> bool: ...


def reader_files() -> dict[str, str]:
    return file_digests(_PACKAGE, [path for path in _PACKAGE.iterdir() if path.name not in _CANNOT_ANSWER])


def model_hashes(reader: Mapping[str, str]) -> dict[str, str]:
    """Of the trained model among the reader's files, and of the only encoder that the reader accepts."""
    ranker = {
        name: own for name, own in reader.items() if name.startswith(_RANKER) and not name.endswith(".py")
    }
    encoder = data_beside(str(_PACKAGE / _RANKER / "encoder.py"), "encoder.toml")["files"]
    return {"ranker": digest(ranker), "encoder": digest(encoder)}


def harness_files() -> dict[str, str]:
    parts = [path for path in (_PACKAGE / "harness").iterdir() if path.name not in _CANNOT_SCORE]
    return file_digests(_PACKAGE, parts)


def versions() -> dict[str, str]:
    found = {"python": python_version()}
    for name in _DEPENDENCIES:
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


def public_address(endpoint: str) -> str:
    """An endpoint's address without the password or token that it may carry."""
    parts = urlsplit(endpoint)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def signature(
    hashes: Mapping[str, str], settings: Settings, version: str | None, entrant: str, standing: Sequence[str]
) -> str:
    """Names all that one system's figures depend on, as `key:value` between bars."""
    scorer, rule, threshold = settings.scorer, settings.rule, settings.min_confidence
    short = {name: value[:_SIGNATURE_DIGITS] for name, value in hashes.items()}
    fields = [f"onefact:{version or 'unknown'}"]
    if system := short.get(f"system {entrant}"):
        fields.append(f"system:{entrant}@{system}")
    else:
        fields += [f"policy:{entrant}", f"reader:{short['reader']}", f"allowlist:{short['allowlist']}"]
        fields += [f"ranker:{short['ranker']}"] if entrant == RANKING_POLICY and "ranker" in short else []
    fields += [f"{name}:{short[name]}" for name in ("core", "store", "starter", "endpoint") if name in short]
    fields.append(f"scorer:{scorer}@{short['scorer']}")
    fields.append(f"rule:{rule}@{short['rule']}" if "rule" in short else f"rule:{rule}")
    fields += [f"questions:{short['questions']}", *["exact"] * settings.exact]
    fields += [] if threshold is None else [f"min_confidence:{float(threshold)}"]
    return "|".join([*fields, *["dont_know"] * settings.dont_know, *standing])
