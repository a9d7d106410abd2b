"""The words and patterns of wording.toml."""

import re

from onefact.support.data import data_beside

WORDING = data_beside(__file__, "wording.toml")
LISTS = {name: tuple(words.split()) for name, words in WORDING["words"].items()}
PATTERNS = {
    name: re.compile(pattern, re.IGNORECASE | re.VERBOSE | re.DOTALL | re.MULTILINE)
    for name, pattern in WORDING["patterns"].items()
}
_CUES = {name: cues.split("|") for name, cues in WORDING["cues"].items()}


def matches(name: str, text: str) -> list[re.Match[str]]:
    return list(PATTERNS[name].finditer(text)) if _is_cued(name, text) else []


def without(name: str, text: str) -> str:
    return PATTERNS[name].sub(" ", text) if _is_cued(name, text) else text


def _is_cued(name: str, text: str) -> bool:
    return any(map(text.lower().__contains__, _CUES.get(name, [""])))
