"""The likely spellings of a span, since an endpoint matches names only letter for letter."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files

from onefact.text import name_key, tidy

MAX_SPELLINGS = 24

_WORDS = tomllib.loads(files(__package__).joinpath("spellings.toml").read_text(encoding="utf-8"))
_MINOR = frozenset(_WORDS["minor_words"])
_ALTERNATIVES = {word.lower(): group for group in _WORDS["alternatives"] for word in group}
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_PREFIXED = re.compile(rf"({'|'.join(_WORDS['name_prefixes'])})(\w{{3,}}.*)")
_NUMERAL = re.compile(r"x{0,3}(?:ix|iv|v?i{0,3})")
_INITIALS = re.compile(r"\b[A-Z](?:\. ?[A-Z]\b)+\.?|^[A-Z]{2,3}(?= [A-Z][a-z])|^[A-Z](?: [A-Z]\b)+\.?")
_ACRONYM_LETTERS = 5


@lru_cache(maxsize=1 << 12)
def spellings(text: str) -> tuple[str, ...]:
    """Likeliest first. All fold to the span's own key, so a store would match each of them too."""
    typed = tidy("".join(c if c.isprintable() and c != "\\" else " " for c in text))
    forms = [typed, *_cases(typed)]
    for vary in (_short_forms, _initials, _punctuation, _unaccented):
        forms += [variant for form in dict.fromkeys(forms) for variant in vary(form)]
    forms += [_title(typed) + mark for mark in _WORDS["closing_marks"]]
    key = name_key(text)
    return tuple(form for form in dict.fromkeys(forms) if key and name_key(form) == key)[:MAX_SPELLINGS]


def _cases(text: str) -> Iterator[str]:
    yield _title(text)
    lower = text.lower()
    yield lower
    yield lower[:1].upper() + lower[1:]
    yield _WORD.sub(lambda word: word[0].capitalize(), text)
    if len(text) <= _ACRONYM_LETTERS:
        yield text.upper()


def _title(text: str) -> str:
    text = text.lower() if text.isupper() else text

    def cased(match: re.Match[str]) -> str:
        word, lower = match[0], match[0].lower()
        if lower in _MINOR and match.start() and match.end() < len(text):
            opens_part = text[: match.start()].rstrip().endswith((":", ".")) or text[match.end()] == "."
            return word.capitalize() if opens_part else lower
        if _NUMERAL.fullmatch(lower):
            return word.upper()
        if prefixed := _PREFIXED.fullmatch(word):
            return prefixed[1].capitalize() + prefixed[2].capitalize()
        return word[0].upper() + word[1:]

    return _WORD.sub(cased, text)


def _short_forms(text: str) -> Iterator[str]:
    words = text.split()
    for position, word in enumerate(words):
        for other in _ALTERNATIVES.get(word.lower(), ()):
            yield " ".join([*words[:position], other, *words[position + 1 :]])


def _initials(text: str) -> Iterator[str]:
    if found := _INITIALS.search(text):
        letters = re.findall(r"[A-Z]", found[0])
        for written in (". ".join(letters) + ".", ".".join(letters) + ".", "".join(letters)):
            yield text[: found.start()] + written + text[found.end() :]


def _punctuation(text: str) -> Iterator[str]:
    yield text.replace("'", "’")
    yield re.sub(r"[-–]", " ", text)
    yield text.replace("-", "–")
    yield " ".join(re.sub(r"[^\w'.&+#–-]", " ", text).split())
    if text.count(" ") == 1 and text.istitle():
        yield text.replace(" ", "-")
    if text.count("(") > text.count(")"):
        yield text + ")"


def _unaccented(text: str) -> Iterator[str]:
    yield "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
