"""The function words of English."""

import re

from onefact.support.data import data_beside

_DATA = data_beside(__file__, "words.toml")
_CLASSES = {name: frozenset(words.split()) for name, words in _DATA["classes"].items()}
_ROLES: dict[str, str] = _DATA["roles"]

POSSESSIVE = "'s"
ARTICLES = _CLASSES["articles"]
QUESTION_WORDS = _CLASSES["question_words"]
PAST_AUXILIARIES = _CLASSES["past_auxiliaries"]
AUXILIARIES = _CLASSES["present_auxiliaries"] | PAST_AUXILIARIES
PREPOSITIONS = _CLASSES["prepositions"]
MODALS = _CLASSES["modals"]
FIRST_PERSON = _CLASSES["first_person"]
FUNCTION_WORDS = frozenset({POSSESSIVE}).union(*_CLASSES.values())

DEFINITE, COPULA = _ROLES["definite"], _ROLES["copula"]
NAME_JOINERS = FUNCTION_WORDS - AUXILIARIES - QUESTION_WORDS - set(_ROLES["name_breakers"].split())
NAME_ENDINGS = frozenset({POSSESSIVE, *_ROLES["numerals"].split()})
LOWER_IN_HEADLINES = ARTICLES | PREPOSITIONS | set(_ROLES["headline"].split())
LABEL_PATTERNS: dict[str, re.Pattern[str]] = {
    name: re.compile(pattern) for name, pattern in _DATA["labels"].items()
}
SIGN = re.compile(_ROLES["signs"])
_ROMAN = _ROLES["roman"].split()
NUMERAL_OF = dict(zip(_ROLES["ordinals"].split(), _ROMAN, strict=False)) | {
    f"{number}{ending}": numeral
    for number, numeral in enumerate(_ROMAN, 1)
    for ending in ("st", "nd", "rd", "th")
}
NAMES_AFTER_ARTICLE = frozenset(_ROLES["after_article"].split())
