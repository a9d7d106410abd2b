"""The function words of English."""

from onefact.support.data import data_beside

_CLASSES = {name: frozenset(words.split()) for name, words in data_beside(__file__, "words.toml").items()}

POSSESSIVE = "'s"
ARTICLES = _CLASSES["articles"]
QUESTION_WORDS = _CLASSES["question_words"]
PAST_AUXILIARIES = _CLASSES["past_auxiliaries"]
AUXILIARIES = _CLASSES["present_auxiliaries"] | PAST_AUXILIARIES
PREPOSITIONS = _CLASSES["prepositions"]
MODALS = _CLASSES["modals"]
FIRST_PERSON = _CLASSES["first_person"]
FUNCTION_WORDS = frozenset({POSSESSIVE}).union(*_CLASSES.values())
