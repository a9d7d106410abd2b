"""The likely spellings of a span, since an endpoint matches names only letter for letter."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from onefact.sources.live.sparql import plain
from onefact.support.data import data_beside
from onefact.text import name_key, tidy

MAX_SPELLINGS = 32

_WORDS = data_beside(__file__, "spellings.toml")
_MINOR = frozenset(_WORDS["minor_words"])
_ALTERNATIVES = {word.lower(): group for group in _WORDS["alternatives"] for word in group}
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_PREFIXED = re.compile(rf"({'|'.join(_WORDS['name_prefixes'])})(\w{{3,}}.*)")
_NUMERAL = re.compile(r"x{0,3}(?:ix|iv|v?i{0,3})")
_INITIALS = re.compile(r"\b[A-Z](?:\. ?[A-Z]\b)+\.?|^[A-Z]{2,3}(?= [A-Z][a-z])|^[A-Z](?: [A-Z]\b)+\.?")
_MAY_HAVE_INITIALS = re.compile(r"\b[A-Za-z]\b|^[A-Z]{2,3} |^(?i:[ivx]{2,3} |.{0,5}$)")
_ACRONYM_LETTERS = 5
_SHORT_NAME = re.compile(r"[A-Z][a-z]{2,}(?: [A-Z][a-z]+)?|[a-z]{4,}|[A-Z]{4,}")


class Spellings(NamedTuple):
    """All fold to the span's own key, so a store would match each of them too."""

    likely: tuple[str, ...]
    """As typed and as a title, with each kind of punctuation."""
    recased: tuple[str, ...]
    """The same in the other letter cases."""
    guessed: tuple[str, ...]
    """With an accent or a closing mark that was not typed."""


def spellings(text: str) -> tuple[str, ...]:
    return sum(spellings_by_odds(text), ())


@lru_cache(maxsize=1 << 12)
def spellings_by_odds(text: str) -> Spellings:
    typed, key = tidy(plain(text)), name_key(text)
    if not key:
        return Spellings((), (), ())
    title, ways = _title(typed), list(_ways_to_vary(typed))
    lower = typed.lower() if typed == text else None
    found: dict[str, None] = {}

    def add(forms: Iterable[str]) -> tuple[str, ...]:
        new = [form for form in dict.fromkeys(forms) if form not in found][: MAX_SPELLINGS - len(found)]
        found.update(dict.fromkeys(new))
        return tuple(new)

    def varied(*cases: str) -> Iterator[str]:
        forms = dict.fromkeys(cases)
        for vary in ways:
            forms |= dict.fromkeys([variant for form in forms for variant in vary(form)])
        return (form for form in forms if form.lower() == lower or name_key(form) == key)

    likely, recased = add(varied(typed, title)), add(varied(*_cases(typed, title)))
    guesses = [title + mark for mark in _WORDS["closing_marks"]]
    if _SHORT_NAME.fullmatch(typed):
        guesses += _accented(title)
    # An accent or a closing mark never changes a key.
    return Spellings(likely, recased, add(guesses) if title in found else ())


def _ways_to_vary(text: str) -> Iterator[Callable[[str], Iterator[str]]]:
    """Those that can change the text in some letter case. Most spans need one at most."""
    if not _ALTERNATIVES.keys().isdisjoint(text.lower().split()):
        yield _short_forms
    if _MAY_HAVE_INITIALS.search(text):
        yield _initials
    yield _punctuation
    if not text.isascii():
        yield _unaccented


def _cases(text: str, title: str) -> Iterator[str]:
    if title.partition(" ")[0].lower() in _MINOR:
        yield title[:1].lower() + title[1:]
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
    yield re.sub(r"(?<!\S)[A-Z](?= [A-Z][a-z])", r"\g<0>.", text)
    if found := _INITIALS.search(text):
        letters = re.findall(r"[A-Z]", found[0])
        for written in (". ".join(letters) + ".", ".".join(letters) + ".", "".join(letters)):
            yield text[: found.start()] + written + text[found.end() :]


def _punctuation(text: str) -> Iterator[str]:
    if text.count(" ") == 1 and text.istitle():
        yield text.replace(" ", "-")
    if text.replace(" ", "").isalnum():
        return
    yield text.replace("'", "’")
    yield text.replace("'", "")
    yield text.replace("'s ", "s' ")
    yield re.sub(r"[-–]", " ", text)
    yield text.replace("-", "–")
    yield " ".join(re.sub(r"[^\w'.&+#–-]", " ", text).split())
    if text.count("(") > text.count(")"):
        yield text + ")"


def _unaccented(text: str) -> Iterator[str]:
    yield "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def _accented(text: str) -> Iterator[str]:
    for position, letter in enumerate(text):
        for accented in _WORDS["accents"].get(letter, ""):
            yield text[:position] + accented + text[position + 1 :]
