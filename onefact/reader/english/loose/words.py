"""The word lists of words.toml."""

from onefact.reader.english.vocabulary import ORDINAL, PhraseTable
from onefact.support.data import data_beside

_DATA = data_beside(__file__, "words.toml")


def _words(*names: str) -> frozenset[str]:
    return frozenset(word for name in names for word in _DATA[name].split())


_STOPPING_PHRASES = (*_DATA["hedging_phrases"], *_DATA["second_requests"], *_DATA["changing_phrases"])
STOPPING = PhraseTable(
    (phrase, None)
    for phrase in (*_words("negations", "hedges", "other_questions", "changing"), *_STOPPING_PHRASES)
)
FILLERS, KINDS_OF, LEADS = _words("fillers"), _words("kinds_of"), _words("leads")
NAMERS, OLD_NAMERS, PARTITIVES = _words("namers"), _words("old_namers"), _words("partitives")
VERBS_AFTER_KINDS, TITLES_OF_PEOPLE = _words("verbs_after_kinds"), _words("titles_of_people")
APPOINTED, BIRTHS, PRONOUNS = _words("appointed"), _words("births"), _words("pronouns")
_SELECTORS, _NOT_SUPERLATIVES = _words("selectors"), _words("not_superlatives")


def is_selector(word: str) -> bool:
    """Whether the word picks one of several: "first", "largest", "former", "before"."""
    is_superlative = word.endswith("est") and word not in _NOT_SUPERLATIVES
    return word in _SELECTORS or is_superlative or ORDINAL.fullmatch(word) is not None
